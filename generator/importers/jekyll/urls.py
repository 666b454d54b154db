"""The address that Jekyll gives a post or a page."""

import posixpath
import re
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

from generator.importers.old.blog import OldEntry, is_alphanumeric, stem
from generator.importers.old.spelling import lower
from generator.importers.old.values import table, text

STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
TIMES = {
    "year": "%Y",
    "month": "%m",
    "day": "%d",
    "hour": "%H",
    "minute": "%M",
    "second": "%S",
    "short_year": "%y",
    "short_month": "%b",
    "long_month": "%B",
    "y_day": "%j",
    "week": "%V",
    "w_year": "%G",
    "w_day": "%u",
    "short_day": "%a",
    "long_day": "%A",
}
PRETTY = "._~!$&'()+,;=@"
"""The signs that stay in a slug in Jekyll's "pretty" mode, which it uses for :title."""


def url_of(
    config: dict[str, Any],
    entry: OldEntry,
    permalink: str,
    path: str,
    collection: str,
    categories: list[str],
) -> str:
    """From the entry's own `permalink`, or else from the pattern that the settings give it."""
    style = text(config.get("permalink")) or "date"
    if style == "pretty" or style.endswith("/"):
        ending = "/"
    else:
        ending = ".html" if style in STYLES or style.endswith(":output_ext") else ""
    parts = {"output_ext": ".html"}
    if collection == "pages":
        usual = "/:path/" if stem(path) == "index" else f"/:path/:basename{ending}"
        parts |= {"path": posixpath.dirname(path), "basename": stem(path)}
    else:
        usual = STYLES.get(style, style) if collection == "posts" else f"/:collection/:path{ending}"
        usual = text(table(config, "collections", collection).get("permalink")) or usual
        date = entry.date or datetime.now(UTC)
        parts |= {name: date.strftime(form) for name, form in TIMES.items()}
        parts |= {
            "i_month": str(date.month),
            "i_day": str(date.day),
            "collection": collection,
            "path": posixpath.splitext(path.partition("/")[2])[0],
            "name": lower(slugify(stem(path))),
            "title": slugify(entry.slug, PRETTY),
            "slug": lower(slugify(entry.slug)),
            "categories": "/".join(dict.fromkeys(map(lower, categories))),
            "slugified_categories": "/".join(dict.fromkeys(lower(slugify(c)) for c in categories)),
        }
    names = "|".join(sorted(parts, key=len, reverse=True))
    url = re.sub(f":({names})", lambda m: parts[m[1]], unquote(permalink or usual))
    return re.sub("/+", "/", f"/{url}".replace("..", "/").replace("./", ""))


def slugify(name: str, allowed: str = "") -> str:
    spaced = "".join(c if is_alphanumeric(c) or c in allowed else " " for c in name)
    return "-".join(spaced.split())
