"""From the sources to every file of the site, checked. Nothing is written here."""

import math
import re
from datetime import UTC, datetime
from typing import NamedTuple

from generator.cache.memo import Cache
from generator.content import settings
from generator.content.dates import long_date, parse_time
from generator.content.documents import read_documents
from generator.content.urls import file_of, split
from generator.errors import InputError, Problem
from generator.model import Document, Site
from generator.options import Options
from generator.site import feeds
from generator.site.addresses import Addresses
from generator.site.articles import Article, make_articles
from generator.site.copies import copies, copy
from generator.site.layout import Layout, Rendered
from generator.site.linkcheck import LinkCheck, clashes
from generator.site.pages import Page, menu, plan
from generator.site.publish import Output


class Assembly(NamedTuple):
    outputs: dict[str, Output]
    problems: list[Problem]
    notes: list[str]
    period: tuple[float, float]
    """The times between which the site is the same: no post falls due, and no solution."""


def assemble(cache: Cache, options: Options) -> Assembly:
    files = cache.files
    names = files.walk("content/") + files.walk("static/")
    for name in names:
        if re.search("[\ud800-\udfff]", name):
            raise InputError(Problem("this file's name is not UTF-8; rename it", name))
    site = cache.memo(cache.key("site"), Site, lambda: settings.read_site(cache))
    if options.base_url is not None:
        site.base_url = settings.base_url(options.base_url)
    zone = settings.zone(site.timezone)
    now = parse_time(options.now, zone) if options.now else datetime.now(UTC)
    problems, site.problems = site.problems, []

    found = read_documents(cache, zone, problems)
    wanted = [d for d in found if options.drafts or not d.draft]
    future = [d for d in wanted if d.date and d.date > now and not options.early]
    left_out = {d.source: d for d in found if d.draft and not options.drafts}
    left_out |= {d.source: d for d in future}
    documents = [d for d in wanted if d.source not in left_out]
    addresses = Addresses(found, set(left_out), names)
    articles = make_articles(cache, documents, addresses, now, options.early)
    every = [article for top in articles for article in (top, *top.items)]

    linked = {url: source for article in every for url, source in article.links.files.items()}
    site.menu = menu(site, articles, addresses, linked)
    pages = list(plan(site, articles))
    if site.base_url:
        pages += list(feeds.feed_and_sitemap(site, articles, pages))
    layout = Layout(cache, site, "" if site.base_url and not options.offline else "index.html")
    rendered, outputs = _render(layout, pages)
    outputs.append(("search/index.js", Output.of("", feeds.search_index(articles, layout.index))))
    outputs += (
        (file_of(article.url + name), Output.of(article.document.source, text.encode()))
        for article in every
        for name, text in article.body.downloads.items()
    )
    secret = _secret_files(cache, addresses, every, list(left_out.values()), rendered)
    outputs += (
        (url[1:], copy(files, source, problems))
        for source, url in copies(files, addresses, every, linked).items()
        if url not in secret
    )

    problems += (problem for document in wanted for problem in document.problems)
    problems += (problem for article in every for problem in article.body.problems)
    problems += (problem for _, result in rendered for problem in result.problems)
    problems += layout.check_templates()
    problems += clashes(outputs)
    problems += LinkCheck(files, dict(outputs), rendered, left_out.values()).problems()
    notes = [f"{d.source} is withheld until {long_date(d.date)}." for d in future if d.date]
    return Assembly(dict(outputs), problems, notes, _period(wanted, now))


def _render(
    layout: Layout, pages: list[Page]
) -> tuple[list[tuple[Page, Rendered]], list[tuple[str, Output]]]:
    rendered, outputs = [], []
    for page in pages:
        result, content = layout.page(page)
        output = Output("", result.fingerprint, content)
        if page.article:
            document, key = page.article.document, "slug" if page.listed else "aliases"
            output = output._replace(origin=document.source, line=document.lines.get(key, 1))
        rendered.append((page, result))
        outputs.append((file_of(page.url), output))
    return rendered, outputs


def _secret_files(
    cache: Cache,
    addresses: Addresses,
    articles: list[Article],
    left_out: list[Document],
    rendered: list[tuple[Page, Rendered]],
) -> set[str]:
    """The URLs that only withheld solutions link, those of drafts and future posts included."""
    if cache.files.walk("static/"):
        waiting = [document for document in left_out if document.reveal]
        long_ago = datetime.fromtimestamp(0, UTC)
        articles = articles + make_articles(cache, waiting, addresses, long_ago, reveal_all=False)
    secret = {url for article in articles for url in article.withheld_links.files}
    return secret and secret - {split(link)[0] for _, result in rendered for link in result.links}


def _period(documents: list[Document], now: datetime) -> tuple[float, float]:
    times = [time.timestamp() for d in documents for time in (d.date, d.reveal) if time]
    since = max((time for time in times if time <= now.timestamp()), default=-math.inf)
    return since, min((time for time in times if time > now.timestamp()), default=math.inf)
