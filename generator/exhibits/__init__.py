"""What an exhibit is written with. The site's own exhibits import these names too.

An exhibit is a module with a typed function `exhibit`, from parameters to plain data, and a
template `templates/exhibits/NAME.html` that draws the data. docs/extending.md has the rest.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from generator import limits
from generator.errors import InputError, Problem
from generator.schema import File, about

__all__ = ["Data", "File", "InputError", "Limit", "Problem", "Start", "about", "check_size"]

Data = Mapping[str, Any]
"""Fields by name. A field may be a function of no arguments, called only if it is needed."""


Start = Annotated[int, about("The position of the first item shown, counting from 1", 1)]
Limit = Annotated[int, about("The most items to show", 1, limits.ITEMS)]


def check_size(count: int, what: str = "items") -> None:
    """Refuse a drawing that is too large. Call it before doing the work."""
    if count > limits.ITEMS:
        amount = f"{count:,}" if count < 10**15 else "far too many"
        raise InputError(f"this would draw {amount} {what}, past the limit of {limits.ITEMS:,}")
