"""A build: see whether there is anything to do, assemble the site, and publish it."""

import gc
import json
from contextlib import closing
from typing import TYPE_CHECKING

from generator.cache.files import Files
from generator.cache.manifest import spare_key, written_before
from generator.cache.stamp import Stamp, recall_files, record_files
from generator.cache.store import Store
from generator.errors import InputError, has_errors
from generator.options import Options, Report
from generator.site.publish import publish, refuse_leftovers, refuse_sources

if TYPE_CHECKING:
    from generator.cache.memo import Cache
    from generator.site.assemble import Assembly


def build(options: Options) -> Report:
    """Raises InputError, with the warnings too, if the site has an error."""
    return Build(options).run()


class Build:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.read: dict[str, str] = {}
        """After `run`: the fingerprint of each file that it read, even if it then failed."""
        self.site: Assembly | None = None
        """After `run`: the site, if it was assembled, even with errors."""
        self._record: dict[str, bytes] = {}

    def run(self, even_if_unchanged: bool = False) -> Report:
        # A build makes many objects and few cycles, so Python need seldom search for those.
        gc.set_threshold(150_000)
        options = self.options
        if options.output:
            refuse_sources(options.root, options.output)
        with closing(Store(options.root / ".cache", options.clean)) as store:
            stamp = Stamp(options, store)
            if options.output and not even_if_unchanged and (report := stamp.recall(store)):
                return report
            store.close()  # or the build that has the lock could not write to it

            from generator.cache.lock import locked

            with locked(options.root) as has_waited:
                return self._rebuild(store, Stamp(options, store) if has_waited else stamp)

    def _rebuild(self, store: Store, stamp: Stamp) -> Report:
        from generator.cache.memo import Cache

        sources, output = stamp.sources, recall_files(store, stamp.folder)
        cache = Cache(sources, store, stamp.salt)
        self.read, moved = cache.trail.files, None
        try:
            site, report = self._make(cache, output)
            moved = sources.moved()
            if self.options.output and not (moved or cache.is_provisional):
                self._record[stamp.key] = stamp.record(report, self.read, site.period, output)
            return report
        finally:
            # What was worked out is worth keeping, even for a site with an error.
            self._record |= record_files(output, sources)
            cache.settle(sources.moved() if moved is None else moved)
            cache.added.update(self._record)
            live = {stamp.key, spare_key(output), *self._record, *cache.trail.keys}
            store.save(cache.added, live)

    def _make(self, cache: "Cache", output: Files) -> tuple["Assembly", Report]:
        from generator.site.assemble import assemble

        site = self.site = assemble(cache, self.options)
        if has_errors(site.problems):
            raise InputError(*site.problems)
        pages = sum(path.endswith(".html") for path in site.outputs)
        if not self.options.output:
            return site, Report(site.problems, site.notes, pages, [], [])
        old = written_before(output, cache.store)
        if not old and site.holds_back:
            refuse_leftovers(site.outputs, output)
        is_ours = output.root == self.options.root / "build"
        written, removed = publish(site.outputs, output, old, is_ours)
        spare = {path: file.fingerprint for path, file in site.outputs.items()}
        self._record[spare_key(output)] = json.dumps(spare).encode()
        return site, Report(site.problems, site.notes, pages, written, removed)
