"""Remember a result under its arguments, for as long as the files that it read stay the same."""

from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import msgspec

from generator.cache.files import Files, digest, is_markdown
from generator.cache.spool import Spool
from generator.cache.store import Store
from generator.errors import has_errors
from generator.text import read_bytes

T = TypeVar("T")


class Trail(msgspec.Struct):
    """What a result rests on: files by fingerprint, and the keys of the results inside it."""

    files: dict[str, str] = {}
    keys: list[str] = []


class Memo(msgspec.Struct, Generic[T], array_like=True):
    trail: Trail
    value: T


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(Memo[kind])


def _decode(encoded: bytes, kind: type[T]) -> Memo[T]:
    return cast("Memo[T]", _decoder(cast(Any, kind)).decode(encoded))


def _covers(read: str, name: str) -> bool:
    """Whether the fingerprint of `read`, a file or a folder, rests on the file `name`."""
    if read.endswith(("/*", "/**")):  # the files beside some code, which leave out its post
        return name.startswith(read.rstrip("*")) and not is_markdown(name)
    return name.startswith(read.removesuffix("/??"))


class Cache:
    """`salt` stands for the code that computes results: the generator and its libraries."""

    def __init__(self, files: Files, store: Store | None = None, salt: str = "") -> None:
        self.files = files
        self.store = store or Store(None)
        self.salt = salt
        self.added: MutableMapping[str, bytes] = Spool()
        self.trail = Trail()
        self.is_provisional = False
        """Whether another build might give more although no file changes, as after a download."""

    def depend(self, *names: str) -> None:
        """Note that the result being computed rests on these files."""
        self.trail.files.update((name, self.files.fingerprint(name)) for name in names)

    def read(self, name: str) -> bytes:
        self.depend(name)
        return read_bytes(Path(self.files.path(name)))

    def key(self, *parts: object) -> str:
        return digest(msgspec.json.encode((self.salt, parts)))

    def get(self, key: str, kind: type[T]) -> T | None:
        stored = self.added[key] if key in self.added else self.store.get(key)
        if stored is None:
            return None
        entry = _decode(stored, kind)
        if not self.files.are(entry.trail.files):
            return None
        self.trail.keys.append(key)
        self._follow(entry.trail)
        return entry.value

    def memo(self, key: str, kind: type[T], compute: Callable[[], T]) -> T:
        """The remembered result, or else a new one, which is kept unless it lists errors."""
        if (found := self.get(key, kind)) is not None:
            return found
        self.trail.keys.append(key)
        with self.tracing() as trail:
            value = compute()
        encoded = msgspec.json.encode(Memo(trail, value))
        if not has_errors(getattr(value, "problems", ())):
            self.added[key] = encoded
        # Decoded even now, so that a new result and a remembered one can't differ.
        return _decode(encoded, kind).value

    def keep(self, value: object) -> str:
        """Remember a value that rests on no file, and give the key that gets it."""
        encoded = msgspec.json.encode(Memo(Trail(), value))
        self.trail.keys.append(key := digest(encoded))
        self.added[key] = encoded
        return key

    def settle(self, moved: list[str]) -> None:
        """Drop the new results that read a file which has `moved` meanwhile."""
        for key in list(self.added) if moved else ():
            trail = _decode(self.added[key], msgspec.Raw).trail
            if any(_covers(read, name) for read in trail.files for name in moved):
                del self.added[key]

    @contextmanager
    def tracing(self) -> Iterator[Trail]:
        """What the `with` block alone rests on."""
        outer, trail = self.trail, Trail()
        self.trail = trail
        try:
            yield trail
        finally:
            self.trail = outer
            self._follow(trail)

    def _follow(self, trail: Trail) -> None:
        self.trail.files.update(trail.files)
        self.trail.keys += trail.keys
