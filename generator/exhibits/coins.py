"""A row of coins for Lucky Winner: the best line of play, and where a greedy opener goes wrong.

Fields: `first` and `second`, the totals under perfect play, with its `moves`; `greedy_first` and
`greedy_second`, the totals when a greedy opener meets the best reply, with its `greedy_moves`;
`row`, in pence.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from generator.exhibits import Data, InputError, Limit, Start, about
from generator.puzzles.coins import Move, Perfect, against_greed, greedy, label, play, totals, value

EXAMPLE = 'row = ["£1", "50p", "1p", "10p", "5p", "20p", "£2", "2p"]'
GAMES = {"Perfect play": "", "Greedy opener, best reply": "greedy_"}  # and their fields' prefix


def exhibit(
    row: Annotated[list[int | str], about('Up to 3,000 coins, in pence or as in "50p" and "£2"')],
    start: Start = 1,
    limit: Limit = 24,
) -> Data:
    if not row:
        raise InputError("the row needs at least one coin")
    coins = [value(coin) for coin in row]
    perfect = Perfect(coins)
    best = list(play(coins, perfect, perfect))

    @cache
    def hasty() -> list[Move]:
        return list(play(coins, greedy(coins), against_greed(coins)))

    def turns(moves: list[Move]) -> list[Data]:
        scores = [0, 0]
        found: list[Data] = []
        for turn, move in enumerate(moves):
            scores[turn % 2] += coins[move.position]
            found.append(
                {
                    "turn": turn + 1,
                    "player": "second" if turn % 2 else "first",
                    "end": move.end,
                    "position": move.position,
                    "span": [move.span.start, move.span.stop],
                    "coin": label(coins[move.position]),
                    "total": scores[turn % 2],
                    "cost": perfect.cost(move),
                }
            )
        return found

    first, second = totals(coins, best)
    window = slice(start - 1, start - 1 + limit)
    return {
        "row": coins,
        "labels": map(label, coins),
        "count": len(coins),
        "first": first,
        "second": second,
        "greedy_first": lambda: totals(coins, hasty())[0],
        "greedy_second": lambda: totals(coins, hasty())[1],
        "mistake": lambda: next((turn for turn in turns(hasty())[::2] if turn["cost"]), None),
        "moves": lambda: turns(best)[window],
        "greedy_moves": lambda: turns(hasty())[window],
    }


def text(data: Data) -> str:
    lines = [f"Coins: {', '.join(data['labels'])}"]
    for title, prefix in GAMES.items():
        lines += ["", f"{title}: {data[prefix + 'first']}p to {data[prefix + 'second']}p"]
        for move in data[prefix + "moves"]:
            line = "{turn:>4}. {player:<6} takes {coin} from the {end}".format_map(move)
            slip = move["cost"] and move["player"] == "first"
            lines.append(f"{line}, giving away {move['cost']}p" if slip else line)
        if len(data["moves"]) < data["count"]:
            lines.append(f"({len(data['moves'])} of {data['count']} moves)")
    return "\n".join(lines)


def csv(data: Data) -> Iterator[list[object]]:
    columns = ["turn", "player", "end", "coin", "total", "cost"]
    yield ["game", *columns]
    for title, prefix in GAMES.items():
        for move in data[prefix + "moves"]:
            yield [title, *(move[column] for column in columns)]
