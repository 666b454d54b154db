"""Templates: the site's own over the built-in ones, with mistakes reported at their line."""

import marshal
import traceback
from collections.abc import Callable, Mapping, MutableMapping
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any

import jinja2
from jinja2 import meta
from markupsafe import Markup

from generator import formats
from generator.cache.memo import Cache
from generator.errors import InputError, Problem, nearest, unknown, within
from generator.paths import THEME
from generator.text import decode
from generator.words import Words, direction

# A post's body sees only these folders, so that editing a layout doesn't render it again.
BODY_FOLDERS = ("exhibits/", "markup/")
JINJA_OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "undefined": jinja2.StrictUndefined,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "keep_trailing_newline": True,
}
# Compiled templates, by their key in the cache. It serves a process that builds several sites.
_translated: dict[str, bytes] = {}

OnSpoiler = Callable[[str, str, Callable[[str], str]], str]
"""Gives the text that stands for a template's call to `spoiler`. It is told the kind, the HTML
inside, and a function that draws the fold around any HTML."""


def as_drawn(kind: str, html: str, around: Callable[[str], str]) -> str:
    return around(html)


def is_solution_kind(kind: str) -> bool:
    return kind.lower().removesuffix("s") in ("solution", "answer")


class Theme(jinja2.BaseLoader):
    """The templates in `folders`. The prefix `theme/` reaches a built-in one that is replaced."""

    def __init__(self, cache: Cache, words: Words, folders: tuple[str, ...] = ("",)) -> None:
        self.cache, self.words, self.folders = cache, words, folders
        self._on_spoiler: OnSpoiler = as_drawn
        self.built_in = cache.files.name(THEME / "templates") + "/"
        self.roots = [root + folder for root in (self.built_in, "templates/") for folder in folders]

    @cached_property
    def sources(self) -> dict[str, str]:
        """The file behind each template name."""
        found = {}
        for root in (self.built_in, "templates/"):
            for folder in self.folders:
                for file in self.cache.files.walk(root + folder):
                    found[file.removeprefix(root)] = file
                    if root == self.built_in:
                        found[f"theme/{file.removeprefix(root)}"] = file
        return found

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if template not in self.sources:
            message = unknown("template", template, self.sources)
            if self.folders == BODY_FOLDERS and not template.startswith(BODY_FOLDERS):
                message = f'"{template}" must be in templates/exhibits or templates/markup'
            raise jinja2.TemplateNotFound(template, message)
        file = self.sources[template]
        with within(file):
            source = decode(self.cache.read(file), [])
        if template.removeprefix("theme/") == "markup/spoiler.html":
            # Wrapped here, so that a site's replacement of this file reports its calls too.
            source += "{% set spoiler = _reported(spoiler) %}"
        return source, file, lambda: True

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        """As Jinja would, but with its translation into Python remembered, as that is slow."""
        source, file, _ = self.get_source(environment, name)
        # Jinja works out `1234 | number` as it translates, so the result depends on the words.
        key = self.cache.key("template", source, name, file, self.words.language, self.words.own)

        def translate() -> bytes:
            return _translated.get(key) or marshal.dumps(environment.compile(source, name, file))

        _translated[key] = self.cache.memo(key, bytes, translate)
        code = marshal.loads(_translated[key])
        # Jinja copies the globals for each render, and its own chain of them is slow to copy.
        return environment.template_class.from_code(environment, code, dict(globals or {}))

    def _reported(self, macro: Callable[..., str]) -> Callable[..., Markup]:
        """The `spoiler` macro, made to tell the build of each call, however a site restyles it."""

        def spoiler(kind: str, *args: Any, caller: Callable[[], str], **options: Any) -> Markup:
            def around(content: str) -> str:
                return macro(kind, *args, caller=lambda: Markup(content), **options)

            return Markup(self._on_spoiler(str(kind), caller(), around))

        return spoiler

    def _redrawn(self, name: str, data: Mapping[str, Any]) -> dict[str, Any]:
        """Any template may draw a sudoku or a nonogram from its fields, as released sites' do."""

        def compute() -> dict[str, Any]:
            from generator.pencil.exhibit import redrawn

            return dict(formats.plain(formats.resolved(redrawn(name, data))))

        return self.cache.memo(self.cache.key("redrawn", name, data), dict[str, Any], compute)

    @cached_property
    def _environment(self) -> jinja2.Environment:
        environment = jinja2.Environment(loader=self, auto_reload=False, **JINJA_OPTIONS)
        environment.filters.update(self.words.filters, date=self.words.date, iso=datetime.isoformat)
        environment.filters.update(math=_math, lang=_lang, sentence=_sentence, said=self.words.said)
        environment.globals.update(
            _reported=self._reported, say=self.words.say, _redrawn=self._redrawn
        )
        environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        return environment

    def has(self, name: str) -> bool:
        self.cache.depend(*self.roots)
        return name in self.sources

    def render(
        self, name: str, context: Mapping[str, Any], on_spoiler: OnSpoiler = as_drawn
    ) -> str:
        self.cache.depend(*self.roots)
        self._on_spoiler = on_spoiler
        try:
            return self._environment.get_template(name).render(context)
        except Exception as error:
            raise self._explain(error, name, context) from error

    def calls_spoiler(self, name: str) -> bool:
        """Whether a template, or any that it uses, has the `spoiler` macro."""
        names = [name]
        for each in names:  # the list grows
            if self.has(each):
                parsed = self._environment.parse(self.get_source(self._environment, each)[0])
                names += (n for n in meta.find_referenced_templates(parsed) if n and n not in names)
        return any(each.endswith("markup/spoiler.html") for each in names)

    def check(self) -> list[Problem]:
        """The syntax errors in the site's own templates, used or not."""
        self.cache.depend(*self.roots)
        problems = []
        for name, file in self.sources.items():
            if file == f"templates/{name}" and name.endswith((".html", ".svg", ".xml")):
                try:
                    self._environment.get_template(name)
                except Exception as error:
                    problems += self._explain(error, name, {}).problems
        return problems

    def _line(self, file: str, number: int) -> str:
        return decode(self.cache.read(file), []).split("\n")[number - 1]

    def _explain(self, error: Exception, name: str, context: Mapping[str, Any]) -> InputError:
        files = set(self.sources.values())
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        file, line = (frames[-1].filename, frames[-1].lineno or 1) if frames else ("", 0)
        if isinstance(error, InputError):
            return InputError(*(problem.at(file, line) for problem in error.problems))
        if isinstance(error, jinja2.TemplateSyntaxError):
            return InputError(Problem(error.message or "", error.filename or file, error.lineno))
        if isinstance(error, RecursionError):
            own = file.removeprefix("templates/")
            message = f'this template includes itself; the built-in one is "theme/{own}"'
        elif isinstance(error, jinja2.UndefinedError):
            message = str(error).replace("generator.model.", "")
            message = message.replace("'dict object' has no attribute", "nothing here is named")
            fields = [f for v in context.values() for f in getattr(v, "__struct_fields__", ())]
            missing = message.split("'")[-2] if "'" in message else ""
            if (match := nearest(missing, [*context, *fields])) and match != missing:
                message += f'; did you mean "{match}"?'
            elif frames and f"extra.{missing}" in self._line(file, line):
                message += '; set it under "extra", in site.toml or the front matter'
        elif isinstance(error, jinja2.TemplateError):
            message = str(error)
        else:
            message = f"{type(error).__name__}: {error}"
        return InputError(Problem(message, file or self.sources.get(name, ""), line))


@lru_cache
def _lang(code: str) -> Markup:
    """The attributes that mark text as being in a language, if there is one."""
    return Markup(' lang="{}" dir="{}"').format(code, direction(code)) if code else Markup()


def _sentence(text: str) -> str:
    """With a capital first. Jinja's `capitalize` would take the others from German nouns."""
    return text[:1].upper() + text[1:]


def _math(tex: str, display: bool = False) -> Markup:
    from generator.maths.typeset import alone

    return Markup(alone(tex, display))
