"""One build of a site at a time. The system drops the lock if its holder is killed."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from generator.cache.files import digest_of


@contextmanager
def locked(root: Path) -> Iterator[bool]:
    """Gives whether it had to wait. The lock is outside the site, which may be read-only."""
    folder = Path(tempfile.gettempdir(), f"puzzlesite-{digest_of(os.path.expanduser('~'))}")
    lock = FileLock(folder / f"{digest_of(str(root))}.lock")
    try:
        held, has_waited = lock.acquire(blocking=False), False
    except Timeout:
        print("Waiting for another build of this site to finish.", file=sys.stderr, flush=True)
        held, has_waited = lock.acquire(), True
    with held:
        yield has_waited
