"""The `transcript` fence: commands, with what they really print."""

import json
import re
import shlex
import time

from generator import limits
from generator.dom.nodes import Element
from generator.errors import InputError, unknown
from generator.markup.blocks import Block
from generator.markup.scope import Region, Scope
from generator.programs import EXHIBIT_COMMANDS, PROGRAMS
from generator.usercode import process, running

FAILS = re.compile(r"\s#\s*fails\s*$")
# What each command that solves a puzzle prints when it does, even if it then fails on another.
SOLVED = {"sudoku": r"(?m)^[1-9]{16,}$", "nonogram": r"(?m)^[#.]+$"}
COMMANDS = PROGRAMS | EXHIBIT_COMMANDS


def transcript(scope: Scope, block: Block, region: Region, seconds: float | None) -> Element:
    seconds = seconds or limits.SECONDS
    commands: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(block.text.split("\n"), block.line + 1):
        with scope.at(number):
            if line.startswith("$"):
                commands.append((number, line[1:].strip(), []))
            elif commands and (line == "<" or line.startswith("< ")):
                commands[-1][2].append(line[2:] + "\n")
            elif line.strip():
                wanted = '"$ puzzlesite ..." for a command or "< ..." for its input'
                raise InputError(f"a transcript's lines are {wanted}; the build adds the output")
    steps = []
    deadline = time.monotonic() + seconds
    for number, command, answers in commands:
        with scope.at(number):
            output = _run(scope, command, "".join(answers), seconds)
            if scope.withheld and _solves(scope, shlex.split(FAILS.sub("", command))[1:], output):
                scope.gives_away(region, number)
            steps.append(
                {"command": FAILS.sub("", command).rstrip(), "output": output.outcomes[0].text}
            )
        if time.monotonic() > deadline and len(steps) < len(commands):
            raise InputError(process.too_slow(seconds))
    if sum(step["output"].count("\n") for step in steps) > limits.OUTPUT_LINES:
        raise InputError(f"the output is past the limit of {limits.OUTPUT_LINES:,} lines")
    return scope.render("transcript.html", steps=steps)


def _solves(scope: Scope, words: list[str], output: running.Ran) -> bool:
    """Whether a command has printed a puzzle's solution."""
    if words[0] in SOLVED:
        return bool(re.search(SOLVED[words[0]], output.outcomes[0].text))
    if output.status or {"-h", "--help"}.intersection(words):
        return False
    return words[0] == "solve" or (
        words[0] == "run" and any(map(scope.figures.has_solution, words))
    )


def _run(scope: Scope, command: str, stdin: str, seconds: float) -> running.Ran:
    try:
        words = shlex.split(FAILS.sub("", command))
    except ValueError as error:
        raise InputError(f"cannot read the command: {error}") from error
    program, name, *args = words + [""] * (2 - len(words))
    if program != "puzzlesite":
        raise InputError(f'a transcript runs only puzzlesite, with no shell, not "{program}"')
    if name not in COMMANDS:
        raise InputError(unknown("command for a transcript", name, COMMANDS))
    if shell := {"|", ">", ">>", "<", "&&", ";"}.intersection(args):
        raise InputError(f'a transcript has no shell, so "{min(shell)}" does nothing')
    if name == "srt-shift" and any(re.match("-o|--out", arg) for arg in args):
        raise InputError("a transcript may not write a file; leave out -o")
    step = running.Step("command", json.dumps([name, *args]), seconds)
    output = running.run(scope.figures.cache, [step], scope.document.folder, stdin)
    if output.status and not FAILS.search(command):
        said = output.outcomes[0].text.strip().rpartition("\n")[2]
        raise InputError(f'the command failed ({said}); to show that, end its line with "# fails"')
    if not output.status and FAILS.search(command):
        raise InputError('the command is marked "# fails", but it succeeded')
    return output
