"""Dates as people type them. Nothing here depends on the machine's zone or locale."""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo

from generator.errors import InputError

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
DATES = (
    r"(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})",
    rf"{DAY}[-. ]+(?:of )?(?P<month>[a-z]{{3,9}})[-., ]+(?P<year>\d{{4}})",
    rf"(?P<month>[a-z]{{3,9}})[. ]+{DAY}[, ]+(?P<year>\d{{4}})",
    r"(?P<first>\d{1,2})[-/.](?P<second>\d{1,2})[-/.](?P<year>\d{4})",
)
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
TIME = (
    r"(?:(?:t|,? (?:at )?)(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::(?P<sec>\d\d)(?:[.,]\d+)?)?"
    r" ?(?P<half>[ap]m)? ?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)?)?"
)


def parse_time(value: object, zone: tzinfo) -> datetime:
    """A moment in the site's zone. A bare date is the midnight that starts it there."""
    text = " ".join((value.isoformat() if isinstance(value, date) else str(value)).split())
    matches = (re.fullmatch(WEEKDAY + form + TIME, text.lower()) for form in DATES)
    match = next(filter(None, matches), None)
    if not match:
        raise InputError(f'"{text[:60]}" is not a date; write it as 2024-07-16 or 2024-07-16 09:30')
    try:
        month, day = _month_and_day(match.groupdict(), text)
        hour, minute, second = (int(match[part] or 0) for part in ("hour", "minute", "sec"))
        if match["half"]:
            hour = hour % 12 + (12 if match["half"] == "pm" else 0)
        written = _zone(match["zone"]) if match["zone"] else zone
        moment = datetime(int(match["year"]), month, day, hour, minute, second, tzinfo=written)
        return moment.astimezone(zone)
    except (ValueError, OverflowError) as error:
        raise InputError(f'"{text}" is not a date: {error}') from error


def _month_and_day(parts: dict[str, str], text: str) -> tuple[int, int]:
    if "first" in parts:
        low, high = sorted((int(parts["first"]), int(parts["second"])))
        if 0 < low < high <= 12:
            either = f"{parts['year']}-{low:02}-{high:02} or {parts['year']}-{high:02}-{low:02}"
            raise InputError(f'the date "{text}" is ambiguous; write {either}')
        return low, high
    if parts["month"].isdigit():
        return int(parts["month"]), int(parts["day"])
    for number, name in enumerate(MONTHS, 1):
        if name.lower().startswith(parts["month"]):
            return number, int(parts["day"])
    raise ValueError(f'no month is called "{parts["month"]}"')


def _zone(text: str) -> timezone:
    digits = re.sub(r"\D", "", text).ljust(4, "0")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
    return timezone(-offset if text.startswith("-") else offset)


def long_date(moment: date) -> str:
    return f"{moment.day} {MONTHS[moment.month - 1]} {moment.year}"
