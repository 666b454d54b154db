"""A sudoku's rules, and its solutions.

Cells are numbered in reading order, from 0. A grid is the digit in each cell, or 0 for a blank.
A choice, in the sense of `cover`, is one digit in one cell.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, islice
from typing import NamedTuple

from generator.puzzles.cover import TooManyGuessesError, compatible, members, search, union

Grid = Sequence[int]

BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
"""The height and width of a box, for each size."""
GUESSES = 5_000
"""The most to make before handing a puzzle to Z3."""


class Unit(NamedTuple):
    """Cells whose digits all differ. All but a cage hold every digit."""

    kind: str  # row, column, box, region, diagonal or cage
    number: int
    """Its place among those of its kind, from 1. For a cage, the sum of its digits."""
    cells: tuple[int, ...]


class Board:
    """The rules. `regions` has a label for each cell of a jigsaw."""

    def __init__(
        self, size: int = 9, regions: str = "", diagonals: bool = False, cages: Sequence[Unit] = ()
    ) -> None:
        self.size, self.cages = size, list(cages)
        self.cells, self.digits = range(size * size), range(1, size + 1)
        high, wide = box_of(size)
        labels: dict[str, Sequence[object]] = {
            "region" if regions else "box": regions
            or [(cell // size // high, cell % size // wide) for cell in self.cells],
            "row": [cell // size for cell in self.cells],
            "column": [cell % size for cell in self.cells],
        }
        self.houses = [
            Unit(kind, number, tuple(cell for cell in self.cells if of[cell] == label))
            for kind, of in labels.items()
            for number, label in enumerate(dict.fromkeys(of), 1)
        ]
        """The units that hold every digit."""
        if diagonals:
            down, up = self.cells[:: size + 1], self.cells[size - 1 : -1 : size - 1]
            self.houses += [Unit("diagonal", 1, tuple(down)), Unit("diagonal", 2, tuple(up))]

        self.options = [(2**size - 1) << cell * size for cell in self.cells]
        """The choices of each cell."""
        self.places = {
            unit: {d: union(self.choice(cell, d) for cell in unit.cells) for d in self.digits}
            for unit in self.houses + self.cages
        }
        """The choices that put each digit in each unit."""
        self.needs = [*(p for h in self.houses for p in self.places[h].values()), *self.options]
        caged = (places for cage in self.cages for places in self.places[cage].values())
        self.allows = compatible([*self.needs, *caged])

    def choice(self, cell: int, digit: int) -> int:
        return 1 << cell * self.size + digit - 1

    def read(self, choices: int) -> list[tuple[int, int]]:
        """The cell and the digit of each of these choices."""
        return [(n // self.size, n % self.size + 1) for n in members(choices)]

    def live(self, grid: Grid) -> int:
        """The choices that no digit of the grid rules out."""
        live = (1 << self.size**3) - 1
        for cell, digit in enumerate(grid):
            if digit:
                live &= self.allows[cell * self.size + digit - 1]
        return live

    def name(self, cell: int) -> str:
        return f"r{cell // self.size + 1}c{cell % self.size + 1}"

    @cached_property
    def with_sums(self) -> tuple[list[int], list[int]]:
        """`needs` and `allows`, with one more choice for each set of digits that a cage may hold.

        A cage takes one set. Each digit is either in one of its cells, or missing from that set.
        """
        needs, first = list(self.needs), self.size**3
        for total, cells in dict.fromkeys(_sums(self)):
            ways = list(enumerate(ways_to_make(total, len(cells), self.size), first))
            needs.append(union(1 << n for n, _ in ways))
            for digit in self.digits:
                missing = union(1 << n for n, digits in ways if digit not in digits)
                needs.append(missing | union(self.choice(cell, digit) for cell in cells))
            first += len(ways)
        return needs, compatible(needs) if self.cages else self.allows


def box_of(size: int) -> tuple[int, int]:
    """The height and width of the squarest box that has so many cells.

    >>> [box_of(size) for size in (7, 8, 12)]
    [(1, 7), (2, 4), (3, 4)]
    """
    high = max(n for n in range(1, size + 1) if size % n == 0 and n * n <= size)
    return high, size // high


@cache
def ways_to_make(total: int, count: int, size: int = 9) -> list[tuple[int, ...]]:
    """
    >>> ways_to_make(8, 3)
    [(1, 2, 5), (1, 3, 4)]
    """
    return [way for way in combinations(range(1, size + 1), count) if sum(way) == total]


def _sums(board: Board) -> Iterator[tuple[int, tuple[int, ...]]]:
    """The cages, and what is left of each house without those that lie wholly inside it."""
    yield from ((cage.number, cage.cells) for cage in board.cages)
    for house in board.houses:
        inside = [cage for cage in board.cages if set(cage.cells) <= set(house.cells)]
        caged = {cell for cage in inside for cell in cage.cells}
        if inside:
            rest = tuple(cell for cell in house.cells if cell not in caged)
            yield sum(board.digits) - sum(cage.number for cage in inside), rest


def guessed(board: Board, grid: Grid, guesses: int = GUESSES) -> Iterator[Grid]:
    """Every solution, unless finding the next takes too many guesses."""
    needs, allows = board.with_sums
    cells = (1 << board.size**3) - 1
    for taken in search(
        board.live(grid) | union(needs) & ~cells, needs, allows, iter(range(guesses))
    ):
        yield [digit for _, digit in board.read(taken & cells)]


def solutions(board: Board, grid: Grid) -> list[Grid]:
    """None, the only one, or two of several.

    >>> solutions(Board(4), [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4])
    [[1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4]]
    """
    try:
        return list(islice(guessed(board, grid), 2))
    except TooManyGuessesError:
        return _proved(board, grid)


def _proved(board: Board, grid: Grid) -> list[Grid]:
    from generator.puzzles.sat import two_models

    clauses = [[n + 1] for cell, d in enumerate(grid) if d for n in members(board.choice(cell, d))]
    for need in board.with_sums[0]:
        options = [n + 1 for n in members(need)]
        clauses += [options, *([-a, -b] for a, b in combinations(options, 2))]
    models = two_models(clauses, range(1, board.size**3 + 1))
    return [[digit for _, digit in board.read(union(1 << n - 1 for n in m))] for m in models]
