"""Crosswords in Across Lite's .puz files and its text form, through the library puzpy."""

import struct
from typing import TYPE_CHECKING

from generator import limits
from generator.errors import InputError
from generator.pencil.formats.crossword_text import as_square
from generator.pencil.formats.record import Record, label

if TYPE_CHECKING:
    from puz import Puzzle  # type: ignore[import-untyped]

MAGIC, TEXT_MAGIC = b"ACROSS&DOWN", "<ACROSS PUZZLE"
# A file says that it is Latin-1, but the programs that write one use Windows' quotes and dashes.
WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


def read(content: bytes | str) -> Record:
    import puz

    try:
        return _record(puz.load(content) if isinstance(content, bytes) else puz.load_text(content))
    except (puz.PuzzleFormatError, struct.error, ValueError, LookupError) as error:
        cause = "its checksums don't match" if "checksum" in str(error) else "it can't be read"
        raise InputError(f"this is no Across Lite crossword, or it is damaged: {cause}") from None


def _record(puzzle: "Puzzle") -> Record:
    import puz

    if puzzle.puzzletype == puz.PuzzleType.Diagramless:
        raise InputError("this crossword is diagramless, and showing its grid would give it away")
    if puzzle.solution_state == puz.SolutionState.Locked:
        raise InputError("this crossword's solution is locked; unlock it with its key, and save it")
    if puzzle.solution_state != puz.SolutionState.Unlocked or not puzzle.solution.strip(".-X"):
        raise InputError("this crossword holds no solution; ask its setter for a copy that does")
    width, height = puzzle.width, puzzle.height
    if max(width, height) > limits.PENCIL_SIDE:
        raise InputError(f"this crossword is past the limit of {limits.PENCIL_SIDE} squares a side")
    squares = [*puzzle.solution]
    if len(squares) != width * height:
        raise InputError(
            f"its grid has {len(squares)} squares, but its size is {width} by {height}"
        )
    rebus = puzzle.rebus()
    for index in rebus.get_rebus_squares():
        squares[index] = rebus.get_rebus_solution(index) or squares[index]
    remarks: list[str] = []
    for index, answer in enumerate(squares):
        where, is_block = f"r{index // width + 1}c{index % width + 1}", puz.is_blacksquare(answer)
        squares[index] = "#" if is_block else as_square(answer.translate(WINDOWS), where, remarks)
    for index in puzzle.markup().get_markup_squares(puz.GridMarkup.Circled):
        squares[index] += "@" * (squares[index] != "#")
    across, down = puz.get_grid_numbering(puzzle.solution, width, height)
    if len(puzzle.clues) != len(across) + len(down):
        counts = f"{len(puzzle.clues)} clues, but {len(across) + len(down)} entries"
        raise InputError(f"this crossword has {counts}, so they can't be matched")
    given: dict[str, object] = {
        way: {str(entry.number): _clean(puzzle.clues[entry["clue_index"]]) for entry in entries}
        for way, entries in (("across", across), ("down", down))
    }
    given["grid"] = [" ".join(squares[n : n + width]) for n in range(0, len(squares), width)]
    if note := "\n".join(filter(None, map(_clean, [*puzzle.notes.splitlines(), puzzle.copyright]))):
        given["note"] = note
    title, author = _clean(puzzle.title), setter(_clean(puzzle.author))
    return Record("crossword", given, title, author, remarks=remarks)


def setter(byline: str) -> str:
    """
    >>> setter("By Ann"), setter("Byron")
    ('Ann', 'Byron')
    """
    return byline[3:] if byline.lower().startswith("by ") else byline


def _clean(text: str) -> str:
    return label(text.translate(WINDOWS))
