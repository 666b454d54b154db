"""Warn of TeX, and of other generators' tags, that would be published as they were typed."""

import re
from collections.abc import Iterator

from generator.markup.syntax import spans

# $, \, {{ or {%. A pattern that starts with a class is searched for much more quickly.
SIGNS = re.compile(r"[$\\{](?:(?<!\{)|[{%])")
LEFTOVER = (
    "(?s)"
    r"(?P<foreign>\{%-?\s*[a-z_]+\b[^\n]{0,200}?%\}|\{\{[<%][^\n]{0,200}?[>%]\}\}"
    r"|\{\{-?\s*(?:site|page)\.[^\n{}]{0,200}\}\})"
    r"|\\\\?\((?P<round>[^\n]{1,300}?)\\\)|\\\\?\[(?P<square>.{1,2000}?)\\\]"
    r"|(?P<environment>\\(?:begin|end)\{[a-zA-Z*]+\})"
    r"|(?<![\w:.\\])(?P<command>\\[a-zA-Z]{2,})|\\."
    r"|(?P<double>\$\$(?=[^$]{0,200}[\\^_=])|^\$\$(?=\n|$))|\$(?=(?P<dollars>[^$]{1,300})\$)"
    r"|(?P<unclosed>\$[\w(][\w()+=-]{0,20}\^[\w{(]\S{0,20})"
)
# What prose doesn't have: a command, a raised or lowered symbol, or nothing but short symbols.
MATHEMATICAL = re.compile(r"\\[a-zA-Z]{2}|[\w)}|]\^[\w{\\(]|(?<![A-Za-z])[A-Za-z]_[\w{\\]")
SYMBOLS = re.compile(r"(?!.*[^\W\d]{2})(?=.*[A-Za-z=]).+", re.DOTALL)


def find(text: str, brackets: bool, markdown: bool = True) -> Iterator[tuple[int, str]]:
    """Each warning, with the number of lines that come before it."""
    if not SIGNS.search(text):
        return

    def blank(span: re.Match[str]) -> str:
        """NUL in place of a span that is not published as text, with its line breaks kept."""
        is_text = span.lastgroup in ("escape", "ticks") or re.search(r"\{[{%]", span[0])
        if is_text and span.lastgroup not in ("code", *spans.FORMULAS) and span[0][:4] != "<!--":
            return span[0]
        return "\0" + "\n" * span[0].count("\n")

    rest = spans.pattern(brackets, markdown).sub(blank, text)
    lines = position = 0
    said = -1  # one warning to a line is enough
    for match in re.finditer(LEFTOVER, rest):
        lines, position = lines + rest.count("\n", position, match.start()), match.start()
        if lines != said and (message := _advice(match, brackets)):
            said = lines
            yield lines, message


def _advice(match: re.Match[str], brackets: bool) -> str | None:
    kind = match.lastgroup
    typed = " ".join((f"${match[kind]}$" if kind == "dollars" else match[0]).split())
    cause = f'"{typed[:50]}" is published as text'
    if kind == "foreign":
        if re.search(r"\b(?:link|post_url|ref|relref)\b", typed):
            return f"{cause}; link to the source file, as in [words](other-post.md)"
        return f"{cause}, as it is another generator's; write Markdown, or put it in backticks"
    if kind in ("round", "square"):
        is_citation = kind == "square" and re.fullmatch(r"\w+", match[kind])
        if MATHEMATICAL.search(match[kind]) or (SYMBOLS.match(match[kind]) and not is_citation):
            dollars = "$...$" if kind == "round" else "$$...$$"
            if brackets:
                return f"{cause}; write {dollars}, or one backslash before each bracket"
            return f"{cause}; write {dollars}, or set brackets = true under [maths] in site.toml"
    elif kind == "dollars":
        end = match.end(kind)
        if _is_meant_as_maths(match[kind], after=match.string[end + 1 : end + 2]):
            rule = "no space just inside its dollars, and no digit or letter just outside"
            return f"{cause}; maths has {rule}. Write \\$ for a dollar"
    elif kind == "environment":
        return f"{cause}; a maths environment needs its \\begin and \\end, and others are not read"
    elif kind in ("double", "unclosed"):
        dollars = "$$" if kind == "double" else "$"
        return f"{cause}; close the maths with {dollars}, or write \\$ for a dollar"
    elif kind == "command" and _is_tex(match[0]):
        return f"{cause}; put maths between dollars, or put it in backticks"
    return None


def _is_meant_as_maths(inner: str, after: str) -> bool:
    """`inner` is the text between two dollars, and `after` is the character that follows them."""
    is_price = inner[0].isdigit() and not re.search("[=<>]", inner)  # as in "$5 x $3"
    is_spaced = " " in (inner[0], inner[-1]) and SYMBOLS.match(inner) and "\n" not in inner
    is_joined = after.islower() and re.fullmatch(r"\w?[\d(),.-]*[(),.-]", inner)  # $z-$axis
    is_maths = (is_spaced and not is_price) or is_joined or MATHEMATICAL.search(inner)
    return bool(is_maths) and "\0" not in inner


def _is_tex(command: str) -> bool:
    from generator.maths import dialect, mathml, tex

    return command in dialect.MACROS or command in tex.DEFINERS or mathml.is_command(command)
