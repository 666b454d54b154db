"""What a genre is written with. A site's own genres import these names too: see docs/genres.md."""

from generator.pencil import draw
from generator.pencil.board import EAST, NORTH, SOUTH, WAYS, WEST, Board, Place, go, sides, sight
from generator.pencil.formats.notation import Rows, Slip, number, read_grid, read_regions, slip
from generator.pencil.marks import Digits, Lines, Shading, Solution
from generator.pencil.puzzle import Puzzle
from generator.pencil.rules.base import Implied, Rule
from generator.pencil.rules.counting import Apart, Count, Distinct
from generator.pencil.rules.islands import Islands
from generator.pencil.rules.joining import Connected, Loop
from generator.pencil.rules.latin import latin_square
from generator.pencil.rules.numbers import Cage, Runs, Sees, Sum
from generator.pencil.rules.patterns import Either, Rectangles
from generator.pencil.rules.relations import Relation
from generator.schema import about

__all__ = [
    "EAST",
    "NORTH",
    "SOUTH",
    "WAYS",
    "WEST",
    "Apart",
    "Board",
    "Cage",
    "Connected",
    "Count",
    "Digits",
    "Distinct",
    "Either",
    "Implied",
    "Islands",
    "Lines",
    "Loop",
    "Place",
    "Puzzle",
    "Rectangles",
    "Relation",
    "Rows",
    "Rule",
    "Runs",
    "Sees",
    "Shading",
    "Slip",
    "Solution",
    "Sum",
    "about",
    "draw",
    "go",
    "latin_square",
    "number",
    "read_grid",
    "read_regions",
    "sides",
    "sight",
    "slip",
]
