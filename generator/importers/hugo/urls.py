"""The address that Hugo gives a page."""

import posixpath
import re
import unicodedata
from collections.abc import Container
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus

from generator.importers.hugo.settings import CONTENT, MAIN_LANGUAGE, globbed
from generator.importers.old.blog import Blog, OldEntry, address, is_alphanumeric, stem
from generator.importers.old.spelling import lower, set_url
from generator.importers.old.values import is_on, table, tables, text, texts
from generator.paths import parents

# A part of a pattern, such as :year, :sections[1:] or :sections[last].
TOKEN = re.compile(r":([A-Za-z0-9]+)(?:\[((?:\d+|last)?:?(?:\d+|last)?)\])?")
TIMES = {
    "month": "%m",
    "monthname": "%B",
    "day": "%d",
    "weekday": "%w",
    "weekdayname": "%A",
    "2006": "%Y",
    "06": "%y",
    "01": "%m",
    "02": "%d",
    "Jan": "%b",
    "January": "%B",
    "Mon": "%a",
    "Monday": "%A",
}
Sections = Container[tuple[str, str]]
"""The language and path of each folder that has an _index.md."""


class Place(NamedTuple):
    """Where a file stands among the content: its language, and its path without that."""

    language: str
    path: str

    @property
    def is_page(self) -> bool:
        return self.path.lower().endswith(CONTENT)

    @property
    def is_section(self) -> bool:
        return stem(self.path) == "_index"

    @property
    def heads_bundle(self) -> bool:
        return self.is_page and stem(self.path) == "index"

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def page(self) -> str:
        """The path by which Hugo knows the page."""
        is_index = stem(self.path) in ("index", "_index")
        return self.folder if is_index else posixpath.splitext(self.path)[0]

    @property
    def name(self) -> str:
        return posixpath.basename(self.page)

    @property
    def top_folder(self) -> str:
        return posixpath.dirname(self.page).partition("/")[0]


def language_prefix(config: dict[str, Any], language: str) -> str:
    has_folder = is_on(config.get("defaultcontentlanguageinsubdir"))
    return f"/{language}" if has_folder or language != config[MAIN_LANGUAGE] else ""


def set_address(blog: Blog, entry: OldEntry, place: Place, sections: Sections) -> None:
    """It is what today's Hugo gives. If an older one gave another, that one redirects."""
    set_url(blog, entry, url_of(blog, entry, place, sections))
    older = address(url_of(blog, entry, place, sections, is_old=True))
    if older != entry.url and not entry.draft:
        entry.aliases.append(older)
        message = f"this is at {entry.url}, but an older Hugo had it at {older}, which redirects"
        blog.note(entry, f'{message}; if yours did, put that in its "permalink" and "id"')


def dated_name(name: str, is_old: bool = False) -> tuple[str, str] | None:
    """The date and the slug in a file's name. Since 0.148, Hugo reads a time there too.

    >>> dated_name("2024-01-07-10-30-00-a"), dated_name("2024-01-07-10-30-00-a", is_old=True)
    (('2024-01-07 10:30:00', 'a'), ('2024-01-07', '10-30-00-a'))
    """
    if not (day := re.match(r"\d{4}-\d\d-\d\d", name)):
        return None
    rest = posixpath.splitext(name)[0][day.end() :]  # Hugo takes off a second extension
    if not is_old and (time := re.match(r".([01]\d|2[0-3])[-:]([0-5]\d)[-:]([0-5]\d)", rest)):
        return f"{day[0]} {':'.join(time.groups())}", rest[time.end() :].strip(" -_")
    return day[0], rest.strip(" -_")


def url_of(
    blog: Blog, entry: OldEntry, place: Place, sections: Sections, is_old: bool = False
) -> str:
    """From the page's own "url", or else a pattern in [permalinks], or else its path."""
    config, prefix = blog.config, language_prefix(blog.config, place.language)
    if is_old and entry.slug and not entry.front.get("slug"):
        entry = replace(entry, slug=(dated_name(place.name, is_old) or ("", ""))[1])
    if is_old:  # accents went before spaces became hyphens, not after
        entry = replace(entry, slug=_bare(config, entry.slug), title=_bare(config, entry.title))
    if url := text(entry.front.get("url")):
        url = unquote(_filled(url, blog, entry, place, sections))
        url = url if url[0] == "/" else f"{prefix}/{url}"
        return url if posixpath.splitext(url)[1] else f"{url}/"
    section = place.folder.partition("/")[0] if place.is_section else place.top_folder
    if pattern := _pattern(config, place, section):
        parts = [unquote_plus(_filled(pattern, blog, entry, place, sections))]
    else:
        # Since 0.123, every space in a source's path is a hyphen, unless capitals are kept.
        keeps_spaces = is_old or is_on(config.get("disablepathtolower"))
        folder, name = posixpath.split(place.page if keeps_spaces else place.page.replace(" ", "-"))
        parts = [folder, name if place.is_section else entry.slug or name]
    ugly = config.get("uglyurls")
    is_ugly = is_on(table(ugly).get(section) or ugly) and not place.is_section
    ending = "" if pattern.endswith(".html") else ".html" if is_ugly else "/"
    if is_old:
        return f"{prefix}/" + urlize(config, _bare(config, "/".join(parts)).rstrip("/") + ending)
    parts[-1] = parts[-1].rstrip("/") + ending if is_ugly else parts[-1]
    path = "/".join(urlize(config, part) for part in parts)
    return f"{prefix}/{path}{'' if is_ugly else ending}"


def _pattern(config: dict[str, Any], place: Place, section: str) -> str:
    """[permalinks] is a table by section, or a list of rules of which the first that fits wins."""
    given = table(config, "languages", place.language).get("permalinks") or config.get("permalinks")
    kind = "section" if place.is_section else "page"
    if not isinstance(given, list):
        patterns = table(given, kind) if place.is_section else table(given) | table(given, kind)
        return text(patterns.get(section.lower() or "/"))
    for rule in tables(given):
        kinds, paths = (texts(table(rule, "target").get(key)) or ["*"] for key in ("kind", "path"))
        if globbed(kind, kinds) and globbed(place.page, paths) and text(rule.get("pattern")):
            return text(rule["pattern"])
    return ""


def _filled(pattern: str, blog: Blog, entry: OldEntry, place: Place, sections: Sections) -> str:
    date = entry.date or datetime(1, 1, 1)
    above = [*parents(place.path if place.is_section else place.page)][::-1]
    # A folder at the top is a section even without an _index.md.
    names = [
        posixpath.basename(f) for f in above if "/" not in f or (place.language, f) in sections
    ]
    parts = {key: date.strftime(form) for key, form in TIMES.items()}
    name, slug, title = (urlize(blog.config, s) for s in (place.name, entry.slug, entry.title))
    parts |= dict.fromkeys(("filename", "contentbasename"), name)
    parts |= dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or name)
    parts |= {
        "year": str(date.year),
        "1": str(date.month),
        "2": str(date.day),
        "yearday": str(date.timetuple().tm_yday),
        "section": names[0] if names else "",
        "sections": "/".join(names),
        "title": title,
        "slug": slug if entry.slug else title,
    }

    def part(token: re.Match[str]) -> str:
        if token[2] is not None:
            return "/".join(names[_slice(token[2])])
        if token[1] not in parts:
            message = f'the address has "{token[0]}", which is not known; check its "permalink"'
            entry.keeps_address = False
            blog.note(entry, message)
        return parts.get(token[1], "")

    return TOKEN.sub(part, pattern)


def _slice(typed: str) -> slice:
    """
    >>> ["abc"[_slice(typed)] for typed in ("1", "1:", ":last", "last")]
    ['b', 'bc', 'ab', 'c']
    """
    first, colon, second = typed.replace("last", "-1").partition(":")
    start = int(first or 0)
    if colon:
        return slice(start, int(second) if second else None)
    return slice(start, start + 1 or None)


def urlize(config: dict[str, Any], path: str) -> str:
    """A path or a name as Hugo spells it in a URL.

    >>> [urlize({}, name) for name in ("Combien ?", "a - b", "a & b", "1 + 2")]
    ['combien', 'a-b', 'a-b', '1-+-2']
    """
    path = re.sub("%(?![0-9a-fA-F]{2})", "", path)
    words = ("".join(filter(_is_allowed, word)) for word in path.split())
    path = re.sub("(?<=-) | (?=-)", "", " ".join(filter(None, words))).replace(" ", "-")
    path = _bare(config, path)
    return path if is_on(config.get("disablepathtolower")) else lower(path.replace("İ", "i"))


def _bare(config: dict[str, Any], name: str) -> str:
    if not is_on(config.get("removepathaccents")):
        return name
    kept = (c for c in unicodedata.normalize("NFD", name) if unicodedata.category(c) != "Mn")
    return unicodedata.normalize("NFC", "".join(kept))


def _is_allowed(character: str) -> bool:
    return is_alphanumeric(character) or character in "./\\_#+~-@%"
