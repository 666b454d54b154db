"""An answer as a number: its value, and the forms of that value that a guess may match.

static/js/answer-check.js puts a guess in the same forms.
"""

import math
import re
from fractions import Fraction

from generator.formats import as_prose
from generator.markup.fences.answer_text import plain, ungrouped
from generator.markup.fences.arithmetic import Number, evaluate, rounded

# The significant figures that are compared: of arithmetic with an inexact answer, of a guess in
# decimals, and of inexact arithmetic with an exact answer.
SUM_FIGURES, MOST_FIGURES, CLOSE_FIGURES = 12, 15, 30
# A decimal with more figures than this may be a rounding of what its author meant.
SHORT_FIGURES = 8
# Any two fractions within the script's limits differ in this many binary places.
BINARY_PLACES = 400_000
WHOLE = "(?:0|[1-9][0-9]*)"
FRACTION = re.compile(rf"-?(?:{WHOLE} (?=[0-9][0-9]?/))?{WHOLE}(?:/[1-9][0-9]*)?%?")
DECIMAL = re.compile(rf"-?{WHOLE}?(?:\.[0-9]+|(?<=[0-9])(?=e[-+]))(?:e[-+]?[0-9]{{1,3}})?%?")


def number_of(answer: object) -> Number | None:
    """The value of an answer that is one number or fraction, and not a word such as 0011.

    >>> [str(number_of(text).value) for text in ("16,796", "1 1/2", "12.5%", "6e-2", 0.1 + 0.2)]
    ['16796', '3/2', '1/8', '3/50', '3/10']
    """
    if isinstance(answer, float):
        if not math.isfinite(answer):
            return None
        if answer.is_integer() and abs(answer) <= 2**53:
            return Number(Fraction(answer), True)
        # Its last figures are noise, as in 0.1 + 0.2.
        value = Fraction(f"{answer:.{MOST_FIGURES}g}")
        return Number(value, value.denominator == 1 and abs(value) < 10**MOST_FIGURES)
    text = re.sub(r"^\+ ?|(?<=^-) | (?=[/%])|(?<=/) ", "", ungrouped(plain(as_prose(answer))))
    return evaluate(text) if FRACTION.fullmatch(text) or DECIMAL.fullmatch(text) else None


def forms(number: Number, digits: int) -> list[str]:
    """Each form of a number that the script may hash.

    >>> forms(Number(Fraction(-3, 8), True), 15)[3:]
    ['exact -375e-1', 'fraction', 'near -375000000000000e-1']
    """
    value = number.value

    def spelt(figures: int) -> str:
        text = f"{rounded(value, figures):.{figures - 1}e}"
        return text.replace(".", "").replace("e+", "e") if value else "0"

    # Only a site's own copy of an earlier js/answer.js hashes a "sum".
    found = [f"sum {spelt(SUM_FIGURES)}"]
    is_exact = number.is_exact or rounded(value, SHORT_FIGURES) == value
    if is_exact:
        found += [f"close {spelt(CLOSE_FIGURES)}", f"binary {int(value * 2**BINARY_PLACES):x}"]
    else:
        found.append(f"about {spelt(SUM_FIGURES)}")
    places = value.denominator.bit_length()
    if 10**places % value.denominator == 0:  # its decimal ends
        figures, e, power = spelt(len(str(value.numerator)) + places).partition("e")
        found.append(f"exact {figures.rstrip('0') or 0}{e}{power}")
    if value.denominator > 1 or not is_exact:
        found += ["fraction", *(f"near {spelt(n)}" for n in range(digits, MOST_FIGURES + 1))]
    return found
