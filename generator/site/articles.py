"""The documents that a build publishes, each with its rendered body and its links resolved."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from html import escape
from urllib.parse import quote, unquote

from generator.cache.workers import Workers
from generator.dom.links import EXTERNAL, join
from generator.errors import Problem
from generator.model import Body, BodySettings, Document, Entry, Html, Item, Job, Needs, Site, Tag
from generator.pictures.shapes import CONVERT, SMALLER, UNSHOWN
from generator.site.addresses import Addresses
from generator.site.bodies import Renderer
from generator.site.times import of_item

FEED_LENGTH = 20


@dataclass
class Links:
    """The links of a body's visible part, or of its withheld part."""

    resolved: dict[str, str] = field(default_factory=dict)
    """Each link from the root, by the link as it was written."""
    files: dict[str, str] = field(default_factory=dict)
    """The source of each file that is linked, by URL."""
    smaller: dict[str, tuple[str, int]] = field(default_factory=dict)
    """The source and the width of each smaller copy of a picture, by URL."""

    def add(self, link: str, resolved: str) -> None:
        path, _, width = resolved.partition(SMALLER)
        if width.isdigit() and (source := self.files.get(unquote(path))):
            stem, _, suffix = path.rpartition(".")
            resolved = f"{stem}.{width}w.{suffix}"
            self.smaller[unquote(resolved)] = source, int(width)
        self.resolved[link] = resolved


@dataclass
class Article:
    """A post, a page, a gallery, or one of a gallery's `items`."""

    document: Document
    item: Item | None
    url: str
    home: str
    """The URL of the folder for its downloads."""
    body: Body
    entry: Entry
    links: Links
    withheld_links: Links
    load: Callable[[], Html]
    load_text: Callable[[], str]
    items: list["Article"] = field(default_factory=list)
    later: list["Article"] = field(default_factory=list)
    """Its items that are not due. They are checked, and are in no file."""

    @property
    def html(self) -> str:
        return join(self.load().page or [""], self.links.resolved.__getitem__)

    @property
    def aliases(self) -> list[str]:
        """The other URLs that lead to it."""
        paths = () if self.item else self.document.aliases
        return [path if path.lower().endswith((".html", ".htm")) else f"{path}/" for path in paths]

    @property
    def version(self) -> object:
        """What changes whenever its HTML does, and is quicker to get."""
        return self.body.html_key, self.links.resolved


def jobs_for(
    documents: list[Document],
    site: Site,
    now: datetime,
    reveal_all: bool,
    dead: dict[str, list[str]],
) -> list[Job]:
    """`dead` has the links to show as plain text, for each lenient document that has any."""
    in_feed = {d.source for posts in feed_posts(documents, now).values() for d in posts}

    def job(document: Document, item: Item | None) -> Job:
        own = of_item(document, item) if item else document
        passed = [time for time in own.reveals if time <= now or reveal_all]
        return Job(
            own,
            item,
            withheld=len(passed) < len(own.reveals),
            as_of=max(passed, default=None),
            is_early=bool(item and item.date and item.date > now and not reveal_all),
            in_feed=bool(site.base_url) and document.source in in_feed,
            dead=sorted(set(dead.get(document.source, ()))),
        )

    return [
        job(document, item)
        for document in documents
        for item in (None, *(document.sweep.items if document.sweep else ()))
    ]


def make_articles(
    workers: Workers, site: Site, jobs: list[Job], addresses: Addresses, now: datetime
) -> list[Article]:
    settings = BodySettings(
        site.maths, site.playground, site.remote_images, site.runners, site.language, site.words
    )
    articles: list[Article] = []
    renderer = Renderer(workers.cache, settings)
    with closing(renderer):
        bodies = workers.make_all(renderer, jobs)
    for job, body in zip(jobs, bodies, strict=True):
        article = _article(job, body, renderer, addresses, now)
        if not job.item:
            articles.append(article)
            continue
        (articles[-1].later if job.is_early else articles[-1].items).append(article)
    for gallery in articles:
        gallery.entry.thumb = _cover(gallery)
    _unify_tags(articles)
    return articles


def _cover(gallery: Article) -> str:
    """The thumbnail of the item that it names, or else of its newest, or else of its first."""
    named = gallery.document.sweep.cover.casefold() if gallery.document.sweep else ""

    def claim(each: Article) -> tuple[bool, float]:
        assert each.item
        return (
            each.item.slug.casefold() == named,
            each.item.date.timestamp() if each.item.date else 0,
        )

    return max(gallery.items, key=claim, default=gallery).body.thumb


def feed_posts(documents: list[Document], now: datetime) -> dict[str, list[Document]]:
    """The posts of each tag's feed, by the tag's URL, and those of the site's under "/".

    They are chosen by their last change, so that one returns when its solution is revealed.
    """
    dated = sorted((d for d in documents if d.kind == "post" and d.date), key=lambda d: d.url)
    dated.sort(key=lambda d: (_last_change(d, now), d.date), reverse=True)
    feeds: dict[str, list[Document]] = {}
    for document in dated:
        for url in ("/", *(tag.url for tag in document.tags)):
            if len(posts := feeds.setdefault(url, [])) < FEED_LENGTH:
                posts.append(document)
    return feeds


def _last_change(document: Document, now: datetime) -> datetime | None:
    revealed = (time for time in document.reveals if time <= now)
    return max(filter(None, (document.date, document.updated, *revealed)), default=None)


def _article(
    job: Job, body: Body, renderer: Renderer, addresses: Addresses, now: datetime
) -> Article:
    document, item = job.document, job.item
    url = f"{document.home}{item.slug}/" if item else document.url
    home = url if item else document.home

    def resolve(needs: Needs) -> Links:
        links = Links()
        for link in needs.links:
            if link[0] == "#":
                links.resolved[link] = link
            elif link in body.downloads:
                links.resolved[link] = quote(home + link)
            else:
                links.add(link, addresses.resolve(link, document, url, links.files))
        return links

    own, withheld = resolve(body.visible), resolve(body.withheld)
    title = body.title or (item.title if item else document.title)
    entry = Entry(
        url=quote(url),
        title=title,
        title_html=body.title_html or escape(title),
        summary=body.summary or document.summary,
        date=document.date,
        updated=_last_change(document, now),
        reveal=body.due if job.withheld and document.folds else document.last_solution,
        withheld=job.withheld,
        tags=document.tags if document.kind == "post" else [],
        author=(item and item.origin and item.origin.author) or document.author,
        draft=document.draft,
        difficulty=document.difficulty,
        minutes=body.minutes,
        thumb=body.thumb,
        id="" if item else document.id,
        series=document.series if document.kind == "post" else "",
        image=_image(document, addresses, own, withheld, body.problems) if document.image else "",
        language=document.language,
        extra=document.extra,
        group=document.group,
        sets_puzzle=body.sets_puzzle,
    )
    html, text = partial(renderer.html, job, body), partial(renderer.text, job, body)
    return Article(document, item, url, home, body, entry, own, withheld, html, text)


def _image(
    document: Document, addresses: Addresses, own: Links, withheld: Links, problems: list[Problem]
) -> str:
    """The address of the picture for shared links. Its file is added to the page's `own`."""
    if EXTERNAL.match(document.image):
        return document.image
    if document.image.lower().endswith(UNSHOWN):
        message = f"most readers would not see the image {document.image}; {CONVERT}"
        problems.append(Problem(message, document.source, document.lines["image"], "warning"))
    files: dict[str, str] = {}
    for path in (document.image, f"/{document.image.lstrip('/')}"):  # beside it, or in static/
        if not files:
            found = addresses.resolve(path, document, document.url, files)
    if files and not files.keys() & withheld.files.keys() - own.files.keys():
        own.files |= files
        return found
    cause = "is part of the withheld solution" if files else "is not beside the post or in static/"
    message = f'the image "{document.image}" {cause}, so the site\'s own is used'
    problems.append(Problem(message, document.source, document.lines["image"], "warning"))
    return ""


def _unify_tags(articles: list[Article]) -> None:
    """Tags that share a page, such as Perl and perl, take the spelling that is met first."""
    tags: dict[str, Tag] = {}
    for article in articles:
        article.entry.tags = [tags.setdefault(tag.url, tag) for tag in article.entry.tags]
