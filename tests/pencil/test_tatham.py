"""An outside judge: Simon Tatham's puzzle collection makes unique puzzles, and grades them."""

import json
import os
import re
import shutil
import subprocess
from itertools import pairwise
from statistics import mean

import pytest

from generator.pencil.formats import puzzle_file

from support import cli, need

LEVELS = ["gentle", "easy", "medium", "hard", "fiendish"]
# Our genre: his program, its parameters, and what to add to them for each level, easiest first.
GAMES = {
    "slitherlink": ("loopy", "7x7t0", ["de", "dn", "dt", "dh"]),
    "masyu": ("pearl", "9x9", ["de", "dt"]),
    "hashi": ("bridges", "9x9i30e10m2", ["d0", "d1", "d2"]),
    "akari": ("lightup", "7x7b20s4", ["d0", "d1", "d2"]),
    "hitori": ("singles", "9x9", ["de", "dk"]),
    "shikaku": ("rect", "9x9", [""]),
    "calcudoku": ("keen", "5", ["de", "dn", "dh", "dx", "du"]),
    "skyscrapers": ("towers", "5", ["de", "dh", "dx", "du"]),
}


def generate(game, parameters, count):
    """The description in each game id."""
    path = shutil.which(f"sgt-{game}", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    need(path, f"sgt-{game}", "install it, as with `sudo apt install sgt-puzzles`")
    command = [path, "--generate", str(count), f"{parameters}#1"]
    ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    return [each.partition(":")[2] for each in ids]


def rows(cells, side):
    assert len(cells) == side * side
    return [" ".join(cells[start : start + side]) for start in range(0, len(cells), side)]


def expand(text, clue):
    """A small letter is a run of blanks: a for one, b for two."""
    tokens = re.findall(f"[a-z]|{clue}", text)
    return [cell for t in tokens for cell in ("." * (ord(t) - 96) if t.islower() else [t])]


def cages(text, side):
    """Each cell's cage, as its first cell. A letter is so many open borders, and then a wall."""
    across = [(y * side + x, y * side + x + 1) for y in range(side) for x in range(side - 1)]
    down = [(y * side + x, y * side + x + side) for x in range(side) for y in range(side - 1)]
    runs = "".join(run * int(times or 1) for run, times in re.findall(r"(\D)(\d*)", text))
    borders = "".join("." * "_abcdefghijklmnopqrstuvwx".index(run) + "|" for run in runs)
    firsts = list(range(side * side))
    for pair, border in zip(across + down, borders[:-1], strict=True):
        low, high = sorted(firsts[cell] for cell in pair)
        firsts = [low if first == high and border == "." else first for first in firsts]
    return firsts


def parameters(genre, text, side):
    text, _, more = text.partition(",")
    if genre == "calcudoku":
        firsts, signs = cages(text, side), {"a": "+", "s": "-", "m": "x", "d": "/"}
        clues = (number + signs[sign] for sign, number in re.findall(r"(\D)(\d+)", more))
        cells = [next(clues) if first == cell else "." for cell, first in enumerate(firsts)]
        return {"regions": rows([*map(str, firsts)], side), "grid": rows(cells, side)}
    if genre == "skyscrapers":
        clues = iter(clue or "." for clue in text.split("/"))
        sides = {
            key: [next(clues) for _ in range(side)] for key in ("top", "bottom", "left", "right")
        }
        return sides | ({"grid": rows(expand(more, r"\d+"), side)} if more else {})
    cells = expand(text, r"\d+" if genre == "shikaku" else r"[\dBW]")
    spelt = {"B": "#"} if genre == "akari" else {"B": "b", "W": "w"}
    return {"grid": rows([spelt.get(cell, cell) for cell in cells], side)}


def grade(genre, level, count):
    """Our level for each of his puzzles, as a number, once they are seen to be unique."""
    game, shape, _ = GAMES[genre]
    side = int(shape[0])
    puzzles = [parameters(genre, text, side) for text in generate(game, shape + level, count)]
    file = puzzle_file.write({"genre": genre, **puzzle} for puzzle in puzzles)
    status, out, err = cli("prove", "-", "--json", "--steps", stdin=file)
    verdicts = [json.loads(line) for line in out.splitlines()]
    assert (status, [each["solutions"] for each in verdicts]) == (0, [1] * count), err
    return [LEVELS.index(each["level"]) for each in verdicts]


@pytest.mark.parametrize("genre", GAMES)
@pytest.mark.slow
def test_his_puzzles_are_unique_and_his_hardest_are_harder_than_his_easiest(genre):
    levels = GAMES[genre][2]
    means = [mean(grade(genre, level, 5)) for level in dict.fromkeys([levels[0], levels[-1]])]
    assert all(easier < harder for easier, harder in pairwise(means)), means


@pytest.mark.slow
@pytest.mark.parametrize("genre", GAMES)
def test_no_level_of_his_is_easier_than_the_one_before(genre):
    means = [mean(grade(genre, level, 20)) for level in GAMES[genre][2]]
    assert means == sorted(means)
