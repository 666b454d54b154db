"""Build a post's tree from its blocks.

Everything visible is built first, and the solutions only after it. Whatever is counted along the
way (equations, footnotes, figures, anchors) thus gives a solution the last numbers, so that the
visible ones say nothing about it.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from html import escape
from itertools import count
from math import inf
from xml.etree import ElementTree

from markupsafe import Markup

from generator.content.dates import parse_time
from generator.content.slugs import anchor
from generator.dom.nodes import Element, Node, Verbatim, html_of, text_of
from generator.dom.parser import DomParser, Sealed, slot
from generator.errors import InputError
from generator.markup import views
from generator.markup.code import callouts, listings, tabs
from generator.markup.code.listings import Listing
from generator.markup.code.tasks import Task
from generator.markup.fences import kinds
from generator.markup.inline import footnotes
from generator.markup.inline.formulas import Formulas, Written
from generator.markup.inline.run import Run, feed_raw
from generator.markup.nodes import Fold, Heading, Maths, Paragraph, Picture, PuzzleBlock
from generator.markup.state.region import Region
from generator.markup.state.scope import Scope
from generator.markup.syntax import prose, spans
from generator.markup.syntax.blocks import Block, label_of, parse, walk

ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\][ \t]*(?:\n|$)", re.IGNORECASE)
CHECKBOX = re.compile(r"\[([ xX])\][ \t]+")
Fence = Callable[[Formulas, Block, Region], Node | Task]


class Tree:
    def __init__(self, scope: Scope, blocks: list[Block], fence: Fence = kinds.render) -> None:
        self.scope, self._render_fence = scope, fence
        self.root = Element()
        defined = [*_definitions(blocks, everywhere=True)]
        self.open = Region(self.root, {key for key, _ in defined}, self._markdown)
        self.open.reveal = scope.pending(scope.document.reveal, *self._solution_dates(blocks))
        self.formulas = Formulas(scope)
        self.headings: list[Heading] = []
        """In the order in which they were built."""
        self._listings: list[Listing] = []
        self._regions: deque[Region] = deque()
        self._last: list[tuple[Region, list[Block]]] = []
        """Solutions and dated hints, on which nothing before them may depend."""
        self._note_numbers = count(1)
        self._uncited = {block.line: block.info for _, block in defined if block.kind == "note"}

        self._build(self.open, blocks)
        while self._last:
            self._last.sort(key=lambda each: each[0].due.timestamp() if each[0].due else -inf)
            self._build(*self._last.pop(0))
        self.formulas.finish()
        for line, label in self._uncited.items():
            scope.problems.warn(f"this footnote is left out, as no [^{label}] leads to it", line)

    def _build(self, region: Region, blocks: list[Block]) -> None:
        """The open part of the post, or one of `_last`, with the hints and puzzles inside it."""
        self._fill_region(region, blocks)
        while self._regions:
            footnotes.place(self.scope, self._regions.popleft(), self._note_numbers, self._note)
        for listing in self._listings:
            listings.draw(self.scope, listing)
        self._listings.clear()

    def _fill_region(self, region: Region, blocks: list[Block]) -> None:
        self._regions.append(region)
        for key, block in _definitions(blocks):
            # Of two with one label, the last link definition counts, but the first footnote.
            if block.kind == "definition" or key not in region.definitions:
                region.definitions[key] = block
        parser = Sealed(region.content) if region.outer else DomParser(region.content)
        self._add_all(parser, blocks, region)
        if isinstance(parser, Sealed):
            parser.seal()

    def _note(self, block: Block, region: Region) -> Element:
        region.notes = None
        self._uncited.pop(block.line, None)
        return self._add_all(DomParser(Element()), block.children, region)

    def _markdown(self, text: str, line: int, region: Region) -> Element:
        """Markdown that code has printed. Its fences lose their options, so none is run."""
        found = parse(text, 1, [])
        for block in walk(found):
            block.line = line
            block.info = block.info.partition(" ")[0] if block.kind == "fence" else block.info
        return self._add_all(Sealed(Element("div").set({"class": "result"})), found, region)

    def _add_all(
        self, parser: DomParser, blocks: list[Block], region: Region, tight: bool = False
    ) -> Element:
        for block in blocks:
            try:
                self._add(parser, block, region, tight)
            except InputError as error:
                self.scope.problems.record(error.problems, block.line)
            if not (tight and block is blocks[-1]):
                parser.add("\n")
        return parser.root

    def _add(self, parser: DomParser, block: Block, region: Region, tight: bool) -> None:
        match block.kind:
            case "table" if (table := prose.table(self._guard_bars(block.text))).tag == "table":
                parser.add(self._table(table, block.line, region))
            case "prose" | "table":
                self._paragraph(parser, block, region, tight)
            case "heading":
                heading = Heading(f"h{len(block.info)}", (), block.line)
                self.headings.append(heading)
                Run(self.formulas, region, block.text.strip(), block.line).fill(heading)
                parser.add(heading)
                region.notes = None
            case "rule":
                parser.add(Element("hr"))
            case "html":
                feed_raw(self.formulas, region, parser, block.text, block.line)
            case "maths":
                parser.add(self.formulas.add(Written(block.text, True, block.line, region)))
            case "fence":
                parser.add(self._fence(block, region))
            case "quote":
                quote = DomParser(_quote(self.scope, block))
                parser.add(self._add_all(quote, block.children, region))
            case "list":
                parser.add(self._list(block, region))
            case "tabs":
                self._add_all(inner := Sealed(Element()), block.children, region)
                inner.seal()
                parser.add(tabs.arrange(self.scope, block, inner.root))
            case "spoiler" if block.info == "puzzle":
                parser.add(self._sheet(block, region))
            case "spoiler":
                parser.add(self._fold(block, region, self.scope.document.reveal))

    def _fence(self, block: Block, region: Region) -> Node:
        node = self._render_fence(self.formulas, block, region)
        if isinstance(node, Task):
            self._listings += (node.starter, node.tests)
            region.notes = node.starter.notes
            return Element("", [node.drawn, "\n", self._fold(node.solution, region, region.reveal)])
        if isinstance(node, Listing) and node.hidden:
            node.children = node.results
        elif isinstance(node, Listing):
            self._listings.append(node)
            region.notes = node.notes
        return node

    def _paragraph(self, parser: DomParser, block: Block, region: Region, tight: bool) -> None:
        if not block.text:
            return
        paragraph = Paragraph("" if tight else "p", (), block.line)
        strays = Run(self.formulas, region, block.text, block.line).fill(paragraph)
        parser.add(paragraph)
        for tag in strays:  # as in "The answer is 4.</details>"
            parser.close(tag)
        if region.notes is not None and callouts.opener(paragraph):
            region.notes.append(paragraph)
            (parser.root if tight else paragraph).set({"class": "note"})
        if len(paragraph.children) == 1 and isinstance(only := paragraph.children[0], Picture):
            only.stand_alone()
            paragraph.untag()
        elif all(isinstance(child, Maths) or child == "\n" for child in paragraph.children):
            self.scope.deferred.append(lambda: _unwrap_display(paragraph))

    def _guard_bars(self, text: str) -> str:
        """Escape the bars in a table's maths, as in $|x|$, if they would make a row too long."""

        def bars(row: str) -> int:
            return len(re.findall(r"(?<!\\)\|", row.strip().strip("|")))

        def guard(span: re.Match[str]) -> str:
            is_maths = span.lastgroup in spans.FORMULAS
            return re.sub(r"(?<!\\)\|", r"\\|", span[0]) if is_maths else span[0]

        if "$" not in text and "\\" not in text:
            return text
        rows, pattern = text.split("\n"), spans.pattern(self.scope.settings.maths.brackets)
        return "\n".join(pattern.sub(guard, r) if bars(r) > bars(rows[1]) else r for r in rows)

    def _table(self, source: ElementTree.Element, line: int, region: Region) -> Element:
        def add(parent: Element, tag: str) -> Element:
            child = Element(tag)
            parent.children.append(child)
            child.end = Verbatim(f"</{tag}>\n")
            return child

        table = Element("table", ["\n"], line).set({"tabindex": "0"})  # it may scroll
        for part in source:
            section = add(table, part.tag)
            for cells in part:
                row = add(section, "tr")
                for cell in cells:
                    element = add(row, cell.tag)
                    if cell.attrib:
                        element.set(cell.attrib)
                    if (text := cell.text or "").isalnum():
                        element.children.append(text)
                    else:
                        Run(self.formulas, region, text, line, in_table=True).fill(element)
                line += 2 if part.tag == "thead" else 1
        return table

    def _list(self, block: Block, region: Region) -> Element:
        start = block.info[:-1]
        element = Element("ol" if start else "ul", ["\n"], block.line)
        if start and int(start) != 1:
            element.set({"start": str(int(start))})
        for item in block.children:
            entry = Element("li", (), item.line)
            first = item.children[0] if item.children else None
            if first and first.kind == "prose" and (box := CHECKBOX.match(first.text)):
                checked = "" if box[1] == " " else "checked "
                label = escape(self.scope.say("task_done" if checked else "task_to_do"))
                tag = f'<input type="checkbox" disabled {checked}aria-label="{label}">'
                first.text = f"{tag} {first.text[box.end() :]}"
                entry.set({"class": "task"})
            self._add_all(DomParser(entry), item.children, region, tight=not block.loose)
            element.children += (entry, "\n")
        return element

    def _solution_dates(self, blocks: list[Block], *outer: datetime | None) -> Iterator[datetime]:
        """All that the solutions among these blocks wait for, outside a puzzle of their own."""
        document = self.scope.document
        for block in blocks:
            kind = block.info if block.kind == "spoiler" else ""
            date = document.folds.get(block.dated) if kind else None
            if kind == "solution":
                yield from filter(None, (date or document.reveal, *outer))
            if kind != "puzzle":
                yield from self._solution_dates(block.children, date, *outer)

    def _inside(self, outer: Region, due: datetime | None, is_solution: bool) -> Region:
        in_solution = bool(due) if self.scope.withheld else is_solution or outer.in_solution
        region = Region(Element(), outer.labels, self._markdown, outer, in_solution, due)
        region.macros, region.reveal = outer.macros, None if is_solution else outer.reveal
        return region

    def _sheet(self, block: Block, outer: Region) -> PuzzleBlock:
        """If its solution has a date, its figures keep their own solutions until then."""
        scope, region = self.scope, self._inside(outer, outer.due, False)
        sheet = PuzzleBlock("", (), block.line)
        if dates := [*self._solution_dates(block.children)]:
            region.reveal = scope.pending(*dates)
        self._fill_region(region, block.children)

        def draw() -> None:
            slots: list[Node] = []
            title = self.phrase(block.text or scope.say("pencil_board_title"), block.line, region)
            sheet.title = text_of(title, views.words) if block.text else ""
            stem = anchor(text_of(title, views.anchor_words)) if block.text else ""
            sheet.id = scope.unique(f"puzzle_{stem}")
            with scope.problems.at(block.line):
                context = {"title": Markup(html_of(title)), "content": slot(slots, region.content)}
                sheet.children = [scope.render("puzzle.html", slots, id=sheet.id, **context)]

        scope.deferred.append(draw)
        return sheet

    def _fold(self, block: Block, outer: Region, usual: datetime | None) -> Fold:
        """A solution that has no date of its own appears at the `usual` time."""
        is_solution, date = block.info == "solution", self.scope.document.folds.get(block.dated)
        if block.title and not date:
            parse_time(block.title, UTC)  # which says what is wrong with it, if anything is
            raise InputError(f"a {block.info} that code has printed can't have a date")
        if date and (published := self.scope.document.date) and date < published:
            message = f"this {block.info}'s date is before the post's, so it is not withheld"
            self.scope.problems.warn(message, block.line)
        if not date and re.fullmatch(r"\{? *\d{4}-\d\d-\d\d[\d :]*\}?", block.text):
            message = f"this date is only a title; to withhold the {block.info}, write"
            self.scope.problems.warn(
                f'{message} {{reveal="{block.text.strip("{ }")}"}}', block.line
            )
        due = self.scope.pending(date or (usual if is_solution else None), outer.due)
        region = self._inside(outer, due, is_solution)
        fold = Fold(block.info, region.content, (), block.line)
        if is_solution or date:
            fold.due, region.macros = due, dict(outer.macros)
            self._last.append((region, block.children))
        else:
            self._fill_region(region, block.children)

        def draw() -> None:
            slots: list[Node] = []
            title: Node = escape(self.scope.say(f"fold_{block.info}"))
            if block.text:
                title = self.phrase(block.text, block.line, region)
            with self.scope.problems.at(block.line):
                content = slot(slots, region.content)
                context = {"kind": block.info, "title": Markup(html_of(title)), "content": content}
                fold.children = [self.scope.render("fold.html", slots, **context)]

        self.scope.deferred.append(draw)
        return fold

    def phrase(self, text: str, line: int, region: Region) -> Element:
        """Plain text that may hold maths and inline values. Call it once the tree is built."""
        run = Run(self.formulas, region, text, line, markdown=False)
        element = Element("", run.nodes(run.marked))
        self.formulas.finish()
        return element


def _definitions(
    blocks: list[Block], everywhere: bool = False
) -> Iterator[tuple[tuple[str, str], Block]]:
    """The link definitions and footnotes' texts, but those in spoilers only if `everywhere`."""
    for block in blocks:
        if block.kind in ("definition", "note"):
            yield (block.kind, label_of(block.info)), block
        if block.children and (everywhere or block.kind != "spoiler"):
            yield from _definitions(block.children, everywhere)


def _unwrap_display(paragraph: Paragraph) -> None:
    """Displayed maths needs no paragraph around it, and a macro's definition shows nothing."""
    formulas = [child for child in paragraph.children if isinstance(child, Maths)]
    if all('display="block"' in f.markup or not html_of(f) for f in formulas):
        paragraph.untag()


def _quote(scope: Scope, block: Block) -> Element:
    first = block.children[0] if block.children else None
    if not (first and first.kind == "prose" and (alert := ALERT.match(first.text))):
        return Element("blockquote", ["\n"], block.line)
    name = escape(scope.say(f"alert_{alert[1].lower()}"))
    title = Element("p", [name]).set({"class": "alert-title"})
    first.text, first.line = first.text[alert.end() :], first.line + 1
    element = Element("div", ["\n", title, "\n"], block.line)
    return element.set({"class": f"alert {alert[1].lower()}", "role": "note"})
