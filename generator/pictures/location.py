"""Take a photo's location out of its file, and change nothing else.

The bytes are overwritten where they stand. Nothing moves, so no pixel is encoded again, and one
method serves JPEG, WebP, AVIF, HEIC and TIFF, and the second pictures and clips inside them.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from mmap import mmap

SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".avif"),
    *(".heic", ".heif", ".tif", ".tiff", ".dng"),
)
GPS = 0x8825
# The bytes in one value of each of TIFF's types.
SIZES = {1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}
PLACE = rb"[\w-]+:(?:GPS\w*|Gps\w*|Location\w*|City|State|Country\w*|L(?:at|ong?t?)itude)"
XMP_PLACE = rb"""(?s)\s%b\s*=\s*("[^"]*"|'[^']*')|<(%b)[\s>].*?</\2>""" % (PLACE, PLACE)


def remove(data: mmap) -> bool:
    """Overwrite the location, and say whether there was any."""
    changes = [*_exif(data), *_xmp(data), *_others(data)]
    for place, new in changes:
        data[place : place + len(new)] = new
    return _png(data, bool(changes)) or bool(changes)


Change = tuple[int, bytes]
"""A place in the file, and what to write there."""


def _exif(data: mmap) -> Iterator[Change]:
    """Each block of EXIF is a little TIFF file, whose first table may point to a table of GPS."""
    for order, mark in (("<", b"II*\0"), (">", b"MM\0*")):
        start = -1
        while (start := data.find(mark, start + 1)) >= 0:
            with suppress(struct.error):  # the mark was there by chance
                yield from list(_gps(data, start, order))  # all of its changes, or none


def _gps(data: mmap, start: int, order: str) -> Iterator[Change]:
    """Take the pointer to the GPS table out of the first table, and blank what it points to."""

    def entries(table: int) -> list[tuple[int, ...]]:
        """Each has its place in the file, a tag, a type, a count, and a value or its offset."""
        (count,) = struct.unpack_from(f"{order}H", data, table)
        places = range(table + 2, table + 2 + 12 * min(count, 500), 12)
        return [(place, *struct.unpack_from(f"{order}HHII", data, place)) for place in places]

    first = start + struct.unpack_from(f"{order}I", data, start + 4)[0]
    listed = entries(first)
    for place, tag, kind, count, offset in listed:
        if (tag, count) != (GPS, 1) or kind not in (4, 13):
            continue
        end = min(first + 2 + 12 * len(listed) + 4, len(data))
        yield first, struct.pack(f"{order}H", len(listed) - 1)
        yield place, data[place + 12 : end] + bytes(12)
        with suppress(struct.error):  # a table that is cut short
            for entry, _, kind, count, value in entries(start + offset):
                size = SIZES.get(kind, 0) * count  # up to 4 bytes are held in the entry itself
                if 4 < size <= min(999, len(data) - start - value):
                    yield start + value, bytes(size)
                yield entry, bytes(12)
            yield start + offset, bytes(2)


def _xmp(data: mmap) -> Iterator[Change]:
    end = 0
    while (start := data.find(b"<rdf:RDF", end)) >= 0:
        if (end := data.find(b"</rdf:RDF", start)) < 0:
            return
        for match in re.finditer(XMP_PLACE, data[start:end]):
            yield start + match.start(), b" " * len(match[0])


def _others(data: mmap) -> Iterator[Change]:
    """The place names of IPTC, and the position of a motion photo's clip."""
    if (start := data.find(b"Photoshop 3.0\0", 0)) > 2:
        block = data[start : start + int.from_bytes(data[start - 2 : start])]
        for match in re.finditer(rb"(?s)\x1c\x02[\x5a\x5c\x5f\x64\x65]\0(.)", block):
            yield start + match.end(), b" " * min(match[1][0], len(block) - match.end())
    if (start := data.find(b"\xa9xyz", 0)) >= 0:
        clip = data[start : start + 60]
        if position := re.match(rb"(?s).{8}([-+]\d[-+\d.]+)/", clip):
            yield start + 8, re.sub(rb"\d", b"0", position[1])


def _png(data: mmap, is_changed: bool) -> bool:
    """Blank the metadata that a PNG holds packed or in hexadecimal, and mend its checksums."""
    place, found = 8, False
    while data[:4] == b"\x89PNG" and place + 12 <= len(data):
        kind, end = data[place + 4 : place + 8], place + 8 + int.from_bytes(data[place : place + 4])
        if end + 4 > len(data):
            break
        is_text = kind in (b"tEXt", b"zTXt", b"iTXt")
        if is_text and _hides_metadata(kind, data[place + 8 : end]):
            data[place + 4 : end] = b"tEXtComment\0".ljust(end - place - 4)
            is_changed = found = True
        if is_changed and (is_text or kind == b"eXIf"):
            data[end : end + 4] = zlib.crc32(data[place + 4 : end]).to_bytes(4)
        place = end + 4
    return found


def _hides_metadata(kind: bytes, chunk: bytes) -> bool:
    name, _, rest = chunk.partition(b"\0")
    is_packed = kind == b"zTXt" or (kind == b"iTXt" and rest[:1] == b"\1")
    is_raw = re.fullmatch(rb"(?i)Raw profile type (exif|app1|xmp|iptc|8bim)", name)
    is_xmp = name == b"XML:com.adobe.xmp"
    return bool(is_raw) or name.startswith(b"exif:GPS") or (is_xmp and is_packed)
