"""Rewrite kramdown's, Goldmark's and Python-Markdown's syntax as ours."""

import html
import re
import textwrap

from pymdownx import gemoji_db  # type: ignore[import-untyped]

from generator.errors import nearest
from generator.importers.old import values
from generator.importers.old.blog import Blog, OldEntry
from generator.importers.rewrite import attributes, mathjax, maths, regions, tags, wraps
from generator.importers.rewrite.mathjax import Setup
from generator.importers.rewrite.regions import Shelf
from generator.markup.code import highlight
from generator.markup.fences import kinds
from generator.markup.syntax import blocks, spans

ADMONITION = re.compile(r'( *)(!!!|\?\?\?\+?) ?([\w-]++)[\w -]*?(?<! )(?: ++"(.*)"| ++([^"]*+))? *')
LANGUAGE_LINE = re.compile(r"([ \t>]*)(?::::+|#!(?=[\w+#-]+(?:\s+hl_lines.*)?\s*$))([\w+#.-]*)(.*)")
CONTAINER = re.compile(
    r"(?m)^ {0,3}<(div|details|figure|table|center|section|aside|blockquote|p|ul|ol)\b[^<>]*>"
)
IN_MARKDOWN = re.compile(r"""(?<!\s)\s+markdown(?:=["']?(?:1|block|span)["']?)?(?=[\s>])""")
MERMAID = re.compile(r"""(?s)<(div|pre) class=["']?mermaid["']?>((?:(?!<\1\b).)*?)</\1>""")
RESERVED = (*kinds.DIRECTIVES, *blocks.SPOILERS)


def convert(blog: Blog, entry: OldEntry, text: str, setup: Setup, shelf: Shelf) -> str:
    """The text in our Markdown. Its code, maths and comments stay on the shelf, to be restored."""
    text = _mermaid(text)
    if blog.generator == "Pelican":
        text = _admonitions(text)
    text = _flattened(text) if entry.is_html else _containers(blog, entry, text)
    if blog.generator == "Hugo":
        text = _alerts(text)
    text = shelf.put_listings(_fences(blog, entry, text))
    text = maths.convert(text, setup, shelf, blog.generator == "Jekyll" and not entry.is_html)
    if setup.colour == "unknown" and maths.has_two_part_colour(shelf):
        blog.note(entry, mathjax.COLOUR_IN_DOUBT, r"\color")
    if blog.generator != "Hugo" and not entry.is_html:
        text = _after_html(text)
    if blog.generator == "Jekyll":
        text = _kramdown(blog, entry, text)
    elif blog.generator == "Pelican":
        text = re.sub(r"(?m)^(#{1,6})(?=[^\s#!])", r"\1 ", text)
    else:
        text = _goldmark(blog, entry, text, shelf)
    text = _colons(attributes.convert(blog, entry, text, shelf))
    text = _typography(blog, text) if not entry.is_html else text
    text = re.sub(r"(?m)^\[TOC\][ \t]*$", "", text)
    text = re.sub(r"(?m)^\*\[[^\]\n]+\]:.*\n?", lambda m: _dropped(blog, entry, m[0]), text)
    text = re.sub(r"(?m)(?<=\n):[ \t]+(?=\S)", "- ", text)  # a definition list
    shelf.pieces = list(map(_piece, shelf.pieces))
    return wraps.hardened(text, shelf) if wraps.are_hard(blog) and not entry.is_html else text


def _mermaid(text: str) -> str:
    """Mermaid's script draws any element of its class."""
    code = regions.code_lines(text) if "mermaid" in text else set()

    def one(element: re.Match[str]) -> str:
        start = element.start()
        if text.count("\n", 0, start) in code or text[start - 1 : start] == "`":
            return element[0]
        source = html.unescape(textwrap.dedent(element[2]).strip("\n").rstrip())
        fence = tags.fence(source, "mermaid")
        return f"\n\n{fence}\n\n".replace("\n", f"\n{tags.margin_at(text, start)}")

    return MERMAID.sub(one, text)


def _piece(piece: str) -> str:
    if re.fullmatch(r"<!--\s*more\s*-->", piece, re.IGNORECASE):
        return "<!--more-->"
    # Here such a code span would ask for a computed value. Doubled backticks keep it as code.
    asks_for_value = piece[:1] == "`" and (spans.VALUE.match(piece[1:]) or piece[1:6] == "cell:")
    return f"`{piece}`" if asks_for_value else piece


def _dropped(blog: Blog, entry: OldEntry, typed: str) -> str:
    start = " ".join(typed.split())[:40]
    return blog.leave_out(entry, f'"{start}" was left out', typed)


def _admonitions(text: str) -> str:
    """Python-Markdown's "!!! note", whose text is indented below it."""
    lines, index = text.split("\n"), 0
    code = regions.code_lines(text)
    while index < len(lines):
        if index not in code and (head := ADMONITION.fullmatch(lines[index])):
            indent, mark, kind, title = head[1], head[2], head[3], head[4] or head[5] or ""
            end = index + 1
            while end < len(lines) and re.match(rf"\s*$|{indent}(    |\t)", lines[end]):
                end += 1
            inner = (re.sub(rf"^{indent}(    |\t)", "", line) for line in lines[index + 1 : end])
            content = _admonitions("\n".join(inner).strip("\n"))
            if mark != "!!!" or tags.SPOILER.search(kind) or tags.SPOILER.fullmatch(title):
                new = tags.fold(kind, title, content)
            else:
                title = title or ("" if kind.lower() in tags.ALERT_FOR else kind.capitalize())
                new = tags.alert(kind, title, content)
            lines[index:end] = [textwrap.indent(line, indent) for line in f"\n{new}\n".split("\n")]
            code = regions.code_lines("\n".join(lines))
        index += 1
    return "\n".join(lines)


def _alerts(text: str) -> str:
    """Hugo's alerts may be of any kind, may have a title, and fold if a sign follows."""
    code = regions.code_lines(text)

    def one(match: re.Match[str]) -> str:
        kind, sign, title, rest = match.groups()
        content = re.sub(r"(?m)^> ?", "", rest).strip("\n")
        if text.count("\n", 0, match.start()) in code:
            return match[0]
        if sign == "-" or tags.SPOILER.search(kind):
            return tags.fold(kind, title, content)
        return tags.alert(kind, title.strip(), content)

    return re.sub(r"(?m)^> ?\[!(\w+)\]([-+]?)(.*)((?:\n.*\S.*)*)", one, text)


def _flattened(source: str) -> str:
    """An HTML source without its indents and blank lines, after which we would read Markdown."""

    def one(match: re.Match[str]) -> str:
        if match["fence"]:
            return f"\n\n{match[0].strip()}\n\n"
        if match["literal"] == "pre":
            return f"\n\n{match[0]}"
        return match[0] if match["literal"] else "\n"

    fence = r"(?:(?<!\s)\s*)?^(?P<fence>```+).*?^(?P=fence)$\s*"
    return re.sub(rf"(?ms){fence}|{regions.LITERAL}|\n\s+", one, source).strip()


def _containers(blog: Blog, entry: OldEntry, text: str) -> str:
    """Rewrite each <div> and the like, so that the same parts of it are read as Markdown.

    Here HTML ends at a blank line. In kramdown and Python-Markdown it runs to its end tag.
    """
    position, code = 0, regions.code_lines(text)
    while start := CONTAINER.search(text, position):
        position = start.end()
        if text.count("\n", 0, start.start()) in code or not (end := _end_tag(text, start)):
            continue
        opening, inner = IN_MARKDOWN.sub("", start[0]), text[start.end() : end.start()]
        is_markdown = opening != start[0]
        classes = " ".join(re.findall(r"""class=["']([^"']*)""", opening))
        if tags.SPOILER.search(classes) and start[1] != "details":
            new = f"\n{tags.fold(classes, '', textwrap.dedent(inner).strip())}\n"
        elif is_markdown:
            summary, inner = re.findall(r"(?s)^(\s*<summary.*?</summary>)?(.*)", inner)[0]
            inner = textwrap.dedent(inner).strip("\n")
            new = f"{opening}{IN_MARKDOWN.sub('', summary)}\n\n{inner}\n\n{end[0]}"
        elif blog.generator != "Hugo" and not re.search("<pre|```|~~~|markdown=", inner):
            new = opening + re.sub(r"(?m)^[ \t]+(?=<)|(?<=>\n\n)[ \t]+", "", inner + end[0])
        else:
            continue
        if new != text[start.start() : end.end()]:
            text = text[: start.start()] + new + text[end.end() :]
            position, code = start.start() + 2, regions.code_lines(text)
    return text


def _end_tag(text: str, start: re.Match[str]) -> re.Match[str] | None:
    depth = 1
    for tag in re.compile(rf"<(/?){start[1]}\b[^<>]*>").finditer(text, start.end()):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag
    return None


def _after_html(text: str) -> str:
    """The old blog read Markdown on the very next line after a tag. We need a blank line."""
    end = rf"<hr\b[^<>]*>|(?:<.*)?</(?:{blocks.BLOCK_TAGS})>"
    text = re.sub(rf"(?m)^(?:{end})[ \t]*\n(?=[^\s<])", r"\g<0>\n", text)

    def joined(tag: re.Match[str]) -> str:
        if blocks.HTML.match(tag[1]):
            return tag[0]
        return tag[1] + ("\n\n" if re.match(r"[#>|\x02]|[-*+] |\d+\. ", tag[2]) else " ")

    return re.sub(r"(?m)^(</?[a-z]\w*(?: [^<>\n]*|/)?>)[ \t]*\n(?=([^\s<].{0,4}))", joined, text)


def _typography(blog: Blog, text: str) -> str:
    """The dashes and emoji that the old generator made."""
    config = blog.config
    has_emoji = "jemoji" in str(config.get("plugins")) or values.is_on(config.get("enableemoji"))

    def one(match: re.Match[str]) -> str:
        if match["dash"] and blog.generator != "Pelican":
            return "—" if match[0] == "---" else "–"
        if match["emoji"] and has_emoji:
            found = gemoji_db.emoji.get(gemoji_db.aliases.get(match[0], match[0]), {})
            if codes := found.get("unicode"):
                return "".join(chr(int(code, 16)) for code in codes.split("-"))
        return match[0]

    skipped = r"<[^<>]*>|\]\([^()]*\)|https?://\S+|^ *\[.*\]:.*|^[-|:+>\s]+$"
    dash = r"(?<![-<])(?:---|(?<=[ \d])--(?=[ \d]))(?![->])"
    return re.sub(rf"(?m){skipped}|(?P<dash>{dash})|(?P<emoji>(?<!\w):[\w+-]+:)", one, text)


def _fences(blog: Blog, entry: OldEntry, text: str) -> str:
    """Leave each fence only its language and title, so that none of the old blog's code is run."""
    lines = text.split("\n")
    for span, is_fenced in reversed(list(regions.listings(text))):
        first = lines[span.start]
        if is_fenced and (opening := blocks.FENCE.search(first)):
            word = re.findall(r"^[{ .:]*(?:language-)?([\w+#-]*)(?![\w+#-]*=)|$", opening[2])[0]
            title = re.search(r"""\b(?:title|file(?:name)?)=["']([^"']*)""", opening[2])
            language = _diagram(blog, entry, word) or _language(word) or ("text" if title else "")
            caption = f' title="{title[1]}"' if title else ""
            lines[span.start] = first[: opening.end(1)] + language + caption
        elif blog.generator == "Pelican" and (named := LANGUAGE_LINE.fullmatch(first)):
            margin = named[1].expandtabs(4)[:-4]
            code = (line.removeprefix(named[1]) for line in lines[span.start + 1 : span.stop])
            new = tags.fence("\n".join(code).strip("\n"), _language(named[2]))
            lines[span.start : span.stop] = [margin + line for line in new.split("\n")]
    return "\n".join(lines)


def _diagram(blog: Blog, entry: OldEntry, word: str) -> str:
    """List a fence that the old blog may have drawn, and give its language here."""
    language = tags.DIAGRAMS.get(word.lower(), "")
    if language == "mermaid":
        needs = "mermaid diagrams, such as this, are drawn only where its command mmdc is installed"
        tags.note_once(blog, entry, f"{needs}; see the manual's diagrams.md", word)
    elif language:
        can_draw = language != "text"
        advice = f'start it with "{language} draw"' if can_draw else "put a picture in its place"
        blog.note(entry, f"{word} is shown as its source; if it was drawn, {advice}", word)
    return language


def _language(word: str) -> str:
    """A fence's language, or "text" if we can't colour it or might take it for a directive."""
    name = word.lower()
    if name in ("", "math"):
        return word
    return word if highlight.lexer(name) and not nearest(name, RESERVED, cutoff=0.8) else "text"


def _kramdown(blog: Blog, entry: OldEntry, text: str) -> str:
    comment = r"(?s)\{::comment\}.*?(?:\{:/(?:comment)?\}|\Z)"
    text = re.sub(comment, lambda m: _dropped(blog, entry, m[0]), text)
    text = re.sub(r"\{::(?:nomarkdown|options)[^{}]*\}|\{:/(?:nomarkdown)?\}", "", text)
    text = re.sub(r"(?m)^\^[ \t]*$", "<!-- -->", text)  # the end of a block
    text = re.sub(r"(?m)(?<=\S) *\\\\$", "\\\\", text)  # a line break
    return re.sub(r"(?m)(?:\A|(?<=\n\n))(?:.*\|.*(?:\n|\Z))+", _table, text)


def _table(match: re.Match[str]) -> str:
    """A table of kramdown's needs no head, and may have rules anywhere."""
    rows = match[0].splitlines()
    rules = [i for i, row in enumerate(rows) if re.fullmatch(r"[|+:\s]*[-=][-=|+:\s]*", row)]
    cells = [row for i, row in enumerate(rows) if i not in rules]
    if not cells or not (rules or all(row[0] == "|" for row in rows)) or rows[0][0] in "> <":
        return match[0]
    width = len(re.split(r"(?<!\\)\|", cells[0].strip().strip("|")))
    if (under := rows.index(cells[0]) + 1) in rules:
        marks = re.findall(r":?[-=]+:?", rows[under].replace("=", "-"))
        edge = "|" if cells[0][0] == "|" else ""
        rule = edge + "|".join([*marks, *["---"] * width][:width]) + edge
        cells.insert(1, rows[under] if len(marks) == width and "+" not in rows[under] else rule)
    else:
        cells[:0] = ["| " * width + "|", "|---" * width + "|"]
    return "\n".join(cells) + "\n"


def _goldmark(blog: Blog, entry: OldEntry, text: str, shelf: Shelf) -> str:
    """Unless it is told otherwise, Hugo leaves out raw HTML, comments included."""
    if values.is_on(values.table(blog.config, "markup", "goldmark", "renderer").get("unsafe")):
        return text
    for index, piece in enumerate(shelf.pieces):
        if piece.startswith("<!--") and not re.fullmatch(r"<!--\s*+(more)?\s*-->", piece):
            shelf.pieces[index] = _dropped(blog, entry, piece)
    for tag in re.finditer(rf"(?m)^<(?:{blocks.BLOCK_TAGS}|img)\b[^<>]*>", text):
        if tag[0] in entry.text and not entry.is_html and "{{" not in entry.text:
            message = "Hugo left out raw HTML such as this, which now shows; check it"
            blog.note(entry, message, tag[0])
            break
    return text


def _colons(text: str) -> str:
    """Only hints and solutions go between lines of colons here. Other blocks leave their text."""
    lines = text.split("\n")
    open_blocks: list[bool] = []  # whether each is a fold
    for index, line in enumerate(lines):
        if found := re.fullmatch(r"([ \t>]*):{3,}[ \t{.]*([\w-]*)(.*)", line):
            margin, name, title = found[1], found[2], found[3].strip("} ")
            if name:
                is_fold = bool(tags.SPOILER.search(name) or tags.FOLDED.search(name))
                open_blocks.append(is_fold)
                head = tags.fold(name, title, "").partition("\n")[0]
                lines[index] = margin + (head if is_fold else title)
            elif not open_blocks or not open_blocks.pop():
                lines[index] = margin
    return "\n".join(lines + [":::" for is_fold in open_blocks if is_fold])
