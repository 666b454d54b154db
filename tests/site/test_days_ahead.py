"""What would go wrong on a later day, or come out too soon, is said today."""

import pytest

SUDOKU = '```exhibit sudoku\ngrid = "1....4.2.14...2."\n```\n\n'
NOW = ("--now", "2027-03-04")
SWEEP = "title: G\nexhibit: dice\neach: {max: [2, 3]}"


def gallery(site, front, text=""):
    site.write("content/galleries/g.md", f"---\n{front}\n---\n{text}")


def fold(kind, day=None, inside="Text."):
    date = f' {{reveal="2027-03-0{day}"}}' if day else ""
    return f"::: {kind}{date}\n{inside}\n:::\n"


@pytest.mark.parametrize("front", [{"slug": "a"}, {"aliases": "[/posts/a/]"}])
def test_a_future_post_will_need_its_address(site, front):
    site.post()
    site.post(name="b", date="2027-03-05", **front)
    said = site.build(*NOW).err
    assert "will fail on its day" in said and "would share the URL /posts/a/" in said


def test_and_so_will_an_item(site):
    puzzle = '[[puzzles]]\ngenre = "sudoku"\ntitle = "Today"\ngrid = "1....4.2.14...2."\n'
    site.write("content/galleries/g.toml", f"# One\n{puzzle}")
    gallery(site, "title: G\nfrom: g.toml\nschedule: {start: 2027-03-05}")
    said = site.errors(*NOW)
    assert "g.toml:2: error" in said and "would share the URL /galleries/g/today/" in said


def test_a_future_gallerys_downloads_are_not_dead_links(site):
    gallery(site, f"{SWEEP}\ndate: 2027-03-06")
    assert "warning" not in site.build(*NOW).err


@pytest.mark.parametrize("link", ["/tags/zoo/", "/old/"])
def test_a_hint_may_link_to_what_a_post_will_have_brought(site, link):
    site.post(name="b", date="2027-03-06", tags="zoo", aliases="[/old/]")
    site.post(fold("hint", 6, f"[x]({link})"))
    site.build(*NOW)
    site.post(fold("hint", 5, f"[x]({link})"))
    assert "dead link" in site.errors(*NOW)


@pytest.mark.parametrize(
    ("folds", "front"),
    [
        (fold("solution", 3, fold("solution", 6)), {}),
        (fold("solution", None, fold("solution", 6)), {}),
        (fold("hint", 6, fold("solution")), {}),
        (fold("solution", 3) + fold("solution"), {"reveal": "2027-03-06"}),
    ],
)
def test_a_figure_waits_for_the_last_solution_of_its_puzzle(site, folds, front):
    site.post(fold("puzzle", None, SUDOKU + folds), **front)
    for now, count in (("2027-03-05", 0), ("2027-03-06", 1)):
        site.build("--now", now)
        assert len(site.page().select(".pencil-solved")) == count


def test_each_puzzle_is_listed_with_its_own_due_date_wherever_it_is(site):
    sheets = (fold(f"puzzle P{day}", None, fold("solution", day)) for day in (3, 5, 9))
    site.post("".join(sheets))
    site.write(
        "content/pages/extra.md", "# Extra\n" + fold("puzzle Paged", None, fold("solution", 7))
    )
    site.build(*NOW)
    rows = site.page("puzzles").select(".puzzle-list li")
    dues = {row.a.text: row.time and row.time.text[:7] for row in rows}
    assert dues == {"P3": None, "P5": "5 March", "P9": "9 March", "Paged": "7 March"}


def test_a_late_hint_does_not_make_a_solution_due_again(site):
    site.post(fold("solution", 3) + fold("hint", 6))
    site.build(*NOW)
    assert "Solution due" not in site.page().text


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        (
            "solution {2027-03-06}",
            'only a title; to withhold the solution, write {reveal="2027-03-06"}',
        ),
        ("hint 2027-03-06", "this date is only a title"),
        ('solution {reveal="2026-03-06"}', "is before the post's, so it is not withheld"),
    ],
)
def test_a_date_that_withholds_nothing_is_a_warning(site, opening, message):
    site.post(fold(opening), date="2027-03-01")
    assert message in site.build(*NOW).err


def test_a_date_on_the_line_below_is_refused(site):
    site.post(fold("solution", None, '{reveal="2027-03-06"}\nText.'))
    assert "a.md:6: error: this does nothing here; put it on the line" in site.errors()


@pytest.mark.parametrize(
    ("front", "text", "message"),
    [
        ("order: 1", "schedule: {start: 2027-03-06}", "g.md:7: error: this does nothing here"),
        ("schedule: 6 March 2027", "", 'g.md:5: error: write "schedule" as'),
        ("schedule:\nstart: 2027-03-06", "", 'g.md:5: error: write "schedule" as'),
    ],
)
def test_a_schedule_out_of_place_publishes_nothing(site, front, text, message):
    gallery(site, f"{SWEEP}\n{front}", text)
    assert message in site.errors()


def test_an_items_solution_may_not_come_before_its_turn(site):
    items = "items: [{title: A, with: {seed: 1}, reveal: 2027-03-01}]"
    gallery(site, f"title: G\nexhibit: sudoku\nschedule: {{start: 2027-03-06}}\n{items}")
    assert 'the "reveal" of "a" is before its day, 2027-03-06' in site.errors()
