"""The list of the files that builds have written to an output folder.

It is kept in that folder. The cache has a spare copy, since a build that had lost the list could
leave a solution behind which is no longer meant to be there.
"""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from generator.cache.files import Files, digest_of
from generator.cache.store import Store

MANIFEST = ".puzzlesite-files.json"
STAGING = ".puzzlesite-staging"


def read_manifest(output: Path) -> list[str]:
    try:
        listed = json.loads((output / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return []
    return [path for path in listed if isinstance(path, str)] if isinstance(listed, list) else []


def written_before(output: Files, store: Store) -> set[str]:
    """The files that earlier builds wrote. An entry that could lead elsewhere is dropped."""
    listed = read_manifest(output.root)
    if not listed:
        spare = json.loads(store.stored(spare_key(output)) or "{}")
        listed = [path for path, was in spare.items() if output.fingerprint(path) == was]
    unsafe = {"", ".", "..", ".git"}
    return {
        path
        for path in listed
        if unsafe.isdisjoint(path.replace("\\", "/").split("/"))
        if "\0" not in path and not os.path.splitdrive(path)[0]
    }


def spare_key(output: Files) -> str:
    """Where the cache has the fingerprint of each file that the last build left in the folder."""
    return digest_of("manifest", str(output.root))


def manifest_of(paths: Iterable[str]) -> bytes:
    return json.dumps(sorted(paths), indent=0).encode() + b"\n"
