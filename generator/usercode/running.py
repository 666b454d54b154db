"""Run a post's code in a process of its own, within the limits, and remember what it printed."""

import json
import os
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from typing import IO, Any

import msgspec

from generator import limits
from generator.cache.memo import Cache
from generator.errors import InputError, Problem
from generator.paths import python_command
from generator.text import printable

# Whatever the machine's own settings are, the output is the same.
SAME_EVERYWHERE = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUNBUFFERED": "1",
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "COLUMNS": "80",
    "NO_COLOR": "1",
}


class Printed(msgspec.Struct):
    text: str
    status: int


def run(cache: Cache, job: str | list[str], folder: str, stdin: str, seconds: float) -> Printed:
    """Run Python source, or a command's arguments, in `folder`."""
    key = cache.key("run", job, folder, stdin)
    return cache.memo(key, Printed, lambda: _run(cache, job, folder, stdin, seconds))


def _run(cache: Cache, job: str | list[str], folder: str, stdin: str, seconds: float) -> Printed:
    is_command = isinstance(job, list)
    if is_command and job[0] in ("run", "exhibits"):
        cache.depend("content/exhibits/", "templates/exhibits/", "templates/markup/")
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as log_file:
        source.write(f"{json.dumps(job)}\n{stdin}".encode())
        source.seek(0)
        process = subprocess.Popen(
            python_command("generator.usercode.child", "main"),
            cwd=cache.files.path(folder),
            env=os.environ | SAME_EVERYWHERE,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=log_file,
            start_new_session=True,
        )
        printed = _finish(process, seconds)
        log_file.seek(0)
        log = [json.loads(line) for line in log_file if line.startswith(b'{"')]
    cache.depend(*(cache.files.name(note["read"]) for note in log if "read" in note))
    if process.returncode and not is_command:
        failure: dict[str, Any] = next((note for note in log if "error" in note), {})
        cause = failure.get("error", f"exit status {process.returncode}")
        raise InputError(Problem(f"the code failed with {cause}", line=failure.get("line") or 1))
    text = printed.decode(errors="replace").replace("\r\n", "\n")
    return Printed(printable(text), process.returncode)


def _finish(process: "subprocess.Popen[bytes]", seconds: float) -> bytes:
    """All that the process prints. It doesn't outlive this call, and nor do its children."""
    late = threading.Event()

    def stop() -> None:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL) if os.name == "posix" else process.kill()

    def time_out() -> None:
        late.set()
        stop()

    timer = threading.Timer(seconds, time_out)
    with process:
        timer.start()
        try:
            assert process.stdout
            printed = _read_within_limits(process.stdout)
            process.wait()
        finally:
            timer.cancel()
            stop()
    if late.is_set():
        raise InputError(f"this ran past the limit of {limits.SECONDS} seconds")
    return printed


def _read_within_limits(stream: IO[bytes]) -> bytes:
    printed = bytearray()
    for _ in range(limits.OUTPUT_LINES + 1):
        if not (line := stream.readline(limits.SOURCE_BYTES + 1)):
            return bytes(printed)
        printed += line
        if len(printed) > limits.SOURCE_BYTES:
            raise InputError(f"the output is past the limit of {limits.SOURCE_BYTES // 10**6} MB")
    raise InputError(f"the output is past the limit of {limits.OUTPUT_LINES:,} lines")
