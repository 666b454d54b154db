"""Clauses for a SAT solver, CaDiCaL, with a budget that counts its steps and not the time."""

from collections.abc import Sequence

from generator import limits
from generator.errors import InputError
from generator.pencil.choices import Choices, bits


class PastBudget(InputError):
    def __init__(self, count: int, what: str) -> None:
        advice = "give it more clues, or a smaller grid"
        super().__init__(f"proving this is past the solver's limit of {count:,} {what}; {advice}")


class Clauses:
    """A variable is a positive number, and its negation the negative one. Close it after use."""

    def __init__(self, choices: Choices) -> None:
        from pysat.solvers import Cadical195  # type: ignore[import-untyped]

        self._solver = Cadical195()
        self._clauses = self._calls = 0
        self._conjunctions: dict[int, int] = {}
        size = choices.size
        if len(choices.values) == 2:  # one variable serves for both
            self._top = size
            self.literals = [*range(-1, -size - 1, -1), *range(1, size + 1)]
        else:
            self._top = size * len(choices.values)
            self.literals = list(range(1, self._top + 1))
            for place in range(size):
                self.between(self.literals[place::size], 1, 1)

    def close(self) -> None:
        self._solver.delete()

    def new(self) -> int:
        self._top += 1
        return self._top

    def of(self, mask: int) -> list[int]:
        """A literal for each of these choices."""
        return [self.literals[bit] for bit in bits(mask)]

    def add(self, *clauses: Sequence[int]) -> None:
        """Each clause has a literal that is true."""
        self._clauses += len(clauses)
        if self._clauses > limits.PENCIL_CLAUSES:
            raise PastBudget(limits.PENCIL_CLAUSES, "clauses")
        for clause in clauses:
            self._solver.add_clause(clause)

    def all_of(self, mask: int) -> int:
        """A variable that can be true only if all of these choices are."""
        if mask not in self._conjunctions:
            both = self._conjunctions[mask] = self.new()
            self.add(*([-both, literal] for literal in self.of(mask)))
        return self._conjunctions[mask]

    def between(self, literals: list[int], low: int, high: int) -> None:
        self._at_most(literals, high)
        self._at_most([-literal for literal in literals], len(literals) - low)

    def _at_most(self, literals: list[int], most: int) -> None:
        from itertools import combinations
        from math import comb

        if most < 0:
            self.add([])
        elif comb(len(literals), most + 1) <= 4 * len(literals):
            self.add(*combinations([-literal for literal in literals], most + 1))
        elif len(literals) * min(most, len(literals) - most) > limits.PENCIL_CLAUSES:
            raise PastBudget(limits.PENCIL_CLAUSES, "clauses")
        else:
            from pysat.card import CardEnc  # type: ignore[import-untyped]

            counter = CardEnc.atmost(literals, most, top_id=self._top)
            self._top = max(self._top, counter.nv)
            self.add(*counter.clauses)

    def solve(self, *assumed: int) -> int | None:
        """The choices that a solution makes, if there is one."""
        self._calls += 1
        if self._calls > limits.PENCIL_ROUNDS:
            raise PastBudget(limits.PENCIL_ROUNDS, "rounds")
        left = limits.PENCIL_CONFLICTS - self._solver.accum_stats()["conflicts"]
        self._solver.conf_budget(max(left, 1))
        answer = self._solver.solve_limited(assumed)
        if answer is None:
            raise PastBudget(limits.PENCIL_CONFLICTS, "dead ends")
        if not answer:
            return None
        model = self._solver.get_model()[: self.literals[-1]]
        true = {literal for literal in model if literal > 0}
        digits = ("01"[(abs(each) in true) == (each > 0)] for each in reversed(self.literals))
        return int("".join(digits), 2)
