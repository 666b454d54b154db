"""TeX to MathML."""

import html
import re
from functools import cache

from math_core import LatexError, LatexToMathML

from generator import limits
from generator.errors import InputError
from generator.text import depth_of, too_deep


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
