"""Prove that each puzzle of a file has exactly one solution, and print it.

FILE is TOML, where each puzzle starts with a line [[puzzles]], and has its genre and
that exhibit's parameters. Or it is a list of puzz.link or f-puzzles links, a collection
of sudoku, or a .non, .puz or .ipuz file. A puzzle with no solution, or with several, is
an error, and the others are still proved. A crossword, a board, or a puzzle with
extra_rules is only checked. In a site, the site's own genres are known too.

Example:
  puzzlesite prove loops.toml --steps

  where loops.toml holds:
    [[puzzles]]
    genre = "slitherlink"
    grid = ["3 3", ". ."]
"""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator import limits, programs
from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.commands._common import Parser, print_lines
from generator.commands._input import read
from generator.errors import InputError, Problem, has_errors, problems_of, report, unknown
from generator.figures.catalogue import own_files
from generator.figures.compute import Question, answer
from generator.paths import find_site
from generator.pencil import exhibit, registry
from generator.pencil.formats import files
from generator.pencil.formats.record import Record
from generator.text import key_line

if TYPE_CHECKING:
    from generator.figures.host import Host

Verdict = dict[str, Any]


def main(argv: list[str]) -> int:
    parser = Parser("prove", __doc__)
    parser.add_argument("files", metavar="FILE", nargs="+", help="puzzles, or - for standard input")
    parser.add_argument("--steps", action="store_true", help="add each deduction, and the level")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each puzzle")
    args = parser.parse_intermixed_args(argv)
    programs.printed([])
    status, site = 0, find_site(args.site)
    with closing(Prover(Cache(Files(site)) if site else None, args.steps, args.debug)) as prover:
        for file in args.files:
            name, records = _records(file)
            for record in records:
                verdict, problems = prover.judge(name, record)
                programs.printed(verdict.pop("identity", []))
                if args.json:
                    print(json.dumps(verdict))
                elif not has_errors(problems):
                    print_lines(_in_words(verdict))
                sys.stdout.flush()
                report(problems)
                status |= has_errors(problems)
    return status


def _records(file: str) -> tuple[str, list[Record]]:
    """A file that can't be read counts as one puzzle that can't."""
    name, warnings = file, list[Problem]()
    try:
        name, content = read(file)
        return name, files.read(content, name, warnings)
    except InputError as error:
        return name, [Record(problems=error.problems)]
    finally:
        report(warnings)


class Prover:
    """`site` is the one that the command is run in. Its own genres run in another process."""

    def __init__(self, site: Cache | None, steps: bool, debug: bool) -> None:
        self._site, self._steps, self._debug = site, steps, debug
        self._own = own_files(site) if site else {}
        self._host: Host | None = None

    def close(self) -> None:
        if self._host:
            self._host.close()

    def judge(self, file: str, record: Record) -> tuple[Verdict, list[Problem]]:
        """What --json prints of a puzzle, and its problems. It has no error if it is sound."""
        verdict: Verdict = {"file": file, "line": record.line, "genre": record.genre}
        verdict |= {"title": record.title, "author": record.author}
        verdict |= {"solutions": None, "solution": None}
        verdict |= dict.fromkeys(("level", "guesses", "steps") * self._steps)
        said: list[Problem] = []
        try:
            verdict |= self._report(record, record.parameters({}, said))
        except Exception as error:
            if self._debug and not isinstance(error, InputError):
                raise
            problems = [problem.at(file, record.line) for problem in problems_of(error)]
            verdict["error"] = "\n".join(map(str, problems))
        else:
            problems = [Problem(verdict["message"])] if verdict["message"] else []
        return verdict, [problem.at(file, record.line) for problem in said + problems]

    def _report(self, record: Record, given: dict[str, Any]) -> Verdict:
        genre, source = record.genre, record.source
        if self._site and genre in self._own:
            from generator.figures.host import Host

            self._host = self._host or Host(self._site)
            question = Question("steps" if self._steps else "proof", genre, given, source=source)
            return self._host.ask(question, self._own[genre], limits.LONGEST_SECONDS).data
        if genre in registry.UNSOLVED:
            module = import_module(f"generator.exhibits.{genre}")
            question = Question("figure", genre, given, source=source, bare=False)
            result = answer(module, question, self._site or Cache(Files(Path.cwd())))
            solution = result.data["solution"]
            return {"solution": solution, "message": "", "identity": result.identity}
        if genre not in registry.ALL:
            message = unknown("genre", genre, {*registry.ALL, *registry.UNSOLVED, *self._own})
            raise InputError(Problem(message, line=key_line(source, "genre")))
        return exhibit.report(registry.load(genre), genre, given, source, self._steps)


def _in_words(verdict: Verdict) -> Iterator[str]:
    what = f"{verdict['title']} ({verdict['genre']})" if verdict["title"] else verdict["genre"]
    finding = "has one solution" if verdict["solutions"] else "is checked, but not proved"
    yield f"{verdict['file']}:{verdict['line']}: {what} {finding}"
    if verdict.get("steps") is not None:
        yield from (f"{number:>3}. {text}" for number, text in enumerate(verdict["steps"], 1))
        yield f"Level: {verdict['level']}"
    yield from (*(verdict["solution"] or ()), "")
