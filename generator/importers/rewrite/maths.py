"""Write the old blog's formulas, and its dollars that were only text, as we read them."""

import re

from generator import limits
from generator.importers.rewrite import mathjax
from generator.importers.rewrite.mathjax import Setup
from generator.importers.rewrite.regions import SPAN, Shelf
from generator.markup.syntax import leftovers, spans
from generator.maths import dialect, mathml

FORMULAS = (*spans.FORMULAS, "double", "single")
OURS = spans.pattern(False)


def convert(text: str, setup: Setup, shelf: Shelf, is_kramdown: bool = False) -> str:
    """The text with its formulas rewritten. They go on the shelf, with code spans and comments."""
    done, position = [], 0
    while span := SPAN.search(text, position):
        new = _rewritten(span, setup, is_kramdown)
        done.append(text[position : span.start()])
        if new is None:  # no formula starts here, but one may start inside
            position = span.start() + (1 if span[0][0] == "$" else 2)
            done.append(text[span.start() : position])
        else:
            position = span.end()
            is_plain = span[0].startswith(("http", "\\")) and new == span[0] and not span["bare"]
            if setup.colour == "argument" and span.lastgroup in FORMULAS:
                new = mathjax.with_textcolor(new)
            done.append(new if is_plain else shelf.put(new))
    return _dollars_escaped("".join(done) + text[position:])


def has_two_part_colour(shelf: Shelf) -> bool:
    r"""Whether a formula on the shelf has \color{red}{...}, which renderers read in two ways."""
    return any(p.startswith(("$", "\\")) and mathjax.COLOUR.search(p) for p in shelf.pieces)


def _rewritten(span: re.Match[str], setup: Setup, is_kramdown: bool) -> str | None:
    """A match of SPAN as we would write it, or None if it only looks like a formula."""
    before = span.string[span.string.rfind("\n", 0, span.start()) + 1 : span.start()]
    after = span.string[span.end() : span.end() + 200].partition("\n")[0]

    def read(tex: str) -> str:
        is_in_table = re.search(r"(?<!\\)\|", before)
        return unescaped(tex, bool(is_in_table)) if setup.is_escaped else tex

    if span["stray"]:
        return "\\$"
    if span["dollar"]:
        return "\\$" if setup.is_escaped else span[0]
    if tex := span["double"]:
        is_tex = bool(leftovers.MATHEMATICAL.search(tex) or leftovers.SYMBOLS.match(tex))
        is_block = not before.strip(" \t>") or "\\begin" in tex
        if re.search(r"\n\s*\n", tex) and not (is_tex and (is_block or tex[0] in " \n")):
            return None
        if not (is_tex or is_kramdown or setup.is_on):
            return None
        if tex.count("\n") >= limits.TEX_LINES - 1 and "%" not in tex:
            tex = tex.replace("\n", " ")
        return _kramdown(tex, before, after) if is_kramdown else f"$${read(tex)}$$"
    if span["bare"]:
        return None if "\x02" in span[0] else read(span[0])
    if tex := span["round"] or span["square"]:
        is_doubled = len(span["a"] or span["b"]) == 2
        is_symbols = span["round"] and leftovers.SYMBOLS.match(tex)
        is_tex = bool(leftovers.MATHEMATICAL.search(tex) or is_symbols)
        was_delimiter = (setup.is_on and setup.is_escaped) if is_doubled else setup.has_brackets
        if not (is_tex or was_delimiter):
            return None
        tex = unescaped(tex) if is_doubled else tex
        return _inline(tex, before, after) if span["round"] else f"$${tex}$$"
    if tex := span["single"]:
        if setup.dollars == "text" or not _is_formula(tex, before, after, setup):
            return None
        return _inline(read(tex), before, after)
    return span[0]


def _kramdown(tex: str, before: str, after: str) -> str:
    """To kramdown, a formula between $$ is inline unless it stands alone."""
    tex = tex.replace("\\\\$", "\\$")
    if before.lstrip().startswith("|"):
        tex = tex.replace("\\|", "\\Vert ")  # which in our tables would be one bar
    is_alone = not re.search(r"[^\s>*+\d.-]", before) and not after.strip()
    is_display = is_alone or re.search(r"^[ \t]*\n|\\begin\{(al|eq|gath|mult)|\\tag", tex)
    return f"$${tex}$$" if is_display else _inline(tex, before, after)


def _is_formula(tex: str, before: str, after: str, setup: Setup) -> bool:
    """MathJax takes "$5 or $6" for maths too, but its writer did not mean that."""
    if leftovers.MATHEMATICAL.search(tex) or _is_maths_here(f"${tex}$", before, after):
        return True
    is_money = re.match(r"\d", tex) and (re.match(r"\d", after) or re.search(r"\s[a-z]{2}", tex))
    is_prose = re.search(r"[^\W\d]{2,}[,.]? [^\W\d]{2,}", tex)
    is_likely = setup.dollars == "maths" or leftovers.SYMBOLS.match(tex)
    return bool(tex.strip() and is_likely and not is_money and not is_prose)


def _is_maths_here(formula: str, before: str, after: str) -> bool:
    match = OURS.match(before[-1:] + formula + after[:1], len(before[-1:]))
    return bool(match and match[0] == formula)


def _inline(tex: str, before: str, after: str) -> str:
    """With no space inside the dollars, and in GitHub's form if it touches a word or a digit."""
    tex = re.sub(r"\s*\n[ \t>]*" if ">" in before[:4] else r"\s*\n\s*", " ", tex).strip()
    if (len(tex) - len(tex.rstrip("\\"))) % 2:
        tex = tex[:-1]  # it ended with TeX's "\ "
    return f"${tex}$" if _is_maths_here(f"${tex}$", before, after) else f"$`{tex}`$"


def unescaped(tex: str, keeps_bars: bool = False) -> str:
    r"""TeX without the backslashes that were added to get it past Markdown.

    One that Markdown ate against the writer's wish, as in \{b\}, is kept.

    >>> print(unescaped(r"\\{a\_1\\} \\\\ \\frac12 \\ \{b\} \\[2pt]"))
    \{a_1\} \\ \frac12 \\ \{b\} \\[2pt]
    """

    def one(match: re.Match[str]) -> str:
        if match["row"]:
            return "\\\\"
        if match[0] == "\\|" and keeps_bars:
            return match[0]
        command = match[0][1:]
        is_command = match["word"] and (command in dialect.MACROS or mathml.is_command(command))
        return command if is_command or match["sign"] else match[0]

    pattern = (
        r"\\text[a-z]*\{[^{}]*\}|(?P<row>\\{4}|\\{3,6}(?=\s))"
        r"|\\\\(?P<word>[a-zA-Z]{2,})|(?P<sign>\\\\[{}%$#,;:!|]|\\[_*<|()\[\]])|\\."
    )
    return re.sub(pattern, one, tex)


def _dollars_escaped(text: str) -> str:
    """Every formula is on the shelf by now, so no dollar that is left may start one."""

    def paragraph(text: str) -> str:
        if not any(span.lastgroup in spans.FORMULAS for span in OURS.finditer(text)):
            return text
        return re.sub(
            r"<\w[^<>]*>|https?://\S+|\\.|\$", lambda m: "\\$" if m[0] == "$" else m[0], text
        )

    return "".join(map(paragraph, re.split(r"(\n\s*\n)", text)))
