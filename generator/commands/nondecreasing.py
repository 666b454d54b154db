"""List the numbers whose digits never go down: 0, 1, ... 9, 11, 12, ... 19, 22, 23, ...

Example:
  puzzlesite nondecreasing 100
"""

from generator.commands._common import Parser, print_lines, whole
from generator.puzzles import nondecreasing

FURTHEST_POWER = 50  # the 10^50-th number has over a million digits


def main(argv: list[str]) -> None:
    parser = Parser("nondecreasing", __doc__)
    add = parser.add_mutually_exclusive_group().add_argument
    add("count", metavar="COUNT", type=whole(), nargs="?", help="how many (default: no end)")
    add("--nth", metavar="K", type=whole(1), help="print only the Kth number")
    args = parser.parse_args(argv)

    if args.nth:
        if args.nth > 10**FURTHEST_POWER:
            parser.error(f"K must be from 1 to 10^{FURTHEST_POWER}")
        print(nondecreasing.nth(args.nth - 1))
    elif args.count is None:
        print_lines(nondecreasing.numbers())
    else:
        numbers = nondecreasing.numbers()
        print_lines(next(numbers) for _ in range(args.count))
