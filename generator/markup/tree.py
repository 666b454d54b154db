"""Lay blocks out as the element tree that Python-Markdown finishes.

What isn't Markdown stands in the tree as a token, such as "slot 3" between the control
characters SO and SI. No source can hold those, so no text can pass for a token.
"""

import re
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from generator.markup import fences
from generator.markup.blocks import Block
from generator.markup.callouts import Listing
from generator.markup.prose import Prose
from generator.markup.scope import Scope

TOKEN = "puzzlesite-token"
ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)", re.IGNORECASE)
TASK = re.compile(r"\[([ xX])\][ \t]+")


class Tree:
    def __init__(self, scope: Scope, prose: Prose) -> None:
        self.scope = scope
        self.prose = prose
        self.slots: list[str | Listing] = []
        self.spoilers: list[Block] = []
        self.note_homes: dict[str, tuple[int, ...]] = {}
        self.root = Element("div")
        self._inside: tuple[int, ...] = ()
        self._add_all(self.root, scope.blocks)

    def _add_all(self, parent: Element, blocks: list[Block], tight: bool = False) -> None:
        for block in blocks:
            with self.scope.at(block.line):
                self._add(parent, block, tight)

    def _add(self, parent: Element, block: Block, tight: bool) -> None:
        match block.kind:
            case "prose":
                self.prose.add(parent, block.text, tight)
            case "heading":
                SubElement(parent, f"h{len(block.info)}").text = block.text.strip()
            case "rule":
                SubElement(parent, "hr")
            case "html" | "fence":
                slot = block.text if block.kind == "html" else fences.render(self.scope, block)
                _token(parent, f"slot {len(self.slots)}")
                self.slots.append(slot)
            case "quote":
                self._add_all(_quote(parent, block), block.children)
            case "list":
                self._list(parent, block)
            case "spoiler":
                number, outside = len(self.spoilers), self._inside
                self.spoilers.append(block)
                self._inside = (*outside, number)
                _token(parent, f"spoiler {number}")
                self._add_all(parent, block.children)
                _token(parent, f"end {number}")
                self._inside = outside
            case "note" if block.info.lower() not in self.note_homes:
                self.note_homes[block.info.lower()] = self._inside
                holder = Element("div")
                _token(holder, f"note {block.info.lower().encode().hex()}")
                self._add_all(holder, block.children)
                _token(holder, "/note")
                self.root[:0] = holder

    def _list(self, parent: Element, block: Block) -> None:
        start = block.info[:-1]
        element = SubElement(parent, "ol" if start else "ul")
        if start and int(start) != 1:
            element.set("start", str(int(start)))
        for item in block.children:
            entry = SubElement(element, "li")
            first = item.children[0] if item.children else None
            if first and first.kind == "prose" and (task := TASK.match(first.text)):
                state = 'aria-label="To do"' if task[1] == " " else 'checked aria-label="Done"'
                box = self.prose.raw(f'<input type="checkbox" disabled {state}>')
                first.text = f"{box} {first.text[task.end() :]}"
                entry.set("class", "task")
            self._add_all(entry, item.children, tight=not block.loose)


def _token(parent: Element, text: str) -> None:
    SubElement(parent, TOKEN).text = AtomicString(f"\x0e{text}\x0f")


def bare_tokens(html: str) -> str:
    return html.replace(f"<{TOKEN}>\x0e", "\x0e").replace(f"\x0f</{TOKEN}>", "\x0f")


def _quote(parent: Element, block: Block) -> Element:
    first = block.children[0] if block.children else None
    if not (first and first.kind == "prose" and (alert := ALERT.match(first.text))):
        return SubElement(parent, "blockquote")
    element = SubElement(parent, "div", {"class": f"alert {alert[1].lower()}", "role": "note"})
    SubElement(element, "p", {"class": "alert-title"}).text = alert[1].capitalize()
    first.text, first.line = first.text[alert.end() :], first.line + 1
    return element
