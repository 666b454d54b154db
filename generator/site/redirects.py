"""The site's [redirects]: old addresses of lists and feeds."""

from collections.abc import Container, Iterator

from generator.content import settings
from generator.content.urls import file_of
from generator.errors import Problem
from generator.model import Site
from generator.site.pages import Page, leading_to

# Every site has these lists, even empty, so an old blog's own page there may take their place.
SPARE_LISTS = ("/puzzles/", "/galleries/")


def with_redirects(
    site: Site, pages: list[Page], files: Container[str], problems: list[Problem]
) -> Iterator[Page]:
    """The pages, and then the redirects whose addresses no page or static file has."""
    by_url = {page.url: page for page in pages}
    replaced = site.redirects.keys() & SPARE_LISTS
    yield from (page for page in pages if page.url not in replaced)
    taken = {url.casefold() for url in by_url.keys() - replaced}
    for old, redirect in site.redirects.items():
        new = redirect.url
        is_feed = settings.is_feed(site.feed, new)
        if old.casefold() in taken or f"static/{file_of(old)}" in files:
            continue
        if not (page := by_url.get(new)):
            if site.base_url or not is_feed:
                message = f'[redirects] leads "{old}" to "{new}", which is no page or feed here'
                problems.append(Problem(message, settings.FILE, redirect.line))
        elif is_feed:  # a feed reader follows no redirect that a static page can give
            yield page._replace(url=old, listed=False)
        else:
            yield leading_to(page, old, as_copy=old in replaced)
