"""Sudoku as text: one grid however it is ruled, or a collection such as .sdk, .sdm, .ss or CSV."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from math import isqrt
from string import ascii_uppercase
from typing import NamedTuple

from generator import limits
from generator.errors import Problem
from generator.pencil.formats.record import Record, label
from generator.puzzles.sudoku_notation import NOT_A_ROW, RULING

SYMBOLS = ".123456789ABCDEFG"
"""How a grid on one line writes a blank, and 1 to 16."""
BLANKS = (*".0_*·xX-", "", "..", "--", "00")
SIDES = range(4, limits.PENCIL_DIGITS + 1)
AREAS = {side * side for side in SIDES}
COMMENT = re.compile(r"(?:#|//).*")
WHOLE = re.compile(r"[-.0-9_*·xX]{16,81}|[-.0-9_*·xXA-Pa-p]{100,256}")
QUOTED = re.compile(r"""(?<![^,;\t\n])"(?:[^"]|"")*+"(?![^,;\t\r\n])""")
HEADINGS = {"title": "title", "name": "title", "author": "author", "setter": "author"}
# The header lines of an .sdk file.
SDK_LABEL = re.compile(r"#([AD])(?![a-z]) ?(.*)")


class Typed(NamedTuple):
    size: int
    digits: list[int]
    """0 is a blank."""
    solution: str
    """As it was typed, if one follows the grid."""


def read_grid(text: str, size: int | None = None) -> Typed:
    """A slip raises ValueError.

    >>> as_line(read_grid("1-3- | x4xx\\n...2 2... #easy").digits)
    Traceback (most recent call last):
    ValueError: the grid has 14 cells, which is no square from 4 by 4 to 16 by 16
    >>> as_line(read_grid("1-3--4-----22---  1.5").digits)
    '1.3..4.....22...'
    """
    rows, solution = [row for _, row in _rows(text)], ""
    lines = [line for line in _lines(text) if not NOT_A_ROW.fullmatch(line) and _is_grid(line)]
    if len(lines) == 1 and (found := _on_one_line(lines[0])):
        rows, solution = [list(found[0])], found[1]
    cells = [cell for row in rows for cell in row]
    side, letters = isqrt(len(cells)), ascii_uppercase[:16] if len(cells) >= 100 else ""
    for cell in cells:
        if not (cell in BLANKS or re.fullmatch("[0-9]+", cell) or cell.upper() in [*letters]):
            raise ValueError(f'a grid cannot hold "{cell}"; write digits, and . or 0 for a blank')
    if len(cells) not in AREAS or side != (size or side):
        wanted = f"not {size * size}" if size else "which is no square from 4 by 4 to 16 by 16"
        raise ValueError(f"the grid has {len(cells):,} cells, {wanted}{_odd_row(rows)}")
    digits = _digits([cell.upper() for cell in cells])
    if max(digits) > side:
        row, column = divmod(digits.index(max(digits)), side)
        where = f"r{row + 1}c{column + 1}"
        raise ValueError(f"{where} is {max(digits)}, but a grid of this size has only 1 to {side}")
    return Typed(side, digits, solution)


def as_line(digits: Iterable[int]) -> str:
    return "".join(SYMBOLS[digit] for digit in digits)


def _digits(cells: list[str]) -> list[int]:
    """Letters follow 9, or else A is 1 if there is no digit."""
    used = set(cells)
    if len(cells) == 256 and "0" in used and "." in used and used & set("ABCDEF"):
        raise ValueError("the grid has both . and 0; if it runs from 0 to F, write G for each 0")
    first = 1 if not used & set("123456789") else 10
    letters = {letter: value for value, letter in enumerate(ascii_uppercase, first)}
    return [0 if cell in BLANKS else letters.get(cell) or int(cell) for cell in cells]


def _lines(text: str) -> list[str]:
    return re.sub("[–—−]", "-", unicodedata.normalize("NFKC", text)).splitlines()


def _is_grid(line: str) -> bool:
    """Whether it may hold cells. If not, it is empty, a comment or a heading."""
    line = COMMENT.sub("", line)
    has_word = re.search(r"(?![xXA-P]{3})[^\W\d_]{3}", line)
    return bool(line.strip(" ")) and (not has_word or bool(re.search("[-.0-9]{9}", line)))


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each line's number and cells. A dash is ruling, unless the text has no other blank."""
    lines = [(n, COMMENT.sub("", line)) for n, line in enumerate(_lines(text), 1)]
    typed = "".join(line for _, line in lines if not NOT_A_ROW.fullmatch(line))
    has_blanks = bool(re.search(r"(?<!1)0|[._*·xX]", typed))
    has_dashes = "-" in typed and not has_blanks
    rows = [(n, row) for n, line in lines if (row := _row(line, has_blanks, has_dashes))]
    # A line of dashes alone is an empty row only if it is as wide as one, and a row is missing.
    filled = [(n, row) for n, row in rows if set(row) != {"-"}]
    width = len(filled[0][1]) if filled else 1
    if len(filled) % width == 0:
        return filled
    return [(n, row) for n, row in rows if set(row) != {"-"} or len(row) == width]


def _row(line: str, has_blanks: bool, has_dashes: bool) -> list[str]:
    if NOT_A_ROW.fullmatch(line) and not (has_dashes and re.fullmatch(r"[-\s|!A-P]*", line)):
        return []
    fields = [field.strip(' "') for field in re.split("[,;\t]", line)]
    cell = ".?" if len(fields) < 10 else ".?|[0-9]{2}"
    if len(fields) in SIDES and all(re.fullmatch(cell, field) for field in fields):  # a sheet's
        is_trimmed = has_blanks and len(fields) not in (4, 6, 9)
        return [field or "." for field in fields if field or not is_trimmed]
    words = RULING.sub(lambda mark: "-" if has_dashes and mark[0] == "-" else " ", line).split()
    is_numbers = len(words) in SIDES or len(words) in AREAS
    if is_numbers and len(words) > 9 and all(len(word) < 3 for word in words):
        return words
    return list("".join(words))


def _odd_row(rows: list[list[str]]) -> str:
    usual = max(Counter(map(len, rows)).items(), key=lambda item: item[1], default=(0, 0))[0]
    odd = [(number, len(row)) for number, row in enumerate(rows, 1) if len(row) != usual]
    return "; row {} has {}".format(*odd[0]) if odd and len(rows) > 2 else ""


def _on_one_line(line: str) -> tuple[str, str] | None:
    """A whole grid, and any solution, among other fields such as a number and a rating."""
    words = re.split(r"""[\s,;:|"']+""", COMMENT.sub("", line))
    area = max((len(w) for w in words if len(w) in AREAS and WHOLE.fullmatch(w)), default=0)
    if not area:
        return None
    grids = [word for word in words if len(word) >= area]
    full = [grid for grid in grids if grid.isalnum() and not set(grid) & set(BLANKS)]
    grid, *others = sorted(grids, key=full.__contains__)
    if others[1:] or not all(other in full and WHOLE.fullmatch(other) for other in others):
        raise ValueError("this line has a second grid that is not a solution, so it can't be read")
    return grid, "".join(others)


def collection(text: str) -> Iterator[Record]:
    """Each grid takes one line, or else a line for each row. A slip spoils only its own."""
    text = re.sub(r"(?ims)^\[(?!puzzle\])\w+\]$.*?(?=^\[puzzle\]|\Z)", _blanked, text)  # progress
    text = re.sub(r"(?m)^[IE][0-9]{3,6}$", "", text)  # the moves that an .ss file has saved
    text = _unwrapped(text)
    lines = text.splitlines()
    kept = "\n".join(line if _is_grid(line) else "" for line in _lines(text))
    rows = _rows(kept)
    widths = {len(row) for _, row in rows}
    # A line of 16 cells is a whole 4 by 4, unless it has a digit that only a 16 by 16 can.
    is_large = widths == {16} and any(re.search("[5-9A-Pa-p]", "".join(row)) for _, row in rows)
    if not is_large and (widths & AREAS or AREAS & {*map(len, WHOLE.findall(kept))}):
        yield from _by_line(lines, {n for n, _ in rows if lines[n - 1].strip(",;\t ")})
    elif rows:
        yield from _by_rows(lines, rows)


def _unwrapped(text: str) -> str:
    """With each row of a CSV on its first line, though a title in it was typed on several."""

    def joined(cell: re.Match[str]) -> str:
        is_words = re.search(r"[^\W\d_xXA-P]", cell[0]) and not WHOLE.search(cell[0])
        return re.sub(r"\r?\n", "\0", cell[0]) if is_words else cell[0]

    rows = QUOTED.sub(joined, text).split("\n")
    return "\n".join(row.replace("\0", " ") + "\n" * row.count("\0") for row in rows)


def _blanked(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _by_line(lines: list[str], numbers: set[int]) -> Iterator[Record]:
    above = [line for line in lines[: min(numbers, default=1) - 1] if COMMENT.sub("", line).strip()]
    stop = max(",;\t", key=above[-1].count) if above else ","
    heading = [name.strip().lower() for name in _fields(above[-1], stop)] if above else []
    for number in sorted(numbers):
        named = zip(heading, _fields(lines[number - 1], stop), strict=False)
        labels = {HEADINGS[name]: field for name, field in named if name in HEADINGS}
        yield _record(lines[number - 1], number, labels.get("title", ""), labels.get("author", ""))


def _fields(line: str, stop: str) -> list[str]:
    return next(csv.reader([line[:10_000]], delimiter=stop))


def _by_rows(lines: list[str], rows: list[tuple[int, list[str]]]) -> Iterator[Record]:
    side = Counter(len(row) for _, row in rows).most_common(1)[0][0]
    is_one = sum(len(row) for _, row in rows) in AREAS and len(rows) % side
    height, above = len(rows) if is_one or side not in SIDES else side, 0
    if len(rows) % height and len(rows) > 2 * height:  # where one grid ends would be a guess
        cause = f"the grids are {side} cells wide, but {len(rows):,} rows don't make whole grids"
        yield Record(problems=[Problem(cause, line=rows[0][0])], line=rows[0][0])
        return
    height = len(rows) if len(rows) % height else height
    for start in range(0, len(rows), height):
        own = rows[start : start + height]
        found = (SDK_LABEL.fullmatch(line) for line in lines[above : own[0][0]])
        labels = {each[1]: each[2] for each in found if each}
        grid = "\n".join(" ".join(row).replace("-", ".") for _, row in own)
        yield _record(grid, own[0][0], labels.get("D", ""), labels.get("A", ""))
        above = own[-1][0]


def _record(text: str, line: int, title: str, author: str) -> Record:
    try:
        typed = read_grid(text)
    except ValueError as slip:
        return Record("sudoku", line=line, problems=[Problem(str(slip), line=line)])
    given = {"grid": as_line(typed.digits)} | (
        {"solution": typed.solution} if typed.solution else {}
    )
    return Record("sudoku", given, label(title), label(author), line=line)
