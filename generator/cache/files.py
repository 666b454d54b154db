"""A folder's files as one build sees them: listed once, and fingerprinted once."""

import os
import re
import stat
import time
from collections.abc import Iterator
from hashlib import file_digest, sha256
from pathlib import Path
from typing import TYPE_CHECKING

from generator.errors import InputError, Problem
from generator.paths import parents

if TYPE_CHECKING:
    from mmap import mmap

# What editors and file managers leave behind. A few dotfiles are meant for the web server.
IGNORED = re.compile(
    r"\.(?!(well-known|nojekyll|htaccess)$).*|.*(~|\.(swp|tmp|bak|orig))|#.*#|~\$.*"
    r"|__pycache__|Thumbs\.db|desktop\.ini",
    re.DOTALL,
)
# Not an author's files, though they may lie among them.
TOOLS = re.compile(r"\.git|\.venv|\.obsidian|\.DS_Store|__pycache__")
INDEX = re.compile(r"/index\.(md|markdown)$", re.IGNORECASE)
MARKS = ("/", "/*", "/**", "/?", "/??", "/$")  # see `Files.fingerprint`
DIGEST_LENGTH = 32
SMALL_FILE = 1_000_000


def digest(data: "bytes | mmap") -> str:
    return sha256(data).hexdigest()[:DIGEST_LENGTH]


def digest_of(*parts: object) -> str:
    return digest(ascii(parts).encode())


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


def is_absolute(name: str) -> bool:
    return name[:1] == "/" or name[1:3] == ":/"


class Files:
    """Names are relative to `root`, with forward slashes, or else absolute.

    `known` has digests by file state, from an earlier build, and saves reading those files again.
    """

    def __init__(self, root: Path, known: dict[str, str] | None = None) -> None:
        self.root = root
        self.known: dict[str, str] = {}
        self._known = known or {}
        self._prefix = f"{root}{os.sep}"
        self._listings: dict[str, list[str]] = {}
        self._fingerprints: dict[str, str] = {}
        self._states: dict[str, str] = {}

    def path(self, name: str) -> str:
        return name if is_absolute(name) else self._prefix + name

    def name(self, path: str | Path) -> str:
        return os.path.abspath(path).removeprefix(self._prefix).replace(os.sep, "/")

    def walk(self, folder: str) -> list[str]:
        """The files below `folder`, whose name ends in a slash, in order."""
        if folder not in self._listings:
            self._listings[folder] = sorted(self._walk(folder, ()))
        return self._listings[folder]

    def beside(self, folder: str) -> list[str]:
        """What code in a folder may use: all below it but Markdown, and other posts' folders."""
        names, posts = self.walk(f"{folder}/"), self.other_posts(folder)
        return [n for n in names if not is_markdown(n) and posts.isdisjoint(parents(n))]

    def within_reach(self, folder: str) -> list[str]:
        """As `beside`, with the backups, dotfiles and notes. Only posts' own text is left out."""
        posts, names = self.other_posts(folder), sorted(self._walk(f"{folder}/", (), TOOLS))
        is_bundle = any(INDEX.fullmatch(name.removeprefix(folder)) for name in names)
        # With an editor's copies of that text, such as .index.md.swp.
        text = re.compile(rf"(?i){'index' * is_bundle}\.(md|markdown)\b")
        return [n for n in names if not text.search(n) and posts.isdisjoint(parents(n))]

    def other_posts(self, folder: str) -> set[str]:
        """The folders below this one that have an index.md."""
        return {n.rpartition("/")[0] for n in self.walk(f"{folder}/") if INDEX.search(n)} - {folder}

    def _walk(
        self, folder: str, above: tuple[object, ...], skipped: re.Pattern[str] = IGNORED
    ) -> Iterator[str]:
        try:
            status = os.stat(self.path(folder))
            entries = list(os.scandir(self.path(folder)))
        except (FileNotFoundError, NotADirectoryError):
            return
        # Some network drives number every file 0.
        identity = (status.st_dev, status.st_ino or os.path.realpath(self.path(folder)))
        if identity in above:  # a link that leads back up
            return
        for entry in entries:
            if skipped.fullmatch(entry.name):
                continue
            try:
                is_folder = entry.is_dir()
            except OSError as error:  # as for a link that leads to itself
                message = f"this cannot be read: {error.strerror}; is it a link in a loop?"
                raise InputError(Problem(message, folder + entry.name, 1)) from error
            if is_folder:
                yield from self._walk(f"{folder}{entry.name}/", (*above, identity), skipped)
            else:
                yield folder + entry.name

    def fingerprint(self, name: str) -> str:
        """A string that changes when the file does, and is empty if there is none.

        For a folder it covers the names inside. With "/" after the folder's name it covers every
        file below; with "/*", those `beside` its code; with "/**", those `within_reach`; with "/?",
        only that it is there. "/??" after a file's name marks one that was not opened. "/$" after a
        program's name gives its path, if it is on the PATH.
        """
        if (found := self._fingerprints.get(name)) is None:
            is_plain = not name.endswith(MARKS)
            found = self._fingerprints[name] = self._of_path(name) if is_plain else self._of(name)
        return found

    def _of(self, marked: str) -> str:
        name, _, mark = marked.rpartition("/")
        match mark:
            case "??":
                return self.fingerprint(name)
            case "?":
                return "folder" * os.path.isdir(self.path(f"{name}/"))
            case "$":
                from shutil import which

                return which(name) or ""
            case "*":
                names = self.beside(name)
            case "**":
                names = self.within_reach(name)
            case _:
                names = self.walk(marked)
        return digest(
            "\0".join([*names, *map(self.fingerprint, names)]).encode(errors="surrogatepass")
        )

    def are(self, fingerprints: dict[str, str]) -> bool:
        """Whether these files still have these fingerprints. Most have been asked about before."""
        return fingerprints.items() <= self._fingerprints.items() or all(
            self.fingerprint(name) == was for name, was in fingerprints.items()
        )

    def _of_path(self, name: str) -> str:
        path = self.path(name)
        try:
            status = os.stat(path)
            if stat.S_ISDIR(status.st_mode):
                return digest_of(sorted(os.listdir(path)))
            if not stat.S_ISREG(status.st_mode):
                return ""
            self._states[name] = state = _state(status)
            if (found := self._known.get(state)) is None:
                is_settled = _is_settled(status)
                with open(path, "rb", buffering=0) as file:
                    if status.st_size < SMALL_FILE:  # `file_digest` is slow to start
                        found = digest(file.readall())
                    else:
                        found = file_digest(file, sha256).hexdigest()[:DIGEST_LENGTH]
                if not is_settled:
                    return found
        except (OSError, ValueError):
            return ""
        self.known[state] = found
        return found

    def forget(self, name: str) -> None:
        self._fingerprints.pop(name, None)

    def moved(self) -> list[str]:
        """The files that have been saved or deleted since they were fingerprinted."""
        return [name for name, was in self._states.items() if self.state(name) != was]

    def state(self, name: str) -> str:
        try:
            return _state(os.stat(self.path(name)))
        except OSError:
            return ""


def _state(status: os.stat_result) -> str:
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _is_settled(status: os.stat_result) -> bool:
    """Whether any later edit is sure to change the file's state.

    An edit can keep the size and mtime, but it always moves the ctime, unless it comes within the
    same tick of the clock. On Windows the ctime is the time of creation, and proves nothing.
    Without an inode number, two files may have the same state.
    """
    tick = 2 * 10**7 if status.st_ctime_ns % 10**7 else 3 * 10**9
    return os.name == "posix" and status.st_ino != 0 and status.st_ctime_ns + tick < time.time_ns()
