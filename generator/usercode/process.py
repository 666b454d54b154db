"""Start and stop a child process for an author's code, the same way on every machine."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from generator import limits
from generator.errors import InputError
from generator.paths import python_command
from generator.usercode import supervisor

# Whatever the machine's own settings are, the output is the same.
SAME_EVERYWHERE = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONUNBUFFERED": "1",
    "PERL_HASH_SEED": "0",
    "MPLBACKEND": "module://generator.usercode.plots",
    "TZ": "UTC",
    "COLUMNS": "80",
    "NO_COLOR": "1",
}
# macOS has no C.UTF-8. Where a locale is missing, Perl's warning would bury its real error.
LOCALE = {"LANG": "C", "LC_CTYPE": "UTF-8"} if sys.platform == "darwin" else {"LC_ALL": "C.UTF-8"}
SAME_EVERYWHERE |= LOCALE | {"PERL_BADLANG": "0"}
TOO_BIG = f"this needs more memory than the limit of {limits.MEMORY_BYTES // 2**30} GB"
NOT_RUN = "this code has not been run yet"

_is_allowed = True


def forbid() -> None:
    """From now on, this process runs no author's code: what the cache lacks is an error."""
    global _is_allowed
    _is_allowed = False


def work_folder() -> "TemporaryDirectory[str]":
    """A folder for one child's files. This comes first, so that no mirror is made in vain."""
    if not _is_allowed:
        raise InputError(NOT_RUN)
    return TemporaryDirectory(prefix="puzzlesite-", ignore_cleanup_errors=True)


def settings() -> tuple[int, dict[str, str]]:
    """What a supervisor is started with: the limit on memory, and the environment."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("LC_")}
    return limits.MEMORY_BYTES, own | SAME_EVERYWHERE


def start(command: list[str], cwd: str, work: Path, **streams: Any) -> "subprocess.Popen[bytes]":
    """`work` is its `work_folder`, which is removed even if this process is killed."""
    return launch(supervisor.__name__, [str(work), *command], cwd, **streams)


def launch(module: str, args: list[str], cwd: str, **streams: Any) -> "subprocess.Popen[bytes]":
    """Start a supervisor: that of one command, or the one that stands by."""
    import_module("psutil")  # If it fails to load, start nothing that could then not be stopped.
    most, env = settings()
    command = [*python_command(module, "main"), str(os.getpid()), str(most), *args]
    env |= {"PWD": cwd}
    return subprocess.Popen(command, cwd=cwd, env=env, start_new_session=True, **streams)


def stop(process: "subprocess.Popen[bytes]") -> None:
    """When this returns, neither the code nor anything that it started is running."""
    if process.poll() is None:
        supervisor.end_descendants(process.pid)
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
