"""The balanced words of n pairs, and one of them as a mountain, path, tree and triangulation.

The four drawings are given for up to 100 pairs. A listing stops at about two million letters.

Fields: `count`, and the `words` in the window.
"""

from collections.abc import Iterator
from functools import cache
from math import cos, pi, sin
from typing import Annotated, Literal

from generator.exhibits import Data, Limit, Start, about
from generator.exhibits._listing import Window, as_text
from generator.puzzles import dyck

EXAMPLE = "n = 4"

MOST_PAIRS_DRAWN = 100
RADIUS = 1000


def exhibit(
    n: Annotated[int, about("The number of pairs of brackets", 0, 100_000)],
    show: Annotated[
        Literal["all", "one", "list"], about("The word at start drawn four ways, the list, or both")
    ] = "all",
    start: Start = 1,
    limit: Limit = 150,
) -> Data:
    window = Window(dyck.count(n), start, 1 if show == "one" else limit, 2 * n)
    drawn = window.size > 0 and n <= MOST_PAIRS_DRAWN

    @cache
    def words() -> list[dyck.Word]:
        return window.take(lambda index: dyck.words_from(n, index))

    return {
        "n": n,
        **window.fields,
        "words": words,
        "pairs": lambda: dyck.pairs(words()[0]) if drawn else None,
        "polygon": lambda: _corners(n + 2) if drawn else None,
    }


def _corners(sides: int) -> list[tuple[int, int]]:
    """A regular polygon, anticlockwise from the left end of its level top side."""
    angles = (pi * (2 * corner + 1) / sides for corner in range(sides))
    return [(round(-RADIUS * sin(angle)), round(-RADIUS * cos(angle))) for angle in angles]


def text(data: Data) -> str:
    return as_text(data["words"], data, "words")


def csv(data: Data) -> Iterator[list[object]]:
    yield ["position", "word", "brackets"]
    for position, word in enumerate(data["words"], data["start"]):
        yield [position, word, dyck.brackets(word)]
