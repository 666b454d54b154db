"""Bytes that a build needs only at its end, kept out of memory until then."""

import os
from collections.abc import Iterator, MutableMapping
from tempfile import SpooledTemporaryFile

IN_MEMORY = 32_000_000


class Spool(MutableMapping[str, bytes]):
    """A dictionary whose values go to a temporary file, once there are many."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._places: dict[str, tuple[int, int]] = {}

    def __setitem__(self, key: str, value: bytes) -> None:
        self._places[key] = self._file.seek(0, os.SEEK_END), self._file.write(value)

    def __getitem__(self, key: str) -> bytes:
        start, length = self._places[key]
        self._file.seek(start)
        return self._file.read(length)

    def __delitem__(self, key: str) -> None:
        del self._places[key]

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __del__(self) -> None:
        self._file.close()
