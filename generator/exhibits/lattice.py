"""The paths across a grid of points, as pictures and ASCII art, and the count at each point.

The table shows up to 20 rows and columns. When it is shown alone, start and limit move over
those. Moving start needs a grid of at most a million points, and a listing stops at about two
million moves.

Fields: `count`; the `paths` in the window, as R for right, D for down and B for both; the `table`
of counts.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal

from generator.exhibits import Data, InputError, Limit, Start, about
from generator.exhibits._listing import LETTERS, Window, as_text
from generator.puzzles import lattice
from generator.puzzles.lattice import MOST_POINTS_TO_JUMP

EXAMPLE = "rows = 4\ncolumns = 4\ndiagonal = true"

LONGEST_SIDE = 20_000
TABLE_SIDE = 20
MOST_POINTS_IN_ASCII = 2_500


def exhibit(
    rows: Annotated[int, about("Points down the side", 1, LONGEST_SIDE)],
    columns: Annotated[int, about("Points across, if not as many", 1, LONGEST_SIDE)] | None = None,
    cross: Annotated[bool, about("Let paths cross the diagonal")] = False,
    diagonal: Annotated[bool, about("Allow diagonal moves too")] = False,
    show: Annotated[
        Literal["all", "one", "list", "table"],
        about("The path at start with its table, the list, both, or the table alone"),
    ] = "all",
    start: Start = 1,
    limit: Limit = 100,
) -> Data:
    grid = lattice.Grid(rows, columns or rows, cross, diagonal)
    if show == "table":
        down, across = (_lines(size, start, limit) for size in (grid.rows, grid.columns))
        start = 1
    else:
        down, across = (_lines(size, 1, TABLE_SIDE) for size in (grid.rows, grid.columns))
    most = limit if show in ("all", "list") else 1
    window = Window(lattice.count(grid), start, most, grid.rows + grid.columns)

    @cache
    def paths() -> list[lattice.Path]:
        if start > 1:
            _check_jump(grid.rows * grid.columns)
        return window.take(lambda index: lattice.paths(grid, index))

    def table() -> Data:
        _check_jump(down[-1] * across[-1])
        counts = [[lattice.count(grid._replace(rows=r, columns=c)) for c in across] for r in down]
        return {"rows": down, "columns": across, "counts": counts}

    drawn = window.size > 0 and grid.rows * grid.columns <= MOST_POINTS_IN_ASCII
    return {
        **grid._asdict(),
        "show": show,
        **window.fields,
        "paths": paths,
        "points": lambda: lattice.points(paths()[0]) if drawn else None,
        "ascii": lambda: "\n".join(lattice.drawing(paths()[0])) if drawn else None,
        "table": table,
    }


def _lines(size: int, start: int, limit: int) -> range:
    """The table's rows or columns, counted from 1. The window stops at the grid's edge."""
    last = min(size, start - 1 + min(limit, TABLE_SIDE))
    return range(min(start, last), last + 1)


def _check_jump(points: int) -> None:
    if points > MOST_POINTS_TO_JUMP:
        raise InputError(f"start cannot move past the limit of {MOST_POINTS_TO_JUMP:,} points")


def text(data: Data) -> str:
    """As the `lattice` command prints it, or as moves where the drawings would be huge."""
    paths, table = data["paths"], data["table"]
    if data["show"] == "table":
        lines = ["\t".join(map(str, row)) for row in table["counts"]]
        if (len(table["rows"]), len(table["columns"])) != (data["rows"], data["columns"]):
            parts = [f"{k} {table[k][0]} to {table[k][-1]}" for k in ("rows", "columns")]
            lines.append(f"This is {' and '.join(parts)}. The corner has {data['count']}.")
        return "\n".join(lines)
    if data["ascii"] and len(paths) * len(data["ascii"]) <= 2 * LETTERS:
        paths = ["\n".join(lattice.drawing(path)) + "\n" for path in paths]
    return as_text(paths, data, "paths")


def csv(data: Data) -> Iterator[list[object]]:
    table = data["table"]
    yield ["row", *table["columns"]]
    yield from ([row, *counts] for row, counts in zip(table["rows"], table["counts"], strict=True))
