"""Make the old blog's links to itself into paths from the site's root."""

import posixpath
import re
from urllib.parse import unquote, urlsplit

from generator.content.urls import absolute, split, tag_url
from generator.dom.links import EXTERNAL
from generator.importers.new.addresses import OUR_PAGES
from generator.importers.old import values
from generator.importers.old.blog import Blog, OldEntry, address
from generator.importers.old.folder import join
from generator.markup.syntax import links

ATTRIBUTE = re.compile(r"""(\b(?:href|src|poster)=(["']))([^"'\n]+)(?=\2)""")


class Relinker:
    def __init__(self, blog: Blog) -> None:
        self.blog = blog
        self.host = urlsplit(blog.base_url).netloc.lower().removeprefix("www.")
        self.base = unquote(urlsplit(blog.base_url).path).rstrip("/")
        self.by_source = {entry.source: entry.url for entry in blog.entries}
        published = [entry for entry in blog.entries if not entry.draft]
        urls = [*OUR_PAGES, f"/{blog.feed}", *blog.static, *(e.url for e in published)]
        urls += (tag_url(t) for e in published if e.kind == "post" for t in e.tags)
        urls += (entry.url + name for entry in published for name in entry.files)
        aliases = {alias: entry.url for entry in published for alias in entry.aliases}
        pages = {url: url for url in map(address, urls)}
        lists = {old: new for old, new in blog.lists.items() if new in pages}
        self.known = aliases | lists | pages
        """Where each path that the old blog may link to now leads."""

    def convert(self, entry: OldEntry, text: str) -> str:
        def moved(link: str) -> str:
            return link and (self.find(link, entry) or self._outside(link))

        text = ATTRIBUTE.sub(lambda m: m[1] + moved(m[3]), links.with_addresses(text, moved))
        found = list(links.find(text))
        shown = {link.label for link in found if link.is_image} - {""}
        images = (text[x.address] for x in found if x.address and (x.is_image or x.label in shown))
        self.blog.remote_images |= any(re.match("(?i)(https?:)?//", image) for image in images)
        return text

    def find(self, link: str, entry: OldEntry | None = None) -> str | None:
        """The link as it should now be written, if it leads to something on the site."""
        own = re.fullmatch(rf"(?i)(?:https?:)?//(?:www\.)?{re.escape(self.host)}([/#].*|)", link)
        if own and self.host:
            link = "/" + own[1].lstrip("/")
        elif EXTERNAL.match(link):
            return None
        path, rest = split(re.sub(r"\\(?=[^\W_])", "/", link))  # browsers read \ as /
        if not path or (entry and join(path) in entry.files and path[0] != "/"):
            return link
        base = self.base
        if path[0] != "/":
            paths = [absolute(path, entry.url if entry else "/"), absolute(path, "/")]
        else:
            paths = [path[len(base) :] or "/"] if f"{path}/".startswith(f"{base}/") else []
            paths += [] if own else [path]
        if entry and (home := values.text(*map(entry.front.get, ("media_subpath", "img_path")))):
            paths.append(f"{home}/{path}")
        for url in map(address, paths):
            forms = (url, f"{url}/", f"{url}.html", f"{url.rstrip('/')}.html", url.rstrip("/"))
            if found := next((self.known[form] for form in forms if form in self.known), None):
                return _typed(found) + ("" if found.startswith("/tags/") else rest)
        # Hugo's themes also find pictures in assets/, and publish those that are used.
        asset = f"assets/{join(path)}"
        if self.blog.generator == "Hugo" and asset in self.blog.folder and entry and entry.is_out:
            self.blog.static.setdefault(f"/{asset}", asset)
            return _typed(f"/{asset}")
        here = posixpath.dirname(entry.source) if entry else ""
        for source in (join(here, path), join(path), join("content", path)):
            if source in self.by_source:
                return _typed(self.by_source[source]) + rest
        return None

    def _outside(self, link: str) -> str:
        """A blog under a sub-path may link to the rest of its host."""
        base = self.base
        if not base or not re.match("/(?!/)", link):
            return link
        if f"{link}/".startswith(f"{base}/"):
            return link[len(base) :]
        is_ours = any(split(link)[0] == entry.url for entry in self.blog.entries)
        return link if is_ours else "/".join(self.blog.base_url.split("/")[:3]) + link


def _typed(path: str) -> str:
    return re.sub(r"""[ ()%"'#?]""", lambda m: f"%{ord(m[0]):02X}", path)
