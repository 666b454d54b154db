"""How each genre keeps its clues in the data of a puzz.link link: read, and written."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Any, NamedTuple

from generator import limits
from generator.errors import InputError
from generator.pencil.board import EAST, SOUTH, WAYS, Board, Place, go, name
from generator.pencil.formats import puzzlink_codes as codes
from generator.pencil.formats.notation import one_row, read_grid, read_regions
from generator.pencil.formats.puzzlink_codes import Cell, Data

Given = Mapping[str, Any]
Packed = tuple[Board, str]

SIDES = ("top", "bottom", "left", "right")
PEARLS = {"w": 1, "○": 1, "b": 2, "●": 2}


class Reading:
    """One link's data, and what has been found in it that our genre can't state."""

    def __init__(self, board: Board, data: str) -> None:
        self.board, self.data, self.count = board, Data(data), board.height * board.width
        self.unknown: list[str] = []
        self.drawing: list[dict[str, str]] = []
        self.has_clues = False

    def known(self, clue: Cell, allowed: Container[Cell], where: str) -> bool:
        if clue is not None:
            self.has_clues = True
            if clue not in allowed:
                self.unknown.append(f'a "{clue}" clue {where}')
        return clue in allowed

    def grid(self, cells: Sequence[Cell], allowed: Container[Cell]) -> str:
        texts = []
        for at, clue in zip(self.board.cells, cells, strict=True):
            # In a grid of one column, our notation would take each digit for a cell.
            fits = self.board.width > 1 or len(str(clue)) == 1
            is_known = self.known(clue, allowed if fits else (), f"at {name(at)}")
            texts.append(clue if is_known else ".")
            if clue is not None and not is_known:
                self.drawing.append({"kind": "text", "cells": name(at), "text": str(clue)})
        return _text(texts, self.board.width)

    def coded(self, code: codes.Code, allowed: Container[Cell]) -> Given:
        return {"grid": self.grid(self.data.cells(code, self.count), allowed)}


def _chunks(cells: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def _text(cells: Sequence[object], width: int) -> str:
    return "\n".join(" ".join(map(str, row)) for row in _chunks(cells, width))


def _cells(text: Any) -> tuple[Board, list[Any]]:
    """Each cell of a grid in our notation, as a number, a sign or None."""
    board, clues = read_grid(text, lambda cell: int(cell) if cell.isdecimal() else cell, "a clue")
    return board, [clues.get(at) for at in board.cells]


def _packing(pack: Callable[[list[Any]], str]) -> Callable[[Given], Packed]:
    def write(given: Given) -> Packed:
        board, cells = _cells(given["grid"])
        return board, pack(cells)

    return write


def _numbers(most: int, *signs: str) -> Callable[[Reading], Given]:
    allowed = {*range(1, most + 1), *signs}
    return lambda link: link.coded(codes.NUMBERS, allowed)


def _akari(link: Reading) -> Given:
    cells = ["#" if cell == "?" else cell for cell in link.data.cells(codes.DIGITS, link.count)]
    return {"grid": link.grid(cells, {"#", *range(5)})}


def _masyu(link: Reading) -> Given:
    cells = [(None, "w", "b")[pearl] for pearl in link.data.small(link.count, 3, 3)]
    return {"grid": link.grid(cells, ("w", "b"))}


def _pack_masyu(cells: list[Any]) -> str:
    return codes.pack_small([PEARLS[cell.lower()] if cell else 0 for cell in cells], 3, 3)


def _hitori(link: Reading) -> Given:
    """puzz.link lets a 0 repeat, and we don't."""
    cells = link.data.cells(codes.TILES, link.count)
    blanks = (at for at, cell in zip(link.board.cells, cells, strict=True) if cell is None)
    link.unknown += [f"a cell with no number at {name(at)}" for at in blanks]
    return {"grid": link.grid(cells, range(1, 100))}


def _sudoku(link: Reading) -> Given:
    if (size := link.board.width) not in (4, 6, 9, 16):  # it draws 8 by 8 with sixteen boxes
        link.unknown.append(f"puzz.link's irregular boxes for a side of {size}")
    return _numbers(size)(link)


def _edges(board: Board) -> list[list[Place]]:
    """The upright edges between cells, and then the level ones."""
    return [[at for at in board.inner_edges if at[0] % 2 == upright] for upright in (1, 0)]


def _ends(edge: Place) -> tuple[Place, Place]:
    way = EAST if edge[0] % 2 else SOUTH
    return go(edge, way, -1), go(edge, way)


def _starbattle(link: Reading) -> Given:
    stars = int(link.data.take("[1-9][0-9]?"))
    link.data.take("/|$")
    walls: dict[Place, int] = {}
    for edges in _edges(link.board):
        walls |= zip(edges, link.data.small(len(edges), 2, 5), strict=True)
    labels: dict[Place, int] = {}
    firsts = (cell for cell in link.board.cells if cell not in labels)
    for label, first in enumerate(firsts, 1):
        labels[first], region = label, [first]
        for cell in region:  # the list grows
            for way in WAYS:
                if walls.get(go(cell, way)) == 0 and (other := go(cell, way, 2)) not in labels:
                    labels[other] = label
                    region.append(other)
    loose = (at for at in walls if walls[at] and len({labels[end] for end in _ends(at)}) == 1)
    link.unknown += [f"a wall within a region ({name(at)})" for at in loose]
    link.has_clues = any(walls.values())
    regions = _text([labels[cell] for cell in link.board.cells], link.board.width)
    return {"regions": regions, "stars": stars}


def _pack_starbattle(given: Given) -> Packed:
    board, regions = read_regions(given["regions"])
    labels = {cell: label for label, cells in enumerate(regions) for cell in cells}
    walls = ([labels[a] != labels[b] for a, b in map(_ends, edges)] for edges in _edges(board))
    return board, f"{given.get('stars') or 1}/{''.join(codes.pack_small(w, 2, 5) for w in walls)}"


def _kakuro(link: Reading) -> Given:
    """Its size leaves out the top row and the left column, whose sums come last."""
    rows = _chunks(link.data.cells(codes.BLOCKS, link.count), link.board.width)

    def outer(inner: Cell, token: str) -> Cell:
        return "#" if inner else codes.BLOCKS.cells(token.format(link.data.take(codes.SUM)))[0]

    cells = ["#", *(outer(cell, "{}-") for cell in rows[0])]
    for row in rows:
        cells += [outer(row[0], "-{}"), *(cell or "." for cell in row)]
    link.has_clues = any(cell not in ("#", ".") for cell in cells)
    return {"grid": _text(cells, link.board.width + 1)}


def _pack_kakuro(given: Given) -> Packed:
    def token(cell: str) -> str:
        sums = [int(text or 0) for text in re.split(r"[\\/#]", cell)]
        if max(sums) >= len(codes.SUMS):
            raise InputError("a link holds no sum past 45")
        return "".join(codes.SUMS[total] if total else "-" for total in sums)

    board, blocks = read_grid(given["grid"], token, "sums")
    rows = [[blocks.get(at, " ") for at in row] for row in board.rows]
    if " " in rows[0]:
        rows.insert(0, ["--"] * board.width)
    if any(row[0] == " " for row in rows):
        rows = [["--", *row] for row in rows]
    top, *rows = rows
    inner = "".join("." if cell == "--" else cell for row in rows for cell in row[1:])
    downs = [top[x][0] for row in rows[:1] for x, cell in enumerate(row) if cell == " "]
    acrosses = [row[0][1] for row in rows if row[1:2] == [" "]]
    return Board(len(rows), len(top) - 1), "".join([codes.BLOCKS.pack(inner), *downs, *acrosses])


def _skyscrapers(link: Reading) -> Given:
    """Any given heights follow the four sides."""
    size, given = link.board.width, {}
    heights = range(1, size + 1)
    sides = _chunks(link.data.cells(codes.NUMBERS, 4 * size), size)
    for side, clues in zip(SIDES, sides, strict=True):
        given[side] = " ".join(
            str(clue) if link.known(clue, heights, f'at place {n} of "{side}"') else "."
            for n, clue in enumerate(clues, 1)
        )
    inner = link.data.cells(codes.NUMBERS, link.count) if link.data else []
    if any(height is not None for height in inner):
        given["grid"] = link.grid(inner, heights)
    return given


def _pack_skyscrapers(given: Given) -> Packed:
    sides = {side: _cells(one_row(given[side]))[1] for side in SIDES if given.get(side)}
    board, inner = _cells(given["grid"]) if given.get("grid") else (Board(0, 0), [])
    size = max([board.width, *map(len, sides.values())])
    outer = [clue for side in SIDES for clue in sides.get(side, [0] * size)]
    parts = [outer, inner] if any(inner) else [outer]
    return Board(size, size), "".join(codes.pack_numbers([n or None for n in p]) for p in parts)


def _nonogram(link: Reading) -> Given:
    """Each line has room for the most runs that could fit, and lists them from the last."""
    height, width = link.board.height, link.board.width
    down, across = (height + 1) // 2, (width + 1) // 2
    cells = link.data.cells(codes.NUMBERS, width * down + height * across)

    def runs(slots: Sequence[Cell], line: str) -> list[Cell]:
        clue = [run for run in reversed(slots) if run is not None]
        allowed = range(1, limits.NONOGRAM_SIDE + 1)
        return [run for run in clue if clue != [0] and link.known(run, allowed, f"in {line}")]

    rows, columns = _chunks(cells[width * down :], across), _chunks(cells[: width * down], down)
    return {
        f"{kind}s": [runs(slots, f"{kind} {n}") for n, slots in enumerate(lines, 1)]
        for kind, lines in (("row", rows), ("column", columns))
    }


def _pack_nonogram(given: Given) -> Packed:
    board = Board(len(given["rows"]), len(given["columns"]))
    cells: list[Cell] = []
    for key, length in (("columns", board.height), ("rows", board.width)):
        for clue in given[key]:
            runs = [run for run in reversed(clue) if run]
            cells += runs + [None] * ((length + 1) // 2 - len(runs))
    return board, codes.pack_numbers(cells)


class Genre(NamedTuple):
    names: str
    """What links call it. We write the first."""
    read: Callable[[Reading], Given]
    write: Callable[[Given], Packed] | None = _packing(codes.pack_numbers)
    side: int = limits.PENCIL_SIDE
    is_square: bool = False
    full: str = ""
    """The rule that the flag `f` adds."""


AREA = limits.PENCIL_SIDE**2
GENRES = {
    "akari": Genre("akari lightup bijutsukan", _akari, _packing(codes.pack_digits)),
    "hashi": Genre("hashi hashikake bridges", _numbers(8)),
    "hitori": Genre("hitori", _hitori, _packing(codes.pack_tiles)),
    "kakuro": Genre("kakuro", _kakuro, _pack_kakuro, limits.PENCIL_SIDE - 1),
    "masyu": Genre(
        "masyu mashu pearl", _masyu, _packing(_pack_masyu), full="a loop through every cell"
    ),
    "nonogram": Genre("nonogram", _nonogram, _pack_nonogram, limits.NONOGRAM_SIDE),
    "nurikabe": Genre("nurikabe", _numbers(AREA, "?")),
    "shikaku": Genre("shikaku", _numbers(AREA)),
    "skyscrapers": Genre(
        "skyscrapers skyscraper building",
        _skyscrapers,
        _pack_skyscrapers,
        limits.PENCIL_DIGITS,
        is_square=True,
    ),
    "slitherlink": Genre(
        "slither slitherlink",
        lambda link: link.coded(codes.DIGITS, range(5)),
        _packing(codes.pack_digits),
        full="a loop through every dot",
    ),
    "starbattle": Genre("starbattle", _starbattle, _pack_starbattle, is_square=True),
    "sudoku": Genre("sudoku", _sudoku, None, limits.PENCIL_DIGITS, is_square=True),
}
