"""A column that runs itself: dated hints and solutions, a puzzle a day, and `next`."""

import json
import os
import subprocess
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import feedparser
import pytest
import yaml

from generator.cache.manifest import MANIFEST
from generator.pencil.formats import puzzle_file

from support import cli, posix_only, tree

NEW_YORK = ZoneInfo("America/New_York")
SETTINGS = 'title = "T"\nbase_url = "https://example.org/"\ntimezone = "America/New_York"\n'
SUDOKU = '```exhibit sudoku\ngrid = "1....4.2.14...2."\n```'
WEEKLY = """
The question.

::: hint {reveal="2027-03-13 18:00"} Warm
First-hint.
:::

::: hint {reveal="2027-03-15"}
Second-hint.
:::

::: solution {reveal="2027-03-20 09:30"}
The-solution.
:::
"""


def board(number, solution="1 2"):
    own = {"title": f"Day-{number:02}", "rules": f"Rule {number}.", "size": "2x1"}
    return {"genre": "board", **own, "solution": solution}


def column(site, puzzles, schedule="{start: 2027-03-01, every: 1, reveal_after: 1}", name="daily"):
    site.write("site.toml", SETTINGS)
    site.write(f"content/galleries/{name}.toml", puzzle_file.write(puzzles))
    front = f"title: Daily\nfrom: daily.toml\nschedule: {schedule}"
    site.write("content/galleries/daily.md", f"---\n{front}\n---\nOne a day.")


def built(site, now):
    site.build("--now", now if isinstance(now, str) else now.isoformat())
    return {path: data for path, data in tree(site.output).items() if path != MANIFEST}


def on(day, hour=0, minute=0):
    return (datetime(2027, 3, 1, hour, minute, tzinfo=NEW_YORK) + timedelta(day - 1)).astimezone(
        UTC
    )


def test_a_month_across_a_change_of_the_clocks_has_each_thing_first_on_its_day(site):
    column(site, [board(day) for day in range(1, 31)])
    site.post(WEEKLY, date="2027-03-12")
    expected = {f"Day-{day:02}": on(day) for day in range(1, 31)}
    expected |= {f"solution {day}": on(day + 1) for day in range(1, 31)}
    expected |= {"The question.": on(12), "First-hint": on(13, 18), "Second-hint": on(15)}
    expected["The-solution"] = on(20, 9, 30)
    assert on(15) - on(14) == timedelta(hours=23)

    def showing(now):
        files = built(site, now)
        everything = b"".join(files.values())
        pages = {
            day: files.get(f"galleries/daily/day-{day:02}/index.html", b"") for day in range(1, 31)
        }
        solved = {f"solution {day}" for day in pages if b"pencil-solved" in pages[day]}
        return solved | {text for text in expected if text.encode() in everything}

    now, times = on(0), []
    while later := site.run("next", "--now", now.isoformat()).out.strip():
        times.append(now := datetime.fromisoformat(later))
        assert now.utcoffset() == now.astimezone(NEW_YORK).utcoffset()
        for moment in (now - timedelta(seconds=1), now):
            assert showing(moment) == {text for text in expected if expected[text] <= moment}
    assert times == sorted({*expected.values()})


def test_changing_an_item_that_is_not_due_changes_no_byte(site):
    outputs = []
    for later in ([board(3)], [board(77, "2 1"), board(4), board(5)]):
        column(site, [board(1), board(2), *later])
        outputs.append(built(site, "2027-03-02 12:00"))
    assert outputs[0] == outputs[1] and "galleries/daily.toml" not in outputs[0]


def test_the_pages_of_a_column(site):
    column(site, [board(day) for day in range(1, 41)], "{start: 2027-03-01}")
    site.post()
    assert (
        "daily.md has 40 items still to come, until 9 April 2027."
        in site.build("--now", "2027-02-01").out
    )
    assert site.page("galleries/daily/today").a["href"] == "../"
    assert not feedparser.parse(site.output / "galleries/daily/feed.xml").entries

    site.build("--now", "2027-04-02 08:00")
    assert site.page("galleries/daily/today").a["href"] == "../day-33/"
    newest = site.page("galleries/daily/day-33")
    assert "Solution due 3 April 2027" in newest.select_one(".details").text
    earlier = newest.select_one(".earlier-solution")
    assert earlier.summary.text == "Solution to Day-32" and [t.text for t in earlier("text")] == [
        "1",
        "2",
    ]

    front = site.page("galleries/daily")
    april, march = front.select(".calendar table")
    assert (april.caption.text, len(march("a"))) == ("April 2027", 31)
    assert [cell.text for cell in april.tbody.tr("td")] == [
        "",
        "",
        "",
        "1: Day-32",
        "2: Day-33",
        "3",
        "4",
    ]
    assert front.select_one(".cards a").text == "Day-33" and len(front.select(".cards li")) == 12

    feed = feedparser.parse(site.output / "galleries/daily/feed.xml")
    assert not feed.bozo and feed.feed.id == "https://example.org/galleries/daily/"
    assert [(entry.title, entry.updated) for entry in feed.entries[::19]] == [
        ("Day-33", "2027-04-02T00:00:00-04:00"),
        ("Day-14", "2027-03-14T00:00:00-05:00"),
    ]
    assert [entry.title for entry in feedparser.parse(site.output / "feed.xml").entries] == ["A"]


def test_an_item_may_have_its_own_dates(site):
    site.write("content/galleries/g.md", """
        ---
        title: G
        exhibit: sudoku
        schedule: {start: 2027-03-01 06:00, every: 7, reveal_after: 2}
        with: {size: 6}
        items:
          - {title: One, with: {seed: 1}}
          - {title: Two, with: {seed: 2}, date: 2027-03-04}
          - {title: Three, with: {seed: 3}, reveal: 2027-04-01}
        ---
    """)  # fmt: skip
    now, found = "2027-01-01", []
    while now := site.run("next", "--now", now).out.strip():
        found.append(now[5:16])
    assert found[:4] == ["03-01T06:00", "03-03T06:00", "03-04T00:00", "03-06T00:00"]
    assert found[4:] == ["03-15T06:00", "04-01T00:00"]


@pytest.mark.parametrize(
    ("schedule", "message"),
    [
        ("{every: 2}", 'the schedule key "start" is missing'),
        ("{start: 2027-03-01, evry: 2}", 'did you mean "every"?'),
        ("{start: soon}", '"soon" is not a date'),
        ("{start: 2027-03-01, every: 0}", '"every" must be a whole number from 1'),
        ("2027-03-01", 'write "schedule" as {start: '),
    ],
)
def test_a_slip_in_a_schedule_publishes_nothing(site, schedule, message):
    column(site, [board(1)], schedule)
    assert "daily.md:4: error: " in site.errors() and message in site.errors()
    assert site.run("next").status == 1


def test_a_misspelt_schedule_is_an_error_and_a_sites_own_use_of_the_key_is_not(site):
    column(site, [board(1)], "weekly")
    assert 'daily.md:4: warning: this "schedule" does nothing' in site.build().err
    site.write(
        "content/galleries/daily.md",
        "---\ntitle: D\nfrom: daily.toml\nshedule: {start: 2099-01-01}\n---",
    )
    assert 'daily.md:4: error: unknown key "shedule"; use "schedule"' in site.errors()


def test_all_that_is_to_come_is_checked_now(site):
    loose = {"genre": "slitherlink", "grid": ["3 .", ". ."]}
    column(site, [board(1), loose, board(3) | {"rules": "[x](no.md)"}])
    errors = site.errors("--now", "2027-03-01")
    assert "daily.toml:10: error: the puzzle has several solutions" in errors
    assert 'dead link "no.md"' in errors
    column(site, [board(1), board(1) | {"title": "Again"}])
    assert 'the puzzle "again" is also at' in site.errors("--now", "2027-01-01")


def test_a_future_posts_fault_is_a_warning_until_its_day(site):
    site.post(
        "[Gone](gone.md), [pic](p.svg)\n\n```exhibit dyk\n```",
        "a/index",
        title="A",
        date="2027-03-02",
    )
    site.write("content/posts/a/p.svg", "<svg/>")
    site.post(
        "[Ok](a/index.md), [too soon](c.md), [tag](/tags/t/)", "b", date="2027-03-03", tags="t"
    )
    site.post(name="c", date="2027-03-04")
    said = site.build("--now", "2027-03-01").err
    assert said.count("warning: this will fail on its day") == 3, said
    for fault in (
        'unknown exhibit "dyk"',
        '"gone.md"',
        '"c.md": content/posts/c.md is not published',
    ):
        assert fault in said


def test_a_link_may_lead_to_an_item_only_from_its_day(site):
    column(site, [board(1), board(2)])
    link = "[Two](/galleries/daily/day-02/)"
    site.post(f'::: hint {{reveal="2027-03-02"}}\n{link}\n:::')
    site.build("--now", "2027-02-01")
    site.post(
        f'::: hint {{reveal="2027-03-01"}}\n{link}\n:::\n\n::: hint {{reveal="2027-03-09"}}\n:::'
    )
    assert "a.md:6: error: dead link" in site.errors("--now", "2027-02-01")


def test_a_dated_fold_says_when_it_is_due_and_updates_the_feed(site):
    site.write("site.toml", SETTINGS)
    site.post(WEEKLY)
    site.build("--now", "2027-03-14")
    page = site.page()
    assert [each.text for each in page.select(".withheld")] == [
        "A hint appears on 15 March 2027.",
        "The solution appears on 20 March 2027, 09:30 UTC-04:00.",
    ]
    assert page.select_one(".hint summary").text == "Warm"
    assert "Solution due 20 March 2027" in page.select_one(".details").text
    assert (
        feedparser.parse(site.output / "feed.xml").entries[0].updated == "2027-03-13T18:00:00-05:00"
    )


def test_a_figure_keeps_its_solution_until_that_of_its_puzzle(site):
    other = SUDOKU.replace("1....4.2.14...2.", "2....3.1.23...1.")
    sheet = '::: puzzle {0}\n{1}\n\n::: solution {{reveal="2027-03-0{0}"}}\n:::\n:::\n'
    site.post(sheet.format(2, SUDOKU) + sheet.format(4, other) + "::: solution\nOpen.\n:::")
    for day, solved in ((1, []), (2, ["puzzle_2"]), (4, ["puzzle_2", "puzzle_4"])):
        site.build("--now", date(2027, 3, day))
        sheets = site.page().select("section.puzzle:has(.pencil-solved)")
        assert [each["id"] for each in sheets] == solved and "Open." in site.page().text


@pytest.mark.parametrize(
    ("early", "late", "message"),
    [
        ("[Why](#why)", "## Why", 'a.md:6: error: dead link "#why"'),
        (
            r"$\eqref{a}$",
            r"\begin{equation} 1 \label{a} \end{equation}",
            "a.md:6: error: the label",
        ),
        ("`exhibit: sudoku.solution grid=1....4.2.14...2.`", "", "a.md:6: error: this gives the"),
    ],
)
def test_a_hint_may_not_lean_on_what_comes_after_it(site, early, late, message):
    folds = '::: hint {{reveal="2027-03-0{}"}}\n{}\n:::\n\n'
    folds += '::: solution {{reveal="2027-03-05"}}\n{}\n:::'
    site.post(folds.format(2, early, late))
    assert message in site.errors("--now", "2027-03-01")
    site.post(folds.format(5, early, late))
    site.build("--now", "2027-03-01")


@pytest.mark.parametrize(
    ("opening", "message"),
    [
        ('hint {reveal="Friday"}', '"Friday" is not a date'),
        ('hint {reveal="03/04/2027"}', "is ambiguous"),
        ('hint {reveal=""}', 'takes one date, as {reveal="2027-01-04"}'),
        ("solution reveal=2027-03-04", "takes one date"),
        ('solution {date="2027-03-04"}', "takes one date"),
        ('puzzle {reveal="2027-03-04"}', "a hint or a solution takes one date"),
    ],
)
def test_a_date_that_cannot_be_read_publishes_nothing(site, opening, message):
    site.post(f"::: {opening}\nSecret.\n:::")
    assert "a.md:5: error: " in site.errors() and message in site.errors()


def test_next_leaves_out_drafts_and_examples(site):
    site.post('````markdown\n::: hint {reveal="2027-03-01"}\n:::\n````')
    site.post(name="b", date="2027-03-02", draft="true")
    assert site.run("next", "--now", "2027-01-01")[:2] == (0, "")
    site.post(name="c", date="2027-03-03 07:00")
    assert site.run("next", "--now", "2027-01-01").out == "2027-03-03T07:00:00+00:00\n"


@posix_only
@pytest.mark.parametrize(
    ("event", "recorded", "due"),
    [
        ("schedule", "2001-03-01T00:00:00-05:00\n", True),
        ("schedule", "2999-03-01T00:00:00-05:00\n", False),
        ("schedule", "", False),
        ("schedule", None, True),
        ("push", "", True),
    ],
)
def test_the_workflow_builds_only_when_something_is_due(tmp_path, event, recorded, due):
    cli("new", tmp_path)
    workflow = yaml.safe_load((tmp_path / ".github/workflows/pages.yml").read_text())
    (script,) = (step["run"] for step in workflow["jobs"]["look"]["steps"] if "run" in step)
    if recorded is not None:
        (tmp_path / "next.txt").write_text(recorded)
    env = os.environ | {"GITHUB_EVENT_NAME": event, "GITHUB_OUTPUT": "output"}
    subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "output").read_text() == f"due={json.dumps(due)}\n"
