"""A folder's files as one build sees them: listed once, and fingerprinted once."""

import os
import re
import stat
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from generator.errors import InputError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the theme inside the package. In a checkout it is the blog's own.
THEME = PACKAGE / "theme" if (PACKAGE / "theme/templates").is_dir() else PACKAGE.parent
SOURCES = ("site.toml", "content/", "templates/", "static/")

# What editors and file managers leave behind. A few dotfiles are meant for the web server.
IGNORED = re.compile(
    r"\.(?!(well-known|nojekyll|htaccess)$).*|.*(~|\.(swp|tmp|bak|orig))|#.*#|~\$.*"
    r"|__pycache__|Thumbs\.db|desktop\.ini",
    re.DOTALL,
)
LARGE = 256_000


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def digest_of(*parts: object) -> str:
    return digest(ascii(parts).encode())


def find_site(named: str | None) -> Path | None:
    """The folder that `--site` names, or else the nearest one above that has a site.toml."""
    if named is not None:
        if not Path(named, "site.toml").is_file():
            raise InputError(f"there is no site.toml in {named}")
        return Path(named).resolve()
    here = Path.cwd().resolve()
    return next((p for p in (here, *here.parents) if (p / "site.toml").is_file()), None)


class Files:
    """Names are relative to `root`, with forward slashes, or else absolute."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = f"{root}{os.sep}"
        self._listings: dict[str, list[str]] = {}
        self._fingerprints: dict[str, str] = {}
        self._states: dict[str, tuple[int, ...]] = {}

    def path(self, name: str) -> str:
        return name if os.path.isabs(name) else self._prefix + name

    def name(self, path: str | Path) -> str:
        return os.path.abspath(path).removeprefix(self._prefix).replace(os.sep, "/")

    def walk(self, folder: str) -> list[str]:
        """The files below `folder`, whose name ends in a slash, in order."""
        if folder not in self._listings:
            self._listings[folder] = sorted(self._walk(folder, ()))
        return self._listings[folder]

    def _walk(self, folder: str, above: tuple[tuple[int, int], ...]) -> Iterator[str]:
        try:
            status = os.stat(self.path(folder))
            entries = list(os.scandir(self.path(folder)))
        except (FileNotFoundError, NotADirectoryError):
            return
        identity = (status.st_dev, status.st_ino)
        if identity in above:  # a link that leads back up
            return
        for entry in entries:
            if IGNORED.fullmatch(entry.name):
                continue
            if entry.is_dir():
                yield from self._walk(f"{folder}{entry.name}/", (*above, identity))
            else:
                yield folder + entry.name

    def fingerprint(self, name: str) -> str:
        """A string that changes when the file does, and is empty if there is none.

        For a folder it covers the names inside; with a final slash, every file below.
        """
        if name not in self._fingerprints:
            if name.endswith("/"):
                found = digest_of([(file, self.fingerprint(file)) for file in self.walk(name)])
            else:
                found = self._fingerprint(name)
            self._fingerprints[name] = found
        return self._fingerprints[name]

    def _fingerprint(self, name: str) -> str:
        path = self.path(name)
        try:
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode):
                return digest_of(sorted(os.listdir(path)))
            if not stat.S_ISREG(status.st_mode):
                return ""
            self._states[name] = _state(status)
            # Photos and videos are too slow to hash on every build. No edit can keep a file's
            # ctime, except on Windows, where that is the time of its creation.
            if status.st_size > LARGE and os.name == "posix" and not name.endswith(".html"):
                return digest_of(self._states[name])
            with open(path, "rb", buffering=0) as file:
                return digest(file.readall())
        except (OSError, ValueError):
            return ""

    def forget(self, name: str) -> None:
        self._fingerprints.pop(name, None)

    def moved(self) -> list[str]:
        """The files that have been saved or deleted since they were fingerprinted."""
        return [name for name, was in self._states.items() if self.state(name) != was]

    def state(self, name: str) -> tuple[int, ...]:
        try:
            return _state(os.stat(self.path(name)))
        except OSError:
            return ()


def _state(status: os.stat_result) -> tuple[int, ...]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
