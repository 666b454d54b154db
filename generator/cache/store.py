"""The cache's storage: one SQLite table of bytes. Any fault in it is only a miss."""

import sqlite3
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from zlib import crc32


class Store:
    """With no `folder`, it holds nothing. With `fresh`, `get` finds nothing."""

    def __init__(self, folder: Path | None, fresh: bool = False) -> None:
        self.folder = folder
        self.fresh = fresh
        self.is_alone = True
        """Whether no other build can be waiting to write, so that it may keep the file locked."""
        self._connection: sqlite3.Connection | None = None
        self._damaged = False

    def _connect(self, folder: Path) -> sqlite3.Connection:
        if self._connection is None:
            self._connection = sqlite3.connect(folder / "cache.sqlite", timeout=2)
            # Each value carries a checksum, so a lost write can't be mistaken for a good one.
            self._connection.execute("PRAGMA synchronous = OFF")
            self._connection.execute("PRAGMA page_size = 16384")
            self._connection.execute(
                "CREATE TABLE IF NOT EXISTS cache (key PRIMARY KEY, sum, value)"
            )
        return self._connection

    def get(self, key: str) -> bytes | None:
        return None if self.fresh else self.stored(key)

    def stored(self, key: str) -> bytes | None:
        if self.folder is None or self._damaged:
            return None
        try:
            db = self._connect(self.folder)
            if self.is_alone and not db.in_transaction:  # or each query would lock the file anew
                db.execute("BEGIN")
            row = db.execute("SELECT sum, value FROM cache WHERE key = ?", (key,)).fetchone()
        except (sqlite3.Error, ValueError, MemoryError):
            self._damaged = True
            return None
        if row and isinstance(row[1], bytes) and row[0] == _checksum(key, row[1]):
            return row[1]
        return None

    def save(self, entries: Mapping[str, bytes], live: Collection[str]) -> None:
        """Add entries. Once most of the table is dead, drop all but the `live` keys."""
        if self.folder is None:
            return
        for start_again in (self._damaged, True):
            with suppress(sqlite3.Error, OSError, ValueError, MemoryError):
                if start_again:
                    self.close()
                    for file in self.folder.glob("cache.sqlite*"):
                        file.unlink()
                self.folder.mkdir(exist_ok=True)
                self._write(self._connect(self.folder), entries, live)
                return

    @staticmethod
    def _write(db: sqlite3.Connection, entries: Mapping[str, bytes], live: Collection[str]) -> None:
        with db:
            rows = ((key, _checksum(key, value), value) for key, value in entries.items())
            db.executemany("REPLACE INTO cache VALUES (?, ?, ?)", rows)
            if db.execute("SELECT count(*) FROM cache").fetchone()[0] > 3 * len(live) + 1000:
                dead = [row for row in db.execute("SELECT key FROM cache") if row[0] not in live]
                db.executemany("DELETE FROM cache WHERE key = ?", dead)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
        self._damaged = False


def _checksum(key: str, value: bytes) -> int:
    return crc32(value, crc32(key.encode()))
