"""A formula as it goes on a page."""

import re
from collections.abc import Mapping
from functools import cache
from html import unescape
from itertools import count
from typing import Any

from generator.errors import InputError
from generator.maths.tex import Macro, Macros
from generator.maths.translate import Formula

# Inline maths can't wrap. Past about this many symbols it may not fit a phone, so it may scroll.
LONG = 22
# What only css/maths.css draws.
NEEDS_STYLES = re.compile(r"<menclose|<mtable|accent|class=")


def html_of(formula: Formula, tags: Mapping[str, str]) -> str:
    """Nothing, for a formula that only defines macros."""
    inner = formula.mathml(tags)
    if not inner.strip():
        return ""
    if not formula.display and (link := re.fullmatch("<mtext>(<a [^<]*</a>)</mtext>", inner)):
        return link[1]  # a screen reader can't reach a link inside <math>
    styles = ' data-style="css/maths.css"' if NEEDS_STYLES.search(inner) else ""
    # What scrolls must be within reach of the keyboard.
    if formula.display:
        return (
            f'<span class="maths" tabindex="0"><math display="block"{styles}>{inner}</math></span>'
        )
    symbols = unescape(re.sub("<[^<>]*>", "", inner))
    if len(symbols) + 2 * inner.count("<mspace w") > LONG:  # a space with a width counts as two
        scroller = '<span class="long-maths" tabindex="0" data-style="css/maths.css">'
        return f"{scroller}<math>{inner}</math></span>"
    return f"<math{styles}>{inner}</math>"


def alone(tex: str, display: bool = False) -> str:
    """The HTML for a formula that belongs to no post, as in a template."""
    try:
        formula = Formula(tex, display, {}, count(1).__next__, {})
        tags = {label: tag for label, tag in formula.labels.items() if tag is not None}
        if missing := set(formula.references) - tags.keys():
            raise InputError(f'no equation has the label "{min(missing)}"')
        return html_of(formula, tags)
    except InputError as error:
        raise InputError(about(tex, error.problems[0].message)) from error


def about(tex: str, message: str) -> str:
    """A message that names its formula."""
    return f"in the maths ${' '.join(tex.split())[:60]}$: {message}"


def tex_of(value: Any) -> str:
    r"""A computed value as TeX.

    >>> print(tex_of(["-9/4", "16,796", "12.5%", 1e-07, "a_b"]))
    -\frac{9}{4}, 16{,}796, 12.5\%, 1\times10^{-7}, \text{a_b}
    """
    if isinstance(value, list):
        return ", ".join(map(tex_of, value))
    text = str(value).lower() if isinstance(value, bool) else "?" if value is None else str(value)
    if fraction := re.fullmatch(r"(-?)([\d,]+)/([\d,]+)", text):
        return rf"{fraction[1]}\frac{{{tex_of(fraction[2])}}}{{{tex_of(fraction[3])}}}"
    if power := isinstance(value, float) and re.fullmatch(r"(.+)e(.+)", text):
        return rf"{power[1]}\times10^{{{int(power[2])}}}"
    if re.fullmatch(r"-?[\d,.]+%?", text):
        return text.replace(",", "{,}").replace("%", r"\%")
    escapes = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}"}
    text = re.sub(r"[\\~{}$%]", lambda sign: escapes.get(sign[0], "\\" + sign[0]), text)
    return rf"\text{{{text}}}"


@cache
def site_macros(definitions: tuple[tuple[str, str], ...]) -> Macros:
    """The macros of site.toml, from pairs of a name and its TeX."""
    return {f"\\{name}": Macro.of(body) for name, body in definitions}
