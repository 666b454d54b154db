"""Catch a solution that a reveal would not hide, because it is not in a "::: solution"."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from generator.dom.nodes import Element, Node, elements, text_of, walk
from generator.markup import views
from generator.markup.blocks import Block, lines_with
from generator.markup.nodes import Computed, Fold, Footnotes, Maths, Paragraph, is_solution
from generator.markup.scope import Scope

ADVICE = '"reveal" would not hide this; put it between lines of "::: solution" and ":::"'
# Enough to suspect a post that has a reveal and nothing to withhold.
HINTS_AT_A_SOLUTION = r"(?im)(?:^[^\w\n]*|:::\s*|<summary>[^\w\n]*)solu"
# A title that can only announce this post's solution. "Solution to last week's" is not one.
TITLE = re.compile(
    r"[\W\d]*(?:(?:show|see|reveal|click|here|for|to|the|my|our|a|full|worked|final)\W+)*"
    r"(?:solutions?|answers?)"
    r"(?:\W+(?:to|for|of|the|this|part|puzzle|problem|question|spoilers?|\w|\d+))*\W*",
    re.IGNORECASE,
)
LABELLED = re.compile(
    r"\W*(?:solution\s*[:.]\s*\S|answer\s*:.*\d)|.*(?::::|!!!|\?\?\?\+?|\{\{[<%]|\{%)\s*solution",
    re.IGNORECASE,
)
PICTURES = ("img", "svg", "video")
PARAGRAPH = 7
"""A paragraph's level, below those of headings. One in bold may serve as a heading."""
# Keys that hold a post back, and do nothing outside the front matter.
MISPLACED = r"""(?im)^(?:reveal\s*[:=]\s*["']?(?:\d|\w+ \d)|draft\s*[:=]\s*(?:true|yes)\s*$)"""


def check_front_matter(scope: Scope, blocks: list[Block]) -> None:
    for line in lines_with(blocks, MISPLACED):
        message = "this does nothing here; front matter goes first in the file, between --- lines"
        scope.error(message, line)


def check_reveal(scope: Scope, blocks: list[Block], root: Element) -> None:
    """For a post whose reveal is still to come."""
    visible = list(elements(root, lambda element: "" if is_solution(element) else element))
    hints = [e.content for e in visible if isinstance(e, Fold) and e.kind == "hint" and e.line]
    lines = {line for part in (root, *hints) for line in _in_sections(_units(part))}
    lines |= {line for element in visible for line in _in_details(element)}
    withholds = scope.has_secrets or scope.document.sweep or any(map(is_solution, elements(root)))
    if not (withholds or lines):
        lines = set(lines_with(blocks, HINTS_AT_A_SOLUTION)[:1])
    for line in lines:
        scope.error(ADVICE, line)
    if not (withholds or lines):
        message = '"reveal" is set, but there is no "::: solution" to withhold'
        scope.warn(message, scope.document.lines["reveal"])


def _in_details(element: Element) -> Iterator[int]:
    """The line of an author's own <details> that is titled as a solution and shows anything."""
    if element.tag == "details" and element.line:
        summary = next((e for e in elements(element) if e.tag == "summary"), None)
        if summary and TITLE.fullmatch(_text(summary)):
            rest = _units(element, without=summary)
            yield from [summary.line] if any(map(_shows, rest)) else []


def _in_sections(units: list[Node]) -> Iterator[int]:
    """The lines of what is labelled as a solution, or titled as one and followed by anything."""
    for index, unit in enumerate(units):
        if not isinstance(unit, Element) or not (level := _level(unit)):
            continue
        text = _text(unit)
        if level == PARAGRAPH and LABELLED.match(text):
            yield unit.line
        elif TITLE.fullmatch(text):
            following = islice(units, index + 1, None)
            section = list(takewhile(partial(_is_below, min(level, PARAGRAPH - 1)), following))
            # Above an answer box, "Answer" only asks for one.
            asks = any(isinstance(other, Fold) and other.kind == "answer" for other in section)
            if any(map(_shows, section)) and not (asks and "answer" in text.lower()):
                yield unit.line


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
    if isinstance(unit, Computed):
        return not unit.has_secrets
    return not isinstance(unit, Fold) and _level(unit) in (0, PARAGRAPH)


def _text(element: Element) -> str:
    return text_of(element, lambda inner: "x" if inner.tag == "code" else views.words(inner))
