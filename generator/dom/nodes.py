"""The nodes of a tree, and the one way to go through it."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from html import escape, unescape
from typing import TypeAlias

VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"}
VOID |= {"track", "wbr"}
# In plain text, what goes before each of these elements: a line break (written as NUL) or a space.
BREAKS = dict.fromkeys(("p", "li", "div", "tr", "dt", "h1", "h2", "h3", "h4", "h5", "h6"), "\0")
BREAKS |= dict.fromkeys(("br", "td", "th", "dd", "text", "caption", "figcaption"), " ")
ATTRIBUTE = re.compile(
    r"""(?<=[\s"'/])([^\s=/>"']+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+)))?"""
)


class Verbatim(str):
    """HTML that holds no words and no links, such as a comment, a script or an end tag."""

    __slots__ = ()


@lru_cache(maxsize=256)
def _bare_tags(tag: str) -> tuple[str, Verbatim]:
    return f"<{tag}>" if tag else "", Verbatim(f"</{tag}>" if tag and tag not in VOID else "")


class Element:
    """An element keeps its tags as they were typed, so that it is written out unchanged.

    One with no `tag` only groups its children. `line` is where the post has it, or 0 if a template
    made it.
    """

    def __init__(self, tag: str = "", children: Iterable["Node"] = (), line: int = 0) -> None:
        self.tag = tag
        self.children = list(children)
        self.line = line
        self.start, self.end = _bare_tags(tag)

    @property
    def attributes(self) -> dict[str, str]:
        found = ATTRIBUTE.findall(self.start)
        return {name.lower(): unescape("".join(value)) for name, *value in reversed(found)}

    def set(self, attributes: dict[str, str]) -> "Element":
        """Add attributes, or give them new values."""
        merged = dict(reversed(self.attributes.items())) | attributes
        pairs = "".join(f' {name}="{escape(value)}"' for name, value in merged.items())
        self.start = f"<{self.tag}{pairs}>"
        return self

    def retag(self, tag: str) -> None:
        self.start = f"<{tag}{self.start[len(self.tag) + 1 :]}"
        self.tag, self.end = tag, Verbatim(f"</{tag}>")

    def untag(self) -> None:
        """Keep the children, and drop the tags."""
        self.tag, self.start, self.end = "", "", Verbatim()

    def has_class(self, name: str) -> bool:
        return name in self.start and name in self.attributes.get("class", "").split()


Node: TypeAlias = Element | str
"""A string is text, already escaped for HTML, unless it is Verbatim."""

View: TypeAlias = Callable[[Element], Node]
"""What stands for each element in some form of a tree: itself, another node, or "" for nothing."""


def whole(element: Element) -> Node:
    return element


def walk(root: Node, view: View = whole) -> Iterator[Node]:
    """The tree in reading order: each element, then what it holds, then its end tag."""
    stack = [root]
    while stack:
        node = stack.pop()
        if not isinstance(node, str):
            node = view(node)
            if not isinstance(node, str):
                stack.append(node.end)
                stack += node.children[::-1]
        yield node


def elements(root: Node, view: View = whole) -> Iterator[Element]:
    """As `walk`, without the text and the end tags."""
    stack = [root]
    while stack:
        if not isinstance(node := stack.pop(), str) and not isinstance(node := view(node), str):
            stack += node.children[::-1]
            yield node


def html_of(root: Node, view: View = whole) -> str:
    return "".join(node if isinstance(node, str) else node.start for node in walk(root, view))


def text_of(root: Node, view: View = whole) -> str:
    return joined(walk(root, view))


def joined(nodes: Iterable[Node]) -> str:
    """The words of a walk, on one line."""
    return " ".join(lines_of(nodes))


def lines_of(nodes: Iterable[Node]) -> list[str]:
    """The words of a walk, with a line for each paragraph, heading, item or row."""
    parts = []
    for node in nodes:
        if isinstance(node, Element):
            parts.append(BREAKS.get(node.tag, ""))
        elif not isinstance(node, Verbatim):
            parts.append(node)
    lines = (" ".join(unescape(line).split()) for line in "".join(parts).split("\0"))
    return list(filter(None, lines))
