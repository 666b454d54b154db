"""A sudoku to solve, on screen or on paper. The build proves that it has one solution.

Give a `grid`, or a `seed` and a `level` to have a classic one made. A variant may have no grid.

Fields: `grid` and `solution`, each as one line with . for a blank and A to G for 10 to 16; `level`;
and `steps`, the deductions that solve it, each with its text.
"""

from typing import Annotated, Any

from generator import identities
from generator.exhibits import Data, about
from generator.formats import as_prose
from generator.pencil.exhibit import Settled, blaming_lines, fields, words_of
from generator.pencil.faults import check_solution
from generator.pencil.formats.notation import Slip, blaming
from generator.pencil.formats.sudoku_text import SIDES, as_line
from generator.pencil.genres import sudoku as genre
from generator.pencil.genres._sudoku_steps import described, named
from generator.pencil.genres.sudoku import Level, Lines, Sudoku, Tables
from generator.pencil.outlines import outline
from generator.pencil.setting import Setting, read_solution, with_setting
from generator.pencil.telling import Telling
from generator.puzzles import sudoku_steps
from generator.puzzles.sudoku import box_of
from generator.puzzles.sudoku_proof import the_solution

EXAMPLE = 'seed = 1\nlevel = "easy"'
SPOILERS = ("solution", "steps", "solved", "hints")


@with_setting
def exhibit(
    grid: Annotated[Lines, about("The cells in reading order, with . or 0 for a blank")] = None,
    seed: Annotated[int, about("Which puzzle to make, in place of a grid", 0)] | None = None,
    level: Annotated[Level | None, about("The level to make, or that a grid must have")] = None,
    size: Annotated[int, about("The side: the grid's, or else 9", SIDES[0], SIDES[-1])]
    | None = None,
    regions: Annotated[Lines, about("For a jigsaw: each cell's region, as a letter")] = None,
    diagonals: Annotated[bool, about("Whether both diagonals hold every digit too")] = False,
    cages: Annotated[Tables, about("For a killer: each cage's cells, and any sum")] = None,
    constraints: Annotated[Tables, about("For a variant: each one's kind, and its cells")] = None,
    _source: str = "",
    **shared: Any,
) -> Data:
    setting = Setting(**shared)
    with blaming_lines({"grid" if grid else "constraints": None}, _source):
        puzzle = genre.puzzle(grid, seed, level, size, regions, diagonals, cages, constraints)
        if puzzle.is_classic and not setting.is_twisted:
            found = _classic(puzzle, setting, level, "grid" if grid else "cages")
        else:
            clues = {"grid" if grid else "constraints": None}
            found = fields(Settled(genre, "sudoku", puzzle, clues, setting), level)
            digits = " ".join(found["solution"]).split()
            found |= {"solution": as_line([*map(int, digits)]), "constraints": constraints or []}
            found["drawing"] = setting.drawing or []
    board = puzzle.units
    return {
        "size": board.size,
        "grid": as_line(puzzle.givens),
        **found,
        "regions": puzzle.labels,
        "diagonals": diagonals,
        "cages": [
            {"sum": c.number or None, "cells": [*map(board.name, c.cells)]} for c in board.cages
        ],
        # Sites' copies of the released templates draw from these.
        "units": [named(board, unit) for unit in board.houses + board.cages],
        "walls": "".join(outline(genre.cells(board, box)) for box in board.houses[: board.size]),
        "fences": "".join(outline(genre.cells(board, cage), inset=3) for cage in board.cages),
        "tags": list(genre.tags(board)),
    }


def _classic(puzzle: Sudoku, setting: Setting, level: str | None, key: str) -> dict[str, Any]:
    board, givens = puzzle.units, puzzle.givens
    with blaming(key):
        solution = the_solution(board, givens)
    if typed := setting.solution or puzzle.own_solution:
        check_solution(Telling(genre, "sudoku", puzzle), read_solution(puzzle, typed))
    steps = list(sudoku_steps.steps(board, givens, solution))
    found = sudoku_steps.level(givens, steps)
    if level and level != found:
        raise Slip(f'this puzzle is "{found}", not "{level}"', "level")
    return {
        "solution": as_line(solution),
        "level": found,
        "steps": lambda: [described(board, step) for step in steps],
        **setting.credits,
    }


def puzzle_identity(data: Data) -> list[str]:
    return identities.sudoku(data["grid"], data["solution"], data["cages"])


def text(data: Data) -> str:
    size = data["size"]
    lines = [*words, ""] if (words := words_of(data)) else []
    lines += _ruled(data["grid"], size, is_boxed=not data["regions"])
    if data["regions"]:
        lines += ["", "Regions:", *_ruled(data["regions"], size, is_boxed=False)]
    if data["diagonals"]:
        lines += ["", "Both diagonals hold every digit too."]
    if data["cages"]:
        cages = (f"{c['sum'] or '':>2}  {' '.join(c['cells'])}" for c in data["cages"])
        lines += ["", "Cages:", *cages]
    for key in filter(data.get, ("constraints", "drawing")):
        lines += ["", f"{key.capitalize()}:", *map(as_prose, data[key])]
    if data["solution"]:
        lines += ["", "Solution:", *_ruled(data["solution"], size, not data["regions"])]
    return "\n".join(lines)


def _ruled(cells: str, size: int, is_boxed: bool) -> list[str]:
    high, wide = box_of(size) if is_boxed else (size, size)
    lines = []
    for row in range(size):
        if row and row % high == 0:
            lines.append("-+-".join(["-" * (2 * wide - 1)] * (size // wide)))
        starts = range(row * size, (row + 1) * size, wide)
        lines.append(" | ".join(" ".join(cells[start : start + wide]) for start in starts))
    return lines
