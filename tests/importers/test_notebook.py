"""A notebook becomes a draft post that builds."""

import json
from base64 import b64encode

import pytest

from support import tree

GIF = "R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="


def notebook(tmp_path, *cells, **metadata):
    made = [
        {"cell_type": kind, "source": text.splitlines(True), **more} for kind, text, more in cells
    ]
    path = tmp_path / "notes.ipynb"
    path.write_text(json.dumps({"cells": made, "metadata": metadata}))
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
    path = notebook(tmp_path, kernelspec={"language": "julia"})
    if content:
        path.write_text(content)
    assert f"{path}:1: error: " in (error := site.run("import", path).err) and said in error
    assert not (site.root / "content").exists()


@pytest.mark.parametrize(
    "metadata",
    [{"language_info": {"name": "R"}}, {"kernelspec": {"name": "ir", "display_name": "R"}}],
)
def test_a_kernel_is_known_however_it_is_named(site, tmp_path, metadata):
    result = site.run("import", notebook(tmp_path, ("code", "x <- 1", {}), **metadata))
    assert result.status == 1 and "this is in R" in result.err


def test_each_attachment_keeps_its_own_picture(site, tmp_path):
    def svg(width):
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="9"/>'

    attachments = {
        "Fig_1.svg": {"image/svg+xml": [svg(11)]},
        "fig-1.svg": {"image/svg+xml": b64encode(svg(12).encode()).decode()},
        "Fig_1": {"text/plain": "A dot", "image/gif": GIF},
        "bad.png": {"image/png": "a"},
    }
    text = " ".join(f"![x](attachment:{name})" for name in attachments)
    result = site.run(
        "import", notebook(tmp_path, ("markdown", text, {"attachments": attachments}))
    )
    assert result.status == 0 and 'the attachment "bad.png" is damaged' in result.err
    site.build("--drafts")
    assert [img["width"] for img in site.page("posts/notes").select(".prose img")] == [
        "11",
        "12",
        "1",
    ]


def test_what_jupyter_hid_is_not_in_the_open(site, tmp_path):
    def cell(kind, text, shows=False, **metadata):
        return kind, text, {"metadata": metadata, "outputs": [{"output_type": "stream"}] * shows}

    path = notebook(
        tmp_path,
        cell("markdown", "Gone", tags=["remove-cell"]),
        cell("code", "x = len('Gone')", tags=["remove_cell"]),
        cell("code", "#| echo: false\nprint('Open', x) # Gone", shows=True),
        cell("code", "y = 'Plain'", collapsed=True),
        cell("markdown", "Shut1", jupyter={"source_hidden": True}),
        cell("code", "print('Shut' + '2')", shows=True, jupyter={"outputs_hidden": True}),
        cell("code", "z = 'Shut3'", tags=["hide-input"]),
        cell("markdown", "## Answer", **{"jp-MarkdownHeadingCollapsed": True}),
    )
    assert len(site.run("import", path).err.splitlines()) == 7
    site.build("--drafts")
    prose = site.page("posts/notes").select_one(".prose")
    assert "Gone" not in str(prose)
    folded = "".join(fold.extract().text for fold in prose.select("details"))
    assert all(f"Shut{n}" in folded for n in (1, 2, 3)) and "Shut" not in prose.text
    assert "Open 4" in prose.text and "Plain" in prose.text
