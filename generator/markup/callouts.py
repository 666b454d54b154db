"""Link the markers in a listing, such as `# [3a]`, to the notes that follow it, both ways."""

import re
from dataclasses import dataclass, field

from generator.errors import Problem
from generator.markup.blocks import lines_with
from generator.markup.highlight import ends_in_comment, highlight
from generator.markup.scope import Scope

LABEL = r"[0-9]{1,3}[a-zA-Z]?"
MARKER = re.compile(rf"\[({LABEL})\]")
COMMENT = re.compile(
    r"(?:(?P<sure>\#+|//+|/\*+|<!--)|(?<!\S)(?:--+|;+|%+|['!\"⍝\\]|\(\*|\{[-#]|::|REM|NB\.))"
    rf"[ \t]*(?P<markers>(?:\[{LABEL}\][ \t,]*)+)(?:\*+/|-->|\*\)|[-#]\}})?[ \t]*$",
    re.IGNORECASE,
)
STEP = re.compile(
    r"\x0e(?P<kind>slot|spoiler|end) (?P<number>\d+)\x0f|<h[1-6]>"
    rf"|<(?P<tag>p|li)>(?P<note>\[{LABEL}\].*?)(?=</p>|</li>|<[uo]l|\x0e(?:slot|spoiler))",
    re.DOTALL,
)
MENTION = re.compile(rf"<(code|a|math)\b.*?</\1>|<[^<>]*>|(?<!\w)\[({LABEL})\]", re.DOTALL)


@dataclass
class Listing:
    code: str
    language: str
    line: int
    """The line of its fence."""
    caption: str = ""
    output: str | None = None
    pins: dict[int, list[str]] | None = None
    """For code from a file: the markers pinned to its lines, by index."""
    notes: list[re.Match[str]] = field(default_factory=list)


def link(scope: Scope, html: str, slots: list[str | Listing]) -> str:
    """Turn each Listing in `slots` into HTML, and link the notes to it in `html`."""
    current: list[Listing | None] = [None]  # a spoiler's notes are its own: it may be withheld
    for step in STEP.finditer(html):
        if step["kind"] == "spoiler":
            current.append(None)
        elif step["kind"] == "end":
            current.pop()
        elif step["note"]:
            if listing := current[-1]:
                listing.notes.append(step)
        elif not step["kind"]:
            current[-1] = None
        elif isinstance(slot := slots[int(step["number"])], Listing):
            current[-1] = slot
    edits: dict[int, str] = {}
    for index, slot in enumerate(slots):
        if isinstance(slot, Listing):
            slots[index] = ""
            with scope.at(slot.line):
                slots[index] = _render(scope, slot, edits)
    return STEP.sub(lambda step: edits.get(step.start(), step[0]), html) if edits else html


def _render(scope: Scope, listing: Listing, edits: dict[int, str]) -> str:
    lines = listing.code.split("\n")
    markers = _take_markers(listing, lines) if listing.notes else {}
    html = highlight(scope.figures.cache, "\n".join(lines), listing.language)
    if listing.notes:
        name = scope.unique("listing_")
        marked = {label: index for index in reversed(markers) for label in markers[index]}
        noted = _link_notes(scope, listing, name, marked, edits)
        for index, labels in markers.items():
            for label in dict.fromkeys(labels):
                if label not in noted:
                    message = f"the marker [{label}] has no note; start a paragraph with [{label}]"
                    line = listing.line + (index + 1 if listing.pins is None else 0)
                    scope.problems.append(Problem(message, scope.document.source, line))
                    continue
                first = f' id="{name}line-{label}"' if marked[label] == index else ""
                html[index] += _anchor(label, f"{name}note-{label}", first, "Note")
    elif listing.pins:
        message = "the pinned markers have no notes; start a paragraph with one, as in [1]"
        scope.problems.append(Problem(message, scope.document.source, listing.line, "warning"))
    return scope.render(
        "listing.html",
        code="\n".join(html),
        language=listing.language,
        caption=listing.caption,
        output=listing.output,
    )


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


def _link_notes(
    scope: Scope, listing: Listing, name: str, marked: dict[str, int], edits: dict[int, str]
) -> set[str]:
    """Link the notes back to the code. Gives the labels that some note starts with or mentions."""
    openers = {note["note"][1 : note["note"].index("]")] for note in listing.notes}
    noted = set()

    def mention(match: re.Match[str]) -> str:
        label = match[2]
        if label not in marked:
            return match[0]
        is_target = label not in noted and (match.start() == 0 or label not in openers)
        if is_target:
            noted.add(label)
        target = f' id="{name}note-{label}"' if is_target else ""
        return _anchor(label, f"{name}line-{label}", target, "Code")

    for note in listing.notes:
        text = MENTION.sub(mention, re.sub(rf"\n(?=\[{LABEL}\] )", "<br>\n", note["note"]))
        edits[note.start()] = f'<{note["tag"]} class="note">{text}'
    for label in sorted(openers - marked.keys()):
        lines = lines_with(scope.blocks, rf"^\[{label}\]")
        line = next((line for line in lines if line > listing.line), listing.line)
        message = f"the note [{label}] has no marker in the listing on line {listing.line}"
        scope.problems.append(Problem(message, scope.document.source, line))
    return noted


def _anchor(label: str, target: str, id: str, role: str) -> str:
    return f'<a class="callout"{id} href="#{target}" aria-label="{role} {label}">{label}</a>'
