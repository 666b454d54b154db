"""The old blog's folder. All reading goes through here, so none of it can leave the folder."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from generator.errors import InputError, Problem, within
from generator.text import decode, parse_toml, printable, read_bytes, too_deep

SKIPPED = (".git", ".hg", ".svn", ".venv", "node_modules", "__pycache__")
MOST_VALUES = 200_000
FRONT = re.compile(
    r"\s*^(?:---[ \t]*\n(.*?)^(?:---+|\.\.\.)|\+\+\+[ \t]*\n(.*?)^\+\+\+)[ \t]*$\n?", re.S | re.M
)


class Folder:
    """`names` are its files, with forward slashes. `skipped` says what is not among them."""

    def __init__(self, root: Path, without: Path | None = None) -> None:
        self.root = root.resolve()
        self.without = without and without.resolve()
        self.skipped: list[Problem] = []
        self.names = dict.fromkeys(self._walk("", (self.root,)))

    def _walk(self, folder: str, above: tuple[Path, ...]) -> Iterator[str]:
        for child in sorted(set(os.listdir(self.root / folder)) - set(SKIPPED)):
            name = folder + child
            real = Path(os.path.realpath(self.root / name))
            if re.search("[\ud800-\udfff]", child):
                message = "this name is not UTF-8, so it was left out; rename it and import again"
                shown = os.fsencode(name).decode(errors="backslashreplace")
                self.skipped.append(Problem(message, shown, 1, "warning"))
            elif not real.is_relative_to(self.root) or not real.exists():
                message = "this link leads out of the blog, so it was not followed"
                advice = "copy in what is needed"
                self.skipped.append(Problem(f"{message}; {advice}", name, 1, "warning"))
            elif real.is_file():
                yield name
            elif real.is_dir() and real not in (*above, self.without):
                yield from self._walk(f"{name}/", (*above, real))

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def first(self, *names: str) -> str:
        return next((name for name in names if name in self), "")

    def under(self, folder: str) -> dict[str, str]:
        """The files below a folder, by their names within it."""
        prefix = f"{join(folder)}/".lstrip("/")
        return {name[len(prefix) :]: name for name in self.names if name.startswith(prefix)}

    def text(self, name: str) -> str:
        with within(name):
            return decode(read_bytes(self.root / name), [])

    def has_front_matter(self, name: str) -> bool:
        with (self.root / name).open("rb") as file:
            return bool(re.match(rb"(\xef\xbb\xbf)?---[ \t]*\r?\n", file.read(100)))

    def data(self, name: str) -> Any:
        with within(name):
            return parse(self.text(name), name.rpartition(".")[2])

    def table(self, name: str) -> dict[str, Any]:
        with within(name):
            return _as_table(self.data(name))


def join(*parts: str) -> str:
    """
    >>> join("./content/", "a/../b.md"), join(".")
    ('content/b.md', '')
    """
    path = os.path.normpath("/".join(filter(None, parts))).replace(os.sep, "/").strip("/")
    return "" if path == "." else path


class Timestamp(str):
    """A time that YAML itself reads as one. Jekyll takes it for UTC if it names no zone."""


class _Loader(yaml.SafeLoader):
    """Keeps numbers and times as they were typed, and ignores tags."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: Timestamp(node.value))
for _kind in ("int", "float", "value", "binary"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_kind}", lambda _, node: str(node.value))
_Loader.add_multi_constructor("!", lambda _, __, node: node.value if node.id == "scalar" else None)


def parse(text: str, language: str) -> Any:
    """YAML, TOML or JSON, as tables, lists, text, booleans and None."""
    try:
        if language == "toml":
            return _plain(parse_toml(text))
        return _plain(json.loads(text) if language == "json" else yaml.load(text, _Loader))
    except json.JSONDecodeError as error:
        raise InputError(Problem(f"not valid JSON: {error.msg}", line=error.lineno)) from error
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        line = mark.line + 1 if mark else 1
        raise InputError(Problem(f"not valid YAML: {cause}", line=line)) from error
    except RecursionError:
        raise too_deep() from None


def _plain(data: Any) -> Any:
    budget = iter(range(MOST_VALUES))

    def copy(value: Any) -> Any:
        if next(budget, None) is None:
            raise InputError(f"this is past the limit of {MOST_VALUES:,} values")
        if isinstance(value, dict):
            return {str(key): copy(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [copy(item) for item in value]
        is_plain = value is None or isinstance(value, bool | Timestamp)
        return value if is_plain else printable(str(value))

    return copy(data)


def _as_table(data: Any) -> dict[str, Any]:
    if data is not None and not isinstance(data, dict):
        raise InputError("this should hold keys and values")
    return data or {}


def split_front(text: str) -> tuple[dict[str, Any], str]:
    """A source's front matter, in YAML, TOML or JSON, and its body."""
    if match := FRONT.match(text):
        part = 1 if match[1] is not None else 2
        with within("", text.count("\n", 0, match.start(part)) + 1):
            front = _as_table(parse(match[part], "yaml" if part == 1 else "toml"))
        return front, text[match.end() :]
    if re.match(r"\s*(---|\+\+\+)[ \t]*\n", text):
        raise InputError("the front matter is never closed")
    if re.match(r'\s*\{\s*"', text):
        try:
            end = json.JSONDecoder().raw_decode(text, text.index("{"))[1]
        except ValueError:
            end = len(text)  # so that `parse` says what is wrong
        return parse(text[:end], "json"), text[end:]
    return {}, text
