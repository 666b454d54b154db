"""A stand-in for a post's folder, so that nothing which its code writes reaches the sources.

The folder's own files are copies, which any program may write to. All else on the disk is there as
a link, so `../data.txt` is found. `writes` stops Python from writing through those links.
"""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from generator import limits
from generator.cache.files import TOOLS, Files, is_absolute
from generator.errors import InputError
from generator.paths import parents
from generator.usercode.overlay import Overlay

# A path that leaves the folder. It counts even if there is no such file yet.
FAR = r"\.\./[\w./-]*\w/?"


def spelt_in(code: str, files: Files, folder: str) -> set[str]:
    """The files and folders of the site that some code names, from the folder where it runs."""
    words = {*re.findall(r"[\w./-]+", code), *re.split("[\"'\n]", code)}
    words |= {f"{name}.tex" for name in re.findall(r"\\input\s*\{([^{}]+)\}", code)}
    paths = {word: os.path.join(files.root, folder, word) for word in words if 0 < len(word) < 260}
    found = (p for word, p in paths.items() if re.fullmatch(FAR, word) or os.path.isfile(p))
    return {name for name in map(files.name, found) if not is_absolute(name)}


class Mirror:
    """`made` has the files that the post's earlier blocks wrote, by their path from its folder."""

    def __init__(self, files: Files, folder: str, work: Path, made: Mapping[str, bytes]) -> None:
        self.overlay = overlay = Overlay(work, files.root)
        self.root = overlay.stand_in(files.root)
        self.folder = self.root / folder
        self._files, self._others = files, files.other_posts(folder)
        self._walked = {above for name in files.walk(f"{folder}/") for above in parents(name)}
        try:
            steps = (*reversed((files.root / folder).parents), files.root / folder)
            for real, below in pairwise(steps):
                overlay.fill(overlay.stand_in(real), real, but=below.name)
            self._copy(folder)
            for name, content in made.items():
                for link in overlay.links_to(path := self.folder / name):
                    overlay.detach(link)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.unlink(missing_ok=True)
                path.write_bytes(content)
        except OSError as error:
            cause = f"{folder} could not be copied to {work.parent}: {error.strerror}"
            raise InputError(f"this code runs in a copy of its folder, but {cause}") from error
        self._before = self._states()

    def _copy(self, folder: str) -> None:
        (self.root / folder).mkdir()
        for entry in os.scandir(self._files.path(folder)):
            name, is_folder = f"{folder}/{entry.name}", os.path.isdir(entry)
            may_loop = is_folder and entry.is_symlink() and name not in self._walked
            # One that can't be read, or has just been deleted, is as good as absent.
            with suppress(PermissionError, FileNotFoundError):
                if may_loop or name in self._others or TOOLS.fullmatch(entry.name):
                    self.overlay.link(entry, str(self.root / name))
                elif is_folder:
                    self._copy(name)
                elif os.path.isfile(entry):
                    shutil.copy2(entry, self.root / name)

    def detach(self, names: set[str]) -> None:
        """Copy these files and folders too, for a program whose writes can't be guarded."""
        for name in sorted(names):
            # Not a folder that holds the post's own, which may be most of the site.
            is_near = not (self.root / name in self.folder.parents or TOOLS.match(name))
            for each in (name, *(self._files.walk(f"{name}/") if is_near else ())):
                for link in self.overlay.links_to(self.root / each):
                    self.overlay.detach(link)
        self._before = self._states()

    def _states(self) -> dict[str, tuple[int, int]]:
        states = {}
        for folder, _, names in os.walk(self.folder):
            for path in (os.path.join(folder, name) for name in names):
                if not os.path.islink(path):
                    states[path] = (status := os.stat(path)).st_size, status.st_mtime_ns
        return states

    def written(self) -> dict[str, bytes | None]:
        """What the code wrote in its folder. A file that doesn't fit the limit has no content."""
        found: dict[str, bytes | None] = {}
        room = limits.WRITTEN_BYTES
        for name, state in sorted(self._states().items()):
            if self._before.get(name) != state and os.path.isfile(name):
                content = Path(name).read_bytes() if state[0] <= room else None
                found[Path(name).relative_to(self.folder).as_posix()] = content
                room -= len(content or b"")
        return found
