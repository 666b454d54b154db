"""From the sources to every file of the site, checked. Nothing is written here."""

import math
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from generator import config, feeds
from generator.articles import Article, make_articles
from generator.cache import Cache
from generator.check import LinkCheck, clashes
from generator.content import is_markdown, read_documents
from generator.dates import long_date, parse_time
from generator.errors import Problem
from generator.files import THEME, Files
from generator.htmltext import EXTERNAL
from generator.links import SiteMap, file_of, split
from generator.model import Document, Link, Site
from generator.options import Options
from generator.pages import Page, plan
from generator.publish import Output
from generator.render import Layout, Rendered


class Assembly(NamedTuple):
    outputs: dict[str, Output]
    problems: list[Problem]
    notes: list[str]
    period: tuple[float, float]
    """The times between which the site is the same: no post falls due, and no solution."""


def assemble(cache: Cache, options: Options) -> Assembly:
    files = cache.files
    site = cache.memo(cache.key("site"), Site, lambda: config.read_site(cache))
    if options.base_url is not None:
        site.base_url = config.base_url(options.base_url)
    zone = config.zone(site.timezone)
    now = parse_time(options.now, zone) if options.now else datetime.now(UTC)
    problems, site.problems = site.problems, []

    found = read_documents(cache, zone, problems)
    wanted = [d for d in found if options.drafts or not d.draft]
    future = [d for d in wanted if d.date and d.date > now and not options.early]
    left_out = {d.source: d for d in found if d.draft and not options.drafts}
    left_out |= {d.source: d for d in future}
    documents = [d for d in wanted if d.source not in left_out]
    sitemap = SiteMap(found, set(left_out), files.walk("content/") + files.walk("static/"))
    articles = make_articles(cache, documents, sitemap, now, options.early)
    every = [article for top in articles for article in (top, *top.items)]

    linked = {url: source for article in every for url, source in article.files.items()}
    site.menu = _menu(site, articles, sitemap, linked)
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
    outputs += _copies(files, sitemap, every, linked, rendered, problems)

    problems += (problem for document in wanted for problem in document.problems)
    problems += (problem for article in every for problem in article.body.problems)
    problems += (problem for _, result in rendered for problem in result.problems)
    problems += layout.check_templates()
    problems += clashes(outputs)
    problems += LinkCheck(files, dict(outputs), rendered, left_out.values()).problems()
    notes = [f"{d.source} is withheld until {long_date(d.date)}." for d in future if d.date]
    return Assembly(dict(outputs), problems, notes, _period(wanted, now))


def _menu(
    site: Site, articles: list[Article], sitemap: SiteMap, linked: dict[str, str]
) -> list[Link]:
    """The site's menu with its links resolved, or else one for what the site has."""
    home = Document("content/site.toml", "page", "/")
    if site.menu:
        return [
            link
            if EXTERNAL.match(link.url)
            else Link(link.title, sitemap.resolve(link.url, home, "/", linked))
            for link in site.menu
        ]
    sections = {
        "Galleries": any(article.items for article in articles),
        "Puzzles": any(article.body.sets_puzzle for article in articles),
        "Archive": True,
    }
    menu = [Link(title, f"/{title.lower()}/") for title, shown in sections.items() if shown]
    return menu + [Link(a.entry.title, quote(a.url)) for a in articles if a.url == "/about/"]


def _render(
    layout: Layout, pages: list[Page]
) -> tuple[list[tuple[Page, Rendered]], list[tuple[str, Output]]]:
    rendered, outputs = [], []
    for page in pages:
        result, content = layout.page(page)
        origin = page.article.document.source if page.article else ""
        rendered.append((page, result))
        outputs.append((file_of(page.url), Output(origin, result.fingerprint, content)))
    return rendered, outputs


def _copies(
    files: Files,
    sitemap: SiteMap,
    articles: list[Article],
    linked: dict[str, str],
    rendered: list[tuple[Page, Rendered]],
    problems: list[Problem],
) -> Iterator[tuple[str, Output]]:
    """The files that are published as they are."""
    built_in = files.name(THEME / "static") + "/"
    copies = {source: "/" + source.removeprefix(built_in) for source in files.walk(built_in)}
    replaced = {sitemap.url_of(source): source for source in files.walk("static/")}
    copies = {source: url for source, url in copies.items() if url not in replaced}
    copies |= {source: url for url, source in (*replaced.items(), *linked.items())}
    # Until its reveal, a post's files are published only if something visible links them.
    open_bundles = {a.document.source for a in articles if not a.entry.withheld}
    for source in files.walk("content/") if sitemap.bundles else ():
        bundle = sitemap.bundle_of(source)
        if bundle and bundle.source in open_bundles and not is_markdown(source):
            copies[source] = sitemap.url_of(source)
    secret = {url for article in articles for url in article.withheld_files}
    if secret:
        secret -= {split(link)[0] for _, result in rendered for link in result.links}
    for source, url in copies.items():
        if url not in secret:
            if not files.fingerprint(source):
                problems.append(
                    Problem("this file cannot be read; is it a broken link?", source, 1)
                )
            yield url[1:], Output(source, files.fingerprint(source), Path(files.path(source)))


def _period(documents: list[Document], now: datetime) -> tuple[float, float]:
    times = [time.timestamp() for d in documents for time in (d.date, d.reveal) if time]
    since = max((time for time in times if time <= now.timestamp()), default=-math.inf)
    return since, min((time for time in times if time > now.timestamp()), default=math.inf)
