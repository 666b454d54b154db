"""The first numbers whose digits never go down, and the last of them as a staircase.

The field last is null past 20,000 digits, but tally still says how many 1s, 2s and so on it has.
A listing stops at about two million digits.

Fields: the `numbers` in the window; the `last` of them all, with its number of `digits`.
"""

from typing import Annotated, Literal

from generator import limits
from generator.exhibits import Data, InputError, Limit, Start, about, check_size
from generator.exhibits._listing import Window, as_text
from generator.puzzles import nondecreasing

EXAMPLE = "first = 100"

FURTHEST_POWER = 100


def exhibit(
    first: Annotated[int, about("How many numbers, from 0, up to 10^100", 1)],
    show: Annotated[
        Literal["all", "one", "list"], about("The last number as a staircase, the list, or both")
    ] = "all",
    start: Start = 1,
    limit: Limit = 1000,
) -> Data:
    if first > 10**FURTHEST_POWER:
        raise InputError(f'"first" is past the limit of 10^{FURTHEST_POWER}')
    tally = nondecreasing.tally(first - 1)
    longest = sum(nondecreasing.tally(min(first, start - 1 + limit) - 1))
    window = Window(first, start, 1 if show == "one" else limit, longest)

    def numbers() -> list[int]:
        check_size(longest if window.size else 0, "digits in one number")
        return [int(digits) for digits in window.take(nondecreasing.numbers)]

    return {
        **window.fields,
        "numbers": numbers,
        "last": int(nondecreasing.nth(first - 1)) if sum(tally) <= limits.ITEMS else None,
        "digits": max(1, sum(tally)),
        "tally": tally,
    }


def text(data: Data) -> str:
    return as_text(data["numbers"], data, "numbers")


def csv(data: Data) -> list[tuple[object, object]]:
    return [("position", "number"), *enumerate(data["numbers"], data["start"])]
