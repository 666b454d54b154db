"""Solve a sudoku as a person would, always by the easiest deduction, and grade it by the hardest.

`live` is the set of choices, as in `cover`, that are neither made nor ruled out: the pencil marks.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product
from typing import NamedTuple

from generator.puzzles.cover import members, union
from generator.puzzles.sudoku import Board, Grid, Unit, ways_to_make

LEVELS = ("gentle", "easy", "medium", "hard", "fiendish")
GENTLE_GIVENS = 0.45
"""A gentle puzzle has at least this share of its cells given."""
SEVERAL = 3
"""At each of its steps, at least so many cells could be filled, until fewer are left."""
NAMES = {
    2: ("naked_pair", "hidden_pair", "x_wing"),
    3: ("naked_triple", "hidden_triple", "swordfish"),
}
LEVEL_OF = {
    **dict.fromkeys(("hidden_single", "naked_single"), "easy"),
    **dict.fromkeys(("locked", "cage", "naked_pair", "hidden_pair"), "medium"),
    **dict.fromkeys(("naked_triple", "hidden_triple", "x_wing", "swordfish", "xy_wing"), "hard"),
    "trial": "fiendish",
}


class Step(NamedTuple):
    kind: str
    pattern: int
    """The choices from which it argues. If it strikes out none, it makes this one."""
    struck: int = 0
    units: Sequence[Unit] = ()
    """Where to look."""
    others: Sequence[Unit] = ()
    """The units that it bears on, if they are others."""
    ways: Sequence[tuple[int, ...]] = ()
    """The sets of digits that its cage can still hold."""
    alternatives: int = 0
    """For a single: how many cells could be filled at this point."""


def singles(board: Board, live: int) -> Iterator[Step]:
    """A digit with one place left in a house, or a cell with one digit left."""
    for house in board.houses:
        for places in board.places[house].values():
            if (places & live).bit_count() == 1:
                yield Step("hidden_single", places & live, units=[house])
    for options in board.options:
        if (options & live).bit_count() == 1:
            yield Step("naked_single", options & live)


def confined(
    needs: Sequence[int], others: Sequence[int], live: int, n: int
) -> Iterator[tuple[int, int]]:
    """Find n needs whose live choices all lie in n of the others, which they must then use up.

    Gives those choices, and the rest of the others', which can be struck out.
    """
    reach = {need: {o for o in others if o & need & live} for need in needs if need & live}
    for group in combinations([need for need in reach if len(reach[need]) <= n], n):
        used = set().union(*(reach[need] for need in group))
        if len(used) == n and (struck := union(used) & ~union(group) & live):
            yield union(group) & live, struck


def groups(board: Board, live: int, n: int) -> Iterator[Step]:
    """n cells with only n digits between them, or n digits with only n cells."""
    for house in board.houses:
        cells = [board.options[cell] for cell in house.cells]
        digits = list(board.places[house].values())
        for pattern, struck in confined(cells, digits, live, n):
            yield Step(NAMES[n][0], pattern, struck, [house])
        for pattern, struck in confined(digits, cells, live, n):
            yield Step(NAMES[n][1], pattern, struck, [house])


def fish(board: Board, live: int, n: int) -> Iterator[Step]:
    """n rows in which a digit is held to n columns, or the other way round."""
    rows, columns = ([h for h in board.houses if h.kind == kind] for kind in ("row", "column"))
    for digit in board.digits:
        for both in ((rows, columns), (columns, rows)):
            needs, others = ([board.places[line][digit] for line in lines] for lines in both)
            for pattern, struck in confined(needs, others, live, n):
                used = ([u for u in lines if board.places[u][digit] & pattern] for lines in both)
                yield Step(NAMES[n][2], pattern, struck, next(used), next(used))


def locked(board: Board, live: int, unit: Unit, digits: Iterable[int]) -> Iterator[Step]:
    """The unit must hold each of these digits. Are all its places for one in another unit?"""
    for digit in digits:
        if pattern := board.places[unit][digit] & live:
            for other, places in board.places.items():
                if pattern & places[digit] == pattern and (
                    struck := places[digit] & live ^ pattern
                ):
                    yield Step("locked", pattern, struck, [unit], [other])


def sums(board: Board, live: int, made: int, cage: Unit) -> Iterator[Step]:
    """Which digits can make a cage's sum, and in which of its cells."""

    @cache
    def spread(digits: frozenset[int]) -> int:
        """The choices that some way to put these digits in the cage's first cells would use."""
        used = 0
        for digit in digits:
            choice = board.choice(cage.cells[len(digits) - 1], digit) & (live | made)
            if choice and (rest := spread(digits - {digit}) if digits - {digit} else choice):
                used |= choice | rest
        return used

    ways = ways_to_make(cage.number, len(cage.cells), board.size)
    ways = [way for way in ways if spread(frozenset(way))]
    own = union(board.options[cell] for cell in cage.cells) & live
    if struck := own & ~union(spread(frozenset(way)) for way in ways):
        yield Step("cage", own, struck, [cage], ways=ways)
    needed = (digit for digit in board.digits if all(digit in way for way in ways))
    yield from locked(board, live, cage, needed)


def xy_wings(board: Board, live: int) -> Iterator[Step]:
    """A cell has two digits left. One would force a digit on a second cell, one on a third."""
    pairs = [options & live for options in board.options if (options & live).bit_count() == 2]
    for pivot in pairs:
        left = ([pair & board.allows[n] for pair in pairs if pair != pivot] for n in members(pivot))
        for a, b in product(*([each for each in side if each.bit_count() == 1] for side in left)):
            (cell, digit), (other, same) = board.read(a) + board.read(b)
            struck = live & ~union(board.allows[n] for n in members(a | b))
            if digit == same and cell != other and struck:
                yield Step("xy_wing", a | b, struck, [Unit("cell", 0, board.read(pivot)[0][:1])])


def eliminations(board: Board, live: int, made: int) -> Iterator[Step]:
    """Every deduction that strikes something out, the easiest first."""
    smallest_first = sorted(board.cages, key=lambda cage: len(cage.cells))
    return chain(
        chain.from_iterable(sums(board, live, made, cage) for cage in smallest_first),
        chain.from_iterable(locked(board, live, house, board.digits) for house in board.houses),
        groups(board, live, 2),
        fish(board, live, 2),
        groups(board, live, 3),
        xy_wings(board, live),
        fish(board, live, 3),
    )


def steps(board: Board, grid: Grid, solution: Grid) -> Iterator[Step]:
    """From a grid to its one solution, which is looked at only when no deduction is left."""
    made = union(board.choice(cell, digit) for cell, digit in enumerate(grid) if digit)
    live, needs = board.live(grid) & ~made, board.needs
    while live:
        needs = [left for need in needs if (left := need & live)]
        if forced := {need for need in needs if need.bit_count() == 1}:
            step = next(singles(board, live))._replace(alternatives=len(forced))
        else:
            step = next(eliminations(board, live, made), None) or _trial(board, live, solution)
        yield step
        live &= ~step.struck
        if not step.struck:
            made |= step.pattern
            live &= board.allows[step.pattern.bit_length() - 1] & ~made


def _trial(board: Board, live: int, solution: Grid) -> Step:
    blanks = (cell for cell in board.cells if board.options[cell] & live)
    cell = min(blanks, key=lambda cell: (board.options[cell] & live).bit_count())
    return Step("trial", board.choice(cell, solution[cell]))


def level(grid: Grid, taken: Iterable[Step]) -> str:
    """The level of a puzzle whose steps are these."""
    blanks = grid.count(0)
    hardest = "gentle" if 1 - blanks / len(grid) >= GENTLE_GIVENS else "easy"
    for index, step in enumerate(taken):
        if step.alternatives < max(min(SEVERAL, blanks - index), 1):
            hardest = max(hardest, LEVEL_OF[step.kind], key=LEVELS.index)
        if hardest == "fiendish":
            break
    return hardest
