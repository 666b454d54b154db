"""The name of each command, and what it does. Transcripts and the command line both look here."""

from collections.abc import Callable
from typing import NamedTuple


class Program(NamedTuple):
    """A command that a transcript may run."""

    does: str
    solves: bool
    """Whether it may print a puzzle's solution. If so it calls `printed`, or else is taken to."""


SITE_COMMANDS = {
    "build": "write the site to build/",
    "check": "verify everything that build does, and write no page",
    "serve": "preview the site, with drafts and live reload",
    "next": "print the next time at which the site changes",
    "new": "start a site",
    "import": "move a Jekyll, Hugo or Pelican blog in",
    "post": "start a draft, dated today",
    "words": "print the theme's words, to translate",
    "runtime": "install Python for the browser",
}
EXHIBIT_COMMANDS = {
    "exhibits": Program("list the exhibits, or describe one", solves=False),
    "run": Program("print one exhibit as text, JSON, HTML, SVG or CSV", solves=True),
}
PROGRAMS = {
    "anydice": Program("a fair result from 1 to MAX with any die", solves=False),
    "odds": Program("the exact odds of a roll of dice, such as 4d6kh3", solves=False),
    "cisternum": Program("Cistercian numerals as ASCII art", solves=False),
    "lattice": Program("draw or count lattice paths", solves=False),
    "dyck": Program("list or count balanced words", solves=False),
    "stepping": Program("numbers whose neighbouring digits differ by 1", solves=False),
    "nondecreasing": Program("numbers whose digits are in order", solves=False),
    "lucky": Program("play the coin game Lucky Winner", solves=False),
    "srt-shift": Program("shift the times in a subtitle file", solves=False),
    "routes": Program("count routes on a grid, and the calls that it takes", solves=False),
    "fib": Program("a Fibonacci number, and the calls that it takes", solves=False),
    "solve": Program("solve a logic puzzle, and find its idle clues", solves=True),
    "sudoku": Program("solve sudokus, step by step if asked, or make them", solves=True),
    "nonogram": Program("the clues for a picture, or the picture for some clues", solves=True),
    "prove": Program("show that each pencil puzzle of a file has one solution", solves=True),
    "make": Program("print new pencil puzzles, of any level", solves=False),
}
COMMANDS = SITE_COMMANDS | {name: p.does for name, p in (EXHIBIT_COMMANDS | PROGRAMS).items()}

listener: Callable[[list[str]], object] | None = None
"""Set while a transcript runs the command."""


def printed(solution: list[str]) -> None:
    """Say which puzzle's solution is printed, by its `identities`, or give [] if none is."""
    if listener:
        listener(solution)
