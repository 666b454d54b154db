"""Text as people save it: any common encoding and line end, read into one clean form."""

import math
import re
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from generator import limits
from generator.errors import InputError, Problem

ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
FOREIGN = r"\0|[^\0-\x7f]{4}"  # which Western text does not have
# Characters that neither HTML nor XML may hold.
UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
BACKSLASH_ADVICE = "put the text between ''' marks, or in a kakuro write / for each \\"


def read_bytes(path: Path | None, most: int = limits.SOURCE_BYTES) -> bytes:
    """A file's bytes, or else standard input's, refused if unreadable or past the limit."""
    name = (path.name or str(path)) if path else "the input"
    try:
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as file:
            data = file.read(min((path and path.stat().st_size) or most, most) + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    if len(data) > most:
        raise InputError(f"{name} is past the limit of {most // 10**6} MB")
    return data


def decode(data: bytes, warnings: list[Problem], file: str = "") -> str:
    """Text with `\\n` line ends. A guess at the encoding adds to `warnings`."""
    from charset_normalizer import from_bytes

    # Every reading is checked whole. It would also score long samples, which slows a big build.
    found = from_bytes(
        data,
        steps=1,
        chunk_size=16,
        threshold=math.inf,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    )
    # Not `best()`, which takes some valid UTF-8 for Windows-1252, and can swap UTF-16's bytes.
    best = min(
        found,
        key=lambda r: (not re.match(r"[\x01-\x7f][^\0]", str(r)), ENCODINGS.index(r.encoding)),
        default=None,
    )
    if not best or best.encoding == "cp1252":
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        if not best or re.search(FOREIGN, str(best)) or not data.decode(errors="ignore").isascii():
            message = "this is neither valid UTF-8 nor Windows-1252; save it as UTF-8"
            raise InputError(Problem(message, file, line))
        message = "this is not UTF-8, so it was read as Windows-1252; save it as UTF-8"
        warnings.append(Problem(message, file, line, "warning"))
    return printable(str(best).replace("\r\n", "\n").replace("\r", "\n"))


def printable(text: str) -> str:
    return UNPRINTABLE.sub("", text)


def parse_toml(text: str) -> dict[str, Any]:
    """A TOML table. Problems carry their line within `text`."""
    import tomllib

    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        lines = text.rstrip().split("\n")
        line = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
        cause = str(error)[: place.start() if place else None]
        message = f"not valid TOML: {cause[:1].lower()}{cause[1:]}"
        if re.search("[“”‘’]", lines[line - 1]):
            message += '; use straight quotes ("), not curly ones'
        elif lines[line - 1].startswith("```"):
            message += "; remove the lines of backticks"
        elif "\N{NO-BREAK SPACE}" in lines[line - 1]:
            message += "; the line has a no-break space, so retype its spaces"
        elif re.search(r"= *[0-9]+\^[0-9]", lines[line - 1]):
            message += '; quote a power, as in "10^3"'
        elif re.search(r"[0-9]\\|\\[0-9]", lines[line - 1]):
            message += f"; {BACKSLASH_ADVICE}"
        elif cause.startswith("Unescaped '\\'"):
            message += "; put text that has a backslash between ''' marks"
        elif cause.startswith(("Invalid value", "Expected '='", "Expected newline")):
            message += '; write name = "text", name = 12 or name = true'
        raise InputError(Problem(message, line=line)) from error
    check_depth(table)
    return table


def check_depth(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise too_deep()
        for item in value.values() if isinstance(value, dict) else value:
            check_depth(item, depth + 1)


def too_deep(line: int = 0) -> InputError:
    return InputError(Problem(f"nesting is past the limit of {limits.NESTING} deep", line=line))


def key_line(text: str, key: str) -> int:
    """The line on which TOML or YAML text sets `key`, or 0."""
    pattern = rf"""^([ \t\[-]*)["']?{re.escape(key)}["']?[ \t]*[=:.\]]"""
    outermost = min(re.finditer(pattern, text, re.MULTILINE), key=lambda m: len(m[1]), default=None)
    return text.count("\n", 0, outermost.start()) + 1 if outermost else 0


def depth_of(text: str, opening: str, closing: str) -> int:
    """How deep the brackets that two patterns match are nested."""
    depth = deepest = 0
    for match in re.finditer(f"({opening})|{closing}", text):
        depth = depth + 1 if match[1] else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest
