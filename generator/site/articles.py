"""The documents that a build publishes, each with its rendered body and its links resolved."""

from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import quote

from generator.cache.memo import Cache
from generator.htmltext import fill
from generator.model import Body, Document, Entry, Item, Tag
from generator.site.addresses import Addresses
from generator.site.bodies import Job, render_all


@dataclass
class Links:
    written: dict[str, str] = field(default_factory=dict)
    """Each link from the root, with the link as it was written."""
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
    html: str
    links: Links
    withheld_links: Links
    items: list["Article"] = field(default_factory=list)


def make_articles(
    cache: Cache, documents: list[Document], addresses: Addresses, now: datetime, reveal_all: bool
) -> list[Article]:
    jobs = [
        Job(document, item, bool(document.reveal and document.reveal > now and not reveal_all))
        for document in documents
        for item in (None, *(document.sweep.items if document.sweep else ()))
    ]
    articles: list[Article] = []
    for job, body in zip(jobs, render_all(cache, jobs), strict=True):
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


def _article(job: Job, body: Body, addresses: Addresses, now: datetime) -> Article:
    document, item = job.document, job.item
    url = f"{document.url}{item.slug}/" if item else document.url
    shown, withheld = Links(), Links()

    def resolve(link: str, links: Links) -> str:
        is_download = link in body.downloads
        found = (
            quote(url + link)
            if is_download
            else addresses.resolve(link, document, url, links.files)
        )
        links.written[found] = link
        return found

    html = fill(body.html, [resolve(link, shown) for link in body.links])
    for link in body.withheld_links:
        resolve(link, withheld)
    revealed = document.reveal if document.reveal and document.reveal <= now else None
    entry = Entry(
        url=quote(url),
        title=item.title if item else document.title,
        summary=document.summary or body.summary,
        date=document.date,
        updated=max(filter(None, (document.date, document.updated, revealed)), default=None),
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
    return Article(document, item, url, body, entry, html, shown, withheld)


def _unify_tags(articles: list[Article]) -> None:
    """Tags that share a page, such as Perl and perl, take the spelling that is met first."""
    tags: dict[str, Tag] = {}
    for article in articles:
        article.entry.tags = [tags.setdefault(tag.url, tag) for tag in article.entry.tags]
