"""`puzzlesite make`."""

import json
import os
import re
import shlex
import tomllib

import pytest

from generator import limits
from generator.pencil import make, registry
from generator.pencil.board import Board

from support import ROOT, cli, slow_except, spawn

SMALL = {
    "sudoku": "4",
    "calcudoku": "4",
    "skyscrapers": "4",
    "starbattle": "5",
    "hashi": "7x5",
    "kakuro": "5",
}
# With these genres, some seeds take minutes to find a hard puzzle, or to give up.
QUICK_SEEDS = {"kakuro": 2, "shikaku": 5, "skyscrapers": 4}


def made(genre, *flags):
    """Each puzzle's parameters, with what `prove` says of it."""
    status, text, err = cli("make", genre, *flags)
    assert (status, err) == (0, "")
    status, out, err = cli("prove", "-", "--json", "--steps", stdin=text)
    assert (status, err) == (0, "")
    pairs = zip(tomllib.loads(text)["puzzles"], out.splitlines(), strict=True)
    return [json.loads(line) | puzzle for puzzle, line in pairs]


def cells(rows):
    rows = rows.splitlines() if isinstance(rows, str) else rows
    return {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row.split())}


def check_looks(puzzle):
    """What the manual's table promises."""
    genre, solved = puzzle["genre"], cells(puzzle["solution"])
    grid = cells(puzzle.get("grid", puzzle.get("regions", "")))
    clues = {at: cell for at, cell in grid.items() if cell != "."}
    bottom, right = max(solved)
    if genre in ("akari", "kakuro"):
        edge = int(genre == "kakuro")
        inner = {at for at in clues if min(at) >= edge}
        assert inner == {(bottom + edge - r, right + edge - c) for r, c in inner}
    if genre == "hashi":
        assert not any((r + 1, c) in clues or (r, c + 1) in clues for r, c in clues)
    if genre in ("hashi", "masyu", "slitherlink"):
        used = clues if genre == "hashi" else [at for at in solved if solved[at] != "."]
        assert [(min(axis), max(axis)) for axis in zip(*used, strict=True)] == [
            (0, bottom),
            (0, right),
        ]
    if genre == "masyu":
        assert sum(cell != "." for cell in solved.values()) >= 0.7 * len(solved)
    if genre in ("nurikabe", "shikaku"):
        assert 2 * sum(int(size) <= 2 for size in clues.values()) <= len(clues)
    if genre == "starbattle" and puzzle["level"] != "gentle":
        assert min(map(list(grid.values()).count, grid.values())) > 1


@pytest.mark.parametrize("genre", slow_except(registry.ALL, "akari"))
def test_small_puzzles_are_proved_distinct_and_of_their_level_and_size(genre):
    size = SMALL.get(genre, "6x5")
    for level in dict.fromkeys(["gentle", make.usual_level(genre)]):
        puzzles = made(genre, "--size", size, "--level", level, "--count", 2, "--seed", 1)
        assert [(each["genre"], each["level"]) for each in puzzles] == [(genre, level)] * 2
        assert puzzles[0]["solution"] != puzzles[1]["solution"]
        for puzzle in puzzles:
            assert max(cells(puzzle["solution"])) == (int(size[-1]) - 1, int(size[0]) - 1)
            check_looks(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["gentle", "easy", "medium", "hard"])
@pytest.mark.parametrize("genre", registry.ALL)
def test_each_level_at_the_usual_size(genre, level):
    if (genre, level) == ("nonogram", "easy"):
        assert 'no nonogram is "easy"' in cli("make", genre, "--level", level).err
        return
    (puzzle,) = made(genre, "--level", level, "--seed", QUICK_SEEDS.get(genre, 1))
    assert puzzle["level"] == level
    check_looks(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("genre", registry.ALL)
def test_the_smallest_and_largest_sizes_in_the_manual(genre):
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    usual, *sides = re.findall(r"\d+", re.search(rf"\| `{genre}` \| \d+ \|.*?\|", manual)[0])
    assert make.usual_board(genre) == Board(int(usual), int(usual))
    for side, past in ((sides[0], -1), (sides[-1], 1)):
        (puzzle,) = made(genre, "--size", side, "--seed", 1)
        check_looks(puzzle)
        assert cli("make", genre, "--size", int(side) + past).status == 2


def test_the_first_line_makes_the_same_file_again():
    text = cli("make", "akari", "--size", "5x4").out
    command, reading = text.splitlines()[:2]
    assert cli(*shlex.split(command.removeprefix("# puzzlesite"))).out == text
    assert reading == "# That is 5 columns by 4 rows."
    assert cli("make", "akari", "--size", "5x4").out != text


def test_a_larger_count_starts_with_the_same_puzzles():
    one, two = (made("hitori", "--size", 5, "--seed", 3, "--count", n) for n in (1, 2))
    assert one == two[:1]


@pytest.mark.parametrize("genre", ["starbattle", "nurikabe"])
@pytest.mark.slow
def test_neither_the_solver_nor_the_order_of_hashes_matters(genre, monkeypatch):
    from pysat import solvers

    args = "make", genre, "--size", "5", "--level", "medium", "--seed", "2"
    outputs = [spawn(*args, env=os.environ | {"PYTHONHASHSEED": seed}).stdout for seed in "12"]
    monkeypatch.setattr(solvers, "Cadical195", solvers.Glucose4)
    assert [out.decode().splitlines() for out in outputs] == [cli(*args).out.splitlines()] * 2
    assert b"[[puzzles]]" in outputs[0]


def test_sudokus_are_the_released_makers():
    flags = "--size", 6, "--level", "easy", "--seed", 7
    grids = ["".join(each["grid"].split()) for each in made("sudoku", *flags, "--count", 2)]
    assert grids == cli("sudoku", *flags, "--make", 2).out.split()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("slitherlinks", 'did you mean "slitherlink"'),
        ("masyu --size 7x900", "a new masyu must have 5 to 15 cells a side"),
        ("sudoku --size 5", "4, 6 or 9 cells a side"),
        ("starbattle --size 6x7", "a starbattle must be square"),
        ("akari --size 7by7", "must be such as 7x7"),
        ("akari --count 0", "from 1 up"),
        ("nonogram --level easy", 'no nonogram is "easy"'),
    ],
)
def test_what_is_refused_at_once(args, message):
    status, out, err = cli("make", *args.split())
    assert (status, out) == (2, "") and message in err


def test_a_level_that_the_grid_is_too_small_for(monkeypatch):
    monkeypatch.setitem(limits.MAKE_TRIES, "hard", 50)
    status, out, err = cli("make", "calcudoku", "--size", 3, "--level", "hard", "--seed", 1)
    assert status == 1 and "[[puzzles]]" not in out
    assert "found no hard calcudoku of 3x3 in 50 tries; try another size" in err
    status, _, err = cli("make", "sudoku", "--size", 4, "--level", "hard")
    assert status == 1 and "singles solve every sudoku of size 4" in err


def test_it_stops_when_it_only_repeats_itself(monkeypatch):
    monkeypatch.setattr(limits, "MAKE_REPEATS", 1)
    status, out, err = cli(
        "make", "shikaku", "--size", 4, "--level", "gentle", "--count", 10_000, "--seed", 1
    )
    grids = [each["grid"] for each in tomllib.loads(out)["puzzles"]]
    assert (
        status == 1 and f"after {len(set(grids))} puzzles" in err and len(set(grids)) == len(grids)
    )
