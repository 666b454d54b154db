import gzip
import io
import json
import re
from itertools import chain, pairwise, repeat
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from generator.puzzles import dice

from support import ROOT, Site, cli, data, slow_except

D6_TO_8 = "galleries/dice/d6-to-8/"
BOOK = "01-15 Sword\n16-60 Potion\n61-95 Gold\n96-00 Wand"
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
    site.post("```exhibit dice\nmax = 37\nsides = 100\n```", "wide")
    site.post("```exhibit dice\noutcomes = {Gold = 3, '?' = 1, '<b>' = 1}\n```", "loot")
    return site.root


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=str(name), exact=True).click()


def choose(page, sides, top):
    page.locator("[name=sides]").fill(str(sides))
    page.locator("[name=max]").fill(str(top))
    settle(page)


def settle(page):
    """Wait for the scripts that the first change loads."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def enter(page, sides, kind, text):
    page.get_by_role("radio", name={"outcomes": "Your list", "like": "Another roll"}[kind]).check()
    settle(page)
    page.locator(f"[name={kind}]").fill(text)
    page.locator("[name=sides]").fill(str(sides))
    settle(page)


def link_to(page, kind):
    return page.locator(f".downloads a[download$='.{kind}']")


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
    settle(page)
    for key in ["ArrowUp", "Tab", "ArrowDown", "Tab", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
        settle(page)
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
@pytest.mark.slow
def test_a_big_table_brings_the_result_and_its_headers_into_view(visit, root, sides, top, rolls):
    page = visit(f"galleries/dice/d{sides}-to-{top}/", root)
    tap(page, *rolls)
    position = sum((roll - 1) * sides**place for place, roll in enumerate(reversed(rolls)))
    result = data("dice", f"sides={sides}", f"max={top}")["results"][position]
    expect(page.locator(".hit")).to_have_text(str(result))
    assert all(map(is_uncovered, page.locator(".hit, th.lit, .dice-faces button").all()))


def test_the_choice_is_in_the_url_and_nothing_describes_the_old_one(visit, download, root):
    page = visit(D6_TO_8, root)
    choose(page, 7, 33)
    assert page.evaluate("location.search") == "?max=33&sides=7"
    for _ in range(2):
        assert page.title().startswith("1 to 33 with a d7")
        assert "to 8 with a d6" not in page.locator("body").inner_text()
        assert download(link_to(page, "csv"))[0] == "dice-d7-to-33.csv"
        page.reload()
    page.locator(".crumb a").click()
    page.go_back()
    expect(page.locator("caption").first).to_have_text("1 to 33 with a d7")
    expect(page.locator("[name=max]")).to_have_value("33")
    choose(page, 6, 8)
    assert page.evaluate("location.search") == "" and page.title().startswith("1 to 8 with a d6")
    expect(page.locator(".downloads")).to_be_visible()


@on_disk
def test_figures_in_a_post_keep_to_themselves(visit, root):
    page = visit("posts/a/?sides2=4&max2=5", root)
    first, second = page.locator("div.dice").all()
    assert first.locator("table").count() == 6
    expect(second.locator("caption").first).to_have_text("1 to 5 with a d4")
    expect(second.locator("caption").first).to_be_in_viewport()
    tap(first, 6, 6, 6)
    expect(said(first)).to_have_text("6, 6, 6 gives 8")
    expect(page.locator("h1")).to_have_text("A")


OUTLINE = """html => {
    const root = html ? new DOMParser().parseFromString(html, "text/html") : document;
    const parts = `:is(.dice-read p, .dice-how, caption, th, td, dd,
        details:not([hidden]) :is(p, summary))`;
    return [...root.querySelectorAll(`.dice ${parts}`)].map(e =>
        [e.tagName, e.className, e.dataset.n, e.textContent.trim().split(/\\s+/)].join());
}"""


def assert_as_python(page, *settings, download=None):
    """Given `download`, it compares the files too."""

    def run(form):
        return cli("run", "dice", *settings, "--format", form).out

    assert page.evaluate(OUTLINE, "") == page.evaluate(OUTLINE, run("html")), settings
    if download:
        assert json.loads(download(link_to(page, "json"))[1]) == json.loads(run("json"))
        assert download(link_to(page, "txt"))[1] == run("text")
        assert download(link_to(page, "csv"))[1].removeprefix("\ufeff") == run("csv")


@on_disk
def test_the_script_draws_and_downloads_what_python_does(visit, download, root):
    page = visit(D6_TO_8, root)
    for sides, tops in {
        2: [1, 6, 19, 101, 131],
        6: [1, 4, 7, 8, 20, 36, 100, 217],
        7: [2, 50],
        10: [7],
        20: [17, 30, 100],
        100: [7],
    }.items():
        for top in tops:
            choose(page, sides, top)
            save = download if top in (4, 20, 101) else None
            assert_as_python(page, f"sides={sides}", f"max={top}", download=save)


@on_disk
@pytest.mark.parametrize(
    ("sides", "pasted"),
    [
        (6, BOOK),
        (20, "Rain, 37.5%\nSun,50\nFog"),
        (2, "a\nb\na\n1,000 coins"),
        (4, "?: 1\n<b>x: 3\n=1+1: 1\n__proto__: 2"),
        (6, "| 2d6 | <i> |\n|--|--|\n| 2-6 | A long name |\n| 7-12 | 🎲 |"),
    ],
)
@pytest.mark.slow
def test_a_pasted_list_gives_pythons_table_and_can_be_shared(visit, download, root, sides, pasted):
    page = visit(D6_TO_8, root)
    enter(page, sides, "outcomes", pasted)
    page = visit(D6_TO_8 + page.evaluate("location.search"), root)
    settle(page)
    assert_as_python(page, f"sides={sides}", f"table={pasted}", download=download)
    expect(page.locator("textarea")).to_have_value(pasted)


def test_a_books_table_takes_one_tap_and_one_paste(visit, root):
    phone = {"width": 390, "height": 664}
    page = visit(D6_TO_8, root, viewport=phone, permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", BOOK)
    page.get_by_text("Your list").click()
    expect(page.locator("textarea")).to_be_visible()  # `press` would not wait for that
    page.locator("textarea").press("ControlOrMeta+V")
    expect(page.locator(".dice-read")).to_contain_text("4 outcomes, by the d100 ranges")
    assert is_uncovered(page.locator(".dice-read p")) and page.evaluate("scrollY") == 0
    expect(page.locator(".dice-key tbody tr").last).to_have_text("96-00Wand4,25%")
    tap(page, 4, 2)
    expect(said(page)).to_have_text("4, 2 gives Wand (96-00)")


@on_disk
def test_an_offer_is_taken_with_one_tap(visit, root):
    page = visit(D6_TO_8, root)
    enter(page, 6, "outcomes", "a 14.29%\nb 28.57%\nc 57.14%")
    tap(page, "Use 1, 2 and 4 in 7")
    expect(page.locator("textarea")).to_have_value("a: 1\nb: 2\nc: 4")
    enter(page, 6, "like", "d66")
    expect(page.locator(".roll-reading")).to_have_text("d66 a d66")
    tap(page, "10*d6+d6")
    expect(page.locator(".dice-tables td").last).to_have_text("66")


@on_disk
def test_only_a_shared_list_gives_a_weight_to_a_line_with_none(visit, root):
    page = visit(f"{D6_TO_8}?{urlencode({'outcomes': 'Gold: 5' + chr(10) + 'Sword'})}", root)
    expect(page.locator(".dice-read")).to_contain_text("has a weight of 1 here")
    expect(page.locator(".dice-tables td")).to_have_text(["Gold"] * 5 + ["Sword"])
    page.locator("textarea").fill("Gold: 2\nSword")
    for _ in range(2):
        expect(page.locator(".dice-choice .status")).to_contain_text("Line 2: “Sword” is given no")
        page.reload()
    tap(page, "Give such lines a weight of 1")
    expect(page.locator("textarea")).to_have_value("Gold: 2\nSword: 1")


def test_a_list_is_kept_over_a_reload_under_another_kind_or_when_too_long_for_a_link(visit, root):
    page, long = visit(D6_TO_8, root), "\n".join(f"{n} {'word ' * 99}{n}" for n in range(1, 21))
    enter(page, 6, "outcomes", BOOK)
    enter(page, 6, "like", "2d6")
    page.reload()
    page.get_by_text("Your list").click()
    expect(page.locator("textarea")).to_have_value(BOOK)
    page.locator("textarea").fill(long)
    assert len(page.url) < 500
    page.reload()
    expect(page.locator(".dice-read")).to_contain_text("too long for a link")
    expect(page.locator("textarea")).to_have_value(long)


@on_disk
def test_a_large_table_has_its_downloads_or_the_reason(visit, download, root):
    page = visit(D6_TO_8 + "?max=10000", root)
    assert len(download(link_to(page, "csv"))[1].splitlines()) == 6**6 + 1
    choose(page, 6, 10**6)
    expect(page.get_by_text("1,679,616 cells, this table is too large to download")).to_be_visible()


@pytest.mark.parametrize("where", ["server"])
def test_with_no_connection_the_table_stays_and_a_later_try_works(browser, publish, root, where):
    with browser.new_page() as page:
        page.goto(publish(root, where)[1] + D6_TO_8)
        page.context.set_offline(True)
        page.get_by_text("Your list").click()
        expect(page.locator(".dice-choice .status")).to_contain_text("Check your connection")
        tap(page, 3, 5)
        expect(said(page)).to_have_text("3, 5 gives 5")
        page.context.set_offline(False)
        page.get_by_text("Your list").click()
        expect(page.locator(".dice-read")).to_contain_text("3 outcomes")


@on_disk
def test_a_sites_copies_of_the_templates_may_name_other_scripts(visit, tmp_path):
    site = Site(tmp_path)
    for name, old, new in [
        ("odds", '"js/odds.js"', '"js/odds-engine.js js/odds.js"'),
        ("dice", "dice-read", "unused"),
    ]:
        template = (ROOT / f"templates/exhibits/{name}.html").read_text("utf-8")
        site.write(f"templates/exhibits/{name}.html", template.replace(old, new))
    site.post("```exhibit dice\nmax = 8\n```\n\n```exhibit odds\nroll = 'd6'\n```")
    page = visit("posts/a/?like=2d4&odds.roll=3d8", site.root)
    expect(page.locator(".roll-reading span")).to_have_text(
        ["the total of two d4s", "the total of three d8s"]
    )


def test_another_roll_loads_the_odds_engine_only_when_asked(visit, download, root):
    page = visit(D6_TO_8, root)
    choose(page, 20, 7)
    assert page.evaluate("typeof Odds") == "undefined"
    for sides, like in [(20, "2d6"), (2, "2d6"), (10, "4dF")]:
        enter(page, sides, "like", like)
        save = download if sides == 10 else None
        assert_as_python(page, f"sides={sides}", f"like={like}", download=save)
    tap(page, 5, 1)
    expect(said(page)).to_have_text("5, 1 gives 0")
    expect(page.locator("h1")).to_have_text("4dF with a d10")
    page.get_by_role("radio", name="Numbers").check()
    expect(page.locator("h1")).to_have_text("1 to 7 with a d10")


@on_disk
def test_an_outcome_named_like_a_repeat_is_not_one(visit, root):
    page = visit("posts/loot/", root)
    for roll, words in [(4, "4 gives ?"), (5, "5 gives <b>"), (6, "6 gives ? Roll all again")]:
        tap(page, roll)
        expect(said(page)).to_have_text(words)
    page.locator("[name=sides]").fill("10")
    settle(page)
    tap(page, 10)
    expect(said(page)).to_have_text("10 gives <b>")


@on_disk
@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"outcomes": "Gold: 0"}, "Gold needs a weight above 0."),
        ({"outcomes": "Gold: -2"}, "Gold needs a weight above 0."),
        ({"outcomes": " "}, "from 1 to 1,000 outcomes"),
        ({"like": "2d"}, "unfinished"),
        ({"like": "20d6"}, "more than 1,000,000,000,000 results"),
        ({"sides": "1001"}, "from 2 to 1,000"),
    ],
)
@pytest.mark.slow
def test_a_bad_entry_offers_no_stale_result(visit, root, query, message):
    page = visit(f"{D6_TO_8}?{urlencode(query)}", root)
    expect(page.locator(".dice-choice .status")).to_contain_text(message)
    assert page.locator(".dice :is(td, dd, .dice-pad):visible, .downloads a:visible").count() == 0


@on_disk
@pytest.mark.slow
def test_the_pad_follows_the_thrifty_way(visit, root):
    page = visit(D6_TO_8, root)
    page.locator("summary").click()
    tap(page, 6, 4)
    expect(said(page)).to_contain_text("Hold 2, and roll once for step 1.")
    tap(page, 5)
    expect(said(page)).to_have_text("6, 4, 5 gives 4")
    expect(page.locator("details .hit")).to_have_text("4")
    for sides, top in [(6, 100), (2, 11), (4, 19)]:
        choose(page, sides, top)
        for ending in range(1, sides + 1):
            rolls, die = [], chain([sides] * dice.fewest_rolls(sides, top), [ending], repeat(1))
            result = dice.thrifty((rolls.append(roll) or roll for roll in die), sides, top)
            tap(page, *rolls)
            expect(said(page)).to_have_text(f"{', '.join(map(str, rolls))} gives {result}")


@on_disk
@pytest.mark.parametrize(
    ("item", "width", "rolls"),
    [("d6-to-100/", 375, [3, 6, 2]), ("d6-to-8/?sides=20&max=1000", 320, [3, 20, 20])],
)
@pytest.mark.slow
def test_a_small_phone_shows_the_tables_name_and_the_whole_pad(visit, root, item, width, rolls):
    page = visit(f"galleries/dice/{item}", root, viewport={"width": width, "height": 553})
    for roll in rolls:
        tap(page, roll)
        assert is_uncovered(page.get_by_text("A = 3", exact=True))
    assert all(map(is_uncovered, page.locator(".hit, th.lit, .dice-pad button").all()))
    assert page.locator(".dice-faces").evaluate("e => e.scrollHeight <= e.clientHeight")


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
def test_bad_input_is_explained_until_it_is_mended(visit, root):
    page = visit(D6_TO_8 + "?max=<b>", root)
    message = page.locator(".dice-choice .status")
    expect(message).to_contain_text("range needs a whole number from 1 to")
    for sides in ["1", "2.5", "1001", ""]:
        choose(page, sides, 8)
        expect(message).to_contain_text("The die needs a whole number from 2 to 1,000.")
    expect(page.locator("h1")).to_have_text("1 to 8 with a d6")
    choose(page, 4, 8)
    expect(message).to_be_empty()


@on_disk
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_accessible_in_use(visit, root, audit, scheme):
    page = visit(D6_TO_8, root, color_scheme=scheme)
    page.locator("summary").click()
    tap(page, 6, 6)
    audit(page)
    choose(page, 4, 19)
    tap(page, 1, 2, 3)
    audit(page)
    enter(page, 6, "outcomes", "A long name for a rare thing: 1\nGold: 8\n" + "x" * 80 + ": 1")
    audit(page)
    enter(page, 6, "like", "d66")
    audit(page)


@on_disk
def test_usable_without_scripts(visit, root):
    page = visit(D6_TO_8, root, java_script_enabled=False)
    expect(page.get_by_text("After a ?, roll all again.")).to_be_visible()
    assert page.locator(".dice td:visible").count() == 36
    assert page.locator(".dice :is(input, button):visible").count() == 0
    page.locator("summary").click()
    assert page.locator(".dice td:visible").count() == 60


@on_disk
def test_a_shared_table_without_scripts_says_which_table_this_is(visit, root):
    page = visit(D6_TO_8 + "?max=33&sides=7", root, java_script_enabled=False)
    assert "the table for “1 to 8 with a d6”, even if your link" in page.inner_text("main")


def sheets(page):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]


@on_disk
@pytest.mark.slow
def test_d6_to_8_prints_on_one_sheet(visit, root):
    page = visit(D6_TO_8, root)
    page.locator("summary").click()
    (sheet,) = sheets(page)
    assert "roll all again" in sheet and "6 8 8 ?" in sheet and "Undo" not in sheet


@on_disk
@pytest.mark.slow
def test_eight_outcomes_print_on_one_sheet_with_their_key_and_ranges(visit, root):
    ends = [0, 13, 30, 47, 60, 71, 88, 97, 100]
    rows = [f"{low + 1}-{high} Something long, number {high}" for low, high in pairwise(ends)]
    page = visit(f"{D6_TO_8}?{urlencode({'outcomes': chr(10).join(rows)})}", root)
    expect(page.locator(".dice-key tbody tr")).to_have_count(8)
    (sheet,) = sheets(page)
    assert "A = 6" in sheet and "98-100" in sheet


@on_disk
@pytest.mark.slow
def test_no_table_breaks_across_sheets(visit, root):
    printed = sheets(visit("galleries/dice/d8-to-100/?max=1000&sides=10", root))
    assert len(printed) > 1
    for table in range(10):
        (sheet,) = (text for text in printed if re.search(rf"A = {table + 1}\b", text))
        assert f"{table * 100 + 98} {table * 100 + 99} {table * 100 + 100}" in sheet


def printed(page):
    """The words on A4 sheets, which must all be legible and inside the margins."""
    text = " ".join(sheets(page))
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})
    assert page.locator(".dice td:visible").evaluate_all(
        """cells => cells.every((td) => td.getBoundingClientRect().right <= 680
            && parseFloat(getComputedStyle(td).fontSize) >= 12)"""
    )
    return " ".join(text.split())


@on_disk
@pytest.mark.slow
def test_a_large_table_prints_whole_or_says_what_is_left_out(visit, root):
    page = visit(D6_TO_8 + "?sides=20&max=1000", root)
    assert "A = 1" in sheets(page)[0]
    text = printed(page)
    assert "A = 20" in text and "998 999 999" in text and "1000 1000" in text
    for path, scripts in [(D6_TO_8 + "?sides=100&max=37", True), ("posts/wide/", False)]:
        text = printed(visit(path, root, java_script_enabled=scripts)).replace(" ", "")
        assert "74→3775→?" in text and "100→?" in text
    text = printed(visit(D6_TO_8 + "?max=10000", root))
    assert "46,656 cells" in text and "left out" in text and "A = 1" not in text
    assert "7776 × (A − 1) + 1296 × (B − 1)" in text and "Up to 40000, divide by 4" in text


@on_disk
@pytest.mark.parametrize(
    "item",
    slow_except(
        [
            *["dice/d8-to-100", "dice/d20-to-100", "outcomes/2d6-with-a-d20"],
            *["outcomes/a-d100-table-with-a-d6", "odds/exploding", "odds/wild-die"],
        ],
        "outcomes/a-d100-table-with-a-d6",
        "odds/exploding",
    ),
)
def test_the_blogs_dice_pages_weigh_under_60_kb(browser, publish, where, item):
    urls = set()
    with browser.new_page() as page:  # a reload would not ask for what it has in memory
        page.on("request", lambda request: urls.add(request.url))
        page.goto(f"{publish(ROOT, where)[1]}galleries/{item}/index.html", wait_until="networkidle")
        page.wait_for_function("[...document.fonts].some((font) => font.status === 'loaded')")
        page.evaluate("document.fonts.ready")
    files = [Path(url2pathname(urlsplit(url).path)) for url in urls if url.startswith("file:")]
    assert {".html", ".js", ".css", ".woff2"} <= {file.suffix for file in files}
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 60_000
