"""An exhibit's data in the forms that leave the program: plain values, JSON, CSV and prose."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from generator import limits
from generator.errors import InputError, unknown
from generator.schema import File
from generator.text import printable, too_deep

SCALARS = frozenset({str, int, float, bool, type(None)})


def resolved(value: Any, depth: int = 0, other: Callable[[Any], str] | None = None) -> Any:
    """A field with its functions called and its iterators run, within the limits.

    What is not plain data is refused, unless there is an `other` way to make text of it.
    """
    if (kind := type(value)) in SCALARS:
        return value
    if kind.__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    is_common = kind in (list, tuple, dict)  # which spares it the slower tests
    if not is_common and (value is None or isinstance(value, str | int | float | Fraction | File)):
        return value
    if depth > limits.NESTING:
        raise too_deep()
    if callable(value) and not other:
        return resolved(value(), depth + 1)
    if kind is dict or (not is_common and isinstance(value, Mapping)):
        return {key: resolved(item, depth + 1, other) for key, item in value.items()}
    if not (is_common or isinstance(value, Iterable)):
        if other:
            return other(value)
        kinds = "numbers, strings, fractions, lists and dicts"
        raise InputError(f"an exhibit's data holds a {type(value).__name__}; it may hold {kinds}")
    if isinstance(value, set | frozenset):  # their order differs from run to run
        value = sorted(value)
    items = list(islice(value, limits.ITEMS + 1))
    if len(items) > limits.ITEMS:
        raise InputError(f"this listing is past the limit of {limits.ITEMS:,} items")
    items = [item if type(item) in SCALARS else resolved(item, depth + 1, other) for item in items]
    return type(value)(*items) if hasattr(value, "_fields") else items


def plain(value: Any) -> Any:
    """Resolved data as JSON holds it, exactly: fractions and huge integers become strings."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, int) and abs(value) <= 2**53:
        return value
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, File):
        return value.name.rpartition("/")[2]
    if isinstance(value, float) and math.isfinite(value):
        return value
    return None if value is None else str(value)


def as_json(data: Mapping[str, Any]) -> str:
    """One field a line."""
    fields = (json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in data.items())
    return "{\n  " + ",\n  ".join(fields) + "\n}\n"


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    def cell(value: object) -> object:
        is_formula = isinstance(value, str) and re.match(r"\s*[=+\-@]|[\t\r]", value)
        return f"'{value}" if is_formula and not re.fullmatch(r"-[0-9.]+", str(value)) else value

    out = io.StringIO()
    csv.writer(out).writerows(map(cell, row) for row in rows)
    return out.getvalue()


def for_spreadsheet(text: str) -> str:
    """CSV that Excel opens unharmed. FigureState.csv in static/js/state.js does the same.

    Without the byte order mark it guesses the encoding. It would drop the zeros of 0011, round a
    long number, and take 1/6 or 1-6 for a date, so these are written as text.
    """

    def kept(cell: re.Match[str]) -> str:
        if not re.fullmatch(r"0[0-9]+|-?[0-9]{12,}|[0-9]+[/-][0-9]+", cell[0]):
            return cell[0]
        # Text in a formula may have 255 characters.
        return f'"=""{cell[0]}"""' if len(cell[0]) < 256 else f"'{cell[0]}"

    return "\ufeff" + re.sub(r'"[^"]*"|[^",\r\n]+', kept, text)


def as_prose(value: Any) -> str:
    """A plain value as it reads in a sentence."""
    if isinstance(value, list):
        return ", ".join(map(as_prose, value))
    if isinstance(value, dict):
        return ", ".join(f"{key}: {as_prose(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    return "?" if value is None else str(value)


def number(value: int | str) -> str:
    """
    >>> number(16796), number("-12345678901234567890"), number("14738/4665")
    ('16,796', '-12,345,678,901,234,567,890', '14,738/4,665')
    """
    return re.sub(r"(?<![.0-9])[0-9]{4,}", lambda digits: f"{int(digits[0]):,}", str(value))


def decimal(value: float | str, places: int = 2) -> str:
    """
    >>> decimal("9/4"), decimal("19/9", 3), decimal(2), decimal("-1/8")
    ('2.25', '2.111', '2', '-0.13')
    """
    exact = Fraction(value)
    whole, part = divmod(math.floor(abs(exact) * 10**places + Fraction(1, 2)), 10**places)
    sign = "-" if exact < 0 and (whole or part) else ""
    return f"{sign}{whole:,}.{part:0{places}}".rstrip("0").rstrip(".")


def percent(value: float | str, places: int = 1) -> str:
    return decimal(str(Fraction(value) * 100), places) + "%"


FILTERS: dict[str, Callable[..., str]] = {"number": number, "decimal": decimal, "percent": percent}


def styled(value: Any, style: str | None) -> Any:
    """A plain value through a format such as "percent", if one is named."""
    if not style:
        return value
    if style not in FILTERS:
        raise InputError(unknown("format", style, FILTERS))
    if isinstance(value, list):
        return [styled(item, style) for item in value]
    try:
        return in_sentence(value, style)
    except (ValueError, TypeError, ZeroDivisionError) as error:
        raise InputError(f'"{style}" takes a number, not {as_prose(value)[:40]}') from error


def in_sentence(value: float | str, style: str) -> str:
    """Through one of the FILTERS, with more places if a chance would round to none or to all.

    >>> [in_sentence(value, "percent") for value in ("1/3", "1/46656", "46655/46656", 1)]
    ['33.3%', '0.0021%', '99.9979%', '100%']
    """
    shown = FILTERS[style](value)
    if style == "number" or shown not in ("0", "1", "0%", "100%"):
        return shown
    rounded = 1 if shown in ("1", "100%") else 0
    gap = abs(Fraction(value) - rounded) * (100 if style == "percent" else 1)
    if gap < (1e-13 if isinstance(value, float) and rounded == 1 else 1e-300):
        return shown  # as exact as a float can say
    return FILTERS[style](value, 1 - math.floor(math.log10(gap)))
