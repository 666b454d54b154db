"""Bytes that a build needs only at its end, kept out of memory until then."""

import os
from collections.abc import Iterator, MutableMapping
from tempfile import SpooledTemporaryFile

IN_MEMORY = 16_000_000


class Spool(MutableMapping[str, bytes]):
    """A dictionary whose later values go to a temporary file, once there are many."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(1)  # noqa: SIM115 (it is made at its first use)
        self._places: dict[str, bytes | tuple[int, int]] = {}
        self._size = 0

    def __setitem__(self, key: str, value: bytes) -> None:
        self._size += len(value)
        if self._size <= IN_MEMORY:
            self._places[key] = value
        else:
            self._places[key] = self._file.seek(0, os.SEEK_END), self._file.write(value)

    def __getitem__(self, key: str) -> bytes:
        if isinstance(place := self._places[key], bytes):
            return place
        self._file.seek(place[0])
        return self._file.read(place[1])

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
