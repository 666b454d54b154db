"""TeX as tokens, and the macros that authors define."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from generator import limits
from generator.errors import InputError
from generator.text import too_deep

Token: TypeAlias = "str | list[Token]"
"""A character, a command such as \\frac or \\begin{cases}, or the tokens of a {group}."""

TOKEN = re.compile(r"\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+|\\.|#[1-9#]|\s+|.", re.DOTALL)
# A % starts a comment, except in the argument of a command that takes words, or at the very
# end, where it can only be meant as a sign.
COMMENT = re.compile(
    r"\\(?:text[a-z]*|[mhf]box|emph|tag\*?|href|url|exhibit|cell)\s*\{(?:[^{}]|\{[^{}]*\})*+\}"
    r"|\\.|(?P<comment>%(?!\s*\Z).*\n?)"
)
NEW_ROW = "\\\\"
DEFINERS = {
    *(r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator"),
    *(r"\newenvironment", r"\renewenvironment", r"\def", r"\gdef", r"\let"),
}


def tokens(tex: str) -> list[Token]:
    r"""
    >>> tokens(r"\frac{a}2 % half")
    ['\\frac', ['a'], '2', ' ']
    """
    groups: list[list[Token]] = [[]]
    for token in TOKEN.findall(COMMENT.sub(lambda m: "" if m["comment"] else m[0], tex)):
        if token == "{":
            groups.append([])
            groups[-2].append(groups[-1])
            if len(groups) > limits.NESTING:
                raise too_deep()
        elif token == "}":
            if len(groups) == 1:
                raise InputError("a } closes nothing")
            groups.pop()
        elif token.startswith(("\\begin", "\\end")):
            groups[-1].append("".join(token.split()))
        else:
            groups[-1].append(" " if token.isspace() and token.isascii() else token)
    if len(groups) > 1:
        raise InputError("a { is never closed")
    return groups[0]


def comments(tex: str) -> list[str]:
    return [match["comment"] for match in COMMENT.finditer(tex) if match["comment"]]


def source(group: list[Token]) -> str:
    """Tokens as they were typed."""
    return "".join(token if isinstance(token, str) else f"{{{source(token)}}}" for token in group)


def size(group: list[Token]) -> int:
    """How many tokens there are, at any depth."""
    groups = [group]
    for inner in groups:
        groups += (token for token in inner if isinstance(token, list))
    return sum(map(len, groups))


class Reader:
    """Hands out tokens in turn. A macro's expansion is pushed back on to the front."""

    def __init__(self, group: list[Token]) -> None:
        self._rest = group[::-1]

    def __bool__(self) -> bool:
        return bool(self._rest)

    def next(self) -> Token:
        return self._rest.pop()

    def peek(self) -> Token:
        """The next token that is not a space, or "" at the end."""
        return next((token for token in reversed(self._rest) if token != " "), "")

    def ahead(self, count: int) -> list[Token]:
        return self._rest[: -count - 1 : -1]

    def skip(self, count: int) -> None:
        del self._rest[len(self._rest) - count :]

    def push(self, group: list[Token]) -> None:
        self._rest += reversed(group)

    def take(self, wanted: str) -> bool:
        """Step over `wanted`, if it comes next."""
        if found := self.peek() == wanted:
            self.until(wanted)
        return found

    def until(self, end: str) -> list[Token]:
        taken = []
        while self and (token := self.next()) != end:
            taken.append(token)
        return taken

    def argument(self, command: str) -> list[Token]:
        """A group's tokens, or else a single token."""
        while self:
            if (token := self.next()) != " ":
                return token if isinstance(token, list) else [token]
        raise InputError(f"{command} lacks an argument")

    def word(self, command: str) -> str:
        return source(self.argument(command)).strip()

    def option(self) -> list[Token] | None:
        """An argument in square brackets, if one comes next."""
        if self.peek() == "[" and "]" in self._rest:
            self.take("[")
            return self.until("]")
        return None

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over the next few characters, if they match."""
        ahead = (t if isinstance(t, str) and len(t) == 1 else "\0" for t in self.ahead(39))
        if found := pattern.match("".join(ahead)):
            self.skip(found.end())
        return found


class BuiltIn(str):
    r"""A command that \let has copied, and that a later macro of its name must not replace."""


class Macro(NamedTuple):
    body: list[Token]
    ends: tuple[str, ...] = ()
    r"""For each parameter, the token that ends it, as "," in \def\f#1,{...}, or else ""."""
    default: list[Token] | None = None
    """If there is one, the first parameter is optional."""

    @classmethod
    def of(cls, body: str) -> "Macro":
        """A macro that takes as many arguments as its body uses."""
        # The lookahead passes over a colour, as in \color{#336699}.
        count = max(map(int, re.findall(r"(?<!\\)#([1-9])(?![0-9a-fA-F]{2,5}\})", body)), default=0)
        return cls(tokens(body), ("",) * count)

    def expand(self, name: str, reader: Reader) -> list[Token]:
        given: dict[str, list[Token]] = {"##": ["#"]}
        for number, end in enumerate(self.ends, 1):
            if number == 1 and self.default is not None:
                option = reader.option()
                given["#1"] = self.default if option is None else option
            else:
                given[f"#{number}"] = reader.until(end) if end else reader.argument(name)
        return list(_filled(self.body, given))


def _filled(body: list[Token], given: dict[str, list[Token]]) -> Iterator[Token]:
    for token in body:
        if isinstance(token, list):
            yield list(_filled(token, given))
        else:
            yield from given.get(token, [token])


Macros: TypeAlias = dict[str, Macro]
"""By name, with the backslash."""


def define(command: str, reader: Reader, macros: Macros) -> None:
    """Read the definition that `command`, one of DEFINERS, begins. Any name may be redefined."""
    starred = reader.take("*")
    name = reader.word(command)
    if command.endswith("environment"):
        macros[rf"\begin{{{name}}}"] = _with_parameters(command, reader)
        macros[rf"\end{{{name}}}"] = Macro(reader.argument(command))
    elif not re.fullmatch(r"\\(?:[a-zA-Z]+|.)", name):
        raise InputError(rf'{command} needs a name such as \R, not "{name}"')
    elif command == r"\let":
        reader.take("=")
        other = reader.word(command)
        macros[name] = macros.get(other) or Macro([BuiltIn(other)])
    elif command == r"\DeclareMathOperator":
        star = ["*"] if starred else []
        macros[name] = Macro([r"\operatorname", *star, reader.argument(command)])
    elif command.endswith("def"):
        ends: list[str] = []
        while (token := reader.peek()) and isinstance(token, str):  # up to the body's {
            reader.take(token)
            if token.startswith("#"):
                ends.append("")
            elif ends:
                ends[-1] = token
        macros[name] = Macro(reader.argument(command), tuple(ends))
    else:
        macro = _with_parameters(command, reader)
        if command != r"\providecommand" or name not in macros:
            macros[name] = macro


def _with_parameters(command: str, reader: Reader) -> Macro:
    count = source(reader.option() or ["0"]).strip()
    if not re.fullmatch("[0-9]", count):
        raise InputError(f'{command} takes from 0 to 9 parameters, not "{count}"')
    default = reader.option()
    return Macro(reader.argument(command), ("",) * int(count), default)
