"""Which of the cells above it a cell needs, as told from their text."""

import ast
import builtins
import re
import symtable
import warnings
from typing import NamedTuple

from generator.playground.needs import parse

BUILT_IN = frozenset({*vars(builtins), "display"})
FILE = re.compile(r"[\w /.-]*\w\.[a-zA-Z]\w{0,7}")


class CellNames(NamedTuple):
    """A file's name counts as a name, since one cell may write what another reads."""

    bound: set[str]
    free: set[str]
    """Those that it may use before it binds them."""


def names_of(code: str) -> CellNames:
    """
    >>> [sorted(part) for part in names_of("n += 1\\nk = 2\\nfor i in xs: f(i, k)")]
    [['i', 'k', 'n'], ['f', 'n', 'xs']]
    >>> "a" in names_of("if False: a = 1\\na").free and "a" in names_of("a" + "+a" * 600).free
    True
    """
    names, tree = CellNames(set(), set()), parse(code) or ast.Module([], [])
    surely_bound = set[str]()
    for statement in tree.body:
        bound, used = _symbols(statement)
        if isinstance(statement, ast.For):
            used -= {n.id for n in ast.walk(statement.target) if isinstance(n, ast.Name)}
        for node in ast.walk(statement):
            match node:
                case ast.AugAssign(ast.Name(name)) | ast.Name(name, ast.Del()) if name in bound:
                    used.add(name)
                case ast.Constant(str(name)) if len(name) < 200 and FILE.fullmatch(name):
                    used.add(name)
                    bound.add(name)
                case ast.alias("*"):
                    bound.add("*")
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            surely_bound.add(statement.name)  # it may call itself
        names.free.update(used - surely_bound)
        names.bound.update(bound)
        if not isinstance(statement, ast.If | ast.For | ast.While | ast.Try | ast.Match):
            surely_bound |= bound
    return names


def _symbols(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The global names that a statement binds, and those that it uses."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = [symtable.symtable(ast.unparse(statement), "", "exec")]
    except (RecursionError, SyntaxError, ValueError):  # it can't be written out, so any may be
        every = {getattr(n, "id", "") or getattr(n, "name", "") for n in ast.walk(statement)}
        return every, set(every)
    found: list[symtable.Symbol] = []
    for table in tables:  # the loop goes on to the scopes that it adds
        tables += table.get_children()
        found += (s for s in table.get_symbols() if table is tables[0] or s.is_global())
    bound = {s.get_name() for s in found if s.is_assigned() or s.is_imported()}
    return bound, {s.get_name() for s in found if s.is_referenced()}


def needed(cell: CellNames, above: list[CellNames], shy: set[int]) -> list[int]:
    """The indexes of the cells that set a name which it needs, or use one and so may change it.

    Those in `shy` count only if they set one.
    """
    defined = {name for each in above for name in each.bound}
    wanted, found, fresh = set[str](), set[int](), [cell]
    while fresh:
        free = {name for each in fresh for name in each.free}
        wanted |= free & defined | ({"*"} if free - defined - BUILT_IN else set())
        indexes = {
            index
            for index, each in enumerate(above)
            if wanted & each.bound or (index not in shy and wanted & each.free)
        }
        fresh, found = [above[index] for index in indexes - found], indexes
    return sorted(found)
