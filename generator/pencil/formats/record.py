"""One puzzle as any file or link gives it: a genre, and that genre's own parameters."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from generator.errors import InputError, Problem
from generator.text import printable


class Record(NamedTuple):
    """If it has `problems`, only they and its `line` are to be trusted."""

    genre: str = ""
    given: Mapping[str, Any] = {}
    """Its genre's parameters."""
    title: str = ""
    author: str = ""
    slug: str = ""
    line: int = 1
    source: str = ""
    """Its own table of a puzzle file, which starts at `line`."""
    problems: Sequence[Problem] = ()
    unknown: Sequence[str] = ()
    """Its clues and constraints that we have no rule for. `given` draws those that it can."""
    drawn: Sequence[str] = ()
    """What it only draws, which may or may not stand for a rule."""
    remarks: Sequence[str] = ()
    """How it was read, where there was a choice."""

    def parameters(self, own: Mapping[str, Any], warnings: list[Problem]) -> dict[str, Any]:
        """`given`, with the author's `own` over it. Only `extra_rules` excuses what is unknown."""
        given = {**self.given, **own}
        for key, table in own.items():  # so one clue of a crossword can be reworded
            if isinstance(table, Mapping) and isinstance(self.given.get(key), Mapping):
                given[key] = _reworded(self.given[key], table)
        if self.problems:
            raise InputError(*self.problems)
        if self.unknown and not given.get("extra_rules"):
            cause = f"this {self.genre} has {listed(self.unknown)}, which we have no rule for"
            advice = 'to publish it unproved, give "extra_rules" and its "solution"'
            if self.genre == "crossword":
                advice = 'to publish it without that, give "extra_rules" that tell solvers of it'
            raise InputError(f"{cause}; {advice}")
        warnings += (Problem(remark, severity="warning") for remark in dict.fromkeys(self.remarks))
        if self.drawn and "extra_rules" not in given:
            cause = f"each {listed(self.drawn)} is drawn, but taken to add no rule"
            advice = 'if it adds one, give "extra_rules"; if not, give extra_rules = ""'
            warnings.append(Problem(f"{cause}; {advice}", severity="warning"))
        return given


def _reworded(clues: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A linked clue goes by its first number, and keeps its parts unless it is given others.

    >>> _reworded({"1,5": "a", "2": "b"}, {"1": "c", "2,3": "d"})
    {'1,5': 'c', '2,3': 'd'}
    """
    merged, firsts = {**clues}, {re.split("[,/]", key)[0]: key for key in clues}
    for key, clue in own.items():
        first, *others = re.split("[,/]", key)
        if others:
            merged.pop(firsts.get(first, key), None)
        merged[firsts.get(key, key)] = clue
    return merged


def listed(names: Sequence[str], most: int = 8) -> str:
    """
    >>> listed(["a fog", "a maze", "a fog", "a key"])
    'a fog, a maze and a key'
    """
    *others, last = each = [*dict.fromkeys(names)]
    if len(each) > most:
        others, last = each[:most], "more"
    return f"{', '.join(others)} and {last}" if others else last


def label(text: object) -> str:
    """A title or a name, as one line that a page can hold."""
    return " ".join(printable(str(text)).split())
