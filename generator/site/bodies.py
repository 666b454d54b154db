"""Render the bodies that the cache lacks, on every core if there are many."""

from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING

from generator.cache.memo import Cache
from generator.cache.workers import Workers, progress
from generator.model import Body, BodySettings, Html, Job
from generator.words import Words

if TYPE_CHECKING:
    from generator.figures.drawing import Figures

# A worker earns its start-up time only with about this many bodies to render.
JOBS_A_WORKER = 40


class Renderer:
    def __init__(self, cache: Cache, settings: BodySettings) -> None:
        self.cache = cache
        self.settings = settings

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

    def render(self, job: Job) -> Body:
        def compute() -> Body:
            body, html, text = self._render(job)
            body.html_key = self.cache.keep(html) if html.page else ""
            body.text_key = self.cache.keep(text) if text else ""
            return body

        return self.cache.memo(self.key(job), Body, compute)

    def prepare(self, job: Job) -> None:
        self.render(job)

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


def render_all(renderer: Renderer, jobs: list[Job], workers: Workers) -> list[Body]:
    cache = renderer.cache
    bodies = [cache.get(renderer.key(job), Body) for job in jobs]
    missing = [job for job, body in zip(jobs, bodies, strict=True) if body is None]
    is_shared = workers.is_worthwhile(len(missing), JOBS_A_WORKER)
    with closing(renderer), progress(len(missing), "Rendering", "page") as advance:
        if is_shared:  # This only fills the cache.
            missing.sort(key=lambda job: bool(job.item))  # posts first, as they may run code
            for _ in workers.share(Renderer.prepare, missing, renderer, renderer.settings):
                advance(1)
        for index, job in enumerate(jobs):
            if bodies[index] is None:
                bodies[index] = renderer.render(job)
                advance(not is_shared)
    return [body for body in bodies if body is not None]
