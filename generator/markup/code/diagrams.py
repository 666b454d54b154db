"""A fence that is drawn rather than listed: `dot draw`, `tikz draw`, `mermaid`, or a site's own."""

from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from generator.dom.nodes import Element, elements
from generator.errors import InputError, Problem
from generator.markup.code import output
from generator.markup.code.listings import Listing
from generator.markup.inline.formulas import Formulas
from generator.markup.state.region import Region
from generator.usercode import languages
from generator.usercode.hearing import Display, Outcome

SVG = "{http://www.w3.org/2000/svg}"
LEGIBLE = 0.6
"""The smallest scale at which a diagram's words can be read."""
PHONE = 320


def draw(formulas: Formulas, region: Region, listing: Listing) -> None:
    """Put the picture in place of the code. A problem's line counts within that code."""
    scope, asked = formulas.scope, listing.options
    if not languages.can_draw(listing.language, scope.settings.runners):
        advice = "use dot, tikz or mermaid, or add a command that prints SVG under [runners]"
        scope.problems.warn(f'there is no way to draw "{listing.language}"; {advice}', listing.line)
        asked.kind = ""
        return
    if not (code := listing.prelude + listing.code).strip():
        raise InputError("there is nothing here to draw")
    ran = scope.work.script(
        code, listing.language, asked.timeout, region.in_solution, asked.args, "drawing"
    )
    asked.caption = asked.caption or asked.title  # it has no listing for a title to stand over
    shown, warnings = ran.displays, list(ran.warnings)
    if all(each.kind == "text" for each in shown):  # Python may have shown a plot instead
        svg = output.with_namespace(ran.text.strip())
        root = _parsed(svg)
        warnings += [(0, message) for message in _lost(root)]
        title = root.findtext(f"{SVG}title") or asked.caption or scope.say("diagram_alt")
        shown = [Display("svg", svg, title)]
    asked.kind, asked.hide = "draw", True
    output.show(formulas, region, listing, Outcome(shown, warnings=warnings))
    for frame in elements(Element("", listing.results)):
        if frame.has_class("plot") and (least := _least_width(frame)) > PHONE:
            scrolls = {"class": "plot scroll", "tabindex": "0", "data-style": "css/diagram.css"}
            frame.set({**scrolls, "style": f"--least: {least}px"})


def _least_width(frame: Element) -> int:
    return round(max(int(each.attributes.get("width", 0)) for each in elements(frame)) * LEGIBLE)


def _parsed(svg: str) -> ElementTree.Element:
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError as error:
        line = svg.split("\n")[error.position[0] - 1].strip()
        cause = f'{ErrorString(error.code)}, in "{line[:80]}"' if svg else "it printed nothing"
        raise InputError(Problem(f"this must print one SVG picture and no more: {cause}")) from None
    if root.tag != f"{SVG}svg":
        raise InputError(f"this must print an <svg>, and it printed <{root.tag.split('}')[-1]}>")
    return root


def _lost(root: ElementTree.Element) -> list[str]:
    """A diagram is shown as an image, which keeps its ids and styles to itself, but is sealed."""
    links = (
        value
        for element in root.iter()
        for name, value in element.attrib.items()
        if name.endswith(("href", "src")) and not value.startswith(("#", "data:"))
    )
    cause = "a diagram is one image, so it can't link to or show"
    return [f'{cause} "{link}"' for link in dict.fromkeys(links)]
