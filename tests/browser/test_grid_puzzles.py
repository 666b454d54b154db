"""Sudoku and nonograms by touch and by keyboard, their hints, and their booklets."""

import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from generator.puzzles.nonogram import deduce

from frozen import copy_grid_templates
from support import ROOT, Site

GRID, SOLVED = "1....4.2.14...2.", "1234341221434321"
PICTURE = ["###.", "#...", "####"]
SUDOKU = f'```exhibit sudoku\ngrid = "{GRID}"\n```\n'
NONOGRAM = f'```exhibit nonogram\npicture = "{"/".join(PICTURE)}"\n```\n'
LARGE = "/".join("#" * (n + 1) + "." * (19 - n) for n in range(20))
TOUCH = {"has_touch": True, "is_mobile": True}
SHORT = {"width": 390, "height": 664}
CELLS = '[aria-label^="Row "]'


def make_site(folder):
    site = Site(folder)
    site.post(SUDOKU, "sudoku")
    site.post(NONOGRAM, "nonogram")
    site.post('```exhibit nonogram\npicture = "####/..../#..#/.##."\n```', "guess")
    cage = 'cages = [{sum = 2, cells = "r1c2"}]\n'
    site.post(SUDOKU.replace("\n```", f"\n{cage}```"), "killer")
    site.post('```exhibit sudoku\nseed = 1\nlevel = "hard"\n```\n\n' + "More.\n\n" * 30, "hard")
    site.post(f'```exhibit nonogram\npicture = "{LARGE}"\n```\n\n' + "More.\n\n" * 30, "large")
    return site


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = make_site(tmp_path_factory.mktemp("grids"))
    manual = (ROOT / "docs/extending.md").read_text("utf-8").partition("## A grid puzzle")[2]
    for name, text in re.findall(r"(?s)Save this as `(.*?)`:\n\n```\w+\n(.*?)```", manual):
        site.write(name, text)
    site.post('```exhibit latin\nrows = ["12.", "...", "..."]\n```', "latin")
    variants = (ROOT / "content/galleries/sudoku-variants.md").read_text("utf-8")
    site.write("content/galleries/variants.md", variants.rpartition("---")[0] + "---")
    return site.root


@pytest.fixture(scope="module")
def copied(tmp_path_factory):
    site = make_site(tmp_path_factory.mktemp("copied"))
    copy_grid_templates(site)
    return site.root


@pytest.fixture(params=["root", "copied"])
def either(request):
    """With the theme's templates, and with a site's copies of the released ones."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def early(tmp_path_factory):
    """A site of its own, since the other publishes these solutions."""
    site = Site(tmp_path_factory.mktemp("early"))
    site.post(SUDOKU + NONOGRAM, "withheld", reveal="2999-01-01")
    return site.root


def cell(page, index):
    return page.locator(CELLS).nth(index)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


READ = """(cells) => cells.map((cell) => {
    const said = cell.getAttribute("aria-label").split(": ")[1];
    return { filled: "#", "crossed out": "." }[said] ?? (said.length > 1 ? "?" : said);
}).join("")"""


def marks(page):
    """As a screen reader is told them, with _ for a cell that the reader has not marked."""
    return page.eval_on_selector_all(CELLS, READ).replace("?", "_")


def says(page, index):
    return cell(page, index).get_attribute("aria-label").partition(": ")[2]


def verdict(page):
    return expect(page.locator(".grid-verdict").first)


def test_a_sudoku_by_touch_before_its_reveal(visit, audit, early):
    page = visit("posts/withheld/", early, **TOUCH)
    expect(button(page, "Hint")).to_have_count(0)
    cell(page, 1).tap()
    button(page, "1").tap()
    verdict(page).to_have_text("No digit may repeat here.")
    expect(page.locator("[data-clash]")).to_have_count(3)
    audit(page)
    button(page, "Erase").tap()
    button(page, "Pencil").tap()
    cell(page, 3).tap()
    for digit in "43":
        button(page, digit).tap()
    expect(cell(page, 3)).to_have_accessible_name("Row 1, column 4: pencil marks 3, 4")
    page.emulate_media(color_scheme="dark")
    audit(page)
    button(page, "Pencil").tap()
    for index in (i for i, given in enumerate(GRID) if given == "."):
        cell(page, index).tap()
        button(page, SOLVED[index]).tap()
        if index == 2:
            assert says(page, 3) == "pencil marks 4"
    verdict(page).to_contain_text("Solved")
    audit(page)


def test_a_sudoku_by_keyboard_with_undo_over_a_reload(visit, either):
    page = visit("posts/sudoku/", either)
    cell(page, 0).focus()
    for key in ("4", "ArrowRight", "Shift+Digit3"):  # a given can't be changed
        page.keyboard.press(key)
    expect(page.get_by_role("group", name=re.compile("^Sudoku[^;]*$"))).to_have_count(
        page.locator("[data-play]").count()
    )
    assert (says(page, 0), says(page, 1)) == ("1, given", "pencil marks 3")
    for row in range(4):
        way, columns = ("ArrowLeft", range(3, -1, -1)) if row % 2 else ("ArrowRight", range(4))
        for column in list(columns)[row == 0 :]:
            page.keyboard.press(SOLVED[4 * row + column])
            page.keyboard.press(way)
        page.keyboard.press("ArrowDown")
    verdict(page).to_contain_text("Solved")
    page.reload()
    verdict(page).to_contain_text("Solved")
    cell(page, 0).press("Control+z")
    verdict(page).to_be_empty()
    page.keyboard.press("Control+Shift+z")
    verdict(page).to_contain_text("Solved")
    page.keyboard.press("Tab")
    expect(button(page, "1")).to_be_focused()


def test_a_cage_with_the_wrong_sum_clashes(visit, either):
    page = visit("posts/killer/", either)
    cell(page, 1).press("3")
    expect(page.locator("[data-clash]")).to_have_count(1)
    expect(cell(page, 1)).to_have_accessible_name("Row 1, column 2, cage of 2 at r1c2: 3")


def test_a_hint_names_a_mistake_and_then_gives_a_reason(visit, audit, either):
    page = visit("posts/sudoku/", either)
    cell(page, 1).press("3")
    button(page, "Hint").click()
    verdict(page).to_have_text("The 3 in r1c2 is not right.")
    button(page, "Do it").click()
    button(page, "Hint").click()
    verdict(page).to_have_text("Box 1 has only one place for a 2: r1c2.")
    audit(page)
    assert marks(page) == "_" * 16
    button(page, "Do it").click()
    assert marks(page) == "_2" + "_" * 14


def test_a_nonogram_by_touch_before_its_reveal(visit, audit, early):
    page = visit("posts/withheld/", early, **TOUCH)
    squares, touch = page.locator(f".nonogram {CELLS}"), page.context.new_cdp_session(page)
    squares.last.scroll_into_view_if_needed()

    def drag(*indexes):
        for step, index in enumerate(indexes):
            box = squares.nth(index).bounding_box()
            points = [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}]
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    said = expect(page.locator(".nonogram .grid-verdict"))
    drag(0, 1, 3)
    said.to_have_text("The marks in row 1 don’t fit its clue.")
    audit(page)
    page.locator(".nonogram [data-undo]").tap()
    assert marks(page)[16:] == "_" * 12
    button(page, "Cross").tap()
    squares.nth(3).tap()
    button(page, "Fill").tap()
    drag(0, 3)  # which leaves the cross alone
    drag(8, 9, 7)  # and keeps to its row
    expect(squares.nth(11)).to_have_accessible_name("Row 3, column 4: filled")
    assert marks(page)[16:] == "###.____####"
    squares.nth(4).tap()
    said.to_contain_text("Solved")
    page.emulate_media(color_scheme="dark")
    audit(page)


def test_a_nonogram_by_keyboard_and_mouse(visit, either):
    page = visit("posts/nonogram/", either)
    cell(page, 5).click(button="right")
    cell(page, 0).focus()
    keys = "Space Shift+ArrowRight Shift+ArrowRight ArrowRight x ArrowDown ArrowDown Enter"
    for key in (*keys.split(), *["Shift+ArrowLeft"] * 3):
        page.keyboard.press(key)
    assert marks(page) == "###._.__####"
    button(page, "Hint").click()
    verdict(page).to_contain_text("Every way to fit 3 into column 1 fills")
    cell(page, 4).press("Space")
    verdict(page).to_contain_text("Solved")


FOLLOW = """(until) => {
    const ask = document.querySelector(".controls [data-hint]"), hints = [];
    const marks = () => (READ)([...document.querySelectorAll('CELLS')]);
    while (!ask.disabled && hints.length < 999) {
        ask.click();
        const [text, before] = [document.querySelector(".grid-verdict").textContent, marks()];
        if (until && text.includes(until)) return text;
        ask.click();
        hints.push([text, before, marks()]);
    }
    return hints;
}""".replace("READ", READ).replace("CELLS", CELLS)


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize("gallery", ["sudoku", "sudoku-variants", "nonograms"])
@pytest.mark.slow
def test_hints_finish_each_puzzle_of_the_blog(visit, publish, gallery):
    files = sorted(publish(ROOT, "file")[0].glob(f"galleries/{gallery}/*/downloads/*.json"))
    assert len(files) > 5
    for file in files:
        puzzle = json.loads(file.read_text("utf-8"))
        page = visit(f"galleries/{gallery}/{file.parts[-3]}/")
        hints = page.evaluate(FOLLOW)
        verdict(page).to_contain_text("Solved")
        if "steps" in puzzle:  # which tests/puzzles/test_sudoku.py proves one by one
            said = {text.replace("\xa0", " ") for text, _, _ in hints if "≠" in text}
            assert said <= {step["text"] for step in puzzle["steps"]}
        for text, before, after in hints if "rows" in puzzle else ():
            kind, number = re.search(r"(row|column) (\d+)", text).groups()
            width, index = len(puzzle["columns"]), int(number) - 1
            line = (
                slice(index * width, (index + 1) * width)
                if kind == "row"
                else slice(index, None, width)
            )
            forced = deduce(before[line], tuple(puzzle[f"{kind}s"][index]))
            assert all(
                now in (was, must)
                for was, now, must in zip(before[line], after[line], forced, strict=True)
            )
            assert (
                before.count("?") - after.count("?")
                == before[line].count("?") - after[line].count("?")
                > 0
            )
        page.close()


def test_hints_go_on_from_the_readers_own_marks(visit, publish, where, either):
    file = publish(either, where)[0] / "posts/hard/downloads/sudoku.json"
    puzzle, page = json.loads(file.read_text("utf-8")), visit("posts/hard/", either)
    for index in [i for i, given in enumerate(puzzle["grid"]) if given == "."][-3:]:
        cell(page, index).press(puzzle["solution"][index])
    assert not any("Trying" in text for text, _, _ in page.evaluate(FOLLOW))
    verdict(page).to_contain_text("Solved")


def test_a_nonogram_that_needs_a_guess_still_has_hints(visit, either):
    page = visit("posts/guess/", either)
    assert any(re.search("Suppose|contradiction", text) for text, _, _ in page.evaluate(FOLLOW))
    verdict(page).to_contain_text("Solved")


def test_a_hint_only_removes_pencil_marks_and_is_skipped_if_it_would_remove_none(visit, either):
    page = visit("posts/hard/", either)
    text = page.evaluate(FOLLOW, "≠")
    struck = re.findall(r"r(\d)c(\d)\s≠\s([\d, ]+)", text)
    struck = {9 * int(r) + int(c) - 10: re.findall(r"\d", out) for r, c, out in struck}
    button(page, "Do it").click()
    left = {index: re.findall(r"\d", says(page, index))[:2] for index in struck}
    index = next(index for index in left if len(left[index]) == 2)
    button(page, "Undo").click()
    for digit in (*left[index], struck[index][0]):
        cell(page, index).press(f"Shift+Digit{digit}")
    button(page, "Hint").click()
    button(page, "Do it").click()
    assert says(page, index) == f"pencil marks {', '.join(left[index])}"
    button(page, "Undo").click()
    cell(page, index).press("Backspace")
    for other, digits in left.items():
        for digit in digits:
            cell(page, other).press(f"Shift+Digit{digit}")
    assert all(hint != text for hint, _, _ in page.evaluate(FOLLOW))
    verdict(page).to_contain_text("Solved")


def test_erasing_a_wrong_digit_brings_back_pencil_marks(visit, either):
    page = visit("posts/sudoku/", either)
    for index, key in ((2, "Shift+Digit3"), (1, "3")):
        cell(page, index).press(key)
    assert says(page, 2) == "blank"
    cell(page, 1).press("Backspace")
    assert says(page, 2) == "pencil marks 3"


@pytest.mark.parametrize(
    ("post", "tool", "key"), [("hard", "Pencil", "7"), ("large", "Cross", "x")]
)
def test_tabs_arrows_and_a_hint_on_a_short_phone(visit, root, post, tool, key):
    page = visit(f"posts/{post}/", root, viewport=SHORT)
    older, blank = page.context.new_page(), marks(page)
    older.goto(page.url)
    first, second = [i for i in range(12) if says(page, i) == "blank"][:2]
    cell(page, first).press(key)
    expect(cell(older, first)).not_to_have_accessible_name(re.compile("blank"))
    cell(older, second).press(key)
    expect(cell(page, second)).not_to_have_accessible_name(re.compile("blank"))
    assert sum(a != b for a, b in zip(marks(page), blank, strict=True)) == 2

    cell(page, 0).focus()
    button(page, tool).click()
    page.keyboard.press("ArrowRight")
    expect(cell(page, 1)).to_be_focused()
    page.keyboard.press("h")
    verdict(page).to_have_attribute("data-kind", "hint")
    verdict(page).to_be_in_viewport(ratio=1)
    cell(page, 2).focus()
    expect(cell(page, 2)).to_have_css("outline-style", "solid")
    page.keyboard.press("Escape")
    verdict(page).not_to_have_attribute("data-kind", "hint")


def test_a_large_nonogram_zooms_under_its_clues_and_a_drag_follows_to_the_edge(visit, root):
    page = visit("posts/large/", root)
    first, last = (cell(page, index).bounding_box() for index in (22, 39))
    page.mouse.move(first["x"] + first["width"] / 2, first["y"] + first["height"] / 2)
    page.mouse.down()
    page.mouse.move(last["x"] + last["width"] + 12, last["y"] - 9)
    page.mouse.up()
    assert marks(page)[:60] == "_" * 22 + "#" * 18 + "_" * 20
    for _ in range(2):
        button(page, "Zoom in").click()
    assert cell(page, 0).bounding_box()["width"] > 30
    cell(page, 399).focus()
    page.locator(".pencil-frame").evaluate("frame => frame.scrollIntoView()")
    for clue in ("39,-1", "-1,39"):
        expect(page.locator(f'.pencil-board [data-at="{clue}"]')).to_be_in_viewport(ratio=0.8)
    expect(page.locator(".pencil-board .pencil-top > rect")).not_to_have_css("fill", "none")


def test_a_killers_pencil_marks_are_legible_and_clear_of_its_sum(visit, root):
    page = visit("galleries/variants/killer/", root, viewport=SHORT)
    for digit in "12346":
        cell(page, 0).press(f"Shift+Digit{digit}")
    measure = """(text) => {
        const size = text.getAttribute("font-size") ?? text.parentNode.getAttribute("font-size");
        return [+text.getAttribute("y"), +size, text.getScreenCTM().a];
    }"""
    foot, _, _ = page.locator('.pencil-board [data-at="1,1"]').evaluate(measure)
    baseline, size, scale = page.locator(".pencil-notes text").first.evaluate(measure)
    assert size * scale > 12
    assert baseline - 0.66 * size > foot + 1  # a digit is about 0.66 of its font's size


def test_the_manuals_third_kind_of_puzzle(visit, audit, root):
    page = visit("posts/latin/", root)
    cell(page, 2).click()
    verdict(page).to_contain_text("contradict")
    audit(page)
    button(page, "Clear").click()
    for index, digit in enumerate("3231312", 2):
        cell(page, index).click(click_count=int(digit))
    page.reload()
    verdict(page).to_contain_text("Solved")


def test_each_grid_is_complete_without_scripts(visit, root, early):
    page = visit("posts/withheld/", early, java_script_enabled=False)
    assert page.locator("button:visible").count() == 0
    assert "".join(page.locator(".sudoku .pencil-sheet text").all_text_contents()) == GRID.replace(
        ".", ""
    )
    clues = page.locator(".nonogram .pencil-sheet [data-at]").all_text_contents()
    assert clues == ["3", "1", "4", "3", "11", "11", "1"]


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.slow
def test_a_gallery_prints_as_a_booklet(visit, tmp_path, paper):
    page = visit("galleries/sudoku/", java_script_enabled=False)
    expect(page.locator(".booklet svg:visible")).to_have_count(0)
    page.pdf(path=tmp_path / "booklet.pdf", format=paper)
    sheets = ["".join(s.extract_text().split()) for s in PdfReader(tmp_path / "booklet.pdf").pages]
    assert [sheet.count("No.") for sheet in sheets] == [6, 6, 6, 2, 20]
    assert ["Solutions" in sheet for sheet in sheets] == [False] * 4 + [True]
