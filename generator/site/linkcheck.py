"""Find the dead links and the clashing URLs, and trace each to the line that wrote it."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from urllib.parse import unquote

from generator.cache.files import Files
from generator.content.urls import absolute, file_of, split
from generator.dom.links import rewrite
from generator.errors import InputError, Problem, nearest
from generator.model import Document, Needs
from generator.paths import parents
from generator.pictures.shapes import SMALLER
from generator.site.articles import Article, Links
from generator.site.layout import Rendered
from generator.site.pages import Page
from generator.site.publish import Output
from generator.text import decode, read_bytes

# Each "did you mean" searches every URL, and a site that has just moved may have many dead links.
SUGGESTIONS = 30
NOT_ON_WINDOWS = re.compile(r'(?i)(con|prn|aux|nul|(com|lpt)\d)(\..*)?|.*[. ]|.*[<>:"|?*].*')
WRITTEN = (
    "the post's code writes this file, but such files are not published; "
    "leave out the link, since a plot that the code leaves open is shown below it"
)


def clashes(outputs: Iterable[tuple[str, Output]], ahead: list[Article]) -> Iterator[Problem]:
    """Two sources for one file, also by letter case alone, or a file where a folder must be.

    The articles `ahead` are not published yet, but will need their addresses.
    """
    owners: dict[str, Output] = {}
    outputs = list(outputs)
    for article in ahead:
        origin = article.item and article.item.origin
        source, line = (origin.file, origin.line) if origin else (article.document.source, 1)
        for url in (article.url, *article.aliases):
            outputs.append((file_of(url), Output.of(source, b"")._replace(line=line)))
    for path, output in outputs:
        if (other := owners.setdefault(path.casefold(), output)) is not output:
            yield _clash(path, output, other)
    for path, output in outputs:
        for folder in parents(path.casefold()):
            if folder in owners:
                yield _clash(folder, output, owners[folder])


def unwritable(outputs: Iterable[tuple[str, Output]]) -> Iterator[Problem]:
    """The names that Windows keeps for devices, or would change, if this is Windows."""
    for path, output in outputs if sys.platform == "win32" else ():
        if part := next(filter(NOT_ON_WINDOWS.fullmatch, path.split("/")), None):
            message = f'Windows allows no file or folder named "{part}"; choose another name'
            yield Problem(message, output.origin or "site.toml", output.line)


def _clash(path: str, one: Output, other: Output) -> Problem:
    first, second = sorted((one, other), key=lambda output: (output.line, output.origin))
    url = "/" + path.removesuffix("index.html")
    rival = "its own alias" if first.origin == second.origin else first.origin
    both = f"{second.origin} and {rival or 'a page that every site has'}"
    message = f"{both} would share the URL {url}; rename one, or change its slug"
    return Problem(message, second.origin, second.line)


class LinkCheck:
    """`left_out` are the drafts and future posts. `waiting` has those that were rendered."""

    def __init__(
        self,
        files: Files,
        paths: Iterable[str],
        pages: list[tuple[Page, Rendered]],
        left_out: Iterable[Document],
        waiting: list[Article],
    ) -> None:
        self.files = files
        self.paths = set(paths)
        self.pages = pages
        self.left_out = {document.url: document for document in left_out}
        self.left_out |= {a.url: a.document for a in waiting if a.item}
        self.articles = {a.url: a for a in (*waiting, *(p.article for p, _ in pages)) if a}
        self.coming: dict[str, list[datetime]] = {}
        """The dates of the future posts that bring each alias, or each tag's page."""
        for each in waiting:
            for url in (*each.aliases, *(unquote(tag.url) for tag in each.entry.tags)):
                if each.document.date and not each.document.draft:
                    self.coming.setdefault(file_of(url), []).append(each.document.date)
        # A page that could not be rendered lacks its anchors, and a gallery its items. That is
        # not the fault of the links to them.
        self.ids: dict[str, set[str]] = {}
        self.unswept: tuple[str, ...] = ()
        for page, rendered in pages:
            article = page.article
            if not (rendered.problems or (article and not article.body.html_key)):
                # A redirect passes an anchor on, so it has those of the page that it leads to.
                own = self.ids.setdefault(file_of(article.url if article else page.url), set())
                self.ids[file_of(page.url)] = own
                own.update(rendered.ids)
            if page.template == "gallery.html" and article and not article.document.sweep:
                self.unswept += (page.url,)
        self.forgiven: dict[str, list[str]] = {}
        """The dead links that `problems` found in each lenient document, as written."""
        self._guesses = SUGGESTIONS
        self._fault = cache(self._fault_of)
        self._in_templates = cache(self._find_in_templates)

    def problems(self) -> Iterator[Problem]:
        # Most links name a file or a folder that is there, in the plainest way.
        plain = {f"/{path}" for path in self.paths if "%" not in path}
        plain |= {url.removesuffix("index.html") for url in plain if url.endswith("/index.html")}
        for page, rendered in self.pages:
            article, ids = page.article, self.ids.get(file_of(page.url), ())
            faults = {
                link: fault
                for link in rendered.links
                if link not in plain and not (link[0] == "#" and link[1:] in ids)
                if (fault := self._fault(link, "/" if link[0] == "/" else page.url))
            }
            if not article:
                yield from self._trace(faults, None, Needs(), Links())
                continue
            yield from self._trace(faults, article.document, article.body.visible, article.links)
            if page.listed:
                yield from self._later(article, article.body.withheld, article.withheld_links)

    def ahead(self, articles: list[Article]) -> Iterator[Problem]:
        """What will be wrong with these, which are not published yet, on their days."""
        for article in articles:
            yield from self._later(article, article.body.visible, article.links)
            yield from self._later(article, article.body.withheld, article.withheld_links)

    def _later(self, article: Article, needs: Needs, links: Links) -> Iterator[Problem]:
        faults = {}
        for written, link in links.resolved.items():
            day = max(filter(None, (needs.dues.get(written), article.document.date)), default=None)
            if day and (fault := self._on_the_day(link, article, links, day)):
                faults[link] = fault
        yield from self._trace(faults, article.document, needs, links)

    def _on_the_day(self, link: str, article: Article, own: Links, day: datetime) -> str | None:
        """What will be wrong with a link on the day that it appears."""
        path, rest = split(link)
        url, fragment = path or article.url, unquote(rest.partition("#")[2])
        if f"/{file_of(url)}" in own.files or url in own.smaller:
            return None
        if any(since <= day for since in self.coming.get(file_of(url), ())):
            return None
        target = self.articles.get(url)
        # A page that is not out yet will bring its own files, and its tags' pages.
        is_new = article.url in self.left_out and not target
        if is_new and (url.startswith("/tags/") or self._is_own(url, article)):
            return None
        date = target.document.date if target else None
        if target and not target.document.draft and (not date or date <= day):
            if (due := target.body.withheld.dues.get(f"id {fragment}")) and due <= day:
                return None
            if url in self.left_out:
                known = {"", "top", *_ids_in(target.html)}
                return None if fragment in known else f'{url} has no anchor "#{fragment}"'
        return self._fault(link, article.url)

    def _is_own(self, url: str, article: Article) -> bool:
        name = unquote(url).removeprefix(article.home)
        beside = (
            self.files.fingerprint(f"{article.document.folder}/{name}") if name[0] != "/" else None
        )
        return name.startswith(("downloads/", "code/")) or bool(beside) or SMALLER in name

    def _fault_of(self, link: str, page: str) -> str | None:
        path, rest = split(link)
        url, fragment = absolute(path, page), unquote(rest.partition("#")[2])
        file = file_of(url)
        if file in self.paths:
            ids = self.ids.get(file)
            if ids is None or fragment in ("", "top") or fragment[:3] == ":~:":
                return None
            if fragment in ids or rest.partition("#")[2] in ids:
                return None
            return f'{url} has no anchor "#{fragment}"' + self._guess(fragment, ids, "#")
        if url.startswith(self.unswept):
            return None
        if document := self.left_out.get(url):
            return f"{document.source} is {'a draft' if document.draft else 'not published yet'}"
        if re.search(r"/(?:feed|atom|rss|sitemap)\.xml$", url) and "sitemap.xml" not in self.paths:
            return "that is made only with a base URL"
        if "/www." in url:
            return "start a link to another site with https://"
        url = re.sub(r"\.md$", "/", url)
        urls = ("/" + other.removesuffix("index.html") for other in self.paths)
        alike = (other for other in urls if other.endswith("/") == url.endswith("/"))
        return "there is no such page or file" + self._guess(url, alike)

    def _guess(self, name: str, known: Iterable[str], prefix: str = "") -> str:
        self._guesses -= 1
        match = self._guesses >= 0 and nearest(name, sorted(known), cutoff=0.7)
        return f'; did you mean "{prefix}{match}"?' if match else ""

    def _trace(
        self, faults: dict[str, str], document: Document | None, needs: Needs, links: Links
    ) -> Iterator[Problem]:
        """Place each fault where its link was written: in the body, or else in a template."""
        if not faults:
            return
        written = self.articles[document.url].body.written if document else []
        spellings: dict[str, list[str]] = {}
        for text, link in links.resolved.items():
            spellings.setdefault(link, []).append(text)
        for link in faults:
            for text in spellings.get(link, [link]):
                message, lines = f'dead link "{text}": {faults[link]}', needs.links.get(text)
                if text.removeprefix("./") in written:
                    message = f'dead link "{text}": {WRITTEN}'
                if not (document and lines):
                    place = self._in_templates(text)
                    yield Problem(
                        message, *place or (document.source if document else "site.toml", 1)
                    )
                elif document.lenient:
                    self.forgiven.setdefault(document.source, []).append(text)
                    yield from (Problem(message, document.source, n, "warning") for n in lines)
                else:
                    yield from (Problem(message, document.source, line) for line in lines)

    def _find_in_templates(self, link: str) -> tuple[str, int] | None:
        forms = {link, link.rstrip("/") or "/", link.replace("&", "&amp;"), link.removeprefix("/")}
        pattern = rf"""(?<=[(<"'= ])(?:{"|".join(map(re.escape, forms - {""}))})(?![^)>"'\s,])"""
        for source in ("site.toml", *self.files.walk("templates/")):
            with suppress(InputError):
                text = decode(read_bytes(self.files.root / source), [])
                if found := re.search(pattern, text):
                    return source, text.count("\n", 0, found.start()) + 1
        return None


def _ids_in(html: str) -> set[str]:
    ids = set()
    rewrite(html, str, lambda name, value: ids.add(value) if name == "id" else None)
    return ids
