"""The rules of logic puzzles: a small part of Python's expressions, parsed but never run."""

import ast
import keyword
import operator
import re
import unicodedata
import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import Any

Value = int | str  # True and False are numbers, as in Python
Rule = ast.expr
Domains = Mapping[str, Sequence[Value]]  # the values that each name may take

LONGEST = 10_000
DEEPEST = 100

OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "count": lambda *values: sum(map(bool, values)),
    "distinct": lambda *values: len(set(values)) == len(values),
}
ADVICE: dict[type[ast.AST], str] = {
    ast.Div: "write // to divide",
    ast.Pow: "multiply instead",
    ast.BitAnd: "write and",
    ast.BitOr: "write or",
    ast.BitXor: "write count(a, b) == 1",
    ast.Is: "write ==",
    ast.IsNot: "write !=",
    ast.In: "write it as in x in (1, 2)",
    ast.NotIn: "write it as in x not in (1, 2)",
}
LANGUAGE = (
    "a rule has names, whole numbers, quoted words, comparisons, + - * // %, "
    "and, or, not, abs(), count() and distinct()"
)
TOO_DEEP = f"nesting is past the limit of {DEEPEST} deep"


class UnknownError(ValueError):
    """A name, word or function that the puzzle doesn't have, and the ones that it does."""

    def __init__(self, kind: str, name: str, known: Sequence[str]) -> None:
        super().__init__(f'unknown {kind} "{name}"')
        self.kind, self.name, self.known = kind, name, known


def spelling(name: str) -> str:
    """How a rule writes a name.

    >>> [spelling(name) for name in ("Ada", "ginger beer", "1984", "class")]
    ['Ada', 'ginger_beer', '_1984', 'class_']
    """
    letters = unicodedata.normalize("NFKC", name.strip())
    word = "".join(letter if f"_{letter}".isidentifier() else "_" for letter in letters)
    return f"{word}_" if keyword.iskeyword(word) else word if word.isidentifier() else f"_{word}"


def parse(text: str, domains: Domains) -> Rule:
    """The tree of a rule about these names. ValueError says what is wrong with a faulty one."""
    if not text.strip():
        raise ValueError("the rule is empty")
    if len(text) > LONGEST:
        raise ValueError(f"the rule is past the limit of {LONGEST:,} characters")
    bare = re.sub(r"""'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|#.*""", "", text)
    depths = [0, *accumulate((letter in "([{") - (letter in ")]}") for letter in bare)]
    if max(depths) > DEEPEST:
        raise ValueError(TOO_DEEP)
    if min(depths) < 0 or depths[-1]:
        raise ValueError("the rule's brackets don't match")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"({text}\n)", mode="eval").body  # in brackets, it may span lines
    except (RecursionError, MemoryError):
        raise ValueError(TOO_DEEP) from None
    except (SyntaxError, ValueError):
        raise ValueError(f"cannot read the rule; {_advice(bare)}") from None
    level: list[ast.AST] = [tree]
    for _ in range(DEEPEST + 1):
        level = [c for n in level for c in ast.iter_child_nodes(n) if isinstance(c, ast.expr)]
    if level:
        raise ValueError(TOO_DEEP)
    rule: Rule = _Resolver(domains).visit(tree)
    _kinds(rule, domains)
    return rule


def _advice(text: str) -> str:
    mistakes = {
        "[“”‘’]": "use straight quotes, not curly ones",
        "['\"]": "a quote is never closed",
        "\N{NO-BREAK SPACE}": "it has a no-break space, so retype its spaces",
        "[≠≤≥−–×÷]|<>|=<|=>": "write its signs as != <= >= - * //",
        "(?<![=!<>])=(?!=)": "write == to compare",
        r"&&|\|\||!(?!=)|\b(AND|OR|NOT)\b": "write and, or, not",
    }
    return next((fix for sign, fix in mistakes.items() if re.search(sign, text)), LANGUAGE)


class _Resolver(ast.NodeTransformer):
    """Turns spellings into the puzzle's names, and refuses likely slips of the finger."""

    def __init__(self, domains: Domains) -> None:
        self.names = {spelling(name): name for name in domains}
        self.words = sorted({v for vs in domains.values() for v in vs if isinstance(v, str)})

    def visit_Name(self, node: ast.Name) -> Rule:
        if node.id in self.names:
            return ast.Name(self.names[node.id], ast.Load())
        if node.id in ("true", "false"):
            return ast.Constant(node.id == "true")
        if node.id in self.words:
            raise ValueError(f'{node.id} is a word, not a name; put it in quotes: "{node.id}"')
        raise UnknownError("name", node.id, list(self.names))

    def visit_Call(self, node: ast.Call) -> Rule:
        if isinstance(node.func, ast.Name) and node.func.id not in FUNCTIONS:
            raise UnknownError("function", node.func.id, list(FUNCTIONS))
        node.args = [self.visit(argument) for argument in node.args]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if all(isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn) for op in node.ops):
            for side in (node.left, *node.comparators):
                for item in getattr(side, "elts", [side]):
                    word = item.value if isinstance(item, ast.Constant) else None
                    if isinstance(word, str) and word and word not in self.words:
                        if word in self.names:
                            raise ValueError(f"{word} is a name, not a word; remove its quotes")
                        raise UnknownError("word", word, self.words)
        return self.generic_visit(node)


def members(rule: Rule) -> list[Rule] | None:
    """The items that `x in (a, b)` or `x not in (a, b)` lists, if the rule has that form."""
    match rule:
        case ast.Compare(
            _, [ast.In() | ast.NotIn()], [ast.Tuple(items) | ast.List(items) | ast.Set(items)]
        ):
            return items
    return None


def _kinds(rule: Rule, domains: Domains) -> set[type]:
    """Whether a rule may give a number, a word or either. It refuses what the language lacks."""

    def numbers(*operands: Rule) -> set[type]:
        for operand in operands:
            if str in _kinds(operand, domains):
                raise ValueError(f"{_show(operand)} can be a word, and arithmetic needs numbers")
        return {int}

    def anything(*operands: Rule) -> set[type]:
        return {kind for operand in operands for kind in _kinds(operand, domains)}

    match rule:
        case ast.Constant(int()):
            return {int}
        case ast.Constant(str()):
            return {str}
        case ast.Name(name):
            return {str if isinstance(value, str) else int for value in domains[name]}
        case ast.BoolOp(_, operands):
            return anything(*operands)
        case ast.UnaryOp(ast.Not(), operand):
            anything(operand)
        case ast.UnaryOp(ast.UAdd() | ast.USub(), operand):
            numbers(operand)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            numbers(left, right)
        case ast.Call(ast.Name("abs"), operands, []):
            if len(operands) != 1:
                raise ValueError("abs() takes one number")
            numbers(*operands)
        case ast.Call(ast.Name(), operands, []):
            anything(*operands)
        case ast.Compare(left) if (items := members(rule)) is not None:
            anything(left, *items)
        case ast.Compare(left, ops, others) if all(type(op) in OPERATORS for op in ops):
            kinds = [anything(operand) for operand in (left, *others)]
            for sign, a, b in zip(ops, kinds, kinds[1:], strict=False):
                if len(a | b) > 1 and not isinstance(sign, ast.Eq | ast.NotEq):
                    raise ValueError(f"{_show(rule)} may put a word and a number in order")
        case _:
            known = (ADVICE[type(n)] for n in ast.iter_child_nodes(rule) if type(n) in ADVICE)
            raise ValueError(f"{_show(rule)} is not allowed; {next(known, LANGUAGE)}")
    return {int}


def _show(rule: Rule) -> str:
    text = ast.unparse(rule)
    return f"`{text}`" if len(text) <= 60 else f"`{text[:57]}...`"


def holds(rule: Rule, values: Mapping[str, Value]) -> bool:
    """Is the rule true of these values? It isn't where Python would divide by zero.

    >>> rule = parse("6 // x == -3", {"x": [-2, 0, 2]})
    >>> [holds(rule, {"x": x}) for x in (-2, 0, 2)]
    [True, False, False]
    """
    try:
        return bool(_evaluate(rule, values))
    except ZeroDivisionError:
        return False


def _evaluate(rule: Rule, values: Mapping[str, Value]) -> Any:
    def value(part: Rule) -> Any:
        return _evaluate(part, values)

    match rule:
        case ast.Constant(constant):
            return constant
        case ast.Name(name):
            return values[name]
        case ast.UnaryOp(sign, operand):
            return OPERATORS[type(sign)](value(operand))
        case ast.BinOp(left, op, right):
            return OPERATORS[type(op)](value(left), value(right))
        case ast.Call(ast.Name(name), operands):
            return FUNCTIONS[name](*map(value, operands))
        case ast.BoolOp(joiner, operands):
            for result in map(value, operands):
                if bool(result) == isinstance(joiner, ast.Or):
                    break
            return result
        case ast.Compare(left, [test]) if (items := members(rule)) is not None:
            return (value(left) in [*map(value, items)]) == isinstance(test, ast.In)
        case ast.Compare(left, tests, others):
            before = value(left)
            for test, after in zip(tests, map(value, others), strict=True):
                if not OPERATORS[type(test)](before, after):
                    return False
                before = after
            return True
    raise ValueError("not a parsed rule")
