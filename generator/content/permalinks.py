"""A page's address, where a site sets its own."""

import re
from datetime import datetime

from generator.content.slugs import safe_path
from generator.errors import InputError, unknown

FIELD = re.compile(r"\{([^{}]*)\}")
FIELDS = {"post": ("year", "month", "day", "slug"), "page": ("slug",)}


def check(pattern: str, kind: str) -> None:
    for name in FIELD.findall(pattern):
        if name not in FIELDS[kind]:
            raise InputError(unknown(f"part of a {kind}'s address", name, FIELDS[kind]))
    if "{slug}" not in pattern:
        example = "/{year}/{month}/{slug}/" if kind == "post" else "/{slug}.html"
        raise InputError(f'the pattern "{pattern}" needs {{slug}}, as in "{example}"')
    url_of(FIELD.sub("x", pattern))


def fill(pattern: str, slug: str, date: datetime | None) -> str:
    """A draft may have no date yet, and then has noughts for one.

    >>> fill("/{year}/{month}/{slug}.html", "dice", datetime(2024, 7, 6))
    '/2024/07/dice.html'
    """
    year, month, day = (date.year, date.month, date.day) if date else (0, 0, 0)
    parts = {"year": f"{year:04}", "month": f"{month:02}", "day": f"{day:02}", "slug": slug}
    return url_of(FIELD.sub(lambda field: parts[field[1]], pattern))


def url_of(path: str) -> str:
    """A path as a page's URL, which ends in a slash or in .html.

    >>> url_of("about"), url_of("/a/index.html"), url_of("/a.html")
    ('/about/', '/a/', '/a.html')
    """
    path = re.sub(r"(^|/)index\.html$", "/", path.strip())
    if path == "/":
        return path
    safe = safe_path(path, "permalink")
    return f"/{safe}" if path.lower().endswith((".html", ".htm")) else f"/{safe}/"
