"""The exact odds of a roll of dice, or of several side by side. A reader can type any other.

A roll is written as for the odds command, as in 4d6kh3, 2d6+3 or 8d10cs>=8.

Fields: the first roll's `mean`; its `chances`, from each result to a fraction; and `at_least`, its
chance of the target or more.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Annotated

from generator.exhibits import Data, InputError, about
from generator.puzzles import odds, odds_table
from generator.puzzles.odds_notation import LARGEST

EXAMPLE = 'roll = ["4d6kh3", "3d6"]\ntarget = 15'

MOST_ROLLS = 6


def exhibit(
    roll: Annotated[str | list[str], about(f"A roll, or a list of up to {MOST_ROLLS} to compare")],
    target: Annotated[int, about("A result to reach or beat")] | None = None,
) -> Data:
    expressions = [roll] if isinstance(roll, str) else roll
    if not 1 <= len(expressions) <= MOST_ROLLS:
        raise InputError(f'"roll" must list from 1 to {MOST_ROLLS} rolls')
    if target and abs(target) > LARGEST:
        raise InputError('"target" must be from -10^15 to 10^15')
    rolls = odds_table.summaries(expressions)
    first = rolls[0]
    reached = [] if target is None else [odds.at_least(each.ways, target) for each in rolls]
    rows = cache(lambda: odds_table.rows(rolls))
    return {
        "mean": first.mean,
        "chances": lambda: {n: Fraction(ways, first.total) for n, ways in first.ways.items()},
        "at_least": reached[0] if reached else None,
        "target": target,
        "rolls": rolls,
        "reached": [[odds_table.percent(*p.as_integer_ratio()), p] for p in reached],
        "rows": rows,
        "shortened": lambda: any(map(_is_shortened, rows())),
    }


def _is_shortened(row: odds_table.Row) -> bool:
    cells = row.exactly + row.at_least + row.at_most
    return row.low < row.high or not all(cell.fraction for cell in cells)


def text(data: Data) -> str:
    return "\n".join(odds_table.lines(data["rolls"]))


def csv(data: Data) -> Iterator[list[object]]:
    yield ["Roll", "Result", "Ways", "Ways at least", "Ways at most", "Out of"]
    for roll in data["rolls"]:
        for tally in odds_table.tallies(roll):
            yield [roll.roll, *tally, roll.total]
