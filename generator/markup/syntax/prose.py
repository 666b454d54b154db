"""Python-Markdown, set up for emphasis, links and tables.

It is given text in which each span (see `spans`) has become a slot, and gives back ElementTree.
"""

import re
import weakref
from functools import cache, lru_cache
from importlib import import_module
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markdown.util import AMP_SUBSTITUTE

from generator.markup.syntax import shapes
from generator.markup.syntax.links import Context, LinkProcessor

# Slow to load and to run, so each is used only for text that shows one of its signs.
EXTENSIONS = dict.fromkeys(("://", "www.", "@"), "pymdownx.magiclink") | {"~~": "pymdownx.tilde"}
SETTINGS = {"pymdownx.tilde": {"subscript": False, "smart_delete": False}}
SIGN = re.compile(r"[*_\[]")
# The address of such a link is not a bare one, so it is no sign of an extension.
PLAIN_LINK = re.compile(r"(\[[^\[\]]*\])\([^\s()<>\"']*\)")
# What `spans` and `links` do in its place.
REPLACED = (
    *("backtick", "escape", "autolink", "automail", "linebreak", "html", "entity", "reference"),
    *("link", "image_link", "image_reference", "short_reference", "short_image_ref"),
)


@cache
def _markdown(extensions: tuple[str, ...]) -> tuple[Markdown, list[LinkProcessor]]:
    # Given by name, an extension would make Markdown search every installed package.
    made = (import_module(name).makeExtension(**SETTINGS.get(name, {})) for name in extensions)
    md = Markdown(extensions=[TableExtension(), *made])
    for name in REPLACED:
        md.inlinePatterns.deregister(name, strict=False)
    # A processor is not run again on the text of what it finds, and a link may hold an image.
    links = [LinkProcessor(r"!?\[", md), LinkProcessor(r"!?\[", md)]
    md.inlinePatterns.register(links[0], "link", 160)
    md.inlinePatterns.register(links[1], "inner_link", 150)
    return md, links


def _extensions(text: str) -> tuple[str, ...]:
    lower = PLAIN_LINK.sub(r"\1", text.lower()) if "](" in text else text.lower()
    return tuple({name: None for sign, name in EXTENSIONS.items() if sign in lower})


def inline(text: str, context: Context) -> Element:
    """An element that holds the text, with its emphasis and links."""
    if (extensions := _extensions(text)) or "[" in text:
        return _converted(text, extensions, context)
    if "*" in text or "_" in text:
        shape, words = shapes.split(text)
        return shapes.filled(_emphasis(shape), iter(words))
    holder = Element("p")
    holder.text = text
    return holder


@lru_cache(maxsize=1024)
def _emphasis(shape: str) -> Element:
    return _converted(shape, (), None)


def _converted(text: str, extensions: tuple[str, ...], context: Context | None) -> Element:
    # Each of its patterns would search the plain words before the first sign, time and again.
    first = None if extensions else SIGN.search(text)
    start = max(text.rfind(" ", 0, first.start()), 0) if first else 0
    root = Element("div")
    holder = SubElement(root, "p")
    holder.text = text[start:]
    md, links = _markdown(extensions)
    if context:
        for processor in links:  # which outlives the post, and must not keep it in memory
            processor.context = weakref.proxy(context)
    md.treeprocessors["inline"].run(root)
    holder.text = text[:start] + (holder.text or "")
    return holder


def table(text: str) -> Element:
    """A <table> whose cells still hold Markdown, or else a <p>."""
    root = Element("div")
    processor = _markdown(())[0].parser.blockprocessors["table"]
    if not processor.test(root, text):
        return Element("p")
    processor.run(root, [text])
    return root[0]


def restored(text: str) -> str:
    """Text or an attribute, with the entities in which a bare e-mail address is spelt."""
    return text.replace(AMP_SUBSTITUTE, "&")
