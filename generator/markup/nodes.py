"""The nodes that a post's tree has beyond plain HTML. The views tell them apart by class."""

from collections.abc import Iterable
from datetime import datetime

from generator.dom.nodes import Element, Node, elements


class Fold(Element):
    """A hint, a solution or an answer box, with whatever a template draws around its `content`."""

    def __init__(self, kind: str, content: Element, drawn: Iterable[Node], line: int = 0) -> None:
        super().__init__("", drawn, line)
        self.kind = kind
        self.content = content
        self.due: datetime | None = None
        """When it appears, if it is withheld."""


class PuzzleBlock(Element):
    """A `::: puzzle`: all that one puzzle needs to stand alone."""

    id = title = ""


class Computed(Element):
    """Something that the build worked out: a listing, a transcript or a figure."""

    def __init__(self, children: Iterable[Node] = (), line: int = 0) -> None:
        super().__init__("", children, line)
        self.downloads: dict[str, bytes] = {}
        """The content of each file that it offers, by its path from the page."""
        self.has_secrets = False
        """Whether it is a figure that leaves out its own solution until the reveal."""
        self.revealed: Element | None = None
        """If it does so now: the figure as it will be afterwards, which is only checked."""
        self.due: datetime | None = None
        """When that will be."""
        self.name = self.level = ""
        """If it is a figure: its exhibit's name, and any level that it gives."""
        self.drawing: Element | None = None
        """If it is a figure: what the exhibit drew, without the frame around it."""
        self.picture = ""
        """If it is a figure that has one: its SVG file, without any fold."""
        self.listed = ""
        """The source file that it shows, if it shows one."""


class Footnotes(Element):
    """The list of notes at the end of a post, a hint or a solution."""


class Heading(Element):
    """One that was written in Markdown, and so gets an anchor."""


class Paragraph(Element):
    """One that was written in Markdown. In a tight list it has no tag."""


class Mention(Element):
    """The raised number that points to a footnote."""

    def __init__(self, label: str, line: int) -> None:
        super().__init__("sup", (), line)
        self.label = label


class Value(Element):
    """A computed value in a sentence. `english` is its text with English marks in its numbers."""

    def __init__(self, shown: str, english: str, line: int) -> None:
        super().__init__("span", [shown], line)
        self.set({"class": "value"})
        self.english = english


class Picture(Element):
    """An image with a caption. Within a sentence, where <figure> may not stand, it is a span."""

    def __init__(self, image: Element, caption: Element) -> None:
        super().__init__("span", [image, caption], image.line)
        self.set({"class": "picture"})
        self.caption = caption
        caption.retag("span")

    def stand_alone(self) -> None:
        self.retag("figure")
        self.caption.retag("figcaption")


class Maths(Element):
    """A formula. It is filled in last, since it may refer to a later one."""

    markup = ""


def is_solution(element: Element) -> bool:
    return isinstance(element, Fold) and element.kind == "solution"


def solutions_in(root: Element) -> list[Fold]:
    return [fold for fold in elements(root) if isinstance(fold, Fold) and is_solution(fold)]


def is_puzzle(element: Element) -> bool:
    """Whether it is a sheet, a solution, an answer box, or a figure that has a solution."""
    if isinstance(element, PuzzleBlock):
        return True
    if isinstance(element, Fold):
        return element.kind in ("solution", "answer")
    return isinstance(element, Computed) and element.has_secrets


def withheld_in(root: Element) -> list[tuple[datetime, Element]]:
    """What is still to appear, and when: folds, and figures as they will then be."""
    return [
        (each.due, each.revealed or each if isinstance(each, Computed) else each)
        for each in elements(root)
        if isinstance(each, Fold | Computed) and each.due
    ]
