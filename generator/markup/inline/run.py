"""One run of text, such as a paragraph or a table's cell, as nodes."""

import re
from bisect import bisect_left
from functools import cached_property, lru_cache
from html import escape, unescape
from html.entities import html5
from typing import Any
from xml.etree import ElementTree

from generator import limits
from generator.dom.nodes import Element, Node, elements
from generator.dom.parser import DomParser
from generator.errors import InputError
from generator.formats import as_prose
from generator.markup.inline import images
from generator.markup.inline.formulas import Formulas, Written
from generator.markup.nodes import Mention, Value
from generator.markup.state.cells import BELOW_ALL, split_filter
from generator.markup.state.region import Region
from generator.markup.syntax import leftovers, prose, shapes, spans
from generator.markup.syntax.blocks import Block, label_of
from generator.markup.syntax.links import Target
from generator.text import depth_of, printable, too_deep

# Stands for a span while Python-Markdown reads the text. It starts and ends as that library's own
# placeholders do, since its patterns know to stop at those.
SLOT = re.compile("\x02:(\\d+)\x03")
ENTITY = re.compile(r"&(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|\w{1,32};)?")
# Raw HTML whose text is shown as it stands, or drawn by other rules.
LITERAL = {"pre", "code", "kbd", "samp", "tt", "script", "style", "textarea"}
LITERAL |= {"svg", "math", "option"}


class Run:
    """Text that starts on `line`. Only maths and inline values count, unless it is `markdown`."""

    def __init__(
        self,
        formulas: Formulas,
        region: Region,
        text: str,
        line: int,
        markdown: bool = True,
        in_table: bool = False,
    ) -> None:
        self.scope, self.formulas, self.region = formulas.scope, formulas, region
        self.text, self.line, self.markdown = text, line, markdown
        self.in_table = in_table
        self._spans: list[re.Match[str] | str] = []
        self._targets: list[Target] = []
        self._cursor = 0
        brackets = self.scope.settings.maths.brackets
        self.marked = text
        """The text with a slot in place of each span."""
        if spans.may_be_in(text):
            self.marked = spans.pattern(brackets, markdown).sub(self._slot, text)
        for lines, message in leftovers.find(text, brackets, markdown):
            self.scope.problems.warn(message, line + lines)

    def fill(self, parent: Element) -> list[str]:
        """Add the nodes to `parent`. Gives the HTML end tags that closed nothing."""
        text = self.marked
        if text.count("[") > limits.NESTING and depth_of(text, r"\[", r"\]") > limits.NESTING:
            raise too_deep()
        if "*" in text and _has_idle_stars(shapes.split(text)[0]):
            idle = set(spans.idle_stars(text))
            text = re.sub(r"\*", lambda m: self._slot("*") if m.start() in idle else "*", text)
        return self._convert(prose.inline(text, self), parent)

    def nodes(self, marked: str) -> list[Node]:
        """For text that is not Markdown: `marked`, or something made of it, as nodes."""
        parts = SLOT.split(marked)
        return [
            self._node(self._spans[int(part)]) if index % 2 else escape(part, quote=False)
            for index, part in enumerate(parts)
        ]

    # These four make it a `links.Context`.

    def typed(self, text: str) -> str:
        def source(slot: re.Match[str]) -> str:
            span = self._spans[int(slot[1])]
            return span if isinstance(span, str) else span[0]

        return SLOT.sub(source, text)

    def line_of(self, typed: str) -> int:
        if not self._newlines:
            return self.line
        if (found := self.text.find(typed, self._cursor)) >= 0:
            self._cursor = found + 1
        return self._line_at(found if found >= 0 else self.text.find(typed))

    def definition(self, label: str, typed: str) -> Block | None:
        key = "definition", label_of(label)
        if key not in self.region.labels:
            return None
        if not (block := self.region.find(*key)):
            message = f"{typed} is text here, as only a hint or solution defines it; move that out"
            self.scope.problems.warn(message, self.line_of(typed))
        return block

    def keep(self, target: Target) -> str:
        self._targets.append(target)
        return str(len(self._targets) - 1)

    # From Python-Markdown's elements to ours.

    @cached_property
    def _newlines(self) -> list[int]:
        return [newline.start() for newline in re.finditer("\n", self.text)]

    def _line_at(self, position: int) -> int:
        return self.line + bisect_left(self._newlines, position)

    def _slot(self, span: re.Match[str] | str) -> str:
        """Set a span aside and give its slot, unless it proves to be plain text."""
        if not isinstance(span, str):
            kind = span.lastgroup
            if kind == "footnote" and ("note", label_of(span[kind])) not in self.region.labels:
                if span[kind].isdigit():
                    message = f'the footnote {span[0]} has no text; add a line "{span[0]}: ..."'
                    self.scope.problems.warn(message, self._line_at(span.start()))
                return span[0]
            if kind in ("code", "ticks") and not self.markdown and not self._is_value(span):
                return span[0]
        self._spans.append(span)
        return f"\x02:{len(self._spans) - 1}\x03"

    def _is_value(self, span: re.Match[str]) -> bool:
        return bool(spans.request_in(span) or (self.scope.work.cells and spans.cell_in(span)))

    def _value_node(self, span: re.Match[str], line: int) -> Node:
        try:
            value = as_prose(self._value(span, line))
        except InputError as error:
            # In a title or raw HTML a mistake stays text, as released sites may mean it to.
            warnings = (problem._replace(severity="warning") for problem in error.problems)
            self.scope.problems.record(error.problems if self.markdown else warnings, line)
            return escape(span[0], quote=False)
        words = self.scope.figures.theme.words
        shown = words.localise(value) if split_filter(span["code"])[1] else value
        return Value(escape(shown), escape(value), line)

    def _value(self, span: re.Match[str], line: int) -> Any:
        if request := spans.request_in(span):
            return self.scope.work.value(request, self.region, line)
        code = spans.cell_in(span) or ""
        code = code.replace("\\|", "|") if self.in_table else code
        return self.scope.work.cell_value(code, self.region, line, self._place(line))[0]

    def _place(self, line: int) -> float:
        """A title or a summary stands above every cell, so it takes its values after them."""
        return BELOW_ALL if line < self.scope.document.body_line else line

    def _convert(self, source: ElementTree.Element, parent: Element) -> list[str]:
        text = source.text or ""
        if not (len(source) or parent.children or "\x02" in text):  # only words
            parent.children += filter(None, [_as_html(text)])
            return []
        parser = DomParser(parent)
        self._add_text(text, parser)
        for child in source:
            parser.add(self._element(child))
            self._add_text(child.tail, parser)
        return parser.strays

    def _add_text(self, text: str | None, parser: DomParser) -> None:
        for index, part in enumerate(SLOT.split(text) if text else ()):
            if not index % 2:
                parser.add(_as_html(part))
            elif not isinstance(span := self._spans[int(part)], str) and span.lastgroup == "html":
                parser.feed(span[0], self._line_at(span.start()))
            elif _is_formula(span) and parser.is_inside(LITERAL):
                parser.add(_as_html(span[0]))
            else:
                parser.add(self._node(span))

    def _element(self, source: ElementTree.Element) -> Element:
        """`LinkProcessor` says how a link's target and an image's attributes come to be here."""
        element = Element(source.tag, (), self.line)
        if not source.attrib:  # such as emphasis
            self._convert(source, element)
            return element
        given = [
            (a.attrib["name"], _decoded(a.attrib["value"])) for a in source.findall("attribute")
        ]
        caption = source.find("figcaption")
        source[:] = [child for child in source if child.tag not in ("attribute", "figcaption")]
        self._convert(source, element)
        if "target" not in source.attrib:
            return element.set({k: _decoded(prose.restored(v)) for k, v in source.items()})
        address, title, element.line = self._targets[int(source.attrib["target"])]
        element.set({"src" if element.tag == "img" else "href": _decoded(address)})
        if title:
            element.set({"title": _decoded(title).replace("\n", " ")})
        if element.tag == "img":
            figcaption = None if caption is None else self._element(caption)
            return images.finish(self.scope, element, given, figcaption)
        # A link can't hold another, such as one that stands for an image on another host.
        for inner in elements(element):
            if inner.tag == "a" and inner is not element:
                inner.untag()
        return element

    def _node(self, span: re.Match[str] | str) -> Node:
        if isinstance(span, str):
            return span
        kind, line = span.lastgroup or "", self._line_at(span.start())
        text = span[kind].replace("\\|", "|") if self.in_table else span[kind]
        if kind in spans.FORMULAS:
            # Released sites may mean these forms as text, so a mistake in one only warns.
            is_strict = self.markdown and kind not in ("attached", "bare", "reference")
            display = kind in ("display", "square", "bare")
            fallback = None if is_strict else span[0]
            return self.formulas.add(
                Written(text, display, line, self.region, fallback, self._place(line))
            )
        if self._is_value(span):
            return self._value_node(span, line)
        match kind:
            case "code":
                code = text.replace("\n", " ")
                is_padded = code[0] == code[-1] == " " and code.strip(" ")
                return Element("code", [escape(code[1:-1] if is_padded else code, quote=False)])
            case "break":
                return Element("", [Element("br"), "\n"])
            case "url" | "email":
                address = text if kind == "url" else f"mailto:{text}"
                return Element("a", [escape(text, quote=False)], line).set({"href": address})
            case "footnote":
                self.region.mentions.append(Mention(label_of(text), line))
                return self.region.mentions[-1]
        return escape(text, quote=False)


def feed_raw(formulas: Formulas, region: Region, parser: DomParser, html: str, line: int) -> None:
    """Parse a block of raw HTML, and set the maths in its text, as MathJax would."""

    def convert(text: str, line: int) -> Node:
        if leftovers.SIGNS.search(text) and not parser.is_inside(LITERAL):
            run = Run(formulas, region, unescape(text), line, markdown=False)
            if run.marked != run.text:
                return Element("", run.nodes(run.marked))
        return text

    parser.convert = convert
    parser.feed(html, line)
    parser.convert = None


@lru_cache(maxsize=1024)
def _has_idle_stars(shape: str) -> bool:
    return bool(list(spans.idle_stars(shape)))


def _is_formula(span: re.Match[str] | str) -> bool:
    return not isinstance(span, str) and span.lastgroup in spans.FORMULAS


def _as_html(text: str) -> str:
    """Text with its entities kept, and all else escaped."""
    if "&" in (text := prose.restored(text)):
        text = ENTITY.sub(lambda m: m[0] if _is_entity(m[1]) else f"&amp;{m[1] or ''}", text)
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _is_entity(name: str | None) -> bool:
    return name is not None and (name[0] == "#" or name in html5)


def _decoded(typed: str) -> str:
    """An address or a title, without its escapes and entities."""

    def decode(match: re.Match[str]) -> str:
        return match[1] or (printable(unescape(match[0])) if _is_entity(match[2]) else match[0])

    return re.sub(f"{spans.ESCAPE}|{ENTITY.pattern}", decode, typed)
