"""The numbers in a range whose neighbouring digits differ by exactly 1, drawn as steps.

They start at 1, so a range from 0 leaves 0 out, and says so.

The table counts those of up to 20 digits. A listing stops at about two million digits.

Fields: `count`, and the `numbers` in the window.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from generator.exhibits import Data, InputError, Limit, Start, about, check_size
from generator.exhibits._listing import Window, as_text
from generator.puzzles import stepping

EXAMPLE = "low = 100\nhigh = 999"

TABLE_DIGITS = 20


def exhibit(
    low: Annotated[int, about("The start of the range, included", 0)],
    high: Annotated[int, about("The end of the range, included", 0)],
    show: Annotated[
        Literal["all", "one", "list", "table"],
        about("The number at start, the list, both, or counts by length and first digit"),
    ] = "all",
    start: Start = 1,
    limit: Limit = 200,
) -> Data:
    if low > high:
        raise InputError('"low" is above "high"; swap them')
    digits = len(str(high))
    window = Window(stepping.count(low, high), start, 1 if show == "one" else limit, digits)

    def numbers() -> list[int]:
        check_size(digits - 1, "steps in one number")
        return window.take(lambda index: stepping.numbers_from(low, high, index))

    def starting_with(digit: int, length: int) -> int:
        unit = 10 ** (length - 1)
        first, last = max(low, digit * unit), min(high, (digit + 1) * unit - 1)
        return stepping.count(first, last) if first <= last else 0

    def table() -> Iterator[Data]:
        for length in range(len(str(low)), min(digits, TABLE_DIGITS) + 1):
            counts = [starting_with(digit, length) for digit in stepping.FIRST_DIGITS]
            yield {"digits": length, "counts": counts, "total": sum(counts)}

    return {"low": low, "high": high, **window.fields, "numbers": numbers, "table": table}


def text(data: Data) -> str:
    return as_text(data["numbers"], data, "numbers")


def csv(data: Data) -> list[tuple[object, object]]:
    return [("position", "number"), *enumerate(data["numbers"], data["start"])]
