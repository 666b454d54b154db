"""Draw what a listing's code showed: text, tables, formulas and pictures."""

import re
from base64 import b64decode
from html import escape

from generator.cache.files import digest
from generator.dom.nodes import Element, Node, elements
from generator.dom.parser import Sealed
from generator.errors import Problem
from generator.markup.code.listings import Listing
from generator.markup.inline.formulas import Formulas, Written
from generator.markup.inline.run import Run, feed_raw
from generator.markup.nodes import Picture
from generator.markup.state.region import Region
from generator.markup.state.scope import Scope
from generator.pictures.shapes import of_bytes
from generator.usercode.hearing import Display, Outcome

ICONS = {"minus": "−", "fast-backward": "«", "step-backward": "‹", "play fa-flip-horizontal": "◂"}
ICONS |= {"plus": "+", "fast-forward": "»", "step-forward": "›", "play": "▸", "pause": "‖"}


def show(formulas: Formulas, region: Region, listing: Listing, outcome: Outcome) -> None:
    """Give a listing its output. Text that comes first goes in its frame, and the rest below."""
    displays = list(outcome.displays)
    while displays and displays[0].kind == "text" and not listing.hidden:
        listing.output = (listing.output or "") + displays.pop(0).content
    listing.results += nodes(formulas, region, listing, displays)
    caption(formulas, region, listing, has_picture(Element("", listing.results)))
    for line, message in outcome.warnings:
        warn(formulas.scope, listing, line, message)


def warn(scope: Scope, listing: Listing, line: int, message: str) -> None:
    """`line` counts within the listing's code, or is 0."""
    problem = Problem(message, line=line, severity="warning")
    scope.problems.record([listing.locate(problem)], listing.line)


def nodes(formulas: Formulas, region: Region, listing: Listing, shown: list[Display]) -> list[Node]:
    return [node for each in shown for node in (_node(formulas, region, listing, each), "\n")]


def has_picture(results: Element) -> bool:
    return any(isinstance(node, Element) and node.tag == "p" for node in results.children)


def caption(formulas: Formulas, region: Region, listing: Listing, pictures: bool) -> None:
    """Put the listing's results in a figure, if it has a caption."""
    if listing.options.caption and listing.results:
        text = Element("figcaption")
        Run(formulas, region, listing.options.caption, listing.line).fill(text)
        figure = Picture(Element("", listing.results), text)
        figure.stand_alone()
        listing.results = [figure]
    elif listing.options.caption or (listing.options.alt and not pictures):
        message = "this block shows no plot for its caption or alt"
        formulas.scope.problems.warn(message, listing.line)


def _node(formulas: Formulas, region: Region, listing: Listing, display: Display) -> Node:
    content, line = display.content, listing.line
    match display.kind:
        case "text":
            text = Element("samp", [escape(content, quote=False)])
            return Element("pre", [text]).set({"class": "output", "tabindex": "0"})
        case "latex":
            tex = re.sub(r"(?s)^(\$\$?)(.*)\1$|^\\\[(.*)\\\]$", r"\2\3", content.strip())
            return formulas.add(Written(tex, True, line, region, fallback=content))
        case "markdown":
            return region.markdown(content, line, region)
        case "html":
            return _html(formulas, region, content, line)
    return _picture(listing, display, formulas.scope.say("plot_alt"))


def _html(formulas: Formulas, region: Region, html: str, line: int) -> Element:
    """An object's own HTML. pandas adds styles and a border that only a notebook needs."""
    html = re.sub(r"(?s)<style scoped>.*?</style>", "", html)
    html = html.replace('<table border="1" class="dataframe">', '<table class="dataframe">')
    if 'class="anim-controls"' in html:  # matplotlib's player, whose icons are on another site
        html = re.sub(r'<link [^>]*font-awesome[^>]*>| action="#n"', "", html)
        html = re.sub(r'<i class="fa fa-([^"]*)"></i>', lambda i: ICONS.get(i[1], ""), html)
    parser = Sealed(Element("div").set({"class": "result"}))
    feed_raw(formulas, region, parser, html, line)
    parser.seal()
    for element in elements(parser.root):
        element.line = line
        if element.tag == "table":
            element.set({"tabindex": "0"})  # it may scroll
        elif element.tag == "th" and not element.children:
            element.retag("td")
    return parser.root


def with_namespace(svg: str) -> str:
    """Without it, an SVG is no image."""
    named = '<svg xmlns="http://www.w3.org/2000/svg"'
    return svg if "xmlns=" in svg else svg.replace("<svg", named, 1)


def _picture(listing: Listing, display: Display, default_alt: str) -> Element:
    """The picture is a file of the page's, named for its content."""
    is_svg = display.kind == "svg"
    data = with_namespace(display.content).encode() if is_svg else b64decode(display.content)
    name = f"plots/{digest(data)[:12]}.{display.kind}"
    listing.downloads[name] = data
    options = listing.options
    alt = options.alt or display.title or options.caption or default_alt
    image = Element("img").set({"src": name, "alt": alt, "loading": "lazy"})
    if (shape := of_bytes(data, display.kind)).width:
        image.set({"width": str(shape.width), "height": str(shape.height)})
    return Element("p", [image]).set({"class": "plot"})
