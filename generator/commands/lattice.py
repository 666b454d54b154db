"""Draw every path from the top left of a grid of points to the bottom right.

A path moves right or down, and stays on or above the diagonal.

Example:
  puzzlesite lattice --pass --diag 3
"""

from collections.abc import Iterable

from generator.commands._common import Parser, print_lines, whole
from generator.puzzles import lattice
from generator.puzzles.lattice import MOST_POINTS_TO_JUMP

SIZE = whole(1, 100_000)


def main(argv: list[str]) -> None:
    parser = Parser("lattice", __doc__)
    add = parser.add_argument
    add("rows", metavar="ROWS", type=SIZE, help="points down the side")
    add("columns", metavar="COLUMNS", type=SIZE, nargs="?", help="points across (default: ROWS)")
    add("--pass", dest="cross", action="store_true", help="let paths cross the diagonal")
    add("--diag", action="store_true", help="allow diagonal moves too")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--count", action="store_true", help="count the paths to each point instead")
    only.add_argument("--nth", metavar="K", type=whole(1), help="draw only the Kth path")
    args = parser.parse_intermixed_args(argv)
    grid = lattice.Grid(args.rows, args.columns or args.rows, args.cross, args.diag)

    if args.count:
        print_lines("\t".join(map(str, row)) for row in lattice.table(grid))
        return
    paths: Iterable[lattice.Path] = lattice.paths(grid)
    if args.nth:
        if grid.rows * grid.columns > MOST_POINTS_TO_JUMP:
            parser.error(f"with --nth, ROWS times COLUMNS must be from 1 to {MOST_POINTS_TO_JUMP}")
        if args.nth > (total := lattice.count(grid)):
            parser.error(f"K must be from 1 to {total}" if total else "this grid has no path")
        paths = [lattice.nth(grid, args.nth - 1)]
    for path in paths:
        print_lines(lattice.drawing(path))
        print()
