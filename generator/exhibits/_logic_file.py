"""A logic puzzle as its author wrote it: checked, solved and put into words."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from generator import limits
from generator.errors import InputError, Problem, unknown, within
from generator.puzzles.logic import Analysis, Arrangement, Puzzle
from generator.puzzles.rules import Domains, UnknownError, Value, parse, spelling
from generator.text import decode, key_line, parse_toml, printable

KEYS = ("places", "choices", "clues", "unique")
# A post often shows one puzzle twice, or quotes its counts, and a gallery may have it too.
_analysed: dict[str, Analysis] = {}


class Clue(NamedTuple):
    text: str
    rule: str
    line: int


class Sheet(NamedTuple):
    """A puzzle with its wording. `file` is empty for one written in a block."""

    puzzle: Puzzle
    clues: list[Clue]
    unique: bool
    file: str


def read(content: bytes, file: str, warnings: list[Problem]) -> Sheet:
    """The puzzle in a file."""
    source = decode(content, warnings, file)
    with within(file):
        table = parse_toml(source)
    return check(table, source, file)


def check(table: Mapping[str, Any], source: str, file: str = "") -> Sheet:
    """The puzzle in a TOML table. `source` is the table's text, which gives problems a line."""
    problems = [
        Problem(unknown("key", key, KEYS), file, key_line(source, key))
        for key in table
        if key not in KEYS
    ]
    problems += [
        Problem(message, file, key_line(source, key)) for key, message in _layout_faults(table)
    ]
    if problems:
        raise InputError(*problems)
    puzzle = Puzzle(table.get("places", {}), table.get("choices", {}))
    clues, rules, domains = [], [], puzzle.domains
    entries = table.get("clues", [])
    for i, (entry, line) in enumerate(zip(entries, _clue_lines(source, entries), strict=True)):
        try:
            clues.append(_clue(entry, line))
            rules.append(parse(clues[-1].rule, domains))
        except ValueError as e:
            cause = unknown(e.kind, e.name, e.known) if isinstance(e, UnknownError) else str(e)
            problems.append(Problem(f"clue {i + 1}: {' '.join(cause.split())}", file, line))
    if problems:
        raise InputError(*problems)
    return Sheet(puzzle._replace(rules=rules), clues, table.get("unique", True), file)


def _layout_faults(table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """What is wrong outside the clues, each with the key whose line to report."""
    clues = table.get("clues", [])
    if not isinstance(clues, list) or not all(isinstance(clue, dict) for clue in clues):
        yield "clues", "start each clue with [[clues]], in double brackets"
    if not isinstance(table.get("unique", True), bool):
        yield "unique", "unique must be true or false"
    if not table.get("places") and not table.get("choices"):
        yield "places", "the puzzle has no names; list them under [places] or [choices]"
    names: list[tuple[str, str]] = []
    cells = 0
    for section, allowed, what in (
        ("places", (str,), 'names, as in ["Ada", "Bolt"]'),
        ("choices", (str, int), "words, whole numbers or true and false"),
    ):
        lists = table.get(section, {})
        if not isinstance(lists, dict):
            yield section, f"write [{section}] on a line of its own, and its lists below"
            continue
        for key, items in lists.items():
            if key == "unique" and isinstance(items, bool):
                yield key, "move unique to the top, above the first line in brackets"
            elif not (
                isinstance(items, list) and items and all(isinstance(i, allowed) for i in items)
            ):
                yield key, f"{key} must be a list of one or more {what}"
            elif any(isinstance(i, str) and printable(i) != i for i in (key, *items)):
                yield key, f"{printable(key)} holds a control character; remove it"
            elif section == "places":
                names += [(key, name) for name in items]
                cells += len(items) ** 2
            else:
                names.append((key, key))
                cells += len(items)
                if len(set(items)) < len(items):
                    yield key, f"{key} lists a value twice"
    seen = set()
    for key, name in names:
        if not name.strip():
            yield key, "a name is empty"
        elif spelling(name) in seen:
            yield key, f"the name {spelling(name)} is used twice; a rule couldn't tell which"
        seen.add(spelling(name))
    if cells > limits.ITEMS:
        yield names[0][0], f"the grid has {cells:,} cells, past the limit of {limits.ITEMS:,}"


def _clue(entry: Mapping[str, Any], line: int) -> Clue:
    for key, value in entry.items():
        if key == "unique":
            raise ValueError("move unique to the top, above the first line in brackets")
        if key not in ("text", "rule"):
            raise UnknownError("key", key, ("text", "rule"))
        if not isinstance(value, str):
            raise ValueError(f"put the {key} in quotes")
    if "rule" not in entry:
        raise ValueError('it has no rule; add one, as in rule = "Ada < Dot"')
    text = " ".join(printable(entry.get("text") or entry["rule"]).split())
    return Clue(text, entry["rule"], line)


def _clue_lines(source: str, entries: list[dict[str, Any]]) -> list[int]:
    """The line of each clue's rule, or failing that of its start."""
    token = r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*'''
    pattern = rf"""(?P<start>\[\[\W*?clues\W*?\]\]|\{{)|(?P<rule>["']?\brule["']?[ \t]*=)|{token}"""
    lines: list[int] = []
    line, position = 1, 0
    first = re.search(r"""^[ \t\["']*clues\b""", source, re.MULTILINE)
    for match in re.compile(pattern).finditer(source, first.start() if first else len(source)):
        line, position = line + source.count("\n", position, match.start()), match.start()
        if match["start"]:
            lines.append(line)
        elif match["rule"] and lines:
            lines[-1] = line
    return (lines + [key_line(source, "clues")] * len(entries))[: len(entries)]


def analyse(
    sheet: Sheet, warnings: list[Problem], solved: Callable[[Analysis], None] | None = None
) -> Analysis:
    """`solved` is given the solutions before the counts without each clue are begun."""
    from generator.puzzles import solver

    puzzle, seconds = sheet.puzzle, limits.PROOF_STEPS / limits.STEPS_A_SECOND
    key = repr((puzzle.places, puzzle.choices, [clue.rule for clue in sheet.clues], seconds))
    try:
        if solved or key not in _analysed:
            _analysed[key] = solver.solve(puzzle, seconds, solved=solved)
    except solver.TooLargeError as error:
        line = 0 if error.clue is None else sheet.clues[error.clue].line
        raise InputError(Problem(str(error), sheet.file, line)) from error
    except TimeoutError as error:
        advice = "give it fewer names or values, or more clues"
        raise InputError(Problem(f"{error}; {advice}", sheet.file)) from error
    analysis = _analysed[key]
    if sheet.clues and not analysis.without:
        cause = f"counting them is past the limit of {limits.PROOF_STEPS:,} steps"
        message = f"the counts of solutions without each clue are left out: {cause}"
        warnings.append(Problem(message, sheet.file, severity="warning"))
    return analysis


def amount(count: int, cap: int) -> str:
    """A count of solutions in words.

    >>> [amount(count, 1000) for count in (0, 1, 24, 1000)]
    ['no solution', '1 solution', '24 solutions', '1,000 or more solutions']
    """
    if count >= cap:
        return f"{cap:,} or more solutions"
    return {0: "no solution", 1: "1 solution"}.get(count, f"{count:,} solutions")


def show(value: Value) -> str:
    """A value as the puzzle's file spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def describe(solution: Arrangement, places: Mapping[str, Any], choices: Domains) -> list[str]:
    """A solution as lines: each list in order of place, then each choice."""
    lines = [
        f"{key}: {', '.join(sorted(names, key=solution.__getitem__))}"
        for key, names in places.items()
    ]
    return lines + [f"{name}: {show(solution[name])}" for name in choices]
