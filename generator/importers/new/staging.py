"""Make the new site out of sight, and then put it in its place."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from generator.cache.lock import locked
from generator.errors import InputError

PREFIX = ".import-"
# A folder that holds only these looks empty to its owner.
UNSEEN = (".git", ".DS_Store", "Thumbs.db", "desktop.ini")


@contextmanager
def staged(new: Path) -> Iterator[Path]:
    """A folder whose files go to `new` if the block succeeds. Clears up after a killed import."""
    real = new.resolve()
    with locked(real):
        names = set(os.listdir(new)) if new.is_dir() else set()
        left = {name for name in names if name.startswith(PREFIX) and (new / name).is_dir()}
        if new.exists() and (not new.is_dir() or names - {*UNSEEN, *left}):
            raise InputError(f"{new} exists and is not an empty folder; choose another")
        nearest = next(path for path in (real, *real.parents) if path.exists())
        root = nearest / f"{PREFIX}{real.name}"
        for folder in (root, real.parent / root.name, *(new / name for name in left)):
            shutil.rmtree(folder, ignore_errors=True)
        root.mkdir()
        try:
            yield root
            if nearest == real:
                for path in list(root.iterdir()):
                    path.rename(real / path.name)
            else:
                real.parent.mkdir(parents=True, exist_ok=True)
                root.rename(real)
        finally:
            shutil.rmtree(root, ignore_errors=True)
