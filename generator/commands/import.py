"""Make a new site from the source of a Jekyll, Hugo or Pelican blog, which is only read.

Posts keep their addresses and feed ids. Whatever needs a look is listed by file and line.
Inside a site, "puzzlesite import NOTEBOOK.ipynb" makes a draft post of a Jupyter notebook.

Example:
  puzzlesite import old-blog blog --published old-blog/_site && cd blog && puzzlesite serve
"""

import sys
from pathlib import Path

from generator.commands._common import Parser, counted, in_folder
from generator.commands._drafts import Drafting
from generator.commands._site import site_root
from generator.errors import report

UNCHECKED = (
    "The addresses are worked out, not checked. "
    "To check them, and the posts' words, give the old built site with --published DIR."
)


def main(argv: list[str]) -> None:
    parser = Parser("import", __doc__)
    parser.add_argument(
        "old", metavar="OLD", type=Path, help="the old blog's source folder, or a notebook"
    )
    parser.add_argument("new", metavar="NEW", type=Path, nargs="?", help="a new or empty folder")
    parser.add_argument(
        "--published",
        metavar="DIR",
        type=Path,
        help="the old blog's built site, against which addresses, words and pictures are checked",
    )
    args = parser.parse_args(argv)
    is_notebook = args.old.suffix.lower() == ".ipynb"
    if is_notebook == bool(args.new):
        parser.error("give OLD and NEW for a blog, or only a notebook inside a site")
    if is_notebook and args.published:
        parser.error("--published is for a blog, not a notebook")
    if is_notebook:
        _import_notebook(args.old, site_root(args))
    else:
        _import_blog(args.old, args.new, args.published)


def _import_notebook(path: Path, root: Path) -> None:
    from generator.importers.notebook import Post

    drafting = Drafting(root)
    post = Post(path, drafting.today)
    file = drafting.start(post.slug, post.text, post.files)
    report(note._replace(file=file) for note in post.notes)
    print(file)


def _import_blog(old: Path, new: Path, built: Path | None) -> None:
    from generator.importers.move import REPORT, move

    blog, notes = move(old, new, built)
    for note in notes:
        print(note, file=sys.stderr)
    if not built:
        print(UNCHECKED, file=sys.stderr)
    published = [entry for entry in blog.entries if not entry.draft]
    posts = sum(entry.kind == "post" for entry in published)
    pages, drafts = len(published) - posts, len(blog.entries) - len(published)
    kept = sum(entry.keeps_address for entry in published)
    lenient = sum(entry.lenient for entry in published)
    command = in_folder(new, "puzzlesite serve")
    others = f"{counted(pages, 'page')} and {counted(drafts, 'draft')}"
    print(f"Made a site in {new} from {blog.generator}. Next: {command}")
    print(f"{counted(posts, 'post')} moved, with {others}; {lenient:,} marked lenient.")
    print(f"{kept:,} of {counted(len(published), 'address', 'es')} kept.")
    listed = f", listed in {new / REPORT}" if notes else ""
    print(f"{counted(len(notes), 'thing')} to look at{listed}.")
