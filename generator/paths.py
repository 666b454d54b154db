"""Where things are: this package, the built-in theme, and the site that a command is run in."""

import sys
from collections.abc import Iterator
from pathlib import Path

from generator.errors import InputError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the theme inside the package. In a checkout it is the blog's own.
THEME = PACKAGE / "theme" if (PACKAGE / "theme/templates").is_dir() else PACKAGE.parent
SOURCES = ("site.toml", "content/", "templates/", "static/")


def parents(name: str) -> Iterator[str]:
    """
    >>> list(parents("posts/a/index.html"))
    ['posts/a', 'posts']
    """
    while name := name.rpartition("/")[0]:
        yield name


def python_command(module: str, function: str) -> list[str]:
    """Call a function of this very copy of the generator, in a new process, from any folder."""
    start = f"sys.path.append({str(PACKAGE.parent)!a}); from {module} import {function}"
    return [sys.executable, "-P", "-c", f"import sys; {start}; sys.exit({function}())"]


def find_site(named: str | None) -> Path | None:
    """The folder that `--site` names, or else the nearest one above that has a site.toml."""
    if named is not None:
        if not Path(named, "site.toml").is_file():
            raise InputError(f"there is no site.toml in {named}")
        return Path(named).resolve()
    here = Path.cwd().resolve()
    return next((p for p in (here, *here.parents) if (p / "site.toml").is_file()), None)
