"""A crossword's squares, its numbered entries, and the clues that must fit them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from generator.pencil.board import EAST, SOUTH, Place, go, name
from generator.pencil.formats.entries import joined
from generator.pencil.formats.notation import Rows, Slip, read_grid, slip
from generator.pencil.formats.record import label

Clues = Mapping[str, str] | Rows

WAYS = {"across": EAST, "down": SOUTH}
# After a square's letters: a bar to its right, a bar below, a circle, and given. As in Exolve.
SIGNS = "|_@!"
NUMBERS = r"[0-9]{1,4}(?:[,/][0-9]{1,4}(?:ac|dn|[ad])?)*"
LINE = re.compile(rf"\s*({NUMBERS})(?:[.:)]\s*|\s+|$)(.*)")
LENGTH = re.compile(r"\(([0-9]{1,2}(?:[-–,.'’ ]{1,2}[0-9]{1,2}){0,30})(?:, ?\w+ words)?\)\W?$")
SEE = re.compile(r"(?i)see\b((?:\W{1,3}(?:[0-9]{1,4}\W?(?:across|down|ac|dn|[ad])?|and)){1,9})\W*")


class NumberedEntry(NamedTuple):
    way: str
    number: int
    cells: list[Place]

    def __str__(self) -> str:
        return f"{self.number} {self.way}"


class Squares:
    def __init__(self, text: Rows) -> None:
        self.board, typed = read_grid(_spaced(joined(text)), str, "letters or #")
        self.letters: dict[Place, str] = {}
        self.signs: dict[Place, str] = {}
        for cell in self.board.cells:
            if cell not in typed:
                raise slip(cell, "is blank; write its letter, or # for a block")
            letters = typed[cell][0] + typed[cell][1:].rstrip(SIGNS)
            if letters[0] in "|_?" or ("#" in letters and letters != "#") or len(letters) > 20:
                raise slip(cell, f'is "{typed[cell][:20]}", but must be letters, or # for a block')
            if letters != "#":
                self.letters[cell] = unicodedata.normalize("NFC", letters.upper())
                self.signs[cell] = typed[cell][len(letters) :]
        sides = {"|": EAST, "_": SOUTH}
        self.bars = {go(at, sides[s]) for at in self.signs for s in self.signs[at] if s in sides}
        self.entries = sorted(self._entries())
        if not self.entries:
            raise Slip('"grid" has no entry of two squares or more')

    def having(self, sign: str) -> list[Place]:
        return [cell for cell, signs in self.signs.items() if sign in signs]

    def _entries(self) -> Iterator[NumberedEntry]:
        def joins(cell: Place, way: Place, step: int) -> bool:
            return go(cell, way, 2 * step) in self.letters and go(cell, way, step) not in self.bars

        number = 0
        for cell in self.letters:
            starts = [
                each for each, way in WAYS.items() if joins(cell, way, 1) > joins(cell, way, -1)
            ]
            number += bool(starts)
            for each in starts:
                cells = [cell]
                while joins(cells[-1], WAYS[each], 1):
                    cells.append(go(cells[-1], WAYS[each], 2))
                yield NumberedEntry(each, number, cells)


def _spaced(text: str) -> str:
    """Where nothing separates the squares, each is one character and its signs."""
    text = unicodedata.normalize("NFC", text)
    if any(re.search(r"\S[\s,]+\S", line) for line in text.split("\n")):
        return text
    return re.sub(rf"(?<=\S)(?=[^\s{SIGNS}])", " ", text)


def fitted(grid: Squares, given: Mapping[str, Clues]) -> dict[str, dict[str, str]]:
    """The clues of each way, by number. Every entry has one, and any length in it is right."""
    entries = {(entry.way, entry.number): entry for entry in grid.entries}
    clues: dict[tuple[str, int], str] = {}
    follows: dict[tuple[str, int], list[tuple[str, int]]] = {key: [] for key in entries}
    for way, typed in given.items():
        for numbers, clue in _listed(typed, way):
            first, *others = _named(numbers, way, entries)
            for key in (first, *others):
                if key not in entries:
                    cause = f"{key[1]} {key[0]} has a clue, but the grid has no such entry"
                    raise Slip(cause + _instead(key, grid), way, near=clue)
            if first in clues:
                raise Slip(f"{entries[first]} has two clues", way, near=clue)
            clues[first], follows[first] = clue, follows[first] + others
    for key, others in follows.items():
        clues |= {other: f"→ {key[1]}" for other in others if not clues.get(other)}
    for key, entry in entries.items():
        if not clues.get(key):
            where = f"{entry} starts at {name(entry.cells[0])}"
            raise Slip(f"{where}, and has no clue", entry.way)
        if see := SEE.fullmatch(LENGTH.sub("", clues[key])):
            for other in _meant(see[1], entries):
                follows[other] += [key] * (key not in follows[other])
    for key, entry in entries.items():
        _check_length(grid, entry, clues[key], [entries[other] for other in follows[key]])
    return {way: {str(n): clues[way, n] for each, n in entries if each == way} for way in WAYS}


def _listed(clues: Clues, way: str) -> Iterator[tuple[str, str]]:
    """From a table, or from lines such as `12 A clue (4)`."""
    if isinstance(clues, Mapping):
        lines = [f"{number} {label(clue)}" for number, clue in clues.items()]
    else:
        lines = [line for line in joined(clues).split("\n") if line.strip()]
    for line in lines:
        if not (found := LINE.fullmatch(line.rstrip())):
            cause = (
                f'the clue "{line.strip()[:40]}" must start with its number, and keep to one line'
            )
            raise Slip(cause, way, near=line.strip())
        yield found[1], label(found[2])


def _named(
    numbers: str, way: str, entries: Mapping[tuple[str, int], NumberedEntry]
) -> Iterator[tuple[str, int]]:
    """In `1,5` the 5 runs the same way, unless it says otherwise or there is no such entry."""
    for index, (number, said) in enumerate(re.findall(r"([0-9]+)([ad]?)", numbers)):
        ways = [each for each in WAYS if each[0] == said] or [way, *([*WAYS] if index else ())]
        yield next((each for each in ways if (each, int(number)) in entries), ways[0]), int(number)


def _meant(text: str, entries: Mapping[tuple[str, int], NumberedEntry]) -> list[tuple[str, int]]:
    """The entries that "See 5" may refer to."""
    found = re.findall(r"([0-9]+)\W?(a(?!nd)|d)?", text.lower())
    keys = ((way, int(n)) for n, said in found for way in WAYS if way.startswith(said))
    return [key for key in keys if key in entries]


def _instead(key: tuple[str, int], grid: Squares) -> str:
    numbers = [str(entry.number) for entry in grid.entries if entry.way == key[0]]
    return f"; those {key[0]} are {', '.join(numbers[:60])}" if numbers else ""


def _check_length(
    grid: Squares, entry: NumberedEntry, clue: str, followers: list[NumberedEntry]
) -> None:
    """It may count squares or letters, and may take in the entries that refer to this one."""
    if not (found := LENGTH.search(clue)):
        return
    total = sum(map(int, re.findall("[0-9]+", found[1])))
    groups = (
        some for n in range(len(followers[:8]) + 1) for some in combinations(followers[:8], n)
    )
    for some in groups:
        cells = [cell for each in (entry, *some) for cell in each.cells]
        if total in (len(cells), sum(len(grid.letters[cell]) for cell in cells)):
            return
    has = sum(len(each.cells) for each in (entry, *followers))
    linked = " with those that follow it" * bool(followers)
    raise Slip(
        f"the clue of {entry} says ({found[1]}), but it has {has} squares{linked}",
        entry.way,
        near=clue,
    )
