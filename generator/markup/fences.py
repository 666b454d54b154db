"""What a fence becomes, by the words after its opening backticks."""

import re

from generator import limits
from generator.errors import InputError, Problem, nearest, unknown
from generator.markup import highlight
from generator.markup.blocks import SPOILERS, Block
from generator.markup.callouts import Listing
from generator.markup.scope import Scope
from generator.text import parse_toml

DIRECTIVES = ("exhibit", "source", "transcript", "answer", "math")


def render(scope: Scope, block: Block) -> str | Listing:
    """A problem raised with a line is on that line of the body; without, on the fence's own."""
    word, rest = [*re.split(r"[\s:{},]+", block.info.lstrip("{. "), maxsplit=1), ""][:2]
    match word.lower():
        case "exhibit":
            if len(rest.split()) != 1:
                raise InputError("write ```exhibit NAME, with the parameters on the lines below it")
            return scope.frame(scope.exhibit(rest, parse_toml(block.text), block.text, block.line))
        case "source":
            from generator.markup.source import listing

            return listing(scope, block, rest)
        case "transcript":
            from generator.markup.transcripts import transcript

            return transcript(scope, block)
        case "answer":
            from generator.markup.answers import answer_box

            return f"<!--spoiler answer-->{answer_box(scope, block.text)}<!--/spoiler-->"
        case "math":
            from generator.maths import mathml

            return mathml(block.text, display=True)
    return _code(scope, block, word.lower(), rest)


def _code(scope: Scope, block: Block, language: str, rest: str) -> Listing:
    if not highlight.is_known(scope.figures.cache, language):
        if language in SPOILERS:
            raise InputError(
                f'a {language} goes between "::: {language}" and ":::", not in a fence'
            )
        # Shown as code, a misspelt answer block would give its answer away.
        if nearest(language, DIRECTIVES + SPOILERS, cutoff=0.8):
            raise InputError(unknown("fence", language, DIRECTIVES + SPOILERS))
        message = unknown("language", language, highlight.languages())
        scope.problems.append(Problem(message, scope.document.source, block.line, "warning"))
    title = re.search(r'title="([^"]*)"', rest)
    listing = Listing(block.text, language, block.line, title[1] if title else "")
    words = re.sub(r'\w+="[^"]*"', "", rest).lower().split()
    if "run" in words:
        from generator.usercode import running

        if language not in ("python", "python3", "py"):
            raise InputError(f'only Python can be run, not "{language}"')
        with scope.at(block.line):
            cache, folder = scope.figures.cache, scope.document.folder
            listing.output = running.run(cache, block.text, folder, "", limits.SECONDS).text
    elif words and nearest(words[0], ["run"]):
        raise InputError(unknown("word", words[0], ["run"]))
    return listing
