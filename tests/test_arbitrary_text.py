"""Any text gives a result or a clear error from the parsers for posts."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import tree

CLEAR = re.compile(r"(content/\S+|site\.toml):\d+: (error|warning): \S")
HEAD = "---\ntitle: A\ndate: 2024-01-01\n"


def soup(*pieces):
    common = ("\n", "\n", "\n\n", " ", "  ", "\t", '"', "\\", "x", "1")
    piece = st.sampled_from(pieces + common) | st.sampled_from(pieces) | st.text(max_size=3)
    return st.lists(piece, max_size=25).map("".join)


FRONT = soup(
    *("title: ", "date: ", "tags: ", "slug: ", "aliases: ", "extra: ", "draft: ", "reveal: "),
    *("exhibit: dyck\n", "each: ", "items: ", "with: ", "n: ", "2..3", "2024-01-01", "---", "+++"),
    *("[", "]", "{", "}", "- ", "? ", "&a ", "*a", "!", "|", "#", ":", ",", "/", "title = ", "'"),
)
PARAMETERS = soup(
    "n", "max", "limit", " = ", "=", "[", "]", "{", "}", "-", "3", "true", "1e9", ".", "|"
)
MARKUP = soup(
    *("::: hint", "::: solution", ":::", "```", "~~~", "```python\n", "```answer\n", "> ", "- "),
    *("1. ", "# [1]", "// [2]", "[1] ", "[2]", "[^1]", "[^1]: ", "$", "$$", "`", "#", "|", "---"),
    *("<div>", "<!--", "-->", "[", "](", ")", "![", "*", "_", "~~", "&", "<", "[!NOTE]", "[x] "),
)


def outcome(site, name, text):
    site.write(name, text.encode())
    result = site.run("build")
    assert result.status == (": error: " in result.err)
    assert all(CLEAR.match(line) for line in result.err.split("\n")[:-1]), result.err
    return result.status


@pytest.mark.parametrize("kind", ["posts", "galleries"])
@given(fence=st.sampled_from(["---", "+++"]), text=FRONT)
def test_front_matter(site, kind, fence, text):
    outcome(site, f"content/{kind}/a.md", f"{fence}\n{text}\n{fence}\n# T")


@given(name=st.sampled_from(["dyck", "dice", ""]), text=PARAMETERS)
def test_exhibits(site, name, text):
    body = f"```exhibit {name}\n{text}\n```\n\n`exhibit: {name}.count {text}`"
    outcome(site, "content/posts/a.md", f"{HEAD}---\n{body}")


@given(text=MARKUP)
def test_markup_and_callouts(site, text):
    if outcome(site, "content/posts/a.md", f"{HEAD}---\n```c\nx // [1]\n```\n[1] {text}") == 0:
        assert not re.search(b"[\x00-\x08\x0e-\x1f]", tree(site.output)["posts/a/index.html"])


@given(before=MARKUP, inside=MARKUP.filter(lambda text: ":::" not in text))
def test_no_text_around_a_solution_leaks_it(site, before, inside):
    body = f"{before}\n\n::: solution\n{inside} zqsecret\n:::\n"
    if outcome(site, "content/posts/a.md", f"{HEAD}reveal: 2999-01-01\n---\n{body}") == 0:
        assert not any(b"zqsecret" in content for content in tree(site.output).values())
