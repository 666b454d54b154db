"""List the numbers from FROM to TO whose neighbouring digits differ by exactly 1.

They start at 1, so 0 is left out.

Example:
  puzzlesite stepping 100 999 --inline
"""

import sys
from collections.abc import Iterable, Iterator

from generator.commands._common import Parser, print_lines, whole
from generator.puzzles import stepping


def main(argv: list[str]) -> None:
    parser = Parser("stepping", __doc__)
    add = parser.add_argument
    add("low", metavar="FROM", type=whole(), help="the start of the range, included")
    add("high", metavar="TO", type=whole(), help="the end of the range, included")
    add("--inline", action="store_true", help="print the numbers on one line, with commas")
    add("--verbose", action="store_true", help="also show each candidate, after ': '")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--count", action="store_true", help="print only how many there are")
    only.add_argument("--nth", metavar="K", type=whole(1), help="print only the Kth in the range")
    args = parser.parse_args(argv)
    low, high = args.low, args.high

    if low > high:
        parser.error(f"FROM must be from 0 to TO, which is {high}")
    if low == 0:
        print("Stepping numbers start at 1, so 0 is left out.", file=sys.stderr)
    if args.count:
        print(stepping.count(low, high))
    elif args.nth:
        if args.nth > (total := stepping.count(low, high)):
            parser.error(f"K must be from 1 to {total}" if total else "this range has no number")
        print(next(stepping.numbers_from(low, high, args.nth - 1)))
    elif args.inline:
        if args.verbose:
            print_lines(f": {candidate}" for candidate in stepping.candidates(low, high))
        _print_inline(stepping.numbers(low, high))
    else:
        print_lines(_with_candidates(low, high) if args.verbose else stepping.numbers(low, high))


def _with_candidates(low: int, high: int) -> Iterator[str]:
    for candidate in stepping.candidates(low, high):
        yield f": {candidate}"
        if candidate.isdigit():
            yield candidate


def _print_inline(numbers: Iterable[int]) -> None:
    separator = ""
    for number in numbers:
        sys.stdout.write(f"{separator}{number}")
        separator = ", "
    if separator:
        print()
