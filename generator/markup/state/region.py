"""The parts of a post that each have their own definitions: the open text, and each fold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from generator.dom.nodes import Element
from generator.markup.nodes import Mention, Paragraph
from generator.markup.syntax.blocks import Block

if TYPE_CHECKING:
    from generator.maths.tex import Macros


@dataclass(eq=False)
class Region:
    """The open part of a post, or the inside of one hint, solution or puzzle.

    A region sees what the regions around it define, and never what those inside it do.
    """

    content: Element
    labels: set[tuple[str, str]]
    """The keys of the `definitions` of all the post's regions."""
    markdown: Callable[[str, int, "Region"], Element]
    """Makes a tree of the Markdown that a listing on some line has printed."""
    outer: "Region | None" = None
    in_solution: bool = False
    """Whether it is withheld. In a post that withholds nothing, whether it is in a solution."""
    due: datetime | None = None
    """When it appears, if it is withheld."""
    reveal: datetime | None = None
    """When the solutions of its figures and tasks appear, if they are withheld."""
    macros: "Macros" = field(default_factory=dict)
    definitions: dict[tuple[str, str], Block] = field(default_factory=dict)
    """Its link definitions and footnotes' texts, by the kind of block and the label."""
    mentions: list[Mention] = field(default_factory=list)
    numbers: dict[int, int] = field(default_factory=dict)
    """The number of each footnote that it lists, by the line of its text."""
    notes: list[Paragraph] | None = None
    """The notes of the listing to which a call-out's note would now belong."""

    def outwards(self) -> Iterator["Region"]:
        region: Region | None = self
        while region:
            yield region
            region = region.outer

    def find(self, kind: str, label: str) -> Block | None:
        found = (region.definitions.get((kind, label)) for region in self.outwards())
        return next(filter(None, found), None)
