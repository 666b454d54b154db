"""Solve sudokus, or make them.

A grid is its cells in reading order, with . 0 _ * X or - for a blank. Spaces, line
ends, commas and ruling are ignored. FILE, or else standard input, holds one grid or a
collection. For a variant, give a .toml FILE of the exhibit's parameters. Each solution
is printed on one line. A grid with none, or several, is an error.

Example:
  puzzlesite sudoku --make 3 --level medium --seed 1
"""

import os
import random
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from generator import identities, programs
from generator.commands._common import Parser, print_lines, whole
from generator.errors import InputError, Problem, report
from generator.formats import resolved
from generator.pencil.formats.record import Record
from generator.pencil.formats.sudoku_text import as_line, collection, read_grid
from generator.puzzles.sudoku import BOXES, Board
from generator.puzzles.sudoku_maker import make
from generator.puzzles.sudoku_notation import SIZES, cells_in
from generator.puzzles.sudoku_proof import the_solution
from generator.puzzles.sudoku_steps import LEVELS, level, steps

_board = cache(Board)


def main(argv: list[str]) -> int:
    parser = Parser("sudoku", __doc__)
    parser.add_argument("grid", metavar="GRID | FILE", nargs="*", help="the puzzle to solve")
    parser.add_argument("--steps", action="store_true", help="first print each deduction")
    parser.add_argument("--make", metavar="N", type=whole(), help="print N new grids, one a line")
    parser.add_argument("--level", choices=LEVELS, help="how hard to make them (default: easy)")
    parser.add_argument("--seed", metavar="S", type=whole(), help="the first one's seed")
    parser.add_argument("--size", type=int, choices=BOXES, help="their side (default: 9)")
    args = parser.parse_intermixed_args(argv)
    if args.make is None:
        if args.level or args.size or args.seed is not None:
            parser.error("--level, --seed and --size go with --make")
        return _solve(" ".join(args.grid), args.steps)
    if args.grid or args.steps:
        parser.error("--make takes no grid, and no --steps")
    programs.printed([])
    first = random.randrange(10**9) if args.seed is None else args.seed
    seeds = range(first, first + args.make)
    try:
        print_lines(as_line(make(args.size or 9, args.level or "easy", seed)) for seed in seeds)
    except ValueError as slip:
        raise InputError(str(slip)) from slip
    return 0


def _solve(given: str, with_steps: bool) -> int:
    is_grid = given not in ("", "-") and not re.search("[A-WYZa-wyz/]", given)
    name, text = "", given
    if os.path.exists(given) or not (is_grid or len(cells_in(given)) in SIZES):
        from generator.commands._input import read_text

        name, text = read_text(given or "-")
    if name and re.search(r"(?m)^[^\S\n]*(?:(?:grid|cages|seed|constraints)\s*=|\[\[c)", text):
        from generator.commands._input import exhibit_data

        print_lines(_from_fields(exhibit_data("sudoku", name, text), with_steps))
        return 0
    status = 0
    for record in [*collection(text)] or [Record(given={"grid": text})]:
        try:
            if record.problems:
                raise InputError(*record.problems)
            print_lines(_plain(record.given, with_steps))
        except (InputError, ValueError) as slip:
            cause = slip.problems[0].message if isinstance(slip, InputError) else str(slip)
            report([Problem(cause, name, record.line)])
            status = 1
    return status


def _plain(given: Mapping[str, str], with_steps: bool) -> Iterator[str]:
    size, grid, _ = read_grid(given["grid"])
    if size not in BOXES:
        from generator.exhibits.sudoku import exhibit

        yield from _from_fields(exhibit(given["grid"], solution=given.get("solution")), with_steps)
        return
    solution = the_solution(board := _board(size), grid)
    for cell, (typed, digit) in enumerate(zip(given.get("solution", ""), solution, strict=False)):
        if typed != str(digit):
            raise ValueError(
                f"its solution has {typed} at {board.name(cell)}, which must be {digit}"
            )
    programs.printed(identities.sudoku(as_line(grid), as_line(solution)))
    if with_steps:
        from generator.pencil.genres._sudoku_steps import described

        taken = list(steps(board, grid, solution))
        yield from _explained(
            [described(board, step)["text"] for step in taken], level(grid, taken)
        )
    yield as_line(solution)


def _from_fields(data: Mapping[str, Any], with_steps: bool) -> Iterator[str]:
    programs.printed(identities.sudoku(data["grid"], data["solution"], data["cages"]))
    if with_steps:
        told = resolved({key: data[key] for key in ("steps", "level")})
        yield from _explained([step["text"] for step in told["steps"]], told["level"])
    yield data["solution"]


def _explained(texts: list[str], graded: str) -> Iterator[str]:
    yield from (f"{number:>3}. {text}" for number, text in enumerate(texts, 1))
    yield f"Level: {graded}"
