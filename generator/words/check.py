"""Check the [words] of site.toml against the English catalogue."""

import re

from generator.errors import InputError, unknown
from generator.model import Word
from generator.text import printable
from generator.words import PLACEHOLDER, catalogue

FORMS = ("zero", "one", "two", "few", "many", "other")


def placeholders(word: Word) -> set[str]:
    return set(PLACEHOLDER.findall(word if isinstance(word, str) else " ".join(word.values())))


def checked(key: str, word: object) -> Word:
    english = catalogue("en")
    if key not in english:
        message = unknown("word", key, english)
        raise InputError(message if "?" in message else f'{message}; "puzzlesite words" lists them')
    allowed = placeholders(english[key])
    if not isinstance(word, dict):
        return _text(key, word, allowed)
    if "count" not in allowed:
        raise InputError(f'"{key}" has no {{count}}, so it takes one text in quotes, not plurals')
    for form in word:
        if form not in FORMS and not re.fullmatch(r"0|[1-9][0-9]*", form):
            raise InputError(f'in "{key}": {unknown("plural form", form, FORMS)}')
    if "other" not in word:
        raise InputError(f'"{key}" needs the form "other", for every count that has none')
    return {form: _text(key, text, allowed) for form, text in word.items()}


def _text(key: str, text: object, allowed: set[str]) -> str:
    if not isinstance(text, str):
        raise InputError(f'the word "{key}" must be text in quotes')
    for found in re.finditer(r"\{[^{}]*\}|[{}]", text):
        if found[0][1:-1] not in allowed:
            choice = ", ".join(f"{{{name}}}" for name in sorted(allowed))
            advice = f"it may hold {choice}" if allowed else "it takes none"
            raise InputError(f'"{found[0]}" is not a placeholder of the word "{key}"; {advice}')
    return printable(text)
