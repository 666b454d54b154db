"""Units of area. To measure a shape is to ask how many of some unit shape it is worth."""

from fractions import Fraction
from math import pi, prod, sqrt
from typing import NamedTuple


class Exact(NamedTuple):
    """The number ratio × √3^roots × π^pis, with nothing rounded."""

    ratio: Fraction
    roots: int = 0
    pis: int = 0

    def over(self, other: "Exact") -> "Exact":
        return Exact(self.ratio / other.ratio, self.roots - other.roots, self.pis - other.pis)

    def __float__(self) -> float:
        return float(self.ratio) * sqrt(3) ** self.roots * pi**self.pis


class Shape(NamedTuple):
    """In unit squares, a shape's area is a constant times the product of two of its lengths."""

    constant: Exact
    lengths: tuple[str, ...]  # two names, or one that is used twice


SHAPES = {
    "rectangle": Shape(Exact(Fraction(1)), ("a", "b")),
    "triangle": Shape(Exact(Fraction(1, 2)), ("b", "h")),
    "equilateral": Shape(Exact(Fraction(1, 4), roots=1), ("L",)),
    "circle": Shape(Exact(Fraction(1), pis=1), ("r",)),
}
# A unit is one of the shapes, with every length 1.
UNITS = {"square": "rectangle", "triangle": "equilateral", "circle": "circle"}


def constant(shape: str, unit: str) -> Exact:
    """The number in front of a shape's formula, when area is counted in `unit`."""
    return SHAPES[shape].constant.over(SHAPES[UNITS[unit]].constant)


def formula(shape: str, unit: str) -> str:
    """
    >>> formula("circle", "square"), formula("circle", "circle")
    ('π r²', 'r²')
    """
    lengths = SHAPES[shape].lengths
    return written(constant(shape, unit), "".join(lengths) + ("²" if len(lengths) == 1 else ""))


def area(shape: str, size: list[int], unit: str) -> Exact:
    """
    >>> written(area("equilateral", [4], "square"))
    '4√3'
    """
    lengths = SHAPES[shape].lengths
    if len(size) != len(lengths) or min(size) <= 0:
        wanted = "one length" if len(lengths) == 1 else "two lengths"
        raise ValueError(f'the size of "{shape}" is {wanted} above 0: {" and ".join(lengths)}')
    factor = constant(shape, unit)
    return factor._replace(ratio=factor.ratio * prod(size * (2 // len(size))))


def written(number: Exact, letters: str = "") -> str:
    """An exact number as on paper, perhaps times some letters."""

    def factors(whole: int, sign: int) -> list[str]:
        symbols = ["√3"] * (sign * number.roots) + ["π"] * (sign * number.pis)
        return symbols if whole == 1 else [str(whole), *symbols]

    above, below = factors(number.ratio.numerator, 1), factors(number.ratio.denominator, -1)
    gap = " " if letters and (number.roots > 0 or number.pis > 0) else ""
    top, bottom = "".join(above) + gap + letters or "1", "".join(below)
    return f"{top}/({bottom})" if len(below) > 1 else f"{top}/{bottom}" if below else top
