"""The documents that a build publishes, each with its rendered body and its links resolved."""

from dataclasses import dataclass, field
from datetime import datetime
from html import escape
from urllib.parse import quote

from generator.cache.memo import Cache
from generator.dom.links import join
from generator.model import Body, Document, Entry, Item, Job, Needs, Site, Tag
from generator.site.addresses import Addresses
from generator.site.bodies import render_all

FEED_LENGTH = 20


@dataclass
class Links:
    """The links of a body's visible part, or of its withheld part."""

    resolved: dict[str, str] = field(default_factory=dict)
    """Each link from the root, by the link as it was written."""
    files: dict[str, str] = field(default_factory=dict)
    """The source of each file that is linked, by URL."""


@dataclass
class Article:
    """A post, a page, a gallery, or one of a gallery's `items`."""

    document: Document
    item: Item | None
    url: str
    body: Body
    entry: Entry
    links: Links
    withheld_links: Links
    items: list["Article"] = field(default_factory=list)

    @property
    def html(self) -> str:
        return join(self.body.html, self.links.resolved.__getitem__) if self.body.html else ""


def make_articles(
    cache: Cache,
    site: Site,
    documents: list[Document],
    addresses: Addresses,
    now: datetime,
    reveal_all: bool,
) -> list[Article]:
    in_feed = {document.source for document in _latest(documents, now) if site.base_url}
    jobs = [
        Job(d, item, bool(d.reveal and d.reveal > now and not reveal_all), d.source in in_feed)
        for d in documents
        for item in (None, *(d.sweep.items if d.sweep else ()))
    ]
    articles: list[Article] = []
    for job, body in zip(jobs, render_all(cache, site.maths, jobs), strict=True):
        article = _article(job, body, addresses, now)
        if not job.item:
            articles.append(article)
            continue
        gallery = articles[-1]
        gallery.items.append(article)
        if job.document.sweep and job.item.slug.casefold() == job.document.sweep.cover.casefold():
            gallery.entry.thumb = body.thumb
    _unify_tags(articles)
    return articles


def _latest(documents: list[Document], now: datetime) -> list[Document]:
    """The feed's posts, by their last change, so that one returns when its solution is revealed."""
    dated = sorted((d for d in documents if d.kind == "post" and d.date), key=lambda d: d.url)
    dated.sort(key=lambda d: (_last_change(d, now), d.date), reverse=True)
    return dated[:FEED_LENGTH]


def _last_change(document: Document, now: datetime) -> datetime | None:
    revealed = document.reveal if document.reveal and document.reveal <= now else None
    return max(filter(None, (document.date, document.updated, revealed)), default=None)


def _article(job: Job, body: Body, addresses: Addresses, now: datetime) -> Article:
    document, item = job.document, job.item
    url = f"{document.url}{item.slug}/" if item else document.url

    def resolve(needs: Needs) -> Links:
        links = Links()
        for link in needs.links:
            if link[0] == "#":
                links.resolved[link] = link
            elif link in body.downloads:
                links.resolved[link] = quote(url + link)
            else:
                links.resolved[link] = addresses.resolve(link, document, url, links.files)
        return links

    title = body.title or (item.title if item else document.title)
    entry = Entry(
        url=quote(url),
        title=title,
        title_html=body.title_html or escape(title),
        summary=body.summary or document.summary,
        date=document.date,
        updated=_last_change(document, now),
        reveal=document.reveal,
        withheld=job.withheld,
        tags=document.tags if document.kind == "post" else [],
        author=document.author,
        draft=document.draft,
        difficulty=document.difficulty,
        minutes=body.minutes,
        thumb=body.thumb,
        extra=document.extra,
    )
    return Article(document, item, url, body, entry, resolve(body.shown), resolve(body.withheld))


def _unify_tags(articles: list[Article]) -> None:
    """Tags that share a page, such as Perl and perl, take the spelling that is met first."""
    tags: dict[str, Tag] = {}
    for article in articles:
        article.entry.tags = [tags.setdefault(tag.url, tag) for tag in article.entry.tags]
