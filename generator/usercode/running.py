"""Run a post's code within the limits, and remember what it showed.

A result holds until the code changes, or any file beside the post other than Markdown, or any other
file that Python was seen to read or ask about. What another program reads can't be seen.
"""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct

from generator import limits
from generator.cache.files import digest
from generator.cache.memo import Cache
from generator.usercode import children, languages, process, reads
from generator.usercode.hearing import CodeError, Hearing, Outcome
from generator.usercode.meter import Meter
from generator.usercode.mirror import Mirror, spelt_in


class Snippet(Struct):
    """A script, a drawing or a command runs alone. Cells and values run in turn, and share their
    names. A slider's frame sees those names, and changes none."""

    kind: Literal["script", "drawing", "cell", "frame", "value", "command"]
    code: str
    """Source, an expression, or a command's arguments as JSON."""
    seconds: float
    given: list[str] = []
    """A script's arguments, or the assignment with which a frame starts."""


class Ran(Struct):
    outcomes: list[Outcome]
    status: int
    written: dict[str, bytes | None]
    """The files that it wrote in the post's folder, with a script's content if that fits."""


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
        self.heard = Hearing(work, self.mirror.overlay)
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
        read, is_drawing = self._read(is_python=not runner), self.steps[0].kind == "drawing"
        self.cache.depend(*set().union(*read))
        if status and self.steps[0].kind != "command":
            raise self.heard.failure(status, script, is_drawing)
        outcomes, written = self.heard.outcomes(len(self.steps)), self.mirror.written()
        for outcome, names in zip(outcomes, read, strict=True):
            outcome.read = sorted(names)
        if is_drawing:
            outcomes[0].warnings += self.heard.placed(script)
        written.pop(script, None)
        is_script = self.steps[0].kind == "script"
        return Ran(outcomes, status, written if is_script else dict.fromkeys(written))

    def _read(self, is_python: bool) -> list[set[str]]:
        """For each step so far, the names on whose fingerprints it rests."""
        paths = [set() if is_python else {reads.UNSEEN}]
        for note in self.heard.notes:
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
                self.heard.printed += out.read(limits.SOURCE_BYTES + 1 - len(self.heard.printed))
                *lines, partial = (partial + notes.read()).split(b"\n")
                self.heard.notes += (new := list(map(json.loads, lines)))
                for note in new:
                    if note.get("begin"):
                        self.heard.step = note["begin"]
                        meter = Meter(pid, self.steps[self.heard.step].seconds)
                        self.starts.append(note["at"])
                self._check_size(notes.tell())
                if status is not None:
                    return status
                if overrun := meter.look():
                    raise CodeError(overrun, self.heard.step)

    def _check_size(self, noted: int) -> None:
        most = limits.SOURCE_BYTES
        errors = os.path.getsize(self.work / "stderr")
        if len(self.heard.printed) > most or max(noted, errors) > 10 * most:
            raise CodeError(f"the output is past the limit of {most // 10**6} MB", self.heard.step)
        for step, (start, end) in enumerate(
            zip(self.starts, [*self.starts[1:], None], strict=True)
        ):
            is_text = self.steps[step].kind != "drawing"
            if is_text and self.heard.printed.count(b"\n", start, end) > limits.OUTPUT_LINES:
                raise CodeError(
                    f"the output is past the limit of {limits.OUTPUT_LINES:,} lines", step
                )
