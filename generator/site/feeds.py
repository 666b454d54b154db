"""The Atom feeds and the sitemap."""

from collections.abc import Container, Iterator
from datetime import datetime
from functools import partial
from html import escape
from urllib.parse import quote

from msgspec.structs import replace

from generator.dom.links import join
from generator.model import Entry, Site, Tag
from generator.site import columns
from generator.site.articles import FEED_LENGTH, Article, feed_posts
from generator.site.pages import Page, newest_first
from generator.words import direction


def feeds(
    site: Site, articles: list[Article], now: datetime, files: Container[str]
) -> Iterator[Page]:
    """The site's feed, and one for each tag, unless the site's `files` have one for it."""
    posts = newest_first(articles)
    order = {post.document.source: index for index, post in enumerate(posts)}
    chosen = feed_posts([post.document for post in posts], now)
    tags = {tag.url: tag for post in posts for tag in post.entry.tags}
    for url, tag in {"/": None, **tags}.items():
        held = [posts[index] for index in sorted(order[d.source] for d in chosen.get(url, ()))]
        context = {
            "version": [(post.entry, post.version) for post in held],
            "updated": max((p.entry.updated for p in held if p.entry.updated), default=None),
            "tag": tag,
        }
        path = f"{url}feed.xml" if tag else f"/{site.feed}"
        if not (tag and f"static{path}" in files):
            yield Page(path, "feed.xml", context, late=partial(_entries, site, held))


def column_feeds(site: Site, articles: list[Article]) -> Iterator[Page]:
    """A feed for each gallery with dates. An item doesn't return to it at its reveal."""
    for gallery in filter(columns.is_column, articles):
        newest = [item for item in columns.in_order(gallery) if item.entry.date][-FEED_LENGTH:]
        entries = [
            (replace(entry, updated=entry.date), _linked(site, entry))
            for entry in (item.entry for item in reversed(newest))
        ]
        context = {
            "entries": entries,
            "updated": entries[0][0].date if entries else None,
            "tag": Tag(gallery.entry.title, gallery.home),  # which gives the feed its name and id
        }
        yield Page(f"{gallery.home}feed.xml", "feed.xml", context)


def _linked(site: Site, entry: Entry) -> str:
    """A feed reader would strip a figure's scripts and drawing, but shows its card."""
    has_image = entry.image.startswith("/")
    image = f'<br><img src="{escape(site.base_url + entry.image[1:])}" alt="">' * has_image
    return (
        f'<p><a href="{escape(site.base_url + entry.url[1:])}">{escape(entry.title)}{image}</a></p>'
    )


def _entries(site: Site, posts: list[Article]) -> dict[str, object]:
    return {"entries": [(post.entry, _feed_html(site, post)) for post in posts]}


def sitemap(pages: list[Page]) -> Page:
    listed = [(quote(p.url), p.article and p.article.entry.updated) for p in pages if p.listed]
    return Page("/sitemap.xml", "sitemap.xml", {"pages": listed})


def _feed_html(site: Site, post: Article) -> str:
    def link(written: str) -> str:
        target = post.links.resolved.get(written, written)
        return site.base_url + (target if target[0] == "/" else post.entry.url + target)[1:]

    html, language = join(post.load().feed or [""], link), post.entry.language
    if language or direction(site.language) == "rtl":  # Atom itself can't give a direction
        language = language or site.language
        return f'<div lang="{language}" dir="{direction(language)}">{html}</div>'
    return html
