"""Cistercian numerals, each drawn as a picture and as ASCII art.

Fields: `numbers`, and `glyphs`, one for each.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated

from generator.exhibits import Data, InputError, about, check_size
from generator.puzzles import cistercian
from generator.puzzles.cistercian import LARGEST, PLACES, Line

EXAMPLE = "numbers = [1993, 2024, 7]\nvertical = true"


def exhibit(
    numbers: Annotated[list[int], about("The numbers to write", 0, LARGEST)],
    vertical: Annotated[bool, about("Stand the stem upright")] = False,
) -> Data:
    if not numbers:
        raise InputError(f'"numbers" is empty; list at least one number from 0 to {LARGEST}')

    def glyphs() -> Iterator[Data]:
        check_size(len(numbers), "numerals")
        return (_glyph(number, vertical) for number in numbers)

    return {
        "numbers": numbers,
        "vertical": vertical,
        "stem": _path([cistercian.stem(vertical)]),
        "glyphs": glyphs,
        "key": lambda: {"horizontal": _key(False), "vertical": _key(True)},
    }


def _glyph(number: int, vertical: bool) -> Data:
    corners = [
        {"place": PLACES[place], "digit": digit, "path": _corner(digit, place, vertical)}
        for place, digit in enumerate(cistercian.digits(number))
    ]
    return {"number": number, "corners": corners, "ascii": _ascii(number, vertical)}


def _key(vertical: bool) -> Data:
    """Each digit in each place. The page's script lays them over each other to write any number."""
    places, digits = range(len(PLACES)), range(10)
    return {
        "stem": _path([cistercian.stem(vertical)]),
        "paths": [[_corner(digit, place, vertical) for digit in digits] for place in places],
        "ascii": [[_ascii(digit * 10**place, vertical) for digit in digits] for place in places],
    }


def _corner(digit: int, place: int, vertical: bool) -> str:
    return _path(cistercian.corner(digit, place, vertical))


def _path(lines: Iterable[Line]) -> str:
    return "".join(f"M{a} {b}L{c} {d}" for (a, b), (c, d) in lines)


def _ascii(number: int, vertical: bool) -> str:
    return "\n".join(cistercian.art(number, vertical))


def text(data: Data) -> str:
    return "\n".join(cistercian.side_by_side(data["numbers"], data["vertical"]))
