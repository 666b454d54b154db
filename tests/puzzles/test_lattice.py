from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import lattice
from generator.puzzles.lattice import Grid

from support import cli

RULES = list(product([False, True], repeat=2))

# Each drawing's lines are joined by "/".
DRAWINGS = {
    "4": [
        "o---o---o---o/            |/            o/            |/            o/"
        "            |/            o",
        "o---o---o/        |/        o---o/            |/            o/            |/            o",
        "o---o---o/        |/        o/        |/        o---o/            |/            o",
        "o---o/    |/    o---o---o/            |/            o/            |/            o",
        "o---o/    |/    o---o/        |/        o---o/            |/            o",
    ],
    "--diag 2 4": [
        "o---o---o---o/            |/            o",
        "o---o---o/         './           'o",
        "o---o---o/        |/        o---o",
        "o---o/     './       'o---o",
        "o---o/    |/    o---o---o",
        "o/ './   'o---o---o",
    ],
    "--pass --diag 3": [
        "o---o---o/        |/        o/        |/        o",
        "o---o/     './       'o/        |/        o",
        "o---o/    |/    o---o/        |/        o",
        "o---o/    |/    o/     './       'o",
        "o---o/    |/    o/    |/    o---o",
        "o/ './   'o---o/        |/        o",
        "o/ './   'o/     './       'o",
        "o/ './   'o/    |/    o---o",
        "o/|/o---o---o/        |/        o",
        "o/|/o---o/     './       'o",
        "o/|/o---o/    |/    o---o",
        "o/|/o/ './   'o---o",
        "o/|/o/|/o---o---o",
    ],
    "1": ["o"],
    "3 2": [],
    "100000 99999": [],
    "3 --nth 13 --pass --diag": ["o/|/o/|/o---o---o"],
}


def brute_force(rows, columns, cross, diagonal):
    letters = "RBD" if diagonal else "RD"
    strings = ("".join(p) for n in range(rows + columns - 1) for p in product(letters, repeat=n))
    found = [
        path
        for path in strings
        if (len(path) - path.count("R"), len(path) - path.count("D")) == (rows - 1, columns - 1)
        and (cross or all(path[:k].count("D") <= path[:k].count("R") for k in range(len(path) + 1)))
    ]
    return sorted(found, key=lambda path: [letters.index(move) for move in path])


@pytest.mark.parametrize(("cross", "diagonal"), RULES)
def test_every_method_agrees_with_brute_force(cross, diagonal):
    table = list(lattice.table(Grid(5, 5, cross, diagonal)))
    for rows, columns in product(range(1, 6), repeat=2):
        grid = Grid(rows, columns, cross, diagonal)
        expected = brute_force(*grid)
        assert list(lattice.paths(grid)) == expected
        assert [lattice.nth(grid, index) for index in range(lattice.count(grid))] == expected
        assert list(lattice.table(grid))[-1][-1] == table[rows - 1][columns - 1] == len(expected)


@pytest.mark.parametrize(
    ("cross", "diagonal", "corners"),
    [
        (False, False, [1, 1, 2, 5, 14, 42]),
        (True, False, [1, 2, 6, 20, 70, 252]),
        (False, True, [1, 2, 6, 22, 90, 394, 1806]),
        (True, True, [1, 3, 13, 63, 321, 1683, 8989]),
    ],
)
def test_known_sequences(cross, diagonal, corners):
    sizes = range(1, len(corners) + 1)
    assert [lattice.count(Grid(n, n, cross, diagonal)) for n in sizes] == corners


def test_long_moves_give_other_sequences():
    assert [lattice.count_slides(n) for n in range(1, 6)] == [1, 2, 14, 106, 838]
    assert [lattice.count_slides(n, diagonal=True) for n in range(1, 6)] == [1, 3, 22, 188, 1712]


@given(
    st.builds(Grid, st.integers(3, 40), st.integers(40, 60), st.booleans(), st.booleans()),
    st.data(),
)
def test_far_paths_follow_one_another(grid, data):
    total = lattice.count(grid)
    assert total == list(lattice.table(grid))[-1][-1]
    index = data.draw(st.integers(0, total - 2))
    path = lattice.nth(grid, index)
    assert lattice.points(path)[-1] == grid.corner
    assert all(grid.allows(*point) for point in lattice.points(path))
    assert lattice.successor(grid, path) == lattice.nth(grid, index + 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: lattice.count(Grid(0, 3)),
        lambda: next(lattice.paths(Grid(3, 0))),
        lambda: next(lattice.table(Grid(0, 3))),
        lambda: lattice.nth(Grid(3, 3), 2),
        lambda: lattice.count_slides(0),
    ],
)
def test_errors_on_a_broken_precondition(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize("args", DRAWINGS)
def test_command_draws(args):
    expected = "".join(f"{drawing}//" for drawing in DRAWINGS[args]).replace("/", "\n")
    assert cli("lattice", *args.split()) == (0, expected, "")


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("--count 5", "1 1 1 1 1/0 1 2 3 4/0 0 2 5 9/0 0 0 5 14/0 0 0 0 14/"),
        (
            "--pass --diag --count 5",
            "1 1 1 1 1/1 3 5 7 9/1 5 13 25 41/1 7 25 63 129/1 9 41 129 321/",
        ),
        ("--count 3 2", "1 1/0 1/0 0/"),
    ],
)
def test_command_counts(args, expected):
    assert cli("lattice", *args.split()).out == expected.replace(" ", "\t").replace("/", "\n")


@pytest.mark.parametrize("args", ["2 --diag 4", "2 4 --diag"])
def test_flags_go_anywhere(args):
    assert cli("lattice", *args.split()) == cli("lattice", "--diag", 2, 4)
