"""Follow a puzzle's rules from what is known, and keep the links that a conclusion rests on."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from generator.pencil.choices import bits, union
from generator.pencil.puzzle import Puzzle
from generator.pencil.rules.base import Finding, RulePart

SHORTENED = 16
"""A longer chain is left as it was found, since shortening takes the square of its length."""


class Link(NamedTuple):
    part: RulePart
    finding: Finding
    alive: int
    """Just before it."""

    @property
    def fixes(self) -> int:
        """The places that it leaves with one value."""
        choices, struck = self.part.choices, self.finding.struck
        return choices.where(choices.sure(self.alive & ~struck)) & choices.where(struck)

    @property
    def is_shown(self) -> bool:
        return not (self.part.is_obvious and self.finding.struck and not self.fixes)


def _link(part: RulePart, finding: Finding, alive: int) -> Link:
    """A link strikes only what is alive."""
    if (struck := finding.struck & alive) != finding.struck:
        finding = finding._replace(struck=struck)
    return Link(part, finding, alive)


def trimmed(trail: list[Link], start: int, needed: int = 0) -> list[Link]:
    """The links that it takes to strike the `needed` choices, or to break a rule."""
    kept = []
    for link in reversed(trail):
        if link.finding.struck & needed or not link.finding.struck:
            kept.append(link)
            needed |= link.finding.basis & ~link.alive
    chain = []
    for link in reversed(kept):
        chain.append(Link(link.part, link.finding, start))
        start &= ~link.finding.struck
    return chain


class Propagator:
    """A set of the puzzle's parts is a number too, with a bit for each."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.choices, self.parts = puzzle.choices, puzzle.parts
        self.wide = self.those(lambda part: part.is_wide)
        self._watchers = [0] * self.choices.size * len(self.choices.values)
        for number, part in enumerate(self.parts):
            for bit in () if part.is_wide else bits(part.watches):
                self._watchers[bit] |= 1 << number
        self.effort = 0
        """Counts the work done, so that a limit on it is the same on any machine."""
        self.asked = 0
        """The parts that the latest `waves` has asked."""

    def those(self, test: Callable[[RulePart], bool]) -> int:
        return union(1 << number for number, part in enumerate(self.parts) if test(part))

    def woken(self, before: int, after: int) -> int:
        """The parts that may find something new after this change."""
        sure = self.choices.sure
        return self._watching(before ^ after | sure(before) ^ sure(after))

    def _watching(self, changed: int) -> int:
        woken, watchers = self.wide, self._watchers
        for bit in bits(changed):
            woken |= watchers[bit]
        return woken

    def ask(self, number: int, alive: int, sure: int) -> Link | None:
        part = self.parts[number]
        self.effort += self.choices.size if part.is_wide else part.cost
        finding = part.deduce(alive, sure)
        return finding and _link(part, finding, alive)

    def waves(self, alive: int, awake: int, using: int, most: int = -1) -> Iterator[list[Link]]:
        """What the parts in `using` find, nearest first. It ends at a link that strikes nothing.

        The wide parts are slow, so they wait until the others are done, or for the last wave.
        """
        sure, self.asked = self.choices.sure(alive), 0
        while most and (awake := awake & using):
            most -= 1
            now = (most and awake & ~self.wide) or awake
            self.asked |= now
            wave = []
            for number in bits(now):
                awake &= ~(1 << number)
                if link := self.ask(number, alive, sure):
                    wave.append(link)
                    if not (struck := link.finding.struck):
                        yield wave
                        return
                    alive, was_sure = alive ^ struck, sure
                    sure = self.choices.sure(alive)
                    awake |= self._watching(struck | sure ^ was_sure) | 1 << number
            if wave:
                yield wave
            elif not now & self.wide:
                most += 1

    def trail(self, alive: int, awake: int, using: int, most: int = -1) -> list[Link]:
        return [link for wave in self.waves(alive, awake, using, most) for link in wave]

    def shortened(self, chain: list[Link], start: int, place: int = 0) -> list[Link]:
        """Without each link that it can spare, and still fix this place, or else break a rule."""

        @cache  # the tries all start alike
        def link_from(part: RulePart, alive: int) -> Link | None:
            finding = part.deduce(alive, self.choices.sure(alive))
            return finding and _link(part, finding, alive)

        for spare in reversed(chain[:-1]) if len(chain) <= SHORTENED else ():
            alive, trail = start, []
            for part in (link.part for link in chain if link.part is not spare.part):
                self.effort += 1
                if link := link_from(part, alive):
                    trail.append(link)
                    alive ^= link.finding.struck
                    if not link.finding.struck or (place and link.fixes & place):
                        chain = trimmed(trail, start, place * self.choices.stack)
                        break
        return chain


def contradiction(puzzle: Puzzle, start: int) -> list[Link]:
    """A chain from what is alive to a broken rule, if there is one that needs no supposing."""
    propagator = Propagator(puzzle)
    trail = propagator.trail(start, -1, propagator.those(lambda part: not part.is_implied))
    return trimmed(trail, start) if trail and not trail[-1].finding.struck else []
