"""Nonograms in Steve Simpson's .non format, as nonogram-db describes it, and bundles of them."""

import re
from collections.abc import Iterator
from html import unescape

from generator import limits
from generator.errors import InputError, Problem
from generator.pencil.formats.record import Record, label

SIGN = re.compile(r"(?im)^[ \t]*(?:rows|columns)[ \t]*[0-9]*[ \t]*$")
KEY = re.compile(r"\s*([A-Za-z]+)(?![\w,])\s*(.*)")
ONE_COLOUR = "this nonogram has several colours, and only black and white ones are read"


def read(text: str) -> Iterator[Record]:
    line = 1
    for part in re.split(r"(?m)^====[ \t]*$", text):
        try:
            if part.strip():
                yield _one(part.split("\n"))._replace(line=line + part.startswith("\n"))
        except InputError as error:
            problems = [p._replace(line=line + max(p.line - 1, 0)) for p in error.problems]
            yield Record("nonogram", line=line, problems=problems)
        line += part.count("\n")


def _one(lines: list[str]) -> Record:
    keys: dict[str, tuple[int, str]] = {}
    for number, line in enumerate(lines, 1):
        if found := KEY.fullmatch(line):
            if (key := found[1].lower()) in keys and key in ("rows", "columns", "width", "height"):
                cause = f'"{key}" is given twice; put a line ==== between puzzles'
                raise InputError(Problem(cause, line=number))
            keys[key] = number, unescape(found[2].strip().removeprefix('"').removesuffix('"'))
    for key in ("width", "height", "rows", "columns"):
        if key not in keys:
            raise InputError(f'a .non file needs "{key}"')
    width, height = _side(*keys["width"]), _side(*keys["height"])
    colours: set[str] = set()
    given: dict[str, object] = {
        key: _clues(lines, keys[key][0], count, key, colours)
        for key, count in (("rows", height), ("columns", width))
    }
    if "goal" in keys:
        number, goal = keys["goal"]
        if len(goal) != width * height:
            cause = f'"goal" has {len(goal):,} squares, not {width} by {height}'
            raise InputError(Problem(cause, line=number))
        squares = re.sub("[^0]", "#", goal).replace("0", ".")
        given["solution"] = [squares[i : i + width] for i in range(0, len(squares), width)]
    title, author, rights, licence = (
        label(keys.get(key, (0, ""))[1]) for key in ("title", "by", "copyright", "license")
    )
    if note := ", ".join(filter(None, (rights, licence))):
        given["note"] = note
    return Record("nonogram", given, title, author)


def _side(line: int, text: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and 0 < int(text) <= limits.NONOGRAM_SIDE):
        cause = f'a side of "{text[:20]}" is not within the limit of {limits.NONOGRAM_SIDE} squares'
        raise InputError(Problem(cause, line=line))
    return int(text)


def _clues(lines: list[str], key: int, count: int, name: str, colours: set[str]) -> list[list[int]]:
    """The lines below line `key`. An empty one has no runs, unless there are enough without it."""
    block = []
    for number, line in enumerate(lines[key:], key + 1):
        if KEY.fullmatch(line):
            break
        if not line.lstrip().startswith("#"):
            block.append((number, line.strip()))
    filled = [(number, line) for number, line in block if line]
    if len(filled) != count and (len(block) < count or any(line for _, line in block[count:])):
        cause = f'"{name}" has {len(filled)} lines of clues, but the grid has {count} {name}'
        raise InputError(Problem(cause, line=key))
    clues = []
    for number, line in filled if len(filled) == count else block[:count]:
        runs = [re.fullmatch("([0-9]{1,4})([a-z]?)", run) for run in re.findall(r"[^\s,]+", line)]
        if not all(runs):
            raise InputError(Problem(f'"{line[:40]}" is not a clue such as 2,1', line=number))
        colours.update(run[2] for run in runs if run and int(run[1]))
        if len(colours) > 1:
            raise InputError(Problem(ONE_COLOUR, line=number))
        clues.append([int(run[1]) for run in runs if run and int(run[1])])
    return clues
