"""The process in which a post's Python runs, or a transcript's command."""

import ast
import builtins
import functools
import json
import linecache
import os
import runpy
import sys
import traceback
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType
from typing import Any

from generator import programs
from generator.usercode import display, frames, notes, reads, seeds
from generator.usercode.overlay import Overlay
from generator.usercode.writes import Guard

# The module that another process imports to get the post's functions, as for a process pool.
MODULE = "_puzzlesite_post"
CO_COROUTINE = 0x80  # as in `inspect`, which is slow to import

_last: Any = None


def main() -> int:
    """The arguments are a folder, with the steps to run and the file for notes, and the site."""
    work, site = map(Path, sys.argv[1:])
    steps: list[tuple[str, str, list[str]]] = json.loads((work / "steps").read_text())

    sys.set_int_max_str_digits(0)
    seeds.fix()
    if steps[0][0] == "command":
        _listen(work, site)
        programs.listener = lambda identity: notes.send(solution=identity)
        sys.stderr = sys.stdout  # a transcript shows all that a terminal would
        sys.argv[1:] = json.loads(steps[0][1])
        runpy.run_module("generator", run_name="__main__")  # which exits

    names = _main_module(work, site)
    _listen(work, site)
    for index, (kind, code, given) in enumerate(steps):
        notes.send_in_order(begin=index)
        step = functools.partial(_step, index, kind, code, given, names)
        status = (frames.apart(code, names, step) or None) if kind == "frame" else step()
        if status is not None:
            return status
    return 0


def _step(index: int, kind: str, code: str, given: list[str], names: dict[str, Any]) -> int | None:
    """Gives an exit status if no more steps may run."""
    own_pid = os.getpid()
    try:
        if kind == "frame":
            exec(given[0], names)
        elif given:
            sys.argv[1:] = given
        result = _run(kind, code, f"<step {index}>", names)
        if os.getpid() != own_pid:  # a fork has reached the end of its block
            return 0
        if kind == "value":
            notes.send(value=display.plain(result), tex=display.tex(result))
        else:
            display.finish(result)
            _remember(result)
    except BaseException as error:
        if os.getpid() != own_pid:
            raise
        if isinstance(error, SystemExit) and not error.code:
            display.finish(None)
            return 0
        notes.send(**_describe(error, index))
        return 1
    return None


def _remember(result: Any) -> None:
    """As in a notebook, `_` is the last value shown, unless the code has another use for it."""
    global _last
    if result is not None and getattr(builtins, "_", None) is _last:
        vars(builtins)["_"] = _last = result


def _listen(work: Path, site: Path) -> None:
    def on_read(path: str) -> None:
        notes.send(read=path)

    notes.start(work)
    Guard(overlay := Overlay(work, site), on_read).start()
    reads.watch(on_read, overlay.is_link)


def resume(work: str, site: str, names: dict[str, Any]) -> None:
    """Define the post's functions in a new process, such as a pool's, under the same watch."""
    steps = json.loads(Path(work, "steps").read_text())
    _listen(Path(work), Path(site))
    for index, (kind, code, _) in enumerate(steps):
        if kind not in ("value", "frame"):
            _run("script", code, f"<step {index}>", names)


def _main_module(work: Path, site: Path) -> dict[str, Any]:
    """Make the post the main program, as if it were a script in its own folder."""
    call = f"resume({str(work)!a}, {str(site)!a}, globals())"
    (work / f"{MODULE}.py").write_text(f"__import__({__name__!a}, fromlist='*').{call}")
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__spec__, module.__file__ = ModuleSpec(MODULE, None), os.path.abspath("post.py")
    sys.argv[:] = ["<post>"]
    sys.path += [os.getcwd(), str(work)]
    vars(builtins)["display"] = display.display
    seeds.after_import("IPython.display", lambda found: vars(found).update(display=display.display))
    seeds.after_import("matplotlib.animation", display.notice_animations)
    return vars(module)


def _run(kind: str, code: str, file: str, names: dict[str, Any]) -> Any:
    """Gives the value of an expression, or of the one with which a cell ends."""
    linecache.cache[file] = (len(code), None, code.splitlines(True), file)  # for inspect
    body = ast.parse(code, file, "eval" if kind == "value" else "exec")
    if isinstance(body, ast.Expression):
        return eval(compile(body, file, "eval", dont_inherit=True), names)
    assert isinstance(body, ast.Module)
    is_cell, last = kind in ("cell", "frame"), None
    # As in a notebook, a semicolon keeps it from being shown.
    if is_cell and body.body and isinstance(final := body.body[-1], ast.Expr):
        after = code.split("\n")[(final.end_lineno or 1) - 1].encode()[final.end_col_offset :]
        if not after.lstrip().startswith(b";"):
            last, body.body = ast.Expression(final.value), body.body[:-1]
    # As in a notebook, what one cell imports from __future__ holds for those after it.
    flags = getattr(names.get("annotations"), "compiler_flag", 0)
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT * is_cell
    parts = [compile(body, file, "exec", flags, dont_inherit=True)]
    parts += [compile(last, file, "eval", flags, dont_inherit=True)] if last else []
    if any(part.co_flags & CO_COROUTINE for part in parts):
        return _loop().run_until_complete(_awaited(parts, names))
    return [eval(part, names) for part in parts][-1]


async def _awaited(parts: list[CodeType], names: dict[str, Any]) -> Any:
    for part in parts:
        result = await eval(part, names) if part.co_flags & CO_COROUTINE else eval(part, names)
    return result


@functools.cache
def _loop() -> Any:
    """One for all the cells, so that a task that one starts can be awaited in the next."""
    import asyncio

    return asyncio.new_event_loop()


def _describe(error: BaseException, index: int) -> dict[str, object]:
    """The error, at the last line of the post that it passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [(int(file[6:-1]), line) for file, line in places if file.startswith("<step ")]
    step, line = own[-1] if own else (index, 0)
    too_big = isinstance(error, MemoryError)
    return {"error": explain(error), "step": step, "line": line or 0, "too_big": too_big}


def explain(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    message = f"{type(error).__name__}: {error}".removesuffix(": ")[:1000]
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        package = {"PIL": "pillow", "sklearn": "scikit-learn"}.get(error.name, error.name)
        install = f'"{sys.executable} -m pip install {package}"'
        message += f"; if it is a package, run {install}, and list it in requirements.txt"
    return message
