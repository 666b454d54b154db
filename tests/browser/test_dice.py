import gzip
import io
import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support import Site, cli, data

D6_TO_8 = "galleries/dice/d6-to-8/"
on_disk = pytest.mark.parametrize("where", ["file"])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("dice"))
    site.write(
        "content/galleries/dice.md",
        """
        ---
        title: Dice tables
        exhibit: dice
        each:
          sides: [2, 6, 8, 20]
          max: [8, 100]
        item_slug: d{sides}-to-{max}
        item_title: 1 to {max} with a d{sides}
        ---
        """,
    )
    site.post("```exhibit dice\nmax = 8\nrolls = 3\n```\n\n```exhibit dice\nmax = 20\n```")
    return site.root


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=str(name), exact=True).click()


def choose(page, sides, top):
    page.locator("[name=sides]").fill(str(sides))
    page.locator("[name=max]").fill(str(top))


def said(page):
    return page.locator(".dice-pad .status")


def is_uncovered(locator):
    """Whether the middle of an element is on the screen, with nothing over it."""
    return locator.evaluate(
        """element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === element;
        }"""
    )


def test_tapping_lights_the_row_column_and_result(visit, root):
    page = visit(D6_TO_8, root)
    tap(page, 3)
    assert page.locator(".lit").all_inner_texts() == list("3444455")
    tap(page, 5)
    expect(said(page)).to_have_text("3, 5 gives 5")
    assert page.locator("th.lit").all_inner_texts() == ["5", "3"]
    assert page.locator(".lit").count() == 13
    expect(page.locator(".hit")).to_have_text("5")
    tap(page, 6, 6)
    expect(said(page)).to_contain_text("Roll all again")
    tap(page, "Undo", 1)
    expect(said(page)).to_have_text("6, 1 gives 8")


def test_keyboard_reaches_every_control(visit, root):
    page = visit(D6_TO_8, root)
    page.locator("[name=max]").focus()
    for key in ["ArrowUp", "Tab", "ArrowDown", "Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("1 to 9 with a d5")
    a, b, shown = re.match(r"(\d), (\d) gives (.)", said(page).inner_text()).groups()
    assert shown == str(data("dice", "sides=5", "max=9")["results"][5 * int(a) + int(b) - 6] or "?")
    for key in ["Tab", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(said(page)).to_have_text("1, 2 gives 1")
    page.locator("summary").press("Enter")
    expect(page.get_by_text("Each ? now has a small number")).to_be_visible()


@on_disk
def test_table_and_buttons_share_a_phones_first_screen(visit, root):
    page = visit(D6_TO_8, root)
    for element in page.locator(".dice-tables td, .dice-pad button").all():
        assert is_uncovered(element)
    tap(page, 6, 6)
    assert page.evaluate("scrollY") == 0


@on_disk
@pytest.mark.parametrize(
    ("sides", "top", "rolls"),
    [(20, 100, [19, 18]), (6, 100, [5, 6, 6]), (2, 100, [2, 1, 2, 1, 1, 2, 2]), (20, 8, [15])],
)
def test_a_big_table_brings_the_result_and_its_headers_into_view(visit, root, sides, top, rolls):
    page = visit(f"galleries/dice/d{sides}-to-{top}/", root)
    tap(page, *rolls)
    position = sum((roll - 1) * sides**place for place, roll in enumerate(reversed(rolls)))
    result = data("dice", f"sides={sides}", f"max={top}")["results"][position]
    expect(page.locator(".hit")).to_have_text(str(result))
    assert all(map(is_uncovered, page.locator(".hit, th.lit, .dice-faces button").all()))


def test_the_choice_is_in_the_url_and_nothing_describes_the_old_one(visit, root):
    page = visit(D6_TO_8, root)
    choose(page, 7, 33)
    assert page.evaluate("location.search") == "?max=33&sides=7"
    for _ in range(2):
        assert page.title().startswith("1 to 33 with a d7")
        assert "to 8 with a d6" not in page.locator("body").inner_text()
        expect(page.locator(".downloads")).to_be_hidden()
        page.reload()
    choose(page, 6, 8)
    assert page.evaluate("location.search") == "" and page.title().startswith("1 to 8 with a d6")
    expect(page.locator(".downloads")).to_be_visible()


@on_disk
def test_figures_in_a_post_keep_to_themselves(visit, root):
    page = visit("posts/a/?sides2=4&max2=5", root)
    first, second = page.locator("div.dice").all()
    assert first.locator("table").count() == 6
    expect(second.locator("caption").first).to_have_text("1 to 5 with a d4")
    tap(first, 6, 6, 6)
    expect(said(first)).to_have_text("6, 6, 6 gives 8")
    expect(page.locator("h1")).to_have_text("A")


@on_disk
def test_the_script_draws_what_python_draws(visit, root):
    page = visit(D6_TO_8, root)
    outline = """html => {
        const root = html ? new DOMParser().parseFromString(html, "text/html") : document;
        const parts = ":is(.dice-how, caption, th, td, dd, details:not([hidden]) :is(p, summary))";
        return [...root.querySelectorAll(`.dice ${parts}`)].map(e =>
            [e.tagName, e.className, e.dataset.n, e.textContent.trim().split(/\\s+/)].join());
    }"""
    for sides, tops in {
        2: [1, 6, 19, 101, 131],
        6: [1, 4, 7, 8, 20, 36, 100, 217],
        7: [2, 50],
        20: [17, 30, 100],
        100: [7],
    }.items():
        for top in tops:
            choose(page, sides, top)
            html = cli("run", "dice", f"sides={sides}", f"max={top}", "--format", "html").out
            assert page.evaluate(outline, "") == page.evaluate(outline, html), (sides, top)


@on_disk
def test_a_huge_range_draws_only_the_table_in_use(visit, root):
    page = visit(D6_TO_8 + "?sides=10&max=1000000000000", root)
    tap(page, *range(1, 11), 4, 2)
    expect(page.locator(".dice-tables td.hit")).to_have_text("12345678932")
    assert page.locator(".dice-tables table").count() == 1
    choose(page, 1000, 5000)
    tap(page, 2, 1000)
    expect(said(page)).to_have_text("2, 1000 gives 10")


@on_disk
def test_bad_input_is_explained_and_changes_nothing(visit, root):
    page = visit(D6_TO_8 + "?max=<b>", root)
    message = page.locator(".dice-choice .status")
    expect(message).to_contain_text("range needs a whole number from 1 to")
    for sides in ["1", "2.5", "1001", ""]:
        choose(page, sides, 8)
        expect(message).to_have_text("The die needs a whole number from 2 to 1,000.")
    expect(page.locator("h1")).to_have_text("1 to 8 with a d6")
    choose(page, 4, 8)
    expect(message).to_be_empty()


@on_disk
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessible_in_use(visit, root, audit, scheme):
    page = visit(D6_TO_8, root, color_scheme=scheme)
    page.locator("summary").click()
    tap(page, 6, 6)
    audit(page)
    choose(page, 4, 19)
    tap(page, 1, 2, 3)
    audit(page)


@on_disk
def test_usable_without_scripts(visit, root):
    page = visit(D6_TO_8, root, java_script_enabled=False)
    expect(page.get_by_text("After a ?, roll all again.")).to_be_visible()
    assert page.locator(".dice td:visible").count() == 36
    assert page.locator(".dice :is(input, button):visible").count() == 0
    page.locator("summary").click()
    assert page.locator(".dice td:visible").count() == 60


def sheets(page):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]


@on_disk
def test_d6_to_8_prints_on_one_sheet(visit, root):
    page = visit(D6_TO_8, root)
    page.locator("summary").click()
    (sheet,) = sheets(page)
    assert "roll all again" in sheet and "6 8 8 ?" in sheet and "Undo" not in sheet


@on_disk
def test_no_table_breaks_across_sheets(visit, root):
    printed = sheets(visit("galleries/dice/d8-to-100/?max=1000&sides=10", root))
    assert len(printed) > 1
    for table in range(10):
        (sheet,) = (text for text in printed if re.search(rf"A = {table + 1}\b", text))
        assert f"{table * 100 + 98} {table * 100 + 99} {table * 100 + 100}" in sheet


@on_disk
@pytest.mark.parametrize("item", ["d6-to-8", "d8-to-100", "d20-to-100"])
def test_the_blogs_dice_pages_weigh_under_60_kb(visit, item):
    page = visit(f"galleries/dice/{item}/")
    urls = set()
    page.on("request", lambda request: urls.add(request.url))
    page.reload(wait_until="networkidle")
    files = [Path(url2pathname(urlsplit(url).path)) for url in urls if url.startswith("file:")]
    assert {"index.html", "dice.js", "dice.css"} <= {file.name for file in files}
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 60_000
