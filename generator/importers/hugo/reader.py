"""Read a Hugo blog: which of its files are pages, and which of them it publishes."""

import posixpath
import re
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from generator.importers.hugo import lists, settings
from generator.importers.hugo.settings import CONTENT, MAIN_LANGUAGE, is_ignored, mounted
from generator.importers.hugo.shortcodes import Shortcodes
from generator.importers.hugo.urls import Place, dated_name, language_prefix, set_address, urlize
from generator.importers.old import values
from generator.importers.old.blog import KEPT, Blog, OldEntry
from generator.importers.old.folder import Folder, join, split_front
from generator.importers.old.values import is_off, is_on, table, tables, text, texts
from generator.paths import parents

CONFIGS = tuple(
    f"{folder}{name}.{extension}"
    for folder in ("", "config/_default/")
    for name in ("hugo", "config")
    for extension in settings.FORMATS
)
# The keys of front matter in which Hugo looks for each of a page's times, unless told otherwise.
DATES = {
    "date": ["date", "publishdate", "pubdate", "published", "lastmod", "modified"],
    "publishdate": ["publishdate", "pubdate", "published", "date"],
    "lastmod": ["lastmod", "modified"],
    "expirydate": ["expirydate", "unpublishdate"],
}


def read(folder: Folder, config_file: str) -> Blog:
    config = settings.read(folder, config_file)
    main = config[MAIN_LANGUAGE]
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
    links.sort(key=_weight)
    blog.menu = [(text(a.get("name")), text(a.get("url"), a.get("pageref"))) for a in links]

    content = _Content(blog)
    name = text(table(config, "outputformats", "rss").get("basename")) or "index"
    blog.feed = join(language_prefix(config, main), f"{name}.xml")
    for path, source in mounted(blog, "static", texts(config.get("staticdir")) or ["static"]):
        blog.static[f"/{path}"] = source
    content.read()
    for entry in blog.entries:
        blog.hold_back_if_hidden(entry, entry.front)
    lists.add_redirects(blog, content.entries, content.sections)
    blog.expand = Shortcodes(blog, content.find).expand
    return blog


def _weight(link: dict[str, Any]) -> int:
    weight = text(link.get("weight"))
    return int(weight) if re.fullmatch(r"-?\d+", weight) else 0


def _sources(blog: Blog) -> dict[Place, str]:
    """The content files. A file's language is in its name, as in a.fr.md, or is its folder's."""
    main, languages = blog.config[MAIN_LANGUAGE], table(blog.config, "languages")
    homes = {main: text(blog.config.get("contentdir")) or "content"}
    for code, own in languages.items():
        if home := text(table(own).get("contentdir")):
            homes[code] = home
    sources: dict[Place, str] = {}
    for language, home in homes.items():
        # One language's folder may lie inside another's.
        inner = tuple(f"{h}/" for h in map(join, homes.values()) if h.startswith(f"{join(home)}/"))
        for path, source in mounted(blog, "content", [home]):
            if source.startswith(inner) or re.search(r"(^|/)[.#]|~(/|$)", path):
                continue
            name, extension = posixpath.splitext(path)
            rest, suffix = posixpath.splitext(name)
            code = suffix[1:].lower()
            is_named = code in (*languages, main) and path.endswith(CONTENT)
            place = Place(code, rest + extension) if is_named else Place(language, path)
            sources.setdefault(place, source)
    return sources


class _Content:
    """Hugo's content. A folder with an _index.md is a section, and one with an index.md is a
    bundle: a single page, to which the folder's other files belong."""

    def __init__(self, blog: Blog) -> None:
        self.blog, self.config = blog, blog.config
        self.sources = _sources(blog)
        self.entries: dict[Place, OldEntry] = {}
        self.sections: dict[tuple[str, str], dict[str, Any] | None] = {}
        """Each section's front matter, by language and path. None if it can't be read."""

    def read(self) -> None:
        blog = self.blog
        bundles = {place.folder for place in self.sources if place.heads_bundle} - {""}
        resources = []
        # Sections come first, outermost first, since they pass their front matter down.
        for place in sorted(self.sources, key=lambda p: (not p.is_section, p.path.count("/"))):
            source = self.sources[place]
            bundle = next((f for f in reversed([*parents(place.path)]) if f in bundles), None)
            if not bundle or (place.heads_bundle and place.folder == bundle):
                self._read_file(place, source)
            elif place.is_page:
                blog.keep(source, f"this was part of a bundle, and is only kept in {KEPT}/")
            elif not is_ignored(blog, source):
                resources.append((bundle, place.path[len(bundle) + 1 :], source))
        for place, entry in self.entries.items():
            only_if_named = is_off(_build_options(entry.front).get("publishresources"))
            for bundle, name, source in resources:
                if bundle == place.page and (name in entry.text or not only_if_named):
                    entry.files[name] = source
        pages = {place.page for place in self.entries}
        blog.kept |= {source for bundle, _, source in resources if bundle not in pages}
        self._choose_posts()

    def _read_file(self, place: Place, source: str) -> None:
        blog = self.blog
        if place.path.lower().endswith(settings.CONVERTED):
            if place.is_section:
                self.sections[place.language, place.folder] = None  # until it has been read
            with blog.reading(source):
                self._read_page(place, source)
        elif place.is_page:
            blog.cannot_convert(source)
        elif self._section_is_held(place) or is_on(self._cascade(place).get("draft")):
            blog.keep(source, f"this is among drafts, so it is only kept in {KEPT}/")
        elif settings.is_disabled(self.config, place.language):
            blog.keep(source, f"its language is disabled, so it is only kept in {KEPT}/")
        elif not is_ignored(blog, source):
            blog.static[f"{language_prefix(self.config, place.language)}/{place.path}"] = source

    def _sections_above(self, place: Place) -> list[dict[str, Any] | None]:
        """Their front matter, the nearest first."""
        return [self.sections.get((place.language, f), {}) for f in (*parents(place.path), "")]

    def _section_is_held(self, place: Place) -> bool:
        above = self._sections_above(place)
        return any(front is None or is_on(front.get("draft")) for front in above)

    def _read_page(self, place: Place, source: str) -> None:
        blog, whole = self.blog, self.blog.folder.text(source)
        given, body = split_front(whole)
        front: dict[str, Any] = settings.lowered(given)
        if place.is_section:
            self.sections[place.language, place.folder] = front
        front = self._cascade(place) | table(front, "params") | front
        front.pop("params", None)
        entry = OldEntry(source, "page", whole, front, body, title=text(front.get("title")))
        entry.draft = is_on(front.get("draft")) or front.get("published") is False
        entry.slug = text(front.get("slug")).strip("-")
        entry.date = self._time(entry, place, "date")
        entry.updated = self._time(entry, place, "lastmod")
        entry.language = "" if place.language == self.config[MAIN_LANGUAGE] else place.language
        set_address(blog, entry, place, self.sections)
        entry.slug = urlize(self.config, entry.slug or place.name)
        entry.id = blog.base_url and blog.base_url + quote(entry.url[1:], safe="/+@~")
        here = posixpath.dirname(entry.url.rstrip("/"))
        entry.aliases += [posixpath.join(here, alias) for alias in texts(front.get("aliases"))]
        entry.tags = [tag for taxonomy in lists.TAXONOMIES for tag in texts(front.get(taxonomy))]
        if place.is_section and not body.strip():
            return
        self._hold_back(entry, place)
        self.entries[place] = entry
        blog.entries.append(entry)
        menus = front.get("menus") or front.get("menu")
        if "main" in (table(menus) or texts(menus)) and not (entry.language or entry.draft):
            blog.menu.append((text(table(menus, "main").get("name"), entry.title), entry.url))

    def _cascade(self, place: Place) -> dict[str, Any]:
        """What the sections above a page give it. The nearest wins, and within one the first."""
        kind = "section" if place.folder else "home"
        facts = {
            "path": place.page,
            "kind": kind if place.is_section else "page",
            "lang": place.language,
            "environment": "production",
        }
        found: dict[str, Any] = {}
        for section in (*self._sections_above(place), self.config):
            for rule in tables(table(section).get("cascade")):
                target = table(rule, "target") or table(rule, "_target")
                tested = facts.keys() & target.keys()
                if all(settings.globbed(facts[key], texts(target[key])) for key in tested):
                    found = rule | table(rule, "params") | found
        return {key: value for key, value in found.items() if key not in ("target", "_target")}

    def _time(self, entry: OldEntry, place: Place, kind: str) -> datetime | None:
        """One of the times in DATES. If the file's name gives it, the rest is the slug."""
        strict = not entry.draft and kind != "lastmod"
        for key in texts(table(self.config, "frontmatter").get(kind)) or [":default"]:
            if key == ":filename" and (dated := dated_name(place.name)):
                entry.slug = entry.slug or dated[1]
                return values.moment(dated[0], self.blog.zone)
            for name in DATES[kind] if key == ":default" else [key.lower()]:
                if time := values.moment(entry.front.get(name), self.blog.zone, strict):
                    return time
        return None

    def _hold_back(self, entry: OldEntry, place: Place) -> None:
        blog, now, build = self.blog, datetime.now(UTC), _build_options(entry.front)
        expiry, release = (self._time(entry, place, k) for k in ("expirydate", "publishdate"))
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
        if settings.is_disabled(self.config, place.language):
            blog.hold_back(entry, "its language is disabled")
        if is_ignored(blog, entry.source):
            blog.hold_back(entry, "ignoreFiles matches this")
        if self._section_is_held(place):
            blog.hold_back(entry, "its section is a draft, or cannot be read")

    def _choose_posts(self) -> None:
        """Hugo has only pages. A dated page or a draft is a post if its type, which by default is
        its top folder, is not "page". If none is in a folder, those at the top are posts too."""
        dated = {p: e for p, e in self.entries.items() if (e.date or e.draft) and not p.is_section}
        is_flat = not any(place.top_folder for place in dated)
        for place, entry in dated.items():
            if kind := text(entry.front.get("type")) or place.top_folder:
                is_post = kind not in ("page", "pages")
            else:
                is_post = is_flat and place.page != "about"
            if is_post:
                entry.kind = "post"

    def find(self, reference: str, origin: OldEntry) -> OldEntry | None:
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


def _build_options(front: dict[str, Any]) -> dict[str, Any]:
    return table(front, "_build") | table(front, "build")
