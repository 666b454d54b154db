"""Tell from a program's text whether it can run in the browser. Nothing is run here."""

import ast
import builtins
import posixpath
import re
import symtable
import warnings
from collections import Counter
from collections.abc import Collection, Iterator

from generator.cache.memo import Cache
from generator.errors import InputError
from generator.paths import PACKAGE

# The standard library that works in Pyodide. It has no threads, processes, network, terminal or
# time zones, so the modules for those are left out even where they can be imported.
LIBRARY = """
    __future__ abc annotationlib argparse array ast atexit base64 binascii bisect builtins bz2
    cProfile calendar cmath code codecs codeop collections colorsys compression configparser
    contextlib contextvars copy copyreg csv dataclasses datetime decimal difflib dis doctest email
    encodings enum errno filecmp fnmatch fractions functools gc getopt gettext glob graphlib gzip
    hashlib heapq hmac html importlib inspect io ipaddress itertools json keyword linecache locale
    logging lzma marshal math mimetypes numbers opcode operator optparse os pathlib pickle
    pickletools pkgutil platform plistlib pprint profile pstats queue quopri random re reprlib
    sched secrets shlex shutil sqlite3 stat statistics string stringprep struct symtable sys tarfile
    tempfile textwrap this time timeit token tokenize tomllib traceback tracemalloc types typing
    unicodedata unittest urllib.parse uuid warnings wave weakref xml zipfile zlib
"""
MODULES = frozenset(LIBRARY.split())
# The browser has no keyboard input to give, so `input` counts as missing.
GIVEN = frozenset({*vars(builtins), "__file__", "display"} - {"_", "input", "breakpoint"})
# Our grid puzzles turn to this, and so to Z3, only when guessing has taken too long.
LAST_RESORT = "generator.puzzles.sat."
FILE_NAME = re.compile(r"[\w./-][\w ./-]{0,150}")


def parse(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "", "exec", dont_inherit=True)  # a stray `return` parses, but fails here
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def lacks_names(code: str) -> bool:
    """Whether valid code is a fragment, which uses a name that it never defines.

    >>> lacks_names("print(total)"), lacks_names("def f(n): return f(n) + K\\nK = 1")
    (True, False)
    """
    if re.search(r"\bimport\s*\*", code):
        return False
    with warnings.catch_warnings(action="ignore"):
        tables = [symtable.symtable(code, "", "exec")]
    used: set[str] = set()
    defined = set(GIVEN)
    for table in tables:  # the loop goes on to the scopes that it adds
        tables += table.get_children()
        for symbol in table.get_symbols():
            if table is tables[0] or symbol.is_global():
                is_bound = symbol.is_assigned() or symbol.is_imported()
                (defined if is_bound else used).add(symbol.get_name())
    return any(not name.startswith(("__", ".")) for name in used - defined)


class Browser:
    """What the browser has for one post: Python, our puzzles, and `files` of the post's `folder`.

    Files are named as `cache.files` names them.
    """

    def __init__(self, cache: Cache, folder: str, files: Collection[str]) -> None:
        self.cache, self.folder, self.files = cache, folder, files
        self._puzzles = cache.files.name(PACKAGE / "puzzles")

    def has_file(self, name: str) -> bool:
        return name in self.files or name.startswith(f"{self._puzzles}/")

    def can_run(self, tree: ast.Module, earlier: str = "") -> bool:
        """Whether it has every module and file that the code names, and all that those need.

        `earlier` is the text of the cells that run first, which may write a file for it.
        """
        for name in _reads(tree):
            is_there = self.has_file(posixpath.normpath(posixpath.join(self.folder, name)))
            if not (is_there or name in earlier):
                return False
        pending = [(tree, self.folder)]
        seen: set[str] = set()
        while pending:
            tree, home = pending.pop()
            is_ours = home == self._puzzles
            if not is_ours and not all(map(self.has_file, self._named(tree))):
                return False
            for module in imports(tree):
                if is_ours and module.startswith(LAST_RESORT):
                    continue
                sources = self._sources(module, home)
                if sources is None or not all(map(self.has_file, sources)):
                    return False
                for source in set(sources) - seen:
                    seen.add(source)
                    if not (inner := self._parsed(source)):
                        return False
                    pending.append((inner, posixpath.dirname(source)))
        return True

    def _named(self, tree: ast.Module) -> Iterator[str]:
        """The files on the author's disk that a string in the code names."""
        for node in ast.walk(tree):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and "." in text.strip(".") and FILE_NAME.fullmatch(text):
                name = posixpath.normpath(posixpath.join(self.folder, text))
                if self._exists(name):
                    yield name
            elif isinstance(text, str) and re.fullmatch(r"(/[\w-]+){2,}", text):
                yield text  # as in /usr/share/dict/words

    def _sources(self, module: str, home: str) -> list[str] | None:
        """The files that importing a dotted name runs, or None if the browser lacks the module.

        Its last part may be a function's name. One that starts with a dot is found from `home`.
        """
        parts = module.lstrip(".").split(".")
        if dots := len(module) - len(module.lstrip(".")):
            return self._along(posixpath.normpath(home + "/.." * (dots - 1)), parts)
        if found := self._along(self.folder, parts):
            return found
        if parts[:2] == ["generator", "puzzles"]:
            return self._along(self._puzzles, parts[2:])
        return [] if MODULES & {parts[0], ".".join(parts[:2])} else None

    def _along(self, folder: str, parts: list[str]) -> list[str]:
        """The modules in `folder` for each start of a dotted name: a, then a.b, and so on."""
        stems = ("/".join([folder, *parts[: n + 1]]) for n in range(len(parts)))
        names = (stem + end for stem in stems for end in (".py", "/__init__.py"))
        return list(filter(self._exists, names))

    def _exists(self, name: str) -> bool:
        self.cache.depend(name)
        return bool(self.cache.files.fingerprint(name))

    def _parsed(self, name: str) -> ast.Module | None:
        try:
            return parse(self.cache.read(name).decode("utf-8-sig", "replace"))
        except InputError:
            return None


def imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = "." * node.level + (f"{node.module}." if node.module else "")
            yield from (start + alias.name for alias in node.names)
        elif isinstance(node, ast.Attribute) and node.attr == "stdin":
            yield "stdin"  # the browser has none, so it is treated as a missing module


def _reads(tree: ast.Module) -> Iterator[str]:
    """The files that the code plainly reads, and names nowhere else, so can't have written."""
    strings = Counter(node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    for node in ast.walk(tree):
        match node:
            case (
                ast.Call(ast.Name("open"), [ast.Constant(str(name))], [])
                | ast.Call(ast.Name("open"), [ast.Constant(str(name))], [ast.keyword("encoding")])
                | ast.Call(ast.Name("open"), [ast.Constant(str(name)), ast.Constant("r" | "rb")])
                | ast.Attribute(ast.Call(_, [ast.Constant(str(name))]), "read_text" | "read_bytes")
            ) if strings[name] == 1:
                yield name
