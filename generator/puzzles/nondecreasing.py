"""Numbers whose digits are in order: 0, 1, ... 9, 11, 12, ... 19, 22, 23, ..."""

from collections.abc import Iterator
from itertools import pairwise
from math import comb

Digits = str
"""A number as it is written, such as "22499"."""
Tally = list[int]
"""How many 1s a number has, how many 2s, and so on to 9. With digits in order, that fixes it."""


def in_order(digits: Digits) -> bool:
    """
    >>> in_order("1224"), in_order("1242")
    (True, False)
    """
    return all(a <= b for a, b in pairwise(digits))


def successor(digits: Digits) -> Digits:
    """Raise the digit before the trailing 9s, and repeat it.

    >>> successor("22499"), successor("999")
    ('22555', '1111')
    """
    head = digits.rstrip("9")
    if not head:
        return "1" * (len(digits) + 1)
    raised = str(int(head[-1]) + 1)
    return head[:-1].ljust(len(digits), raised)


def numbers(index: int = 0) -> Iterator[Digits]:
    """The numbers in order, without end, skipping the first `index` without making them."""
    digits = nth(index)
    while True:
        yield digits
        digits = successor(digits)


def count_of_length(length: int) -> int:
    """How many numbers above 0 have this many digits: the ways to mix in 8 steps up.

    >>> [count_of_length(length) for length in (1, 2, 3)]
    [9, 45, 165]
    """
    if length < 1:
        raise ValueError("a number has at least one digit")
    return comb(length + 8, 8)


def shorter_than(length: int, lowest: int) -> int:
    """How many strings in order, of the digits `lowest` to 9, are shorter than `length`."""
    return comb(length + 9 - lowest, 10 - lowest)


def position(digits: Digits) -> int:
    """How many numbers come before this one.

    They have fewer digits; or as many, but fewer from 2 up; or as
    many of those too, but fewer from 3 up; and so on.

    >>> position("199")
    99
    """
    if not in_order(digits):
        raise ValueError("the digits are not in order")
    tails = [sum(d >= low for d in digits) for low in "123456789"]
    return sum(map(shorter_than, tails, range(1, 10)))


def count_below(bound: int) -> int:
    """How many numbers in order are less than `bound`.

    >>> count_below(100)
    55
    """
    if bound < 0:
        raise ValueError("the bound cannot be negative")
    digits = str(bound)
    fall = next((i for i, (a, b) in enumerate(pairwise(digits), 1) if a > b), len(digits))
    return position(digits[:fall].ljust(len(digits), digits[fall - 1]))


def longest_tail(index: int, lowest: int) -> int:
    """The greatest length for which `shorter_than` is at most `index`, found bit by bit."""
    length = 0
    for bit in reversed(range(index.bit_length() // (10 - lowest) + 5)):
        if shorter_than(length + 2**bit, lowest) <= index:
            length += 2**bit
    return length


def tally(index: int) -> Tally:
    """Undo `position`. This is quick even when the number is too long to write down.

    >>> tally(999)
    [1, 1, 0, 0, 0, 0, 0, 0, 3]
    """
    if index < 0:
        raise ValueError("there is no number at that position")
    tails = []
    for lowest in range(1, 10):
        tails.append(longest_tail(index, lowest))
        index -= shorter_than(tails[-1], lowest)
    return [tail - rest for tail, rest in pairwise([*tails, 0])]


def nth(index: int) -> Digits:
    """The number that has `index` numbers before it.

    >>> nth(999)
    '12999'
    """
    return "".join(str(digit) * times for digit, times in enumerate(tally(index), 1)) or "0"
