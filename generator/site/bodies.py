"""A document's body, from the cache or else from its Markdown."""

from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from generator.cache.workers import Maker
from generator.model import Body, BodySettings, Html, Job
from generator.words import Words

if TYPE_CHECKING:
    from generator.figures.drawing import Figures


class Renderer(Maker[Job, Body]):
    settings: BodySettings
    result, least, doing = Body, 40, ("Rendering", "page")

    @cached_property
    def figures(self) -> "Figures":
        from generator.figures.drawing import Figures

        settings = self.settings
        return Figures(self.cache, Words.remembered(self.cache, settings.language, settings.words))

    def close(self) -> None:
        if "figures" in vars(self):
            self.figures.close()

    def key(self, job: Job) -> str:
        document = job.document
        reveal = job.withheld and (document.reveal, document.folds, job.as_of)
        item = job.item and document.sweep and (document.sweep.exhibit, job.item)
        what = (document.source, document.url, item)
        return self.cache.key(
            "body", what, reveal, [*document.folds], job.in_feed, job.dead, self.settings
        )

    def compute(self, job: Job) -> Body:
        body, html, text = self._render(job)
        body.html_key = self.cache.keep(html) if html.page else ""
        body.text_key = self.cache.keep(text) if text else ""
        return body

    def is_quick(self, job: Job) -> bool:
        return bool(job.item)  # a post may run code

    def html(self, job: Job, body: Body) -> Html:
        if not body.html_key:
            return Html()
        with closing(self):
            return self.cache.get(body.html_key, Html) or self._render(job)[1]

    def text(self, job: Job, body: Body) -> str:
        if not body.text_key:
            return ""
        with closing(self):
            return self.cache.get(body.text_key, str) or self._render(job)[2]

    def _render(self, job: Job) -> tuple[Body, Html, str]:
        from generator.markup.body import render_body

        return render_body(self.figures, self.settings, job)
