"""Crosswords in the open format ipuz, which is JSON."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from markupsafe import Markup

from generator import limits
from generator.errors import InputError
from generator.pencil.formats.across_lite import setter
from generator.pencil.formats.crossword_text import Squares
from generator.pencil.formats.entries import names
from generator.pencil.formats.notation import Slip
from generator.pencil.formats.record import Record, label

SIGN = re.compile(r'\A\s*(?:ipuz\()?\s*\{(?=[\s\S]*"kind")')
BARS = {"R": (0, 0, "|"), "B": (0, 0, "_"), "L": (0, -1, "|"), "T": (-1, 0, "_")}
# These change how a square looks, and nothing that a solver must know.
IDLE = {"named", "colortext", "colorborder", "colorbar", "border"}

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
            raise InputError(
                f'this .ipuz is of the kind "{odd[0][:60]}", and only plain crosswords are read'
            )
        document = msgspec.json.decode(json, type=Ipuz)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is not an .ipuz crossword: {error}") from None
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
            " ".join(text + self.signs.get((r, c), "") for c, text in enumerate(row))
            for r, row in enumerate(rows)
        ]
        given: dict[str, Any] = {"grid": grid}
        self._check_numbers(grid)
        for heading, clues in document.clues.items():
            if (way := heading.partition(":")[0].lower()) in ("across", "down"):
                for number, clue in self._clues(clues):
                    if given.setdefault(way, {}).setdefault(number, clue) != clue:
                        raise InputError(f"{number[:20]} {way} has two clues")
            elif clues:
                raise InputError(
                    f'this crossword has "{heading[:40]}" clues, and only Across and Down are read'
                )
        texts = (document.intro, document.notes, document.copyright)
        extras = {"note": "\n".join(filter(None, map(_plain, texts))), "drawing": self.drawing}
        given |= {key: value for key, value in extras.items() if value}
        title, author = _plain(document.title), setter(_plain(document.author))
        return Record("crossword", given, title, author, unknown=self.unknown)

    def _check_numbers(self, grid: list[str]) -> None:
        """Or its clues would go to other entries."""
        try:
            usual = {names(entry.cells[:1]): str(entry.number) for entry in Squares(grid).entries}
        except Slip as slip:
            raise InputError(str(slip)) from None
        for name in {**self.numbers, **usual} if self.numbers else ():
            if self.numbers.get(name) != usual.get(name):
                has, due = (each.get(name, "nothing")[:20] for each in (self.numbers, usual))
                raise InputError(f"{name} is numbered {has}, where the usual order gives it {due}")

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
        self.signs[r, c] = self.signs.get((r, c), "") + "!" * bool(square.value and not is_block)
        style = document.styles.get(square.style) if isinstance(square.style, str) else square.style
        for key, value in (style or {}).items():
            self._style(r, c, key, value, is_block)
        return "#" if is_block else "".join(str(answer).split())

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

    def _clues(
        self, clues: list[ClueObject | tuple[str | int, str] | str]
    ) -> Iterator[tuple[str, str]]:
        for clue in clues:
            if isinstance(clue, tuple):
                clue = ClueObject(clue[0], clue=clue[1])
            if isinstance(clue, str) or not (clue.number or clue.numbers):
                raise InputError("a clue of this crossword has no number")
            if clue.image or "<img" in clue.clue:
                self.unknown.append(f"a picture in clue {str(clue.number)[:9]}")
            numbers = [*map(str, clue.numbers)] or [str(clue.number)]
            numbers += (f"{each.number}{each.direction[:1].lower()}" for each in clue.continued)
            text, length = (
                _plain(clue.clue),
                str(clue.enumeration or "").strip("()").replace(" ", ","),
            )
            if (
                length
                and self.document.showenumerations is not False
                and not re.search(r"\([0-9][^()]*\)$", text)
            ):
                text += f" ({length.replace(',,', ',')})"
            yield ",".join(dict.fromkeys(numbers)).replace(" ", ""), text


def _plain(html: str | None) -> str:
    """Its texts are HTML. A raised or lowered part keeps a sign of that."""
    text = re.sub(
        r"(?i)<(sup|sub|br)\W{0,2}>",
        lambda tag: {"sup": "^", "sub": "_"}.get(tag[1].lower(), " "),
        html or "",
    )
    return label(Markup(re.sub("<(?![a-zA-Z/])", "&lt;", text[:10_000])).striptags())
