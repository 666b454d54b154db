"""Read a Jekyll blog: which of its files are pages, and which of them it publishes."""

import posixpath
import re
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from itertools import chain
from typing import Any
from urllib.parse import quote

from generator.content.urls import file_of, tag_url
from generator.errors import InputError
from generator.importers.jekyll.lists import add_redirects
from generator.importers.jekyll.urls import PRETTY, slugify, url_of
from generator.importers.liquid.expressions import as_text, evaluate
from generator.importers.liquid.template import Template
from generator.importers.old import values
from generator.importers.old.blog import KEPT, MARKDOWN, Blog, OldEntry, stem
from generator.importers.old.folder import Folder, Timestamp, join, split_front
from generator.importers.old.spelling import set_url
from generator.importers.old.values import Unknown, table, tables, text, texts

CONFIGS = ("_config.yml", "_config.yaml", "_config.toml")
EXCLUDED = ("Gemfile", "Gemfile.lock", "gemfiles", "vendor/bundle", "vendor/cache", "vendor/gems")
# What the settings' defaults may give a post that still matters here.
INHERITED = ("author", "hidden", "draft", "image", "math", "mathjax", "katex", "media_subpath")
POST_FOLDERS = ("_posts", "_drafts")
UNQUOTED = "%/:@!$&'()*+,;=~"  # what Jekyll leaves as it is in a URL
DATED = re.compile(r"(\d{2,4}-\d\d?-\d\d?)-(.*)")
# The parts of Liquid's `site` that only a build by Jekyll would give.
COMPUTED = ("time", "posts", "pages", "tags", "categories", "documents", "static_files")


def read(folder: Folder, config_file: str) -> Blog:
    config = folder.table(config_file) if config_file else {}
    blog = Blog("Jekyll", folder, config_file, config)
    blog.title = text(config.get("title"), config.get("name"))
    blog.description = text(*map(config.get, ("description", "tagline", "subtitle")))
    blog.author = values.name_of(config.get("author"))
    blog.language = text(*map(config.get, ("lang", "language", "locale")))
    blog.per_page = text(config.get("paginate"))
    blog.logo = text(config.get("logo"), config.get("avatar"))
    blog.set_zone(text(config.get("timezone")))
    files = folder.under(text(config.get("source")))
    host = text(config.get("url")).rstrip("/")
    if not host and "CNAME" in files:
        host = f"https://{folder.text(files['CNAME']).strip()}"
    base = f"/{join(text(config.get('baseurl')))}".rstrip("/")
    blog.set_base_url("url", host + base)

    site: dict[str, Any] = config | dict.fromkeys((*COMPUTED, *_collections(config)), Unknown)
    site |= {
        "url": host,
        "baseurl": base,
        "github": {"url": host + base},
        "data": _data(folder, files),
    }
    id_template = _find_feed(blog, files)
    pages = {}
    for path, source in files.items():
        with blog.reading(source):
            if found := _read_file(blog, path, source):
                entry, page = found
                pages[source] = page
                blog.entries.append(entry)
                if entry.kind == "post" and blog.base_url:
                    entry.id = _feed_id(blog, id_template, {"site": site, "post": page})

    def expand(entry: OldEntry) -> str:
        page, body = pages[entry.source], entry.body
        if page.get("render_with_liquid") is not False:
            known: dict[str, Any] = dict.fromkeys(("paginator", "layout", "content"), Unknown)
            known |= {"site": site, "page": page, "jekyll": {"environment": "production"}}
            body = Template(blog, entry, body, known).render()
        separator = text(page.get("excerpt_separator"), config.get("excerpt_separator"))
        return body.replace(separator, "<!--more-->", 1) if separator[:1] == "<" else body

    blog.expand = expand
    blog.menu = _menu(config, site["data"])
    for tag in {tag for entry in blog.entries for tag in entry.tags}:
        for kind in ("tag", "tags", "category", "categories"):
            blog.lists[f"/{kind}/{slugify(tag).lower()}/"] = tag_url(tag)
    add_redirects(blog)
    return blog


def _collections(config: dict[str, Any]) -> dict[str, Any]:
    given = config.get("collections")
    return table(given) or dict.fromkeys(texts(given))


def _data(folder: Folder, files: dict[str, str]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for path, source in files.items():
        if path.startswith("_data/"):
            name = stem(path.split("/")[1])
            data[name] = Unknown
            if re.fullmatch(r"_data/[^/]+\.(ya?ml|json)", path):
                with suppress(InputError):
                    data[name] = folder.data(source)
    return data


def _menu(config: dict[str, Any], data: dict[str, Any]) -> list[tuple[str, str]]:
    """The links, from wherever the common themes keep them."""
    given = data.get("navigation") or config.get("navigation")
    links = [
        (text(link.get("title"), link.get("name")), text(link.get("url"), link.get("link")))
        for link in tables(table(given).get("main", given))
    ]
    return links + [(name, text(url)) for name, url in table(config, "navbar-links").items()]


def _find_feed(blog: Blog, files: dict[str, str]) -> str:
    """Set the feed's path, and give the Liquid for a post's id: the blog's own or jekyll-feed's."""
    blog.feed = join(text(table(blog.config, "feed").get("path"))) or "feed.xml"
    for path in sorted(files, key=lambda path: (path.count("/"), path != blog.feed)):
        if path.endswith((".xml", ".atom", ".rss")) and blog.folder.has_front_matter(files[path]):
            source = blog.folder.text(files[path])
            loop = re.search(r"(?s)for (\w+) in (?:site\.)?posts.*?<(?:item|entry)\b(.*)", source)
            if loop and path[0] != "_" and not _matches(path, texts(blog.config.get("exclude"))):
                blog.feed = join(text(split_front(source)[0].get("permalink")) or path)
                for element in ("guid", "id", "link"):
                    if found := re.search(rf"(?s)<{element}\b[^<>]*>(.*?)</{element}>", loop[2]):
                        return re.sub(rf"\b{loop[1]}\.", "post.", found[1].strip())
    return "{{ post.id | absolute_url }}"


def _feed_id(blog: Blog, liquid: str, variables: dict[str, Any]) -> str:
    try:
        if "{%" in liquid:
            raise Unknown
        return re.sub(r"\{\{-?(.*?)-?\}\}", lambda m: as_text(evaluate(m[1], variables)), liquid)
    except Unknown:
        advice = 'feed readers may show old posts again, unless you give each its "id"'
        blog.note_setting("feed", f"the feed's ids, {liquid}, could not be worked out; {advice}")
        return ""


def _matches(path: str, patterns: list[str]) -> bool:
    """Jekyll takes each pattern both as a glob and as the start of a path."""
    patterns = [pattern.removeprefix("./").lstrip("/") for pattern in patterns]
    return any(
        path.startswith(p) or fnmatchcase(path, p) or fnmatchcase(path, f"{p.rstrip('/')}/*")
        for p in filter(None, patterns)
    )


def _collection_folder(config: dict[str, Any], parts: list[str]) -> str:
    """The part of a path that is _posts, _drafts or another collection's folder, if any."""
    for part in parts[:-1]:
        if part in POST_FOLDERS:
            return part
    return parts[0] if parts[0][0] == "_" and parts[0][1:] in _collections(config) else ""


def _is_excluded(config: dict[str, Any], path: str) -> bool:
    output = join(text(config.get("destination"))) or "_site"
    excluded = [*EXCLUDED, f"{output}/", *texts(config.get("exclude"))]
    return _matches(path, excluded) and path not in _included(config)


def _has_skipped_name(config: dict[str, Any], path: str, home: str) -> bool:
    """Jekyll skips names such as _a, .a and a~. `home` is the folder of the path's collection."""
    parts, included = path.split("/"), _included(config)
    names = parts
    if home:
        # Below that folder, it looks only at the first name and the last, and for a dot in others.
        at = parts.index(home)
        names = [*parts[:at], parts[at + 1], *(p for p in parts[at:] if p[0] == "."), parts[-1]]
    skipped = (name for name in names if name[0] in "._#~" or name[-1] == "~")
    return path not in included and any(not _matches(name, included) for name in skipped)


def _included(config: dict[str, Any]) -> list[str]:
    return [".htaccess", *texts(config.get("include"))]


def _read_file(blog: Blog, path: str, source: str) -> tuple[OldEntry, dict[str, Any]] | None:
    """A post or page, with Liquid's `page` for it. Any other published file is made static."""
    config = blog.config
    is_excluded = _is_excluded(config, path)
    collections_dir = join(text(config.get("collections_dir")))
    if collections_dir and path.startswith(f"{collections_dir}/_"):
        path = path.removeprefix(f"{collections_dir}/")
    name = posixpath.basename(path)
    home = _collection_folder(config, path.split("/"))
    is_post, is_markdown = home in POST_FOLDERS, path.lower().endswith(MARKDOWN)
    is_left_out = is_excluded or _has_skipped_name(config, path, home)
    # A post that Jekyll left out is still the author's writing, so it comes along as a draft.
    if is_left_out and not (is_post and is_markdown and name[0] not in ".#"):
        return None

    has_front = blog.folder.has_front_matter(source)
    if not has_front and not (is_post and (is_markdown or DATED.match(name))):
        if not home:
            blog.static[f"/{path}"] = source
        elif table(config, "collections", home[1:]).get("output") is True and not is_post:
            blog.static[f"/{path[1:]}"] = source
        if is_markdown and not re.match("README|LICEN|CHANGE|CONTRIB|CODE_", name.upper()):
            blog.keep(source, "with no front matter this is no page; move it to content/pages/")
        return None
    if not is_markdown and not path.endswith((".html", ".htm")):
        if is_post:
            blog.cannot_convert(source)
        elif path not in (blog.feed, "sitemap.xml"):
            advice = "if you still need it, put what Jekyll made of it in static/"
            blog.keep(source, f"this is a template, so it is only kept in {KEPT}/; {advice}")
        return None

    whole = blog.folder.text(source)
    front, body = split_front(whole)
    entry = OldEntry(source, "post" if is_post else "page", whole, front, body)
    page = _describe(blog, entry, path, home)
    if is_left_out:
        blog.hold_back(entry, "Jekyll left this file out")
    blog.hold_back_if_hidden(entry, page)
    # A whole HTML document with no Liquid in it needs no theme, so it is published as it is.
    is_standalone = re.match(r"(?i)\s*<(!doctype|html)", body) and not re.search(r"\{[{%]", body)
    if is_standalone and not (is_post or entry.draft or page.get("hidden")):
        blog.static[f"/{file_of(entry.url)}"], blog.rewritten[source] = source, body
        return None
    return entry, page


def _defaults(config: dict[str, Any], path: str, collection: str) -> dict[str, Any]:
    """The front matter that the settings give a file. A longer path wins, and then a type."""
    found = []
    for rule in tables(config.get("defaults")):
        scope = table(rule, "scope")
        where, wanted = join(text(scope.get("path"))), text(scope.get("type"))
        globs = (where, f"{where}/*", where.replace("**/", ""))
        is_here = path.startswith(where) or any(fnmatchcase(path, glob) for glob in globs)
        if is_here and wanted in ("", collection, collection[:-1]):
            found.append(((len(where), bool(wanted)), table(rule, "values")))
    result: dict[str, Any] = {}
    for _, given in sorted(found, key=lambda ranked: ranked[0]):
        result = values.merged(result, given)
    return result


def _describe(blog: Blog, entry: OldEntry, path: str, home: str) -> dict[str, Any]:
    """Fill in the entry, and give Liquid's `page` for it. `home` is its collection's folder."""
    collection = "posts" if entry.kind == "post" else home[1:] or "pages"
    defaults = _defaults(blog.config, path, collection)
    page = values.merged(defaults, entry.front)
    dated = DATED.fullmatch(stem(path)) if home else None
    name = (dated[2] if dated else stem(path)).rstrip(".")
    entry.slug = text(page.get("slug")) or name
    entry.title = text(page.get("title"))
    if not entry.title and home and not re.match(r"\s*# ", entry.body):
        entry.title = " ".join(word.capitalize() for word in name.split("-"))
    entry.draft = home == "_drafts" or values.is_off(page.get("published"))
    entry.language = text(page.get("lang"), page.get("language"))
    try:
        if home:
            entry.date = _time(blog, page.get("date")) or _time(blog, dated and _day(dated[1]))
    except InputError:
        if not entry.draft:
            raise
    with suppress(InputError):
        entry.updated = _time(blog, page.get("last_modified_at") or page.get("updated"))

    above = path.partition(f"{home}/")[0].split("/") if entry.kind == "post" else []
    # Unlike other keys, "categories" adds to what the defaults give.
    given = (texts(front.get("categories"), r"\s+") for front in (defaults, entry.front))
    categories = [*filter(None, above), *chain(*given), *texts(page.get("category"))]
    entry.tags = texts(page.get("tag")) + texts(page.get("tags"), r"\s+") + categories
    entry.aliases = texts(page.get("redirect_from"))
    url = url_of(blog.config, entry, text(page.get("permalink")), path, collection, categories)
    set_url(blog, entry, url if url.endswith(("/", ".html", ".htm")) else f"{url}.html")

    has_output = table(blog.config, "collections", collection).get("output")
    if home == "_posts" and not dated:
        blog.hold_back(entry, "Jekyll publishes no post without a date in its name")
    elif collection not in ("posts", "pages") and not has_output:
        blog.hold_back(entry, f'Jekyll made no pages for the collection "{collection}"')
    if target := text(page.get("redirect_to")):
        entry.body = f"[{target}]({target})\n"
        blog.note(entry, "the redirect is now a page with a link", "redirect_to")
    entry.front = {key: page[key] for key in page if key in entry.front or key in INHERITED}
    url = quote(url, safe=UNQUOTED)
    identity = posixpath.join(posixpath.dirname(url.rstrip("/")), quote(entry.slug, safe=UNQUOTED))
    entry.slug = slugify(entry.slug, PRETTY)
    computed = {"url": url, "id": identity, "date": str(entry.date or "") or None}
    return page | computed | dict.fromkeys(("content", "excerpt", "next", "previous"), Unknown)


def _time(blog: Blog, value: Any) -> datetime | None:
    zone = UTC if isinstance(value, Timestamp) and ":" in value else blog.zone
    time = values.moment(value, zone)
    return time and time.astimezone(blog.zone)


def _day(typed: str) -> str:
    """The date in a file's name, whose year may have two digits.

    >>> _day("24-1-7"), _day("69-01-07"), _day("2024-01-07")
    ('2024-1-7', '1969-01-07', '2024-01-07')
    """
    return typed if typed[2] != "-" else ("20" if typed < "69" else "19") + typed
