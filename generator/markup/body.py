"""From a document's source to its Body: all that the rest of the build needs to know of it."""

import re
from html import escape
from itertools import takewhile
from urllib.parse import quote

from generator.content.keys import plain_heading
from generator.content.slugs import anchor
from generator.dom import links
from generator.dom.nodes import (
    Element,
    Node,
    Verbatim,
    View,
    elements,
    html_of,
    joined,
    lines_of,
    text_of,
    walk,
    whole,
)
from generator.errors import Problem, gather
from generator.figures.compute import Question
from generator.figures.drawing import Figures
from generator.markup import blocks, figures, guards, views
from generator.markup.cells import Cells
from generator.markup.fences import is_cell
from generator.markup.inline import Run
from generator.markup.nodes import Computed, Heading, Paragraph, is_solution
from generator.markup.scope import Scope
from generator.markup.tree import Tree
from generator.model import Body, BodySettings, Html, Job, Needs, TocEntry
from generator.text import decode, too_deep

SUMMARY_LENGTH = 280
FIGURE_LENGTH = 4_000
WORDS_A_MINUTE = 200


def render_body(exhibits: Figures, settings: BodySettings, job: Job) -> tuple[Body, Html, str]:
    """The last is the text for search, a paragraph to a line."""
    scope = Scope(job.document, exhibits, settings, job.withheld)
    body = Body(problems=scope.problems)
    with gather(scope.problems, job.document.source):
        text = decode(exhibits.cache.read(job.document.source), [])
        try:
            if not job.item and re.search(r"(?:```|~~~).*\b(?i:cell)\b", text):
                _run_cells(scope, text)
            tree = _item(scope, job, text, body) if job.item else _document(scope, text, body)
        except RecursionError:
            raise too_deep(job.document.body_line) from None
        if job.dead:
            _unlink(tree.root, set(job.dead))
        searched = _index(tree, body)
        if settings.playground:
            from generator.markup import playground

            body.playable = playground.mark(scope, tree.root)
        return body, _publish(scope, tree.root, job, body), searched
    return body, Html(), ""


def _run_cells(scope: Scope, text: str) -> None:
    """Build a tree only to learn its cells and values, as `cells` explains, and run them."""
    if any(map(is_cell, blocks.walk(blocks.parse(text, scope.document.body_line, [])))):
        scope.cells = Cells()
        rehearsal = Scope(scope.document, scope.figures, scope.settings, scope.withheld)
        rehearsal.cells = scope.cells
        _document(rehearsal, text, Body())
        scope.cells.run(scope)


def _document(scope: Scope, text: str, body: Body) -> Tree:
    document = scope.document
    found: list[Problem] = []
    parsed = blocks.parse(text, document.body_line, found, document.lenient)
    scope.problems += (problem.at(document.source) for problem in found)
    tree = Tree(scope, parsed)
    _title(tree, body)
    for step in scope.last:
        step()
    prose = list(walk(tree.root, views.words))
    _summarise(tree, prose, body)
    _anchor_headings(tree, prose, body)
    guards.check_front_matter(scope, parsed)
    if scope.withheld:
        guards.check_reveal(scope, parsed, tree.root)
    return tree


def _item(scope: Scope, job: Job, text: str, body: Body) -> Tree:
    """One page of a gallery: a figure and its thumbnail."""
    gallery, item = job.document, job.item
    assert gallery.sweep and item
    tree, line = Tree(scope, []), gallery.lines.get("each") or gallery.lines["items"]
    title = tree.phrase(item.title, line, tree.open)
    body.title, body.title_html = text_of(title, views.words), html_of(title)
    with scope.at(gallery.lines["exhibit"]):
        scope.figures.check_drawable(gallery.sweep.exhibit)
        before = len(scope.problems)
        # As if the whole source were a fence on line 0, so that a bad parameter gets its own line.
        with scope.at(0):
            question = Question("figure", gallery.sweep.exhibit, item.params, gallery.folder, text)
            node, result = figures.figure(scope, question, 0)
            tree.root.children.append(node)
            id = f"thumb_{gallery.slug}_{item.slug}".replace(" ", "-")
            body.thumb = figures.thumbnail(scope, result, id)
            body.booklet = figures.booklet(scope, result, id.replace("thumb", "booklet", 1))
            if scope.withheld and (early := set(item.shows) & set(result.secret_params)):
                advice = 'list the puzzles under "items", each with a title'
                scope.error(f'"{min(early)}" would show in a URL or a title early; {advice}', line)
        for index, problem in enumerate(scope.problems[before:], before):
            if problem.file == gallery.source and not problem.line:
                message = f"in {item.slug}: {problem.message}"
                scope.problems[index] = problem._replace(message=message, line=line)
    return tree


def _title(tree: Tree, body: Body) -> None:
    document = tree.scope.document
    if document.heading:
        line = max(document.body_line - 1, 1)
        run = Run(tree.formulas, tree.open, document.heading, line, markdown=False)
        title = Element("", run.nodes(plain_heading(run.marked)))
        tree.formulas.finish()
    else:
        title = tree.phrase(document.title, document.lines.get("title", 1), tree.open)
    body.title, body.title_html = text_of(title, views.words), html_of(title)


def _anchor_headings(tree: Tree, prose: list[Node], body: Body) -> None:
    """Give each heading an id and a link to itself, and list the open ones in `body.toc`."""
    used: dict[str, int] = {}
    in_the_open = {node for node in prose if isinstance(node, Heading)}
    for heading in tree.headings:
        text = text_of(heading, views.words)
        id = stem = anchor(text_of(heading, views.anchor_words)) or "section"
        while id in used:
            used[stem] += 1
            id = f"{stem}-{used[stem]}"
        used[id] = 0
        if heading in in_the_open and heading.tag in ("h1", "h2", "h3"):
            body.toc.append(TocEntry(int(heading.tag[1]), id, text))
        label = tree.scope.say("heading_link", heading=text)
        link = {"class": "anchor", "href": f"#{id}", "aria-label": label}
        heading.set({"id": id}).children.append(Element("a").set(link))


def _summarise(tree: Tree, prose: list[Node], body: Body) -> None:
    """`prose` is a walk through the tree's words."""
    document = tree.scope.document
    if document.summary:
        summary = tree.phrase(document.summary, document.lines["summary"], tree.open)
        body.summary = text_of(summary, views.words)
    elif any(map(_is_more, prose)):
        opening = walk(tree.root, lambda e: " " if isinstance(e, Heading) else views.words(e))
        body.summary = joined(takewhile(lambda node: not _is_more(node), opening))
    if not body.summary:
        paragraphs = (node for node in prose if isinstance(node, Paragraph))
        texts = (text_of(p, views.words) for p in paragraphs if p.start == "<p>")
        body.summary = next(filter(None, texts), "")
        if len(body.summary) > SUMMARY_LENGTH:
            body.summary = body.summary[:SUMMARY_LENGTH].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
    tree.lines = lines_of(prose)
    body.minutes = max(round(sum(line.count(" ") + 1 for line in tree.lines) / WORDS_A_MINUTE), 1)


def _index(tree: Tree, body: Body) -> str:
    """What search looks through: the prose, and the words of the open figures."""
    lines = list(tree.lines)
    for figure in elements(tree.root, views.unfolded) if tree.scope.has_figures else ():
        if isinstance(figure, Computed) and figure.drawing:
            said = dict.fromkeys(lines_of(walk(figure.drawing, views.words)))
            # A row of small numbers, as in a dice table, would match every search for one.
            worded = (line for line in said if re.search(r"[^\W\d]{2}|\d[\d,]{3}", line))
            lines.append("\n".join(worded)[:FIGURE_LENGTH])
    text = "\n".join(filter(None, lines))
    body.text_length = len(text)
    # static/js/search.js decides what a word is. This only saves it some repeats.
    body.words = " ".join(dict.fromkeys(w.strip('.,;:!?()"') for w in text.lower().split()))
    return text


def _is_more(node: Node) -> bool:
    return (
        isinstance(node, Verbatim) and node[:4] == "<!--" and node[4:-3].strip().lower() == "more"
    )


def _unlink(root: Element, dead: set[str]) -> None:
    """Put text in place of each dead link or image."""
    for element in elements(root):
        if element.line and dead.intersection(found := links.cut(element.start)[1::2]):
            attributes = element.attributes
            if element.tag == "img":
                element.children = [escape(attributes.get("alt") or found[0])]
            elif element.tag in views.UNREAD:
                element.children = []
            element.untag()
            if "id" in attributes:  # other links may lead here
                element.children.insert(0, Element("span").set({"id": attributes["id"]}))


def _publish(scope: Scope, root: Element, job: Job, body: Body) -> Html:
    """Write out the views, and list what the visible and the withheld parts each need."""
    body.sets_puzzle, body.written = scope.sets_puzzle, list(scope.written)
    body.written += scope.cells.written if scope.cells else []
    view: View = whole
    if scope.withheld:
        view = views.page(scope.render("withheld.html", reveal=scope.document.reveal))
        hidden = Element("", [*filter(is_solution, elements(root)), *scope.unseen])
        downloads: dict[str, bytes] = {}
        body.withheld = _needs(hidden, whole, downloads)
        for name in downloads:  # they will be made along with their links
            body.withheld.links.pop(name, None)
    html = Html(links.cut_tree(root, view))
    body.shown = _needs(root, view, body.downloads, anchors=False)
    body.downloads = {n: text for n, text in body.downloads.items() if n in body.shown.links}
    if job.in_feed:
        for_feed = views.feed(quote(scope.document.url), scope.say)
        html.feed = links.cut_tree(root, lambda e: _then(view(e), for_feed))
    return html


def _then(node: Node, view: View) -> Node:
    return node if isinstance(node, str) else view(node)


def _needs(root: Element, view: View, downloads: dict[str, bytes], anchors: bool = True) -> Needs:
    """Adds the figures' files to `downloads`. A page's own anchors are read off the whole page."""
    needs = Needs()
    for element in elements(root, view):
        if isinstance(element, Computed):
            downloads |= element.downloads
            needs.listed |= {element.listed: element.line} if element.listed else {}
        if "=" not in element.start:
            continue
        found = links.cut(element.start)[1::2]
        for name, value in links.notes(element.start) if anchors else ():
            (needs.ids if name == "id" else found).append(value)
        for link in found:
            needs.links.setdefault(link, []).extend([element.line] if element.line else [])
    return needs
