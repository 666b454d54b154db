"""Keep what the server shows in step with the sources."""

import time
from collections.abc import Generator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from generator.options import Options
from generator.preview.builder import Builder, Built, Sketch
from generator.preview.server import Server, View
from generator.preview.watch import Watcher

# In seconds. A build starts this long after a save, so that the sketch has the machine to itself.
DELAY = 0.05
# A save ends a build that has run this long, which may be stuck on what the save mends.
PATIENCE = 10
# A page keeps its old output this long, rather than go without any while quick code runs.
GRACE = 1
# More files than this at once are not an author's typing, and simply wait for the build.
MOST_SKETCHES = 10


class Follower:
    def __init__(self, options: Options, server: Server) -> None:
        self._options, self._server = options, server
        self._events: SimpleQueue[set[str] | tuple[Builder, Built | Sketch]] = SimpleQueue()
        self._building: Builder | None = None
        self._sketching: Builder | None = None
        """The last builder that succeeded, or else the first that can sketch at all."""
        self._saved: set[str] = set()
        """The files that have changed since the latest build began."""
        self._saved_at = 0.0
        self._sketches: dict[str, Sketch] = {}
        self._held: dict[str, Sketch] = {}
        """The sketches that wait for code. They are shown at `_release_at`, if a build is not."""
        self._release_at = 0.0
        self._last = Built([])

    def builds(self) -> Generator[Built, None, None]:
        """Build now, and again after each save. Close it, to end the processes."""
        with closing(Watcher(self._options.root, self._events.put)) as watcher:
            try:
                self._start_build()
                while True:
                    match self._next_event():
                        case set() as names:
                            self._saved |= names
                            self._saved_at = time.monotonic()
                            self._sketch(names)
                        case (builder, Sketch() as sketch) if builder is self._sketching:
                            self._receive(sketch)
                        case (builder, Built() as built) if builder is self._building:
                            watcher.add(built.read)
                            self._finish_build(builder, built)
                            yield built
            finally:
                for builder in filter(None, (self._building, self._sketching)):
                    builder.stop()

    def _next_event(self) -> set[str] | tuple[Builder, Built | Sketch]:
        """While it waits, it starts a build if one is due."""
        while True:
            now = time.monotonic()
            is_free = not self._building or now - self._building.began > PATIENCE
            if self._saved and is_free and now - self._saved_at >= DELAY:
                self._start_build()
            if self._held and now >= self._release_at:
                self._sketches, self._held = self._sketches | self._held, {}
                self._show()
            with suppress(Empty):
                return self._events.get(timeout=DELAY if self._saved or self._held else 0.5)

    def _receive(self, sketch: Sketch) -> None:
        shown = self._sketches.get(sketch.source)
        if sketch.waits and not (shown and shown.waits):
            self._release_at = self._release_at if self._held else time.monotonic() + GRACE
            self._held[sketch.source] = sketch
        else:
            self._held.pop(sketch.source, None)
            self._sketches[sketch.source] = sketch
            self._show()

    def _start_build(self) -> None:
        if self._building:
            self._building.stop()
        self._saved = set()
        self._building = Builder(self._options, lambda *reply: self._events.put(reply))

    def _finish_build(self, builder: Builder, built: Built) -> None:
        self._building = None
        if built.assets:
            # The folder now has every page, but for those that were saved during the build.
            self._sketches = {s: it for s, it in self._sketches.items() if s in self._saved}
            self._held = {s: it for s, it in self._held.items() if s in self._saved}
            self._last, self._sketching, finished = built, builder, self._sketching
            self._sketch(self._saved)
        else:
            self._last, finished = Built(built.problems, assets=self._last.assets), builder
            if built.can_sketch and not self._sketching:
                self._sketching, finished = builder, None
                self._sketch(self._saved)
        self._show()
        if finished:
            finished.stop()

    def _sketch(self, sources: set[str]) -> None:
        if self._sketching and len(sources) <= MOST_SKETCHES:
            for source in sources:
                self._sketching.sketch(source)

    def _show(self) -> None:
        last, pages = self._last, {it.url: it.content for it in self._sketches.values()}
        is_busy = self._building or self._saved
        running = {it.url for it in self._sketches.values() if it.waits and is_busy}
        problems = [*dict.fromkeys(last.problems)]
        self._server.show(View(problems, last.urls, last.assets, pages, running))
