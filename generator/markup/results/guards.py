"""Catch a solution that a reveal would not hide, because it is not in a "::: solution"."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from generator.content.frontmatter import HOLDS_BACK
from generator.dom.nodes import Element, Node, elements, text_of, walk
from generator.markup import views
from generator.markup.code.listings import Listing
from generator.markup.nodes import Computed, Fold, Footnotes, Maths, Paragraph, withheld_in
from generator.markup.state.scope import Scope
from generator.markup.syntax.blocks import Block, lines_with

ADVICE = '"reveal" would not hide this; put it between lines of "::: solution" and ":::"'
# Enough to suspect a post that has a reveal and nothing to withhold.
HINTS_AT_A_SOLUTION = r"(?im)(?:^[^\w\n]*+|:::\s*+|<summary>[^\w\n]{0,99})solu"
# A title that can only announce this post's solution. "Solution to last week's" is not one.
# Here and below, NAME stands for "solution", in English or in the site's language.
TITLE = (
    r"[\W\d]*+(?:(?:show|see|reveal|click|here|for|to|the|my|our|a|full|worked|final)\W++)*+"
    r"(?:NAME|answer|spoiler)s?"
    r"(?:\W++(?:to|for|of|the|this|and|both|(?:part|puzzle|problem|question|spoiler)s?|\w|\d++"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|first|second|third|bonus|[ivx]++)\b)*+\W*+"
)
# A paragraph that starts with such a label, or has another generator's mark for a fold.
LABELLED = (
    r"\W*+(?:NAME\s*[:.]\s*\S|spoiler\s*:\s*\S|answer\s*:.*\d)"
    r"|.*(?::::|!!!|\?\?\?\+?|\{\{[<%]|\{%|\[!)\s*(?:NAME|spoiler)"
)
# One sentence that says only when the solution will come, or how to give an answer.
HARMLESS = re.compile(
    r"(?:\W*+\w++\s*+[:.]\W*+)?(?:(?:see |is |given )?below|next (?:week|time|month)|tomorrow"
    r"|coming soon|to (?:come|follow)|(?:it |this |the \w+ )?will (?:appear|follow|be \w{1,30}ed)"
    r"[^.=:]*+|(?:give|enter|type|send|round) (?:it|yours?)\b[^.=:]*+)\W*+",
    re.IGNORECASE,
)
Suspect = tuple[int, list[Node]]
"""The line of a title or a label, and what a reader would see under it."""
PICTURES = ("img", "svg", "video")
PARAGRAPH = 7
"""A paragraph's level, below those of headings. One in bold may serve as a heading."""


def check_front_matter(scope: Scope, blocks: list[Block], source: str) -> None:
    lower = source.lower()
    if not any(key in lower for key in ("reveal", "draft", "schedule")):  # spares most posts
        return
    schedule = r"|schedule:\s*+\{?\s*+start:" if scope.document.sweep else ""
    for line in lines_with(blocks, f"(?im)^(?:{HOLDS_BACK}{schedule})"):
        message = "this does nothing here; front matter goes first in the file, between --- lines"
        scope.problems.error(message, line)
    for line in lines_with(blocks, r"(?im)^\{\s*+reveal\s*+=.{1,99}\}$"):
        message = 'this does nothing here; put it on the line of "::: hint" or "::: solution"'
        scope.problems.error(message, line)


def check_reveal(scope: Scope, blocks: list[Block], root: Element) -> None:
    """For a post with a solution that is still to come."""
    name = f"(?:solution|{re.escape(scope.say('fold_solution'))})"
    found = _suspects(root, name, TITLE)
    lines = {line for line, under in found if not all(map(_is_harmless, under))}
    withholds = scope.document.sweep or withheld_in(root)
    if not (withholds or found):
        lines = set(lines_with(blocks, HINTS_AT_A_SOLUTION)[:1])
    for line in lines:
        scope.problems.error(ADVICE, line)
    if scope.document.reveal and not (withholds or lines):
        message = '"reveal" is set, but there is no "::: solution" to withhold'
        scope.problems.warn(message, scope.document.lines["reveal"])
    for element in elements(root, views.page()):
        texts = list(element.attributes.values()) if element.line else []
        texts += [text_of(element, views.words)] if isinstance(element, Paragraph) else []
        if any(_holds_solution(text or "") for text in texts):
            message = 'this link holds its puzzle\'s solution; move it into "::: solution"'
            scope.problems.error(message, element.line)
    title = re.compile(TITLE.replace("NAME", name), re.IGNORECASE)
    for each in elements(root, views.without_solutions):
        if isinstance(each, Listing) and title.fullmatch(each.options.title):
            message = "this is published before the reveal; if it is the solution, put it in"
            scope.problems.warn(f'{message} "::: solution"', each.line)
    for block in _open_hints(blocks):
        if re.fullmatch(rf"(?i)\W*+(?:the\W++)?(?:{name}|answer)\W*+", block.text):
            message = 'a hint is published before the reveal; write "::: solution"'
            scope.problems.warn(message, block.line)
    headings = {e.line for e in elements(root) if 0 < _level(e) < PARAGRAPH} - lines
    for line, under in _suspects(root, name, r"[\W\d]*+NAME.*"):
        if line in headings and not all(map(_is_harmless, under)):
            message = "this section is published before the reveal; if it solves this post's puzzle"
            scope.problems.warn(f'{message}, put it in "::: solution"', line)


def _holds_solution(text: str) -> bool:
    """Whether it has an f-puzzles link with a solution, as an address or in its words."""
    if "load=" not in text and "fpuz" not in text:  # the reader is slow to load
        return False
    from generator.pencil.formats import fpuzzles

    return any(map(fpuzzles.has_solution, {text, *text.split()}))


def _suspects(root: Element, name: str, titles: str) -> list[Suspect]:
    """What is in the open or in a hint, but looks like a solution. `name` is the pattern NAME."""
    title, label = (re.compile(p.replace("NAME", name), re.IGNORECASE) for p in (titles, LABELLED))
    visible = list(elements(root, views.without_solutions))
    hints = [e.content for e in visible if isinstance(e, Fold) and e.kind == "hint" and e.line]
    found = [each for part in (root, *hints) for each in _in_sections(_units(part), title, label)]
    found += (each for element in visible for each in _in_details(element, title))
    return [(line, under) for line, under in found if under]


def _open_hints(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if (block.kind, block.info) != ("spoiler", "solution"):
            if (block.kind, block.info) == ("spoiler", "hint"):
                yield block
            yield from _open_hints(block.children)


def _in_details(element: Element, title: re.Pattern[str]) -> Iterator[Suspect]:
    """An author's own <details> that is titled as a solution."""
    if element.tag == "details" and element.line:
        summary = next((e for e in elements(element) if e.tag == "summary"), None)
        if summary and title.fullmatch(_text(summary)):
            yield summary.line, list(filter(_shows, _units(element, without=summary)))


def _in_sections(
    units: list[Node], title: re.Pattern[str], label: re.Pattern[str]
) -> Iterator[Suspect]:
    """Each paragraph that is labelled as a solution, and each section that is titled as one."""
    for index, unit in enumerate(units):
        if not isinstance(unit, Element) or not (level := _level(unit)):
            continue
        text = _text(unit)
        if level == PARAGRAPH and label.match(text):
            yield unit.line, [unit]
        elif title.fullmatch(text):
            following = islice(units, index + 1, None)
            section = list(takewhile(partial(_is_below, min(level, PARAGRAPH - 1)), following))
            # Above an answer box, "Answer" only asks for one.
            asks = any(isinstance(other, Fold) and other.kind == "answer" for other in section)
            if not (asks and "answer" in text.lower()):
                yield unit.line, list(filter(_shows, section))


def _is_harmless(unit: Node) -> bool:
    return isinstance(unit, Paragraph) and bool(HARMLESS.fullmatch(_text(unit)))


def _units(root: Element, without: Element | None = None) -> list[Node]:
    """Headings, paragraphs, folds, figures and loose text, in order, however they are nested."""
    units: list[Node] = []

    def take(element: Element) -> Node:
        is_whole = isinstance(element, Fold | Computed | Maths) or element.tag in PICTURES
        if isinstance(element, Footnotes) or element is without:
            return ""
        if is_whole or _level(element):
            units.append(element)
            return ""
        return element

    for node in walk(root, take):
        if type(node) is str and node.strip():
            units.append(node)
    return units


def _level(unit: Node) -> int:
    if isinstance(unit, Element) and re.fullmatch("h[1-6]", unit.tag):
        return int(unit.tag[1])
    return PARAGRAPH if isinstance(unit, Paragraph) else 0


def _is_below(level: int, unit: Node) -> bool:
    return not 0 < _level(unit) <= level


def _shows(unit: Node) -> bool:
    """Whether it could give something away: it is not a heading, and hides nothing by itself."""
    if isinstance(unit, Computed):
        return not unit.has_secrets
    return not isinstance(unit, Fold) and _level(unit) in (0, PARAGRAPH)


def _text(element: Element) -> str:
    """Its words, with x for each piece of code, in which "solution" is only a name."""
    return text_of(element, lambda inner: "x" if inner.tag == "code" else views.words(inner))
