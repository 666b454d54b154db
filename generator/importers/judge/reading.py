"""What a reader saw on a page of HTML, old or new: its lines of words, its pictures and links."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from typing import NamedTuple

from generator.dom.nodes import Element, Node, Verbatim, elements, text_of
from generator.dom.parser import DomParser

GAP = "\1"
"""Stands in a line for what has no words to compare, such as a formula or a footnote's mark."""
INLINE = {"a", "abbr", "b", "bdi", "cite", "code", "del", "em", "font", "i", "ins", "kbd", "mark"}
INLINE |= {"q", "s", "small", "span", "strike", "strong", "sub", "sup", "time", "tt", "u", "var"}
INLINE |= {"img", "samp", "wbr", ""}
WORDLESS = {"script", "style", "svg", "math", "mjx-container", "template", "title", "rt"}
WORDLESS |= {"button", "select", "textarea", "iframe"}
# Classes of formulas, diagrams, line numbers, headings' and footnotes' marks, and hidden labels.
WORDLESS_CLASS = re.compile(
    r"(?i)(?:^|\s)(?:math|katex[\w-]*|mathjax\w*|arithmatex|linenos?|lnt?|line-numbers?-rows"
    r"|(?:rouge-)?gutter|headerlink|(?:reverse)?footnote-?(?:ref|backref|return)|reversefootnote"
    r"|sr-only|visually-hidden|screen-reader-text|emoji|code-header"
    r"|(?:language-)?mermaid)(?:\s|$)"
)
# What a theme puts around a post: by its tag, or by a word of its class, id or role.
FURNITURE = {"nav", "aside", "footer", "form", "noscript", "time", "address"}
FURNITURE_WORD = re.compile(
    r"(?i)(?<![a-z])(?:nav\w*|menu|sidebar|footer|breadcrumbs?|pagination|pager|share|sharing|social"
    r"|comments?|related|byline|meta\w*|author|avatar|logo|tags|copyright|widget|masthead)(?![a-z])"
)
CONTENTS = re.compile(r"(?i)(?<![a-z])(?:toc|table-?of-?contents)(?![a-z])")
# Chinese, Japanese and Thai have no spaces, so each of their signs counts as a word.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
MOST_REDIRECT_WORDS = 60
STYLE_PICTURE = re.compile(r"""url\(\s*["']?([^"')]+)""")


class Passage(NamedTuple):
    """A paragraph, heading, item or cell."""

    text: str
    own: str
    """Its text with gaps for links and for what the markup says is the theme's."""
    pictures: list[str]
    own_pictures: list[str]


def words_of(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def triples(words: list[str]) -> set[tuple[str, ...]]:
    return set(zip(words, words[1:], words[2:], strict=False))


@dataclass(eq=False)
class PageText:
    passages: list[Passage] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    """The page's <title>, and its titles for shared links."""
    headings: list[tuple[str, str]] = field(default_factory=list)
    """The text of each, and where it links, if anywhere."""
    links: list[str] = field(default_factory=list)
    redirect: str = ""

    @cached_property
    def words(self) -> list[str]:
        return words_of(" ".join(passage.text for passage in self.passages))

    @cached_property
    def letters(self) -> str:
        """Its words with nothing between them, in which another page's are looked for."""
        return "".join(self.words)

    @property
    def pictures(self) -> list[str]:
        return [picture for passage in self.passages for picture in passage.pictures]


class _Place(NamedTuple):
    is_furniture: bool = False
    is_link: bool = False
    is_code: bool = False


def read_html(html: str) -> PageText:
    page = PageText()
    runs: list[tuple[str, _Place]] = []
    pictures: list[tuple[str, _Place]] = []
    stack: list[tuple[Node | None, _Place]] = [(DomParser(Element()).feed(html, 1).root, _Place())]
    while stack:
        node, place = stack.pop()
        if node is None:
            _end_passage(page, runs, pictures)
        elif isinstance(node, Element):
            given = node.attributes
            _note(page, node, given)
            if _is_wordless(node, given):
                runs.append((GAP, place))
                continue
            place = _within(node, given, place)
            pictures += ((link, place) for link in _pictures(node, given))
            if node.tag == "br":
                runs.append((" ", place))
            elif node.tag not in INLINE:
                stack.append((None, place))
            stack += ((child, place) for child in reversed(node.children))
            if node.tag not in INLINE and node.tag != "br":
                stack.append((None, place))
        elif not isinstance(node, Verbatim):
            text = unescape(re.sub(r"<[!?][^<>]*>", "", node))
            runs.append(
                (text.replace("$", " ").replace("\\", " ") if place.is_code else text, place)
            )
    _end_passage(page, runs, pictures)
    if page.redirect and len(page.words) > MOST_REDIRECT_WORDS:
        page.redirect = ""
    return page


def _end_passage(
    page: PageText, runs: list[tuple[str, _Place]], pictures: list[tuple[str, _Place]]
) -> None:
    text = "".join(run for run, _ in runs)
    if text.strip() or pictures:
        own = "".join(GAP if at.is_furniture or at.is_link else run for run, at in runs)
        own_pictures = [link for link, at in pictures if not at.is_furniture]
        page.passages.append(Passage(text, own, [link for link, _ in pictures], own_pictures))
    runs.clear()
    pictures.clear()


def _note(page: PageText, node: Element, given: dict[str, str]) -> None:
    if node.tag == "title" and not page.titles:
        page.titles.append(text_of(node))
    elif node.tag == "meta" and given.get("property") == "og:title":
        page.titles.append(given.get("content", ""))
    elif node.tag == "meta" and given.get("http-equiv", "").lower() == "refresh":
        page.redirect = re.sub(
            r"""(?i)^[\d.;,\s]*(url\s*=)?[\s"']*|["']$""", "", given.get("content", "")
        )
    elif node.tag == "a" and given.get("href"):
        page.links.append(given["href"])
    elif node.tag in ("h1", "h2", "h3"):
        links = (c.attributes.get("href", "") for c in node.children if isinstance(c, Element))
        page.headings.append((text_of(node), next(filter(None, links), "")))


def _is_wordless(node: Element, given: dict[str, str]) -> bool:
    if node.tag in ("html", "body", "main", "article"):  # whose classes only say what they have
        return False
    is_mark = node.tag == "sup" and any(
        isinstance(c, Element) and c.tag == "a" for c in node.children
    )
    is_contents = CONTENTS.search(f"{given.get('class', '')} {given.get('id', '')}")
    return bool(
        node.tag in WORDLESS
        or is_mark
        or WORDLESS_CLASS.search(given.get("class", ""))
        or "user-select:none" in given.get("style", "")  # Hugo's line numbers
        or (is_contents and not _has_prose(node))
    )


def _has_prose(node: Element) -> bool:
    """Whether much of its text is outside links."""
    return len(text_of(node, lambda each: "" if each.tag == "a" else each)) > 60


def _within(node: Element, given: dict[str, str], outer: _Place) -> _Place:
    names = " ".join(given.get(key, "") for key in ("class", "id", "role"))
    # A wrapper around the whole post may have a class such as "has-sidebar".
    is_named = FURNITURE_WORD.search(names) and not _holds_title(node)
    return _Place(
        outer.is_furniture or node.tag in FURNITURE or bool(is_named),
        outer.is_link or (node.tag == "a" and "href" in given),
        outer.is_code or node.tag in ("pre", "code"),
    )


def _holds_title(node: Element) -> bool:
    return any(each.tag in ("h1", "article", "main") for each in elements(node))


def _pictures(node: Element, given: dict[str, str]) -> list[str]:
    found = STYLE_PICTURE.findall(given.get("style", ""))
    if node.tag in ("img", "video", "audio", "source", "embed"):
        found.append(given.get("data-src") or given.get("src", ""))
    return [link for link in found if link.strip() and not link.startswith("data:")]
