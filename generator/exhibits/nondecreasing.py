"""The numbers whose digits never go down, and the last of them as a staircase.

Give first, or a range from low to high. The field last is null past 20,000 digits, but tally still
says how many 1s, 2s and so on it has. A listing stops at about two million digits.

Fields: `count`; the `numbers` in the window; the `last` of them all, with its number of `digits`.
"""

from typing import Annotated, Literal

from generator import limits
from generator.exhibits import Data, InputError, Limit, Start, about, check_size
from generator.exhibits._listing import Window, as_text
from generator.puzzles import nondecreasing

EXAMPLE = "first = 100"

FURTHEST_POWER = 100


def exhibit(
    first: Annotated[int, about("How many numbers, up to 10^100", 1)] | None = None,
    low: Annotated[int, about("The start of the range, included", 0)] = 0,
    high: Annotated[int, about("The end of the range, included, in place of first", 0)]
    | None = None,
    show: Annotated[
        Literal["all", "one", "list"], about("The last number as a staircase, the list, or both")
    ] = "all",
    start: Start = 1,
    limit: Limit = 1000,
) -> Data:
    before = nondecreasing.count_below(low)
    count = _count(first, low, high)
    tally = nondecreasing.tally(before + count - 1) if count else [0] * 9
    longest = sum(nondecreasing.tally(before + min(count, start - 1 + limit) - 1)) if count else 0
    window = Window(count, start, 1 if show == "one" else limit, longest)

    def numbers() -> list[int]:
        check_size(longest if window.size else 0, "digits in one number")
        return [*map(int, window.take(lambda index: nondecreasing.numbers(before + index)))]

    is_written = count and sum(tally) <= limits.ITEMS
    return {
        **window.fields,
        "numbers": numbers,
        "last": int(nondecreasing.nth(before + count - 1)) if is_written else None,
        "digits": max(1, sum(tally)) if count else 0,
        "tally": tally,
        "position": before + count,
    }


def _count(first: int | None, low: int, high: int | None) -> int:
    if first is not None and high is None:
        if first > 10**FURTHEST_POWER:
            raise InputError(f'"first" is past the limit of 10^{FURTHEST_POWER}')
        return first
    if first is not None or high is None:
        raise InputError('give either "first", as in first = 100, or "high", as in high = 999')
    if low > high:
        raise InputError('"low" is above "high"; swap them')
    return nondecreasing.count_below(high + 1) - nondecreasing.count_below(low)


def text(data: Data) -> str:
    return as_text(data["numbers"], data, "numbers")


def csv(data: Data) -> list[tuple[object, object]]:
    return [("position", "number"), *enumerate(data["numbers"], data["start"])]
