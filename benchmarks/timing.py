"""Time whole processes, taking turns so that a busy spell falls on all of them alike."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

# These make Python slower than it is for users, and by different amounts for different programs.
UNUSUAL = {"PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"}
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNUSUAL}
PUZZLESITE = str(Path(sys.executable).with_name("puzzlesite"))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """Peak memory of the largest process, which is never less than this one's at the start."""


def run(command: Sequence[str], cwd: Path | None = None, lines: int | None = None) -> Run:
    """Run a command to its end, or close its output after so many lines, as `head` does."""
    output = subprocess.DEVNULL if lines is None else subprocess.PIPE
    with tempfile.TemporaryFile() as errors:
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=cwd, env=ENVIRONMENT, stdout=output, stderr=errors)
        if process.stdout and lines:
            with process.stdout as pipe:
                if not all(pipe.readline() for _ in range(lines)):
                    raise RuntimeError(f"{' '.join(command)} printed fewer than {lines} lines")
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            raise RuntimeError(f"{' '.join(command)} failed:\n{errors.read().decode()}")
    return Run(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def interleaved(trials: Mapping[str, Callable[[], Run]], rounds: int) -> dict[str, Run]:
    """Each trial's median time and greatest memory. A trial may prepare before it calls `run`."""
    runs: dict[str, list[Run]] = {name: [] for name in trials}
    for _ in range(rounds):
        for name, trial in trials.items():
            runs[name].append(trial())
    return {
        name: Run(median(r.seconds for r in taken), max(r.megabytes for r in taken))
        for name, taken in runs.items()
    }
