"""The number of routes to each corner of a grid, and the calls that recursion makes to find it.

Fields: `value`, `calls` with a cold cache, `uncached_calls`, and the `grid` of values in the
window.
"""

from collections.abc import Iterator
from typing import Annotated

from generator.exhibits import Data, InputError, Start, about, check_size
from generator.puzzles.ahead import LARGEST_SIDE, Cost, routes, routes_grid

EXAMPLE = "right = 3\nup = 2"
DIGITS = 2_000_000


def exhibit(
    right: Annotated[int, about("Blocks to go right", 0, LARGEST_SIDE)],
    up: Annotated[int, about("Blocks to go up", 0, LARGEST_SIDE)],
    start: Start = 1,
    limit: Annotated[int, about("The most rows and columns to show", 1)] = 17,
) -> Data:
    rights, ups = (range(min(start - 1, side), side + 1)[:limit] for side in (right, up))

    def grid() -> Iterator[list[int]]:
        cells = len(rights) * len(ups)
        check_size(cells, "cells")
        if cells * routes(rights[-1], ups[-1]).value.bit_length() * 0.3 > DIGITS:
            raise InputError(f"this grid is past the limit of {DIGITS:,} digits; lower limit")
        return routes_grid(rights, ups)

    return {
        "right": right,
        "up": up,
        **routes(right, up)._asdict(),
        "rights": lambda: rights,
        "ups": lambda: ups,
        "grid": grid,
    }


def csv(data: Data) -> Iterator[list[object]]:
    yield ["up \\ right", *data["rights"]]
    for up, row in zip(data["ups"], data["grid"], strict=True):
        yield [up, *row]


def text(data: Data) -> str:
    cost = Cost(*(data[field] for field in Cost._fields))
    width = len(str(data["grid"][-1][-1]))
    rows = (" ".join(f"{count:>{width}}" for count in row) for row in reversed(data["grid"]))
    return "\n".join([cost.report(f"routes({data['right']}, {data['up']})"), "", *rows])
