"""Pencil puzzles, in CPU time, beside puzzlekit: `python -m benchmarks.pencil [FILE...]`.

With no FILE it takes the blog's puzzle files, and times `make` too.
"""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import accumulate
from operator import xor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.commands import Result, report
from benchmarks.timing import PUZZLESITE, run
from generator.pencil import exhibit, registry
from generator.pencil.formats import files
from generator.pencil.formats.notation import read_grid
from generator.pencil.formats.record import Record
from generator.text import parse_toml

ROOT = Path(__file__).parent.parent
PEER = ROOT / ".venv/puzzlekit/bin/python"
# puzzlekit's name for each of our genres that it has.
THEIRS = {name: name for name in registry.GENRES if name != "hashi"}
THEIRS |= {"calcudoku": "ken_ken", "skyscrapers": "skyscraper"}
SEEDS = range(1, 6)
Cells = list[list[str]]


class Proved(NamedTuple):
    record: Record
    seconds: float
    solution: Cells


def _judge(genre: str, given: Mapping[str, Any], steps: bool) -> tuple[float, dict[str, Any]]:
    """All that `puzzlesite prove` does for a puzzle. A `level` would have it graded too."""
    module, given = registry.load(genre), {k: v for k, v in given.items() if k != "level"}
    began = time.process_time()
    verdict = exhibit.report(module, genre, given, "", steps)
    return time.process_time() - began, verdict


def prove_all(paths: Iterable[Path]) -> dict[str, list[Proved]]:
    """The puzzles that are unique, by genre."""
    records = [each for path in paths for each in files.read(path.read_bytes(), str(path), [])]
    proved: dict[str, list[Proved]] = {}
    for genre in registry.GENRES:
        _judge(genre, parse_toml(registry.load(genre).EXAMPLE), steps=True)  # imports aren't timed
        for record in (record for record in records if record.genre == genre):
            seconds, verdict = _judge(genre, record.given, steps=False)
            if verdict["solution"]:
                cells = [row.split() for row in verdict["solution"]]
                proved.setdefault(genre, []).append(Proved(record, seconds, cells))
    if not proved:
        raise SystemExit("there is no unique puzzle in those files")
    return proved


def _cells(text: str | list[str]) -> Cells:
    board, clues = read_grid(text, str, "")
    return [[clues.get(cell, "-") for cell in row] for row in board.rows]


def _for_peer(puzzle: Proved) -> str:
    """In puzzlekit's notation: a line of sizes, and then each grid."""
    genre, given, solution = puzzle.record.genre, puzzle.record.given, puzzle.solution
    sizes, blank = [len(solution), len(solution[0])], ["-"] * len(solution[0])
    rows = [row for key in ("grid", "regions") if key in given for row in _cells(given[key])]
    if genre == "starbattle":
        sizes.append(given.get("stars", 1))
    elif genre == "skyscrapers":
        sizes.append(len(solution))
        sides = (given.get(key) or blank for key in ("top", "bottom", "left", "right"))
        typed = (side if isinstance(side, str) else " ".join(map(str, side)) for side in sides)
        rows = [_cells(side)[0] for side in typed] + (rows or [blank] * len(solution))
    elif genre == "kakuro":
        spelt = str.maketrans({"-": "0", "#": "-", "\\": ",", "/": ","})
        rows = [[cell.translate(spelt) for cell in row] for row in rows]
    return "\n".join(map(" ".join, [[*map(str, sizes)], *rows])).replace("#", "x")


def _agree(genre: str, ours: Cells, theirs: Cells) -> bool:
    """Whether two solutions are the same, but for the signs that they use."""
    if genre == "slitherlink":  # a cell has a bit for each side, and 4 is the left one
        lefts = ([int(cell.replace("-", "0")) & 4 for cell in row] for row in theirs)
        theirs = [[*map(str, accumulate(row, xor))] for row in lefts]
    elif genre == "akari":
        theirs = [[cell if cell == "o" else "-" for cell in row] for row in theirs]
    one, other = ([cell for row in grid for cell in row] for grid in (ours, theirs))
    return [*map(one.index, one)] == [*map(other.index, other)]


def _by_peer(genre: str, puzzles: list[Proved]) -> tuple[float, int]:
    """Its seconds, and how many it left unsolved, as at its limit of 30 s."""
    lines = "".join(json.dumps([THEIRS[genre], _for_peer(each)]) + "\n" for each in puzzles)
    command = [str(PEER), "-P", str(Path(__file__).with_name("puzzlekit_peer.py"))]
    done = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    for puzzle, (_, theirs) in zip(puzzles, answers, strict=True):
        if any(theirs) and not _agree(genre, puzzle.solution, theirs):
            raise RuntimeError(f"puzzlekit's answer differs for:\n{puzzle.record.source}")
    return sum(seconds for seconds, _ in answers), sum(not any(rows) for _, rows in answers)


def proofs(proved: dict[str, list[Proved]]) -> Iterator[Result]:
    ours_in_all = theirs_in_all = 0.0
    for genre, puzzles in proved.items():
        ours = sum(puzzle.seconds for puzzle in puzzles)
        measured = f"{ours:.2f} s, slowest {max(puzzle.seconds for puzzle in puzzles):.2f} s"
        if genre in THEIRS and PEER.exists():
            theirs, unsolved = _by_peer(genre, puzzles)
            ours_in_all, theirs_in_all = ours_in_all + ours, theirs_in_all + theirs
            measured += f"; {ours / theirs:.2f} of puzzlekit's {theirs:.2f} s"
            measured += f", which left {unsolved} unsolved" * bool(unsolved)
        yield Result(f"Prove {len(puzzles)} {genre}", measured)
    if theirs_in_all:
        share = ours_in_all / theirs_in_all
        measured = f"{ours_in_all:.2f} s; {share:.2f} of puzzlekit's {theirs_in_all:.2f} s"
        yield Result("Prove all that puzzlekit has", measured, "at most 0.5", share <= 0.5)


def hints(proved: dict[str, list[Proved]]) -> Iterator[Result]:
    every: list[float] = []
    for genre, puzzles in proved.items():
        tens = [p.record for p in puzzles if len(p.solution) == len(p.solution[0]) == 10]
        if times := [_judge(genre, record.given, steps=True)[0] for record in tens]:
            every += times
            yield Result(f"Prove and hint {len(times)} {genre}, 10 by 10", _spread(times))
    if every:
        what = f"Prove and hint all {len(every)} of 10 by 10"
        yield Result(what, _spread(every), "median under 0.5 s", median(every) < 0.5)


def _command_seconds(*words: str) -> float:
    before = os.times()
    run([PUZZLESITE, *words])
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def making() -> Iterator[Result]:
    for genre in registry.GENRES:
        for level in ("easy", "medium"):
            words = ("make", genre, "--level", level)
            times = [_command_seconds(*words, "--seed", str(seed)) for seed in SEEDS]
            yield Result(f"`{' '.join(words)}`", _spread(times), "under 5 s", max(times) < 5)


def _spread(times: list[float]) -> str:
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    named = parser.parse_args().files
    proved = prove_all(named or sorted(ROOT.glob("content/galleries/*.toml")))
    return report(partial(proofs, proved), partial(hints, proved), *([] if named else [making]))


if __name__ == "__main__":
    raise SystemExit(main())
