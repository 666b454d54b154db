"""Write out a finished tree, and list the links and files that each part of it needs."""

from functools import cache
from html import escape
from urllib.parse import quote

from generator.dom import links
from generator.dom.nodes import Element, Node, View, elements, html_of, whole
from generator.markup import views
from generator.markup.code.listings import Listing
from generator.markup.nodes import Computed, is_puzzle, withheld_in
from generator.markup.state.scope import Scope
from generator.model import Body, Html, Job, Needs


def unlink(root: Element, dead: set[str]) -> None:
    """Put text in place of each dead link or image."""
    for element in elements(root):
        if element.line and dead.intersection(found := links.targets(element.start)):
            attributes = element.attributes
            if element.tag == "img":
                element.children = [escape(attributes.get("alt") or found[0])]
            elif element.tag in views.UNREAD:
                element.children = []
            element.untag()
            if "id" in attributes:  # other links may lead here
                element.children.insert(0, Element("span").set({"id": attributes["id"]}))


def publish(scope: Scope, root: Element, job: Job, body: Body) -> Html:
    """The HTML for the page and the feed. What each part needs goes in `body`."""
    body.written = [*scope.work.written, *(scope.work.cells.written if scope.work.cells else ())]
    body.puzzles, read = scope.work.puzzles, scope.work.read
    view: View = whole
    if scope.withheld:
        notice = cache(lambda kind, due: scope.render("withheld.html", reveal=due, kind=kind))
        view = views.page(lambda fold: notice(fold.kind, fold.due))
        body.puzzle_files = scope.work.puzzle_files
        later = withheld_in(root)
        hidden = Element("", [element for _, element in later])
        body.withheld, downloads = _needs(hidden, whole, with_notes=True)
        body.withheld.read += sorted(read[True])
        body.withheld.mentions = links.mentions(html_of(hidden))
        for due, element in sorted(later, key=lambda each: each[0], reverse=True):
            own, _ = _needs(Element("", [element]), views.page(on=due), with_notes=True)
            body.withheld.dues |= dict.fromkeys([*own.links, *(f"id {id}" for id in own.ids)], due)
        for name in downloads:  # these are not dead links, as the reveal will make their files
            body.withheld.links.pop(name, None)
    html = Html(links.cut_tree(root, view))
    # The visible part's anchors and scripts are read later, off the whole page.
    body.visible, downloads = _needs(root, view, with_notes=False)
    body.visible.read += sorted(read[False] if scope.withheld else read[False] | read[True])
    body.downloads = {name: data for name, data in downloads.items() if name in body.visible.links}
    if job.in_feed:
        for_feed = views.feed(quote(scope.document.url), scope.say)
        html.feed = links.cut_tree(root, lambda e: _then(view(e), for_feed))
    return html


def _then(node: Node, view: View) -> Node:
    return node if isinstance(node, str) else view(node)


def _needs(root: Element, view: View, with_notes: bool) -> tuple[Needs, dict[str, bytes]]:
    """What a view links to and lists, and the files that it offers. See `links.notes` for notes."""
    needs = Needs()
    downloads: dict[str, bytes] = {}
    for element in elements(root, view):
        if element.start in views.PLAIN:
            continue
        needs.has_puzzle |= is_puzzle(element)
        if isinstance(element, Computed):
            downloads |= element.downloads
            if element.listed and isinstance(element, Listing) and element.hidden:
                needs.read.append(element.listed)
            elif element.listed:
                needs.listed[element.listed] = element.line
        if "=" not in element.start:
            continue
        found = links.targets(element.start)
        for name, value in links.notes(element.start) if with_notes else ():
            (needs.ids if name == "id" else found).append(value)
        for link in found:
            needs.links.setdefault(link, []).extend([element.line] if element.line else [])
    return needs, downloads
