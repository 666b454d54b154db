"""Ask an exhibit's code a question. A built-in one answers in the build, an own one in `host`."""

import inspect
import json
from collections.abc import Callable, Iterator, Mapping
from types import ModuleType
from typing import Any, Literal, NamedTuple

import msgspec

from generator import formats
from generator.cache.files import digest, digest_of
from generator.cache.memo import Cache
from generator.content.beside import find
from generator.errors import InputError, Problem, unknown
from generator.identities import ALIKE
from generator.schema import REQUIRED, File, Parameter, bind, describe, parameters


class Question(NamedTuple):
    wants: Literal["figure", "withheld figure", "field", "description", "proof", "steps"]
    name: str
    given: Mapping[str, Any]
    folder: str = ""
    """Where the files that its parameters name are found."""
    source: str = ""
    bare: bool = True
    """This and `source` are as for `schema.bind`."""
    field: str = ""


class Result(msgspec.Struct):
    """What an exhibit's code gives. For a field, or a description, `data` holds only that."""

    name: str
    data: dict[str, Any]
    has_secrets: bool
    params: dict[str, Any] = {}
    text: str | None = None
    csv: str | None = None
    problems: list[Problem] = []
    secret_params: list[str] = []
    """The parameters that give its solution away."""
    identity: list[str] = []
    """Texts of which another figure shares one if it is the same puzzle."""
    lacks_solution: bool = False
    """Whether its parameters left out the solution that it declares."""
    is_genre: bool = False
    """Whether it has the fields from which the shared templates draw a pencil puzzle."""
    example: str = ""
    """The identity of another puzzle, which it shows solved to teach the rules."""
    file: str = ""
    """The file that its puzzle was read from."""

    def downloads(self) -> dict[str, str | None]:
        """Its forms that need no template, by file extension."""
        csv = self.csv and formats.for_spreadsheet(self.csv)
        return {"json": formats.as_json(self.data), "csv": csv, "txt": self.text}


def answer(module: ModuleType, question: Question, cache: Cache) -> Result:
    """The module is an exhibit's, or else a genre's."""
    name, is_proof = question.name, question.wants in ("proof", "steps")
    if callable(getattr(module, "exhibit", None)):
        if is_proof:
            raise InputError(f'the site\'s own "{name}" is an exhibit, but not a genre to prove')
        result = _answer(module, question, cache)
        result.is_genre = module.__name__.startswith("generator.") and "genre_title" in result.data
        return result
    from generator.pencil.exhibit import as_exhibit, report

    if is_proof:
        steps = question.wants == "steps"
        return Result(name, report(module, name, question.given, question.source, steps), True)
    result = _answer(as_exhibit(module, name), question, cache)
    result.is_genre = True
    if hasattr(module, "EXAMPLE") and "example" in result.data and result.data["proved"]:
        if result.data["example"]:
            result.example = f"{name} example"
        else:  # it is the example itself
            result.identity.append(f"{name} example")
    return result


def file_opener(cache: Cache, question: Question) -> Callable[[str], File]:
    def open_file(file: str) -> File:
        found = find(cache, file, question.folder)
        return File(found, cache.read(found))

    return open_file


def _answer(module: ModuleType, question: Question, cache: Cache) -> Result:
    open_file = file_opener(cache, question)
    name, spoilers = question.name, tuple(getattr(module, "SPOILERS", ()))
    declared = parameters(module.exhibit)
    # What an exhibit may ask to be told: its block's text, for lines, and whether it is on a page.
    told = {"_source": "" if question.bare else question.source, "_on_page": bool(question.source)}
    public = [parameter for parameter in declared if parameter.name not in told]
    if question.wants == "description":
        return Result(name, {"lines": list(_description(name, module, public))}, False)

    noun = f"{name} parameter"
    values = bind(public, question.given, noun, question.source, question.bare, open_file)
    params = formats.plain(formats.resolved(values)) if question.wants != "field" else {}
    identity = [ALIKE + digest_of(name, sorted(values.items()))]
    values |= {p.name: told[p.name] for p in declared if p.name in told}
    fields = module.exhibit(**values)
    if not isinstance(fields, Mapping):
        raise TypeError(f"exhibit() must return a dict of fields, not {type(fields).__name__}")
    if hasattr(module, "puzzle_identity"):
        identity = [str(key) for key in module.puzzle_identity(fields)]
    if question.wants == "field":  # the others are not computed
        if question.field not in fields:
            raise InputError(unknown("field", question.field, fields))
        value = formats.plain(formats.resolved(fields[question.field]))
        said = list(module.review_value(fields)) if hasattr(module, "review_value") else []
        is_spoiler = question.field in spoilers
        return Result(name, {question.field: value}, is_spoiler, problems=said, identity=identity)

    data = formats.resolved(fields)
    secret = [parameter for parameter in params if parameter in spoilers]
    problems = list(module.review(data)) if hasattr(module, "review") else []
    lacks = next((data[field] for field in spoilers if field in data), True) is None
    if question.wants == "withheld figure":
        data.update(dict.fromkeys(spoilers))
        params.update(dict.fromkeys(secret))
    text = module.text(data).rstrip("\n") + "\n" if hasattr(module, "text") else None
    csv = formats.as_csv(module.csv(data)) if hasattr(module, "csv") else None
    plain = formats.plain(data)
    if not hasattr(module, "puzzle_identity") and len(encoded := msgspec.json.encode(plain)) > 60:
        identity.append(ALIKE + digest(name.encode() + encoded))  # too much to share by chance
    return Result(name, plain, bool(spoilers), params, text, csv, problems, secret, identity, lacks)


def _description(name: str, module: ModuleType, declared: list[Parameter]) -> Iterator[str]:
    """Markdown that also reads well in a terminal. docs/exhibits.md is made of these."""
    yield from (f"## {name}", "", inspect.getdoc(module) or "", "")
    shared = getattr(module.exhibit, "shared", ())
    for parameter in (parameter for parameter in declared if parameter.name not in shared):
        if parameter.default is REQUIRED:
            default = "required"
        elif parameter.default is None:
            default = "optional"
        else:
            default = f"default {json.dumps(parameter.default, ensure_ascii=False, default=str)}"
        meaning = f": {parameter.description}" if parameter.description else ""
        yield f"- `{parameter.name}` ({describe(parameter.kind)}; {default}){meaning}"
    if shared:
        yield f"- As any genre: {', '.join(f'`{key}`' for key in shared)}"
    required = (f"{p.name} = ..." for p in declared if p.default is REQUIRED)
    example = getattr(module, "EXAMPLE", "\n".join(required))
    yield from ("", f"```exhibit {name}", example.strip(), "```", "")
