"""List the balanced words of N pairs of brackets in order, with 0 to open and 1 to close.

Example:
  puzzlesite dyck 3 --parens
"""

from collections.abc import Iterable

from generator.commands._common import Parser, print_lines, whole
from generator.puzzles import dyck

MOST_LISTED = 1_000_000
MOST_COUNTED = 100_000


def main(argv: list[str]) -> None:
    parser = Parser("dyck", __doc__)
    parser.add_argument("n", metavar="N", type=whole(0, MOST_LISTED), help="the number of pairs")
    parser.add_argument("--parens", action="store_true", help="write ( and ) for 0 and 1")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--count", action="store_true", help="print only how many words there are")
    only.add_argument("--nth", metavar="K", type=whole(1), help="print only the Kth word")
    args = parser.parse_args(argv)

    if (args.count or args.nth) and args.n > MOST_COUNTED:
        parser.error(f"with --count or --nth, N must be from 0 to {MOST_COUNTED}")
    if args.count:
        print(dyck.count(args.n))
        return
    if args.nth and args.nth > (total := dyck.count(args.n)):
        parser.error(f"K must be from 1 to {total}")
    lines: Iterable[str] = [dyck.nth(args.n, args.nth - 1)] if args.nth else dyck.pages(args.n)
    print_lines(map(dyck.brackets, lines) if args.parens else lines)
