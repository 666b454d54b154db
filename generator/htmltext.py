"""Read and rewrite HTML by pattern. A full parser is too slow to run on every page."""

import re
from collections.abc import Callable
from html import escape, unescape

ATTRIBUTES = r"""(?:"[^"]*"|'[^']*'|[^'"<>]++)*+"""
# Comments and the insides of scripts are matched so as to be passed over. So are the spans of
# highlighted code, which are most of a page's tags.
TAG = re.compile(
    rf"""<(?:span class="\w+">(?:[^<]*+</span>|[^<]*+<span class="\w+">)*+|!--.*?-->|"""
    rf"""(script|style|textarea)\b({ATTRIBUTES})>.*?</\1"""
    rf"|[a-z][\w:-]*+(\s{ATTRIBUTES})>)",
    re.IGNORECASE | re.DOTALL,
)
ATTRIBUTE = re.compile(r"""([^\s=/"']+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
LINKS = frozenset({"href", "src", "poster", "action", "xlink:href", "data"})
WANTED = LINKS | {"srcset", "id", "name", "data-script", "data-style"}
MAY_BE_WANTED = re.compile(r"href|src|id\s*=|name|poster|action|data", re.IGNORECASE)
# A path on the author's own disk, as in C:\ or file:, is not another site. It is a dead link.
EXTERNAL = re.compile(r"\s*(?:(?!file:)[a-z][a-z0-9+.-]+:|//)", re.IGNORECASE)
SPOILER = re.compile(r"<!--(?:spoiler (\w+)|/spoiler)-->")


def rewrite(
    html: str, link: Callable[[str], str], note: Callable[[str, str], None] = lambda *_: None
) -> str:
    """Pass each link through `link`, and tell `note` of each id, name, script and style."""

    def attribute(match: re.Match[str]) -> str:
        name = match[1].lower()
        if name not in WANTED:
            return match[0]
        value = unescape(match[2] or match[3] or match[4] or "")
        if name in LINKS:
            changed = link(value)
        elif name == "srcset":
            changed = re.sub(r"(?:^|(?<=,))\s*(data:\S+|[^\s,]+)", lambda url: link(url[1]), value)
        else:
            note(name, value)
            return match[0]
        return match[0] if changed == value else f'{match[1]}="{escape(changed)}"'

    def tag(match: re.Match[str]) -> str:
        attributes = match[2] or match[3]
        if not attributes or not MAY_BE_WANTED.search(attributes):
            return match[0]
        return match[0].replace(attributes, ATTRIBUTE.sub(attribute, attributes), 1)

    return TAG.sub(tag, html)


def slot_links(html: str) -> tuple[str, list[str]]:
    """Take the links within the site out of some HTML, leaving numbered slots."""
    links: dict[str, int] = {}

    def slot(link: str) -> str:
        if not link or link.startswith("#") or EXTERNAL.match(link):
            return link
        return f"\x01{links.setdefault(link, len(links))}\x01"

    return rewrite(html, slot), list(links)


def fill(html: str, links: list[str]) -> str:
    return (
        re.sub("\x01(\\d+)\x01", lambda slot: escape(links[int(slot[1])]), html) if links else html
    )


def cut_spoilers(html: str, replace: Callable[[str], str | None]) -> str:
    """Put `replace(kind)` in place of each hint, solution and answer for which it is not None."""
    kept: list[str] = []
    position = depth = 0
    for mark in SPOILER.finditer(html):
        if depth:
            depth += 1 if mark[1] else -1
            position = mark.end()
        elif mark[1] and (replacement := replace(mark[1])) is not None:
            kept += (html[position : mark.start()], replacement)
            depth = 1
    return "".join(kept) + ("" if depth else html[position:])


def drop_elements(html: str, opening: str) -> str:
    """Remove each element whose start tag matches `opening`, a pattern that captures its name."""
    kept, position = [], 0
    while start := re.compile(opening).search(html, position):
        kept.append(html[position : start.start()])
        position, depth = start.end(), 1
        for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(html, position):
            depth += -1 if tag[1] else 1
            if not depth:
                position = tag.end()
                break
    return "".join(kept) + html[position:]


def text_of(html: str) -> str:
    html = re.sub(r"</(?:t[dh]|li|p)>|<br>", " ", html)
    return " ".join(unescape(re.sub(r"<!--.*?-->|<[^<>]*>", "", html, flags=re.DOTALL)).split())
