"""A genre's module as an exhibit, and as a verdict for `puzzlesite prove`."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import ModuleType
from typing import Annotated, Any, Literal, get_type_hints

from generator.cache.files import digest_of
from generator.errors import InputError, Problem
from generator.formats import as_prose
from generator.pencil import draw, drawing
from generator.pencil.deduce import deduce, level_of
from generator.pencil.faults import check_solution, fault
from generator.pencil.formats import puzzlink
from generator.pencil.formats.notation import Slip
from generator.pencil.marks import Solution
from generator.pencil.prove import Proof, prove
from generator.pencil.puzzle import Puzzle
from generator.pencil.registry import load
from generator.pencil.rules.base import LEVELS
from generator.pencil.setting import Setting, read_solution, sealed, with_setting
from generator.pencil.solver import PastBudget
from generator.pencil.telling import Data, Telling, english
from generator.schema import Parameter, about, bind, parameters
from generator.text import key_line, parse_toml

Level = Annotated[
    Literal["gentle", "easy", "medium", "hard", "fiendish"] | None,
    about("The level that it must have"),
]
SPOILERS = ("solution", "solved", "steps", "hints")
FIELDS = "Fields: `solution`, as rows; `level`; `steps`, each with its text; and `proved`."


def as_exhibit(genre: ModuleType, name: str) -> ModuleType:
    """Its `exhibit` takes the parameters of the genre's `puzzle`, a `level`, and a `Setting`."""
    signature, keyword = inspect.signature(genre.puzzle), inspect.Parameter.KEYWORD_ONLY

    def exhibit(level: str | None = None, _source: str = "", **given: Any) -> Data:
        with blaming_lines(given, _source):
            own, setting = _parted(genre, given)
            return fields(Settled(genre, name, _stated(genre, own), own, setting), level)

    more = [inspect.Parameter(key, keyword, default=None) for key in ("level", "_source")]
    vars(exhibit)["__signature__"] = inspect.Signature([*signature.parameters.values(), *more])
    exhibit.__annotations__ = {**get_type_hints(genre.puzzle, include_extras=True), "level": Level}
    module = ModuleType(name, f"{inspect.getdoc(genre) or ''}\n\n{FIELDS}")
    vars(module).update(exhibit=with_setting(exhibit), genre=genre, SPOILERS=SPOILERS, text=text)
    vars(module).update(puzzle_identity=identity, EXAMPLE=getattr(genre, "EXAMPLE", ""))
    return module


class Settled:
    """A puzzle with what its setter adds, and its solutions: the setter's alone, if it has rules
    that we don't know."""

    def __init__(
        self, genre: ModuleType, name: str, puzzle: Puzzle, clues: Data, setting: Setting
    ) -> None:
        self.genre, self.clues, self.setting = genre, clues, setting
        self.drawing = drawing.read(setting.drawing or [], puzzle.board)
        puzzle.layers = drawing.among(puzzle.layers, self.drawing)
        self.telling = Telling(genre, name, puzzle)
        self.is_proved = not setting.extra_rules.strip()
        if typed := setting.solution or puzzle.own_solution:
            check_solution(self.telling, claimed := read_solution(puzzle, typed))
        elif not self.is_proved:
            raise Slip('a puzzle with "extra_rules" needs its "solution"', "extra_rules")
        self.proof = prove(puzzle) if self.is_proved else Proof([claimed], [])


def fields(settled: Settled, level: str | None) -> Data:
    """All that an exhibit gives. A puzzle that is not proved has the `level` that it is given."""
    telling, setting, puzzle = settled.telling, settled.setting, settled.telling.puzzle
    if len(settled.proof.solutions) != 1:
        raise Slip(fault(telling, settled.proof), next(iter(settled.clues), ""))
    (solution,) = settled.proof.solutions
    found = drawn(settled.genre, telling, solution, settled.clues, setting, settled.drawing)
    if settled.is_proved:
        found |= _reasoned(telling, solution)
        _check_level(level, found["level"])
    else:
        seal = sealed(digest_of(found["sheet"]), [(puzzle.marks, solution)])
        found |= {"level": level, "steps": [], "hints": lambda: telling.giving(solution)}
        found |= {"play": lambda: telling.play() | seal, "example": None, "proved": False}
    clues = {key: value for key, value in settled.clues.items() if value is not None}
    return {**found, "clues": clues, "solution": puzzle.spell(solution)}


def report(
    genre: ModuleType, name: str, given: Mapping[str, Any], source: str, steps: bool
) -> Data:
    """`solutions` is 0, 1, 2 for several, or None if it is only checked against the setter's.

    A slip raises InputError at its line in `source`.
    """
    declared = {p.name: p for p in (*parameters(Setting), Parameter("level", Level, None))}
    own = {p.name: p for p in parameters(genre.puzzle)}
    values = bind(
        [*own.values(), *(declared[k] for k in declared if k not in own)],
        given,
        f"{name} parameter",
        source,
    )
    level = (
        values["level"] if "level" in own else values.pop("level")
    )  # a seeded sudoku's is its own
    with blaming_lines(values, source):
        clues, setting = _parted(genre, values)
        settled = Settled(genre, name, puzzle := _stated(genre, clues), clues, setting)
        spelt = [puzzle.spell(solution) for solution in settled.proof.solutions]
        found: Data = {"solutions": len(spelt), "solution": None, "identity": []}
        if len(spelt) != 1:
            return {**found, "message": fault(settled.telling, settled.proof), "others": spelt}
        data = fields(settled, level)
        found |= {"solution": spelt[0], "message": "", "others": []}
        found["identity"] = puzzle.identity(*settled.proof.solutions) or identity(data)
    if not settled.is_proved:
        return found | {"solutions": None}
    if steps:
        found["level"] = data["level"]()
        found["guesses"] = sum("guess" in step for step in data["hints"]()["steps"])
        found["steps"] = [step["text"] for step in data["steps"]()]
    return found


def redrawn(name: str, data: Mapping[str, Any]) -> Data:
    """What the shared templates need of a sudoku or a nonogram, from its released fields alone.

    So it has a solution and hints only if they have, whichever exhibit gave them.
    """
    genre = load(name)
    puzzle, solution = genre.restored(data)
    telling = Telling(genre, name, puzzle)
    setting = Setting(**{key: data[key] for key in ("title", "author", "note") if key in data})
    found = drawn(genre, telling, solution, {}, setting, [])
    found["play"] = telling.play() | puzzle.playing()
    if not solution:
        return found | dict.fromkeys(SPOILERS)
    hints = _reasoned(telling, solution)["hints"]
    return found | {"solution": puzzle.spell(solution), "hints": hints}


def _parted(genre: ModuleType, given: Mapping[str, Any]) -> tuple[Data, Setting]:
    """The genre's own parameters, and the rest."""
    own = inspect.signature(genre.puzzle).parameters
    rest = {key: value for key, value in given.items() if key not in own}
    return {key: value for key, value in given.items() if key in own}, Setting(**rest)


def _stated(genre: ModuleType, given: Mapping[str, Any]) -> Puzzle:
    if not isinstance(puzzle := genre.puzzle(**given), Puzzle):
        raise InputError(f"the genre's puzzle() must return a Puzzle, not {type(puzzle).__name__}")
    return puzzle


@contextmanager
def blaming_lines(given: Mapping[str, Any], source: str) -> Iterator[None]:
    """Give each slip its line in `source`, where these parameters are set."""
    try:
        yield
    except Slip as slip:
        raise InputError(Problem(str(slip), line=slip.line(source, given.get(slip.key)))) from None
    except PastBudget as past:
        line = key_line(source, next(iter(given), ""))
        raise InputError(*(problem._replace(line=line) for problem in past.problems)) from None


def _check_level(wanted: str | None, found: Callable[[], str]) -> None:
    if wanted and wanted != found():
        raise Slip(f'this puzzle is "{found()}", not "{wanted}"', "level")


def _reasoned(telling: Telling, solution: Solution) -> dict[str, Callable[[], Any]]:
    """The fields that need its steps, which are found once, and only if one is asked for."""
    if own := telling.puzzle.reasoned(solution):
        return own
    steps = cache(lambda: deduce(telling.puzzle, solution) or [])
    hints = cache(lambda: telling.hints(steps()))
    return {
        "level": lambda: LEVELS[level_of(steps())],
        "hints": hints,
        "steps": lambda: telling.steps(hints()),
    }


def drawn(
    genre: ModuleType,
    telling: Telling,
    solution: Solution,
    clues: Data,
    setting: Setting,
    entries: list[Data],
) -> Data:
    """The fields that the shared templates need, apart from its level and hints."""
    puzzle, sheet = telling.puzzle, _picture(telling.puzzle)
    has_title = not telling.own or "title" in telling.own
    rules = puzzle.sentences() or telling.say("rules", **puzzle.facts)

    def link() -> str | None:
        texts = {**setting.credits, "rules": english(rules)}
        texts |= {"extra_rules": setting.extra_rules} if setting.extra_rules.strip() else {}
        is_standard = clues and not (telling.own or setting.is_twisted)
        own = puzzle.link(entries, texts)
        return own or (puzzlink.write(telling.name, clues) if is_standard else None)

    return {
        "genre": telling.name,
        "genre_title": telling.say("title") if has_title else {"text": telling.name.capitalize()},
        "rules": rules,
        "extra_rules": setting.extra_rules.strip(),
        **setting.credits,
        "proved": True,
        "height": puzzle.board.height,
        "width": puzzle.board.width,
        "sheet": sheet,
        "play": telling.play,
        "link": link,
        "example": lambda: _example(genre, sheet),
        "solved": lambda: _picture(puzzle, solution) | {"label": "; ".join(puzzle.spell(solution))},
    }


def _picture(puzzle: Puzzle, solution: Solution | None = None) -> Data:
    return draw.picture(puzzle.board, puzzle.marks, puzzle.layers, solution)


def _example(genre: ModuleType, picture: Data) -> Data | None:
    """None if it would give this very puzzle away."""
    example = _solved_example(genre) if hasattr(genre, "EXAMPLE") else None
    return example if example and example["sheet"] != picture else None


@cache
def _solved_example(genre: ModuleType) -> Data:
    puzzle = genre.puzzle(
        **bind(parameters(genre.puzzle), parse_toml(genre.EXAMPLE), "EXAMPLE key")
    )
    solutions = prove(puzzle, locate=False).solutions
    if len(solutions) != 1:
        raise InputError("the genre's EXAMPLE must have exactly one solution")
    return {"sheet": _picture(puzzle), "solved": _picture(puzzle, *solutions)}


def identity(data: Data) -> list[str]:
    """The drawing is the same however the clues were typed. Solutions alone repeat by chance."""
    return [f"{data['genre']} {digest_of(data['sheet'], data['rules'], data['extra_rules'])}"]


def text(data: Data) -> str:
    lines = [english(data["genre_title"]), "", *words_of(data)]
    for key, value in data["clues"].items():
        rows = (
            [*map(as_prose, value)] if isinstance(value, list) else str(value).strip().split("\n")
        )
        lines += ["", f"{key.capitalize()}:", *rows]
    return "\n".join(lines + (["", "Solution:", *data["solution"]] if data["solution"] else []))


def words_of(data: Mapping[str, Any]) -> list[str]:
    """Its credits and all of its rules, in English."""
    credit = ", by ".join(data[key] for key in ("title", "author") if data.get(key))
    rest = (english(data.get("rules", "")), data.get("extra_rules"), data.get("note"))
    return [line for line in (credit, *rest) if line]
