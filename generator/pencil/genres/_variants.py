"""From a sudoku's `constraints` to its rules, its layers, and the sentences under its grid."""

from collections.abc import Mapping, Sequence
from typing import Any

from generator.pencil import draw
from generator.pencil.board import Board
from generator.pencil.drawing import said
from generator.pencil.formats.entries import CELLS, blaming_entry, check_inside, read_entries
from generator.pencil.formats.notation import Rows
from generator.pencil.genres._constraints import FAMILIES, FUNCTIONS, Cells, Stated, Surroundings
from generator.pencil.phrases import Phrase, phrase
from generator.pencil.rules.base import Rule
from generator.pencil.shapes import faint
from generator.schema import parameters

# A function takes its `cells` as places, and a setter types them as text.
KINDS = {
    kind: [
        key if key.name != "cells" else key._replace(kind=Rows) if key.default is None else CELLS
        for key in parameters(function)[1:]
    ]
    for kind, function in FUNCTIONS.items()
}
WIDER = ("arrow", "clone", "diagonal")
"""These cover cells that their `cells` don't name."""


class Variants:
    def __init__(
        self, given: Sequence[Mapping[str, Any]], board: Board, boxes: list[Cells]
    ) -> None:
        numbered = list(read_entries(given, KINDS, "constraints", board))
        self.entries = [entry for _, entry in numbered]
        self.rules: list[Rule] = []
        self.sentences: list[Phrase] = []
        self.under: list[draw.Layer] = []
        self.over: list[draw.Layer] = []
        self._washes = dict.fromkeys(KINDS, "")
        grid, counts = Surroundings(board, boxes, self.entries), dict.fromkeys(KINDS, 0)
        for number, entry in numbered:
            kind = entry["kind"]
            if kind == "all_given" and not entry["of"]:  # it means those that the puzzle has
                entry["of"] = [
                    each for family in FAMILIES if grid.marked(*family) for each in family
                ]
            with blaming_entry("constraints", number, entry):
                check_inside(entry["cells"], board)
                stated = FUNCTIONS[kind](grid, **{key.name: entry[key.name] for key in KINDS[kind]})
            counts[kind] += 1
            self._state(stated, kind, board.width)
            self._draw(stated, kind, counts[kind], entry["cells"] * (kind not in WIDER))
        washes = "".join(faint(svg) for svg in self._washes.values() if svg)
        self.under.insert(0, draw.Layer(washes, is_clue=False))

    def _state(self, stated: Stated, kind: str, size: int) -> None:
        values = {"least": stated.clue} if kind == "whisper" else {}
        values |= {"most": size} if kind == "sandwich" else {}
        sentence = phrase(f"pencil_variant_{stated.word or kind}", **values)
        for rule in stated.rules:
            rule.sentence = rule.sentence or sentence
            if rule.sentence not in self.sentences:
                self.sentences.append(rule.sentence)
        self.rules += stated.rules

    def _draw(self, stated: Stated, kind: str, number: int, own: Cells) -> None:
        self._washes[kind] += stated.wash
        if stated.under or stated.over or stated.wash:
            cells = [*dict.fromkeys(cell for rule in stated.rules for cell in rule.places)]
            spoken = said(kind, number, own or cells, stated.clue)
            extent = draw.reach([stated.outside or (1, 1)], 12)
            layer = draw.Layer(stated.under or stated.over, spoken, bool(stated.over), extent)
            (self.over if stated.over else self.under).append(layer)
