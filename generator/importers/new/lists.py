"""The old blog's pages that were lists of posts, which ours replace."""

import re

from generator.content.urls import tag_url
from generator.importers.new.addresses import OUR_PAGES
from generator.importers.old import values
from generator.importers.old.blog import KEPT, Blog, OldEntry

# Our page for the words by which themes name a list's layout or its address.
LAYOUTS = {
    "/search/": "search",
    "/tags/": "tags?|categor(?:y|ies)|taxonomy|topics",
    "/archive/": "archives?|list|posts|articles|blog|home",
}


def replace_pages(blog: Blog) -> None:
    """Drop each page that a template made. If it was a list, its address leads to ours."""
    for entry in [entry for entry in blog.entries if entry.kind == "page"]:
        front = {key.lower(): value for key, value in entry.front.items()}
        layout = values.text(*map(front.get, ("layout", "template", "type")))
        is_empty = not (entry.body.strip() or entry.draft)
        is_template = entry.is_html and re.search(r"\{%-?\s*for\b|<html", entry.body)
        ours = _tag_page(blog, entry) or _named(layout) or _named(entry.url)
        if is_template and not ours and re.search(r"\bin (site|paginator)\.posts", entry.body):
            ours = "/archive/"
        if entry.url == "/puzzles/" and not entry.draft:  # ours would have none of its posts
            blog.redirect(entry.url, ours or "/archive/")
        if not (is_template or (is_empty and (ours or "slug" not in front))):
            if _named(layout) and not entry.members:
                entry.leads_to = ours
            continue
        if ours and not entry.draft:
            blog.redirect(entry.url, ours)
        if entry.url not in OUR_PAGES:
            blog.entries.remove(entry)
            message = f"this page was made by a template, so it is only kept in {KEPT}/"
            advice = "if you still need it, write it as Markdown in content/pages/"
            blog.note(entry, f"{message}; {f'its address leads to {ours}' if ours else advice}")


def _named(name: str) -> str:
    found = (url for url, words in LAYOUTS.items() if re.search(rf"(?i)\b({words})\b", name))
    return next(found, "")


def _tag_page(blog: Blog, page: OldEntry) -> str:
    """Our page for the one tag that its front matter or its address names."""
    keys = ("tag", "category", "taxonomy", "slug")
    names = [*map(page.front.get, keys), page.url.rstrip("/").rpartition("/")[2].split(".")[0]]
    tags = {tag_url(tag) for entry in blog.entries if entry.kind == "post" for tag in entry.tags}
    return next((url for name in values.texts(names) if (url := tag_url(name)) in tags), "")


def of_members(entry: OldEntry) -> str:
    """Markdown that leads to what the old theme listed below an entry's text."""
    members = [member for member in entry.members if member.is_out]
    members.sort(key=lambda member: -member.date.timestamp() if member.date else 0)
    titles = (re.sub(r"[\[\]]", r"\\\g<0>", m.title or m.slug) for m in members)
    items = [f"- [{title}](<{m.url}>)" for title, m in zip(titles, members, strict=True)]
    if url := entry.leads_to or ("/archive/" if any(m.kind == "post" for m in members) else ""):
        items.append(f"\n[{url.split('/')[-2].capitalize()}](<{url}>)")
    return "\n\n" + "\n".join(items).strip() if items else ""
