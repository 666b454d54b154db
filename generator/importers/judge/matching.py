"""Find the old page of each post and page, by its title and its words."""

import re
from functools import cache
from typing import NamedTuple

from generator.importers.judge.built import BuiltSite
from generator.importers.judge.reading import triples, words_of
from generator.importers.old import values
from generator.importers.old.blog import Blog, OldEntry

# The share of a source's phrases that its page must have: with its title, and without.
WITH_TITLE, WITHOUT_TITLE = 0.3, 0.7
FEWEST_PHRASES = 5
NOT_SHOWN = re.compile(
    r"\]\([^()]*\)|<[^<>]*>|\{[{%].{0,500}?[%}]\}|^\s*\[[^\]]+\]:.*|^```.*", re.M
)


class Likeness(NamedTuple):
    """Sorts the likeliest pair of a source and a page last."""

    is_published: bool
    title: int
    """2 if the page has that very title, and 1 if it is a part of the page's."""
    share: float
    is_expected: bool
    brevity: int


def match(blog: Blog, built: BuiltSite) -> dict[OldEntry, str]:
    """The address of each entry that is there. No two have the same."""
    pages = {url: page for url, page in built.pages.items() if not page.redirect}

    @cache
    def phrases(entry: OldEntry) -> set[tuple[str, ...]]:
        return triples(words_of(NOT_SHOWN.sub(" ", entry.body)))

    @cache
    def page_phrases(url: str) -> set[tuple[str, ...]]:
        return triples(pages[url].words)

    @cache
    def headings(url: str) -> tuple[set[str], set[str]]:
        """The page's own, and those that lead to other pages, as a list's do."""
        own, listed = set(map(_key, pages[url].titles)), set[str]()
        for text, link in pages[url].headings:
            (listed if built.target(link, url) not in ("", url) else own).add(_key(text))
        return own, listed

    @cache
    def title_of(entry: OldEntry) -> str:
        heading = re.match(r"\s*# (.*)", entry.body)
        return _key(values.plain(entry.title) or (heading[1] if heading else ""))

    def likeness(entry: OldEntry, url: str) -> Likeness:
        title, own = title_of(entry), headings(url)[0]
        is_part = any(title in _key(text) for text in pages[url].titles)
        share = len(phrases(entry) & page_phrases(url)) / max(len(phrases(entry)), 1)
        named = 0 if not title.strip() else 2 if title in own else int(is_part)
        return Likeness(not entry.draft, named, share, url == entry.url, -len(pages[url].words))

    def is_it(entry: OldEntry, url: str, like: Likeness) -> bool:
        own, listed = headings(url)
        if title_of(entry) in listed and title_of(entry) not in own:
            return False
        if len(phrases(entry)) < FEWEST_PHRASES:
            return like.title == 2 or like.share == 1 == like.title
        return like.share >= (WITH_TITLE if like.title else WITHOUT_TITLE)

    found: dict[str, OldEntry] = {}

    def award(pairs: list[tuple[Likeness, OldEntry, str]]) -> list[OldEntry]:
        """Gives the entries that still have no page."""
        done = set(found.values())
        for _, entry, url in sorted(pairs, key=lambda pair: pair[0], reverse=True):
            if url not in found and entry not in done:
                found[url] = entry
                done.add(entry)
        return [entry for entry in blog.entries if entry not in done]

    expected = [(likeness(e, e.url), e, e.url) for e in blog.entries if e.url in pages]
    left = award(
        [(k, e, url) for k, e, url in expected if k.title and k.share > 0.5 and not e.draft]
    )
    # Pelican publishes its drafts, in a folder of that name.
    free = [
        url
        for url in pages.keys() - {*found, *blog.redirects, "/", "/404.html"}
        if not re.search(r"^/drafts/|/page/?\d+/$", url)
    ]
    titles = {url: "|".join(headings(url)[0]) for url in sorted(free)} if left else {}
    for by_title in (True, False):  # the first round is quick, and leaves few for the second
        pairs = (
            (likeness(entry, url), entry, url)
            for entry in left
            for url, title in titles.items()
            if url not in found and (not by_title or title_of(entry) in title)
        )
        left = award([(like, entry, url) for like, entry, url in pairs if is_it(entry, url, like)])
    # What is left at an expected address may have been edited since the build.
    left = award([(k, e, url) for k, e, url in expected if k.title or k.share or not e.draft])
    for entry in left:  # a page whose only job was to lead to another site
        link = entry.url in built.pages and built.pages[entry.url].redirect
        if link and not built.target(link, entry.url):
            found.setdefault(entry.url, entry)
    return {entry: url for url, entry in found.items()}


def _key(title: str) -> str:
    return f" {' '.join(words_of(title))} "
