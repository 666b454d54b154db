"""Rules that relate a few digits: any test of two or three, a balance, and a sandwich."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from generator.pencil.board import Place
from generator.pencil.choices import Choices
from generator.pencil.rules.base import Rule, RulePart, numbered
from generator.pencil.rules.machines import Machine
from generator.pencil.rules.numbers import Along
from generator.pencil.solver import Clauses


class Relation(Rule):
    """The digits of each group pass a test. The groups have one size, of at most three cells."""

    kind, suits = "relation", ("digits",)

    def __init__(
        self,
        why: str,
        groups: Iterable[Sequence[Place]],
        test: Callable[..., object],
        at: Place | None = None,
    ) -> None:
        super().__init__(why, at)
        self.groups, self.test = [list(group) for group in groups], test
        self.places = [cell for group in self.groups for cell in group]
        sizes = {len(group) for group in self.groups}
        if len(sizes) > 1 or not sizes <= {1, 2, 3}:
            raise ValueError(f'the groups of "{why}" must each have one, two or three cells')

    def _rows(self, choices: Choices) -> Iterator[tuple[int, ...]]:
        return product(choices.values, repeat=len(self.groups[0]))

    def _whole(self, choices: Choices) -> list[list[int]]:
        groups = (numbered(choices, group) for group in self.groups)
        return [places for places in groups if len(places) == len(self.groups[0])]

    def parts(self, choices: Choices, rules: Sequence[Rule]) -> Iterator[RulePart]:
        if groups := self._whole(choices):
            listed = Listed(frozenset(row for row in self._rows(choices) if self.test(*row)))
            yield from (Lookup(self, choices, places, listed, ()) for places in groups)

    def checks(self, choices: Choices) -> Iterator[dict[str, Any]]:
        if groups := self._whole(choices):
            passes = "".join("01"[bool(self.test(*row))] for row in self._rows(choices))
            yield {"kind": "relation", "groups": groups, "passes": passes}


@dataclass(frozen=True)
class Listed:
    """Its state is the values so far."""

    rows: frozenset[tuple[int, ...]]
    start = ()

    def step(self, state: tuple[int, ...], value: int) -> tuple[int, ...]:
        return (*state, value)

    def accepts(self, state: tuple[int, ...]) -> bool:
        return state in self.rows


class Lookup(Machine):
    automaton: Listed

    def encode(self, clauses: Clauses) -> None:
        """For a pair it is enough that each digit has a partner, which takes far fewer clauses."""
        if len(set(self.places)) != 2 or len(self.places) != 2:
            return super().encode(clauses)
        shifts, rows = self.choices.shifts, self.automaton.rows
        for way in (1, -1):
            own, other = self.places[::way]
            for value, shift in shifts.items():
                partners = (s + other for v, s in shifts.items() if (value, v)[::way] in rows)
                clauses.add(
                    [-clauses.literals[shift + own], *(clauses.literals[p] for p in partners)]
                )
        return None


class Balance(Along):
    """The `parts` add up to the number that the digits of the `whole` spell."""

    kind, suits = "relation", ("digits",)

    def __init__(self, why: str, whole: Sequence[Place], parts: Sequence[Place]) -> None:
        super().__init__(why, [*whole, *parts], None)
        self.weights = (*(10**n for n in reversed(range(len(whole)))), *[-1] * len(parts))

    def parts(self, choices: Choices, rules: Sequence[Rule]) -> Iterator[RulePart]:
        places, groups = numbered(choices, self.places), self.groups(choices, rules)
        yield Working(self, choices, places, Weighing(self.weights, choices.values[-1]), groups)

    def checks(self, choices: Choices) -> Iterator[dict[str, Any]]:
        places = numbered(choices, self.places)
        yield {"kind": "sum", "places": places, "total": 0, "weights": self.weights}


@dataclass(frozen=True)
class Weighing:
    """Its state is the position, and what is still owed."""

    weights: tuple[int, ...]
    most: int
    start = (0, 0)

    def step(self, state: tuple[int, int], value: int) -> tuple[int, int] | None:
        position, owed = state[0] + 1, state[1] + self.weights[state[0]] * value
        return (position, owed) if 0 <= owed <= self.most * self.weights.count(-1) else None

    def accepts(self, state: tuple[int, int]) -> bool:
        return state[1] == 0


class Sandwich(Along):
    """In a line that has every digit once, those between the least and the greatest add up so."""

    kind, suits = "relation", ("digits",)

    def __init__(self, why: str, cells: Iterable[Place], total: int, at: Place) -> None:
        super().__init__(why, cells, at)
        self.total = total

    def parts(self, choices: Choices, rules: Sequence[Rule]) -> Iterator[RulePart]:
        places, groups = numbered(choices, self.places), self.groups(choices, rules)
        yield Working(self, choices, places, Filling(self.total, choices.values[-1]), groups)

    def checks(self, choices: Choices) -> Iterator[dict[str, Any]]:
        yield {"kind": "sandwich", "places": numbered(choices, self.places), "total": self.total}


@dataclass(frozen=True)
class Filling:
    """Its state is how many crusts it has met, and the sum since the first."""

    total: int
    most: int
    start = (0, 0)

    def step(self, state: tuple[int, int], value: int) -> tuple[int, int] | None:
        crusts, total = state
        if value in (1, self.most):
            return (crusts + 1, 0) if (crusts, total) in ((0, 0), (1, self.total)) else None
        total += value * (crusts == 1)
        return (crusts, total) if total <= self.total else None

    def accepts(self, state: tuple[int, int]) -> bool:
        return state[0] == 2


class Working(Machine):
    cost = 5

    def strain(self, alive: int) -> int:
        """Many open cells are harder to work through."""
        blanks = self.look & ~self.choices.where(self.choices.sure(alive))
        return 1 if blanks.bit_count() <= 2 else 2
