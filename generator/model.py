"""The values that pass between the steps of a build. Templates see those in the second half."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct, field

from generator.errors import Problem

Kind = Literal["post", "page", "gallery"]
Word = str | dict[str, str]
"""One of the theme's words, or its plural forms."""


class Tag(Struct, frozen=True):
    name: str
    url: str


class Origin(Struct):
    """Where a gallery's `from` found a puzzle."""

    file: str
    line: int
    source: str
    """Its own part of the file, which starts at `line`."""
    genre: str
    number: int
    author: str


class Item(Struct):
    """One page of a gallery. `cell` holds its column and row headings, in a grid."""

    slug: str
    title: str
    params: dict[str, Any]
    cell: tuple[str, str] | None = None
    shows: list[str] = []
    """The parameters whose values are in its slug, its title or its headings."""
    origin: Origin | None = None
    """With one, `title` may be empty."""
    date: datetime | None = None
    reveal: datetime | None = None


class Sweep(Struct):
    """What a gallery's front matter asks for."""

    exhibit: str
    """Empty if its items come from a file, where each has its own genre."""
    items: list[Item]
    axes: list[str]
    cover: str
    """The slug of the item that stands for it, if one is named."""
    order: int


class Document(Struct, omit_defaults=True):
    """A Markdown source, less its body, which starts at `body_line`."""

    source: str
    kind: Kind
    url: str
    usual_url: str = ""
    """The URL that it would have with no [permalinks], by which other posts may name it."""
    title: str = ""
    heading: str = ""
    """The # heading that gave the title, as it was typed, if it may hold maths or a value."""
    date: datetime | None = None
    updated: datetime | None = None
    reveal: datetime | None = None
    may_date_folds: bool = False
    folds: dict[str, datetime] = {}
    """The dates of its hints and solutions, by each one's kind and its date as it is typed."""
    tags: list[Tag] = []
    summary: str = ""
    aliases: list[str] = []
    author: str = ""
    draft: bool = False
    difficulty: int | None = None
    extra: dict[str, Any] = {}
    sweep: Sweep | None = None
    puzzle_file: str = ""
    """What its `from` names, from the site's root, even if that has errors."""
    id: str = ""
    series: str = ""
    group: str = ""
    image: str = ""
    language: str = ""
    lenient: bool = False
    private: list[str] = []
    """Patterns for the files that are never published, from the post's folder."""
    lines: dict[str, int] = {}
    """The line of each key in the front matter."""
    body_line: int = 1
    problems: list[Problem] = []

    @property
    def reveals(self) -> list[datetime]:
        """Each time at which something that it withholds appears, in order."""
        if not (self.folds or self.reveal):  # asked many times of every document
            return []
        return sorted({*self.folds.values(), *filter(None, [self.reveal])})

    @property
    def last_solution(self) -> datetime | None:
        dates = (date for key, date in self.folds.items() if key.startswith("solution"))
        return max(filter(None, (self.reveal, *dates)), default=None)

    @property
    def folder(self) -> str:
        return self.source.rpartition("/")[0]

    @property
    def slug(self) -> str:
        return self.usual_url.rstrip("/").rpartition("/")[2]

    @property
    def home(self) -> str:
        """The URL of the folder for its files, its downloads and its items."""
        return self.url if self.url.endswith("/") else self.url.rpartition(".")[0] + "/"

    @property
    def is_bundle(self) -> bool:
        """Whether it is NAME/index.md, with a folder of its own."""
        return self.source.count("/") > 2 and self.source.lower().rsplit(".")[-2].endswith("/index")


class Job(Struct):
    """A body to render: a document's own, or that of one of a gallery's items."""

    document: Document
    item: Item | None
    withheld: bool
    """Whether any of its `reveals` is still to come."""
    as_of: datetime | None = None
    """If so, the last of them that has passed."""
    is_early: bool = False
    """Whether it is an item that is not due, and is only to be checked."""
    in_feed: bool = False
    dead: list[str] = []
    """For a lenient document: the links that were found to be dead, to be shown as text."""


class TocEntry(Struct):
    level: int
    id: str
    text: str


class Appearance(Struct, array_like=True):
    """A puzzle, or its solution, at one place in a body."""

    identity: list[str]
    """Digests, of which the same puzzle elsewhere shares one."""
    line: int
    has_solution: bool
    is_sure: bool
    """Whether its exhibit gave that identity, and so is known to set a puzzle."""
    is_example: bool = False
    """Whether it is shown solved beside a genre's rules, which no reveal withholds."""
    due: datetime | None = None
    """When its solution appears, if that is withheld."""


class Challenge(Struct, array_like=True):
    """A puzzle that a body sets. It has an `id` and a `title` if it is a `::: puzzle`."""

    id: str
    title: str
    kind: str
    level: int | None
    due: datetime | None = None
    """When its solution appears, if that is withheld."""


class Needs(Struct, omit_defaults=True):
    """What one part of a body, the visible or the withheld, asks of the site and offers it."""

    links: dict[str, list[int]] = {}
    """Each link as it was written, with its lines. One that a template made has none."""
    listed: dict[str, int] = {}
    """The files that its listings show, each with the line of one."""
    read: list[str] = []
    """The files of content/ and static/ that its code and its exhibits use."""
    mentions: list[str] = []
    """If it is withheld: what it points to in other ways than a link, as by a style's url()."""
    ids: list[str] = []
    dues: dict[str, datetime] = {}
    """If it is withheld: when each of its links appears, and each of its ids as "id NAME"."""
    has_puzzle: bool = False


class Playable(Struct):
    """What a body's Run buttons need besides Python: `files` beside the post, sent as `script`."""

    script: str
    files: list[str]


class Html(Struct):
    """A body as HTML, cut at its links as `dom.links.cut` does, for `articles` to resolve."""

    page: list[str] = []
    feed: list[str] = []
    """Empty unless it is in a feed."""


class Body(Struct, omit_defaults=True):
    """What is known of one tree. It depends on no other page, so it can be cached by itself."""

    html_key: str = ""
    """Where the cache has its Html, which most builds don't need to read."""
    visible: Needs = field(default_factory=Needs)
    withheld: Needs = field(default_factory=Needs)
    downloads: dict[str, bytes] = {}
    written: list[str] = []
    """The names of the files that its code wrote, none of which is published."""
    title: str = ""
    title_html: str = ""
    toc: list[TocEntry] = []
    summary: str = ""
    text_key: str = ""
    """Where the cache has the text that search looks through."""
    text_length: int = 0
    words: str = ""
    """Each word of that text once."""
    minutes: int = 1
    puzzles: list[Appearance] = []
    challenges: list[Challenge] = []
    due: datetime | None = None
    """When the last of its withheld solutions appears."""
    puzzle_files: list[str] = []
    """Before its reveal: the files that its puzzles were read from, which may hold solutions."""
    playable: Playable | None = None
    thumb: str = ""
    picture: str = ""
    """An SVG that stands alone, of its first open puzzle or else figure, with no solution."""
    booklet: list[str] = []
    """For a gallery's item that can be printed: its puzzle, solution, genre and rules."""
    problems: list[Problem] = []

    @property
    def sets_puzzle(self) -> bool:
        return self.visible.has_puzzle or self.withheld.has_puzzle


class MathsSettings(Struct):
    brackets: bool = False
    macros: dict[str, str] = {}


class BodySettings(Struct):
    """The only settings on which a body depends, so that changing another renders none again."""

    maths: MathsSettings
    playground: bool
    remote_images: bool
    runners: dict[str, list[str]]
    language: str
    words: dict[str, Word]


class Permalinks(Struct):
    post: str = ""
    page: str = ""


class MenuLink(Struct):
    title: str
    url: str


class Redirect(Struct):
    url: str
    line: int


class Site(Struct):
    title: str
    base_url: str = ""
    description: str = ""
    author: str = ""
    language: str = "en"
    timezone: str = "UTC"
    posts_per_page: int = 10
    menu: list[MenuLink] = []
    feed: str = "feed.xml"
    logo: str = ""
    scheme: Literal["", "light", "dark"] = ""
    cards: bool = False
    image: str = ""
    """The picture for a shared link to a page that has none of its own. The build sets it."""
    playground: bool = False
    remote_images: bool = False
    permalinks: Permalinks | None = None
    redirects: dict[str, Redirect] = {}
    runners: dict[str, list[str]] = {}
    maths: MathsSettings = field(default_factory=MathsSettings)
    words: dict[str, Word] = {}
    extra: dict[str, Any] = {}
    problems: list[Problem] = []


class Entry(Struct):
    """A post, page, gallery or gallery item, as templates see it."""

    url: str
    title: str
    title_html: str
    summary: str = ""
    date: datetime | None = None
    updated: datetime | None = None
    reveal: datetime | None = None
    withheld: bool = False
    tags: list[Tag] = []
    author: str = ""
    draft: bool = False
    difficulty: int | None = None
    minutes: int = 1
    thumb: str = ""
    id: str = ""
    series: str = ""
    image: str = ""
    language: str = ""
    extra: dict[str, Any] = {}
    group: str = ""
    sets_puzzle: bool = False
