"""What a Liquid tag or a Hugo shortcode becomes. Themes agree on names, so the name decides."""

import re
import textwrap
from itertools import dropwhile
from urllib.parse import quote

from generator.importers.old.blog import Blog, OldEntry

ARGUMENT = re.compile(
    r"""(?:([\w-]+)\s*=\s*)?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'(?!\w)|`([^`]*)`|(\S+))""", re.DOTALL
)
SPOILER = re.compile(r"spoiler|solution|answer|hint", re.IGNORECASE)
FOLDED = re.compile(r"detail|collaps|expand|toggle|accordion|fold|reveal", re.IGNORECASE)
PRIVATE = re.compile(r"comment|hidden|hide|private|secret|draft|todo|ignore|encrypt|protect")
PICTURE = re.compile(r"(?:^|[-_])(?:fig(?:ure)?|im(?:g|age)|picture|photo)(?:$|[-_])")
PICTURE_FILE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif)\b|^https?://", re.IGNORECASE)
ALERTS = {
    "NOTE": "note notice admonition alert callout info aside",
    "TIP": "tip success",
    "IMPORTANT": "important attention",
    "WARNING": "warning warn",
    "CAUTION": "caution danger error",
}
ALERT_FOR = {word: kind for kind, words in ALERTS.items() for word in words.split()}
EMBEDS = {
    "youtube": "https://www.youtube.com/watch?v={}",
    "vimeo": "https://vimeo.com/{}",
    "gist": "https://gist.github.com/{}",
    "instagram": "https://www.instagram.com/p/{}/",
    **dict.fromkeys(("tweet", "twitter", "x"), "https://x.com/i/status/{}"),
}
# The names that plug-ins and themes draw, each with the language of its fence here.
DIAGRAMS = {
    **dict.fromkeys(("dot", "graphviz", "viz"), "dot"),
    **dict.fromkeys(("tikz", "tikzjax"), "tikz"),
    "mermaid": "mermaid",
    **dict.fromkeys(("goat", "plantuml", "puml", "d2", "ditaa", "svgbob", "kroki"), "text"),
    **dict.fromkeys(("flow", "flowchart", "sequence", "markmap", "wavedrom", "nomnoml"), "text"),
    **dict.fromkeys(("chart", "chartjs", "echarts", "plotly", "vega", "vega-lite"), "text"),
}
WITHHELD = "{} was left out, with the text inside it"
LIST_MARKER = r"(?:[-+*]|\d{1,9}[.)])(?= )"


class ThemeTag:
    """A Liquid tag or a shortcode. `line` is given only if the entry includes it from elsewhere."""

    def __init__(self, blog: Blog, entry: OldEntry, token: re.Match[str], line: int = 0) -> None:
        self.blog, self.entry, self.token = blog, entry, token
        self.name: str = token["name"] or ""
        # The body is the end of the source, so lines are counted back from there.
        self.line = line or entry.text.count("\n", 0, token.start() - len(token.string)) + 1
        self.margin = margin_at(token.string, token.start())
        """What starts each line of the list item or quotation that it stands in."""
        self.words: list[str] = []
        self.named: dict[str, str] = {}
        self.inner: str | None = None

    def read(self, arguments: str) -> None:
        for key, quoted, *others in ARGUMENT.findall(arguments):
            value = quoted.replace('\\"', '"') or "".join(others)
            if key:
                self.named[key.lower()] = value
            else:
                self.words.append(value)

    def get(self, *keys: str) -> str:
        return next((self.named[key] for key in keys if self.named.get(key)), "")

    @property
    def first(self) -> str:
        return self.words[0] if self.words else ""

    def note(self, message: str) -> None:
        """Something to look at on its line. The tag itself takes the place of {} in `message`."""
        self.blog.note(self.entry, message.format(brief(self.token[0])), self.line)

    @property
    def content(self) -> str:
        """The inner text, less its margin."""
        first, _, rest = (self.inner or "").partition("\n")
        rest = re.sub(rf"(?m)^(?: *>){{{self.margin.count('>')}}}", "", rest)
        return f"{first.strip()}\n{textwrap.dedent(rest)}".strip("\n").rstrip()

    def block(self, markdown: str) -> str:
        """Markdown on lines of its own, in the tag's place."""
        return f"\n\n{markdown}\n\n".replace("\n", f"\n{self.margin}")


def note_once(blog: Blog, entry: OldEntry, message: str, at: str) -> None:
    """List something only where the blog first has it."""
    if all(note.message != message for note in blog.notes):
        blog.note(entry, message, at)


def brief(typed: str) -> str:
    typed = " ".join(typed.split())
    return typed if len(typed) <= 70 else f"{typed[:67]}..."


def margin_at(text: str, position: int) -> str:
    r"""
    >>> margin_at("> 1. a b", 7), margin_at("- a\n\n  b", 7), margin_at("<p>\n    b", 8)
    ('>    ', '  ', '')
    """
    start = text.rfind("\n", 0, position) + 1
    marks = re.findall(rf"^(?:[ >]|{LIST_MARKER})*", text[start:position].expandtabs(4))[0]
    if not marks.strip():
        # Spaces are a margin only below a list item. Elsewhere they would make code.
        outer = re.findall(r"(?m)^\S.*", text[max(start - 5000, 0) : start])
        return marks if outer and re.match(LIST_MARKER, outer[-1]) else ""
    return re.sub(r"[^>]", " ", marks)


def fence(code: str, language: str = "", title: str = "") -> str:
    ticks = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    caption = f' title="{title.replace(chr(34), "")}"' if title else ""
    return f"{ticks}{language or ('text' if title else '')}{caption}\n{code}\n{ticks}"


def fold(name: str, title: str, content: str) -> str:
    said = SPOILER.search(name) or SPOILER.search(title)
    kind = "solution" if said and said[0].lower() != "hint" else "hint"
    title = " ".join(title.split()) or ("" if said else "Details")
    return f"::: {kind} {title}".rstrip() + f"\n{content}\n:::"


def quoted(content: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in content.split("\n"))


def alert(kind: str, title: str, content: str) -> str:
    kind = ALERT_FOR.get(kind.lower(), "NOTE")
    heading = f"**{title}**\n\n" if title and title.upper() != kind else ""
    return quoted(f"[!{kind}]\n{heading}{content}")


def picture_options(width: str, caption: str = "") -> str:
    """
    >>> picture_options("450 px", 'A "b"'), picture_options("auto")
    ('{width=450 caption="A “b”"}', '')
    """
    size = re.fullmatch(r"([1-9]\d{0,3})(?:\.\d+)?[ -]*(?:px|(%))?", width.strip())
    caption = re.sub(r'"([^"]*)"', r"“\1”", " ".join(caption.split())).replace('"', "”")
    options = [f"width={size[1]}{size[2] or ''}"] if size else []
    options += [f'caption="{caption}"'] if caption else []
    return f"{{{' '.join(options)}}}" if options else ""


def convert(tag: ThemeTag) -> str | None:
    """Markdown for a tag, or None if its name says nothing."""
    name, words, content = tag.name.lower(), tag.words, tag.content
    title = tag.get("title", "summary", "label", "header", "name")
    if SPOILER.search(name) or FOLDED.search(name):
        said = tag.get("content", "text", "body", "answer", "solution", "hint") or " ".join(words)
        if not tag.entry.was_shown(content or said):
            return withheld(tag)
        if content:
            return tag.block(fold(name, title or said, content))
        return tag.block(fold(name, title, said)) if said else None
    if PICTURE.search(name):
        return _picture(tag)
    name = tag.get("provider") if name == "video" and tag.get("provider") in EMBEDS else name
    key = tag.get("id") or ("/".join(words[:2]) if name == "gist" else tag.first)
    if name in EMBEDS and key:
        tag.note("{} is now a link; to embed it, paste its HTML")
        return f"<{key if '://' in key else EMBEDS[name].format(quote(key))}>"
    if name in ("video", "audio") and (source := tag.get("src", "path") or tag.first):
        return f'<{name} src="{source}" controls style="max-width: 100%"></{name}>'
    if tag.inner is None:
        return "" if name in ("toc", "katex", "mathjax") else None
    if name in DIAGRAMS:
        return tag.block(fence(content, name, tag.get("caption") or title))
    if name in ("highlight", "code", "codeblock"):
        if "hl_inline" in tag.token[0]:
            return f"`` {content} ``" if "`" in content else f"`{content}`"
        given = next((word[5:] for word in words if word.startswith("lang:")), "")
        language = given or tag.get("lang", "language") or tag.first
        return tag.block(fence(content, language, title))
    if name in ("math", "katex", "latex", "mathjax", "tex"):
        return _maths(tag, tag.inner)
    if name in ALERT_FOR:
        kind = tag.get("type") or next((word for word in words if word in ALERT_FOR), name)
        title = title or " ".join(word for word in words if word not in (kind, "true", "false"))
        if SPOILER.search(kind):
            return tag.block(fold(kind, title, content))
        return tag.block(alert(kind, title, content))
    if name in ("blockquote", "quote", "epigraph"):
        credit = ", ".join(filter(None, (tag.get("author"), tag.get("source"), " ".join(words))))
        return tag.block(quoted(f"{content}\n\n— {credit}" if credit else content))
    return tag.inner if name in ("rawhtml", "raw", "html", "unsafe") else None


def _maths(tag: ThemeTag, inner: str) -> str:
    tex, opening = tag.content, tag.content[:2]
    if re.search(r"\$|\\[(\[]", opening):
        tex = re.sub(r"^(\$\$?|\\[(\[])|(\$\$?|\\[)\]])$", "", tex).strip()
        is_display = opening in ("$$", "\\[")
    else:
        is_display = "\n" in inner or "display" in tag.token[0]
    if "$" in tex:  # it is text with several formulas in it
        return inner
    return tag.block(fence(tex, "math")) if is_display else f"$`{tex}`$"


def _picture(tag: ThemeTag) -> str | None:
    """The arguments have names, or are in Octopress's order: classes, file, width, height, alt."""
    file, *rest = list(dropwhile(lambda word: not PICTURE_FILE.search(word), tag.words)) or [""]
    source = tag.get("src", "url", "path", "image_path", "file", "image", "img", "name") or file
    if not source:
        return None
    sizes = [word for word in rest[:2] if word.isdigit()]
    title, text = tag.get("title"), tag.get("caption", "description") or tag.content
    parts = (f"**{title}**" if title and text else title, text, tag.get("attr"))
    caption = " ".join(filter(None, parts))
    alt = re.sub(r"[\[\]]", r"\\\g<0>", tag.get("alt") or " ".join(rest[len(sizes) :]))
    width = tag.get("width") or "".join(sizes[:1])
    image = f"![{alt}]({source.replace(' ', '%20')})"
    if link := tag.get("link"):
        linked = f"[{image}{picture_options(width)}]({link})"
        return tag.block(f"{linked}\n\n{caption}".rstrip())
    image += picture_options(width, caption)
    return tag.block(image) if caption else image


def unknown(tag: ThemeTag) -> str:
    """Take a tag off the page. Its text stays, unless the tag may have hidden it."""
    if tag.inner and (PRIVATE.search(tag.name.lower()) or not tag.entry.was_shown(tag.inner)):
        return withheld(tag)
    stays = ", and the text inside it stays" if tag.inner else ""
    tag.note(f"{{}} was taken off the page{stays}; write Markdown or HTML in its place")
    inner = tag.inner or ""
    return tag.block(tag.content) if "\n" in inner else inner


def withheld(tag: ThemeTag) -> str:
    return tag.blog.leave_out(tag.entry, WITHHELD.format(brief(tag.token[0])), tag.line)
