"""Make a Pygments lexer quicker without changing what it finds.

At each token, a lexer tries the rules of its current state one by one, in Python. That is much of
a cold build. One regular expression made of them all finds the same rule in a single call.
"""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from itertools import accumulate, groupby
from typing import Any

from pygments.lexer import Lexer, RegexLexer

# Joining a state's rules takes as long as lexing about this many tokens without it.
WARM_UP = 2000
# A pattern that names its groups, or refers to them.
STANDS_ALONE = re.compile(r"\\[1-9]|\(\?P|\(\?\(")
FLAGS = {"a": re.ASCII, "i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL, "x": re.VERBOSE}
OWN_FLAGS = r"^(?:\(\?[a-z]+\))+"

Rule = tuple[Any, Any, Any]
"""A pattern's `match` method, what to do with a match, and which state to enter."""


def quicken(lexer: Lexer) -> None:
    """Pygments keeps the rules in a private table. If that changes, the lexer is left alone."""
    states = getattr(lexer, "_tokens", None)
    if not (isinstance(lexer, RegexLexer) and isinstance(states, dict)):
        return
    own: dict[str, list[Rule]] = {}
    uses: Counter[str] = Counter()

    def count(name: str, *place: Any) -> None:
        """A rule that never matches, but has a state joined once it has proved busy."""
        uses[name] += 1
        if uses[name] == WARM_UP:
            own[name] = states[name]
            with suppress(re.error, AttributeError):
                own[name] = _joined(states[name])

    own |= {name: [(partial(count, name), None, None), *rules] for name, rules in states.items()}
    vars(lexer)["_tokens"] = own


def _joined(rules: list[Rule]) -> list[Rule]:
    """Each run of rules becomes two. The first never matches, but puts the right one second."""
    state: list[Rule] = []

    def join(run: list[Rule]) -> None:
        patterns = [rule[0].__self__ for rule in run]
        # An empty group after each rule says which one matched.
        match = re.compile("|".join(f"{_with_its_flags(p)}()" for p in patterns)).match
        by_group = dict(zip(accumulate(p.groups + 1 for p in patterns), run, strict=True))
        second = len(state) + 1

        def choose(text: str, position: int) -> None:
            found = match(text, position)
            state[second] = by_group[found.lastindex or 0] if found else run[0]

        state.extend([(choose, None, None), run[0]])

    for alone, run in groupby(
        rules, lambda rule: bool(STANDS_ALONE.search(rule[0].__self__.pattern))
    ):
        if alone:
            state += run
        else:
            join(list(run))
    return state


def _with_its_flags(pattern: re.Pattern[str]) -> str:
    letters = "".join(letter for letter, flag in FLAGS.items() if pattern.flags & flag)
    end = "\n" * ("x" in letters)  # of any comment
    return f"(?{letters}:{re.sub(OWN_FLAGS, '', pattern.pattern)}{end})"
