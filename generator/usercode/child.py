"""The process in which a `python run` block or a transcript's command runs."""

import faulthandler
import json
import linecache
import os
import random
import runpy
import sys
import traceback

from generator import limits
from generator.usercode.reads import watching

BLOCK = "<post>"


def main() -> int:
    """Do the job on the first line of standard input.

    Standard error carries the log: each file read, and any exception, as a line of JSON.
    """
    job = json.loads(sys.stdin.buffer.readline())
    log_to = os.dup(2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # The build stops this process at the limit, unless the build has been killed.
    faulthandler.dump_traceback_later(limits.SECONDS + 5, exit=True)
    sys.set_int_max_str_digits(0)
    random.seed(0)
    with (
        open(log_to, "w", encoding="utf-8", buffering=1) as log,
        watching(lambda path: print(json.dumps({"read": path}), file=log)),
    ):
        if isinstance(job, list):
            sys.stderr = sys.stdout  # a transcript shows all that a terminal would
            sys.argv[1:] = job
            runpy.run_module("generator", run_name="__main__")  # which exits
        sys.argv[:] = [BLOCK]
        sys.path.append(os.getcwd())
        module = sys.modules["__main__"] = type(sys)("__main__")
        linecache.cache[BLOCK] = (len(job), None, job.splitlines(True), BLOCK)  # for inspect
        try:
            exec(compile(job, BLOCK, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            if isinstance(error, SystemExit) and not error.code:
                return 0
            print(json.dumps(_describe(error)), file=log)
            return 1
    return 0


def _describe(error: BaseException) -> dict[str, object]:
    if isinstance(error, SyntaxError) and error.filename == BLOCK:
        return {"error": f"SyntaxError: {error.msg}", "line": error.lineno}
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == BLOCK]
    message = traceback.format_exception_only(error)[-1].strip()
    return {"error": message, "line": lines[-1] if lines else 1}
