"""One build of a site at a time. The system drops the lock if its holder is killed."""

import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from generator.cache.files import digest_of


@contextmanager
def locked(root: Path) -> Iterator[bool]:
    """Gives whether it had to wait. The lock is outside the site, which may be read-only."""
    folder = Path(tempfile.gettempdir(), f"puzzlesite-{digest_of(os.path.expanduser('~'))}")
    folder.mkdir(exist_ok=True)
    file = folder / f"{digest_of(str(root))}.sqlite"
    with closing(sqlite3.connect(file, timeout=0)) as database:
        has_waited = not _takes(database)
        if has_waited:
            print("Waiting for another build of this site to finish.", file=sys.stderr, flush=True)
            while not _takes(database):
                time.sleep(0.05)
        yield has_waited


def _takes(database: sqlite3.Connection) -> bool:
    """The lock is a transaction on an empty database, since SQLite locks a file on any system."""
    try:
        database.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        return False
    return True
