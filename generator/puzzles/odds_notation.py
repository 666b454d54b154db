"""Read dice notation, such as `4d6kh3 + 2`, as a tree. static/js/odds-engine.js does the same."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

Test = Callable[[int], bool]

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
LOOKALIKES = str.maketrans({"−": "-", "–": "-", "×": "*", "≤": "<=", "≥": ">="})
EXTRA_ROLLS = 9  # an exploding die stops after this many
MOST_PARTS = 100
MOST_SIDES = 100_000
LARGEST = 10**15
TOO_LARGE = "this roll is too large to work out exactly; try fewer or smaller dice"


class Pool(NamedTuple):
    """Like dice. Each is rerolled and then explodes; then some are kept, and added or counted."""

    dice: int
    faces: Sequence[int]
    kept: int
    highest: bool = True
    reroll: Test | None = None
    once: bool = False
    explodes: bool = False
    success: Test | None = None


class Operation(NamedTuple):
    sign: str
    left: "Roll"
    right: "Roll"


Roll = int | Pool | Operation


def parse(expression: str) -> Roll:
    """
    >>> parse("2 * (3 - 1)")
    Operation(sign='*', left=2, right=Operation(sign='-', left=3, right=1))
    >>> parse("2d6 + x")
    Traceback (most recent call last):
    ValueError: cannot read "x"; write a roll such as 2d6+3 or 4d6kh3
    """
    # A space between digits stays, to be refused: "2d6 3" is a slip, and not 2d63.
    words = " ".join(expression.lower().translate(LOOKALIKES).split())
    reader = _Reader(re.sub(r"(?<![0-9]) | (?![0-9])", "", words))
    roll = reader.comparison()
    if reader.rest:
        raise reader.stuck()
    return roll


def explodes(roll: Roll) -> bool:
    if isinstance(roll, Operation):
        return explodes(roll.left) or explodes(roll.right)
    return isinstance(roll, Pool) and roll.explodes


class _Reader:
    def __init__(self, text: str) -> None:
        self.rest = text
        self.parts = 0

    def take(self, pattern: str) -> str:
        """Remove and return what comes next, if it matches."""
        found = match[0] if (match := re.match(pattern, self.rest)) else ""
        self.rest = self.rest[len(found) :]
        return found

    def need(self, pattern: str) -> str:
        if found := self.take(pattern):
            return found
        raise self.stuck()

    def stuck(self) -> ValueError:
        slip = f'cannot read "{self.rest.strip()[:20]}"' if self.rest else "the roll is unfinished"
        return ValueError(f"{slip}; write a roll such as 2d6+3 or 4d6kh3")

    def comparison(self) -> Roll:
        roll = self.sum()
        sign = self.take("|".join(COMPARISONS))
        return Operation(sign, roll, self.sum()) if sign else roll

    def sum(self) -> Roll:
        roll = self.product()
        while sign := self.take("[-+]"):
            roll = Operation(sign, roll, self.product())
        return roll

    def product(self) -> Roll:
        roll = self.part()
        while self.take(r"\*"):
            roll = Operation("*", roll, self.part())
        return roll

    def part(self) -> Roll:
        self.parts += 1
        if self.parts > MOST_PARTS:
            raise ValueError(TOO_LARGE)
        if sign := self.take("[-+]"):
            return Operation(sign, 0, self.part())
        if self.take(r"\("):
            roll = self.comparison()
            self.need(r"\)")
            return roll
        number = 1 if self.rest.startswith("d") else self.number()
        return self.pool(number) if self.take("d") else number

    def number(self, pattern: str = "[0-9]+") -> int:
        digits = self.need(pattern)
        if abs(float(digits)) > LARGEST:
            raise ValueError(TOO_LARGE)
        return int(float(digits))

    def faces(self) -> Sequence[int]:
        if self.take("f"):
            return range(-1, 2)
        if self.take("{"):
            faces = [self.number("-?[0-9]+")]
            while self.need("[,}]") == ",":
                faces.append(self.number("-?[0-9]+"))
            return faces
        sides = 100 if self.take("%") else self.number()
        if sides > MOST_SIDES:
            raise ValueError(TOO_LARGE)
        if not sides:
            raise ValueError("a die needs at least one side")
        return range(1, sides + 1)

    def test(self) -> Test:
        holds = COMPARISONS[self.take("|".join(COMPARISONS)) or "="]
        number = self.number("-?[0-9]+")
        return lambda face: holds(face, number)

    def pool(self, dice: int) -> Pool:
        pool, chosen = Pool(dice, self.faces(), kept=dice), False
        while True:
            if re.match("!=(?!=)", self.rest):
                raise ValueError('"!=" after a die is unclear; write (d6) != 3 or (d6!) = 3')
            if not pool.reroll and (word := self.take("ro?")):
                reroll = self.test()
                if word == "r" and all(map(reroll, pool.faces)):
                    raise ValueError("every face is rolled again, so this roll would never end")
                pool = pool._replace(reroll=reroll, once=word == "ro")
            elif not pool.explodes and self.take("!"):
                pool = pool._replace(explodes=True)
            elif not chosen and (word := self.take("k[hl]?|d[hl]")):
                number = self.number() if re.match("[0-9]", self.rest) else 1
                if number > dice:
                    raise ValueError("you cannot keep or drop more dice than you roll")
                kept = number if word[0] == "k" else dice - number
                pool, chosen = pool._replace(kept=kept, highest=word not in ("kl", "dh")), True
            elif not pool.success and self.take("cs"):
                pool = pool._replace(success=self.test())
            else:
                return pool
