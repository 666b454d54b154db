"""Which files are published beside the pages: the theme's, the site's static ones, the posts'."""

from collections.abc import Iterable, Iterator

from generator.cache.files import Files, is_markdown
from generator.cache.memo import Cache
from generator.content.urls import file_of
from generator.errors import Problem
from generator.paths import THEME
from generator.site import photos
from generator.site.addresses import Addresses
from generator.site.articles import Article
from generator.site.publish import Output

OTHER_FORMATS = {
    **dict.fromkeys(("rst", "adoc", "org", "textile", "tex", "ipynb"), "convert it, as pandoc can"),
    **dict.fromkeys(("html", "htm"), "rename it to .md, or move it to static/"),
    **dict.fromkeys(("mdown", "mkd", "mkdn", "mdx", "qmd", "rmd"), "rename it to .md"),
}


def downloads(articles: list[Article]) -> Iterator[tuple[str, Output]]:
    for article in articles:
        for name, content in article.body.downloads.items():
            yield file_of(article.home + name), Output.of(article.document.source, content)


def candidates(
    files: Files,
    addresses: Addresses,
    articles: list[Article],
    linked: dict[str, str],
    withheld: set[str],
) -> dict[str, str]:
    """The URL of each file that is copied unless it is secret. `linked` has sources by URL."""
    static = theme_files(files) | {addresses.url_of(s): s for s in files.walk("static/")}
    urls = {source: url for url, source in (*static.items(), *linked.items())}
    # Until its reveal, a post's files are published only if something visible links them.
    open_bundles = {article.document.source for article in articles} - withheld
    for source in files.walk("content/") if addresses.bundles else ():
        bundle = addresses.bundle_of(source)
        if bundle and bundle.source in open_bundles and not is_markdown(source):
            urls[source] = addresses.url_of(source)
    return urls


def copies(
    cache: Cache, urls: dict[str, str], articles: list[Article], problems: list[Problem]
) -> Iterator[tuple[str, Output]]:
    """Copied files, and smaller pictures. `urls` has the URL of each source."""
    for source, url in urls.items():
        if not cache.files.fingerprint(source):
            problems.append(Problem("this file cannot be read; is it a broken link?", source, 1))
        yield url[1:], photos.original(cache, source, problems)
    wanted = {url: copy for article in articles for url, copy in article.links.smaller.items()}
    yield from photos.smaller(cache, wanted, problems)


def unpublished(
    files: Files, addresses: Addresses, articles: Iterable[Article]
) -> Iterator[Problem]:
    """Warn of what looks like a post or a page, but is not Markdown, and that nothing uses."""
    used: set[str] = set()
    for article in articles:
        used.update(article.links.files.values(), article.withheld_links.files.values())
        used.update(article.body.visible.listed, article.body.withheld.listed)
        used.update(article.body.visible.read, article.body.withheld.read)
    for source in files.walk("content/"):
        advice = OTHER_FORMATS.get(source.rpartition(".")[2].lower())
        is_idle = advice and source not in used and not addresses.bundle_of(source)
        if is_idle and source.startswith(("content/posts/", "content/pages/")):
            yield Problem(
                f"this is not published, as only Markdown is read; {advice}", source, 1, "warning"
            )


def theme_files(files: Files) -> dict[str, str]:
    """The source of each, by URL."""
    built_in = files.name(THEME / "static") + "/"
    return {"/" + source.removeprefix(built_in): source for source in files.walk(built_in)}
