"""Render the bodies that the cache lacks, on every core if there are many."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.cache.store import Store
from generator.model import Body, BodySettings, Html, Job
from generator.words import Words

if TYPE_CHECKING:
    from generator.figures.drawing import Figures

# A worker earns its start-up time only with about this many bodies to render.
JOBS_A_WORKER = 40
BATCH = 10


class Renderer:
    def __init__(self, cache: Cache, settings: BodySettings) -> None:
        self.cache = cache
        self.settings = settings

    @cached_property
    def figures(self) -> "Figures":
        from generator.figures.drawing import Figures

        figures = Figures(self.cache)
        figures.theme.words = Words.remembered(
            self.cache, self.settings.language, self.settings.words
        )
        return figures

    def close(self) -> None:
        if "figures" in vars(self):
            self.figures.close()

    def key(self, job: Job) -> str:
        document = job.document
        reveal = job.withheld and document.reveal
        item = job.item and document.sweep and (document.sweep.exhibit, job.item)
        return self.cache.key(
            "body",
            document.source,
            document.url,
            item,
            reveal,
            job.in_feed,
            job.dead,
            self.settings,
        )

    def render(self, job: Job) -> Body:
        def compute() -> Body:
            body, html = self._render(job)
            if html.page:
                body.html = self.cache.key("html", html)
                self.cache.memo(body.html, Html, lambda: html)
            return body

        return self.cache.memo(self.key(job), Body, compute)

    def html(self, job: Job, body: Body) -> Html:
        if not body.html:
            return Html()
        with closing(self):
            return self.cache.get(body.html, Html) or self._render(job)[1]

    def _render(self, job: Job) -> tuple[Body, Html]:
        from generator.markup.body import render_body

        return render_body(self.figures, self.settings, job)


def render_all(renderer: Renderer, jobs: list[Job]) -> list[Body]:
    cache = renderer.cache
    bodies = [cache.get(renderer.key(job), Body) for job in jobs]
    missing = [job for job, body in zip(jobs, bodies, strict=True) if body is None]
    workers = min(cores(), len(missing) // JOBS_A_WORKER, 32)
    with closing(renderer), progress(len(missing), "Rendering", "page") as advance:
        if workers > 1:
            _fill_cache(renderer, missing, workers, advance)
        for index, job in enumerate(jobs):
            if bodies[index] is None:
                bodies[index] = renderer.render(job)
                advance(workers <= 1)
    return [body for body in bodies if body is not None]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def progress(total: int, doing: str, unit: str) -> Iterator[Callable[[int], object]]:
    if total < 2 or not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # its thread would be forked
    with tqdm(total=total, desc=doing, unit=unit, delay=0.5, leave=False) as bar:
        yield bar.update


def _fill_cache(
    renderer: Renderer, jobs: list[Job], workers: int, advance: Callable[[int], object]
) -> None:
    """This process is one of the workers, and starts from the far end.

    They only fill the cache. Whatever they fail to do is done again afterwards, and reported.
    """
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    batches = [jobs[start : start + BATCH] for start in range(0, len(jobs), BATCH)]
    cache = renderer.cache
    shared = (cache.files, cache.store.folder, cache.store.fresh, cache.salt, renderer.settings)
    try:
        with ProcessPoolExecutor(workers - 1, initializer=_start_worker, initargs=shared) as pool:
            waiting = deque((batch, pool.submit(_work, batch)) for batch in batches)
            while waiting:
                if not waiting[0][1].done() and waiting[-1][1].cancel():
                    batch, _ = waiting.pop()
                    for job in batch:
                        renderer.render(job)
                else:
                    batch, future = waiting.popleft()
                    cache.added.update(future.result())
                advance(len(batch))
    except (BrokenExecutor, OSError, NotImplementedError):
        pass


_worker: Renderer


def _start_worker(
    files: Files, folder: Path | None, fresh: bool, salt: str, settings: BodySettings
) -> None:
    import multiprocessing
    import signal
    import threading

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _worker
    threading.Thread(target=leave_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    sys.set_int_max_str_digits(0)
    _worker = Renderer(Cache(files, Store(folder, fresh), salt), settings)


def _work(jobs: list[Job]) -> dict[str, bytes]:
    for job in jobs:
        _worker.render(job)
    added, _worker.cache.added = _worker.cache.added, {}
    return added
