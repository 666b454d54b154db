"""A gallery whose items have dates: its calendar, its `today/`, and each day's earlier solution."""

from calendar import Calendar
from datetime import date, datetime
from typing import Any

from generator.model import Entry
from generator.site.articles import Article

RECENT = 12
"""How many are shown as cards, and printed. The calendar has the rest."""


def is_column(gallery: Article) -> bool:
    sweep = gallery.document.sweep
    return bool(sweep and any(item.date for item in sweep.items))


def in_order(gallery: Article) -> list[Article]:
    """Oldest first, after any that have no date."""
    return sorted(gallery.items, key=lambda a: a.entry.date.timestamp() if a.entry.date else -1e18)


def today(gallery: Article, now: datetime) -> Article:
    """Its newest item, or itself until it has one. The preview has those still to come, too."""
    due = [each for each in in_order(gallery) if not each.entry.date or each.entry.date <= now]
    return due[-1] if due else gallery


def calendar(items: list[Article]) -> list[dict[str, Any]]:
    """Each month that has an item, newest first. A day of another month is numbered 0."""
    days: dict[date, list[Entry]] = {}
    for each in items:
        if each.entry.date:
            days.setdefault(each.entry.date.date(), []).append(each.entry)

    def day(year: int, month: int, number: int) -> tuple[int, list[tuple[str, str]]]:
        entries = days.get(date(year, month, number), []) if number else []
        return number, [(entry.url, entry.title) for entry in entries]

    months = sorted({(each.year, each.month) for each in days}, reverse=True)
    weeks = Calendar().monthdayscalendar
    return [
        {"year": y, "month": m, "weeks": [[day(y, m, n) for n in week] for week in weeks(y, m)]}
        for y, m in months
    ]


def earlier_solutions(items: list[Article]) -> list[dict[str, str] | None]:
    """For each item, the latest before it whose solution was out by its own day."""
    found: list[dict[str, str] | None] = []
    for index, each in enumerate(items):
        day, before = each.entry.date, (items[n] for n in reversed(range(index)))
        ready = (b for b in before if day and b.entry.reveal and b.entry.reveal <= day)
        if (other := next(ready, None)) and not other.entry.withheld:
            drawn = other.body.booklet[1] if other.body.booklet else ""
            found.append({"url": other.entry.url, "title": other.entry.title, "html": drawn})
        else:
            found.append(None)
    return found
