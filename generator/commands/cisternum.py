"""Write numbers from 0 to 9999 as Cistercian numerals, in ASCII art, side by side.

Example:
  puzzlesite cisternum -v 2024 07 16
"""

from generator.commands._common import Parser, print_lines, whole
from generator.puzzles.cistercian import LARGEST, side_by_side


def main(argv: list[str]) -> None:
    parser = Parser("cisternum", __doc__, short_help=False)
    direction = parser.add_mutually_exclusive_group()
    direction.add_argument(
        "-h", "--horizontal", action="store_true", help="lay the stem flat (the default)"
    )
    direction.add_argument("-v", "--vertical", action="store_true", help="stand the stem upright")
    parser.add_argument(
        "numbers",
        metavar="NUMBER",
        nargs="+",
        type=whole(0, LARGEST),
        help=f"from 0 to {LARGEST}; leading zeros are allowed",
    )
    args = parser.parse_intermixed_args(argv)
    print_lines(side_by_side(args.numbers, args.vertical))
