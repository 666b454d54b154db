"""Print the exact chance of each result of a roll of dice, and the mean.

  3d6, d20, d%, 4dF, d{1,1,2,5}   sums of dice; a Fate die is -1, 0 or 1
  + - * ( ) and whole numbers     arithmetic on independent rolls: 2*d6 is not 2d6
  4d6kh3, 2d20kl1, 4d6dl1         keep, or drop, the highest or lowest
  2d6ro<=2, d6r1                  roll such a die again once; until it is something else
  d6!                             a top face adds another roll, nine more at most
  8d10cs>=8                       count the dice that succeed
  3d6 > 2d10                      1 if it holds, else 0

Put quotes around a roll that has spaces or any of < > ! * ( {.

Example:
  puzzlesite odds 4d6kh3 '3d6 + 2' --at-least 15
"""

import argparse
import re

from generator.commands._common import Parser, print_lines, whole
from generator.errors import InputError
from generator.puzzles import odds, odds_table


def main(argv: list[str]) -> None:
    parser = Parser("odds", __doc__)
    parser.add_argument("rolls", metavar="EXPRESSION", nargs="+", help="a roll, such as 2d6+3")
    parser.add_argument(
        "--at-least", metavar="N", type=_signed, help="print only the chance of N or more"
    )
    # argparse would take a roll such as -d4+5 for a flag, but not after a space.
    args = parser.parse_intermixed_args([re.sub(r"^(?=-[0-9dD(])", " ", arg) for arg in argv])
    try:
        rolls = odds_table.summaries(args.rolls)
    except ValueError as slip:
        raise InputError(str(slip)) from slip
    if args.at_least is None:
        print_lines(odds_table.lines(rolls))
    else:
        print_lines(odds.at_least(roll.ways, args.at_least) for roll in rolls)


def _signed(text: str) -> int:
    text = text.strip()
    try:
        return -whole()(text[1:]) if text.startswith("-") else whole()(text)
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(f"must be a whole number, not {text[:40]!r}") from None
