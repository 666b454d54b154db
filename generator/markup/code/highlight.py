"""Code as lines of HTML, with Pygments' short class names.

Most builds find every listing in the cache, so Pygments' lexers are imported only when needed.
"""

import functools
import re
from html import escape
from typing import TYPE_CHECKING, Any

from pygments.token import STANDARD_TYPES, Comment, Name, Punctuation, Text

from generator.cache.memo import Cache

if TYPE_CHECKING:
    from pygments.lexer import Lexer

PLAIN = {"", "text", "txt", "plain", "plaintext", "none"}
# Where Pygments has no guess, or guesses a rare language: the usual one, and the signs of others.
RAKU = {"raku": r"^use v6|^unit \w+ |\A#!.*(raku|perl6)"}
PROLOG = {"prolog": r"^(?::-|[a-z]\w*(?:\([^\n;$]*\)(?:\.$| ?:-)| ?:-))"}
SUFFIXES: dict[str, tuple[str, dict[str, str]]] = {
    "pl": ("perl", RAKU | PROLOG),
    "pm": ("perl", RAKU),
    "t": ("perl", RAKU),
    "m": ("matlab", {"objective-c": r"^(?:#import|@interface|@implementation)"}),
    "fs": ("fsharp", {"forth": r"^: \S"}),
    "cl": ("common-lisp", {}),
    "pro": ("prolog", {}),
    "mmd": ("mermaid", {}),
    "tikz": ("tikz", {}),
}


@functools.cache
def lexer(language: str) -> "Lexer | None":
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    from generator.markup.code.lexing import quicken

    name = "tex" if language == "tikz" else language
    try:
        found = get_lexer_by_name("text" if language in PLAIN else name, stripnl=False)
    except ClassNotFound:
        return None
    quicken(found)
    return found


def is_known(cache: Cache, language: str) -> bool:
    return cache.memo(cache.key("language", language), bool, lambda: lexer(language) is not None)


def languages() -> list[str]:
    from pygments.lexers import get_all_lexers

    return [alias for _, aliases, _, _ in get_all_lexers() for alias in aliases]


def language_of(file: str, code: str) -> str:
    from pygments.lexers import find_lexer_class_for_filename

    suffix = file.rpartition(".")[2]
    if suffix in SUFFIXES:
        usual, signs = SUFFIXES[suffix]
        return next((name for name, sign in signs.items() if re.search(sign, code, re.M)), usual)
    found: Any = find_lexer_class_for_filename(file)
    return found.aliases[0] if found and found.aliases else ""


@functools.cache
def _css_class(token: Any) -> str:
    """Plain names, punctuation and spaces get no span, which halves a listing's size."""
    if token is Name or token in Text or token in Punctuation:
        return ""
    return STANDARD_TYPES[token] if token in STANDARD_TYPES else _css_class(token.parent)


def highlight(cache: Cache, code: str, language: str) -> list[str]:
    """Remembered, since most edits leave a post's listings alone and a lexer is slow to load."""
    key = cache.key("listing", code, language)
    return cache.memo(key, list[str], lambda: _highlight(code, language))


def _highlight(code: str, language: str) -> list[str]:
    found = lexer(language)
    if language in PLAIN or found is None:
        return escape(code, quote=False).split("\n")
    parts = []
    before = ""
    # Until all is escaped, a span is \x01 class \x02 text \x03. No source can hold these.
    for token, text in found.get_tokens(code + "\n"):
        if (name := _css_class(token)) != before:
            if before:
                parts.append("\x03")
            if name:
                parts.append(f"\x01{name}\x02")
            before = name
        parts.append(text.replace("\n", f"\x03\n\x01{name}\x02") if name and "\n" in text else text)
    if before:
        parts.append("\x03")
    marked = re.sub("\x01\\w+\x02\x03", "", "".join(parts))  # without the empty spans
    html = escape(marked, quote=False).replace("\x01", '<span class="').replace("\x02", '">')
    count = code.count("\n") + 1
    return (html.replace("\x03", "</span>").split("\n") + [""] * count)[:count]


def ends_in_comment(line: str, language: str) -> bool:
    """Whether the language takes a line's end for a comment. Without a language, it may be."""
    found = lexer(language)
    if language in PLAIN or found is None:
        return True
    tokens: list[Any] = [token for token, text in found.get_tokens(line + "\n") if text.strip()]
    return bool(tokens) and tokens[-1] in Comment
