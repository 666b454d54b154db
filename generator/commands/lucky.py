"""Play Lucky Winner against the computer.

Coins lie in a row. Each turn takes the coin at one end, and the larger total wins.
Answer L or R when asked.

Example:
  puzzlesite lucky --coins 10p,1p,5p,£1,50p,2p,£2,20p --first player --computer perfect
"""

import argparse
import random
import re
import sys

from generator.commands._common import Parser, whole
from generator.errors import InputError
from generator.puzzles.coins import COINS, End, Perfect, Row, Span, greedy, label, play, value

SIDES = ("player", "computer")
ANSWERS: dict[str, End] = {"l": "left", "left": "left", "r": "right", "right": "right"}


def main(argv: list[str]) -> None:
    parser = Parser("lucky", (__doc__ or "").replace("£1", name(100)).replace("£2", name(200)))
    add = parser.add_argument
    add("--coins", metavar="LIST", type=coin_list, help="the row (default: eight coins, shuffled)")
    add("--first", choices=SIDES, help="who starts (default: either, at random)")
    add("--computer", choices=("greedy", "perfect"), default="greedy", help="(default: greedy)")
    add("--seed", metavar="N", type=whole(), help="make the same random choices every time")
    add("--verbose", action="store_true", help="tell who starts and the coins' values")
    args = parser.parse_args(argv)

    chance = random if args.seed is None else random.Random(args.seed)
    row = args.coins or chance.sample(COINS, len(COINS))
    first = args.first or chance.choice(SIDES)
    try:
        computer = Perfect(row) if args.computer == "perfect" else greedy(row)
    except ValueError as error:
        parser.error(f"with --computer perfect, {error}")
    if args.verbose:
        print(f": The {first} starts")
        print(f": Values in pence: {', '.join(map(str, row))}")

    sides = SIDES if first == "player" else SIDES[::-1]
    strategies = {"player": ask, "computer": computer}
    scores = dict.fromkeys(SIDES, 0)
    show(row)
    for turn, move in enumerate(play(row, *(strategies[side] for side in sides))):
        side, coin = sides[turn % 2], row[move.position]
        scores[side] += coin
        print("You choose" if side == "player" else "The Computer chooses", name(coin))
        print(f"Player: {scores['player']} p\nComputer: {scores['computer']} p\n")
        if move.rest:
            show(row[move.rest.start : move.rest.stop])
    lead = scores["player"] - scores["computer"]
    print("Player won" if lead > 0 else "Computer won" if lead < 0 else "Nobody won")


def coin_list(text: str) -> list[int]:
    text = text.replace("\udca3", "£")  # as a Latin-1 terminal sends it
    try:
        return [value(coin) for coin in re.split(r"\s*,\s*|(?<!£)\s+(?![pP])", text.strip(" ,"))]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def name(coin: int) -> str:
    """A coin's label, in pence where the terminal has no pound sign."""
    return label(coin) if "£".encode(sys.stdout.encoding or "utf-8", "ignore") else f"{coin}p"


def show(row: Row) -> None:
    print(f"Available Coins: {', '.join(map(name, row))}.")


def ask(_: Span) -> End:
    while True:
        print("Do you want the Left (L) or the Right (R): ", end="", flush=True)
        line = sys.stdin.buffer.readline(1_000).decode("utf-8-sig", "replace")
        if not (line and sys.stdin.isatty()):
            print(line.strip())  # a terminal would have shown the answer and ended the line
        if not line:
            raise InputError("the input ended before the game did; answer L or R for each turn")
        if end := ANSWERS.get(line.strip().lower()):
            return end
