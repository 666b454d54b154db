"""Tables that give a fair result from 1 to any number, with any die.

Fields: `rolls` in a throw; the number of `throws`; each result's `share` of them and those `left`
over; `results` in roll order, with null for ?; the chance of a `repeat`; the mean rolls,
`expected` for the table and `optimal` for the thrifty method.
"""

from collections.abc import Iterator
from itertools import islice, product
from typing import Annotated

from generator.exhibits import Data, about, check_size
from generator.puzzles import dice

EXAMPLE = "sides = 6\nmax = 8"

MOST_STEPS = 24  # even a coin gets further less than once in 16 million goes
MOST_LOOKUP_CELLS = 200


def exhibit(
    max: Annotated[int, about("The highest result", 1)],
    sides: Annotated[int, about("The sides of the die", 2, dice.MOST_SIDES)] = 6,
    rolls: Annotated[
        int, about("The rolls in a throw, if not the fewest that will do", 1, dice.MOST_ROLLS)
    ]
    | None = None,
) -> Data:
    length = rolls or dice.fewest_rolls(sides, max)
    share, left = dice.deal(sides, max, length)

    def results() -> Iterator[dice.Result]:
        check_size(sides**length, "cells")
        return dice.results(sides, max, length)

    def tables() -> Iterator[dice.Table]:
        check_size(sides**length, "cells")
        return dice.tables(sides, max, length)

    return {
        "sides": sides,
        "max": max,
        "rolls": length,
        "throws": sides**length,
        "share": share,
        "left": left,
        "repeat": lambda: dice.repeat_chance(sides, max, length),
        "expected": lambda: dice.expected_rolls(sides, max, length),
        "results": results,
        "optimal": lambda: dice.optimal_rolls(sides, max),
        "names": lambda: map(dice.roll_name, range(length)),
        "tables": tables,
        "steps": lambda: _steps(sides, max, length),
    }


def _steps(sides: int, top: int, rolls: int) -> Iterator[Data]:
    """The thrifty steps, each with a table of its own if they are all small."""
    steps = list(islice(dice.thrifty_steps(sides, top, rolls), MOST_STEPS))
    small = sum(step.held for step in steps) * sides <= MOST_LOOKUP_CELLS
    for step in steps:
        if step.then and step.then > MOST_STEPS:
            step = step._replace(then=None)  # starting afresh is always fair
        rows = dice.grid(range(step.held * sides), sides, step.share, top) if small else None
        yield {**step._asdict(), "rows": rows}


def text(data: Data) -> str:
    return "\n".join(dice.lines(data["sides"], data["max"], data["rolls"]))


def csv(data: Data) -> Iterator[list[object]]:
    yield [*data["names"], "Result"]
    throws = product(range(1, data["sides"] + 1), repeat=data["rolls"])
    for throw, result in zip(throws, data["results"], strict=True):
        yield [*throw, result or "?"]
