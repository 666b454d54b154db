"""Cut Markdown into blocks by GitHub's rules, keeping the line on which each starts.

Python-Markdown nests lists only by four spaces, wants a blank line before each block and knows
no line numbers. So containers and fences are found here, and it renders the prose inside them.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from generator import limits
from generator.errors import Problem, unknown
from generator.text import too_deep

SPOILERS = ("hint", "solution")
BLOCK_TAGS = (
    "address|article|aside|blockquote|caption|center|col|colgroup|dd|details|dialog|div|dl|dt"
    "|fieldset|figcaption|figure|footer|form|h[1-6]|header|hr|iframe|legend|li|link|main|menu|nav"
    "|ol|optgroup|option|p|search|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
COLONS = re.compile(r"(:{3,}+|::(?=\s*(?:hint|solution)\b))\s*(\w*)(.*)", re.IGNORECASE)
ANY_SPOILER = re.compile(r"^[\s>]*(?::::+\s*(?:hint|solution)|(?:```+|~~~+)\s*answer)", re.I | re.M)
HEADING = re.compile(r"(#{1,6})(?:[ \t]+(.*)|$)")
UNDERLINE = re.compile(r"(=+|-+)[ \t]*$")
RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
MARKER = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])(?=[ \t]|$)")
NOTE = re.compile(r"\[\^([^\]\s]+)\]:[ \t]*(.*)")
DELIMITERS = re.compile(r"(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*$")
RAW = re.compile(r"<(?:(pre|script|style|textarea)(?=[\s>]|$)|!--)", re.IGNORECASE)
HTML = re.compile(rf"</?(?:{BLOCK_TAGS})(?=[\s>]|/>|$)", re.IGNORECASE)
LONE_TAG = re.compile(r"""</?[a-zA-Z][a-zA-Z0-9-]*+(?:\s(?:"[^"]*"|'[^']*'|[^'"<>])*+)?/?>\s*$""")


@dataclass
class Block:
    kind: Literal[
        "prose", "heading", "rule", "html", "fence", "quote", "list", "item", "spoiler", "note"
    ]
    line: int
    text: str = ""
    info: str = ""
    """A fence's words, a heading's #s, a list's marker, a spoiler's kind or a note's label."""
    children: list["Block"] = field(default_factory=list)
    loose: bool = False
    """Whether blank lines part its children."""


def parse(text: str, first_line: int, problems: list[Problem]) -> list[Block]:
    return _Parser(text.split("\n"), first_line, 0, problems).fill(Block("item", 0)).children


def walk(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children)


def lines_with(blocks: list[Block], pattern: str) -> list[int]:
    """The lines, outside fences, on which a pattern matches."""
    return [
        block.line + block.text.count("\n", 0, match.start())
        for block in walk(blocks)
        if block.kind != "fence"
        for match in re.finditer(pattern, block.text)
    ]


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip(" \t"))].expandtabs(4))


def _dedent(line: str, columns: int) -> str:
    index = width = 0
    while width < columns and line[index : index + 1] in (" ", "\t"):
        width += 1 if line[index] == " " else 4 - width % 4
        index += 1
    return " " * max(width - columns, 0) + line[index:]


def _interrupts(line: str) -> bool:
    """Whether a line ends the paragraph before it."""
    text = line.lstrip(" \t")
    if not text.strip() or COLONS.match(text):
        return True
    if text[0].isalpha() or _indent(line) > 3:
        return False
    if (marker := MARKER.match(text)) and text[marker.end() :].strip():
        return marker[1] in (None, "1")
    return text[0] == ">" or any(p.match(text) for p in (FENCE, HEADING, RULE, NOTE, RAW, HTML))


class _Parser:
    def __init__(self, lines: list[str], first: int, depth: int, problems: list[Problem]) -> None:
        self.lines = lines
        self.first = first
        self.depth = depth
        self.problems = problems
        self.at = 0

    @property
    def line(self) -> int:
        return self.first + self.at

    def fill(self, parent: Block, until_colons: bool = False) -> Block:
        """Read blocks into `parent`, to the end of the lines or of its ::: block."""
        if self.depth > limits.NESTING:
            raise too_deep(parent.line)
        after_blank = False
        while self.at < len(self.lines):
            text = self.lines[self.at].strip()
            if not text:
                after_blank = bool(parent.children)
                self.at += 1
            elif re.fullmatch(":{3,}", text):
                self.at += 1
                if until_colons:
                    return parent
                self.complain("this ::: closes nothing; open with ::: hint or ::: solution", -1)
            else:
                parent.loose |= after_blank
                after_blank = False
                parent.children.append(self.block())
        if until_colons:
            message = f'"::: {parent.info}" is never closed; end it with a line of :::'
            self.problems.append(Problem(message, line=parent.line))
        return parent

    def complain(self, message: str, offset: int = 0) -> None:
        self.problems.append(Problem(message, line=self.line + offset))

    def nest(self, block: Block, lines: list[str]) -> Block:
        return _Parser(lines, block.line, self.depth + 1, self.problems).fill(block)

    def take(self, wanted: Callable[[str], object]) -> list[str]:
        """This line and the wanted ones after it, less any blank ones at the end."""
        start = end = self.at
        for index in range(start + 1, len(self.lines)):
            if not wanted(self.lines[index]):
                break
            end = index if self.lines[index].strip() else end
        self.at = end + 1
        return self.lines[start : self.at]

    def block(self) -> Block:
        line, number = self.lines[self.at], self.line
        text = line.lstrip(" \t")
        if _indent(line) > 3:
            lines = self.take(lambda line: _indent(line) > 3 or not line.strip())
            code = "\n".join(_dedent(line, 4) for line in lines)
            return self.unfolded(Block("fence", number - 1, code), "indented as code", 1)
        if match := FENCE.match(text):
            return self.fence(match[1], match[2].strip(), _indent(line))
        if match := COLONS.match(text):
            return self.spoiler(*match.groups())
        if match := HEADING.match(text):
            self.at += 1
            title = (match[2] or "").strip()
            closed = title.rstrip("#")
            return Block("heading", number, title if closed[-1:].strip() else closed, match[1])
        if RULE.match(text):
            self.at += 1
            return Block("rule", number)
        if text[0] == ">":
            return self.nest(Block("quote", number), self.contents(_unquote(line) or "", _unquote))
        if MARKER.match(text):
            return self.items()
        if match := NOTE.match(text):
            lines = self.contents(match[2], lambda line: _inside(line, 2, 4))
            return self.nest(Block("note", number, info=match[1]), lines)
        return self.html(text) or self.maths(text) or self.prose()

    def unfolded(self, block: Block, where: str, offset: int = 0) -> Block:
        """A spoiler inside this block would be published as it stands."""
        if found := ANY_SPOILER.search(block.text):
            line = block.line + offset + block.text.count("\n", 0, found.end())
            message = f"this spoiler is {where}, so it would be published unfolded"
            self.problems.append(Problem(message, line=line))
        return block

    def fence(self, mark: str, info: str, indent: int) -> Block:
        block = Block("fence", self.line, info=info)
        closing = re.compile(rf" {{0,3}}{mark}{mark[0]}*\s*$")
        rest = range(self.at + 1, len(self.lines))
        end = next((index for index in rest if closing.match(self.lines[index])), rest.stop)
        block.text = "\n".join(_dedent(line, indent) for line in self.lines[rest.start : end])
        self.at = end + 1
        if end == rest.stop:
            message = f"this fence is never closed; end it with a line of {mark}"
            self.problems.append(Problem(message, line=block.line, severity="warning"))
            block.text = block.text.rstrip("\n")
        # A forgotten closing line lets the next fence's close this one, with all between.
        quotes_markdown = mark != "```" or info.lower() in ("", "markdown", "md", "text")
        if end == rest.stop or not quotes_markdown or re.search(f"(?m)^ *{mark}", block.text):
            self.unfolded(block, f"inside the fence that opens on line {block.line}", 1)
        return block

    def spoiler(self, colons: str, kind: str, title: str) -> Block:
        if colons == "::":
            self.complain(f'write three colons: "::: {kind}"')
        elif kind.lower() not in SPOILERS:
            self.complain(unknown("::: block", kind or title.strip(), SPOILERS))
        block = Block("spoiler", self.line, title.strip(' \t:"'), kind.lower())
        self.at += 1
        self.depth += 1
        self.fill(block, until_colons=True)
        self.depth -= 1
        return block

    def contents(self, first: str, inside: Callable[[str], str | None]) -> list[str]:
        """A container's lines, without its own marks. A paragraph may run on without them."""
        lines = [first]
        for index in range(self.at + 1, len(self.lines)):
            line = self.lines[index]
            if (inner := inside(line)) is None:
                text, last = line.lstrip(), lines[-1].lstrip("> \t")
                ended = not last or any(p.match(last) for p in (FENCE, HEADING, RULE, COLONS))
                if ended or _interrupts(line) or (MARKER.match(text) and _indent(line) < 4):
                    break
                inner = line
            lines.append(inner)
        while len(lines) > 1 and not self.lines[self.at + len(lines) - 1].strip():
            lines.pop()
        self.at += len(lines)
        return lines

    def items(self) -> Block:
        block = Block("list", self.line)
        index = self.at
        while index < len(self.lines):
            line = self.lines[index]
            text = line.lstrip(" \t")
            marker = MARKER.match(text)
            if not text.strip():
                index += 1
                continue
            if not marker or _indent(line) > 3 or RULE.match(text):
                break
            block.info = block.info or marker[0]
            if marker[0][-1] != block.info[-1]:
                break
            after_blank, self.at = index > self.at, index
            item = self.item(_indent(line), marker[0], text[marker.end() :])
            block.loose |= after_blank or item.loose
            block.children.append(item)
            index = self.at
        return block

    def item(self, indent: int, marker: str, rest: str) -> Block:
        start = indent + len(marker)
        rest = " " * start + rest
        width = _indent(rest) if rest.strip() and _indent(rest) <= start + 4 else start + 1

        def inside(line: str) -> str | None:
            # GitHub wants three spaces under "1.", but whoever types two means to nest.
            return _inside(line, indent + 2 if MARKER.match(line.lstrip()) else width, width)

        return self.nest(Block("item", self.line), self.contents(_dedent(rest, width), inside))

    def html(self, text: str) -> Block | None:
        number = self.line
        if raw := RAW.match(text):
            closing = f"</{raw[1].lower()}>" if raw[1] else "-->"
            rest = range(self.at, len(self.lines))
            end = next((i for i in rest if closing in self.lines[i].lower()), None)
            if end is None:
                self.complain(f"this HTML is never closed; end it with {closing}")
            self.at = rest.stop if end is None else end + 1
            lines = self.lines[rest.start : self.at]
        elif HTML.match(text) or LONE_TAG.match(text):
            lines = self.take(lambda line: line.strip() and not COLONS.match(line.lstrip()))
        else:
            return None
        return self.unfolded(Block("html", number, "\n".join(lines)), "inside raw HTML")

    def maths(self, text: str) -> Block | None:
        """$$ on to a line that ends in $$, whatever the lines between look like."""
        if text.startswith("$$"):
            for index in range(self.at, len(self.lines)):
                line = text[2:] if index == self.at else self.lines[index]
                if line.count("$$") == 1 and line.rstrip().endswith("$$"):
                    tex = "\n".join(self.lines[self.at : index + 1]).strip()[2:-2]
                    block, self.at = Block("fence", self.line, tex, "math"), index + 1
                    return block
                if "$$" in line:
                    return None
                if index > self.at and (not line.strip() or ":::" in line):
                    break
            if text.strip() == "$$":
                self.complain("this maths is never closed; end it with $$, with no blank line")
        return None

    def prose(self) -> Block:
        """A paragraph, a table or an underlined heading."""
        block, start = Block("prose", self.line), self.at
        is_table = self.starts_table()
        self.at += 2 if is_table else 1
        while self.at < len(self.lines):
            line = self.lines[self.at]
            if not is_table and _indent(line) < 4 and (rule := UNDERLINE.match(line.lstrip())):
                block.kind, block.info = "heading", "#" if rule[1][0] == "=" else "##"
                break
            opens_maths = line.strip() == "$$" and not self.has_open_maths(start)
            if _interrupts(line) or opens_maths or (not is_table and self.starts_table()):
                break
            self.at += 1
        block.text = "\n".join(line.lstrip(" \t") for line in self.lines[start : self.at]).strip()
        self.at += block.kind == "heading"
        return self.unfolded(block, "indented into a paragraph")

    def has_open_maths(self, start: int) -> bool:
        return sum(line.count("$$") for line in self.lines[start : self.at]) % 2 == 1

    def starts_table(self) -> bool:
        head, rule = [*self.lines[self.at : self.at + 2], ""][:2]
        return "|" in head and bool(DELIMITERS.match(rule.strip()))


def _unquote(line: str) -> str | None:
    text = line.lstrip(" \t")
    return _dedent(text[1:], 1) if text[:1] == ">" and _indent(line) < 4 else None


def _inside(line: str, least: int, width: int) -> str | None:
    return _dedent(line, width) if _indent(line) >= least or not line.strip() else None
