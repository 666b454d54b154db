"""The subtitle and the cover picture that an old theme showed above a post's text."""

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from generator.content.keys import plain_heading
from generator.errors import Problem
from generator.importers.new.links import Relinker
from generator.importers.old import values
from generator.importers.old.blog import Blog, OldEntry

IMAGES = ("image", "cover", "featured_image", "cover-img", "share-img", "thumbnail", "images")
# Keys of front matter, less their hyphens and underscores. Every theme that has one shows it.
COVER = r"(cover|header|banner|hero|featured?)(image|img|photo)?|bigimg"
SUBTITLE = r"subtitle|subheading|subheadline|tagline"
# What some themes show, and others keep for lists and shared links.
SUMMARY = r"description|summary|excerpt|lead|abstract"
PATHS = ("path", "image", "src", "feature", "overlay_image", "url")


class Shown(NamedTuple):
    """Asks the old page whether it had some text, or a picture, beside the post's own."""

    text: Callable[[str], bool]
    picture: Callable[[str], bool]


def _given(entry: OldEntry, keys: str) -> list[object]:
    front = entry.front.items()
    return [value for key, value in front if re.fullmatch(keys, re.sub("[-_]", "", key.lower()))]


def _links(*given: object) -> list[str]:
    """The pictures among some values. Themes give a path, a list of them or a table."""
    found = (values.text(*values.texts(v), *map(values.table(v).get, PATHS)) for v in given)
    return [link for link in found if re.search(r"(?i)\.(png|jpe?g|gif|svg|webp|avif)$", link)]


def picture(links: Relinker, entry: OldEntry | None, *given: object) -> str:
    """The first that is a picture on the site."""
    return next(filter(None, (links.find(link, entry) for link in _links(*given))), "")


def subtitle(entry: OldEntry, shown: Shown | None) -> str:
    given = _given(entry, f"{SUBTITLE}|{SUMMARY}" if shown else SUBTITLE)
    texts = (plain_heading(values.plain(text)) for text in values.texts(given))
    return next((text for text in texts if not shown or shown.text(text)), "")


def cover(links: Relinker, entry: OldEntry, shown: Shown | None) -> str:
    """Its Markdown, unless the text has that picture already."""
    for value in entry.front.values() if shown else _given(entry, COVER):
        table = {key.lower(): item for key, item in values.table(value).items()}
        is_hidden = any(values.is_on(table.get(key)) for key in ("hidden", "hiddeninsingle"))
        for link in _links(value):
            if _is_in_text(entry, link) or not (shown.picture(link) if shown else not is_hidden):
                continue
            if found := links.find(link, entry) or (link if "//" in link else ""):
                alt = re.sub(r"[\[\]]", "", values.plain(values.text(table.get("alt"))))
                return links.convert(entry, f"![{alt}]({found.replace(' ', '%20')})")
            message = f'the cover picture "{link}" is not among the blog\'s files; add it by hand'
            links.blog.note(entry, message, link)
    return ""


def _is_in_text(entry: OldEntry, link: str) -> bool:
    name = re.escape(posixpath.basename(link).replace(" ", "%20"))
    return bool(re.search(rf"(?<![\w-]){name}", entry.body))


def add(entry: OldEntry, subtitle: str, cover: str) -> None:
    """Put them at the top of the text, below any heading that gives the title."""
    heading = re.match(r"# .*\n*", entry.body)
    start = heading.end() if heading else 0
    emphasised = subtitle and "*{}*".format(subtitle.replace("*", "\\*"))
    if emphasised or cover:
        parts = (entry.body[:start].rstrip(), emphasised, cover, entry.body[start:])
        entry.body = "\n\n".join(filter(None, parts))


def note_unsure(blog: Blog) -> None:
    """Without the old pages, say once that an `image` may have been a cover."""
    unsure = [e for e in blog.entries if e.image and not (e.draft or _is_in_text(e, e.image))]
    if unsure:
        others = f", as is that of {len(unsure) - 1:,} more" if unsure[1:] else ""
        message = (
            f"this picture is now only for shared links{others}; "
            "if the old theme showed it, add it to the text, or import with --published"
        )
        line = unsure[0].line_of(posixpath.basename(unsure[0].image))
        blog.notes.append(Problem(message, unsure[0].source, line, "warning"))
