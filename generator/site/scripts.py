"""What a script needs before it can run: the shared scripts, and the theme's words."""

import re

from generator.cache.memo import Cache
from generator.paths import THEME
from generator.words import Words, named_in

STATE = ("/js/storage.js", "/js/state.js")
SHELL = (*STATE, "/js/progress.js", "/js/grid-shell.js")
TOOLS = ("tool", "notes", "digits", "shading", "lines", "bridges", "rooms")
PLAYER = ("rules", "view", "paint", "spots", "hints", "timer", "seal", "player")
# The scripts that give each shared class, in the order in which they must load.
CLASSES = {
    "FigureState": STATE,
    "NumberBox": ("/js/number-box.js",),
    "ReaderProgress": ("/js/storage.js", "/js/progress.js"),
    "AnswerCheck": tuple(f"/js/answer-{part}.js" for part in ("text", "sums", "check")),
    "GridShell": SHELL,
    "GridPuzzle": (*SHELL, "/js/grid-puzzle.js"),
    "PencilPlayer": (*SHELL, *(f"/js/pencil-{part}.js" for part in (*TOOLS, *PLAYER))),
}
CLASSES["CrosswordPlayer"] = (
    *SHELL,
    *(f"/js/pencil-{part}.js" for part in ("view", "timer", "seal")),
    *(f"/js/crossword-{part}.js" for part in ("grid", "keys", "player")),
)
# A site's older copy of dice.js loads these controls, but not the script that they now need.
CLASSES["DiceControls"] = CLASSES["NumberBox"]
CLASSES["SudokuHints"] = (*CLASSES["PencilPlayer"], "/js/pencil-sudoku.js")


class Scripts:
    def __init__(self, cache: Cache, words: Words) -> None:
        self.cache, self.words = cache, words
        self._static = ("static", cache.files.name(THEME / "static"))
        self._known: dict[str, tuple[list[str], set[str]]] = {}

    def needs(self, *scripts: str) -> tuple[list[str], set[str]]:
        """The shared scripts to load before these, and the keys of the words that any use."""
        helpers = [helper for script in scripts for helper in self._read(script)[0]]
        return helpers, {key for script in (*scripts, *helpers) for key in self._read(script)[1]}

    def _read(self, script: str) -> tuple[list[str], set[str]]:
        names = [folder + script for folder in self._static] if script[0] == "/" else []
        self.cache.depend(*names)
        if script not in self._known:
            found = next(filter(self.cache.files.fingerprint, names), None)
            source = self.cache.read(found).decode(errors="replace") if found else ""
            helpers = [each for name in CLASSES if _uses(source, name) for each in CLASSES[name]]
            self._known[script] = helpers, named_in(source, self.words.table.keys())
        return self._known[script]


def _uses(source: str, name: str) -> bool:
    """A script that declares the name means its own, and ours would clash with that.

    >>> [_uses(code, "Grid") for code in ("class A extends Grid {}", "class Grid {}", "MyGrid")]
    [True, False, False]
    """
    if name not in source:
        return False
    declared = re.search(rf"(?m)^(?:class|function|const|let|var)\s+{name}\b", source)
    return not declared and bool(re.search(rf"\b{name}\b", source))
