"""Grids as setters type them, and what they are told of a slip."""

import json

import pytest

from generator import limits

from support import cli, data

CLEAN = ". 2 .\n1 0 3\n. . ."


def proved(tmp_path, genre, *flags, **given):
    """The answer for one puzzle. Its first parameter starts on line 3, and its rows on line 4."""

    def typed(value):
        return f"'''\n{value}\n'''" if "\n" in str(value) else json.dumps(value)

    lines = [f"{key} = {typed(value)}" for key, value in given.items()]
    file = tmp_path / "a.toml"
    file.write_text("\n".join(["[[puzzles]]", f'genre = "{genre}"', *lines, ""]), "utf-8")
    result = cli("prove", file, *flags)
    return json.loads(result.out) if flags else result.out + result.err


@pytest.mark.parametrize(
    "grid",
    [
        ".2.\n103\n...",
        "- 2 -\n1 0 3\n- - -",
        ".,2,.\n1,0,3\n.,.,.",
        ". , 2 , .,\n1 , 0 , 3,\n. , . , .,",
        ",2,\n1,0,3\n,,",
        "\t2\t\n1\t0\t3\n\t\t",
        "\t.\t2\t.\n\t1\t0\t3\n\t.\t.\t.",
        "\t.2.\n\t103\n\t...",
        "\n  .   2  . \n\n  1 0 3\n  . . .\n\n",
        "–\N{NO-BREAK SPACE}２ –\n1 0 3\n− − −",
        ".2.\n103\n…",
        "\N{BYTE ORDER MARK}.2.\n103\n...",
        ".2.\t\n103\n...",
        ".\t2\t.\t\n1\t0\t3\n.\t.\t.",
        "\t,2,\n\t1,0,3\n\t,,",
        [". 2 .", "1 0 3", ". . ."],
    ],
)
def test_a_grid_reads_the_same_however_it_is_typed(tmp_path, grid):
    clean = proved(tmp_path, "slitherlink", "--json", grid=CLEAN)
    assert clean["solution"] == ["# # .", "# # #", "# # ."]
    assert proved(tmp_path, "slitherlink", "--json", grid=grid) == clean


@pytest.mark.parametrize(
    "top", ["3 . .", "3..", "3,0,0", "3,,", "3..\n", "3\n.\n.", "3\n\n", [3, ".", 0], [3, "", ""]]
)
def test_a_skyscrapers_side_may_be_a_row_a_column_or_a_list(tmp_path, top):
    found = proved(tmp_path, "skyscrapers", "--json", top=top, left=". 2 .", right=". . 3")
    assert found["solution"] == ["1 3 2", "2 1 3", "3 2 1"]


CAGES = "A A B\nC D B\nC D D"


@pytest.mark.parametrize(
    ("genre", "given", "line", "message"),
    [
        ("slitherlink", {"grid": "...\n.5.\n..."}, 5, 'row 2, cell 2 of "grid" is "5", but must'),
        ("slitherlink", {"grid": "...\n...\n.O."}, 6, 'row 3, cell 2 of "grid" is "O"'),
        ("slitherlink", {"grid": "..\n...\n..."}, 4, "has 2 cells, but row 2 has 3"),
        ("slitherlink", {"grid": ". . .\n...\n. . ."}, 5, "has 1 cell, but row 1 has 3"),
        ("slitherlink", {"grid": " "}, 3, '"grid" is empty'),
        ("slitherlink", {"grid": "2,2,\n2,2,"}, 3, 'every row of "grid" ends with a comma'),
        ("slitherlink", {"grid": "\t2\t2\n\t2\t2"}, 3, "starts with a tab, which may or may"),
        ("hashi", {"grid": "3\t\t4\t\t2\n\n1\t\t1\t\t1"}, 4, "has 1 cell, but row 1 has 5"),
        ("hashi", {"grid": "\t2\t.\t2\n2\t.\t2\t"}, 3, "has both . and empty cells"),
        ("nurikabe", {"grid": "1\t.\t.\n\t\t\n.\t.\t1"}, 3, "has both . and empty cells"),
        ("hashi", {"grid": "3   4   2\n\n1   1   1"}, 3, '"grid" has no water'),
        ("calcudoku", {"grid": "3+ 0 3x", "regions": "AAB"}, 3, "2/ or 5; a blank is ."),
        ("masyu", {"grid": "w.\n.x"}, 5, "must be w or b"),
        ("hashi", {"grid": "1.1\n0.."}, 5, "a number from 1 to 8"),
        ("akari", {"grid": "..\n.5"}, 5, "# or a digit from 0 to 4"),
        ("hitori", {"grid": "12\n.1"}, 5, 'row 2, cell 1 of "grid" is blank'),
        ("nurikabe", {"grid": "0.\n.."}, 4, "? or a size from 1"),
        ("shikaku", {"grid": "2 .\n. 1.5"}, 5, 'is "1.5"'),
        ("starbattle", {"regions": "AAB\nBBB\nCCA"}, 6, "does not join the rest of that region"),
        ("starbattle", {"regions": "AAB\nBBB\nBBB"}, 3, "3 rows, 3 columns and 2 regions"),
        ("kakuro", {"grid": "# 3\\\n\\3 .\n\\4 #"}, 6, "a sum of 4 across, but no blank cell"),
        ("kakuro", {"grid": "# 3\\\n3 ."}, 5, 'row 2, cell 1 of "grid" is "3"'),
        ("calcudoku", {"grid": "3+ . 3x\n. 6x .\n. . .", "regions": CAGES}, 5, "with 0 clues"),
        ("calcudoku", {"grid": "3+ 2 3x\n1- 6x .\n. . .", "regions": CAGES}, 4, "with 2 clues"),
        ("calcudoku", {"grid": "3+ . 3x\n1- 6- .\n. . .", "regions": CAGES}, 5, "of two cells"),
        ("calcudoku", {"grid": "3+ .\n. .", "regions": CAGES}, 3, '"regions" has 3 rows of 3'),
        ("skyscrapers", {"top": "1 . .", "left": "1 ."}, 4, '"left" has a length of 2'),
        ("skyscrapers", {"top": "1 . 4"}, 3, "is 4, but the tallest tower is 3"),
        ("slitherlink", {"grid": CLEAN, "level": "hard"}, 8, 'is "gentle", not "hard"'),
    ],
)
def test_a_slip_names_its_line_row_and_cell(tmp_path, genre, given, line, message):
    said = proved(tmp_path, genre, **given)
    assert f"a.toml:{line}: error" in said and message in said


def test_a_slip_in_a_post_is_at_its_rows_own_line(site):
    site.post('```exhibit masyu\ngrid = """\n. . .\n. . .\n. . o\n"""\n```')
    assert 'a.md:9: error: row 3, cell 3 of "grid" is "o"' in site.errors()


def test_a_puzzle_with_two_solutions_or_none_is_not_published(site):
    blocks = [f'```exhibit shikaku\ngrid = "{grid}"\n```' for grid in (r"2 .\n. 2", r"3 .\n. 1")]
    site.post("\n\n".join(blocks))
    several, none, *_ = site.errors().splitlines()
    assert (
        "a.md:6: error" in several
        and "solutions, which differ in these places: right of r1c1" in several
    )
    assert "a.md:10: error: the puzzle has no solution" in none
    assert "(r1c1) This 3 needs a rectangle of its own" in none


def test_a_mistyped_clue_is_among_those_named(tmp_path):
    said = proved(tmp_path, "kakuro", grid="# 4/ 7/ #\n/3 . . 4/\n/19 . . .\n# /4 . .")
    assert "no solution, but has one if the clue at r3c1 is ignored" in said


@pytest.mark.parametrize(
    ("genre", "given", "message"),
    [
        ("slitherlink", {"grid": "." * 51}, "past the limit of 50 cells a side"),
        ("nurikabe", {"grid": ".\n" * 100_000}, "past the limit of 50 cells a side"),
        ("skyscrapers", {"top": "." * 17}, "past the limit of 16 cells a side"),
    ],
)
def test_a_grid_past_the_size_is_refused(tmp_path, genre, given, message):
    found = proved(tmp_path, genre, "--json", **given)
    assert found["solutions"] is None and message in found["error"]


@pytest.mark.parametrize(
    ("limit", "noun"), [("CLAUSES", "clauses"), ("CONFLICTS", "dead ends"), ("ROUNDS", "rounds")]
)
def test_a_proof_past_its_budget_is_refused_and_not_taken_for_an_answer(
    tmp_path, monkeypatch, limit, noun
):
    monkeypatch.setattr(limits, f"PENCIL_{limit}", 1)
    rows = "\n".join(letter * 8 for letter in "ABCDEFGH")
    found = proved(tmp_path, "starbattle", "--json", regions=rows, stars=2)
    assert found["solutions"] is None and f"past the solver's limit of 1 {noun}" in found["error"]


def test_hints_past_their_budget_guess_and_still_finish(monkeypatch):
    given = ("slitherlink", "grid=2.2\n312\n..3")
    reasoned = data(*given)
    monkeypatch.setattr(limits, "PENCIL_EFFORT", 0)
    guessed = data(*given)
    assert (reasoned["level"], guessed["level"]) == ("medium", "fiendish")
    assert any("Suppose" in step["text"] for step in reasoned["steps"])
    assert any("No short reason is left" in step["text"] for step in guessed["steps"])
