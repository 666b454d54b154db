"""Stepping numbers: those from 1 up whose neighbouring digits differ by exactly 1."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

Ways = list[int]
"""For each digit, how many stepping strings of some one length start with it."""

NEIGHBOURS = [[1], [0, 2], [1, 3], [2, 4], [3, 5], [4, 6], [5, 7], [6, 8], [7, 9], [8]]
FIRST_DIGITS = list(range(1, 10))


def is_stepping(number: int) -> bool:
    """
    >>> [n for n in range(100, 200) if is_stepping(n)]
    [101, 121, 123]
    """
    steps = (int(a) - int(b) for a, b in pairwise(str(number)))
    return number > 0 and all(abs(step) == 1 for step in steps)


def check_range(low: int, high: int) -> None:
    if not 0 <= low <= high:
        raise ValueError("a range needs 0 <= low <= high")


def spans(low: int, high: int) -> Iterator[tuple[str, str]]:
    """A range cut into parts whose numbers all have one length.

    >>> list(spans(42, 1234))
    [('42', '99'), ('100', '999'), ('1000', '1234')]
    """
    check_range(low, high)
    first, last = str(low), str(high)
    while len(first) < len(last):
        yield first, "9" * len(first)
        first = "1" + "0" * len(first)
    yield first, last


def candidates(low: int, high: int) -> Iterator[str]:
    """Grow the numbers of a range by digits. `_` is still to choose.

    >>> list(candidates(100, 121))
    ['1__', '10_', '101', '12_', '121']
    """
    for first, last in spans(low, high):
        prefix = ""
        stack = [(0, digit) for digit in reversed(FIRST_DIGITS)]
        while stack:
            place, digit = stack.pop()
            prefix = prefix[:place] + str(digit)
            if first[: place + 1] <= prefix <= last[: place + 1]:
                yield prefix.ljust(len(last), "_")
                if len(prefix) < len(last):
                    steps = reversed(NEIGHBOURS[digit])
                    stack += [(place + 1, step) for step in steps]


def numbers(low: int, high: int) -> Iterator[int]:
    """The stepping numbers from low to high, in order."""
    return (int(found) for found in candidates(low, high) if not found.endswith("_"))


def longer(ways: Ways) -> Ways:
    """One digit more: it may go in front of either neighbour.

    >>> longer([1] * 10)
    [1, 2, 2, 2, 2, 2, 2, 2, 2, 1]
    """
    return [sum(ways[d] for d in near) for near in NEIGHBOURS]


def shorter(ways: Ways) -> Ways:
    """Undo `longer`, so that no table need be kept. The digits d and 9 - d always agree."""
    odd = list(accumulate(ways[::2], lambda below, both: both - below))
    return [odd[(digit if digit % 2 else 9 - digit) // 2] for digit in range(10)]


def count_below(bound: int) -> int:
    """How many stepping numbers are less than `bound`."""
    digits = [int(digit) for digit in str(bound)]
    steps = (abs(a - b) == 1 for a, b in pairwise(digits))
    sound = next((place for place, step in enumerate(steps, 1) if not step), len(digits))
    total, ways = 0, [1] * 10
    for place in reversed(range(len(digits))):
        if place <= sound:  # those that match the bound until here, and then fall below it
            choices = NEIGHBOURS[digits[place - 1]] if place else FIRST_DIGITS
            total += sum(ways[digit] for digit in choices if digit < digits[place])
        if place:  # those that are shorter than the bound
            total += sum(ways[1:])
        ways = longer(ways)
    return total


def count(low: int, high: int) -> int:
    """How many stepping numbers there are from low to high.

    >>> count(100, 999)
    32
    """
    check_range(low, high)
    return count_below(high + 1) - count_below(low)


def nth(index: int) -> int:
    """The stepping number that has `index` stepping numbers before it.

    >>> nth(26)
    101
    """
    if index < 0:
        raise ValueError("there is no number at that position")
    length, ways = 1, [1] * 10
    while index >= (of_this_length := sum(ways[1:])):
        index, length, ways = index - of_this_length, length + 1, longer(ways)
    digits, choices = "", FIRST_DIGITS
    for _ in range(length):
        for digit in choices:
            if index < ways[digit]:
                break
            index -= ways[digit]
        digits, choices, ways = digits + str(digit), NEIGHBOURS[digit], shorter(ways)
    return int(digits)


def numbers_from(low: int, high: int, index: int) -> Iterator[int]:
    """The stepping numbers of a range, skipping the first `index` without making them."""
    if index and index >= count(low, high):
        raise ValueError("there is no number at that position")
    return numbers(nth(count_below(low) + index) if index else low, high)
