"""Exact cover: take some of the choices, so that every need is met by exactly one of them.

A set of choices is a whole number, with one bit for each. So `a & b` is the choices that two
sets share, and a need is the set of the choices that would meet it.
"""

from collections.abc import Iterable, Iterator


class TooManyGuessesError(Exception):
    pass


def members(choices: int) -> Iterator[int]:
    """
    >>> list(members(0b10110))
    [1, 2, 4]
    """
    while choices:
        yield (choices & -choices).bit_length() - 1
        choices &= choices - 1


def union(sets: Iterable[int]) -> int:
    total = 0
    for choices in sets:
        total |= choices
    return total


def compatible(needs: Iterable[int]) -> list[int]:
    """For each choice, the set of those that can be taken along with it."""
    rivals: dict[int, int] = {}
    for need in needs:
        for choice in members(need):
            rivals[choice] = rivals.get(choice, 0) | need
    return [~rivals.get(choice, 0) | 1 << choice for choice in range(max(rivals) + 1)]


def settle(live: int, needs: list[int], allows: list[int]) -> tuple[int, list[int]]:
    """Take every forced choice. Gives the choices still live, or none, and the needs still open."""
    before = 0
    while live != before:
        before, still_open = live, []
        for need in needs:
            options = need & live
            if options.bit_count() > 1:
                still_open.append(options)
            elif options:
                live &= allows[options.bit_length() - 1]
            else:
                return 0, []
        needs = still_open
    return live, needs


def search(live: int, needs: list[int], allows: list[int], fuel: Iterator[int]) -> Iterator[int]:
    """Every way to meet the needs with the live choices. Each guess takes one item of `fuel`."""
    live, needs = settle(live, needs, allows)
    if needs:
        for choice in members(min(needs, key=int.bit_count)):
            if next(fuel, None) is None:
                raise TooManyGuessesError
            yield from search(live & allows[choice], needs, allows, fuel)
    elif live:
        yield live
