"""Crosswords, typed or from a file."""

import json

import puz
import pytest

from puzzle_forms import across_lite, ipuz, proved
from support import cli, data

ROWS = ["C A B", "U # E", "P I G"]
SMALL = '''grid = """
CAB
U#E
PIG
"""
across = """
1 Taxi (3)
3. Sty dweller (1,2)
"""
down = {1 = "Trophy (2-1)", 2 = "Plead, as in 1984 (1984)"}'''


def from_file(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return data("crossword", f"file={tmp_path / name}")


def test_a_typed_crossword_has_its_fields(site):
    value = "`exhibit: crossword.down.2 file=c.ipuz`"
    site.write("content/posts/c.ipuz", ipuz())
    prose = site.render(f"{value}\n\n```exhibit crossword\n{SMALL}\n```")
    fields = json.loads((site.output / "posts/a/downloads/crossword.json").read_text("utf-8"))
    assert fields["solution"] == ROWS and prose.p.text == "Plead"
    assert fields["across"] == {"1": "Taxi (3)", "3": "Sty dweller (1,2)"}
    assert sorted(text.text for text in prose.select(".pencil-sheet text")) == ["1", "2", "3"]
    assert [li["value"] for li in prose.select(".crossword-clues li")] == ["1", "3", "1", "2"]


def test_bars_circles_givens_and_several_letters():
    clues = ["across=1 a (2)\n3 b (5)\n5 c\n6 d (4)", "down=1 e\n2 f\n4 g"]
    found = data(
        "crossword",
        "grid=a@ b| c_ star\nd e| f| g\nh_ i j k!",
        clues[0].replace("5 c\n6", "5 c\n7"),
        clues[1] + "\n6 h",
    )
    assert found["solution"] == ["A B C STAR", "D E F G", "H I J K"]
    assert found["play"]["entries"] == [
        [0, 1],
        [2, 3],
        [4, 5],
        [8, 9, 10, 11],
        [0, 4, 8],
        [1, 5, 9],
        [3, 7, 11],
        [6, 10],
    ]
    assert found["play"]["given"] == [[11, "K"]]
    svg = found["sheet"]["svg"]
    assert svg.count('stroke-width="3.6"') == 4 and svg.count('rx="19"') == 1
    assert ">K<" in svg and "STAR" not in svg and ">STAR<" in found["solved"]["svg"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3. Sty dweller (1,2)\n", "", "11: error: 3 across starts at r3c1, and has no clue"),
        ("3. Sty", "4. Sty", "13: error: 4 across has a clue, but the grid has no such entry"),
        ("(1,2)", "(4,3)", "13: error: the clue of 3 across says (4,3), but it has 3 squares"),
        ("(2-1)", "(4, two words)", "15: error: the clue of 1 down says (4), but it has 3"),
        ("3. Sty", "1 Sty", "13: error: 1 across has two clues"),
        ("3. Sty", "Sty", '13: error: the clue "Sty dweller (1,2)" must start with its number'),
        ("U#E", "U.E", '8: error: row 2, cell 2 of "grid" is blank; write its letter, or # for'),
        ("U#E", "U#", '8: error: row 2 of "grid" has 2 cells, but row 1 has 3'),
    ],
)  # fmt: skip
def test_a_slip_names_its_line(site, old, new, message):
    site.post(f"```exhibit crossword\n{SMALL.replace(old, new)}\n```")
    assert site.errors().startswith(f"content/posts/a.md:{message}")


@pytest.mark.parametrize(
    ("across", "down", "error"),
    [
        ("1,3 Taxi hog (3,3)", "1 a\n2 b", ""),
        ("1/2d Taxi plea (6)\n3 c", "1 a", ""),
        ("1 Taxi plea (3,3)\n3 c", "1 a\n2 See 1 Across", ""),
        ("1 Taxi plea (3,4)\n3 c", "1 a\n2 See 1ac.", "has 6 squares with those that follow it"),
        ("1 Taxi plea (3,3)\n3 c", "1 a\n2 See 1 down", "but it has 3 squares"),
    ],
)
def test_a_length_may_cover_linked_entries(across, down, error):
    result = cli("run", "crossword", "grid=CAB\nU#E\nPIG", f"across={across}", f"down={down}")
    assert result.status == bool(error) and error in result.err


def test_a_puz_file_is_read_whole(tmp_path):
    def change(puzzle):
        puzzle.notes, puzzle.copyright = "A note.", "© Us"
        puzzle.clues[1] = "\x93Trophy\x94 <b>"
        puzzle.rebus().add_rebus_squares(7, "IN")
        puzzle.markup().set_markup_squares(0, puz.GridMarkup.Circled)

    found = from_file(tmp_path, "a.puz", across_lite(change=change))
    assert found["solution"] == ["C A B", "U # E", "P IN G"] and 'rx="19"' in found["sheet"]["svg"]
    assert (found["title"], found["author"], found["note"]) == (
        "Small",
        "A. Setter",
        "A note.\n© Us",
    )
    assert found["down"] == {"1": "“Trophy” <b>", "2": "Plead"}


def test_an_ipuz_file_is_read_whole(tmp_path):
    down = [{"number": 1, "clue": "<i>Big</i> x<sup>2</sup> &amp; 1 < 2", "enumeration": "3 3"}]
    down[0]["continued"] = [{"direction": "Down", "number": "2"}]
    first = [
        {"cell": 1, "style": "ring"},
        {"cell": 0, "value": "A"},
        {"cell": 2, "style": {"highlight": True}},
    ]
    text = ipuz(
        styles={"ring": {"shapebg": "circle"}},
        puzzle=[first, [0, None, 0], [3, 0, 0]],
        solution=[["C", "A", {"value": "B"}], ["U", None, "E"], [*"PIG"]],
        clues={"Across:Quer": [[1, "Taxi"], [3, "Sty dweller"]], "Down": down},
    )
    found = from_file(tmp_path, "a.ipuz", f"ipuz({text})")
    assert found["solution"] == ROWS and found["play"]["given"] == [[1, "A"]]
    assert found["down"] == {"1": "Big x^2 & 1 < 2 (3,3)", "2": "→ 1"}
    assert 'rx="19"' in found["sheet"]["svg"] and "M80 0h40v40h-40z" in found["sheet"]["svg"]


def test_an_ipuz_files_bars_part_its_entries(tmp_path):
    row = [1, {"cell": 0, "style": {"barred": "R"}}, 2]
    last = [{"cell": 0}, {"cell": 3, "style": {"barred": "L"}}, 0]
    found = from_file(tmp_path, "a.ipuz", ipuz(puzzle=[row, [0, "#", 0], last]))
    assert found["play"]["entries"][:2] == [[0, 1], [6, 7]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (across_lite(change=lambda p: p.lock_solution(1234)), "solution is locked"),
        (across_lite(change=lambda p: setattr(p, "puzzletype", 0x401)), "is diagramless"),
        (across_lite("----.----"), "holds no solution"),
        (across_lite(change=lambda p: p.clues.pop()), "3 clues, but 4 entries"),
        (across_lite().replace(b"Taxi", b"Maxi"), "its checksums don't match"),
        (across_lite()[:40], "it is damaged"),
        (ipuz(kind=["http://ipuz.org/crossword/diagramless#1"]), "crossword/diagramless"),
        (ipuz(kind=["http://ipuz.org/sudoku#1"]), "only plain crosswords are read"),
        (ipuz(solution=[]), "holds no solution"),
        (ipuz(clues={"Diagonal": [[1, "x"]]}), 'has "Diagonal" clues'),
        (ipuz(puzzle=[[1, 0, 3], [0, "#", 0], [2, 0, 0]]), "r1c3 is numbered 3, where the usual"),
        (ipuz(puzzle=[[1, 0, 2], [0, 0, 0], [3, 0, 0]]), "disagree at r2c2"),
        (ipuz(puzzle=[[1, {"style": {"shapebg": "heart"}}, 2], [0, "#", 0], [3, 0, 0]]), "shapebg"),
        (ipuz(dimensions={"width": 99, "height": 3}), "limit of 50 a side"),
    ],
    ids=range(14),
)
def test_a_file_that_cannot_be_shown_says_why(tmp_path, content, message):
    (answer,), said = proved(tmp_path, content)
    assert message in answer["error"] and said.startswith("1: error: ")


def test_prove_checks_a_crossword_and_does_not_call_it_proved(tmp_path):
    (answer,), said = proved(tmp_path, across_lite(), "a.puz")
    assert (answer["solutions"], answer["solution"], said) == (None, ROWS, "")
    assert "Small (crossword) is checked, but not proved" in cli("prove", tmp_path / "a.puz").out


def test_one_clue_of_a_file_can_be_reworded_and_stays_text(site):
    site.write("content/posts/a.puz", across_lite())
    prose = site.render('```exhibit crossword\nfile = "a.puz"\ndown = {2 = "<b>*Beg*"}\n```')
    clues = [span.text for span in prose.select(".crossword-clues span")]
    assert clues == ["Taxi (3)", "Sty dweller", "Trophy", "<b>*Beg*"]
