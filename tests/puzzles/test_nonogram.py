"""Nonograms, against brute force."""

import re
from collections import defaultdict
from itertools import count, groupby, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import nonogram

from support import cli, data

NEEDS_A_GUESS = "####/..../#..#/.##."


def runs(line):
    return tuple(len(list(run)) for square, run in groupby(line) if square == "#")


def clues(rows):
    return tuple(map(runs, rows)), tuple(map(runs, zip(*rows, strict=True)))


@pytest.fixture(scope="module")
def pictures():
    """Every picture of 4 by 4, by its clues."""
    found = defaultdict(list)
    for rows in product(map("".join, product("#.", repeat=4)), repeat=4):
        found[clues(rows)].append(rows)
    return found


@given(st.text("#.??", min_size=1, max_size=9), st.lists(st.integers(1, 4), max_size=3))
def test_a_line_gives_just_what_all_its_fillings_share(line, clue):
    fillings = product(*("#." if square == "?" else square for square in line))
    fitting = [filling for filling in fillings if runs(filling) == tuple(clue)]
    shared = "".join(each[0] if len(set(each)) == 1 else "?" for each in zip(*fitting, strict=True))
    assert nonogram.deduce(line, tuple(clue)) == (shared or None)


@pytest.mark.parametrize("guesses", [nonogram.GUESSES, 0])  # with none, Z3 takes over
@pytest.mark.slow
def test_small_puzzles_agree_with_brute_force(pictures, monkeypatch, guesses):
    monkeypatch.setattr(nonogram, "GUESSES", guesses)
    known = list(pictures)[::401] + [key for key in pictures if pictures[key][1:]][::97]
    verdicts = set()
    for rows, columns in [*known, *((rows, columns[::-1]) for rows, columns in known[::3])]:
        toml = f"rows = {[*map(list, rows)]}\ncolumns = {[*map(list, columns)]}"
        result, expected = cli("nonogram", "-", stdin=toml), pictures.get((rows, columns), [])
        verdicts.add(min(len(expected), 2))
        if len(expected) == 1:
            assert (result.status, tuple(result.out.split())) == (0, expected[0])
            continue
        assert result.status == 1 and ("several" if expected else "no solution") in result.err
        for row, column in re.findall(r"r(\d)c(\d)", result.err):
            assert len({picture[int(row) - 1][int(column) - 1] for picture in expected}) == 2
    assert verdicts == {0, 1, 2}


@pytest.mark.parametrize(
    "picture",
    [
        "#.#\n###\n...",
        "  #.#\r\n  ###\r\n  ...\r\n\r\n",
        "\ufeff# . #\n# # #\n. . .",
        "#.#\n###\n…",
    ],
)
def test_a_picture_gives_clues_that_give_it_back(picture):
    printed = cli("nonogram", "-", stdin=picture)
    assert printed == (0, "rows = [[1, 1], [3], []]\ncolumns = [[2], [1], [2]]\n", "")
    assert cli("nonogram", "-", stdin=printed.out).out == "#.#\n###\n...\n"


def test_clues_as_people_type_them():
    puzzle = data("nonogram", 'rows=["1 1", 3, [0]]', "columns=2,1,2")
    assert (puzzle["solution"], puzzle["needs_guessing"]) == (["#.#", "###", "..."], False)


def test_a_proof_is_limited_by_its_steps_and_not_by_the_clock(monkeypatch):
    random = Random(1)
    picture = "/".join("".join(random.choices("#.", [2, 3], k=18)) for _ in range(18))
    monkeypatch.setattr(nonogram, "GUESSES", 0)
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", count(0, 3600).__next__)  # an hour passes at each look
        assert "several solutions" in cli("nonogram", "-", stdin=picture).err
    monkeypatch.setattr("generator.limits.PROOF_STEPS", 50_000)
    assert "past the limit of 50,000 steps" in cli("nonogram", "-", stdin=picture).err


def test_one_that_needs_a_guess_is_a_warning(site):
    site.post(f'```exhibit nonogram\npicture = "{NEEDS_A_GUESS}"\n```')
    assert "a.md:5: warning: this has one solution, but" in site.build().err
    assert data("nonogram", f"picture={NEEDS_A_GUESS}")["needs_guessing"]


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('picture = "#./.#"', "several solutions: two differ at r1c1, r1c2, r2c1, r2c2"),
        ('picture = "##/#"', "row 2 of the picture has 1 squares, but row 1 has 2"),
        ('picture = "# #/# #"', 'row 1 of the picture has " "'),
        (f'picture = "{"#" * 61}"', "past the limit of 60 squares a side"),
        ("rows = [[1]]\ncolumns = [[2]]", "the clue of column 1 can't fit 1 squares"),
        ("rows = [[1], [1]]\ncolumns = [[1]]", "the rows fill 2 squares, but the columns fill 1"),
        ("rows = [2, 0]\ncolumns = [2, 0]", "no way to fit that of column 1"),
        ("rows = [[-1]]\ncolumns = [1]", "the clue of row 1 must be whole numbers"),
        ("rows = [1]", 'both "rows" and "columns"'),
    ],
)
def test_a_fault_is_shown_where_it_is(site, toml, said):
    site.post(f"```exhibit nonogram\n{toml}\n```")
    errors = site.errors()
    assert "a.md:6: error" in errors and said in errors
