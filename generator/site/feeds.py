"""What programs read: the Atom feed, the sitemap and the search index. None holds a spoiler."""

import re
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

import msgspec

from generator.content.urls import relative
from generator.htmltext import cut_spoilers, drop_elements, rewrite
from generator.model import Site
from generator.site.articles import Article
from generator.site.pages import Page, newest_first

FEED_LENGTH = 20
# What needs the site's scripts or styles, which a feed reader won't have.
INTERACTIVE = (
    r'<(script|template|noscript|(?!input)\w+(?=[^<>]*\s(?:hidden|class="anchor")[\s>]))[^<>]*>'
)


def feed_and_sitemap(site: Site, articles: list[Article], pages: list[Page]) -> Iterator[Page]:
    dated = [post for post in newest_first(articles) if post.entry.date]
    # By the last change, so that an old post returns when its solution is revealed.
    latest = sorted(dated, key=lambda post: post.entry.updated or 0, reverse=True)[:FEED_LENGTH]
    urls = {post.url for post in latest}
    entries = [(post.entry, _feed_html(site, post)) for post in dated if post.url in urls]
    updated = latest[0].entry.updated if latest else None
    yield Page("/feed.xml", "feed.xml", {"entries": entries, "updated": updated})
    listed = [(quote(p.url), p.article and p.article.entry.updated) for p in pages if p.listed]
    yield Page("/sitemap.xml", "sitemap.xml", {"pages": listed})


def _feed_html(site: Site, post: Article) -> str:
    address = site.base_url + post.entry.url[1:]

    def pointer(kind: str) -> str:
        what = "answer box" if kind == "answer" else kind
        return f'<p><a href="{escape(address)}">The {what} is on the site.</a></p>'

    def link(target: str) -> str:
        if re.match("/(?!/)", target):
            return site.base_url + target[1:]
        return address + target if target[:1] in "#?" else target

    return rewrite(drop_elements(cut_spoilers(post.html, pointer), INTERACTIVE), link)


def search_index(articles: list[Article], index: str) -> bytes:
    """A script, since a page opened from disk can't fetch. static/js/search.js reads it."""

    def row(article: Article, section: str, words: str) -> tuple[str, ...]:
        entry = article.entry
        summary = "" if article.item else entry.summary
        return entry.title, relative(entry.url, "/search/", index), section, summary, words

    rows = []
    for article in articles:
        tags = " ".join(tag.name for tag in article.entry.tags)
        rows.append(
            row(article, article.document.kind.capitalize(), f"{tags} {article.body.words}")
        )
        rows += (row(i, article.entry.title, i.item.slug) for i in article.items if i.item)
    return b"var searchIndex = " + msgspec.json.encode(rows).replace(b"<", b"\\u003c") + b";\n"
