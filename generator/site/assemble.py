"""From the sources to every file of the site, checked. Nothing is written here."""

import math
import re
from contextlib import closing
from copy import copy
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from generator.cache.memo import Cache
from generator.cache.workers import Workers
from generator.content import settings
from generator.content.dates import long_date, parse_time
from generator.content.documents import front_matter_problems, read_documents
from generator.content.urls import file_of, split
from generator.errors import InputError, Problem, has_errors
from generator.model import Document, Site
from generator.options import Options
from generator.site import cards, checks, copies, feeds, search, secret_files, times
from generator.site.addresses import Addresses
from generator.site.articles import Article, jobs_for, make_articles
from generator.site.layout import Layout, Rendered
from generator.site.pages import Page, menu, plan
from generator.site.publish import Output
from generator.site.redirects import with_redirects
from generator.words import Words


class Sources(NamedTuple):
    """What a site has, as of one moment."""

    site: Site
    now: datetime
    wanted: list[Document]
    """All but the drafts that are left out."""
    left_out: list[Document]
    """Those drafts, and the future posts."""
    addresses: Addresses
    problems: list[Problem]


class Assembly(NamedTuple):
    outputs: dict[str, Output]
    problems: list[Problem]
    forgiven: dict[str, list[str]]
    """The dead links of each lenient document."""
    sources: Sources
    layout: Layout
    pages: list[Page]

    @property
    def notes(self) -> list[str]:
        """What an author should know of the documents that are left out."""
        wanted, left_out = {d.source for d in self.sources.wanted}, self.sources.left_out
        future = [d for d in left_out if d.source in wanted]
        notes = [f"{d.source} is withheld until {long_date(d.date)}." for d in future if d.date]
        if drafts := [d.source for d in left_out if d.source not in wanted]:
            others = f" and {len(drafts) - 1:,} more are drafts" if drafts[1:] else " is a draft"
            notes.append(f"{drafts[0]}{others}, and left out; --drafts includes drafts.")
        return [*notes, *times.still_to_come(self.sources.wanted, self.sources.now)]

    @property
    def period(self) -> tuple[float, float]:
        """The times between which the site is the same: no post falls due, and no solution."""
        now = self.sources.now.timestamp()
        changes = [time.timestamp() for time in times.changes(self.sources.wanted)]
        since = max((time for time in changes if time <= now), default=-math.inf)
        return since, min((time for time in changes if time > now), default=math.inf)

    @property
    def holds_back(self) -> bool:
        """Whether any draft, future post or solution is left out."""
        return bool(self.sources.left_out) or self.period[1] < math.inf


def assemble(cache: Cache, options: Options) -> Assembly:
    with closing(Workers(cache)) as workers:
        sources = _read(workers, options)
        site = _make(workers, options, sources, {})
        if site.forgiven and not has_errors(site.problems):
            # Only a whole site shows which links are dead. Make it again, with those as plain text.
            again = _make(workers, options, sources, site.forgiven)
            site = again._replace(problems=site.problems + again.problems, forgiven=site.forgiven)
    site.problems.extend(sources.problems)
    if not (has_errors(site.problems) or (options.root / "content").is_dir()):
        # To go on would empty the site.
        advice = 'put posts in content/posts, or move a blog in with "puzzlesite import"'
        site.problems.append(Problem(f"there is no content folder here; {advice}", "site.toml", 1))
    return site


def _read(workers: Workers, options: Options) -> Sources:
    """Which documents there are, and at which addresses, must be known before any is rendered."""
    cache = workers.cache
    site, now = _settings(cache, options)
    problems, site.problems = site.problems, []
    names = _source_names(cache)
    documents = read_documents(cache, site, problems, workers)
    found = [times.with_folds(cache, site, document) for document in documents]
    wanted = [d for d in found if options.drafts or not d.draft]
    left_out = [d for d in wanted if d.date and d.date > now and not options.early]
    left_out += (d for d in found if d.draft and not options.drafts)
    problems += front_matter_problems(wanted)
    addresses = Addresses(found, {d.source for d in left_out}, names)
    return Sources(site, now, wanted, left_out, addresses, problems)


def _make(
    workers: Workers, options: Options, sources: Sources, dead: dict[str, list[str]]
) -> Assembly:
    """The phases are in this order because each needs the whole of the one before it."""
    cache, site, addresses = workers.cache, copy(sources.site), sources.addresses

    # Render each body by itself, and resolve its links.
    hidden = {document.source for document in sources.left_out}
    documents = [document for document in sources.wanted if document.source not in hidden]
    jobs = jobs_for(documents, site, sources.now, options.early, dead)
    articles = make_articles(workers, site, jobs, addresses, sources.now)
    stages = _stages(workers, sources, articles)
    every, waiting, problems = stages.published, stages.waiting, list(checks.bodies(stages))

    # Lay out the pages, which list and link one another.
    linked = {url: source for article in every for url, source in article.links.files.items()}
    words = Words.remembered(cache, site.language, site.words)
    site.menu = menu(site, articles, addresses, linked, words)
    shared = cards.outputs(cache, site, every, problems) if site.base_url else []
    pages = list(plan(site, articles, sources.now))
    if site.base_url:
        pages += (feeds.sitemap(pages), *feeds.feeds(site, articles, sources.now, addresses.files))
        pages += feeds.column_feeds(site, articles)
    pages = list(with_redirects(site, pages, addresses.files, problems))
    layout = Layout(cache, site, "" if site.base_url and not options.offline else "index.html")
    rendered, outputs = _render(layout, pages, workers)
    workers.close()
    outputs += shared
    outputs += search.files(cache, [a for a in articles if a.url != "/"], layout.index, words)
    problems += (problem for _, result in rendered for problem in result.problems)
    problems += layout.check_templates()

    # Add the other files. Only now is it known which of them the visible pages need.
    in_use = (link for _, result in rendered for link in result.links)
    withheld = {d.source for d in sources.left_out if _withholds(d, sources.now)}
    withheld |= {job.document.source for job in jobs if job.withheld or job.is_early}
    urls = copies.candidates(cache.files, addresses, every, linked, withheld)
    private = secret_files.private(cache.files, addresses, sources.wanted, withheld, problems)
    early = secret_files.unrevealed(cache.files, (*every, *waiting), addresses.files.values())
    urls = {s: url for s, url in urls.items() if s not in private and s not in early}
    solutions = secret_files.SolutionFiles(cache, addresses, urls, site.base_url)
    secret = solutions.find(every, waiting, in_use, problems)
    urls = {source: url for source, url in urls.items() if url not in secret}
    outputs += (*copies.downloads(every), *copies.copies(cache, urls, every, problems))
    problems += copies.unpublished(cache.files, addresses, (*every, *waiting))
    if playable := {a.document.source: a.body.playable for a in every if a.body.playable}:
        from generator.site import playground

        outputs += playground.outputs(cache, playable, [file for _, file in outputs], problems)

    # Check the whole.
    by_path = dict(outputs)
    problems += checks.secrets(stages, withheld, private, early, sources.now)
    problems += checks.paths(stages, outputs)
    faults, forgiven = checks.links(stages, cache.files, by_path, rendered, sources.left_out)
    return Assembly(by_path, problems + faults, forgiven, sources, layout, pages)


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


def _stages(workers: Workers, sources: Sources, articles: list[Article]) -> checks.Stages:
    published = [article for top in articles for article in (top, *top.items)]
    later = [item for top in articles for item in top.later]
    waiting = _waiting(workers, sources, [*published, *later])
    coming = [a for top in waiting if not top.document.draft for a in (top, *top.items, *top.later)]
    return checks.Stages(published, later, coming, [*waiting, *later])


def _waiting(workers: Workers, sources: Sources, published: list[Article]) -> list[Article]:
    """The future posts, and the drafts that matter now, rendered with their solutions withheld.

    A draft with a reveal may have files that other pages would publish. Another may be linked by
    a withheld solution.
    """
    linked = {split(link)[0] for a in published for link in a.withheld_links.resolved.values()}
    has_files = workers.cache.files.walk("static/") or sources.addresses.bundles
    documents = [
        d for d in sources.left_out if not d.draft or d.url in linked or (d.reveals and has_files)
    ]
    long_ago = datetime.fromtimestamp(0, UTC)
    jobs = jobs_for(documents, sources.site, long_ago, reveal_all=False, dead={})
    return make_articles(workers, sources.site, jobs, sources.addresses, long_ago)


def _withholds(document: Document, now: datetime) -> bool:
    has_dates = document.sweep and any(item.date or item.reveal for item in document.sweep.items)
    return bool(has_dates) or any(time > now for time in document.reveals)


def _render(
    layout: Layout, pages: list[Page], workers: Workers
) -> tuple[list[tuple[Page, Rendered]], list[tuple[str, Output]]]:
    rendered, outputs = [], []
    for page, result in zip(pages, layout.pages(pages, workers), strict=True):
        output = Output("", result.fingerprint, partial(layout.content, page, result))
        if page.article:
            document = page.article.document
            keys = ("permalink", "slug") if page.listed else ("aliases",)
            line = next(filter(None, map(document.lines.get, keys)), 1)
            output = output._replace(origin=document.source, line=line)
        rendered.append((page, result))
        outputs.append((file_of(page.url), output))
    return rendered, outputs
