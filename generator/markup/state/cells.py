"""A post's cells, which run in order and share their names, and the values asked of them."""

import math
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from generator import limits
from generator.cache.memo import Cache
from generator.errors import InputError, nearest
from generator.formats import FILTERS
from generator.markup.state.problems import Problems

if TYPE_CHECKING:
    from generator.usercode.hearing import Outcome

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
    seconds: float = limits.SECONDS
    frames: tuple[str, ...] = ()
    """If it is a cell with a slider: the assignment with which each frame starts."""
    repeat: int = 0
    """How often the same was asked before it, on the same line."""


class Cells:
    """Each is asked for twice: in the `rehearsal`, which is before `run`, and then in earnest."""

    def __init__(self, cache: Cache, folder: str, problems: Problems) -> None:
        self._cache, self._folder, self._problems = cache, folder, problems
        self.written: list[str] = []
        """The names of the files that the cells wrote."""
        self._requests: dict[Request, None] = {}
        self._asked: Counter[Request] = Counter()
        self._outcomes: dict[Request, list[Outcome]] = {}

    @property
    def has_results(self) -> bool:
        return bool(self._outcomes)

    def ask(self, request: Request) -> "list[Outcome]":
        """What a cell, a value or each frame gave. Nothing in the rehearsal, or after a failure."""
        self._asked[request] += 1
        request = request._replace(repeat=self._asked[request] - 1)
        self._requests[request] = None
        if self.has_results and request not in self._outcomes:  # the rehearsal had no output
            cause = "a block's output is made too late to ask for a cell's value"
            raise InputError(f'{cause}; have the code print "{request.code[:40]}" itself')
        return self._outcomes.get(request, [])

    def run(self, withheld: bool) -> None:
        self._asked.clear()
        requests = sorted(self._requests, key=lambda request: request.place)
        visible = [r for r in requests if not r.in_solution and r.place != END]
        secret = next((r for r in requests if r.in_solution and r.is_cell), None)
        if withheld and secret:
            what = f"the cell on line {secret.line}, which is in a withheld solution"
            advice = "move it above that solution, or into one"
            for request in visible:
                if request.place > secret.place:
                    self._problems.error(f"this could give away {what}; {advice}", request.line)
        self._run(requests)
        # A value in a solution may have an effect, as xs.pop() has. Nothing visible may show it,
        # so the visible ones get their results from a second run, without the solutions.
        if withheld and self._outcomes and visible != requests[: len(visible)]:
            self._run(visible)

    def _run(self, requests: list[Request]) -> None:
        from generator.usercode.hearing import CodeError
        from generator.usercode.running import Snippet, run

        groups = _grouped(requests)
        if not groups:
            return
        steps: list[Snippet] = []
        owners: list[list[Request]] = []
        for group in groups:
            first = group[0]
            alone = Snippet("cell" if first.is_cell else "value", first.code, first.seconds)
            own = [Snippet("frame", first.code, first.seconds, [each]) for each in first.frames]
            steps += own or [alone]
            owners += [group] * (len(own) or 1)
        try:
            ran = run(self._cache, steps, self._folder)
        except CodeError as error:
            failed, problem = owners[error.step][0], error.problems[0]
            if failed.is_cell:
                where = "".join(f"with {each}, " for each in steps[error.step].given)
                self._problems.error(where + problem.message, failed.line + problem.line)
            else:
                self._problems.error(problem.message + _filter_advice(failed.code), failed.line)
            return
        self.written += ran.written
        self._outcomes |= {request: [] for request in requests}
        for group, outcome in zip(owners, ran.outcomes, strict=True):
            for request in group:
                self._outcomes[request].append(outcome)


def _grouped(requests: list[Request]) -> list[list[Request]]:
    """The requests in groups, each of which needs to run only once.

    A value that is asked for again joins the earlier group, unless a cell or a call has come
    between them, which may have changed it.
    """
    groups: list[list[Request]] = []
    unchanged: dict[str, list[Request]] = {}
    for request in requests:
        if request.is_cell or "(" in request.code:
            unchanged.clear()
        if request.code in unchanged:
            unchanged[request.code].append(request)
        else:
            groups.append([request])
            if not request.is_cell:
                unchanged[request.code] = groups[-1]
    return groups


def _filter_advice(code: str) -> str:
    _, bar, last = code.rpartition("|")
    meant = bar and nearest(last.strip(), FILTERS)
    return f'; did you mean "| {meant}"?' if meant else ""


def split_filter(request: str) -> tuple[str, str | None]:
    """An expression and the format after its bar. Any other bar is Python's own.

    >>> split_filter("p | percent"), split_filter("a | b")
    (('p ', 'percent'), ('a | b', None))
    """
    code, bar, style = request.rpartition("|")
    return (code, style.strip()) if bar and style.strip() in FILTERS else (request, None)
