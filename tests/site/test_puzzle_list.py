"""`::: puzzle`, the page that lists every puzzle, and the home page's own text."""

SUDOKU = '```exhibit sudoku\ngrid = "1....4.2.14...2."\n```'
TASK = "```python task\nx = 0\n# --- tests\nassert x\n# --- solution\nx = 1\n```"


def test_each_puzzle_is_listed_with_its_own_address_kind_and_level(site):
    blocks = [("Small $x^2$", SUDOKU), ("Twin", "Why?"), ("Twin", TASK), ("", "What?")]
    site.post(
        "".join(f"::: puzzle {title}\n{text}\n:::\n\n" for title, text in blocks), difficulty=3
    )
    site.post("```exhibit slitherlink\ngrid = ['3 3']\n```", "b")
    site.post("::: solution\n::: puzzle Hidden\n:::\n:::", "c", reveal="2099-01-01")
    gallery = "title: G\nexhibit: sudoku\neach: {seed: 5}\nwith: {size: 6, level: easy}"
    site.write("content/galleries/g.md", f"---\n{gallery}\n---")
    site.build()
    listed = [
        (
            item.a["href"].removeprefix("../").replace("index.html", ""),
            item["data-kind"],
            item["data-level"],
        )
        for item in site.page("puzzles").select("li[data-kind]")
    ]
    first = site.page().select_one("section.puzzle")
    assert first.math and first.select_one(".sudoku")
    assert listed == [
        (f"posts/a/#{first['id']}", "Sudoku", "2"),
        ("posts/b/", "Slitherlink", "2"),
        ("posts/a/#puzzle_twin", "Question", "3"),
        ("posts/a/#puzzle_twin-2", "Programming", "3"),
        ("posts/a/#puzzle_", "Question", "3"),
        ("posts/c/", "Question", "-"),
        ("galleries/g/5/", "Sudoku", "2"),
    ]


def test_a_puzzles_words_are_open_and_its_folds_are_not(site):
    site.render(
        "::: puzzle T\n## Part\n\nAsked[^n].\n\n[^n]: Noted.\n\n::: hint\nHinted.\n:::\n:::"
    )
    index = (site.output / "search/index.js").read_text("utf-8")
    assert "Asked" in index and "Hinted" not in index
    sheet = site.page().select_one("section.puzzle")
    assert sheet.h2["id"] == "part" and "Noted." in sheet.text


def test_a_short_puzzle_has_no_reading_time(site):
    site.post(SUDOKU)
    site.post("Prose.", "b")
    site.post(f"{'Word ' * 400}\n\n{SUDOKU}", "c")
    site.build()
    bylines = [site.page(f"posts/{name}").select_one(".details").text for name in "abc"]
    assert ["min" in each for each in bylines] == [False, True, True]


def test_the_home_page_has_its_own_text(site):
    site.write("site.toml", 'title = "T"\nposts_per_page = 1')
    site.post()
    site.post(name="b")
    site.write("content/me.svg", "<svg/>")
    site.write("content/home.md", "Start [here](posts/a.md), with $x$. ![Me](me.svg)")
    assert site.build().err == ""
    text = site.page("").select_one(".hero + .prose")
    assert text.a["href"] == "posts/a/index.html" and text.math
    assert (site.output / text.img["src"]).is_file() and not site.page("page/2").select(".prose")
    site.write("content/home.md", "Hello.\n\n[Gone](gone.md)")
    assert site.errors().startswith('content/home.md:3: error: dead link "gone.md"')
