"""A gallery's front matter, expanded into one item for each page."""

import re
from collections.abc import Callable, Iterator
from datetime import tzinfo
from itertools import product
from math import prod
from typing import Any

from generator import limits
from generator.content.dates import parse_time
from generator.content.permalinks import FIELD
from generator.content.slugs import safe_path, slugify
from generator.errors import InputError, Problem, gather, unknown, within
from generator.model import Item, Origin, Sweep
from generator.schema import REQUIRED, File, Parameter, bind
from generator.text import key_line, printable

SETTINGS = [
    Parameter("exhibit", str, REQUIRED),
    Parameter("each", dict[str, Any], {}),
    Parameter("items", list[dict[str, Any]], []),
    Parameter("with", dict[str, Any], {}),
    Parameter("item_slug", str, ""),
    Parameter("item_title", str, ""),
    Parameter("labels", dict[str, str], {}),
    Parameter("cover", str, ""),
    Parameter("order", int, 1000),
]
GALLERY_KEYS = tuple(setting.name for setting in SETTINGS)
NOT_WITH_FROM = ("exhibit", "each", "items", "item_slug", "item_title", "labels")
ITEM = [
    Parameter("title", str, REQUIRED),
    Parameter("slug", str, ""),
    Parameter("date", Any, None),
    Parameter("reveal", Any, None),
    Parameter("with", dict[str, Any], {}),
]


def _read_settings(values: dict[str, Any], lines: dict[str, int]) -> dict[str, Any]:
    problems: list[Problem] = []
    given: dict[str, Any] = {}
    for setting in SETTINGS:
        with gather(problems, "", lines.get(setting.name, 1)):
            own = {key: value for key, value in values.items() if key == setting.name}
            given |= bind([setting], own, "gallery key", "")
    if problems:
        raise InputError(*problems)
    samples = dict.fromkeys([*given["each"], *given["with"]], "x")
    for key in ("item_slug", "item_title"):
        with gather(problems, "", lines.get(key, 1)):
            filled = _fill(given[key], samples)
            if key == "item_slug" and filled:
                _slug(filled)
    if problems:
        raise InputError(*problems)
    return given


def read_sweep(
    values: dict[str, Any],
    lines: dict[str, int],
    zone: tzinfo,
    open_file: Callable[[str], File],
    warnings: list[Problem],
) -> Sweep:
    if "from" not in values:
        return _from_front_matter(values, lines, zone)
    if "exhibit" in values and values.keys() & {"each", "items"}:
        # Released sites may use the key for ends of their own.
        message = '"from" does nothing here; it goes in place of "exhibit", "each" and "items"'
        warnings.append(Problem(message, line=lines["from"], severity="warning"))
        return _from_front_matter(values, lines, zone)
    for key in (key for key in NOT_WITH_FROM if key in values):
        message = f'remove "{key}": with "from", the file gives each puzzle its genre and title'
        raise InputError(Problem(message, line=lines[key]))
    given = _read_settings(values | {"exhibit": ""}, lines)
    with within("", lines["from"]):
        if not (isinstance(values["from"], str) and values["from"]):
            raise InputError('"from" must be the name of one puzzle file')
        file = open_file(values["from"])
        items = _from_file(file, given["with"], warnings)
    return Sweep("", items, [], _cover(given["cover"], items, lines), given["order"])


def _from_file(file: File, shared: dict[str, Any], warnings: list[Problem]) -> list[Item]:
    from generator.pencil.formats import files

    records = files.read(file.content, file.name, warnings)
    _check_count(len(records))
    items, taken, problems, slug = [], dict[str, int](), list[Problem](), ""
    for number, record in enumerate(records, 1):
        below = key_line(record.source, "slug" if record.slug else "title")
        with gather(problems, file.name, line := record.line + max(below - 1, 0)):
            slug = _slug(record.slug or slugify(record.title or str(number)))
            while not record.source and slug.casefold() in taken:  # its form has no slugs
                slug += f"-{number}"
            if slug.casefold() in taken:
                twin = f"the puzzle at line {taken[slug.casefold()]}"
                raise InputError(f'{twin} has the slug "{slug}" too; give this one its own "slug"')
            taken[slug.casefold()] = line
        said: list[Problem] = []
        with gather(problems, file.name, record.line):
            own = {key: value for key, value in shared.items() if key not in record.given}
            place = file.name, record.line, record.source
            origin = Origin(*place, record.genre, number, record.author)
            items.append(Item(slug, record.title, record.parameters(own, said), origin=origin))
        warnings += (each.at(file.name, record.line) for each in said)
    if problems:
        raise InputError(*problems)
    return items


def _from_front_matter(values: dict[str, Any], lines: dict[str, int], zone: tzinfo) -> Sweep:
    given = _read_settings(values, lines)
    problems: list[Problem] = []
    items: list[Item] = []
    with gather(problems, "", lines.get("each", 1)):
        items += _swept(given)
    with gather(problems, "", lines.get("items", 1)):
        _check_count(len(items) + len(given["items"]))
        items += (_listed(entry, given["with"], zone) for entry in given["items"])
    slugs = {item.slug.casefold(): item for item in items}
    if twin := next((item for item in items if slugs[item.slug.casefold()] is not item), None):
        message = f'two items have the slug "{twin.slug}"; name every swept key in item_slug'
        problems.append(Problem(message, line=lines.get("item_slug", 1)))
    if not items and not problems:
        problems.append(Problem('the gallery has no items; give it "each" or "items"'))
    with gather(problems, ""):
        cover = _cover(given["cover"], items, lines) if items else ""
    if problems:
        raise InputError(*problems)
    return Sweep(given["exhibit"], items, list(given["each"]), cover, given["order"])


def _cover(named: str, items: list[Item], lines: dict[str, int]) -> str:
    slugs = {item.slug.casefold() for item in items}
    if named and named.casefold() not in slugs:
        raise InputError(Problem(unknown("item", named, slugs), line=lines["cover"]))
    return named


def _swept(given: dict[str, Any]) -> Iterator[Item]:
    if not given["each"]:
        return
    runs = {
        key: list(map(_run, v if isinstance(v, list) else [v])) for key, v in given["each"].items()
    }
    _check_count(prod(max(sum(map(len, axis)), 1) for axis in runs.values()))
    axes = {key: [value for run in axis for value in run] for key, axis in runs.items()}
    slug = given["item_slug"] or "-".join(f"{{{key}}}" for key in axes)
    title = given["item_title"] or ", ".join(f"{key} = {{{key}}}" for key in axes)
    headings = [given["labels"].get(key, f"{{{key}}}") for key in axes]
    is_grid = len(axes) == 2
    shows = FIELD.findall(" ".join([slug, title, *headings] if is_grid else [slug, title]))
    for combination in product(*axes.values()):
        params = given["with"] | dict(zip(axes, combination, strict=True))
        words = {key: _words(value) for key, value in params.items()}
        parts = {key: _slug_part(word) for key, word in words.items()}
        labels = [_fill(heading, words) for heading in headings]
        cell = (labels[0], labels[1]) if is_grid else None
        yield Item(_slug(_fill(slug, parts)), _fill(title, words), params, cell, shows)


def _listed(entry: dict[str, Any], shared: dict[str, Any], zone: tzinfo) -> Item:
    item = bind(ITEM, entry, "item key", "")
    slug = _slug(item["slug"] or slugify(item["title"]))
    dates = {key: parse_time(item[key], zone) for key in ("date", "reveal") if key in entry}
    listed = Item(slug, printable(item["title"]), shared | item["with"])
    listed.date, listed.reveal = dates.get("date"), dates.get("reveal")
    if listed.date and listed.reveal and listed.reveal < listed.date:
        raise InputError(f'the "reveal" of "{slug}" is before its "date"')
    return listed


def _run(value: Any) -> range | list[Any]:
    """The values that one entry of `each` stands for: `2..20` is a range."""
    span = isinstance(value, str) and re.fullmatch(r"(-?\d{1,200}) ?\.\. ?(-?\d{1,200})", value)
    if not span:
        return [value]
    low, high = int(span[1]), int(span[2])
    if low > high:
        raise InputError(f'the range "{value}" is empty; write the smaller number first')
    _check_count(high - low + 1)
    return range(low, high + 1)


def _check_count(pages: int) -> None:
    if pages > limits.GALLERY_PAGES:
        raise InputError(f"the gallery is past the limit of {limits.GALLERY_PAGES:,} pages")


def _words(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_words, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _slug_part(word: str) -> str:
    return word if re.fullmatch(r"-?\w+", word) else slugify(re.sub(r"\.[a-z]+$", "", word))


def _slug(text: str) -> str:
    slug = safe_path(text, "item slug")
    if "/" in slug:
        raise InputError(f'the item slug "{text}" cannot hold a slash')
    return slug


def _fill(pattern: str, words: dict[str, str]) -> str:
    def word(field: re.Match[str]) -> str:
        if field[1] not in words:
            raise InputError(unknown("swept key", field[1], words))
        return words[field[1]]

    return printable(FIELD.sub(word, pattern))
