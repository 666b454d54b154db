"""The puzzles that a body sets, as the page `puzzles/` lists them."""

from collections.abc import Iterator
from datetime import datetime

from generator.content.keys import LEVELS
from generator.dom.nodes import Element, elements, html_of
from generator.markup import views
from generator.markup.code.tasks import Starter
from generator.markup.nodes import Computed, Fold, PuzzleBlock, is_puzzle, is_solution
from generator.markup.state.scope import Scope
from generator.model import Challenge


def challenges(scope: Scope, root: Element) -> list[Challenge]:
    """Each `::: puzzle` in the open. With none, the body as a whole, if it sets one."""
    if not any(map(is_puzzle, elements(root))):
        return []
    sheets = [each for each in elements(root, views.without_folds) if isinstance(each, PuzzleBlock)]
    found = [Challenge(s.id, s.title, *_sort(scope, s), due(scope, s)) for s in sheets]
    return found or [Challenge("", "", *_sort(scope, root))]


def due(scope: Scope, part: Element) -> datetime | None:
    """When the last appears of the solutions that it says are to come."""
    dates = []

    def notice(fold: Fold) -> str:
        dates.append(fold.due if is_solution(fold) else None)
        return ""

    if scope.withheld:
        html_of(part, views.page(notice))
    return scope.pending(*dates)


def _sort(scope: Scope, part: Element) -> tuple[str, int | None]:
    """Its kind, in the site's language, and its level if it has its own."""
    return next(_sorts(scope, part), (scope.say("puzzle_kind_question"), None))


def _sorts(scope: Scope, part: Element) -> Iterator[tuple[str, int | None]]:
    words = scope.figures.theme.words.table
    for each in elements(part, views.without_folds):
        if isinstance(each, Starter):
            yield scope.say("puzzle_kind_code"), None
        elif isinstance(each, Computed) and each.has_secrets:
            keys = (f"pencil_{each.name}_title", f"{each.name}_title", f"puzzle_kind_{each.name}")
            key = next(filter(words.__contains__, keys), "")
            yield scope.say(key) if key else each.name.capitalize(), LEVELS.get(each.level)
