"""One drawing of a puzzle, for its page, thumbnail, booklet and SVG file.

A genre lists layers, lowest first, and `picture` puts the marks between the ruling and the clues.
The place (y, x) is drawn at (20x, 20y). Colours follow the page's, and have fallbacks.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal, NamedTuple

from generator.pencil.board import Board, Place
from generator.pencil.marks import Digits, Lines, Marks, Shading, Solution, one_of
from generator.pencil.outlines import outline
from generator.pencil.phrases import Phrase, phrase
from generator.pencil.shapes import CARD, COLOURS, Point

SHAPES = {
    "shade": "M-19.5-19.5h39v39h-39z",
    "star": "M0-14L4-4.3 14.5-3.5 6.5 3.3 8.9 13.5 0 8-8.9 13.5-6.5 3.3-14.5-3.5-4-4.3z",
    "lamp": "M0-14a10 10 0 0 1 6.4 17.7Q4.5 5.3 4.5 8h-9Q-4.5 5.3-6.4 3.7A10 10 0 0 1 0-14z"
    "M-4.5 10h9q0 5-4.5 5t-4.5-5z",
}
BLOCK, BLACK, WHITE = "#565e6a", COLOURS["black"], COLOURS["white"]
ACCENT = "var(--accent,#0f6468)"
MARGIN = 4

Texts = Mapping[Place, object]


class Layer(NamedTuple):
    svg: str
    spoken: Mapping[Place, Phrase] = {}
    """What a screen reader says of each place."""
    is_clue: bool = True
    """Clues lie above the reader's marks, and the rest below."""
    extent: tuple[int, int, int, int] = (0, 0, 0, 0)
    """How far it reaches: left, top, right and bottom. The grid itself need not be counted."""
    drop: int = 0
    """How far below its cell's centre a digit must be, to clear this."""


def grid(board: Board, style: Literal["solid", "dashed", "dots"] = "solid") -> Layer:
    """The ruling and its frame, or only a dot at each corner."""
    wide, high = 40 * board.width, 40 * board.height
    if one_of("style", style, ("solid", "dashed", "dots")) == "dots":
        path = "".join(f"M0 {y}h{wide + 1}" for y in range(0, high + 1, 40))
        dots = _stroke(path, 5, 'stroke-linecap="round" stroke-dasharray="0 40"')
        return Layer(dots, is_clue=False)
    dashes = ' stroke-dasharray="4 4" stroke-dashoffset="2"' if style == "dashed" else ""
    ruling = _stroke(_ruling(board, 1), 0.8, f'opacity=".5"{dashes}')
    return Layer(ruling + _stroke(f"M0 0H{wide}V{high}H0z", 2.6), is_clue=False)


def walls(board: Board, regions: Iterable[list[Place]]) -> Layer:
    """A thick line round each region."""
    regions = list(regions)
    spoken = {
        cell: phrase("pencil_at_region", number=number)
        for number, cells in enumerate(regions, 1)
        for cell in cells
    }
    path = "".join(map(outline, regions))
    return Layer(_stroke(path, 2.6, 'stroke-linecap="square"'), spoken, is_clue=False)


def guides(board: Board, every: int = 5) -> Layer:
    """A heavier line after every few cells, to count by."""
    return Layer(_stroke(_ruling(board, every), 2.4), is_clue=False)


def diagonals(board: Board) -> Layer:
    wide, high = 40 * board.width, 40 * board.height
    path = f"M3 3L{wide - 3} {high - 3}M{wide - 3} 3L3 {high - 3}"
    return Layer(_stroke(path, 7, 'opacity=".18"'), is_clue=False)


def fences(cages: Iterable[list[Place]]) -> Layer:
    """A dashed line just inside each cage."""
    path = "".join(outline(cells, inset=3) for cells in cages)
    return Layer(_stroke(path, 0.8, 'stroke-dasharray="2.5 2"'), is_clue=False)


def blocks(cells: Iterable[Place]) -> Layer:
    """Solid cells."""
    spoken = {cell: phrase("pencil_at_block") for cell in cells}
    return Layer(_blocks(spoken), spoken, is_clue=False)


def numbers(texts: Texts, on_block: bool = False) -> Layer:
    """Clues in cells. Those outside the grid widen the picture."""
    svg = "".join(_text(at, text, 0, 0, 24, 34) for at, text in texts.items())
    look = f' class="pencil-on-block" color="{WHITE}"' if on_block else ""
    return Layer(_group(svg, 24, look), _clues(texts), extent=reach(texts, 15))


def circles(texts: Texts, filled: bool = False) -> Layer:
    """Rings that hide the lines under them. One with no text is a white or a black pearl."""
    svg, spoken = "", _clues(texts)
    for at, text in texts.items():
        is_pearl = text == ""
        paint = BLACK if filled else WHITE if is_pearl else CARD
        ring = f'<circle cx="{20 * at[1]}" cy="{20 * at[0]}" r="{12 if is_pearl else 16}"'
        ring += f' stroke="currentColor" stroke-width="1.8" style="fill:{paint}"/>'
        ink = f' fill="{WHITE}"' if filled else ""
        label = "" if is_pearl else _text(at, text, 0, 0, 21, 26, ink)
        svg += f"<g{_at(at)}>{ring}{label}</g>"
        if is_pearl:
            spoken[at] = phrase("pencil_at_black" if filled else "pencil_at_white")
    return Layer(_group(svg, 21), spoken, extent=reach(texts, 17))


def corners(texts: Texts, low: bool = False) -> Layer:
    """Small clues in the top left corners of cells, or the bottom left."""
    svg = "".join(_text(at, text, -15.5, 12 if low else -11, 12, 33) for at, text in texts.items())
    group = _group(svg, 12, ' class="pencil-corners"', "start")
    return Layer(group, _clues(texts), drop=0 if low else 3)


def margins(rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> Layer:
    """Numbers to the left of each row and above each column. The player keeps them in view."""
    across = {(2 * n + 1, -1): clue or [0] for n, clue in enumerate(rows)}
    down = {(-1, 2 * n + 1): clue or [0] for n, clue in enumerate(columns)}
    left = top = ""
    reach_x = reach_y = 0
    for at, clue in across.items():
        x, texts = -5, ""
        for run in reversed(clue):
            room = 10 + 14 * len(str(run))
            texts = _text((at[0], 0), run, x - room // 2, 0, 27, 40, "") + texts
            x -= room
        left, reach_x = f"{left}<g{_at(at)}>{texts}</g>", min(reach_x, x)
    for at, clue in down.items():
        ys = range(9 - 28 * len(clue), 0, 28)
        texts = "".join(_text((0, at[1]), clue[n], 0, y, 27, 40, "") for n, y in enumerate(ys))
        top, reach_y = f"{top}<g{_at(at)}>{texts}</g>", min(reach_y, ys[0] - 13)

    def strip(side: str, svg: str, right: int, bottom: int) -> str:
        """Its rectangle is painted only when there are cells to hide."""
        x, y = reach_x - MARGIN, reach_y - MARGIN
        rect = f'<rect fill="none" x="{x}" y="{y}" width="{right - x}" height="{bottom - y}"/>'
        return _group(rect + svg, 27, f' class="pencil-{side}"')

    svg = strip("left", left, -1, 40 * len(rows) + MARGIN)
    svg += strip("top", top, 40 * len(columns) + MARGIN, -1)
    spoken = _clues({at: " ".join(map(str, clue)) for at, clue in (across | down).items()})
    return Layer(svg, spoken, extent=(reach_x, reach_y, 0, 0))


def sums(clues: Mapping[Place, tuple[int | None, int | None]]) -> Layer:
    """Split cells, each with a sum for the cells below it and one for those to its right."""
    svg, spoken = "", {}
    for at, (down, across) in clues.items():
        both = "" if down is None else _text(at, down, -8.5, 9.5, 15, 20, "")
        both += "" if across is None else _text(at, across, 8.5, -9.5, 15, 20, "")
        svg += f"<g{_at(at)}>{both}</g>"
        key = "block" if not both else "across" if down is None else "down"
        key = key if None in (down, across) else "sums"
        spoken[at] = phrase(f"pencil_at_{key}", down=down, across=across)
    path = "".join(f"M{20 * x - 19} {20 * y - 19}l38 38" for y, x in clues)
    svg = _stroke(path, 0.8, 'opacity=".7"') + svg
    look = f' class="pencil-on-block" color="{WHITE}"'
    return Layer(_blocks(clues) + _group(svg, 15, look), spoken)


def picture(
    board: Board, marks: Marks, layers: Iterable[Layer], solution: Solution | None = None
) -> dict[str, Any]:
    """An SVG's `box`, which is its viewBox, and the `svg` inside it."""
    layers = [*layers]
    layers += _givens(marks, {at for layer in layers if layer.is_clue for at in layer.spoken})
    below = "".join(layer.svg for layer in layers if not layer.is_clue)
    above = "".join(layer.svg for layer in layers if layer.is_clue)
    # Where a cell with a clue can be shaded, shading is pale, so that the clue shows.
    clued = {at for layer in layers if layer.is_clue for at in layer.spoken}
    is_pale = marks.look == "shade" and not clued.isdisjoint({*marks.places} - {*marks.given})
    pale = ' fill-opacity=".45"' if is_pale else ""
    drop = max((layer.drop for layer in layers), default=0)
    solved = marked(marks, solution, drop) if solution else ""
    svg = f'<g class="pencil-under"></g>{below}<g class="pencil-marks"{pale}>{solved}</g>{above}'
    extents = [(0, 0, 40 * board.width, 40 * board.height), *(layer.extent for layer in layers)]
    lefts, tops, rights, bottoms = zip(*extents, strict=True)
    left, top = min(lefts) - MARGIN, min(tops) - MARGIN
    return {
        "box": [left, top, max(rights) + MARGIN - left, max(bottoms) + MARGIN - top],
        "svg": svg,
    }


def _givens(marks: Marks, clued: set[Place]) -> list[Layer]:
    """A cell that is given as empty gets a dot, unless it has a clue to show."""
    if marks.kind == "digits":
        return [numbers(marks.given)] if marks.given else []
    full = [at for at, value in marks.given.items() if value]
    empty = (at for at, value in marks.given.items() if not value and at not in clued)
    svg = "".join(
        f'<circle fill="currentColor" cx="{20 * x}" cy="{20 * y}" r="5"/>' for y, x in empty
    )
    if full:
        svg += _blocks(full) if marks.look == "shade" else _shapes(marks.look, full)
    return [Layer(svg, is_clue=False)]


def _shapes(look: str, cells: Iterable[Place]) -> str:
    shape = f'<path fill="currentColor" d="{SHAPES[look]}"'
    return "".join(f'{shape} transform="translate({20 * x} {20 * y})"/>' for y, x in cells)


def marked(marks: Marks, solution: Solution, drop: int) -> str:
    """The SVG of a solution."""
    found = {at: solution[at] for at in marks.places if solution[at] and at not in marks.given}
    if isinstance(marks, Lines):
        path = "".join(_line(marks.ends[at], count) for at, count in found.items())
        svg = _stroke(path, 3 if marks.look == "bridge" else 5, 'stroke-linecap="round"')
    elif isinstance(marks, Shading) and marks.look == "shade":
        svg = f'<path fill="currentColor" d="{_squares(found, 19.5)}"/>'
    elif isinstance(marks, Shading):
        svg = _shapes(marks.look, found)
    else:
        symbols = (isinstance(marks, Digits) and marks.symbols) or marks.values
        svg = "".join(_text(at, symbols[n - 1], 0, drop, 24, 34, "") for at, n in found.items())
        svg = _group(svg, 24, weight=400)
    return f'<g style="color:{ACCENT}">{svg}</g>'


def _line(ends: tuple[Place, Place], count: int) -> str:
    """`count` lines side by side."""
    (y, x), (to_y, to_x) = ends
    shifts = range(4 - 4 * count, 4 * count, 8)
    if y == to_y:
        return "".join(f"M{20 * x} {20 * y + shift}H{20 * to_x}" for shift in shifts)
    return "".join(f"M{20 * x + shift} {20 * y}V{20 * to_y}" for shift in shifts)


def _ruling(board: Board, every: int) -> str:
    wide, high, step = 40 * board.width, 40 * board.height, 40 * every
    path = "".join(f"M{x} 0v{high}" for x in range(step, wide, step))
    return path + "".join(f"M0 {y}h{wide}" for y in range(step, high, step))


def _stroke(path: str, width: float, more: str = "") -> str:
    return f'<path fill="none" stroke="currentColor" stroke-width="{width}" {more} d="{path}"/>'


def _squares(cells: Iterable[Place], half: float) -> str:
    side = f"{2 * half:g}"
    return "".join(f"M{20 * x - half:g} {20 * y - half:g}h{side}v{side}h-{side}z" for y, x in cells)


def _blocks(cells: Iterable[Place]) -> str:
    edge = 'stroke="currentColor" stroke-width=".6"'
    return f'<path fill="{BLOCK}" {edge} d="{_squares(cells, 20)}"/>'


def _group(svg: str, size: int, look: str = "", anchor: str = "middle", weight: int = 600) -> str:
    font = f'font-size="{size}" font-weight="{weight}" text-anchor="{anchor}"'
    return f'<g fill="currentColor" {font}{look}>{svg}</g>'


def _text(
    at: Place, value: object, dx: float, dy: float, size: int, room: int, more: str | None = None
) -> str:
    """Text of the group's `size`, or smaller to fit the `room`. `more` replaces its `data-at`."""
    text = str(value)
    fitted = min(size, int(room / (0.55 * max(len(text), 1))))
    x, y = 20 * at[1] + dx, round(20 * at[0] + dy + fitted / 3, 1)
    font = f' font-size="{fitted}"' if fitted < size else ""
    return (
        f'<text x="{x:g}" y="{y:g}"{font}{_at(at) if more is None else more}>{escape(text)}</text>'
    )


def _at(place: Place) -> str:
    return f' data-at="{place[0]},{place[1]}"'


def _clues(texts: Texts) -> dict[Place, Phrase]:
    return {at: phrase("pencil_at_clue", clue=str(text)) for at, text in texts.items()}


def reach(points: Iterable[Point], margin: int) -> tuple[int, int, int, int]:
    """A layer's `extent`, if it draws so far round each of these."""
    ys, xs = ([int(20 * each) for each in axis] for axis in zip((1, 1), *points, strict=True))
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
