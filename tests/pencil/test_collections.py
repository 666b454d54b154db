"""Sudoku and nonograms in the files that setters keep them in."""

import pytest

from puzzle_forms import GRID, NON, ROWS, SOLVED, proved
from support import cli, data

NINE = "".join(str((c + r % 3 * 3 + r // 3) % 9 + 1) for r in range(9) for c in range(9))
# Its fifth row is empty.
BLANKED = "".join("." if n // 9 == 4 or n % 10 == 0 else d for n, d in enumerate(NINE))
LINES = [BLANKED[n : n + 9] for n in range(0, 81, 9)]
RULED = [f"{row[:3]}|{row[3:6]}|{row[6:]}" for row in LINES]
SS = "\n-----------\n".join("\n".join(RULED[n : n + 3]) for n in (0, 3, 6))
SIXTEEN = [[(c + r % 4 * 4 + r // 4) % 16 + 1 for c in range(16)] for r in range(16)]
GRIDS = {
    "dashes": BLANKED.replace(".", "-"),
    "dashes in rows": "\n".join(LINES).replace(".", "-"),
    "dashes and ruling": SS.replace(".", "-"),
    "spaced en dashes": "\n".join(" ".join(row) for row in LINES).replace(".", "–"),
    "X": SS.replace(".", "X"),
    "framed": f"*-----------*\n{SS}\n*-----------*",
    "solution": f"{BLANKED},{NINE}",
    "solution first": f'"{NINE}";"{BLANKED}"',
    "rating": f"{BLANKED.replace('.', '0')}  7.2",
    "comment": f"{BLANKED} #easy 12",
    "id and rating": f"0000183b305c {BLANKED} ED=1.2/1.2/1.2",
    "heading": f"quizzes,solutions\n{BLANKED},{NINE}",
    "sheet": "\n".join(",".join(row) for row in LINES).replace(".", ""),
    "tabs": "\n".join("\t".join(row) for row in LINES).replace(".", ""),
}


def lines_of(answers):
    return ["".join(each["solution"] or ()).replace(" ", "") for each in answers]


@pytest.mark.parametrize("name", GRIDS)
@pytest.mark.slow
def test_a_grid_is_read_alike_in_a_post_and_by_both_commands(name, tmp_path):
    text = GRIDS[name]
    assert cli("sudoku", stdin=text)[:2] == (0, f"{NINE}\n")
    assert lines_of(proved(tmp_path, f"{text}\n\n{text}\n")[0]) == [NINE] * 2
    assert data("sudoku", f"grid={text}\n")["grid"] == BLANKED


def test_a_solution_beside_a_grid_is_checked(tmp_path):
    wrong = f"{GRID},{SOLVED[:-1]}3"
    assert "its solution has 3 at r4c4, which must be 1" in cli("sudoku", wrong).err
    assert '"solution" breaks this rule' in proved(tmp_path, wrong)[1]
    assert '"solution" breaks this rule' in cli("run", "sudoku", f"grid='{wrong}'").err


def test_titles_and_authors_come_along(tmp_path):
    rows = "\n".join(LINES)
    sdk = f"#AAnn\n#D First\n#Cnot read\n[Puzzle]\n{rows}\n[State]\n{rows}\n"
    csv = f'My puzzles\n\nTitle;Puzzle;Setter\n"One; m²";{BLANKED};Bo\n;;;\n'
    found = [proved(tmp_path, text)[0] for text in (sdk, csv, f"{SS}\n\nI0001\nE01002\n")]
    assert [[(a["title"], a["author"], a["line"]) for a in each] for each in found] == [
        [("First", "Ann", 5)],
        [("One; m²", "Bo", 4)],
        [("", "", 1)],
    ]
    assert [lines_of(each) for each in found] == [[NINE]] * 3


def test_a_title_on_two_lines_of_a_cell_spoils_no_row(tmp_path):
    csv = f'title,author,puzzle\r\n"Two ""fine""\r\nlines",Ann,{BLANKED}\r\nPlain,Bo,{GRID}\r\n'
    found = [(each["title"], each["author"], each["line"]) for each in proved(tmp_path, csv)[0]]
    assert found == [('Two "fine" lines', "Ann", 2), ("Plain", "Bo", 4)]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (BLANKED[1:], "the grid has 80 cells"),
        (f"{BLANKED} {'ABCDEFGHI' * 9}", "a second grid that is not a solution"),
        (f"{BLANKED} {BLANKED}", "a second grid that is not a solution"),
        ("2.34E+79", 'cannot hold "E"'),
    ],
)
def test_a_bad_line_spoils_only_itself(tmp_path, bad, message):
    answers, said = proved(tmp_path, f"{BLANKED}\n{bad}\n{BLANKED}")
    assert lines_of(answers) == [NINE, "", NINE]
    assert said.startswith("2: error") and message in said


def test_rows_that_make_no_whole_grids_are_refused(tmp_path):
    assert "26 rows don't make whole grids" in proved(tmp_path, "\n".join((LINES * 3)[1:]))[1]


@pytest.mark.parametrize(
    ("symbols", "gap", "end"),
    [
        ([".", *map(str, range(1, 17))], " ", "\n"),
        (["", *map(str, range(1, 17))], ",", "\n"),
        ([*map(str, range(17))], " ", " "),
        (".123456789ABCDEFG", "", "\n"),
        ("0123456789abcdefg", "", ""),
        ("-ABCDEFGHIJKLMNOP", "", "\n"),
    ],
)
def test_a_sixteen_is_read_in_numbers_or_letters(tmp_path, symbols, gap, end):
    rows = (
        gap.join(symbols[d * (r != c)] for c, d in enumerate(row)) for r, row in enumerate(SIXTEEN)
    )
    (answer,), _ = proved(tmp_path, end.join(rows))
    assert answer["solution"] == [" ".join(map(str, row)) for row in SIXTEEN]


def test_sixteen_small_grids_are_not_one_large_one(tmp_path):
    assert [each["solution"] for each in proved(tmp_path, f"{GRID}\n" * 16)[0]] == [ROWS] * 16


def test_a_non_file_gives_its_picture_and_its_credits(site, tmp_path):
    blank_row = NON.replace("3\n0\n", "3\n\n").replace('goal "101111000"', "")
    answers, said = proved(tmp_path, f"{NON}====\n{blank_row}", "two.nonpack")
    assert [each["solution"] for each in answers] == [["# . #", "# # #", ". . ."]] * 2 and not said
    assert cli("nonogram", "-", stdin=NON).out == "#.#\n###\n...\n"
    site.write("content/posts/cup.non", f"license CC0-1.0\n{NON}")
    prose = site.render('```exhibit pencil\nfile = "cup.non"\n```')
    assert prose.select_one(".nonogram .pencil-credit").text == "Tom & a cup By A. Setter"
    assert prose.select_one(".pencil-note").text == "CC0-1.0"
    assert prose.select_one(".pencil-proof a")["href"].startswith(
        "https://puzz.link/p?nonogram/3/3/"
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("101111000", "111101000", '1: error: "solution" breaks this rule: (left of r1c1)'),
        ("101111000", "1011", '16: error: "goal" has 4 squares, not 3 by 3'),
        ("1,1", "1a,1b", "7: error: this nonogram has several colours"),
        ("1,1", "1,?", '7: error: "1,?" is not a clue'),
        ("0\n\ncol", "0\n1\ncol", '6: error: "rows" has 4 lines of clues, but the grid has 3 rows'),
        ("width 3", "width 61", '3: error: a side of "61" is not within the limit of 60'),
        ("width 3", "", '1: error: a .non file needs "width"'),
    ],
)
def test_a_slip_in_a_non_file_names_its_line(site, old, new, message):
    site.write("content/posts/cup.non", NON.replace(old, new))
    site.post('```exhibit pencil\nfile = "cup.non"\n```')
    assert site.errors().startswith(f"content/posts/cup.non:{message}")


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        (f"{GRID}\n{GRID}", "", 'this file has 2 puzzles; give it to a gallery as "from"'),
        ("Dear Ann,\nno puzzle today.", "", "there is no puzzle here"),
        (GRID, 'link = "x"', 'give either a "link" or a "file"'),
        (GRID, 'levle = "easy"', 'a.md:7: error: unknown sudoku parameter "levle"'),
        (GRID, 'level = "hard"', "a.md:7: error: this puzzle is"),
    ],
)
def test_a_file_that_is_not_one_puzzle_is_explained(site, text, keys, message):
    site.write("content/posts/p.txt", text)
    site.post(f'```exhibit pencil\nfile = "p.txt"\n{keys}\n```')
    assert message in site.errors()
