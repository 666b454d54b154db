"""A notebook becomes a draft post that builds."""

import json

import pytest

from support import tree

GIF = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="


def notebook(tmp_path, *cells, language="python"):
    made = [
        {"cell_type": kind, "source": text.splitlines(True), **more} for kind, text, more in cells
    ]
    path = tmp_path / "notes.ipynb"
    path.write_text(json.dumps({"cells": made, "metadata": {"kernelspec": {"language": language}}}))
    return path


def test_a_notebook_becomes_a_draft_of_cells(site, tmp_path):
    (tmp_path / "helper.py").write_text("N = int(open('n.txt').read())")
    (tmp_path / "n.txt").write_text("6")
    (tmp_path / "unused.txt").write_text("private")
    path = notebook(
        tmp_path,
        ("markdown", "# A *die*\nSo $ x^2 $ for \\\\$5. [On](#The-End) [Gone](other.ipynb)", {}),
        (
            "markdown",
            "![dot](attachment:my dot.gif)",
            {"attachments": {"my dot.gif": {"image/gif": GIF}}},
        ),
        (
            "code",
            "from __future__ import annotations\n%matplotlib inline\nfrom helper import N",
            {},
        ),
        ("code", "def f(n: Later): return n\n%time x = f(N)\n!ls\nx", {}),
        ("code", "print('```', 7\n%N)", {}),
        ("code", "1 / 0", {"outputs": [{"output_type": "error"}]}),
        ("markdown", "## The End", {}),
    )
    result = site.run("import", path)
    assert result.status == 0 and result.out.endswith("content/posts/a-die/index.md\n")
    lines = (site.root / "content/posts/a-die/index.md").read_text().split("\n")
    noted = [lines[int(note.split(":")[1]) - 1] for note in result.err.splitlines()]
    assert noted == ["```python cell timeout=600", "```python"]
    assert set(tree(site.root / "content/posts/a-die")) == {
        "index.md",
        "helper.py",
        "n.txt",
        "1-my-dot.gif",
    }

    (warning,) = site.build("--drafts").err.splitlines()
    assert 'dead link "other.ipynb"' in warning
    page = site.page("posts/a-die")
    assert page.h1.text == "A die" and page.msup and page.select_one(".prose img")["width"] == "1"
    assert [out.text for out in page.select(".output")] == ["6\n", "``` 1\n"]
    assert "is already" in site.run("import", path).err


@pytest.mark.parametrize(("content", "said"), [("{", "not a notebook"), (None, "this is in julia")])
def test_what_is_not_a_python_notebook(site, tmp_path, content, said):
    path = notebook(tmp_path, language="julia")
    if content:
        path.write_text(content)
    assert f"{path}:1: error: " in (error := site.run("import", path).err) and said in error
    assert not (site.root / "content").exists()
