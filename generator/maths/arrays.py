"""The list of columns with which an array starts."""

import re

from generator.maths.tex import NEW_ROW, Reader


def columns(name: str, reader: Reader, warnings: list[str]) -> str:
    """An array's columns, less the spacing that only LaTeX reads."""
    first, advice = reader.peek(), rf"list its columns first, as in \begin{{{name}}}{{rcl}}"
    if not (isinstance(first, list) or first in ("l", "c", "r", NEW_ROW, "\\ ")):
        lost = f'"{first}" is shown here, though MathJax would take it for the columns'
        warnings.append(f"{lost}; {advice}")
        return "c"
    typed = reader.word(name)
    spec = re.sub(r"[@!<>]\{(?:[^{}]|\{[^{}]*\})*\}", "", typed)
    spec = re.sub(r"\*\{(\d\d?)\}\{([^{}]*)\}", lambda many: many[2] * int(many[1]), spec)
    spec = re.sub(r"[pmb]\{[^{}]*\}", "l", spec)
    # After a lone letter, a sign shows that the letter was meant as maths: c = 1.
    is_maths = first in ("l", "c", "r") and reader.peek() in tuple("&=+-^_(<>")
    if is_maths or (isinstance(first, list) and re.search(r"[^lcr|:\s]", spec)):
        warnings.append(f'"{typed[:30]}" is taken for the columns, and not shown; {advice}')
    return re.sub("[^lcr|:]", "", spec) or "c"
