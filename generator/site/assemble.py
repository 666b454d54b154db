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
from generator.site import copies, feeds
from generator.site.addresses import Addresses
from generator.site.articles import Article, make_articles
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
    """The phases are in this order because each needs the whole of the one before it."""
    # Read: which documents there are, and at which addresses, is known before any is rendered.
    site, now = _settings(cache, options)
    problems, site.problems = site.problems, []
    names = _source_names(cache)
    found = read_documents(cache, settings.zone(site.timezone), problems)
    wanted = [d for d in found if options.drafts or not d.draft]
    future = [d for d in wanted if d.date and d.date > now and not options.early]
    left_out = {
        d.source: d for d in (*future, *(d for d in found if d.draft and not options.drafts))
    }
    addresses = Addresses(found, set(left_out), names)

    # Render each body by itself, and resolve its links.
    documents = [d for d in wanted if d.source not in left_out]
    articles = make_articles(cache, site, documents, addresses, now, options.early)
    every = [article for top in articles for article in (top, *top.items)]
    waiting = _waiting(cache, site, addresses, every, list(left_out.values()))

    # Lay out the pages, which list and link one another.
    linked = {url: source for article in every for url, source in article.links.files.items()}
    site.menu = menu(site, articles, addresses, linked)
    layout = Layout(cache, site, "" if site.base_url and not options.offline else "index.html")
    rendered, outputs = _render(layout, _pages(site, articles))
    outputs.append(("search/index.js", Output.of("", feeds.search_index(articles, layout.index))))

    # Add the other files. Only now is it known which of them the visible pages need.
    in_use = (link for _, result in rendered for link in result.links)
    secret = copies.secret_files(cache.files, addresses, every, waiting, in_use)
    outputs += copies.downloads(every)
    outputs += copies.copies(cache.files, addresses, every, linked, secret, problems)

    # Check the whole.
    problems += (problem for document in wanted for problem in document.problems)
    problems += (problem for article in every for problem in article.body.problems)
    problems += (problem for _, result in rendered for problem in result.problems)
    problems += layout.check_templates()
    problems += clashes(outputs)
    paths = dict(outputs)
    problems += LinkCheck(cache.files, paths, rendered, left_out.values(), waiting).problems()
    notes = [f"{d.source} is withheld until {long_date(d.date)}." for d in future if d.date]
    return Assembly(paths, problems, notes, _period(wanted, now))


def _settings(cache: Cache, options: Options) -> tuple[Site, datetime]:
    """The site's settings, and the time as of which it is built."""
    site = cache.memo(cache.key("site"), Site, lambda: settings.read_site(cache))
    if options.base_url is not None:
        site.base_url = settings.base_url(options.base_url)
    zone = settings.zone(site.timezone)
    return site, parse_time(options.now, zone) if options.now else datetime.now(UTC)


def _source_names(cache: Cache) -> list[str]:
    names = cache.files.walk("content/") + cache.files.walk("static/")
    for name in names:
        if re.search("[\ud800-\udfff]", name):
            raise InputError(Problem("this file's name is not UTF-8; rename it", name))
    return names


def _waiting(
    cache: Cache, site: Site, addresses: Addresses, shown: list[Article], left_out: list[Document]
) -> list[Article]:
    """The drafts and future posts that matter now, rendered with their solutions withheld.

    One with a reveal may have files in static/, and another may be linked by a withheld solution.
    """
    linked = {split(link)[0] for a in shown for link in a.withheld_links.resolved.values()}
    has_static = bool(cache.files.walk("static/"))
    documents = [d for d in left_out if (d.reveal and has_static) or d.url in linked]
    long_ago = datetime.fromtimestamp(0, UTC)
    return make_articles(cache, site, documents, addresses, long_ago, reveal_all=False)


def _pages(site: Site, articles: list[Article]) -> list[Page]:
    pages = list(plan(site, articles))
    return pages + list(feeds.feed_and_sitemap(site, articles, pages)) if site.base_url else pages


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


def _period(documents: list[Document], now: datetime) -> tuple[float, float]:
    times = [time.timestamp() for d in documents for time in (d.date, d.reveal) if time]
    since = max((time for time in times if time <= now.timestamp()), default=-math.inf)
    return since, min((time for time in times if time > now.timestamp()), default=math.inf)
