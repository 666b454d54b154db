"""Every puzzle of the site, for the page `puzzles/`."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from generator.model import Challenge
from generator.site.articles import Article


def context(posts: list[Article], galleries: list[Article], every: list[Article]) -> dict[str, Any]:
    """Sites' copies of the released template rely on `posts`."""
    setting = [p for p in posts if p.body.sets_puzzle or p.entry.difficulty is not None]
    others = [
        a for a in every if a.document.kind != "post" and any(c.id for c in a.body.challenges)
    ]
    own = [each for article in (*setting, *others) for each in _listed(article)]
    own.sort(key=lambda each: _rank(each["level"]))
    items = [(g.entry, [each for item in g.items for each in _listed(item)]) for g in galleries]
    puzzles = own + [each for _, listed in items for each in listed]
    return {
        "posts": sorted((post.entry for post in setting), key=lambda e: _rank(e.difficulty)),
        "puzzles": puzzles,
        "galleries": [(gallery, listed) for gallery, listed in items if listed],
        "levels": sorted({each["level"] for each in puzzles}, key=_rank),
    }


def _rank(level: int | None) -> tuple[bool, int]:
    return level is None, level or 0


def _listed(article: Article) -> Iterator[dict[str, Any]]:
    """A post's own `difficulty` counts unless the puzzle has been graded."""
    entry, challenges = article.entry, article.body.challenges
    is_rated = not article.item and entry.difficulty is not None
    for each in challenges or [Challenge("", "", "", None)] * is_rated:
        levels = (each.level, entry.difficulty)
        yield {
            "url": entry.url + (f"#{quote(each.id)}" if each.id else ""),
            "title": each.title or entry.title,
            "within": entry.title if each.title else "",
            "summary": "" if each.id or article.item else entry.summary,
            "kind": each.kind,
            "level": next(
                (n for n in levels[:: 1 if each.id or article.item else -1] if n is not None), None
            ),
            "due": each.due if each.id else entry.withheld and not article.item and entry.reveal,
            "language": entry.language,
            "is_item": bool(article.item),
        }
