"""Turn a source's name and front matter into a Document."""

import html
import posixpath
import re
import unicodedata
from collections.abc import Callable
from datetime import tzinfo
from typing import Any, Literal

from generator.content import frontmatter, permalinks, schedules
from generator.content.dates import parse_time
from generator.content.galleries import GALLERY_KEYS, read_sweep
from generator.content.slugs import language_code, safe_path
from generator.content.urls import tag_url
from generator.errors import InputError, Problem, gather, nearest, unknown
from generator.model import Document, Kind, Permalinks, Tag
from generator.schema import File
from generator.text import printable

KEYS = (
    *("title", "date", "updated", "tags", "summary", "slug", "aliases", "author", "draft"),
    *("difficulty", "reveal", "extra"),
)
# Released sites may use these keys for ends of their own, and must still build.
# So a wrong value is only a warning, and so is a misspelling of one of them.
LATER_KEYS = (
    *("permalink", "id", "series", "image", "language", "lenient", "published", "status"),
    "private",
)
LATER_GALLERY_KEYS = ("from", "group", "schedule")
BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True)
BOOLEANS |= dict.fromkeys(("false", "no", "off", "0"), False)
PELICAN = re.compile(r"(?:[\w-]+:.*\n)*?(?:title|date):.*\n[\w-]+:", re.IGNORECASE)
IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:\S+")
LEVELS = {"gentle": 1, "easy": 2, "medium": 3, "hard": 4, "fiendish": 5}
# Other generators' names for our keys.
ELSEWHERE = {"description": "summary", "lastmod": "updated", "lang": "language"}
FOLD_DATE = re.compile(r"(?i)\{\s*+reveal")
PREFIXES = {"post": "/posts/", "page": "/", "gallery": "/galleries/"}
HEADING = re.compile(r"\s*^ {0,3}(?:#[ \t]+(.+)|(\S.*)\n {0,3}=+[ \t]*)$", re.MULTILINE)


def read_document(
    source: str,
    kind: Kind,
    text: str,
    zone: tzinfo,
    patterns: Permalinks | None,
    parse_yaml: frontmatter.Parse,
    open_file: Callable[[str], File],
) -> Document:
    """The document, with as many of its problems as can be found."""
    document = Document(source, kind, "")
    problems = document.problems
    name = unicodedata.normalize("NFC", source).split("/", 2)[2].rpartition(".")[0]
    parent, slash, name = (posixpath.dirname(name) if document.is_bundle else name).rpartition("/")
    dated = re.fullmatch(r"(\d{4}-\d\d-\d\d)-(.+)", name)
    document.url = f"{PREFIXES[kind]}{parent}{slash}{dated[2] if dated else name}/"

    front = None
    with gather(problems, source):
        front = frontmatter.split(text, parse_yaml)
    if front and not front.values and PELICAN.match(text):
        advice = 'put them between lines of ---, or move a Pelican blog with "puzzlesite import"'
        problems.append(Problem(f"these lines are not read as front matter; {advice}", source, 1))
        front = None
    if front is None:
        return document
    document.lines = front.lines
    values = {"date": dated[1]} if dated else {}
    values |= {key: value for key, value in front.values.items() if not _is_blank(key, value)}
    known = KEYS + GALLERY_KEYS if kind == "gallery" else KEYS
    for key, value in values.items():
        line = front.lines.get(key, 1)
        with gather(problems, source, line):
            if key == "slug":
                document.url = f"{PREFIXES[kind]}{safe_path(_text(key, value), key)}/"
            elif key in KEYS:
                setattr(document, key, _convert(key, value, zone))
    later = LATER_KEYS + LATER_GALLERY_KEYS if kind == "gallery" else LATER_KEYS
    _apply_later_keys(document, {key: values[key] for key in later if key in values}, patterns)
    strange = front.values.keys() - {*known, *later}
    for key in strange:
        problem = _unknown_key(key, known, later).at(source, front.lines[key])
        # To go on would publish every item at once.
        is_schedule = _meant(key, later) == "schedule" and schedules.is_meant(front.values[key])
        problems.append(problem._replace(severity="error") if is_schedule else problem)
    if document.reveal and document.date and document.reveal < document.date:
        message = "the reveal is before the post's date, so nothing is withheld"
        problems.append(Problem(message, source, front.lines["reveal"], "warning"))
    if kind == "gallery":
        _add_sweep(document, front, zone, open_file)

    document.may_date_folds = bool(FOLD_DATE.search(text))
    document.body_line = front.body_line
    _take_heading(document, "\n".join(text.split("\n")[front.body_line - 1 :]))
    # A key that is misspelt, or has a wrong value, has been reported already.
    tried = {*values, *(_meant(key, known) for key in strange)}
    if not document.title and "title" not in tried:
        problems.append(Problem('there is no title; add "title: ..." or a # heading', source, 1))
    if kind == "post" and "date" not in tried and not document.draft:
        advice = 'add "date: 2024-07-16" to its front matter, or start its name with the date'
        problems.append(Problem(f"the post has no date; {advice}", source, 1))
    return document


def read_home(source: str, text: str, parse_yaml: frontmatter.Parse) -> Document:
    """The text at the top of the home page. It has no address, date or title of its own."""
    front = frontmatter.split(text, parse_yaml)
    document = Document(source, "page", "/", "/", lines=front.lines, body_line=front.body_line)
    document.may_date_folds = bool(FOLD_DATE.search(text))
    document.draft = BOOLEANS.get(str(front.values.get("draft")).lower(), False)
    for key in sorted(front.values.keys() - {"draft"}):
        message = f'"{key}" does nothing in the text of the home page'
        severity: Literal["error", "warning"] = "error" if key == "reveal" else "warning"
        document.problems.append(Problem(message, source, front.lines[key], severity))
    return document


def _add_sweep(
    document: Document,
    front: frontmatter.FrontMatter,
    zone: tzinfo,
    open_file: Callable[[str], File],
) -> None:
    def open_puzzles(name: str) -> File:
        file = open_file(name)
        document.puzzle_file = file.name
        return file

    warnings: list[Problem] = []
    with gather(document.problems, document.source):
        document.sweep = read_sweep(front.values, front.lines, zone, open_puzzles, warnings)
    if document.sweep and "schedule" in front.values:
        line, schedule = front.lines["schedule"], front.values["schedule"]
        if schedules.is_meant(schedule) or (not schedule and "start" in front.values):
            with gather(document.problems, document.source, line):
                schedules.apply(document, schedule, zone)
        else:
            message = f'this "schedule" does nothing; write one as {schedules.EXAMPLE}'
            warnings.append(Problem(message, line=line, severity="warning"))
    document.problems += (warning.at(document.source) for warning in warnings)


def _apply_later_keys(
    document: Document, values: dict[str, Any], patterns: Permalinks | None
) -> None:
    """Call this last, since a pattern for the address needs the date and the slug."""
    document.usual_url = document.url
    found: list[Problem] = []
    if pattern := getattr(patterns, document.kind, ""):
        with gather(document.problems, document.source):
            slug = document.url.removeprefix(PREFIXES[document.kind]).rstrip("/")
            document.url = permalinks.fill(pattern, slug, document.date)
    for key in (key for key in values if key not in ("from", "schedule")):  # see `_add_sweep`
        with gather(found, document.source, document.lines[key]):
            text = "" if key == "private" else _text(key, values[key])
            match key:
                case "private" if str(values[key]).lower() in BOOLEANS:
                    advice = "to hold the post back, write draft: true"
                    raise InputError(f'"private" takes the names of files; {advice}')
                case "private":
                    document.private = _list(key, values[key])
                case "permalink" | "id" if patterns is None:
                    needed = "site.toml has a [permalinks] table"
                    raise InputError(f'"{key}" does nothing until {needed}')
                case "id" if not IRI.fullmatch(text):
                    document.id = text  # subscribers may know the post by it already
                    advice = 'for a new post, write one such as "tag:example.org,2024:42"'
                    raise InputError(f'"id" is not a URI, so a feed reader may refuse it; {advice}')
                case "permalink":
                    document.url = permalinks.url_of(text)
                case "published":
                    document.draft |= not _boolean(key, text)
                case "status" if text.lower() not in ("draft", "published", "publish"):
                    advice = "so this is published; to hold it back, write draft: true"
                    raise InputError(f'"status" must be draft or published, not "{text}", {advice}')
                case "status":
                    document.draft |= text.lower() == "draft"
                case "lenient":
                    document.lenient = _boolean(key, text)
                case "language":
                    document.language = language_code(text)
                case _:
                    setattr(document, key, text)
    document.problems += (problem._replace(severity="warning") for problem in found)


def _boolean(key: str, text: str) -> bool:
    if text.lower() not in BOOLEANS:
        raise InputError(f'"{key}" must be true or false, not "{text.lower()}"')
    return BOOLEANS[text.lower()]


def _is_blank(key: str, value: Any) -> bool:
    # A blank reveal time is more likely a slip than a wish to publish the solution.
    return key != "reveal" and (value == "" or (value in ("~", "null") and key != "title"))


def _meant(key: str, known: tuple[str, ...]) -> str | None:
    """The known key of which this one is a misspelling."""
    match = nearest(key, known, cutoff=0.74)
    return match if match and abs(len(match) - len(key)) <= 2 else None


def _unknown_key(key: str, known: tuple[str, ...], later: tuple[str, ...]) -> Problem:
    if _meant(key, known) or key.startswith(("reveal", "draft")):
        return Problem(unknown("key", key, known))
    other = ELSEWHERE.get(key) or _meant(key, later)
    advice = f'use "{other}"' if other else 'put your own under "extra"'
    return Problem(f'unknown key "{key}"; {advice}', severity="warning")


def _take_heading(document: Document, body: str) -> None:
    """A leading # heading is the title, unless the front matter gives another."""
    if not (heading := HEADING.match(body)):
        return
    text = (heading[1] or heading[2]).strip()
    text = text.rstrip("#").strip() if re.search(r"\s#+$", text) else text
    title = printable(plain_heading(text))
    if document.title in ("", title, text):
        document.title = title
        document.heading = text if re.search(r"[$`\\]", text) else ""
        document.body_line += heading[0].count("\n") + 1


def plain_heading(text: str) -> str:
    """A heading without its emphasis, links and escapes."""
    text = re.sub(r"(?<![\w\\])(\*\*?|__?|`)(\S(?:.{0,200}?\S)??)\1(?!\w)", r"\2", text)
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]+\)", r"\1", text)
    return html.unescape(re.sub(r"\\([^\w\s]|_)", r"\1", text))


def is_difficulty(word: str) -> bool:
    return word in LEVELS or bool(re.fullmatch(r"[0-9]{1,3}", word))


def _convert(key: str, value: Any, zone: tzinfo) -> Any:
    match key:
        case "date" | "updated" | "reveal":
            return parse_time(value, zone)
        case "tags":
            tags: dict[str, Tag] = {}  # of two spellings with one URL, the first is kept
            for name in _list(key, value):
                url = tag_url(name)
                tags.setdefault(url, Tag(name, url))
            return list(tags.values())
        case "aliases":
            return [f"/{safe_path(alias, 'alias')}" for alias in _list(key, value)]
        case "draft":
            return _boolean(key, _text(key, value))
        case "difficulty":
            word = _text(key, value).lower()
            if not is_difficulty(word):
                levels = f"a whole number, such as 1 to 5, or one of {', '.join(LEVELS)}"
                raise InputError(f'"difficulty" must be {levels}, not "{word}"')
            return LEVELS.get(word) or int(word)
        case "extra":
            if not isinstance(value, dict):
                raise InputError('"extra" must hold keys and values')
            if misplaced := {"reveal", "draft"} & value.keys():
                raise InputError(f'"{min(misplaced)}" does nothing inside "extra"; move it above')
            return value
    return _text(key, value)


def _text(key: str, value: Any) -> str:
    if isinstance(value, list | dict):
        raise InputError(f'"{key}" must be text; quote it if it starts with [ or {{')
    if isinstance(value, float):  # TOML has already turned 1.10 into 1.1
        raise InputError(f'"{key}" must be text; quote it')
    return " ".join(printable(str(value)).split())


def _list(key: str, value: Any) -> list[str]:
    items = value if isinstance(value, list) else _text(key, value).split(",")
    return [text for item in items if (text := _text(key, item))]
