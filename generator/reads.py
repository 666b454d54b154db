"""Find out which files an author's code opens, so that the cache knows when to run it again."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import source_from_cache
from typing import Any

_listeners: list[Callable[[str], object]] = []


def is_installed(path: str) -> bool:
    """Whether a file is part of Python, a library or the generator. The cache's salt has those."""
    homes = [os.path.dirname(os.__file__), os.path.dirname(__file__)]
    homes += [entry for entry in sys.path if entry.endswith(("-packages", ".zip"))]
    return any(f"{path}{os.sep}".startswith(os.path.abspath(home) + os.sep) for home in homes)


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if not _listeners or event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
        return
    if isinstance(args[0], int) or (event == "open" and args[2] & os.O_WRONLY):
        return
    path = os.path.abspath(os.fsdecode(args[0] or "."))
    if event == "os.listdir" and "importlib" in sys._getframe(1).f_code.co_filename:
        return
    if path.endswith(".pyc") and "__pycache__" in path:
        path = source_from_cache(path)
    if not is_installed(path):
        _listeners[-1](path)


@cache
def _install() -> None:
    sys.addaudithook(_hear)  # for good: Python has no way to remove one


@contextmanager
def watching(listener: Callable[[str], object]) -> Iterator[None]:
    """Tell `listener` the absolute path of each file read, and each folder listed."""
    _install()
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()
