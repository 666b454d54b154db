"""What programs read: the Atom feed, the sitemap and the search index. None holds a spoiler."""

from collections.abc import Iterator
from urllib.parse import quote

import msgspec

from generator.content.urls import relative
from generator.dom.links import join
from generator.model import Site
from generator.site.articles import Article
from generator.site.pages import Page, newest_first


def feed_and_sitemap(site: Site, articles: list[Article], pages: list[Page]) -> Iterator[Page]:
    posts = [post for post in newest_first(articles) if post.body.feed]
    entries = [(post.entry, _feed_html(site, post)) for post in posts]
    updated = max((post.entry.updated for post in posts if post.entry.updated), default=None)
    yield Page("/feed.xml", "feed.xml", {"entries": entries, "updated": updated})
    listed = [(quote(p.url), p.article and p.article.entry.updated) for p in pages if p.listed]
    yield Page("/sitemap.xml", "sitemap.xml", {"pages": listed})


def _feed_html(site: Site, post: Article) -> str:
    def link(written: str) -> str:
        target = post.links.resolved.get(written, written)
        return site.base_url + (target if target[0] == "/" else post.entry.url + target)[1:]

    return join(post.body.feed, link)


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
