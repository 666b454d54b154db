"""A build: see whether there is anything to do, assemble the site, and publish it."""

from contextlib import closing

from generator.cache.lock import locked
from generator.cache.stamp import Stamp, code_salt, recall_files, record_files
from generator.cache.store import Store
from generator.errors import InputError, has_errors
from generator.options import Options, Report
from generator.site.publish import publish, refuse_sources


def build(options: Options) -> Report:
    """Raises InputError, with the warnings too, if the site has an error."""
    if options.output:
        refuse_sources(options.root, options.output)
    with locked(options.root), closing(Store(options.root / ".cache", options.clean)) as store:
        sources = recall_files(store, options.root)
        output = recall_files(store, options.output or options.root)
        salt = code_salt(sources)
        stamp = Stamp(options, salt, sources, output)
        if options.output and (report := stamp.recall(store)):
            return report

        from generator.cache.memo import Cache
        from generator.site.assemble import assemble

        cache = Cache(sources, store, salt)
        record, moved = {}, None
        try:
            site = assemble(cache, options)
            if has_errors(site.problems):
                raise InputError(*site.problems)
            pages = sum(path.endswith(".html") for path in site.outputs)
            is_ours = options.output == options.root / "build"
            written, removed = (
                publish(site.outputs, output, is_ours) if options.output else ([], [])
            )
            report = Report(site.problems, site.notes, pages, written, removed)
            moved = sources.moved()
            if options.output and not (moved or cache.is_provisional):
                record[stamp.key] = stamp.record(report, cache.trail.files, site.period)
            return report
        finally:
            record |= record_files(output, sources)
            cache.settle(sources.moved() if moved is None else moved)
            cache.added.update(record)
            store.save(cache.added, {stamp.key, *record, *cache.trail.keys})
