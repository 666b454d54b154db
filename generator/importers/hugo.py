"""Read a Hugo blog: which files it publishes, and at which addresses."""

import posixpath
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from typing import Any, NamedTuple
from urllib.parse import quote

from generator.errors import InputError
from generator.importers import values
from generator.importers.blog import KEPT, MARKDOWN, Blog, Entry, address, stem, tag_url
from generator.importers.folder import Folder, join, split_front
from generator.importers.shortcodes import Shortcodes
from generator.importers.values import is_off, is_on, table, tables, text, texts
from generator.paths import parents

FORMATS = ("toml", "yaml", "yml", "json")
CONFIGS = tuple(
    f"{folder}{name}.{extension}"
    for folder in ("", "config/_default/")
    for name in ("hugo", "config")
    for extension in FORMATS
)
CONVERTED = (*MARKDOWN, ".html", ".htm")
CONTENT = (*CONVERTED, ".org", ".rst", ".adoc", ".ad", ".asciidoc", ".pdc", ".pandoc", ".gotmpl")
DATES = {
    "date": ["date", "publishdate", "pubdate", "published", "lastmod", "modified"],
    "publishdate": ["publishdate", "pubdate", "published", "date"],
    "lastmod": ["lastmod", "modified"],
    "expirydate": ["expirydate", "unpublishdate"],
}
TIMES = {
    "year": "%Y",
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


class Place(NamedTuple):
    """Where a file stands among the content: its language, and its path without that."""

    language: str
    path: str

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def page(self) -> str:
        """The path by which Hugo knows the page."""
        is_index = stem(self.path) in ("index", "_index")
        return self.folder if is_index else posixpath.splitext(self.path)[0]


def read(folder: Folder, config_file: str) -> Blog:
    config = _config(folder, config_file)
    main = text(config.get("defaultcontentlanguage")).lower() or "en"
    config = values.merged(
        config, table(config, "languages", main) | {"contentdir": config.get("contentdir")}
    )
    params = table(config, "params")
    blog = Blog("Hugo", folder, config_file, config)
    blog.title = text(config.get("title"))
    blog.description = text(*map(params.get, ("description", "subtitle")))
    blog.author = values.name_of(params.get("author") or config.get("author"))
    blog.language = text(config.get("locale"), config.get("languagecode"), main)
    blog.per_page = text(table(config, "pagination").get("pagersize"), config.get("paginate"))
    blog.logo = text(params.get("logo"))
    blog.set_zone(text(config.get("timezone")))
    blog.set_base_url("baseurl", text(config.get("baseurl")))
    links = tables(table(config.get("menus") or config.get("menu")).get("main"))
    links.sort(
        key=lambda link: int(w) if re.fullmatch(r"-?\d+", w := text(link.get("weight"))) else 0
    )
    blog.menu = [(text(a.get("name")), text(a.get("url"), a.get("pageref"))) for a in links]

    content = _Content(blog, main)
    name = text(table(config, "outputformats", "rss").get("basename")) or "index"
    blog.feed = join(content.prefix(main), f"{name}.xml")
    for path, source in _mounted(blog, "static", texts(config.get("staticdir")) or ["static"]):
        blog.static[f"/{path}"] = source
    content.read()
    blog.expand = Shortcodes(blog, content.find).expand
    return blog


def _lowered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key.lower(): _lowered(item) for key, item in value.items()}
    return [_lowered(item) for item in value] if isinstance(value, list) else value


def _config(folder: Folder, config_file: str) -> dict[str, Any]:
    """In config/, a file such as menus.en.toml holds the settings that its name says."""
    config: dict[str, Any] = _lowered(folder.table(config_file))
    for environment in ("_default", "production"):
        for path, source in folder.under(f"config/{environment}").items():
            key, *language = stem(path).lower().split(".")
            if path.rpartition(".")[2] in FORMATS:
                given = _lowered(folder.data(source))
                if key not in ("hugo", "config") and list(table(given)) != [key]:
                    given = {key: given}
                given = {"languages": {language[0]: given}} if language else given
                config = values.merged(config, table(given))
    return config


def _mounted(blog: Blog, kind: str, usual: list[str]) -> list[tuple[str, str]]:
    """The path and source of each file of a kind. Mounts replace the usual folders."""
    mounts = tables(table(blog.config, "module").get("mounts"))
    mounts = [mount for mount in mounts if text(mount.get("target")).split("/")[0] == kind]
    found = []
    for mount in mounts or [{"source": folder, "target": kind} for folder in usual]:
        globs = texts(mount.get("files")) + texts(mount.get("includefiles"))
        wanted = [glob for glob in globs if glob[0] != "!"] or ["*"]
        unwanted = [glob[1:] for glob in globs if glob[0] == "!"] + texts(mount.get("excludefiles"))
        for path, source in blog.folder.under(text(mount.get("source"))).items():
            if _globbed(path, wanted) and not _globbed(path, unwanted):
                found.append((join(mount["target"][len(kind) :], path), source))
            elif path.endswith(CONTENT):
                blog.keep(source, f"Hugo's mounts left this out, so it is only kept in {KEPT}/")
    return found


def _globbed(path: str, globs: list[str]) -> bool:
    """
    >>> _globbed("b/c", ["/{a,b}/**"]), _globbed("c", ["{/a,/b}"])
    (True, False)
    """
    for glob in globs:
        if choice := re.search(r"\{([^{}]*)\}", glob):
            if _globbed(path, [glob.replace(choice[0], one, 1) for one in choice[1].split(",")]):
                return True
            continue
        forms = (f"/{form.strip().lstrip('/')}" for form in (glob, glob.replace("**/", "")))
        if any(fnmatchcase(f"/{path}".lower(), form.lower()) for form in forms):
            return True
    return False


class _Content:
    def __init__(self, blog: Blog, main: str) -> None:
        self.blog, self.config, self.main = blog, blog.config, main
        self.languages = table(self.config, "languages")
        self.entries: dict[Place, Entry] = {}
        self.sections: dict[tuple[str, str], dict[str, Any] | None] = {}
        """Each section's front matter, by language and path. None if it can't be read."""
        self.sources: dict[Place, str] = {}
        usual = text(self.config.get("contentdir")) or "content"
        homes = {
            code: text(table(given).get("contentdir")) for code, given in self.languages.items()
        }
        homes = {main: homes.get(main) or usual} | {
            code: home for code, home in homes.items() if home
        }
        for language, home in homes.items():
            inner = tuple(
                f"{join(h)}/" for h in homes.values() if join(h).startswith(f"{join(home)}/")
            )
            for path, source in _mounted(blog, "content", [home]):
                if not source.startswith(inner) and not re.search(r"(^|/)[.#]|~$", path):
                    self.sources.setdefault(self._place(language, path), source)

    def _place(self, language: str, path: str) -> Place:
        name, extension = posixpath.splitext(path)
        rest, code = posixpath.splitext(name)
        if code[1:].lower() in (*self.languages, self.main) and path.endswith(CONTENT):
            return Place(code[1:].lower(), rest + extension)
        return Place(language, path)

    def prefix(self, language: str) -> str:
        is_bare = language == self.main and not is_on(
            self.config.get("defaultcontentlanguageinsubdir")
        )
        return "" if is_bare else f"/{language}"

    def read(self) -> None:
        blog = self.blog
        pages = [place for place in self.sources if place.path.lower().endswith(CONTENT)]
        bundles = {place.folder for place in pages if stem(place.path) == "index"} - {""}
        inside = []
        # Sections come first, outermost first, since they pass their front matter down.
        for place in sorted(
            self.sources, key=lambda p: (stem(p.path) != "_index", p.path.count("/"))
        ):
            source, is_page = self.sources[place], place.path.lower().endswith(CONTENT)
            bundle = next((f for f in reversed([*parents(place.path)]) if f in bundles), None)
            if bundle and not (is_page and stem(place.path) == "index" and place.folder == bundle):
                if is_page:
                    blog.keep(source, f"this was part of a bundle, and is only kept in {KEPT}/")
                elif not self._is_ignored(source):
                    inside.append((bundle, place.path[len(bundle) + 1 :], source))
            elif place.path.lower().endswith(CONVERTED):
                if stem(place.path) == "_index":
                    self.sections[place.language, place.folder] = None
                with blog.reading(source):
                    self._read_page(place, source)
            elif is_page:
                blog.cannot_convert(source)
            elif self._section_is_held(place) or is_on(self._cascade(place).get("draft")):
                blog.keep(source, f"this is among drafts, so it is only kept in {KEPT}/")
            elif not self._is_ignored(source):
                blog.static[f"{self.prefix(place.language)}/{place.path}"] = source
        for place, entry in self.entries.items():
            is_choosy = is_off(_build(entry.front).get("publishresources"))
            for bundle, name, source in inside:
                if bundle == place.page and (name in entry.text or not is_choosy):
                    entry.files[name] = source
        read = {place.page for place in self.entries}
        blog.kept |= {source for bundle, _, source in inside if bundle not in read}
        self._choose_posts()

    def _is_ignored(self, source: str) -> bool:
        path = (self.blog.folder.root / source).as_posix()
        for pattern in texts(self.config.get("ignorefiles")):
            try:
                if re.search(pattern, path) or re.search(pattern, source):
                    return True
            except re.error:
                return True
        return False

    def _section_is_held(self, place: Place) -> bool:
        above = (self.sections.get((place.language, f), {}) for f in (*parents(place.path), ""))
        return any(front is None or is_on(front.get("draft")) for front in above)

    def _read_page(self, place: Place, source: str) -> None:
        blog, whole = self.blog, self.blog.folder.text(source)
        given, body = split_front(whole)
        front: dict[str, Any] = _lowered(given)
        is_section = stem(place.path) == "_index"
        if is_section:
            self.sections[place.language, place.folder] = front
        front = self._cascade(place) | table(front, "params") | front
        front.pop("params", None)
        entry = Entry(source, "page", whole, front, body, title=text(front.get("title")))
        entry.draft = is_on(front.get("draft")) or front.get("published") is False
        entry.slug = text(front.get("slug"))
        entry.date = self._time(entry, place, "date")
        entry.updated = self._time(entry, place, "lastmod")
        entry.language = "" if place.language == self.main else place.language
        entry.url = self._url(entry, place)
        entry.slug = self._urlize(entry.slug or posixpath.basename(place.page))
        entry.id = blog.base_url and blog.base_url + quote(entry.url[1:], safe="/+@~")
        here = posixpath.dirname(entry.url.rstrip("/"))
        entry.aliases = [posixpath.join(here, alias) for alias in texts(front.get("aliases"))]
        for taxonomy in ("tags", "categories"):
            for tag in texts(front.get(taxonomy)):
                entry.tags.append(tag)
                blog.lists[f"/{taxonomy}/{self._urlize(tag)}/"] = tag_url(tag)
            blog.lists[f"/{taxonomy}/"] = "/tags/"
        if "/" in place.page:
            blog.lists[f"/{self._urlize(place.page.split('/')[0])}/"] = "/archive/"
        if is_section and not body.strip():
            return
        self._hold_back(entry, place)
        self.entries[place] = entry
        blog.entries.append(entry)
        if (
            "main" in (menus := front.get("menus") or front.get("menu") or ())
            and not entry.language
        ):
            blog.menu.append((text(table(menus, "main").get("name"), entry.title), entry.url))

    def _cascade(self, place: Place) -> dict[str, Any]:
        """What the sections above a page give it. The nearest wins, and within one the first."""
        kind = "page" if stem(place.path) != "_index" else "section" if place.folder else "home"
        facts = {
            "path": place.page,
            "kind": kind,
            "lang": place.language,
            "environment": "production",
        }
        above = [self.sections.get((place.language, f)) for f in (*parents(place.path), "")]
        found: dict[str, Any] = {}
        for section in (*above, self.config):
            for rule in tables(table(section).get("cascade")):
                target = table(rule, "target") or table(rule, "_target")
                if all(_globbed(facts[k], texts(target[k])) for k in facts.keys() & target.keys()):
                    found = rule | table(rule, "params") | found
        return {key: value for key, value in found.items() if key not in ("target", "_target")}

    def _time(self, entry: Entry, place: Place, kind: str) -> datetime | None:
        for key in texts(table(self.config, "frontmatter").get(kind)) or [":default"]:
            name = posixpath.basename(place.page)
            if key == ":filename" and (dated := re.match(r"(\d{4}-\d\d-\d\d)[-_ ]*(.*)", name)):
                entry.slug = entry.slug or dated[2]
                return values.moment(dated[1], self.blog.zone)
            for name in DATES[kind] if key == ":default" else [key.lower()]:
                with suppress(*([InputError] if entry.draft or kind == "lastmod" else [])):
                    if time := values.moment(entry.front.get(name), self.blog.zone):
                        return time
        return None

    def _hold_back(self, entry: Entry, place: Place) -> None:
        blog, now, build = self.blog, datetime.now(UTC), _build(entry.front)
        expiry, release = (self._time(entry, place, k) for k in ("expirydate", "publishdate"))
        is_disabled = is_on(table(self.languages, place.language).get("disabled"))
        if release and release > now:
            entry.date = max(release, entry.date or release)
        if expiry and expiry <= now:
            blog.hold_back(entry, "this has expired", "expirydate")
        elif expiry:
            advice = 'add "draft: true" on that day'
            blog.note(entry, f"nothing here expires on {expiry:%Y-%m-%d}; {advice}", "expirydate")
        for option in ("render", "list"):
            if is_off(build.get(option)) or build.get(option) in ("never", "link", "local"):
                blog.hold_back(entry, f"Hugo did not {option} this", option)
        if is_on(entry.front.get("headless")):
            blog.hold_back(entry, "this is headless", "headless")
        if is_disabled or place.language in map(
            str.lower, texts(self.config.get("disablelanguages"))
        ):
            blog.hold_back(entry, "its language is disabled")
        if self._is_ignored(entry.source):
            blog.hold_back(entry, "ignoreFiles matches this")
        if self._section_is_held(place):
            blog.hold_back(entry, "its section is a draft, or cannot be read")

    def _choose_posts(self) -> None:
        """Hugo has only pages. Those with a date in a section are posts; failing any, the rest."""
        dated = {
            p: e
            for p, e in self.entries.items()
            if (e.date or e.draft) and stem(p.path) != "_index"
        }
        has_sections = any("/" in place.page for place in dated)
        for place, entry in dated.items():
            kind = text(entry.front.get("type")) or place.page.rpartition("/")[0].split("/")[0]
            if kind not in ("page", "pages", "") or not (
                has_sections or kind or place.page == "about"
            ):
                entry.kind = "post"

    def _url(self, entry: Entry, place: Place) -> str:
        prefix, section = self.prefix(place.language), place.folder.split("/")[0]
        is_section = stem(place.path) == "_index"
        folder, _, name = place.page.rpartition("/")
        section = section if folder or is_section else ""
        if url := text(entry.front.get("url")):
            url = self._filled(url, entry, place) if ":" in url else url
            url = url if url[0] == "/" else f"{prefix}/{url}"
            return address(url if posixpath.splitext(url)[1] else f"{url}/")
        given = table(self.languages, place.language).get("permalinks") or self.config.get(
            "permalinks"
        )
        patterns = table(given, "section") if is_section else table(given) | table(given, "page")
        pattern = text(patterns.get(section.lower() or "/"))
        for rule in tables(given) if isinstance(given, list) else ():
            target = table(rule, "target")
            is_kind = _globbed(
                "section" if is_section else "page", texts(target.get("kind")) or ["*"]
            )
            if not pattern and is_kind and _globbed(place.page, texts(target.get("path")) or ["*"]):
                pattern = text(rule.get("pattern"))
        if pattern:
            path = self._filled(pattern, entry, place)
        else:
            path = f"{folder}/{name if is_section else entry.slug or name}"
        path = self._urlize(path).rstrip("/")
        ugly = self.config.get("uglyurls")
        is_ugly = is_on(table(ugly).get(section) or ugly) and not is_section
        ending = ".html" if is_ugly else "/"
        return address(f"{prefix}/{path}{'' if pattern.endswith('.html') else ending}")

    def _filled(self, pattern: str, entry: Entry, place: Place) -> str:
        date, name = entry.date or datetime(1, 1, 1), posixpath.basename(place.page)
        above = [*parents(place.path if stem(place.path) == "_index" else place.page)][::-1]
        sections = [
            posixpath.basename(folder)
            for folder in above
            if "/" not in folder or (place.language, folder) in self.sections
        ]
        parts = {key: date.strftime(form) for key, form in TIMES.items()}
        parts |= dict.fromkeys(("filename", "contentbasename"), name)
        parts |= dict.fromkeys(("slugorfilename", "slugorcontentbasename"), entry.slug or name)
        parts |= {
            "year": str(date.year),
            "1": str(date.month),
            "2": str(date.day),
            "yearday": str(date.timetuple().tm_yday),
            "section": "".join(sections[:1]),
            "sections": "/".join(sections),
            "title": entry.title,
            "slug": entry.slug or entry.title,
        }

        def part(token: re.Match[str]) -> str:
            if token[2] is not None:
                ends = [-1 if e == "last" else int(e) if e else None for e in token[2].split(":")]
                start = ends[0] or 0
                return "/".join(sections[start : ends[1] if ends[1:] else start + 1 or None])
            if token[1] not in parts:
                entry.keeps_address = False
                message = f'the address has "{token[0]}", which is not known; check its "permalink"'
                self.blog.note(entry, message)
            return parts.get(token[1], "").strip()

        return re.sub(r":([A-Za-z0-9]+)(?:\[((?:\d+|last)?:?(?:\d+|last)?)\])?", part, pattern)

    def _urlize(self, path: str) -> str:
        if is_on(self.config.get("removepathaccents")):
            path = "".join(
                c for c in unicodedata.normalize("NFD", path) if not unicodedata.combining(c)
            )
        kept = (
            c
            for c in path
            if unicodedata.category(c)[0] in "LM" or c.isdecimal() or c in "./_#+~-@ "
        )
        path = re.sub(" +", "-", re.sub(" *- *", "-", "".join(kept).strip()))
        return path if is_on(self.config.get("disablepathtolower")) else path.lower()

    def find(self, reference: str, origin: Entry) -> Entry | None:
        """The page that a `ref` means: from its own folder, from the root, or by name alone."""
        here = next(place for place, entry in self.entries.items() if entry is origin)
        name = re.sub(r"(/?\b_?index)?(\.[a-z-]{2,5})?\.(md|markdown|html)$", "", reference.lower())
        starts = [""] if name[:1] == "/" else [here.folder, posixpath.dirname(here.page), ""]
        places = sorted(self.entries, key=lambda place: place.language != here.language)
        for wanted in (join(start.lower(), name) for start in starts):
            if found := next((p for p in places if p.page.lower() == wanted), None):
                return self.entries[found]
        found = next((p for p in places if p.page.lower().endswith(f"/{join(name)}")), None)
        return found and self.entries[found]


def _build(front: dict[str, Any]) -> dict[str, Any]:
    return table(front, "_build") | table(front, "build")
