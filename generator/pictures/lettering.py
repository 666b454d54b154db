"""The fonts that pictures are drawn with. None is the machine's own, since those differ."""

import unicodedata
from functools import cache
from pathlib import Path

from PIL import ImageFont

FOLDER = Path(__file__).with_name("fonts")
TEXT, BOLD, DISPLAY = "SourceSans3-Regular.otf", "SourceSans3-Semibold.otf", "Fraunces-SemiBold.ttf"
# Unicode's categories for emoji and their joiners, which a text can do without.
ORNAMENTS = ("So", "Sk", "Cf", "Me")
EMOJI_STYLES = "\ufe0e\ufe0f"


@cache
def font(name: str, size: int) -> ImageFont.FreeTypeFont:
    # The other engine is there only on machines that have a certain library.
    return ImageFont.truetype(FOLDER / name, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def has(name: str, character: str) -> bool:
    """A character that a font lacks has the measures of its empty box."""
    large = font(name, 1000)
    own, box = ((large.getbbox(each), large.getlength(each)) for each in (character, "\uffff"))
    return own != box


def legible(text: str) -> str:
    """The text less any emoji that the fonts lack, or nothing if they lack more than that.

    >>> legible("Задача 🎲"), legible("数独 1")
    ('Задача ', '')
    """
    text = unicodedata.normalize("NFC", text)
    lacking = {each for each in text if not (each.isspace() or has(BOLD, each))}
    if all(each in EMOJI_STYLES or unicodedata.category(each) in ORNAMENTS for each in lacking):
        return "".join(each for each in text if each not in lacking)
    return ""


def wrapped(text: str, face: ImageFont.FreeTypeFont, width: int) -> list[str]:
    """Lines that fit. A word is broken only if it is wider than a line."""
    lines: list[str] = []
    for word in text.split():
        if lines and face.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        elif face.getlength(word) <= width:
            lines.append(word)
        else:
            lines.append("")
            for letter in word:
                if face.getlength(lines[-1] + letter) > width:
                    lines.append("")
                lines[-1] += letter
    return lines
