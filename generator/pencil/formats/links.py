"""Tell which site a link is from, and read the puzzle that it holds. Nothing is fetched."""

import re
from collections.abc import Iterator

from generator.errors import InputError, Problem
from generator.pencil.formats import fpuzzles, puzzlink
from generator.pencil.formats.record import Record
from generator.text import key_line

LINK = r"(?:https?://|(?:[\w-]{1,63}\.){1,4}[a-z]{2,10}/)"
SIGN = re.compile(rf"(?im)^[ \t<\"]*{LINK}")
LONG = (
    "open it, and copy the long link that holds the puzzle: in f-puzzles, from Export and then"
    ' "Open With Link"; in puzz.link, from File and then "Export URL"'
)


def read(link: str) -> Record:
    link = link.strip().strip('<>"')
    if re.search(r"[\s,;|][<\"]*https?://\S++.*?[\s,;|][<\"]*https?://", f" {link}"):
        raise InputError("there are two links here; give each a line or a figure of its own")
    if packed := fpuzzles.packed_in(link):
        return fpuzzles.read(packed)
    if puzzlink.is_link(link):
        return puzzlink.read(link)
    if re.search(r"(?i)[/=](?:scl|ctc)[\w+/%]{30}", link):
        cause = "this link is in SudokuPad's own format, which holds a drawing and no constraints"
        raise InputError(f"{cause}; copy the link from f-puzzles, or one that has /fpuzzles in it")
    if re.search("(?i)penpa", link):
        raise InputError(
            "a Penpa link holds a drawing and no genre; copy a puzz.link or f-puzzles one"
        )
    if digits := re.search(r"(?<![\d.])[\d.]{81}(?![\d.])", link):
        cause = "this link is not from a site that we read, and may have rules beside its digits"
        raise InputError(f'{cause}; for a plain sudoku, give grid = "{digits[0]}"')
    raise InputError(f'"{link[:60]}" holds no puzzle, and nothing is fetched; {LONG}')


def listed(text: str) -> Iterator[Record]:
    """One link to a line. A line that starts with # is a comment, as is " # ..." after a link."""
    for number, line in enumerate(text.split("\n"), 1):
        if link := re.sub(r"(?:^|\s)#.*", "", line).strip():
            yield _or_its_problems(link, number)._replace(line=number)


def followed(record: Record) -> Record:
    """A table of a puzzle file may have a `link`. Its other keys go over what that holds."""
    if "link" not in record.given:
        return record
    own, line = dict(record.given), record.line + max(key_line(record.source, "link") - 1, 0)
    linked = _or_its_problems(str(own.pop("link")), line)
    if linked.genre and record.genre not in ("", "pencil", linked.genre):
        cause = f'this link holds a {linked.genre}, but "genre" is "{record.genre}"'
        linked = linked._replace(problems=[Problem(cause, line=line)])
    return linked._replace(
        given={**linked.given, **own},
        title=record.title or linked.title,
        author=record.author or linked.author,
        slug=record.slug,
        line=record.line,
        source=record.source,
    )


def _or_its_problems(link: str, line: int) -> Record:
    try:
        return read(link)
    except InputError as error:
        return Record(problems=[problem._replace(line=line) for problem in error.problems])
