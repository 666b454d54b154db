import xml.etree.ElementTree as ET

import pytest
from bs4 import BeautifulSoup

from generator.puzzles.cistercian import art, corner, digits

from support import cli, data

EXPECTED = {
    "-v 0 1993 5555 6800 9999": [
        "        _      _ _           _ _ ",
        "  |    |_|\\    \\|/     |    |_|_|",
        "  |      |      |      |      |  ",
        "  |      |_     |      |_    _|_ ",
        "  |     _|_|  /_|_\\  | | |  |_|_|",
    ],
    "-v 2024 07 16": [
        "          _    _   ",
        " _|/     | |    | |",
        "  |      |      |  ",
        " _|      |      |  ",
        "  |      |      |  ",
    ],
    "0 1993 5555 6800 9999": [
        "                _                   _    _    _ ",
        " ______    /___|_|  |_\\__/_|   ____|_   |_|__|_|",
        "          |_|    |  | /  \\ |        _   |_|  |_|",
    ],
    "2024 07 16": [
        "           _         _      ",
        " _\\____   |______    ______ ",
        "  |  |              |       ",
    ],
}
both_ways = pytest.mark.parametrize("vertical", [False, True])


def picture(number, vertical):
    """A glyph's lines, whichever way round each was drawn."""
    places = enumerate(digits(number))
    return {frozenset(line) for place, digit in places for line in corner(digit, place, vertical)}


@pytest.mark.parametrize("args", EXPECTED)
def test_command_prints_the_known_glyphs(args):
    assert cli("cisternum", *args.split()) == (0, "\n".join(EXPECTED[args]) + "\n", "")


def test_h_means_horizontal_and_flags_go_anywhere():
    assert cli("cisternum", "-h", 5) == cli("cisternum", 5)
    assert cli("cisternum", 5, "-v", 6) == cli("cisternum", "-v", 5, 6)
    assert "example:" in cli("cisternum", "--help").out


@pytest.mark.parametrize("bad", ["10000", "-1", "1.5", "x", ""])
def test_a_bad_number_gets_one_line_with_the_range(bad):
    status, out, err = cli("cisternum", 1, bad)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "from 0 to 9999" in err


@pytest.mark.parametrize("number", [-1, 10_000])
def test_art_refuses_a_number_out_of_range(number):
    with pytest.raises(ValueError, match="0 to 9999"):
        art(number)


@both_ways
def test_all_ascii_glyphs_differ(vertical):
    assert len({tuple(art(number, vertical)) for number in range(10_000)}) == 10_000


@both_ways
def test_all_pictures_differ(vertical):
    assert len({frozenset(picture(number, vertical)) for number in range(10_000)}) == 10_000


def test_each_place_has_its_own_corner():
    assert picture(1, True) == {frozenset({(1, 0), (2, 0)})}
    assert picture(20, True) == {frozenset({(1, 1), (0, 1)})}
    assert picture(300, True) == {frozenset({(1, 3), (2, 2)})}
    assert picture(4000, True) == {frozenset({(1, 2), (0, 3)})}


@both_ways
@pytest.mark.parametrize("number", [d * 10**place for d in (3, 4) for place in range(4)])
def test_slopes_lean_the_same_way_in_ascii_and_in_pictures(number, vertical):
    (((a, b), (c, d)),) = picture(number, vertical)
    assert ("\\" if (c - a) * (d - b) > 0 else "/") in "".join(art(number, vertical))


def test_exhibit_text_is_the_commands_output():
    assert cli("run", "cistercian", "numbers=2024,07,16") == cli("cisternum", 2024, 7, 16)
    assert data("cistercian", "numbers=5", "vertical=true")["glyphs"][0]["ascii"].count("\n") == 4


def test_figure_has_a_picture_and_ascii_for_each_number():
    html = cli("run", "cistercian", "numbers=0,1993", "--format", "html").out
    tiles = BeautifulSoup(html, "html.parser").select("li")
    assert [tile.b.text for tile in tiles] == ["0", "1993"]
    assert [len(tile.select("path")) for tile in tiles] == [1, 5]
    assert tiles[1].select_one(".cistercian-ascii").text.split("\n") == art(1993)


def test_svg_stands_alone():
    svg = ET.fromstring(cli("run", "cistercian", "numbers=1,2,3", "--format", "svg").out)
    paths = svg.findall("{http://www.w3.org/2000/svg}path")
    assert len({path.get("d") for path in paths}) == 3
    assert svg.get("stroke") == "currentColor"


@pytest.mark.parametrize(("given", "said"), [("[]", "at least one"), ("10000", "0 to 9,999")])
def test_exhibit_refuses_bad_numbers(given, said):
    status, _, err = cli("run", "cistercian", f"numbers={given}")
    assert status == 1 and said in err
