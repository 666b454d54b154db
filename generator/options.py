"""What a build is asked to do, and what it reports."""

from pathlib import Path
from typing import NamedTuple

from generator.errors import Problem


class Options(NamedTuple):
    root: Path
    output: Path | None
    """None to check the site and write nothing."""
    base_url: str | None = None
    offline: bool = False
    drafts: bool = False
    now: str | None = None
    clean: bool = False
    early: bool = False
    """For the preview alone: show future posts and unrevealed solutions."""


class Report(NamedTuple):
    problems: list[Problem]
    notes: list[str]
    pages: int
    written: list[str]
    removed: list[str]
