"""Stands between the build and an author's code, and outlasts that code by a moment.

It ends the code, and every process that the code started, when the code finishes, when they use too
much memory between them, or when the build is killed.
"""

import os
import sys
import time
from contextlib import suppress
from typing import Protocol

# Its exit status when the code used too much memory.
TOO_BIG = 113
PR_SET_CHILD_SUBREAPER = 36


class Running(Protocol):
    pid: int

    def poll(self) -> int | None: ...


def main() -> int:
    """The arguments are the build's process id, the most bytes, the work folder and the command."""
    build, most, (work, *command) = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
    prepare(most)
    import subprocess

    return watch(subprocess.Popen(command), build, most, work)


def watch(code: Running, build: int, most: int, work: str) -> int:
    """Gives the code's exit status, once neither it nor anything that it started is running."""
    status = None
    try:
        while True:
            if (status := _wait(code, 0.2)) is not None:
                return status if status >= 0 else 128 - status  # as a shell reports a signal
            import psutil

            used = 0
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    memory = process.memory_info()
                    used += memory.rss - getattr(memory, "shared", 0)
            if used > most:
                return TOO_BIG
            if _has_ended(build):
                return 1
    finally:
        if status is None or has_children():
            end_descendants(os.getpid())
        if _has_ended(build):
            import shutil

            shutil.rmtree(work, ignore_errors=True)


def _has_ended(build: int) -> bool:
    if os.name == "posix":
        return os.getppid() != build
    import psutil

    return not psutil.pid_exists(build)


def _wait(code: Running, seconds: float) -> int | None:
    """Its exit status, if it ends in this time. Where the system can tell us, none is lost."""
    if hasattr(os, "pidfd_open"):
        import select

        with suppress(OSError):
            handle = os.pidfd_open(code.pid)
            select.select([handle], [], [], seconds)
            os.close(handle)
            return code.poll()
    for _ in range(20):
        if (status := code.poll()) is not None:
            break
        time.sleep(seconds / 20)
    return status


def prepare(most: int) -> None:
    if sys.platform == "linux":
        import ctypes
        import resource

        # A process whose parent has ended then becomes ours, rather than being lost to us.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        # This stops one huge request at once. It counts what is only reserved, so it has slack.
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (most * 5 // 4, hard))


def has_children() -> bool:
    if sys.platform != "linux":
        return True  # or it may have: only Linux hands us the orphans
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def end_descendants(pid: int) -> None:
    """Kill them until there are none, since one may start another meanwhile."""
    import psutil

    for _ in range(100):
        alive = []
        with suppress(psutil.Error):
            alive = psutil.Process(pid).children(recursive=True)
        killed = False
        for process in alive:
            with suppress(psutil.Error):
                killed |= process.status() != psutil.STATUS_ZOMBIE
                process.kill()
        if not killed:
            return
