"""The constraints of variant sudoku. Each is a function that gives its rules and its drawing.

A function's parameters are the constraint's keys. Each is drawn much as SudokuPad draws it.
"""

from collections.abc import Callable, Iterator
from itertools import combinations, pairwise
from string import ascii_uppercase
from typing import Annotated, Literal, NamedTuple

from generator.pencil import shapes
from generator.pencil.board import Board, Place, go
from generator.pencil.formats import entries
from generator.pencil.formats.entries import Entry, check_path, check_spot
from generator.pencil.formats.notation import Rows
from generator.pencil.outlines import pieces
from generator.pencil.phrases import phrase
from generator.pencil.rules.base import Rule
from generator.pencil.rules.counting import Count, Distinct
from generator.pencil.rules.numbers import Sum
from generator.pencil.rules.relations import Balance, Relation, Sandwich
from generator.pencil.shapes import CARD, COLOURS, INK, faint, middle, towards
from generator.schema import about

Cells = list[Place]
Number = Annotated[int, about("", 1, 999)]
Dot = Literal["white_dot", "black_dot", "x", "v"]
GREY = COLOURS["grey"]
FAMILIES = (("white_dot", "black_dot"), ("x", "v"))
TESTS: dict[str, Callable[[int, int], bool]] = {
    "white_dot": lambda a, b: abs(a - b) == 1,
    "black_dot": lambda a, b: a == 2 * b or b == 2 * a,
    "x": lambda a, b: a + b == 10,
    "v": lambda a, b: a + b == 5,
}


class Surroundings(NamedTuple):
    """What a constraint may know of the rest of its puzzle."""

    board: Board
    boxes: list[Cells]
    entries: list[Entry]

    @property
    def size(self) -> int:
        return self.board.width

    def marked(self, *kinds: str) -> list[Cells]:
        return [entry["cells"] for entry in self.entries if entry["kind"] in kinds]

    def pairs(self, *leaps: Place) -> list[Cells]:
        """Each two cells that are one of these leaps apart."""
        ends = ((cell, go(cell, leap, 2)) for cell in self.board.cells for leap in leaps)
        return [[cell, other] for cell, other in ends if other in self.board]


class Stated(NamedTuple):
    rules: list[Rule]
    under: str = ""
    """Its SVG that lies below the ruling."""
    over: str = ""
    wash: str = ""
    """Its SVG that is faint. All of a kind fade as one, so that where they overlap is no darker."""
    word: str = ""
    """Which sentence states it, if not the one named after its kind."""
    clue: object = ""
    outside: Place | None = None


def thermo(grid: Surroundings, cells: Cells) -> Stated:
    check_path(cells)
    svg = shapes.line(cells, GREY, 13) + shapes.disc(cells[0], 16.5, GREY)
    return Stated([Relation("thermo", pairwise(cells), lambda a, b: a < b)], wash=svg)


def arrow(grid: Surroundings, cells: Cells, pill: Rows = "") -> Stated:
    bulb = sorted(entries.read_cells(pill, grid.board)) or cells[:1]
    entries.check_inside(bulb, grid.board)
    check_path(cells)
    check_path(bulb, 1)
    (top, left), (bottom, right) = bulb[0], bulb[-1]
    if cells[0] not in bulb or len(bulb) > 3 or (top != bottom and left != right):
        raise ValueError(
            '"pill" must be two or three cells in a line, and hold the first of "cells"'
        )
    if len({*bulb, *cells}) != len(bulb) + len(cells) - 1:
        raise ValueError("it passes through a cell twice")
    ring = shapes.box(
        middle(bulb), 20 * (right - left) + 32, 20 * (bottom - top) + 32, "none", GREY, 16, 2
    )
    points = [towards(cells[0], cells[1], 16), *cells[1:-1], towards(cells[-1], cells[-2], -4)]
    svg = ring + shapes.arrow(points, GREY, 2)
    return Stated([Balance("arrow", bulb, cells[1:])], svg, word="pill" if bulb[1:] else "")


def white_dot(grid: Surroundings, cells: Cells, value: Number = 1) -> Stated:
    return _dot(cells, lambda a, b: abs(a - b) == value, "white", value, 1)


def black_dot(grid: Surroundings, cells: Cells, value: Number = 2) -> Stated:
    return _dot(cells, lambda a, b: a == value * b or b == value * a, "black", value, 2)


def x(grid: Surroundings, cells: Cells) -> Stated:
    return _letter(cells, "x")


def v(grid: Surroundings, cells: Cells) -> Stated:
    return _letter(cells, "v")


def all_given(grid: Surroundings, of: list[Dot] | None = None) -> Stated:
    """A dot of either colour excuses its pair from both dots' rules, and so for X and V."""
    if not of:
        raise ValueError('there is no dot, X or V; say which are meant, as in of = ["x", "v"]')
    rules: list[Rule] = []
    for kind in dict.fromkeys(of):
        marked = [*map(sorted, grid.marked(*FAMILIES[kind in FAMILIES[1]]))]
        bare = [pair for pair in grid.pairs((0, 1), (1, 0)) if pair not in marked]
        rules.append(rule := Relation(kind, bare, lambda a, b, k=kind: not TESTS[k](a, b)))
        rule.sentence = phrase(f"pencil_variant_no_{kind}")
    return Stated(rules)


def odd(grid: Surroundings, cells: Cells) -> Stated:
    svg = "".join(shapes.disc(cell, 14.5, GREY) for cell in cells)
    return Stated([Relation("odd", zip(cells), lambda a: a % 2)], wash=svg)


def even(grid: Surroundings, cells: Cells) -> Stated:
    svg = "".join(shapes.box(cell, 28, 28, GREY) for cell in cells)
    return Stated([Relation("even", zip(cells), lambda a: not a % 2)], wash=svg)


def minimum(grid: Surroundings, cells: Cells) -> Stated:
    return _extreme(grid, cells, "minimum", lambda a, b: a < b, (18.5, 15))


def maximum(grid: Surroundings, cells: Cells) -> Stated:
    return _extreme(grid, cells, "maximum", lambda a, b: a > b, (15, 18.5))


def renban(grid: Surroundings, cells: Cells) -> Stated:
    check_path(cells)
    if len(own := [*dict.fromkeys(cells)]) > grid.size:
        raise ValueError(f"it has {len(own)} cells, but there are only {grid.size} digits")
    close = Relation("renban", combinations(own, 2), lambda a, b: abs(a - b) < len(own))
    return Stated([Distinct("renban", own), close], wash=shapes.line(cells, COLOURS["purple"], 13))


def whisper(grid: Surroundings, cells: Cells, value: Number | None = None) -> Stated:
    check_path(cells)
    usual = (grid.size + 1) // 2
    least = value or usual
    others = {each["value"] for each in grid.entries if each["kind"] == "whisper"} - {None, usual}
    if len(others) > 1:
        raise ValueError(
            f"lines may differ by {usual} and by one other value, or they'd look alike"
        )
    svg = faint(shapes.line(cells, COLOURS["green" if least == usual else "orange"], 7), 0.6)
    rule = Relation("whisper", pairwise(cells), lambda a, b: abs(a - b) >= least)
    return Stated([rule], svg, word="" if least == usual else "other_whisper", clue=least)


def palindrome(grid: Surroundings, cells: Cells) -> Stated:
    check_path(cells)
    mirrored = zip(cells[: len(cells) // 2], reversed(cells), strict=False)
    rule = Relation(
        "palindrome", (ends for ends in mirrored if len({*ends}) > 1), lambda a, b: a == b
    )
    return Stated([rule], wash=shapes.line(cells, GREY, 9))


def between(grid: Surroundings, cells: Cells) -> Stated:
    check_path(cells)
    first, *inner, last = cells
    points = [towards(first, cells[1], 16), *inner, towards(last, cells[-2], 16)]
    rings = "".join(shapes.disc(end, 16, "none", GREY, 2) for end in (first, last))
    triples = ((first, cell, last) for cell in inner)
    rule = Relation("between", triples, lambda a, b, c: a < b < c or a > b > c)
    return Stated([rule], rings + shapes.line(points, GREY, 2))


def quadruple(grid: Surroundings, cells: Cells, digits: list[Number]) -> Stated:
    check_spot(cells, [4])
    if not 0 < len(digits) <= 4 or max(digits) > grid.size:
        raise ValueError(f'"digits" must be a list of up to four, each from 1 to {grid.size}')
    (y, x), listed = middle(cells), [*map(str, sorted(digits))]
    rows = [" ".join(listed[start : start + 2]) for start in range(0, len(listed), 2)]
    texts = (
        shapes.text((y + n / 2 - (len(rows) - 1) / 4, x), row, 11) for n, row in enumerate(rows)
    )
    rules: list[Rule] = []
    for digit in sorted({*digits}):
        rules.append(rule := Count("quadruple", cells, range(digits.count(digit), 5), digit))
        rule.facts = {"digit": digit}
    svg = shapes.disc((y, x), 13.5, CARD, INK, 1) + "".join(texts)
    return Stated(rules, over=svg, clue=" ".join(listed))


def clone(grid: Surroundings, cells: Cells, twin: Rows) -> Stated:
    """Shapes that are clones of each other, or of a third, share a colour and a letter."""
    copy = entries.read_cells(twin, grid.board)
    entries.check_inside(copy, grid.board)
    pairs = [*zip(sorted(cells), sorted(copy), strict=False)]
    if len(copy) != len(cells) or len({(a[0] - b[0], a[1] - b[1]) for a, b in pairs}) != 1:
        raise ValueError('"twin" must have the same shape as "cells", the same way up')
    number = _family(grid, frozenset(cells))
    colour = COLOURS[("blue", "yellow", "red", "green", "purple", "orange")[number % 6]]
    letter, svg = ascii_uppercase[number % 26], ""
    for own in (cells, copy):
        y, x = max(own)
        svg += faint(shapes.shade(own, colour), 0.28) + shapes.fence(own, colour, dashed=False)
        svg += shapes.text((y + 0.58, x + 0.6), letter, 10)
    rule = Relation("clone", (pair for pair in pairs if pair[0] != pair[1]), lambda a, b: a == b)
    return Stated([rule], svg, clue=letter)


def region(grid: Surroundings, cells: Cells) -> Stated:
    if not len(cells) == len({*cells}) <= grid.size:
        raise ValueError(f"it must have at most {grid.size} cells, each named once")
    svg = faint(shapes.shade(cells, GREY), 0.3) + shapes.fence(cells, GREY, dashed=False)
    number = grid.marked("region").index(cells) + 1
    # Only a number shows which pieces are one region, if there are others.
    firsts = pieces(cells) if grid.marked("region")[1:] else []
    svg += "".join(shapes.text((y + 0.58, x - 0.6), number, 10) for y, x in firsts if firsts[1:])
    return Stated([Distinct("extra", cells)], svg)


def diagonal(grid: Surroundings, cells: Cells | None = None) -> Stated:
    """`cells` names a corner, to have only its diagonal."""
    rows, end = grid.board.rows, 2 * grid.size
    both = {
        (0, end): [row[n] for n, row in enumerate(rows)],
        (end, 0): [row[~n] for n, row in enumerate(rows)],
    }
    chosen = {ends: own for ends, own in both.items() if {*(cells or ())} <= {*own}}
    if cells and len(chosen) != 1:
        raise ValueError('"cells" must be a corner, such as "r1c1"; or leave it out for both')
    svg = "".join(shapes.line([(0, x), (end, to)], COLOURS["blue"], 1.5) for x, to in chosen)
    return Stated([Distinct("diagonal", own) for own in chosen.values()], svg)


def sandwich(
    grid: Surroundings,
    sum: Annotated[int, about("", 0, 999)],
    row: Number | None = None,
    column: Number | None = None,
) -> Stated:
    if bool(row) == bool(column) or (number := row or column or 0) > grid.size:
        raise ValueError(f'it needs either a "row" or a "column", from 1 to {grid.size}')
    cells = (grid.board.rows if row else grid.board.columns)[number - 1]
    at = (cells[0][0], -1) if row else (-1, cells[0][1])
    svg = shapes.text(towards(at, cells[0], 4), sum, 20)
    return Stated([Sandwich("sandwich", cells, sum, at)], over=svg, clue=sum, outside=at)


def little_killer(grid: Surroundings, cells: Cells, sum: Number) -> Stated:
    """`cells` is a whole diagonal, starting from the arrow."""
    at, _ = entries.arrow_of(cells, grid.board)
    svg = shapes.arrow([towards(at, cells[0], 17), towards(at, cells[0], 26)], INK, 1.4, 4)
    svg += shapes.text(towards(at, cells[0], 6), sum, 15)
    return Stated([Sum("little_killer", cells, sum, at)], over=svg, clue=sum, outside=at)


def antiknight(grid: Surroundings) -> Stated:
    pairs = grid.pairs((1, -2), (1, 2), (2, -1), (2, 1))
    return Stated([Distinct("knight", pair) for pair in _across_boxes(grid, pairs)])


def antiking(grid: Surroundings) -> Stated:
    pairs = grid.pairs((1, -1), (1, 1))
    return Stated([Distinct("king", pair) for pair in _across_boxes(grid, pairs)])


def nonconsecutive(grid: Surroundings) -> Stated:
    return Stated([Relation("apart", grid.pairs((0, 1), (1, 0)), lambda a, b: abs(a - b) != 1)])


def disjoint(grid: Surroundings) -> Stated:
    forms = {tuple((y - box[0][0], x - box[0][1]) for y, x in box) for box in grid.boxes}
    if len(forms) > 1:
        raise ValueError("it needs boxes, since a jigsaw's regions have no places in common")
    return Stated([Distinct("disjoint", cells) for cells in zip(*grid.boxes, strict=True)])


def _dot(cells: Cells, test: Callable[..., bool], colour: str, value: int, usual: int) -> Stated:
    check_spot(cells, [2])
    at, is_plain = middle(cells), value == usual
    svg = shapes.disc(at, 5.5 if is_plain else 7.5, COLOURS[colour], INK)
    svg += (
        ""
        if is_plain
        else shapes.text(at, value, 11, COLOURS["black" if colour == "white" else "white"])
    )
    word, clue = ("", "") if is_plain else (f"{colour}_number", value)
    return Stated([Relation("dot", [cells], test)], over=svg, word=word, clue=clue)


def _letter(cells: Cells, kind: str) -> Stated:
    check_spot(cells, [2])
    svg = shapes.text(middle(cells), kind.upper(), 15, halo=True)
    return Stated([Relation(kind, [cells], TESTS[kind])], over=svg)


def _extreme(
    grid: Surroundings,
    cells: Cells,
    kind: str,
    test: Callable[..., bool],
    reach: tuple[float, float],
) -> Stated:
    """Two such cells side by side say nothing of each other."""
    alike = {cell for own in grid.marked(kind) for cell in own}
    pairs = [(cell, other) for cell in cells for other in grid.board.neighbours(cell)]
    pairs = [pair for pair in pairs if pair[1] not in alike]
    tips = ([towards(*pair, length) for length in reach] for pair in pairs)
    svg = "".join(shapes.chevron(back, tip, INK, 1.1, 3.2) for back, tip in tips)
    return Stated([Relation(kind, pairs, test)], faint(shapes.shade(cells, GREY), 0.35) + svg)


def _across_boxes(grid: Surroundings, pairs: list[Cells]) -> Iterator[Cells]:
    boxes = [{*box} for box in grid.boxes]
    return (pair for pair in pairs if not any(box.issuperset(pair) for box in boxes))


def _family(grid: Surroundings, shape: frozenset[Place]) -> int:
    families: list[set[frozenset[Place]]] = []
    for each in (entry for entry in grid.entries if entry["kind"] == "clone"):
        both = {frozenset(each["cells"]), frozenset(entries.read_cells(each["twin"], grid.board))}
        related = [family for family in families if family & both]
        families = [f for f in families if f not in related] + [both.union(*related)]
    return next(number for number, family in enumerate(families) if shape in family)


FUNCTIONS: dict[str, Callable[..., Stated]] = {
    function.__name__: function
    for function in (
        *(thermo, arrow, white_dot, black_dot, x, v, odd, even, minimum, maximum, renban, whisper),
        *(palindrome, between, quadruple, clone, region, diagonal, sandwich, little_killer),
        *(antiknight, antiking, nonconsecutive, disjoint, all_given),
    )
}
