"""Lists of tables that name cells, as in `[{kind = "thermo", cells = "r1c1 r1c2"}]`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from generator import limits
from generator.errors import InputError, unknown
from generator.pencil.board import Board, Place, go, name, sight
from generator.pencil.formats.notation import Rows, Slip
from generator.schema import REQUIRED, Parameter, bind

Entry = dict[str, Any]
CELLS = Parameter("cells", Rows, REQUIRED)


def read_entries(
    given: Sequence[Mapping[str, Any]], kinds: Mapping[str, list[Parameter]], key: str, board: Board
) -> Iterator[tuple[int, Entry]]:
    """Each with its number, and its `cells` as places. One with `;` among its cells is several.

    Cells may lie just outside the grid.
    """
    for number, entry in enumerate(given, 1):
        with blaming_entry(key, number, entry):
            if not isinstance(kind := entry.get("kind"), str):
                raise ValueError('it needs a "kind"')
            if kind not in kinds:
                raise ValueError(unknown("kind", kind, kinds))
            others = {k: value for k, value in entry.items() if k != "kind"}
            values = bind(kinds[kind], others, "key") | {"kind": kind}
            groups = joined(values.get("cells") or "").removesuffix(";").split(";")
            if max(number, len(groups)) > limits.PENCIL_ENTRIES:
                raise ValueError(f"this is past the limit of {limits.PENCIL_ENTRIES:,} entries")
            read = [values | {"cells": read_cells(group, board)} for group in groups]
            if CELLS in kinds[kind] and not all(each["cells"] for each in read):
                raise ValueError('it needs "cells", such as "r1c1 r1c2"')
        yield from ((number, each) for each in read)


@contextmanager
def blaming_entry(key: str, number: int, entry: Mapping[str, Any]) -> Iterator[None]:
    try:
        yield
    except (ValueError, InputError) as error:
        cause = error.problems[0].message if isinstance(error, InputError) else str(error)
        kind = f" ({str(entry['kind'])[:20]})" if "kind" in entry else ""
        raise Slip(f'entry {number} of "{key}"{kind}: {cause}', key, entry=number) from None


def joined(text: Rows) -> str:
    return text if isinstance(text, str) else "\n".join(text)


def read_cells(text: Rows, board: Board) -> list[Place]:
    """Row 0, column 0 and those after the last are outside the grid.

    >>> read_cells("r1c2, R0C1", Board(2, 2))
    [(1, 3), (-1, 1)]
    """
    words = re.findall(r"[^\s,]+", re.sub(r"(?i)(?<=[0-9])(?=r[0-9])", " ", joined(text)))
    if len(words) > 4 * len(board.cells):
        raise ValueError("it names far more cells than the grid has")
    cells = []
    for word in words:
        found = re.fullmatch(r"r([0-9]{1,2})c([0-9]{1,2})", word.lower())
        if not found or int(found[1]) > board.height + 1 or int(found[2]) > board.width + 1:
            raise ValueError(
                f'it has "{word[:20]}", but the cells are r1c1 to {name(board.cells[-1])}'
            )
        cells.append((2 * int(found[1]) - 1, 2 * int(found[2]) - 1))
    return cells


def names(cells: Sequence[Place]) -> str:
    """The opposite of `read_cells`."""
    return " ".join(f"r{(y + 1) // 2}c{(x + 1) // 2}" for y, x in cells)


def check_inside(cells: Sequence[Place], board: Board) -> None:
    for cell in cells:
        if cell not in board:
            raise ValueError(f"{names([cell])} is outside the grid")


def check_path(cells: Sequence[Place], least: int = 2) -> None:
    """Or a line would be drawn through cells that are not on it."""
    if len(cells) < least:
        raise ValueError(f"it needs at least {least} cells")
    for (y, x), (to_y, to_x) in pairwise(cells):
        if max(abs(to_y - y), abs(to_x - x)) != 2:
            both = names([(y, x), (to_y, to_x)]).replace(" ", " and ")
            raise ValueError(
                f"{both} don't touch; name each cell on the way, or put ; between two lines"
            )


def check_spot(cells: Sequence[Place], counts: Sequence[int] = (1, 2, 4)) -> None:
    """A spot is one cell, the side that two share, or the corner among four."""
    ys, xs = (sorted(set(each)) for each in zip(*cells, strict=True))
    is_block = len(ys) * len(xs) == len(set(cells)) == len(cells)
    if not (is_block and len(cells) in counts and max(ys[-1] - ys[0], xs[-1] - xs[0]) <= 2):
        ways = {1: "one cell", 2: "two cells that share a side", 4: "the four cells at a corner"}
        raise ValueError(
            f"it needs {' or '.join(ways[n] for n in counts)}; put ; between two of them"
        )


def arrow_of(diagonal: Sequence[Place], board: Board) -> tuple[Place, Place]:
    """The place outside the grid from which an arrow points along these cells, and its way."""
    for way in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        at = go(diagonal[0], way, -2)
        if at not in board and sight(at, way, {*board.cells}) == diagonal:
            return at, way
    raise ValueError('"cells" must be all of a diagonal, from the arrow to the far side')
