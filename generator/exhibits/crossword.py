"""A crossword, American or cryptic, from a `file` or from a `grid` and its clues.

Every entry must have a clue, every clue an entry, and a length such as (4,3) must fit.

Fields: `solution`, as rows with # for a block; and `across` and `down`, from number to clue.
`links` has the parts of each clue that covers several entries, in order.
"""

from functools import partial
from typing import Annotated, Any

from generator.cache.files import digest_of
from generator.exhibits import Data, about
from generator.pencil import draw, drawing, shapes
from generator.pencil.board import Place
from generator.pencil.exhibit import blaming_lines, words_of
from generator.pencil.formats.crossword_text import WAYS, Cluing, Squares
from generator.pencil.formats.notation import Rows, Slip
from generator.pencil.marks import Digits
from generator.pencil.setting import Setting, seal, with_setting

EXAMPLE = """
grid = ["CAB", "U#E", "PIG"]
across = {1 = "Taxi (3)", 3 = "Sty dweller (3)"}
down = {1 = "Trophy (3)", 2 = "Plead (3)"}
"""
SPOILERS = ("solution", "solved", "grid")

Clues = Annotated[
    dict[str, str] | Rows, about("From number to clue, or lines that each start with a number")
]


@partial(with_setting, without="solution")
def exhibit(
    file: Annotated[
        str, about("A .puz, an .ipuz, or Across Lite's text, in place of the rest")
    ] = "",
    grid: Annotated[Rows, about("The answers, with # for a block")] = "",
    across: Clues = "",
    down: Clues = "",
    _source: str = "",
    **rest: Any,
) -> Data:
    """generator/figures/elsewhere.py reads any `file`, and gives what it holds."""
    setting = Setting(**rest)
    with blaming_lines({"grid": grid}, _source):
        if not grid:
            raise Slip('give a "file", or else the answers as "grid", with their clues')
        squares = Squares(grid)
        cluing = Cluing(squares, {"across": across, "down": down})
        layers = drawing.among(_layers(squares), drawing.read(setting.drawing or [], squares.board))
    board, letters, given = squares.board, squares.letters, squares.having("!")
    clues, order = {way: cluing.of(way) for way in WAYS}, [*cluing.entries]
    blank, places = Digits([], 1), {cell: place for place, cell in enumerate(letters)}
    sheet = draw.picture(board, blank, layers)
    rows = [" ".join(letters.get(cell, "#") for cell in row) for row in board.rows]
    written = _letters({cell: text for cell, text in letters.items() if cell not in given})
    filled = draw.Layer(f'<g style="color:{draw.ACCENT}">{written}</g>')
    return {
        **setting.credits,
        "extra_rules": setting.extra_rules.strip(),
        "height": board.height,
        "width": board.width,
        **clues,
        "links": [
            [{"way": way, "number": str(number)} for way, number in parts]
            for parts in cluing.links.values()
        ],
        "sheet": sheet,
        "play": {
            "places": [*letters],
            "given": [[places[cell], letters[cell]] for cell in given],
            "entries": [[*map(places.get, entry.cells)] for entry in squares.entries],
            "links": [[*map(order.index, dict.fromkeys(parts))] for parts in cluing.links.values()],
            "leads": [order.index(cluing.lead(key)) for key in order],
            **seal(digest_of(sheet, clues), ",".join(letters.values())),
        },
        "solution": rows,
        "solved": draw.picture(board, blank, [*layers, filled]) | {"letters": [*letters.values()]},
    }


def puzzle_identity(data: Data) -> list[str]:
    return [f"crossword {data['solution']}"]


def text(data: Data) -> str:
    lines = words_of(data)
    later = {
        (first["way"], first["number"]): "".join(f",{p['number']}{p['way'][0]}" for p in parts)
        for first, *parts in data["links"]
    }
    for way in WAYS:
        lines += ["", f"{way.capitalize()}:"]
        lines += (f"{n:>3}{later.get((way, n), '')} {clue}" for n, clue in data[way].items())
    return "\n".join(
        lines + (["", "Solution:", *data["solution"]] if data["solution"] else [])
    ).strip("\n")


def _layers(grid: Squares) -> list[draw.Layer]:
    board, inner = grid.board, {*grid.board.inner_edges}
    rings = "".join(shapes.disc(cell, 19, "none", shapes.INK, 0.8) for cell in grid.having("@"))
    bars = "".join(shapes.wall(edge) for edge in sorted(grid.bars & inner))
    numbers = {entry.cells[0]: entry.number for entry in grid.entries}
    labels = "".join(
        shapes.text((y - 0.66, x - 0.91), n, 11, anchor="start") for (y, x), n in numbers.items()
    )
    return [
        draw.grid(board),
        draw.blocks(cell for cell in board.cells if cell not in grid.letters),
        draw.Layer(rings + bars, is_clue=False),
        draw.Layer(labels + _letters({cell: grid.letters[cell] for cell in grid.having("!")})),
    ]


def _letters(letters: dict[Place, str]) -> str:
    sizes = {cell: min(25, 54 // len(text)) for cell, text in letters.items()}
    return "".join(shapes.text((y + 0.2, x), letters[y, x], sizes[y, x]) for y, x in letters)
