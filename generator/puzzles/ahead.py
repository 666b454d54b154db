"""Thinking ahead: two recursions that repeat themselves, and what a cache saves them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple

LARGEST_FIB = 1_000_000  # the answers have up to 208,988 digits
LARGEST_SIDE = 100_000


class Cost(NamedTuple):
    """A value, and the calls that the plain recursion makes to find it, the first included."""

    value: int
    calls: int  # with a cache that starts empty
    uncached_calls: int

    def report(self, call: str) -> str:
        return (
            f"{call} = {self.value}\n"
            f"Calls with a cache: {self.calls}\n"
            f"Calls without a cache: {self.uncached_calls}"
        )


class Call(NamedTuple):
    """A call of the recursive Fibonacci function."""

    n: int
    depth: int
    repeat: bool  # has an earlier call already found this answer?


def mean(numbers: Sequence[int]) -> Fraction:
    """The average of one or more numbers."""
    if not numbers:
        raise ValueError("the mean of no numbers is undefined")
    return Fraction(sum(numbers), len(numbers))


def remembered_fib(n: int, cache: dict[int, int]) -> int:
    """The lesson's version, which recurses n deep. `fib` has no such limit."""
    if n < 0:
        raise ValueError("n must not be negative")
    if n not in cache:
        cache[n] = n if n < 2 else remembered_fib(n - 1, cache) + remembered_fib(n - 2, cache)
    return cache[n]


def fib_pair(n: int) -> tuple[int, int]:
    """Fibonacci numbers n and n + 1, by doubling the index once for each of its bits."""
    if n < 0:
        raise ValueError("n must not be negative")
    a, b = 0, 1
    for bit in f"{n:b}":
        a, b = a * (2 * b - a), a * a + b * b
        if bit == "1":
            a, b = b, a + b
    return a, b


def fib(n: int) -> Cost:
    """A cache leaves two calls for each of 2..n. Without one, the call tree has fib(n + 1) leaves.

    >>> fib(20)
    Cost(value=6765, calls=39, uncached_calls=21891)
    """
    value, leaves = fib_pair(n)
    return Cost(value, max(2 * n - 1, 1), 2 * leaves - 1)


def fib_calls(n: int, depth: int, cached: bool) -> Iterator[Call]:
    """The calls that fib(n) makes, in order, down to `depth` below the first."""
    seen = set()
    stack = [(n, 0)]
    while stack:
        k, level = stack.pop()
        # Even below `depth`, the first descent gets to every argument before any other branch.
        repeat = k in seen or level < min(n - k, n - 1)
        seen.add(k)
        yield Call(k, level, repeat)
        if k >= 2 and level < depth and not (cached and repeat):
            stack += [(k - 2, level + 1), (k - 1, level + 1)]


def routes(right: int, up: int) -> Cost:
    """The ways to go so many blocks right and up. Uncached, each way ends in a call of its own.

    >>> routes(3, 2)
    Cost(value=10, calls=13, uncached_calls=19)
    """
    if right < 0 or up < 0:
        raise ValueError("right and up must not be negative")
    value = comb(right + up, up)
    return Cost(value, 2 * right * up + 1, 2 * value - 1)


def routes_grid(rights: range, ups: range) -> Iterator[list[int]]:
    """The routes to each corner in part of the grid, a row for each distance up.

    >>> list(routes_grid(range(4), range(1, 3)))
    [[1, 2, 3, 4], [1, 3, 6, 10]]
    """
    edge = routes(rights.start, ups.start).value
    for up in ups:
        row = [edge]
        for right in rights[1:]:
            row.append(row[-1] * (right + up) // right)
        yield row
        edge = edge * (rights.start + up + 1) // (up + 1)
