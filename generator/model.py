"""The values that pass between the steps of a build. Templates see those in the second half."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from generator.errors import Problem

Kind = Literal["post", "page", "gallery"]


class Tag(Struct, frozen=True):
    name: str
    url: str


class Item(Struct):
    """One page of a gallery. `cell` holds its column and row headings, in a grid."""

    slug: str
    title: str
    params: dict[str, Any]
    cell: tuple[str, str] | None = None


class Sweep(Struct):
    """What a gallery's front matter asks for."""

    exhibit: str
    items: list[Item]
    axes: list[str]
    cover: str
    order: int


class Document(Struct, omit_defaults=True):
    """A Markdown source, less its body, which starts at `body_line`."""

    source: str
    kind: Kind
    url: str
    title: str = ""
    date: datetime | None = None
    updated: datetime | None = None
    reveal: datetime | None = None
    tags: list[Tag] = []
    summary: str = ""
    aliases: list[str] = []
    author: str = ""
    draft: bool = False
    difficulty: int | None = None
    extra: dict[str, Any] = {}
    sweep: Sweep | None = None
    lines: dict[str, int] = {}
    """The line of each key in the front matter."""
    body_line: int = 1
    problems: list[Problem] = []

    @property
    def folder(self) -> str:
        return self.source.rpartition("/")[0]

    @property
    def slug(self) -> str:
        return self.url.rstrip("/").rpartition("/")[2]

    @property
    def is_bundle(self) -> bool:
        """Whether it is NAME/index.md, with a folder of its own."""
        return self.source.count("/") > 2 and self.source.lower().rsplit(".")[-2].endswith("/index")


class Heading(Struct):
    level: int
    id: str
    text: str


class Body(Struct, omit_defaults=True):
    """A rendered body. Its links are numbered slots, which `htmltext.fill` fills."""

    html: str = ""
    links: list[str] = []
    withheld_links: list[str] = []
    downloads: dict[str, str] = {}
    toc: list[Heading] = []
    summary: str = ""
    words: str = ""
    minutes: int = 1
    sets_puzzle: bool = False
    thumb: str = ""
    problems: list[Problem] = []


class MenuLink(Struct):
    title: str
    url: str


class Site(Struct):
    title: str
    base_url: str = ""
    description: str = ""
    author: str = ""
    language: str = "en"
    timezone: str = "UTC"
    posts_per_page: int = 10
    menu: list[MenuLink] = []
    extra: dict[str, Any] = {}
    problems: list[Problem] = []


class Entry(Struct):
    """A post, page, gallery or gallery item, as templates see it."""

    url: str
    title: str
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
    extra: dict[str, Any] = {}
