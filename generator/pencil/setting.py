"""What a setter may add to a puzzle of any genre: rules of their own, a solution, and credits."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from generator import limits
from generator.pencil.board import EAST, SOUTH, Board, Place, go, name, sides
from generator.pencil.formats.notation import Rows, Slip, read_grid, slip
from generator.pencil.formats.record import label
from generator.pencil.marks import Lines, Marks, Solution
from generator.pencil.puzzle import Puzzle
from generator.schema import about
from generator.text import printable

Function = TypeVar("Function", bound=Callable[..., Any])


class Setting(NamedTuple):
    extra_rules: Annotated[str, about("Rules of your own, in Markdown")] = ""
    solution: Annotated[Rows | None, about("The setter's, which is checked")] = None
    drawing: Annotated[list[dict[str, Any]] | None, about("Lines, shapes and text to add")] = None
    title: Annotated[str, about("Shown above the grid")] = ""
    author: Annotated[str, about("Shown above the grid")] = ""
    note: Annotated[str, about("Plain text under the grid")] = ""

    @property
    def is_twisted(self) -> bool:
        return bool(self.extra_rules.strip() or self.drawing)

    @property
    def credits(self) -> dict[str, str]:
        """As fields, but only those that are given."""
        texts = label(self.title), label(self.author), printable(self.note).strip()
        return {k: text for k, text in zip(("title", "author", "note"), texts, strict=True) if text}


def with_setting(exhibit: Function, without: str = "") -> Function:
    """Declare the parameters of `Setting`, which an exhibit then takes as keywords."""
    signature, hints = inspect.signature(exhibit), get_type_hints(Setting, include_extras=True)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    shared = [key for key in Setting._fields if key not in (*signature.parameters, without)]
    keyword, defaults = inspect.Parameter.KEYWORD_ONLY, Setting._field_defaults
    more = [inspect.Parameter(key, keyword, default=defaults[key]) for key in shared]
    vars(exhibit).update(__signature__=inspect.Signature([*own, *more]), shared=shared)
    exhibit.__annotations__ |= {key: hints[key] for key in shared}
    return exhibit


def read_cells(text: Rows, board: Board) -> dict[Place, str]:
    """Each cell of a solution, as it was typed."""
    side = max(board.height, board.width, limits.PENCIL_SIDE)
    shape, cells = read_grid(text, str, "", "solution", blanks=("",), most=side)
    if shape != board:
        sizes = [f"{each.height} rows of {each.width}" for each in (shape, board)]
        raise Slip(f'"solution" has {sizes[0]} cells, but the puzzle has {sizes[1]}', "solution")
    return {cell: cells.get(cell, ".") for cell in board.cells}


def read_solution(puzzle: Puzzle, text: Rows) -> Solution:
    """The opposite of `Puzzle.spell`. A cell that is a clue may show that clue."""
    marks, cells = puzzle.marks, read_cells(puzzle.as_rows(text), puzzle.board)
    if isinstance(marks, Lines):
        return read_lines(marks, cells)
    solution = {}
    for at in marks.places:
        values = {str(puzzle.spell_cell(defaultdict(int, {at: v}), at)): v for v in marks.values}
        typed = "." if cells[at] == "-" else cells[at]
        if at in marks.given and values.get(typed, marks.given[at]) != marks.given[at]:
            raise slip(at, f'is "{typed}", which is not what the puzzle gives there', "solution")
        if typed not in values and at not in marks.given:
            known = (
                [*values] if len(values) < 3 else [f"{min(marks.values)} to {max(marks.values)}"]
            )
            raise slip(at, f'is "{typed[:20]}", but must be {" or ".join(known)}', "solution")
        solution[at] = marks.given.get(at, values.get(typed, 0))
    return solution


def read_lines(marks: Lines, cells: Mapping[Place, str]) -> Solution:
    """From bridges drawn in cells, from the ways that lines take, or from areas that they part."""
    if marks.look == "bridge":
        return {at: _bridges(marks.ends[at], cells) for at in marks.places}
    typed = {cell: text.strip(".-") for cell, text in cells.items()}
    is_along = all(ends[0][0] % 2 == 0 for ends in marks.ends.values())
    if is_along and (marks.look == "wall" or any(text.strip("nesw") for text in typed.values())):
        beside = {
            at: [go(at, EAST if at[0] % 2 else SOUTH, n) for n in (-1, 1)] for at in marks.places
        }
        return {at: int(typed.get(a, "") != typed.get(b, "")) for at, (a, b) in beside.items()}
    taken: Solution = {}
    for cell, text in typed.items():
        if text.strip("nesw") or len({*text}) != len(text):
            raise slip(cell, f'is "{text[:20]}", but must be ways such as "es", or .', "solution")
        for way, edge in zip("nesw", sides(cell), strict=True):
            has = int(way in text)
            if taken.setdefault(edge, has) != has or (has and edge not in marks.ends):
                raise slip(cell, f"does not agree with what lies {name(edge)}", "solution")
    return {at: taken.get(at, 0) for at in marks.places}


def _bridges(ends: tuple[Place, Place], cells: Mapping[Place, str]) -> int:
    start, end = sorted(ends)
    way, signs = (EAST, "-=") if start[0] == end[0] else (SOUTH, "|H")
    span = [go(start, way, n) for n in range(2, sum(end) - sum(start), 2)]
    if not span:
        raise slip(start, "touches another island, so their bridges can't be written", "solution")
    counts = {signs.find(cells[cell]) + 1 for cell in span}
    return 0 if 0 in counts else max(counts)


def sealed(salt: str, solved: Sequence[tuple[Marks, Solution]]) -> dict[str, str]:
    """What tells the player a finished grid, without showing one. See static/js/pencil-seal.js."""
    values = (
        ",".join(str(solution.get(at, 0)) for at in marks.places) for marks, solution in solved
    )
    return seal(salt, ";".join(values))


def seal(salt: str, text: str) -> dict[str, str]:
    return {"salt": salt[:12], "hash": sha256(f"{salt[:12]}:{text}".encode()).hexdigest()}
