"""The checks that need the whole site: today's, and each page that is to come, on its day."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from generator.cache.files import Files
from generator.errors import Problem
from generator.model import Document
from generator.site import secret_files, spoilers
from generator.site.articles import Article
from generator.site.layout import Rendered
from generator.site.linkcheck import LinkCheck, clashes, unwritable
from generator.site.pages import Page
from generator.site.publish import Output


class Stages(NamedTuple):
    """A build's articles, with their items, by when they are published."""

    published: list[Article]
    later: list[Article]
    """The items of published galleries that are not due."""
    coming: list[Article]
    """The future posts and galleries. They may be unfinished, so their errors only warn."""
    waiting: list[Article]
    """The `later` items, and the documents that were rendered although they are left out."""


def bodies(stages: Stages) -> Iterator[Problem]:
    for article in (*stages.published, *stages.later):
        yield from article.body.problems
    for article in stages.coming:
        yield from map(_foreseen, article.body.problems)


def secrets(
    stages: Stages,
    withheld: set[str],
    private: dict[str, str],
    early: dict[str, str],
    now: datetime,
) -> Iterator[Problem]:
    """What would give away a `withheld` document's solution, or a `private` or `early` file."""
    yield from spoilers.early_listings(stages.published, withheld)
    yield from secret_files.exposures(stages.published, private, early)
    if withheld:
        articles = [*stages.published, *stages.later, *stages.coming]
        yield from spoilers.solved_elsewhere(articles, now)


def paths(stages: Stages, outputs: list[tuple[str, Output]]) -> Iterator[Problem]:
    certain = list(clashes(outputs, stages.later))
    foreseen = clashes(outputs, [*stages.later, *stages.coming]) if stages.coming else ()
    yield from certain
    yield from (_foreseen(each) for each in foreseen if each not in certain)
    yield from unwritable(outputs)


def links(
    stages: Stages,
    files: Files,
    outputs: dict[str, Output],
    pages: list[tuple[Page, Rendered]],
    left_out: list[Document],
) -> tuple[list[Problem], dict[str, list[str]]]:
    """The problems, and the dead links of each lenient document."""
    check = LinkCheck(files, outputs, pages, left_out, [*stages.waiting, *stages.coming])
    problems = [*check.problems(), *check.ahead(stages.later)]
    return [*problems, *map(_foreseen, check.ahead(stages.coming))], check.forgiven


def _foreseen(problem: Problem) -> Problem:
    if problem.severity != "error":
        return problem
    return problem._replace(
        message=f"this will fail on its day: {problem.message}", severity="warning"
    )
