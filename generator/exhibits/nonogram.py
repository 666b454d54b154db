"""A nonogram to solve, on screen or on paper. The build proves that it has one solution.

Draw a `picture`, or give the clues of the `rows` and `columns`.

Fields: `rows` and `columns`, the clues; `solution`, as lines of # and .; and `needs_guessing`,
which says that it can't be solved a line at a time.
"""

from collections.abc import Iterator
from typing import Annotated, Any

from generator import identities
from generator.exhibits import Data, InputError, Problem, about
from generator.pencil.exhibit import Settled, blaming_lines, fields, words_of
from generator.pencil.faults import check_solution
from generator.pencil.genres import nonogram as genre
from generator.pencil.setting import Setting, read_solution, with_setting
from generator.pencil.telling import Telling
from generator.puzzles import nonogram_proof as proof
from generator.text import key_line

EXAMPLE = 'picture = """\n.#.#.\n#####\n#####\n.###.\n..#..\n"""'
SPOILERS = ("picture", "solution", "solved", "steps", "hints")

Clues = list[Any] | None


@with_setting
def exhibit(
    picture: Annotated[
        str | list[str] | None, about("Lines of # for a filled square and . for an empty one")
    ] = None,
    rows: Annotated[Clues, about("Each row's runs, as in [[2, 1], [4], []]")] = None,
    columns: Annotated[Clues, about("Each column's runs, from the top")] = None,
    _source: str = "",
    **shared: Any,
) -> Data:
    setting, key = Setting(**shared), "picture" if picture else "rows"
    with blaming_lines({key: None, "solution": setting.solution}, _source):
        if setting.is_twisted or setting.solution:
            puzzle = genre.puzzle(picture, rows, columns)
        if setting.is_twisted:
            found = fields(Settled(genre, "nonogram", puzzle, {key: None}, setting), None)
            squares = [row.replace(" ", "") for row in found["solution"]]
            clues = {"rows": puzzle.rows, "columns": puzzle.columns}
            return found | clues | {"solution": squares, "needs_guessing": False}
        if setting.solution:
            telling = Telling(genre, "nonogram", puzzle)
            check_solution(telling, read_solution(puzzle, setting.solution))
    try:
        if picture and rows is None and columns is None:
            proved = proof.from_picture(picture if isinstance(picture, str) else "\n".join(picture))
        elif not picture and rows is not None and columns is not None:
            proved = proof.from_clues(rows, columns)
        else:
            raise ValueError(proof.EITHER)
    except ValueError as slip:
        raise InputError(Problem(str(slip), line=key_line(_source, key))) from slip
    return {
        "rows": proved.puzzle.rows,
        "columns": proved.puzzle.columns,
        "solution": proved.solution,
        "needs_guessing": proved.needs_guessing,
        **setting.credits,
    }


def puzzle_identity(data: Data) -> list[str]:
    return identities.nonogram(data["solution"])


def review(data: Data) -> Iterator[Problem]:
    if data["needs_guessing"]:
        yield Problem(proof.GUESSING, severity="warning")


def text(data: Data) -> str:
    """The clues, as TOML that the command reads, with any solution as a comment."""
    lines = [f"# {line}" for words in words_of(data) for line in words.splitlines()]
    lines += [f"{key} = {[list(clue) for clue in data[key]]}" for key in ("rows", "columns")]
    if data["solution"]:
        lines += ["", "# Solution:", *(f"#   {row}" for row in data["solution"])]
    return "\n".join(lines)
