"""What is read off a post's open prose: its summary, its reading time and its words for search."""

import re
from itertools import takewhile

from generator.dom.nodes import Element, Node, Verbatim, elements, joined, lines_of, text_of, walk
from generator.markup import views
from generator.markup.nodes import Computed, Heading, Paragraph
from generator.markup.state.scope import Scope
from generator.markup.tree import Tree
from generator.model import Body

SUMMARY_LENGTH = 280
FIGURE_LENGTH = 4_000
WORDS_A_MINUTE = 200


def summary(tree: Tree, prose: list[Node]) -> str:
    """The front matter's, or the text above <!--more-->, or else the first paragraph.

    `prose` is a walk through the tree in the view `views.words`.
    """
    document, text = tree.scope.document, ""
    if document.summary:
        given = tree.phrase(document.summary, document.lines["summary"], tree.open)
        text = text_of(given, views.words)
    elif any(map(_is_more, prose)):
        opening = walk(tree.root, lambda e: " " if isinstance(e, Heading) else views.words(e))
        text = joined(takewhile(lambda node: not _is_more(node), opening))
    return text or _first_paragraph(prose)


def _is_more(node: Node) -> bool:
    return (
        isinstance(node, Verbatim) and node[:4] == "<!--" and node[4:-3].strip().lower() == "more"
    )


def _first_paragraph(prose: list[Node]) -> str:
    paragraphs = (node for node in prose if isinstance(node, Paragraph) and node.start == "<p>")
    text = next(filter(None, (text_of(paragraph, views.words) for paragraph in paragraphs)), "")
    if len(text) > SUMMARY_LENGTH:
        return text[:SUMMARY_LENGTH].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
    return text


def picture(root: Element) -> str:
    shown = (e for e in elements(root, views.unfolded) if isinstance(e, Computed) and e.picture)
    return min(shown, key=lambda figure: not figure.has_secrets, default=Computed()).picture


def minutes(lines: list[str]) -> int:
    return max(round(sum(line.count(" ") + 1 for line in lines) / WORDS_A_MINUTE), 1)


def index(scope: Scope, root: Element, prose: list[str], body: Body) -> str:
    """What search looks through: the lines of `prose`, and the words of the open figures."""
    lines = list(prose)
    for figure in elements(root, views.unfolded) if scope.work.has_figures else ():
        if isinstance(figure, Computed) and figure.drawing:
            said = dict.fromkeys(lines_of(walk(figure.drawing, views.words)))
            # A row of small numbers, as in a dice table, would match every search for one.
            worded = (line for line in said if re.search(r"[^\W\d]{2}|\d[\d,]{3}", line))
            lines.append("\n".join(worded)[:FIGURE_LENGTH])
    text = "\n".join(filter(None, lines))
    body.text_length = len(text)
    # static/js/search.js decides what a word is. This only saves it some repeats.
    words = dict.fromkeys(text.lower().split())
    body.words = " ".join(dict.fromkeys(word.strip('.,;:!?()"') for word in words))
    return text
