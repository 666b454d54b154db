"""Sudoku, classic or variant. Its exhibit describes the parameters.

Up to 9 by 9 and with no constraints, the levels and steps are those of generator/puzzles, since a
seed must always give the same puzzle. Any other has the engine's.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import cycle
from math import isqrt
from string import ascii_letters
from typing import Annotated, Any, Literal

from generator import identities
from generator.pencil.formats import sudokupad
from generator.pencil.formats.entries import joined
from generator.pencil.formats.notation import blaming
from generator.pencil.formats.sudoku_text import AREAS, SIDES, as_line, read_grid
from generator.pencil.genres._sudoku_steps import described, hints, named, unit_phrase
from generator.pencil.genres._variants import Variants
from generator.pencil.kit import (
    Board,
    Digits,
    Distinct,
    Place,
    Puzzle,
    Rows,
    Rule,
    Slip,
    Solution,
    Sum,
    about,
    draw,
)
from generator.pencil.outlines import pieces
from generator.pencil.phrases import Phrase, phrase
from generator.puzzles import sudoku, sudoku_steps
from generator.puzzles import sudoku_notation as notation
from generator.puzzles.sudoku_maker import make
from generator.schema import Parameter, bind

EXAMPLE = 'grid = "3.1. .2.. ..2. .1.3"'
RELEASED_WORDS = {"rules": "sudoku_rule"}

Level = Literal["gentle", "easy", "medium", "hard", "fiendish"]
Lines = str | list[str] | None
Tables = list[dict[str, Any]] | None
Size = Annotated[int, about("", SIDES[0], SIDES[-1])]
CAGE = [Parameter("sum", Annotated[int, about("", 1)], 0), Parameter("cells", str | list[str], "")]
BOXED = (4, 6, 8, 9, 12, 16)


def puzzle(
    grid: Lines = None,
    seed: Annotated[int, about("", 0)] | None = None,
    level: Level | None = None,
    size: Size | None = None,
    regions: Lines = None,
    diagonals: bool = False,
    cages: Tables = None,
    constraints: Tables = None,
) -> "Sudoku":
    if seed is not None and (grid or regions or diagonals or cages or constraints):
        raise Slip('a "seed" makes a classic sudoku, so it takes only "level" and "size"', "")
    if seed is None and not (grid or cages or constraints or regions):
        raise Slip('give a "grid", or "cages", or "constraints", or a "seed" and a "level"', "")
    if seed is not None and size not in (None, *sudoku.BOXES):
        raise Slip('with a "seed", "size" must be 4, 6 or 9', "size")
    labels = _labels(joined(regions or ""))
    side, typed_solution = size or (isqrt(len(labels)) if len(labels) in AREAS else 9), ""
    with blaming("grid" if grid else "level"):
        if grid:
            side, givens, typed_solution = read_grid(joined(grid), size)
        else:
            givens = [0] * side**2 if seed is None else [*make(side, level or "easy", seed)]
    if not regions and side not in BOXED:
        raise Slip(
            f'a sudoku of {side} by {side} has no boxes, so it needs "regions"',
            "size" if size else "grid",
        )
    with blaming("regions"):
        labels = notation.read_regions(labels, side) if regions else ""
    with blaming("cages"):
        caged = list(notation.read_cages(map(_cage, cages or ()), side))
    stated = Sudoku(sudoku.Board(side, labels, diagonals, caged), givens, constraints or [])
    stated.labels, stated.own_solution = labels, typed_solution or None
    return stated


def restored(data: Mapping[str, Any]) -> tuple[Puzzle, Solution]:
    """From its exhibit's fields."""
    stated = puzzle(**{key: data[key] for key in ("grid", "regions", "diagonals", "cages")})
    digits = map(int, data.get("solution") or "")
    return stated, dict(zip(stated.board.cells, digits, strict=False))


class Sudoku(Puzzle):
    labels = ""
    """For a jigsaw, each cell's region."""

    def __init__(self, units: sudoku.Board, givens: sudoku.Grid, constraints: Tables) -> None:
        self.units, self.givens = units, givens
        board, every = Board(units.size, units.size), units.houses + units.cages
        rules: list[Rule] = [Distinct(unit.kind, cells(units, unit)) for unit in every]
        for cage in (cage for cage in units.cages if cage.number):
            own = cells(units, cage)
            rules.append(Sum("total", own, cage.number, own[0]))
        boxes = [cells(units, box) for box in units.houses[: units.size]]
        self.variants = variants = Variants(constraints or [], board, boxes)
        has_sums = all(cage.number for cage in units.cages)
        self.is_classic = units.size <= 9 and has_sums and not constraints
        given = {at: digit for at, digit in zip(board.cells, givens, strict=True) if digit}
        marks = Digits(board.cells, units.size, given)
        marks.centred = bool(constraints)
        layers = [*variants.under, *_layers(board, units), *variants.over]
        super().__init__(board, marks, rules + variants.rules, layers)

    def as_rows(self, solution: Rows) -> Rows:
        with blaming("solution"):
            try:
                size, digits, _ = read_grid(joined(solution), self.units.size)
            except ValueError as error:
                raise ValueError(f'in "solution", {error}') from None
        return [" ".join(map(str, digits[n : n + size])) for n in range(0, size * size, size)]

    def sentences(self) -> list[Phrase]:
        units, sums = self.units, {bool(cage.number) for cage in self.units.cages}
        keys = {
            "sudoku_rule_regions" if self.labels else "sudoku_rule": True,
            "sudoku_rule_diagonals": units.houses[-1].kind == "diagonal",
            "sudoku_rule_cages": sums == {True},
            "sudoku_rule_some_sums": False in sums,
            "sudoku_rule_split": any(tag["is_split"] for tag in tags(units)),
        }
        own = [phrase(key, number=units.size) for key in keys if keys[key]]
        return own + self.variants.sentences

    def link(self, drawing: list[dict[str, Any]], texts: dict[str, str]) -> str | None:
        return sudokupad.link(self.units, self.givens, self.variants.entries, drawing, texts)

    def reasoned(self, solution: Solution) -> dict[str, Callable[[], Any]]:
        if not self.is_classic:
            return {}
        units, givens, digits = self.units, self.givens, [solution[c] for c in self.board.cells]
        steps = cache(lambda: list(sudoku_steps.steps(units, givens, digits)))
        return {
            "level": lambda: sudoku_steps.level(givens, steps()),
            "hints": lambda: hints(units, givens, steps()),
            "steps": lambda: [described(units, step) for step in steps()],
        }

    def identity(self, solution: Solution) -> list[str]:
        cages = [{"cells": map(self.units.name, cage.cells)} for cage in self.units.cages]
        digits = [solution[cell] for cell in self.board.cells]
        return identities.sudoku(as_line(self.givens), as_line(digits), cages)

    def playing(self) -> dict[str, Any]:
        """Readers' marks are saved under this `identity`, which a released script first wrote."""
        units = self.units
        seconds = (
            f"{unit.number}{units.name(unit.cells[1])}" if unit.cells[1:] else "NaN"
            for unit in units.houses + units.cages
        )
        houses = [named(units, house) for house in units.houses]  # for static/js/pencil-sudoku.js
        return {"identity": as_line(self.givens) + "".join(seconds), "units": houses}


def cells(units: sudoku.Board, unit: sudoku.Unit) -> list[Place]:
    return [(cell // units.size * 2 + 1, cell % units.size * 2 + 1) for cell in unit.cells]


def tags(units: sudoku.Board) -> Iterator[dict[str, Any]]:
    """What is written in a cell's corner: a cage's sum, and a letter if a unit is in pieces."""
    letters = cycle(ascii_letters)
    for unit in units.cages + units.houses[: units.size]:
        firsts = [y // 2 * units.size + x // 2 for y, x in pieces(cells(units, unit))]
        letter = next(letters) if len(firsts) > 1 else ""
        is_cage = unit.kind == "cage"
        for cell in firsts if is_cage or letter else ():
            text = f"{(is_cage and unit.number) or ''}{letter}"
            yield {"cell": cell, "text": text, "is_cage": is_cage, "is_split": bool(letter)}


def _labels(regions: str) -> str:
    """One character for each cell, though a label may be a number such as 12."""
    words = re.findall(r"\w+", regions)
    if len(words) in AREAS and len(words) >= 100 and len(known := [*dict.fromkeys(words)]) <= 52:
        return "".join(ascii_letters[known.index(word)] for word in words)
    return "".join(filter(str.isalnum, regions))


def _layers(board: Board, units: sudoku.Board) -> Iterator[draw.Layer]:
    if units.houses[-1].kind == "diagonal":
        yield draw.diagonals(board)
    yield draw.grid(board)
    if units.cages:
        caged = {
            at: phrase(
                "sudoku_in_cage" if cage.number else "sudoku_in_plain_cage",
                **unit_phrase(units, cage)["values"],
            )
            for cage in units.cages
            for at in cells(units, cage)
        }
        yield draw.fences(cells(units, cage) for cage in units.cages)._replace(spoken=caged)
    boxes = units.houses[: units.size]
    regions = (box for box in boxes if box.kind == "region")
    spoken = {at: unit_phrase(units, region) for region in regions for at in cells(units, region)}
    yield draw.walls(board, (cells(units, box) for box in boxes))._replace(spoken=spoken)
    tagged, places = list(tags(units)), board.cells
    for is_cage in (True, False):
        own = (tag for tag in tagged if tag["is_cage"] == is_cage and tag["text"])
        if texts := {places[tag["cell"]]: tag["text"] for tag in own}:
            yield draw.corners(texts, low=not is_cage)._replace(spoken={})


def _cage(given: dict[str, Any]) -> tuple[int, str]:
    cage = bind(CAGE, given, "cage key")
    if "cells" not in given:
        raise ValueError('write each cage as {sum = 3, cells = ["r1c1", "r1c2"]}')
    return cage["sum"], joined(cage["cells"])
