"""The values that a slider takes, as in slider="n=1..20" or slider="p=0.1, 0.5, 0.9"."""

import ast
import keyword
import re
from decimal import Decimal
from typing import NamedTuple

from generator import limits
from generator.errors import InputError

NUMBER = r"(-?\d{1,12}(?:\.\d{1,12})?)"
RANGE = re.compile(rf"{NUMBER}\s*\.\.\s*{NUMBER}(?:\s+step\s+{NUMBER})?")
ADVICE = 'write slider="n=1..20", slider="p=0..1 step 0.1" or slider="n=1, 10, 100"'


class Slider(NamedTuple):
    name: str
    values: list[str]
    """Each is a Python expression."""

    @property
    def assignments(self) -> tuple[str, ...]:
        return tuple(f"{self.name} = {value}" for value in self.values)

    @property
    def assignment(self) -> str:
        """That of the frame which the page starts with."""
        return self.assignments[0]

    @property
    def labels(self) -> list[str]:
        """The values as the reader sees them: as typed, but a string has no quotes."""
        return [re.sub(r"""^(["'])([^"'\\]+)\1$""", r"\2", value) for value in self.values]


def slider_of(text: str) -> Slider | None:
    """None if it has no meaning.

    >>> slider_of("n = 3..1").values, slider_of("p=0..1 step 0.5").values
    (['3', '2', '1'], ['0.0', '0.5', '1.0'])
    >>> slider_of("at=[(0, 1), 1/3, 'far']").labels
    ['(0, 1)', '1/3', 'far']
    >>> [slider_of(text) for text in ("n=1-20", "n=1,000, 2,000", "n=1, 2, ..., 9", "p=0.1..0.9")]
    [None, None, None, None]
    """
    name, _, rest = (part.strip() for part in text.partition("="))
    if not name.isidentifier() or keyword.iskeyword(name):
        return None
    values = _stepped(*span.groups()) if (span := RANGE.fullmatch(rest)) else _listed(rest)
    _check_count(len(values))
    return Slider(name, values) if values else None


def _stepped(first: str, last: str, step: str | None) -> list[str]:
    if step is None and "." in first + last:
        return []
    start, end, size = Decimal(first), Decimal(last), abs(Decimal(step or 1))
    _check_count(count := int(abs(end - start) // size) + 1 if size else 0)
    return [f"{start + index * size.copy_sign(end - start):f}" for index in range(count)]


def _listed(text: str) -> list[str]:
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, MemoryError):
        return []
    items = tree.elts if isinstance(tree, ast.Tuple | ast.List) else []
    _check_count(len(items))
    values = [ast.get_source_segment(text, item) or "" for item in items]
    # Python would take the thousands of 1,000 for a value, and so too the dots of 1, 2, ..., 9.
    return [] if any(re.fullmatch(r"00+|\.\.\.|\*.*", value) for value in values) else values


def _check_count(count: int) -> None:
    if count > limits.FRAMES:
        limit = f"past the limit of {limits.FRAMES}"
        raise InputError(f'this slider has {count:,} values, {limit}; try a step, as in "step 5"')
