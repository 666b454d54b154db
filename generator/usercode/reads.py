"""Find out which files an author's code opens, so that the cache knows when to run it again."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import source_from_cache
from typing import Any

from generator.paths import PACKAGE

_listeners: list[Callable[[str], object]] = []
_real_stat = os.stat


def is_installed(path: str) -> bool:
    """Whether a file is part of Python, a library or the generator. The cache's salt has those."""
    homes = [os.path.dirname(os.__file__), str(PACKAGE)]
    homes += [entry for entry in sys.path if entry.endswith(("-packages", ".zip"))]
    return any(f"{path}{os.sep}".startswith(os.path.abspath(home) + os.sep) for home in homes)


def _hear(event: str, args: tuple[Any, ...]) -> None:
    if not _listeners or event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
        return
    if isinstance(args[0], int) or (event == "open" and args[2] & os.O_WRONLY):
        return
    if event != "os.listdir" or "importlib" not in sys._getframe(1).f_code.co_filename:
        _tell(args[0] or ".")


def _tell(name: str | bytes | os.PathLike[str]) -> None:
    path = os.path.abspath(os.fsdecode(name))
    if path.endswith(".pyc") and "__pycache__" in path:
        path = source_from_cache(path)
    if not is_installed(path):
        _listeners[-1](path)


def _stat(path: Any, **options: Any) -> os.stat_result:
    """os.stat has no audit event, and it is how code asks whether a file exists, or its size."""
    status = None
    try:
        status = _real_stat(path, **options)
        return status
    finally:
        is_folder = status and stat.S_ISDIR(status.st_mode)
        if _listeners and not is_folder and isinstance(path, str | bytes | os.PathLike):
            _tell(path)


@cache
def _install() -> None:
    sys.addaudithook(_hear)  # for good: Python has no way to remove one


@contextmanager
def watching(listener: Callable[[str], object]) -> Iterator[None]:
    """Tell `listener` the absolute path of each file read or asked about, or folder listed."""
    _install()
    _listeners.append(listener)
    os.stat = _stat
    try:
        yield
    finally:
        os.stat = _real_stat
        _listeners.pop()
