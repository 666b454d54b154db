"""One build of a site at a time. The system drops the lock if its holder is killed."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from generator.cache.files import digest_of


@contextmanager
def locked(root: Path) -> Iterator[None]:
    with ExitStack() as stack:
        if not _lock_folder(root, stack):
            import tempfile

            from filelock import FileLock

            name = f"puzzlesite-{digest_of(str(root))}.lock"
            stack.enter_context(FileLock(Path(tempfile.gettempdir(), name)))
        yield


def _lock_folder(root: Path, stack: ExitStack) -> bool:
    """Lock the folder itself where the system can: that writes nothing and imports little."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(root, os.O_RDONLY)
    stack.callback(os.close, descriptor)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
    except OSError:  # as on NFS
        return False
    return True
