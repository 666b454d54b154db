"""The steps in which the built site judges: before the text is converted, and after the build."""

import re
from collections import Counter
from functools import partial
from urllib.parse import quote

from generator.dom.links import EXTERNAL
from generator.errors import InputError, Problem
from generator.importers.judge import others
from generator.importers.judge.built import BuiltSite
from generator.importers.judge.losses import Comparison, picture_key, shows
from generator.importers.judge.matching import match
from generator.importers.judge.reading import read_html, words_of
from generator.importers.new.headers import Shown
from generator.importers.old.blog import Blog, OldEntry
from generator.site.assemble import Assembly

MOST_QUOTED, LONGEST_QUOTE = 4, 100
MOST_REPEATS = 3
"""What more pages than this lack is said once."""


class Judge:
    """Gives each of the blog's entries its real address, and its lists their redirects."""

    def __init__(self, blog: Blog, built: BuiltSite) -> None:
        self.blog, self.built = blog, built
        built.base_url = blog.base_url
        self.urls = match(blog, built)
        self._refuse_outer_folder()
        ids = {
            built.target(link, url): id
            for url in sorted(built.feeds, key=lambda url: url == f"/{blog.feed}")
            for link, id in built.feeds[url].items()
            if "#" not in link and not re.match(r"https?://(localhost|127\.0\.0\.1|0\.0\.0\.0)", id)
        }
        for entry in blog.entries:
            if url := self.urls.get(entry):
                self._place(entry, url, ids.get(url, ""))
            else:
                blog.hold_back(entry, "the published site has no page for this")
        others.Leads(blog, built, self.urls).add_redirects()
        pages = {entry: built.pages[url] for entry, url in self.urls.items()}
        self.comparison = Comparison(blog, pages, built.pages.get("/"))

    def _refuse_outer_folder(self) -> None:
        """Or every address would gain that folder's name."""
        tops = {url.removesuffix(entry.url) for entry, url in self.urls.items()}
        if len(tops) == 1 and f"{min(tops)}/" in self.built.pages and "/" not in self.built.pages:
            root = self.built.folder.root
            raise InputError(f"{root} has no index.html; did you mean {root}{min(tops)}?")

    def _place(self, entry: OldEntry, url: str, id: str) -> None:
        if entry.draft:
            message = f"this is a draft, but the published site has it at {url}"
            self.blog.note(entry, f'{message}; remove "draft: true" to publish it')
        # Its address is no longer in doubt, so the advice on mending it goes.
        notes = self.blog.notes
        notes[:] = (n for n in notes if n.file != entry.source or '"permalink"' not in n.message)
        entry.id = id or _moved_id(entry.id, quote(entry.url), quote(url))
        entry.url, entry.keeps_address = url, True
        entry.was_shown = partial(shows, self.built.pages[url])

    def shown(self, entry: OldEntry) -> Shown | None:
        """What stood around the entry's text on its old page, if it had one."""
        if entry not in self.urls:
            return None
        around = self.comparison.zones[entry].around
        texts = {"".join(words_of(passage.text)) for passage in around}
        texts -= {"".join(words_of(entry.title)), ""}
        pictures = {picture_key(link) for passage in around for link in passage.own_pictures}
        return Shown(
            lambda text: "".join(words_of(text)) in texts,
            lambda link: picture_key(link) in pictures,
        )

    def compare(self, site: Assembly) -> list[Problem]:
        """Note what each new page lacks. Gives the problems that are placed in the built site."""
        pages = {page.url: page for page in site.pages}
        losses = {}
        for entry, url in self.urls.items():
            page = pages.get(entry.url) if entry.target and entry.is_out else None
            if page and page.article and not self.built.pages[url].redirect:
                new = read_html(f"<h1>{page.article.entry.title_html}</h1>{page.article.html}")
                passages, pictures = self.comparison.lost(entry, new)
                # A picture that was missing then is no loss.
                there = [p for p in pictures if EXTERNAL.match(p) or self.built.target(p, url)]
                losses[entry] = [f'"{text}"' for text in passages] + [
                    f"the picture {p}" for p in there
                ]
        self._note(losses)
        return [*self.built.folder.skipped, *others.unserved(self.blog, self.built, site.outputs)]

    def _note(self, losses: dict[OldEntry, list[str]]) -> None:
        counts = Counter(loss for lost in losses.values() for loss in lost)
        said: set[str] = set()
        for entry, lost in losses.items():
            if not (lost := [loss for loss in lost if loss not in said]):
                continue
            common = {loss for loss in lost if counts[loss] > MOST_REPEATS}
            said |= common
            whole = [
                loss + f" (as do {counts[loss] - 1:,} other pages)" * (loss in common)
                for loss in lost
            ]
            brief = [
                loss if len(loss) <= LONGEST_QUOTE else f"{loss[:60]} … {loss[-35:]}"
                for loss in whole[:MOST_QUOTED]
            ]
            message = f"the new page lacks {', '.join(brief)}"
            if brief != whole:
                more = f" and {len(whole) - len(brief):,} more" * (len(whole) > len(brief))
                message += f"{more}; the end of IMPORT.txt has it all"
                self.blog.appendix += ("", f"What {entry.url} lacks:", *whole)
            self.blog.note(entry, message, lost[0].strip('"').removeprefix("the picture ")[:30])


def _moved_id(id: str, expected: str, real: str) -> str:
    """The id of a post that is too old for the feed, which was made from its address.

    >>> _moved_id("tag:a/b/", "/b/", "/c.html"), _moved_id("tag:a/b", "/b/", "/c.html")
    ('tag:a/c.html', 'tag:a/c')
    """
    for ending in ("", r"/$|\.html$"):
        before, after = re.sub(ending, "", expected), re.sub(ending, "", real)
        if id.endswith(before) and not id.endswith(after):
            return id.removesuffix(before) + after
    return id
