"""A cell with a slider: what it showed for each value, for static/js/slider.js to choose from."""

import json

from generator.cache.files import digest
from generator.dom import links
from generator.dom.nodes import Element, Node, elements, html_of
from generator.dom.parser import slot
from generator.markup.code import output
from generator.markup.code.listings import Listing
from generator.markup.inline.formulas import Formulas
from generator.markup.nodes import Computed, Fold
from generator.markup.state.region import Region
from generator.usercode.hearing import Outcome

# If a slider's frames have more HTML than this between them, each goes in a file of its own.
PAGE_BYTES = 30_000


def show(formulas: Formulas, region: Region, listing: Listing, outcomes: list[Outcome]) -> None:
    """The first frame is in the page as it stands. The others wait in templates."""
    scope, slider = formulas.scope, listing.options.slider
    assert slider
    for warning in dict.fromkeys(each for outcome in outcomes for each in outcome.warnings):
        output.warn(scope, listing, *warning)
    if len(outcomes) > 1 and all(each.displays == outcomes[0].displays for each in outcomes):
        message = f'every frame of this slider is the same; does the cell use "{slider.name}"?'
        scope.problems.warn(message, listing.line)
    frames = [Element("", output.nodes(formulas, region, listing, o.displays)) for o in outcomes]
    slots: list[Node] = []
    context = {"name": slider.name, "labels": slider.labels}
    drawn = scope.render("slider.html", slots, frames=[slot(slots, f) for f in frames], **context)
    listing.results = [drawn]
    output.caption(formulas, region, listing, any(map(output.has_picture, frames)))
    scope.deferred.append(lambda: _move_out(listing, frames[1:]))  # once their maths is filled in


def _move_out(listing: Listing, frames: list[Element]) -> None:
    """Put large frames in scripts, since a page that is opened from disk may fetch nothing else.

    A picture is a file already. Any other part with a link stays, so that its link is checked.
    """
    parts = [
        (frame, index, html_of(node))
        for frame in frames
        for index, node in enumerate(frame.children)
        if isinstance(node, Element) and all(map(_may_move, elements(node)))
    ]
    if sum(len(html) for _, _, html in parts) <= PAGE_BYTES:
        return
    for frame, index, html in parts:
        script = f"document.currentScript.outerHTML = {json.dumps(html)};\n".encode()
        name = f"frames/{digest(script)[:12]}.js"
        listing.downloads[name] = script
        loads = {key: path for e in elements(frame.children[index]) for key, path in _needs(e)}
        frame.children[index] = Element("script").set({"src": name, **loads})


def _may_move(element: Element) -> bool:
    is_plain = not isinstance(element, Fold | Computed) and element.tag != "script"
    return is_plain and not links.targets(element.start)


def _needs(element: Element) -> list[tuple[str, str]]:
    """The styles and scripts that the page must load for it."""
    return [(key, value) for key, value in element.attributes.items() if key in links.NEEDS]
