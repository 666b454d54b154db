"""The marks of a reader's progress, the list of puzzles, and sheets on paper."""

import io

import pypdf
import pytest
from playwright.sync_api import expect

from support import Site

POST = """
An introduction.

::: puzzle Grid
Fill it in.

```exhibit sudoku
grid = "..34341221434321"
```
:::

Between them.

::: puzzle Sum
What is six sevens?

::: hint
A hint.
:::

```answer
accept = ["42"]
```

::: solution
It is forty-two.
:::
:::

::: puzzle Later
And this?

::: solution {reveal="2099-01-01"}
A secret.
:::
:::
"""
DAILY = "exhibit: sudoku\neach: {seed: 1..3}\nwith: {size: 6}\nschedule: {start: 2024-02-28}"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("column"))
    site.post(POST)
    site.write("content/galleries/daily.md", f"---\ntitle: Daily\n{DAILY}\n---")
    return site.root


def write(page, spot, digit):
    page.locator(f'[data-spot="{spot}"]').click()
    page.keyboard.press(digit)


def test_the_list_marks_each_puzzle_of_a_post_as_another_tab_solves_it(visit, root, audit):
    listing = visit("puzzles/", root)
    links = {name: expect(listing.locator(f'a[href$="_{name}"]')) for name in ("grid", "sum")}
    post = listing.context.new_page()
    post.goto(listing.locator('a[href$="_grid"]').evaluate("link => link.href"))
    write(post, "1,1", "1")
    links["grid"].to_have_accessible_name("Grid started")
    links["sum"].to_have_accessible_name("Sum")
    write(post, "1,3", "2")
    post.get_by_label("Your answer").fill("42")
    post.keyboard.press("Enter")
    links["sum"].to_have_accessible_name("Sum solved")
    post.reload()
    post.get_by_role("button", name="Clear").click()
    links["grid"].to_have_accessible_name("Grid")
    links["sum"].to_have_accessible_name("Sum solved")
    audit(listing)


def test_today_leads_to_the_newest_and_the_calendar_marks_it(visit, root, audit):
    page = visit("galleries/daily/today/", root)
    expect(page.locator("h1")).to_have_text("seed = 3")
    for _ in range(2):
        page.locator("[data-hint]").click()
    audit(page)
    page.get_by_role("link", name="Daily").click()
    started = page.locator('a[data-puzzle="started"]')
    expect(started).to_have_text(["seed = 3", "1: seed = 3"])
    audit(page)


def test_the_list_is_narrowed_by_kind_and_level(visit, root):
    page = visit("puzzles/", root)
    shown = expect(page.locator("li:visible a[data-puzzle]"))
    page.get_by_label("Kind").select_option("Question")
    shown.to_have_text(["Sum", "Later"])
    page.get_by_label("Kind").select_option("Sudoku")
    page.get_by_label("Level").select_option("Gentle")
    page.reload()
    shown.to_have_text(["Grid"])
    expect(page.get_by_role("status")).to_have_text("1 puzzle")


@pytest.mark.parametrize("where", ["file"])
def test_a_sheet_stands_alone_and_a_worksheet_has_its_key_on_a_page_of_its_own(visit, root):
    page = visit("posts/a/", root)
    page.evaluate("window.print = () => {}; 0")

    def printed(name, number=0):
        page.get_by_role("button", name=name).nth(number).click()
        pages = pypdf.PdfReader(io.BytesIO(page.pdf())).pages
        return ["".join(each.extract_text().split()) for each in pages]

    expect(page.get_by_role("button", name="Print this puzzle")).to_have_count(3)
    assert printed("Print this puzzle", 1) == [
        "A16July2024·Solutiondue1January2099SumWhatissixsevens?Answer:"
    ]
    *sheets, key = printed("Print with its key")
    assert key.startswith("SolutionsGrid") and key.endswith(
        "SumItisforty-two.Therestarestilltocome."
    )
    assert printed("Print as a worksheet") == sheets
    assert "Betweenthem." in "".join(sheets) and "forty-two" not in "".join(sheets)
