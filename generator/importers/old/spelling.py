"""How the old generators spell an address, where that is not how Python or our site would."""

import re

from generator.importers.old.blog import Blog, OldEntry, address


def lower(text: str) -> str:
    """Letter by letter, as in Ruby and Go, which know nothing of a final sigma.

    >>> lower("ΦΩΣ"), "ΦΩΣ".lower()
    ('φωσ', 'φως')
    """
    return "".join(map(str.lower, text))


def doubt(blog: Blog, entry: OldEntry, why: str, at: str = "") -> None:
    """List an entry whose address may not be the one that it had."""
    entry.keeps_address = False
    if not entry.draft:
        blog.note(entry, f'{why}; if its address was not {entry.url}, correct its "permalink"', at)


def set_url(blog: Blog, entry: OldEntry, path: str) -> None:
    """`path` is the old page's place on disk. Ours have no loose accent, %20 or double space."""
    entry.url = address(" ".join(path.split()))
    if entry.url != re.sub(r"/+(index\.html$)?", "/", f"/{path}"):
        entry.keeps_address = False
        if not entry.draft:
            blog.note(entry, f"{path!a} cannot be an address here, so this is now at {entry.url!a}")
