"""How each language other than Python is run, with its random numbers seeded."""

import os
import re
import shutil
from collections.abc import Mapping
from typing import NamedTuple

from generator.errors import InputError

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
