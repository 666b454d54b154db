"""Put a puzzle's rules and steps into its genre's words, as data for the player and as English."""

import json
from types import ModuleType
from typing import Any

from generator.errors import InputError, unknown
from generator.pencil.board import Place, name
from generator.pencil.chains import Link
from generator.pencil.choices import bits, union
from generator.pencil.deduce import Deduction
from generator.pencil.draw import SHAPES
from generator.pencil.marks import Digits, Lines, Shading, Solution
from generator.pencil.phrases import Phrase, phrase
from generator.pencil.puzzle import Puzzle
from generator.pencil.rules.base import LEVELS, Rule
from generator.words import PLACEHOLDER, Words, catalogue

Data = dict[str, Any]
ENGLISH = Words()


def english(said: object) -> str:
    return ENGLISH.said(said)


def _case(key: str) -> str:
    return key.rpartition("_")[2]


class Telling:
    """A sentence is the genre's own, or else the general one for that kind of rule."""

    def __init__(self, genre: ModuleType, name: str, puzzle: Puzzle) -> None:
        self.name, self.puzzle, self.choices = name, puzzle, puzzle.choices
        self.own: dict[str, str] | None = getattr(genre, "WORDS", None)
        self.keys: dict[str, str] = getattr(genre, "RELEASED_WORDS", {})
        """The theme's words that a built-in genre had before there was an engine."""
        self._says: dict[str, int] = {}
        for key in set(self.own or ()) - {"title", "rules"}:
            cases = {_case(each) for each in catalogue("en") if each.startswith("pencil_")}
            if (case := _case(key)) not in cases:
                raise InputError(f'WORDS["{key}"] is never said: {unknown("case", case, cases)}')

    def say(self, key: str, *general: str, **values: object) -> Phrase:
        if key in self.keys:
            return phrase(self.keys[key], **values)
        if self.own and key in self.own:
            if stray := set(PLACEHOLDER.findall(self.own[key])) - set(values):
                raise InputError(f'WORDS["{key}"] has no value for {{{min(stray)}}}')
            return {"text": PLACEHOLDER.sub(lambda found: str(values[found[1]]), self.own[key])}
        keys = [*([] if self.own else [f"{self.name}_{key}"]), *general]
        for each in keys:
            if f"pencil_{each}" in catalogue("en"):
                return phrase(f"pencil_{each}", **values)
        raise InputError(f'the genre {self.name} needs WORDS = {{"{key}": "..."}}')

    def _reason(self, rule: Rule, case: str, values: dict[str, object]) -> Phrase:
        general = (f"{rule.kind}_{rule.why}_{case}", f"{rule.kind}_{case}")
        if rule.sentence and case == "rule":
            return rule.sentence
        reason = self.say(f"{rule.why}_{case}", *general, **values)
        return phrase("pencil_because", rule=rule.sentence, so=reason) if rule.sentence else reason

    def _number(self, said: Phrase) -> int:
        return self._says.setdefault(json.dumps(said), len(self._says))

    def _with_says(self, data: Data) -> Data:
        says, self._says = [*map(json.loads, self._says)], {}
        return {**data, "says": says}

    def play(self) -> Data:
        """All that the player needs to take marks and check them. It holds no solution."""
        puzzle, marks = self.puzzle, self.puzzle.marks
        spoken: dict[Place, list[int]] = {}
        for layer in puzzle.layers:
            for at, said in layer.spoken.items():
                spoken.setdefault(at, []).append(self._number(said))
        rules = [
            {**check, "say": self._number(self._reason(rule, "rule", rule.facts)), "at": rule.at}
            for rule in puzzle.rules
            for check in rule.checks(self.choices)
        ]
        data = {
            "height": puzzle.board.height,
            "width": puzzle.board.width,
            "kind": marks.kind,
            "look": marks.look,
            "shape": SHAPES.get(marks.look, ""),
            "blank": marks.blank if isinstance(marks, Shading) else "cross",
            "most": marks.values[-1],
            "places": marks.places,
            "given": [[self.choices.index[at], value] for at, value in marks.given.items()],
            "drop": max((layer.drop for layer in puzzle.layers), default=0),
            "spoken": [[*at, says] for at, says in sorted(spoken.items())],
            "rules": rules,
        }
        if isinstance(marks, Digits):
            data |= {key: own for key in ("symbols", "centred") if (own := getattr(marks, key))}
        if isinstance(marks, Lines):
            data["ends"] = [[*marks.ends[at][0], *marks.ends[at][1]] for at in marks.places]
        return self._with_says(data)

    def hints(self, steps: list[Deduction]) -> Data:
        """A step that goes without saying is left out, and those that need it need what it did."""
        told: list[Data] = []
        striker: dict[int, set[int]] = {}
        for step in steps:
            needs = {need for bit in bits(step.basis) for need in striker.get(bit, ())}
            passed_on = needs
            if not step.links or step.is_supposition or step.links[0].is_shown:
                passed_on = {len(told)}
                told.append({**self._step(step), "needs": sorted(needs), "level": step.level})
            striker |= dict.fromkeys(bits(step.struck), passed_on)
        return self._with_says({"steps": told})

    def giving(self, solution: Solution) -> Data:
        """Hints that have no reasons, for a puzzle with rules that we don't know."""
        marks, say = self.puzzle.marks, self._number(phrase("pencil_from_solution"))
        wanted = (at for at in marks.places if solution[at] and at not in marks.given)
        lefts = ([(self.choices.index[at], [solution[at]])] for at in wanted)
        return self._with_says({"steps": [{"say": say, "left": left} for left in lefts]})

    def _step(self, step: Deduction) -> Data:
        where = self.choices.where(step.struck)
        left = self._left(step.alive & ~step.struck, where)
        if not step.links:
            say = self._number(phrase("pencil_guess"))
            return {"say": say, "left": left, "at": [], "look": [], "guess": True}
        if not step.is_supposition:
            return self._link(step.links[0]._replace(alive=step.alive))
        (supposed,) = self._left(step.struck, where)
        chain = [self._link(link) for link in step.links if link.is_shown]
        return {
            "say": self._number(self._amount("suppose", supposed[1])),
            "suppose": supposed,
            "chain": chain,
            "so": self._number(self._amount("so", supposed[1], left[0][1])),
            "left": left,
            "at": [],
            "look": [],
        }

    def _amount(self, start: str, supposed: list[int], left: list[int] | None = None) -> Phrase:
        """The sentence that opens or closes a supposition."""
        marks = self.puzzle.marks
        if marks.kind == "digits":
            return phrase(f"pencil_{start}_digit", digit=supposed[0])
        values = left or supposed
        if len(marks.values) == 2:
            look = "loop" if marks.look == "bridge" else marks.look
            return phrase(f"pencil_{start}_{look}_{values[0]}")
        return phrase(f"pencil_{start}_bridges", counts="–".join(map(str, values)))

    def _link(self, link: Link) -> Data:
        part, finding = link.part, link.finding
        where = link.fixes if part.is_obvious else self.choices.where(finding.struck)
        told = {
            "say": self._number(self.reason(link)),
            "at": part.rule.at,
            "look": [] if part.is_obvious and where else [*bits(finding.look)],
        }
        return {**told, "left": self._left(link.alive & ~finding.struck, where)} if where else told

    def reason(self, link: Link) -> Phrase:
        if link.part.is_obvious and link.finding.struck:
            return phrase("pencil_last_digit")
        case, values = link.part.words(link.finding, link.alive)
        return self._reason(link.part.rule, case, values)

    def _left(self, alive: int, where: int) -> list[tuple[int, list[int]]]:
        index = self.choices.index
        return [(index[at], values) for at, values in self.choices.left(alive, where).items()]

    def steps(self, hints: Data) -> list[Data]:
        """The hints in English, with the names of places where the player would point."""

        def said(link: Data) -> str:
            return self.located(english(hints["says"][link["say"]]), link["at"], link["look"])

        def marked(sentence: str, left: list[tuple[int, list[int]]]) -> str:
            marks = "; ".join(self._mark(*each) for each in left)
            return f"{sentence} [{marks}]" if left else sentence

        told = []
        for step in hints["steps"]:
            text = marked(said(step), [step["suppose"]] if "chain" in step else step["left"])
            if "chain" in step:
                chain = (marked(said(link), link.get("left", [])) for link in step["chain"])
                so = marked(english(hints["says"][step["so"]]), step["left"])
                text = " ".join([text, *chain, so])
            told.append({"text": text, "level": LEVELS[step["level"]]})
        return told

    def located(self, sentence: str, at: list[Place], look: list[int]) -> str:
        """Begun with its clue's place, or else the span of the places that it speaks of."""
        places = at or self.choices.places_in(union(1 << place for place in look))
        ends = dict.fromkeys(places[:1] + places[-1:])
        where = " to ".join(name(place, self.puzzle.board) for place in ends)
        return f"({where}) {sentence}" if where else sentence

    def _mark(self, place: int, values: list[int]) -> str:
        marks = self.puzzle.marks
        amount = " or ".join(map(str, values))
        if marks.kind != "digits" and len(marks.values) == 2:
            noun = {"loop": "line", "shade": "shading"}.get(marks.look, marks.look)
            amount = noun if values[0] else f"no {noun}"
        return f"{name(marks.places[place])}: {amount}"
