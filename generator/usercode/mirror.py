"""A stand-in for a post's folder, so that nothing which its code writes stays among the sources.

The folders above it are mirrored too, with links for all else that they hold, so `../data.txt` is
still found.
"""

import os
import shutil
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from generator import limits
from generator.cache.files import Files
from generator.paths import parents

# A copy may be written to, and is a plain file to every program. The rest are linked, to save time.
COPIED_BYTES = 20_000_000


class Mirror:
    """`made` has the files that the post's earlier blocks wrote, by their path from its folder."""

    def __init__(self, files: Files, folder: str, root: Path, made: Mapping[str, bytes]) -> None:
        self.root, self.folder, self._real = root, root / folder, files.root
        own = sorted(files.beside(folder), key=lambda name: _size(files.path(name)))
        self._folders = {folder, *parents(folder), *(p for name in own for p in parents(name))}
        self._copied, spent = set(), 0
        for name in own:
            if (spent := spent + _size(files.path(name))) <= COPIED_BYTES:
                self._copied.add(name)
        self._fill("")
        for name, content in made.items():
            (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(content)
        self._before = self._states()

    def _fill(self, folder: str) -> None:
        (self.root / folder).mkdir()
        for entry in os.scandir(self._real / folder):
            name = f"{folder}/{entry.name}".lstrip("/")
            with suppress(OSError):  # one that can't be read is as good as absent
                if name in self._folders:
                    self._fill(name)
                elif name in self._copied:
                    shutil.copy2(entry, self.root / name)
                else:
                    _link(entry, self.root / name)

    def _states(self) -> dict[str, tuple[int, int]]:
        states = {}
        for folder, _, names in os.walk(self.folder):
            for path in (os.path.join(folder, name) for name in names):
                if not os.path.islink(path):
                    states[path] = (status := os.stat(path)).st_size, status.st_mtime_ns
        return states

    def written(self) -> dict[str, bytes]:
        """What the code wrote in its folder, as far as it fits the limit."""
        found, spent = {}, 0
        for name, state in sorted(self._states().items()):
            if self._before.get(name) != state and os.path.isfile(name):
                spent += state[0]
                if spent <= limits.SOURCE_BYTES:
                    found[Path(name).relative_to(self.folder).as_posix()] = Path(name).read_bytes()
        return found

    def real(self, text: str) -> str:
        """Text with the site's own paths in place of the mirror's."""
        return text.replace(str(self.root), str(self._real))


def _size(path: str) -> int:
    return os.path.getsize(path) if os.path.exists(path) else 0


def _link(entry: os.DirEntry[str], link: Path) -> None:
    if sys.platform == "win32":  # where a symbolic link needs a privilege
        import _winapi

        _winapi.CreateJunction(entry.path, str(link)) if entry.is_dir() else shutil.copy2(
            entry, link
        )
    else:
        link.symlink_to(entry.path)
