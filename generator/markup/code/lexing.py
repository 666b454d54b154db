"""Make a Pygments lexer quicker without changing what it finds.

At each token, a lexer tries every rule of its current state in turn. That is much of a cold build,
and the next character alone rules out most of them.

Pygments' table of rules is private, and so is Python's parser of patterns. If either changes, the
lexer is left as it is.
"""

import re
import string
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from pygments.lexer import Lexer, RegexLexer

# Sorting a state's rules takes as long as lexing about this many tokens without it.
WARM_UP = 2000
CATEGORIES = {"DIGIT": r"\d", "SPACE": r"\s", "WORD": r"\w"}
CATEGORIES |= {f"NOT_{name}": pattern.upper() for name, pattern in CATEGORIES.items()}

Rule = tuple[Any, Any, Any]
"""A pattern's `match` method, what to do with a match, and which state to enter."""


def quicken(lexer: Lexer) -> None:
    states = getattr(lexer, "_tokens", None)
    if isinstance(lexer, RegexLexer) and isinstance(states, dict):
        vars(lexer)["_tokens"] = {name: _choosing(rules) for name, rules in states.items()}


def _choosing(rules: list[Rule]) -> list[Rule]:
    """A list of rules that rewrites itself as the lexer goes through it.

    Its first rule, `choose`, never matches. It replaces the rest of the list with those of `rules`
    that can start with the next character, and the lexer goes on to try them.
    """
    by_character: dict[str, list[Rule]] = {}
    uses = 0

    def choose(text: str, position: int, end: int = 0) -> None:
        nonlocal uses
        if (chosen := by_character.get(character := text[position : position + 1])) is None:
            chosen, uses = rules, uses + 1
            if uses > WARM_UP and character and character in string.printable:
                with suppress(Exception):
                    chosen = [rule for rule in rules if _may_match(rule[0].__self__, character)]
                by_character[character] = chosen
        state[1:] = chosen

    state: list[Rule] = [(choose, None, None)]
    return state


@cache
def _parsed(pattern: re.Pattern[str]) -> Any:
    return import_module("re._parser").parse(pattern.pattern, pattern.flags)


def _may_match(pattern: re.Pattern[str], character: str) -> bool:
    return _starts(_parsed(pattern), character) is not False


def _starts(items: Any, character: str) -> bool | None:
    """Whether a match of these items may start with the character, in either case.

    None means that it can't, but that they can match nothing, so the next item decides. An item
    that is not understood gives True, which is always safe.
    """
    for kind, value in items:
        match kind.name:
            case "AT" | "ASSERT" | "ASSERT_NOT":
                found = None
            case "LITERAL":
                found = chr(value).lower() == character.lower()
            case "IN" if value[0][0].name == "NEGATE":
                found = not _holds(value[1:], character)
            case "IN":
                found = _holds(value, character) or _holds(value, character.swapcase())
            case "BRANCH":
                branches = {_starts(branch, character) for branch in value[1]}
                found = True if True in branches else None if None in branches else False
            case "SUBPATTERN":
                found = _starts(value[-1], character)
            case "MAX_REPEAT" | "MIN_REPEAT":
                found = _starts(value[-1], character)
                if not found and value[0] == 0:  # it may come no times
                    found = None
            case _:
                found = True
        if found is not None:
            return found
    return None


def _holds(members: Any, character: str) -> bool:
    """Whether a class in square brackets lists the character. Raises if it is not understood."""
    for kind, value in members:
        if kind.name == "CATEGORY":
            is_held = bool(re.match(CATEGORIES[value.name.removeprefix("CATEGORY_")], character))
        else:
            low, high = {"LITERAL": (value, value), "RANGE": value}[kind.name]
            is_held = low <= ord(character) <= high
        if is_held:
            return True
    return False
