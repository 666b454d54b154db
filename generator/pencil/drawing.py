"""The parameter `drawing`: what a setter adds to a picture, for rules that we don't know."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from generator.errors import unknown
from generator.pencil import draw, shapes
from generator.pencil.board import Board, Place
from generator.pencil.formats.entries import CELLS, Entry, blaming_entry, check_spot, read_entries
from generator.pencil.phrases import Phrase, phrase
from generator.pencil.shapes import CARD, COLOURS, INK, faint, middle
from generator.schema import Parameter, about
from generator.text import printable

Size = Annotated[float, about("", 0, 50)]
COLOUR, TEXT = Parameter("colour", str, ""), Parameter("text", str | int, "")
SIZE, ANGLE = (
    Parameter("size", Size, 0),
    Parameter("angle", Annotated[float, about("", -360, 360)], 0),
)
SHAPE = [
    CELLS,
    COLOUR,
    TEXT,
    ANGLE,
    Parameter("fill", str, ""),
    Parameter("size", Size | list[Size], 0),
]
KINDS = {
    "shade": [CELLS, COLOUR],
    "cage": [CELLS, COLOUR, TEXT],
    "line": [CELLS, COLOUR, SIZE],
    "arrow": [CELLS, COLOUR, SIZE],
    "wall": [CELLS],
    "dot": [CELLS, COLOUR],
    "circle": SHAPE,
    "square": SHAPE,
    "text": [CELLS, COLOUR, TEXT, SIZE, ANGLE],
    "corner": [CELLS, TEXT],
}
LONGEST = 100


def read(given: Sequence[Mapping[str, Any]], board: Board) -> list[Entry]:
    entries = []
    for number, entry in read_entries(given, KINDS, "drawing", board):
        with blaming_entry("drawing", number, entry):
            entries.append(_checked(entry))
    return entries


def _checked(entry: Entry) -> Entry:
    kind, cells, text = entry["kind"], entry["cells"], printable(str(entry.get("text", "")))
    if kind in ("line", "arrow") and len(set(cells)) < 1 + (kind == "arrow"):
        raise ValueError("it needs at least two cells")
    if kind in ("text", "corner") and not text:
        raise ValueError('it needs a "text"')
    if len(text) > LONGEST:
        raise ValueError(f"its text is past the limit of {LONGEST} characters")
    if isinstance(size := entry.get("size"), list) and len(size) != 2:
        raise ValueError('"size" must be one number, or a width and a height')
    if kind in ("wall", "corner", "dot", "circle", "square", "text"):
        is_diagonal = len(cells) == 2 and {abs(a - b) for a, b in zip(*cells, strict=True)} == {2}
        if not is_diagonal or kind in ("wall", "corner"):
            check_spot(cells, {"wall": [2], "corner": [1]}.get(kind, [1, 2, 4]))
    for key in {"colour", "fill"} & entry.keys():
        colour = entry[key].lower().replace("gray", "grey")
        if colour not in ("", *COLOURS) and not re.fullmatch(r"#(?:[0-9a-f]{3,4}){1,2}", colour):
            raise ValueError(f"{unknown('colour', colour, COLOURS)}, or write one as #c0ffee")
        entry = entry | {key: colour}
    return entry | {"text": text}


def among(layers: Sequence[draw.Layer], entries: list[Entry]) -> list[draw.Layer]:
    """Small things lie above a puzzle's own layers and the reader's marks, and the rest below."""
    own = [*_layers(entries)]
    return [*(each for each in own if not each.is_clue), *layers, *(e for e in own if e.is_clue)]


def _layers(entries: list[Entry]) -> Iterator[draw.Layer]:
    for number, entry in enumerate(entries, 1):
        kind, cells, text = entry["kind"], entry["cells"], entry["text"]
        is_small = kind in ("wall", "dot", "text") or (kind in ("circle", "square") and cells[1:])
        if kind != "corner":
            svg, spoken = _svg(entry), said(kind, number, cells, text if kind != "cage" else "")
            wide = 11 * len(text) if kind == "text" else max(_sides(entry))
            extent = draw.reach([middle(cells)] if is_small else cells, max(int(wide / 2), 14))
            yield draw.Layer(svg, spoken, bool(is_small), extent)
        if kind in ("cage", "corner") and text:
            yield draw.corners({min(cells): text})


def said(kind: str, number: int, cells: Sequence[Place], clue: object = "") -> dict[Place, Phrase]:
    """What a screen reader says of each cell of a line or a shape."""
    name = phrase(f"pencil_name_{kind}")
    key = "pencil_at_part" if clue == "" else "pencil_at_clued"
    return {
        cell: phrase(key, name=name, number=number, place=place, clue=str(clue))
        for place, cell in enumerate(cells, 1)
    }


def _svg(entry: Entry) -> str:
    kind, cells, colour = entry["kind"], entry["cells"], entry.get("colour", "")
    at, size = middle(cells), entry.get("size") or 0
    match kind:
        case "shade":
            return faint(shapes.shade(cells, _paint(colour or "grey")), 0.45)
        case "cage":
            return shapes.fence(cells, _ink(colour))
        case "line":
            line = shapes.line([*cells, cells[-1]], _ink(colour or "grey"), 40 * size or 7)
            return faint(line, 0.6)
        case "arrow":
            tip = shapes.towards(cells[-1], cells[-2], -3)
            return shapes.arrow([*cells[:-1], tip], _ink(colour or "grey"), 40 * size or 2)
        case "wall":
            return shapes.wall(at)
        case "dot":
            return shapes.disc(at, 5.5, _paint(colour or "white"), INK)
        case "text":
            size = 40 * size or (22 if len(cells) == 1 else 16)
            is_dark = not _is_light(_paint(colour or "black"))
            ink = _ink(colour) if is_dark else _paint(colour)
            svg = shapes.text(at, entry["text"], size, ink, halo=is_dark and bool(cells[1:]))
        case _:
            svg = _shape(entry)
    return shapes.turned(svg, at, entry["angle"])


def _sides(entry: Entry) -> list[float]:
    size = entry.get("size") or (0.8 if len(entry["cells"]) == 1 else 0.45)
    return [40 * side for side in (size if isinstance(size, list) else [size, size])]


def _shape(entry: Entry) -> str:
    """One that is large enough to write in is faint, so that digits show on it."""
    at, (wide, high), fill = middle(entry["cells"]), _sides(entry), _paint(entry["fill"])
    is_open = fill in ("", "#fff", "#ffffff")
    is_large = min(wide, high) > 22 and not entry["text"]
    round = min(wide, high) / 2 * (entry["kind"] == "circle")
    edge = shapes.box(at, wide, high, "none", _ink(entry["colour"]), round)
    if is_open:
        inside = shapes.box(at, wide, high, CARD, "", round) * bool(
            entry["cells"][1:] or entry["text"]
        )
        ink = INK
    else:
        inside = shapes.box(at, wide, high, fill, "", round)
        inside, ink = (
            faint(inside, 0.55) if is_large else inside,
            COLOURS["black" if _is_light(fill) else "white"],
        )
    size = min(0.75 * high, 1.7 * wide / max(len(entry["text"]), 1), 22)
    return inside + edge + (shapes.text(at, entry["text"], int(size), ink) if entry["text"] else "")


def _paint(colour: str) -> str:
    return COLOURS.get(colour, colour)


def _ink(colour: str) -> str:
    """A black line or text would be lost on a dark page."""
    return INK if colour in ("", "black", "#000", "#000000") else _paint(colour)


def _is_light(colour: str) -> bool:
    step = 2 if len(colour) > 5 else 1
    red, green, blue = (int(colour[1 + step * n], 16) for n in range(3))
    return 3 * red + 6 * green + blue > 85
