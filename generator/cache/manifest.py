"""The list, kept in an output folder, of the files that builds have written there."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

MANIFEST = ".puzzlesite-files.json"
STAGING = ".puzzlesite-staging"


def read_manifest(output: Path) -> list[str]:
    """The files that earlier builds wrote. An entry that could lead elsewhere is dropped."""
    try:
        listed = json.loads((output / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return []
    unsafe = {"", ".", "..", ".git"}
    return [
        path
        for path in (listed if isinstance(listed, list) else ())
        if isinstance(path, str) and unsafe.isdisjoint(path.replace("\\", "/").split("/"))
        if "\0" not in path and not os.path.splitdrive(path)[0]
    ]


def manifest_of(paths: Iterable[str]) -> bytes:
    return json.dumps(sorted(paths), indent=0).encode() + b"\n"
