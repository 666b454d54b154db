r"""Words within a formula, as math-core takes them inside \text."""

import re

from generator.errors import InputError
from generator.maths import mathml
from generator.maths.tex import NEW_ROW, Token

# What math-core takes for TeX even inside \text, where MathJax prints it.
LITERALS = {"^": r"\textasciicircum{}", **{sign: f"\\{sign}{{}}" for sign in "_&#%"}}


def is_text(command: str) -> bool:
    r"""Whether math-core takes this command inside \text."""
    is_ours = command in (NEW_ROW, r"\eqref", r"\color", r"\textcolor")
    return not is_ours and mathml.attempt(rf"\text{{{command}{{a}}}}").startswith("<math")


def words(group: list[Token]) -> str:
    parts = []
    for token in group:
        if isinstance(token, list):
            parts.append(f"{{{words(token)}}}")
        elif token[0] != "\\":
            parts += (LITERALS.get(character, character) for character in token)
        else:  # math-core would swallow the space after \% and its like
            parts.append(token + "{}" if token[1:] in tuple("%$&#_{}") else token)
    return "".join(parts)


def character(code: str) -> str:
    if not re.fullmatch(r"x[0-9a-fA-F]{2,5}|[0-9]{2,6}", code):
        raise InputError(rf'\unicode takes a code such as x263A, not "{code}"')
    character = chr(int(code[1:], 16) if code[0] == "x" else int(code))
    if not character.isprintable():
        raise InputError(rf"\unicode{{{code}}} is not a character that can be shown")
    return rf"\text{{{words([character])}}}" if character.isascii() else character
