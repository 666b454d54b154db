"""Skyscrapers: fill a Latin square of heights, so that each clue counts the towers that it sees.

Sides are read from left to right, or downwards. A cell of `solution` is a digit.
"""

from typing import Annotated

from generator.pencil.formats.notation import one_row
from generator.pencil.kit import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Board,
    Place,
    Puzzle,
    Rows,
    Sees,
    Slip,
    about,
    draw,
    go,
    latin_square,
    number,
    read_grid,
    slip,
)

EXAMPLE = """
top = "3 . ."
left = ". 2 ."
right = ". . 3"
"""
Side = str | list[int | str] | None


def puzzle(
    top: Annotated[Side, about("The clues above the grid, with . for none")] = None,
    bottom: Annotated[Side, about("Those below it")] = None,
    left: Annotated[Side, about("Those to its left")] = None,
    right: Annotated[Side, about("Those to its right")] = None,
    grid: Annotated[Rows | None, about("Any given heights")] = None,
) -> Puzzle:
    texts = {"top": top, "bottom": bottom, "left": left, "right": right}
    read = {key: _heights(one_row(text), key) for key, text in texts.items() if text}
    if grid:
        read["grid"] = _heights(grid, "grid")
    if not read:
        raise Slip('give the clues as "top", "bottom", "left" and "right"')
    first, size = next((key, shape.width) for key, (shape, _) in read.items())
    for key, (shape, heights) in read.items():
        if shape.width != size:
            raise Slip(f'"{key}" has a length of {shape.width}, but "{first}" has {size}', key)
        for at in (at for at in heights if heights[at] > size):
            raise slip(at, f"is {heights[at]}, but the tallest tower is {size}", key)
    board, given = read.pop("grid", (Board(size, size), {}))
    digits, rules = latin_square(board, given)
    views = {
        "top": (board.columns, NORTH),
        "bottom": ([column[::-1] for column in board.columns], SOUTH),
        "left": (board.rows, WEST),
        "right": ([row[::-1] for row in board.rows], EAST),
    }
    clues = {}
    for key, (_, counts) in read.items():
        lines, out = views[key]
        for (_, x), count in counts.items():
            clues[at := go(lines[x // 2][0], out, 2)] = count
            rules.append(Sees("clue", lines[x // 2], count, at))
    layers = [draw.grid(board), draw.numbers(clues)]
    return Puzzle(board, digits, rules, layers, facts={"most": size})


def _heights(text: Rows, key: str) -> tuple[Board, dict[Place, int]]:
    """0 is a blank too."""
    shape, heights = read_grid(text, number(0, 99), "a number", key)
    return shape, {at: height for at, height in heights.items() if height}
