"""Names that become parts of URLs."""

import re
import unicodedata

from generator.errors import InputError

LANGUAGE = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")
SPELT = {"+": "plus", "#": "sharp", ".": "dot", "&": "and", "/": "slash", "*": "star"}


def _is_wordy(character: str) -> bool:
    return unicodedata.category(character)[0] in "LNM"


def anchor(text: str) -> str:
    """A heading's id, as GitHub makes it.

    >>> anchor("What's 2 + 2, Zoë?")
    'whats-2--2-zoë'
    """
    return "".join(c for c in text.lower() if _is_wordy(c) or c in " -_").replace(" ", "-")


def slugify(text: str, spell: bool = False) -> str:
    """Words joined by hyphens. Symbols are spelt out if asked, or if there is nothing else.

    >>> slugify("Dice: a guide!"), slugify("C++", spell=True), slugify("?")
    ('dice-a-guide', 'c-plus-plus', 'question-mark')
    """
    text = unicodedata.normalize("NFC", text.lower())
    if spell or not any(map(_is_wordy, text)):
        text = "".join(c if _is_wordy(c) or c in " -_" else f" {_spelt(c)} " for c in text)
    words = "".join(c if _is_wordy(c) else " " for c in re.sub("['’]", "", text)).split()
    slug = "-".join(words).encode()[:150].decode(errors="ignore").strip("-") or "dash"
    is_reserved = re.fullmatch(r"con|prn|aux|nul|(com|lpt)[0-9]", slug)  # by Windows
    return f"{slug}_" if is_reserved else slug


def _spelt(symbol: str) -> str:
    return SPELT.get(symbol) or unicodedata.name(symbol, f"u{ord(symbol):x}").lower()


def safe_path(text: str, what: str) -> str:
    """A slug or alias without its outer slashes, refused unless it stays inside the output."""
    path = unicodedata.normalize("NFC", text.strip().removeprefix("/").removesuffix("/"))
    for part in path.split("/"):
        if part == ".." or re.search(r"[\\:]", part):
            raise InputError(f'the {what} "{text}" leads outside the output folder')
        if not part or part.startswith(".") or re.search(r'[?#<>"|*\n\t]', part):
            rule = 'no part may be empty, start with a dot, or hold any of ? # < > " | *'
            raise InputError(f'the {what} "{text}" cannot be a URL: {rule}')
        if len(part.encode()) > 240:
            raise InputError(f'the {what} "{text[:40]}..." is too long for a file name')
    return path


def language_code(text: str) -> str:
    if not LANGUAGE.fullmatch(text):
        raise InputError(f'"language" must be a code such as "en" or "pt-BR", not "{text}"')
    return text.replace("_", "-")
