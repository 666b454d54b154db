"""Nonograms. Their exhibit describes the parameters."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from generator import identities
from generator.pencil.choices import Choices, union
from generator.pencil.formats import puzzlink
from generator.pencil.formats.notation import blaming
from generator.pencil.kit import Board, Place, Puzzle, Rule, Runs, Shading, Slip, Solution, draw
from generator.pencil.phrases import phrase
from generator.pencil.rules.base import Finding, RulePart, broken
from generator.pencil.rules.machines import Machine
from generator.puzzles.nonogram import Clue, deduce
from generator.puzzles.nonogram_proof import EITHER, read_clues, read_picture

EXAMPLE = 'picture = "##.# / .### / ..#. / ###."'
RELEASED_WORDS = {"rules": "nonogram_rule", "line_rule": "nonogram_broken"}
RELEASED_WORDS |= {f"line_{case}": f"nonogram_{case}" for case in ("fills", "empties", "done")}


def puzzle(
    picture: str | list[str] | None = None,
    rows: list[Any] | None = None,
    columns: list[Any] | None = None,
) -> "Griddler":
    with blaming("picture" if picture else "rows"):
        if picture and rows is None and columns is None:
            read, squares = read_picture(
                picture if isinstance(picture, str) else "\n".join(picture)
            )
        elif not picture and rows is not None and columns is not None:
            read, squares = read_clues(rows, columns), ""
        else:
            raise Slip(EITHER)
    stated = Griddler(read.rows, read.columns)
    if squares:
        stated.own_solution = [squares[where] for where, _ in read.lines[: len(read.rows)]]
    return stated


def restored(data: Mapping[str, Any]) -> tuple[Puzzle, Solution]:
    """From its exhibit's fields."""
    stated = Griddler(data["rows"], data["columns"])
    squares = (int(square == "#") for square in "".join(data.get("solution") or ""))
    return stated, dict(zip(stated.board.cells, squares, strict=False))


class Griddler(Puzzle):
    def __init__(self, rows: Sequence[Clue], columns: Sequence[Clue]) -> None:
        self.rows, self.columns, board = rows, columns, Board(len(rows), len(columns))
        rules = [
            ClueLine(kind, number, *line)
            for kind, *both in (("row", board.rows, rows), ("column", board.columns, columns))
            for number, line in enumerate(zip(*both, strict=True), 1)
        ]
        layers = [draw.grid(board), draw.guides(board), draw.margins(rows, columns)]
        super().__init__(board, Shading(board.cells, blank="cross"), rules, layers)

    def identity(self, solution: Solution) -> list[str]:
        return identities.nonogram([row.replace(" ", "") for row in self.spell(solution)])

    def link(self, drawing: list[dict[str, Any]], texts: dict[str, str]) -> str | None:
        clues = {"rows": self.rows, "columns": self.columns}
        return None if drawing or "extra_rules" in texts else puzzlink.write("nonogram", clues)

    def playing(self) -> dict[str, Any]:
        """Readers' marks are saved under this `identity`: the text of the released table."""
        top, side = (
            ["".join(f"{run} " for run in clue or [0]) for clue in clues]
            for clues in (self.columns, self.rows)
        )
        return {"identity": "\n".join(["", "".join(top), "", *side, "\n"]), "straight": True}


class ClueLine(Runs):
    """A row or column, whose hints name the squares that they fill."""

    def __init__(self, kind: str, number: int, cells: list[Place], clue: Clue) -> None:
        y, x = cells[0]
        super().__init__("line", cells, clue, (y, -1) if kind == "row" else (-1, x))
        self.facts["line"] = phrase(f"nonogram_{kind}", number=number)

    def parts(self, choices: Choices, rules: Sequence[Rule]) -> Iterator[RulePart]:
        (machine,) = super().parts(choices, rules)
        assert isinstance(machine, Machine)
        yield Fitting(self, choices, machine.places, machine.automaton, ())


class Fitting(Machine):
    """Hints give the line that fills most squares, and cross some out only when none fills any."""

    rule: ClueLine
    cost = 250

    def deduce(self, alive: int, sure: int) -> Finding | None:
        if (mine := alive & self.watches) not in self._known:
            self._known[mine] = self._find(mine)
        return self._known[mine]

    def _find(self, mine: int) -> Finding | None:
        size = self.choices.size
        before = "".join("?.#?"[(mine >> p & 1) + (mine >> p + size & 1) * 2] for p in self.places)
        if (after := deduce(before, tuple(self.rule.runs))) is None:
            return broken(self.watches, self.look)
        rest = "done" if before.count("#") == sum(self.rule.runs) else "empties"
        for mark, case, shift, extra in (("#", "fills", 0, size), (".", rest, size, 0)):
            squares = zip(self.places, before, after, strict=True)
            if found := union(1 << place for place, was, now in squares if was != now == mark):
                worth = found.bit_count() + extra
                return Finding(case, found << shift, self.watches, self.look, worth)
        return None

    def words(self, finding: Finding, alive: int) -> tuple[str, dict[str, object]]:
        found = self.choices.where(finding.struck)
        numbers = [n for n, place in enumerate(self.places, 1) if found >> place & 1]
        squares = {"squares": _spans(numbers), "count": len(numbers)}
        return finding.case, {**self.rule.facts, **squares}


def _spans(numbers: list[int]) -> str:
    """
    >>> _spans([2, 3, 4, 5, 9])
    '2–5, 9'
    """
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda e: e[1] - e[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
