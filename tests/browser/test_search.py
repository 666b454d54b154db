"""Search forgives a typo and a plural, and shows what it found in its sentence."""

import gzip
import random

import pytest
from playwright.sync_api import expect

from support import Site, tree

CLUE = '[choices]\nx = [1, 2]\n[[clues]]\ntext = "Nobody grows rhubarb."\nrule = "x == 1"'
TEXT = """## Counting

Lattice paths are counted by the Catalan numbers. There are `exhibit: dyck.count n=10 | number`.
I wrote it in C++, at a café. यह एक पहेली है। 这是一个谜题。 Two mysteries <b>remain</b>.
Dyck will cache a sudoku, and drop 4d6kh3.
"""
MARKED = {
    "Catlan": "Catalan",
    "latice": "Lattice",
    "lattcie": "Lattice",
    "Catalans": "Catalan",
    "dyk": "Dyck",
    "suduko": "sudoku",
    "caching": "cache",
    "dropped": "drop",
    "4d6": "4d6kh3",
    "mystery": "mysteries",
    "16796": "16,796",
    "16,796": "16,796",
    "C++": "C++",
    "cafe": "café",
    "rhubarb": "rhubarb",
    "पहेली": "पहेली",
    "谜题": "这是一个谜题",
}


def small(folder):
    site = Site(folder)
    site.post(
        f"{TEXT}\n```exhibit logic\n{CLUE}\n```\n::: hint\nTurnips.\n:::", summary="On paths."
    )
    site.post("Written in C, with 796 lines.", name="b")
    return site


@pytest.fixture(scope="module", params=["small", "large"])
def root(request, tmp_path_factory):
    site, chance = small(tmp_path_factory.mktemp("search")), random.Random(1)
    for number in range(12 * (request.param == "large")):
        words = (f"w{chance.randrange(10**6)}" for _ in range(20_000))
        site.post(" ".join(words) + f". Last{number}", name=f"{number}")
    return site.root


@pytest.mark.slow
def test_what_is_found_is_marked(visit, audit, root):
    page = visit("search/", root=root)
    for typed, marked in MARKED.items():
        page.locator("input").fill(typed)
        expect(page.locator(".posts a")).to_have_text(["A"])
        expect(page.locator("mark")).to_have_text([marked])
    page.locator("input").fill("numbers catlan")
    sentence = page.locator(".posts p").first
    expect(sentence).to_have_text("Lattice paths are counted by the Catalan numbers.")
    audit(page)
    for typed in ("turnips", "16797", "<b>x", "4d60", "dry", "the turnips"):
        page.locator("input").fill(typed)
        expect(page.get_by_role("status")).to_have_text("No pages found.")


@pytest.mark.parametrize("root", ["small"], indirect=True)
def test_a_page_may_lack_a_word_only_if_none_has_them_all(visit, audit, root):
    page = visit("search/?q=lines+written", root=root)
    expect(page.locator(".posts a")).to_have_text(["B"])
    assert not page.locator(".posts del").count()
    page.locator("input").fill("lattice paths zebra")
    expect(page.locator(".posts a")).to_have_text(["A"])
    expect(page.locator(".posts del")).to_have_text(["zebra"])
    audit(page)


@pytest.mark.slow
def test_the_blogs_posts_are_found(visit):
    page = visit("search/")
    posts = {
        "4d6 drop lowest": "drop-the-lowest",
        "suduko": "sudoku",
        "dyk words": "dyck-words",
        "caching": "thinking-ahead",
        "subtitling": "shifting-subtitles",
    }
    for typed, slug in posts.items():
        page.locator("input").fill(typed)
        first = page.locator(".posts a[href*='/posts/']").first
        assert f"/posts/{slug}/" in first.get_attribute("href"), typed


@pytest.mark.parametrize("root", ["large"], indirect=True)
def test_a_large_index_comes_in_parts(visit, publish, where, root):
    files = tree(publish(root, where)[0] / "search")
    assert "index-2.js" in files
    assert max(len(gzip.compress(content, 1)) for content in files.values()) < 10**6
    page = visit("search/?q=last9", root=root)
    expect(page.locator(".posts p").first).to_have_text("Last9")
    assert page.locator("script[src*=text-]").count() == 1
