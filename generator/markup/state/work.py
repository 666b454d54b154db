"""What one body has computed for it: figures, exhibits' and cells' values, and scripts' output."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

from generator import limits
from generator.cache.files import digest_of
from generator.errors import InputError
from generator.figures.compute import Question, Result
from generator.figures.drawing import Figures
from generator.formats import styled
from generator.identities import ALIKE
from generator.markup.state.cells import END, Cells, Request, split_filter
from generator.markup.state.problems import Problems
from generator.markup.state.region import Region
from generator.model import Appearance, Job

if TYPE_CHECKING:
    from generator.usercode.hearing import Outcome

MAY_BE_PUBLISHED = re.compile(r"(?s)(?:content|static)/.*[^/*?]")


class Work:
    def __init__(
        self, job: Job, figures: Figures, runners: dict[str, list[str]], problems: Problems
    ) -> None:
        self._job, self._figures, self._runners, self._problems = job, figures, runners, problems
        self.cells: Cells | None = None
        """None if it has no cell."""
        self.written: dict[str, bytes | None] = {}
        """The files that its scripts have written so far, which the later ones may read."""
        self.has_figures = False
        self.puzzles: list[Appearance] = []
        self.puzzle_files: list[str] = []
        self.read = {False: set[str](), True: set[str]()}
        """The files that were used, by whether that was for a solution."""

    @contextmanager
    def reading(self, in_solution: bool) -> Iterator[None]:
        with self._figures.cache.tracing() as trail:
            yield
        found = [name for name, fingerprint in trail.files.items() if fingerprint]
        if in_solution:  # A library may read what Python was only seen to ask about.
            found = [name.removesuffix("/??") for name in found]
        self.read[in_solution].update(filter(MAY_BE_PUBLISHED.fullmatch, found))

    def shows(
        self, identity: list[str], line: int, has_solution: bool, due: datetime | None
    ) -> None:
        """This line has a puzzle, whose solution no other page may publish sooner."""
        is_sure = not any(text.startswith(ALIKE) for text in identity)
        digests = [*map(digest_of, identity)]
        self.puzzles.append(Appearance(digests, line, has_solution, is_sure, due=due))

    def shows_example(self, identity: str, line: int) -> None:
        """This line has a genre's solved example."""
        self.puzzles.append(Appearance([digest_of(identity)], line, True, True, is_example=True))

    def gives_away(self, identity: list[str], region: Region, line: int) -> None:
        """This line shows a solution. Before the reveal, that is an error outside a solution."""
        self.shows(identity, line, True, region.due)
        if region.reveal and not (region.due and region.due >= region.reveal):
            message = 'this gives the solution away early; move it into "::: solution"'
            self._problems.error(message, line)

    def figure(self, question: Question, seconds: float | None) -> Result:
        self.has_figures = True
        return self._figures.ask(question, seconds)

    def value(self, request: str, region: Region, line: int) -> Any:
        """An exhibit's value, asked for as `NAME.FIELD key=value ...`."""
        with self.reading(region.in_solution):
            value = self._figures.value(request, self._job.document.folder)
        self._problems.record(value.problems, line)
        if value.is_spoiler:
            self.gives_away(value.identity, region, line)
        return value.plain

    def answer(self, request: str, line: int) -> Any:
        """An exhibit's value for an answer box, which shows only its hash."""
        value = self._figures.value(request, self._job.document.folder)
        self._problems.record(value.problems, line)
        return value.plain

    def cell(
        self, code: str, line: int, seconds: float | None, region: Region, frames: tuple[str, ...]
    ) -> "list[Outcome]":
        """What a cell showed, or with a slider, what each of its frames did."""
        seconds = seconds or limits.SECONDS
        asked = Request(line, True, code, region.in_solution, line, seconds, frames)
        outcomes = self.cells.ask(asked) if self.cells else []
        return [self._note(outcome, region.in_solution) for outcome in outcomes]

    def cell_value(self, request: str, region: Region, line: int, place: float) -> tuple[Any, str]:
        """The value of `expression | format` at a `place` among the cells, and its own TeX."""
        if not self.cells:
            raise InputError('this post has no "python cell" block to take a value from')
        code, style = split_filter(request)
        asked = self.cells.ask(Request(place, False, code.strip(), region.in_solution, line))
        if not asked:
            return "", ""
        outcome = self._note(asked[0], region.in_solution or place == END)  # END is an answer's
        if outcome.value is None:
            raise InputError(f'"{code.strip()[:40]}" is None; does a function lack its return?')
        return styled(outcome.value, style), "" if style else outcome.tex

    def script(
        self,
        code: str,
        language: str,
        seconds: float | None,
        in_solution: bool,
        args: Sequence[str] = (),
        kind: Literal["script", "drawing"] = "script",
    ) -> "Outcome":
        """Run a script in the post's folder. A problem's line counts within `code`."""
        from generator.usercode import languages, running

        cache = self._figures.cache
        if kind == "drawing":
            runner = languages.drawer(language, self._runners, cache)
        else:
            runner = languages.runner(language, self._runners, str(cache.files.root))
        step = running.Snippet(kind, code, seconds or limits.SECONDS, list(args))
        folder = self._job.document.folder
        made = {name: content for name, content in self.written.items() if content is not None}
        ran = running.run(cache, [step], folder, "", runner, made)
        for name in self.written.keys() - made.keys() - ran.written.keys():
            if f"{folder}/{name}" in ran.outcomes[0].read:
                limit = f"the limit of {limits.WRITTEN_BYTES // 10**6} MB"
                cause = f"what an earlier block wrote to {name} is past {limit}, and is not kept"
                raise InputError(f"{cause}; do both steps in one block, or in cells")
        self.written |= ran.written
        return self._note(ran.outcomes[0], in_solution)

    def _note(self, outcome: "Outcome", in_solution: bool) -> "Outcome":
        with self.reading(in_solution):
            self._figures.cache.depend(*outcome.read)
        return outcome
