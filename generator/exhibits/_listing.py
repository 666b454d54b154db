"""A window on a listing that may be far too long to walk."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from generator.exhibits import Data

T = TypeVar("T")

LETTERS = 2_000_000
"""A window on long items closes early, once it holds about this many letters or digits."""


class Window:
    """Up to `limit` items from position `start`, of `count` that are each up to `length` long."""

    def __init__(self, count: int, start: int, limit: int, length: int) -> None:
        room = max(1, LETTERS // max(1, length))
        self.index = start - 1
        self.size = max(0, min(limit, room, count - self.index))
        self.fields = {"count": count, "start": start, "end": self.index + self.size}

    def take(self, items_from: Callable[[int], Iterable[T]]) -> list[T]:
        """The window's items, from a function that is told how many to skip."""
        return list(islice(items_from(self.index), self.size)) if self.size else []


def as_text(items: Iterable[object], data: Data, noun: str) -> str:
    """One item a line, and then the total unless that was all of them."""
    lines = [str(item) for item in items]
    if not lines:
        later = f" from position {data['start']}; there are {data['count']}"
        lines.append(f"No {noun}{later if data['count'] else ''}.")
    elif len(lines) < data["count"]:
        lines.append(f"{noun.capitalize()} {data['start']} to {data['end']} of {data['count']}.")
    return "\n".join(lines)
