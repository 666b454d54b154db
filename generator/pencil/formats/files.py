"""The one way from a file's bytes, or a link, to puzzles. A form is known by what it holds."""

import re
from collections.abc import Iterator

from generator.errors import InputError, Problem
from generator.pencil.formats import across_lite, ipuz, links, non, puzzle_file, sudoku_text
from generator.pencil.formats.record import Record
from generator.text import decode

TOML = re.compile(r"(?m)^[ \t]*(?:\[\[[ \t]*\W?[A-Za-z]|[A-Za-z_]+[ \t]*=[ \t]*[\"'\[\w])")
FORMS = "a puzzle file, links, sudoku, .non, .puz or .ipuz"


def read(content: bytes, file: str, warnings: list[Problem]) -> list[Record]:
    """Raises InputError only for a fault of the whole file. Each puzzle carries its own."""
    try:
        records = list(_records(content, file, warnings))
    except InputError as error:
        raise InputError(*(p.at(file) for p in error.problems)) from error
    if not records:
        raise InputError(
            Problem(f"there is no puzzle here; the forms that are read are {FORMS}", file, 1)
        )
    return [each._replace(problems=[p.at(file) for p in each.problems]) for each in records]


def _records(content: bytes, file: str, warnings: list[Problem]) -> Iterator[Record]:
    suffix = file.lower().rpartition(".")[2]
    if suffix == "puz" or (across_lite.MAGIC + b"\0") in content[:1000]:
        yield across_lite.read(content)
        return
    text = decode(content, warnings, file)
    if suffix == "ipuz" or ipuz.SIGN.match(text):
        yield ipuz.read(text)
    elif text.lstrip().startswith(across_lite.TEXT_MAGIC):
        yield across_lite.read(text)
    elif suffix == "toml" or puzzle_file.HEADING.search(text):
        yield from map(links.followed, puzzle_file.read(text, file))
    elif suffix == "non" or non.SIGN.search(text):
        yield from non.read(text)
    elif links.SIGN.search(text):
        yield from links.listed(text)
    elif TOML.search(text):
        yield from map(links.followed, puzzle_file.read(text, file))
    else:
        yield from sudoku_text.collection(text)
