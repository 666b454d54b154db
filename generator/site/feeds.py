"""What programs read: the Atom feeds, the sitemap and the search index. None holds a spoiler."""

from collections.abc import Iterator
from datetime import datetime
from urllib.parse import quote

import msgspec

from generator.content.urls import relative
from generator.dom.links import join
from generator.model import Site
from generator.site.articles import Article, feed_posts
from generator.site.pages import Page, newest_first
from generator.words import Words, direction


def feeds(site: Site, articles: list[Article], now: datetime) -> Iterator[Page]:
    """The site's feed, and one for each tag."""
    posts = newest_first(articles)
    order = {post.document.source: index for index, post in enumerate(posts)}
    chosen = feed_posts([post.document for post in posts], now)
    html = {post.url: _feed_html(site, post) for post in posts if post.body.feed}
    tags = {tag.url: tag for post in posts for tag in post.entry.tags}
    for url, tag in {"/": None, **tags}.items():
        held = [posts[index] for index in sorted(order[d.source] for d in chosen.get(url, ()))]
        context = {
            "entries": [(post.entry, html.get(post.url, "")) for post in held],
            "updated": max((p.entry.updated for p in held if p.entry.updated), default=None),
            "tag": tag,
        }
        yield Page(f"{url}feed.xml" if tag else f"/{site.feed}", "feed.xml", context)


def sitemap(pages: list[Page]) -> Page:
    listed = [(quote(p.url), p.article and p.article.entry.updated) for p in pages if p.listed]
    return Page("/sitemap.xml", "sitemap.xml", {"pages": listed})


def _feed_html(site: Site, post: Article) -> str:
    def link(written: str) -> str:
        target = post.links.resolved.get(written, written)
        return site.base_url + (target if target[0] == "/" else post.entry.url + target)[1:]

    html, language = join(post.body.feed, link), post.entry.language
    if language or direction(site.language) == "rtl":  # Atom itself can't give a direction
        language = language or site.language
        return f'<div lang="{language}" dir="{direction(language)}">{html}</div>'
    return html


def search_index(articles: list[Article], index: str, language: Words) -> bytes:
    """A script, since a page opened from disk can't fetch. static/js/search.js reads it."""

    def row(article: Article, section: str, words: str) -> tuple[str, ...]:
        entry = article.entry
        summary = "" if article.item else entry.summary
        cells = entry.title, relative(entry.url, "/search/", index), section, summary, words
        return (*cells, entry.language, direction(entry.language)) if entry.language else cells

    rows = []
    for article in articles:
        tags = " ".join(tag.name for tag in article.entry.tags)
        rows.append(
            row(
                article,
                language.say(f"kind_{article.document.kind}"),
                f"{tags} {article.body.words}",
            )
        )
        rows += (row(i, article.entry.title, i.item.slug) for i in article.items if i.item)
    return b"var searchIndex = " + msgspec.json.encode(rows).replace(b"<", b"\\u003c") + b";\n"
