"""The old blog as each generator's reader describes it."""

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from typing import Any, Literal
from urllib.parse import unquote

from generator.content import settings
from generator.errors import InputError, Problem
from generator.importers.old import values
from generator.importers.old.folder import Folder
from generator.text import key_line

KEPT = "originals"
"""The folder of the new site that holds whatever was not wholly converted."""
HIDDEN = ("hidden", "private", "unlisted", "draft", "password", "encrypt")
MARKDOWN = (".md", ".markdown", ".mkd", ".mkdn", ".mkdown", ".mdown")


@dataclass(eq=False)
class OldEntry:
    """A post or a page."""

    source: str
    kind: Literal["post", "page"]
    text: str
    """The whole source, in which notes find their lines."""
    front: dict[str, Any]
    body: str
    url: str = ""
    """Its path from the site's root, not percent-encoded."""
    keeps_address: bool = True
    slug: str = ""
    title: str = ""
    date: datetime | None = None
    updated: datetime | None = None
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    id: str = ""
    language: str = ""
    image: str = ""
    draft: bool = False
    lenient: bool = False
    files: dict[str, str] = field(default_factory=dict)
    """The source of each file that goes beside it, by name."""
    members: list["OldEntry"] = field(default_factory=list)
    """The posts and pages that the old theme listed below its text."""
    leads_to: str = ""
    """Our list in place of the one that its layout put below its text."""
    target: str = ""
    """Its file in the new site."""
    was_shown: Callable[[str], bool] = lambda markdown: True
    """Whether its old page had this text. Without the built site, it is taken that it had."""

    @property
    def is_html(self) -> bool:
        return self.source.lower().endswith((".html", ".htm"))

    @property
    def is_out(self) -> bool:
        """Whether it is published now."""
        return not self.draft and not (self.date and self.date > datetime.now(UTC))

    def line_of(self, typed: str) -> int:
        """The line of the source on which some text first stands, or else 1."""
        start = re.split(r"[\n\x02]", typed.strip())[0]
        found = re.search(re.escape(start), self.text, re.IGNORECASE)
        return self.text.count("\n", 0, found.start() if found else 0) + 1


@dataclass
class Blog:
    generator: Literal["Jekyll", "Hugo", "Pelican"]
    folder: Folder
    config_file: str
    config: dict[str, Any]
    title: str = ""
    description: str = ""
    author: str = ""
    language: str = ""
    base_url: str = ""
    timezone: str = "UTC"
    zone: tzinfo = UTC
    per_page: str = ""
    logo: str = ""
    feed: str = "feed.xml"
    menu: list[tuple[str, str]] = field(default_factory=list)
    entries: list[OldEntry] = field(default_factory=list)
    static: dict[str, str] = field(default_factory=dict)
    """The source of each file that is published as it is, by its path from the root."""
    rewritten: dict[str, str] = field(default_factory=dict)
    """The text of the static files that are not exact copies, by source."""
    lists: dict[str, str] = field(default_factory=dict)
    """Our page for each path at which a link may expect one of the old blog's lists."""
    redirects: dict[str, str] = field(default_factory=dict)
    """Our page or feed for each list or feed that the old blog had, by path."""
    expand: Callable[[OldEntry], str] = lambda entry: entry.body
    """An entry's body with the generator's own tags turned into Markdown."""
    patterns: dict[str, str] = field(default_factory=dict)
    """The new site's [permalinks]."""
    remote_images: bool = False
    macros: dict[str, str] = field(default_factory=dict)
    notes: list[Problem] = field(default_factory=list)
    appendix: list[str] = field(default_factory=list)
    """In full, what some notes only count."""
    kept: set[str] = field(default_factory=set)

    def note(self, entry: OldEntry, message: str, at: int | str = 1) -> None:
        """Something to look at: on a line, or where some text first stands."""
        self.keep(entry.source, message, entry.line_of(at) if isinstance(at, str) else at)

    def keep(self, source: str, message: str, line: int = 1) -> None:
        """Leave a note about a source, and have it copied into KEPT."""
        self.kept.add(source)
        self.notes.append(Problem(message, source, line, "warning"))

    def leave_out(self, entry: OldEntry, what: str, at: int | str) -> str:
        """Note that some text is dropped, and give the nothing that takes its place."""
        self.note(entry, f"{what}; copy from {KEPT}/ whatever should be published", at)
        return ""

    def note_setting(self, key: str, message: str) -> None:
        text = self.config_file and self.folder.text(self.config_file)
        line = key_line(text.lower(), key.lower())
        self.notes.append(Problem(message, self.config_file, line, "warning"))

    def hold_back(self, entry: OldEntry, why: str, at: str = "") -> None:
        """Make a draft of something that the old blog did not call one."""
        if not entry.draft:
            entry.draft = True
            self.note(entry, f'{why}, so it is a draft; remove "draft: true" to publish it', at)

    def hold_back_if_hidden(self, entry: OldEntry, front: dict[str, Any]) -> None:
        """Heed the keys with which themes and plug-ins hide a page, whatever the generator."""
        front = {key.lower(): value for key, value in front.items()}
        for key in HIDDEN:
            if values.is_on(front.get(key)) or (key == "password" and front.get(key)):
                self.hold_back(entry, f'this has "{key}"', key)
        status = values.text(front.get("status")).lower()
        if values.is_off(front.get("published")) or status == "draft":
            entry.draft = True

    def redirect(self, old: str, new: str) -> None:
        self.lists[address(old)] = self.redirects[address(old)] = new

    def cannot_convert(self, source: str) -> None:
        advice = "rewrite it as Markdown in content/, perhaps with pandoc"
        self.keep(source, f"this is not Markdown, so it is only kept in {KEPT}/; {advice}")

    @contextmanager
    def reading(self, source: str) -> Iterator[None]:
        """A source that can't be read might be a draft, so it is kept aside, unpublished."""
        try:
            yield
        except InputError as error:
            problem = error.problems[0]
            advice = f"it is only kept in {KEPT}/, so mend it and import again"
            self.keep(source, f"{problem.message}; {advice}", problem.line or 1)

    def set_zone(self, name: str) -> None:
        try:
            self.zone, self.timezone = settings.zone(name or "UTC"), name or "UTC"
        except InputError as error:
            self.note_setting("timezone", f"dates were read as UTC: {error.problems[0].message}")

    def set_base_url(self, key: str, url: str) -> None:
        try:
            self.base_url = settings.base_url(f"https:{url}" if url[:2] == "//" else url)
        except InputError:
            self.base_url = ""
        if not self.base_url:
            advice = 'set "base_url" in site.toml, or there is no feed'
            self.note_setting(key, f"the site's full address is not given; {advice}")


def address(path: str) -> str:
    """A page's path in the form in which two are compared.

    >>> address("a//b/index.html"), address("/caf%C3%A9.html")
    ('/a/b/', '/café.html')
    """
    path = unicodedata.normalize("NFC", re.sub("/+", "/", f"/{unquote(path)}"))
    return re.sub(r"/index\.html$", "/", path)


def is_alphanumeric(character: str) -> bool:
    """As Jekyll and Hugo judge it for a slug. Unlike `str.isalnum`, it counts accents but not ½."""
    return unicodedata.category(character)[0] in "LM" or character.isdecimal()


def stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0]
