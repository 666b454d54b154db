"""List the exhibits, each with its parameters, their defaults and an example to paste.

Example:
  puzzlesite exhibits dice
"""

from contextlib import closing
from pathlib import Path

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.commands._common import Parser, print_lines
from generator.errors import InputError, Problem, gather
from generator.figures.catalogue import names
from generator.figures.compute import Question
from generator.figures.drawing import Figures
from generator.paths import find_site


def main(argv: list[str]) -> None:
    parser = Parser("exhibits", __doc__)
    parser.add_argument("name", metavar="NAME", nargs="?", help="describe only this one")
    args = parser.parse_args(argv)
    cache = Cache(Files(find_site(args.site) or Path.cwd()))
    problems: list[Problem] = []
    with closing(Figures(cache)) as figures:
        for name in [args.name] if args.name else names(cache):
            with gather(problems, ""):
                print_lines(figures.ask(Question("description", name, {})).data["lines"])
    if problems:
        raise InputError(*problems)
