"""Withhold a body's solutions until its reveal time, and catch the ways that one could slip."""

import re
from urllib.parse import unquote

from generator.errors import Problem
from generator.htmltext import cut_spoilers, rewrite
from generator.markup.blocks import lines_with
from generator.markup.scope import Scope

SECRET = re.compile("<!--secret ([0-9a-f]+)-->")
LOOKS_LIKE_A_SOLUTION = r"(?im)(?:^[^\w\n]*|:::\s*|<summary>[^\w\n]*)solu"


def secret(source: str) -> str:
    """A mark for an inline value that gives the solution away."""
    return f"<!--secret {source.encode().hex()}-->"


def withhold(scope: Scope, html: str) -> str:
    """The HTML to publish."""
    if scope.withheld:
        _check_anchors(scope, html)
        _check_something_is_withheld(scope, html)
        notice = scope.render("withheld.html", reveal=scope.document.reveal)
        html = cut_spoilers(html, lambda kind: notice if kind == "solution" else None)
        for code in SECRET.findall(html):
            message = 'this gives the solution away early; move it into "::: solution"'
            scope.complain(Problem(message), bytes.fromhex(code).decode())
    return SECRET.sub("", html)


def _check_something_is_withheld(scope: Scope, html: str) -> None:
    if "<!--spoiler solution" in html or scope.has_secrets or scope.document.sweep:
        return
    source = scope.document.source
    if lines := lines_with(scope.blocks, LOOKS_LIKE_A_SOLUTION):
        message = '"reveal" would not hide this; put it between lines of "::: solution" and ":::"'
        scope.problems.append(Problem(message, source, lines[0]))
    else:
        message = '"reveal" is set, but there is no "::: solution" to withhold'
        scope.problems.append(Problem(message, source, scope.document.lines["reveal"], "warning"))


def _check_anchors(scope: Scope, html: str) -> None:
    """The link check won't see a solution's links within the page until the day of the reveal."""
    links, ids = [], {"", "top"}

    def link(target: str) -> str:
        links.append(target)
        return target

    rewrite(html, link, lambda attribute, value: ids.add(value))
    for target in links:
        if target.startswith("#") and unquote(target[1:]) not in ids:
            scope.complain(Problem(f'dead link "{target}": the page has no such anchor'), target)
