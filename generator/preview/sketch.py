"""One document's page, made again from its source and from what the last build knew of the rest.

A sketch takes no longer on a large site than on a small one, as it leaves out all that involves
other pages: lists, feeds, search, pictures and the link check. The build that follows does those.
"""

from contextlib import closing, suppress
from importlib import import_module

from generator.cache.files import is_markdown
from generator.cache.workers import Workers
from generator.content.documents import DocumentReader
from generator.errors import InputError, has_errors
from generator.site.articles import jobs_for, make_articles
from generator.site.assemble import Assembly
from generator.site.pages import Page, with_article
from generator.site.times import with_folds
from generator.usercode import process

# A build that found every body in the cache has not loaded these.
NEEDED = ("generator.markup.body", "generator.content.keys", "yaml")
NO_NEIGHBOURS = {"previous": None, "next": None, "series": ()}


class Sketcher:
    """It runs none of the author's code, so no exhibit or cell can hold it up."""

    def __init__(self, site: Assembly, early: bool) -> None:
        self._site, self._early = site, early
        self._pages = {
            page.article.document.source: page
            for page in site.pages
            if page.article and page.listed and not page.article.item and page.url != "/"
        }
        site.layout.cache.store.is_alone = False
        process.forbid()

    def warm_up(self) -> None:
        for module in NEEDED:
            import_module(module)
        if self._pages:
            self.sketch(next(iter(self._pages)))

    def sketch(self, source: str) -> tuple[str, bytes, bool] | None:
        """Its URL, its content, and whether that lacks the output of code which is yet to run.

        None if it has an error, or has moved. A new post is sketched only if it waits for code.
        """
        known = self._pages.get(source)
        if not (known or (source.startswith("content/posts/") and is_markdown(source))):
            return None
        layout, sources = self._site.layout, self._site.sources
        cache, site = layout.cache, sources.site
        cache.files.forget(source)
        with closing(cache.store), suppress(InputError):
            document = with_folds(cache, site, DocumentReader(cache, site).make(source))
            page = known or Page(document.url, "post.html", NO_NEIGHBOURS)
            is_taken = not known and document.url in sources.addresses.urls
            if is_taken or document.url != page.url or has_errors(document.problems):
                return None
            # The rest of a gallery's jobs are for its items.
            jobs = jobs_for([document], site, sources.now, self._early, self._site.forgiven)[:1]
            [article] = make_articles(Workers(cache), site, jobs, sources.addresses, sources.now)
            # Any other error may only come of the missing output. The build will tell.
            body = article.body
            waits = any(process.NOT_RUN in problem.message for problem in body.problems)
            if body.html_key if waits else known and not has_errors(body.problems):
                return page.url, layout.render(with_article(page, article))[0], waits
        return None
