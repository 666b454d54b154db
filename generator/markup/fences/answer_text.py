"""An answer as text: the spellings that count as the same.

static/js/answer-text.js spells a guess by the same rules.
"""

import re
import unicodedata

RAISED, PARTS = "[¹²³⁰-ⁿˣᵏ]", "(?:[¼-¾⅐-⅞]|[¹²³⁰⁴-⁹]+[⁄/][₀-₉]+)"
SIGNS = {"**": "^", "π": "pi", "√": "sqrt", "×": "*", "·": "*", "÷": "/", "⁄": "/"}
SIGNS |= dict.fromkeys("−–—‐", "-") | dict.fromkeys("‘’‚ʼ`", "'") | dict.fromkeys("“”„", '"')


def plain(text: str) -> str:
    """In lower case and with a keyboard's signs. NFKC alone would make 32 of 3².

    >>> [plain(text) for text in ("3²", "1½", "2ⁿ⁺¹", "It’s  a trap!")]
    ['3^2', '1 1/2', '2^(n+1)', "it's a trap"]
    """

    def power(raised: re.Match[str]) -> str:
        flat = unicodedata.normalize("NFKC", raised[0])
        return f"^{flat}" if re.fullmatch("−?[0-9]+|.", flat) else f"^({flat})"

    text = re.sub(rf"({RAISED}|{PARTS})\s*(?=\.?[0-9])", r"\1*", text.replace("´", "'"))
    text = re.sub(rf"(?<=[/÷^√])\s*{PARTS}|{PARTS}(?=\^|{RAISED})", r"(\g<0>)", text)
    text = re.sub(PARTS, lambda part: " " + unicodedata.normalize("NFKC", part[0]), text)
    text = re.sub(f"{RAISED}+", power, text)
    text = re.sub("(?<=[0-9])[₀-₉]+", r"_(\g<0>)", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    for typed, sign in SIGNS.items():
        text = text.replace(typed, sign)
    # The end of a sentence goes, but not that of 5!, of n! or of Morse code.
    return re.sub(r"(?:(?<=[^-.*_/ ])[.。]|(?<=[a-zà-ÿа-я]{2}) ?[!?])$", "", text)


def ungrouped(text: str) -> str:
    """Plain text without the marks that stand between thousands, and no others.

    >>> [ungrouped(text) for text in ("16,796", "1 000 000", "0,500", "1234,567", "1, 234")]
    ['16796', '1000000', '0,500', '1234,567', '1, 234']
    """
    # 3 127/128 could be a mixed number, so it keeps its space.
    start = r"(?<![0-9.:])(?<![0-9][,'_])(?![0-9]+ [0-9]{3}/[0-9]{3})"
    groups = r"[1-9][0-9]{0,2}([,'_ ])[0-9]{3}(?:\1[0-9]{3})*(?![0-9]|\1[0-9])"
    text = re.sub(start + groups, lambda number: number[0].replace(number[1], ""), text)
    return re.sub(r"\.(?:[0-9]{3} )+(?=[0-9]{1,3}\b)", lambda part: part[0].replace(" ", ""), text)


def spellings(text: str) -> list[str]:
    """The text as it stands, and with each number in its shortest form. Either may match.

    >>> spellings("Forty Two"), spellings("+1,000.0"), spellings("01:39:53,340")
    (['fortytwo', 'fortytwo'], ['+1,000.0', '1000'], ['01:39:53,340', '1:39:53.34'])
    """
    typed = plain(text)
    short = _squeezed(ungrouped(typed))
    if time := re.fullmatch(r"0?([0-9]+(?::[0-9]{2})+)(?:[.,]([0-9]+))?", short):
        short = f"{time[1]}.{time[2] or ''}".rstrip("0").rstrip(".")
    elif number := re.fullmatch(r"\+?(-?[0-9]+)(?:\.([0-9]*))?", short):  # 0011 keeps its zeros
        short = f"{number[1]}.{number[2] or ''}".rstrip("0").rstrip(".")
    return [_squeezed(typed), short]


def _squeezed(text: str) -> str:
    """Without spaces, except those that keep two numbers apart."""
    return re.sub(r"(?<![0-9])(?<![0-9]\.) | (?!\.?[0-9])", "", text)


def letters(text: str) -> str:
    """Only the letters and digits. Signs such as ² and ½ stay as they are.

    >>> letters("It’s a trap!"), letters("R2-D2"), letters("3²")
    ('itsatrap', 'r2d2', '3²')
    """
    kinds = ((each, unicodedata.category(each)) for each in text)
    kept = (
        each if kind == "No" else unicodedata.normalize("NFKC", each)
        for each, kind in kinds
        if kind[0] in "LMN" and each != "ʼ"
    )
    return unicodedata.normalize("NFC", "".join(kept)).lower().replace("ς", "σ")


def first_spelling(text: str) -> str:
    """The looser spelling that a site's own copy of an earlier js/answer.js hashes."""
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", text).lower()).replace("−", "-")
    text = re.sub(r"(?<=[0-9])[,'’_](?=[0-9]{3}(?![0-9]))", "", text)
    number = re.fullmatch(r"\+?(-?[0-9]+)(?:(\.[0-9]*[1-9])0*|\.0*)?", text)
    return number[1] + (number[2] or "") if number else text
