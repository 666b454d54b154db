"""A puzzle's rules in the form that static/js/logic.js tries on a reader's marks.

They say no more than the clues do, so a page can know a finished grid without holding the solution.
"""

import ast
import json
from collections.abc import Iterable, Sequence

from generator.puzzles.rules import Rule, Value, members


def checks(rules: Iterable[Rule], columns: Iterable[Sequence[Value]]) -> str:
    """JSON of the rules, and of the value at the head of each column of each grid."""
    values = [[_constant(value) for value in grid] for grid in columns]
    return json.dumps({"rules": [*map(_tree, rules)], "values": values}, separators=(",", ":"))


def _constant(value: object) -> list[object]:
    """A number goes as text, since JavaScript would round a long one."""
    return ["number", str(int(value))] if isinstance(value, int) else ["word", value]


def _tree(rule: Rule) -> list[object]:
    """An operation's name, and then its operands.

    >>> _tree(ast.parse("-x < 2", mode="eval").body)
    ['compare', ['USub', ['name', 'x']], 'Lt', ['number', '2']]
    """
    match rule:
        case ast.Constant(constant):
            return _constant(constant)
        case ast.Name(name):
            return ["name", name]
        case ast.UnaryOp(sign, operand):
            return [type(sign).__name__, _tree(operand)]
        case ast.BinOp(left, op, right):
            return [type(op).__name__, _tree(left), _tree(right)]
        case ast.Call(ast.Name(name), operands):
            return [name, *map(_tree, operands)]
        case ast.BoolOp(joiner, operands):
            return [type(joiner).__name__, *map(_tree, operands)]
        case ast.Compare(left, [test]) if (items := members(rule)) is not None:
            return [type(test).__name__, *map(_tree, [left, *items])]
        case ast.Compare(left, tests, others):
            chain: list[object] = ["compare", _tree(left)]
            for test, other in zip(tests, others, strict=True):
                chain += [type(test).__name__, _tree(other)]
            return chain
    raise ValueError("not a parsed rule")
