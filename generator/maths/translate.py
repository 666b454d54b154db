"""Rewrite a formula as people write it for MathJax into TeX that math-core takes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from html import escape
from urllib.parse import quote

from generator import limits
from generator.errors import InputError
from generator.maths import arrays, dialect, mathml, signs, styles, texts
from generator.maths.tex import (
    DEFINERS,
    NEW_ROW,
    BuiltIn,
    Macro,
    Macros,
    Reader,
    Token,
    comments,
    define,
    size,
    source,
    tokens,
)
from generator.text import too_deep

TEXT = {rf"\text{style}" for style in ("", "rm", "bf", "it", "sf", "tt")} | {r"\emph"}
ROW_GAP = re.compile(rf"\*? ?\[{styles.LENGTH.pattern}\]")
PLACEMENT = re.compile(r" ?\[[tbc]\]")
# Stands in the TeX for a piece of MathML that is made here. See Formula._embed.
EMBEDDED = re.compile(r"<mtext>(?:<[^<>]+>)*ZQEMBED(\d+)Z(?:</[^<>]+>)*?</mtext>")


@dataclass
class Equation:
    """A formula, or one row of it, that may have a number and labels."""

    is_numbered: bool = False
    tag: str | None = None
    """What references show of it, as TeX for \\text."""
    is_bare: bool = False
    """Whether its tag is shown without brackets."""
    labels: list[str] = field(default_factory=list)


def _label_id(label: str) -> str:
    return escape(quote(label, safe="!$&'()*+,/:;=?@[]^{|}\\"))


class Formula:
    """One formula, translated as it is made. Its definitions are added to `macros`.

    `next_number` is called for each numbered equation. `values` has the commands that set a
    computed value, such as \\exhibit, each with a function from its argument to TeX.
    """

    def __init__(
        self,
        tex: str,
        display: bool,
        macros: Macros,
        next_number: Callable[[], int],
        values: Mapping[str, Callable[[str], str]],
    ) -> None:
        self.display = display
        self.labels: dict[str, str | None] = {}
        """The tag of each label that it sets, if it has one."""
        self.references: list[str] = []
        self.warnings = [
            rf'"{comment.strip()[:30]}" is left out, as % starts a comment; write \% for the sign'
            for comment in comments(tex)
            if "\n" not in tex.strip() or re.search(rf"\d{re.escape(comment)}", tex)
        ]
        self._macros, self._next_number, self._values = macros, next_number, values
        self._tags: Mapping[str, str] = {}
        self._embedded: list[Callable[[], str]] = []
        self._expanded = self._depth = 0
        self._equation = Equation()
        self._tex = self._group(tokens(tex))
        if self._equation.tag is not None:
            self._tex = rf"\begin{{equation*}}{self._tex}{self._close()}\end{{equation*}}"
        else:
            self._tex += self._close()

    def mathml(self, tags: Mapping[str, str]) -> str:
        """What goes inside <math>. `tags` has the tag of each label in `references`."""
        self._tags = tags
        return self._convert(self._tex)

    def _convert(self, tex: str) -> str:
        markup = mathml.convert(tex, self.display, [*self._macros, *dialect.MACROS])
        return EMBEDDED.sub(lambda mark: self._embedded[int(mark[1])](), markup)

    def _embed(self, make: Callable[[], str], command: str = r"\text") -> str:
        """TeX that stands for the MathML which `make` gives, once every label is known."""
        self._embedded.append(make)
        mark = f"{command}{{ZQEMBED{len(self._embedded) - 1}Z}}"
        return f"{{{mark}}}" if command == r"\text" else mark

    def _wrap(self, markup: str, tex: str) -> str:
        """TeX for `tex` inside some MathML, at the {} in `markup`."""
        before, _, after = markup.rpartition("{}")
        return self._embed(lambda: before + self._convert(tex) + after)

    # A group is rows, a row is cells, and a cell is a run of tokens.

    def _group(self, group: list[Token]) -> str:
        return self._lines(Reader(group), "")

    def _lines(self, reader: Reader, end: str) -> str:
        """Rows outside any table, where math-core would run them together."""
        rows = self._rows(reader, end, self._row)
        return rf"\begin{{gathered}}{{}}{_join(rows)}\end{{gathered}}" if rows[1:] else rows[0]

    def _rows(self, reader: Reader, end: str, row: Callable[[Reader], str]) -> list[str]:
        self._depth += 1
        if self._depth > limits.NESTING + 1:
            raise too_deep()
        rows = [row(reader)]
        while reader.take(NEW_ROW):
            if gap := reader.match(ROW_GAP):
                rows[-1] += self._wrap(f'<mspace depth="{styles.css(gap)}"></mspace>{{}}', "")
            rows.append(row(reader))
        found = reader.next() if reader else ""
        if found != end:
            raise InputError(f"{found} closes nothing" if not end else f"{end} is missing")
        self._depth -= 1
        while rows[1:] and not rows[-1].strip():
            rows.pop()
        return rows

    def _row(self, reader: Reader, most_cells: int = limits.ITEMS) -> str:
        cells = [self._cell(reader)]
        while reader.take("&"):
            cells.append(self._cell(reader))
        return "&".join(cells[:most_cells]) + "".join(cells[most_cells:])

    def _cell(self, reader: Reader) -> str:
        parts = []
        while (token := self._next(reader)) is not None:
            if isinstance(token, list):
                parts.append(f"{{{self._group(token)}}}")
            elif token in ("&", NEW_ROW, r"\right") or token.startswith(r"\end{"):
                reader.push([token])
                break
            elif token[0] == "\\":
                parts.append(self._command(token, reader))
            elif signs.is_refused(token):
                reader.push(signs.spelt_out(token, reader))
            else:
                is_sign = token == "%" or (token == "$" and str(reader.peek()).isdigit())
                parts.append(f"\\{token}" if is_sign else token)
        return "".join(parts)

    def _next(self, reader: Reader) -> "Token | None":
        """The next token that is not a macro or a definition."""
        while reader:
            token = reader.next()
            if isinstance(token, list) or token[0] != "\\":
                return token
            own = None if isinstance(token, BuiltIn) else self._macros.get(token)
            if macro := own or dialect.MACROS.get(token):
                expansion = macro.expand(token, reader)
                self._expanded += size(expansion) + 1
                if self._expanded > limits.TEX_TOKENS:
                    limit = f"the limit of {limits.TEX_TOKENS:,} symbols"
                    raise InputError(f"its macros expand past {limit}; does one use itself?")
                reader.push(expansion)
            elif token in DEFINERS:
                define(token, reader, self._macros)
            elif token in self._values:
                value = self._values[token](reader.word(token))
                # -3 squared is not -3^2.
                if reader.peek() in ("^", "!") and not re.fullmatch(r"[\d.{,}]*|\w|\\\w+", value):
                    value = rf"\left({value}\right)"
                reader.push([tokens(value)])
            else:
                return token
        return None

    def _command(self, name: str, reader: Reader) -> str:
        if name.startswith(r"\begin{"):
            return self._environment(name[7:-1], reader)
        if name in TEXT:
            return self._text(name, reader.argument(name))
        if name in dialect.SIZES:
            sized = f'<mstyle mathsize="{dialect.SIZES[name]}%">{{}}</mstyle>'
            return self._wrap(sized, self._cell(reader))
        if name in dialect.OVERLAPS:
            reader.option()
            return self._wrap(dialect.OVERLAPS[name], self._group(reader.argument(name)))
        match name[1:]:
            case "left":
                opening = self._delimiter(name, reader)
                inner = self._lines(reader, r"\right")
                return rf"\left{opening}{inner}\right{self._delimiter(name, reader)}"
            case "tag" | "label" | "nonumber" | "notag" | "ref" | "eqref":
                return self._numbering(name, reader)
            case "color" | "textcolor" | "colorbox" | "fcolorbox" | "definecolor" | "bbox":
                return self._colouring(name, reader)
            case "require":  # every extension is always there
                reader.argument(name)
                return ""
            case "hskip" | "mskip" | "kern" | "mkern" if isinstance(reader.peek(), list):
                return f"{name} {reader.word(name)} "
            case "mathop":  # math-core's takes no \limits
                inner = self._group(reader.argument(name))
                if reader.take(r"\limits"):
                    return self._limits(inner, reader)
                reader.take(r"\nolimits")
                return rf"\mathop{{{inner}}}"
            case "href":
                address = re.sub(r"\\(\W|_)", r"\1", reader.word(name))
                link = f'<mtext><a href="{escape(address)}"><math>{{}}</math></a></mtext>'
                return self._wrap(link, self._group(reader.argument(name)))
            case "raise" | "lower" | "raisebox":
                shift = styles.length(name, reader, -1 if name == r"\lower" else 1)
                inner = self._group(reader.argument(name))
                return self._wrap(f'<mpadded voffset="{shift}">{{}}</mpadded>', inner)
            case "rule":
                reader.option()
                box = (
                    f'width="{styles.length(name, reader)}" height="{styles.length(name, reader)}"'
                )
                bar = f'<mspace {box} style="background:currentcolor"></mspace>{{}}'
                return self._wrap(bar, "")
            case "enclose":
                notation = escape(reader.word(name).replace(",", " "))
                reader.option()
                inner = self._group(reader.argument(name))
                return self._wrap(f'<menclose notation="{notation}">{{}}</menclose>', inner)
            case "unicode":
                reader.option()
                return texts.character(reader.word(name))
        if not name[-1].isalpha():
            return name
        return name + ("*" if reader.take("*") else " ")

    def _delimiter(self, command: str, reader: Reader) -> str:
        while (token := self._next(reader)) == " ":
            pass
        if token is None:
            raise InputError(rf"{command} and \right each need a bracket, or a dot for none")
        typed = source(token) if isinstance(token, list) else token
        return {"<": r"\langle", ">": r"\rangle"}.get(typed, typed) + " "

    def _limits(self, base: str, reader: Reader) -> str:
        # Twice round, since _ and ^ may come in either order.
        for sign, command in 2 * [("_", r"\underset"), ("^", r"\overset")]:
            if reader.take(sign):
                base = f"{command}{{{self._group(reader.argument(sign))}}}{{{base}}}"
        return rf"\mathop{{{base}}}"

    def _environment(self, name: str, reader: Reader) -> str:
        end, stem = rf"\end{{{name}}}", name.removesuffix("*")
        if stem in ("aligned", "alignedat", "gathered", "array"):
            reader.match(PLACEMENT)
        if stem.endswith(("alignat", "alignedat")) and not (count := reader.word(name)).isdigit():
            advice = rf"the number of columns comes first, as in \begin{{{name}}}{{2}}"
            self.warnings.append(f'"{count[:30]}" is left out; {advice}')
        if stem in dialect.NUMBERED:
            self.display, layout = True, f"{dialect.NUMBERED[stem]}*"
            inner = self._equations(stem, stem == name, reader, end)
            return rf"\begin{{{layout}}}{inner}\end{{{layout}}}"
        columns = "{c}" if name == "smallmatrix" else ""
        if name in ("array", "darray", "subarray"):
            columns = f"{{{arrays.columns(name, reader, self.warnings)}}}"
        layout, rows = dialect.STAND_INS.get(name, name), self._rows(reader, end, self._row)
        return rf"\begin{{{layout}}}{columns}{_join(rows)}\end{{{layout}}}"

    def _equations(self, kind: str, is_numbered: bool, reader: Reader, end: str) -> str:
        """The rows of an environment that may have numbers, each with its tag."""
        outer = self._equation

        def row(reader: Reader) -> str:
            self._equation = Equation(is_numbered)
            # eqnarray puts its relation in a column of its own, which align doesn't.
            tex = self._row(reader, 2 if kind == "eqnarray" else limits.ITEMS)
            return tex + self._close() if tex.strip() else ""

        self._equation = Equation(is_numbered)
        # These two have one number for all their lines.
        if kind == "equation":
            tex = self._lines(reader, end) + self._close()
        elif kind == "multline":
            tex = _join(self._rows(reader, end, self._row)) + self._close()
        else:
            tex = _join(self._rows(reader, end, row))
        self._equation = outer
        return tex

    def _numbering(self, name: str, reader: Reader) -> str:
        if name == r"\tag":
            self._equation.is_bare = reader.take("*")
            self._equation.tag = source(reader.argument(name))
        elif name == r"\label":
            self._equation.labels.append(reader.word(name))
        elif name.endswith("ref"):
            label = reader.word(name)
            self.references.append(label)
            return self._embed(lambda: self._reference(label, is_bare=name == r"\ref"))
        else:
            self._equation.is_numbered = False
        return ""

    def _reference(self, label: str, is_bare: bool) -> str:
        tag = self._tag(self._tags[label], is_bare)
        text = re.fullmatch("<mtext>([^<]*)</mtext>", tag)
        inner = text[1] if text else f"<math>{tag}</math>"
        return f'<mtext><a href="#{_label_id(label)}">{inner}</a></mtext>'

    def _close(self) -> str:
        """Finish the current equation. Gives the TeX for its tag and its labels' anchors."""
        equation = self._equation
        if equation.tag is None and equation.is_numbered:
            equation.tag = str(self._next_number())
        self.labels |= dict.fromkeys(equation.labels, equation.tag)
        anchors = "".join(f'<mspace id="{_label_id(n)}"></mspace>' for n in equation.labels)
        if (tag := equation.tag) is None:
            return self._embed(lambda: f"<mrow>{anchors}</mrow>") if anchors else ""
        return self._embed(lambda: anchors + self._tag(tag, equation.is_bare), r"\tag*")

    def _tag(self, tag: str, is_bare: bool) -> str:
        return self._convert(self._text(r"\text", tokens(tag if is_bare else f"({tag})")))

    def _text(self, command: str, group: list[Token]) -> str:
        """Words, cut wherever maths comes between them."""
        reader, words = Reader(group), ""
        lines = [""]
        while (token := self._next(reader)) is not None:
            if isinstance(token, list) or token[0] not in "\\$" or texts.is_text(token):
                words += texts.words([token])
                continue
            if words:
                lines[-1] += f"{command}{{{words}}}"
            words = ""
            if token == NEW_ROW:
                lines.append("")
            elif token in ("$", r"\("):
                maths = reader.until("$" if token == "$" else r"\)")
                lines[-1] += f"{{{self._group(maths)}}}"
            else:  # a command such as \alpha or \eqref, with its arguments
                used: list[Token] = [token]
                while isinstance(reader.peek(), list):
                    used.append(reader.argument(token))
                lines[-1] += self._group(used)
        if not any(lines):
            return f"{command}{{{words}}}"
        if words:
            lines[-1] += f"{command}{{{words}}}"
        if len(lines) > 1:
            return rf"\begin{{gathered}}{_join(lines)}\end{{gathered}}"
        return f"{{{lines[0]}}}"

    def _colouring(self, name: str, reader: Reader) -> str:
        if name == r"\definecolor":
            key = f"colour {reader.word(name)}"  # kept with the macros, to last as long as they do
            self._macros[key] = Macro(
                [styles.colour(self._macros, reader.word(name), reader.word(name))]
            )
            return ""
        if name == r"\bbox":
            style = ";".join(map(styles.box_style, source(reader.option() or []).split(",")))
            box = f'<mrow style="{escape(style)}">{{}}</mrow>'
            return self._wrap(box, self._group(reader.argument(name)))
        colour = styles.colour(self._macros, source(reader.option() or []), reader.word(name))
        if name.endswith("box"):
            border = f"border:1px solid {colour};" if name == r"\fcolorbox" else ""
            fill = styles.colour(self._macros, "", reader.word(name)) if border else colour
            box = f'<mrow style="{border}{styles.box_style(fill)};padding:.2em">{{}}</mrow>'
            return self._wrap(box, self._text(r"\text", reader.argument(name)))
        inner = self._cell(reader) if name == r"\color" else self._group(reader.argument(name))
        if colour.startswith("#"):
            return rf"{{\color[HTML]{{{colour[1:]}}}{inner}}}"
        return self._wrap(f"<mrow {mathml.tint(colour)}>{{}}</mrow>", inner)


def _join(rows: list[str]) -> str:
    return f" {NEW_ROW} ".join(rows)
