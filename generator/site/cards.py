"""The picture that a shared link shows: a page's own `image`, made small, or else its card."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple
from urllib.parse import quote, unquote

from generator.cache.files import digest
from generator.cache.memo import Cache
from generator.cache.workers import Maker, Workers
from generator.content.urls import split
from generator.errors import Problem
from generator.model import Site
from generator.paths import THEME
from generator.pictures.shapes import UNSHOWN, measure
from generator.site.articles import Article
from generator.site.publish import Output

SIDE = 1200
# A picture of these kinds serves as it is, if it fits that side and is no heavier than this.
PLAIN, MOST_BYTES = (".jpg", ".jpeg", ".png", ".gif"), 1_000_000
PREVIEW = "static/preview.png"


class Card(NamedTuple):
    title: str
    above: str
    below: str
    svgs: list[str]
    is_dark: bool


class Photo(NamedTuple):
    source: str


class Painter(Maker[Card | Photo, str]):
    """Makes a picture's digest. Its bytes are cached apart, as most builds needn't read them."""

    result, least, doing = str, 20, ("Drawing", "card")

    def key(self, picture: Card | Photo) -> str:
        return self.cache.key("shared", picture)

    def compute(self, picture: Card | Photo) -> str:
        """Empty if it can't be drawn."""
        content = self.content(picture)
        return digest(content) if content else ""

    def content(self, picture: Card | Photo) -> bytes:
        key = self.cache.key("shared bytes", picture)
        return self.cache.memo(key, bytes, partial(self._draw, picture))

    def _draw(self, picture: Card | Photo) -> bytes:
        from generator.pictures import card, raster

        if isinstance(picture, Card):
            return card.draw(*picture)
        self.cache.depend(picture.source)
        try:
            return raster.shrunk(self.cache.files.path(picture.source), SIDE)
        except (ImportError, MemoryError):
            raise
        except Exception:  # Pillow's readers raise errors of many kinds
            return b""


def outputs(
    cache: Cache, site: Site, articles: list[Article], problems: list[Problem]
) -> list[tuple[str, Output]]:
    """The pictures to publish. Each becomes the `image` of its pages, or of the site."""
    wanted = list(_wanted(cache, site, articles))
    painter = Painter(cache)
    pictures = {url: picture for _, url, picture in wanted}
    with closing(Workers(cache)) as workers:
        drawn = workers.make_all(painter, [*pictures.values()])
    fingerprints = dict(zip(pictures, drawn, strict=True))
    made = {}
    for article, url, picture in wanted:
        source = article.document.source if article else "site.toml"
        if fingerprint := fingerprints[url]:
            (article.entry if article else site).image = quote(url)
            made[url[1:]] = Output(source, fingerprint, partial(painter.content, picture))
        elif article and not article.item and isinstance(picture, Photo):
            message = f"{picture.source} can't be read, so a shared link may show no picture"
            line = article.document.lines["image"]
            problems.append(Problem(f"{message}; save it again", source, line, "warning"))
    return list(made.items())


def _wanted(
    cache: Cache, site: Site, articles: list[Article]
) -> Iterator[tuple[Article | None, str, Card | Photo]]:
    """Each picture with its page and its URL. The site's own card has no page."""
    is_dark = site.scheme == "dark"
    galleries = {item.url: gallery.entry.title for gallery in articles for item in gallery.items}
    for article in articles:
        if article.entry.image:
            url = unquote(split(article.entry.image)[0])
            if (source := article.links.files.get(url)) and _needs_copy(cache, source):
                yield article, f"{url}.link.jpg", Photo(source)
        elif site.cards:
            above = galleries.get(article.url, "")
            card = Card(article.entry.title, above, site.title, _svgs(article), is_dark)
            dot = "" if article.url.endswith("/") else "."
            yield article, f"{article.url}{dot}link-card.png", card
    if site.cards and not _has_own_preview(cache):
        yield None, "/site-card.png", Card(site.title, "", site.description, [], is_dark)


def _svgs(article: Article) -> list[str]:
    """What its card may show, best first. A gallery shows its cover."""
    covers = (item for item in article.items if item.entry.thumb == article.entry.thumb)
    body = next(covers, article).body
    return [svg for svg in (body.picture, body.thumb) if svg.endswith("</svg>")]


def _needs_copy(cache: Cache, source: str) -> bool:
    if source.lower().endswith(UNSHOWN) or not cache.files.fingerprint(source):
        return False  # each of these has a message already
    size = measure(cache, source)
    if size.width and size.problems:  # such as too many pixels to decode
        return False
    fits = 0 < max(size.width, size.height) <= SIDE and source.lower().endswith(PLAIN)
    return not fits or (cache.files.root / source).stat().st_size > MOST_BYTES


def _has_own_preview(cache: Cache) -> bool:
    theme = cache.files.fingerprint(cache.files.name(THEME / PREVIEW))
    return cache.files.fingerprint(PREVIEW) not in ("", theme)
