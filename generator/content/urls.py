"""Where a link leads: as a post writes it, as a path from the site's root, and as a page has it."""

import posixpath
import re
import unicodedata
from functools import lru_cache
from urllib.parse import quote, unquote

from generator.content.slugs import slugify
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


def tag_url(name: str) -> str:
    return f"/tags/{slugify(name, spell=True)}/"


def file_of(url: str) -> str:
    """The file of the output that a path from the root names."""
    return url[1:] + "index.html" if url.endswith("/") else url[1:]


@lru_cache(maxsize=4096)
def _located(link: str) -> tuple[str, str, str]:
    path, rest = split(link)
    folder, _, name = quote(absolute(path, "/")).rpartition("/")
    return f"{folder}/", name, rest


@lru_cache(maxsize=1)  # a page's links come together
def _folder_of(page: str) -> str:
    return quote(page.rpartition("/")[0]) + "/"


def relative(link: str, page: str, index: str) -> str:
    """A link from the root as `page` should have it, with `index` after a folder's slash.

    >>> relative("/posts/b/#top", "/posts/a/", "index.html"), relative("/a/", "/a/", "")
    ('../b/index.html#top', './')
    """
    folder, name, rest = _located(link)
    here, up = _folder_of(page), ""
    while not folder.startswith(here):
        here, up = here[: here.rindex("/", 0, -1) + 1], f"{up}../"
    return (up + folder[len(here) :] + (name or index) or "./") + rest


def sources_for(link: str, document: Document) -> list[str]:
    """The source files that a link in a document may mean."""
    path, _ = split(link)
    if path.startswith("/"):
        names = [f"static{path}", path[1:], f"content{path}"]
    else:
        names = [f"{document.folder}/{path}"]
    return [n for n in map(posixpath.normpath, names) if n.startswith(("content/", "static/"))]
