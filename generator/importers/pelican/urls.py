"""The slug, address and feed id that Pelican gives an article or a page."""

import html
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from generator.errors import InputError
from generator.importers.old.blog import Blog, OldEntry, address
from generator.importers.old.spelling import doubt, set_url
from generator.importers.old.values import text

# A part of a pattern, such as {slug}, {date.year} or {date:%Y}.
FIELD = re.compile(r"\{(\w+)(?:\.(\w+))?(?::([^{}]*))?\}")
# Pelican's slugs are ASCII. These letters and signs need more than to lose an accent.
SPELLINGS = """ß=ss æ=ae œ=oe ø=o ł=l đ=d ð=d þ=th ı=i –=- —=-- −=- →=- ←=- ×=x ±=+- €=EUR £=PS
    °=deg ©=(c) ®=(r) §=SS ‘=' ’=' “=" ”=" «=<< »=>> ¿=? ¡=! ·=* •=* ÷=/ ⁄=/ ≤=<= ≥=>= ≠= ≈= ∞= √=
    а=a б=b в=v г=g д=d е=e ё=io ж=zh з=z и=i й=i к=k л=l м=m н=n о=o п=p р=r с=s т=t у=u ф=f х=kh
    ц=ts ч=ch ш=sh щ=shch ъ=' ы=y ь=' э=e ю=iu я=ia є=ie і=i ї=yi α=a β=b γ=g δ=d ε=e ζ=z η=e θ=th
    ι=i κ=k λ=l μ=m ν=n ξ=x ο=o π=p ρ=r σ=s ς=s τ=t υ=u φ=ph χ=kh ψ=ps ω=o"""
SPELT = {pair[0]: pair[2:] for pair in SPELLINGS.split()}
SPELT |= {c.upper(): s.capitalize() for c, s in SPELT.items() if c.islower() and c not in "ßı"}
SPELT |= {"Æ": "AE", "Œ": "OE", "Ξ": "Ks"}
UNSPELT = re.compile("[\u0300-\u0362\ufe0f\u200d\U0001f300-\U0001f64f\U0001f680-\U0001faff]")
"""Accents and emoji, which leave nothing."""


def set_address(
    blog: Blog, entry: OldEntry, metadata: dict[str, Any], prefix: str, names: dict[str, str]
) -> None:
    """The setting `prefix`_SAVE_AS says where the page is. `prefix`_URL says what links to it,
    and makes its feed id. The page's own metadata may override either.

    `names` has the text from which each slug in `metadata` was made."""
    saved = text(metadata.get("save_as")) or _filled(blog.config[f"{prefix}_SAVE_AS"], metadata)
    link = text(metadata.get("url")) or _filled(blog.config[f"{prefix}_URL"], metadata)
    if not saved or entry.front.get("save_as") == "":
        blog.hold_back(entry, "Pelican saved no page for this")
    set_url(blog, entry, saved or link)
    if not metadata.get("save_as"):
        for why in _doubts(blog.config, text(blog.config[f"{prefix}_SAVE_AS"]), names):
            doubt(blog, entry, why)
    if address(link).rstrip("/") not in (entry.url.rstrip("/"), entry.url.removesuffix(".html")):
        entry.aliases.append(link)
    if blog.base_url and entry.date:
        url = urlsplit(blog.base_url + link.lstrip("/"))
        entry.id = f"tag:{url.hostname},{entry.date:%Y-%m-%d}:{url.path}"


def _doubts(config: dict[str, Any], pattern: str, names: dict[str, str]) -> Iterator[str]:
    """Why the address that a pattern gave may not be Pelican's."""
    for key, name in names.items():
        if f"{{{key}}}" in pattern:
            if not (config["SLUGIFY_USE_UNICODE"] or _spelt(config, name).isascii()):
                yield f'how Pelican spelt "{name}" in ASCII is not known'
            for setting in dict.fromkeys(("SLUG_SUBSTITUTIONS", f"{key.upper()}_SUBSTITUTIONS")):
                if config[setting]:
                    yield f"{setting} was not applied"
    if "{category}" in pattern and not config.get("CATEGORY_SAVE_AS", True):
        yield "with no CATEGORY_SAVE_AS, the category depends on Pelican's version"
    if re.search("%[aAbB]", pattern) and not re.search(
        r"\b(?:en|C|usa)(?![a-z])", str(config.get("LOCALE") or "C")
    ):
        yield "LOCALE was not applied to the names of months and days"


def _filled(pattern: Any, metadata: dict[str, Any]) -> str:
    def part(field: re.Match[str]) -> str:
        key, attribute, style = field.groups("")
        value = metadata.get(key)
        if attribute and isinstance(value, datetime):
            value = getattr(value, attribute) if attribute in ("year", "month", "day") else None
        if value is not None:
            with suppress(TypeError, ValueError):
                return format(value, style)
        raise InputError(f"its address needs {field[0]}, which it does not have")

    return FIELD.sub(part, text(pattern))


def slugify(config: dict[str, Any], name: str, kind: str = "slug") -> str:
    """A `kind` such as "category" or "tag" may have substitutions of its own."""
    own = f"{kind.upper()}_REGEX_SUBSTITUTIONS"
    setting = "SLUG_REGEX_SUBSTITUTIONS" if config.get(own) is None else own
    name = _spelt(config, name)
    try:
        for pattern, replacement in config[setting]:
            name = re.sub(pattern, replacement, name, flags=re.IGNORECASE)
    except (re.error, TypeError, ValueError) as error:
        raise InputError(f"{setting} is not a list of valid patterns") from error
    return (name if config["SLUGIFY_PRESERVE_CASE"] else name.lower()).strip()


def _spelt(config: dict[str, Any], name: str) -> str:
    """Without its tags, and in ASCII if Pelican wanted that and we know how."""
    name = unicodedata.normalize("NFKC", html.unescape(text(re.sub(r"<[^<>]*>", "", name))))
    if config["SLUGIFY_USE_UNICODE"]:
        return name
    return "".join(SPELT.get(c, _unaccented(c)) for c in name)


def _unaccented(character: str) -> str:
    """Any Latin letter is spelt as it is without its accent. In other scripts, few are."""
    bare = UNSPELT.sub("", unicodedata.normalize("NFD", character))
    if bare.isascii():
        return bare if character.isascii() or character.isalpha() else ""
    return SPELT[bare] if character.lower() in "άέήίόύώϊϋΰў" else character
