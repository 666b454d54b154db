"""A long run of one thing stalls nothing.

These tests are not timed. Each run is so long that a pattern which read it again from each of its
characters would take many minutes, or hours.
"""

import json

import pytest

from generator.words import Words

from support import Site, cli

LONG = 500_000
SPACES, DIGITS, BLANK_LINES = " " * LONG, "7" * LONG, "\n" * LONG
FRONT = "---\ntitle: A\ndate: 2021-03-04\n---\n"
POSTS = {
    "half-open intervals": "$" + r"[0, 1[ \cup \sqrt[3]{x} \bigl( \lfloor " * 40 + "$",
    "blank lines in a comment": f"<!--{BLANK_LINES}-->",
    "spaces after a label": f"[a]:{SPACES}",
    "spaces in a value": f"`exhibit: dyck.count{SPACES}n=3`",
}
JEKYLL = {
    "spaces in a heading": f"## A{SPACES}b",
    "commas in braces": "{" + "a=1," * 100,
    "stray brackets": "<div>" + "![" * LONG,
    "spaces in a tag": f"<div{SPACES}>a</div>",
    "digits in an include": f'{{% include a.html b="{DIGITS}" %}}',
    "digits in an open tag": f"{{%{DIGITS}",
    "powers after a dollar": "$" + "a^" * LONG,
}
OLD_POSTS = {name: ("_config.yml", "_posts/2021-03-04-a.md", text) for name, text in JEKYLL.items()}
OLD_POSTS |= {
    "spaces in HTML": ("_config.yml", "_posts/2021-03-04-a.html", f"<p>a{SPACES}b</p>"),
    "spaces in a shortcode": ("hugo.toml", "content/a.md", f"{{{{< a{SPACES}b >}}}} {{{{<{SPACES}"),
    "spaces in a comment": ("hugo.toml", "content/a.md", f"<!--{SPACES}a-->"),
    "spaces in an admonition": ("pelicanconf.py", "content/a.md", f'!!! note{SPACES}"a'),
}


@pytest.mark.parametrize("name", POSTS)
def test_in_a_post(site, name):
    site.write("content/posts/a.md", f"{FRONT}{POSTS[name]}\n\nThe end.".encode())
    site.build()
    assert "The end." in site.page().text


@pytest.mark.parametrize("name", OLD_POSTS)
@pytest.mark.slow
def test_in_a_blog_that_is_imported(tmp_path, name):
    settings, source, text = OLD_POSTS[name]
    old = Site(tmp_path / "old")
    old.write(settings, "")
    old.write(source, f"{FRONT}{text}\n\nThe end.".encode())
    assert cli("import", old.root, tmp_path / "new").status == 0
    (post,) = (tmp_path / "new/content/posts").iterdir()
    assert post.read_text("utf-8").endswith("The end.\n")


def test_in_a_notebooks_heading(site, tmp_path):
    cell = {"cell_type": "markdown", "source": f"# A{SPACES}b"}
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": [cell]}))
    assert site.run("import", tmp_path / "a.ipynb").out.endswith("/a-b/index.md\n")


@pytest.mark.parametrize(
    ("command", "puzzle"), [("sudoku", "12343412214343.."), ("nonogram", "###\n#..\n#.#")]
)
@pytest.mark.slow
def test_before_a_puzzle(command, puzzle):
    plain = cli(command, "-", stdin=puzzle)
    assert plain.status == 0 and cli(command, "-", stdin=BLANK_LINES + puzzle).out == plain.out


def test_in_a_number_for_another_language():
    assert Words("de").localise(f"{DIGITS}.5 or 1%") == f"{DIGITS},5 or 1\xa0%"
