"""Find the dead links and the clashing URLs, and trace each to the line that wrote it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from urllib.parse import unquote

from generator.articles import Article
from generator.errors import InputError, Problem, has_errors, nearest
from generator.files import Files
from generator.links import absolute, file_of, split
from generator.model import Document
from generator.pages import Page
from generator.publish import Output
from generator.render import Rendered
from generator.text import decode, read_bytes


def clashes(outputs: Iterable[tuple[str, Output]]) -> Iterator[Problem]:
    """Two sources for one file, also by letter case alone, or a file where a folder must be."""
    owners: dict[str, Output] = {}
    outputs = list(outputs)
    for path, output in outputs:
        if (other := owners.setdefault(path.casefold(), output)) is not output:
            yield _clash(path, output, other)
    for path, output in outputs:
        while path := path.rpartition("/")[0]:
            if path.casefold() in owners:
                yield _clash(path, output, owners[path.casefold()])


def _clash(path: str, one: Output, other: Output) -> Problem:
    first, second = sorted((one.origin, other.origin))
    url = "/" + path.removesuffix("index.html")
    both = f"{second} and {first or 'a page that every site has'}"
    return Problem(f"{both} would share the URL {url}; rename one, or change its slug", second, 1)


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
        # A page with an error of its own may lack anchors, and a gallery its items. That is
        # not the fault of the links to them.
        self.ids: dict[str, list[str]] = {}
        self.unswept: tuple[str, ...] = ()
        for page, rendered in pages:
            article = page.article
            if not (rendered.problems or (article and has_errors(article.body.problems))):
                self.ids.setdefault(file_of(page.url), []).extend(rendered.ids)
            if page.template == "gallery.html" and article and not article.items:
                self.unswept += (page.url,)
        self._fault = cache(self._fault_of)
        self._text = cache(self._read)

    def problems(self) -> Iterator[Problem]:
        for page, rendered in self.pages:
            article = page.article
            for link in rendered.links:
                if link[0] == "#" and link[1:] in rendered.ids:
                    continue
                if fault := self._fault(link, "/" if link[0] == "/" else page.url):
                    yield from self._trace(fault, link, article, article.links if article else {})
            # A withheld solution is checked now, so that the build on its day won't fail.
            for link in article.withheld_links if article else ():
                assert article
                is_file = split(link)[0] in article.withheld_files
                if not is_file and (fault := self._fault(link, "/")):
                    yield from self._trace(fault, link, article, article.withheld_links)

    def _fault_of(self, link: str, page: str) -> str | None:
        path, rest = split(link)
        url, fragment = absolute(path, page), unquote(rest.partition("#")[2])
        file = file_of(url)
        if file in self.paths:
            ids = self.ids.get(file)
            if ids is None or fragment in ids or fragment in ("", "top") or fragment[:3] == ":~:":
                return None
            fault = f'{url} has no anchor "#{fragment}"'
            match = nearest(fragment, ids)
            fault += f'; did you mean "#{match}"?' if match else ""
        elif document := self.left_out.get(url):
            fault = f"{document.source} is {'a draft' if document.draft else 'not published yet'}"
        else:
            urls = ("/" + other.removesuffix("index.html") for other in self.paths)
            match = nearest(re.sub(r"\.md$", "/", url), urls, cutoff=0.75)
            fault = "there is no such page or file" + (
                f'; did you mean "{match}"?' if match else ""
            )
        return None if url.startswith(self.unswept) else fault

    def _trace(
        self, fault: str, link: str, article: Article | None, written: Mapping[str, str]
    ) -> Iterator[Problem]:
        text = written.get(link, link)
        message = f'dead link "{text}": {fault}'
        forms = "|".join(
            map(re.escape, {text, text.rstrip("/") or "/", text.replace("&", "&amp;")})
        )
        pattern = rf"""(?<![^(<"'\s=:,])(?:{forms})(?![^)>"'\s,])"""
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
