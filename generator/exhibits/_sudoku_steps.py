"""A sudoku's deductions as data, and in English. static/js/sudoku.js says them in any language."""

from typing import Any

from generator.puzzles.sudoku import Board, Unit
from generator.puzzles.sudoku_steps import LEVEL_OF, Step
from generator.words import Words

ENGLISH = Words()


def named(board: Board, unit: Unit) -> dict[str, Any]:
    return {"kind": unit.kind, "number": unit.number, "cells": [*map(board.name, unit.cells)]}


def described(board: Board, step: Step) -> dict[str, Any]:
    """A step either `places` a digit in a cell, or `strikes` digits out of some."""
    pattern, struck = _by_cell(board, step.pattern), _by_cell(board, step.struck)
    digits = sorted({digit for each in pattern.values() for digit in each})
    units, others = ([named(board, u) for u in each] for each in (step.units, step.others))
    values = {
        "cells": ", ".join(pattern),
        "digits": _listed(digits),
        "count": digits[0],
        "ways": ", ".join("+".join(map(str, way)) for way in step.ways),
        "struck": "; ".join(f"{cell} ≠ {_listed(out)}" for cell, out in struck.items()),
    }
    text = ENGLISH.say(f"sudoku_step_{step.kind}", unit=_said(units), other=_said(others), **values)
    return {
        "kind": step.kind,
        "level": LEVEL_OF[step.kind],
        "text": text[0].upper() + text[1:],
        "places": {} if struck else {cell: digit for cell, (digit,) in pattern.items()},
        "strikes": struck,
        "units": units,
        "others": others,
        "values": values,
    }


def _by_cell(board: Board, choices: int) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for cell, digit in board.read(choices):
        found.setdefault(board.name(cell), []).append(digit)
    return found


def _listed(digits: list[int]) -> str:
    return ", ".join(map(str, digits))


def _said(units: list[dict[str, Any]]) -> str:
    return ", ".join(
        ENGLISH.say(f"sudoku_unit_{unit['kind']}", number=unit["number"], cell=unit["cells"][0])
        for unit in units
    )
