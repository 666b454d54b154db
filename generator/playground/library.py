"""The generator's own modules that some code imports, for a reader who runs it elsewhere."""

import io
import re
import zipfile
from functools import cache

from generator.paths import PACKAGE
from generator.playground.needs import imports, parse

# The modules that need no more of the generator than each other.
STANDS_ALONE = re.compile(r"generator/(?:__init__|limits|puzzles/.*)\.py")


def modules_of(code: str) -> frozenset[str]:
    """The files of ours that the code's own imports run."""
    tree = parse(code) if "generator" in code else None
    names = [name.split(".") for name in imports(tree)] if tree else []
    stems = {"/".join(n[: end + 1]) for n in names if n[0] == "generator" for end in range(len(n))}
    files = (stem + end for stem in stems for end in (".py", "/__init__.py"))
    return frozenset(file for file in files if (PACKAGE.parent / file).is_file())


@cache
def archive(modules: frozenset[str]) -> bytes | None:
    """A zip of these and all that they import, or None if that would be the whole generator."""
    texts: dict[str, str] = {}
    pending = set(modules)
    while pending:
        if not STANDS_ALONE.fullmatch(name := pending.pop()):
            return None
        texts[name] = (PACKAGE.parent / name).read_text("utf-8")
        pending |= modules_of(texts[name]) - texts.keys()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as zipped:
        for name in sorted(texts):
            # Not compressed, and as if made on Unix, so that every machine gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, texts[name])
    return content.getvalue()
