"""A puzzle, as its genre states it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from generator.pencil.board import Board, Place, sides
from generator.pencil.choices import Choices
from generator.pencil.formats.notation import Rows
from generator.pencil.marks import Marks, Solution
from generator.pencil.phrases import Phrase
from generator.pencil.rules.base import Rule, RulePart

if TYPE_CHECKING:
    from generator.pencil.draw import Layer


class Puzzle:
    """`layers` are drawn in order. `spell` writes one cell of a solution as text."""

    own_solution: Rows | None = None
    """The setter's, if it came with the clues."""

    def __init__(
        self,
        board: Board,
        marks: Marks,
        rules: Iterable[Rule],
        layers: Sequence["Layer"],
        spell: Callable[[Solution, Place], object] | None = None,
        facts: dict[str, object] | None = None,
    ) -> None:
        self.board, self.marks, self.layers = board, marks, layers
        self.rules = [each for rule in rules for each in (*rule.includes, rule)]
        for rule in self.rules:
            if marks.kind not in rule.suits:
                raise TypeError(f"{type(rule).__name__} is no rule for {type(marks).__name__}")
            for y, x in rule.places if marks.kind != "lines" else ():
                if not y % 2 == x % 2 == 1:
                    raise ValueError(f'{(y, x)} in "{rule.why}" is no cell; the first is (1, 1)')
        self.facts = facts or {}
        """What the sentence that states its rules may mention."""
        self.spell_cell = spell or self._plain

    @cached_property
    def choices(self) -> Choices:
        return Choices(self.marks)

    @cached_property
    def parts(self) -> list[RulePart]:
        """The simplest first."""
        parts = (part for rule in self.rules for part in rule.parts(self.choices, self.rules))
        return sorted(parts, key=lambda part: (not part.is_obvious, part.level, part.is_wide))

    def spell(self, solution: Solution) -> list[str]:
        rows = ((self.spell_cell(solution, cell) for cell in row) for row in self.board.rows)
        return [" ".join(map(str, row)) for row in rows]

    def as_rows(self, solution: Rows) -> Rows:
        """A setter's solution in the shared notation, if its genre has others."""
        return solution

    def sentences(self) -> list[Phrase]:
        """Its rules, if its genre's one sentence won't do."""
        return []

    def link(self, drawing: list[dict[str, Any]], texts: dict[str, str]) -> str | None:
        """Where else it can be played. `texts` has its `rules`, and those of its `Setting`."""
        return None

    def reasoned(self, solution: Solution) -> dict[str, Callable[[], Any]]:
        """Its `level`, `hints` and `steps`, if it has a way of its own to find them."""
        return {}

    def identity(self, solution: Solution) -> list[str]:
        """As in generator/identities.py, if it is known by more than its drawing."""
        return []

    def _plain(self, solution: Solution, cell: Place) -> object:
        if self.marks.kind == "digits":
            return solution.get(cell, "#")
        if self.marks.kind == "lines":  # the ways that they leave the cell, or the sides they take
            ways = zip("nesw", sides(cell), strict=True)
            return "".join(way for way, edge in ways if solution.get(edge)) or "."
        return "." if not solution.get(cell) else "#" if self.marks.look == "shade" else "*"
