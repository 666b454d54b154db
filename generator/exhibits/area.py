"""A shape measured in unit squares, unit triangles and unit circles, with exact formulas.

Fields: `formula`, `exact` and `value` (a decimal), each by unit, as in value.square.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from generator.exhibits import Data, InputError, about, check_size
from generator.puzzles import area, tiling
from generator.puzzles.tiling import Figure

EXAMPLE = 'shape = "rectangle"\nsize = [6, 4]'

Shape = Literal["rectangle", "triangle", "equilateral", "circle"]
Unit = Literal["square", "triangle", "circle"]

SIZES = {"rectangle": [6, 4], "triangle": [6, 4], "equilateral": [6], "circle": [3]}
DESCRIPTIONS = {
    "rectangle": "a rectangle with sides a = {} and b = {}",
    "triangle": "a triangle with base b = {} and height h = {}",
    "equilateral": "an equilateral triangle with side L = {}",
    "circle": "a circle with radius r = {}",
}


def exhibit(
    shape: Annotated[Shape, about("The shape to measure")] = "rectangle",
    size: Annotated[
        list[int], about("Its two sides, base and height, side, or radius, by shape", 1, 10**6)
    ]
    | None = None,
    units: Annotated[list[Unit], about("The units to draw it in, if not all three")] | None = None,
) -> Data:
    lengths = SIZES[shape] if size is None else size
    if units == []:
        raise InputError(f'"units" is empty; choose from {", ".join(area.UNITS)}')
    areas = {unit: area.area(shape, lengths, unit) for unit in area.UNITS}
    drawn = list(dict.fromkeys(units or area.UNITS))
    outline = tiling.outline(shape, lengths)

    def tilings() -> Iterator[Data]:
        check_size(sum(tiling.most_tiles(unit, outline) for unit in drawn), "tiles")
        return (_tiling(unit, outline) for unit in drawn)

    left, bottom, right, top = tiling.bounds(outline)
    return {
        "shape": shape,
        "size": lengths,
        "description": DESCRIPTIONS[shape].format(*lengths),
        "formula": {unit: area.formula(shape, unit) for unit in areas},
        "exact": {unit: area.written(exact) for unit, exact in areas.items()},
        "value": {unit: round(float(exact), 6) for unit, exact in areas.items()},
        "box": [round(length, 3) for length in (left, 0 - top, right - left, top - bottom)],
        "outline": _path(outline),
        "tilings": tilings,
    }


def _tiling(unit: str, outline: Figure) -> Data:
    whole: list[Figure] = []
    cut: list[Figure] = []
    for tile in tiling.tiles(unit, outline):
        (whole if tiling.fits(tile, outline) else cut).append(tile)
    return {
        "unit": unit,
        "fit": len(whole),
        "whole": "".join(map(_path, whole)),
        "cut": "".join(map(_path, cut)),
    }


def _path(figure: Figure) -> str:
    """SVG path data, in which y points down. Unlike -y, 0 - y is never written as "-0"."""
    r = figure.radius
    points = " ".join(f"{round(x - r, 3):g} {round(0 - y, 3):g}" for x, y in figure.points)
    arcs = f"a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0" if r else ""
    return f"M{points}{arcs}z"


def text(data: Data) -> str:
    lines = [f"The area of {data['description']}"]
    for unit in (drawn["unit"] for drawn in data["tilings"]):
        exact = data["exact"][unit]
        rounded = "" if exact.isdigit() else f", or {data['value'][unit]:.2f} to two places"
        lines.append(f"in unit {unit}s: {data['formula'][unit]} = {exact}{rounded}")
    return "\n".join(lines)


def csv(data: Data) -> Iterator[list[object]]:
    yield ["Unit", "Formula", "Exact", "Value", "Whole tiles"]
    for drawn in data["tilings"]:
        unit = drawn["unit"]
        yield [unit, data["formula"][unit], data["exact"][unit], data["value"][unit], drawn["fit"]]
