"""Any die from any die: a fair result from 1 to `top`, using a die with `sides` faces.

A *throw* is a few rolls in order. All throws of one length are equally likely, so deal each
result an equal *share* of them. The throws that are *left over* are marked `?`.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import gcd, lcm
from typing import NamedTuple

Throw = tuple[int, ...]
Result = int | None  # None is `?`: roll all again
Row = list[Result]

MOST_SIDES = 1_000_000
MOST_ROLLS = 10_000
LONGEST_CYCLE = 20_000


def fewest_rolls(sides: int, top: int) -> int:
    """The shortest throw that has an outcome for every result.

    >>> fewest_rolls(6, 8), fewest_rolls(6, 100), fewest_rolls(6, 1)
    (2, 3, 1)
    """
    check_die(sides, top)
    rolls, throws = 1, sides
    while throws < top:
        rolls, throws = rolls + 1, throws * sides
    return rolls


def check_die(sides: int, top: int) -> None:
    if sides < 2 or top < 1:
        raise ValueError("a die needs at least 2 sides, and a range at least 1 result")


def deal(sides: int, top: int, rolls: int) -> tuple[int, int]:
    """The throws that each result gets, and the throws left over.

    >>> deal(6, 8, rolls=2)
    (4, 4)
    """
    if rolls < (fewest := fewest_rolls(sides, top)):
        raise ValueError(f"rolls must be at least {fewest} for this range with a d{sides}")
    share, left = divmod(sides**rolls, top)
    return share, left


def result(position: int, share: int, top: int) -> Result:
    """The result for the throw at a position in roll order, counting from 0."""
    return position // share + 1 if position < share * top else None


def results(sides: int, top: int, rolls: int) -> Iterator[Result]:
    """The result of every throw, in roll order.

    >>> list(results(6, 4, rolls=1))
    [1, 2, 3, 4, None, None]
    """
    share, _ = deal(sides, top, rolls)
    return (result(position, share, top) for position in range(sides**rolls))


def lowest_terms(weights: Sequence[Fraction]) -> list[int]:
    """The least whole numbers in the same proportions.

    Weighted outcomes use the table to their sum, each taking as many results as its weight.

    >>> lowest_terms([Fraction(50), Fraction(75, 2), Fraction(25, 2)])
    [4, 3, 1]
    """
    unit = Fraction(gcd(*(w.numerator for w in weights)), lcm(*(w.denominator for w in weights)))
    return [int(weight / unit) for weight in weights]


def throw_at(position: int, sides: int, rolls: int) -> Throw:
    """The throw at a position in roll order, counting from 0.

    >>> throw_at(33, 6, rolls=2)
    (6, 4)
    """
    return tuple(position // sides**place % sides + 1 for place in reversed(range(rolls)))


def repeat_chance(sides: int, top: int, rolls: int) -> Fraction:
    """The chance of a `?`."""
    _, left = deal(sides, top, rolls)
    return Fraction(left, sides**rolls)


def expected_rolls(sides: int, top: int, rolls: int) -> Fraction:
    """The mean number of rolls, when a `?` repeats them all.

    >>> expected_rolls(6, 8, rolls=2)
    Fraction(9, 4)
    """
    return rolls / (1 - repeat_chance(sides, top, rolls))


def thrifty(die: Iterator[int], sides: int, top: int) -> int:
    """A fair result from the rolls of `die`, keeping what each `?` still tells."""
    check_die(sides, top)
    position, choices = 0, 1
    while True:
        share, left = divmod(choices, top)
        if position < share * top:
            return position // share + 1
        position -= share * top
        position, choices = position * sides + next(die) - 1, left * sides


class Step(NamedTuple):
    """One more roll of the thrifty method, made when holding one of `held` leftovers."""

    held: int
    share: int
    left: int
    then: int | None  # the step for the new leftovers, from 1; None if they tell nothing


def thrifty_steps(sides: int, top: int, rolls: int) -> Iterator[Step]:
    """The steps that follow a table's `?`, until they end or lead back to an earlier one.

    >>> list(thrifty_steps(6, 20, rolls=2))
    [Step(held=16, share=4, left=16, then=1)]
    """
    _, held = deal(sides, top, rolls)
    step_for: dict[int, int] = {}
    while held > 1 and held not in step_for:
        step_for[held] = len(step_for) + 1
        share, left = divmod(held * sides, top)
        yield Step(held, share, left, step_for.get(left, len(step_for) + 1) if left > 1 else None)
        held = left


def optimal_rolls(sides: int, top: int) -> Fraction:
    """The thrifty method's mean number of rolls: the sum of (sides^j mod top) / sides^j.

    The remainders fall into a cycle, which turns the endless sum into a geometric series.

    >>> optimal_rolls(6, 8), optimal_rolls(2, 6)
    (Fraction(19, 9), Fraction(11, 3))
    """
    check_die(sides, top)
    seen: dict[int, int] = {}
    left = 1 % top
    while left not in seen:
        if len(seen) == LONGEST_CYCLE:
            raise ValueError(f"the exact optimum is past the limit of {LONGEST_CYCLE:,} terms")
        seen[left] = len(seen)
        left = left * sides % top
    lefts, lead = list(seen), seen[left]
    cycles = Fraction(in_base(sides, lefts[lead:]), sides ** (len(lefts) - lead) - 1)
    return (in_base(sides, lefts[:lead]) + cycles) * Fraction(sides, sides**lead)


def in_base(base: int, digits: Iterable[int]) -> int:
    number = 0
    for digit in digits:
        number = number * base + digit
    return number


def grid(positions: range, sides: int, share: int, top: int) -> Iterator[Row]:
    """The results at some positions, in rows: the last roll picks the column."""
    for start in positions[::sides]:
        yield [result(position, share, top) for position in range(start, start + sides)]


class Table(NamedTuple):
    """The results of the last two rolls (or the only one), given the earlier rolls."""

    earlier: Throw
    rows: Iterator[Row]


def tables(sides: int, top: int, rolls: int) -> Iterator[Table]:
    """Every throw's result, laid out for looking up."""
    share, _ = deal(sides, top, rolls)
    size = sides ** min(rolls, 2)
    for number, earlier in enumerate(product(range(1, sides + 1), repeat=max(rolls - 2, 0))):
        yield Table(earlier, grid(range(number * size, (number + 1) * size), sides, share, top))


def roll_name(index: int) -> str:
    """
    >>> [roll_name(index) for index in (0, 1, 25, 26)]
    ['A', 'B', 'Z', 'AA']
    """
    prefix, letter = divmod(index, 26)
    return (roll_name(prefix - 1) if prefix else "") + chr(ord("A") + letter)


def lines(sides: int, top: int, rolls: int, labels: Sequence[str] = ()) -> Iterator[str]:
    """The tables as plain text. If there are `labels`, one stands for each result."""
    names = [roll_name(index) for index in range(rolls)]
    corner = "\\".join(names[-2:])
    margin = max(len(corner), len(str(sides)) + 1, 3)
    width = max(map(len, [str(sides), *(labels or [str(top)])]))

    def line(label: str, cells: Iterable[Result | str]) -> str:
        return f"{label:>{margin}}|" + "".join(f" {cell or '?':>{width}}" for cell in cells)

    header = line(corner if rolls > 1 else "A ", range(1, sides + 1))
    for number, (earlier, rows) in enumerate(tables(sides, top, rolls)):
        if number:
            yield ""
        if earlier:
            yield ", ".join(f"{name} = {roll}" for name, roll in zip(names, earlier, strict=False))
        yield header
        yield "-" * margin + "+" + "-" * (width + 1) * sides
        for roll, row in enumerate(rows, 1):
            cells = [cell and labels[cell - 1] for cell in row] if labels else row
            yield line(f"{roll} " if rolls > 1 else "", cells)
