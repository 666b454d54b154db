"""Run one frame of a slider so that it leaves no trace in the next frame, or in later cells."""

import ast
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from generator.usercode import seeds


def apart(code: str, names: dict[str, Any], run: Callable[[], int | None]) -> int | None:
    """Call `run` in a copy of this process, and give its exit status.

    Windows can't make one, so there only the `names` and the random numbers are put back.
    """
    # Imported here once, a library isn't imported again by each copy. `run` reports any failure.
    with suppress(Exception):
        imports = [n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom)]
        exec(compile(ast.Module([*imports], []), "", "exec"), {})
    restore_chance = seeds.saved()
    if not hasattr(os, "fork"):
        before, status = dict(names), run()
        names.clear()
        names.update(before)
        restore_chance()
        return status
    places = dict(_places())
    copy = os.fork()
    restore_chance()  # a fork draws a seed of its own
    if not copy:
        status = 1
        try:
            status = run() or 0
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
    for file, place in places.items():
        os.lseek(file, place, os.SEEK_SET)
    return status if status >= 0 else 128 - status  # as a shell reports a signal


def _places() -> Iterator[tuple[int, int]]:
    """How far each open file has been read. A fork shares that, and would move it."""
    import fcntl

    for file in map(int, os.listdir("/dev/fd")):
        with suppress(OSError):
            if fcntl.fcntl(file, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                yield file, os.lseek(file, 0, os.SEEK_CUR)
