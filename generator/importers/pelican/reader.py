"""Read a Pelican blog: which of its files are pages, and which of them it publishes."""

import posixpath
import re
from contextlib import suppress
from datetime import datetime
from fnmatch import fnmatchcase
from functools import partial
from typing import Any
from urllib.parse import unquote

from generator.content.urls import tag_url
from generator.errors import InputError
from generator.importers.liquid.template import Template
from generator.importers.old import values
from generator.importers.old.blog import MARKDOWN, Blog, OldEntry, stem
from generator.importers.old.folder import Folder, join
from generator.importers.old.values import table, text, texts
from generator.importers.pelican import headers, lists, settings
from generator.importers.pelican.settings import ADDRESSES, DEFAULTS, FEEDS, WITHHOLDING
from generator.importers.pelican.urls import set_address, slugify
from generator.importers.rewrite import regions

CONFIGS = ("pelicanconf.py", "pelican.conf.py")
OTHER_FORMATS = (".rst", ".html", ".htm", ".ipynb", ".adoc", ".asciidoc", ".org", ".rmd")
LIQUID = re.compile(r"(?m)^\{% *(?:img|video|youtube|vimeo|include_code|notebook) ")
LINK = re.compile(
    r"(?:\{|\||%7B)(filename|static|attach|tag|category|index|author)(?:\}|\||%7D)"
    r"""((?:[^\s()<>"'#?]|\([^\s()]*\)| (?=[^\n()<>"']+[)"']))*)"""
)


def read(folder: Folder, config_file: str) -> Blog:
    blog = Blog("Pelican", folder, config_file, dict(DEFAULTS))
    unread = settings.read(blog)
    config = blog.config
    blog.title, blog.author = text(config["SITENAME"]), text(config["AUTHOR"])
    blog.description = text(config.get("SITESUBTITLE"), config.get("SITEDESCRIPTION"))
    blog.language = text(config["DEFAULT_LANG"])
    blog.per_page = str(config.get("DEFAULT_PAGINATION"))
    blog.logo = text(config.get("SITELOGO"))
    blog.set_zone(text(config["TIMEZONE"]))
    blog.set_base_url("SITEURL", text(config["SITEURL"]))
    blog.feed = join(text(*(config[key] for key in FEEDS))) or "feed.xml"
    links = config.get("MENUITEMS")
    pairs = map(texts, links if isinstance(links, list) else [])
    blog.menu = [(pair[0], pair[1]) for pair in pairs if len(pair) == 2]
    lists.add_redirects(blog)

    home = join(text(config["PATH"]) or ("content" if folder.under("content") else ""))
    doubts = unread & WITHHOLDING.keys()
    for path, source in folder.under(home).items():
        with blog.reading(source):
            if entry := _read_file(blog, path, source):
                blog.entries.append(entry)
                if unread & ADDRESSES.keys():
                    entry.keeps_address = False
                # A file's own status overrides whatever DEFAULT_METADATA may say.
                if doubts and (doubts != {"DEFAULT_METADATA"} or "status" not in entry.front):
                    blog.hold_back(entry, f"{min(doubts)} could not be read")
    if config.get("DISPLAY_PAGES_ON_MENU", True) and blog.menu:
        pages = (e for e in blog.entries if e.kind == "page" and not (e.language or e.draft))
        blog.menu += [(page.title, page.url) for page in pages]
    blog.expand = partial(_expand, blog, home)
    return blog


def _expand(blog: Blog, home: str, entry: OldEntry) -> str:
    body, plugins = entry.body, " ".join(texts(blog.config.get("PLUGINS")))
    if "jinja" in plugins:
        body = re.sub(r"(?s)\{#(.*?)#\}", r"{% comment %}\1{% endcomment %}", body)
    # Without the setting, Pelican loads whatever plug-ins are installed.
    if re.search("liquid|jinja", plugins) or (not plugins and LIQUID.search(body)):
        body = Template(blog, entry, body, {"site": {}}).render()
    body = re.sub(r"<!--\s*PELICAN_END_SUMMARY\s*-->", "<!--more-->", body)
    is_literal = regions.is_literal(body)
    return LINK.sub(lambda m: m[0] if is_literal[m.start()] else _link(blog, entry, home, m), body)


def _is_in(path: str, folders: Any) -> bool:
    names = (join(folder) for folder in folders or () if isinstance(folder, str))
    return any(not name or f"{path}/".startswith(f"{name}/") for name in names)


def _path_metadata(config: dict[str, Any], path: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for where, given in sorted(table(config, "EXTRA_PATH_METADATA").items()):
        if _is_in(path, [where]):
            found |= table(given)
    if config["USE_FOLDER_AS_CATEGORY"] and "/" in path:
        found["category"] = path.split("/")[-2]
    for key, name in (("PATH_METADATA", path), ("FILENAME_METADATA", stem(path))):
        try:
            match = re.match(config[key] or "", name)
        except (re.error, TypeError) as error:
            raise InputError(f"{key} is not a valid pattern") from error
        if match:
            found |= {k.lower(): v for k, v in match.groupdict().items() if v}
    return found


def _read_file(blog: Blog, path: str, source: str) -> OldEntry | None:
    config = blog.config
    globs = [glob.removeprefix("**/") for glob in texts(config["IGNORE_FILES"])]
    is_ignored = any(fnmatchcase(part, glob) for part in (path, *path.split("/")) for glob in globs)
    kind = "PAGE" if _is_in(path, config["PAGE_PATHS"]) else "ARTICLE"
    is_read = _is_in(path, config[f"{kind}_PATHS"]) and not _is_in(path, config[f"{kind}_EXCLUDES"])
    is_static = _is_in(path, config["STATIC_PATHS"]) and not _is_in(path, config["STATIC_EXCLUDES"])
    extension = posixpath.splitext(path)[1].lower()
    has_reader = table(config, "READERS").get(extension[1:], True) is not None
    is_source = extension in (*MARKDOWN, ".rst", ".html", ".htm") and is_read and has_reader
    if is_static and not is_source and not is_ignored:
        given = _path_metadata(config, path)
        blog.static[f"/{join(text(given.get('save_as'), given.get('path'), path))}"] = source
    elif extension in MARKDOWN and not re.search(r"(^|/)[.#]", path):
        entry = _entry(blog, path, source, kind)
        if is_ignored or not is_source:
            blog.hold_back(entry, "Pelican's settings left this file out")
        return entry
    elif extension in OTHER_FORMATS and is_read and not is_ignored:
        blog.cannot_convert(source)
    return None


def _entry(blog: Blog, path: str, source: str, kind: str) -> OldEntry:
    """`kind` is "ARTICLE" or "PAGE", as in the names of Pelican's settings."""
    config, whole = blog.config, blog.folder.text(source)
    front, body = headers.split(config, whole)
    defaults = {str(k).lower(): v for k, v in table(config, "DEFAULT_METADATA").items()}
    if config.get("CATEGORY_SAVE_AS", True):
        defaults.pop("category", None)  # DEFAULT_CATEGORY takes its place
    meta = defaults | _path_metadata(config, path) | {k: v for k, v in front.items() if v != ""}
    entry = OldEntry(source, "page" if kind == "PAGE" else "post", whole, front, body)
    entry.title = text(meta.get("title"))
    status = text(meta.get("status")).lower() or "published"
    entry.draft = status == "draft"
    entry.date = values.moment(meta.get("date"), blog.zone, strict=not entry.draft)
    entry.updated = values.moment(meta.get("modified"), blog.zone, strict=False)
    if not entry.date and kind == "ARTICLE":
        entry.date = _default_date(blog, source)
    if status != "published":
        blog.hold_back(entry, f'its status is "{status}"', "status:")
    if not entry.title or (kind == "ARTICLE" and not entry.date):
        blog.hold_back(entry, "Pelican skips a file with no title or no date")
    blog.hold_back_if_hidden(entry, meta)

    language = text(meta.get("lang")).lower() or blog.language.lower()
    entry.language = "" if language == blog.language.lower() else language
    name = entry.title if config["SLUGIFY_SOURCE"] == "title" else stem(path)
    entry.slug = str(meta.get("slug") or "") or slugify(config, name) or stem(path)
    category = text(meta.get("category")) if kind == "ARTICLE" else ""
    _set_tags(blog, entry, meta.get("tags"), category)
    entry.aliases = texts(meta.get("alias") or meta.get("aliases"), ",")

    author = text(meta.get("author"), *texts(meta.get("authors"), "[,;]"), blog.author)
    names = {"category": category or text(config["DEFAULT_CATEGORY"]), "author": author}
    names |= {} if meta.get("slug") else {"slug": name}
    meta |= {"slug": entry.slug, "lang": language, "path": path}
    meta |= {"date": entry.date or datetime.now(), "modified": entry.updated}
    meta |= {key: slugify(config, names[key], key) for key in ("category", "author")}
    set_address(blog, entry, meta, f"{kind}_LANG" if entry.language else kind, names)
    return entry


def _set_tags(blog: Blog, entry: OldEntry, tags: Any, category: str) -> None:
    config = blog.config
    entry.tags = [tag.strip("\"'") for tag in texts(tags, ";" if ";" in str(tags) else ",")]
    lists.add_groups(blog, entry, category)
    # A folder that holds all the articles says nothing about any of them.
    if category and category not in texts(config["ARTICLE_PATHS"]):
        entry.tags.append(category)


def _default_date(blog: Blog, source: str) -> datetime | None:
    given = blog.config.get("DEFAULT_DATE")
    if given == "fs":
        return datetime.fromtimestamp((blog.folder.root / source).stat().st_mtime, blog.zone)
    with suppress(TypeError, ValueError):
        return datetime(*given).replace(tzinfo=blog.zone) if isinstance(given, list) else None
    return None


def _link(blog: Blog, entry: OldEntry, home: str, link: re.Match[str]) -> str:
    """Where {filename}, {static} and the like lead. Linking to a file publishes it."""
    kind, name = link[1], unquote(link[2])
    if kind in ("tag", "category"):
        return tag_url(name)
    if kind in ("index", "author"):
        return "/"
    source = join(home if name[:1] == "/" else posixpath.dirname(entry.source), name)
    path = "/" + source.removeprefix(f"{home}/")
    urls = {file: url for url, file in blog.static.items()}
    urls |= {other.source: other.url for other in blog.entries}
    if source not in urls and source in blog.folder and source not in blog.kept:
        if not entry.is_out:  # the file goes beside it, and so stays unpublished with it
            path = path[1:]
            entry.files[path] = source
        else:
            if kind == "attach":
                name = posixpath.basename(name) if name.startswith(("/", "..")) else name
                path = f"/{join(posixpath.dirname(entry.url), name)}"
            blog.static[path] = source
    return urls.get(source, path).replace(" ", "%20")
