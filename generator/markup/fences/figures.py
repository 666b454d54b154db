"""An exhibit in a post: its drawing, its folds, and its downloads."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from markupsafe import escape

from generator.dom.nodes import Element, Node, elements, html_of, text_of, whole
from generator.dom.parser import parse, slot
from generator.figures.catalogue import own_files
from generator.figures.compute import Question, Result
from generator.markup.nodes import Computed, Fold, solutions_in
from generator.markup.state.region import Region
from generator.markup.state.scope import Scope
from generator.markup.views import without_folds, without_solutions
from generator.templating import is_solution_kind


def figure(
    scope: Scope, question: Question, region: Region, line: int, seconds: float | None = None
) -> tuple[Computed, Result]:
    """The node for a figure, and what its exhibit gave."""
    result, stem = scope.work.figure(question, seconds), scope.unique(question.name)
    scope.problems.record(result.problems, line)
    node = _framed(scope, result, stem, line, region.reveal)
    if result.has_secrets or solutions_in(node):
        due = scope.pending(region.due, region.reveal)
        scope.work.shows(result.identity, line, not result.lacks_solution, due)
    if result.file and (region.due or region.reveal):
        scope.work.puzzle_files.append(result.file)
    if result.example:
        scope.work.shows_example(result.example, line)
    if region.reveal and result.has_secrets:
        result = scope.work.figure(question._replace(wants="withheld figure"), seconds)
        node, revealed = _framed(scope, result, stem, line, region.reveal), node
        node.revealed, node.due = revealed, scope.pending(region.due, region.reveal)
    return node, result


def thumbnail(scope: Scope, result: Result, id: str) -> str:
    drawn = _draw(scope, result, ".thumb.html", id) or _draw(scope, result, ".html", id)
    return html_of(drawn or "", without_folds)


def booklet(scope: Scope, result: Result, id: str) -> list[str]:
    """For a printed gallery: a puzzle's HTML, its solution's, and its genre's name and rules."""
    drawn = _draw(scope, result, ".booklet.html", id)
    if not (drawn and drawn.children):
        return []
    folds = solutions_in(drawn)
    back = "" if scope.withheld else "".join(html_of(fold.content) for fold in folds)
    rules = next((e for e in elements(drawn, without_folds) if e.has_class("booklet-rules")), None)
    front = html_of(drawn, lambda e: "" if e is rules else without_folds(e))
    genre = rules.attributes.get("data-genre", "") if rules else ""
    return [front, back, genre, text_of(rules or "", without_folds)]


def _draw(scope: Scope, result: Result, suffix: str, id: str, line: int = 0) -> Element | None:
    """A template's drawing. Each call that it makes to `spoiler` becomes a Fold."""
    slots: list[Node] = []

    def fold(kind: str, html: str, around: Callable[[str], str]) -> str:
        content = parse(html, slots)
        drawn = parse(around(slot(slots, content)), slots)
        return slot(slots, Fold("solution" if is_solution_kind(kind) else kind, content, [drawn]))

    def prose(text: str) -> str:
        return slot(slots, scope.prose(text, line))

    html = scope.figures.draw(result, suffix, id, fold, prose)
    return None if html is None else parse(html, slots)


def _framed(
    scope: Scope, result: Result, stem: str, line: int, reveal: datetime | None
) -> Computed:
    """The drawing inside figure.html, which links to its downloads. `reveal` is still to come."""
    drawing = _draw(scope, result, ".html", f"figure_{stem}", line)
    assert drawing
    svg = _draw(scope, result, ".svg", "figure")
    files = _files(result, html_of(svg or "", without_solutions if reveal else whole))
    links = {kind: f"downloads/{stem}.{kind}" for kind in files}
    if result.name in own_files(scope.cache):
        for table in elements(drawing):  # the built-in exhibits style their own
            if table.start == "<table>":
                table.set({"class": "plain"})
    slots: list[Node] = []
    context = {"name": result.name, "drawing": slot(slots, drawing), "downloads": links}
    frame = scope.render("figure.html", slots, **context)
    node = Computed([frame], line)
    node.has_secrets, node.drawing = result.has_secrets, drawing
    node.name, node.level = result.name, str(result.data.get("level"))
    node.picture = _picture(scope, result, drawing, svg)
    node.downloads = {links[kind]: content for kind, content in files.items()}

    folds = solutions_in(drawing)
    for fold in folds:
        fold.due = reveal
    if folds and not (reveal and _is_blanked(result, drawing)):
        # The data holds the solution, so it is offered only inside the fold.
        offer = Computed(_take_links(frame, drawing, set(node.downloads)), line)
        offer.downloads, node.downloads = node.downloads, {}
        folds[-1].content.children.append(offer)
    return node


def _picture(scope: Scope, result: Result, drawing: Element, svg: Element | None) -> str:
    """For a card. The SVG of a site's own puzzle may draw its solution without folding it."""
    if result.is_genre or result.name not in own_files(scope.cache):
        svg = svg or _draw(scope, result, ".thumb.html", "figure")
    elif svg and (result.has_secrets or solutions_in(drawing)) and not solutions_in(svg):
        return ""
    return html_of(svg or "", without_folds)


def _files(result: Result, svg: str) -> dict[str, bytes]:
    """The content of each download that a figure has, by file extension."""
    texts = result.downloads()
    texts["svg"] = svg and f"{svg}\n"
    return {kind: text.encode() for kind, text in texts.items() if text}


def _is_blanked(result: Result, drawing: Element) -> bool:
    """Whether the exhibit's SPOILERS took out of its data all that its solution would show."""
    everything = html_of(drawing)
    visible = html_of(drawing, without_solutions)
    values = set(_leaves(result.data))
    return result.has_secrets and not any(v in everything and v not in visible for v in values)


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _leaves(item)
    elif value is not None:
        yield str(escape(value))


def _take_links(frame: Element, drawing: Element, urls: set[str]) -> list[Node]:
    """Take out of a figure's frame the parts that link to `urls`, whatever its template."""
    taken: list[Node] = []
    for child in list(frame.children):
        if isinstance(child, str) or child is drawing:
            continue
        inside = list(elements(child, lambda e: Element() if e is drawing else e))
        if any(e.attributes.get("href") in urls for e in inside):
            if drawing in elements(child):
                taken += _take_links(child, drawing, urls)
            else:
                frame.children.remove(child)
                taken.append(child)
    return taken
