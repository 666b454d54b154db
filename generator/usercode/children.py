"""The build's handle on a block that is running. Its three streams are files in its work folder."""

import atexit
import json
import os
import select
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from generator.paths import python_command
from generator.usercode import process


class Child:
    """A command under a supervisor of its own."""

    def __init__(self, supervisor: "subprocess.Popen[bytes]") -> None:
        self.supervisor = supervisor

    def wait(self, seconds: float) -> int | None:
        """The block's exit status, if it ends in this time."""
        with suppress(subprocess.TimeoutExpired):
            return self.supervisor.wait(seconds)
        return None

    def stop(self) -> None:
        with self.supervisor:
            process.stop(self.supervisor)


class Forked(Child):
    """Python under `standby`, which is kept for the next block if this one succeeds."""

    def __init__(self, work: Path, cwd: str, site: Path) -> None:
        self._settings, self._has_succeeded = repr(process.settings()), False
        kept = _idle.pop(self._settings, None)
        _dismiss()
        if not kept or kept.poll() is not None:
            pipe, quiet = subprocess.PIPE, subprocess.DEVNULL
            streams = {"bufsize": 0, "stdin": pipe, "stdout": pipe, "stderr": quiet}
            kept = process.launch("generator.usercode.standby", [], os.sep, **streams)
        super().__init__(kept)
        assert kept.stdin
        kept.stdin.write(f"{json.dumps([str(work), cwd, str(site)])}\n".encode())

    def wait(self, seconds: float) -> int | None:
        replies = self.supervisor.stdout
        assert replies
        if not select.select([replies], [], [], seconds)[0]:
            return None
        self._has_succeeded = bool(replies.read(1))
        return 0 if self._has_succeeded else self.supervisor.wait()

    def stop(self) -> None:
        if self._has_succeeded:
            _idle[self._settings] = self.supervisor
        else:
            super().stop()


def begin(command: list[str] | None, work: Path, cwd: str, site: Path) -> Child:
    """With no command, it is `child` that runs, on the steps in `work`."""
    with (
        open(work / "stdin", "rb") as given,
        open(work / "stdout", "ab") as out,
        open(work / "stderr", "ab") as err,
    ):
        if not command and sys.platform == "linux":
            return Forked(work, cwd, site)
        python = [*python_command("generator.usercode.child", "main"), str(work), str(site)]
        streams = {"stdin": given, "stdout": out, "stderr": err}
        return Child(process.start(command or python, cwd, work, **streams))


_idle: dict[str, "subprocess.Popen[bytes]"] = {}
"""The supervisor that stands by, if there is one, under the settings that it was started with."""


@atexit.register
def _dismiss() -> None:
    while _idle:
        Child(_idle.popitem()[1]).stop()


if sys.platform == "linux":
    os.register_at_fork(after_in_child=_idle.clear)  # a worker starts its own
