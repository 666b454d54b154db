"""What the parts of one body share while it is rendered."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from generator.errors import InputError, Problem
from generator.figures.drawing import Computed, Figures
from generator.markup.blocks import Block, lines_with
from generator.model import Document


@dataclass
class Scope:
    document: Document
    figures: Figures
    withheld: bool
    """Whether the document's reveal time is still to come."""
    has_secrets: bool = False
    """Whether it has a figure that holds a solution."""
    blocks: list[Block] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    downloads: dict[str, str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)

    def record(self, problems: Iterable[Problem], line: int) -> None:
        """Place problems at `line`. One with a line of its own is that far below, in a fence."""
        source = self.document.source
        self.problems += (
            p if p.file else p._replace(file=source, line=line + p.line) for p in problems
        )

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Record what a block of code raises, and carry on after it."""
        try:
            yield
        except InputError as error:
            self.record(error.problems, line)

    @contextmanager
    def near(self, text: str) -> Iterator[None]:
        """The same for inline text, whose line Python-Markdown doesn't know."""
        try:
            yield
        except InputError as error:
            for problem in error.problems:
                self.complain(problem, text)

    def complain(self, problem: Problem, text: str) -> None:
        pattern = r"\s+".join(map(re.escape, text.split()))
        for line in lines_with(self.blocks, pattern) or [self.document.body_line]:
            self.problems.append(problem.at(self.document.source, line))

    def unique(self, name: str) -> str:
        """`name` the first time, then `name-2` and so on."""
        self.counts[name] = count = self.counts.get(name, 0) + 1
        return name if count == 1 else f"{name}-{count}"

    def render(self, template: str, **context: Any) -> str:
        return self.figures.theme.render(f"markup/{template}", context).strip()

    def exhibit(
        self, name: str, given: Mapping[str, Any], source: str | None, line: int
    ) -> Computed:
        figure = self.figures.run(name, given, self.document.folder, source, self.withheld)
        self.record(figure.problems, line)
        self.has_secrets |= figure.has_secrets
        return figure

    def frame(self, figure: Computed) -> str:
        """A figure with the links to its data."""
        stem = self.unique(figure.name)
        links = {}
        for extension, text in self.figures.downloads(figure).items():
            links[extension] = f"downloads/{stem}.{extension}"
            self.downloads[links[extension]] = text
        drawing = self.figures.draw(figure, ".html", f"figure_{stem}")
        return self.render("figure.html", name=figure.name, drawing=drawing, downloads=links)
