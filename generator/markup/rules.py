"""A puzzle's own rules. They may come in a guest's file, so their Markdown can run nothing."""

import re

from generator.dom.nodes import Element, elements
from generator.markup.state.scope import Scope
from generator.markup.syntax import blocks, spans
from generator.markup.tree import Tree

OPENING = re.compile(r"(?m)^([-+*>0-9.) \t]*+)(<(?![a-z]+://)|```|~~~|:::|#)")
SCHEME = re.compile(r"(?i)(?!https?:|mailto:)[^/?#]*:")


def prose(scope: Scope, text: str, line: int) -> Element:
    """HTML, fences and headings stay text."""

    def inert(span: re.Match[str]) -> str:
        return span[0].replace("<", "&lt;") if span.lastgroup == "html" else span[0]

    text = spans.pattern(scope.settings.maths.brackets).sub(inert, text)
    found = blocks.parse(OPENING.sub(r"\1\\\2", text), 1, [])
    for block in blocks.walk(found):
        block.line = line
        block.kind = "prose" if block.kind in ("html", "fence", "heading") else block.kind
    root = Tree(scope, found).root
    for element in elements(root):
        if SCHEME.match(link := element.attributes.get("href", "")):
            scope.problems.error(f'the rules link to "{link[:40]}", which is not a page', line)
    return root
