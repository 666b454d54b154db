"""Lucky Winner: two players take turns to take a coin from either end of a row."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle
from typing import Literal, NamedTuple

Row = Sequence[int]  # the coins, in pence
Span = range  # the positions of the coins that are still on the table
End = Literal["left", "right"]
Strategy = Callable[[Span], End]

COINS = (1, 2, 5, 10, 20, 50, 100, 200)
LONGEST = 3_000  # perfect play keeps a number for every span of the row
DEAREST = 10**11


class Move(NamedTuple):
    span: Span
    end: End

    @property
    def position(self) -> int:
        return self.span[0 if self.end == "left" else -1]

    @property
    def rest(self) -> Span:
        return self.span[1:] if self.end == "left" else self.span[:-1]


def greedy(row: Row) -> Strategy:
    """Take the dearer end, or the right one on a tie."""
    return lambda span: "left" if row[span[0]] > row[span[-1]] else "right"


def leads(row: Row) -> list[list[int]]:
    """lead[n][i]: how far the player to move finishes ahead, on the n coins from position i.

    >>> leads([5, 20, 2])
    [[0, 0, 0, 0], [5, 20, 2], [15, 18], [-13]]
    """
    lead = [[0] * (len(row) + 1)]
    for n in range(1, len(row) + 1):
        shorter = lead[-1]
        take_left = [coin - reply for coin, reply in zip(row, shorter[1:], strict=False)]
        take_right = [coin - reply for coin, reply in zip(row[n - 1 :], shorter, strict=False)]
        lead.append(list(map(max, take_left, take_right)))
    return lead


class Perfect:
    """The strategy that ends with the most against any reply. It takes the right end on a tie."""

    def __init__(self, row: Row) -> None:
        if len(row) > LONGEST:
            raise ValueError(f"a row of {len(row):,} coins is past the limit of {LONGEST:,}")
        self.row, self.lead = row, leads(row)

    def __call__(self, span: Span) -> End:
        return "left" if self.cost(Move(span, "right")) else "right"

    def cost(self, move: Move) -> int:
        """The pence that a move gives away, if both sides play perfectly afterwards."""
        span, rest = move.span, move.rest
        lead = self.row[move.position] - self.lead[len(rest)][rest.start]
        return (self.lead[len(span)][span.start] - lead) // 2


def against_greed(row: Row) -> Strategy:
    """The second player's best reply to an opener who is known to be greedy throughout."""
    most = [[0] * (len(row) + 1)]  # most[n][i]: its haul from the n coins from position i
    for n in range(1, len(row) + 1):
        ends = zip(row, row[n - 1 :], most[-1][1:], most[-1], strict=False)
        if (len(row) - n) % 2:
            most.append([max(a + after_a, b + after_b) for a, b, after_a, after_b in ends])
        else:
            most.append([after_a if a > b else after_b for a, b, after_a, after_b in ends])

    def haul(move: Move) -> int:
        return row[move.position] + most[len(move.rest)][move.rest.start]

    return lambda span: "left" if haul(Move(span, "left")) > haul(Move(span, "right")) else "right"


def play(row: Row, first: Strategy, second: Strategy) -> Iterator[Move]:
    """The moves of a game. The last coin leaves nothing to choose, so nobody is asked."""
    span = range(len(row))
    turns = cycle([first, second])
    while span:
        move = Move(span, next(turns)(span) if len(span) > 1 else "right")
        yield move
        span = move.rest


def totals(row: Row, moves: Iterable[Move]) -> tuple[int, int]:
    """What the first and second players took.

    >>> row = [100, 50, 1, 10, 5, 20, 200, 2]
    >>> totals(row, play(row, Perfect(row), Perfect(row)))
    (306, 82)
    """
    taken = [row[move.position] for move in moves]
    return sum(taken[::2]), sum(taken[1::2])


def label(pence: int) -> str:
    """A coin's name.

    >>> [label(pence) for pence in (50, 200, 250)]
    ['50p', '£2', '£2.50']
    """
    return f"{pence}p" if pence < 100 else f"£{pence // 100}.{pence % 100:02}".removesuffix(".00")


def value(coin: int | str) -> int:
    """A coin's worth in pence, from its name.

    >>> [value(coin) for coin in (5, "5", "50p", "£2", "£2.5")]
    [5, 5, 50, 200, 250]
    """
    text = str(coin).strip()
    pattern = r"([0-9]{1,12}) ?[pP]?|£ ?([0-9]{1,10})(?:\.([0-9]{1,2}))?"
    if match := re.fullmatch(pattern, text):
        pence = int(match[1] or match[2] + (match[3] or "").ljust(2, "0"))
        if pence <= DEAREST:
            return pence
    raise ValueError(f"a coin is from 0p to {label(DEAREST)}, as in 5, 5p or £2, not {text[:40]!r}")
