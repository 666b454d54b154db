"""List the exhibits, each with its parameters, their defaults and an example to paste.

Example:
  puzzlesite exhibits dice
"""

import inspect
import json
from collections.abc import Iterator
from pathlib import Path

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.commands._common import Parser, print_lines
from generator.errors import InputError, Problem, gather
from generator.figures.catalogue import Exhibit, names
from generator.paths import find_site
from generator.schema import REQUIRED, describe


def main(argv: list[str]) -> None:
    parser = Parser("exhibits", __doc__)
    parser.add_argument("name", metavar="NAME", nargs="?", help="describe only this one")
    args = parser.parse_args(argv)
    cache = Cache(Files(find_site(args.site) or Path.cwd()))
    problems: list[Problem] = []
    for name in [args.name] if args.name else names(cache):
        with gather(problems, ""):
            print_lines(_entry(Exhibit(name, cache)))
    if problems:
        raise InputError(*problems)


def _entry(exhibit: Exhibit) -> Iterator[str]:
    """Markdown that also reads well in a terminal. docs/exhibits.md is made of these."""
    yield from (f"## {exhibit.name}", "", inspect.getdoc(exhibit.module) or "", "")
    for parameter in exhibit.parameters:
        if parameter.default is REQUIRED:
            default = "required"
        elif parameter.default is None:
            default = "optional"
        else:
            default = f"default {json.dumps(parameter.default, ensure_ascii=False, default=str)}"
        meaning = f": {parameter.description}" if parameter.description else ""
        yield f"- `{parameter.name}` ({describe(parameter.kind)}; {default}){meaning}"
    required = (f"{p.name} = ..." for p in exhibit.parameters if p.default is REQUIRED)
    example = getattr(exhibit.module, "EXAMPLE", "\n".join(required))
    yield from ("", f"```exhibit {exhibit.name}", example.strip(), "```", "")
