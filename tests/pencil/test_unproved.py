"""Extra rules for any genre, and boards."""

import json
import re
import tomllib
from hashlib import sha256
from itertools import permutations

import pytest

from generator.pencil import registry
from generator.pencil.formats import puzzle_file

from puzzle_forms import proved
from support import ROOT, cli

LOOSE = 'grid = ["3 .", ". ."]\nextra_rules = "Go right."\nsolution = ["# #", ". ."]'


def fields(site, name, source):
    site.render(f"```exhibit {name}\n{source}\n```")
    return json.loads((site.output / f"posts/a/downloads/{name}.json").read_text("utf-8"))


def sealed(play, text):
    return play["hash"] == sha256(f"{play['salt']}:{text}".encode()).hexdigest()


@pytest.mark.parametrize("genre", registry.ALL)
def test_each_genre_checks_a_setters_solution_against_its_own_rules(genre, tmp_path):
    puzzle = {"genre": genre, **tomllib.loads(registry.load(genre).EXAMPLE)}
    rows = proved(tmp_path, puzzle_file.write([puzzle]))[0][0]["solution"]
    twisted = {**puzzle, "extra_rules": "More.", "solution": rows}
    mirrored = [" ".join(row.split()[::-1]) for row in rows[::-1]]
    if mirrored == rows or genre == "shikaku":
        mirrored = [*rows[1:], rows[0]]
    text = puzzle_file.write(
        [twisted, {**puzzle, "solution": rows}, {**twisted, "solution": mirrored}]
    )
    checked, both, wrong = proved(tmp_path, text)[0]
    assert (checked["solutions"], checked["solution"], "error" in checked) == (None, rows, False)
    assert both["solutions"] == 1
    assert '"solution"' in wrong["error"] and wrong["solution"] is None


def test_a_twist_is_not_called_proved_and_is_told_by_a_hash(site):
    found = fields(site, "slitherlink", f'{LOOSE}\nlevel = "hard"')
    assert (found["proved"], found["level"], found["link"]) == (False, "hard", None)
    assert sealed(found["play"], "1,1,1,0,1,1,1,0,0,0,0,0")
    assert "has not looked for another" in site.page().text and "Proved" not in site.page().text
    site.post(f"```exhibit slitherlink\n{LOOSE.replace('Go right.', '')}\n```")
    assert "several solutions" in site.errors()
    site.post(f"```exhibit slitherlink\n{LOOSE.rpartition(chr(10))[0]}\n```")
    assert 'a.md:7: error: a puzzle with "extra_rules" needs its "solution"' in site.errors()


def test_a_twisted_nonogram_takes_its_picture_as_its_solution(site):
    found = fields(site, "nonogram", 'picture = "#./.#"\nextra_rules = "It falls."')
    assert found["solution"] == ["#.", ".#"] and sealed(found["play"], "1,0,0,1")


def test_rules_are_markdown_that_can_run_nothing(site):
    rules = """Keep $a<b$, and see [this](b.md).

    - One <img src=x onerror=y>

    <script>z</script>

    ```python run
    print(6 * 7)
    ```
    """.replace("\n    ", "\n")
    site.post(name="b")
    fields(site, "board", f"size = 2\nrules = {json.dumps(rules)}")
    shown = site.page().select_one(".pencil-extra")
    assert shown.math and shown.li and shown.a["href"] == "../b/index.html"
    assert not shown.select("img, script") and "<script>z</script>" in shown.text
    assert "42" not in shown.text
    for link, message in (("javascript:x", "which is not a page"), ("nowhere.md", "dead link")):
        site.post(f'```exhibit board\nsize = 2\nrules = "[x]({link})"\n```')
        assert re.search(f"a.md:5: error: .*{message}", site.errors())


@pytest.mark.parametrize(
    ("source", "marks"),
    [
        ('grid = ["7 .", ". #"]\nsolution = ["7 2", ". #"]', "2,0"),
        ('size = 2\nsymbols = "0 1"\nsolution = ["01", "10"]', "1,2,2,1"),
        ('size = "3x1"\nentry = "letters"\nsolution = "a . Z"', "1,0,26"),
        ('size = "2x1"\nentry = ["digits", "letters"]\nsolution = "9 A"', "9,10"),
        ('grid = "5 . ."\nentry = "shading"\nsolution = "5# . #"', "1,0,1"),
        ('size = "3x1"\nentry = ["lines", "shading", "digits"]\nsolution = "3e #w ."',
         "1,0;0,1,0;3,0,0"),
        ('size = "2x1"\nentry = ["shading", "digits"]\nsolution = "1 2"', "1,2"),
        ('size = "2x1"\nentry = "lines"\nlines_on = "edges"\nsolution = "# ."', "1,0,1,1,0,1,0"),
        ('size = "2x1"\nentry = "lines"\nlines_on = "edges"\nsolution = "ne w"', "1,0,0,1,0,0,0"),
    ],
)  # fmt: skip
def test_a_boards_solution_is_hashed_as_a_reader_would_mark_it(site, source, marks):
    assert sealed(fields(site, "board", f'rules = "R."\n{source}')["play"], marks)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", 'give a "grid", "regions" or a "size"'),
        ("size = 51", "at most 50 a side"),
        ('size = 2\ngrid = "1 2"', '"size" has 2 rows of 2 cells, but "grid" has 1 rows of 2'),
        ('size = 2\ntop = "1"', '"top" has 1 clues, but needs 2'),
        ('grid = "1 ."\nsolution = "2 3"', 'cell 1 of "solution" is "2", but the grid has "1"'),
        ('grid = "1 ."\nsolution = "12 3"', 'is "12", but the grid has "1" there'),
        ('size = "2x1"\nsolution = "0 3"', 'is "0", but a reader can\'t mark that; see "symbols"'),
        ('size = "2x1"\nentry = "lines"\nsolution = "e ."', "not agree with what lies right of"),
        ('size = 2\nsolution = "1 2"', '"solution" has 1 rows of 2 cells'),
        ('size = 2\nentry = "colours"', '"entry" must be "digits" or'),
        ('size = 2\ncages = [{cells = "r9c9"}]', 'entry 1 of "cages": it has "r9c9"'),
        ('size = 2\ndrawing = [{kind = "dot", cells = "r1c1 r1c2 r2c1"}]', "put ; between two"),
        ('size = 2\ndrawing = [{kind = "shade", cells = "r1c1", colour = "rad"}]', 'mean "red"?'),
        ('size = 2\ndrawing = [{kind = "text", cells = "r1c1"}]', 'it needs a "text"'),
    ],
)  # fmt: skip
def test_a_slip_in_a_board_is_explained(source, message):
    assert (
        message
        in cli("prove", "-", stdin=f'[[puzzles]]\ngenre = "board"\nrules = "R."\n{source}').err
    )


def test_a_board_draws_all_that_it_is_given(site):
    found = fields(site, "board", """
rules = "R."
grid = ["<b> .", ". #"]
regions = ["A A", "B B"]
cages = [{cells = "r1c1 r1c2", sum = 12}]
left = ["1 2", ""]
drawing = [{kind = "text", cells = "r1c2 r2c2; r3c1", text = ">"},
           {kind = "dot", cells = "r1c1 r2c1"}]
""")  # fmt: skip
    texts = [text.text for text in site.page().select(".pencil-sheet text")]
    assert sorted(texts) == ["1 2", "12", "<b>", ">", ">"]
    assert found["sheet"]["box"] == [-39, -4, 123, 122]
    assert found["play"]["places"] == [[1, 3], [3, 1]] and found["solution"] is None
    assert "This page can’t tell when you have solved it." in site.page().text


def test_the_blogs_board_has_one_solution():
    post = (ROOT / "content/posts/house-rules.md").read_text("utf-8")
    board = tomllib.loads(re.search(r"(?s)```exhibit board\n(.*?)```", post)[1])
    squares = [[]]
    for row in map(str.split, board["grid"].strip().split("\n")):
        ways = [
            w
            for w in permutations("12345")
            if all(a in (".", b) for a, b in zip(row, w, strict=True))
        ]
        squares = [
            [*s, w] for s in squares for w in ways if all(w[c] != r[c] for r in s for c in range(5))
        ]

    def counts(square, r, c):
        around = (d for row in square[max(r - 1, 0) : r + 2] for d in row[max(c - 1, 0) : c + 2])
        return sum(digit > square[r][c] for digit in around) == int(square[r][c])

    circles = re.findall(r"r(.)c(.)", board["drawing"][0]["cells"])
    right = [s for s in squares if all(counts(s, int(r) - 1, int(c) - 1) for r, c in circles)]
    assert [[" ".join(row) for row in each] for each in right] == [
        board["solution"].strip().split("\n")
    ]
