"""Lines, dots and labels that may lie anywhere on a grid, or beside it, as pieces of SVG.

A point is (y, x) as a place is, but may have fractions. A cell is 40 units long.
"""

from collections.abc import Iterable, Sequence
from html import escape
from math import hypot

from generator.pencil.board import Place
from generator.pencil.outlines import outline

Point = tuple[float, float]

INK, CARD = "currentColor", "var(--card,#fff)"
# These keep their colours in the dark, since rules speak of them. Each shows on light and on dark.
COLOURS = {
    "grey": "#8a9099",
    "red": "#e5484d",
    "orange": "#f28c1b",
    "yellow": "#e8c413",
    "green": "#2fb84e",
    "blue": "#2f9be8",
    "purple": "#b657de",
    "black": "#111317",
    "white": "#fff",
}


def middle(cells: Sequence[Place]) -> Point:
    ys, xs = zip(*cells, strict=True)
    return sum(ys) / len(ys), sum(xs) / len(xs)


def towards(start: Point, end: Point, length: float) -> Point:
    """The point so far from `start`, on the way to `end`."""
    share = length / 20 / (hypot(end[0] - start[0], end[1] - start[1]) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def faint(svg: str, opacity: float = 0.45) -> str:
    """As a whole, so that where its pieces overlap is no darker. Digits show on it."""
    return f'<g opacity="{opacity}">{svg}</g>'


def line(points: Iterable[Point], colour: str, width: float) -> str:
    path = "M" + " ".join(f"{_units(x)} {_units(y)}" for y, x in points)
    look = f'stroke="{colour}" stroke-width="{width:g}" stroke-linecap="round"'
    return f'<path fill="none" {look} stroke-linejoin="round" d="{path}"/>'


def arrow(points: Sequence[Point], colour: str, width: float, barb: float = 6) -> str:
    return line(points, colour, width) + chevron(points[-2], points[-1], colour, width, barb)


def chevron(before: Point, tip: Point, colour: str, width: float, barb: float) -> str:
    """The head of an arrow that comes from `before`."""
    y, x = towards(tip, before, barb)
    down, across = y - tip[0], x - tip[1]
    return line([(y + across, x - down), tip, (y - across, x + down)], colour, width)


def box(
    at: Point,
    wide: float,
    high: float,
    fill: str,
    edge: str = "",
    round: float = 0,
    width: float = 1.4,
) -> str:
    """A rectangle, whose corners have the radius `round`."""
    place = f'x="{_units(at[1] - wide / 40)}" y="{_units(at[0] - high / 40)}"'
    size = f'width="{wide:g}" height="{high:g}"' + f' rx="{round:g}"' * bool(round)
    rim = f' stroke="{edge}" stroke-width="{width:g}"' * bool(edge)
    return f'<rect {place} {size}{rim} style="fill:{fill}"/>'


def disc(at: Point, radius: float, fill: str, edge: str = "", width: float = 1.4) -> str:
    return box(at, 2 * radius, 2 * radius, fill, edge, radius, width)


def shade(cells: Iterable[Place], colour: str) -> str:
    path = "".join(f"M{20 * x - 20} {20 * y - 20}h40v40h-40z" for y, x in cells)
    return f'<path fill="{colour}" d="{path}"/>'


def fence(cells: Iterable[Place], colour: str, dashed: bool = True) -> str:
    look = 'stroke-width=".9" stroke-dasharray="2.5 2"' if dashed else 'stroke-width="1.6"'
    return f'<path fill="none" stroke="{colour}" {look} d="{outline(cells, inset=3)}"/>'


def wall(edge: Point) -> str:
    (y, x), is_upright = edge, edge[0] % 2
    return line([(y + n * is_upright, x + n * (not is_upright)) for n in (-1, 1)], INK, 3.6)


def text(
    at: Point,
    words: object,
    size: float,
    colour: str = INK,
    halo: bool = False,
    anchor: str = "middle",
) -> str:
    """A `halo` hides the lines behind it."""
    place = f'x="{_units(at[1])}" y="{_units(at[0] + size / 60)}"'
    look = f'font-size="{size:g}" font-weight="600" text-anchor="{anchor}" fill="{colour}"'
    rim = f' stroke-width="4" stroke-linejoin="round" paint-order="stroke" style="stroke:{CARD}"'
    return f"<text {place} {look}{rim * halo}>{escape(str(words))}</text>"


def turned(svg: str, about: Point, degrees: float) -> str:
    turn = f"rotate({degrees:g} {_units(about[1])} {_units(about[0])})"
    return f'<g transform="{turn}">{svg}</g>' if degrees else svg


def _units(coordinate: float) -> str:
    return f"{round(20 * coordinate, 1) + 0:g}"
