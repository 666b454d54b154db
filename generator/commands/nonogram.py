"""Print the clues for a picture, or the picture for some clues.

FILE is a picture in lines of # and . or a .non file, or else TOML, such as this prints:

  rows = [[1, 1], [3], [1]]
  columns = [[2], [2], [2]]

A puzzle with no solution, or several, is an error. One that needs a guess is a warning.

Example:
  puzzlesite nonogram heart.txt
"""

import re

from generator import programs
from generator.commands._common import Parser, print_lines
from generator.commands._input import exhibit_data, read_text
from generator.errors import InputError, report, within
from generator.exhibits import nonogram
from generator.pencil.formats import non


def main(argv: list[str]) -> None:
    parser = Parser("nonogram", __doc__)
    parser.add_argument("file", metavar="FILE", help="the puzzle, or - for standard input")
    name, text = read_text(parser.parse_args(argv).file)
    if non.SIGN.search(text):
        record, *others = non.read(text)
        with within(name):
            if others:
                raise InputError('this file has several puzzles; give it to "puzzlesite prove"')
            data = nonogram.exhibit(**record.parameters({}, []))
    elif "=" in text:
        data = exhibit_data("nonogram", name, text)
    else:
        with within(name):
            data = nonogram.exhibit(picture=text)
    report(warning.at(name) for warning in nonogram.review(data))
    has_clues = re.search(r"(?im)^[^\S\n]*rows\b", text)
    programs.printed(nonogram.puzzle_identity(data) if has_clues else [])
    print_lines(data["solution"] if has_clues else [nonogram.text({**data, "solution": None})])
