"""One puzzle from a `link` or a `file`, of whichever genre it is, with its title and author.

It takes that genre's parameters too, which go over what was read.

Fields: those of its genre, such as `solution`.
"""

from typing import Annotated

from generator.exhibits import Data, File, InputError, Problem, about
from generator.pencil.formats import files, links

EXAMPLE = 'link = "https://puzz.link/p?slither/3/3/g710dg"'


def exhibit(
    link: Annotated[str, about("From puzz.link or f-puzzles, or SudokuPad's for f-puzzles")] = "",
    file: Annotated[
        File | None, about("Sudoku, .non, .puz, .ipuz or TOML, with one puzzle")
    ] = None,
) -> Data:
    """It only reads. generator/figures/elsewhere.py then asks the puzzle's own genre."""
    warnings: list[Problem] = []
    if bool(link) == bool(file):
        raise InputError('give either a "link" or a "file"')
    record, *others = files.read(file.content, file.name, warnings) if file else [links.read(link)]
    if others:
        raise InputError(
            f'this file has {len(others) + 1:,} puzzles; give it to a gallery as "from"'
        )
    return {"record": record, "warnings": warnings}
