"""The forms in which a post is published. Each says what stands for an element of its tree."""

import re
from collections.abc import Callable
from datetime import datetime
from html import escape

from generator.dom.nodes import Element, Node, Verbatim, View, elements, text_of
from generator.markup.nodes import Computed, Fold, Maths, Mention, Value, is_solution

# What needs the site's scripts, or is not there to be read.
UNREAD = {"script", "style", "template", "noscript"}
# The commonest start tags, which need no closer look.
PLAIN = {"<td>", "<th>", "<tr>", "<li>", "<em>", "<strong>", "<code>"}
KINDS = ("solution", "answer", "hint", "spoiler")
SPOILER_WORD = re.compile(r"\b(?:(solution|answer|hint)s?|(spoiler))", re.IGNORECASE)


def page(notice: Callable[[Fold], Node] = lambda fold: "", on: datetime | None = None) -> View:
    """The page as it is now, or `on` a later day, with a `notice` for each withheld fold."""

    def view(element: Element) -> Node:
        if isinstance(element, Fold) and element.due and not (on and element.due <= on):
            return notice(element)
        return element

    return view


def feed(url: str, say: Callable[..., str]) -> View:
    """A feed entry, which has no scripts and may not fold. It points to `url` for each spoiler."""

    def view(element: Element) -> Node:
        if type(element) is Element and element.start in PLAIN:
            return element
        if kind := _spoiler_kind(element):
            what = "answer_box" if isinstance(element, Fold) and kind == "answer" else kind
            text = say(f"on_site_{what if kind in KINDS else 'other'}", kind=kind)
            return Element("p", [Element("a", [escape(text, quote=False)]).set({"href": url})])
        is_chrome = element.tag in UNREAD - {"style"} or element.has_class("anchor")
        return "" if is_chrome or _is_hidden(element) else element

    return view


def without_solutions(element: Element) -> Node:
    return "" if is_solution(element) else element


def without_folds(element: Element) -> Node:
    return "" if isinstance(element, Fold) else element


def unfolded(element: Element) -> Node:
    """What a reader sees without opening anything."""
    is_shut = isinstance(element, Fold) or element.tag == "details" or _is_hidden(element)
    return "" if is_shut else element


def words(element: Element) -> Node:
    """The open prose as plain text: for summaries, the contents, search and descriptions."""
    if type(element) is Element and element.start in PLAIN:
        return element
    if isinstance(element, Fold | Computed) or element.tag == "details":
        return " "
    if isinstance(element, Mention) or element.tag in UNREAD or _is_hidden(element):
        return ""
    if isinstance(element, Maths):
        return _spelt(element, for_anchor=False)
    return Element("", ["^", *element.children]) if element.start == "<sup>" else element


def anchor_words(element: Element) -> Node:
    """As `words`, but with a fixed spelling of maths, since a heading's anchor must not move.

    Nor may it depend on the site's language.
    """
    if isinstance(element, Value):
        return element.english
    if _is_hidden(element):
        return element
    return _spelt(element, for_anchor=True) if isinstance(element, Maths) else words(element)


def _spelt(maths: Maths, for_anchor: bool) -> Node:
    from generator.maths.plain import as_text

    return escape(as_text(maths.markup, for_anchor)) if maths.markup else maths


def _is_hidden(element: Element) -> bool:
    return "hidden" in element.start and "hidden" in element.attributes


def _spoiler_kind(element: Element) -> str | None:
    """The kind of a fold, or of an author's own <details> whose summary says that it is one."""
    if isinstance(element, Fold):
        return element.kind
    if element.tag != "details" or not element.line:
        return None
    summary = next((e for e in elements(element) if e.tag == "summary"), Verbatim())
    named = SPOILER_WORD.search(f"{text_of(summary)} {element.attributes.get('class', '')}")
    return (named[1] or named[2]).lower() if named else None
