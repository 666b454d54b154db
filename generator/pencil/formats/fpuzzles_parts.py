"""The pieces of an f-puzzles puzzle, and its names for the constraints that we share with it."""

import re
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from generator.errors import InputError

FLAGS = {
    "antiknight": "antiknight",
    "antiking": "antiking",
    "disjointgroups": "disjoint",
    "nonconsecutive": "nonconsecutive",
}
SINGLES = {kind: kind for kind in ("odd", "even", "minimum", "maximum")}
CELLS = {"difference": "white_dot", "ratio": "black_dot", "extraregion": "region"}
LINES = {
    "thermometer": "thermo",
    "palindrome": "palindrome",
    "renban": "renban",
    "whispers": "whisper",
    "betweenline": "between",
}


class GridEntry(Struct, rename="camel"):
    value: int | str | None = None
    given: bool | None = None
    region: int | str | UnsetType | None = UNSET
    c: int | str | None = None
    c_array: list[int | str] | None = None
    given_pencil_marks: list[int] | None = None
    parity: Literal["Odd", "Even"] | None = None
    """As old links give these two constraints."""
    # A solver's own work.
    center_pencil_marks: list[int] | None = None
    corner_pencil_marks: list[int] | None = None
    candidates: object = None
    highlight: object = None
    highlight_array: object = None


class Feature(Struct, rename="camel"):
    """One constraint, or one drawing. Each kind has a few of these."""

    cell: str = ""
    cells: list[str] = []
    lines: list[list[str]] = []
    value: int | float | str | None = None
    values: list[int] = []
    direction: str = ""
    clone_cells: list[str] = []
    base_c: str | None = None
    outline_c: str | None = None
    font_c: str | None = None
    width: float | None = None
    height: float | None = None
    size: float | None = None
    angle: float | None = None
    from_constraint: str = ""
    is_new_constraint: bool = False
    from_rangsk_solver: bool = False

    @property
    def text(self) -> str:
        return "" if self.value is None else str(self.value).strip()

    @property
    def place(self) -> tuple[int, int]:
        """The row and the column of `cell`, counted from 1."""
        row, column = named(self.cell)[1:].split("c")
        return int(row), int(column)

    @property
    def origin(self) -> str:
        """The key of the constraint that a drawing stands for."""
        return self.from_constraint.lower().replace(" ", "")


def named(*cells: str) -> str:
    """
    >>> named("R1C2", "R10C0")
    'r1c2 r10c0'
    """
    for cell in cells:
        if not re.fullmatch("R[0-9]{1,2}C[0-9]{1,2}", cell):
            raise InputError(f'this link has "{cell[:20]}" where a cell such as R1C2 belongs')
    return " ".join(cells).lower()
