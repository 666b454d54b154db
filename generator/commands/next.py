"""Print the next time at which the site changes by itself, or nothing if it never will.

A post, an item of a gallery, a hint and a solution may each have a time. Drafts don't count.

Example:
  puzzlesite next --now 2027-01-01
"""

from datetime import UTC, datetime

from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.commands._common import Parser
from generator.commands._site import site_root, time
from generator.content import settings
from generator.content.dates import parse_time
from generator.content.documents import read_documents
from generator.errors import InputError, has_errors
from generator.site import times


def main(argv: list[str]) -> None:
    parser = Parser("next", __doc__)
    parser.add_argument("--now", metavar="TIME", type=time, help="look on from this date or time")
    args = parser.parse_args(argv)
    cache = Cache(Files(site_root(args)))
    site = settings.read_site(cache)
    zone = settings.zone(site.timezone)
    documents = [each for each in read_documents(cache, site, []) if not each.draft]
    problems = [*site.problems, *(problem for each in documents for problem in each.problems)]
    if has_errors(problems):  # a date that can't be read may be the next
        raise InputError(*(problem for problem in problems if problem.severity == "error"))
    now = (parse_time(args.now, zone) if args.now else datetime.now(UTC)).astimezone(UTC)
    changes = times.changes(times.with_folds(cache, site, each) for each in documents)
    if later := [each.astimezone(UTC) for each in changes if each > now]:
        print(min(later).astimezone(zone).isoformat())
