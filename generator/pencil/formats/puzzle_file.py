"""The puzzle file: TOML, with a [[puzzles]] table for each puzzle."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from generator.errors import InputError, Problem, gather, within
from generator.pencil.formats.record import Record, label
from generator.schema import REQUIRED, Parameter, bind
from generator.text import BACKSLASH_ADVICE, key_line, parse_toml

LABELS = {
    name: Parameter(name, str, REQUIRED if name == "genre" else "")
    for name in ("genre", "title", "slug", "author")
}
HEADING = re.compile(r"""(?m)^(?=[ \t]*\[\[[ \t]*(?:puzzles|"puzzles"|'puzzles')[ \t]*\]\])""")
# TOML's strings and comments. Group 1 is the inside of a string that may join its lines.
QUOTED = re.compile(
    r'''"""((?:[^"\\]|\\.|"(?!""))*+)"{3,5}|"(?:[^"\\\n]|\\.)*+"'''
    r"""|'''.*?'{3,5}|'[^'\n]*+'|#[^\n]*""",
    re.DOTALL,
)


def read(text: str, file: str) -> list[Record]:
    """Each table is parsed by itself, so that a slip in one leaves the others readable."""
    top, *tables = HEADING.split(text)
    with within(file):
        inline = _inline(top, is_alone=not tables)
    line = key_line(top, "puzzles")
    records = [_record(file, line, "", table) for table in inline]
    line = top.count("\n") + 1
    for source in tables:
        records.append(_record(file, line, source))
        line += source.count("\n")
    return records


def _inline(top: str, is_alone: bool) -> list[dict[str, Any]]:
    """Above the first table may be only comments, or else `puzzles = [{...}]` and no table."""
    values = _parse(top)
    listed = values.get("puzzles")
    if is_alone and isinstance(listed, list) and all(isinstance(each, dict) for each in listed):
        del values["puzzles"]
    for key in values:
        message = f'"{key[:80]}" is outside any puzzle; start each puzzle with a line [[puzzles]]'
        raise InputError(Problem(message, line=key_line(top, key)))
    if is_alone and not listed:
        raise InputError("there is no puzzle here; start each with a line [[puzzles]]")
    return listed or []


def _record(file: str, line: int, source: str, table: dict[str, Any] | None = None) -> Record:
    problems: list[Problem] = []
    with gather(problems, file, line):
        if table is None:
            values = _parse(source)
            table, *others = values.pop("puzzles")
            for key in values:
                message = f'"{key[:80]}" is not a puzzle; start each with a line [[puzzles]]'
                raise InputError(Problem(message, line=key_line(source, key)))
            if others:  # as after a heading spelt with escapes
                raise InputError("write each puzzle's heading as [[puzzles]]")
        own = {key: value for key, value in table.items() if key in LABELS}
        own = {"genre": "", **own} if "link" in table else own
        labels = bind([*LABELS.values()], own, "key", source)
        genre, title, slug, author = (label(labels[key]) for key in LABELS)
        given = {key: value for key, value in table.items() if key not in LABELS}
        return Record(genre, given, title, author, slug, line, source)
    return Record(line=line, source=source, problems=problems)


def _parse(source: str) -> dict[str, Any]:
    values = parse_toml(source)
    check_line_ends(source)
    return values


def check_line_ends(toml: str) -> None:
    r"""Refuse a row that ends as in `16\`, which valid TOML may join to the next."""
    for string in QUOTED.finditer(toml):
        if joined := re.search(r"[0-9]\\[ \t]*\n", string[1] or ""):
            line = toml.count("\n", 0, string.start(1) + joined.start()) + 1
            cause = 'between """ marks, the backslash that ends this line would join it to the next'
            raise InputError(Problem(f"{cause}; {BACKSLASH_ADVICE}", line=line))


def write(puzzles: Iterable[Mapping[str, Any]]) -> str:
    r"""A file of these puzzles. Each is its `genre`, its parameters, and any other `LABELS`.

    >>> print(write([{"genre": "kakuro", "grid": "# 3\\\n\\3 ."}]), end="")
    [[puzzles]]
    genre = "kakuro"
    grid = '''
    # 3\
    \3 .
    '''
    """
    tables = ("".join(f"{key} = {_value(v)}\n" for key, v in each.items()) for each in puzzles)
    return "\n".join(f"[[puzzles]]\n{table}" for table in tables)


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {_value(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    is_rows = isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable()
    if is_rows and "'''" not in value and not HEADING.search(value):
        return "'''\n{}\n'''".format(value.removesuffix("\n"))
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
