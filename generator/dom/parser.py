"""Parse the HTML of authors and templates. Written out again, it is the same text."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from generator.dom.nodes import VOID, Element, Node, Verbatim

ATTRIBUTES = r"""(?:"[^"]*"|'[^']*'|[^'"<>]++)*+"""
# Spans of highlighted code are most of a page's tags, and hold no links, so for speed a run of them
# is one token.
HIGHLIGHTED = r"""(?:<span class="\w{1,2}">[^<\x0e]*+</span>[^<\x0e]*+)++"""
TAGS = (
    r"(?P<comment><!--.*?-->)"
    rf"|(?P<opening><(?P<raw>script|style|textarea)\b{ATTRIBUTES}>)(?P<inside>.*?)(?=</(?P=raw))"
    rf"|<(?P<start>[a-z][\w:-]*+)(?=[\s/>]){ATTRIBUTES}>"
)
TOKENS = rf"{TAGS}|</(?P<end>[a-z][\w:-]*+)\s*>|\x0e(?P<slot>\d+)\x0f"
# An author's HTML is TYPED, and a template's is DRAWN.
TYPED = re.compile(TOKENS, re.IGNORECASE | re.DOTALL)
DRAWN = re.compile(f"{HIGHLIGHTED}|{TOKENS}", re.IGNORECASE | re.DOTALL)
# One of these ends the one before it, which needs no end tag.
SIBLINGS = {"p", "li", "tr", "td", "th", "dt", "dd", "option"}


def slot(slots: list[Node], node: Node) -> str:
    """Text that stands for a node while it passes through a template, until `DomParser.feed`.

    No source can hold these control characters, so nothing else can pass for a slot.
    """
    slots.append(node)
    return f"\x0e{len(slots) - 1}\x0f"


class DomParser:
    """Fills `root`, from pieces of HTML and ready-made nodes in any order.

    An element that is left open takes in what follows, but never reaches outside `root`.
    """

    def __init__(self, root: Element) -> None:
        self.root = root
        self.strays: list[str] = []
        """The end tags that closed nothing here."""
        self.convert: Callable[[str, int], Node] | None = None
        """If set, it makes the node for each run of text that is fed, given its line."""
        self._open = [root]
        self._counts: defaultdict[str, int] = defaultdict(int)

    def add(self, node: Node) -> None:
        children = self._open[-1].children
        if type(node) is str and children and type(children[-1]) is str:
            children[-1] += node
        elif node != "":
            children.append(node)

    def feed(self, html: str, line: int = 0, slots: Sequence[Node] = ()) -> "DomParser":
        """`line` is where the post has this HTML, or 0 if a template made it."""
        position = 0
        for token in (TYPED if line else DRAWN).finditer(html):
            text, position = html[position : token.start()], token.end()
            self._text(text, line)
            line += text.count("\n") if line else 0
            if tag := token["start"] or token["raw"]:
                self._start(tag.lower(), token["opening"] or token[0], line)
                self.add(Verbatim(token["inside"] or ""))
            elif token["slot"]:
                self.add(slots[int(token["slot"])])
            elif not token["end"]:
                self.add(Verbatim(token[0]))
            elif not self.close(token["end"].lower(), token[0]):
                self.stray(token["end"].lower(), token[0])
            line += token[0].count("\n") if line else 0
        self._text(html[position:], line)
        return self

    def is_inside(self, tags: set[str]) -> bool:
        return any(self._counts[tag] for tag in tags)

    def _text(self, text: str, line: int) -> None:
        self.add(self.convert(text, line) if self.convert and text else text)

    def close(self, tag: str, end: str = "") -> bool:
        """End the innermost open element of this name, if there is one."""
        if not self._counts[tag]:
            return False
        while (element := self._open.pop()).tag != tag:
            self._counts[element.tag] -= 1
        self._counts[tag] -= 1
        element.end = Verbatim(end)
        return True

    def stray(self, tag: str, end: str) -> None:
        self.strays.append(tag)
        self.add(Verbatim(end))

    def _start(self, tag: str, start: str, line: int) -> None:
        if tag in SIBLINGS and len(self._open) > 1 and self._open[-1].tag == tag:
            self.close(tag)
        element = Element(tag, (), line)
        element.start, element.end = start, Verbatim()
        self.add(element)
        if tag not in VOID and not start.endswith("/>"):
            self._open.append(element)
            self._counts[tag] += 1


class Sealed(DomParser):
    """For the inside of a fold, which no end tag may close early and no start tag may outlast."""

    def stray(self, tag: str, end: str) -> None:
        pass

    def seal(self) -> None:
        while len(self._open) > 1:
            self.close(self._open[-1].tag, f"</{self._open[-1].tag}>")


def parse(html: str, slots: Sequence[Node] = ()) -> Element:
    """What a template made, as a tree."""
    return DomParser(Element()).feed(html, 0, slots).root
