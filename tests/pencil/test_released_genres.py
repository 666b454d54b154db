"""Sudoku and nonograms on the shared engine, which must agree with their own solvers."""

import json
import tomllib
from random import Random

import pytest

from generator import formats
from generator.exhibits import nonogram, sudoku
from generator.pencil import registry
from generator.pencil.exhibit import redrawn, report
from generator.puzzles.nonogram_proof import read_picture
from generator.puzzles.sudoku import Board, solutions
from generator.words import Words

from support import cli, data

PUZZLES = """
[[puzzles]]
genre = "sudoku"
grid = "1....4.2.14...2."

[[puzzles]]
genre = "sudoku"
seed = 2
level = "hard"

[[puzzles]]
genre = "nonogram"
picture = "##./###/#.."

[[puzzles]]
genre = "nonogram"
rows = [2]
columns = [1]

[[puzzles]]
genre = "sudoku"
size = 4
cages = [{sum = 30, cells = "r1c1"}]
"""


def proved(name, **given):
    return report(registry.load(name), name, given, "", False)


def shown(name, fields):
    return formats.resolved(redrawn(name, formats.resolved(fields)))


def test_prove_treats_them_as_any_genre(tmp_path):
    (file := tmp_path / "p.toml").write_text(PUZZLES)
    result = cli("prove", file, "--json", "--steps")
    small, seeded, picture, none, slip = map(json.loads, result.out.splitlines())
    assert small["solution"] == ["1 2 3 4", "3 4 1 2", "2 1 4 3", "4 3 2 1"]
    made = data("sudoku", "seed=2", "level=hard")
    assert "".join(seeded["solution"]).replace(" ", "") == made["solution"]
    assert (seeded["level"], seeded["guesses"]) == ("hard", 0)
    assert seeded["steps"] == [step["text"] for step in made["steps"]]
    assert picture["solution"] == ["# # .", "# # #", "# . ."]
    assert "Every way to fit 3 into row 2 fills these 3 squares: 1–3." in picture["steps"][0]
    assert none["solutions"] == 0 and "row 1" in none["message"]
    assert slip["solutions"] is None and "p.toml:23: error: cage 1 has the sum 30" in slip["error"]


def test_the_shared_solver_counts_a_sudokus_solutions_as_its_own_does():
    random, counts = Random(1), set()
    for _ in range(60):
        diagonals, regions = random.random() < 0.3, random.choice(["", "AAABACBBCCDBCDDD"])
        grid = [int(digit) * (random.random() < 0.3) for digit in "1234341221434321"]
        cages = [{"sum": random.choice([3, 3, 4]), "cells": "r1c1 r2c4"}]
        given = {"grid": "".join(map(str, grid)), "regions": regions, "diagonals": diagonals}
        units = registry.load("sudoku").puzzle(**given, cages=cages).units
        found = proved("sudoku", **given, cages=cages)
        assert found["solutions"] == len(solutions(units, grid))
        counts.add(found["solutions"])
        if found["solution"]:
            assert found["identity"] == sudoku.puzzle_identity(sudoku.exhibit(**given, cages=cages))
    assert counts == {0, 1, 2}


def test_and_a_nonograms():
    random, counts = Random(1), set()
    for _ in range(60):
        picture = "/".join("".join(random.choices("#.", k=5)) for _ in range(4))
        found = proved("nonogram", picture=picture)
        assert found["solutions"] == len(read_picture(picture)[0].solutions())
        counts.add(found["solutions"])
        if found["solution"]:
            assert found["identity"] == nonogram.puzzle_identity(nonogram.exhibit(picture))
    assert counts == {1, 2}


@pytest.mark.parametrize(("level", "seed"), [("medium", 1), ("hard", 2), ("fiendish", 3)])
def test_a_sudokus_hints_are_its_steps_and_a_single_follows_from_those_it_needs(level, seed):
    fields, board = formats.resolved(sudoku.exhibit(seed=seed, level=level)), Board()
    hints, grid = (
        shown("sudoku", fields)["hints"],
        [int(d) for d in fields["grid"].replace(".", "0")],
    )
    rested = 0
    for step, hint in zip(fields["steps"], hints["steps"], strict=True):
        said = Words().said(hints["says"][hint["say"]]).replace("\xa0", " ")
        assert said.lower() == step["text"].lower()
        assert all(int(fields["solution"][cell]) in left for cell, left in hint["left"])
        if step["kind"].endswith("single"):
            ((cell, [digit]),) = hint["left"]
            live = set(board.read(board.live(grid)))
            for other, left in (each for n in hint["needs"] for each in hints["steps"][n]["left"]):
                live = {(c, d) for c, d in live if c != other or d in left}
            is_hidden = step["kind"] == "hidden_single"
            rivals = {
                (c, d) for c, d in live if c in hint["look"] and (d == digit or not is_hidden)
            }
            assert rivals == {(cell, digit)}
            rested += bool(hint["needs"])
        for cell, (digit,) in hint["left"] if step["places"] else ():
            grid[cell] = digit
    assert rested and "".join(map(str, grid)) == fields["solution"]


def test_a_nonogram_that_needs_a_guess_gets_a_supposition():
    steps = shown("nonogram", nonogram.exhibit("####/..../#..#/.##."))["hints"]["steps"]
    assert any("chain" in step for step in steps)
    filled = {place for step in steps for place, left in step["left"] if left == [1]}
    assert filled == {0, 1, 2, 3, 8, 11, 13, 14}


@pytest.mark.parametrize("name", ["sudoku", "nonogram"])
def test_with_no_solution_in_the_fields_there_is_none_in_the_drawing(name):
    module = {"sudoku": sudoku, "nonogram": nonogram}[name]
    found = shown(name, {**module.exhibit(**tomllib.loads(module.EXAMPLE)), "solution": None})
    assert [found[key] for key in ("solution", "solved", "hints")] == [None] * 3
    assert '<g class="pencil-marks"></g>' in found["sheet"]["svg"]
