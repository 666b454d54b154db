"""When each item of a gallery is published, and when its solution is."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Annotated, Any

from generator.content.dates import parse_time
from generator.errors import InputError, nearest
from generator.model import Document
from generator.schema import REQUIRED, Parameter, about, bind

SCHEDULE = [
    Parameter("start", Any, REQUIRED),
    Parameter("every", Annotated[int, about("", 1, 366)], 1),
    Parameter("reveal_after", Annotated[int, about("", 0, 3660)] | None, None),
]
EXAMPLE = "{start: 2027-01-01, every: 1, reveal_after: 1}"


def is_meant(value: object) -> bool:
    """Whether a value is an attempt at a schedule, and not a released site's own use of the key."""
    if isinstance(value, dict):
        return any(nearest(str(key), [each.name for each in SCHEDULE], 0.8) for key in value)
    with suppress(InputError):
        return bool(parse_time(str(value), UTC))
    return any(sign in str(value) for sign in ("start", "-0", "-1")) and "20" in str(value)


def apply(document: Document, schedule: object, zone: tzinfo) -> None:
    """An item keeps a `date` or a `reveal` of its own. Days are counted on the site's clock."""
    assert document.sweep
    if not isinstance(schedule, dict):
        raise InputError(f'write "schedule" as {EXAMPLE}')
    given = bind(SCHEDULE, schedule, "schedule key", "", bare=True)
    start, every, wait = parse_time(given["start"], zone), given["every"], given["reveal_after"]
    for index, item in enumerate(document.sweep.items):
        # From `start` each time, or one day that lacks its hour would shift all that follow.
        day = item.date.astimezone(zone) if item.date else start
        days = 0 if item.date else index * every
        item.date = item.date or _later(day, days)
        if item.reveal and item.reveal < item.date:
            raise InputError(f'the "reveal" of "{item.slug}" is before its day, {item.date.date()}')
        if not item.reveal and wait != 0:
            item.reveal = max(filter(None, (_later(day, days + (wait or every)), document.reveal)))


def _later(moment: datetime, days: int) -> datetime:
    try:
        real = (moment + timedelta(days)).astimezone(UTC).astimezone(moment.tzinfo)
    except OverflowError:
        raise InputError("the schedule runs past the year 9999") from None
    return real.replace(tzinfo=timezone(real.utcoffset() or timedelta()))
