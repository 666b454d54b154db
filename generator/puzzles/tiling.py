"""Lay copies of a unit shape over a larger one, and see which of them fit whole."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist, floor, sqrt
from typing import NamedTuple

Point = tuple[float, float]  # x to the right, y up

RISE = sqrt(3) / 2  # the height of the unit triangle
SLACK = 1e-9  # a tile that touches the edge is inside, whichever way the floats round
# How far apart tiles are in a row, how far apart the rows are, and the shift of every other row.
LATTICES = {"square": (1, 1.0, 0.0), "triangle": (1, RISE, 0.5), "circle": (2, 2 * RISE, 1.0)}


class Figure(NamedTuple):
    """A convex polygon, corners anticlockwise; or a circle, as one point with a radius."""

    points: list[Point]
    radius: float = 0


def outline(shape: str, size: list[int]) -> Figure:
    a, b = size[0], size[-1]
    return {
        "rectangle": Figure([(0, 0), (a, 0), (a, b), (0, b)]),
        "triangle": Figure([(0, 0), (a, 0), (0, b)]),
        "equilateral": Figure([(0, 0), (a, 0), (a / 2, a * RISE)]),
        "circle": Figure([(0, 0)], a),
    }[shape]


def bounds(figure: Figure) -> tuple[float, float, float, float]:
    """Left, bottom, right and top."""
    (xs, ys), r = zip(*figure.points, strict=True), figure.radius
    return min(xs) - r, min(ys) - r, max(xs) + r, max(ys) + r


def depth(point: Point, figure: Figure) -> float:
    """How far inside a figure a point is; negative outside."""
    if figure.radius:
        return figure.radius - dist(point, figure.points[0])
    edges = pairwise([*figure.points, figure.points[0]])
    return min(left_of(start, end, point) for start, end in edges)


def left_of(start: Point, end: Point, point: Point) -> float:
    """How far a point is to the left of a line."""
    (a, b), (c, d), (x, y) = start, end, point
    return ((c - a) * (y - b) - (d - b) * (x - a)) / dist(start, end)


def fits(tile: Figure, figure: Figure) -> bool:
    return all(depth(point, figure) >= tile.radius - SLACK for point in tile.points)


def tiles(unit: str, figure: Figure) -> Iterator[Figure]:
    """The tiles that reach into a figure's bounding box. Circles leave gaps, however packed."""
    laid = _laid(unit, figure, *LATTICES[unit])
    if unit != "circle":
        return laid
    # In a small rectangle, straight rows may hold more circles than staggered ones.
    packings = list(laid), list(_laid(unit, figure, 2, 2, 0))
    return iter(max(packings, key=lambda packed: sum(fits(tile, figure) for tile in packed)))


def _laid(unit: str, figure: Figure, across: int, up: float, stagger: float) -> Iterator[Figure]:
    left, bottom, right, top = bounds(figure)
    dx, dy = first_centre(figure)
    for row in range(floor(bottom / up) - 1, ceil(top / up) + 1):
        for column in range(floor(left / across) - 2, ceil(right / across) + 1):
            x, y = column * across + row % 2 * stagger, row * up
            if unit == "square":
                here = [Figure([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])]
            elif unit == "triangle":
                tip, foot = (x + 0.5, y + up), (x + 1, y)
                here = [Figure([(x, y), foot, tip]), Figure([foot, (x + 1.5, y + up), tip])]
            else:
                here = [Figure([(x + dx, y + dy)], 1)]
            for tile in here:
                west, south, east, north = bounds(tile)
                if min(east - left, right - west, north - bottom, top - south) > SLACK:
                    yield tile


def most_tiles(unit: str, figure: Figure) -> int:
    """An upper bound on the number of `tiles`, without laying them."""
    left, bottom, right, top = bounds(figure)
    across, up, _ = LATTICES[unit]
    places = (ceil((right - left) / across) + 2) * (ceil((top - bottom) / up) + 2)
    return 2 * places if unit == "triangle" else places


def first_centre(figure: Figure) -> Point:
    """A unit circle goes in the middle of a circle, or snug in a polygon's first corner."""
    if figure.radius:
        return 0, 0
    x, y = figure.points[-1]
    return (x + dist((0, 0), (x, y))) / y, 1
