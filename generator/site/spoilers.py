"""Catch one page giving away the solution that another withholds."""

from collections.abc import Iterator
from datetime import datetime

from generator.errors import Problem
from generator.model import Appearance
from generator.site.articles import Article


def early_listings(published: list[Article], withheld: set[str]) -> Iterator[Problem]:
    """Each visible listing of a document's source, whose solution is still `withheld`."""
    for article in published if withheld else ():
        for file, line in article.body.visible.listed.items():
            if file in withheld:
                message = f"this would show {file} with its solution, before its reveal"
                yield Problem(message, article.document.source, line)


def solved_elsewhere(articles: list[Article], now: datetime) -> Iterator[Problem]:
    """Each withheld puzzle whose solution another page publishes sooner, now or on its day."""

    def opens(article: Article, puzzle: Appearance) -> datetime:
        return max(filter(None, (now, article.document.date, puzzle.due)))

    places = [(article, puzzle) for article in articles for puzzle in article.body.puzzles]
    first: dict[str, tuple[Article, Appearance]] = {}
    for article, puzzle in sorted(places, key=lambda place: opens(*place)):
        for key in puzzle.identity if puzzle.has_solution else ():
            first.setdefault(key, (article, puzzle))
    for article, puzzle in places:
        reveal = puzzle.due
        rivals = (first[key] for key in puzzle.identity if key in first)
        if reveal and (rival := next((r for r in rivals if opens(*r) < reveal), None)):
            this = f'the puzzle "{article.item.slug}"' if article.item else "this puzzle"
            message = f"{this} is also at {_place(*rival)}, which gives its solution sooner"
            advice = "choose another puzzle, link to that one, or give both the same reveal"
            if rival[1].is_example:
                message = f'{this} is the example that {_place(*rival)} solves in "How to play"'
                advice = "choose another puzzle"
            place = _source(article, puzzle)
            yield Problem(f"{message}; {advice}", *place, "error" if puzzle.is_sure else "warning")


def _place(article: Article, puzzle: Appearance) -> str:
    file, line = _source(article, puzzle)
    gallery = f" in {article.document.source}" * (file != article.document.source)
    return f"{file}:{line}" + (f" (as {article.item.slug}{gallery})" if article.item else "")


def _source(article: Article, puzzle: Appearance) -> tuple[str, int]:
    if article.item and (origin := article.item.origin):
        return origin.file, origin.line
    lines = article.document.lines
    return article.document.source, puzzle.line or lines.get("each") or lines["items"]
