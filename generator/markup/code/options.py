"""The words that may follow a fence's language, as in ```python run hide timeout=300."""

import re
import shlex
from dataclasses import dataclass, field

from generator import limits
from generator.errors import InputError, nearest, unknown
from generator.markup.code.slider_values import ADVICE, Slider, slider_of
from generator.markup.state.scope import Scope

KINDS = ("run", "cell", "task", "draw")
FLAGS = ("hide", "linenos")
VALUES = ("title", "caption", "alt", "timeout", "hl_lines", "slider", "args", "expect")
WORD = re.compile(r"""([^\s,={}]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|\[([^\]]*)\]|([^\s{}]*)))?""")
# Where the options begin after `source FILE`, whose name may hold spaces.
FIRST = re.compile(r"\s(?:(?:run|cell|task|hide|linenos)(?:\s|$)|\w+=)")


@dataclass
class FenceOptions:
    kind: str = ""
    """One of KINDS, or nothing for code that is only shown."""
    hide: bool = False
    linenos: bool = False
    title: str = ""
    caption: str = ""
    alt: str = ""
    timeout: float | None = None
    hl_lines: list[range] = field(default_factory=list)
    slider: Slider | None = None
    args: list[str] = field(default_factory=list)
    expect: str | None = None

    @property
    def frames(self) -> tuple[str, ...]:
        """The assignment with which each frame of its slider starts."""
        return self.slider.assignments if self.slider else ()


def split_target(words: str) -> tuple[str, str]:
    """The words after `source`, as what to list and the options."""
    first = FIRST.search(words)
    return (words[: first.start()], words[first.start() :]) if first else (words, "")


def read(scope: Scope, text: str, line: int) -> FenceOptions:
    """Released sites may have any words here, so one that is not understood only warns."""
    options = FenceOptions()
    for index, word in enumerate(WORD.finditer(text)):
        name, value = word[1].lower(), next(filter(None, word.groups()[1:]), "").rstrip(",")
        if name in KINDS:
            options.kind = name
        elif name in FLAGS:
            setattr(options, name, value.lower() not in ("false", "0", "no"))
        elif name == "timeout":
            is_number = re.fullmatch(r"\d{1,9}(\.\d+)?", value)
            if is_number and 0 < float(value) <= limits.LONGEST_SECONDS:
                options.timeout = float(value)
            else:
                allowed = f"seconds, up to the limit of {limits.LONGEST_SECONDS:,}"
                scope.problems.warn(f'timeout="{value}" is ignored; it takes {allowed}', line)
        elif name == "hl_lines":
            if not re.fullmatch(r"""[\s,"']*(?:\d{1,6}(?:-\d{1,6})?(?:[\s,"']+|$))+""", value):
                scope.problems.warn(f'hl_lines="{value}" is ignored; write hl_lines="2 4-6"', line)
                continue
            spans = re.findall(r"(\d+)(?:-(\d+))?", value)
            options.hl_lines = [range(int(low), int(high or low) + 1) for low, high in spans]
        elif name == "slider":
            options.slider = slider_of(value)
            if not options.slider:
                scope.problems.warn(f'slider="{value}" is ignored; {ADVICE}', line)
        elif name == "args":
            try:
                options.args = shlex.split(word[2] or word[3] or value)
            except ValueError as error:
                scope.problems.warn(f'args="{value}" is ignored: {str(error).lower()}', line)
        elif name in VALUES:
            setattr(options, name, word[2] or word[3] or value)
        elif name == "reveal" and value:
            raise InputError('a block can\'t have a date of its own; put it in "::: solution"')
        elif not index and "=" not in word[0] and nearest(name, ["run"]):
            raise InputError(unknown("word", name, ["run"]))
        else:
            scope.problems.warn(unknown("option", word[1], KINDS + FLAGS + VALUES), line)
    return options
