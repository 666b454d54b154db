"""Make a classic sudoku to order: fill a grid, then take out what the solver can do without.

A seed must give the same puzzle in every release, so nothing here may change what is drawn from it.
"""

from collections.abc import Iterable
from functools import cache
from random import Random

from generator.puzzles.cover import settle
from generator.puzzles.sudoku import Board, Grid, solutions
from generator.puzzles.sudoku_steps import LEVELS, level, steps


def shuffled(items: Iterable[int], random: Random) -> list[int]:
    """Python promises that `random()` will never change, but not that `shuffle` won't."""
    return sorted(items, key=lambda _: random.random())


def fill(board: Board, random: Random, live: int = -1, cell: int = 0) -> list[int] | None:
    """A full grid, from this cell on."""
    if cell == len(board.cells):
        return []
    for digit in shuffled((d for d in board.digits if board.choice(cell, d) & live), random):
        rest = fill(board, random, live & board.allows[cell * board.size + digit - 1], cell + 1)
        if rest is not None:
            return [digit, *rest]
    return None


def dig(board: Board, solution: Grid, wanted: str, random: Random) -> Grid:
    """Blank opposite cells, two at a time, unless that makes the puzzle ambiguous or too hard."""
    grid = solution
    for cell in shuffled(board.cells[: (len(grid) + 1) // 2], random):
        fewer = list(grid)
        fewer[cell] = fewer[-1 - cell] = 0
        if is_within(board, fewer, solution, wanted):
            grid = fewer
    return grid


def is_within(board: Board, grid: Grid, solution: Grid, wanted: str) -> bool:
    """Whether the grid has one solution, and is no harder than is wanted."""
    if wanted != "gentle" and not settle(board.live(grid), board.needs, board.allows)[1]:
        return True  # singles solve it
    if wanted == "easy" or len(solutions(board, grid)) > 1:
        return False
    if wanted == "fiendish":
        return True
    return LEVELS.index(level(grid, steps(board, grid, solution))) <= LEVELS.index(wanted)


def make(size: int, wanted: str, seed: int) -> Grid:
    """Dig one grid after another, until one comes out at just the level that is wanted."""
    if size == 4 and wanted not in ("gentle", "easy"):
        raise ValueError('singles solve every sudoku of size 4, so ask for "gentle" or "easy"')
    board, random = _classic(size), Random(f"{size} {wanted} {seed}")
    while True:
        solution = fill(board, random) or []
        grid = dig(board, solution, wanted, random)
        if level(grid, steps(board, grid, solution)) == wanted:
            return grid


_classic = cache(Board)
