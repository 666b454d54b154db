"""Any text gives a result or a clear error from the parsers for posts.

Wholly random text never gets past the first check. So each example is valid input with a few slips
typed into it, and each test asserts that several of its examples were built.
"""

import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import tree

CLEAR = re.compile(r"(content/\S+|site\.toml):\d+: (error|warning): \S")
HEAD = "---\ntitle: A\ndate: 2024-01-01\n"
COMMON = ("\n", "\n\n", " ", "  ", "\t", '"', "\\", "x", "1")
FRONT = (
    *("title: ", "date: ", "tags: ", "slug: ", "aliases: ", "extra: ", "draft: ", "reveal: "),
    *("exhibit: dyck\n", "each: ", "items: ", "with: ", "n: ", "2..3", "2024-01-01", "---", "+++"),
    *("[", "]", "{", "}", "- ", "? ", "&a ", "*a", "!", "|", "#", ":", ",", "/", "title = ", "'"),
)
PARAMETERS = (
    "n",
    "max",
    "limit",
    " = ",
    "=",
    "[",
    "]",
    "{",
    "}",
    "-",
    "3",
    "true",
    "1e9",
    ".",
    "|",
)
MARKUP = (
    *("::: hint", "::: solution", ":::", "```", "~~~", "```python\n", "```answer\n", "> ", "- "),
    *("1. ", "# [1]", "// [2]", "[1] ", "[2]", "[^1]", "[^1]: ", "$", "$$", "`", "#", "|", "---"),
    *("<div>", "<!--", "-->", "[", "](", ")", "![", "*", "_", "~~", "&", "<", "[!NOTE]", "[x] "),
)
PROSE = (
    "Some *words*, a [link](/) and $x^2$.",
    "::: hint\nLook `again`.\n:::",
    "> [!NOTE]\n> Quoted.\n\n- [x] One\n- Two[^1]\n\n[^1]: A note.",
    "| a | b |\n|---|---|\n| 1 | 2 |\n\n<div>Raw</div>",
)


@st.composite
def with_slips(draw, valid, pieces):
    """One of the valid texts, with up to three pieces put in or characters taken out."""
    text = draw(st.sampled_from(valid))
    chance = random.Random(draw(st.integers()))  # Hypothesis itself would favour the text's start
    for _ in range(chance.choice([0, 1, 1, 1, 2, 3])):
        at = chance.randrange(len(text) + 1)
        piece = draw(st.sampled_from(pieces + COMMON) | st.text(max_size=2))
        text = text[:at] + piece + text[at + draw(st.integers(0, 2)) :]
    return text


@pytest.fixture
def builds(site):
    """Build the site with one source. Gives whether that succeeded, and counts how often."""

    def build(name, text):
        site.write(name, text.encode())
        result = site.run("build")
        assert result.status == (": error: " in result.err)
        assert all(CLEAR.match(line) for line in result.err.split("\n")[:-1]), result.err
        build.statuses[result.status] += 1
        return result.status == 0

    build.statuses = Counter()
    return build


def try_examples(builds, check, **strategies):
    settings(max_examples=40)(given(**strategies)(check))()
    assert builds.statuses[0] >= 5, builds.statuses


@pytest.mark.parametrize(
    ("kind", "valid"),
    [
        ("posts", "---\ntitle: A fair die\ndate: 2024-01-01\ntags: [dice, odds]\nslug: die\n---"),
        ("posts", '+++\ntitle = "A fair die"\ndate = 2024-01-01\ntags = ["dice", "odds"]\n+++'),
        ("galleries", "---\ntitle: Some mountains\nexhibit: dyck\neach:\n  n: 2..3\n---"),
    ],
    ids=["yaml", "toml", "gallery"],
)
@pytest.mark.slow
def test_front_matter(builds, kind, valid):
    def check(text):
        builds(f"content/{kind}/a.md", f"{text}\n# T")

    try_examples(builds, check, text=with_slips([valid], FRONT))


@pytest.mark.slow
def test_exhibits(builds):
    def check(text):
        builds("content/posts/a.md", f"{HEAD}---\n{text}")

    valid = [
        "```exhibit dyck\nn = 3\nlimit = 2\n```",
        "```exhibit dice\nmax = 8\nsides = 6\n```",
        "There are `exhibit: dyck.count n=3 | number` of them.",
    ]
    try_examples(builds, check, text=with_slips(valid, PARAMETERS))


@pytest.mark.slow
def test_markup_and_callouts(builds, site):
    def check(text):
        if builds("content/posts/a.md", f"{HEAD}---\n```c\nx // [1]\n```\n[1] Note.\n\n{text}"):
            assert not re.search(b"[\x00-\x08\x0e-\x1f]", tree(site.output)["posts/a/index.html"])

    try_examples(builds, check, text=with_slips(PROSE, MARKUP))


def test_no_text_around_a_solution_leaks_it(builds, site):
    def check(before, inside):
        body = f"{before}\n\n::: solution\n{inside} zqsecret\n:::\n"
        if builds("content/posts/a.md", f"{HEAD}reveal: 2999-01-01\n---\n{body}"):
            assert not any(b"zqsecret" in content for content in tree(site.output).values())

    inside = with_slips(PROSE[::2], MARKUP).filter(lambda text: ":::" not in text)
    try_examples(builds, check, before=with_slips(PROSE, MARKUP), inside=inside)
