"""Run a post's code within the limits, and remember what it showed.

A result holds until the code changes, or any file beside the post other than Markdown, or any other
file that Python was seen to read or ask about. What another program reads can't be seen.
"""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from generator import limits
from generator.cache.files import digest
from generator.cache.memo import Cache
from generator.errors import InputError, Problem
from generator.text import printable
from generator.usercode import children, languages, process, reads, supervisor
from generator.usercode.meter import Meter
from generator.usercode.mirror import Mirror, spelt_in

COLOURS = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()]\w)")
# As in <function f at 0x7f3a...>, which would differ in every build.
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}(?=[>;,])")


class Snippet(Struct):
    """A script, a drawing or a command runs alone. Cells and values run in turn, and share their
    names. A slider's frame sees those names, and changes none."""

    kind: Literal["script", "drawing", "cell", "frame", "value", "command"]
    code: str
    """Source, an expression, or a command's arguments as JSON."""
    seconds: float
    given: list[str] = []
    """A script's arguments, or the assignment with which a frame starts."""


class Display(Struct, array_like=True):
    kind: Literal["text", "html", "markdown", "latex", "svg", "png", "jpeg"]
    content: str
    """A PNG or a JPEG is in base 64."""
    title: str = ""


class Outcome(Struct):
    """What one step gave."""

    displays: list[Display] = []
    value: Any = None
    tex: str = ""
    """The value's own TeX, if it has any."""
    read: list[str] = []
    """The files that it was seen to use."""
    solutions: list[list[str]] = []
    """What a command told `programs.printed`, each time."""
    warnings: list[tuple[int, str]] = []
    """Each has its line in the step's code, or 0."""

    @property
    def text(self) -> str:
        return "".join(each.content for each in self.displays if each.kind == "text")


class Ran(Struct):
    outcomes: list[Outcome]
    status: int
    written: dict[str, bytes | None]
    """The files that it wrote in the post's folder, with a script's content if that fits."""


class CodeError(InputError):
    """Its problem's line counts within the code of the step at this index."""

    def __init__(self, message: str, step: int, line: int = 0) -> None:
        super().__init__(Problem(message, line=line))
        self.step = step


def run(
    cache: Cache,
    steps: list[Snippet],
    folder: str,
    stdin: str = "",
    runner: languages.Runner | None = None,
    made: Mapping[str, bytes] | None = None,
) -> Ran:
    """Run Python, or else one script by its `runner`. `made` is what earlier blocks wrote."""
    files = {name: digest(content) for name, content in (made or {}).items()}

    def compute() -> Ran:
        programs = filter(os.path.isabs, runner.command if runner else ())
        cache.depend(f"{folder}/*", *(cache.files.name(p) for p in programs if os.path.isfile(p)))
        with process.work_folder() as work:
            return _Run(cache, steps, Path(work).resolve(), folder, made or {}).go(stdin, runner)

    return cache.memo(cache.key("run", steps, folder, stdin, runner, files), Ran, compute)


class _Run:
    """The child writes to files in `work`: what it prints, and notes as lines of JSON."""

    def __init__(
        self, cache: Cache, steps: list[Snippet], work: Path, folder: str, made: Mapping[str, bytes]
    ) -> None:
        self.cache, self.steps, self.work, self.folder = cache, steps, work, folder
        self.mirror = Mirror(cache.files, folder, work, made)
        self.notes: list[dict[str, Any]] = []
        self.printed = bytearray()
        self.step = 0
        self.starts = [0]
        """Where in `printed` each step so far began."""

    def go(self, stdin: str, runner: languages.Runner | None) -> Ran:
        work, script, command = self.work, "", None
        if runner:
            script, code = languages.as_file(runner, self.steps[0].code)
            self.mirror.detach(spelt_in(code, self.cache.files, self.folder))
            (self.mirror.folder / script).write_text(code, "utf-8", newline="\n")
            command = languages.command_for(runner, f"./{script}", self.steps[0].given)
        else:
            steps = [(step.kind, step.code, step.given) for step in self.steps]
            (work / "steps").write_text(json.dumps(steps))
        (work / "stdin").write_bytes(stdin.encode())
        (work / "notes").touch()
        child = children.begin(command, work, str(self.mirror.folder), self.cache.files.root)
        try:
            status = self._watch(child)
        finally:
            child.stop()
        read = self._read(is_python=not runner)
        self.cache.depend(*set().union(*read))
        if status and self.steps[0].kind != "command":
            raise self._failure(status, script)
        outcomes, written = self._outcomes(), self.mirror.written()
        for outcome, names in zip(outcomes, read, strict=True):
            outcome.read = sorted(names)
        if self.steps[0].kind == "drawing":
            outcomes[0].warnings += self._placed(script)
        written.pop(script, None)
        is_script = self.steps[0].kind == "script"
        return Ran(outcomes, status, written if is_script else dict.fromkeys(written))

    def _read(self, is_python: bool) -> list[set[str]]:
        """For each step so far, the names on whose fingerprints it rests."""
        paths = [set() if is_python else {reads.UNSEEN}]
        for note in self.notes:
            paths += [set()] if note.get("begin") else []
            if "read" in note:
                paths[-1].add(self.mirror.overlay.real(note["read"]))
        return [
            {self.cache.files.name(p) for p in seen if p and not p.startswith(str(self.work))}
            | (self._unseen(step.code) if reads.UNSEEN in seen else set())
            for step, seen in zip(self.steps, paths, strict=False)
        ]

    def _unseen(self, code: str) -> set[str]:
        """What another program may have read: any file in its folder, or that the code spells."""
        names = spelt_in(code, self.cache.files, self.folder)
        if re.search(r"(?i)\*\.(md|markdown)\b", code):
            names.add(f"{self.folder}/")
        return {f"{self.folder}/**", *names}

    def _watch(self, child: children.Child) -> int:
        """Follow the child until it ends, or passes a limit. Gives its exit status."""
        pid, pause, partial = child.supervisor.pid, 0.005, b""
        meter = Meter(pid, self.steps[0].seconds)
        with open(self.work / "notes", "rb") as notes, open(self.work / "stdout", "rb") as out:
            while True:
                status = child.wait(pause := min(pause * 1.2, 0.05))
                self.printed += out.read(limits.SOURCE_BYTES + 1 - len(self.printed))
                *lines, partial = (partial + notes.read()).split(b"\n")
                self.notes += (new := list(map(json.loads, lines)))
                for note in new:
                    if note.get("begin"):
                        self.step = note["begin"]
                        meter = Meter(pid, self.steps[self.step].seconds)
                        self.starts.append(note["at"])
                self._check_size(notes.tell())
                if status is not None:
                    return status
                if overrun := meter.look():
                    raise CodeError(overrun, self.step)

    def _check_size(self, noted: int) -> None:
        most = limits.SOURCE_BYTES
        errors = os.path.getsize(self.work / "stderr")
        if len(self.printed) > most or max(noted, errors) > 10 * most:
            raise CodeError(f"the output is past the limit of {most // 10**6} MB", self.step)
        for step, (start, end) in enumerate(
            zip(self.starts, [*self.starts[1:], None], strict=True)
        ):
            is_text = self.steps[step].kind != "drawing"
            if is_text and self.printed.count(b"\n", start, end) > limits.OUTPUT_LINES:
                raise CodeError(
                    f"the output is past the limit of {limits.OUTPUT_LINES:,} lines", step
                )

    def _outcomes(self) -> list[Outcome]:
        """A note says how much had been printed by then, which puts text and pictures in order."""
        outcomes, position = [Outcome()], 0
        for note in (*self.notes, {"at": len(self.printed)}):
            if (at := note.get("at", position)) > position:
                text = self._clean(self.printed[position:at].decode(errors="replace"))
                outcomes[-1].displays.append(Display("text", text))
                position = at
            if note.get("begin"):
                outcomes.append(Outcome())
            elif "show" in note:
                kind, content, title = note["show"]
                outcomes[-1].displays.append(Display(kind, self._clean(content), printable(title)))
            elif "warning" in note:
                outcomes[-1].warnings.append((0, note["warning"]))
            elif "solution" in note:
                outcomes[-1].solutions.append(note["solution"])
            elif "value" in note:
                outcomes[-1].value, outcomes[-1].tex = note["value"], printable(note["tex"])
        if len(outcomes) < len(self.steps):
            raise CodeError("the code stops Python here, so what follows can't run", self.step)
        return outcomes

    def _clean(self, text: str) -> str:
        """Text as a terminal would leave it, without colours."""
        text = COLOURS.sub("", self.mirror.overlay.real(text)).replace("\r\n", "\n")
        if "\r" in text:
            text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
        return printable(ADDRESS.sub("", text))

    def _said(self) -> str:
        """The end of what the child wrote to standard error."""
        with suppress(OSError), open(self.work / "stderr", "rb") as errors:
            errors.seek(max(os.fstat(errors.fileno()).st_size - 20_000, 0))
            return self._clean(errors.read().decode(errors="replace"))
        return ""

    def _placed(self, script: str) -> list[tuple[int, str]]:
        """What the child said in the form `FILE:LINE: message`."""
        found = re.findall(rf"(?m)^\./{re.escape(script)}:(\d{{1,9}}): (.+)", self._said())
        return [(int(line), message[:300]) for line, message in dict.fromkeys(found)]

    def _failure(self, status: int, script: str) -> CodeError:
        noted = next((note for note in self.notes if "error" in note), None)
        if status == supervisor.TOO_BIG or (noted and noted["too_big"]):
            return CodeError(process.TOO_BIG, self.step)
        if noted:
            cause = self._clean(noted["error"])
            return CodeError(f"the code failed with {cause}", noted["step"], noted["line"])
        if self.steps[0].kind == "drawing" and (placed := self._placed(script)):
            line, cause = placed[-1]
            return CodeError(f"this can't be drawn: {cause}", self.step, line)
        said = self._said() if script else ""
        place = re.search(rf"{re.escape(script)}:? ?(?:line )?(\d+)", said)
        lines = [line.strip() for line in said.split("\n") if line.strip()]
        # Node.js prints the faulty line first, and its error after.
        cause = next((line for line in lines if re.match(r"\w*Error\b", line)), " ".join(lines[:4]))
        cause = re.sub(rf"\S*{re.escape(script)}", "this block", cause)[:300] if cause else ""
        message = f"the code failed with exit status {status}{': ' * bool(cause)}{cause}"
        return CodeError(message, self.step, int(place[1]) if place else 1)
