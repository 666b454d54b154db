"""Keep a folder built while the sources change. Each build is a process of its own, so that an
exhibit that hangs or crashes can't take the preview down, and no stale module survives an edit.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from generator.cache.files import Files
from generator.errors import InputError, Problem
from generator.options import Options
from generator.paths import PACKAGE, SOURCES, python_command

# A save ends a build that has run this long, which may be stuck on what the save mends.
PATIENCE = 10


class Outcome(NamedTuple):
    problems: list[Problem]
    changed: bool


def builds(options: Options) -> Iterator[Outcome]:
    """Build now, and again after each save."""
    while True:
        seen = _snapshot(options.root)
        if outcome := _build(options, seen):
            yield outcome
        while not _has_changed(options.root, seen):
            pass


def _snapshot(root: Path) -> dict[str, str]:
    """Polled, by the build's own rules, so the two agree on which files count."""
    files = Files(root)
    folders = (*SOURCES[1:], f"{files.name(PACKAGE)}/")
    names = (SOURCES[0], *(name for folder in folders for name in files.walk(folder)))
    return {name: files.state(name) for name in names}


def _has_changed(root: Path, seen: dict[str, str]) -> bool:
    started = time.monotonic()
    changed = _snapshot(root) != seen
    # After a change, let the editor finish. Otherwise, spend most of the time asleep.
    time.sleep(0.05 if changed else max(0.1, 5 * (time.monotonic() - started)))
    return changed


def _build(options: Options, seen: dict[str, str]) -> Outcome | None:
    arguments = json.dumps(options._asdict(), default=str)
    command = [*python_command(__name__, "build_once"), arguments]
    with tempfile.TemporaryFile() as result:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=result)
        try:
            wait: float = PATIENCE
            while not _has_ended(process, wait):
                wait = 0.1
                if _has_changed(options.root, seen):
                    return None
        finally:
            process.kill()
            process.wait()
        result.seek(0)
        try:
            problems, changed = json.loads(result.read().splitlines()[-1])
        except (ValueError, IndexError):
            return Outcome([Problem(f"the build crashed, with status {process.returncode}")], False)
    return Outcome([Problem(*problem) for problem in problems], changed)


def _has_ended(process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    try:
        process.wait(seconds)
    except subprocess.TimeoutExpired:
        return False
    return True


def build_once() -> None:
    """The other process: prints its Outcome as JSON."""
    from generator.build import build

    given = json.loads(sys.argv[1])
    sys.set_int_max_str_digits(0)
    try:
        report = build(Options(**given | {key: Path(given[key]) for key in ("root", "output")}))
        outcome = Outcome(report.problems, bool(report.written or report.removed))
    except InputError as error:
        outcome = Outcome(error.problems, False)
    except Exception as error:
        outcome = Outcome([Problem(f"{type(error).__name__}: {error}")], False)
    except KeyboardInterrupt:
        return
    print("\n" + json.dumps(outcome))
