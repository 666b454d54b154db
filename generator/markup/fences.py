"""What a fence becomes, by the words after its opening backticks."""

import re

from generator import limits
from generator.dom.nodes import Node
from generator.errors import InputError, nearest, unknown
from generator.markup import highlight
from generator.markup.blocks import SPOILERS, Block
from generator.markup.callouts import Listing
from generator.markup.figures import figure
from generator.markup.formulas import Formulas, Written
from generator.markup.nodes import Computed, Fold
from generator.markup.scope import Region, Scope
from generator.text import parse_toml

DIRECTIVES = ("exhibit", "source", "transcript", "answer", "math")


def render(formulas: Formulas, block: Block, region: Region) -> Node:
    """A problem raised with a line is on that line of the body; without, on the fence's own."""
    scope = formulas.scope
    word, rest = [*re.split(r"[\s:{},]+", block.info.lstrip("{. "), maxsplit=1), ""][:2]
    match word.lower():
        case "exhibit":
            if len(rest.split()) != 1:
                raise InputError("write ```exhibit NAME, with the parameters on the lines below it")
            return figure(scope, rest, parse_toml(block.text), block.text, block.line)[0]
        case "source":
            from generator.markup.source import listing

            return listing(scope, block, rest)
        case "transcript":
            from generator.markup.transcripts import transcript

            return Computed([transcript(scope, block, region)], block.line)
        case "answer":
            from generator.markup.answers import answer_box

            box, scope.sets_puzzle = answer_box(scope, block.text), True
            return Fold("answer", box, [box], block.line)
        case "math":
            return formulas.add(Written(block.text, True, block.line, region))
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
        scope.warn(unknown("language", language, highlight.languages()), block.line)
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
