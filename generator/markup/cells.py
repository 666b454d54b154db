"""A post's cells, which run in order and share their names, and the values that it asks of them.

They must run in the order in which they are written, but a post's tree is built with its solutions
last. So a post with cells is built twice. The first time is a rehearsal, in which each cell and
each value only asks to be run. Then all run in one process, and the second time has the results.
"""

import math
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from generator import limits
from generator.errors import InputError, nearest
from generator.formats import FILTERS

if TYPE_CHECKING:
    from generator.markup.scope import Region, Scope
    from generator.usercode.running import Outcome

BELOW_ALL = 10**9
"""The place of a value in the title or the summary."""
END = math.inf
"""The place of an answer box's value, which is taken after every cell."""


class Request(NamedTuple):
    place: float
    """The line at which it runs."""
    is_cell: bool
    code: str
    in_solution: bool
    line: int
    seconds: float
    repeat: int = 0
    """How often the same was asked before it, on the same line."""


class Cells:
    def __init__(self) -> None:
        self.is_rehearsal = True
        self.written: list[str] = []
        """The names of the files that the cells wrote."""
        self._requests: dict[Request, None] = {}
        self._asked: Counter[Request] = Counter()
        self._outcomes: dict[Request, Outcome] = {}

    @property
    def has_results(self) -> bool:
        return bool(self._outcomes)

    def cell(
        self, code: str, line: int, seconds: float | None, region: "Region"
    ) -> "Outcome | None":
        """What a cell showed, unless this is the rehearsal or the code has failed."""
        return self._ask(
            Request(line, True, code, region.in_solution, line, seconds or limits.SECONDS)
        )

    def value(self, code: str, line: int, place: float, region: "Region") -> "Outcome | None":
        """The value of an expression, with the same exceptions as for `cell`."""
        request = Request(place, False, code.strip(), region.in_solution, line, limits.SECONDS)
        outcome = self._ask(request)
        if self.has_results and not outcome:  # the rehearsal has no output, so it missed this one
            cause = "a block's output is made too late to ask for a cell's value"
            raise InputError(f'{cause}; have the code print "{request.code[:40]}" itself')
        return outcome

    def _ask(self, request: Request) -> "Outcome | None":
        self._asked[request] += 1
        request = request._replace(repeat=self._asked[request] - 1)
        self._requests[request] = None
        return self._outcomes.get(request)

    def run(self, scope: "Scope") -> None:
        """End the rehearsal."""
        self.is_rehearsal = False
        self._asked.clear()
        requests = sorted(self._requests, key=lambda request: request.place)
        visible = [r for r in requests if not r.in_solution and r.place != END]
        secret = next((r for r in requests if r.in_solution and r.is_cell), None)
        for request in visible if scope.withheld and secret else ():
            if secret and request.place > secret.place:
                what = f"the cell on line {secret.line}, which is in a withheld solution"
                advice = "move it above that solution, or into one"
                scope.error(f"this could give away {what}; {advice}", request.line)
        self._run(scope, requests)
        # A solution's value may change things, as xs.pop() does, which nothing visible may see.
        if scope.withheld and self._outcomes and visible != requests[: len(visible)]:
            self._run(scope, visible)

    def _run(self, scope: "Scope", requests: list[Request]) -> None:
        from generator.usercode.running import CodeError, Step, run

        steps: list[Step] = []
        asked: list[list[Request]] = []
        # A value that is asked for again before the next cell is worked out once, unless it calls
        # something, which may give another result or change what the rest give.
        since_cell: dict[str, list[Request]] = {}
        for request in requests:
            if request.is_cell or "(" in request.code:
                since_cell.clear()
            elif request.code in since_cell:
                since_cell[request.code].append(request)
                continue
            steps.append(
                Step("cell" if request.is_cell else "value", request.code, request.seconds)
            )
            asked.append([request])
            if not request.is_cell:
                since_cell[request.code] = asked[-1]
        try:
            ran = run(scope.figures.cache, steps, scope.document.folder) if steps else None
        except CodeError as error:
            failed, (problem,) = asked[error.step][0], error.problems
            message, (_, bar, last) = problem.message, failed.code.rpartition("|")
            if bar and not failed.is_cell and (meant := nearest(last.strip(), FILTERS)):
                message += f'; did you mean "| {meant}"?'
            scope.error(message, failed.line + problem.line * failed.is_cell)
            return
        if ran:
            self.written += ran.written
            for group, outcome in zip(asked, ran.outcomes, strict=True):
                self._outcomes |= dict.fromkeys(group, outcome)


def split_filter(request: str) -> tuple[str, str | None]:
    """An expression and the format after its bar. Any other bar is Python's own.

    >>> split_filter("p | percent"), split_filter("a | b")
    (('p ', 'percent'), ('a | b', None))
    """
    code, bar, style = request.rpartition("|")
    return (code, style.strip()) if bar and style.strip() in FILTERS else (request, None)
