"""What an f-puzzles puzzle only draws, as entries of the parameter `drawing`."""

from collections.abc import Iterator
from typing import Any

from generator.pencil.formats.fpuzzles_parts import Feature, GridEntry, named
from generator.pencil.formats.record import label

KINDS = {"line": "line", "circle": "circle", "rectangle": "square", "text": "text", "cage": "cage"}
# An old link gives a cell's colour by its number.
PALETTE = "#a8a8a8 #000 #ffa0a0 #ffdf61 #feffaf #b0ffb0 #61d060 #d0d0ff #8180f0 #ff08ff #ffd0d0"

Entry = dict[str, Any]


def in_cell(cell: GridEntry, name: str) -> Iterator[Entry]:
    numbered = {str(number): colour for number, colour in enumerate(PALETTE.split())}
    for colour in map(str, cell.c_array or ([] if cell.c is None else [cell.c])):
        if colour.upper() not in ("#FFFFFF", ""):
            yield {"kind": "shade", "cells": name, "colour": numbered.get(colour, colour)}
    if cell.given_pencil_marks:
        yield {"kind": "corner", "cells": name, "text": "".join(map(str, cell.given_pencil_marks))}


def drawn(key: str, part: Feature) -> Iterator[Entry]:
    kind = KINDS[key]
    look: Entry = {"colour": part.font_c if kind == "text" else part.outline_c}
    if kind == "line":
        look["size"] = part.width and part.width / 2
    elif kind == "text":
        look["size"] = (part.size or 1) / 2
    elif kind != "cage":
        look |= {"fill": part.base_c, "size": [part.width or 0.5, part.height or 0.5]}
    look |= {"text": label(part.text), "angle": part.angle}
    for cells in part.lines if kind == "line" else [part.cells]:
        if cells and (kind != "text" or part.text):
            yield {"kind": kind, "cells": named(*cells), **{k: v for k, v in look.items() if v}}


def stand_in(part: Feature) -> Iterator[Entry]:
    """For a constraint that we don't know: its lines, a cage round its cells, and its text."""
    text = {"text": label(part.text)} if part.text else {}
    for line in filter(None, part.lines):
        yield {"kind": "line", "cells": named(*line)}
    if part.cell:
        yield {"kind": "text" if text else "circle", "cells": named(part.cell), **text}
    elif part.cells:
        yield {"kind": "cage", "cells": named(*part.cells), **text}
    elif text and any(part.lines):
        yield {"kind": "corner", "cells": named(next(filter(None, part.lines))[0]), **text}
    if part.direction and part.cell:
        (row, column), way = part.place, part.direction.upper()
        row, column = row + ("D" in way) - ("U" in way), column + ("R" in way) - ("L" in way)
        yield {"kind": "arrow", "cells": f"{named(part.cell)} r{row}c{column}"}
