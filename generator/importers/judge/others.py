"""The old addresses that are no post's or page's: where each can lead, and which are left."""

import posixpath
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from string import digits

from generator.content.urls import file_of, tag_url
from generator.errors import Problem
from generator.importers.judge.built import BuiltSite
from generator.importers.judge.reading import GAP, triples, words_of
from generator.importers.new.addresses import OUR_PAGES
from generator.importers.old.blog import Blog, OldEntry

GROUPS = r"tags?|categor(?:y|ies)|topics?|labels?"
# The paths of lists that the archive can stand for.
ARCHIVES = re.compile(
    r"(?i)/(?:archives?|authors?|series|\d{4}(?:/\d\d?|/[a-z]{3}){0,2}|posts|blog|articles|index)$"
    rf"|/(?:authors?|series|archives?|{GROUPS})/[^/]+$|^$"
)
PAGE_NUMBER = re.compile(r"(?:/page)?[/_-]?\d+$")
THEME_FILE = re.compile(
    r"(?i)\.(s?css|less|m?js|map|woff2?|[ot]tf|eot|ico|webmanifest|xsl)$|(^|/)(theme|fonts?)/"
)
MOST_OWN_PHRASES = 30
"""A list has few that are not from the posts in it, or from the theme."""
MOST_NAMED = 3


class Leads:
    """Finds our page or feed for an old one. `matched` has the old address of each entry."""

    def __init__(self, blog: Blog, built: BuiltSite, matched: dict[OldEntry, str]) -> None:
        self.blog, self.built = blog, built
        self.entries = {url: entry for entry, url in matched.items() if not entry.draft}
        self.posts = {url: entry for url, entry in self.entries.items() if entry.kind == "post"}
        self.expected = dict(blog.redirects)

    def add_redirects(self) -> None:
        blog, built = self.blog, self.built
        blog.redirects = {old: new for old, new in self.expected.items() if old in built.files}
        for url in built.pages.keys() - {*self.entries, *blog.static, *blog.redirects}:
            if link := built.pages[url].redirect:
                target = built.target(link, url)
                if entry := self.entries.get(target):
                    entry.aliases = sorted({*entry.aliases, url})
                elif target in built.pages:
                    self._add(url, target if target in OUR_PAGES else self._list(target))
            elif url == "/puzzles/" or url not in OUR_PAGES:
                self._add(url, self._list(url))
        for url in built.feeds.keys() - {*blog.static, *blog.redirects}:
            self._add(url, self._feed(url))

    def _add(self, old: str, new: str) -> None:
        if new:
            self.blog.redirect(old, new)

    def _posts_among(self, links: Iterable[str], url: str) -> dict[str, OldEntry]:
        targets = (self.built.target(link, url) for link in links)
        return {target: self.posts[target] for target in targets if target in self.posts}

    def _list(self, url: str) -> str:
        page, path = self.built.pages[url], re.sub(r"/$|\.html?$", "", url)
        first = PAGE_NUMBER.sub("", path)
        if re.search(rf"(?i)/({GROUPS})$", first):
            return "/tags/"
        if re.search("(?i)/search$", path):
            return "/search/"
        if not (posts := self._posts_among(page.links, url)):
            is_blank = not page.passages and ARCHIVES.search(path)
            return self.expected.get(url, "/archive/" if is_blank else "")
        # A lost post may have a list's name, and link to its neighbours.
        known = (self.built.pages[each] for each in (*posts, "/") if each in self.built.pages)
        parts = (part for passage in page.passages for part in passage.own.split(GAP))
        prose = {each for part in parts if len(part) > 80 for each in _phrases(words_of(part))}
        if len(prose.difference(*(_phrases(each.words) for each in known))) > MOST_OWN_PHRASES:
            return ""
        forms = [path, first, *(path[:-n] for n in (1, 2) if path[-n:].isdigit())]
        if tag := _tag([posixpath.basename(form) for form in forms], posts.values()):
            return tag
        for form in forms:
            if ours := self.expected.get(f"{form}/") or self.expected.get(f"{form}.html"):
                return ours
        if re.search(rf"(?i)/({GROUPS})/", path):  # its name may be spelt in another alphabet
            named = [text for text, link in page.headings if not link] + page.titles
            if tag := _tag(
                [w for text in named for w in re.split(r"\s*[:|·»“”\"'#]\s*| - ", text)],
                posts.values(),
            ):
                return tag
        is_folder = any(post.startswith(f"{first}/") for post in posts)
        is_archive = is_folder or url == "/puzzles/" or any(map(ARCHIVES.search, forms))
        return "/archive/" if is_archive else ""

    def _feed(self, url: str) -> str:
        links = self.built.feeds[url]
        posts = self._posts_among(links, url)
        if links and not any(self.built.target(link, url) for link in links):
            return ""
        if any("#" in link for link in links) and "comment" in url:
            return ""
        names = [part.partition(".")[0] for part in reversed(url.split("/"))]
        # Unlike a page, a tag's feed has no sidebar, so each of its posts has the tag.
        tags = (_tag([name], [post]) for name in names for post in list(posts.values())[:1])
        for tag in filter(None, tags):
            if all(tag in map(tag_url, post.tags) for post in posts.values()):
                return f"{tag}feed.xml"
        return f"/{self.blog.feed}"


def _phrases(words: list[str]) -> set[tuple[str, ...]]:
    """Without digits at the ends of words, as a summary may join a footnote's mark to its word."""
    return triples([bare for word in words if (bare := word.rstrip(digits))])


def _tag(names: list[str], posts: Iterable[OldEntry]) -> str:
    """Our page for the tag of these posts that is spelt as the first name that fits any."""
    counts = Counter(tag for post in posts for tag in post.tags)
    for name in filter(None, map(_bare, names)):
        # C and C++ both fit "c".
        for tag in sorted(counts, key=lambda tag: (tag.casefold() != name, -counts[tag])):
            if name in (_bare(tag), _bare(tag_url(tag).removeprefix("/tags/"))):
                return tag_url(tag)
    return ""


def _bare(name: str) -> str:
    return "".join(words_of(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))))


def unserved(blog: Blog, built: BuiltSite, served: Container[str]) -> Iterator[Problem]:
    """A note for each old address that leads nowhere now, or one for many in a folder."""
    groups: dict[str, list[str]] = defaultdict(list)
    for url, name in built.files.items():
        if file_of(url) not in served:
            kind = "page" if url in built.pages else "feed" if url in built.feeds else "file"
            folder = f"/{name.partition('/')[0]}/" if "/" in name else "/"
            is_theme = kind == "file" and THEME_FILE.search(name)
            groups["styles, scripts and fonts" if is_theme else f"{kind}s in {folder}"].append(url)
    for what, urls in groups.items():
        if what.startswith("styles"):
            advice = "only the old theme needed them, unless a post has its own"
        elif what.startswith("file"):
            advice = "copy into static/ whatever should still be there"
        else:
            advice = "publish it again, or add it to [redirects] in site.toml"
        message = f"nothing is at {' or '.join(urls)} now"
        if len(urls) > MOST_NAMED:
            message = f"the new site lacks {len(urls):,} of the {what}, listed last in IMPORT.txt"
            blog.appendix += ("", f"The {what} that the new site lacks:", *urls)
        yield Problem(f"{message}; {advice}", built.files[urls[0]], 1, "warning")
