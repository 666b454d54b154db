"""The `source` fence: a file beside the post, or one definition from real code."""

import ast
import re
import textwrap

from generator.errors import InputError, Problem, unknown, within
from generator.markup.blocks import Block
from generator.markup.callouts import LABEL, Listing
from generator.markup.highlight import language_of
from generator.markup.scope import Scope
from generator.paths import PACKAGE
from generator.text import decode, key_line, parse_toml


def listing(scope: Scope, block: Block, target: str) -> Listing:
    if not target:
        raise InputError("name what to list: source FILE, or source MODULE:DEFINITION")
    place, _, definition = target.strip("\"'").partition(":")
    cache = scope.figures.cache
    if re.fullmatch(r"generator(\.\w+)+", place) and not place.endswith(".py"):
        caption = _module_path(place)
        file = cache.files.name(PACKAGE.parent / caption)
    else:
        file = scope.figures.find(place, scope.document.folder)
        caption = place.lstrip("./")
    warnings: list[Problem] = []
    data = cache.read(file)
    with within(file):
        code = decode(data, warnings).rstrip("\n")
    scope.problems += (warning.at(file) for warning in warnings)
    if definition:
        code = _definition(code, definition, file)
    node = Listing(code, language_of(file), block.line, caption)
    node.listed, node.pins = file, {}
    with scope.at(block.line):
        _pin(node.pins, block.text, code.split("\n"), target)
    return node


def _module_path(module: str) -> str:
    paths = (path.relative_to(PACKAGE.parent).as_posix() for path in PACKAGE.rglob("*.py"))
    modules = {p.removesuffix(".py").removesuffix("/__init__").replace("/", "."): p for p in paths}
    if module not in modules:
        raise InputError(unknown("module", module, modules))
    return modules[module]


def _definition(code: str, path: str, file: str) -> str:
    """A function, class, method or assignment, with its decorators."""
    try:
        node: ast.stmt | ast.Module = ast.parse(code)
    except SyntaxError as error:
        raise InputError(
            Problem(f"not valid Python: {error.msg}", file, error.lineno or 1)
        ) from error
    for name in path.split("."):
        defined = {_name(child): child for child in getattr(node, "body", ()) if _name(child)}
        if name not in defined:
            raise InputError(unknown("definition", name, defined))
        node = defined[name]
    assert isinstance(node, ast.stmt)
    start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return textwrap.dedent("\n".join(code.split("\n")[start - 1 : node.end_lineno]))


def _name(node: ast.stmt) -> str:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
    return str(getattr(target, "id", None) or getattr(target, "name", ""))


def _pin(pins: dict[int, list[str]], body: str, lines: list[str], target: str) -> None:
    problems = []
    for label, texts in parse_toml(body).items():
        for text in texts if isinstance(texts, list) else [texts]:
            if not (re.fullmatch(LABEL, label) and isinstance(text, str) and text.strip()):
                message = 'pin a marker to part of a line, as in 1 = "while stack"'
            elif found := [index for index, line in enumerate(lines) if text in line]:
                for index in found:
                    pins.setdefault(index, []).append(label)
                continue
            else:
                message = f'no line of {target} holds "{text}", so [{label}] has no place'
            problems.append(Problem(message, line=key_line(body, label)))
    if problems:
        raise InputError(*problems)
