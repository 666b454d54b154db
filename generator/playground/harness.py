"""Run a listing, or check a task. This file is sent to the browser, so it imports none of ours.

The build checks tasks with it too, so that the two can't disagree on what a test is.
"""

import ast
import functools
import importlib
import io
import json
import linecache
import operator
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType
from typing import Any, TypedDict

MAIN, TESTS = "main.py", "tests.py"
LONGEST_VALUE = 200
MOST_FRAMES = 12
COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {ast.Eq: operator.eq, ast.Is: operator.is_}
Names = dict[str, Any]


class TestResult(TypedDict):
    """How one test went. A failure has the wrong value that it `got`, or an `error`, or neither."""

    text: str
    line: int
    passed: bool
    got: str
    error: str


def is_test(node: ast.stmt) -> bool:
    """Whether a statement of a task's tests checks something. Any other is their set-up."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return isinstance(node, ast.FunctionDef) and node.name.startswith("test")
    return any(isinstance(inner, ast.Assert | ast.Raise) for inner in ast.walk(node))


def tests_in(tree: ast.Module) -> list[ast.stmt]:
    """The tests, which include each bare call of a helper that asserts something."""
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    helpers = {function.name for function in functions if any(map(is_test, function.body))}

    def calls_helper(node: ast.stmt) -> bool:
        calls = (inner.func for inner in ast.walk(node) if isinstance(inner, ast.Call))
        is_action = isinstance(node, ast.Expr | ast.For | ast.While | ast.With)
        return is_action and any(getattr(called, "id", "") in helpers for called in calls)

    return [node for node in tree.body if is_test(node) or calls_helper(node)]


def check(code: str, tests: str) -> tuple[str, list[TestResult]]:
    """The error that the code or the set-up raised, if any, and the result of each test."""
    tree, lines, results = _parse(tests, TESTS), tests.split("\n"), []
    wanted = tests_in(tree)
    with _fresh_main() as names:
        error = _attempt(_execute, code, MAIN, names)
        for node in tree.body:
            if node not in wanted:
                error = error or _attempt(_statement, node, names)
                continue
            first = node.lineno - 1
            while first and lines[first - 1].startswith("#"):  # a comment above says what it is for
                first -= 1
            text = "\n".join(lines[first : node.end_lineno])
            result = TestResult(text=text, line=node.lineno, passed=False, got="", error="")
            if not error:
                _test(node, names, result)
            results.append(result)
    return error, results


def _test(node: ast.stmt, names: Names, result: TestResult) -> None:
    def value(part: ast.expr) -> Any:
        return eval(compile(ast.Expression(part), TESTS, "eval"), names)

    try:
        match node:
            case ast.Assert(ast.Compare(left, [sign], [right]), note) if type(sign) in COMPARISONS:
                got = value(left)
                if not COMPARISONS[type(sign)](got, value(right)):
                    result["got"] = _short(repr(got))
                    raise AssertionError(value(note) if note else "")
            case ast.FunctionDef(name):
                _statement(node, names)
                names[name]()
            case _:
                _statement(node, names)
        result["passed"] = True
    except AssertionError as error:
        result["error"] = _short(str(error))
    except BaseException as error:
        result["error"] = _explain(error)


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_VALUE else text[:LONGEST_VALUE] + "…"


def run(code: str, before: list[str], shows_value: bool) -> str:
    """Run `code`, after the cells `before` it, whose output is dropped. Gives any error."""
    with _fresh_main() as names:
        with _silence():
            for number, cell in enumerate(before, 1):
                if error := _attempt(_execute, cell, f"cell_{number}.py", names):
                    return error
        return _attempt(_execute, code, MAIN, names, shows_value)


def _execute(code: str, file: str, names: Names, shows_value: bool = False) -> None:
    tree = _parse(code, file)
    last = None
    if shows_value and tree.body and isinstance(final := tree.body[-1], ast.Expr):
        # As in a notebook, a semicolon keeps it from being shown.
        after = code.split("\n")[(final.end_lineno or 1) - 1].encode()[final.end_col_offset :]
        if not after.lstrip().startswith(b";"):
            last, tree.body = final.value, tree.body[:-1]
    exec(compile(tree, file, "exec"), names)
    if last and (value := eval(compile(ast.Expression(last), file, "eval"), names)) is not None:
        _display(value)


def _display(*values: object) -> None:
    for value in values:
        print(repr(value))


def _statement(node: ast.stmt, names: Names) -> None:
    exec(compile(ast.Module([node], []), TESTS, "exec"), names)


def _parse(code: str, file: str) -> ast.Module:
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    return ast.parse(code, file)


def _attempt(action: Callable[..., None], *args: Any) -> str:
    try:
        action(*args)
    except SystemExit as stop:
        return f"SystemExit: {stop.code}" if stop.code else ""
    except BaseException as error:
        return _explain(error)
    return ""


def _explain(error: BaseException) -> str:
    """The end of a traceback, without the harness's own frames."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, ast.__file__, functools.__file__)
    frames = [frame for frame in report.stack if frame.filename not in ours]
    report.stack = traceback.StackSummary.from_list(frames[-MOST_FRAMES:])
    return "".join(report.format()).rstrip()


@contextmanager
def _fresh_main() -> Iterator[Names]:
    """The names of a new `__main__`, where dataclasses, doctest and pickle look for them."""
    was, main = sys.modules["__main__"], ModuleType("__main__")
    vars(main).update(__file__=os.path.abspath(MAIN), display=_display)
    sys.modules["__main__"], argv = main, sys.argv[:]
    try:
        yield vars(main)
    finally:
        sys.modules["__main__"], sys.argv = was, argv


@contextmanager
def _silence() -> Iterator[None]:
    with open(os.devnull, "w", encoding="utf-8") as sink:  # noqa: SIM117
        with redirect_stdout(sink), redirect_stderr(sink):
            yield


def for_build(code: str, tests: str) -> None:
    """Print, as JSON, the first failure and its line in the tests, or null if all pass."""
    with _silence():
        error, results = check(code, tests)
    failed = next((result for result in results if not result["passed"]), None)
    print(json.dumps(failed and {**failed, "error": error or failed["error"], "ran": not error}))


def prepare_browser() -> None:
    """A worker's stack is small: with the C version of `functools.cache`, a recursion some 350 deep
    crashes Python. The version in Python uses none of that stack, but takes two frames a call."""
    vars(sys.modules["_functools"]).pop("_lru_cache_wrapper")
    importlib.reload(functools)
    sys.setrecursionlimit(2 * sys.getrecursionlimit())


def for_browser(request: str) -> str:
    """Answer the worker, in JSON. One interpreter serves many runs, so each tidies up after it."""
    job, folder, depth = json.loads(request), os.getcwd(), sys.getrecursionlimit()
    streams = sys.stdout, sys.stderr
    for stream in streams:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True)
    sys.set_int_max_str_digits(0)
    importlib.invalidate_caches()
    try:
        if job.get("tests"):
            error, results = check(job["code"], job["tests"])
        else:
            error, results = run(job["code"], job["before"], job["showsValue"]), []
        return json.dumps({"error": error, "results": results})
    finally:
        sys.stdout, sys.stderr = streams
        for stream in streams:
            stream.flush()
        os.chdir(folder)
        sys.setrecursionlimit(depth)
        for name, module in list(sys.modules.items()):
            if (getattr(module, "__file__", None) or "").startswith(folder + "/"):
                del sys.modules[name]
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.DefaultContext)
