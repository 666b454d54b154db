"""Cistercian numerals: any number from 0 to 9999 as one glyph.

A glyph is a *stem* with a corner for each *place*: units, tens, hundreds and thousands. Each
digit is made of *strokes*, named after the digits that need only one.
"""

from collections.abc import Iterable

Point = tuple[int, int]  # x to the right, y down
Line = tuple[Point, Point]
Cell = tuple[int, int, str]  # row, column, character

LARGEST = 9999
PLACES = ("units", "tens", "hundreds", "thousands")
STROKES = [(), (1,), (2,), (3,), (4,), (1, 4), (6,), (1, 6), (2, 6), (1, 2, 6)]

# An upright stem, and each stroke as it is drawn in the units' corner, at the top right.
STEM: Line = ((1, 0), (1, 3))
LINES: dict[int, Line] = {
    1: ((1, 0), (2, 0)),
    2: ((1, 1), (2, 1)),
    3: ((1, 0), (2, 1)),
    4: ((1, 1), (2, 0)),
    6: ((2, 0), (2, 1)),
}

# For each place, the cell of each stroke in ASCII art.
HORIZONTAL: list[dict[int, Cell]] = [
    {1: (1, 0, "|"), 2: (1, 2, "|"), 3: (1, 1, "/"), 4: (1, 2, "\\"), 6: (0, 1, "_")},
    {1: (2, 0, "|"), 2: (2, 2, "|"), 3: (2, 1, "\\"), 4: (2, 2, "/"), 6: (2, 1, "_")},
    {1: (1, 7, "|"), 2: (1, 5, "|"), 3: (1, 6, "\\"), 4: (1, 5, "/"), 6: (0, 6, "_")},
    {1: (2, 7, "|"), 2: (2, 5, "|"), 3: (2, 6, "/"), 4: (2, 5, "\\"), 6: (2, 6, "_")},
]
VERTICAL: list[dict[int, Cell]] = [
    {1: (0, 3, "_"), 2: (1, 3, "_"), 3: (1, 3, "\\"), 4: (1, 3, "/"), 6: (1, 4, "|")},
    {1: (0, 1, "_"), 2: (1, 1, "_"), 3: (1, 1, "/"), 4: (1, 1, "\\"), 6: (1, 0, "|")},
    {1: (4, 3, "_"), 2: (3, 3, "_"), 3: (4, 3, "/"), 4: (4, 3, "\\"), 6: (4, 4, "|")},
    {1: (4, 1, "_"), 2: (3, 1, "_"), 3: (4, 1, "\\"), 4: (4, 1, "/"), 6: (4, 0, "|")},
]
HORIZONTAL_STEM = ["        ", " ______ ", "        "]
VERTICAL_STEM = ["     ", "  |  ", "  |  ", "  |  ", "  |  "]


def digits(number: int) -> list[int]:
    """The digit in each place, units first.

    >>> digits(1993)
    [3, 9, 9, 1]
    """
    if not 0 <= number <= LARGEST:
        raise ValueError(f"a Cistercian numeral is from 0 to {LARGEST}")
    return [number // 10**place % 10 for place in range(4)]


def corner(digit: int, place: int, vertical: bool = False) -> list[Line]:
    """The lines that write one digit in one place."""

    def move(x: int, y: int) -> Point:
        if place in (1, 3):
            x = 2 - x
        if place in (2, 3):
            y = 3 - y
        return (x, y) if vertical else (y, 2 - x)

    lines = [LINES[stroke] for stroke in STROKES[digit]]
    return [(move(*start), move(*end)) for start, end in lines]


def stem(vertical: bool = False) -> Line:
    return STEM if vertical else ((0, 1), (3, 1))


def art(number: int, vertical: bool = False) -> list[str]:
    """One glyph, as rows of ASCII art.

    >>> art(9000)
    ['        ', ' ______ ', '     |_|']
    """
    grid = [list(row) for row in (VERTICAL_STEM if vertical else HORIZONTAL_STEM)]
    for digit, cells in zip(digits(number), VERTICAL if vertical else HORIZONTAL, strict=True):
        for stroke in STROKES[digit]:
            row, column, character = cells[stroke]
            if vertical and grid[row][column] != " ":
                column += 1 if column > 2 else -1
            grid[row][column] = character
    return ["".join(row) for row in grid]


def side_by_side(numbers: Iterable[int], vertical: bool = False) -> list[str]:
    """Several glyphs, two spaces apart."""
    glyphs = [art(number, vertical) for number in numbers]
    return ["  ".join(rows) for rows in zip(*glyphs, strict=True)]
