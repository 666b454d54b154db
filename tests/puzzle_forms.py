"""Small puzzles of our own, as other programs keep them."""

import json

import puz

from generator.pencil.formats import lzstring

from support import cli

GRID, SOLVED = "1....4.2.14...2.", "1234341221434321"
ROWS = ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]
NON = """title "Tom &amp; a cup"
by "A. Setter"
width 3
height 3

rows
1,1
3
0

columns
2
1
2

goal "101111000"
"""


def fpuzzle(givens=GRID, start="https://www.f-puzzles.com/?load=", cells=(), **keys):
    """A link. `cells` has more keys for some cells, by their index."""
    size = int(len(givens) ** 0.5)
    flat = [{"value": int(each), "given": True} if each != "." else {} for each in givens]
    for index, more in dict(cells).items():
        flat[index] |= more
    grid = [flat[first : first + size] for first in range(0, len(flat), size)]
    return start + lzstring.pack(json.dumps({"size": size, "grid": grid, **keys}))


def across_lite(solution="CABU.EPIG", change=lambda puzzle: None):
    """The bytes of a .puz file."""
    puzzle = puz.Puzzle()
    puzzle.width = puzzle.height = 3
    puzzle.solution, puzzle.fill = solution, "".join("-."[each == "."] for each in solution)
    puzzle.title, puzzle.author = "Small", "by A. Setter"
    puzzle.clues = ["Taxi (3)", "Trophy", "Plead", "Sty dweller"]
    change(puzzle)
    return puzzle.tobytes()


def ipuz(**keys):
    document = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1"],
        "title": "Small",
        "dimensions": {"width": 3, "height": 3},
        "puzzle": [[1, 0, 2], [0, "#", 0], [3, 0, 0]],
        "solution": [[*"CAB"], [*"U#E"], [*"PIG"]],
        "clues": {
            "Across": [[1, "Taxi"], ["3", "Sty dweller"]],
            "Down": [[1, "Trophy"], [2, "Plead"]],
        },
    }
    return json.dumps(document | keys)


def proved(folder, content, name="puzzles.txt", *flags):
    """What `prove --json` says of each puzzle in a file, and all that it remarks."""
    file = folder / name
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    result = cli("prove", file, "--json", *flags)
    assert "unexpected " not in result.err, result.err
    return [*map(json.loads, result.out.splitlines())], result.err.replace(f"{file}:", "")
