"""One build of a site at a time. The system drops the lock if its holder is killed."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from generator.cache.files import digest_of

WAITING = "Waiting for another build of this site to finish."


@contextmanager
def locked(root: Path) -> Iterator[None]:
    with ExitStack() as stack:
        if not _lock_folder(root, stack):
            import tempfile

            from filelock import FileLock, Timeout

            name = f"puzzlesite-{digest_of(str(root))}.lock"
            lock = FileLock(Path(tempfile.gettempdir(), name))
            try:
                stack.enter_context(lock.acquire(blocking=False))
            except Timeout:
                print(WAITING, file=sys.stderr, flush=True)
                stack.enter_context(lock.acquire())
        yield


def _lock_folder(root: Path, stack: ExitStack) -> bool:
    """Lock the folder itself where the system can: that writes nothing and imports little."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(root, os.O_RDONLY)
    stack.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        print(WAITING, file=sys.stderr, flush=True)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:  # as on NFS
        return False
    return True
