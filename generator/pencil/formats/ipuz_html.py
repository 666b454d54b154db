"""The HTML in an .ipuz file's texts, as plain text that keeps its meaning."""

import re
from html import unescape

from generator.errors import InputError
from generator.pencil.formats.record import label

LONGEST = 10_000
STRESSED, STRUCK = ("i", "em", "b", "strong", "u", "mark"), ("s", "strike", "del")
WRAPPERS = ("span", "font", "a", "p", "div", "big", "small", "code", "tt", "cite")
NAMES = "|".join((*STRESSED, *STRUCK, *WRAPPERS, "sup", "sub", "br", "img"))
ATTRIBUTE = r"""\s+[\w-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)"""
TAG = re.compile(rf"(?i)<(/?)({NAMES})((?:{ATTRIBUTE})*)\s*/?>")
SHIFTED = {"sup": ("^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"), "sub": ("_", "₀₁₂₃₄₅₆₇₈₉₊₋₋")}


def plain_text(html: str | None, where: str, remarks: list[str], stress: str = "*") -> str:
    """What is not a known tag with its closing tag stays as it was typed.

    >>> plain_text("a<b and c>d, <i>x<sup>2</sup>y</i> &amp; 2<sup>n+1</sup>", "", [])
    'a<b and c>d, *x²y* & 2^(n+1)'
    """
    if len(html := html or "") > LONGEST:
        raise InputError(f"{where} is past the limit of {LONGEST:,} characters")
    pieces: list[str] = []
    opened: dict[str, list[tuple[int, str]]] = {}
    position = 0
    for tag in TAG.finditer(html):
        pieces.append(_unescaped(html[position : tag.start()]))
        position, name = tag.end(), tag[2].lower()
        if name in ("br", "img"):
            pieces.append(" ")
        elif tag[1] and opened.get(name):
            start, attributes = opened[name].pop()
            if attributes:
                remarks.append(f"{where} is shown without its <{name} {label(attributes)[:40]}>")
            # Each piece keeps its index, for a tag that opened within this one and is still open.
            inner = _shown(name, "".join(pieces[start + 1 :]), stress)
            pieces[start:] = [inner, *[""] * (len(pieces) - start - 1)]
        else:
            if not tag[1]:
                opened.setdefault(name, []).append((len(pieces), tag[3]))
            pieces.append(tag[0])
    return label("".join(pieces) + _unescaped(html[position:]))


def _shown(name: str, text: str, stress: str) -> str:
    if not text.strip():
        return text
    if name in SHIFTED:
        (sign, small), usual = SHIFTED[name], "0123456789+-−"
        is_small = not text.strip(usual)
        return text.translate(str.maketrans(usual, small)) if is_small else f"{sign}({text})"
    if name in STRUCK:
        return "".join(f"{each}\u0336" for each in text.replace("\u0336", ""))
    if name in STRESSED:
        return text.replace(text.strip(), f"{stress}{text.strip()}{stress}", 1)
    return f" {text} " if name in ("p", "div") else text


def _unescaped(text: str) -> str:
    """Only with its semicolon, or "cut&copy" would lose a word."""
    return re.sub(r"&#?\w{1,32};", lambda entity: unescape(entity[0]), text)
