"""Cut Markdown into blocks by GitHub's rules, keeping the line on which each starts.

Python-Markdown nests lists only by four spaces, wants a blank line before each block and knows
no line numbers. So containers and fences are found here, and it renders the prose inside them.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from generator import limits
from generator.errors import Problem, unknown
from generator.markup.syntax import spans
from generator.markup.syntax.lines import (
    Lazy,
    dedent,
    indent_of,
    inside,
    unquote,
    with_marker_blanked,
)
from generator.text import too_deep

SPOILERS = ("hint", "solution")
COLON_KINDS = (*SPOILERS, "puzzle", "tabs")
REVEAL = re.compile(r"""(?i)\{\s*+reveal\s*+=\s*+["'“‘]?([^{}"'“”‘’=]++)["'”’]?\s*+\}""")
BLOCK_TAGS = (
    "address|article|aside|blockquote|caption|center|col|colgroup|dd|details|dialog|div|dl|dt"
    "|fieldset|figcaption|figure|footer|form|h[1-6]|header|hr|iframe|legend|li|link|main|menu|nav"
    "|ol|optgroup|option|p|search|section|summary|table|tbody|td|tfoot|th|thead|tr|ul"
)
FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
COLONS = re.compile(r"(:{3,}+|::(?=\s*(?:hint|solution)\b))\s*(\w*)(.*)", re.IGNORECASE)
ANY_SPOILER = re.compile(
    r"^(?:[^\S\n]|>)*+(?::::+\s*(?:hint|solution)|(?:```+|~~~+)\s*answer)", re.I | re.M
)
HEADING = re.compile(r"(#{1,6})(?:[ \t]+(.*)|$)")
UNDERLINE = re.compile(r"(=+|-+)[ \t]*$")
RULE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*$")
MARKER = re.compile(r"(?:[-+*]|([0-9]{1,9})[.)])(?=[ \t]|$)")
NOTE = re.compile(r"\[\^([^\]\s]+)\]:[ \t]*(.*)")
DELIMITERS = re.compile(r"(?=.*\|)\|?[ \t]*+:?-++:?[ \t]*+(?:\|[ \t]*+:?-++:?[ \t]*+)*+\|?[ \t]*$")
DEFINITION = re.compile(
    r"\[(?!\s*\])((?:[^\[\]\\]|\\.)++)\]:[ \t]*+\n?[ \t]*+(?:<([^<>\n]*)>|([^\s<]\S*+))"
    r"""(?:(?:[ \t]+|[ \t]*\n[ \t]*)(?:"(.*)"|'(.*)'|\((.*)\)))?[ \t]*(?=\n|\Z)"""
)
OPENS_MATHS = re.compile(rf"\$\$|\\\[(?=\s*$|.*\\[a-z])|\\begin\{{{spans.ENVIRONMENTS}\}}")
RAW = re.compile(r"<(?:(pre|script|style|textarea)(?=[\s>]|$)|!--)", re.IGNORECASE)
HTML = re.compile(rf"</?(?:{BLOCK_TAGS})(?=[\s>]|/>|$)", re.IGNORECASE)
LONE_TAG = re.compile(r"""</?[a-zA-Z][a-zA-Z0-9-]*+(?:\s(?:"[^"]*"|'[^']*'|[^'"<>])*+)?/?>\s*$""")


@dataclass
class Block:
    kind: Literal[
        "prose",
        "table",
        "heading",
        "rule",
        "html",
        "fence",
        "maths",
        "quote",
        "list",
        "item",
        "spoiler",
        "tabs",
        "note",
        "definition",
    ]
    line: int
    text: str = ""
    info: str = ""
    """A fence's words, a heading's #s, a list's marker, the word after :::, or a label."""
    title: str | None = None
    """A link definition's title, whose address is its `text`. Or a spoiler's own date."""
    children: list["Block"] = field(default_factory=list)
    loose: bool = False
    """Whether blank lines part its children."""
    lines: range = range(0)
    """The lines of the source that a fence or indented code takes up."""

    @property
    def dated(self) -> str:
        """A spoiler's key in `Document.folds`."""
        return f"{self.info} {self.title}"


def parse(
    text: str, first_line: int, problems: list[Problem], lenient: bool = False
) -> list[Block]:
    """The blocks of a source, from `first_line` on."""
    lines = text.split("\n")[first_line - 1 :]
    return _Blocks(lines, first_line, 0, problems, lenient).fill(Block("item", 0)).children


def label_of(typed: str) -> str:
    """A link's or a footnote's label, in the form in which two are compared."""
    return " ".join(typed.split()).casefold()


def walk(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children)


def lines_with(blocks: list[Block], pattern: str) -> list[int]:
    """The lines, outside fences, on which a pattern matches."""
    return [
        block.line + block.text.count("\n", 0, match.start())
        for block in walk(blocks)
        if block.kind not in ("fence", "maths")
        for match in re.finditer(pattern, block.text)
    ]


def _interrupts(line: str) -> bool:
    """Whether a line ends the paragraph before it."""
    text = line.lstrip(" \t")
    if not text.strip() or COLONS.match(text):
        return True
    if text[0].isalpha() or indent_of(line) > 3:
        return False
    if (marker := MARKER.match(text)) and text[marker.end() :].strip():
        return marker[1] in (None, "1")
    return text[0] == ">" or any(p.match(text) for p in (FENCE, HEADING, RULE, NOTE, RAW, HTML))


def _unless_escape(span: re.Match[str]) -> str:
    """Blank out a span that is whole on its line, so that only what stays open is left."""
    return span[0] if span[0] == "\\[" else " "


class _Blocks:
    def __init__(
        self, lines: list[str], first: int, depth: int, problems: list[Problem], lenient: bool
    ) -> None:
        self.lines = lines
        self.first = first
        self.depth = depth
        self.problems = problems
        self.lenient = lenient
        self.at = 0
        """The index in `lines` of the next one to read."""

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
        return _Blocks(lines, block.line, self.depth + 1, self.problems, self.lenient).fill(block)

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
        if indent_of(line) > 3:
            lines = self.take(lambda line: indent_of(line) > 3 or not line.strip())
            code = "\n".join(dedent(line, 4) for line in lines)
            # It counts as a fence that opens on the line above.
            block = Block("fence", number - 1, code, lines=range(number, self.line))
            return self.checked(block, "indented as code", 1)
        if text[0].isalpha():
            return self.prose()
        if match := FENCE.match(text):
            return self.fence(match[1], match[2].strip(), indent_of(line))
        if match := COLONS.match(text):
            return self.spoiler(*match.groups())
        if match := HEADING.match(text):
            self.at += 1
            title = (match[2] or "").strip()
            bare = title.rstrip("#")  # closing #s count only after a space, unlike that of "C#"
            return Block("heading", number, title if bare[-1:].strip() else bare, match[1])
        if RULE.match(text):
            self.at += 1
            return Block("rule", number)
        if text[0] == ">":
            return self.nest(Block("quote", number), self.contents(unquote(line) or "", unquote))
        if MARKER.match(text):
            return self.items()
        if match := NOTE.match(text):
            lines = self.contents(match[2], lambda line: inside(line, 2, 4))
            return self.nest(Block("note", number, info=match[1]), lines)
        return self.html(text) or self.maths(text) or self.definition() or self.prose()

    def checked(self, block: Block, where: str, offset: int = 0) -> Block:
        """Report any spoiler in the block's text, which starts `offset` lines below its `line`."""
        has_marks = ":::" in block.text or "```" in block.text or "~~~" in block.text
        if has_marks and (found := ANY_SPOILER.search(block.text)):
            line = block.line + offset + block.text.count("\n", 0, found.end())
            message = f"this spoiler is {where}, so it would be published unfolded"
            self.problems.append(Problem(message, line=line))
        return block

    def fence(self, mark: str, info: str, indent: int) -> Block:
        block = Block("fence", self.line, info=info)
        closing = re.compile(rf" {{0,3}}{mark}{mark[0]}*\s*$")
        rest = range(self.at + 1, len(self.lines))
        end = next((index for index in rest if closing.match(self.lines[index])), rest.stop)
        lines = self.lines[rest.start : end]
        block.text = "\n".join([dedent(line, indent) for line in lines] if indent else lines)
        self.at = min(end + 1, rest.stop)
        block.lines = range(block.line, self.line)
        if end == rest.stop:
            message = f"this fence is never closed; end it with a line of {mark}"
            self.problems.append(Problem(message, line=block.line, severity="warning"))
            block.text = block.text.rstrip("\n")
        # If the author forgot the closing line, this fence has swallowed all up to the end of the
        # next one. So a spoiler in it is a mistake, unless it seems to be an example of Markdown.
        quotes_markdown = mark != "```" or info.lower() in ("", "markdown", "md", "text")
        if end == rest.stop or not quotes_markdown or re.search(f"(?m)^ *{mark}", block.text):
            self.checked(block, f"inside the fence that opens on line {block.line}", 1)
        return block

    def spoiler(self, colons: str, kind: str, title: str) -> Block:
        if colons == "::":
            self.complain(f'write three colons: "::: {kind}"')
        elif kind.lower() not in COLON_KINDS:
            self.complain(unknown("::: block", kind or title.strip(), COLON_KINDS))
        kind = kind.lower() if kind.lower() in COLON_KINDS else "solution"
        date = REVEAL.search(title) if kind in SPOILERS else None
        title = title.replace(date[0], " ", 1) if date else title
        if re.search(r"(?i)\breveal\s*+=|\{[^{}]{0,99}\b(?:reveal|date)\s*+[=:]", title):
            self.complain('a hint or a solution takes one date, as {reveal="2027-01-04"}')
        block = Block("spoiler", self.line, title.strip(' \t:"'), kind, date and date[1].strip())
        block.kind = "tabs" if kind == "tabs" else block.kind
        self.at += 1
        self.depth += 1
        self.fill(block, until_colons=True)
        self.depth -= 1
        return block

    def contents(self, first: str, unmarked: Callable[[str], str | None]) -> list[str]:
        """A container's lines, without its own marks. A paragraph may run on without them."""
        lines = [first]
        for index in range(self.at + 1, len(self.lines)):
            line = self.lines[index]
            if (inner := unmarked(line)) is None:
                text, last = line.lstrip(), lines[-1].lstrip("> \t")
                ended = not last or any(p.match(last) for p in (FENCE, HEADING, RULE, COLONS))
                if ended or _interrupts(line) or (MARKER.match(text) and indent_of(line) < 4):
                    break
                inner = Lazy(line)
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
            if not marker or indent_of(line) > 3 or RULE.match(text):
                break
            block.info = block.info or marker[0]
            if marker[0][-1] != block.info[-1]:
                break
            after_blank, self.at = index > self.at, index
            item = self.item(line, marker[0])
            block.loose |= after_blank or item.loose
            block.children.append(item)
            index = self.at
        return block

    def item(self, line: str, marker: str) -> Block:
        indent, rest = indent_of(line), with_marker_blanked(line, len(marker))
        start = indent + len(marker)
        width = indent_of(rest) if rest.strip() and indent_of(rest) <= start + 4 else start + 1

        def unmarked(line: str) -> str | None:
            # GitHub wants three spaces under "1.", but whoever types two means to nest.
            return inside(line, indent + 2 if MARKER.match(line.lstrip()) else width, width)

        return self.nest(Block("item", self.line), self.contents(dedent(rest, width), unmarked))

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
        return self.checked(Block("html", number, "\n".join(lines)), "inside raw HTML")

    def maths(self, text: str) -> Block | None:
        """$$ on to a line that ends in $$, whatever the lines between look like."""
        if not text.startswith("$$"):
            return None
        is_one_line = "$$" in text[2:]
        end = self.at if is_one_line else self.maths_end("$$", text[2:])
        if end is None and text.strip() == "$$" and not self.lenient:
            self.complain("this maths is never closed; end it with $$")
        tex = "" if end is None else "\n".join(self.lines[self.at : end + 1]).strip()
        if end is None or tex.count("$$") != 2 or not tex.endswith("$$"):
            return None
        block, self.at = Block("maths", self.line, tex[2:-2]), end + 1
        return block

    def maths_end(self, closing: str, begun: str) -> int | None:
        """The index of the line that ends some maths, which has `begun` on this line.

        It may cross a blank line if it is plainly TeX, and not a stray $$ in prose.
        """
        is_tex = closing != "$$" or self.lines[self.at].strip() == "$$"
        for index in range(self.at + 1, min(self.at + limits.TEX_LINES, len(self.lines))):
            line = self.lines[index].strip()
            is_tex = is_tex or bool(re.search(r"[\\^_=]", begun))
            if closing in line:
                return index
            if ":::" in line or FENCE.match(line) or not (line or is_tex):
                return None
            begun = line
        return None

    def definition(self) -> Block | None:
        if not self.lines[self.at].lstrip().startswith("["):
            return None
        lines = takewhile(lambda line: not _interrupts(line), self.lines[self.at + 1 : self.at + 4])
        match = DEFINITION.match("\n".join([self.lines[self.at].lstrip(), *lines]))
        if not match:
            return None
        title = match[4] or match[5] or match[6]
        block = Block("definition", self.line, match[2] or match[3] or "", match[1], title)
        self.at += match[0].count("\n") + 1
        return block

    def prose(self) -> Block:
        """A paragraph, a table or an underlined heading."""
        block, start = Block("table" if self.starts_table() else "prose", self.line), self.at
        if block.kind == "table":
            self.at += 1  # its row of dashes
        while (after := self.last_line_of_maths() + 1) < len(self.lines):
            self.at = after
            line = self.lines[self.at]
            rule = indent_of(line) < 4 and UNDERLINE.match(line.lstrip())
            if rule and block.kind == "prose" and not isinstance(line, Lazy):
                block.kind, block.info = "heading", "#" if rule[1][0] == "=" else "##"
                break
            if _interrupts(line) or line.strip() == "$$":
                break
            if block.kind == "prose" and (self.starts_table() or self.starts_definition()):
                break
        else:
            self.at = len(self.lines)
        block.text = "\n".join(line.lstrip(" \t") for line in self.lines[start : self.at]).strip()
        if block.kind == "heading":
            self.at += 1  # its underline
        return self.checked(block, "indented into a paragraph")

    def last_line_of_maths(self) -> int:
        """This line's index, or that of a later one if maths opens here and ends there."""
        first, line = self.at, self.lines[self.at]
        while "$$" in line or "\\begin" in line or "\\[" in line:
            opening = OPENS_MATHS.search(spans.pattern(True).sub(_unless_escape, line))
            if not opening:
                break
            closing = {"$$": "$$", "\\[": "\\]"}.get(opening[0], opening[0].replace("begin", "end"))
            if (end := self.maths_end(closing, opening.string[opening.end() :])) is None:
                break
            self.at, line = end, self.lines[end].partition(closing)[2]
        last, self.at = self.at, first
        return last

    def starts_definition(self) -> bool:
        at, found = self.at, self.definition()
        self.at = at
        return found is not None

    def starts_table(self) -> bool:
        head, rule = [*self.lines[self.at : self.at + 2], ""][:2]
        return "|" in head and bool(DELIMITERS.match(rule.strip()))
