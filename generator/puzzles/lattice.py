"""Lattice paths: the ways from the top left of a grid of points to the bottom right."""

from collections.abc import Iterator
from itertools import accumulate
from math import comb
from typing import NamedTuple

Point = tuple[int, int]
"""A row and a column, from 0."""
Path = str
"""Moves such as "RBD": Right, Both at once (a diagonal) and Down."""

MOVES = {"R": (0, 1), "B": (1, 1), "D": (1, 0)}

MOST_POINTS_TO_JUMP = 1_000_000


class Grid(NamedTuple):
    """A size in points, and the rules: may a path cross the diagonal, or move diagonally?"""

    rows: int
    columns: int
    cross: bool = False
    diagonal: bool = False

    @property
    def corner(self) -> Point:
        if self.rows < 1 or self.columns < 1:
            raise ValueError("a grid needs at least one row and one column")
        return self.rows - 1, self.columns - 1

    def allows(self, row: int, column: int) -> bool:
        return row < self.rows and column < self.columns and (self.cross or row <= column)

    def moves(self, row: int, column: int) -> Iterator[tuple[str, Point]]:
        """The moves from a point, in the order that they are tried, and where each leads."""
        for move, (down, right) in MOVES.items():
            if (self.diagonal or move != "B") and self.allows(row + down, column + right):
                yield move, (row + down, column + right)


def table(grid: Grid) -> Iterator[list[int]]:
    """The number of paths to each point, a row at a time.

    >>> list(table(Grid(3, 3)))
    [[1, 1, 1], [0, 1, 2], [0, 0, 2]]
    """
    bottom, _ = grid.corner
    above = [1] * grid.columns
    yield above
    for row in range(1, bottom + 1):
        here = [0] * grid.columns
        for column in range(0 if grid.cross else row, grid.columns):
            here[column] = above[column]
            if column > 0:
                here[column] += here[column - 1]
                if grid.diagonal:
                    here[column] += above[column - 1]
        yield here
        above = here


def free_paths(down: int, right: int, diagonal: bool) -> int:
    """How many paths go so far down and so far right, with no line to stay above."""
    if down < 0 or right < 0:
        return 0
    if not diagonal:
        return comb(down + right, down)
    total = term = 1  # Delannoy's number is the sum of comb(down, k) * comb(right, k) * 2**k
    for k in range(min(down, right)):
        term = term * (2 * (down - k) * (right - k)) // (k + 1) ** 2
        total += term
    return total


def count(grid: Grid, start: Point = (0, 0)) -> int:
    """How many paths lead from a point to the corner.

    >>> [count(Grid(n, n)) for n in range(1, 7)]
    [1, 1, 2, 5, 14, 42]
    """
    (row, column), (bottom, edge) = start, grid.corner
    if not (grid.allows(row, column) and grid.allows(bottom, edge)):
        return 0
    down, right = bottom - row, edge - column
    every = free_paths(down, right, grid.diagonal)
    if grid.cross:
        return every
    gap = column - row + 1
    mirrored = free_paths(down - gap, right + gap, grid.diagonal)
    return every - mirrored


def nth(grid: Grid, index: int) -> Path:
    """The path that has `index` paths before it.

    >>> nth(Grid(4, 4), 3)
    'RDRRDD'
    """
    if not 0 <= index < count(grid):
        raise ValueError("there is no path at that position")
    path, point = "", (0, 0)
    while index:
        for move, target in grid.moves(*point):
            if index < (ways := count(grid, target)):
                path, point = path + move, target
                break
            index -= ways
    return path + first_path(grid, point)


def first_path(grid: Grid, start: Point = (0, 0)) -> Path:
    """All the way right, then all the way down."""
    (row, column), (bottom, edge) = start, grid.corner
    return "R" * (edge - column) + "D" * (bottom - row)


def successor(grid: Grid, path: Path) -> Path | None:
    """Go back to the last move that had a later choice, and take it. None after the last path."""
    row, column = grid.corner
    for place in reversed(range(len(path))):
        down, right = MOVES[path[place]]
        row, column = row - down, column - right
        taken = False
        for move, target in grid.moves(row, column):
            if taken:
                return path[:place] + move + first_path(grid, target)
            taken = move == path[place]
    return None


def paths(grid: Grid, index: int = 0) -> Iterator[Path]:
    """The paths in order, skipping the first `index` without making them.

    >>> list(paths(Grid(2, 2, cross=True, diagonal=True)))
    ['RD', 'B', 'DR']
    """
    if not grid.allows(*grid.corner):
        return
    path: Path | None = nth(grid, index) if index else first_path(grid)
    while path is not None:
        yield path
        path = successor(grid, path)


def points(path: Path) -> list[Point]:
    """
    >>> points("RB")
    [(0, 0), (0, 1), (1, 2)]
    """
    rows = accumulate((MOVES[move][0] for move in path), initial=0)
    columns = accumulate((MOVES[move][1] for move in path), initial=0)
    return list(zip(rows, columns, strict=True))


def drawing(path: Path) -> Iterator[str]:
    """A path as lines of ASCII art."""
    line = "o"
    for move in path:
        if move == "R":
            line += "---o"
            continue
        yield line
        indent = " " * (len(line) - 1)
        yield indent + ("|" if move == "D" else " '.")
        line = indent + ("o" if move == "D" else "   'o")
    yield line


def count_slides(size: int, diagonal: bool = False) -> int:
    """Routes across a square board for a rook, or a queen, that may go any distance in a move.

    >>> [count_slides(size) for size in range(1, 6)]
    [1, 2, 14, 106, 838]
    """
    if size < 1:
        raise ValueError("a board needs at least one square")
    directions = [step for move, step in MOVES.items() if diagonal or move != "B"]
    ways: dict[Point, int] = {}
    for row in range(size):
        for column in range(size):
            behind = [(row - k * d, column - k * r) for d, r in directions for k in range(1, size)]
            ways[row, column] = sum(ways.get(p, 0) for p in behind) if row or column else 1
    return ways[size - 1, size - 1]
