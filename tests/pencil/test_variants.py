"""Each constraint of variant sudoku, against its rule put plainly, on all 288 small grids."""

import json
from itertools import pairwise, permutations, product
from random import Random

import pytest

from generator.pencil.formats import links
from generator.pencil.genres import sudoku
from generator.pencil.genres._constraints import FUNCTIONS
from generator.pencil.telling import Telling

from pencil_oracles import in_the_player
from puzzle_forms import proved
from support import cli, data

CELLS = [*product(range(1, 5), repeat=2)]
GRIDS = [
    dict(zip(CELLS, sum(rows, ()), strict=True))
    for rows in permutations(permutations((1, 2, 3, 4)), 4)
    if len({*rows[0][:2], *rows[1][:2]}) == len({*rows[2][:2], *rows[3][:2]}) == 4
    and all(len({*column}) == 4 for column in zip(*rows, strict=True))
]


def apart(g, *leaps):
    """The digits of each two cells that are one of these leaps apart, with the cells."""
    for (a, b), leap in product(product(CELLS, CELLS), leaps):
        if (b[0] - a[0], abs(b[1] - a[1])) == leap and a < b:
            yield g[a], g[b], (a, b)


def beside(g):
    return apart(g, (0, 1), (1, 0))


def filling(line):
    first, last = sorted((line.index(1), line.index(4)))
    return sum(line[first + 1 : last])


def on(kind, cells, **keys):
    return {"kind": kind, "cells": cells, **keys}


# Each is some constraints, and a test of a grid. A 4 by 4 has no X, and is never non-consecutive.
CASES = {
    "thermo": ([on("thermo", "r1c1 r2c2 r3c2")], lambda g: g[1, 1] < g[2, 2] < g[3, 2]),
    "arrow": ([on("arrow", "r1c1 r2c2 r3c3")], lambda g: g[1, 1] == g[2, 2] + g[3, 3]),
    "pill": (
        [on("arrow", "r1c2 r2c2 r2c3 r3c3 r3c4 r4c4", pill="r1c2 r1c1")],
        lambda g: 10 * g[1, 1] + g[1, 2] == g[2, 2] + g[2, 3] + g[3, 3] + g[3, 4] + g[4, 4],
    ),
    "white_dot": ([on("white_dot", "r1c2 r1c3")], lambda g: abs(g[1, 2] - g[1, 3]) == 1),
    "white 2": ([on("white_dot", "r1c2 r1c3", value=2)], lambda g: abs(g[1, 2] - g[1, 3]) == 2),
    "black_dot": ([on("black_dot", "r2c1 r3c1")], lambda g: {g[2, 1], g[3, 1]} in ({1, 2}, {2, 4})),
    "black 3": ([on("black_dot", "r2c1 r3c1", value=3)], lambda g: {g[2, 1], g[3, 1]} == {1, 3}),
    "x": ([on("x", "r1c1 r1c2")], lambda g: False),
    "v": ([on("v", "r1c1 r1c2; r2c2 r3c2")], lambda g: g[1, 1] + g[1, 2] == g[2, 2] + g[3, 2] == 5),
    "odd": ([on("odd", "r1c1 r3c3")], lambda g: g[1, 1] % 2 and g[3, 3] % 2),
    "even": ([on("even", "r1c1")], lambda g: g[1, 1] in (2, 4)),
    "minimum": ([on("minimum", "r1c2")], lambda g: g[1, 2] < min(g[1, 1], g[1, 3], g[2, 2])),
    "maximum": (
        [on("maximum", "r1c1"), on("maximum", "r1c2")],
        lambda g: g[1, 1] > g[2, 1] and g[1, 2] > max(g[1, 3], g[2, 2]),
    ),
    "renban": (
        [on("renban", "r1c2 r2c3 r3c4")],
        lambda g: {g[1, 2], g[2, 3], g[3, 4]} in ({1, 2, 3}, {2, 3, 4}),
    ),
    "whisper": (
        [on("whisper", "r1c2 r2c3 r3c3")],
        lambda g: all(abs(a - b) >= 2 for a, b in pairwise((g[1, 2], g[2, 3], g[3, 3]))),
    ),
    "whisper 3": ([on("whisper", "r1c2 r2c3", value=3)], lambda g: {g[1, 2], g[2, 3]} == {1, 4}),
    "palindrome": ([on("palindrome", "r1c2 r2c2 r3c3")], lambda g: g[1, 2] == g[3, 3]),
    "between": (
        [on("between", "r1c1 r2c2 r3c3 r4c4")],
        lambda g: all(min(g[1, 1], g[4, 4]) < g[n, n] < max(g[1, 1], g[4, 4]) for n in (2, 3)),
    ),
    "quadruple": (
        [on("quadruple", "r2c2 r2c3 r3c2 r3c3", digits=[1, 3, 1])],
        lambda g: (own := [g[2, 2], g[2, 3], g[3, 2], g[3, 3]]).count(1) == 2 and 3 in own,
    ),
    "clone": (
        [on("clone", "r1c1 r1c2", twin="r3c4 r3c3")],
        lambda g: (g[1, 1], g[1, 2]) == (g[3, 3], g[3, 4]),
    ),
    "region": ([on("region", "r1c1 r2c3 r4c4")], lambda g: len({g[1, 1], g[2, 3], g[4, 4]}) == 3),
    "diagonal": ([on("diagonal", "r4c1")], lambda g: len({g[n, 5 - n] for n in range(1, 5)}) == 4),
    "diagonals": (
        [{"kind": "diagonal"}],
        lambda g: all(len({g[n, abs(end - n)] for n in range(1, 5)}) == 4 for end in (0, 5)),
    ),
    "sandwich": (
        [{"kind": "sandwich", "row": 2, "sum": 3}, {"kind": "sandwich", "column": 1, "sum": 0}],
        lambda g: (
            filling([g[2, n] for n in range(1, 5)]) == 3
            and not filling([g[n, 1] for n in range(1, 5)])
        ),
    ),
    "little_killer": (
        [on("little_killer", "r3c1 r2c2 r1c3", sum=7)],
        lambda g: g[3, 1] + g[2, 2] + g[1, 3] == 7,
    ),
    "antiknight": (
        [{"kind": "antiknight"}],
        lambda g: all(a != b for a, b, _ in apart(g, (1, 2), (2, 1))),
    ),
    "antiking": ([{"kind": "antiking"}], lambda g: all(a != b for a, b, _ in apart(g, (1, 1)))),
    "nonconsecutive": (
        [{"kind": "nonconsecutive"}],
        lambda g: all(abs(a - b) != 1 for a, b, _ in beside(g)),
    ),
    "disjoint": (
        [{"kind": "disjoint"}],
        lambda g: all(a != b for a, b, _ in apart(g, (0, 2), (2, 0), (2, 2))),
    ),
    "all_given": (
        [on("v", "r1c2 r1c3; r2c2 r2c3; r3c2 r3c3; r4c2 r4c3"), {"kind": "all_given"}],
        lambda g: all((a + b == 5) == (at[0][1] == 2 < at[1][1]) for a, b, at in beside(g)),
    ),
}


def line(grid, kept=CELLS):
    return "".join(str(grid[cell]) if cell in kept else "." for cell in CELLS)


def test_every_kind_has_a_case():
    assert len(GRIDS) == 288
    assert {each["kind"] for constraints, _ in CASES.values() for each in constraints} == {
        *FUNCTIONS
    }


@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_the_proof_and_the_link_out_agree_with_the_plain_rule(name, tmp_path):
    (constraints, holds), random = CASES[name], Random(name)
    right = [*filter(holds, GRIDS)]
    assert len(right) < 288 and (right or name in ("x", "antiking", "nonconsecutive"))
    text, expected = "", []
    for grid in [*random.sample(GRIDS, 6), *random.sample(right, min(len(right), 4))]:
        kept = random.sample(CELLS, random.choice((3, 5, 8)))
        tables = json.dumps(constraints).replace('": ', '" = ')
        puzzle = sudoku.puzzle(line(grid, kept), constraints=constraints)
        text += f'[[puzzles]]\ngenre = "sudoku"\ngrid = "{line(grid, kept)}"\n'
        text += f'constraints = {tables}\n[[puzzles]]\nlink = "{puzzle.link([], {"rules": ""})}"\n'
        expected += [[line(each) for each in right if line(each, kept) == line(grid, kept)]] * 2
    answers, _ = proved(tmp_path, text, "p.toml", "--steps")
    for answer, fitting in zip(answers, expected, strict=True):
        assert answer["solutions"] == min(len(fitting), 2), answer
        if len(fitting) == 1:
            assert "".join(answer["solution"]).replace(" ", "") == fitting[0]
            assert answer["steps"] and not answer["guesses"]


def test_the_player_accepts_just_what_each_rule_allows_and_sees_no_clash_on_the_way():
    random, jobs = Random(1), []
    for constraints, holds in CASES.values():
        play = Telling(sudoku, "sudoku", sudoku.puzzle(size=4, constraints=constraints)).play()
        whole = [[*grid.values()] for grid in GRIDS]
        right = [[*grid.values()] for grid in GRIDS if holds(grid)]
        partial = [[d if random.random() < 0.6 else None for d in grid] for grid in right]
        jobs.append({"play": {**play, "says": []}, "grids": whole + partial})
    for (name, (_, holds)), answers in zip(CASES.items(), in_the_player(jobs), strict=True):
        assert [each["solved"] for each in answers[:288]] == [bool(holds(g)) for g in GRIDS], name
        assert all(each["solved"] or each["clashes"] for each in answers[:288]), name
        assert not any(each["clashes"] for each in answers[288:]), name


@pytest.mark.slow
@pytest.mark.parametrize(
    ("constraints", "pair", "is_allowed"),
    [
        ([on("x", "r1c1 r1c2")], "37", True),
        ([on("x", "r1c1 r1c2")], "38", False),
        ([{"kind": "nonconsecutive"}], "35", True),
        ([{"kind": "nonconsecutive"}], "34", False),
        ([{"kind": "all_given", "of": ["black_dot"]}], "36", False),
        ([{"kind": "all_given", "of": ["black_dot"]}], "34", True),
        ([on("white_dot", "r1c1 r1c2"), {"kind": "all_given", "of": ["black_dot"]}], "12", True),
        ([on("white_dot", "r9c1 r9c2"), {"kind": "all_given", "of": ["black_dot"]}], "12", False),
        ([on("whisper", "r1c1 r1c2")], "15", False),
        ([on("whisper", "r1c1 r1c2")], "16", True),
        ([{"kind": "antiking"}], "..5.........5", False),
        ([{"kind": "antiking"}], "..5..........5", True),
    ],
)
def test_the_rules_that_need_nine_digits(constraints, pair, is_allowed):
    tables = json.dumps(constraints).replace('": ', '" = ')
    text = f'[[puzzles]]\ngenre = "sudoku"\ngrid = "{pair:.<81}"\nconstraints = {tables}'
    assert json.loads(cli("prove", "-", "--json", stdin=text).out)["solutions"] == 2 * is_allowed


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('kind = "termo"', 'unknown kind "termo"; did you mean "thermo"?'),
        ('cells = "r1c1"', 'it needs a "kind"'),
        ('kind = "thermo"', '"cells" is missing'),
        ('kind = "thermo", cells = "r1c1 r1c3"', "r1c1 and r1c3 don't touch"),
        ('kind = "thermo", cells = "r1c1 r1c2", value = 2', 'unknown key "value"'),
        ('kind = "odd", cells = "r5c1"', "r5c1 is outside the grid"),
        ('kind = "odd", cells = "a1"', 'it has "a1", but the cells are r1c1 to r4c4'),
        ('kind = "v", cells = "r1c1 r2c2"', "two cells that share a side"),
        ('kind = "v", cells = "r1c1 r1c2 r2c1 r2c2"', "put ; between two of them"),
        ('kind = "antiknight", cells = "r1c1"', 'unknown key "cells"'),
        ('kind = "little_killer", cells = "r1c1 r2c2", sum = 5', "all of a diagonal"),
        ('kind = "clone", cells = "r1c1 r1c2", twin = "r3c1 r4c1"', "the same shape"),
        ('kind = "sandwich", sum = 2', 'either a "row" or a "column"'),
        ('kind = "all_given"', "there is no dot, X or V"),
        ('kind = "diagonal", cells = "r1c2"', "must be a corner"),
    ],
)
def test_a_slip_in_a_constraint_names_its_line(entry, message):
    text = (
        '[[puzzles]]\ngenre = "sudoku"\nsize = 4\nconstraints = [\n{kind = "disjoint"},\n{%s},\n]'
    )
    error = cli("prove", "-", stdin=text % entry).err
    assert message in error and 'entry 2 of "constraints"' in error
    assert error.startswith("<stdin>:6:" if "kind" in entry else "<stdin>:4:")


def test_a_variant_has_its_rules_written_out_and_ignores_a_template_for_classics(site):
    site.write("templates/exhibits/sudoku.html", "Only {{ grid }}")
    prose = site.render("""
        ```exhibit sudoku
        grid = "1....4.2.14....."
        cages = [{cells = "r3c3 r3c4"}]
        constraints = [{kind = "thermo", cells = "r4c4 r4c3 r4c2"}]
        ```
    """)
    assert prose.select_one(".pencil-rules").text == (
        "Sudoku, gentle. Put 1 to 4 once in each row, column and box. The digits in a dashed cage"
        " all differ, and add up to its small number if it has one. Digits rise along a"
        " thermometer, from its bulb."
    )
    assert "Proved to have one solution." in prose.text
    given = links.read(prose.select_one(".pencil-proof a")["href"]).given
    assert given["cages"] == [{"cells": "r3c3 r3c4"}] and "solution" not in given
    fields = json.loads((site.output / "posts/a/downloads/sudoku.json").read_text("utf-8"))
    assert (fields["grid"], fields["solution"]) == ("1....4.2.14.....", "1234341221434321")


@pytest.mark.parametrize(("size", "high"), [(5, 1), (7, 1), (8, 2), (12, 3), (16, 4)])
def test_each_size_is_proved(size, high):
    wide = size // high
    rows = [
        [(c + r % high * wide + r // high) % size + 1 for c in range(size)] for r in range(size)
    ]
    grid = [
        " ".join("." if r == c else str(d) for c, d in enumerate(row)) for r, row in enumerate(rows)
    ]
    settings = ["grid=" + "\n".join(grid)]
    if high == 1:
        assert 'so it needs "regions"' in cli("run", "sudoku", *settings).err
        settings.append("regions=" + "ABCDEFG"[:size] * size)
    found = data("sudoku", *settings)
    assert found["solution"] == "".join(".123456789ABCDEFG"[d] for row in rows for d in row)
    assert found["level"] == "gentle" and len(found["steps"]) == size
