"""Which pages a site has, and what each one's template is given."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import quote

from generator.content.documents import HOME
from generator.content.slugs import slugify
from generator.dom.links import EXTERNAL
from generator.model import Document, Entry, MenuLink, Site, Tag
from generator.site import columns, puzzle_list
from generator.site.addresses import Addresses
from generator.site.articles import Article
from generator.site.booklets import booklet
from generator.words import Words

TOC_HEADINGS = 3


class Page(NamedTuple):
    url: str
    template: str
    context: dict[str, Any]
    article: Article | None = None
    listed: bool = True
    """Whether the sitemap has it."""
    original: str = ""
    """If it is a copy of another page, that one's URL."""
    late: Callable[[], dict[str, Any]] = dict
    """Gives the rest of the context, only if the page must be rendered. Then `context` has a
    "version", which changes whenever that would."""


class GalleryGroup(NamedTuple):
    """The galleries of one `group`. Those with none are in one with no name."""

    name: str
    id: str
    galleries: list[Entry]


def newest_first(articles: list[Article]) -> list[Article]:
    """The posts. A draft with no date comes before them all."""

    def age(post: Article) -> tuple[float, str]:
        return -post.entry.date.timestamp() if post.entry.date else float("-inf"), post.url

    return sorted((article for article in articles if article.document.kind == "post"), key=age)


def menu(
    site: Site, articles: list[Article], addresses: Addresses, linked: dict[str, str], words: Words
) -> list[MenuLink]:
    """The site's menu with its links resolved, or else one for what the site has."""
    home = Document("content/site.toml", "page", "/", "/")
    if site.menu:
        return [
            link
            if EXTERNAL.match(link.url)
            else MenuLink(link.title, addresses.resolve(link.url, home, "/", linked))
            for link in site.menu
        ]
    sections = {
        "galleries": any(article.document.sweep for article in articles),
        "puzzles": any(a.body.sets_puzzle for top in articles for a in (top, *top.items)),
        "archive": True,
    }
    links = [MenuLink(words.say(name), f"/{name}/") for name, used in sections.items() if used]
    return links + [
        MenuLink(a.entry.title, quote(a.url)) for a in articles if a.document.usual_url == "/about/"
    ]


def plan(site: Site, articles: list[Article], now: datetime) -> Iterator[Page]:
    posts = newest_first(articles)
    galleries = [article for article in articles if article.document.kind == "gallery"]
    galleries.sort(key=lambda g: (g.document.sweep.order if g.document.sweep else 0, g.entry.title))
    home = next((article for article in articles if article.document.source == HOME), None)
    yield from _indexes(site, posts, [gallery.entry for gallery in galleries], home)
    yield Page("/puzzles/", "puzzles.html", puzzle_list.context(posts, galleries, articles))
    own = list(_with_series(_in_turn(posts[::-1], "post.html")))
    for gallery in galleries:
        front, *others = (_column if columns.is_column(gallery) else _gallery)(site, gallery, now)
        own.append(front)
        yield from others
    own += (_page(a, "page.html") for a in articles if a.document.kind == "page" and a is not home)
    for page in own:
        yield page
        assert page.article
        yield from (leading_to(page, url) for url in page.article.aliases)


def _gallery(site: Site, gallery: Article, now: datetime) -> Iterator[Page]:
    items, printed = [item.entry for item in gallery.items], booklet(gallery.items)
    yield _page(gallery, "gallery.html", items=items, grid=_grid(gallery), column=None, **printed)
    yield from _in_turn(gallery.items, "item.html", gallery=_brief(gallery.entry), earlier=None)


def _column(site: Site, gallery: Article, now: datetime) -> Iterator[Page]:
    """A gallery whose items have dates."""
    items, home = columns.in_order(gallery), quote(gallery.home)
    recent = items[-columns.RECENT :]
    column = {
        "today": f"{home}today/",
        "feed": f"{home}feed.xml" if site.base_url else "",
        "recent": [item.entry for item in reversed(recent)],
        "calendar": columns.calendar(items),
    }
    entries = [item.entry for item in items]
    yield _page(gallery, "gallery.html", items=entries, grid=None, column=column, **booklet(recent))
    pages = _in_turn(items, "item.html", gallery=_brief(gallery.entry))
    for page, earlier in zip(pages, columns.earlier_solutions(items), strict=True):
        yield page._replace(context=page.context | {"earlier": earlier})
    target = {"target": _brief(columns.today(gallery, now).entry)}
    yield Page(f"{gallery.home}today/", "today.html", target, listed=False)


def leading_to(page: Page, url: str, as_copy: bool = False) -> Page:
    """What stands at an old address of a page."""
    # Some hosts serve /about.html for /about/, where a redirect would never end.
    if as_copy or _stem(url) == _stem(page.url):
        return page._replace(url=url, listed=False, original=page.url)
    target = {"url": quote(page.url), "title": page.url, "language": ""}
    if page.article:
        target = _brief(page.article.entry)
    return Page(url, "redirect.html", {"target": target}, page.article, listed=False)


def _stem(url: str) -> str:
    return url.removesuffix("/").removesuffix(".html")


def _with_series(pages: Iterable[Page]) -> Iterator[Page]:
    """Give each post's page the list of its series. They must come oldest first."""
    series: dict[str, list[dict[str, str]]] = {}
    for page in pages:
        entry = page.context["page"]
        page.context["series"] = series.setdefault(entry.series.casefold(), [])
        if entry.series:
            page.context["series"].append(_brief(entry))
        yield page


def _indexes(
    site: Site, posts: list[Article], galleries: list[Entry], home: Article | None
) -> Iterator[Page]:
    entries, groups = [post.entry for post in posts], _groups(galleries)
    starts = range(0, max(len(entries), 1), site.posts_per_page)
    urls = ["/", *(f"/page/{number}/" for number in range(2, len(starts) + 1))]
    around = [None, *urls, None]
    for index, start in enumerate(starts):
        context = {
            "posts": entries[start : start + site.posts_per_page],
            "galleries": [] if index else galleries,
            "groups": [] if index else groups,
            "number": index + 1,
            "newer": around[index],
            "older": around[index + 2],
        }
        page = Page(urls[index], "home.html", context | {"content": ""})
        if home and not index:
            page = page._replace(context=context | {"content": home.html}, article=home)
        yield page

    tagged: dict[Tag, list[Entry]] = {}
    for entry in entries:
        for tag in entry.tags:
            tagged.setdefault(tag, []).append(entry)
    tags = sorted(tagged, key=lambda tag: (tag.name.casefold(), tag.url))
    yield Page("/tags/", "tags.html", {"tags": [(tag, len(tagged[tag])) for tag in tags]})
    for tag in tags:
        yield Page(tag.url, "tag.html", {"tag": tag, "posts": tagged[tag]})

    yield Page("/archive/", "archive.html", {"posts": entries})
    yield Page("/galleries/", "galleries.html", {"galleries": galleries, "groups": groups})
    yield Page("/search/", "search.html", {}, listed=False)
    yield Page("/404.html", "404.html", {}, listed=False)


def _groups(galleries: list[Entry]) -> list[GalleryGroup]:
    """In the order of their first galleries, with the nameless one last. None if it is alone."""
    groups: dict[str, GalleryGroup] = {}
    for gallery in sorted(galleries, key=lambda gallery: not gallery.group):
        id = slugify(gallery.group, spell=True) if gallery.group else "others_"
        groups.setdefault(id, GalleryGroup(gallery.group, id, [])).galleries.append(gallery)
    return [*groups.values()] if any(gallery.group for gallery in galleries) else []


def _page(article: Article, template: str, **more: Any) -> Page:
    toc = article.body.toc if len(article.body.toc) >= TOC_HEADINGS else []
    context = {"page": article.entry, "version": article.version, "toc": toc, **more}
    return Page(article.url, template, context, article, late=lambda: {"content": article.html})


def with_article(page: Page, article: Article) -> Page:
    """A document's page for a new version of it, with the same neighbours as before."""
    new = _page(article, page.template)
    return new._replace(context=page.context | new.context)


def _in_turn(articles: list[Article], template: str, **more: Any) -> Iterator[Page]:
    around = [None, *(_brief(article.entry) for article in articles), None]
    for index, article in enumerate(articles):
        yield _page(article, template, previous=around[index], next=around[index + 2], **more)


def _brief(entry: Entry) -> dict[str, str]:
    return {"url": entry.url, "title": entry.title, "language": entry.language}


def _grid(gallery: Article) -> dict[str, Any] | None:
    """The items of a sweep over two keys: the first across, the second down."""
    cells = {item.item.cell: item.entry for item in gallery.items if item.item and item.item.cell}
    columns = list(dict.fromkeys(column for column, _ in cells))
    rows = list(dict.fromkeys(row for _, row in cells))
    if not cells or not len(gallery.items) == len(cells) == len(columns) * len(rows):
        return None
    return {
        "axes": gallery.document.sweep and gallery.document.sweep.axes,
        "columns": columns,
        "rows": [(row, [cells[column, row] for column in columns]) for row in rows],
    }
