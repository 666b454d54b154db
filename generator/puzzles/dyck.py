"""Dyck words: balanced strings of n pairs of brackets, with 0 to open and 1 to close."""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

Word = str
"""Letters such as "001011", in which the 1s never get ahead of the 0s and end level with them."""


def brackets(word: Word) -> str:
    """
    >>> brackets("001011")
    '(()())'
    """
    return word.replace("0", "(").replace("1", ")")


def count(n: int) -> int:
    """How many words have n pairs: the nth Catalan number.

    >>> [count(n) for n in range(6)]
    [1, 1, 2, 5, 14, 42]
    """
    return comb(2 * n, n) // (n + 1)


def words(n: int, short: int = 0) -> Iterator[Word]:
    """The words of n pairs in order, less their last `short` letters.

    >>> list(words(3))
    ['000111', '001011', '001101', '010011', '010101']
    """
    if n < 0:
        raise ValueError("the number of pairs cannot be negative")
    letters: list[str] = []
    stack = [(0, 0, "")]
    while stack:
        opened, closed, letter = stack.pop()
        letters[opened + closed - 1 :] = letter
        if opened + closed >= 2 * n - short:
            yield "".join(letters)
            continue
        if closed < opened:
            stack.append((opened, closed + 1, "1"))
        if opened < n:
            stack.append((opened + 1, closed, "0"))


@cache
def endings(height: int, length: int) -> list[Word]:
    """The ways, in order, to finish in `length` letters with `height` brackets open."""
    if not 0 <= height <= length:
        return []
    if length == 0:
        return [""]
    opening = ["0" + rest for rest in endings(height + 1, length - 1)]
    closing = ["1" + rest for rest in endings(height - 1, length - 1)]
    return opening + closing


def pages(n: int) -> Iterator[str]:
    """The words of n pairs, one a line, thousands at a time."""
    if n > 500:  # a long word is a page by itself
        yield from words_from(n, 0)
        return
    short = min(2 * n, 16)
    for prefix in words(n, short):
        height = prefix.count("0") - prefix.count("1")
        yield prefix + f"\n{prefix}".join(endings(height, short))


def successor(word: Word) -> Word | None:
    """The next word in order, or None after the last.

    >>> successor("00011101")
    '00100111'
    """
    before, found, after = word.rpartition("011")
    return before + "10" + "".join(sorted("1" + after)) if found else None


def nth(n: int, index: int) -> Word:
    """The word of n pairs that has `index` words before it.

    >>> nth(3, 2)
    '001101'
    """
    ways = count(n)
    if not 0 <= index < ways:
        raise ValueError("there is no word at that position")
    letters, height = [], 0
    for left in range(2 * n, 0, -1):
        # By the ballot theorem, this many of the ways to finish open a bracket next.
        opening = ways * ((height + 2) * (left - height)) // (2 * (height + 1) * left)
        if index < opening:
            letters.append("0")
            ways, height = opening, height + 1
        else:
            letters.append("1")
            ways, height, index = ways - opening, height - 1, index - opening
    return "".join(letters)


def words_from(n: int, index: int) -> Iterator[Word]:
    """The words of n pairs in order, skipping the first `index` without making them."""
    word: Word | None = nth(n, index) if index else "0" * n + "1" * n
    while word is not None:
        yield word
        word = successor(word)


def partners(word: Word) -> dict[int, int]:
    """The place of each 0, and of the 1 that closes it.

    >>> partners("001011")
    {0: 5, 1: 2, 3: 4}
    """
    closes, unclosed = {}, []
    for place, letter in enumerate(word):
        if letter == "0":
            unclosed.append(place)
        elif letter == "1" and unclosed:
            closes[unclosed.pop()] = place
        else:
            raise ValueError(f"not a Dyck word: letter {place + 1} is out of place")
    if unclosed:
        raise ValueError("not a Dyck word: a bracket is never closed")
    return dict(sorted(closes.items()))


class Pair(NamedTuple):
    """A pair of brackets, which is also a node of a tree and a triangle of a polygon."""

    opens: int
    closes: int
    parent: int | None
    """The index of the pair above it in the tree."""
    depth: int
    triangle: tuple[int, int, int]
    """Corners from 0 to n + 1. The middle one is also the node's place from left to right."""


def pairs(word: Word) -> Iterator[Pair]:
    """A word's pairs as they open. What a pair holds goes to its left, what follows to its right.

    >>> [pair.triangle for pair in pairs("001011")]
    [(0, 3, 4), (0, 1, 3), (1, 2, 3)]
    """
    sides: list[tuple[int, int, int | None, int]] = [(0, len(word) // 2 + 1, None, 0)]
    for index, (opens, closes) in enumerate(partners(word).items()):
        low, high, parent, depth = sides.pop()
        apex = low + (closes - opens + 1) // 2
        yield Pair(opens, closes, parent, depth, (low, apex, high))
        sides += [(a, b, index, depth + 1) for a, b in [(apex, high), (low, apex)] if b - a > 1]
