"""Link the markers in a listing, such as `# [3a]`, to the notes that follow it, both ways."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from generator.dom.nodes import Element, Node, html_of
from generator.markup.highlight import ends_in_comment, highlight
from generator.markup.nodes import Computed, Maths, Paragraph
from generator.markup.scope import Scope

LABEL = r"[0-9]{1,3}[a-zA-Z]?"
MARKER = re.compile(rf"\[({LABEL})\]")
COMMENT = re.compile(
    r"(?:(?P<sure>\#+|//+|/\*+|<!--)|(?<!\S)(?:--+|;+|%+|['!\"⍝\\]|\(\*|\{[-#]|::|REM|NB\.))"
    rf"[ \t]*(?P<markers>(?:\[{LABEL}\][ \t,]*)+)(?:\*+/|-->|\*\)|[-#]\}})?[ \t]*$",
    re.IGNORECASE,
)


class Listing(Computed):
    """Code on the page. It is drawn by `finish`, once the notes after it are known."""

    def __init__(self, code: str, language: str, line: int, caption: str = "") -> None:
        super().__init__((), line)
        self.code, self.language, self.caption = code, language, caption
        self.output: str | None = None
        self.pins: dict[int, list[str]] | None = None
        """For code from a file: the markers pinned to its lines, by index."""
        self.notes: list[Paragraph] = []


def opener(paragraph: Paragraph) -> str | None:
    """The label with which a paragraph starts, if it is a note."""
    first = paragraph.children[0] if paragraph.children else None
    marker = MARKER.match(first) if isinstance(first, str) else None
    return marker[1] if marker else None


def finish(scope: Scope, listing: Listing) -> None:
    lines = listing.code.split("\n")
    markers = _take_markers(listing, lines) if listing.notes else {}
    html = highlight(scope.figures.cache, "\n".join(lines), listing.language)
    if listing.notes:
        name = scope.unique("listing_")
        marked = {label: index for index in reversed(markers) for label in markers[index]}
        noted = _link_notes(scope, listing, name, marked)
        for index, labels in markers.items():
            for label in dict.fromkeys(labels):
                if label not in noted:
                    message = f"the marker [{label}] has no note; start a paragraph with [{label}]"
                    scope.slip(message, listing.line + (index + 1 if listing.pins is None else 0))
                    continue
                id = f"{name}line-{label}" if marked[label] == index else ""
                title = scope.say("callout_note", label=label)
                html[index] += html_of(_link(label, f"{name}note-{label}", id, title))
    elif listing.pins:
        message = "the pinned markers have no notes; start a paragraph with one, as in [1]"
        scope.warn(message, listing.line)
    with scope.at(listing.line):
        drawn = scope.render(
            "listing.html",
            code="\n".join(html),
            language=listing.language,
            caption=listing.caption,
            output=listing.output,
        )
        listing.children = [drawn]


def _take_markers(listing: Listing, lines: list[str]) -> dict[int, list[str]]:
    """The markers on each line. The comments that held them are taken off `lines`."""
    markers = {}
    for index, line in enumerate(lines):
        labels = list((listing.pins or {}).get(index, []))
        comment = COMMENT.search(line, max(len(line) - 200, 0))
        if comment and (comment["sure"] or ends_in_comment(line, listing.language)):
            lines[index] = line[: comment.start()].rstrip()
            labels += MARKER.findall(comment["markers"])
        if labels:
            markers[index] = labels
    return markers


def _link_notes(scope: Scope, listing: Listing, name: str, marked: dict[str, int]) -> set[str]:
    """Link the notes back to the code. Gives the labels that some note starts with or mentions."""
    openers = {opener(note): note for note in reversed(listing.notes)}
    noted = set()

    def mention(label: str, note: Paragraph) -> Node:
        if label not in marked:
            return f"[{label}]"
        # A marker leads to the note that starts with it, or else to its first mention.
        is_target = label not in noted and openers.get(label, note) is note
        if is_target:
            noted.add(label)
        title = scope.say("callout_code", label=label)
        return _link(label, f"{name}line-{label}", f"{name}note-{label}" * is_target, title)

    for label, note in openers.items():
        if label not in marked:
            message = f"the note [{label}] has no marker in the listing on line {listing.line}"
            scope.slip(message, note.line)
    for note in listing.notes:
        note.children = list(_with_mentions(note, partial(mention, note=note)))
    return noted


def _with_mentions(element: Element, mention: Callable[[str], Node]) -> Iterator[Node]:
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


def _link(label: str, target: str, id: str, title: str) -> Element:
    attributes = {
        "class": "callout",
        "id": id,
        "href": f"#{target}",
        "aria-label": title,
    }
    return Element("a", [label]).set({name: value for name, value in attributes.items() if value})
