"""Dice odds as whole commands, beside icepool: `python -m benchmarks.odds`."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.commands import Result, report
from benchmarks.timing import PUZZLESITE, interleaved, run

EVERYDAY = ["4d6kh3", "2d20kh1", "3d6 > 2d10", "4dF", "2d6ro<=2", "8d10cs>=8", "d6!"]
# Each roll, the same in icepool, and how many times as fast we must be.
LARGE = [("100d100", "100 @ d(100)", 50), ("100d10kh50", "d(10).highest(100, 50)", 0)]


def everyday() -> Iterator[Result]:
    trials = {roll: partial(run, [PUZZLESITE, "odds", roll]) for roll in EVERYDAY}
    for roll, (seconds, _) in interleaved(trials, 9).items():
        yield Result(f"odds {roll}", f"{seconds * 1000:.0f} ms", "at most 200 ms", seconds <= 0.2)


def large() -> Iterator[Result]:
    """We print the whole table. icepool only works out the mean, which must be ours."""
    for roll, theirs, least in LARGE:
        ours = [PUZZLESITE, "odds", roll]
        mean = subprocess.check_output(ours, text=True).splitlines()[-1].split()[1]
        code = f"from icepool import d; assert str(({theirs}).mean()) == {mean!r}"
        commands = {"ours": ours, "icepool": [sys.executable, "-c", code]}
        runs = interleaved({name: partial(run, command) for name, command in commands.items()}, 3)
        ratio = runs["icepool"].seconds / runs["ours"].seconds
        yield Result(f"icepool, {theirs}", f"{runs['icepool'].seconds:.2f} s")
        measured = f"{runs['ours'].seconds:.2f} s, {ratio:.0f}x as fast"
        yield Result(
            f"odds {roll}", measured, f"at least {least}x" if least else "", ratio >= least
        )


if __name__ == "__main__":
    raise SystemExit(report(everyday, large))
