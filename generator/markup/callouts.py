"""Link the markers in a listing, such as `# [3a]`, to the notes that follow it, both ways."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from html import escape

from generator.dom.nodes import Element, Node, Verbatim, elements, html_of
from generator.errors import Problem
from generator.markup.highlight import ends_in_comment, highlight
from generator.markup.nodes import Computed, Maths, Paragraph
from generator.markup.options import Options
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

    def __init__(self, code: str, language: str, line: int, options: Options) -> None:
        super().__init__((), line)
        self.code, self.language, self.options = code, language, options
        self.caption = options.title
        self.output: str | None = None
        """What it printed first."""
        self.results: list[Node] = []
        """The rest of what it showed, which goes below its frame."""
        self.notes: list[Paragraph] = []
        # These are for code from a file.
        self.pins: dict[int, list[str]] | None = None
        """The markers pinned to its lines, by index."""
        self.prelude = ""
        """What an excerpt needs from the rest of its file in order to run."""
        self.whole = ""
        """What Copy gives, if that is more than is shown."""
        self.first_line = 1

    @property
    def kind(self) -> str:
        return self.options.kind

    @property
    def hidden(self) -> bool:
        return self.options.hide

    def locate(self, problem: Problem) -> Problem:
        """Place a problem with running a file's code in that file, if it is in the part listed."""
        if not self.listed:
            return problem
        line = problem.line - self.prelude.count("\n")
        found = problem._replace(file=self.listed, line=line + self.first_line - 1)
        return found if line > 0 else problem._replace(line=0)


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
    if listing.options.linenos or listing.options.hl_lines:
        html = _mark_lines(scope, listing, html)
    with scope.at(listing.line):
        drawn = scope.render(
            "listing.html",
            code="\n".join(html),
            language=listing.language,
            caption=listing.caption,
            output=listing.output,
        )
        listing.children = [drawn, *listing.results]
        frame = next((element for element in elements(drawn) if element.tag), None)
        if listing.whole and frame:
            whole = Element("template", [Verbatim(escape(listing.whole, quote=False))])
            frame.children.append(whole.set({"class": "whole"}))


def _mark_lines(scope: Scope, listing: Listing, html: list[str]) -> list[str]:
    """Number and highlight lines. The stylesheet writes the numbers, so that they aren't copied."""
    options = listing.options
    if any(not 0 < span.start < span.stop <= len(html) + 1 for span in options.hl_lines):
        scope.warn(f"hl_lines is outside the listing's {len(html)} lines", listing.line)
    marked = []
    for number, text in enumerate(html, 1):
        if options.linenos:
            label = (
                f"{number + listing.first_line - 1:>{len(str(len(html) + listing.first_line - 1))}}"
            )
            text = f'<span class="lineno" data-line="{label}"></span>{text}'
        is_lit = any(number in span for span in options.hl_lines)
        marked.append(f'<mark class="hll">{text}</mark>' if is_lit else text)
    return marked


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
