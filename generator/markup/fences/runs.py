"""Run or draw a listing, as the words on its fence ask."""

import re
import shlex

from markupsafe import Markup

from generator.errors import InputError
from generator.markup.code.listings import Listing
from generator.markup.inline.formulas import Formulas
from generator.markup.state.region import Region
from generator.markup.state.scope import Scope
from generator.usercode.languages import PYTHON

# White space counts only where it keeps two words or numbers apart.
TOKEN = re.compile(r"\w+|\S")


def with_output(formulas: Formulas, listing: Listing, region: Region) -> Listing:
    scope, asked = formulas.scope, listing.options
    _drop_unusable(scope, listing)
    if asked.kind == "draw" or (
        listing.language == "mermaid" and not (asked.kind or listing.listed)
    ):
        _draw(formulas, listing, region)
    elif asked.kind:
        _run(formulas, listing, region)
    if asked.hide and not asked.kind:
        scope.problems.warn('"hide" leaves nothing of code that is not run', listing.line)
    return listing


def _drop_unusable(scope: Scope, listing: Listing) -> None:
    asked = listing.options

    def warn(message: str) -> None:
        scope.problems.warn(message, listing.line)

    if asked.kind == "task":
        raise InputError('only Python that is written in the post can be a task, as "python task"')
    if asked.kind == "cell" and (listing.listed or listing.language not in PYTHON):
        warn('only a Python block can be a cell, so this is not run; write "run"')
        asked.kind = ""
    if asked.slider and asked.kind != "cell":
        warn('the slider is ignored, since only a "python cell" can have one')
        asked.slider = None
    if asked.args and asked.kind not in ("run", "draw"):
        warn('args is ignored, since only code that is marked "run" takes arguments')
        asked.args = []
    if asked.expect is not None and (asked.slider or asked.kind not in ("run", "cell")):
        warn('expect checks nothing here; it needs "run", or a cell with no slider')
        asked.expect = None


def _draw(formulas: Formulas, listing: Listing, region: Region) -> None:
    from generator.markup.code import diagrams

    try:
        diagrams.draw(formulas, region, listing)
    except InputError as error:
        problems = list(map(listing.locate, error.problems))
        if not listing.kind:  # a bare `mermaid`, which may be a listing from before it was drawn
            problems = [
                each._replace(message=f"{each.message} (so it is listed)", severity="warning")
                for each in problems
            ]
        formulas.scope.problems.record(problems, listing.line)


def _run(formulas: Formulas, listing: Listing, region: Region) -> None:
    from generator.markup.code import output, sliders

    scope, asked, outcomes = formulas.scope, listing.options, []
    if asked.kind == "cell":
        outcomes = scope.work.cell(listing.code, listing.line, asked.timeout, region, asked.frames)
    else:
        code, language = listing.prelude + listing.code, listing.language
        try:
            ran = scope.work.script(code, language, asked.timeout, region.in_solution, asked.args)
            outcomes = [ran]
        except InputError as error:
            scope.problems.record(map(listing.locate, error.problems), listing.line)
    if asked.args:
        given = scope.say("listing_arguments", args=shlex.join(asked.args))
        listing.caption = Markup(" · ").join(filter(None, (listing.caption, given)))
    if outcomes and asked.slider:
        sliders.show(formulas, region, listing, outcomes)
    elif outcomes:
        output.show(formulas, region, listing, outcomes[0])
        if asked.expect is not None:
            _compare(scope, listing, asked.expect, outcomes[0].text)


def _compare(scope: Scope, listing: Listing, expected: str, printed: str) -> None:
    want, got = (list(TOKEN.finditer(text)) for text in (expected, printed))
    pairs = enumerate(zip(want, got, strict=False))
    same = next((index for index, (a, b) in pairs if a[0] != b[0]), min(len(want), len(got)))
    if same == len(want) == len(got):
        return

    def near(text: str, tokens: list[re.Match[str]]) -> str:
        """From a little before the first difference."""
        start = tokens[same - 10].start() if same > 10 else 0
        rest = " ".join(text[start:].split())
        return f'"{"…" * bool(start)}{rest[:120]}{"…" * (len(rest) > 120)}"'

    message = f"the code printed {near(printed, got)}, and {near(expected, want)} is expected"
    scope.problems.error(message, listing.line)
