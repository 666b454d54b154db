"""TeX to MathML, and MathML to a line of plain text."""

import html
import re
from functools import cache
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from generator import limits
from generator.errors import InputError
from generator.text import depth_of, too_deep

JOINTS = {
    "mfrac": "{}/{} ",
    "mroot": "{}^(1/{})",
    **dict.fromkeys(("msup", "mover"), "{}^{}"),
    **dict.fromkeys(("msub", "munder"), "{}_{}"),
    **dict.fromkeys(("msubsup", "munderover"), "{}_{}^{} "),
}


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(fancy_error=False)


def mathml(tex: str, display: bool = False) -> str:
    # The converter is native code, which deep nesting would crash.
    if depth_of(tex, r"\{|\\left\b|\\begin\b", r"\}|\\right\b|\\end\b") > limits.NESTING or (
        re.search(rf"(?:\\(?:sqrt|[dt]?frac|hat|bar|vec|not)\s*){{{limits.NESTING + 1}}}", tex)
    ):
        raise too_deep()
    try:
        markup = _converter().convert_with_local_state(tex, displaystyle=display)
    except LatexError as error:
        cause = re.sub(r"^\d+: ", "", str(error)).strip().rstrip(".")
        raise InputError(f"in the maths ${' '.join(tex.split())[:60]}$: {cause}") from error
    # Feed readers know only XML's five named entities.
    markup = re.sub(
        r"&(?!(?:amp|lt|gt|quot|apos);)\w+;",
        lambda entity: "".join(f"&#{ord(c)};" for c in html.unescape(entity[0])),
        markup,
    )
    # Wide maths scrolls, so the keyboard must reach it.
    return f'<span class="maths" tabindex="0">{markup}</span>' if display else markup


def as_text(markup: str) -> str:
    r"""For summaries and contents, where bare digits would read as another number.

    >>> as_text(mathml(r"2^{10} = \frac{n+1}{2} \sqrt{x_i} \binom{5}{2}"))
    '2^10 = (n+1)/2 √(x_i) (5 choose 2)'
    """
    try:
        return " ".join(_spelt(ElementTree.fromstring(markup)).split())
    except ElementTree.ParseError:  # the author's own HTML
        return ""


def _spelt(element: ElementTree.Element) -> str:
    parts = [_spelt(child) for child in element]
    joint = JOINTS.get(element.tag)
    if element.tag == "mfrac" and element.get("linethickness", "").startswith("0"):
        return " choose ".join(parts)
    if joint and len(parts) == joint.count("{}"):
        base = _unit(parts[0]) if "/" in joint else parts[0]
        return joint.format(base, *map(_unit, parts[1:]))
    if element.tag == "msqrt":
        return f"√{_unit(''.join(parts))} "
    text = re.sub("[\u2061-\u2064]", " ", element.text or "")
    if element.tag == "mo" and text in "=<>≤≥≠≈":
        return f" {text} "
    return text + (" " if element.tag in ("mtable", "mtr") else "").join(parts)


def _unit(text: str) -> str:
    return text.strip() if re.fullmatch(r"[0-9.]+|.", text.strip()) else f"({text.strip()})"
