"""The files that are published as they are: the theme's, the site's static ones, and the posts'."""

from pathlib import Path

from generator.cache.files import Files
from generator.content.documents import is_markdown
from generator.errors import Problem
from generator.paths import THEME
from generator.site.addresses import Addresses
from generator.site.articles import Article
from generator.site.publish import Output


def copies(
    files: Files, addresses: Addresses, articles: list[Article], linked: dict[str, str]
) -> dict[str, str]:
    """The URL of each, by source. `linked` has the source of each URL that is linked."""
    built_in = files.name(THEME / "static") + "/"
    static = {"/" + source.removeprefix(built_in): source for source in files.walk(built_in)}
    static |= {addresses.url_of(source): source for source in files.walk("static/")}
    urls = {source: url for url, source in (*static.items(), *linked.items())}
    # Until its reveal, a post's files are published only if something visible links them.
    open_bundles = {article.document.source for article in articles if not article.entry.withheld}
    for source in files.walk("content/") if addresses.bundles else ():
        bundle = addresses.bundle_of(source)
        if bundle and bundle.source in open_bundles and not is_markdown(source):
            urls[source] = addresses.url_of(source)
    return urls


def copy(files: Files, source: str, problems: list[Problem]) -> Output:
    if not files.fingerprint(source):
        problems.append(Problem("this file cannot be read; is it a broken link?", source, 1))
    return Output(source, files.fingerprint(source), Path(files.path(source)))
