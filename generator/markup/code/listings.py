"""Code on the page: highlighted, numbered, and framed with what it printed."""

from html import escape

from generator.dom.nodes import Element, Node, Verbatim, elements
from generator.errors import Problem
from generator.markup.code import callouts
from generator.markup.code.highlight import highlight
from generator.markup.code.options import FenceOptions
from generator.markup.nodes import Computed, Paragraph
from generator.markup.state.scope import Scope


class Listing(Computed):
    """Code on the page. It is drawn by `draw`, once the notes after it are known."""

    def __init__(self, code: str, language: str, line: int, options: FenceOptions) -> None:
        super().__init__((), line)
        self.code, self.language, self.options = code, language, options
        self.caption = options.title
        self.output: str | None = None
        """What it printed first."""
        self.results: list[Node] = []
        """The rest of what it showed, which goes below its frame."""
        self.notes: list[Paragraph] = []
        self.frame: Element | None = None
        """Once it is drawn: the outermost element of its template."""
        # These are for code from a file.
        self.pins: callouts.Markers = {}
        self.prelude = ""
        """What an excerpt needs from the rest of its file in order to run."""
        self.to_copy = ""
        """What the Copy button gives, if that is more than is shown."""
        self.first_line = 1

    @property
    def kind(self) -> str:
        return self.options.kind

    @property
    def hidden(self) -> bool:
        return self.options.hide

    def locate(self, problem: Problem) -> Problem:
        """Place a problem with running a file's code in that file, if it is in the part listed."""
        if not self.listed:
            return problem
        line = problem.line - self.prelude.count("\n")
        found = problem._replace(file=self.listed, line=line + self.first_line - 1)
        return found if line > 0 else problem._replace(line=0)


def draw(scope: Scope, listing: Listing) -> None:
    lines = listing.code.split("\n")
    markers = callouts.take_markers(lines, listing.language, listing.pins) if listing.notes else {}
    html = highlight(scope.cache, "\n".join(lines), listing.language)
    gutter = 0.0
    if listing.notes:
        gutter = callouts.link(scope, listing, listing.notes, markers, html)
    elif listing.pins:
        message = "the pinned markers have no notes; start a paragraph with one, as in [1]"
        scope.problems.warn(message, listing.line)
    if listing.options.linenos or listing.options.hl_lines:
        html = _mark_lines(scope, listing, html)
    with scope.problems.at(listing.line):
        drawn = scope.render(
            "listing.html",
            code="\n".join(html),
            language=listing.language,
            caption=listing.caption,
            output=listing.output,
        )
        listing.children = [drawn, *listing.results]
        frame = listing.frame = next((element for element in elements(drawn) if element.tag), None)
        if gutter and frame:
            style = frame.attributes.get("style", "")
            frame.set({"style": f"--gutter:{gutter:g}rem;{style}"})
        if listing.to_copy and frame:
            template = Element("template", [Verbatim(escape(listing.to_copy, quote=False))])
            frame.children.append(template.set({"class": "whole"}))


def _mark_lines(scope: Scope, listing: Listing, html: list[str]) -> list[str]:
    """Number and highlight lines. The stylesheet writes the numbers, so that they aren't copied."""
    options, skipped = listing.options, listing.first_line - 1
    if any(not 0 < span.start < span.stop <= len(html) + 1 for span in options.hl_lines):
        scope.problems.warn(f"hl_lines is outside the listing's {len(html)} lines", listing.line)
    width = len(str(skipped + len(html)))
    marked = []
    for number, text in enumerate(html, 1):
        if options.linenos:
            text = f'<span class="lineno" data-line="{skipped + number:>{width}}"></span>{text}'
        is_lit = any(number in span for span in options.hl_lines)
        marked.append(f'<mark class="hll">{text}</mark>' if is_lit else text)
    return marked
