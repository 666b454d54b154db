"""Read an f-puzzles link, or a SudokuPad link that holds one, as a sudoku's parameters.

The format has no specification. Its meaning here is that which SudokuPad's decoder and David
Clamage's SudokuSolver give it.
"""

import re
from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any
from urllib.parse import unquote

import msgspec

from generator.errors import InputError
from generator.pencil.formats import fpuzzles_drawing as cosmetics
from generator.pencil.formats import lzstring
from generator.pencil.formats.fpuzzles_parts import (
    CELLS,
    FLAGS,
    LINES,
    SINGLES,
    Feature,
    GridEntry,
    named,
)
from generator.pencil.formats.record import Record, label
from generator.pencil.formats.sudoku_text import SIDES, SYMBOLS, as_line
from generator.puzzles.sudoku import box_of
from generator.text import printable

PACKED = re.compile(r"(?:[?&]load=|[/=]fpuz(?:zles)?)(N[\w+/%= -]{20,})")
# The editor's own settings, which are no part of the puzzle.
SETTINGS = {"size", "grid", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}
SETTINGS |= {"successMessage"}  # which may tell the answer
TEXTS = {"title": "title", "author": "author", "ruleset": "rules", "solution": "solution"}
# SudokuPad keeps texts in cages, as "title: ...". These are no part of the puzzle either.
TAG = re.compile(r"(?s)([a-z]+): ?(.+)")
IDLE_TAGS = re.compile("msg.*|customstyle|source|norowcol")
KNOWN = {*LINES, *CELLS, *SINGLES, "killercage", "xv", "sandwichsum", "littlekillersum"}
KNOWN |= {"arrow", "quadruple"}
WAYS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

Entry = dict[str, Any]


def packed_in(link: str) -> str:
    """The puzzle's part of a link, if it has one. Some programs turn its + into spaces."""
    found = PACKED.search(link)
    return unquote(found[1]).strip().replace(" ", "+") if found else ""


def read(packed: str) -> Record:
    try:
        return _Reading(msgspec.json.decode(lzstring.unpack(packed), type=Entry)).record()
    except msgspec.ValidationError as error:
        raise InputError(f"this link's puzzle is not as f-puzzles writes one: {error}") from None
    except (msgspec.DecodeError, RecursionError):
        raise InputError(lzstring.DAMAGED) from None


def has_solution(link: str) -> bool:
    try:
        return bool(packed := packed_in(link)) and "solution" in read(packed).given
    except InputError:
        return False


class _Reading:
    def __init__(self, puzzle: Entry) -> None:
        self.puzzle = {key: value for key, value in puzzle.items() if value}
        self.rows = msgspec.convert(puzzle.get("grid"), list[list[Entry]])
        self.size = size = len(self.rows)
        if (
            size not in SIDES
            or {*map(len, self.rows)} != {size}
            or puzzle.get("size", size) != size
        ):
            raise InputError(
                f"this link's grid is not a square of {SIDES[0]} to {SIDES[-1]} a side"
            )
        self.texts: dict[str, Any] = {}
        self.rules: list[str] = []
        self.constraints: list[Entry] = []
        self.cages: list[Entry] = []
        self.drawing: list[Entry] = []
        self.unknown: list[str] = []
        self.drawn: list[str] = []
        self.remarks: list[str] = []
        self.pictured = {part.origin for key in cosmetics.KINDS for part in self._parts(key)}
        """The constraints that the link has drawings for."""
        self.lines = {
            str(part.lines) for key in ("renban", "whispers") for part in self._parts(key)
        }

    def record(self) -> Record:
        given: Entry = dict(self._grid())
        for key, value in self.puzzle.items():
            if key not in SETTINGS:
                self._read(key, value)
        lists = {"cages": self.cages, "constraints": self.constraints, "drawing": self.drawing}
        given |= {key: entries for key, entries in lists.items() if entries}
        given |= self._solution()
        if self.rules:
            given["note"] = "\n".join(dict.fromkeys(self.rules))
        title, author = (label(self.texts.get(key, "")) for key in ("title", "author"))
        record = Record("sudoku", given, title, author, unknown=self.unknown, drawn=self.drawn)
        return record._replace(remarks=self.remarks)

    def _grid(self) -> Iterator[tuple[str, str]]:
        size, (high, wide) = self.size, box_of(self.size)
        givens, entered, boxes, regions = [], [], [], []
        for index, raw in enumerate(raw for row in self.rows for raw in row):
            cell, (r, c) = msgspec.convert(raw, GridEntry), divmod(index, size)
            name, digit = f"r{r + 1}c{c + 1}", _number(cell.value or 0)
            boxes.append(r // high * high + c // wide)
            region = boxes[-1] if cell.region is msgspec.UNSET else _number(cell.region)
            if digit is None or digit > size:
                raise InputError(f'{name} is "{str(cell.value)[:20]}", which is not 1 to {size}')
            if region is None or region >= len(ascii_uppercase):
                raise InputError(f"{name} is in no region, which a sudoku here can't have")
            givens.append(digit if cell.given else 0)
            entered.append(digit)
            regions.append(region)
            others = raw.keys() - set(GridEntry.__struct_encode_fields__)
            self.unknown += (f'"{key[:40]}" in a cell' for key in sorted(others) if raw[key])
            if cell.parity:
                self.constraints.append({"kind": cell.parity.lower(), "cells": name})
            if cell.given_pencil_marks:
                self.unknown.append('"givenPencilMarks"')
            if cell.center_pencil_marks or cell.corner_pencil_marks:
                self.remarks.append(
                    "pencil marks in the link are taken for a solver's, and left out"
                )
            self.drawing += cosmetics.in_cell(cell, name)
        if all(entered) and entered != givens:
            self.texts["solution"] = entered
        elif entered != givens:
            self.remarks.append("digits in the link that are not marked as given are left out")
        yield "grid", as_line(givens)
        if regions != boxes or size not in (4, 6, 8, 9, 12, 16):
            yield "regions", "".join(ascii_uppercase[region] for region in regions)

    def _parts(self, key: str) -> list[Feature]:
        try:
            return msgspec.convert(self.puzzle.get(key, []), list[Feature])
        except msgspec.ValidationError as error:
            raise msgspec.ValidationError(f'in "{key[:40]}", {error}') from None

    def _read(self, key: str, value: Any) -> None:
        if key in TEXTS:
            self._tag(TEXTS[key], value)
        elif key == "metadata":
            for tag in msgspec.convert(value, Entry).items():
                self._tag(*tag)
        elif key == "nonconsecutive" and self.puzzle.keys() & {"difference", "ratio"}:
            self.constraints.append({"kind": "all_given", "of": ["white_dot"]})
        elif key in FLAGS:
            self.constraints.append({"kind": FLAGS[key]})
        elif key in ("diagonal+", "diagonal-"):
            corner = f"r1c{self.size if key == 'diagonal+' else 1}"
            self.constraints.append({"kind": "diagonal", "cells": corner})
        elif key == "negative":
            for kind in msgspec.convert(value, list[str]):
                self._negative(kind)
        elif isinstance(value, list) and all(isinstance(raw, dict) for raw in value):
            for raw, part in zip(value, self._parts(key), strict=True):
                others = sorted(raw.keys() - set(Feature.__struct_encode_fields__))
                self.unknown += (f'"{each[:40]}" in "{key[:40]}"' for each in others if raw[each])
                self._part(key, part)
        else:
            self.unknown.append(f'"{key[:40]}"')

    def _tag(self, name: str, value: Any) -> None:
        if name == "rules":  # each of several cages may hold a part
            self.rules += filter(None, [printable(str(value or "")).strip()])
        elif name in TEXTS.values():
            self.texts[name] = value
        elif value and not IDLE_TAGS.fullmatch(name):
            self.unknown.append(f'"{name[:40]}"')

    def _negative(self, kind: str) -> None:
        is_plain = all(_number(part.value or 2) == 2 for part in self._parts("ratio"))
        if kind == "xv" or (kind == "ratio" and is_plain):
            of = ["x", "v"] if kind == "xv" else ["black_dot"]
            self.constraints.append({"kind": "all_given", "of": of})
        else:
            self.unknown.append(f'a negative "{kind[:40]}"')

    def _part(self, key: str, part: Feature) -> None:
        if key == "cage" and (tag := TAG.fullmatch(part.text)):
            self._tag(*tag.groups())
        elif key == "cage" and part.text in ("FOW", "FOGLIGHT"):
            self.unknown.append("fog")
        elif key in cosmetics.KINDS:
            self._cosmetic(key, part)
        elif key == "killercage" and (not part.text or _number(part.text)):
            total = {"sum": _number(part.text)} if part.text else {}
            self.cages.append({"cells": named(*part.cells), **total})
        elif entries := list(self._constraints(key, part)):
            self.constraints += entries
        else:
            detail = f' with "{part.text[:20]}"' if part.text else " left unfinished"
            self.unknown.append(f'"{key[:40]}"' + detail * (key in KNOWN))
            if key not in self.pictured:
                self.drawing += cosmetics.stand_in(part)

    def _cosmetic(self, key: str, part: Feature) -> None:
        """A plug-in adds a drawing for each constraint of its own. We draw those that we know."""
        is_added = part.origin or part.is_new_constraint or part.from_rangsk_solver
        if is_added and str(part.lines) in self.lines:
            return
        if not part.origin:
            self.drawn.append(f'"{key}"')
        elif part.origin not in self.puzzle:
            self.unknown.append(f'"{part.from_constraint[:40]}"')
        self.drawing += cosmetics.drawn(key, part)

    def _constraints(self, key: str, part: Feature) -> Iterator[Entry]:
        """Nothing, if we have no rule for it."""
        cells, number = named(*part.cells), _number(part.text)
        value = {"value": number} if part.text else {}
        takes_value = key in ("whispers", "difference", "ratio")
        if key == "xv" and part.text.lower() in ("x", "v"):
            yield {"kind": part.text.lower(), "cells": cells}
        elif key == "sandwichsum" and number is not None:
            (row, column), inside = part.place, range(1, self.size + 1)
            if (row in inside) != (column in inside):
                which = {"row": row} if row in inside else {"column": column}
                yield {"kind": "sandwich", **which, "sum": number}
        elif key == "littlekillersum" and number and part.direction in WAYS:
            (row, column), (down, across) = part.place, WAYS[part.direction]
            along = ((row + n * down, column + n * across) for n in range(1, self.size + 1))
            names = (f"r{r}c{c}" for r, c in along if min(r, c) > 0 and max(r, c) <= self.size)
            yield {"kind": "little_killer", "cells": " ".join(names), "sum": number}
        elif part.text and not (takes_value and number):
            return
        elif key in SINGLES:
            yield {"kind": SINGLES[key], "cells": named(part.cell)}
        elif key in CELLS:
            yield {"kind": CELLS[key], "cells": cells, **value}
        elif key in LINES:
            yield from ({"kind": LINES[key], "cells": named(*line), **value} for line in part.lines)
        elif key == "arrow":
            for line in part.lines:
                pill = {"pill": cells} if cells != named(*line[:1]) else {}
                yield {"kind": "arrow", "cells": named(*line), **pill}
        elif key == "quadruple" and part.values:
            yield {"kind": "quadruple", "cells": cells, "digits": part.values}
        elif key == "clone":
            yield {"kind": "clone", "cells": cells, "twin": named(*part.clone_cells)}

    def _solution(self) -> dict[str, str]:
        """One that has gaps is no solution."""
        given = self.texts.get("solution", "")
        if isinstance(given, str):
            given = given.split(",") if "," in given else list(given.strip())
        digits = [_number(each) for each in given] if isinstance(given, list) else []
        if len(digits) != self.size**2 or not all(each and each <= self.size for each in digits):
            if any(digits):
                self.remarks.append("the link's solution does not fill the grid, and is left out")
            return {}
        return {"solution": "".join(SYMBOLS[each or 0] for each in digits)}


def _number(value: object) -> int | None:
    text = str(value).strip()
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None
