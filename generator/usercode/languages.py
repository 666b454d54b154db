"""How each language other than Python is run or drawn, with its random numbers seeded."""

import os
import re
import shlex
import shutil
from collections.abc import Mapping
from typing import NamedTuple

from generator.cache.memo import Cache
from generator.errors import InputError
from generator.paths import python_command

PYTHON = ("python", "python3", "py")
FILE = "{file}"


class Runner(NamedTuple):
    command: list[str]
    """The code's file goes in place of FILE, or else at the end."""
    suffix: str
    where: str = ""
    """Where to get it."""


BUILT_IN = {
    "perl": Runner(["perl", "-Mstrict ();srand(0)"], "pl", "the package perl, or perl.org"),
    "raku": Runner(["raku"], "raku", "the package rakudo, or rakudo.org"),
    "javascript": Runner(["node", "--random-seed=1"], "js", "the package nodejs, or nodejs.org"),
    "ruby": Runner(
        ["ruby", "-e", "srand 0; load($0 = File.expand_path(ARGV.shift))"], "rb", "the package ruby"
    ),
    "bash": Runner(
        ["bash", "-c", 'RANDOM=0; . "$0"'], "sh", "the package bash, or Git for Windows"
    ),
}
ALIASES = {"pl": "perl", "perl6": "raku", "pl6": "raku", "js": "javascript", "rb": "ruby"}
ALIASES |= {"node": "javascript", "sh": "bash", "shell": "bash"}

# The programs that each kind of diagram needs, and how to get them.
DRAWN = {
    "dot": (["dot"], "the package graphviz, or graphviz.org"),
    "tikz": (["latex", "dvisvgm"], "the packages texlive-latex-base, texlive-pictures and dvisvgm"),
    "mermaid": (["mmdc"], "npm install --global @mermaid-js/mermaid-cli"),
}
DRAWN_ALIASES = {"graphviz": "dot", "latex": "tikz", "tex": "tikz"}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")  # mermaid draws in one


def can_draw(language: str, own: Mapping[str, list[str]]) -> bool:
    return language in {*own, *DRAWN, *DRAWN_ALIASES, *BUILT_IN, *ALIASES, *PYTHON}


def drawer(language: str, own: Mapping[str, list[str]], cache: Cache) -> Runner | None:
    """As `runner`, for code that is drawn."""
    name = language if language in own else DRAWN_ALIASES.get(language, language)
    if name in own or name not in DRAWN:
        return runner(name, own, str(cache.files.root))
    command, (programs, where) = python_command("generator.usercode.drawers", "main"), DRAWN[name]
    command.append(name)
    cache.depend(*(f"{browser}/$" for browser in BROWSERS if name == "mermaid"))
    for program in programs:
        local = f"node_modules/.bin/{program}"  # where npm puts it, without --global
        cache.depend(local, f"{program}/$")
        if not (path := shutil.which(cache.files.path(local)) or shutil.which(program)):
            cause = f'"{program}" is needed to draw this, and is not on the PATH'
            raise InputError(f"{cause}; install it ({where})")
        command.append(path)
    return Runner(command, name)


def runner(language: str, own: Mapping[str, list[str]], root: str) -> Runner | None:
    """None for the generator's own Python. `own` is the site's [runners]."""
    name = language if language in own else ALIASES.get(language, language)
    found = BUILT_IN.get(name)
    if name in own:
        found = Runner(own[name], found.suffix if found else re.sub(r"\W", "", name))
    elif name in PYTHON:
        return None
    if not found:
        example = f'{language or "lua"} = ["{language or "lua"}"]'
        advice = f"add its command under [runners] in site.toml, as in {example}"
        raise InputError(f'there is no way to run "{language}"; {advice}')
    program, *arguments = found.command
    path = shutil.which(os.path.join(root, program) if os.path.dirname(program) else program)
    if not path:
        source = f" ({found.where})" if found.where else ""
        advice = f"install it{source}, or give its path under [runners] in site.toml"
        raise InputError(f'"{program}" is needed to run this, and is not on the PATH; {advice}')
    return found._replace(command=[path, *arguments])


def command_for(found: Runner, file: str, args: list[str]) -> list[str]:
    """The whole command. If it is a line for a shell, the arguments go at the end of that line.

    >>> command_for(Runner(["sh", "-c", "cc {file} && ./a.out"], "c"), "a.c", ["1", "2 3"])
    ['sh', '-c', "cc a.c && ./a.out 1 '2 3'"]
    """
    command = [word.replace(FILE, file) for word in found.command]
    if args and command[-2:-1] == ["-c"] and FILE in found.command[-1]:
        return [*command[:-1], f"{command[-1]} {shlex.join(args)}"]
    return command + [file] * (command == found.command) + args


def as_file(found: Runner, code: str) -> tuple[str, str]:
    """A name and a text for the file that holds some code, whose lines keep their numbers."""
    suffix = found.suffix
    if suffix == "js" and re.search(
        r"(?m)^(?:import[\s{*\"']|export |(?:\w+ \w+ = )?await )", code
    ):
        suffix = "mjs"
    if suffix == "raku":  # it has no flag for a seed, and these must stay first
        head = re.match(r"(?:\s*(?:#.*\n|use v6[^;]*;|unit [^;]*;))*", code)
        assert head
        code = f"{head[0]}srand(0); {code[head.end() :]}"
    return f".post.{suffix}", f"{code}\n"
