"""A link that opens a sudoku in SudokuPad, in f-puzzles' format. It never holds the solution."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from generator.pencil.board import Board, Place
from generator.pencil.formats import lzstring
from generator.pencil.formats.entries import Entry, arrow_of, names, read_cells
from generator.pencil.formats.fpuzzles import WAYS
from generator.pencil.formats.fpuzzles_drawing import KINDS
from generator.pencil.formats.fpuzzles_parts import CELLS, FLAGS, LINES, SINGLES
from generator.pencil.shapes import COLOURS
from generator.puzzles import sudoku

KEYS = {ours: theirs for each in (CELLS, FLAGS, LINES, SINGLES) for theirs, ours in each.items()}
SHAPES = {ours: theirs for theirs, ours in KINDS.items()}
# SudokuPad shows these two only if they are drawn as well.
DRAWN = {"renban": ("Renban", "#f067f0", 0.4), "whisper": ("Whispers", "#67f067", 0.3)}


class Inexpressible(Exception):
    """The link would open a different puzzle."""


def link(
    units: sudoku.Board,
    givens: sudoku.Grid,
    constraints: Sequence[Entry],
    drawing: Sequence[Entry],
    texts: dict[str, str],
) -> str | None:
    """`texts` are as for `Puzzle.link`."""
    size, board = units.size, Board(units.size, units.size)
    cells: list[Entry] = [{"value": digit, "given": True} if digit else {} for digit in givens]
    for number, box in enumerate(units.houses[:size]):
        for cell in box.cells if box.kind == "region" else ():
            cells[cell]["region"] = number
    puzzle: dict[str, Any] = {key: texts[key] for key in ("title", "author") if key in texts}
    rules = (texts[key] for key in ("rules", "extra_rules", "note") if key in texts)
    puzzle |= {"size": size, "ruleset": "\n\n".join(rules)}
    puzzle["grid"] = [cells[start : start + size] for start in range(0, size * size, size)]
    lists: dict[str, list[Any]] = defaultdict(list)
    for cage in units.cages:
        total = {"value": str(cage.number)} if cage.number else {}
        lists["killercage"].append({"cells": _named([board.cells[n] for n in cage.cells]), **total})
    both = [{"kind": "diagonal", "cells": []}] * (units.houses[-1].kind == "diagonal")
    try:
        found = [
            each for entry in (*both, *constraints) for each in _stated(entry, constraints, board)
        ]
        found += (each for entry in drawing for each in _drawn(entry, cells, board))
    except Inexpressible:
        return None
    for key, part in found:
        if part is True:
            puzzle[key] = True
        else:
            lists[key].append(part)
    packed = lzstring.pack(json.dumps(puzzle | lists, separators=(",", ":")))
    return f"https://sudokupad.app/fpuzzles{quote(packed, safe='')}"


def _named(cells: Sequence[Place]) -> list[str]:
    return names(cells).upper().split()


def _stated(entry: Entry, every: Sequence[Entry], board: Board) -> Iterator[tuple[str, Any]]:
    kind, cells, kinds = entry["kind"], _named(entry["cells"]), {each["kind"] for each in every}
    usual = {"white_dot": 1, "black_dot": 2}.get(kind)
    value = {"value": str(entry["value"])} if entry.get("value", usual) != usual else {}
    if kind == "nonconsecutive" and kinds & {"white_dot", "black_dot"}:
        raise Inexpressible  # there, a dot would excuse its pair
    if kind in FLAGS.values():
        yield KEYS[kind], True
    elif kind in SINGLES:
        yield from ((kind, {"cell": cell}) for cell in cells)
    elif kind in CELLS.values():
        yield KEYS[kind], {"cells": cells, **value}
    elif kind in LINES.values():
        yield KEYS[kind], {"lines": [cells], **value}
        if kind in DRAWN:
            origin, colour, width = DRAWN[kind]
            colour = (
                "#ff9a00" if entry.get("value") not in (None, (board.width + 1) // 2) else colour
            )
            yield (
                "line",
                {"lines": [cells], "outlineC": colour, "width": width, "fromConstraint": origin},
            )
    elif kind in ("x", "v"):
        yield "xv", {"cells": cells, "value": kind.upper()}
    elif kind == "arrow":
        pill = _named(sorted(read_cells(entry["pill"], board)))
        yield "arrow", {"lines": [cells], "cells": pill or cells[:1]}
    elif kind == "quadruple":
        yield "quadruple", {"cells": cells, "values": entry["digits"]}
    elif kind == "clone":
        shapes = (sorted(each) for each in (entry["cells"], read_cells(entry["twin"], board)))
        yield "clone", dict(zip(("cells", "cloneCells"), map(_named, shapes), strict=True))
    elif kind == "diagonal":
        if all(y == x for y, x in entry["cells"]):
            yield "diagonal-", True
        if all(y + x == 2 * board.width for y, x in entry["cells"]):
            yield "diagonal+", True
    elif kind == "sandwich":
        cell = f"R{entry['row'] or 0}C{entry['column'] or 0}"
        yield "sandwichsum", {"cell": cell, "value": str(entry["sum"])}
    elif kind == "little_killer":
        at, way = arrow_of(entry["cells"], board)
        direction = next(name for name in WAYS if WAYS[name] == way)
        part = {"cell": _named([at])[0], "cells": cells, "direction": direction}
        yield "littlekillersum", {**part, "value": str(entry["sum"])}
    else:
        yield from _negatives({*entry["of"]}, every)


def _negatives(of: set[str], every: Sequence[Entry]) -> Iterator[tuple[str, Any]]:
    has_ratios = any(each["kind"] == "black_dot" and each["value"] != 2 for each in every)
    if len(of & {"x", "v"}) == 1 or ("black_dot" in of and has_ratios):
        raise Inexpressible
    parts = {
        "white_dot": ("nonconsecutive", True),
        "black_dot": ("negative", "ratio"),
        "x": ("negative", "xv"),
    }
    yield from (part for kind, part in parts.items() if kind in of)


def _drawn(entry: Entry, grid: list[Entry], board: Board) -> Iterator[tuple[str, Any]]:
    kind, cells, size = entry["kind"], _named(entry["cells"]), entry.get("size")
    colour = entry.get("colour") or ("grey" if kind in ("line", "shade") else "#000000")
    colour = COLOURS.get(colour, colour)
    text = {"value": entry["text"], "angle": entry.get("angle", 0), "fontC": colour}
    if kind == "shade" and all(cell in board for cell in entry["cells"]):
        for y, x in entry["cells"]:
            grid[y // 2 * board.width + x // 2]["c"] = colour
    elif kind == "line":
        yield "line", {"lines": [cells], "outlineC": colour, "width": 2 * (size or 0.175)}
    elif kind == "text":
        yield "text", {"cells": cells, **text, "size": 2 * (size or 0.5)}
    elif kind == "cage":
        yield "cage", {"cells": cells, **text, "outlineC": colour}
    elif kind in ("circle", "square", "dot"):
        side = size or (0.3 if kind == "dot" else 0.8 if len(cells) == 1 else 0.45)
        width, height = side if isinstance(side, list) else (side, side)
        fill = entry["colour" if kind == "dot" else "fill"] or "#ffffff"
        look = {
            "baseC": COLOURS.get(fill, fill),
            "outlineC": "#000000" if kind == "dot" else colour,
        }
        yield (
            SHAPES.get(kind, "circle"),
            {"cells": cells, **text, **look, "width": width, "height": height},
        )
    else:
        raise Inexpressible
