"""A link or a file may hold its puzzle's solution. Before the reveal, nothing published does."""

import re

import pytest

from generator.pencil.formats import links

from puzzle_forms import NON, SOLVED, across_lite, fpuzzle, ipuz
from support import tree

LATER = {"reveal": "2099-01-01"}
HASH = re.compile(rb"[0-9a-f]{64}")
LOOSE = {"givens": "." * 16, "zipperline": [{"lines": [["R1C1", "R1C2"]]}]}
OTHER = "2134342112434312"


def twisted(solution):
    return f'[[puzzles]]\nlink = "{fpuzzle(**LOOSE, solution=solution)}"\nextra_rules = "Zip."'


def board(solution):
    return f'[[puzzles]]\ngenre = "board"\nrules = "R."\nsize = "2x1"\nsolution = "{solution}"'


# Each is a file twice: with its solution, and with another or with none.
FILES = {
    "a.puz": (across_lite(), across_lite("MOPA.EDUN")),
    "a.ipuz": (ipuz(), ipuz(solution=[["M", "STAR", "P"], [*"A#E"], [*"DUN"]])),
    "a.non": (NON, NON.replace('goal "101111000"', "")),
    "a.txt": (fpuzzle(solution=SOLVED), fpuzzle()),
    "a.csv": (f"1....4.2.14...2.,{SOLVED}", "1....4.2.14...2."),
    "twist.toml": (twisted(SOLVED), twisted(OTHER)),
    "board.toml": (board("1 2"), board("7 .")),
}


def published(site):
    site.build()
    files = tree(site.output)
    return {path: HASH.sub(b"", data) for path, data in files.items() if not path.startswith(".")}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("place", ["post", "gallery"])
def test_changing_only_the_solution_changes_only_its_hash(site, name, place):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    if place == "post":
        site.post(f'```exhibit pencil\nfile = "../../static/{name}"\n```', **LATER)
    else:
        front = f"title: G\nfrom: ../../static/{name}\nreveal: 2099-01-01"
        site.write("content/galleries/g.md", f"---\n{front}\n---")
    outputs = []
    for content in FILES[name]:
        site.write(f"static/{name}", content)
        outputs.append(published(site))
    assert outputs[0] == outputs[1] and name not in outputs[0]
    pages = b"".join(data for path, data in outputs[0].items() if path.endswith(".html"))
    assert b"data-play" in pages
    assert not re.search(rb"data-check|data-reveal|data-hints|data-letters|pencil-solved", pages)
    site.build("--now", "2099-01-02")
    assert (site.output / name).is_file()


def test_a_pasted_link_is_published_without_its_solution(site):
    outputs = []
    for link in FILES["a.txt"]:
        site.post(f'```exhibit pencil\nlink = "{link}"\n```', **LATER)
        outputs.append(published(site))
    assert outputs[0] == outputs[1]
    assert "solution" not in links.read(site.page().select_one(".pencil-proof a")["href"]).given


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("a.puz", "this would publish content/posts/a.puz, which content/posts/a.md withholds"),
        (fpuzzle(solution=SOLVED), "this link holds its puzzle's solution"),
    ],
)
def test_only_a_solution_may_link_to_what_holds_one(site, link, message):
    site.write("content/posts/a.puz", across_lite())
    figure = '```exhibit crossword\nfile = "a.puz"\n```\n\n'
    site.post(f"{figure}[Play]({link})", **LATER)
    assert f"a.md:10: error: {message}" in site.errors()
    site.post(f"{figure}[Blank]({fpuzzle()})\n\n::: solution\n[Play]({link})\n:::", **LATER)
    assert "posts/a.puz" not in published(site)


@pytest.mark.parametrize("form", ['<iframe src="{}"></iframe>', "Try `{}` now.", "Try {} now"])
def test_nor_may_a_frame_or_plain_text_hold_such_a_link(site, form):
    site.post(form.format(fpuzzle(solution=SOLVED)) + "\n\n::: solution\nIt.\n:::", **LATER)
    assert "a.md:6: error: this link holds its puzzle's solution" in site.errors()


@pytest.mark.parametrize("copy", ["content/posts/b.puz", "static/old/a.puz"])
def test_a_copy_of_a_withheld_file_is_withheld_too(site, copy):
    for file in ("content/posts/a.puz", copy):
        site.write(file, across_lite())
    site.post('```exhibit crossword\nfile = "a.puz"\n```', **LATER)
    assert not [name for name in published(site) if name.endswith(("a.puz", "b.puz"))]


def test_the_same_crossword_may_not_be_solved_sooner_elsewhere(site):
    site.write("content/posts/a.puz", across_lite())
    site.write("content/posts/b.ipuz", ipuz())
    site.post('```exhibit pencil\nfile = "a.puz"\n```', **LATER)
    site.post('```exhibit crossword\nfile = "b.ipuz"\n```', "b")
    assert "this puzzle is also at content/posts/b.md:5" in site.errors()
