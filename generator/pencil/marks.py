"""What a reader puts on the grid. A solution gives each of the `places` one of the `values`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from generator.errors import unknown
from generator.pencil.board import EAST, SOUTH, Place, go

Solution = dict[Place, int]


def one_of(kind: str, name: str, known: Iterable[str]) -> str:
    """A site's own genre is not type-checked, so its words are checked here."""
    if name not in known:
        raise ValueError(unknown(kind, str(name), known))
    return name


class Marks:
    kind: Literal["digits", "shading", "lines"]
    look = ""

    def __init__(self, places: Iterable[Place], values: range, given: Mapping[Place, int]) -> None:
        self.places = sorted(places)
        self.values = values
        self.given = dict(given)
        known = set(self.places)
        for place, value in given.items():
            if value not in values or place not in known:
                span = f"{values[0]} to {values[-1]}"
                raise ValueError(f"{place} is given {value!r}; it must be a cell, with {span}")


class Digits(Marks):
    """A number from 1 to `most` in each cell."""

    kind = "digits"
    symbols: Sequence[str] = ()
    """How the values are written, from 1, if not as numbers."""
    centred = False
    """Whether pencil marks and their keys are as in SudokuPad, which solvers of variants know."""

    def __init__(
        self, cells: Iterable[Place], most: int, given: Mapping[Place, int] | None = None
    ) -> None:
        super().__init__(cells, range(1, most + 1), given or {})


class Shading(Marks):
    """Each cell is marked (1) or empty (0). `blank` is how a reader notes that one is empty."""

    kind = "shading"

    def __init__(
        self,
        cells: Iterable[Place],
        look: Literal["shade", "star", "lamp"] = "shade",
        blank: Literal["dot", "cross", "ring"] = "dot",
        given: Mapping[Place, int] | None = None,
    ) -> None:
        super().__init__(cells, range(2), given or {})
        self.look = one_of("look", look, ("shade", "star", "lamp"))
        self.blank = one_of("blank", blank, ("dot", "cross", "ring"))


class Lines(Marks):
    """Each place has from 0 to `most` lines between its two `ends`, which are corners or cells."""

    kind = "lines"

    def __init__(
        self,
        ends: Mapping[Place, tuple[Place, Place]],
        look: Literal["loop", "bridge", "wall"] = "loop",
        most: int = 1,
    ) -> None:
        super().__init__(ends, range(most + 1), {})
        self.ends, self.look = dict(ends), one_of("look", look, ("loop", "bridge", "wall"))

    @classmethod
    def along(cls, edges: Iterable[Place], look: Literal["loop", "wall"] = "loop") -> "Lines":
        """Lines on these edges, from corner to corner."""
        return cls({e: _either_side(e, SOUTH if e[0] % 2 else EAST) for e in edges}, look)

    @classmethod
    def across(cls, edges: Iterable[Place]) -> "Lines":
        """Lines through these edges, from cell to cell."""
        return cls({e: _either_side(e, EAST if e[0] % 2 else SOUTH) for e in edges})

    def meeting(self) -> dict[Place, list[Place]]:
        """The places that meet at each end."""
        found: dict[Place, list[Place]] = {}
        for place in self.places:
            for end in self.ends[place]:
                found.setdefault(end, []).append(place)
        return found


def _either_side(edge: Place, way: Place) -> tuple[Place, Place]:
    return go(edge, way, -1), go(edge, way)
