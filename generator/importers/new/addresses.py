"""Give each post, page and file an address that nothing else has, and find their pattern."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from itertools import count

from generator.content.settings import is_feed
from generator.content.slugs import safe_path, slugify
from generator.content.urls import file_of, tag_url
from generator.errors import InputError
from generator.importers.old.blog import KEPT, Blog, OldEntry, address
from generator.paths import THEME, parents
from generator.site.redirects import SPARE_LISTS

OUR_PAGES = ("/", "/archive/", "/tags/", "/puzzles/", "/galleries/", "/search/", "/404.html")
DATE_FIELDS = ("{year}", "{month}", "{day}")
USUAL = {"post": "/posts/{slug}/", "page": "/{slug}/"}
# A file of the site's replaces the theme's of that name, which is welcome only for these.
REPLACEABLE = ("favicon.svg", "preview.png")
# A source named so would be read as a bundle, as dated, or as an editor's backup.
MISLEADING_NAME = re.compile(r"(^|/)(index$|\d{4}-\d\d-\d\d-)|\.(bak|tmp|orig|swp)$|~$")


class _Taken:
    """Output files, compared as a file system that ignores case would."""

    def __init__(self) -> None:
        self.files: set[str] = set()
        self.folders: set[str] = set()

    def claim(self, url: str) -> bool:
        file = file_of(url).casefold()
        above = set(parents(file))
        if file in self.files or file in self.folders or above & self.files:
            return False
        self.files.add(file)
        self.folders |= above
        return not re.fullmatch(r"/page/\d+/(index.html)?", url)


def settle(blog: Blog) -> None:
    """Hand out addresses in this order: our own pages and files, published posts, published
    pages, static files, redirects, and last drafts."""
    if not _is_safe(blog.feed):
        blog.note_setting("feed", f'the feed cannot be at "{blog.feed}", so it is at feed.xml')
        blog.feed = "feed.xml"
    taken = _Taken()
    ours = [*OUR_PAGES, f"/{blog.feed}", "/sitemap.xml", "/search/index.js"]
    ours += (tag_url(tag) for e in blog.entries if e.kind == "post" for tag in e.tags)
    for url in (*ours, *_theme_files()):
        taken.claim(url)

    for entry in sorted(blog.entries, key=lambda entry: entry.kind == "page"):
        if entry.kind == "page" and (entry.url in ours or re.fullmatch(r"/page/\d+/", entry.url)):
            message = f"our own page serves {entry.url}, so this is only kept in {KEPT}/"
            blog.note(entry, f"{message}; to keep its text, put it in another page")
            blog.entries.remove(entry)
        elif not entry.draft:
            _place(blog, entry, taken)
    for url, source in list(blog.static.items()):
        if not taken.claim(url):
            del blog.static[url]
            blog.keep(source, f"the new site has its own {url}, so this is only kept in {KEPT}/")
    for entry in sorted(blog.entries, key=lambda entry: entry.draft):
        if entry.draft:
            _place(blog, entry, taken)
        _place_aliases(blog, entry, taken)


def redirects(blog: Blog) -> dict[str, str]:
    """Those of the blog's that lead to something, from an address that nothing else needs."""
    out = [entry for entry in blog.entries if entry.is_out]
    tags = {tag_url(tag) for entry in out if entry.kind == "post" for tag in entry.tags}
    targets = {*OUR_PAGES, f"/{blog.feed}", *tags, *(f"{tag}feed.xml" for tag in tags)}
    taken = _Taken()
    for url in (*targets.difference(SPARE_LISTS), "/sitemap.xml", *_theme_files(), *blog.static):
        taken.claim(url)
    for entry in blog.entries:
        for url in (entry.url, *entry.aliases) if not entry.draft else ():
            taken.claim(url)
    return {
        old: new
        for old, new in sorted(blog.redirects.items())
        if new in targets and old != new and "%" not in old and _is_safe(old)
        if is_feed(blog.feed, new) != old.endswith(("/", ".html", ".htm"))
        # Such a redirect gives way when the home page grows to need its address.
        if re.fullmatch(r"/page/\d+/", old) or taken.claim(old)
    }


def _theme_files() -> Iterator[str]:
    theme = THEME / "static"
    names = (path.relative_to(theme).as_posix() for path in theme.rglob("*") if path.is_file())
    return (f"/{name}" for name in names if name not in REPLACEABLE)


def _place_aliases(blog: Blog, entry: OldEntry, taken: _Taken) -> None:
    wanted = [alias for alias in dict.fromkeys(map(_alias, entry.aliases)) if alias != entry.url]
    entry.aliases = []
    for alias in wanted:
        if _is_safe(alias) and taken.claim(alias):
            entry.aliases.append(alias)
        else:
            message = f"{alias} is taken, or is no path, so it does not redirect here"
            blog.note(entry, message, alias.strip("/"))


def _alias(path: str) -> str:
    return address(path if path.endswith((".html", ".htm")) else f"{path}/")


def _is_safe(url: str) -> bool:
    try:
        safe_path(url, "address")
    except InputError:
        return False
    return True


def _place(blog: Blog, entry: OldEntry, taken: _Taken) -> None:
    old = entry.url
    if old.endswith(("/", ".html", ".htm")) and _is_safe(old) and taken.claim(old):
        return
    urls = (USUAL[entry.kind].format(slug=s) for s in _numbered(slugify(entry.slug or entry.title)))
    entry.url, entry.keeps_address = next(url for url in urls if taken.claim(url)), False
    if not entry.draft:
        message = f"{old} is taken, or cannot be an address here, so this is now at {entry.url}"
        blog.note(entry, message)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))


def name_files(blog: Blog) -> None:
    """Name each source after its address, so that a pattern can give the address back."""
    used: set[str] = set()
    for entry in sorted(blog.entries, key=lambda entry: entry.draft):
        start = f"content/{entry.kind}s/{_day(blog, entry)}"
        entry.slug = next(n for n in _numbered(_name(entry)) if (start + n).casefold() not in used)
        entry.target = start + entry.slug
        used.add(entry.target.casefold())
    for entry in blog.entries:
        # A bundle holds no other page, and its files are published beside its own address.
        has_inner = any(other.target.startswith(f"{entry.target}/") for other in blog.entries)
        if entry.files and entry.is_out and (has_inner or not entry.url.endswith("/")):
            home = entry.url.removesuffix(".html").rstrip("/")
            blog.static |= {f"{home}/{name}": source for name, source in entry.files.items()}
            entry.files = {}
        entry.target += "/index.md" if entry.files and not has_inner else ".md"


def _day(blog: Blog, entry: OldEntry) -> str:
    """The date that starts the name of a post's source, if it has one."""
    is_post = entry.kind == "post"
    return f"{entry.date.astimezone(blog.zone):%Y-%m-%d}-" if entry.date and is_post else ""


def _name(entry: OldEntry) -> str:
    path = entry.url.strip("/").removesuffix(".html")
    if entry.kind == "page":
        name = path.removeprefix("pages/")
    else:
        has_slug = entry.slug and "/" not in entry.slug and entry.slug in path
        name = entry.slug if has_slug else posixpath.basename(path)
    if _is_safe(name) and not MISLEADING_NAME.search(name):
        return name
    return f"moved-{slugify(name)}" if entry.kind == "page" or name == "index" else slugify(name)


def commonest_pattern(blog: Blog, kind: str) -> str:
    """Each address suggests a pattern: itself, with names in place of its slug and date."""
    entries = [entry for entry in blog.entries if entry.kind == kind]
    patterns: Counter[str] = Counter()
    for entry in [entry for entry in entries if not entry.draft] or entries:
        head, found, tail = entry.url.rpartition(entry.slug)
        done = ""
        for key, value in zip(DATE_FIELDS, re.findall(r"\d+", _day(blog, entry)), strict=False):
            if value in head:
                before, _, head = head.partition(value)
                done += before + key
        if found and not re.search("[{}]", entry.url):
            patterns[f"{done}{head}{{slug}}{tail}"] += 1
    return max(patterns, key=patterns.__getitem__, default=USUAL[kind])
