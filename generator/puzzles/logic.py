"""Logic puzzles: names that take places or values, and clues that rule arrangements out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from math import factorial, prod
from typing import NamedTuple

from generator.puzzles.rules import Domains, Rule, Value, holds

Arrangement = dict[str, Value]  # a value for every name

CAP = 1_000  # counting stops here


class Puzzle(NamedTuple):
    places: Mapping[str, Sequence[str]]  # the names of one list take different places, from 1
    choices: Domains  # each name takes one of its values
    rules: Sequence[Rule] = ()

    @property
    def domains(self) -> Domains:
        """The values that each name may take."""
        lists = self.places.values()
        return {**{n: range(1, len(names) + 1) for names in lists for n in names}, **self.choices}

    @property
    def size(self) -> int:
        """How many arrangements there are before any clue is read."""
        orders = prod(factorial(len(names)) for names in self.places.values())
        return orders * prod(map(len, self.choices.values()))


class Analysis(NamedTuple):
    solutions: list[Arrangement]  # in the order of `arrangements`, as far as the cap
    without: list[int]  # how many solutions there are with each clue dropped, as far as the cap
    cap: int = CAP

    @property
    def idle(self) -> list[int]:
        """The clues, counted from 0, that rule out nothing that the others allow."""
        count = len(self.solutions)
        return [i for i, n in enumerate(self.without) if 0 < count == n < self.cap]


def arrangements(puzzle: Puzzle) -> Iterator[Arrangement]:
    """Every way to give the names their values.

    >>> list(arrangements(Puzzle({"robots": ["Ada", "Bolt"]}, {"wet": [True]})))
    [{'Ada': 1, 'Bolt': 2, 'wet': True}, {'Ada': 2, 'Bolt': 1, 'wet': True}]
    """
    orders = [permutations(range(1, len(names) + 1)) for names in puzzle.places.values()]
    picks = [[(value,) for value in values] for values in puzzle.choices.values()]
    names = list(puzzle.domains)
    for parts in product(*orders, *picks):
        yield dict(zip(names, chain(*parts), strict=True))


def brute_force(puzzle: Puzzle) -> Analysis:
    """Try every clue on every arrangement."""
    solutions = []
    near_misses = [0] * len(puzzle.rules)
    for values in arrangements(puzzle):
        broken = [i for i, rule in enumerate(puzzle.rules) if not holds(rule, values)]
        if not broken:
            solutions.append(values)
        elif len(broken) == 1:
            near_misses[broken[0]] += 1
    without = [min(len(solutions) + misses, CAP) for misses in near_misses]
    return Analysis(solutions[:CAP], without)
