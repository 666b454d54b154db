"""The routes across a grid, and the calls that plain recursion makes with and without a cache.

A route goes RIGHT blocks right and UP blocks up, in any order. There is one if
either is 0; otherwise routes(r, u) = routes(r - 1, u) + routes(r, u - 1).
The calls are worked out, not made.

Example:
  puzzlesite routes 3 2
"""

from generator.commands._common import Parser, whole
from generator.puzzles.ahead import LARGEST_SIDE, routes


def main(argv: list[str]) -> None:
    parser = Parser("routes", __doc__)
    for name in ("right", "up"):
        blocks = f"blocks, 0 to {LARGEST_SIDE}"
        parser.add_argument(name, metavar=name.upper(), type=whole(0, LARGEST_SIDE), help=blocks)
    args = parser.parse_args(argv)
    print(routes(args.right, args.up).report(f"routes({args.right}, {args.up})"))
