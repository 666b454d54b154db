"""Read a sudoku as people paste it. A slip raises ValueError, with a message for the setter."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from generator.puzzles.sudoku import BOXES, Grid, Unit, ways_to_make

BLANKS = ".0_*·"
SIZES = {size * size: size for size in BOXES}
# Lines of a grid's frame, which may have stars or dots at their corners; comments; headings.
NOT_A_ROW = re.compile(r"\D*[-=─━═]{3}\D*|\s*(?:#|//).*|\s*(?:\[[A-Za-z]+\]|Grid \d+)\s*")
RULING = re.compile(r"""[\s,;:|!+=\-–—\[\]"'\u2500-\u257f]""")


def cells_in(text: str) -> str:
    """One character for each cell.

    >>> cells_in("*-----*\\n|1 .|0 4|\\n,2,,")
    '1.04.2..'
    """
    return "".join(map(_cells_in_line, unicodedata.normalize("NFKC", text).splitlines()))


def _cells_in_line(line: str) -> str:
    if NOT_A_ROW.fullmatch(line):
        return ""
    fields = [field.strip(' "') for field in re.split("[,;\t]", line)]
    if len(fields) in BOXES and all(len(field) < 2 for field in fields):  # from a spreadsheet
        return "".join(field or "." for field in fields)
    return RULING.sub("", line)


def read_grid(text: str, size: int | None = None) -> tuple[int, Grid]:
    """A grid, and its size, which it must have if one is given."""
    cells = cells_in(text)
    if odd := next((c for c in cells if c not in "123456789" + BLANKS), None):
        raise ValueError(f'a grid cannot hold "{odd}"; write digits, and . or 0 for a blank')
    if len(cells) not in SIZES or SIZES[len(cells)] != (size or SIZES[len(cells)]):
        wanted = size * size if size else "16, 36 or 81"
        raise ValueError(f"the grid has {len(cells):,} cells, not {wanted}{_odd_row(text)}")
    size = SIZES[len(cells)]
    grid = [0 if c in BLANKS else int(c) for c in cells]
    if max(grid) > size:
        row, column = divmod(grid.index(max(grid)), size)
        where = f"r{row + 1}c{column + 1}"
        raise ValueError(f"{where} is {max(grid)}, but a grid of this size has only 1 to {size}")
    return size, grid


def _odd_row(text: str) -> str:
    lengths = [len(row) for row in map(cells_in, text.splitlines()) if row]
    usual = max(Counter(lengths).items(), key=lambda item: item[1], default=(0, 0))[0]
    odd = [(number, n) for number, n in enumerate(lengths, 1) if n != usual]
    return "; row {} has {}".format(*odd[0]) if odd and len(lengths) > 2 else ""


def read_regions(text: str, size: int) -> str:
    """A letter for each cell, in reading order."""
    labels = "".join(c for c in text if c.isalnum())
    if len(labels) != size * size:
        raise ValueError(f"the regions have {len(labels):,} letters, not {size * size}")
    for label, count in Counter(labels).items():
        if count != size:
            raise ValueError(f'region "{label}" has {count} cells, not {size}')
    return labels


def read_cages(cages: Iterable[tuple[int, str]], size: int) -> Iterator[Unit]:
    """Each cage, from its sum and the names of its cells, as in (3, "r1c1 r1c2"). 0 is no sum."""
    owners: dict[int, int] = {}
    whole, has_sums = 0, True
    for number, (total, names) in enumerate(cages, 1):
        cells = []
        for name in re.findall(r"[^\s,]+", names):
            place = re.fullmatch(r"r([1-9][0-9]?)c([1-9][0-9]?)", name.lower())
            if not place or max(int(place[1]), int(place[2])) > size:
                known = f"r1c1 to r{size}c{size}"
                raise ValueError(f'cage {number} has "{name[:20]}", but the cells are {known}')
            cells.append(cell := (int(place[1]) - 1) * size + int(place[2]) - 1)
            if cell in owners:
                raise ValueError(f"{name} is in cage {owners[cell]}, and again in cage {number}")
            owners[cell] = number
        if not total and not 0 < len(cells) <= size:
            raise ValueError(f"cage {number} has {len(cells)} cells, but must have 1 to {size}")
        if total and not (cells and ways_to_make(total, len(cells), size)):
            digits = f"{len(cells)} different digits from 1 to {size}"
            raise ValueError(f"cage {number} has the sum {total}, which {digits} cannot make")
        whole, has_sums = whole + total, has_sums and bool(total)
        yield Unit("cage", total, tuple(sorted(cells)))
    due = size * size * (size + 1) // 2
    if has_sums and len(owners) == size * size and whole != due:
        raise ValueError(
            f"the cages fill the grid, so their sums must add up to {due}, not {whole}"
        )


def as_line(grid: Grid) -> str:
    return "".join(str(digit or ".") for digit in grid)
