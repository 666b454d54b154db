"""The shape of a text: its stars and underscores, with one letter for the words between them.

Emphasis depends only on what is next to each mark. Many paragraphs have the same shape, so what is
worked out for one serves the others.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

WORDS = re.compile(r"([^\W_](?:[^*_]*[^\W_])?)")
LETTER = "o"  # Python-Markdown's own placeholders have none


def split(text: str) -> tuple[str, list[str]]:
    """The shape, and the words that each of its letters stands for.

    >>> split("It is *not*, then, __so__.")
    ('o *o*, o, __o__.', ['It is', 'not', 'then', 'so'])
    """
    parts = WORDS.split(text)
    return LETTER.join(parts[::2]), parts[1::2]


def filled(shape: Element, words: Iterator[str]) -> Element:
    """A copy of the tree that was made of a shape, with the words back in their places."""
    element = Element(shape.tag)
    element.text = _with_words(shape.text, words)
    element.extend([filled(child, words) for child in shape])
    element.tail = _with_words(shape.tail, words)
    return element


def _with_words(shape: str | None, words: Iterator[str]) -> str:
    first, *rest = (shape or "").split(LETTER)
    return first + "".join([next(words) + piece for piece in rest])
