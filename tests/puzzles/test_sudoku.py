"""Sudoku, against brute force and qqwing."""

import json
import re
import shutil
import subprocess
from itertools import combinations, permutations, product
from random import Random
from unittest import mock

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import sudoku
from generator.puzzles.cover import TooManyGuessesError

from support import ROOT, cli, data, need

# A seed names its puzzle for good. If one of these fails, mend the code and not the test.
PINNED = {
    (9, "gentle", 1): (
        "25..14.8.8.45..3.23.....9......415.813..2..974.873......7.....49.1..62.3.4.17..69"
    ),
    (9, "easy", 1): (
        "...97.526....2..9..5.6......98.1.45....2.4....41.8.37......3.8..8..6....763.59..."
    ),
    (9, "medium", 1): (
        "2..8.1....3....2.9..8.3..1.1.4...72...5...8...73...1.4.5..9.3..8.7....5....5.4..8"
    ),
    (9, "hard", 1): (
        "752....6..6...938....12.........78.1.1.....5.8.53.........68....237...1..8....274"
    ),
    (9, "fiendish", 1): (
        "....2874..8..476.1...1....38.965.................143.84....1...7.829..3..2547...."
    ),
    (9, "medium", 2026): (
        "...7..6..37.2.9...95...........7.43.4.......2.17.5...........61...8.7.24..9..1..."
    ),
    (6, "easy", 1): (".4..2...314..12......61..214...6..5."),
    (6, "hard", 7): ("5......16...32.1....1.32...61......3"),
    (4, "gentle", 0): ("4...1.4321.4...2"),
}
EASY = PINNED[9, "easy", 1]
JIGSAW = "AAAB CABB CCDB CDDD"


def latin_squares():
    for rows in product(permutations("1234"), repeat=3):
        if all(len(set(column)) == 3 for column in zip(*rows, strict=True)):
            last = [({*"1234"} - set(column)).pop() for column in zip(*rows, strict=True)]
            yield "".join(map("".join, (*rows, last)))


SQUARES = list(latin_squares())


def brute_force(grid, regions="AABB AABB CCDD CCDD", diagonals=False, cages=()):
    labels = regions.replace(" ", "")
    units = [[i for i in range(16) if labels[i] == label] for label in "ABCD"]
    units += [[0, 5, 10, 15], [3, 6, 9, 12]] * diagonals + [cells for _, cells in cages]
    return [
        square
        for square in SQUARES
        if re.fullmatch(grid, square)
        and all(len({square[i] for i in unit}) == len(unit) for unit in units)
        and all(sum(int(square[i]) for i in cells) == total for total, cells in cages)
    ]


def name(index, size=4):
    return f"r{index // size + 1}c{index % size + 1}"


@pytest.mark.slow
@pytest.mark.parametrize("by_z3", [False, True])
@given(st.randoms(use_true_random=True), st.booleans(), st.booleans(), st.integers(0, 4))
def test_small_puzzles_agree_with_brute_force(by_z3, random, is_jigsaw, diagonals, cage_count):
    rules = {"regions": JIGSAW} if is_jigsaw else {}
    square = random.choice(brute_force(".*", **rules, diagonals=diagonals) or SQUARES)
    grid = "".join(random.choices([d, ".", "1"], [3, 8, 0.3])[0] for d in square)
    order = random.sample(range(16), 16)
    cages = [order[3 * n : 3 * n + random.randint(1, 3)] for n in range(cage_count)]
    cages = [(sum({int(square[i]) for i in cells}), cells) for cells in cages]
    listed = ", ".join(f'{{sum = {n}, cells = "{" ".join(map(name, c))}"}}' for n, c in cages)
    toml = f'grid = "{grid}"\ndiagonals = {json.dumps(diagonals)}\ncages = [{listed}]\n'
    check = mock.create_autospec(z3.Solver.check, side_effect=z3.Solver.check)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(z3.Solver, "check", check)
        if by_z3:
            patch.setattr(sudoku, "guessed", mock.Mock(side_effect=TooManyGuessesError))
        result = cli("sudoku", stdin=toml + f'regions = "{JIGSAW}"' * is_jigsaw)
    expected = brute_force(grid, **rules, diagonals=diagonals, cages=cages)
    # A slip that shows in one row, box or cage is refused before any search.
    is_plain_slip = re.search("as both are|cannot hold|cannot make", result.err)
    assert check.called == (by_z3 and not is_plain_slip)
    if len(expected) == 1:
        assert result == (0, f"{expected[0]}\n", "")
    elif expected:
        one, other = re.search(
            "several solutions: one has (.*) and another has (.*);", result.err
        ).groups()
        for shown in (one, other):
            cells = re.findall(r"r(.)c(.) = (.)", shown)
            assert any(all(s[4 * int(r) + int(c) - 5] == d for r, c, d in cells) for s in expected)
        assert result.status == 1 and one != other
    else:
        assert result.status == 1 and re.search("no solution|cannot make", result.err)


def qqwing(*args, stdin=""):
    program = need(
        shutil.which("qqwing"), "qqwing", "install it, as with `sudo apt install qqwing`"
    )
    done = subprocess.run(
        [program, "--one-line", *args], input=stdin, capture_output=True, text=True
    )
    return done.stdout


@pytest.mark.slow
def test_full_sized_puzzles_agree_with_qqwing():
    random, grids = Random(1), []
    for level in ("gentle", "easy", "medium", "hard", "fiendish"):
        made = cli("sudoku", "--make", 3, "--level", level, "--seed", 100).out.split()
        assert all((a == ".") == (b == ".") for g in made for a, b in zip(g, g[::-1], strict=True))
        for grid in made:  # and with one given taken out, and one changed
            at = random.choice([i for i, digit in enumerate(grid) if digit != "."])
            grids += (
                grid[:at] + d + grid[at + 1 :] for d in (grid[at], ".", str(random.randint(1, 9)))
            )
    verdicts = set()
    for index, grid in enumerate(grids):
        theirs, ours = qqwing("--solve", "--count-solutions", stdin=grid), cli("sudoku", grid)
        verdict = (
            "unique"
            if "is unique" in theirs
            else "several"
            if re.search(r"are \d+ sol", theirs)
            else "no"
        )
        verdicts.add(verdict)
        assert verdict == "unique" or index % 3
        assert (
            ours.out[:81] == theirs[:81]
            if verdict == "unique"
            else f"has {verdict} sol" in ours.err
        )
    assert len(verdicts) == 3


@pytest.mark.parametrize(("level", "needs_more"), [("easy", False), ("medium", True)])
def test_qqwing_too_needs_more_than_singles_only_from_medium_on(level, needs_more):
    made = cli("sudoku", "--make", 6, "--level", level, "--seed", 1).out
    rated = re.findall(r"Difficulty: (\w+)", qqwing("--solve", "--stats", stdin=made))
    assert [rating not in ("Simple", "Easy") for rating in rated] == [needs_more] * 6


@pytest.mark.parametrize(("size", "level", "seed"), PINNED)
@pytest.mark.slow
def test_a_seed_gives_the_same_puzzle_for_good(size, level, seed):
    grid = PINNED[size, level, seed]
    assert (
        cli("sudoku", "--make", 1, "--size", size, "--level", level, "--seed", seed).out
        == f"{grid}\n"
    )
    assert data("sudoku", f"seed={seed}", f"level={level}", f"size={size}")["grid"] == grid
    assert data("sudoku", f"grid={grid}")["level"] == level


def follows(step, marks, units):
    """Whether a step's own reason proves it, given the digits that each cell may still hold."""
    if step["places"]:
        ((cell, digit),) = step["places"].items()
        if step["kind"] == "hidden_single":
            return [c for c in step["units"][0]["cells"] if digit in marks[c]] == [cell]
        return marks[cell] == {digit} or step["kind"] == "trial"

    def clash(a, b):
        same_unit = a[1] == b[1] and any(a[0] in unit and b[0] in unit for unit in units)
        return a != b and (a[0] == b[0] or same_unit)

    # Each case that the reason allows is a list of cells with their digits.
    cells, digits = (
        step["values"]["cells"].split(", "),
        map(int, step["values"]["digits"].split(",")),
    )
    first = step["units"][0]
    if first["kind"] == "cage" or step["kind"].startswith(("naked", "xy")):
        cells = (
            first["cells"]
            if first["kind"] == "cage"
            else cells + first["cells"] * (first["kind"] == "cell")
        )
        needs = [[(cell, digit) for digit in marks[cell]] for cell in cells]
    else:
        needs = [
            [(cell, digit) for cell in unit["cells"] if digit in marks[cell]]
            for digit in digits
            for unit in step["units"]
        ]
    cases = [
        case
        for case in product(*needs)
        if not any(clash(a, b) for a, b in combinations(case, 2))
        and (first["kind"] != "cage" or sum(digit for _, digit in case) == first["number"])
    ]
    struck = [(cell, digit) for cell, digits in step["strikes"].items() for digit in digits]
    return cases and all(any(clash(out, it) for it in case) for out in struck for case in cases)


def check_steps(puzzle):
    """Gives the kinds of step that were used."""
    size, units = puzzle["size"], [unit["cells"] for unit in puzzle["units"]]
    marks = {name(i, size): set(range(1, size + 1)) for i in range(size * size)}
    placed = {}

    def place(cell, digit):
        for other in {other for unit in units if cell in unit for other in unit}:
            marks[other].discard(digit)
        marks[cell], placed[cell] = {digit}, str(digit)

    for cell, digit in zip(list(marks), puzzle["grid"], strict=True):
        if digit != ".":
            place(cell, int(digit))
    for step in puzzle["steps"]:
        assert follows(step, marks, units), step["text"]
        for cell, digit in step["places"].items():
            place(cell, digit)
        for cell, digits in step["strikes"].items():
            assert marks[cell] > set(digits)
            marks[cell] -= set(digits)
    assert "".join(placed[cell] for cell in marks) == puzzle["solution"]
    kinds = {step["kind"] for step in puzzle["steps"]}
    assert ("trial" in kinds) == (puzzle["level"] == "fiendish")
    return kinds


@pytest.mark.slow
def test_every_step_follows_from_its_reason(site):
    for gallery in (ROOT / "content/galleries").glob("sudoku*"):
        front = gallery.read_text("utf-8").rpartition("---")[0]
        site.write(f"content/galleries/{gallery.name}", f"{front}---")
    site.build()
    files = sorted(site.output.glob("galleries/sudoku*/*/downloads/sudoku.json"))
    puzzles = [json.loads(file.read_text("utf-8")) for file in files]
    puzzles += (
        data("sudoku", f"seed={seed}", "level=fiendish") for seed in (5, 7, 8, 13, 24, 26, 53)
    )
    assert len(set().union(*map(check_steps, puzzles))) == 12


def rows(grid, joint=""):
    return [joint.join(grid[start : start + 9]) for start in range(0, 81, 9)]


def framed(grid):
    lines = [f"| {r[:5]} | {r[6:11]} | {r[12:]} |" for r in rows(grid, " ")]
    rule = "*-------+-------+-------*"
    return "\n".join([rule, *lines[:3], rule.replace("*", "."), *lines[3:], rule])


@pytest.mark.parametrize(
    "text",
    [
        *(EASY.replace(".", blank) for blank in "0_*"),
        "\r\n".join(rows(EASY)) + "\r\n\r\n",
        "\ufeff# From a friend\n" + "\n".join(rows(EASY, ", ")),
        "\n".join(rows(EASY, ",")).replace(".", ""),
        "\n".join(rows(EASY, "\t")).replace(".", ""),
        framed(EASY),
        framed(EASY).replace("|", "│").replace("-", "─").replace("+", "┼"),
        str([[int(d) for d in row] for row in rows(EASY.replace(".", "0"))]),
    ],
)
@pytest.mark.slow
def test_a_grid_as_people_paste_it(text, tmp_path, site):
    solved = cli("sudoku", EASY)
    (tmp_path / "g.txt").write_text(text, "utf-16")
    assert cli("sudoku", stdin=text) == cli("sudoku", tmp_path / "g.txt") == solved
    site.render(f"```exhibit sudoku\ngrid = {json.dumps(text.strip(chr(0xFEFF)))}\n```")
    download = site.output / "posts/a/downloads/sudoku.json"
    assert json.loads(download.read_text("utf-8"))["grid"] == EASY


def test_many_grids_are_each_solved_or_refused():
    result = cli("sudoku", stdin=f"{EASY}\n\n{'.' * 81}\n{EASY[1:]}\n{EASY}\n")
    assert result.status == 1 and result.out == cli("sudoku", EASY).out * 2
    assert "<stdin>:3: error: the puzzle has several" in result.err
    assert "<stdin>:4: error: the grid has 80 cells" in result.err
    assert cli("sudoku", stdin="\n".join([*rows(EASY), "", *rows(EASY)])).out == result.out


def test_steps_are_in_words():
    lines = cli("sudoku", "--steps", "1234 3412 2143 43..").out.splitlines()
    assert lines[0] == "  1. Box 4 has only one place for a 1: r4c4."
    assert lines[-2:] == ["Level: gentle", "1234341221434321"]


@pytest.mark.parametrize(
    ("toml", "line", "said"),
    [
        ('size = 4\ngrid = "1..1............"', 7, "r1c1 and r1c4 clash, as both are 1 in row 1"),
        ('grid = "12.. .... ..3. ..4."', 6, "would have one without r1c1 = 1 or r1c2 = 2 or r3c3"),
        ('grid = "1234 3412 .... ...."', 6, "several solutions: one has r3c1 = "),
        ('grid = """\n1234\n341\n2143\n4321"""', 6, "4 by 4 to 16 by 16; row 2 has 3"),
        ('grid = "y234341221434321"', 6, 'cannot hold "y"'),
        ('grid = "5234341221434321"', 6, "r1c1 is 5"),
        (f'size = 6\ngrid = "{EASY}"', 7, "81 cells, not 36"),
        (f'grid = "{EASY}"\nlevel = "hard"', 7, 'this puzzle is "easy", not "hard"'),
        (f'grid = "{EASY}"\nregions = "AB"', 7, "2 letters, not 81"),
        ('grid = "1234341221434321"\nregions = "AAAAABBBCCCCDDDD"', 7, 'region "A" has 5 cells'),
        ('seed = 1\nsize = 4\nlevel = "medium"', 8, 'ask for "gentle" or "easy"'),
        ("seed = 1\ndiagonals = true", 5, "makes a classic sudoku"),
        ('level = "easy"', 5, 'give a "grid"'),
        (
            'cages = [{sum = 2, cells = ["r1c1", "r1c2"]}]',
            6,
            "2 different digits from 1 to 9 cannot",
        ),
        ('cages = [{sum = 2, cells = ["r1c10"]}]', 6, "the cells are r1c1 to r9c9"),
        ('cages = [{sum = 2, cells = "r1c1"}, {sum = 2, cells = "r1c1"}]', 6, "again in cage 2"),
        ('cages = [{sum = 2, cels = "r1c1"}]', 5, 'did you mean "cells"'),
        (
            'grid = "4..............."\ncages = [{sum = 3, cells = "r1c1 r1c2"}]',
            6,
            "cannot hold r1c1 = 4",
        ),
    ],
)
def test_a_fault_is_shown_where_it_is(site, toml, line, said):
    site.post(f"```exhibit sudoku\n{toml}\n```")
    errors = site.errors()
    assert f"a.md:{line}: error" in errors and said in errors


def test_a_cage_in_pieces_has_a_letter_on_each(site):
    cages = '[{sum = 2, cells = "r1c2"}, {sum = 3, cells = "r1c1 r4c3"}]'
    figure = site.render(f'```exhibit sudoku\ngrid = "12343412214343.."\ncages = {cages}\n```')
    assert [text.text for text in figure.svg("text")][:3] == ["2", "3a", "3a"]
    assert "Pieces with the same letter" in figure.text
