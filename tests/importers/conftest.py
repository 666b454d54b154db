import re
import textwrap
from xml.etree import ElementTree

import pytest

from support import Site, cli, tree

ATOM = "{http://www.w3.org/2005/Atom}"


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(textwrap.dedent(content).lstrip("\n"), "utf-8")
    return folder


class Moved(Site):
    """A blog that was imported, and then built."""

    def __init__(self, old, new, *flags):
        before = tree(old)
        self.root, self.output = new, new / "build"
        self.status, self.out, self.err = cli("import", old, new, "--debug", *flags)
        self.notes = re.sub(r"(?m)^The addresses are worked out.*\n", "", self.err)
        assert self.status == 0, self.notes
        assert tree(old) == before
        self.warnings = self.build().err
        self.files = tree(self.output)
        self.everything = b"".join(self.files.values()).decode(errors="ignore")

    def titles(self):
        """The title of each post and page, by its file."""
        pages = {name: self.page(name) for name in self.files if name.endswith(".html")}
        return {name: page.h1.text for name, page in pages.items() if page.select_one(".prose")}

    def ids(self, feed):
        entries = ElementTree.fromstring(self.files[feed]).iter(f"{ATOM}entry")
        return {entry.findtext(f"{ATOM}id") for entry in entries}

    def prose(self, path):
        return self.page(path).select_one(".prose")

    def source(self, name=""):
        """The Markdown of the only post, or of the one whose file or folder has this name."""
        paths = (self.root / "content/posts").rglob("*.md")
        (path,) = (p for p in paths if p.as_posix().endswith((f"{name}.md", f"{name}/index.md")))
        return path.read_text("utf-8").split("---\n", 2)[2].strip()


@pytest.fixture
def old(tmp_path):
    """Write an old blog from the text of each file."""
    return lambda files: write_files(tmp_path / "old", files)


@pytest.fixture
def moved(old, tmp_path):
    return lambda files: Moved(old(files), tmp_path / "new")


@pytest.fixture
def judged(old, tmp_path):
    """As `moved`, with the files of the old built site too."""

    def judge(files, built):
        published = write_files(tmp_path / "built", built)
        return Moved(old(files), tmp_path / "new", "--published", published)

    return judge
