"""Grids as text: a line for each row, and its cells between spaces, tabs, commas or nothing."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from generator import limits
from generator.pencil.board import Board, Place, name
from generator.pencil.outlines import pieces
from generator.text import key_line

Rows = str | list[str]
Clue = TypeVar("Clue")

BLANKS = (".", "-", "")
OTHER_BLANKS = ("0", "_", "*", "·", "・")
PLAINER = str.maketrans("−–", "--", "\N{BYTE ORDER MARK}\N{ZERO WIDTH SPACE}")


class Slip(ValueError):
    """A mistake in the parameter `key`: in a cell or its row, in an `entry`, or `near` a text."""

    def __init__(
        self,
        message: str,
        key: str = "grid",
        at: Place | None = None,
        entry: int = 0,
        near: str = "",
    ) -> None:
        super().__init__(message)
        self.key, self.at, self.entry, self.near = key, at, entry, near

    def line(self, source: str, text: object) -> int:
        """Its line in `source`, where its parameter is given as `text`."""
        line = key_line(source, self.key)
        if line and (self.entry or self.near):
            below = "\n".join(source.split("\n")[line - 1 :])
            sign = re.escape(self.near) or r"\bkind\W? *[=:]"
            starts = [each.start() for each in re.finditer(sign, below)][max(self.entry - 1, 0) :]
            return line + below.count("\n", 0, [*starts, 0][0])
        if not (line and self.at and isinstance(text, str | list)):
            return line
        position = sum(len(each) + 1 for each in source.split("\n")[: line - 1])
        position = re.compile("[=:]|$").search(source, position).end()  # type: ignore[union-attr]
        for row in _rows(_typed(text))[: self.at[0] // 2 + 1]:
            found = re.compile(re.escape(row.strip()).replace("\\\\", "\\\\+")).search(
                source, position
            )
            if not found:
                return line
            position = found.end()
        return source.count("\n", 0, position) + 1


def slip(at: Place, problem: str, key: str = "grid") -> Slip:
    """
    >>> str(slip((3, 5), "is too large"))
    'row 2, cell 3 of "grid" is too large'
    """
    return Slip(f'row {at[0] // 2 + 1}, cell {at[1] // 2 + 1} of "{key}" {problem}', key, at)


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Take any ValueError for a slip in this parameter."""
    try:
        yield
    except ValueError as error:
        raise Slip(str(error), key) from error


def one_row(side: str | list[int | str]) -> str:
    """As a grid of one row. In a list or a pasted column, an empty entry is a blank."""
    if isinstance(side, str) and len(side.strip()) > 1 and "\n" not in side.strip():
        return side.strip("\n")
    entries = side.rstrip(" ").splitlines() if isinstance(side, str) else map(str, side)
    return " ".join(entry.strip() or "." for entry in entries)


def read_grid(
    text: Rows,
    clue: Callable[[str], Clue],
    expects: str,
    key: str = "grid",
    blanks: tuple[str, ...] = BLANKS,
    most: int = limits.PENCIL_SIDE,
) -> tuple[Board, dict[Place, Clue]]:
    """The cells that are not blank, each through `clue`, which raises ValueError at a bad one.

    >>> read_grid("1 . 2\\n. . 3", int, "a number")
    (Board(height=2, width=3), {(1, 1): 1, (1, 5): 2, (3, 5): 3})
    """
    rows = _cells(text, key)
    if not rows:
        raise Slip(f'"{key}" is empty', key)
    if max(len(rows), *map(len, rows)) > most:
        raise Slip(f'"{key}" is past the limit of {most} cells a side', key)
    width = Counter(map(len, rows)).most_common(1)[0][0]
    board, clues = Board(len(rows), width), {}
    for places, row in zip(board.rows, rows, strict=True):
        if len(row) != width:
            number, usual = places[0][0] // 2 + 1, [len(r) for r in rows].index(width) + 1
            has = f"{len(row)} cell{'s' * (len(row) != 1)}, but row {usual} has {width}"
            raise Slip(f'row {number} of "{key}" has {has}', key, places[0])
        for at, cell in zip(places, row, strict=True):
            try:
                if cell not in blanks:
                    clues[at] = clue(cell)
            except (ValueError, KeyError):
                advice = "; a blank is ." if cell in OTHER_BLANKS else ""
                raise slip(at, f'is "{cell[:20]}", but must be {expects}{advice}', key) from None
    return board, clues


def number(low: int, high: int) -> Callable[[str], int]:
    """A `clue` for whole numbers in this range."""

    def read(cell: str) -> int:
        if not (re.fullmatch("[0-9]{1,12}", cell) and low <= int(cell) <= high):
            raise ValueError(cell)
        return int(cell)

    return read


def read_regions(text: Rows, key: str = "regions") -> tuple[Board, list[list[Place]]]:
    """The cells with each label. A label must be in one piece, or its outline would mislead."""
    board, labels = read_grid(text, str, "a label", key)
    regions: dict[str, list[Place]] = {}
    for cell in board.cells:
        if cell not in labels:
            raise slip(cell, "is blank, but must have its region's label", key)
        regions.setdefault(labels[cell], []).append(cell)
    for label, cells in regions.items():
        first, *others = pieces(cells)
        if others:
            apart = f'is "{label[:20]}", but does not join the rest of that region at {name(first)}'
            raise slip(others[0], apart, key)
    return board, list(regions.values())


def _typed(text: Rows) -> list[str]:
    whole = text if isinstance(text, str) else "\n".join(map(str, text))
    return re.sub(r"\n *\Z", "", whole.replace("\r", "")).split("\n")


def _rows(lines: list[str]) -> list[str]:
    """An editor may have trimmed a sheet's row of tabs, so there an empty line is a row."""
    return lines if _sheet_stop(lines) == "\t" else [line for line in lines if line.strip()]


def _sheet_stop(lines: list[str]) -> str:
    """The comma or tab between cells, if blanks are empty cells as in a spreadsheet."""
    stop = "," if any("," in line for line in lines) else "\t"
    cells = (cell.strip() for line in lines for cell in line.split(stop))
    if any(cell in (".", "-") or len(cell.split()) > 1 for cell in cells):
        return ""
    is_inner = any(stop in line.strip() for line in lines)
    return stop if is_inner or all(line.rstrip(" ").endswith(stop) for line in lines) else ""


def _cells(text: Rows, key: str) -> list[list[str]]:
    lines = [unicodedata.normalize("NFKC", line).translate(PLAINER) for line in _typed(text)]
    if stop := _sheet_stop(lines):
        rows = [[cell.strip() for cell in line.split(stop)] for line in _rows(lines)]
        _check_edges(rows, "comma" if stop == "," else "tab", key)
        return rows
    _check_tabs(lines, key)
    trimmed = (line.strip().removesuffix(",").strip() for line in _rows(lines))
    rows = [re.split(r"\s*,\s*|\s+", line) for line in trimmed]
    return rows if any(row[1:] for row in rows) else [list(row[0]) for row in rows]


def _check_edges(rows: list[list[str]], stop: str, key: str) -> None:
    """With no empty cell inside a row, nothing shows that an indent or a last comma is a cell."""
    for edge, does in ((0, "starts"), (-1, "ends")):
        if all(all(row[1:-1]) and not row[edge] for row in rows):
            doubt = f'every row of "{key}" {does} with a {stop}, which may or may not be a column'
            raise Slip(f"{doubt}; remove those, or else write . for every blank", key)


def _check_tabs(lines: list[str], key: str) -> None:
    """Beside a `.`, several tabs are one gap. But if every row has as many, they may be cells."""
    rows = [[cell.strip() for cell in line.split("\t")] for line in lines if "\t" in line]
    if len({*map(len, rows)}) == 1 and any("\t" in line.strip() for line in lines):
        columns = zip(*rows, strict=True)
        if any(any(column) and not all(column) for column in columns):
            raise Slip(f'"{key}" has both . and empty cells; write . for every blank', key)
