"""Hear which files Python opens or asks about, so that the cache knows when to run it again.

The files beside the code count in any case (`Files.beside`). This finds those further afield.
"""

import os
import stat
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import source_from_cache
from typing import Any

from generator.paths import PACKAGE

# These say something new each time that they are read.
UNSTEADY = ("/proc/", "/sys/", "/dev/")


@cache
def _homes() -> tuple[str, ...]:
    homes = [os.path.dirname(os.__file__), str(PACKAGE)]
    homes += [entry for entry in sys.path if entry.endswith(("-packages", ".zip"))]
    return tuple(os.path.abspath(home) + os.sep for home in homes)


def is_installed(path: str) -> bool:
    """Whether a file is part of Python, a library or the generator. The cache's salt has those."""
    return f"{path}{os.sep}".startswith(_homes())


def watch(listener: Callable[[str], object]) -> None:
    """From now on, tell `listener` each absolute path on which the code's result may rest.

    A path ends in "/?" if only its being a folder matters, and not what it holds.
    """
    real_stat, searched = os.stat, {os.getcwd(), *sys.path}
    written: set[str] = set()
    _homes()

    def tell(name: Any, suffix: str = "") -> None:
        path = os.path.abspath(os.fsdecode(name))
        if path.endswith(".pyc") and "__pycache__" in path:
            path = source_from_cache(path)
        if not (is_installed(path) or path.startswith(UNSTEADY) or path in written):
            listener(path.rstrip(os.sep) + suffix if suffix else path)

    def hear(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(args[0], int):
            if args[2] & (os.O_WRONLY | os.O_EXCL | os.O_TRUNC):
                written.add(os.path.abspath(os.fsdecode(args[0])))
            else:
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
                tell(path, "/?" * is_folder)
            return real(path, *args, **options)

        for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            able.update([ask] if real in able else [])
        return ask

    sys.addaudithook(hear)
    vars(os).update(stat=asking(os.stat), lstat=asking(os.lstat), access=asking(os.access))
    if sys.platform == "win32":  # where these ask the system without calling os.stat
        for name in ("exists", "lexists", "isdir", "isfile", "islink"):
            setattr(os.path, name, asking(getattr(os.path, name)))
