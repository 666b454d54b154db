"""Crosswords in the open format ipuz, which is JSON."""

import re
from typing import Any

import msgspec

from generator import limits
from generator.errors import InputError
from generator.pencil.formats.across_lite import setter
from generator.pencil.formats.crossword_text import NUMBERS, NumberedEntry, Squares, as_square
from generator.pencil.formats.entries import names
from generator.pencil.formats.ipuz_html import plain_text
from generator.pencil.formats.notation import Slip
from generator.pencil.formats.record import Record

SIGN = re.compile(r'\A\s*(?:ipuz\()?\s*\{(?=[\s\S]*"kind")')
BARS = {"R": (0, 0, "|"), "B": (0, 0, "_"), "L": (0, -1, "|"), "T": (-1, 0, "_")}
# These change how a square looks, and nothing that a solver must know.
IDLE = {"named", "colortext", "colorborder", "colorbar", "border"}
ORDINARY = "only ordinarily numbered Across and Down entries are read"

Value = str | int | None
Style = dict[str, Any] | str | None


class Square(msgspec.Struct):
    cell: Value = ""
    value: Value = ""
    style: Style = None


class Reference(msgspec.Struct):
    direction: str = ""
    number: Value = None


class ClueObject(msgspec.Struct):
    number: Value = None
    numbers: list[str | int] = []
    clue: str = ""
    enumeration: Value = None
    continued: list[Reference] = []
    image: Any = None
    label: Value = None
    cells: list[tuple[int, int]] = []
    highlight: bool | None = None


class Dimensions(msgspec.Struct):
    width: int
    height: int


class Ipuz(msgspec.Struct):
    kind: list[str]
    dimensions: Dimensions | None = None
    puzzle: list[list[Square | Value]] = []
    solution: list[list[Square | list[str] | Value]] = []
    clues: dict[str, list[ClueObject | tuple[str | int, str] | str]] = {}
    styles: dict[str, dict[str, Any]] = {}
    block: str = "#"
    empty: str | int = 0
    showenumerations: bool | None = None
    fakeclues: bool | Value = None
    title: str | None = None
    author: str | None = None
    intro: str | None = None
    notes: str | None = None
    copyright: str | None = None


def read(text: str) -> Record:
    json = re.sub(r"\A\s*ipuz\(([\s\S]*)\)\W*\Z", r"\1", text)
    try:
        kinds = msgspec.json.decode(json, type=_Kinds).kind
        if odd := [
            k
            for k in kinds
            if "ipuz.org" in k and not re.search("/crossword(/crypticcrossword)?(#|$)", k)
        ]:
            raise InputError(f'this .ipuz is of the kind "{odd[0][:60]}"; {ORDINARY}')
        document = msgspec.json.decode(json, type=Ipuz)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is not an .ipuz crossword: {error}") from None
    if document.fakeclues and document.fakeclues != "false":
        cause = 'this crossword has "fakeclues", so its clues may not belong to their entries'
        raise InputError(f"{cause}; {ORDINARY}")
    size = document.dimensions
    if (
        not size
        or not 0
        < min(size.width, size.height)
        <= max(size.width, size.height)
        <= limits.PENCIL_SIDE
    ):
        raise InputError(
            f'its "dimensions" must be within the limit of {limits.PENCIL_SIDE} a side'
        )
    if not document.solution:
        raise InputError("this crossword holds no solution; ask its setter for a copy that does")
    for key, rows in (("puzzle", document.puzzle), ("solution", document.solution)):
        if [*map(len, rows)] != [size.width] * size.height:
            raise InputError(f'its "{key}" is not {size.width} by {size.height}')
    return _IpuzReading(document).record()


class _Kinds(msgspec.Struct):
    kind: list[str]


class _IpuzReading:
    def __init__(self, document: Ipuz) -> None:
        self.document = document
        self.signs: dict[tuple[int, int], str] = {}
        self.numbers: dict[str, str] = {}
        self.drawing: list[dict[str, str]] = []
        self.unknown: list[str] = []
        self.remarks: list[str] = []

    def record(self) -> Record:
        document = self.document
        rows = [
            [
                self._square(r, c, each if isinstance(each, Square) else Square(each))
                for c, each in enumerate(row)
            ]
            for r, row in enumerate(document.puzzle)
        ]
        grid = [
            " ".join(text + self.signs[r, c] * (text != "#") for c, text in enumerate(row))
            for r, row in enumerate(rows)
        ]
        given: dict[str, Any] = {"grid": grid}
        try:
            entries = Squares(grid).entries
        except Slip as slip:
            raise InputError(str(slip)) from None
        self._check_numbers(entries)
        for heading, clues in document.clues.items():
            if (way := heading.partition(":")[0].lower()) in ("across", "down"):
                for number, clue in (self._clue(each, way, entries) for each in clues):
                    if given.setdefault(way, {}).setdefault(number, clue) != clue:
                        raise InputError(f"{number[:20]} {way} has two clues")
            elif clues:
                raise InputError(f'this crossword has "{heading[:40]}" clues; {ORDINARY}')
        texts = (document.intro, document.notes, document.copyright)
        notes = (plain_text(text, "its note", self.remarks) for text in texts)
        extras = {"note": "\n".join(filter(None, notes)), "drawing": self.drawing}
        given |= {key: value for key, value in extras.items() if value}
        title = plain_text(document.title, "its title", [], stress="")
        author = setter(plain_text(document.author, "its author", [], stress=""))
        return Record("crossword", given, title, author, unknown=self.unknown, remarks=self.remarks)

    def _check_numbers(self, entries: list[NumberedEntry]) -> None:
        """Or its clues would go to other entries."""
        usual = {names(entry.cells[:1]): str(entry.number) for entry in entries}
        for name in {**self.numbers, **usual} if self.numbers else ():
            if self.numbers.get(name) != usual.get(name):
                has, due = (each.get(name, "nothing")[:20] for each in (self.numbers, usual))
                cause = f"{name} is numbered {has}, where the usual order gives it {due}"
                raise InputError(f"{cause}; {ORDINARY}")

    def _square(self, r: int, c: int, square: Square) -> str:
        """Its letters. A square that is left out of the grid becomes a block."""
        document, name = self.document, f"r{r + 1}c{c + 1}"
        answer = document.solution[r][c]
        answer = answer.value if isinstance(answer, Square) else answer
        if isinstance(answer, list):
            raise InputError(f"{name} has several answers, and only one can be checked")
        is_block = square.cell in (None, document.block)
        if is_block != (answer in (None, document.block)) or (
            not is_block and answer in ("", document.empty)
        ):
            raise InputError(f'"puzzle" and "solution" disagree at {name}, or it has no letter')
        if not is_block and str(square.cell) not in ("", str(document.empty)):
            self.numbers[name] = str(square.cell)
        letters = "#" if is_block else as_square(str(answer), name, self.remarks)
        shown = "" if is_block or square.value is None else str(square.value).strip()
        is_given = shown == letters != "#" or shown not in ("", str(document.empty))
        if is_given and as_square(shown, name, []).upper() != letters.upper():
            raise InputError(f'{name} is given as "{shown[:20]}", but its "solution" differs there')
        self.signs[r, c] = self.signs.get((r, c), "") + "!" * is_given
        style = document.styles.get(square.style) if isinstance(square.style, str) else square.style
        for key, value in (style or {}).items():
            self._style(r, c, key, value, is_block)
        return letters

    def _style(self, r: int, c: int, key: str, value: Any, is_block: bool) -> None:
        name = f"r{r + 1}c{c + 1}"
        if not value or key in IDLE or (is_block and key == "color"):
            return
        if (key, value) == ("shapebg", "circle"):
            self.signs[r, c] += "@"
        elif key == "barred" and set(str(value).upper()) <= BARS.keys():
            for down, across, sign in map(BARS.__getitem__, str(value).upper()):
                self.signs[r + down, c + across] = self.signs.get((r + down, c + across), "") + sign
        elif key in ("color", "highlight"):
            colour = f"#{value}" if re.fullmatch("[0-9a-fA-F]{6}", str(value)) else "grey"
            self.drawing.append({"kind": "shade", "cells": name, "colour": colour})
        else:
            self.unknown.append(f'the style "{key[:20]}" at {name}')

    def _clue(
        self, clue: ClueObject | tuple[str | int, str] | str, way: str, entries: list[NumberedEntry]
    ) -> tuple[str, str]:
        """Its numbers, as in `1,5d`, and its text."""
        if isinstance(clue, tuple):
            clue = ClueObject(clue[0], clue=clue[1])
        if isinstance(clue, str) or not (numbers := _numbers(clue)):
            raise InputError(f"a clue of this crossword has no number; {ORDINARY}")
        where = f"the clue of {numbers[:20]} {way}"
        if clue.cells:
            numbers = _covered(clue.cells, numbers, way, entries)
        if clue.image or "<img" in clue.clue.lower():
            self.unknown.append(f"a picture in {where}")
        text = plain_text(clue.clue, where, self.remarks)
        tag = plain_text(str(clue.label or ""), where, self.remarks, stress="")
        says_more = re.sub(r"(?i)[0-9]+ ?(across|down|ac|dn|[ad])?|[\s,/&.]", "", tag)
        if tag and (says_more or _digits(tag) != _digits(numbers)):
            text = f"[{tag}] {text}"
        elif clue.highlight and not text.startswith("*"):
            text = f"*{text}"
        length = str(clue.enumeration or "").strip("()").replace(" ", ",").replace(",,", ",")
        is_shown = self.document.showenumerations is not False
        if length and is_shown and not re.search(r"\([0-9][^()]*\)$", text):
            text += f" ({length})"
        return numbers, text


def _digits(text: str) -> list[str]:
    return re.findall("[0-9]+", text)


def _numbers(clue: ClueObject) -> str:
    """From the first key that lists its parts."""
    listed = ",".join(map(str, clue.numbers)) or str(clue.number or "")
    later = [f"{each.number}{each.direction[:1].lower()}" for each in clue.continued]
    if later and listed:
        first, *others = re.split("[,/] ?", listed)
        others = [n for n in others if _digits(n) not in [*map(_digits, later)]]
        return ",".join([first, *others, *later])
    tag = str(clue.label or "")
    is_list = re.fullmatch(NUMBERS, tag) and listed in ("", _digits(tag)[0])
    return tag if is_list else listed


def _covered(
    cells: list[tuple[int, int]], numbers: str, way: str, entries: list[NumberedEntry]
) -> str:
    """The numbers of the whole entries that a clue's `cells` run through.

    A cell is a column and a row. Some programs count those from 0, and some from 1.
    """
    said, starts = _digits(numbers), {(*entry.cells[:2],): entry for entry in entries}
    for base in (1, 0):
        rest, parts = [(2 * (y - base) + 1, 2 * (x - base) + 1) for x, y in cells], []
        while (entry := starts.get((*rest[:2],))) and rest[: len(entry.cells)] == entry.cells:
            parts.append(entry)
            del rest[: len(entry.cells)]
        found = [str(part.number) for part in parts]
        if not rest and parts[0].way == way and found[:1] == said[:1]:
            if len(parts) == 1:
                return numbers
            if said in (found, found[:1]):
                return ",".join([found[0], *(f"{part.number}{part.way[0]}" for part in parts[1:])])
    cause = f'the "cells" of {numbers[:20]} {way} are not that entry\'s squares, in order'
    raise InputError(f"{cause}; {ORDINARY}")
