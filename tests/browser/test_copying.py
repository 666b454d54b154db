"""What a listing's Copy button gives must run."""

import re
import subprocess
import sys
import zipfile
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from support import Site, need

CELLS = [
    ("", "from fractions import Fraction\nxs = [Fraction(1, 2)]"),
    ("", "other = 5\nprint('alone')"),
    ("", "xs.append(1)\nopen('made.txt', 'w').write('file');"),
    ('slider="n=3..4"', "xs = xs * n\nprint(len(xs))"),
    ("", "from __future__ import annotations\ndisplay(len(xs))"),
    ("", "print(open('made.txt').read())"),
    ("hide", "xyzzy = hidden = 1"),
    ("", "print(hidden)"),
]
FILE = """
    import math

    class Circle:
        def area(self, r):
            return math.pi * r * r

    def root(n):
        return math.isqrt(n)
"""
EXCERPTS = """
    ```source shapes.py:root
    ```

    ```source shapes.py:Circle.area
    ```

    ```python
    from generator.puzzles.odds import weights
    from generator.puzzles import dyck
    print(len(list(dyck.words(3))))
    ```

    ```python
    from generator.exhibits import logic
    ```
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("copying"))
    site.write("site.toml", 'title = "T"\nplayground = true')
    cells = [f"```python cell {words}\n{code}\n```\n\n" for words, code in CELLS]
    cells.insert(-2, "::: solution\n```python cell\nprint('spoilt', other)\n```\n:::\n\n")
    site.post("".join(cells) + "```python cell\nprint(other)\n```", "cells")
    site.post(EXCERPTS, "excerpts/index", title="Excerpts")
    site.write("content/posts/excerpts/shapes.py", FILE)
    need("no Run" not in site.run("check").err, "Pyodide", "install npm")
    return site.root


@pytest.fixture
def post(visit, root):
    return lambda name: visit(
        f"posts/{name}/", root, permissions=["clipboard-read", "clipboard-write"]
    )


def copied(page, index, edit=None):
    listing = page.locator(".snippet").nth(index)
    if edit:
        listing.get_by_role("button", name="Edit").click()
        listing.get_by_role("textbox").fill(edit)
    page.evaluate("navigator.clipboard.writeText('')")
    listing.locator(".copy").click()
    return page.wait_for_function("navigator.clipboard.readText()").json_value()


@pytest.fixture
def printed(tmp_path):
    """Run code in a Python that has nothing installed."""

    def run(code):
        (tmp_path / "script.py").write_text(code, "utf-8")
        command = [sys.executable, "-E", "-S", "script.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr + code
        return done.stdout

    return run


def test_a_cell_comes_with_those_that_it_needs(post, printed):
    page = post("cells")
    assert copied(page, 1) == f"{CELLS[1][1]}\n"
    assert [printed(copied(page, index)) for index in (5, 3, 4)] == ["2\nfile\n", "6\n", "2\n"]
    assert printed(copied(page, 8)) == "alone\n5\n"  # without the solution
    assert "does not show" in copied(page, 7) and "xyzzy" not in page.content()
    assert printed(copied(page, 4, edit="print(other, len(xs))")) == "alone\n5 2\n"


def test_an_edited_excerpt_comes_with_the_rest_of_its_file(post, printed):
    page = post("excerpts")
    root = copied(page, 0, edit="def root(n):\n    return math.isqrt(n) + 1\nprint(root(9))")
    assert printed(root) == "4\n"
    method = copied(page, 1, edit="def area(self, r):\n    return math.floor(r)")
    assert printed(f"{method}print(Circle().area(2.5))") == "2\n"


@pytest.mark.parametrize("where", ["file"])
def test_code_that_imports_the_generator_says_where_to_get_it(post, printed, audit, tmp_path):
    page = post("excerpts")
    code = copied(page, 2)
    address = re.search(r"(?m)^# (file:\S+)$", code)[1]
    assert page.get_by_role("link", name="Download it").evaluate("link => link.href") == address
    with zipfile.ZipFile(url2pathname(urlsplit(address).path)) as archive:
        archive.extractall(tmp_path)
    assert printed(code) == "5\n"
    assert "install puzzlesite" in copied(page, 3)
    assert page.get_by_text("install puzzlesite").is_visible()
    audit(page)
