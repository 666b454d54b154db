"""Make a new site from the source of a Jekyll, Hugo or Pelican blog, which is only read.

Posts keep their addresses and feed ids. Whatever needs a look is listed by file and line.

Example:
  puzzlesite import old-blog blog && cd blog && puzzlesite serve
"""

import shlex
import sys
from pathlib import Path

from generator.commands._common import Parser


def main(argv: list[str]) -> None:
    parser = Parser("import", __doc__)
    parser.add_argument("old", metavar="OLD", type=Path, help="the old blog's source folder")
    parser.add_argument("new", metavar="NEW", type=Path, help="a new or empty folder")
    args = parser.parse_args(argv)
    _import_blog(args.old, args.new)


def _import_blog(old: Path, new: Path) -> None:
    from generator.importers.move import REPORT, move

    blog, notes = move(old, new)
    for note in notes:
        print(note, file=sys.stderr)
    published = [entry for entry in blog.entries if not entry.draft]
    posts = sum(entry.kind == "post" for entry in published)
    pages, drafts = len(published) - posts, len(blog.entries) - len(published)
    kept = sum(entry.keeps_address for entry in published)
    lenient = sum(entry.lenient for entry in published)
    command = f"cd {shlex.quote(str(new))} && puzzlesite serve"
    others = f"{_count(pages, 'page')} and {_count(drafts, 'draft')}"
    print(f"Made a site in {new} from {blog.generator}. Next: {command}")
    print(f"{_count(posts, 'post')} moved, with {others}; {lenient:,} marked lenient.")
    print(f"{kept:,} of {_count(len(published), 'address', 'es')} kept.")
    print(
        f"{_count(len(notes), 'thing')} to look at{f', listed in {new / REPORT}' if notes else ''}."
    )


def _count(number: int, noun: str, plural: str = "s") -> str:
    return f"{number:,} {noun}{'' if number == 1 else plural}"
