"""Read a Pelican blog: which files it publishes, and at which addresses."""

import html
import posixpath
import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import unquote, urlsplit

from generator.errors import InputError, Problem
from generator.importers import pyconfig, regions, values
from generator.importers.blog import MARKDOWN, Blog, Entry, address, stem, tag_url
from generator.importers.folder import Folder, join, split_front
from generator.importers.liquid import Template
from generator.importers.values import table, text, texts

CONFIGS = ("pelicanconf.py", "pelican.conf.py")
ADDRESSES = {
    **dict.fromkeys(("ARTICLE_URL", "ARTICLE_SAVE_AS"), "{slug}.html"),
    **dict.fromkeys(("ARTICLE_LANG_URL", "ARTICLE_LANG_SAVE_AS"), "{slug}-{lang}.html"),
    **dict.fromkeys(("PAGE_URL", "PAGE_SAVE_AS"), "pages/{slug}.html"),
    **dict.fromkeys(("PAGE_LANG_URL", "PAGE_LANG_SAVE_AS"), "pages/{slug}-{lang}.html"),
    "SLUGIFY_SOURCE": "title",
    "SLUG_REGEX_SUBSTITUTIONS": [[r"[^\w\s-]", ""], [r"\A\s*|\s*\Z", ""], [r"[-\s]+", "-"]],
    "FILENAME_METADATA": r"(?P<date>\d{4}-\d{2}-\d{2}).*",
}
# These say what is kept back. If one can't be read, nothing is taken to be published.
WITHHOLDING: dict[str, Any] = {
    "DEFAULT_METADATA": {},
    "EXTRA_PATH_METADATA": {},
    "PATH_METADATA": "",
    "ARTICLE_PATHS": [""],
    "PAGE_PATHS": ["pages"],
    "ARTICLE_EXCLUDES": [],
    "PAGE_EXCLUDES": [],
    "IGNORE_FILES": [".*"],
}
FEEDS = {"FEED_ALL_ATOM": "feeds/all.atom.xml", "FEED_ATOM": "", "FEED_ALL_RSS": "", "FEED_RSS": ""}
DEFAULTS: dict[str, Any] = ADDRESSES | WITHHOLDING | FEEDS
DEFAULTS |= dict.fromkeys(("SITENAME", "SITEURL", "AUTHOR", "TIMEZONE", "PATH"), "")
DEFAULTS |= {"DEFAULT_LANG": "en", "STATIC_PATHS": ["images"], "STATIC_EXCLUDES": []}
OTHER_FORMATS = (".rst", ".html", ".htm", ".ipynb", ".adoc", ".asciidoc", ".org", ".rmd")
HEADER = re.compile(r" {0,3}([\w-]+):(.*)")
LIQUID = re.compile(r"(?m)^\{% *(?:img|video|youtube|vimeo|include_code|notebook) ")
LINK = re.compile(
    r"(?:\{|\||%7B)(filename|static|attach|tag|category|index|author)(?:\}|\||%7D)"
    r"""((?:[^\s()<>"'#?]|\([^\s()]*\)| (?=[^\n()<>"']+[)"']))*)"""
)
# Pelican's slugs are ASCII. These letters need more than to lose an accent.
SPELLINGS = """ß=ss æ=ae œ=oe ø=o ł=l đ=d ð=d þ=th ı=i –=- —=-- €=eur ×=x
    а=a б=b в=v г=g д=d е=e ё=io ж=zh з=z и=i й=i к=k л=l м=m н=n о=o п=p р=r с=s т=t у=u ф=f х=kh
    ц=ts ч=ch ш=sh щ=shch ъ= ы=y ь= э=e ю=iu я=ia є=ie і=i ї=yi α=a β=b γ=g δ=d ε=e ζ=z η=e θ=th
    ι=i κ=k λ=l μ=m ν=n ξ=x ο=o π=p ρ=r σ=s ς=s τ=t υ=u φ=ph χ=kh ψ=ps ω=o"""
SPELT = {pair[0]: pair[2:] for pair in SPELLINGS.split()}


def read(folder: Folder, config_file: str) -> Blog:
    blog = Blog("Pelican", folder, config_file, dict(DEFAULTS))
    unread = _read_config(blog)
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
    blog.menu = [
        (pair[0], pair[1])
        for pair in map(texts, links if isinstance(links, list) else [])
        if len(pair) == 2
    ]
    blog.lists = {
        "/archives.html": "/archive/",
        "/tags.html": "/tags/",
        "/categories.html": "/tags/",
    }

    home = join(text(config["PATH"]) or ("content" if folder.under("content") else ""))
    files = folder.under(home)
    for path, source in files.items():
        with blog.reading(source):
            if entry := _read_file(blog, path, source):
                blog.entries.append(entry)
                entry.keeps_address &= not unread & ADDRESSES.keys()
                doubts = unread & WITHHOLDING.keys()
                if doubts and (doubts != {"DEFAULT_METADATA"} or "status" not in entry.front):
                    blog.hold_back(entry, f"{min(doubts)} could not be read")
    if config.get("DISPLAY_PAGES_ON_MENU", True) and blog.menu:
        blog.menu += [(e.title, e.url) for e in blog.entries if e.kind == "page" and not e.language]
    plugins = " ".join(texts(config.get("PLUGINS")))

    def expand(entry: Entry) -> str:
        body = entry.body
        if "jinja" in plugins:
            body = re.sub(r"(?s)\{#(.*?)#\}", r"{% comment %}\1{% endcomment %}", body)
        # Without the setting, Pelican loads whatever plug-ins are installed.
        if re.search("liquid|jinja", plugins) or (not plugins and LIQUID.search(body)):
            body = Template(blog, entry, body, {"site": {}}).render()
        body = re.sub(r"<!--\s*PELICAN_END_SUMMARY\s*-->", "<!--more-->", body)
        is_literal = regions.is_literal(body)
        return LINK.sub(
            lambda m: m[0] if is_literal[m.start()] else _link(blog, entry, home, m), body
        )

    blog.expand = expand
    return blog


def _read_config(blog: Blog) -> set[str]:
    """Give the names of the settings that matter and could not be read."""
    config = blog.config
    places: dict[str, tuple[str, int]] = {}
    for name in filter(None, (blog.config_file, blog.folder.first("publishconf.py"))):
        lines = pyconfig.read_settings(blog.folder.text(name), name, config)
        places |= {key: (name, line) for key, line in lines.items()}
    with suppress(TypeError, ValueError):
        given = dict(config["DEFAULT_METADATA"])
        config["DEFAULT_METADATA"] = {
            k: v for k, v in given.items() if k == "status" or pyconfig.is_read(v)
        }
    unread = {key for key in DEFAULTS if not pyconfig.is_read(config[key])}
    for key in sorted(unread):
        config[key] = DEFAULTS[key]
        advice = "write it as a plain value in a copy of the blog, and import that"
        message = f"{key} is computed, and no code is run, so it was not read; {advice}"
        blog.notes.append(Problem(message, *places[key], "warning"))
    return unread


def _is_in(path: str, folders: Any) -> bool:
    return any(
        f"{path}/".startswith(f"{join(f)}/".lstrip("/"))
        for f in folders or ()
        if isinstance(f, str)
    )


def _path_metadata(config: dict[str, Any], path: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for where, given in sorted(table(config, "EXTRA_PATH_METADATA").items()):
        found |= table(given) if _is_in(path, [where]) else {}
    if config.get("USE_FOLDER_AS_CATEGORY", True) and "/" in path:
        found["category"] = path.split("/")[-2]
    for key, name in (("PATH_METADATA", path), ("FILENAME_METADATA", stem(path))):
        try:
            match = re.match(config[key] or "", name)
        except (re.error, TypeError) as error:
            raise InputError(f"{key} is not a valid pattern") from error
        found |= {k.lower(): v for k, v in match.groupdict().items() if v} if match else {}
    return found


def _read_file(blog: Blog, path: str, source: str) -> Entry | None:
    config = blog.config
    globs = [glob.removeprefix("**/") for glob in texts(config["IGNORE_FILES"])]
    is_ignored = any(fnmatchcase(part, glob) for part in (path, *path.split("/")) for glob in globs)
    kind = "PAGE" if _is_in(path, config["PAGE_PATHS"]) else "ARTICLE"
    is_read = _is_in(path, config[f"{kind}_PATHS"]) and not _is_in(path, config[f"{kind}_EXCLUDES"])
    is_static = _is_in(path, config["STATIC_PATHS"]) and not _is_in(path, config["STATIC_EXCLUDES"])
    extension = posixpath.splitext(path)[1].lower()
    is_off = table(config, "READERS").get(extension[1:], True) is None
    is_source = extension in (*MARKDOWN, ".rst", ".html", ".htm") and is_read and not is_off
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


def _headers(config: dict[str, Any], whole: str) -> tuple[dict[str, Any], str]:
    """The "Key: value" lines at the top, and the body. Some plug-ins read YAML instead."""
    lines = whole.lstrip("\n").split("\n")
    is_fenced = lines[0].rstrip() == "---"
    if is_fenced and re.search("yaml|front|markdown_it|myst", str(config.get("PLUGINS"))):
        return _yaml_headers(whole)
    front: dict[str, Any] = {}
    key, end = "", len(lines)
    for index, line in enumerate(lines[is_fenced:], is_fenced):
        if header := HEADER.fullmatch(line):
            key, value = header[1].lower(), header[2].strip()
            if key == "status" or (is_fenced and re.fullmatch(r"""".*"|'.*'|\[.*\]""", value)):
                value = value.strip("\"'[]")
            front[key] = (
                f"{front[key]}, {value}"
                if key in front and key in ("tags", "status")
                else front.get(key, value)
            )
        elif key and line.strip() and re.match(r" {4}|\t" + r"|\s*- " * is_fenced, line):
            is_list = key in ("tags", "authors")
            front[key] += f",{line.strip().removeprefix('- ')}" if is_list else f" {line.strip()}"
        elif is_fenced and line.strip() not in ("---", "...") and _is_yaml(whole):
            return _yaml_headers(whole)  # or a status below this line would be missed
        else:
            end = index + (line.strip() in ("", "---", "..."))
            break
    return front, "\n".join(lines[end:])


def _is_yaml(whole: str) -> bool:
    with suppress(InputError):
        return bool(split_front(whole)[0])
    return False


def _yaml_headers(whole: str) -> tuple[dict[str, Any], str]:
    front, body = split_front(whole)
    return {key.lower(): value for key, value in front.items()}, body


def _entry(blog: Blog, path: str, source: str, kind: str) -> Entry:
    config, whole = blog.config, blog.folder.text(source)
    front, body = _headers(config, whole)
    defaults = {str(k).lower(): v for k, v in table(config, "DEFAULT_METADATA").items()}
    known = defaults | _path_metadata(config, path) | {k: v for k, v in front.items() if v != ""}
    entry = Entry(source, "page" if kind == "PAGE" else "post", whole, front, body)
    entry.title = text(known.get("title"))
    status = text(known.get("status")).lower() or "published"
    entry.draft = status == "draft"
    with suppress(*([InputError] if entry.draft else [])):
        entry.date = values.moment(known.get("date"), blog.zone)
    with suppress(InputError):
        entry.updated = values.moment(known.get("modified"), blog.zone)
    if not entry.date and kind == "ARTICLE":
        entry.date = _default_date(blog, source)
    if status != "published":
        blog.hold_back(entry, f'its status is "{status}"', "status:")
    if not entry.title or (kind == "ARTICLE" and not entry.date):
        blog.hold_back(entry, "Pelican skips a file with no title or no date")

    language = text(known.get("lang")).lower() or blog.language.lower()
    entry.language = "" if language == blog.language.lower() else language
    name = entry.title if config["SLUGIFY_SOURCE"] == "title" else stem(path)
    entry.slug = text(known.get("slug")) or _slugify(config, name) or stem(path)
    if not known.get("slug") and not entry.slug.isascii() and not config.get("SLUGIFY_USE_UNICODE"):
        entry.keeps_address = False
        advice = 'give the post its old address as "permalink"'
        blog.note(entry, f"how Pelican spelt this title in ASCII is not known; {advice}", "title:")
    category = text(known.get("category")) if kind == "ARTICLE" else ""
    tags = known.get("tags")
    entry.tags = [tag.strip("\"'") for tag in texts(tags, ";" if ";" in str(tags) else ",")]
    # A folder that holds all the articles says nothing about any of them.
    entry.tags += [category] if category and category not in texts(config["ARTICLE_PATHS"]) else []
    entry.aliases = texts(known.get("alias") or known.get("aliases"), ",")
    for tag in entry.tags:
        for group in ("tag", "category"):
            pattern = text(config.get(f"{group.upper()}_URL")) or group + "/{slug}.html"
            blog.lists[address(pattern.replace("{slug}", _slugify(config, tag)))] = tag_url(tag)

    author = text(known.get("author"), *texts(known.get("authors"), "[,;]"), blog.author)
    known |= {"slug": entry.slug, "lang": language, "path": path}
    known |= {"date": entry.date or datetime.now(), "modified": entry.updated}
    known["category"] = _slugify(config, category or text(config.get("DEFAULT_CATEGORY")) or "misc")
    known["author"] = _slugify(config, author)
    _place(blog, entry, known, f"{kind}_LANG" if entry.language else kind)
    return entry


def _default_date(blog: Blog, source: str) -> datetime | None:
    given = blog.config.get("DEFAULT_DATE")
    if given == "fs":
        return datetime.fromtimestamp((blog.folder.root / source).stat().st_mtime, blog.zone)
    with suppress(TypeError, ValueError):
        return datetime(*given).replace(tzinfo=blog.zone) if isinstance(given, list) else None
    return None


def _place(blog: Blog, entry: Entry, known: dict[str, Any], setting: str) -> None:
    """SAVE_AS says where the page is. URL says what links to it, and makes its feed id."""

    def part(field: re.Match[str]) -> str:
        value = known.get(field[1])
        if field[2] and isinstance(value, datetime):
            value = getattr(value, field[2]) if field[2] in ("year", "month", "day") else None
        try:
            if value is not None:
                return format(value, field[3] or "")
        except (TypeError, ValueError):
            pass
        raise InputError(f"its address needs {field[0]}, which it does not have")

    saved, link = (
        text(known.get(key))
        or re.sub(
            r"\{(\w+)(?:\.(\w+))?(?::([^{}]*))?\}",
            part,
            text(blog.config[f"{setting}_{key.upper()}"]),
        )
        for key in ("save_as", "url")
    )
    if not saved or entry.front.get("save_as") == "":
        blog.hold_back(entry, "Pelican saved no page for this")
    entry.url = address(saved or link)
    if address(link).rstrip("/") not in (entry.url.rstrip("/"), entry.url.removesuffix(".html")):
        entry.aliases.append(link)
    if blog.base_url and entry.date:
        url = urlsplit(blog.base_url + link.lstrip("/"))
        entry.id = f"tag:{url.hostname},{entry.date:%Y-%m-%d}:{url.path}"


def _slugify(config: dict[str, Any], name: str) -> str:
    name = unicodedata.normalize("NFKC", html.unescape(re.sub(r"<[^<>]*>", "", name)))
    if not config.get("SLUGIFY_USE_UNICODE"):
        name = _spelt(unicodedata.normalize("NFKD", _spelt(name)))
        name = unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", name))
    try:
        for pattern, replacement in config["SLUG_REGEX_SUBSTITUTIONS"]:
            name = re.sub(pattern, replacement, name, flags=re.IGNORECASE)
    except (re.error, TypeError, ValueError) as error:
        raise InputError("SLUG_REGEX_SUBSTITUTIONS is not a list of valid patterns") from error
    return (name if config.get("SLUGIFY_PRESERVE_CASE") else name.lower()).strip()


def _spelt(name: str) -> str:
    return "".join(
        SPELT.get(c, c) if not c.isupper() else SPELT.get(c.lower(), c).capitalize() for c in name
    )


def _link(blog: Blog, entry: Entry, home: str, link: re.Match[str]) -> str:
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
        if not entry.is_out:
            path = path[1:]
            entry.files[path] = source
        else:
            if kind == "attach":
                name = posixpath.basename(name) if name.startswith(("/", "..")) else name
                path = f"/{join(posixpath.dirname(entry.url), name)}"
            blog.static[path] = source
    return urls.get(source, path).replace(" ", "%20")
