"""A genre states `Rule`s about places. Each becomes `RulePart`s, which reason about choices."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from generator.pencil.board import Place
from generator.pencil.choices import Choices
from generator.pencil.phrases import Phrase
from generator.pencil.solver import Clauses

LEVELS = ("gentle", "easy", "medium", "hard", "fiendish")
GENTLE, EASY, MEDIUM, HARD, FIENDISH = range(5)


class Finding(NamedTuple):
    """What one part concludes."""

    case: str
    """Which of its sentences says why."""
    struck: int
    """The choices that it rules out. With none, the part is broken."""
    basis: int
    """The choices that matter. The finding holds whenever those that are now struck out are."""
    look: int = 0
    """The places to point at, besides the rule's clue."""
    worth: int = 0
    """Of findings that have one, a hint gives the greatest. Otherwise it gives the first."""


def broken(basis: int, look: int = 0) -> Finding:
    """Its sentence states the rule, as it does for a clash in the player."""
    return Finding("rule", 0, basis, look)


class Rule:
    """`why` names the rule's sentences, and `at` is where its clue is drawn."""

    kind: str
    suits: Sequence[str] = ("digits", "shading", "lines")
    """The kinds of mark for which it has a meaning."""
    facts: dict[str, object] = {}  # noqa: RUF012 (never changed)
    """What its sentences may mention."""
    places: Sequence[Place] = ()
    """Those that it speaks of, if they make one list."""
    includes: Sequence["Rule"] = ()
    """Simpler rules that are part of this one."""
    sentence: Phrase | None = None
    """How the page states it, if its reasons should begin with that."""

    def __init__(self, why: str, at: Place | None = None) -> None:
        self.why, self.at = why, [at] if at else []

    def parts(self, choices: Choices, rules: Sequence["Rule"]) -> Iterable["RulePart"]:
        """`rules` are all of the puzzle's."""
        raise NotImplementedError

    def checks(self, choices: Choices) -> Iterable[dict[str, Any]]:
        """The rule for static/js/pencil-rules.js. One that follows from the others has none."""
        return ()


class RulePart:
    level = GENTLE
    is_implied = False
    """Whether it follows from the other parts, so that only hints use it."""
    is_wide = False
    """Whether it looks at the whole grid. Such a part is slow, and gives its clauses as `cuts`."""
    cost = 1
    """How much of the limit on effort it takes to ask it once, unless it is wide."""
    is_obvious = False
    """Whether what it strikes goes without saying."""

    def __init__(self, rule: Rule, choices: Choices, watches: int) -> None:
        self.rule, self.choices = rule, choices
        self.watches = watches
        """It can find something new only when one of these is struck out or becomes sure."""

    def deduce(self, alive: int, sure: int) -> Finding | None:
        """One thing that follows. If every place is sure, it must see whether it is broken."""
        raise NotImplementedError

    def strain(self, alive: int) -> int:
        """How many plain links a finding is worth, for the length of a chain."""
        return 1 + self.level

    def encode(self, clauses: Clauses) -> None:
        """State itself to the solver."""

    def cuts(self, chosen: int) -> Iterator[int]:
        """If this full grid breaks it: sets of choices, of which every solution makes one."""
        return iter(())

    def words(self, finding: Finding, alive: int) -> tuple[str, dict[str, object]]:
        """Which of its rule's sentences says why, and the values to put in it."""
        return finding.case, self.rule.facts


class Implied(Rule):
    """A rule that follows from the others. It gives hints a shorter way to say something."""

    def __init__(self, rule: Rule, level: str = "gentle") -> None:
        super().__init__(rule.why)
        self.rule, self.level = rule, LEVELS.index(level)

    def parts(self, choices: Choices, rules: Sequence[Rule]) -> Iterator[RulePart]:
        for part in self.rule.parts(choices, rules):
            part.is_implied, part.level = True, max(part.level, self.level)
            yield part


def numbered(choices: Choices, places: Iterable[Place]) -> list[int]:
    return [choices.index[place] for place in places if place in choices.index]
