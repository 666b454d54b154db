"""What a start tag points at, and what it offers to be pointed at."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape, unescape

from generator.dom.nodes import ATTRIBUTE, Node, View, walk
from generator.dom.parser import TAGS

LINKS = frozenset({"href", "src", "poster", "action", "xlink:href", "data"})
# These name files of static/ that the page must load.
NEEDS = ("data-style", "data-script")
MAY_POINT = re.compile(r"href|src|id\s*=|name|poster|action|data", re.IGNORECASE)
# A path on the author's own disk, as in C:\ or file:, is not another site. It is a dead link.
EXTERNAL = re.compile(r"\s*(?:(?!file:)[a-z][a-z0-9+.-]+:|//)", re.IGNORECASE)
POINTING = "|".join(sorted({*LINKS, *NEEDS, "srcset", "id", "name"}))
IDLE = rf"""(?: (?!(?:{POINTING})=)[\w-]++="[^"]*+")*+"""  # attributes that point at nothing
NAME = r"<(?!script|style|textarea)[a-z]\w*+"
# Text, end tags, and start tags that point at nothing. Most of a page is these.
PLAIN = (
    rf"""(?:[^<]++|</|<span class="\w\w?">|{NAME}{IDLE}/?>"""
    r"""|<meta (?:name|property)="[^"]*+" content="[^"]*+">)*+"""
)
# Most of the rest have one link or id, which has nothing to unescape, and so need not be `cut`.
SIMPLE = rf'''{NAME}{IDLE} (?:(?P<id>id)|href|src)="(?P<value>[\w/.#%-]++)"{IDLE}/?>'''
PAGE = re.compile(f"(?P<plain>{PLAIN})(?:{SIMPLE}|{TAGS})?", re.IGNORECASE | re.DOTALL)
MENTION = re.compile(
    r"""(?i)(?:url\(|fetch\(|@import\s(?!url)|\b(?:href|src)\s*+=)\s*+"""
    r"""(?:"([^"\n]{1,999}+)"|'([^'\n]{1,999}+)'|([^\s"'()<>]{1,999}+))"""
)


def mentions(text: str) -> list[str]:
    """All that a page, a style or a script seems to point at, on this site or any other.

    >>> mentions('<p style="background: url(&quot;a b.png&quot;)"><a href=c>')
    ['a b.png', 'c']
    """
    return list(dict.fromkeys("".join(found) for found in MENTION.findall(unescape(text))))


@lru_cache(maxsize=4096)  # a body's tags are cut several times, and many are in every body
def cut(start: str) -> list[str]:
    """A start tag, cut at its links within the site. Every second piece is a link.

    The list is shared, and must not be changed.

    >>> cut('<img alt="src=a" src=b.png srcset="c.png 2x, https://d.org/ 3x">')
    ['<img alt="src=a" src="', 'b.png', '" srcset="', 'c.png', ' 2x,https://d.org/ 3x">']
    """
    pieces, position = [""], 0
    for match in ATTRIBUTE.finditer(start) if MAY_POINT.search(start) else ():
        name, value = match[1].lower(), unescape(match[2] or match[3] or match[4] or "")
        if name == "srcset":
            parts = re.split(r"(?:^|(?<=,))\s*(data:\S+|[^\s,]+)", value)
        elif name in LINKS and value and not EXTERNAL.match(value):
            parts = ["", value, ""]
        else:
            continue
        pieces[-1] += f'{start[position : match.start()]}{match[1]}="'
        for index, part in enumerate(parts):
            if index % 2 and not EXTERNAL.match(part):
                pieces += (part, "")
            else:
                pieces[-1] += escape(part)
        pieces[-1] += '"'
        position = match.end()
    pieces[-1] += start[position:]
    return pieces


def targets(start: str) -> list[str]:
    """A start tag's links within the site."""
    return cut(start)[1::2]


def notes(start: str) -> Iterator[tuple[str, str]]:
    """A start tag's anchors, as ("id", name), and its NEEDS, each with a path from the root."""
    for name, *value in ATTRIBUTE.findall(start) if MAY_POINT.search(start) else ():
        name = name.lower()
        if name == "id" or (name == "name" and re.match(r"<[aA]\s", start)):
            yield "id", unescape("".join(value))
        elif name in NEEDS:
            yield from ((name, "/" + file.lstrip("/")) for file in unescape("".join(value)).split())


def cut_tree(root: Node, view: View) -> list[str]:
    """A tree's HTML, cut as `cut` cuts a tag, since where a link leads depends on other pages."""
    pieces: list[str] = []
    run: list[str] = []  # the HTML since the last link
    for node in walk(root, view):
        if isinstance(node, str):
            run.append(node)
        elif "=" not in node.start:
            run.append(node.start)
        else:
            first, *rest = cut(node.start)
            run.append(first)
            if rest:
                pieces += ("".join(run), *rest[:-1])
                run = rest[-1:]
    return [*pieces, "".join(run)]


def join(pieces: list[str], link: Callable[[str], str]) -> str:
    """HTML that was cut, with each link passed through `link`."""
    pieces = pieces.copy()
    for index in range(1, len(pieces), 2):
        pieces[index] = escape(link(pieces[index]))
    return "".join(pieces)


def rewrite(html: str, link: Callable[[str], str], note: Callable[[str, str], None]) -> str:
    """A whole page with its links passed through `link`. `note` hears each of its `notes`.

    >>> rewrite('<p class="x" title="<a href=a>"><a rel="x" HREF="b" id="c">', str.upper, print)
    id c
    '<p class="x" title="<a href=a>"><a rel="x" HREF="B" id="c">'
    """

    def tag(token: re.Match[str]) -> str:
        if value := token["value"]:
            if token["id"]:
                note("id", value)
            elif not value.startswith("//"):
                before = html[token.start() : token.start("value")]
                return before + escape(link(value)) + html[token.end("value") : token.end()]
            return token[0]
        plain = token["plain"]
        start = token["opening"] or (token["start"] and token[0][len(plain) :])
        if not start:
            return token[0]
        pieces, noted = _read(start)
        for each in noted:
            note(*each)
        return plain + join(pieces, link) + (token["inside"] or "")

    return PAGE.sub(tag, html)


@lru_cache(maxsize=4096)  # most of a page's tags are on every page
def _read(start: str) -> tuple[list[str], list[tuple[str, str]]]:
    return cut(start), list(notes(start))
