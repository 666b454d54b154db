"""Find the dead links and the clashing URLs, and trace each to the line that wrote it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from urllib.parse import unquote

from generator.cache.files import Files
from generator.content.urls import absolute, file_of, split
from generator.errors import InputError, Problem, nearest
from generator.model import Document
from generator.paths import parents
from generator.site.articles import Article
from generator.site.layout import Rendered
from generator.site.pages import Page
from generator.site.publish import Output
from generator.text import decode, read_bytes

# Each "did you mean" searches every URL, and a site that has just moved may have many dead links.
SUGGESTIONS = 30


def clashes(outputs: Iterable[tuple[str, Output]]) -> Iterator[Problem]:
    """Two sources for one file, also by letter case alone, or a file where a folder must be."""
    owners: dict[str, Output] = {}
    outputs = list(outputs)
    for path, output in outputs:
        if (other := owners.setdefault(path.casefold(), output)) is not output:
            yield _clash(path, output, other)
    for path, output in outputs:
        for folder in parents(path.casefold()):
            if folder in owners:
                yield _clash(folder, output, owners[folder])


def _clash(path: str, one: Output, other: Output) -> Problem:
    first, second = sorted((one, other), key=lambda output: (output.line, output.origin))
    url = "/" + path.removesuffix("index.html")
    rival = "its own alias" if first.origin == second.origin else first.origin
    both = f"{second.origin} and {rival or 'a page that every site has'}"
    message = f"{both} would share the URL {url}; rename one, or change its slug"
    return Problem(message, second.origin, second.line)


class LinkCheck:
    """`left_out` are the drafts and future posts."""

    def __init__(
        self,
        files: Files,
        paths: Iterable[str],
        pages: list[tuple[Page, Rendered]],
        left_out: Iterable[Document],
    ) -> None:
        self.files = files
        self.paths = set(paths)
        self.pages = pages
        self.left_out = {document.url: document for document in left_out}
        # A page that could not be rendered lacks its anchors, and a gallery its items. That is
        # not the fault of the links to them.
        self.ids: dict[str, set[str]] = {}
        self.unswept: tuple[str, ...] = ()
        for page, rendered in pages:
            article = page.article
            if not (rendered.problems or (article and article.body.problems and not article.html)):
                self.ids.setdefault(file_of(page.url), set()).update(rendered.ids)
            if page.template == "gallery.html" and article and not article.items:
                self.unswept += (page.url,)
        self.withheld = {
            page.url for page, _ in pages if page.article and page.article.entry.withheld
        }
        self._guesses = SUGGESTIONS
        self._fault = cache(self._fault_of)
        self._text = cache(self._read)

    def problems(self) -> Iterator[Problem]:
        for page, rendered in self.pages:
            article, ids = page.article, self.ids.get(file_of(page.url), ())
            for link in rendered.links:
                if link[0] == "#" and link[1:] in ids:
                    continue
                if fault := self._fault(link, "/" if link[0] == "/" else page.url):
                    yield from self._trace(
                        fault, link, article, article.links.written if article else {}
                    )
            if article:
                yield from self._in_withheld(article)

    def _in_withheld(self, article: Article) -> Iterator[Problem]:
        """Check a withheld solution's links as of its reveal, so that they won't fail that day."""
        links, reveal = article.withheld_links, article.document.reveal
        for link in links.written:
            url = split(link)[0]
            target = self.left_out.get(url)
            is_due = (
                target and not target.draft and target.date and reveal and target.date <= reveal
            )
            if is_due or url in links.files or url in self.withheld:
                continue
            if fault := self._fault(link, "/"):
                yield from self._trace(fault, link, article, links.written)

    def _fault_of(self, link: str, page: str) -> str | None:
        path, rest = split(link)
        url, fragment = absolute(path, page), unquote(rest.partition("#")[2])
        file = file_of(url)
        if file in self.paths:
            ids = self.ids.get(file)
            if ids is None or fragment in ids or fragment in ("", "top") or fragment[:3] == ":~:":
                return None
            return f'{url} has no anchor "#{fragment}"' + self._guess(fragment, ids, "#")
        if url.startswith(self.unswept):
            return None
        if document := self.left_out.get(url):
            return f"{document.source} is {'a draft' if document.draft else 'not published yet'}"
        if url in ("/feed.xml", "/sitemap.xml"):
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
        self, fault: str, link: str, article: Article | None, written: Mapping[str, str]
    ) -> Iterator[Problem]:
        text = written.get(link, link)
        message = f'dead link "{text}": {fault}'
        forms = "|".join(
            map(re.escape, {text, text.rstrip("/") or "/", text.replace("&", "&amp;")})
        )
        pattern = rf"""(?:[(<"'=]|\]: *|[wx], )(?:{forms})(?![^)>"'\s,])"""
        if article and (link in written or link[0] in "#?"):
            from generator.markup.blocks import lines_with, parse

            source = article.document.source
            if lines := lines_with(parse(self._text(source), 1, []), pattern):
                yield from (Problem(message, source, line) for line in lines)
                return
        pattern += f"""|(?<=["' ]){re.escape(text[1:])}(?=["' ])"""  # as data-script has it
        for source in ("site.toml", *self.files.walk("templates/")):
            if found := re.search(pattern, self._text(source)):
                yield Problem(message, source, self._text(source).count("\n", 0, found.start()) + 1)
                return
        yield Problem(message, article.document.source if article else "site.toml", 1)

    def _read(self, source: str) -> str:
        try:
            return decode(read_bytes(self.files.root / source), [])
        except InputError:
            return ""
