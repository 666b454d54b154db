"""site.toml."""

import re
from datetime import UTC, tzinfo
from typing import Annotated, Any
from urllib.parse import quote, unquote

from msgspec.structs import fields

from generator.cache.memo import Cache
from generator.content import permalinks
from generator.content.slugs import language_code, safe_path
from generator.errors import InputError, Problem, gather, unknown, within
from generator.model import MathsSettings, MenuLink, Permalinks, Redirect, Site, Word
from generator.schema import REQUIRED, Parameter, about, bind
from generator.text import decode, key_line, parse_toml, printable

FILE = "site.toml"
# The settings that are written in another form than `Site` holds them in.
AS_WRITTEN = {
    "posts_per_page": Annotated[int, about("", 1)],
    "menu": list[dict[str, str]],
    "redirects": dict[str, str],
    "runners": dict[str, list[str] | str],
    **dict.fromkeys(("permalinks", "maths", "words"), dict[str, Any]),
}
SETTINGS = [
    Parameter(f.name, AS_WRITTEN.get(f.name, f.type), REQUIRED if f.required else "")
    for f in fields(Site)
    if f.name not in ("problems", "image")
]
MATHS = [Parameter("brackets", bool, False), Parameter("macros", dict[str, str], {})]
PERMALINKS = [Parameter("post", str, ""), Parameter("page", str, "")]
MENU_KEYS = ("name", "title", "url")


def read_site(cache: Cache) -> Site:
    """The settings. A faulty one keeps its default, so that the build can find other problems."""
    problems: list[Problem] = []
    site = Site("")
    with gather(problems, FILE):
        text = decode(cache.read(FILE), problems)
        table = parse_toml(text)
        with gather(problems, FILE):
            bind(SETTINGS, table, "setting", text)
        for setting in (setting for setting in SETTINGS if setting.name in table):
            try:
                value = bind([setting], {setting.name: table[setting.name]}, "", text)[setting.name]
            except InputError:
                continue  # reported above
            try:
                setattr(site, setting.name, _checked(site, setting.name, value, text))
            except InputError as error:
                line = key_line(text, setting.name)
                problems += (p if p.line else p._replace(line=line) for p in error.problems)
        for name in sorted({"base_url", "timezone", "posts_per_page"} & site.extra.keys()):
            message = f'"{name}" is under [extra], where it sets nothing; move it to the top'
            problems.append(Problem(message, FILE, key_line(text, name), "warning"))
    site.problems = [problem.at(FILE) for problem in problems]
    return site


def _checked(site: Site, name: str, value: Any, text: str) -> Any:
    """`site` has the settings that `Site` lists before this one."""
    if isinstance(value, str):
        value = printable(value).strip()
    if name == "title" and not value:
        raise InputError("the title is empty")
    if name == "base_url":
        return base_url(value)
    if name == "menu":
        return [_menu_link(entry, text) for entry in value]
    if name == "maths":
        return _maths(value, text)
    if name == "permalinks":
        return _permalinks(value, text)
    if name == "redirects":
        return _redirects(value, site.feed, text)
    if name == "runners":
        commands = {k.lower(): v.split() if isinstance(v, str) else v for k, v in value.items()}
        if not all(command and command[0] for command in commands.values()):
            raise InputError('each runner needs a command, as in lua = ["lua5.4"]')
        return commands
    if name == "words":
        return _words(value, text)
    if name == "feed":
        if not re.search(r"[^/]$", value):
            raise InputError(f'"feed" must name a file, such as "atom.xml", not "{value}"')
        return safe_path(value, "feed")
    if name == "logo":
        return value and "/" + safe_path(value.removeprefix("static/"), "logo")
    if name == "timezone":
        zone(value)
    if name == "language":
        return language_code(value)
    return value


def _permalinks(table: dict[str, Any], text: str) -> Permalinks:
    given = bind(PERMALINKS, table, "[permalinks] setting", text)
    for kind, pattern in given.items():
        with within(FILE, key_line(text, kind) or key_line(text, "permalinks")):
            if pattern:
                permalinks.check(pattern, kind)
    return Permalinks(**given)


def is_feed(feed: str, url: str) -> bool:
    """Whether it is the address of the site's `feed`, or of a tag's or a column's."""
    return url == f"/{feed}" or url.endswith("/feed.xml")


def _redirects(table: dict[str, str], feed: str, text: str) -> dict[str, Redirect]:
    keys = (re.match(r"""\s*["']?([^"'=]*)""", line) for line in text.split("\n"))
    lines = {key[1].strip(): number for number, key in enumerate(keys, 1) if key}
    found = {}
    for old, new in table.items():
        line = lines.get(old) or key_line(text, "redirects")
        with within(FILE, line):
            if not re.match("/(?!/)", new):
                advice = 'write a path from the site\'s root, such as "/tags/dice/"'
                raise InputError(f'a redirect cannot lead to "{new}"; {advice}')
            old, new = unquote(old), unquote(new)
            if is_feed(feed, new):
                found[f"/{safe_path(old, 'old address')}"] = Redirect(new, line)
            else:
                found[permalinks.url_of(old)] = Redirect(permalinks.url_of(new), line)
    return found


def _maths(table: dict[str, Any], text: str) -> MathsSettings:
    from generator.maths.tex import Macro

    given = bind(MATHS, table, "[maths] setting", text)
    macros = {}
    for key, tex in given["macros"].items():
        with within(FILE, key_line(text, key) or key_line(text, "maths")):
            if not re.fullmatch(r"\\?[a-zA-Z]+", key):
                raise InputError(f'the name of the macro "{key}" must be letters only')
            # In double quotes, TOML reads the \f of \frac as a form feed, and so on.
            if re.search(r"[\x08\x0c\r\x1b]|(?<!\s)[\t\n][a-z]", tex):
                raise InputError(f"put the macro {key} in 'single quotes', which keep backslashes")
            Macro.of(tex)
        macros[key.removeprefix("\\")] = tex
    return MathsSettings(given["brackets"], macros)


def _words(table: dict[str, Any], text: str) -> dict[str, Word]:
    from generator.words.check import checked

    # Look below the heading, since a word may share its name with a setting, as "feed" does.
    start = key_line(text, "words") or 1
    below = text.split("\n", start)[-1]
    words = {}
    problems: list[Problem] = []
    for key, word in table.items():
        try:
            words[key] = checked(key, word)
        except InputError as error:
            problems += (p.at(FILE, start + key_line(below, key)) for p in error.problems)
    if problems:
        raise InputError(*problems)
    return words


def _menu_link(entry: dict[str, str], text: str) -> MenuLink:
    for key in entry:
        if key not in MENU_KEYS:
            raise InputError(
                Problem(unknown("menu key", key, MENU_KEYS), FILE, key_line(text, key))
            )
    name = entry.get("name") or entry.get("title")
    if not name or not entry.get("url"):
        raise InputError(
            'each [[menu]] needs a name and a url, as in name = "About", url = "/about/"'
        )
    return MenuLink(printable(name), entry["url"])


def base_url(text: str) -> str:
    """The URL with one final slash, or nothing."""
    if text and not re.fullmatch(r"https?://[^\s/?#<>\"]+[^?#]*", text, re.IGNORECASE):
        raise InputError(f'the base URL must look like "https://example.org/blog/", not "{text}"')
    return text and quote(text.rstrip("/"), safe="%/:@[]~+,=") + "/"


def zone(name: str) -> tzinfo:
    if name.upper() == "UTC":
        return UTC
    from importlib.resources import files
    from zoneinfo import ZoneInfo

    # The tzdata package, never the machine's own tables, which differ between machines.
    known = files("tzdata").joinpath("zones").read_text().split()
    if name not in known:
        raise InputError(unknown("time zone", name, known))
    with files("tzdata").joinpath("zoneinfo", *name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, name)
