"""A gallery's `from`."""

import pytest

from support import tree

PUZZLES = """\
# zqnote
[[puzzles]]
genre = "sudoku"
title = "Small <b>one</b>"
author = "Ann & <i>Bo</i>"
size = 4
seed = 1

[[puzzles]]
genre = "nonogram"
picture = ["##.", "###"]

[[puzzles]]
genre = "nonogram"
title = "Step"
slug = "stair"
picture = ["#.", "##"]
"""
FILE = "content/galleries/p.toml"
LATER = "reveal: 2999-01-01\n"


def gallery(site, more="", file="p.toml", name="g", text=""):
    site.write(f"content/galleries/{name}.md", f"---\ntitle: G\nfrom: {file}\n{more}---\n{text}\n")


def test_each_puzzle_is_an_item_and_the_cache_follows_the_file(site):
    site.write(FILE, PUZZLES)
    gallery(site, "cover: stair\n")
    assert site.build().err == ""
    cards = site.page("galleries/g").select(".cards > li > a")
    assert [(a.text, a["href"].split("/")[-2]) for a in cards] == [
        ("Small <b>one</b>", "small-b-one-b"),
        ("No. 2", "2"),
        ("Step", "stair"),
    ]
    first, second = site.page("galleries/g/small-b-one-b"), site.page("galleries/g/2")
    assert first.select_one("h1 + .details").text == "By Ann & <i>Bo</i>"
    assert first.select(".sudoku") and second.select(".nonogram")
    assert not second.select("h1 + .details")

    site.write(FILE, PUZZLES.replace("Ann", "Cy").replace('"##.", ', '".##", '))
    site.build()
    assert "By Cy" in site.page("galleries/g/small-b-one-b").text
    cached = tree(site.output)
    assert b".##" in cached["galleries/g/2/downloads/nonogram.txt"]
    site.build("--clean")
    assert tree(site.output) == cached


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("size = 4", "size = 17", ':6: error: "size" must be'),
        ("seed = 1", "", ':2: error: give a "grid"'),
        ('"sudoku"', '"suduko"', ':3: error: unknown genre "suduko"; did you mean "sudoku"?'),
        ('["##.", "###"]', '["#.", ".#"]', ":11: error: "),
        ('["##.", "###"]', "##", ":11: error: not valid TOML"),
        ('"stair"', '"2"', ':16: error: the puzzle at line 9 has the slug "2" too'),
        ('"stair"', '"../x"', ":16: error: the item slug"),
    ],
)
def test_an_error_names_the_line_of_the_puzzle_file(site, old, new, said):
    site.write(FILE, PUZZLES.replace(old, new))
    gallery(site)
    assert site.errors().startswith(FILE + said)


def test_so_does_a_warning(site):
    site.write(FILE, PUZZLES.replace('"Step"', r"'$\nosuch$'"))
    gallery(site)
    assert site.build().err.startswith(f"{FILE}:15: warning: in the maths")


def test_slips_in_the_front_matter(site):
    site.write(FILE, PUZZLES)
    gallery(site, file="q.toml", name="a")
    gallery(site, file="[p.toml]", name="b")
    gallery(site, "exhibit: sudoku\n", name="c")
    gallery(site, "cover: stairs\n", name="d")
    gallery(site, file="../../../p.toml", name="e")
    assert [line.removeprefix("content/galleries/") for line in site.errors().splitlines()] == [
        'a.md:3: error: there is no file "q.toml" in content/galleries; did you mean "p.toml"?',
        'b.md:3: error: "from" must be the name of one puzzle file',
        'c.md:4: error: remove "exhibit": with "from", the file gives each puzzle its genre and'
        " title",
        'd.md:4: error: unknown item "stairs"; did you mean "stair"?',
        'e.md:3: error: "../../../p.toml" is outside the site; put it beside the post',
    ]


def test_a_released_gallery_with_these_keys_for_its_own_ends_still_builds(site):
    gallery(site, "exhibit: dyck\neach: {n: 2}\ngroup: [a, b]\ngroups: c\n", file="A friend")
    warnings = site.build().err
    assert '"from" does nothing here' in warnings and warnings.count("warning") == 3


@pytest.mark.parametrize(
    ("file", "name", "gallery_name"),
    [
        ("content/galleries/g/p.toml", "p.toml", "g/index"),
        ("static/p.toml", "../../static/p.toml", "g"),
        ("content/posts/a/p.toml", "../posts/a/p.toml", "g"),
    ],
)
def test_a_withheld_file_is_published_only_after_the_reveal(site, file, name, gallery_name):
    def has_note():
        return any(b"zqnote" in content for content in tree(site.output).values())

    site.write(file, PUZZLES)
    site.post(name="a/index")
    gallery(site, LATER, name, gallery_name)
    site.build()
    assert not has_note()
    site.build("--now", "2999-01-02")
    assert has_note()


def test_a_draft_keeps_even_a_faulty_file_back(site):
    site.write("static/p.toml", f"{PUZZLES}oops")
    gallery(site, f"{LATER}draft: true\n", "../../static/p.toml")
    site.build()
    assert not (site.output / "p.toml").exists()


def test_no_other_page_may_give_a_withheld_file_or_its_solutions_away(site):
    site.write(FILE, PUZZLES)
    gallery(site, LATER, text="[The file](p.toml)")
    gallery(site, name="open")
    site.post("```source ../galleries/p.toml\n```")
    errors = site.errors()
    withholds = f"error: this would publish {FILE}, which content/galleries/g.md withholds until"
    assert f"g.md:6: {withholds}" in errors and f"a.md:5: {withholds}" in errors
    assert (
        f'{FILE}:9: error: the puzzle "2" is also at {FILE}:9 (as 2 in content/galleries/open.md)'
        in errors
    )
