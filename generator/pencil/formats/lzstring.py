"""Pieroxy's lz-string in its base 64 form, in which f-puzzles packs a puzzle.

It is LZW on UTF-16 units, lowest bit first. Codes 0 and 1 bring in a unit of 8 or 16 bits, and 2
ends the text. The libraries for it can't stop at a size, and a short link can unpack to gigabytes.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from generator import limits
from generator.errors import InputError

ALPHABET = ascii_uppercase + ascii_lowercase + digits + "+/"
BITS = {letter: f"{value:06b}" for value, letter in enumerate(ALPHABET)}
DAMAGED = "this link is cut short or damaged; copy all of it again"
END = 2


def unpack(packed: str) -> str:
    """
    >>> unpack(pack("a puzzle 🧩, a puzzle"))
    'a puzzle 🧩, a puzzle'
    """
    too_large = f"this link unpacks past the limit of {limits.LINK_CHARACTERS:,} characters"
    if len(packed) > limits.LINK_CHARACTERS:
        raise InputError(too_large)
    if not set(packed := packed.rstrip("=")) <= BITS.keys():
        raise InputError(DAMAGED)
    stream, position = "".join(map(BITS.__getitem__, packed)), 0

    def take(width: int) -> int:
        nonlocal position
        if (position := position + width) > len(stream):
            raise InputError(DAMAGED)
        return int(stream[position - width : position][::-1], 2)

    known, parts, size = ["", "", ""], list[str](), 0
    while (code := take(len(known).bit_length())) != END:
        if code < END:
            known.append(chr(take(8 << code)))
            code = len(known) - 1
        if code > len(known) or (code == len(known) and not parts):
            raise InputError(DAMAGED)
        entry = known[code] if code < len(known) else parts[-1] + parts[-1][0]
        if parts:
            known.append(parts[-1] + entry[0])
        parts.append(entry)
        if (size := size + len(entry)) > limits.LINK_CHARACTERS:
            raise InputError(too_large)
    return "".join(parts).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def pack(text: str) -> str:
    units = "".join(map(chr, memoryview(text.encode("utf-16-le")).cast("H")))
    codes: dict[str, int] = {}
    fields, start, before = list[tuple[int, int]](), 0, ""
    while start < len(units):
        width, end = (len(codes) + 3).bit_length(), start + 1
        if is_new := (unit := units[start]) not in codes:
            codes[unit] = len(codes) + 3
        if before:
            codes[before + unit] = len(codes) + 3
        while not is_new and end < len(units) and units[start : end + 1] in codes:
            end += 1
        before, start, is_wide = units[start:end], end, ord(unit) > 255
        fields += (
            [(is_wide, width), (ord(unit), 8 << is_wide)] if is_new else [(codes[before], width)]
        )
    fields.append((END, (len(codes) + 3).bit_length()))
    stream = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    sixes = (stream[i : i + 6].ljust(6, "0") for i in range(0, len(stream) + 1, 6))
    packed = "".join(ALPHABET[int(six, 2)] for six in sixes)
    return packed + "=" * (-len(packed) % 4)
