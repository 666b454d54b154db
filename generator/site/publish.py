"""Bring the output folder into line with a site, so that no moment finds a page half written.

Changed files are written to a staging folder first, and only then renamed into place. Before the
first rename, the manifest lists both the old files and the new, so that whenever the build is
killed, the next one knows every file that is its to remove.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generator.cache.files import Files, digest
from generator.cache.manifest import MANIFEST, STAGING, manifest_of
from generator.errors import InputError, Problem
from generator.paths import PACKAGE, SOURCES, THEME, parents

# In seconds, for a file that another program has open.
PATIENCE = 5


class Output(NamedTuple):
    origin: str
    """The source to name in a message, if it has one."""
    fingerprint: str
    content: Callable[[], bytes] | Path
    line: int = 1

    @classmethod
    def of(cls, origin: str, content: bytes) -> "Output":
        return cls(origin, digest(content), lambda: content)


def refuse_sources(root: Path, output: Path) -> None:
    kept = [root / name for name in (*SOURCES, ".cache", ".git")]
    for source in (*kept, PACKAGE, THEME / "templates", THEME / "static"):
        real = source.resolve()
        if real.is_relative_to(output) or output.is_relative_to(real) or output == root:
            relation = "holds" if real.is_relative_to(output) and real != output else "lies within"
            raise InputError(f"the output folder {output} {relation} {source}; choose another")
    if output.exists() and not output.is_dir():
        raise InputError(f"the output folder {output} is a file; choose another")


def refuse_leftovers(outputs: dict[str, Output], folder: Files) -> None:
    """With no list of what earlier builds wrote, any other file may be a solution or a draft."""
    was_built = folder.fingerprint("search/index.js")  # which every build writes
    if was_built and (others := sorted({*folder.walk("")} - {*outputs, "CNAME", ".nojekyll"})):
        lost = f"{folder.root} has lost {MANIFEST}, its list of the files that builds wrote"
        risk = f"so a file such as {others[0]} may hold what is now withheld"
        raise InputError(f"{lost}, {risk}; delete the folder, and build again")


def publish(
    outputs: dict[str, Output], folder: Files, old: set[str], is_ours: bool
) -> tuple[list[str], list[str]]:
    """The files written, and those removed. `old` has those that earlier builds wrote.

    Unless the folder `is_ours`, as build/ is, a file that no build wrote is not even replaced.
    """
    import shutil

    changed = [
        p for p, out in outputs.items() if p not in old or folder.fingerprint(p) != out.fingerprint
    ]
    stale = sorted(old - outputs.keys())
    unlisted = () if is_ours else (path for path in changed if path not in old)
    foreign = [p for p in unlisted if folder.fingerprint(p) not in ("", outputs[p].fingerprint)]
    _refuse_obstacles(folder.root, changed, set(stale), foreign)
    _refuse_read_only(folder.root, [*changed, *stale])
    staging, is_new = folder.root / STAGING, not folder.root.exists()
    shutil.rmtree(staging, ignore_errors=True)
    listing = manifest_of(outputs)
    is_listed = folder.fingerprint(MANIFEST) == digest(listing)
    if is_listed and not (changed or stale):
        return [], []
    try:
        staging.mkdir(parents=True)
        for number, path in enumerate(changed):
            content = outputs[path].content
            if isinstance(content, Path):
                shutil.copyfile(content, f"{staging}/{number}")
            else:
                with open(f"{staging}/{number}", "wb") as file:
                    file.write(content())
        if not is_listed:
            (staging / "during").write_bytes(manifest_of(old | outputs.keys()))
            (staging / "after").write_bytes(listing)
            _patiently(os.replace, staging / "during", folder.root / MANIFEST)
        for path in stale:
            _remove(folder.root, path)
        for parent in {os.path.dirname(path) for path in changed}:
            os.makedirs(folder.path(parent), exist_ok=True)
        for number, path in enumerate(changed):
            _patiently(os.replace, f"{staging}/{number}", folder.path(path))
        if not is_listed:
            _patiently(os.replace, staging / "after", folder.root / MANIFEST)
    except OSError as error:
        place = error.filename if error.filename and STAGING not in error.filename else folder.root
        raise InputError(f"cannot write the site: {place}: {error.strerror}") from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # only if it is still empty
                folder.root.rmdir()
    for path in (*changed, MANIFEST, STAGING):
        folder.forget(path)
    return changed, stale


def _patiently(change: Callable[..., None], *paths: str | Path) -> None:
    """Windows won't replace or remove a file while the preview or a virus scanner is reading it."""
    deadline = time.monotonic() + PATIENCE
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return change(*paths)
        time.sleep(0.02)
    return change(*paths)


def _refuse_obstacles(root: Path, changed: list[str], stale: set[str], foreign: list[str]) -> None:
    """Something that the build didn't write may stand where a file or folder must go."""
    if not root.exists():
        return
    folders = {parent for path in changed for parent in parents(path)} - stale
    found = [
        root / name for name in folders if (root / name).is_symlink() or (root / name).is_file()
    ]
    found += (root / path for path in foreign if (root / path).is_file())
    for path in changed:
        if (root / path).is_dir() and not (root / path).is_symlink():
            inside = (file for file in (root / path).rglob("*") if not file.is_dir())
            found += (file for file in inside if file.relative_to(root).as_posix() not in stale)
    if found:
        message = "{} is in the way, and the build didn't write it; move or delete it"
        raise InputError(*(Problem(message.format(path)) for path in sorted(found)))


def _refuse_read_only(root: Path, paths: list[str]) -> None:
    """Found only while renaming, such a folder would leave some pages new and others old."""
    nearest = set()
    for folder in {root / os.path.dirname(path) for path in paths} if root.exists() else ():
        nearest.add(next(above for above in (folder, *folder.parents) if above.is_dir()))
    if locked := sorted(f for f in nearest if not os.access(f, os.W_OK | os.X_OK)):
        message = "cannot write the site: {} is read-only; change its permissions, or delete it"
        raise InputError(*(Problem(message.format(folder)) for folder in locked))


def _remove(root: Path, path: str) -> None:
    if any((root / parent).is_symlink() for parent in parents(path)) or (root / path).is_dir():
        return
    with suppress(FileNotFoundError, NotADirectoryError):
        _patiently(os.unlink, root / path)
    for parent in parents(path):
        with suppress(OSError):  # not empty, or already gone
            (root / parent).rmdir()
