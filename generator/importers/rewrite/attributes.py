"""Attribute lists, such as {: .wide #top}, which all three generators have in some form."""

import re

from generator.content.slugs import anchor
from generator.importers.old.blog import Blog, OldEntry
from generator.importers.rewrite import tags
from generator.importers.rewrite.regions import SLOT, Shelf
from generator.markup.syntax import blocks, links

# A bare value takes in any commas, so that a=1,b=2 is read in only one way. It ends before ,c="3".
BARE = r"""[^\s{}"'](?:(?!,[\w-]+=["'])[^\s{}"'])*+"""
PAIR = rf"""(?:[.#][a-zA-Z][\w:.-]*|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|{BARE}))"""
KRAMDOWN = r":[ \t]*(?:[.#]|[\w-]+ ?=|[\w-]+ *(?=[.#}]))[^{}\n]*"
LIST = rf"(?<!\\)\{{(?:{KRAMDOWN}|[ \t]*{PAIR}(?:[ \t,]+{PAIR})*[ \t]*)\}}"
LISTS = re.compile(rf"(?:[ \t]*+\n?{LIST})+")
ALONE = re.compile(rf"([ \t>]*+)((?:{LIST})+)[ \t]*")
OURS = re.compile(r'\{(?:width=\d+%?)? ?(?:caption="[^"]*")?\}')
# Put inside the braces of a picture's new options, so that they aren't taken for an old list.
DONE = "\x04"
HIDDEN = re.compile(r"\.(?:hidden|d-none)\b|display: *none")
BOX = re.compile(
    rf"\.(?:(?:prompt|notice|alert|box|block|callout|admonition)-+)?({'|'.join(tags.ALERT_FOR)})"
)
# To drop one of these changes nothing that a reader would miss.
IDLE = re.compile(r"id|target|rel|loading|lqip|markdown|h(eight)?|w(idth)?|\.no_toc|\.nolineno")


def convert(blog: Blog, entry: OldEntry, text: str, shelf: Shelf) -> str:
    """Write in our own way what has one, such as a picture's width. Drop the rest, and list it."""
    text = re.sub(r"(?m)^ *(?:[-*+]|\d+\.) .*\n *\{:(?:[^{}\n]* )?toc\b[^{}\n]*\}[ \t]*$", "", text)
    text = _starts(blog, entry, _pictures(blog, entry, text))
    heading = rf"(?m)^(#{{1,6}} (?:.*?[^ \t#\n])??)[ \t#]*+({LIST})[ \t]*$"
    text = re.sub(heading, lambda match: _heading(blog, entry, match), text)
    text = re.sub(
        rf"{SLOT.pattern}\n[ \t>]*({LIST})", lambda m: _listing(blog, entry, m, shelf), text
    )
    text = _alerts(blog, entry, text)
    text = "".join(_block(blog, entry, part) for part in re.split(r"(\n[ \t]*\n)", text))
    return text.replace(DONE, "")


def _read(attributes: str) -> dict[str, str]:
    """
    >>> _read('{: .a start=3 class="b c"}')
    {'.a': '', 'start': '3', '.b': '', '.c': ''}
    """
    found: dict[str, str] = {}
    for key, *quoted, sign, name in links.ATTRIBUTE.findall(attributes):
        if key == "class" or sign == ".":
            found |= {f".{word}": "" for word in (name or "".join(quoted)).split()}
        elif key:
            found[key] = "".join(quoted)
    return found


def _list_dropped(blog: Blog, entry: OldEntry, given: dict[str, str], *used: str) -> None:
    for key, value in given.items():
        if key not in used and not IDLE.fullmatch(key):
            typed = tags.brief(f'{key}="{value}"' if value else key)
            message = f"the attribute {typed} was dropped, here and wherever else it stood"
            tags.note_once(blog, entry, f"{message}; check how that looks", value or key[1:])


def _pictures(blog: Blog, entry: OldEntry, text: str) -> str:
    images = (link for link in links.find(text) if link.is_image)
    listed = [(x.start, found) for x in images if (found := LISTS.match(text, x.end))]
    has_light = any(".light" in _read(found[0]) for _, found in listed)
    for start, found in reversed(listed):
        given = _read(found[0])
        if _spoiler(found[0]) or HIDDEN.search(found[0]):
            continue
        if has_light and ".dark" in given:
            blog.note(
                entry, "a picture for dark pages was left out; its light twin serves", ".dark"
            )
            text = text[:start] + text[found.end() :]
            continue
        styled = re.findall(r"(?<!-)width: *([^;]*)|$", given.get("style", ""))[0]
        options = tags.picture_options(given.get("width") or given.get("w") or styled)
        if OURS.fullmatch(found[0]):
            options = found[0]
        else:
            _list_dropped(blog, entry, given, ".light", "style" if styled else "")
        options = options.replace("{", "{" + DONE, 1)
        text = text[: found.start()] + options + text[found.end() :]
    return text


def _starts(blog: Blog, entry: OldEntry, text: str) -> str:
    """Number a list from its {:start="3"}, which stands on the line before it or after it."""
    lines = text.split("\n")
    for index in range(len(lines)) if "start" in text else ():
        alone = ALONE.fullmatch(lines[index])
        start = _read(alone[2]).get("start", "") if alone else ""
        if not alone or not re.fullmatch(r"[0-9]{1,8}", start):
            continue
        is_before = not index or not lines[index - 1].strip(" \t>")
        # The comment keeps the list apart from any before it.
        trial = [*lines[:index], alone[1] + "<!-- -->", *lines[index + 1 :]]
        found = [
            block
            for block in blocks.walk(blocks.parse("\n".join(trial), 1, []))
            if block.kind == "list"
            and (block.line == index + 2 if is_before else block.line <= index)
            and re.match(rf"[ \t>]{{0,{len(alone[1])}}}[^ \t>]", lines[block.line - 1])
        ]
        if found and found[-1].info[0].isdigit():
            _list_dropped(blog, entry, _read(alone[2]), "start")
            lines[index] = trial[index] if is_before else alone[1].rstrip()
            for number, item in enumerate(found[-1].children, int(start)):
                _renumber(lines, item.line - 1, number)
    return "\n".join(lines)


def _renumber(lines: list[str], index: int, number: int) -> None:
    """If the new number is longer, the item's other lines move in to match."""
    margin, old, rest = re.findall(r"^(\D*)(\d+)(.*)", lines[index])[0]
    lines[index], extra = f"{margin}{number}{rest}", " " * (len(str(number)) - len(old))
    for below in range(index + 1, len(lines)):
        if lines[below].startswith(f"{margin} "):
            lines[below] = margin + extra + lines[below][len(margin) :]
        elif lines[below].strip(" \t>"):
            break


def _listing(blog: Blog, entry: OldEntry, match: re.Match[str], shelf: Shelf) -> str:
    """The file that a list names below a fence becomes its title."""
    given, index = _read(match[2]), int(match[1])
    key = "file" if "file" in given else "title"
    head, newline, code = shelf.pieces[index].partition("\n")
    fence = blocks.FENCE.search(head)
    if not (fence and newline and given.get(key)) or "title=" in head:
        return match[0]
    if _spoiler(match[2]) or _id(match[2]) or HIDDEN.search(match[2]):
        return match[0]
    title = given.pop(key).replace('"', "")
    _list_dropped(blog, entry, given)
    shelf.pieces[index] = f'{head}{"" if fence[2] else "text"} title="{title}"\n{code}'
    return match[0].partition("\n")[0]


def _id(attributes: str) -> str:
    found = re.search(r"""(?:[{:\s]#|\bid=["']?)([\w:.-]+)""", attributes)
    return found[1] if found else ""


def _spoiler(attributes: str) -> str:
    return next(
        (key for key in _read(attributes) if key[0] == "." and tags.SPOILER.search(key)), ""
    )


def _alerts(blog: Blog, entry: OldEntry, text: str) -> str:
    """A quotation or a paragraph with a class such as .warning, .prompt-tip or .notice--danger."""

    def one(match: re.Match[str]) -> str:
        listed = match["before"] or match["after"] or ""
        kinds = [kind for kind in map(BOX.fullmatch, _read(listed)) if kind]
        if not kinds or _spoiler(listed) or _id(listed) or HIDDEN.search(listed):
            return match[0]
        _list_dropped(blog, entry, _read(listed), *(kind[0] for kind in kinds))
        inner = re.sub(r"(?m)^> ?", "", match["lines"]).rstrip()
        return f"\n{tags.alert(kinds[-1][1], '', inner)}\n\n"

    # A slot alone on its line may be a listing, whose other lines could not be quoted.
    plain = r"(?![#>\s]|\{:|\x02\d+\x03$).+\n"
    lines = rf"(?P<lines>(?:>.*\n(?:{plain})*+)++|(?:{plain})++)"
    pattern = rf"(?m)^(?:(?<!.\n)(?P<before>{LIST}) *\n)?{lines}(?(before)|(?P<after>{LIST} *$)?)"
    return re.sub(pattern, one, f"{text}\n")[:-1]


def _heading(blog: Blog, entry: OldEntry, match: re.Match[str]) -> str:
    _list_dropped(blog, entry, _read(match[2]))
    name = _id(match[2])
    is_same = name in ("", anchor(match[1].lstrip("# ")))
    return match[1] if is_same else f'\n<a id="{name}"></a>\n\n{match[1]}'


def _block(blog: Blog, entry: OldEntry, block: str) -> str:
    """Apply the attribute lists in one paragraph: on lines of their own, or after a span."""
    after_span = r"(?:(?=\{:)|(?<=[)\]*_\x03]))" if blog.generator == "Pelican" else r"(?=\{:)"
    pattern = rf"(?m)^[ \t>]*(?:{LIST})+[ \t]*(?:\n|\Z)|{after_span}{LIST}"
    found = " ".join(re.findall(pattern, block))
    spans = re.findall(r"<span\b[^<>]*>", block)
    if not found and not any(map(_spoiler, spans)):
        return block
    margin = tags.margin_at(block, len(block) - len(block.lstrip(" ")))
    block = re.sub(pattern, "", block).rstrip("\n")
    if HIDDEN.search(found):
        return blog.leave_out(entry, tags.WITHHELD.format(tags.brief(found)), found)
    spoiler = _spoiler(" ".join([found, *spans]))
    _list_dropped(blog, entry, _read(found), spoiler)
    if name := _id(found):
        block = f'{margin}<a id="{name}"></a>\n\n{block}'
    return f"\n{tags.fold(spoiler, '', block)}\n" if spoiler else block
