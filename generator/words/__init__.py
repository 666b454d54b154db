"""The theme's words, dates and numbers in a site's language.

Each TOML file here is a catalogue. To add a word, add one line to each of them.
"""

import re
from collections.abc import Callable, KeysView, Mapping
from contextlib import suppress
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator import formats
from generator.errors import InputError, unknown
from generator.model import Word

if TYPE_CHECKING:
    from babel import Locale

    from generator.cache.memo import Cache

FOLDER = Path(__file__).parent
PLACEHOLDER = re.compile(r"\{(\w+)\}")
# The scripts that Unicode's locale data, which Babel holds, writes from right to left.
RIGHT_TO_LEFT = ("Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa")


@cache
def catalogue(language: str) -> dict[str, Word]:
    """The words that are shipped for a language, if any."""
    import tomllib

    file = FOLDER / f"{language}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}


def direction(language: str) -> str:
    """That of the script which the code names, or else of the usual one for its language there.

    >>> [direction(code) for code in ("en", "ary", "arn", "az-Arab", "az-IR", "ug-Latn")]
    ['ltr', 'rtl', 'ltr', 'rtl', 'rtl', 'ltr']
    """
    base, second, *_ = [*language.lower().split("-"), ""]
    if len(second) == 4 and second.isalpha():
        return "rtl" if second.title() in RIGHT_TO_LEFT else "ltr"
    if base == "en":  # Babel is slow to load
        return "ltr"
    from babel.core import get_global

    base, likely = get_global("language_aliases").get(base, base), get_global("likely_subtags")
    usual = likely.get(f"{base}_{second.upper()}") or likely.get(base.partition("_")[0], "")
    return "rtl" if any(script in usual for script in RIGHT_TO_LEFT) else "ltr"


class Words:
    """A word is the site's `own`, or else the language's, or else English."""

    def __init__(self, language: str = "en", own: Mapping[str, Word] | None = None) -> None:
        self.language = language
        self.own = own or {}
        self._base = language.partition("-")[0].lower()

    @classmethod
    def remembered(cls, cache: "Cache", language: str, own: Mapping[str, Word]) -> "Words":
        """The same words, without the time that it takes to read a catalogue."""
        words = cls(language, own)
        key = cache.key("words", language, own)
        words.table = cache.memo(key, dict[str, Word], lambda: words.table)
        return words

    @cached_property
    def locale(self) -> "Locale | None":
        """Unicode's data on the language. English needs none, and Babel is slow to load."""
        if self._base == "en":
            return None
        from babel import Locale, UnknownLocaleError

        parts = self.language.split("-")
        for length in range(len(parts), 0, -1):
            with suppress(UnknownLocaleError, ValueError):
                return Locale.parse("_".join(parts[:length]))
        return None

    @cached_property
    def table(self) -> dict[str, Word]:
        # A word that stays English keeps English plurals. Its form "one" is renamed "1", since in
        # this language "one" may cover 21 too.
        table: dict[str, Word] = {
            key: word if isinstance(word, str) else {k.replace("one", "1"): word[k] for k in word}
            for key, word in catalogue("en").items()
        }
        if self._base != "en":
            table |= catalogue(self._base)
        if locale := self.locale:
            from babel import numbers

            table |= {f"month_{n}": name for n, name in locale.months["format"]["wide"].items()}
            table["thousands_mark"] = numbers.get_group_symbol(locale)
            table["decimal_mark"] = numbers.get_decimal_symbol(locale)
            table["percent"] = numbers.format_percent(0, locale=locale).replace("0", "{number}")
        return {**table, **self.own}

    def say(self, key: str, /, **values: Any) -> str:
        """A word, filled in. It is plain text unless a value is markup, which escapes the rest.

        >>> Words("de").say("minutes", count=1200)
        '1.200 Min.'
        """
        if key not in self.table:
            raise InputError(unknown("word", key, self.table))
        word = self.table[key]
        if not isinstance(word, str):
            word = self._form(word, int(values.get("count", 0)))
        if "{" not in word and not values:
            return word
        if "count" in values:
            values["count"] = self.number(values["count"])
        parts: list[Any] = PLACEHOLDER.split(word)
        for index in range(1, len(parts), 2):
            if parts[index] not in values:
                raise InputError(f'the word "{key}" needs a value for {{{parts[index]}}}')
            parts[index] = values[parts[index]]
        if any(hasattr(value, "__html__") for value in values.values()):
            from markupsafe import Markup

            return Markup().join(parts)
        return "".join(map(str, parts))

    def said(self, phrase: object, joint: str = " ") -> str:
        """A sentence that is data, or a list of them. Its values may be such data too.

        >>> rows = [{"key": "nonogram_row", "values": {"number": n}} for n in (1, 2)]
        >>> Words().said([{"text": "No."}, {"key": "nonogram_broken", "values": {"line": rows}}])
        'No. The marks in row 1, row 2 don’t fit its clue.'
        """
        if isinstance(phrase, list):
            return joint.join(map(self.said, phrase))
        if not isinstance(phrase, Mapping):
            return phrase if isinstance(phrase, str) else str(phrase)  # markup stays so
        if "text" in phrase:
            return str(phrase["text"])
        values = {
            name: self.said(value, ", ") if isinstance(value, list | Mapping) else value
            for name, value in phrase["values"].items()
        }
        return self.say(phrase["key"], **values)

    def _form(self, forms: dict[str, str], count: int) -> str:
        if str(count) in forms:
            return forms[str(count)]
        english = "one" if count == 1 else "other"
        kind = self.locale.plural_form(count) if self.locale else english
        return forms.get(kind, forms["other"])

    def date(self, day: date) -> str:
        if self.locale and not self.own.keys() & {"date", f"month_{day.month}"}:
            from babel.dates import format_date

            return format_date(day, "long", self.locale)
        return self.say("date", day=day.day, month=self.say(f"month_{day.month}"), year=day.year)

    def localise(self, english: str) -> str:
        """Text from `formats.FILTERS`, with this language's marks in its numbers.

        >>> Words("de").localise("1,234.5, 6")
        '1.234,5, 6'
        """
        if self._marks == {",": ",", ".": "."} and self.table["percent"] == "{number}%":
            return english
        text = re.sub(r"(?<=[0-9])[,.](?=[0-9])", lambda mark: self._marks[mark[0]], english)
        # Every number is matched, so that a long one is not tried again from each of its digits.
        number = r"(-?[0-9][^ %]*)(%?)"
        return re.sub(number, lambda n: self.say("percent", number=n[1]) if n[2] else n[0], text)

    @cached_property
    def _marks(self) -> dict[str, str]:
        return {",": self.say("thousands_mark"), ".": self.say("decimal_mark")}

    def number(self, value: int | str) -> str:
        return self.localise(formats.number(value))

    @property
    def filters(self) -> dict[str, Callable[..., str]]:
        """`formats.FILTERS` in this language."""

        def localised(style: Callable[..., str]) -> Callable[..., str]:
            return lambda *args, **options: self.localise(style(*args, **options))

        return {name: localised(style) for name, style in formats.FILTERS.items()}

    def for_scripts(self, keys: set[str]) -> dict[str, Any]:
        """What static/js/words.js reads."""
        locale = self.locale
        plurals = "-".join(filter(None, (locale.language, locale.territory))) if locale else "en"
        return {"plurals": plurals, "words": {key: self.table[key] for key in sorted(keys)}}


def named_in(script: str, keys: KeysView[str]) -> set[str]:
    """The words that a script names in quotes, or as in `coins_${side}`, if it uses any."""
    if not re.search(r"\bWords\b", script):
        return set()
    found = keys & re.findall(r"""(?<=["'`])\w+(?=["'`])""", script)
    for start in re.findall(r"`(\w+_)\$\{", script):
        found.update(key for key in keys if key.startswith(start))
    return found
