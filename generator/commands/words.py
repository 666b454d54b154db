"""Print the theme's words, as a [words] table to put in site.toml and translate.

Example:
  puzzlesite words de
"""

from generator.commands._common import Parser
from generator.words import FOLDER


def main(argv: list[str]) -> None:
    parser = Parser("words", __doc__)
    shipped = sorted(file.stem for file in FOLDER.glob("*.toml"))
    parser.add_argument(
        "language", nargs="?", default="en", choices=shipped, help="the language to start from"
    )
    file = FOLDER / f"{parser.parse_args(argv).language}.toml"
    print(f"[words]\n{file.read_text('utf-8')}", end="")
