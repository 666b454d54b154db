"""Mark the listings that a reader can run, for static/js/playground.js.

All of it is read off the visible view, so a withheld solution has no say in which listings get a
button, or in which files go with them.
"""

import json
import os
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from generator import limits
from generator.cache.files import digest_of, is_markdown
from generator.content.private import is_private
from generator.content.urls import sources_for
from generator.dom import links
from generator.dom.nodes import Element, elements
from generator.markup.code.listings import Listing
from generator.markup.code.tasks import Starter
from generator.markup.state.scope import Scope
from generator.markup.views import page
from generator.model import Playable
from generator.playground.names import names_of
from generator.playground.needs import Browser, lacks_names, parse
from generator.usercode.languages import PYTHON

LOADS = {
    "data-style": "css/playground.css",
    "data-script": "js/storage.js js/editor.js js/editor-markers.js js/python-worker.js"
    " js/python.js js/python/index.js js/playground.js",
}
# Files that would make the first Run slow, and that the standard library has little use for.
MEDIA = (".avif", ".gif", ".jpeg", ".jpg", ".mov", ".mp3", ".mp4", ".pdf", ".png", ".webm", ".webp")


def mark(scope: Scope, root: Element) -> Playable | None:
    """What the site must publish for the post's Run buttons, or None if it has none."""
    visible = list(elements(root, page()))
    listings = [e for e in visible if isinstance(e, Listing) and e.language in PYTHON]
    listings = [listing for listing in listings if listing.children or listing.hidden]  # drawn
    if not listings:
        return None
    files = _files(scope, visible)
    browser = Browser(scope.cache, scope.document.folder, files)
    programs = list(_programs(browser, sorted(listings, key=lambda listing: listing.line)))
    script = f"files-{digest_of(scope.document.url)[:12]}.js" if files else ""
    for listing, program in programs:
        name = program.get("name") or scope.unique(f"edit-{digest_of(listing.code)[:8]}")
        _attach(listing, {**program, "name": name, "code": listing.code, "files": script})
    return Playable(script, files) if programs else None


def _programs(browser: Browser, listings: list[Listing]) -> Iterator[tuple[Listing, Any]]:
    """The listings that can run, each with its own fields of the script's type `Program`."""

    def can_run(code: str, earlier: str = "") -> bool:
        return (tree := parse(code)) is not None and browser.can_run(tree, earlier)

    cells: list[str] = []
    is_unbroken = True  # a cell can run only if all those above it can
    for listing in listings:
        if listing.kind == "cell" and listing.options.slider:
            continue  # it runs once for each value, and later cells don't see it
        if listing.kind == "cell":
            is_unbroken &= not listing.hidden and can_run(listing.code, "".join(cells))
            cells.append(listing.code)
            if re.search(r"\b_\b", listing.code):  # the browser keeps no last value under that name
                names = names_of("\n".join(cells))
                is_unbroken &= "_" not in names.free - names.bound
            if is_unbroken:
                yield listing, {"cell": len(cells)}
        elif isinstance(listing, Starter):
            # Mending a syntax error may be the task.
            if can_run(listing.tests) and (can_run(listing.code) or not parse(listing.code)):
                yield listing, {"tests": listing.tests, "name": listing.name}
        elif listing.hidden or listing.kind == "task" or not listing.code.strip():
            continue
        # A prelude is a part of the file that the page doesn't show, so the file must be public.
        elif not listing.prelude or browser.has_file(listing.listed):
            code = f"{listing.prelude}\n{listing.code}"
            if can_run(code) and not lacks_names(code):
                args = listing.options.args
                given = f"\n__import__('sys').argv[1:] = {args!r}\n" if args else ""
                yield listing, {"prelude": listing.prelude + given, "quiet": listing.kind == "run"}


def _files(scope: Scope, visible: list[Element]) -> list[str]:
    """The files beside the post that site/copies publishes, as many as fit, smallest first."""
    document, cache = scope.document, scope.cache
    folder = document.folder + "/"
    if document.is_bundle and not scope.withheld:
        cache.depend(f"{folder}*")
        found = set(cache.files.beside(document.folder))
    else:
        written = (link for e in visible if "=" in e.start for link in links.targets(e.start))
        found = {name for link in written for name in sources_for(link, document)}
    sizes = []
    for name in (name for name in found if not is_private(name, document)):
        if name.startswith(folder) and not (is_markdown(name) or name.lower().endswith(MEDIA)):
            cache.depend(name)
            if os.path.isfile(path := cache.files.path(name)):
                sizes.append((os.path.getsize(path), name))
    sizes.sort()
    totals = accumulate(size for size, _ in sizes)
    return [name for _, name in sizes if next(totals) <= limits.PLAYGROUND_BYTES]


def _attach(listing: Listing, program: dict[str, Any]) -> None:
    """Put a hidden element just after the code, however the site's template has drawn it."""
    data = json.dumps({key: value for key, value in program.items() if value or key == "code"})
    marker = Element("div").set({"class": "playground", "hidden": "", "data-playground": data})
    marker.set(LOADS)
    drawn = listing.children[0]
    for parent in elements(drawn):
        if parent.tag == "table":  # its first <pre> may hold only line numbers
            break
        for index, child in enumerate(parent.children):
            if isinstance(child, Element) and child.tag == "pre":
                parent.children.insert(index + 1, marker)
                return
    listing.children[0] = Element("div", [Element("div", [drawn]), marker])
