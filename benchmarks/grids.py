"""Sudoku and nonograms as whole commands, beside qqwing: `python -m benchmarks.grids`."""

import shutil
import subprocess
import time
from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.commands import Result, report
from benchmarks.timing import ENVIRONMENT, PUZZLESITE
from generator.puzzles.nonogram import runs
from generator.puzzles.sudoku import Board
from generator.puzzles.sudoku_maker import fill

# Well known as hard for people or for programs. The last, from Peter Norvig, has no solution.
HARDEST = """
8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..
.......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6...
.......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....
1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1
.....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........
"""


def seconds(*command: str, stdin: str = "") -> float:
    """A puzzle with no solution, or several, takes its time too."""
    began = time.perf_counter()
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, env=ENVIRONMENT)
    if done.returncode and "the puzzle has" not in done.stderr and "limit" not in done.stderr:
        raise RuntimeError(done.stderr)
    return time.perf_counter() - began


def _row(
    what: str, times: list[float], most: float = 0, theirs: list[float] | None = None
) -> Result:
    measured = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
    if theirs:
        measured += f"; {median(times) / median(theirs):.1f}x qqwing's {median(theirs):.3f} s"
    return Result(what, measured, f"under {most} s" if most else "", not most or max(times) < most)


def classic() -> Iterator[Result]:
    has_peer = shutil.which("qqwing")
    grids = HARDEST.split()
    ours = [min(seconds(PUZZLESITE, "sudoku", grid) for _ in range(3)) for grid in grids]
    # qqwing takes minutes over the one with no solution.
    count = ("qqwing", "--solve", "--count-solutions")
    theirs = [seconds(*count, stdin=grid) for grid in grids[:-1] if has_peer]
    yield _row("Prove five of the hardest", ours, 1, theirs)
    make = (PUZZLESITE, "sudoku", "--make", "1", "--level", "medium", "--seed")
    ours = [min(seconds(*make, str(seed)) for _ in range(3)) for seed in range(1, 21)]
    generate = ("qqwing", "--generate", "1", "--difficulty", "intermediate")
    theirs = [seconds(*generate, "--symmetry", "rotate180") for _ in range(20) if has_peer]
    yield _row("Make a medium one, seeds 1 to 20", ours, 0.5, theirs)


def _killer(random: Random) -> str:
    """Cages of up to five cells, each of which runs on along a path that winds down the grid."""
    board = Board()
    grid, cages = fill(board, random) or [], list[list[int]]()
    for row in range(9):
        for cell in board.cells[9 * row : 9 * row + 9][:: -1 if row % 2 else 1]:
            last = [grid[each] for each in cages[-1]] if cages else []
            if not last or grid[cell] in last or len(last) >= random.randint(2, 5):
                cages.append([])
            cages[-1].append(cell)
    return "".join(
        f"[[cages]]\nsum = {sum(grid[c] for c in cage)}\ncells = {[*map(board.name, cage)]}\n"
        for cage in cages
    )


def _nonogram(random: Random) -> str:
    rows = ["".join(random.choices("#.", k=30)) for _ in range(30)]
    across, down = (
        [list(runs("".join(line))) for line in lines] for lines in (rows, zip(*rows, strict=True))
    )
    return f"rows = {across}\ncolumns = {down}"


def large() -> Iterator[Result]:
    killers = [seconds(PUZZLESITE, "sudoku", stdin=_killer(Random(n))) for n in range(10)]
    yield _row("Ten random killers with no givens", killers)
    pictures = [seconds(PUZZLESITE, "nonogram", "-", stdin=_nonogram(Random(n))) for n in range(10)]
    yield _row("Ten random nonograms of 30 by 30, from their clues", pictures)


if __name__ == "__main__":
    raise SystemExit(report(classic, large))
