"""Recognise a build with nothing to do, before anything slow is imported."""

import json
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path

from generator.cache.files import Files, digest_of
from generator.cache.manifest import MANIFEST, STAGING, read_manifest
from generator.cache.store import Store
from generator.errors import Problem
from generator.options import Options, Report
from generator.paths import PACKAGE, SOURCES, THEME

LIBRARIES = (
    "jinja2",
    "markdown",
    "math_core",
    "msgspec",
    "PIL",
    "pygments",
    "pymdownx",
    "yaml",
    "z3",
)
# The fingerprints of the generator's files, taken once, since a process loads its code only once.
_own: list[str] = []


def code_salt(files: Files) -> str:
    """A digest of the code that makes a site: Python, the generator and what is installed."""
    if not _own:
        own = files.walk(f"{files.name(PACKAGE)}/")
        _own[:] = [files.fingerprint(name) for name in own if name.endswith((".py", ".toml"))]
    specs = map(PathFinder.find_spec, LIBRARIES)
    libraries = [files.name(spec.origin) for spec in specs if spec and spec.origin]
    installed: set[str] = set()
    for entry in sys.path:
        with suppress(OSError):
            # Installing a package, even at the same version, writes its list of files anew.
            names = (name for name in os.listdir(entry) if name.endswith(".dist-info"))
            installed.update(
                name + files.state(files.name(f"{entry}/{name}/RECORD")) for name in names
            )
    return digest_of(sys.version, sorted(installed), _own, list(map(files.fingerprint, libraries)))


def recall_files(store: Store, root: Path) -> Files:
    return Files(root, json.loads(store.get(digest_of("files", str(root))) or "{}"))


def record_files(*folders: Files) -> dict[str, bytes]:
    return {digest_of("files", str(f.root)): json.dumps(f.known).encode() for f in folders}


class Stamp:
    """One record for an output folder, of every input and output of the last build into it."""

    def __init__(self, options: Options, store: Store) -> None:
        self.sources = sources = recall_files(store, options.root)
        self.folder = options.output or options.root
        self.salt = code_salt(sources)
        self.follows_clock = options.now is None
        self.key = digest_of("stamp", str(self.folder))
        theme = [f"{sources.name(THEME / name)}/" for name in ("templates", "static")]
        self.folders = [*SOURCES, *theme]
        fingerprints = [sources.fingerprint(name) for name in self.folders]
        self.inputs = digest_of(self.salt, options._replace(clean=False), fingerprints)

    def recall(self, store: Store) -> Report | None:
        stored = store.get(self.key)
        if stored is None:
            return None
        inputs, *rest = json.loads(stored)
        if inputs != self.inputs:
            return None
        other_files, (since, until), outputs, problems, notes, pages = rest
        if (
            (self.follows_clock and not since <= time.time() < until)
            or not self.sources.are(other_files)
            or outputs != _outputs(recall_files(store, self.folder))
        ):
            return None
        return Report([Problem(*problem) for problem in problems], notes, pages, [], [])

    def record(
        self, report: Report, read: Iterable[str], period: tuple[float, float], output: Files
    ) -> bytes:
        """`read` is every file that the build read, perhaps some outside the usual folders."""
        covered = {name for folder in self.folders[1:] for name in self.sources.walk(folder)}
        other_files = {name: self.sources.fingerprint(name) for name in read if name not in covered}
        for path in report.written:  # oldest first, as a file just written would be read again
            output.fingerprint(path)
        summary = (report.problems, report.notes, report.pages)
        return json.dumps([self.inputs, other_files, period, _outputs(output), *summary]).encode()


def _outputs(output: Files) -> str:
    paths = (MANIFEST, STAGING, *read_manifest(output.root))
    return digest_of(list(map(output.fingerprint, paths)))
