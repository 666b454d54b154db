"""The old blog's built site: its pages, its feeds and its other files, by address."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from generator.content.urls import absolute, split
from generator.errors import InputError, Problem
from generator.importers.judge.reading import PageText, read_html
from generator.importers.old.blog import address
from generator.importers.old.folder import Folder


class BuiltSite:
    def __init__(self, root: Path) -> None:
        self.folder = Folder(root)
        self.base_url = ""
        """Where it was served, if that is known."""
        self.files: dict[str, str] = {}
        """The name of every file."""
        self.pages: dict[str, PageText] = {}
        self.feeds: dict[str, dict[str, str]] = {}
        """For each feed, its entries' ids by their links."""
        for name in self.folder.names:
            if not re.search(r"(^|/)\.(?!well-known)", name):
                self._read(address(name.replace("%", "%25")), name)
        advice = "name the folder that the old blog's build made, such as _site, public or output"
        if not self.pages:
            raise InputError(f"{root} has no HTML pages; {advice}")
        if any(name.startswith(("_posts/", "_layouts/")) for name in self.folder.names):
            raise InputError(f"{root} is the source of a blog; {advice}")

    def _read(self, url: str, name: str) -> None:
        self.files[url] = name
        if name.lower().endswith((".html", ".htm")):
            try:
                self.pages[url] = read_html(self.folder.text(name))
            except InputError as error:
                message = f"{error.problems[0].message}; until then it is taken for no page"
                self.folder.skipped.append(
                    Problem(message, name, error.problems[0].line, "warning")
                )
        elif re.search(r"(?i)\.(xml|atom|rss)$|(^|/)(feed|atom|rss)$", name):
            data = (self.folder.root / name).read_bytes()
            if re.search(rb"<(rss|feed|rdf:RDF)[\s>]", data[:2000]):
                self.feeds[url] = _ids(data)

    def target(self, link: str, page: str) -> str:
        """The address here to which a link on a page leads, or nothing."""
        # A build for a preview has another host, so only the path counts, unless it is the root.
        host, path = re.findall(r"(?is)^\s*(?:(?:https?:)?//([^/?#]*))?(.*)", link)[0]
        path = split(path)[0]
        if ":" in path.partition("/")[0] or (
            host and not path.strip("/") and host not in self.base_url
        ):
            return ""
        path = absolute(path or "/" * bool(host), page)
        base = unquote(urlsplit(self.base_url).path).rstrip("/")
        for url in (address(path.removeprefix(base)), address(path)):
            for form in (url, f"{url}/", f"{url}.html"):
                if form in self.files:
                    return form
        return ""


def _ids(feed: bytes) -> dict[str, str]:
    try:
        root = ElementTree.fromstring(feed.strip())
    except (ElementTree.ParseError, LookupError, ValueError):
        return {}  # no reader had its entries either
    found = {}
    for item in (*root.findall(".//{*}item"), *root.findall("{*}entry")):
        links = (e for e in item.findall("{*}link") if e.get("rel", "alternate") == "alternate")
        link = next((each.get("href") or each.text for each in links), "") or ""
        found[link.strip()] = (item.findtext("{*}guid") or item.findtext("{*}id") or link).strip()
    return found
