"""One body that is being built: what it is given, and the theme with which it is drawn."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any

from generator.dom.nodes import Element, Node
from generator.dom.parser import parse
from generator.figures.drawing import Figures
from generator.markup.state.problems import Problems
from generator.markup.state.work import Work
from generator.model import BodySettings, Job


class Scope:
    def __init__(self, job: Job, figures: Figures, settings: BodySettings) -> None:
        self.document, self.withheld = job.document, job.withheld
        self._as_of = job.as_of
        self.figures, self.cache, self.settings = figures, figures.cache, settings
        self.problems = Problems(job.document)
        self.work = Work(job, figures, settings.runners, self.problems)
        self.deferred: list[Callable[[], None]] = []
        """What is left to do once the whole tree stands."""
        self.prose: Callable[[str, int], Node] = lambda text, line: ""
        """A puzzle's own rules, from their Markdown. `body` sets it, since it takes a tree."""
        self._counts = Counter[str]()

    def pending(self, *times: datetime | None) -> datetime | None:
        """The last of some of the document's `reveals`, if that is still to come."""
        last = max(filter(None, times), default=None) if self.withheld else None
        return last if last and not (self._as_of and last <= self._as_of) else None

    def unique(self, name: str) -> str:
        """`name` the first time, then `name-2` and so on."""
        self._counts[name] += 1
        return name if self._counts[name] == 1 else f"{name}-{self._counts[name]}"

    def say(self, key: str, **values: Any) -> str:
        """One of the theme's words, as plain text."""
        return self.figures.theme.words.say(key, **values)

    def render(self, template: str, slots: list[Node] | None = None, **context: Any) -> Element:
        """A template of markup/, as a tree. `slots` are the nodes that the context stands for."""
        html = self.figures.theme.render(f"markup/{template}", context)
        return parse(html.strip(), slots or ())
