"""The lists and feeds that Pelican made, by its settings."""

from generator.content.urls import tag_url
from generator.importers.old.blog import Blog, OldEntry
from generator.importers.old.values import text, texts
from generator.importers.pelican.settings import FEEDS
from generator.importers.pelican.urls import slugify

INDEXES = {"ARCHIVES": "/archive/", "TAGS": "/tags/", "CATEGORIES": "/tags/"}


def add_redirects(blog: Blog) -> None:
    for key, ours in INDEXES.items():
        _add(blog, f"{key}_SAVE_AS", f"{key.lower()}.html", ours)
    for key in FEEDS:
        _add(blog, key, "", f"/{blog.feed}")


def add_groups(blog: Blog, entry: OldEntry, category: str) -> None:
    """The pages and feeds of an article's tags, and of its category."""
    if entry.kind != "post":
        return
    groups = [("TAG", tag, tag_url(tag)) for tag in entry.tags]
    # Such a category does not become a tag.
    is_plain = not category or category in texts(blog.config["ARTICLE_PATHS"])
    category = category or text(blog.config.get("DEFAULT_CATEGORY")) or "misc"
    groups.append(("CATEGORY", category, "/archive/" if is_plain else tag_url(category)))
    for group, name, page in groups:
        slug = slugify(blog.config, name, group.lower())
        feed = f"/{blog.feed}" if page == "/archive/" else f"{page}feed.xml"
        usual_feed = "feeds/{slug}.atom.xml" if group == "CATEGORY" else ""
        _add(blog, f"{group}_SAVE_AS", group.lower() + "/{slug}.html", page, name, slug)
        _add(blog, f"{group}_FEED_ATOM", usual_feed, feed, name, slug)
        _add(blog, f"{group}_FEED_RSS", "", feed, name, slug)


def _add(blog: Blog, key: str, usual: str, ours: str, name: str = "", slug: str = "") -> None:
    path = text(blog.config.get(key, usual))
    path = path.replace("%s", "{slug}").replace("{slug}", slug).replace("{name}", name)
    if path and "{" not in path:
        blog.redirect(path, ours)
