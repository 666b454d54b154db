"""A process that builds the site once, and then stays to sketch pages until a later one takes over.

Each build has its own, so that one which hangs or crashes can't take the preview down, and no stale
module survives an edit. It is sent the name of a source on each line, and replies in lines of JSON.
"""

import gc
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from generator.build import Build
from generator.cache.files import Files, digest_of
from generator.cache.manifest import read_manifest
from generator.errors import InputError, Problem, problems_of
from generator.options import Options
from generator.paths import python_command
from generator.site.publish import Output, publish


class Built(msgspec.Struct, tag=True):
    problems: list[Problem]
    read: dict[str, str] = {}
    """The fingerprint of each file that the build read."""
    changed: bool = False
    assets: str = ""
    """A digest of the stylesheets, scripts and pictures. Empty if the build failed."""
    urls: dict[str, str] = {}
    """The URL of each document that has a warning."""
    can_sketch: bool = False


class Sketch(msgspec.Struct, tag=True):
    source: str
    url: str
    content: bytes
    waits: bool
    """Whether it lacks the output of code that is yet to run."""


class Builder:
    """The preview's end. It gives `tell` each reply, from another thread."""

    def __init__(
        self, options: Options, tell: Callable[["Builder", Built | Sketch], object]
    ) -> None:
        command = [*python_command(__name__, "main"), json.dumps(options._asdict(), default=str)]
        self.began = time.monotonic()
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._listen, args=[tell], daemon=True).start()

    def sketch(self, source: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has crashed, and the next build will show the page
            os.write(self._process.stdin.fileno(), f"{json.dumps(source)}\n".encode())

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def _listen(self, tell: Callable[["Builder", Built | Sketch], object]) -> None:
        assert self._process.stdout
        has_replied = False
        with suppress(json.JSONDecodeError):  # it was stopped in the middle of a line
            for line in self._process.stdout:
                tell(self, msgspec.convert(json.loads(line), Built | Sketch))
                has_replied = True
        if not has_replied:
            tell(self, Built([Problem(f"the build crashed, with status {self._process.wait()}")]))


def main() -> None:
    """The other process."""
    given = json.loads(sys.argv[1])
    build = Build(Options(**given | {key: Path(given[key]) for key in ("root", "output")}))
    sys.set_int_max_str_digits(0)
    # If a sketch needs a library that does not load, the build that follows reports it.
    with suppress(KeyboardInterrupt, BrokenPipeError, ImportError):
        _reply(_built(build))
        if build.site:
            from generator.preview.sketch import Sketcher

            gc.freeze()  # or a sketch might have to wait while they were all searched
            sketcher = Sketcher(build.site, build.options.early)
            sketcher.warm_up()
            for source in map(json.loads, sys.stdin):
                if page := sketcher.sketch(source):
                    _reply(Sketch(source, *page))
    os._exit(0)


def _built(build: Build) -> Built:
    try:
        report = build.run(even_if_unchanged=True)
    except Exception as error:
        return Built(problems_of(error), build.read, can_sketch=_prepare_for_sketches(build))
    assert build.site
    assets = [(path, output.fingerprint) for path, output in _assets(build.site.outputs).items()]
    documents = build.site.sources.addresses.by_source
    urls = {p.file: documents[p.file].url for p in report.problems if p.file in documents}
    changed = bool(report.written or report.removed)
    return Built(report.problems, build.read, changed, digest_of(assets), urls, can_sketch=True)


def _assets(outputs: dict[str, Output]) -> dict[str, Output]:
    """The feeds and the search index change with every edit, and no open page depends on them."""
    return {
        path: output
        for path, output in outputs.items()
        if not (path.endswith((".html", ".xml")) or path.startswith("search/"))
    }


def _prepare_for_sketches(build: Build) -> bool:
    """Until a build succeeds the folder is empty, so one that fails gives it what a page loads."""
    if build.site and (folder := build.options.output) and not read_manifest(folder):
        with suppress(InputError, OSError):
            publish(_assets(build.site.outputs), Files(folder), set(), False)
    return bool(build.site)


def _reply(message: Built | Sketch) -> None:
    # Unlike msgspec, json can write the name of a file that is not UTF-8.
    print(json.dumps(msgspec.to_builtins(message)), flush=True)
