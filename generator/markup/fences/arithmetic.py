"""The value of an answer such as (1 + sqrt(5)) / 2. It is parsed, never passed to `eval`.

static/js/answer-sums.js reads a reader's guess by the same grammar.
"""

import math
import re
from decimal import ROUND_HALF_UP, Decimal, Underflow, localcontext
from fractions import Fraction
from typing import NamedTuple

from generator import limits
from generator.errors import InputError
from generator.markup.fences.answer_text import plain, ungrouped
from generator.text import too_deep

TOKEN = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?|sqrt|pi|\S", re.ASCII)
MIXED = re.compile(r"^(-?) ?([0-9]+) ([0-9]{1,2}/[0-9]+)(?= ?%?$)")
# What is not rational is worked to this many figures, far more than are ever compared.
FIGURES = 50
CONSTANTS = {
    "pi": Fraction("3.1415926535897932384626433832795028841971693993751"),
    "e": Fraction("2.7182818284590452353602874713526624977572470937000"),
}
MOST_BITS = 100_000


class Number(NamedTuple):
    value: Fraction
    is_exact: bool


def evaluate(text: str) -> Number:
    """
    >>> [str(evaluate(text).value) for text in ("-2² + 3!", "2(1 + 50%)", "√(9/4)", "2^-1^2")]
    ['2', '3', '3/2', '1/2']
    """
    parser = _Parser(TOKEN.findall(MIXED.sub(r"\1(\2+\3)", ungrouped(plain(text)))))
    try:
        value = parser.sum()
        if parser.tokens:
            raise ValueError(f'"{parser.tokens[-1]}" is out of place')
    except (ValueError, ArithmeticError) as error:
        cause = error if isinstance(error, ValueError) else "it divides by zero, or is too large"
        raise InputError(f'cannot work out "{text[:60]}": {cause}') from error
    if not parser.is_rounded:
        # A decimal may itself be a rounding.
        return Number(value, value.denominator == 1 or "." not in text)
    value = Fraction(rounded(value, FIGURES - 10))  # so that sqrt(2)^2 is whole
    return Number(value, value.denominator == 1 and abs(value) < 10**30)


class _Parser:
    """One method for each level of precedence, loosest first."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self.is_rounded = False
        self.depth = 0
        self.last = ""

    def take(self, *wanted: str) -> str:
        return self.next() if self.tokens and self.tokens[-1] in wanted else ""

    def next(self) -> str:
        self.last = self.tokens.pop() if self.tokens else ""
        return self.last

    def sum(self) -> Fraction:
        value = self.product()
        while sign := self.take("+", "-"):
            term = self.product()
            value += term if sign == "+" else -term
            if self.is_rounded and abs(value) * 10 ** (FIGURES - 5) < min(abs(term), Fraction(1)):
                value = Fraction(0)  # all that is left is the error of rounding
        return value

    def product(self) -> Fraction:
        value, has_divided = self.signed(), False
        while (sign := self.take("*", "/")) or self.is_at_factor(has_divided):
            has_divided |= sign == "/"
            value = value / self.signed() if sign == "/" else value * self.signed()
        return value

    def is_at_factor(self, has_divided: bool) -> bool:
        """Whether a * is left out here. 6!9! is a product, but 15!/6!9! could mean two things."""
        token = self.tokens[-1] if self.tokens else ""
        is_second = token.isdecimal() and self.last in ("!", ")") and not has_divided
        return is_second or token in ("(", "sqrt", "pi", "e")

    def signed(self) -> Fraction:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise too_deep()
        if sign := self.take("+", "-"):
            value = self.signed() * (1 if sign == "+" else -1)
        else:
            value = self.atom()
            while mark := self.take("!", "%"):
                value = value / 100 if mark == "%" else _factorial(value)
            value = self.power(value, self.signed()) if self.take("^") else value
        self.depth -= 1
        return value

    def atom(self) -> Fraction:
        roots = 0
        while self.take("sqrt"):
            roots += 1
        token = self.next()
        if token == "(":
            value = self.sum()
            if not self.take(")"):
                raise ValueError("a bracket is never closed")
        elif token in CONSTANTS:
            value, self.is_rounded = CONSTANTS[token], True
        elif re.match(r"\.?[0-9]", token):
            value = Fraction(token)
        else:
            raise ValueError("use numbers, + - * / ^ ! %, brackets, sqrt, pi and e")
        return self.power(value, Fraction(1, 2**roots)) if roots else value

    def power(self, base: Fraction, exponent: Fraction) -> Fraction:
        size = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
        if exponent.denominator == 1 and abs(exponent) * size <= MOST_BITS:
            return base ** int(exponent)
        if base < 0:
            raise ValueError("a negative number has no such power or root")
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if exponent.denominator % 2 == 0 and exponent.denominator < 100 and root**2 == base:
            return self.power(root, exponent * 2)
        self.is_rounded = True
        with localcontext(prec=FIGURES, Emax=9999, Emin=-9999) as context:
            context.traps[Underflow] = True
            return Fraction(rounded(base, FIGURES) ** rounded(exponent, FIGURES))


def rounded(value: Fraction, figures: int) -> Decimal:
    with localcontext(prec=figures, rounding=ROUND_HALF_UP):
        return Decimal(value.numerator) / value.denominator


def _factorial(value: Fraction) -> Fraction:
    if value.denominator != 1 or not 0 <= value <= 5000:
        raise ValueError("! takes a whole number from 0 to 5,000")
    return Fraction(math.factorial(int(value)))
