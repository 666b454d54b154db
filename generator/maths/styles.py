"""TeX's lengths and colours as CSS."""

import re

from generator.errors import InputError
from generator.maths import mathml
from generator.maths.tex import Macros, Reader, source

LENGTH = re.compile(r" ?([-+]? ?(?:\d+\.?\d*|\.\d+)) ?(em|ex|pt|px|mm|cm|in|mu) ?")


def css(found: re.Match[str], sign: int = 1) -> str:
    size, unit = sign * float(found[1].replace(" ", "")), found[2]
    return f"{size / 18:.3g}em" if unit == "mu" else f"{size:g}{unit}"


def length(command: str, reader: Reader, sign: int = 1) -> str:
    is_braced = isinstance(reader.peek(), list)
    found = LENGTH.fullmatch(reader.word(command)) if is_braced else reader.match(LENGTH)
    if not found:
        raise InputError(f"{command} needs a length, such as 0.5em")
    return css(found, sign)


def box_style(option: str) -> str:
    r"""One option of \bbox as CSS: a padding, a background, or a style as it stands."""
    if padding := LENGTH.fullmatch(option):
        return f"padding:{css(padding)}"
    return option if ":" in option or not option else f"background:{option};color:#000"


def colour(macros: Macros, model: str, name: str) -> str:
    """A colour for CSS: #RRGGBB, or a name that only browsers know."""
    if defined := macros.get(f"colour {name}"):
        return source(defined.body)
    if digits := re.fullmatch(r"\\?#((?:[0-9a-fA-F]{3}){1,2})", name):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1]).upper()
    if model == "gray":
        model, name = "rgb", f"{name},{name},{name}"
    option = f"[{model}]" if model else ""
    if known := re.search(r"color:(#\w+)", mathml.attempt(rf"\color{option}{{{name}}}x")):
        return known[1]
    if not re.fullmatch(r"[a-zA-Z]+|rgb\([\d, ]+\)", name):
        raise InputError(f'"{name}" is not a colour; write a name such as red, or #f00')
    return name
