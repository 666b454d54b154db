"""How quickly the terminal programs start and stream: `python -m benchmarks.commands`."""

import random
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from benchmarks.timing import ENVIRONMENT, PUZZLESITE, interleaved, run

PLAIN_DYCK = """
def words(prefix, opened, closed, n):
    if closed == n:
        yield prefix
    if opened < n:
        yield from words(prefix + "0", opened + 1, closed, n)
    if closed < opened:
        yield from words(prefix + "1", opened, closed + 1, n)

for word in words("", 0, 0, 14):
    print(word)
"""


class Result(NamedTuple):
    what: str
    measured: str
    required: str = ""
    met: bool = True


def ours(words: str) -> list[str]:
    return [PUZZLESITE, *words.split()]


def start_up() -> Iterator[Result]:
    names = ["dyck 3", "anydice 8"]
    trials = {name: partial(run, ours(name)) for name in names}
    runs = interleaved({"python": partial(run, [sys.executable, "-c", "pass"]), **trials}, 31)
    yield Result("python -c pass", f"{runs['python'].seconds * 1000:.0f} ms")
    for name in names:
        ratio = runs[name].seconds / runs["python"].seconds
        measured = f"{runs[name].seconds * 1000:.0f} ms, {ratio:.1f}x as long"
        yield Result(name, measured, "at most 6x", ratio <= 6)


def checksum(command: Sequence[str]) -> int:
    total = 0
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        while process.stdout and (chunk := process.stdout.read(2**16)):
            total = zlib.crc32(chunk, total)
    return total


def long_listing() -> Iterator[Result]:
    commands = {"plain": [sys.executable, "-c", PLAIN_DYCK], "ours": ours("dyck 14")}
    if checksum(commands["plain"]) != checksum(commands["ours"]):
        raise RuntimeError("dyck 14 and the plain generator print different words")
    runs = interleaved({name: partial(run, command) for name, command in commands.items()}, 3)
    ratio = runs["plain"].seconds / runs["ours"].seconds
    yield Result("a plain recursive generator", f"{runs['plain'].seconds:.2f} s")
    measured = f"{runs['ours'].seconds:.2f} s, {ratio:.0f}x as fast"
    yield Result("dyck 14", measured, "at least 8x", ratio >= 8)


def streaming() -> Iterator[Result]:
    for name in ("dyck 30", "lattice --pass --diag 40"):
        heads = {f"{name} | head -{n}": partial(run, ours(name), lines=n) for n in (10, 10**6)}
        for what, (seconds, megabytes) in interleaved(heads, 3).items():
            yield Result(what, f"{seconds * 1000:.0f} ms, {megabytes:.0f} MB")


def long_game() -> Iterator[Result]:
    coins = random.Random(0).choices([1, 2, 5, 10, 20, 50, 100, 200], k=1000)
    command = ours(f"run coins row={','.join(map(str, coins))} --format json")
    seconds, megabytes = interleaved({"coins": partial(run, command)}, 3)["coins"]
    yield Result("run coins, a row of 1,000", f"{seconds:.2f} s, {megabytes:.0f} MB")


def report(*benchmarks: Callable[[], Iterator[Result]]) -> int:
    """Print a Markdown table of medians. The status is 1 if a required ratio is missed."""
    print("| Command | Measured | Required |\n| --- | --- | --- |")
    missed = False
    for benchmark in benchmarks:
        for what, measured, required, met in benchmark():
            cells = [what.replace("|", r"\|"), measured, required + ("" if met else ": MISSED")]
            print(f"| {' | '.join(cells)} |", flush=True)
            missed |= not met
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(report(start_up, long_listing, streaming, long_game))
