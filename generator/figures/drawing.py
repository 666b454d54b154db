"""Run an exhibit, and draw its data. Posts, galleries and `run` all come through here."""

import re
import shlex
from collections.abc import Callable, Mapping
from functools import reduce
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from generator import formats, limits
from generator.cache.memo import Cache
from generator.errors import InputError, Problem, unknown
from generator.figures import catalogue, elsewhere
from generator.figures.compute import Question, Result, answer
from generator.pencil import registry
from generator.templating import BODY_FOLDERS, OnSpoiler, Theme, as_drawn
from generator.words import Words

if TYPE_CHECKING:
    from generator.figures.host import Host


GENRE_TEMPLATES = {
    ".html": "exhibits/pencil/figure.html",
    ".thumb.html": "exhibits/pencil/thumb.html",
    ".booklet.html": "exhibits/pencil/booklet.html",
    ".svg": "exhibits/pencil/figure.svg",
}
# A site that has replaced one of these files keeps the markup that the file was written for.
FORMER = {
    f"exhibits/{name}.html": (f"static/css/{name}.css", f"static/js/{name}.js")
    for name in ("sudoku", "nonogram")
}


class Field(NamedTuple):
    """One field of an exhibit's data."""

    plain: Any
    is_spoiler: bool
    identity: list[str]
    problems: list[Problem]


class Figures:
    """Close it after use, since it may have started a process."""

    def __init__(self, cache: Cache, words: Words | None = None) -> None:
        self.cache = cache
        self.theme = Theme(cache, words or Words(), BODY_FOLDERS)
        self._host: Host | None = None

    def close(self) -> None:
        if self._host:
            self._host.close()

    def ask(self, question: Question, seconds: float | None = None) -> Result:
        """`seconds` limits an own exhibit. The built-in ones keep to limits of their own."""
        name = question.name
        self.cache.depend(f"{catalogue.FOLDER}/{name}.py")  # adding it replaces a built-in one
        file = catalogue.own_files(self.cache).get(name)
        if not file and name not in catalogue.BUILT_IN:
            raise InputError(unknown("exhibit", name, catalogue.names(self.cache)))

        def compute() -> Result:
            if not file and elsewhere.is_kept_elsewhere(question):
                return elsewhere.answer(question, self.cache, lambda each: self.ask(each, seconds))
            if not file:
                return _built_in(question, self.cache)
            from generator.figures.host import Host

            self._host = self._host or Host(self.cache)
            return self._host.ask(question, file, seconds or limits.LONGEST_SECONDS)

        # A gallery passes its whole file as `source`, only to give errors a line. That is left
        # out of the key, so that editing the gallery's prose doesn't compute each figure again.
        key = question._replace(source="") if question.bare else question
        return self.cache.memo(self.cache.key("exhibit", file, repr(key), seconds), Result, compute)

    def value(self, request: str, folder: str) -> Field:
        """The value for `NAME.FIELD key=value ... | filter`, computing no other field."""
        form = r"\s*([^\s.]+)\.(\S+)(.*?)(?:\s\\?\|\s*(\w+)|(?<!\s))\s*"
        parts = re.fullmatch(form, request, re.DOTALL)
        if not parts:
            raise InputError(f'write NAME.FIELD key=value, as in "dyck.count n=5", not "{request}"')
        name, path, settings, style = parts.groups()
        steps = path.split(".")
        result = self.ask(Question("field", name, _settings(settings), folder, field=steps[0]))
        value = formats.styled(reduce(_step, steps, result.data), style)
        return Field(value, result.has_secrets, result.identity, result.problems)

    def draw(
        self,
        figure: Result,
        suffix: str,
        id: str = "figure",
        on_spoiler: OnSpoiler = as_drawn,
        prose: Callable[[str], str] = lambda text: Markup("<p>{}</p>").format(text),
    ) -> str | None:
        """The figure through its template NAME + `suffix`, if it has that one.

        `prose` turns a puzzle's own rules into HTML.
        """
        if not (template := self._template(figure, suffix)):
            if suffix == ".html":
                self.check_drawable(figure.name)
            return None
        context = {"data": figure.data, "params": figure.params, "id": id, **figure.data}
        if "extra_rules" in figure.data:
            context["prose"] = lambda text: Markup(prose(text))
        return self.theme.render(template, context, on_spoiler).strip()

    def check_drawable(self, name: str, noun: str = "exhibit") -> None:
        if name not in catalogue.names(self.cache):
            raise InputError(unknown(noun, name, catalogue.names(self.cache)))
        if not (self._has(name, ".html") or self._is_genre(name)):
            raise InputError(f"the exhibit {name} needs templates/exhibits/{name}.html")

    def has_solution(self, figure: Result) -> bool:
        """Whether its exhibit declares a solution, or draws one."""
        name = figure.name
        is_drawn = self._has(name, ".html")
        return figure.has_secrets or (
            is_drawn and self.theme.calls_spoiler(f"exhibits/{name}.html")
        )

    def _is_genre(self, name: str) -> bool:
        if name in catalogue.own_files(self.cache):
            return self.ask(Question("description", name, {})).is_genre
        return name in (*registry.GENRES, "board", "pencil")

    def _template(self, figure: Result, suffix: str) -> str | None:
        # Any template written for a released sudoku or nonogram would leave a variant's clues out.
        is_variant = figure.is_genre and figure.name in ("sudoku", "nonogram")
        if not self._has(name := figure.name, suffix) or is_variant:
            return GENRE_TEMPLATES.get(suffix) if figure.is_genre else None
        template = f"exhibits/{name}{suffix}"
        if template in FORMER and self.theme.sources[template] != f"templates/{template}":
            self.cache.depend(*FORMER[template])
            if any(map(self.cache.files.fingerprint, FORMER[template])):
                return f"exhibits/{name}/former.html"
        return template

    def _has(self, name: str, suffix: str) -> bool:
        """Whether an exhibit has this template. `catalogue.FIRST` says who may use a built-in."""
        template = f"exhibits/{name}{suffix}"
        if not self.theme.has(template):
            return False
        is_unrelated = name not in catalogue.FIRST and name in catalogue.own_files(self.cache)
        return not is_unrelated or self.theme.sources[template] == f"templates/{template}"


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


def _built_in(question: Question, cache: Cache) -> Result:
    name = question.name
    try:
        is_genre = name in registry.GENRES
        module = registry.load(name) if is_genre else import_module(f"generator.exhibits.{name}")
        return answer(module, question, cache)
    except (InputError, BrokenPipeError, ImportError):
        raise
    except ValueError as refusal:
        raise InputError(str(refusal)) from refusal
    except Exception as error:
        raise InputError(f"{name} failed with {type(error).__name__}: {error}") from error


def _step(value: Any, step: str) -> Any:
    if isinstance(value, Mapping):
        if step not in value:
            raise InputError(unknown("field", step, value))
        return value[step]
    size = len(value) if isinstance(value, list) else 0
    if not re.fullmatch(r"-?[0-9]+", step) or not -size <= int(step) < size:
        raise InputError(f'there is no item "{step}" among {size}; the first is item 0')
    return value[int(step)]
