"""The lists and feeds that Hugo made: one of each for every section, taxonomy and term."""

import posixpath
import re
from dataclasses import replace
from typing import Any

from generator.content.urls import tag_url
from generator.importers.hugo.urls import Place, language_prefix, set_address, urlize
from generator.importers.old.blog import Blog, OldEntry
from generator.importers.old.values import is_on, table, text, texts

TAXONOMIES = ("tags", "categories")
Fronts = dict[tuple[str, str], dict[str, Any] | None]
"""The front matter of each _index.md, by its language and folder."""


def add_redirects(blog: Blog, entries: dict[Place, OldEntry], sections: Fronts) -> None:
    out = {place: entry for place, entry in entries.items() if entry.is_out}
    for place, entry in out.items():
        _add_terms(blog, place, entry)
    folders = {(place.language, place.top_folder) for place in out} | sections.keys()
    for language, folder in sorted(key for key in folders if key[1]):
        members = [
            entry
            for place, entry in out.items()
            if place.language == language and place.page.startswith(f"{folder}/")
        ]
        if not members or folder.partition("/")[0] in TAXONOMIES:
            continue
        own = (e for p, e in entries.items() if (p.language, p.page) == (language, folder))
        front = sections.get((language, folder)) or {}
        section = next(own, None) or OldEntry("", "page", "", front, "")
        if not section.source:
            unheard = replace(blog, notes=[], kept=set())
            set_address(unheard, section, Place(language, f"{folder}/_index.md"), sections)
        url, section.members = section.url, members
        if any(member.kind == "post" for member in members):
            _add(blog, "section", url, "/archive/", f"/{blog.feed}")
        pages = [member for member in members if member.kind == "page"]
        if pages and (not section.source or url == "/puzzles/") and folder not in ("page", "pages"):
            message = f"{url} listed this page, and no list here does; link to it from another"
            blog.note(pages[0], message + (f", and to {len(pages) - 1:,} more" * bool(pages[1:])))


def _add_terms(blog: Blog, place: Place, entry: OldEntry) -> None:
    config, prefix = blog.config, language_prefix(blog.config, place.language)
    ending = ".html" if is_on(config.get("uglyurls")) else "/"
    in_use = table(config, "taxonomies").values() if "taxonomies" in config else TAXONOMIES
    patterns = table(config, "permalinks") | table(config, "permalinks", "term")
    for taxonomy in (name for name in TAXONOMIES if name in in_use):
        for tag in texts(entry.front.get(taxonomy)):
            pattern = text(patterns.get(taxonomy)) or "/:section/:slug"
            path = re.sub(":sections?", taxonomy, pattern).rstrip("/")
            path = urlize(config, re.sub(r":\w+", tag.replace("\\", ""), path))
            url = tag_url(tag)
            _add(blog, "term", f"{prefix}/{path}{ending}", url, f"{url}feed.xml")
            _add(blog, "taxonomy", f"{prefix}/{taxonomy}{ending}", "/tags/", "")


def _add(blog: Blog, kind: str, url: str, page: str, feed: str) -> None:
    disabled = [name.lower() for name in texts(blog.config.get("disablekinds"))]
    formats = texts(table(blog.config, "outputs").get(kind)) or ["rss"]
    if kind in disabled:
        return
    blog.redirect(url, page)
    if feed and "rss" not in disabled and "rss" in map(str.lower, formats):
        blog.redirect(f"{url.removesuffix('.html')}/{posixpath.basename(blog.feed)}", feed)
