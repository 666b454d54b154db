"""Crosswords, typed or from a file."""

import json

import puz
import pytest

from puzzle_forms import across_lite, ipuz, proved
from support import cli, data

ROWS = ["C A B", "U # E", "P I G"]
ORDINARY = "only ordinarily numbered Across and Down entries are read"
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


def first_clue(**keys):
    across = [{"number": 1, "clue": "Taxi", **keys}, [3, "Sty"]]
    return ipuz(clues={"Across": across, "Down": [[1, "Trophy"], [2, "Plead"]]})


def second_square(answer):
    return ipuz(solution=[["C", answer, "B"], [*"U#E"], [*"PIG"]])


def links(found):
    return [" ".join(p["number"] + p["way"][0] for p in parts) for parts in found["links"]]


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
        ("Taxi (3)", "See 9", '12: error: the clue of 1 across is "See 9", but the grid has no'),
        ("Taxi (3)", "See 3 down", '12: error: the clue of 1 across is "See 3 down", but'),
        ("Taxi (3)", "(3)", "12: error: 1 across starts at r1c1, and has no clue but its length; "
         'if it is meant to have none, write the line "1 - (3)"'),
        ("(2-1)", "(98)", "15: error: the clue of 1 down says (98), but it has 3 squares; "
         'mend that, or if it is no length, give down = {1 = "... [98]"}'),
        ("CAB\nU#E\nPIG", "C O'N B\nU # E\nP I G", '7: error: row 1, cell 2 of "grid" is "O\'N"'),
        ("CAB\nU#E\nPIG", "C A/O B\nU # E\nP I G", '7: error: row 1, cell 2 of "grid" is "A/O"'),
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
        ("1,3 Taxi hog (3)", "1 a\n2 b", "has 6 squares"),
        ("1,3 Taxi hog (3)\n3 (3)", "1 - (3)\n2 See 50?", ""),
    ],
)
def test_a_length_may_cover_linked_entries(across, down, error):
    result = cli("run", "crossword", "grid=CAB\nU#E\nPIG", f"across={across}", f"down={down}")
    assert result.status == bool(error) and error in result.err


@pytest.mark.parametrize(
    ("across", "down", "parts", "leads"),
    [
        ("3,2,1ac x (3,3,3)", "1 a", ["3a 2d 1a"], [1, 1, 2, 1]),
        ("3, 1D, 1A x", "2 a", ["3a 1d 1a"], [1, 1, 1, 3]),
        ("3,1 x\n1 own", "2 a", ["3a 1d"], [0, 1, 1, 3]),
        ("3,1 x\n1 own", "1 a\n2 b", ["3a 1a"], [0, 1, 2, 3]),
        ("1 x (3,3)\n3 c", "1 a\n2 See 1", ["1a 2d"], [0, 1, 2, 0]),
        ("1 x\n3 c", "1 a\n2 See 1 across", [], [0, 1, 2, 3]),
        ("1 x (9)\n3 See 1", "1 a\n2 See 1", [], [0, 1, 2, 3]),
    ],
)
def test_a_link_keeps_its_parts_in_order(across, down, parts, leads):
    found = data("crossword", "grid=CAB\nU#E\nPIG", f"across={across}", f"down={down}")
    assert (links(found), found["play"]["leads"]) == (parts, leads)


def test_a_link_outlasts_rewording_and_is_in_the_label_and_the_download(site):
    later = [{"direction": "Down", "number": 2}, {"direction": "Across", "number": 3}]
    site.write("content/posts/a.ipuz", first_clue(continued=later, label="1/2D/3"))
    prose = site.render('```exhibit crossword\nfile = "a.ipuz"\nacross = {1 = "Long"}\n```')
    assert prose.select_one(".crossword-clues li > b").text == "1, 2 down, 3 across"
    assert "  1,2d,3a Long\n" in (site.output / "posts/a/downloads/crossword.txt").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("keys", "clue", "parts"),
    [
        ({"clue": "If a<b and c>d, x<y"}, "If a<b and c>d, x<y", []),
        ({"clue": "a<b>c &lt;i&gt; cut&copy <ship>"}, "a<b>c <i> cut&copy <ship>", []),
        ({"clue": "x<sup>2</sup>y H<SUB>2</SUB>O e<sup>x</sup>y"}, "x²y H₂O e^(x)y", []),
        ({"clue": "<s>no</s><br/><span><i>Taxi </i>star</span>"}, "n\u0336o\u0336 *Taxi* star", []),
        ({"label": "*1"}, "[*1] Taxi", []),
        ({"highlight": True}, "*Taxi", []),
        ({"label": "1/3"}, "Taxi", ["1a 3a"]),
        ({"cells": [[0, 0], [1, 0], [2, 0]]}, "Taxi", []),
        ({"cells": [[1, 1], [2, 1], [3, 1], [3, 1], [3, 2], [3, 3]]}, "Taxi", ["1a 2d"]),
    ],
)
def test_an_ipuz_clue_keeps_its_meaning(tmp_path, keys, clue, parts):
    found = from_file(tmp_path, "a.ipuz", first_clue(**keys))
    assert (found["across"]["1"], links(found)) == (clue, parts)


@pytest.mark.parametrize(
    ("answer", "read"), [("A!", "A"), ("1,000", "1000"), ("O'N", "ON"), ("A|", "A")]
)
def test_a_files_square_holds_no_signs(tmp_path, answer, read):
    packed = across_lite(change=lambda puzzle: puzzle.rebus().add_rebus_squares(1, answer))
    for content in (second_square(answer), packed):
        (verdict,), said = proved(tmp_path, content)
        assert verdict["solution"][0] == f"C {read} B"
        assert said == f'1: warning: r1c2 holds "{answer}", and is read as "{read}"\n'


def test_a_style_that_plain_text_loses_is_named(tmp_path):
    _, said = proved(tmp_path, first_clue(clue='<font color="red">Taxi</font>'))
    assert 'the clue of 1 across is shown without its <font color="red">' in said


def test_no_message_advises_a_solution():
    assert "solution" not in cli("run", "crossword", "answers=CAB").err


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
    assert found["down"] == {"1": "*Big* x² & 1 < 2 (3,3)", "2": "→ 1"}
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
        (ipuz(kind=["http://ipuz.org/sudoku#1"]), ORDINARY),
        (ipuz(solution=[]), "holds no solution"),
        (ipuz(clues={"Diagonal": [[1, "x"]]}), 'has "Diagonal" clues; only ordinarily'),
        (ipuz(puzzle=[[1, 0, 3], [0, "#", 0], [2, 0, 0]]), f"gives it 2; {ORDINARY}"),
        (ipuz(puzzle=[[1, 0, 2], [0, 0, 0], [3, 0, 0]]), "disagree at r2c2"),
        (ipuz(puzzle=[[1, {"style": {"shapebg": "heart"}}, 2], [0, "#", 0], [3, 0, 0]]), "shapebg"),
        (first_clue(clue='<img src="a.png">'), 'give "extra_rules" that tell solvers of it'),
        (first_clue(cells=[[3, 1], [2, 1], [1, 1]]), 'the "cells" of 1 across are not'),
        (first_clue(cells=[[1, 1], [2, 1]]), 'the "cells" of 1 across are not'),
        (first_clue(number="1 3"), 'a clue is numbered "1 3"'),
        (first_clue(clue=""), 'if it is meant to have none, give across = {1 = "-"}'),
        (first_clue(clue="", enumeration=3), 'give across = {1 = "- (3)"}'),
        (ipuz(fakeclues="true"), 'has "fakeclues"'),
        (second_square("A/O"), 'r1c2 has several answers, "A/O"'),
        (second_square("_"), 'r1c2 holds "_", which a square can\'t'),
        (across_lite("C#BU.EPIG"), 'r1c2 holds "#"'),
        (ipuz(puzzle=[[{"cell": 1, "value": "Z"}, 0, 2], [0, "#", 0], [3, 0, 0]]), 'given as "Z"'),
        (ipuz(dimensions={"width": 99, "height": 3}), "limit of 50 a side"),
    ],
    ids=range(25),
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
