"""Find how the old blog's MathJax or KaTeX was set up: its delimiters and its macros."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from generator.errors import InputError
from generator.importers.old import values
from generator.importers.old.blog import Blog, OldEntry
from generator.importers.rewrite.regions import Shelf
from generator.markup.syntax import spans
from generator.maths.tex import Macro

RENDERER = re.compile(r"mathjax|katex|render.math|arithmatex|mdx_math", re.IGNORECASE)
THEME_FILE = re.compile(r"(?<!\.min)\.(html|js|liquid|ts)$")
NOT_THEME = re.compile(r"(_site|public|output|content|_posts|_drafts|vendor)/")
SINGLE = re.compile(r"""\[\s*(["'])\\*\$\1\s*,|left["']?\s*:\s*(["'])\\*\$\2""")
STARTS = re.compile(r"inlineMath|renderMathInElement|<script[^<>]*mathjax", re.IGNORECASE)
STRING = r"""(?:String\.raw)?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)"""
MACROS = re.compile(rf"""\bmacros["']?\s*[:=]\s*\{{((?:{STRING}|//[^\n]*|[^{{}}])*+)\}}""", re.I)
MACRO = re.compile(rf"""//[^\n]*|["']?\\*([a-zA-Z]+)["']?\s*:\s*\[?\s*({STRING})""")
DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|def|(DeclareMathOperator))\*?\s*\{?\\([a-zA-Z]+)\}?(?:\[\d\]|(?:#\d)*)"
    r"\s*\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}"
)
PLAINLY_TEX = re.compile(r"(?<![$\\])\$(?>[^$\n`]*(?:\\[a-zA-Z]{2}|\w\^[\w{]))[^$\n`]*\$(?!\$)")
MATHJAX_2 = re.compile(r"MathJax\.(?:Hub|js)|tex2jax|(?i:mathjax)[/@]2\.")
NEWER = re.compile(r"(?i)katex|mathjax[/@][34]|tex-(?:mml-)?(?:chtml|svg)|MathJax\s*=\s*\{")
COLOUR = re.compile(r"\\color(?=\s*\{[^{}]*\}\s*\{)")
COLOUR_IN_DOUBT = (
    r"\color now tints the rest of its formula; if it tinted only the next {...}, as in MathJax 2,"
    r" write \textcolor"
)

Dollars = Literal["maths", "text", "unknown"]
Colour = Literal["argument", "rest", "unknown"]


class Setup(NamedTuple):
    dollars: Dollars
    """What text between single dollars was. If the theme is absent, that may not be known."""
    is_escaped: bool = False
    """Whether Markdown read the TeX first, so that writers doubled their backslashes."""
    has_brackets: bool = False
    r"""Whether \( and \[ were maths as typed, with one backslash."""
    is_on: bool = True
    """Whether the blog has any maths."""
    colour: Colour = "unknown"
    r"""What \color{red} tinted: the next argument, as in MathJax 2, or the rest of its group."""

    def within(self, entry: OldEntry) -> "Setup":
        """A post may load MathJax, or an extension of it, by itself."""
        is_own = SINGLE.search(entry.text) and "<script" in entry.text
        setup = self._replace(colour="rest") if r"\require{color}" in entry.text else self
        return setup._replace(dollars="maths") if is_own else setup


def detect(blog: Blog) -> Setup:
    """The set-up, from the blog's settings, templates and posts. Its macros go into the blog."""
    sources = list(_theme_texts(blog))
    plugins = str([blog.config.get(key) for key in ("PLUGINS", "MARKDOWN", "MD_EXTENSIONS")])
    colour = _colour("\n".join([*sources, plugins, str(blog.config.get("MATH_JAX"))]))
    for source in sources:
        for name, tex in _macros(source):
            with suppress(InputError):  # one that we can't read is left out
                Macro.of(tex)
                blog.macros[name] = with_textcolor(tex) if colour == "argument" else tex
    return _delimiters(blog, sources, plugins)._replace(colour=colour)


def _colour(source: str) -> Colour:
    """Pelican's render_math loads MathJax 2. That has LaTeX's \\color only with an extension."""
    if re.search("(?i)colorv2|colorIsTextColor", source):
        return "argument"
    is_old = bool(MATHJAX_2.search(source) or re.search("render[-_]math", source))
    if is_old == bool(NEWER.search(source)):
        return "unknown"
    return "argument" if is_old and "color.js" not in source else "rest"


def with_textcolor(tex: str) -> str:
    return re.sub(r"\\color(?=\s*\{)", r"\\textcolor", tex)


def _delimiters(blog: Blog, sources: list[str], plugins: str) -> Setup:
    passthrough = values.table(blog.config, "markup", "goldmark", "extensions", "passthrough")
    if values.is_on(passthrough.get("enable")):
        pairs = str(passthrough.get("delimiters"))
        dollars: Dollars = "maths" if "'$'" in pairs else "text"
        return Setup(dollars, has_brackets="\\(" in pairs or "\\[" in pairs)
    if re.search("render.math|arithmatex|latex", plugins) or "MATH_JAX" in blog.config:
        return Setup("maths", has_brackets="arithmatex" in plugins)
    if any(SINGLE.search(source) for source in sources):
        return Setup("maths", is_escaped=True)
    if any(STARTS.search(source) for source in sources):
        return Setup("text", is_escaped=True)
    flags = [blog.config, values.table(blog.config, "params"), *(e.front for e in blog.entries)]
    is_asked_for = any(
        re.search("math|katex", key, re.IGNORECASE) and values.is_on(value)
        for table in flags
        for key, value in table.items()
    )
    is_used = is_asked_for or any(map(_has_tex, blog.entries))
    dollars = "unknown" if is_used else "text"
    return Setup(dollars, is_escaped=blog.generator != "Pelican", is_on=is_used)


def _has_tex(entry: OldEntry) -> bool:
    if not PLAINLY_TEX.search(entry.body):
        return False
    prose = re.sub(spans.CODE, "", Shelf().put_listings(entry.body))
    return bool(PLAINLY_TEX.search(prose))


def _theme_texts(blog: Blog) -> Iterator[str]:
    """The templates and scripts that mention maths, the blog's own after its theme's."""
    for name in sorted(blog.folder.names, key=lambda name: not name.startswith("themes/")):
        if THEME_FILE.search(name) and not NOT_THEME.match(name):
            with suppress(InputError):
                text = blog.folder.text(name)
                if len(text) < 100_000 and (RENDERER.search(name + text) or STARTS.search(text)):
                    yield re.sub(r"(?ms)<!--.*?-->|^[ \t]*//[^\n]*", "", text)


def _macros(source: str) -> Iterator[tuple[str, str]]:
    for table in MACROS.findall(source):
        for name, string in MACRO.findall(table):
            if name and string.startswith("String.raw"):
                yield name, string.removeprefix("String.raw")[1:-1]
            elif name:
                yield name, re.sub(r"""\\([\\"'])""", r"\1", string[1:-1])
    for is_operator, name, tex in DEFINITION.findall(source):
        yield name, rf"\operatorname{{{tex}}}" if is_operator else " ".join(tex.split())
