"""Find what Markdown must leave alone in a run of text: code, maths, HTML and escapes.

They are found in one pass from the left, so whichever starts first wins, as on GitHub. A dollar in
a comment is no maths, and a < in maths is no tag.
"""

import re
from collections.abc import Iterator
from functools import cache

# Dollars inside \text{...} belong to it, as in $\text{if $n$ is odd}$.
TEXT = r"\\(?:text[a-z]*|[mhf]box|tag\*?)\s*\{(?:[^{}\\]|\\.|\{[^{}]*+\})*+\}"
# A backtick that may start a code span ends the search for a closing dollar.
TEX = rf"(?:{TEXT}|\\.|[^$\\`]|`++(?![^`]*+`))++"
ENVIRONMENTS = (
    r"(?:equation|(?:fl|x|xx)?align(?:ed)?(?:at)?|gather(?:ed)?|multline|eqnarray|split"
    r"|[dr]?cases|d?array|(?:[pbBvV]|small)?matrix)\*?"
)
QUOTED = r"(?<!`)\$`(?P<quoted>[^`\s][^`]*)`\$"
BARE = (
    rf"(?P<bare>\\begin\{{(?P<name>{ENVIRONMENTS})\}}"
    r"(?:(?!\\(?:begin|end)\{(?P=name)\}).)*+\\end\{(?P=name)\})"
)
MATHS = [
    QUOTED,
    rf"(?<!\$)\$\$(?P<display>{TEX})\$\$",
    # As in Pandoc: no space just inside a dollar, and no digit after the closing one.
    rf"(?<![$0-9A-Za-z])\$(?!\s)(?P<inline>{TEX})(?<!\s)"
    r"(?:\$(?![$0-9A-Za-z])|(?<=[\w})])\$(?=[a-z]))",
    # Straight after a word, only plain TeX is maths, as in H$_2$O.
    rf"(?<!\$)\$(?P<attached>(?=[_^\\]){TEX})(?<!\s)\$",
    BARE,
    r"(?P<reference>\\(?:eq)?ref\{[^{}\n]+\})",
]
BRACKETS = [
    r"\\\((?P<round>(?:[^\\]|\\[^()])++)\\\)",
    r"\\\[(?P<square>(?:[^\\]|\\[^\[\]])++)\\\]",
]
FORMULAS = {"quoted", "display", "inline", "attached", "bare", "reference", "round", "square"}
SOFT_BREAK = r"\n(?![ \t>]*+\n)"  # one that ends no paragraph
CODE = rf"(?P<ticks>`++)(?:(?P<code>(?:[^`\n]++|`++|{SOFT_BREAK})+?)(?<!`)(?P=ticks)(?!`))?"
COMMENT = r"<!--(?:(?!<!--|-->).)*+-->"
ESCAPE = r"\\(?P<escape>[!-/:-@\[-`{-~])"
OTHERS = [
    r"(?P<break>(?:\\|(?<! ) {2,}+)\n)",
    r"<(?P<url>[a-zA-Z][a-zA-Z0-9+.-]{1,31}://[^\s<>]*+|(?i:mailto|tel|urn):[^\s<>]++)>",
    r"<(?P<email>[\w.!#$%&'*+/=?^`{|}~-]++@[\w.-]++)>",
    # CommonMark's tags, by which "a<b, then b>a" holds none.
    r"""(?P<html><[a-zA-Z][a-zA-Z0-9-]*+(?:\s++[a-zA-Z_:][\w.:-]*+"""
    r"""(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+)*+\s*+/?>"""
    rf"|</[a-zA-Z][a-zA-Z0-9-]*+\s*+>|{COMMENT})",
    r"\[\^(?P<footnote>[^\]\s]{1,100})\]",
]
START = re.compile(r"[$\\`<\[]")
VALUE = re.compile(r"\s?exhibit(?::|(?= \w+\.\w+ \w+=))(.+)", re.DOTALL | re.IGNORECASE)
CELL = re.compile(r"\s?cell:(.*\S.*)", re.DOTALL)


@cache
def pattern(brackets: bool, markdown: bool = True) -> re.Pattern[str]:
    """A match's `lastgroup` is its kind. Without `markdown`, as in a title, there are fewer."""
    kinds = [*MATHS, *(BRACKETS if brackets else ()), CODE]
    kinds += [ESCAPE, *OTHERS] if markdown else [r"\\(?P<escape>\$)"]
    return re.compile(rf"(?={START.pattern}|  )(?:{'|'.join(kinds)})", re.DOTALL)


def may_be_in(text: str) -> bool:
    """Much quicker than `pattern`, which is also slow to compile."""
    return bool(START.search(text)) or "  " in text


def request_in(span: re.Match[str]) -> str | None:
    """What a code span asks of an exhibit, if it is an inline value."""
    asked = span.lastgroup == "code" and span["ticks"] == "`" and VALUE.fullmatch(span["code"])
    return asked[1] if asked else None


def cell_in(span: re.Match[str]) -> str | None:
    """The expression in a code span such as `cell: p`."""
    asked = span.lastgroup == "code" and span["ticks"] == "`" and CELL.fullmatch(span["code"])
    return asked[1] if asked else None


def idle_stars(text: str) -> Iterator[int]:
    """Where a lone star between two symbols has no partner, by GitHub's rules.

    Python-Markdown's rules are looser, and would find emphasis in arithmetic.

    >>> list(idle_stars("a*(b+c)*d")), list(idle_stars("*a*(b)")), list(idle_stars("**3*4**"))
    ([1, 7], [], [3])
    """
    waiting: list[tuple[int, int]] = []  # the place and length of each run that may open
    idle = []
    for run in re.finditer(r"\*+", text):
        start, end, length = run.start(), run.end(), len(run[0])
        before, after = text[start - 1 : start] or " ", text[end : end + 1] or " "
        opens, closes = _flanks(after, before), _flanks(before, after)
        if length == 2 and closes and any(size == 2 for _, size in waiting[-9:]):
            while (last := waiting.pop())[1] != 2:  # whatever opened inside the ** stays unpaired
                idle.append(last)
        elif length % 2 and closes and waiting and (waiting[-1][1] != 2 or length > 1):
            waiting.pop()
        elif opens and (length != 2 or not closes):
            waiting.append((start, length))
        else:
            idle.append((start, length))
    for place, length in sorted(idle + waiting):
        if length == 1 and re.fullmatch(r"\S\*\S", text[max(place - 1, 0) : place + 2]):
            yield place


def _flanks(inside: str, outside: str) -> bool:
    """Whether stars may start or end emphasis on the side where `inside` stands."""
    is_word = inside.isalnum() or inside in "\x02\x03" or not inside.isascii()
    return not inside.isspace() and (is_word or not outside.isalnum())
