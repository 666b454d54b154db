"""Nonograms: each row and column's clue is the lengths of its runs of filled squares, in order.

A line is text, with "#" for a filled square, "." for an empty one and "?" for one not yet known.
A grid is all its rows, end to end.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice

from generator.puzzles.cover import TooManyGuessesError

Clue = tuple[int, ...]

GUESSES = 1_000
"""The most to make before handing a puzzle to Z3."""


def runs(line: str) -> Clue:
    """
    >>> runs("##..#.")
    (2, 1)
    """
    return tuple(map(len, re.findall("#+", line)))


def shortest(clue: Clue) -> str:
    """The tightest line that fits a clue, with an empty square at each end."""
    return "." + "".join("#" * run + "." for run in clue)


@lru_cache(maxsize=50_000)
def deduce(line: str, clue: Clue) -> str | None:
    """The line with all that its clue forces, or None if they don't fit.

    A line fits if it is `shortest(clue)` with its empty squares stretched. So each square stands at
    some place in that pattern. A set of places is a whole number, with a bit for each.

    >>> deduce("?????", (4,)), deduce("?#???", (1, 1)), deduce("#?#", (1,))
    ('?###?', '.#.??', None)
    """
    pattern = shortest(clue)
    filled = sum(1 << place for place, square in enumerate(pattern) if square == "#")
    empty = (1 << len(pattern)) - 1 ^ filled
    allowed = {"#": filled, ".": empty, "?": filled | empty}

    places, reachable = 1, []
    for square in line:
        places = (places << 1 | places & empty) & allowed[square]
        reachable.append(places)

    places, known = 1 << len(pattern) - 1, []
    for from_the_start in reversed(reachable):
        places = (places >> 1 | places & empty) & from_the_start
        known.append("." if not places & filled else "?" if places & empty else "#")
    return "".join(reversed(known)) if places else None


class Nonogram:
    def __init__(self, rows: Sequence[Clue], columns: Sequence[Clue]) -> None:
        self.rows, self.columns, self.width = rows, columns, len(columns)
        self.squares = range(len(rows) * self.width)
        across = [slice(start, start + self.width) for start in self.squares[:: self.width]]
        down = [slice(start, None, self.width) for start in range(self.width)]
        self.lines = list(zip(across + down, [*rows, *columns], strict=True))
        """Where each row and each column is in the grid, and its clue."""

    def through(self, square: int) -> set[int]:
        """The two of `lines` that cross at a square."""
        return {square // self.width, len(self.rows) + square % self.width}

    def settle(self, grid: str = "", changed: set[int] | None = None) -> str | None:
        """All that can be found a line at a time, or None if some line can't fit its clue."""
        squares = list(grid or "?" * len(self.squares))
        waiting = changed or set(range(len(self.lines)))
        while waiting:
            where, clue = self.lines[index := waiting.pop()]
            if (after := deduce(before := "".join(squares[where]), clue)) is None:
                return None
            if after != before:
                for square, new in zip(self.squares[where], after, strict=True):
                    if squares[square] != new:
                        squares[square] = new
                        waiting |= self.through(square) - {index}
        return "".join(squares)

    def guessed(self, known: str = "") -> Iterator[str]:
        """Every solution. Guesses follow a `known` one first, as another may well be near it."""
        guesses = 0
        stack: list[tuple[str, set[int] | None]] = [("", None)]
        while stack:
            if not (grid := self.settle(*stack.pop())):
                continue
            if (square := grid.find("?")) < 0:
                yield grid
                continue
            if (guesses := guesses + 1) > GUESSES:
                raise TooManyGuessesError
            for guess in "#." if known[square : square + 1] == "." else ".#":
                stack.append((grid[:square] + guess + grid[square + 1 :], self.through(square)))

    def solutions(self, known: str = "") -> list[str]:
        """None, the only one, or two of several."""
        try:
            return list(islice(self.guessed(known), 2))
        except TooManyGuessesError:
            from generator.puzzles.sat import two_models

            models = two_models(self._clauses(), [square + 1 for square in self.squares])
            return ["".join(".#"[square + 1 in m] for square in self.squares) for m in models]

    def _clauses(self) -> Iterator[list[int]]:
        """A variable says that a square is filled, or that it stands at a place in a pattern."""
        variables = count(len(self.squares) + 1)
        for where, clue in self.lines:
            pattern, squares = shortest(clue), self.squares[where]
            slack = len(squares) + 2 - len(pattern)
            # Square 0 and the one after the last are the empty ones beyond the line's ends.
            at = {
                (index, place): next(variables)
                for place in range(len(pattern))
                for index in range(place, place + slack + 1)
            }
            yield from ([at[0, 0]], [at[len(squares) + 1, len(pattern) - 1]])
            for (index, place), variable in at.items():
                for step in (-1, 1):
                    moves = [step, 0] if pattern[place] == "." else [step]
                    if 0 <= index + step <= len(squares) + 1:
                        next_to = ((index + step, place + move) for move in moves)
                        yield [-variable, *(at[each] for each in next_to if each in at)]
            for index, square in enumerate(squares, 1):
                for sign, mark in ((1, "#"), (-1, ".")):
                    places = (p for p, there in enumerate(pattern) if there == mark)
                    here = [at[index, place] for place in places if (index, place) in at]
                    yield [-sign * (square + 1), *here]
                    yield from ([-variable, sign * (square + 1)] for variable in here)
