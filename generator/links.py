"""Where a link leads: as a post writes it, as a path from the site's root, and as a page has it."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote, unquote

from generator.content import is_markdown
from generator.files import parents
from generator.model import Document


def split(link: str) -> tuple[str, str]:
    """A link's decoded path, and its query and fragment as they stand."""
    path, *rest = re.split(r"(?=[?#])", link.strip(), maxsplit=1)
    return unicodedata.normalize("NFC", unquote(path)), "".join(rest)


def absolute(path: str, page: str) -> str:
    """A path as seen from a page, from the site's root.

    >>> absolute("../b/", "/posts/a/"), absolute("x.png", "/404.html"), absolute("", "/404.html")
    ('/posts/b/', '/x.png', '/404.html')
    """
    if not path:
        return page
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
    is_folder = path.rpartition("/")[2] in ("", ".", "..")
    return joined.rstrip("/") + "/" if is_folder else joined


def file_of(url: str) -> str:
    """The file of the output that a path from the root names."""
    return url[1:] + "index.html" if url.endswith("/") else url[1:]


@lru_cache(maxsize=4096)
def _located(link: str) -> tuple[list[str], str]:
    path, rest = split(link)
    return quote(absolute(path, "/")).split("/")[1:], rest


def relative(link: str, page: str, index: str) -> str:
    """A link from the root as `page` should have it, with `index` after a folder's slash.

    >>> relative("/posts/b/#top", "/posts/a/", "index.html"), relative("/a/", "/a/", "")
    ('../b/index.html#top', './')
    """
    (*folders, name), rest = _located(link)
    *here, _ = quote(page).split("/")[1:]
    shared = 0
    while shared < min(len(here), len(folders)) and here[shared] == folders[shared]:
        shared += 1
    parts = [".."] * (len(here) - shared) + folders[shared:] + [name or index]
    return ("/".join(parts) or "./") + rest


def sources_for(link: str, document: Document) -> list[str]:
    """The source files that a link in a document may mean."""
    path, _ = split(link)
    if path.startswith("/"):
        names = [f"static{path}", path[1:], f"content{path}"]
    else:
        names = [f"{document.folder}/{path}"]
    return [n for n in map(posixpath.normpath, names) if n.startswith(("content/", "static/"))]


class SiteMap:
    """The URL of every source. `documents` includes those that are left out of this build."""

    def __init__(self, documents: list[Document], left_out: set[str], files: Iterable[str]):
        self.left_out = left_out
        self.files = {unicodedata.normalize("NFC", file): file for file in files}
        self.urls = {document.url for document in documents}
        self.by_source = {document.source: document for document in documents}
        self.bundles = {document.folder: document for document in documents if document.is_bundle}

    def bundle_of(self, source: str) -> Document | None:
        return next((self.bundles[f] for f in parents(source) if f in self.bundles), None)

    def url_of(self, source: str) -> str:
        if source in self.by_source:
            return self.by_source[source].url
        if bundle := self.bundle_of(source):
            url = bundle.url + source.removeprefix(f"{bundle.folder}/")
        else:
            url = "/" + source.partition("/")[2]
        return unicodedata.normalize("NFC", url)

    def resolve(self, link: str, document: Document, page: str, linked: dict[str, str]) -> str:
        """A link from the root for one that `document` has. Adds any file it names to `linked`."""
        path, rest = split(link)
        for name in sources_for(link, document) if path else ():
            if source := self.files.get(name) or self.files.get(f"{name}/index.md"):
                url, bundle = self.url_of(source), self.bundle_of(source)
                if source not in self.by_source and not (bundle and bundle.source in self.left_out):
                    linked[url] = source
                return quote(url) + rest
        url = absolute(path, page)
        if is_markdown(path):
            # By its published name, whatever folder it has and whatever date starts its name.
            stem = path.rpartition(".")[0]
            homes = (posixpath.dirname(document.url[:-1]) + "/", "/posts/", "/", "/galleries/")
            named = (absolute(f"{stem}/", home.replace("//", "/")) for home in homes)
            url = next((other for other in named if other in self.urls), url)
        elif f"{url}/" in self.urls or not re.search(r"/$|\.\w+$", url):
            url += "/"
        return quote(url) + rest
