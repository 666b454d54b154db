import xml.etree.ElementTree as ET
from math import pi, sqrt

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import area, tiling

from support import cli, data

FORMULAS = {
    "square": ["ab", "bh/2", "√3 L²/4", "π r²"],
    "triangle": ["4ab/√3", "2bh/√3", "L²", "4π r²/√3"],
    "circle": ["ab/π", "bh/(2π)", "√3 L²/(4π)", "r²"],
}
UNIT_AREAS = {"square": 1, "triangle": sqrt(3) / 4, "circle": pi}
shapes = st.sampled_from(list(area.SHAPES))
units = st.sampled_from(list(area.UNITS))
lengths = st.integers(1, 9)


def sized(shape, a, b):
    return [a, b][: len(area.SHAPES[shape].lengths)]


def whole_tiles(shape, size, unit):
    outline = tiling.outline(shape, size)
    return sum(tiling.fits(tile, outline) for tile in tiling.tiles(unit, outline))


@pytest.mark.parametrize("unit", FORMULAS)
def test_known_formulas(unit):
    assert [area.formula(shape, unit) for shape in area.SHAPES] == FORMULAS[unit]


@given(shapes, units, lengths, lengths)
def test_exact_areas_agree_with_school_formulas(shape, unit, a, b):
    school = [a * b, a * b / 2, sqrt(3) * a * a / 4, pi * a * a][list(area.SHAPES).index(shape)]
    assert float(area.area(shape, sized(shape, a, b), unit)) == pytest.approx(
        school / UNIT_AREAS[unit]
    )


@given(lengths, lengths)
def test_a_unit_tiles_its_own_shape_exactly(a, b):
    assert whole_tiles("rectangle", [a, b], "square") == a * b
    assert whole_tiles("equilateral", [a], "triangle") == a * a


def test_circles_pack_in_the_known_ways():
    assert [whole_tiles("circle", [r], "circle") for r in (1, 2, 3, 5)] == [1, 1, 7, 19]
    assert whole_tiles("triangle", [3, 4], "circle") == 1  # its incircle has radius 1
    assert whole_tiles("equilateral", [6], "circle") == 3
    assert whole_tiles("rectangle", [6, 4], "circle") == 6


@given(shapes, units, lengths, lengths)
def test_whole_tiles_never_exceed_the_area(shape, unit, a, b):
    size = sized(shape, a, b)
    assert whole_tiles(shape, size, unit) <= float(area.area(shape, size, unit)) + 1e-9
    outline = tiling.outline(shape, size)
    assert len(list(tiling.tiles(unit, outline))) <= tiling.most_tiles(unit, outline)


@given(shapes, units, lengths, lengths, st.floats(0.001, 0.999), st.floats(0.001, 0.999))
def test_tiles_never_overlap_and_only_circles_leave_gaps(shape, unit, a, b, across, up):
    outline = tiling.outline(shape, sized(shape, a, b))
    left, bottom, right, top = tiling.bounds(outline)
    point = left + across * (right - left), bottom + up * (top - bottom)
    depths = [tiling.depth(point, tile) for tile in tiling.tiles(unit, outline)]
    assert sum(depth > 1e-9 for depth in depths) <= 1
    assert unit == "circle" or max(depths) > -1e-9


def test_exhibit_keeps_values_exact():
    found = data("area", "shape=circle", "size=3")
    assert found["exact"] == {"square": "9π", "triangle": "36π/√3", "circle": "9"}
    assert data("area", "shape=triangle", "size=1,1")["exact"]["circle"] == "1/(2π)"
    assert "in unit squares: ab = 24\n" in cli("run", "area").out


def test_figure_says_that_circles_leave_gaps():
    def figure(*settings):
        return BeautifulSoup(cli("run", "area", *settings, "--format", "html").out, "html.parser")

    assert len(figure().select("svg")) == 3 and "don’t tile" in figure().text
    assert len(figure("units=square").select("svg")) == 1
    assert "gaps" not in figure("units=square,triangle").text


def test_svg_stands_alone():
    svg = ET.fromstring(cli("run", "area", "shape=circle", "--format", "svg").out)
    clips = svg.iter("{http://www.w3.org/2000/svg}clipPath")
    assert len({clip.get("id") for clip in clips}) == 3


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("size=3", "two lengths"),
        ("shape=circle size=3,4", "one length"),
        ("size=0,4", "from 1 to"),
        ("size=[]", "two lengths"),
        ("units=[]", "choose from"),
        ("shape=blob", '"rectangle"'),
        ("size=1000000,1000000", "limit of 20,000"),
    ],
)
def test_exhibit_refuses(settings, said):
    status, _, err = cli("run", "area", *settings.split())
    assert status == 1 and said in err
