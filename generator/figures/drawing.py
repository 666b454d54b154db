"""Run an exhibit, and draw its data. Posts, galleries and `run` all come through here."""

import posixpath
import re
import shlex
from collections.abc import Mapping
from typing import Any

import msgspec

from generator import formats
from generator.cache.files import digest
from generator.cache.memo import Cache
from generator.errors import InputError, Problem, nearest, unknown
from generator.exhibits import Data, File
from generator.figures import catalogue
from generator.figures.catalogue import Exhibit
from generator.schema import bind
from generator.templating import BODY_FOLDERS, OnSpoiler, Theme, as_drawn


class Result(msgspec.Struct):
    """Everything that an exhibit's code gives for one set of parameters."""

    name: str
    params: dict[str, Any]
    data: dict[str, Any]
    text: str | None
    csv: str | None
    has_secrets: bool
    problems: list[Problem]

    def downloads(self) -> dict[str, str | None]:
        """Its forms that need no template, by file extension."""
        return {"json": formats.as_json(self.data), "csv": self.csv, "txt": self.text}


class Value(msgspec.Struct):
    """One field of an exhibit's data."""

    plain: Any
    is_spoiler: bool


class Figures:
    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        self.theme = Theme(cache, BODY_FOLDERS)

    def run(
        self,
        name: str,
        given: Mapping[str, Any],
        folder: str,
        source: str = "",
        bare: bool = True,
        withheld: bool = False,
    ) -> Result:
        """File parameters are found in `folder`. `source` and `bare` are as for `schema.bind`."""
        exhibit, values, key = self._prepare(name, given, folder, source, bare, withheld)

        def compute() -> Result:
            module = exhibit.module
            with exhibit.running():
                params = formats.plain(formats.resolved(values))
                params.pop("_source", None)
                data = formats.resolved(_call(exhibit, values))
                problems = list(module.review(data)) if hasattr(module, "review") else []
                if withheld:
                    data.update(dict.fromkeys(exhibit.spoilers))
                text = module.text(data).rstrip("\n") + "\n" if hasattr(module, "text") else None
                csv = formats.as_csv(module.csv(data)) if hasattr(module, "csv") else None
            return Result(
                name, params, formats.plain(data), text, csv, bool(exhibit.spoilers), problems
            )

        return self.cache.memo(key, Result, compute)

    def value(self, request: str, folder: str) -> Value:
        """The value for `NAME.FIELD key=value ... | filter`, computing no other field."""
        parts = re.fullmatch(r"\s*([^\s.]+)\.(\S+)(.*?)(?:\s\\?\|\s*(\w+))?\s*", request, re.DOTALL)
        if not parts:
            raise InputError(f'write NAME.FIELD key=value, as in "dyck.count n=5", not "{request}"')
        name, path, settings, style = parts.groups()
        field, *steps = path.split(".")
        exhibit, values, key = self._prepare(name, _settings(settings), folder, "", True, field)

        def compute() -> Value:
            with exhibit.running():
                found = formats.resolved(_step(_call(exhibit, values), field))
            return Value(formats.plain(found), field in exhibit.spoilers)

        value = self.cache.memo(key, Value, compute)
        for step in steps:
            value.plain = _step(value.plain, step)
        if style:
            value.plain = _styled(value.plain, style)
        return value

    def _prepare(
        self,
        name: str,
        given: Mapping[str, Any],
        folder: str,
        source: str,
        bare: bool,
        variant: object,
    ) -> tuple[Exhibit, dict[str, Any], str]:
        def open_file(file: str) -> File:
            found = self.find(file, folder)
            return File(found, self.cache.read(found))

        exhibit = Exhibit(name, self.cache)
        values = bind(exhibit.parameters, given, f"{name} parameter", source, bare, open_file)
        if exhibit.takes_source:
            values["_source"] = "" if bare else source
        spelt = msgspec.json.encode(
            {key: values.get(key) for key in sorted([*given, "_source"])},
            enc_hook=lambda file: (file.name, digest(file.content)),
        )
        return exhibit, values, self.cache.key("exhibit", name, exhibit.loaded_from, spelt, variant)

    def find(self, file: str, folder: str) -> str:
        """The name, from the site's root, of a file that a post in `folder` mentions."""
        files = self.cache.files
        name = files.name(files.path(posixpath.join(folder, file)))
        inside = not posixpath.isabs(name) or posixpath.isabs(folder)
        if inside and files.fingerprint(name):
            return name
        if not inside:
            raise InputError(f'"{file}" is outside the site; put it beside the post')
        beside = [] if posixpath.isabs(folder) else files.walk(f"{folder}/")
        match = nearest(file, (other.removeprefix(f"{folder}/") for other in beside))
        advice = f'; did you mean "{match}"?' if match else ""
        raise InputError(f'there is no file "{file}" in {folder}{advice}')

    def draw(
        self, figure: Result, suffix: str, id: str = "figure", on_spoiler: OnSpoiler = as_drawn
    ) -> str | None:
        """The figure through its template NAME + `suffix`, if it has that one."""
        template = f"exhibits/{figure.name}{suffix}"
        if not self.theme.has(template):
            if suffix == ".html":
                self.check_drawable(figure.name)
            return None
        context = {"data": figure.data, "params": figure.params, "id": id, **figure.data}
        return self.theme.render(template, context, on_spoiler).strip()

    def check_drawable(self, name: str) -> None:
        if name not in catalogue.names(self.cache):
            raise InputError(unknown("exhibit", name, catalogue.names(self.cache)))
        if not self.theme.has(f"exhibits/{name}.html"):
            raise InputError(f"the exhibit {name} needs templates/exhibits/{name}.html")

    def has_solution(self, name: str) -> bool:
        """Whether this is the name of an exhibit that declares a solution, or draws one."""
        if name not in catalogue.names(self.cache):
            return False
        declared = Exhibit(name, self.cache).spoilers
        return bool(declared) or self.theme.calls_spoiler(f"exhibits/{name}.html")


def parse_settings(words: list[str]) -> dict[str, str]:
    for word in words:
        if "=" not in word:
            raise InputError(f'write each parameter as key=value, with no spaces, not "{word}"')
    return dict(word.split("=", 1) for word in words)


def _settings(text: str) -> dict[str, str]:
    """Split at the spaces that aren't inside quotes or brackets."""
    text = re.sub(r"(?<=\w)\s*=\s*", "=", text) if not re.search("[\"']", text) else text
    try:
        quoted = re.sub(r"(?<==)\[[^=]*\]", lambda listed: shlex.quote(listed[0]), text)
        return parse_settings(shlex.split(quoted))
    except ValueError as error:
        raise InputError(f'cannot read the parameters "{text.strip()}": {error}') from error


def _call(exhibit: Exhibit, values: dict[str, Any]) -> Data:
    data = exhibit.module.exhibit(**values)
    if not isinstance(data, Mapping):
        raise TypeError(f"exhibit() must return a dict of fields, not {type(data).__name__}")
    return data


def _step(value: Any, step: str) -> Any:
    if isinstance(value, Mapping):
        if step not in value:
            raise InputError(unknown("field", step, value))
        return value[step]
    size = len(value) if isinstance(value, list) else 0
    if not re.fullmatch(r"-?[0-9]+", step) or not -size <= int(step) < size:
        raise InputError(f'there is no item "{step}" among {size}; the first is item 0')
    return value[int(step)]


def _styled(value: Any, style: str) -> Any:
    if style not in formats.FILTERS:
        raise InputError(unknown("format", style, formats.FILTERS))
    if isinstance(value, list):
        return [_styled(item, style) for item in value]
    try:
        return formats.FILTERS[style](value)
    except (ValueError, TypeError, ZeroDivisionError) as error:
        raise InputError(f'"{style}" takes a number, not {formats.as_prose(value)[:40]}') from error
