"""The ways in which a puzz.link link packs a list of cells into characters.

The site's own reader passes over whatever it doesn't expect. This one refuses it, since a damaged
link would otherwise be taken for another puzzle.
"""

import re
from collections.abc import Callable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from generator.errors import InputError

Cell = int | str | None
"""A number, a sign such as `?`, or None for a blank."""

BASE_36 = digits + ascii_lowercase
SHORT = "the link is cut short, before the end of its grid; copy the whole of it"
LONG = "the link's data runs past the end of its grid; copy it again, with nothing after it"
# A number of several hex digits has a sign before it, which says how many and what to add.
WIDE = {"-": 0, "+": 0, "=": 4096, "@": 8192, "%": 8192, "*": 12240, "$": 77776}
SUMS = digits + "abcdefghij" + ascii_uppercase


class Code(NamedTuple):
    token: str
    """A pattern for one clue."""
    cells: Callable[[str], list[Cell]]
    """The clue in a token, and any blanks that it implies."""
    gaps: str = BASE_36[16:]
    """The letters for one blank, two blanks, and so on."""

    def pack(self, tokens: str) -> str:
        """Here each blank is a space."""
        return re.sub(f" {{1,{len(self.gaps)}}}", lambda gap: self.gaps[len(gap[0]) - 1], tokens)


class Data:
    """The part of a link that follows its size, read from left to right."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def __bool__(self) -> bool:
        return self.at < len(self.text)

    def take(self, pattern: str) -> str:
        token = re.compile(pattern)
        if found := token.match(self.text, self.at):
            self.at = found.end()
            return found[0]
        rest = self.text[self.at : self.at + 8]
        if not rest or token.match(rest.ljust(8, "0")):
            raise InputError(SHORT)
        raise InputError(f"the link has characters that its format doesn't allow, at {rest!r}")

    def cells(self, code: Code, count: int) -> list[Cell]:
        cells: list[Cell] = []
        while len(cells) < count:
            token = self.take("|".join([code.token, *code.gaps]))
            if gap := code.gaps.find(token) + 1:
                if len(cells) + gap > count:
                    raise InputError(LONG)
                cells += [None] * gap
            else:
                cells += code.cells(token)
        return cells[:count]

    def small(self, count: int, base: int, each: int) -> list[int]:
        """Numbers below `base`, with `each` of them in a character."""
        values: list[int] = []
        while len(values) < count:
            group = int(self.take(f"[{BASE_36[: base**each]}]"), 36)
            values += [group // base**power % base for power in reversed(range(each))]
        if any(values[count:]):
            raise InputError(LONG)
        return values[:count]


def _number(token: str) -> list[Cell]:
    return ["?" if token == "." else int(token.lstrip("".join(WIDE)), 16) + WIDE.get(token[0], 0)]


def _digit(token: str) -> list[Cell]:
    if token == ".":
        return ["?"]
    blanks, digit = divmod(int(token, 16), 5)
    return [digit, *[None] * blanks]


def _tile(token: str) -> list[Cell]:
    return [None if token == "." else "?" if token in ("@", "%") else int(token.lstrip("-"), 36)]


def _block(token: str) -> list[Cell]:
    """In our notation. A sum of 0 is no sum."""
    down, across = (max(SUMS.find(sign), 0) or "" for sign in token.ljust(2, "-"))
    return [f"{down}\\{across}" if down or across else "#"]


HEX, SUM = "[0-9a-f]", "[-0-9a-jA-Z]"
NUMBERS = Code(rf"[.0-9a-f]|-{HEX}{{2}}|[+=@%]{HEX}{{3}}|\*{HEX}{{4}}|\${HEX}{{5}}", _number)
DIGITS = Code("[.0-9a-e]", _digit)
TILES = Code("[.@%0-9a-z]|-[0-9a-z]{2}", _tile, gaps="")
BLOCKS = Code(rf"\.|{SUM}{{2}}", _block, gaps=BASE_36[20:])


def pack_numbers(cells: Sequence[Cell]) -> str:
    """Each is below 4096.

    >>> pack_numbers([10, None, None, 16, "?"])
    'ah-10.'
    """
    tokens = (f"{n:x}" if isinstance(n, int) else "." if n else " " for n in cells)
    return NUMBERS.pack("".join(("", "-", "+")[len(token) - 1] + token for token in tokens))


def pack_digits(cells: Sequence[Cell]) -> str:
    """A digit from 0 to 4 takes in up to two blanks after it, and adds 5 for each.

    >>> pack_digits([1, 1, None, "?", 1, None, None, None])
    '16.bg'
    """
    tokens = "".join(str(n) if isinstance(n, int) else "." if n else " " for n in cells)
    joined = re.sub("([0-4])( {0,2})", lambda m: BASE_36[int(m[1]) + 5 * len(m[2])], tokens)
    return DIGITS.pack(joined)


def pack_small(values: Sequence[int], base: int, each: int) -> str:
    """The reverse of `Data.small`."""
    text = "".join(f"{value:d}" for value in values)
    groups = (text[start : start + each].ljust(each, "0") for start in range(0, len(text), each))
    return "".join(BASE_36[int(group, base)] for group in groups)


def pack_tiles(numbers: Sequence[int]) -> str:
    return "".join(
        BASE_36[n] if n < 36 else f"-{BASE_36[n // 36]}{BASE_36[n % 36]}" for n in numbers
    )
