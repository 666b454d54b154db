"""What a fence becomes, by the words after its opening backticks."""

import re

from generator.dom.nodes import Node
from generator.errors import InputError, nearest, unknown
from generator.figures.compute import Question
from generator.markup.code import highlight, options, tasks
from generator.markup.code.listings import Listing
from generator.markup.fences.figures import figure
from generator.markup.fences.runs import with_output
from generator.markup.inline.formulas import Formulas, Written
from generator.markup.nodes import Computed, Fold
from generator.markup.state.region import Region
from generator.markup.state.scope import Scope
from generator.markup.syntax.blocks import SPOILERS, Block
from generator.text import parse_toml
from generator.usercode.languages import DRAWN, PYTHON

DIRECTIVES = ("exhibit", "source", "transcript", "answer", "math")


def words_of(block: Block) -> tuple[str, str]:
    """A fence's first word, in lower case, and the rest."""
    word, rest = [*re.split(r"[\s:{},]+", block.info.lstrip("{. "), maxsplit=1), ""][:2]
    return word.lower(), rest


def render(formulas: Formulas, block: Block, region: Region) -> Node | tasks.Task:
    """The line of a problem that this raises counts within the fence. 0 is its opening line."""
    scope, (word, rest) = formulas.scope, words_of(block)
    match word:
        case "exhibit":
            with scope.work.reading(region.in_solution):
                return _exhibit(scope, block, rest, region)
        case "source":
            from generator.markup.code.source import listing

            return with_output(formulas, listing(scope, block, rest), region)
        case "transcript":
            from generator.markup.code.transcripts import transcript

            seconds = options.read(scope, rest, block.line).timeout
            return Computed([transcript(scope, block, region, seconds)], block.line)
        case "answer":
            from generator.markup.fences.answers import answer_box

            box = answer_box(scope, block, region)
            return Fold("answer", box, [box], block.line)
        case "math":
            return formulas.add(Written(block.text, True, block.line, region))
    _check_language(scope, word, block.line)
    listed = Listing(block.text, word, block.line, options.read(scope, rest, block.line))
    if word in PYTHON and listed.kind == "task":
        return tasks.task(scope, block, listed.options, region.in_solution)
    if region.reveal and not region.in_solution and tasks.has_solution(block.text):
        raise InputError('this would show its solution early; write "python task"')
    return with_output(formulas, listed, region)


def _exhibit(scope: Scope, block: Block, words: str, region: Region) -> Computed:
    name, _, rest = words.strip().partition(" ")
    if not name or not re.fullmatch(r"\s*(timeout=\S+)?", rest):
        raise InputError("write ```exhibit NAME, with the parameters on the lines below it")
    given, folder = parse_toml(block.text), scope.document.folder
    if name == "kakuro":  # only its cells end in a backslash
        from generator.pencil.formats.puzzle_file import check_line_ends

        check_line_ends(block.text)
    question = Question("figure", name, given, folder, block.text, bare=False)
    seconds = options.read(scope, rest, block.line).timeout
    return figure(scope, question, region, block.line, seconds)[0]


def _check_language(scope: Scope, language: str, line: int) -> None:
    is_ours = language in scope.settings.runners or language in DRAWN
    if is_ours or highlight.is_known(scope.cache, language):
        return
    if language in SPOILERS:
        raise InputError(f'a {language} goes between "::: {language}" and ":::", not in a fence')
    # Shown as code, a misspelt answer block would give its answer away.
    if nearest(language, DIRECTIVES + SPOILERS, cutoff=0.8):
        raise InputError(unknown("fence", language, DIRECTIVES + SPOILERS))
    scope.problems.warn(unknown("language", language, highlight.languages()), line)
