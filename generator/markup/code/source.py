"""The `source` fence: a file beside the post, or one definition from real code."""

import re
from functools import cache
from urllib.parse import quote

from markupsafe import Markup

from generator.cache.files import is_markdown
from generator.content.beside import find
from generator.content.private import is_private
from generator.errors import InputError, Problem, unknown
from generator.markup.code import excerpts, options
from generator.markup.code.callouts import LABEL, Markers
from generator.markup.code.highlight import is_known, language_of
from generator.markup.code.listings import Listing
from generator.markup.state.scope import Scope
from generator.markup.syntax.blocks import Block
from generator.paths import PACKAGE
from generator.text import decode, key_line, parse_toml
from generator.usercode.languages import can_draw

# The colon in C:/ belongs to the path. After any other comes the name of a definition.
PLACE = re.compile(r"((?:[A-Za-z]:[/\\])?[^:]*):?(.*)")


def listing(scope: Scope, block: Block, words: str) -> Listing:
    target, language, rest = _parts(scope, words)
    if not target:
        raise InputError("name what to list: source FILE, or source MODULE:DEFINITION")
    place, definition = PLACE.findall(target.strip().strip("\"'"))[0]
    cache = scope.cache
    is_ours = re.fullmatch(r"generator(\.\w+)+", place) and not place.endswith(".py")
    if is_ours:  # a module of the generator's
        caption = _module_path(place)
        file = cache.files.name(PACKAGE.parent / caption)
    else:
        caption, file = place.lstrip("./"), find(cache, place, scope.document.folder)
    code = decode(cache.read(file), scope.problems, file).rstrip("\n")

    asked = options.read(scope, rest, block.line)
    node = Listing(code, language or language_of(file, code), block.line, asked)
    node.listed, node.caption = file, node.caption or caption
    if definition:
        excerpt = excerpts.cut(code, definition, file)
        node.code, node.first_line = excerpt.code, excerpt.line
        # Before a reveal, the rest of an author's file may be the solution.
        if (is_ours or not scope.withheld) and excerpt.whole.strip() != excerpt.code:
            node.to_copy = excerpt.whole
        if node.to_copy or node.kind:
            node.prelude = excerpt.prelude
    link = ""
    if is_ours and not node.hidden:
        link = f"code/{caption}"
        node.downloads[link] = f"{code}\n".encode()
    elif not scope.withheld and _is_published(scope, file):
        link = quote(place)
        if node.hidden:
            advice = "move it out of the post's folder and static/, or write it in the post"
            message = f'"hide" does not stop {caption} being published; {advice}'
            scope.problems.warn(message, block.line)
    if link:
        node.caption = Markup('<a href="{}">{}</a>').format(link, node.caption)
    with scope.problems.at(block.line):
        _pin(node.pins, block.text, node.code.split("\n"), target)
    return node


def _parts(scope: Scope, words: str) -> tuple[str, str, str]:
    """What to list, any language that is named, and the options. A file's name may hold spaces."""
    (target, rest), cache = options.split_target(words), scope.cache
    whole = cache.files.name(cache.files.path(f"{scope.document.folder}/{target.strip()}"))
    cache.depend(whole)
    if cache.files.fingerprint(whole):
        return target, "", rest
    start, _, last = target.strip().rpartition(" ")
    if start and last == "draw":
        target, rest = start, f"draw {rest}"
        start, _, last = target.strip().rpartition(" ")
    is_language = start and (
        can_draw(last.lower(), scope.settings.runners) or is_known(cache, last)
    )
    return (start, last.lower(), rest) if is_language else (target, "", rest)


def _is_published(scope: Scope, file: str) -> bool:
    document = scope.document
    if is_private(file, document):
        return False
    is_beside = document.is_bundle and file.startswith(f"{document.folder}/")
    return file.startswith("static/") or (is_beside and not is_markdown(file))


def _module_path(module: str) -> str:
    if module not in (modules := _modules()):
        raise InputError(unknown("module", module, modules))
    return modules[module]


@cache
def _modules() -> dict[str, str]:
    paths = (path.relative_to(PACKAGE.parent).as_posix() for path in PACKAGE.rglob("*.py"))
    return {p.removesuffix(".py").removesuffix("/__init__").replace("/", "."): p for p in paths}


def _pin(pins: Markers, body: str, lines: list[str], target: str) -> None:
    """Add the markers that a fence's body pins to `lines`, as in `1 = "while stack"`."""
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
