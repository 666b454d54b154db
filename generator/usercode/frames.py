"""Run one frame of a slider so that it leaves no trace in the next frame, or in later cells."""

import ast
import os
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def apart(code: str, names: dict[str, Any], run: Callable[[], int | None]) -> int | None:
    """Call `run` in a copy of this process, and give its exit status.

    Windows can't make one, so there only the `names` and the random numbers are put back.
    """
    # Imported here once, a library isn't imported again by each copy. `run` reports any failure.
    with suppress(Exception):
        imports = [n for n in ast.parse(code).body if isinstance(n, ast.Import | ast.ImportFrom)]
        exec(compile(ast.Module([*imports], []), "", "exec"), {})
    chance = random.getstate()
    if not hasattr(os, "fork"):
        before, numpy = dict(names), sys.modules.get("numpy.random")
        state = numpy and numpy.get_state()
        status = run()
        names.clear()
        names.update(before)
        random.setstate(chance)
        if numpy:
            numpy.set_state(state)
        return status
    if copy := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
        return status if status >= 0 else 128 - status  # as a shell reports a signal
    status = 1
    try:
        random.setstate(chance)  # a fork is given a seed of its own
        status = run() or 0
    finally:
        os._exit(status)
