"""Python-Markdown, set up for paragraphs, tables and everything inline."""

import re
import string
from collections.abc import Callable
from html import escape
from importlib import import_module
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import (
    LINK_RE,
    HtmlInlineProcessor,
    InlineProcessor,
    LinkInlineProcessor,
    SubstituteTagInlineProcessor,
)
from markdown.util import STX

from generator import limits
from generator.errors import Problem
from generator.formats import as_prose
from generator.markup.blocks import walk
from generator.markup.reveal import secret
from generator.markup.scope import Scope
from generator.text import depth_of, too_deep

CODE_SPAN = r"(?<![\\`])(`++)(.+?)(?<!`)\1(?!`)"
# As in Pandoc: no space just inside a dollar, and no digit after the closing one.
MATHS = (
    r"(?<![\\$])\$\$((?:\\.|[^$\\])++)\$\$"
    r"|(?<![\\$0-9A-Za-z])\$(?!\s)((?:\\.|[^$\\])++)(?<!\s)"
    r"(?:\$(?![$0-9A-Za-z])|(?<=[\w})])\$(?=[a-z]))"
)
# CommonMark's, which is stricter than Python-Markdown's: "a<b, then b>a" holds no tag.
HTML = (
    r"""(<[a-zA-Z][a-zA-Z0-9-]*+(?:\s++[a-zA-Z_:][\w.:-]*+"""
    r"""(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?+)*+\s*+/?>"""
    r"|</[a-zA-Z][a-zA-Z0-9-]*+\s*+>|<!--.*?-->)"
)
# The lone star of **3*4**, which Python-Markdown would pair with one of the others.
TIMES = r"(?<![*\w])\*\*[^*\s][^*]*(?<=\w)(\*)\w[^*]*(?<!\s)\*\*(?!\*)"

# Python-Markdown tries every inline pattern on every piece of text, which is most of its time.
# So a pattern is left out, and a slow extension not even loaded, if a body lacks its signs.
BARE_LINKS = ("://", "www.", "@")
LAZY_EXTENSIONS: dict[str, tuple[tuple[str, ...], dict[str, bool]]] = {
    "pymdownx.magiclink": (BARE_LINKS, {}),
    "pymdownx.tilde": (("~~",), {"subscript": False, "smart_delete": False}),
}
SIGNS = {
    ("exhibit",): ["exhibit"],
    ("$",): ["maths", "quoted_maths"],
    ("**",): ["times"],
    ("\\",): ["escape", "backslash_break"],
    ("[^",): ["footnote"],
    ("[",): ["reference", "link", "short_reference"],
    ("![",): ["image_link", "image_reference", "short_image_ref"],
    ("<",): ["autolink", "automail", "html"],
    ("&",): ["entity"],
    ("  \n",): ["linebreak"],
    BARE_LINKS: ["magic-link", "magic-mail"],
}


class Raw(InlineProcessor):
    """Replaces a match with the HTML that `make` gives, or leaves it if that is None."""

    def __init__(self, pattern: str, md: Markdown, make: Callable[[re.Match[str]], str | None]):
        super().__init__(pattern, md)
        self.make = make

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        html = self.make(m)
        if html is None:
            return None, None, None
        return self.md.htmlStash.store(html), m.start(), m.end()


class Times(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        return self.md.htmlStash.store("*"), m.start(1), m.end(1)


class Link(LinkInlineProcessor):
    """f[x](y, z) is no link. Only a file's name may hold a space, as in "my notes.pdf"."""

    def getLink(self, data: str, index: int) -> tuple[str, str | None, int, bool]:
        href, title, end, handled = super().getLink(data, index)
        is_prose = " " in href and data[index + 1] != "<" and not re.search(r"\.\w+(#|$)", href)
        return href, title, end, handled and not is_prose


class Prose:
    """Costly to set up, so one serves every body in turn: `start`, `add`..., `finish`."""

    scope: Scope

    def __init__(self) -> None:
        self.md = md = Markdown(extensions=[TableExtension()], output_format="html")
        self.extensions = dict(LAZY_EXTENSIONS)
        md.ESCAPED_CHARS = list(string.punctuation)
        kept = {
            name: md.parser.blockprocessors[name] for name in ("table", "reference", "paragraph")
        }
        md.parser.blockprocessors = type(md.parser.blockprocessors)()
        for rank, (name, processor) in enumerate(kept.items()):
            md.parser.blockprocessors.register(processor, name, -rank)
        register = md.inlinePatterns.register
        register(Raw(CODE_SPAN, md, self._value), "exhibit", 195)
        register(Raw(r"(?<![`\\])\$()`([^`\s][^`]*)`\$", md, self._maths), "quoted_maths", 193)
        register(Link(LINK_RE, md), "link", 160)
        register(HtmlInlineProcessor(HTML, md), "html", 90)
        register(Times(TIMES, md), "times", 70)
        register(Raw(MATHS, md, self._maths), "maths", 185)
        register(SubstituteTagInlineProcessor(r"(?<!\\)\\\n", "br"), "backslash_break", 182)
        register(Raw(r"\[\^([^\]\s]{1,100})\]", md, self._footnote), "footnote", 175)

    def start(self, scope: Scope) -> None:
        self.md.reset()
        self.scope = scope
        blocks = list(walk(scope.blocks))
        self.notes = {block.info.lower() for block in blocks if block.kind == "note"}
        text = "".join(b.text for b in blocks if b.kind in ("prose", "heading")).lower()
        for name, (signs, settings) in list(self.extensions.items()):
            if any(sign in text for sign in signs):
                self.md.registerExtensions([import_module(name).makeExtension(**settings)], {})
                del self.extensions[name]
        patterns = self.md.inlinePatterns
        absent = (names for signs, names in SIGNS.items() if not any(s in text for s in signs))
        idle = [patterns[name] for names in absent for name in names if name in patterns]
        vars(self.md.treeprocessors["inline"])["inlinePatterns"] = [
            pattern for pattern in patterns if pattern not in idle
        ]

    def raw(self, html: str) -> str:
        """Text that stands for some HTML until `finish`."""
        return self.md.htmlStash.store(html)

    def add(self, parent: Element, text: str, tight: bool) -> None:
        """Add a paragraph or table. In a `tight` list, a paragraph gets no <p>."""
        if text.count("[") > limits.NESTING and depth_of(text, r"\[", r"\]") > limits.NESTING:
            raise too_deep()
        self.md.parser.state[:] = ["list"] if tight else []
        self.md.parser.parseBlocks(parent, [text])

    def finish(self, root: Element, edit: Callable[[Element], None]) -> str:
        """The HTML inside `root`, after `edit` has seen the finished tree."""
        for treeprocessor in self.md.treeprocessors:
            treeprocessor.run(root)
        for code in root.iterfind(".//tr//code"):
            code.text = (code.text or "").replace("\\|", "|")
        edit(root)
        html = self.md.serializer(root).strip().removeprefix("<div>").removesuffix("</div>")
        for postprocessor in self.md.postprocessors:
            html = postprocessor.run(html)
        return html

    def _value(self, span: re.Match[str]) -> str | None:
        asked = re.fullmatch(
            r"\s?exhibit(?::|(?= \w+\.\w+ \w+=))(.+)", span[2], re.DOTALL | re.IGNORECASE
        )
        if span[1] != "`" or not asked:
            return None
        with self.scope.near(span[0]):
            value = self.scope.figures.value(asked[1], self.scope.document.folder)
            mark = secret(span[0]) if value.is_spoiler else ""
            return f'<span class="value">{mark}{escape(as_prose(value.plain))}</span>'
        return ""

    def _maths(self, match: re.Match[str]) -> str | None:
        from generator.maths import mathml

        if STX in match[0]:  # a code span lies between the dollars
            return None
        with self.scope.near(match[0]):
            return mathml(match[1] or match[2], display=bool(match[1]))
        return ""

    def _footnote(self, match: re.Match[str]) -> str | None:
        if match[1].lower() in self.notes:
            return f"\x0eref {match[1].lower().encode().hex()}\x0f"
        if match[1].isdigit():
            message = f'the footnote {match[0]} has no text; add a line "{match[0]}: ..."'
            self.scope.complain(Problem(message, severity="warning"), match[0])
        return None
