"""Which files stay out of the site: the private ones, and those that only solutions use."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.content.private import matcher
from generator.content.urls import absolute, file_of, split
from generator.dom.links import EXTERNAL, mentions
from generator.errors import InputError, Problem
from generator.model import Document
from generator.site.addresses import Addresses
from generator.site.articles import Article
from generator.site.copies import theme_files

# Files that may load or link others.
POINTING = re.compile(r"(?i)\.(css|html?|svg|m?js)$")


def private(
    files: Files,
    addresses: Addresses,
    wanted: list[Document],
    withheld: set[str],
    problems: list[Problem],
) -> dict[str, str]:
    """Each private file, with who says so. Drafts have their say too.

    A `withheld` gallery's puzzle file is one, since it may hold a picture or notes on a solution.
    """
    found = {
        file: f"{source} withholds until its reveal"
        for source in sorted(withheld)
        if (file := addresses.by_source[source].puzzle_file)
    }
    keepers = [document for document in addresses.by_source.values() if document.private]
    sources = addresses.files.values() if keepers or found else ()
    found = _copies(files, found, sources) | found
    owners = {source: addresses.bundle_of(source) for source in sources}
    for document in keepers:
        for pattern in document.private:
            matches = filter(matcher(pattern, document).match, owners)
            named = [source for source in matches if owners[source] in (None, document)]
            said = f"{document.source} makes private"
            found |= {source: said for source in named if source not in addresses.by_source}
            if not named and document in wanted:
                message = f'"{pattern}" names no file beside the post, so it keeps none private'
                problems.append(
                    Problem(message, document.source, document.lines["private"], "warning")
                )
    # A link to a private file is that file, under another name.
    same = {files.state(source): said for source, said in found.items()}
    linked = (source for source in owners if source not in addresses.by_source)
    return {s: same[state] for s in linked if (state := files.state(s)) and state in same} | found


def unrevealed(files: Files, articles: Iterable[Article], sources: Iterable[str]) -> dict[str, str]:
    """Of `sources`, those that a withheld puzzle was read from. Only its solution may link one."""
    said = {
        file: f"{article.document.source} withholds until its reveal"
        for article in articles
        for file in article.body.puzzle_files
    }
    return _copies(files, said, sources)


def _copies(files: Files, said: dict[str, str], sources: Iterable[str]) -> dict[str, str]:
    """Those of `sources` that have the same bytes as a file in `said`, with what it says."""
    same = {found: words for file, words in said.items() if (found := files.fingerprint(file))}
    return {s: same[found] for s in sources if same and (found := files.fingerprint(s)) in same}


def exposures(
    articles: list[Article], private: dict[str, str], early: dict[str, str]
) -> Iterator[Problem]:
    """Each link to a private file, or listing of one, in a solution too. And so for a file that
    is `early`, outside a solution."""
    for article in articles if private or early else ():
        body, document = article.body, article.document
        for needs, links, kept in (
            (body.visible, article.links, early | private),
            (body.withheld, article.withheld_links, private),
        ):
            lines = dict.fromkeys(links.files.values(), document.lines.get("image", 1))
            for link, resolved in links.resolved.items():
                if source := links.files.get(split(resolved)[0]):
                    lines[source] = next(iter(needs.links[link]), 1)
            for source, line in (lines | needs.listed).items():
                if source in kept:
                    message = f"this would publish {source}, which {kept[source]}"
                    yield Problem(message, document.source, line)


class SolutionFiles:
    """`urls` has the URL of each file that would be copied, by its source."""

    def __init__(
        self, cache: Cache, addresses: Addresses, urls: dict[str, str], base_url: str
    ) -> None:
        self._cache, self._addresses, self._base_url = cache, addresses, base_url
        # The theme's files are always there, so their absence can't tell what a solution holds.
        theme = theme_files(cache.files)
        self._all = {url: source for source, url in urls.items()}
        self._sources = {url: source for url, source in self._all.items() if url not in theme}

    def find(
        self,
        published: list[Article],
        waiting: list[Article],
        in_use: Iterable[str],
        problems: list[Problem],
    ) -> set[str]:
        """The URLs that only withheld solutions need. `in_use` has each link on a visible page."""
        url_of = self._addresses.url_of
        linked, shown = set[str](), {article.url for article in published}
        used: dict[str, Document] = {}
        for article in (*published, *waiting):
            needs = article.body.withheld
            if article.item and article.url not in shown:  # all of it is withheld
                needs = article.body.visible
            direct = {*article.withheld_links.files, *map(url_of, needs.listed)}
            linked |= direct
            others = {*map(url_of, needs.read), *self._urls(needs.mentions, article.url)}
            used |= dict.fromkeys(self._and_onwards(direct | others), article.document)
        if not used:
            return set()
        visible = {f"/{file_of(split(link)[0])}" for link in in_use}
        for article in published:
            needs = article.body.visible
            visible.update(article.links.files, map(url_of, (*needs.listed, *needs.read)))
        secret = used.keys() & self._sources.keys() - visible
        if secret - linked:  # only then is it worth reading every page, style and script
            pointed = {url for a in published for url in self._urls(mentions(a.html), a.url)}
            secret -= self._and_onwards(pointed | self._all.keys() - secret) - linked
        for url in sorted(secret - linked):
            cause = "is left out until the reveal, as only a withheld solution is seen to use it"
            message = f"{self._sources[url]} {cause}; move it beside the post, or link it elsewhere"
            line = used[url].lines.get("reveal", 1)
            problems.append(Problem(message, used[url].source, line, "warning"))
        return secret

    def _and_onwards(self, urls: set[str]) -> set[str]:
        """Those of the URLs that are files, with all that they lead to."""
        found = set(queue := list(urls & self._all.keys()))
        for url in queue:
            with suppress(InputError):  # one past the limit on size is not followed
                content = self._cache.read(self._all[url]) if POINTING.search(url) else b""
                onward = set(self._urls(mentions(content.decode(errors="replace")), url))
                queue += (new := onward & self._all.keys() - found)
                found |= new
        return found

    def _urls(self, links: list[str], page: str) -> Iterator[str]:
        home = self._base_url.partition("//")[2].rstrip("/")
        for link in links:
            if home and link.partition("//")[2].startswith(f"{home}/"):
                link = link.partition("//")[2].removeprefix(home)
            if not EXTERNAL.match(link):
                yield "/" + file_of(absolute(split(link)[0], page))
