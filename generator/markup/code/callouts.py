"""Link the markers in a listing, such as `# [3a]`, to the notes that follow it, both ways."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from generator.dom.nodes import Element, Node, html_of
from generator.markup.code.highlight import ends_in_comment
from generator.markup.nodes import Computed, Maths, Paragraph
from generator.markup.state.scope import Scope

Markers = dict[int, list[str]]
"""The labels on each marked line of a listing, by the line's index."""

LABEL = r"[0-9]{1,3}[a-zA-Z]?"
MARKER = re.compile(rf"\[({LABEL})\]")
# A comment that holds only markers. Unless its sign is a `sure` one, the lexer must confirm it.
COMMENT = re.compile(
    r"(?:(?P<sure>\#+|//+|/\*+|<!--)|(?<!\S)(?:--+|;+|%+|['!\"⍝\\]|\(\*|\{[-#]|::|REM|NB\.))"
    rf"[ \t]*(?P<markers>(?:\[{LABEL}\][ \t,]*)+)(?:\*+/|-->|\*\)|[-#]\}})?[ \t]*$",
    re.IGNORECASE,
)


def opener(paragraph: Paragraph) -> str | None:
    """The label with which a paragraph starts, if it is a note."""
    first = paragraph.children[0] if paragraph.children else None
    marker = MARKER.match(first) if isinstance(first, str) else None
    return marker[1] if marker else None


def take_markers(lines: list[str], language: str, pins: Markers) -> Markers:
    """The markers on each line, with `pins`. The comments that held them are taken off `lines`."""
    markers = {}
    for index, line in enumerate(lines):
        labels = list(pins.get(index, []))
        comment = COMMENT.search(line, max(len(line) - 200, 0))
        if comment and (comment["sure"] or ends_in_comment(line, language)):
            lines[index] = line[: comment.start()].rstrip()
            labels += MARKER.findall(comment["markers"])
        if labels:
            markers[index] = labels
    return markers


def link(
    scope: Scope, listing: Computed, notes: list[Paragraph], markers: Markers, html: list[str]
) -> float:
    """End each marked line of `html` with links to its notes, and link the notes back.

    The stylesheet sets the links side by side in a gutter. Gives its width, in rem.
    """
    name = scope.unique("listing_")
    first_use = {label: index for index in reversed(markers) for label in markers[index]}
    noted = _link_notes(scope, listing, notes, name, set(first_use))
    gutter = 0.0
    for index, labels in markers.items():
        width = 0.0
        for label in dict.fromkeys(labels):
            if label not in noted:
                message = f"the marker [{label}] has no note; start a paragraph with [{label}]"
                scope.problems.slip(message, listing.line + (0 if listing.listed else index + 1))
                continue
            id = f"{name}line-{label}" if first_use[label] == index else ""
            title = scope.say("callout_note", label=label)
            marker = _callout(label, f"{name}note-{label}", id, title)
            html[index] += html_of(marker.set({"style": f"--at:{width:g}rem"}) if width else marker)
            width += 0.95 + 0.45 * len(label)
        gutter = max(gutter, width)
    return gutter


def _link_notes(
    scope: Scope, listing: Computed, notes: list[Paragraph], name: str, marked: set[str]
) -> set[str]:
    """Link the notes back to the code. Gives the labels that some note starts with or mentions."""
    openers = {opener(note): note for note in reversed(notes)}
    noted = set()

    def mention(label: str, note: Paragraph) -> Node:
        if label not in marked:
            return f"[{label}]"
        # A marker leads to the note that starts with it, or else to its first mention.
        is_target = label not in noted and openers.get(label, note) is note
        if is_target:
            noted.add(label)
        title = scope.say("callout_code", label=label)
        id = f"{name}note-{label}" if is_target else ""
        return _callout(label, f"{name}line-{label}", id, title)

    for label, note in openers.items():
        if label not in marked:
            message = f"the note [{label}] has no marker in the listing on line {listing.line}"
            scope.problems.slip(message, note.line)
    for note in notes:
        note.children = list(_with_mentions(note, partial(mention, note=note)))
    return noted


def _with_mentions(element: Element, mention: Callable[[str], Node]) -> Iterator[Node]:
    """An element's children, with each [label] in their text passed through `mention`."""
    for child in element.children:
        if type(child) is str:
            # One that starts a line starts a note of its own, on a new line.
            parts = re.split(rf"(\n(?=\[{LABEL}\] ))?(?<!\w)\[({LABEL})\]", child)
            yield parts[0]
            for newline, label, text in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
                if newline:
                    yield from (Element("br"), "\n")
                yield from (mention(label), text)
            continue
        if not isinstance(child, str | Maths) and child.tag not in ("a", "code"):
            child.children = list(_with_mentions(child, mention))
        yield child


def _callout(label: str, target: str, id: str, title: str) -> Element:
    attributes = {"class": "callout", "id": id, "href": f"#{target}", "aria-label": title}
    return Element("a", [label]).set({name: value for name, value in attributes.items() if value})
