"""From a document's source to its Body: all that the rest of the build needs to know of it."""

from functools import partial
from html import escape

import msgspec

from generator.content.keys import plain_heading
from generator.content.slugs import anchor
from generator.dom.nodes import Element, Node, html_of, lines_of, text_of, walk
from generator.errors import Problem, gather
from generator.figures.compute import Question, Result
from generator.figures.drawing import Figures
from generator.markup import rehearsal, rules, views
from generator.markup.fences import figures, kinds
from generator.markup.inline import images
from generator.markup.inline.run import Run
from generator.markup.nodes import Heading
from generator.markup.results import challenges, copying, guards, publishing, summaries
from generator.markup.state.cells import Cells
from generator.markup.state.scope import Scope
from generator.markup.syntax import blocks
from generator.markup.tree import Fence, Tree
from generator.model import Body, BodySettings, Html, Item, Job, Origin, TocEntry
from generator.text import decode, key_line, too_deep


def render_body(exhibits: Figures, settings: BodySettings, job: Job) -> tuple[Body, Html, str]:
    """Gives the body, its HTML, and its text for search, with a paragraph to a line."""
    scope = _scope(job, exhibits, settings)
    body = Body(problems=scope.problems)
    with gather(scope.problems, job.document.source):
        text = decode(exhibits.cache.read(job.document.source), [])
        try:
            lines: list[str] = []
            if job.item:
                root = _item(scope, job, text, body)
            else:
                _run_cells(scope, job, text)
                root, lines = _document(scope, text, body)
                _look_ahead(scope, job, text)
        except RecursionError:
            raise too_deep(job.document.body_line) from None
        if job.dead:
            publishing.unlink(root, set(job.dead))
        searched = summaries.index(scope, root, lines, body)
        body.challenges, body.due = challenges.challenges(scope, root), challenges.due(scope, root)
        body.picture = summaries.picture(root) if scope.work.has_figures else ""
        copying.mark(scope, root)
        if settings.playground:
            from generator.markup.results import playground

            body.playable = playground.mark(scope, root)
        return body, publishing.publish(scope, root, job, body), searched
    return body, Html(), ""


def _scope(job: Job, exhibits: Figures, settings: BodySettings) -> Scope:
    scope = Scope(job, exhibits, settings)
    scope.prose = partial(rules.prose, scope)
    return scope


def _look_ahead(scope: Scope, job: Job, text: str) -> None:
    """Find now what would fail on a day when some folds have appeared, and others have not."""
    for day in filter(scope.pending, job.document.reveals[:-1]):
        later = msgspec.structs.replace(job, as_of=day)
        trial = _scope(later, scope.figures, scope.settings)
        _run_cells(trial, later, text)
        _document(trial, text, Body())
        scope.problems += [each for each in trial.problems if each not in scope.problems]


def _run_cells(scope: Scope, job: Job, text: str) -> None:
    if rehearsal.has_cells(text, job.document.body_line):
        trial = Scope(job, scope.figures, scope.settings)
        cells = Cells(scope.cache, job.document.folder, scope.problems)
        trial.work.cells = scope.work.cells = cells
        _document(trial, text, Body(), rehearsal.fence)
        with scope.problems.at(job.document.body_line):  # a sketch goes on without their output
            cells.run(job.withheld)


def _document(
    scope: Scope, text: str, body: Body, fence: Fence = kinds.render
) -> tuple[Element, list[str]]:
    """Gives the tree of a post or a page, and its open prose, with a paragraph to a line."""
    document = scope.document
    found: list[Problem] = []
    parsed = blocks.parse(text, document.body_line, found, document.lenient)
    scope.problems += (problem.at(document.source) for problem in found)
    tree = Tree(scope, parsed, fence)
    _title(tree, body)
    for step in scope.deferred:
        step()
    prose = list(walk(tree.root, views.words))
    body.summary = summaries.summary(tree, prose)
    lines = lines_of(prose)
    body.minutes = summaries.minutes(lines)
    _anchor_headings(tree, prose, body)
    images.check_formats(scope, tree.root, text)
    guards.check_front_matter(scope, parsed, text)
    if scope.pending(document.last_solution):
        guards.check_reveal(scope, parsed, tree.root)
    return tree.root, lines


def _item(scope: Scope, job: Job, text: str, body: Body) -> Element:
    """One page of a gallery: a figure and its thumbnail."""
    gallery, item = job.document, job.item
    assert gallery.sweep and item
    if item.origin:
        return _from_file(scope, item, item.origin, body)
    tree, line = Tree(scope, []), gallery.lines.get("each") or gallery.lines["items"]
    _name(body, tree.phrase(item.title, line, tree.open))
    with scope.problems.at(gallery.lines["exhibit"]):
        scope.figures.check_drawable(gallery.sweep.exhibit)
        before = len(scope.problems)
        # As if the whole source were a fence on line 0, so that a bad parameter gets its own line.
        with scope.problems.at(0):
            question = Question("figure", gallery.sweep.exhibit, item.params, gallery.folder, text)
            result = _show(scope, tree, item, question, body)
            if scope.withheld and (early := set(item.shows) & set(result.secret_params)):
                advice = 'list the puzzles under "items", each with a title'
                message = f'"{min(early)}" would show in a URL or a title early; {advice}'
                scope.problems.error(message, line)
        # The items share one source, so a problem with no line must say which item it is in.
        for index, problem in enumerate(scope.problems[before:], before):
            if problem.file == gallery.source and not problem.line:
                message = f"in {item.slug}: {problem.message}"
                scope.problems[index] = problem._replace(message=message, line=line)
    return tree.root


def _from_file(scope: Scope, item: Item, origin: Origin, body: Body) -> Element:
    """Its problems count their lines within its own table, and then move to the puzzle file."""
    gallery, tree = scope.document, Tree(scope, [])
    title = item.title or scope.say("gallery_number", number=origin.number)
    if line := key_line(origin.source, "title"):
        _name(body, tree.phrase(title, line, tree.open))
    else:  # it came in a link or in another program's file, so it is plain text
        _name(body, Element("", [escape(title, quote=False)]))
    with scope.problems.at(key_line(origin.source, "genre")):
        scope.figures.check_drawable(origin.genre, "genre")
        with scope.problems.at(0):
            given, source = item.params, origin.source
            question = Question("figure", origin.genre, given, gallery.folder, source, bare=False)
            _show(scope, tree, item, question, body)
    for index, problem in enumerate(scope.problems):
        if problem.file == gallery.source:
            scope.problems[index] = problem._replace(file="").at(origin.file, origin.line)
    return tree.root


def _show(scope: Scope, tree: Tree, item: Item, question: Question, body: Body) -> Result:
    with scope.work.reading(in_solution=False):
        node, result = figures.figure(scope, question, tree.open, 0)
        tree.root.children.append(node)
        id = f"thumb_{scope.document.slug}_{item.slug}".replace(" ", "-")
        body.thumb = figures.thumbnail(scope, result, id)
        body.booklet = figures.booklet(scope, result, id.replace("thumb", "booklet", 1))
    return result


def _name(body: Body, title: Element) -> None:
    body.title, body.title_html = text_of(title, views.words), html_of(title)


def _title(tree: Tree, body: Body) -> None:
    document = tree.scope.document
    if document.heading:
        line = max(document.body_line - 1, 1)
        run = Run(tree.formulas, tree.open, document.heading, line, markdown=False)
        title = Element("", run.nodes(plain_heading(run.marked)))
        tree.formulas.finish()
    else:
        title = tree.phrase(document.title, document.lines.get("title", 1), tree.open)
    _name(body, title)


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
