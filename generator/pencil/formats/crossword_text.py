"""A crossword's squares, its numbered entries, and the clues that must fit them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from generator.errors import InputError
from generator.pencil.board import EAST, SOUTH, Place, go, name
from generator.pencil.formats.entries import joined
from generator.pencil.formats.notation import PLAINER, Rows, Slip, read_grid, slip
from generator.pencil.formats.record import label

Clues = Mapping[str, str] | Rows
EntryKey = tuple[str, int]

WAYS = {"across": EAST, "down": SOUTH}
# After a square's letters: a bar to its right, a bar below, a circle, and given. As in Exolve.
SIGNS = "|_@!"
NUMBERS = r"[0-9]{1,4}(?:[,/] ?[0-9]{1,4}(?i:ac|dn|[ad])?)*"
LINE = re.compile(rf"\s*({NUMBERS})(?:[.:)]\s*|\s+|$)(.*)")
LENGTH = re.compile(r"\(([0-9]{1,2}(?:[-–,.'’ ]{1,2}[0-9]{1,2}){0,30})(?:, ?\w+ words)?\)\W?$")
SEE = re.compile(
    r"(?i)(?:see\b|→)((?:\W{1,3}(?:[0-9]{1,4}[- ]?(?:across|down|ac|dn|[ad])?|and)){1,9})[^\w?!]*"
)
TWO_ANSWERS = re.compile(r"[^\W\d][/\\]|[/\\][^\W\d]")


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
            if TWO_ANSWERS.search(letters):
                raise slip(cell, f'is "{letters}", but only one answer can be checked; choose one')
            if odd := [*filter(_is_untypable, letters)]:
                raise slip(cell, f'is "{letters}", but a solver can\'t type {odd[0]} in a square')
            if letters != "#":
                self.letters[cell] = unicodedata.normalize("NFC", letters.upper()).replace("⁄", "/")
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


def _is_untypable(sign: str) -> bool:
    """static/js/crossword-keys.js takes these for an accent that waits for its letter."""
    return sign in "'\"~‘’“”" or unicodedata.category(sign).startswith(("Sk", "M", "C"))


def as_square(answer: str, where: str, remarks: list[str]) -> str:
    """A file's answer as a square of a `grid`, with nothing that would be taken for a sign.

    >>> [as_square(answer, "r1c1", []) for answer in ("1,000", "A!", "O'N", "R&B", "@")]
    ['1000', 'A', 'ON', 'R&B', '@']
    """
    whole = "".join(unicodedata.normalize("NFKC", answer).translate(PLAINER).split())
    whole = whole.replace("\N{VARIATION SELECTOR-16}", "")  # an emoji is typed without it
    if TWO_ANSWERS.search(whole):
        raise InputError(
            f'{where} has several answers, "{whole[:20]}", and only one can be checked'
        )
    signs = ",#?|_" if len(whole) == 1 else ",#?" + SIGNS
    kept = "".join(each for each in whole if each not in signs and not _is_untypable(each))
    if kept in ("", ".", "-") or any(unicodedata.category(each)[0] == "M" for each in whole):
        raise InputError(
            f'{where} holds "{whole[:20]}", which a square can\'t; change it in the file'
        )
    if kept != whole:
        remarks.append(f'{where} holds "{whole[:20]}", and is read as "{kept[:20]}"')
    return kept


def _spaced(text: str) -> str:
    """Where nothing separates the squares, each is one character and its signs."""
    text = unicodedata.normalize("NFC", text)
    if any(re.search(r"\S[\s,]+\S", line) for line in text.split("\n")):
        return text
    return re.sub(rf"(?<=\S)(?=[^\s{SIGNS}])", " ", text)


class Cluing:
    """Every entry has a clue, and any length in it is right.

    `links` has the parts of each clue that covers several entries, in the answer's order.
    """

    def __init__(self, grid: Squares, given: Mapping[str, Clues]) -> None:
        self.grid, self.given = grid, given
        self.entries = {(entry.way, entry.number): entry for entry in grid.entries}
        self.clues: dict[EntryKey, str] = {}
        self.links: dict[EntryKey, list[EntryKey]] = {}
        self._read()
        meant = {key: self._referred(key) for key in self.entries}
        for key in self.entries:
            self._check_length(key, [other for other in meant if key in meant[other]])

    def of(self, way: str) -> dict[str, str]:
        return {str(n): self.clues[way, n] for each, n in self.entries if each == way}

    def lead(self, key: EntryKey) -> EntryKey:
        """The entry whose clue is to be shown for this one."""
        heads = (head for head, parts in self.links.items() if key in parts)
        return key if key in self.links or self._has_own_clue(key) else next(heads, key)

    def _words(self, key: EntryKey) -> str:
        return LENGTH.sub("", self.clues.get(key, "")).strip()

    def _has_own_clue(self, key: EntryKey) -> bool:
        return self._words(key) not in ("", "-") and not SEE.fullmatch(self._words(key))

    def _read(self) -> None:
        lists = {}
        for way, typed in self.given.items():
            for numbers, clue in _listed(typed, way):
                (number, _), *others = re.findall(r"([0-9]+)([ad]?)", numbers.lower())
                key = self._part(number, way[0], way, clue)
                if key in self.clues:
                    raise Slip(f"{self.entries[key]} has two clues", way, near=clue)
                self.clues[key], lists[key] = clue, others
        for key, others in lists.items():
            if others:
                parts = (self._part(n, said, key[0], self.clues[key]) for n, said in others)
                self.links[key] = [key, *parts]
        for key, entry in self.entries.items():
            heads = [str(head[1]) for head, parts in self.links.items() if key in parts]
            if self._words(key):
                continue
            length = self.clues.get(key, "")
            if not heads or key in self.links:
                cause = f"{entry} starts at {name(entry.cells[0])}, and has no clue"
                cause += " but its length" * bool(length)
                advice = f"if it is meant to have none, {self._how(key, f'- {length}'.strip())}"
                raise Slip(f"{cause}; {advice}", entry.way, near=length and f"{key[1]} {length}")
            self.clues[key] = f"→ {', '.join(heads)} {length}".strip()

    def _part(self, number: str, said: str, way: str, clue: str) -> EntryKey:
        """In `1,5` the 5 runs the same way, unless only the other way's 5 is free for that."""
        ways = sorted((each for each in WAYS if each.startswith(said)), key=lambda w: w != way)
        if keys := [key for each in ways if (key := (each, int(number))) in self.entries]:
            return min(keys, key=self._has_own_clue)
        cause = f"{int(number)} {ways[0]} has a clue, but the grid has no such entry"
        raise Slip(cause + self._instead(ways[0]), way, near=clue)

    def _referred(self, key: EntryKey) -> list[EntryKey]:
        """The entries that its clue may mean, if that is only "See 5"."""
        see = SEE.fullmatch(self._words(key))
        meant: list[EntryKey] = []
        for number, said in re.findall(r"([0-9]+)\W?(a(?!nd)|d)?", see[1].lower() if see else ""):
            keys = {(way, int(number)) for way in WAYS if way.startswith(said)} - {key}
            if not keys & self.entries.keys():
                clue, entry = self.clues[key], self.entries[key]
                cause = f'the clue of {entry} is "{clue}", but the grid has no other such entry'
                advice = f"mend its {number}, or end its words with ? if they refer to no entry"
                raise Slip(f"{cause}; {advice}", key[0], near=clue)
            meant += keys
        return meant

    def _check_length(self, key: EntryKey, referring: list[EntryKey]) -> None:
        """It may count squares or letters, and may take in the entries that refer to this one.

        If it takes in just one of those, that is a link. Of several, nothing gives the order.
        """
        if not (found := LENGTH.search(self.clues[key])):
            return
        total, parts = sum(map(int, re.findall("[0-9]+", found[1]))), self.links.get(key, [key])
        more = [each for each in referring if each not in parts][:8]
        groups = [[*parts, *some] for n in range(len(more) + 1) for some in combinations(more, n)]
        if all(LENGTH.search(self.clues[part]) for part in parts):
            groups.append([key])
        if fits := [group for group in groups if total in self._sizes(group)]:
            if len(fits) == 1 and len(fits[0]) == 2:
                self.links.setdefault(key, fits[0])
            return
        has = f"{self._sizes(parts + more)[0]} squares"
        has += " with those that follow it" * (len(parts + more) > 1)
        cause = f"the clue of {self.entries[key]} says ({found[1]}), but it has {has}"
        advice = f"mend that, or if it is no length, {self._how(key, f'... [{found[1]}]')}"
        raise Slip(f"{cause}; {advice}", key[0], near=self.clues[key])

    def _sizes(self, parts: list[EntryKey]) -> tuple[int, int]:
        cells = [cell for part in parts for cell in self.entries[part].cells]
        return len(cells), sum(len(self.grid.letters[cell]) for cell in cells)

    def _how(self, key: EntryKey, clue: str) -> str:
        """How to give this clue, in the form that the others of its way have."""
        way, number = key
        if self.given[way] and not isinstance(self.given[way], Mapping):
            return f'write the line "{number} {clue}"'
        return f'give {way} = {{{number} = "{clue}"}}'

    def _instead(self, way: str) -> str:
        numbers = [str(number) for each, number in self.entries if each == way]
        return f"; those {way} are {', '.join(numbers[:60])}" if numbers else ""


def _listed(clues: Clues, way: str) -> Iterator[tuple[str, str]]:
    """From a table, or from lines such as `12 A clue (4)`."""
    if isinstance(clues, Mapping):
        for number, clue in clues.items():
            if not re.fullmatch(NUMBERS, number.strip()):
                cause = f'a clue is numbered "{number[:20]}", but must be as in "1" or "1,5d"'
                raise Slip(cause, way, near=number)
            yield number, label(clue)
        return
    for line in filter(None, map(str.strip, joined(clues).split("\n"))):
        if not (found := LINE.fullmatch(line)):
            cause = f'the clue "{line[:40]}" must start with its number, and keep to one line'
            raise Slip(cause, way, near=line)
        yield found[1], label(found[2])
