"""A supervisor that stays, and forks one block of Python after another. It is used on Linux.

Starting Python twice takes longer than most blocks do. Each fork is as fresh as a new process,
since this one runs none of an author's code. After anything but a clean success, this one ends.
"""

import gc
import io
import json
import os
import sys

from generator.usercode import child, supervisor


class Fork:
    """As much of a Popen as the supervisor needs."""

    def __init__(self, pid: int) -> None:
        self.pid = pid

    def poll(self) -> int | None:
        pid, status = os.waitpid(self.pid, os.WNOHANG)
        return os.waitstatus_to_exitcode(status) if pid else None


def main() -> int:
    """The arguments are the build's process id and the most bytes.

    Each line of input has a block's work folder, its current folder and the site. A line of output
    says that the block has succeeded, and left no process behind.
    """
    build, most = map(int, sys.argv[1:])
    supervisor.prepare(most)
    gc.freeze()  # or each fork would copy all of this process's objects, just to look at them
    while line := sys.stdin.readline():
        work, folder, site = json.loads(line)
        if not (pid := os.fork()):
            _enter(work, folder)
            sys.argv[1:] = [work, site]
            return child.main()
        status = supervisor.watch(Fork(pid), build, most, work)
        if status or supervisor.has_children():
            return status
        os.write(1, b"\n")
    return 0


def _enter(work: str, folder: str) -> None:
    appending = os.O_WRONLY | os.O_APPEND
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(file := os.open(f"{work}/{name}", appending if number else os.O_RDONLY), number)
        os.close(file)
        # Python's own streams would remember that they were pipes, which can't seek.
        raw, was = io.FileIO(number, "w" if number else "r", closefd=False), getattr(sys, name)
        binary = raw if number else io.BufferedReader(raw)
        stream = io.TextIOWrapper(binary, was.encoding, was.errors, "\n", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
    os.chdir(folder)
    os.environ["PWD"] = folder
