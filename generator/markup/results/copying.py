"""Tell static/js/copy.js what a Python listing needs in order to run, besides itself.

It is read off the visible view, so a withheld solution has no say in it.
"""

import json
from html import escape
from typing import Any

from generator.cache.files import digest
from generator.dom.nodes import Element, elements
from generator.markup import views
from generator.markup.code.listings import Listing
from generator.markup.state.scope import Scope
from generator.usercode.languages import PYTHON


def mark(scope: Scope, root: Element) -> None:
    listings = (e for e in elements(root, views.page()) if isinstance(e, Listing))
    python = sorted((e for e in listings if e.language in PYTHON), key=lambda e: e.line)
    cells = [listing for listing in python if listing.kind == "cell"]
    beside = _mark_cells(scope, root, cells) if cells else {}
    for listing in python:
        codes = [each.to_copy or each.code for each in (*beside.get(listing, ()), listing)]
        if listing.frame and any("generator" in code for code in codes):
            _offer_library(scope, listing, listing.frame, codes)


def _mark_cells(scope: Scope, root: Element, cells: list[Listing]) -> dict[Listing, list[Listing]]:
    """Give each the script's type `CellRecipe`. Gives the cells that are copied with each."""
    from generator.playground.names import CellNames, names_of, needed

    unfolded = set(elements(root, views.without_folds))
    above: list[Listing] = []
    names: list[CellNames] = []
    beside = {}
    for cell in cells:
        slider = cell.options.slider
        own = names_of(f"{slider.assignment}\n{cell.code}" if slider else cell.code)
        # Copying must not give away a solution that merely uses the same names.
        shy = {n for n, e in enumerate(above) if e.hidden or (cell in unfolded) > (e in unfolded)}
        indexes = needed(own, names, shy)
        shown = [index for index in indexes if not above[index].hidden]
        beside[cell] = [above[index] for index in shown]
        first = [f"# {scope.say('copy_lacks')}"] if shown != indexes else []
        if any("display" in each.free for each in (own, *(names[index] for index in shown))):
            first.append("display = print")
        recipe: dict[str, Any] = {
            "cell": 0 if slider else len(above) + 1,
            "after": len(above),
            "needs": [index + 1 for index in shown],
            "first": first,
            "setting": slider.assignment if slider else "",
        }
        if cell.frame:
            data = json.dumps({key: value for key, value in recipe.items() if value})
            cell.frame.children.append(Element("span").set({"hidden": "", "data-recipe": data}))
        if not slider:
            above.append(cell)
            names.append(own)
    return beside


def _offer_library(scope: Scope, listing: Listing, frame: Element, codes: list[str]) -> None:
    """Say where `generator` is from: on the page if the import is shown, and in what is copied."""
    from generator.playground import library

    if not (modules := frozenset[str]().union(*map(library.modules_of, codes))):
        return
    note = Element("p", [escape(scope.say("library_note"), quote=False), " "])
    if content := library.archive(modules):
        name = f"code/generator-{digest(content)[:8]}.zip"
        listing.downloads[name] = content
        link = Element("a", [escape(scope.say("library_download"), quote=False)])
        note.children.append(link.set({"href": name}))
    else:
        note.children.append(escape(scope.say("library_install"), quote=False))
    hidden = {} if library.modules_of(listing.code) else {"hidden": ""}
    frame.children.append(note.set({"class": "library-note", **hidden}))
