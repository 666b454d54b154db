"""The built-in genres. Each name is an exhibit, and may be given to `prove` and `make`."""

from importlib import import_module
from types import ModuleType

from generator.errors import InputError, unknown

GENRES = (
    *("akari", "calcudoku", "hashi", "hitori", "kakuro", "masyu", "nurikabe", "shikaku"),
    *("skyscrapers", "slitherlink", "starbattle"),
)
ALL = tuple(sorted((*GENRES, "nonogram", "sudoku")))
"""These two have exhibits of their own, which keep their released fields."""
UNSOLVED = ("board", "crossword")
"""Exhibits that have only their setter's word for their solutions."""


def load(name: str) -> ModuleType:
    if name not in ALL:
        raise InputError(unknown("genre", name, ALL))
    return import_module(f"generator.pencil.genres.{name}")
