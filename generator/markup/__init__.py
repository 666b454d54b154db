"""Markdown to HTML: one module for each addition, put in order here."""

import re
from functools import cache

from generator.errors import Problem, gather
from generator.figures.drawing import Figures
from generator.htmltext import cut_spoilers, slot_links
from generator.markup import blocks, callouts, footnotes, images, outline
from generator.markup.prose import Prose
from generator.markup.reveal import withhold
from generator.markup.scope import Scope
from generator.markup.tree import Tree, bare_tokens
from generator.model import Body, Document, Item
from generator.text import decode, key_line, too_deep

_prose = cache(Prose)


def render_body(figures: Figures, document: Document, withheld: bool) -> Body:
    scope = Scope(document, figures, withheld)
    body = Body()
    with gather(scope.problems, document.source):
        found: list[Problem] = []
        lines = decode(figures.cache.read(document.source), []).split("\n")
        text = "\n".join(lines[document.body_line - 1 :])
        scope.blocks = blocks.parse(text, document.body_line, found)
        scope.problems += (problem.at(document.source) for problem in found)
        try:
            _finish(scope, _html(scope, body), body)
        except RecursionError:
            _prose.cache_clear()
            raise too_deep(document.body_line) from None
    body.problems = scope.problems
    return body


def render_item(figures: Figures, gallery: Document, item: Item, withheld: bool) -> Body:
    """One page of a gallery: a figure and its thumbnail."""
    assert gallery.sweep
    scope = Scope(gallery, figures, withheld)
    body = Body()
    with scope.at(0):
        figure = scope.exhibit(gallery.sweep.exhibit, item.params, None, 0)
        _finish(scope, scope.frame(figure), body)
        id = f"thumb_{gallery.slug}_{item.slug}".replace(" ", "-")
        thumb = figures.draw(figure, ".thumb.html", id) or figures.draw(figure, ".html", id)
        body.thumb = cut_spoilers(thumb or "", lambda kind: "")
    for problem in scope.problems:
        if problem.file == gallery.source:
            problem = _in_front_matter(problem, figures, gallery, item)
        body.problems.append(problem)
    return body


def _in_front_matter(problem: Problem, figures: Figures, gallery: Document, item: Item) -> Problem:
    """Point at the key that the message names, or else name the item."""
    lines, named = gallery.lines, re.search(r'"(\w+)"', problem.message)
    if problem.message.startswith(("unknown exhibit", "the exhibit")):
        return problem._replace(line=lines["exhibit"])
    text = decode(figures.cache.read(gallery.source), [])
    if named and (line := key_line(text, named[1])):
        return problem._replace(line=line)
    message = problem.message if named else f"in {item.slug}: {problem.message}"
    return problem._replace(message=message, line=lines.get("each") or lines["items"])


def _html(scope: Scope, body: Body) -> str:
    prose = _prose()
    prose.start(scope)
    tree = Tree(scope, prose)
    html = bare_tokens(prose.finish(tree.root, lambda root: images.improve(scope, root)))
    html = html.replace("<table>\n<thead>", '<table tabindex="0">\n<thead>')  # it may scroll
    if tree.note_homes:
        html = footnotes.place(scope, html, tree.note_homes)
    html = callouts.link(scope, html, tree.slots)
    folds = [_fold(scope, block) for block in tree.spoilers]
    html = re.sub(r"\x0e(spoiler|end) (\d+)\x0f", lambda t: folds[int(t[2])][t[1] == "end"], html)
    html = outline.anchor_headings(html, body)
    outline.summarise(html, body)
    return re.sub("\x0eslot (\\d+)\x0f", lambda slot: str(tree.slots[int(slot[1])]), html)


def _fold(scope: Scope, block: blocks.Block) -> tuple[str, str]:
    """What goes before a spoiler and after it. The marks are added here, not left to the
    template, so that a site's own can't let a spoiler out."""
    title = block.text or block.info.capitalize()
    folded = scope.render("fold.html", kind=block.info, title=title, content="\x0e")
    before, _, after = folded.partition("\x0e")
    return f"<!--spoiler {block.info}-->{before}", f"{after}<!--/spoiler-->"


def _finish(scope: Scope, html: str, body: Body) -> None:
    body.sets_puzzle = scope.has_secrets or bool(re.search("<!--spoiler (?:solution|answer)", html))
    shown = withhold(scope, html)
    body.html, body.links = slot_links(shown.strip())
    body.downloads = {name: text for name, text in scope.downloads.items() if name in body.links}
    if scope.withheld:
        known = {*body.links, *scope.downloads}
        body.withheld_links = [link for link in slot_links(html)[1] if link not in known]
