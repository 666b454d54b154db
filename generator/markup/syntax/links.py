"""Find links and images: by their place in a text, or as an inline processor for Python-Markdown.

Its own take time in the square of a paragraph's links, and share one table of definitions between
a post and its solutions.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element, SubElement

from markdown.inlinepatterns import InlineProcessor

from generator.markup.syntax.blocks import DEFINITION, Block, label_of

BRACKET = re.compile(r"[\[\]]")
MARK = re.compile(r"(?m)\\.|^(?P<margin>[ >]*+)\[(?!\^)|!?\[|\]")
LABEL = re.compile(r"(\s?)\[([^\[\]]*)\]")
INNER_LINK = re.compile(r"(?<!!)\[[^\[\]]*\]\([^()\s]*\)")
# Brackets may nest twice in an address. Python-Markdown took any quotes within a title, too.
PLAIN = r"(?:[^()\s]|\((?:[^()\s]|\([^()\s]*+\))*+\))"
TITLE = (
    r"""(?:"(?P<a>[^"]*+(?:"[^\n"()]*+"[^\n"]*+)*?)"|'(?P<b>[^\n]{0,500}?)'|\((?P<c>[^()]*+)\))"""
)
TARGET = re.compile(
    rf"\(\s*+(?:<(?P<angled>[^<>\n]*+)>|(?P<plain>{PLAIN}*+)"
    # f[x](y, z) is no link. Only a file's name may hold a space, as in "my notes.pdf".
    rf"|(?P<file>{PLAIN}++(?: {PLAIN}++){{1,20}}?))(?:\s++{TITLE})?\s*+\)"
)
# What may follow an image: {width=300 caption="Words"}, or kramdown's {: width="300" .wide}.
ATTRIBUTE = re.compile(r"""([\w-]+) ?= ?(?:"([^"]*)"|'([^']*)'|([^\s"'{},]++))|([.#])([\w-]++)""")
ATTRIBUTES = re.compile(rf"(?:\{{|\s?\{{:)\s*((?:(?:{ATTRIBUTE.pattern})[\s,;]*+)+)\}}")


class Target(NamedTuple):
    address: str
    title: str | None
    line: int


class TypedLink(NamedTuple):
    """A link or an image, as it stands in a text."""

    start: int
    end: int
    is_image: bool
    label: str
    """The label that it uses or defines, if any."""
    address: slice | None
    """Where its address is, unless a definition elsewhere gives that."""


def find(text: str) -> Iterator[TypedLink]:
    """The images, inline links and definitions of a text whose code and maths are set aside.

    >>> text = "[![a][b]](c.html)\\n\\n[b]: <d e.png>"
    >>> [(x.is_image, x.label, x.address and text[x.address]) for x in find(text)]
    [(True, 'b', None), (False, '', 'c.html'), (False, 'b', 'd e.png')]
    """
    openings: list[re.Match[str]] = []
    position = 0
    while mark := MARK.search(text, position):
        position = mark.end()
        if mark["margin"] is not None and (defined := DEFINITION.match(text, position - 1)):
            position, address = defined.end(), slice(*max(defined.span(2), defined.span(3)))
            yield TypedLink(defined.start(), position, False, label_of(defined[1]), address)
        elif mark[0][-1] == "[" and mark[0][0] != "\\":
            openings.append(mark)
        elif mark[0] == "]":
            opening = openings.pop() if openings else mark
            is_image = opening[0] == "!["
            start = opening.end() - 1 - is_image
            if target := _target(text, position):
                position = target.end()
                address = slice(*max(map(target.span, ("angled", "plain", "file"))))
                yield TypedLink(start, position, is_image, "", address)
            elif is_image:
                name = text[opening.end() : mark.start()][:999]
                if (label := LABEL.match(text, position)) and not label[1]:
                    position, name = label.end(), label[2] or name
                yield TypedLink(start, position, True, label_of(name), None)


def with_addresses(text: str, change: Callable[[str], str]) -> str:
    """The text with each address that `find` finds passed through `change`."""
    pieces, position = list[str](), 0
    for link in find(text):
        if link.address:
            pieces += (text[position : link.address.start], change(text[link.address]))
            position = link.address.stop
    return "".join(pieces) + text[position:]


class Context(Protocol):
    """What the processor asks of the text that it is working on."""

    def typed(self, text: str) -> str:
        """Part of the text as it was typed, with its code, maths and escapes put back."""

    def line_of(self, typed: str) -> int: ...

    def definition(self, label: str, typed: str) -> Block | None: ...

    def keep(self, target: Target) -> str:
        """A key by which to find the target again."""


class LinkProcessor(InlineProcessor):
    """Makes an <a> or an <img>, whose `target` attribute is a key from `Context.keep`.

    What is in the {...} after an image becomes its children: a <figcaption>, and <attribute>s.
    """

    context: Context

    def handleMatch(  # type: ignore[override]
        self, m: re.Match[str], data: str
    ) -> tuple[Element | None, int | None, int | None]:
        is_image, closing = m[0] == "![", _closing(data, m.end())
        if closing is None:
            return None, None, None
        text = data[m.end() : closing]
        if not is_image and "](" in text and INNER_LINK.search(text):
            return None, None, None
        found = self._inline(data, m.start(), closing + 1) or self._defined(data, text, closing + 1)
        if not found:
            return None, None, None
        target, end = found
        element = Element("img" if is_image else "a", target=self.context.keep(target))
        element.text = text
        if is_image and (listed := ATTRIBUTES.match(data, end)):
            end = listed.end()
            for match in ATTRIBUTE.finditer(listed[1]):
                name = match[1] or match[5]
                value = match[2] or match[3] or match[4] or match[6] or ""
                if name == "caption":
                    SubElement(element, "figcaption").text = value
                else:
                    SubElement(element, "attribute", name=name, value=self.context.typed(value))
        return element, m.start(), end

    def _inline(self, data: str, start: int, after: int) -> tuple[Target, int] | None:
        if not (match := _target(data, after)):
            return None
        typed = self.context.typed
        address = typed(match["angled"] or match["plain"] or match["file"] or "")
        if match["plain"] and re.fullmatch(r"<[^<>\n]*>", address):  # it passed for a tag
            address = address[1:-1]
        title = next((typed(match[key]) for key in "abc" if match[key] is not None), None)
        line = self.context.line_of(typed(data[start : match.end()]))
        return Target(address.strip(), title, line), match.end()

    def _defined(self, data: str, text: str, after: int) -> tuple[Target, int] | None:
        """[text][label], [label][] or [label]."""
        typed, label = self.context.typed, LABEL.match(data, after)

        def look_up(name: str) -> Block | None:
            return self.context.definition(typed(name), typed(f"[{name}]"))

        block, end = None, after
        if not label or label[1]:
            block = look_up(text)
        # With a space between them, [a] [b] is one link only if [a] is none by itself.
        if label and not block and not (label[1] and TARGET.match(data, label.end())):
            block, end = look_up(label[2] or text), label.end()
        return (Target(block.text, block.title, block.line), end) if block else None


def _target(text: str, position: int) -> re.Match[str] | None:
    match = TARGET.match(text, position)
    is_prose = match and match["file"] and not re.search(r"\.\w+(#|$)", match["file"])
    return None if is_prose else match


def _closing(data: str, start: int) -> int | None:
    depth = 1
    for bracket in BRACKET.finditer(data, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.start()
    return None
