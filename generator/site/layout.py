"""Put a page through its template, and make its links relative."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote

import msgspec

from generator.cache.files import digest
from generator.cache.memo import Cache
from generator.cache.spool import Spool
from generator.cache.workers import Workers
from generator.content.urls import absolute, relative, split
from generator.dom.links import rewrite
from generator.errors import InputError, Problem
from generator.model import Site
from generator.site.pages import Page
from generator.site.scripts import Scripts
from generator.words import Words

if TYPE_CHECKING:
    from generator.templating import Theme

PAGES_A_WORKER = 150
PAGES_IN_HAND = 2000  # each with its HTML in memory
WORDS_SCRIPT = "/js/words.js"


class Rendered(msgspec.Struct, array_like=True):
    """What is remembered of a page. Its text is made again only if the output lacks it."""

    fingerprint: str = ""
    links: list[str] = []
    ids: list[str] = []
    problems: list[Problem] = []


class Layout:
    """`index` is what follows the slash in a link to a folder."""

    def __init__(self, cache: Cache, site: Site, index: str) -> None:
        self.cache = cache
        self.site = site
        self.index = index
        self._shared = cache.key(site, index)
        self.words = Words.remembered(cache, site.language, site.words)
        self._scripts = Scripts(cache, self.words)
        self._contents = Spool()

    @cached_property
    def theme(self) -> "Theme":
        from generator.templating import Theme

        return Theme(self.cache, self.words)

    def check_templates(self) -> list[Problem]:
        key = self.cache.key("templates")
        checked = self.cache.memo(key, Rendered, lambda: Rendered(problems=self.theme.check()))
        return checked.problems

    def pages(self, pages: list[Page], workers: Workers) -> list[Rendered]:
        """What is known of each page. Those that the cache lacks are made now."""
        keys = [self.cache.key("page", self._shared, p.url, p.template, p.context) for p in pages]
        known = [self.cache.get(key, Rendered) for key in keys]
        missing = [(key, page) for key, page, it in zip(keys, pages, known, strict=True) if not it]
        is_shared = workers.is_worthwhile(len(missing), PAGES_A_WORKER)
        for start in range(0, len(missing), PAGES_IN_HAND) if is_shared else ():
            # An article can't be sent to a worker, and only a withheld one's page needs it.
            sendable = [
                (key, page._replace(context=page.context | page.late(), article=None, late=dict))
                for key, page in missing[start : start + PAGES_IN_HAND]
                if not _is_withheld(page)
            ]
            for _, made in workers.share(Layout._made, sendable, self, self.site, self.index):
                self._contents.update(made)
        for index, (key, page) in enumerate(zip(keys, pages, strict=True)):
            if not known[index]:
                known[index], made = self._made((key, page))
                self._contents.update(made)
        return [rendered for rendered in known if rendered]

    def content(self, page: Page, rendered: Rendered) -> bytes:
        return self._contents.get(rendered.fingerprint) or self.render(page)[0]

    def _made(self, keyed: tuple[str, Page]) -> tuple[Rendered, dict[str, bytes]]:
        """What is known of a page, and its content by fingerprint, if it had to be rendered."""
        (key, page), made = keyed, dict[str, bytes]()

        def compute() -> Rendered:
            try:
                content, rendered = self.render(page)
            except InputError as error:
                return Rendered(problems=error.problems)
            made[rendered.fingerprint] = content
            return rendered

        return self.cache.memo(key, Rendered, compute), made

    def render(self, page: Page) -> tuple[bytes, Rendered]:
        links: dict[str, None] = {}
        noted: dict[str, dict[str, None]] = {"id": {}, "data-style": {}, "data-script": {}}

        def link(target: str) -> str:
            links[target] = None
            return target if target[0] in "#?" else self.href(target, page)

        def note(attribute: str, value: str) -> None:
            noted[attribute][value] = None

        def on_spoiler(kind: str, html: str, around: Callable[[str], str]) -> str:
            from generator.templating import is_solution_kind

            return "" if _is_withheld(page) and is_solution_kind(kind) else around(html)

        context = {
            "site": self.site,
            "url": page.original or page.url,
            "href": lambda target: self.href(target, page),
            **page.context,
            **page.late(),
        }
        text = self.theme.render(page.template, context, on_spoiler)
        if not page.template.endswith(".xml"):
            text = rewrite(text, link, note)
        head = ""
        # A script that a template loads by itself may not be deferred, so nor may its helpers be.
        own = [target for target in links if target.endswith(".js")]
        early, loaded = self._scripts.needs(*own)
        late, deferred = self._scripts.needs(*noted["data-script"])
        if loaded or deferred:
            keys = loaded | deferred | self._scripts.needs(WORDS_SCRIPT)[1]
            words = msgspec.json.encode(self.words.for_scripts(keys)).replace(b"<", b"\\u003c")
            head = f'<script type="application/json" id="words_">{words.decode()}</script>\n'
            head += f'<script{"" if loaded else " defer"} src="{link(WORDS_SCRIPT)}"></script>\n'
        for helper in dict.fromkeys(each for each in early + late if each not in own):
            noted["data-script"].pop(helper, None)
            head += f'<script{"" if helper in early else " defer"} src="{link(helper)}"></script>\n'
        for file in noted["data-style"]:
            head += f'<link rel="stylesheet" href="{escape(link(file))}">\n'
        for file in noted["data-script"]:
            head += f'<script defer src="{escape(link(file))}"></script>\n'
        # A base template says where they go, or else they go last in the head.
        text = text.replace("</head>", "<!--needs--></head>", "<!--needs-->" not in text)
        content = text.replace("<!--needs-->", head, 1).encode()
        return content, Rendered(digest(content), list(links), list(noted["id"]))

    def href(self, target: str, page: Page) -> str:
        if not target.startswith("/"):
            path, rest = split(target)
            target = quote(absolute(path, page.url)) + rest
        # A host may serve these at another depth than their own.
        if (page.url == "/404.html" or page.original) and self.site.base_url:
            return self.site.base_url + relative(target, "/", "").removeprefix("./")
        return relative(target, page.url, self.index)


def _is_withheld(page: Page) -> bool:
    return bool(page.article and page.article.entry.withheld)
