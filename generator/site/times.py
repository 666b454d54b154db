"""The times at which a document changes by itself: its own, its folds' and its items'."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime

import msgspec

from generator.cache.memo import Cache
from generator.content.dates import long_date, parse_time
from generator.content.settings import zone
from generator.errors import InputError
from generator.model import Document, Item, Site
from generator.text import decode


def with_folds(cache: Cache, site: Site, document: Document) -> Document:
    """With the dates of its hints and solutions. A slip in one is reported as it is rendered."""

    def read() -> dict[str, datetime]:
        from generator.markup.syntax import blocks

        text, dates = decode(cache.read(document.source), []), {}
        for block in blocks.walk(blocks.parse(text, document.body_line, [], document.lenient)):
            if block.kind == "spoiler" and block.title:
                with suppress(InputError):
                    dates[block.dated] = parse_time(block.title, zone(site.timezone))
        return dates

    if not document.may_date_folds:
        return document
    key = cache.key("folds", document.source, site.timezone)
    return msgspec.structs.replace(document, folds=cache.memo(key, dict[str, datetime], read))


def of_item(gallery: Document, item: Item) -> Document:
    """The gallery, with the item's own dates in place of its own."""
    if not (item.date or item.reveal or gallery.folds):
        return gallery
    date = max(filter(None, (item.date, gallery.date)), default=None)
    return msgspec.structs.replace(
        gallery, date=date, reveal=item.reveal or gallery.reveal, folds={}
    )


def changes(documents: Iterable[Document]) -> Iterator[datetime]:
    """Nothing changes before its page is published."""
    for document in documents:
        items = document.sweep.items if document.sweep else ()
        for each in (document, *(of_item(document, i) for i in items if i.date or i.reveal)):
            times = filter(None, (each.date, *each.reveals))
            yield from (time for time in times if not each.date or time >= each.date)


def still_to_come(documents: Iterable[Document], now: datetime) -> Iterator[str]:
    """A note for each gallery that has items in hand."""
    for document in documents:
        items = document.sweep.items if document.sweep else ()
        if dates := [item.date for item in items if item.date and item.date > now]:
            count = f"{len(dates):,} item{'s' * (len(dates) > 1)}"
            yield f"{document.source} has {count} still to come, until {long_date(max(dates))}."
