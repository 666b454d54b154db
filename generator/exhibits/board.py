"""Any grid, with rules of your own. It is drawn, played and printed, but not proved.

Its size is that of its `grid` or its `regions`, or else `size`. With a `solution`, the page tells a
finished grid by a hash.

Fields: `solution`, as rows, if one is given.
"""

import re
import sys
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Annotated, Any, Literal

from generator import limits
from generator.cache.files import digest_of
from generator.exhibits import Data, about
from generator.pencil import draw, drawing
from generator.pencil import exhibit as shared
from generator.pencil.board import Board, Place
from generator.pencil.formats.entries import blaming_entry
from generator.pencil.formats.notation import Rows, Slip, read_grid, read_regions, slip
from generator.pencil.marks import Digits, Lines, Marks, Shading, Solution
from generator.pencil.phrases import phrase
from generator.pencil.puzzle import Puzzle
from generator.pencil.setting import Setting, read_cells, read_lines, sealed, with_setting
from generator.pencil.telling import Telling

EXAMPLE = """
rules = "Shade one blank cell in each row and column. A number counts the shaded cells it touches."
entry = "shading"
grid = ["2 . .", ". . 2", ". . ."]
solution = [". # .", "# . .", ". . #"]
"""
SPOILERS = ("solution", "solved")
SYMBOLS = 35

Entry = Literal["digits", "letters", "shading", "lines"]
Side = Annotated[str | list[str | int] | None, about("Clues outside, with . for none")]


@with_setting
def exhibit(
    rules: Annotated[str, about("In Markdown")],
    entry: Annotated[Entry | list[Entry], about("What a reader marks")] = "digits",
    grid: Annotated[Rows | None, about("Any text in each cell, . for none, # for a block")] = None,
    size: Annotated[int | str | None, about('A side, or width and height as in "7x5"')] = None,
    regions: Annotated[Rows | None, about("Each cell's region, as a label")] = None,
    cages: Annotated[list[dict[str, Any]] | None, about("Each one's cells, and any sum")] = None,
    top: Side = None,
    bottom: Side = None,
    left: Side = None,
    right: Side = None,
    symbols: Annotated[str, about('What may be written, as in "0 1", if not 1-9 or A-Z')] = "",
    lines_on: Annotated[Literal["cells", "edges"], about("Where a reader's lines run")] = "cells",
    _source: str = "",
    **rest: Any,
) -> Data:
    setting, typed = (
        Setting(**rest),
        {"grid": grid, "regions": regions, "solution": rest["solution"]},
    )
    with shared.blaming_lines(typed, _source):
        if not rules.strip():
            raise Slip('"rules" is empty; say what a reader must do', "rules")
        board, clues, areas = _shape(grid, regions, size)
        blocks = {cell for cell, text in clues.items() if text == "#"}
        tools = list(
            _tools([entry] if isinstance(entry, str) else entry, board, clues, symbols, lines_on)
        )
        texts = {cell: text for cell, text in clues.items() if cell not in blocks}
        texts |= _outside(board, top=top, bottom=bottom, left=left, right=right)
        layers = [draw.grid(board, "dashed" if any(t.kind == "lines" for t in tools) else "solid")]
        layers += [draw.walls(board, areas)] * bool(areas) + [draw.blocks(sorted(blocks))] * bool(
            blocks
        )
        entries = [*_cages(cages or [], board), *drawing.read(setting.drawing or [], board)]
        layers = drawing.among([*layers, draw.numbers(texts)], entries)
        rows = read_cells(setting.solution, board) if setting.solution else {}
        solved = _solved(rows, tools, clues) if rows else []
    sheet = draw.picture(board, Digits([], 1), layers)
    solution = [" ".join(rows[cell] for cell in row) for row in board.rows] if rows else None
    return {
        "genre": "board",
        "genre_title": phrase("pencil_board_title"),
        "rules": "",
        "extra_rules": f"{rules.strip()}\n\n{setting.extra_rules}".strip(),
        **setting.credits,
        "proved": False,
        "height": board.height,
        "width": board.width,
        "sheet": sheet,
        "play": _play(board, tools, layers, solved, digest_of(sheet, rules)),
        "clues": {key: value for key, value in typed.items() if value and key != "solution"},
        "solution": solution,
        "solved": solution and _picture(board, layers, solved) | {"label": "; ".join(solution)},
    }


puzzle_identity, text = shared.identity, shared.text


def _shape(
    grid: Rows | None, regions: Rows | None, size: int | str | None
) -> tuple[Board, dict[Place, str], list[list[Place]]]:
    shapes: dict[str, Board] = {}
    clues, areas = dict[Place, str](), list[list[Place]]()
    if grid:
        shapes["grid"], clues = read_grid(grid, str, "text")
    if regions:
        shapes["regions"], areas = read_regions(regions)
    if size is not None:
        found = re.fullmatch(r"([1-9][0-9]?)(?: ?[x×] ?([1-9][0-9]?))?", str(size))
        if not found or max(int(found[1]), int(found[2] or 0)) > limits.PENCIL_SIDE:
            raise Slip(
                f'"size" must be as 7 or "7x5", and at most {limits.PENCIL_SIDE} a side', "size"
            )
        shapes["size"] = Board(int(found[2] or found[1]), int(found[1]))
    if not shapes:
        raise Slip('give a "grid", "regions" or a "size"', "")
    (first, board), *others = shapes.items()
    for key, other in others:
        if other != board:
            sizes = [f"{each.height} rows of {each.width}" for each in (other, board)]
            raise Slip(f'"{key}" has {sizes[0]} cells, but "{first}" has {sizes[1]}', key)
    return board, clues, areas


def _tools(
    entries: list[Entry], board: Board, clues: dict[Place, str], symbols: str, lines_on: str
) -> Iterator[Marks]:
    """Digits and letters are one tool."""
    if not entries:
        raise Slip('"entry" is empty', "entry")
    cells = {cell for cell in board.cells if clues.get(cell) != "#"}
    for kind in dict.fromkeys("digits" if each == "letters" else each for each in entries):
        if kind == "shading":
            yield Shading(cells)
        elif kind == "lines" and lines_on == "edges":
            yield Lines.along(board.edges)
        elif kind == "lines":
            ends = Lines.across(board.inner_edges).ends
            yield Lines.across(edge for edge in ends if cells.issuperset(ends[edge]))
        else:
            own = _symbols(symbols, entries, board)
            yield (marks := Digits(cells - clues.keys(), len(own)))
            marks.symbols = own if own != [*map(str, marks.values)] else ()


def _symbols(typed: str, entries: list[Entry], board: Board) -> list[str]:
    if typed.strip():
        words = re.findall(r"[^\s,]+", typed.upper())
        span = re.fullmatch(r"([0-9]{1,2})-([0-9]{1,2})|([A-Z])-([A-Z])", "".join(words))
        if span and span[1]:
            words = [*map(str, range(int(span[1]), int(span[2]) + 1))]
        elif span:
            words = [*map(chr, range(ord(span[3]), ord(span[4]) + 1))]
        own = [*dict.fromkeys(words if words[1:] or span else "".join(words))]
        if not 0 < len(own) <= SYMBOLS or any(len(each) > 2 or each in "#.-" for each in own):
            raise Slip(
                f'"symbols" must be up to {SYMBOLS}, as in "0-5" or "X O", without # . or -',
                "symbols",
            )
        return own
    side = max(board.height, board.width)
    most = side if 9 < side <= limits.PENCIL_DIGITS and "letters" not in entries else 9
    digits = [*map(str, range(1, most + 1))] * ("digits" in entries)
    return digits + [*ascii_uppercase] * ("letters" in entries)


def _outside(board: Board, **sides: str | list[str | int] | None) -> dict[Place, str]:
    beyond = {
        "top": [(-1, x) for _, x in board.rows[0]],
        "bottom": [(2 * board.height + 1, x) for _, x in board.rows[0]],
        "left": [(y, -1) for y, _ in board.columns[0]],
        "right": [(y, 2 * board.width + 1) for y, _ in board.columns[0]],
    }
    texts: dict[Place, str] = {}
    for key, side in sides.items():
        clues = re.split(r"\s*,\s*|\s+", side.strip()) if isinstance(side, str) else side
        if clues and len(clues) != len(beyond[key]):
            raise Slip(
                f'"{key}" has {len(clues)} clues, but needs {len(beyond[key])}; write . for none',
                key,
            )
        pairs = zip(beyond[key], map(str, clues or ()), strict=False)
        texts |= {at: clue for at, clue in pairs if clue not in ("", ".", "-")}
    return texts


def _cages(cages: list[dict[str, Any]], board: Board) -> Iterator[dict[str, Any]]:
    for number, cage in enumerate(cages, 1):
        with blaming_entry("cages", number, {}):
            own = {"text" if key == "sum" else key: value for key, value in cage.items()}
            try:
                yield from drawing.read([{**own, "kind": "cage"}], board)
            except Slip as error:
                raise ValueError(str(error).partition(": ")[2]) from None


def _solved(
    rows: dict[Place, str], tools: list[Marks], clues: dict[Place, str]
) -> list[tuple[Marks, Solution]]:
    """A cell is its clue or its symbol, then # if it is shaded, then the ways of its lines."""
    kinds = {tool.kind: tool for tool in tools}
    digits, lines = kinds.get("digits"), kinds.get("lines")
    symbols = [*map(str, digits.symbols or digits.values)] if isinstance(digits, Digits) else []
    written, shaded, ways = Solution(), Solution(), dict[Place, str]()
    is_inside = isinstance(lines, Lines) and len(tools) == 1 and "#" in rows.values()
    is_inside &= isinstance(lines, Lines) and any(y % 2 == 0 for (y, _), _ in lines.ends.values())
    for cell, typed in rows.items():
        rest = "" if typed in (".", "-") else typed.removeprefix(clues.get(cell, ""))
        ways[cell] = rest[len(rest.rstrip("nesw#" if is_inside else "nesw")) :] if lines else ""
        rest = rest.removesuffix(ways[cell])
        if "shading" in kinds and rest.endswith("#"):
            shaded[cell], rest = 1, rest[:-1]
        if rest.upper() in symbols and cell not in clues:
            written[cell] = symbols.index(rest.upper()) + 1
        elif rest:
            given = f'the grid has "{clues[cell]}" there' if cell in clues else ""
            cause = given or f'a reader can\'t mark that; see "{"symbols" if symbols else "entry"}"'
            raise slip(cell, f'is "{typed[:20]}", but {cause}', "solution")
    found = {"digits": written, "shading": shaded}
    if isinstance(lines, Lines):
        found["lines"] = read_lines(lines, ways)
    solved = [(tool, {at: found[tool.kind].get(at, 0) for at in tool.places}) for tool in tools]
    if not any(any(solution.values()) for _, solution in solved):
        raise Slip('"solution" has no marks', "solution")
    return solved


def _play(
    board: Board,
    tools: list[Marks],
    layers: list[draw.Layer],
    solved: list[tuple[Marks, Solution]],
    salt: str,
) -> Data:
    """A tool that the solution doesn't use is for notes, and is not checked."""
    first, *more = (
        Telling(sys.modules[__name__], "board", Puzzle(board, tool, [], layers)).play()
        for tool in tools
    )
    used = [number for number, (_, solution) in enumerate(solved) if any(solution.values())]
    seal = sealed(salt, [solved[number] for number in used]) if used else {"hash": ""}
    shorter = [{k: v for k, v in each.items() if k not in ("says", "spoken")} for each in more]
    return first | seal | {"sealed": used, "more": shorter}


def _picture(
    board: Board, layers: list[draw.Layer], solved: list[tuple[Marks, Solution]]
) -> dict[str, Any]:
    drop = max(layer.drop for layer in layers)
    svgs = {marks.kind: draw.marked(marks, solution, drop) for marks, solution in solved}
    pale = f'<g fill-opacity=".45">{svgs.pop("shading", "")}</g>'
    marked = draw.Layer(pale + "".join(svgs.values()), is_clue=False)
    return draw.picture(board, Digits([], 1), [*layers, marked])
