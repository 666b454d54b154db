"""What a child printed and noted, as what each step showed, or as the error that stopped it."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from generator.errors import InputError, Problem
from generator.text import printable
from generator.usercode import process, supervisor
from generator.usercode.overlay import Overlay

COLOURS = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()]\w)")
# As in <function f at 0x7f3a...>, which would differ in every build.
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}(?=[>;,])")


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


class CodeError(InputError):
    """Its problem's line counts within the code of the step at this index."""

    def __init__(self, message: str, step: int, line: int = 0) -> None:
        super().__init__(Problem(message, line=line))
        self.step = step


class Hearing:
    """All that has come so far from the child that works in `work`."""

    def __init__(self, work: Path, overlay: Overlay) -> None:
        self._work, self._overlay = work, overlay
        self.notes: list[dict[str, Any]] = []
        self.printed = bytearray()
        self.step = 0
        """The index of the step that it is on."""

    def outcomes(self, steps: int) -> list[Outcome]:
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
        if len(outcomes) < steps:
            raise CodeError("the code stops Python here, so what follows can't run", self.step)
        return outcomes

    def _clean(self, text: str) -> str:
        """Text as a terminal would leave it, without colours."""
        text = COLOURS.sub("", self._overlay.real(text)).replace("\r\n", "\n")
        if "\r" in text:
            text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
        return printable(ADDRESS.sub("", text))

    def _said(self) -> str:
        """The end of what the child wrote to standard error."""
        with suppress(OSError), open(self._work / "stderr", "rb") as errors:
            errors.seek(max(os.fstat(errors.fileno()).st_size - 20_000, 0))
            return self._clean(errors.read().decode(errors="replace"))
        return ""

    def placed(self, script: str) -> list[tuple[int, str]]:
        """What the child said in the form `FILE:LINE: message`."""
        found = re.findall(rf"(?m)^\./{re.escape(script)}:(\d{{1,9}}): (.+)", self._said())
        return [(int(line), message[:300]) for line, message in dict.fromkeys(found)]

    def failure(self, status: int, script: str, is_drawing: bool) -> CodeError:
        noted = next((note for note in self.notes if "error" in note), None)
        if status == supervisor.TOO_BIG or (noted and noted["too_big"]):
            return CodeError(process.TOO_BIG, self.step)
        if noted:
            cause = self._clean(noted["error"])
            return CodeError(f"the code failed with {cause}", noted["step"], noted["line"])
        if is_drawing and (placed := self.placed(script)):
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
