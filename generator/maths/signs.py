"""Signs that are typed or pasted as characters, such as √ and ∠, where math-core refuses them."""

import re

from generator.maths import mathml
from generator.maths.tex import Reader, Token

ROOTS = {"√": "", "∛": "3", "∜": "4"}
NAMES = {"∅": "varnothing", "∠": "angle", "∡": "measuredangle", "∢": "sphericalangle"}
NAMES |= {"∴": "therefore", "∵": "because", "⊤": "top", "⊥": "perp"}
FURTHEST = 500
"""How many tokens a root's brackets may hold."""
# Each of the tokens after a root is spelt as one character: g for a group, f for a fraction, a for
# a letter, < and > for \left and \right, and ? for any other command.
SIMPLE = re.compile(r" ?(?P<inside>-?(?:\d+(?:(?:[.,]|g)\d+)*|a(?:_[\dag])?|f ?[\dag] ?[\dag]))")
OPENS = re.compile(r" ?(?:g|\(|<\()")


def is_refused(character: str) -> bool:
    return not character.isascii() and "Direct Unicode input" in mathml.attempt(character)


def spelt_out(sign: str, reader: Reader) -> list[Token]:
    """The TeX for a sign. A root takes what it is the root of from the `reader`."""
    if sign not in ROOTS:
        return [f"\\{NAMES[sign]}"] if sign in NAMES else [[r"\text", [sign]]]
    degree = reader.option() or list[Token](ROOTS[sign])
    if (inside := _radicand(reader)) is None:  # it is then shown as typed, with no bar
        return [[[], "^", degree, r"\surd"] if degree else r"\surd"]
    return [[r"\sqrt", *(["[", *degree, "]"] if degree else []), inside]]


def _radicand(reader: Reader) -> list[Token] | None:
    """None where a bar's end would be a guess, as in √2π."""
    ahead = reader.ahead(FURTHEST)
    shape = "".join(map(_shape, ahead))
    if found := OPENS.match(shape):
        if found[0].endswith("g"):
            return reader.argument("√")
        if (end := _closing(shape, found.end())) is None:
            return None
        reader.skip(end + 1)
        return ahead[found.end() : end - (shape[end - 1] == ">")]
    if not (found := SIMPLE.match(shape)) or re.match(r"[a\d(f]", shape[found.end() :]):
        return None
    reader.skip(found.end())
    return ahead[found.start("inside") : found.end()]


def _closing(shape: str, start: int) -> int | None:
    """The index of the bracket that closes one before `start`."""
    depth = 1
    for index in range(start, len(shape)):
        depth += {"(": 1, ")": -1}.get(shape[index], 0)
        if not depth:
            return index
    return None


def _shape(token: Token) -> str:
    if isinstance(token, list):
        return "g"
    if len(token) == 1:
        return "a" if token.isalpha() else "?" if token in "<>" else token
    if re.fullmatch(r"\\[dt]?frac", token):
        return "f"
    is_letter = re.fullmatch(r"<math><mi\b[^<>]*>\w</mi></math>", mathml.attempt(token))
    return "a" if is_letter else {r"\left": "<", r"\right": ">"}.get(token, "?")
