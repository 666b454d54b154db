"""Hear which files Python opens or asks about, so that the cache knows when to run it again.

The files beside the code count in any case (`Files.beside`). This finds those further afield.
"""

import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.util import source_from_cache
from typing import Any, Self

from generator.paths import PACKAGE

# These say something new each time that they are read. /dev/shm holds ordinary files, in memory.
UNSTEADY = re.compile(r"/(proc|sys|dev(?!/shm/))/")
STARTS_A_PROGRAM = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn")
UNSEEN = ""
"""Stands for whatever another program has read."""

_unheard = ContextVar("unheard", default=False)
is_unheard = _unheard.get


@contextmanager
def unheard() -> Iterator[None]:
    """For our own use of files in the child, which says nothing of the author's code."""
    token = _unheard.set(True)
    try:
        yield
    finally:
        _unheard.reset(token)


@cache
def _homes() -> tuple[str, ...]:
    homes = [os.path.dirname(os.__file__), str(PACKAGE)]
    homes += [entry for entry in sys.path if entry.endswith(("-packages", ".zip"))]
    return tuple(os.path.abspath(home) + os.sep for home in homes)


def is_installed(path: str) -> bool:
    """Whether a file is part of Python, a library or the generator. The cache's salt has those."""
    return f"{path}{os.sep}".startswith(_homes())


def watch(listener: Callable[[str], object], is_stand_in: Callable[[str], bool]) -> None:
    """From now on, tell `listener` each absolute path on which the code's result may rest.

    A path ends in "/?" if only its being a folder matters, and not what it holds. It ends in
    "/??" if the file was only asked about. `is_stand_in` says whether a link is the mirror's own.
    """
    real_stat, real_scandir, searched = os.stat, os.scandir, {os.getcwd(), *sys.path}
    written: set[str] = set()
    _homes()

    def tell(name: Any, suffix: str = "") -> None:
        path = os.path.abspath(os.fsdecode(name))
        if path.endswith(".pyc") and "__pycache__" in path:
            path = source_from_cache(path)
        if not (is_installed(path) or UNSTEADY.match(path) or path in written or is_unheard()):
            listener(path.rstrip(os.sep) + suffix if suffix else path)

    def hear(event: str, args: tuple[Any, ...]) -> None:
        if event in STARTS_A_PROGRAM:
            listener(UNSEEN)
        elif event == "open" and not isinstance(args[0], int):
            if args[2] & (os.O_EXCL | os.O_TRUNC):
                written.add(os.path.abspath(os.fsdecode(args[0])))
            elif not args[2] & os.O_WRONLY:
                tell(args[0])
        elif event in ("os.listdir", "os.scandir", "sqlite3.connect") and not isinstance(
            args[0], int
        ):
            # An import lists the folders that it searches, where a new post is no news.
            is_import = "importlib" in sys._getframe(1).f_code.co_filename
            if not (is_import and args[0] in searched):
                tell(args[0] or ".")

    def asking(real: Callable[..., Any]) -> Callable[..., Any]:
        """These have no audit event, and are how code asks whether a file exists, or its size."""

        def ask(path: Any, *args: Any, **options: Any) -> Any:
            if isinstance(path, str | bytes | os.PathLike) and options.get("dir_fd") is None:
                try:
                    is_folder = stat.S_ISDIR(real_stat(path).st_mode)
                except (OSError, ValueError):
                    is_folder = False
                tell(path, "/?" if is_folder else "/??")
            return real(path, *args, **options)

        return in_place_of(real, ask)

    def scandir(path: Any = None) -> Any:
        entries = real_scandir(path)
        return entries if isinstance(path, int) else _Scan(entries, is_stand_in)

    sys.addaudithook(hear)
    vars(os)["scandir"] = in_place_of(real_scandir, scandir)
    vars(os).update(stat=asking(os.stat), lstat=asking(os.lstat), access=asking(os.access))
    if sys.platform == "win32":  # where these ask the system without calling os.stat
        for name in ("exists", "lexists", "isdir", "isfile", "islink"):
            setattr(os.path, name, asking(getattr(os.path, name)))


def in_place_of(real: Callable[..., Any], new: Callable[..., Any]) -> Callable[..., Any]:
    """Libraries look a function up in these sets, to learn what it can do."""
    for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
        able.update([new] if real in able else [])
    return new


class _Scan:
    """What `os.scandir` gives, but with `stat` heard, and the mirror's links shown as files."""

    def __init__(self, entries: Any, is_stand_in: Callable[[str], bool]) -> None:
        self._entries, self.close, self._is_stand_in = entries, entries.close, is_stand_in

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> "_Scanned":
        entry = next(self._entries)
        return _Scanned(entry, entry.is_symlink() and self._is_stand_in(os.fsdecode(entry)))


class _Scanned:
    __class__ = property(lambda self: os.DirEntry)  # for isinstance

    def __init__(self, entry: os.DirEntry[Any], is_stand_in: bool) -> None:
        self._entry, self._is_stand_in, self._path = entry, is_stand_in, os.path.abspath(entry)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._entry, name)

    def __fspath__(self) -> Any:
        return self._entry.path

    def __repr__(self) -> str:
        return repr(self._entry)

    def is_symlink(self) -> bool:
        return self._entry.is_symlink() and not self._is_stand_in

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._entry.is_file(follow_symlinks=follow_symlinks or self._is_stand_in)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        os.access(self._path, os.F_OK)  # which is heard
        return self._entry.stat(follow_symlinks=follow_symlinks or self._is_stand_in)
