"""A `::: tabs`: a tab for each listing, which also holds all that follows it up to the next."""

from collections import Counter
from html import escape

from generator.dom.nodes import Element, Node, elements, html_of
from generator.dom.parser import slot
from generator.markup import views
from generator.markup.code import highlight
from generator.markup.code.listings import Listing
from generator.markup.code.tasks import Starter
from generator.markup.nodes import Computed
from generator.markup.state.scope import Scope
from generator.markup.syntax.blocks import Block

# Where Pygments' name for a language is not the one that readers know.
RENAMED = {"Perl6": "Raku", "Python 2.x": "Python 2", "Text only": ""}


def arrange(scope: Scope, block: Block, content: Element) -> Element:
    """`content` is what the block holds, built as it would be outside one."""
    above, warn = Element(), scope.problems.warn
    panels: dict[Listing, Element] = {}
    panel = above
    for node in content.children:
        if listing := _listing_of(node):
            panel = panels[listing] = Element()
        panel.children.append(node)
    if not panels:
        warn('this "::: tabs" has no listing of its own to make a tab of', block.line)
        return content
    if block.text:
        warn('"::: tabs" takes no title; name a tab on its listing, as title="..."', block.line)
    if html_of(above).strip():
        message = "this is in no tab, as a tab starts at its listing; move it below one"
        warn(f'{message}, or above "::: tabs"', block.children[0].line)
    if len(panels) > 1:
        _check_notes(scope, [*panels][-1])
    slots: list[Node] = []
    tabs = [
        # As a Computed, a name stays out of summaries and search.
        {
            "name": slot(slots, Computed([escape(name)])),
            "language": _language(scope, listing),
            "content": slot(slots, panels[listing]),
        }
        for listing, name in zip(panels, _names(scope, [*panels]), strict=True)
    ]
    return Element("", [above, scope.render("tabs.html", slots, tabs=tabs)], block.line)


def _listing_of(node: Node) -> Listing | None:
    """The listing that a node is, or that it starts with if it is a task."""
    if isinstance(node, Listing):
        return None if node.hidden else node
    if type(node) is not Element or node.tag:
        return None
    return next((e for e in elements(node, views.without_folds) if isinstance(e, Starter)), None)


def _language(scope: Scope, listing: Listing) -> str:
    """One name for all its spellings, such as py and python."""

    def look_up() -> str:
        lexer = highlight.lexer(listing.language)
        return RENAMED.get(lexer.name, lexer.name) if lexer else listing.language.capitalize()

    return scope.cache.memo(scope.cache.key("language name", listing.language), str, look_up)


def _names(scope: Scope, listings: list[Listing]) -> list[str]:
    """Each one's title, or else its language. Files in one language go by their own names."""
    usual = [listing.options.title or _language(scope, listing) for listing in listings]
    names, seen = [], Counter[str]()
    for listing, name in zip(listings, usual, strict=True):
        if listing.options.title and type(listing.caption) is str:
            listing.caption = ""  # the tab says it, and it has no link
        elif listing.listed and not listing.options.title and (usual.count(name) > 1 or not name):
            name = listing.listed.rpartition("/")[2]
        if not name:
            name = scope.say("tab_text")
            message = f'this listing has no language, so its tab is "{name}"; give it title="..."'
            if not listing.language:
                scope.problems.warn(message, listing.line)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _check_notes(scope: Scope, last: Listing) -> None:
    """A call-out's note below the whole block would seem to be for every tab."""
    inside = len(last.notes)

    def check() -> None:
        for note in last.notes[inside : inside + 1]:
            message = "this note is only for the last tab; put it in the tabs, below its listing"
            scope.problems.warn(message, note.line)

    scope.deferred.append(check)
