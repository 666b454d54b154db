"""Find the code and maths in some old Markdown, and set them aside while the rest is rewritten."""

import re
from collections.abc import Iterator

from generator.markup.syntax import blocks, spans

LITERAL = r"<(?P<literal>pre|code|script|style|textarea)\b.*?</(?P=literal)>"
# A piece of TeX that may hold a dollar. Markdown needs a price written as \\$5.
PIECE = rf"{spans.TEXT}|\\\\\$(?=[\d,\\])|\\."
# Our own spans, and then the looser delimiters of MathJax and KaTeX, which allow spaces inside a
# dollar and doubled backslashes. A match's `lastgroup` is its kind.
SPAN = re.compile(
    rf"{spans.CODE}|{spans.QUOTED}|{spans.BARE}|(?P<comment>{spans.COMMENT})|{LITERAL}"
    r"|(?P<address>(?<=\]\()[^\s()$]*\$[^\s()]*(?=\))|https?://[^\s<>(){}\[\]]+)"
    rf"|\$\$(?P<double>(?:{PIECE}|[^$\\\x02])++)\$\$"
    rf"|(?P<a>\\\\?)\((?P<round>(?:[^\n]|{spans.SOFT_BREAK}){{1,2000}}?)(?P=a)\)"
    r"|(?P<b>\\\\?)\[(?P<square>[^\x02]{1,5000}?)(?P=b)\]"
    r"|(?P<dollar>\\\\\$)|(?P<stray>\$(?=\$[^\s$]))|\\."
    rf"|\$(?P<single>(?:{PIECE}|[^$\\`\x02\n]|{spans.SOFT_BREAK}){{1,2000}}+)\$",
    re.DOTALL,
)
SLOT = re.compile("\x02(\\d+)\x03")


def listings(text: str) -> Iterator[tuple[range, bool]]:
    """The lines of each block of code, counted from 0, and whether it has fences."""
    for block in blocks.walk(blocks.parse(text, 1, [])):
        if block.kind == "fence":
            yield range(block.lines.start - 1, block.lines.stop - 1), block.line in block.lines


def code_lines(text: str) -> set[int]:
    return {index for lines, _ in listings(text) for index in lines}


def is_literal(text: str) -> list[bool]:
    """For each character, whether it is in code or maths."""
    code = code_lines(text)
    lines = text.split("\n")
    rest = "\n".join("\0" * len(line) if i in code else line for i, line in enumerate(lines))

    def blank(span: re.Match[str]) -> str:
        is_maths = span.lastgroup in ("double", "round", "quoted", "bare")
        is_maths |= span.lastgroup == "single" and "\n" not in span[0]
        return "\0" * len(span[0]) if is_maths or span["code"] or span["literal"] else span[0]

    return [character == "\0" for character in SPAN.sub(blank, rest)]


class Shelf:
    """Holds pieces of text, and gives a slot to stand for each."""

    def __init__(self) -> None:
        self.pieces: list[str] = []

    def put(self, piece: str) -> str:
        self.pieces.append(self.restore(piece))
        return f"\x02{len(self.pieces) - 1}\x03"

    def put_listings(self, text: str) -> str:
        lines = text.split("\n")
        for span, _ in reversed(list(listings(text))):
            first = lines[span.start]
            indent = first[: len(first) - len(first.lstrip(" \t>"))]
            piece = "\n".join(lines[span.start : span.stop])[len(indent) :]
            lines[span.start : span.stop] = [indent + self.put(piece)]
        return "\n".join(lines)

    def restore(self, text: str) -> str:
        return SLOT.sub(lambda slot: self.pieces[int(slot[1])], text)
