"""Find a post's cells, so that they can run before its tree is built.

They must run in the order in which they are written, but a tree is built with its solutions last.
So a tree is first built only to hear which cells and values the post asks for, and thrown away.
"""

import re

from generator.dom.nodes import Element, Node
from generator.markup.code import options
from generator.markup.code.tasks import Task
from generator.markup.fences import kinds
from generator.markup.inline.formulas import Formulas
from generator.markup.inline.run import Run
from generator.markup.state.region import Region
from generator.markup.syntax.blocks import Block, parse, walk
from generator.usercode.languages import PYTHON


def has_cells(text: str, first_line: int) -> bool:
    marked = re.findall("```.*", text) + re.findall("~~~.*", text)
    if "cell" not in "".join(marked).lower():  # spares most posts a parse
        return False
    return any(map(_is_cell, walk(parse(text, first_line, []))))


def _is_cell(block: Block) -> bool:
    language, rest = kinds.words_of(block)
    words = (word[0].lower() for word in options.WORD.finditer(rest))
    return block.kind == "fence" and language in PYTHON and "cell" in words


def fence(formulas: Formulas, block: Block, region: Region) -> Node | Task:
    """Stands in for `kinds.render`. It draws only what may hold a value, and runs nothing."""
    scope, (word, rest) = formulas.scope, kinds.words_of(block)
    if word in ("answer", "math"):
        return kinds.render(formulas, block, region)
    rest = options.split_target(rest)[1] if word == "source" else rest
    asked = options.read(scope, rest, block.line)
    if word in PYTHON and asked.kind == "cell":
        scope.work.cell(block.text, block.line, asked.timeout, region, asked.frames)
    if asked.caption:
        Run(formulas, region, asked.caption, block.line).fill(Element())
    return ""
