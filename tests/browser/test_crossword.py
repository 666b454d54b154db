"""Solving a crossword, by keyboard and on a phone."""

import io

import pypdf
import pytest
from playwright.sync_api import expect

from support import Site

pytestmark = pytest.mark.parametrize("where", ["file"])
SMALL = """```exhibit crossword
grid = ["C A B", "U # E", "P IN G"]
across = {1 = "Taxi", 3 = "Radar's sound"}
down = {1 = "Trophy", 2 = "Plead"}
```"""
LINKED = """```exhibit crossword
grid = ["CAB", "U#E", "PIG"]
across = {"3,2,1ac" = "Long (3,3,3)"}
down = {1 = "Trophy"}
```"""


def large(side):
    """Blocks on slanting lines give about as many entries as a newspaper's grid has."""
    grid = ["".join("A#"[(r + c) % 6 == 5] for c in range(side)) for r in range(side)]

    def starts(r, c, down, across):
        before, after = (r - down, c - across), (r + down, c + across)
        has = [
            min(at) >= 0 and max(at) < side and grid[at[0]][at[1]] == "A" for at in (before, after)
        ]
        return grid[r][c] == "A" and has == [False, True]

    cells = [(r, c) for r in range(side) for c in range(side)]
    firsts = [at for at in cells if starts(*at, 0, 1) or starts(*at, 1, 0)]
    clues = [
        [f"{n} A clue of the usual length" for n, at in enumerate(firsts, 1) if starts(*at, *way)]
        for way in ((0, 1), (1, 0))
    ]
    return f"```exhibit crossword\ngrid = {grid}\nacross = {clues[0]}\ndown = {clues[1]}\n```"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("crosswords"))
    site.post(SMALL, "small")
    site.post(LINKED, "linked")
    shared = LINKED.replace('{1 = "Trophy"}', '{"1,2" = "Other"}')
    site.post(shared.replace("PIG", "PEG"), "shared")
    site.post(SMALL.replace('"C A B"', '"C O B"'), "later", reveal="2099-01-01")
    for side in (15, 21):
        site.post(large(side), f"side{side}")
    return site.root


class Solver:
    def __init__(self, page):
        self.page, self.message = page, expect(page.locator(".grid-verdict"))
        self.clue = expect(page.locator(".crossword-now p"))

    def at(self, row, column):
        box = self.page.locator(".pencil-board").bounding_box()
        return {"x": box["width"] * (column - 0.5) / 3, "y": box["height"] * (row - 0.5) / 3}

    def click(self, row, column):
        self.page.locator(".pencil-board").click(position=self.at(row, column))

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def has(self, letters):
        expect(self.page.locator(".pencil-board .pencil-marks text")).to_have_text(letters.split())


def test_typing_moves_on_and_a_right_grid_is_told_before_the_reveal(visit, root, audit):
    solver = Solver(page := visit("posts/later/", root))
    assert not page.locator("[data-check], [data-reveal]").count()
    solver.click(1, 1)
    solver.clue.to_have_text("1 across Taxi")
    solver.keys("c o b")
    solver.clue.to_have_text("3 across Radar's sound")
    solver.keys("p i g")
    solver.clue.to_have_text("1 down Trophy")
    solver.keys("u Tab e")
    solver.has("C O B U E P I G")
    solver.message.to_have_text("That is not the setter’s solution yet.")
    solver.click(3, 2)
    solver.keys("Insert n Enter")
    solver.message.to_have_text("Solved! That is the setter’s solution.")
    audit(page)
    page.reload()
    solver.has("C O B U E P IN G")
    solver.message.to_contain_text("Solved!")


def test_the_keys_move_among_the_clues(visit, root):
    solver = Solver(page := visit("posts/small/", root))
    solver.click(1, 3)
    expect(page.locator("li[aria-current]")).to_have_text("1Taxi")
    expect(page.locator("li[data-crossing]")).to_have_text("2Plead")
    assert page.locator(".crossword-crossing").get_attribute("d").count("M") == 3
    for keys, clue in [
        ("Space", "2 down"),
        ("Shift+Tab", "1 down"),
        ("ArrowDown ArrowRight", "2 down"),  # over the block, where nothing runs across
        ("ArrowDown ArrowLeft", "3 across"),
        ("Enter Enter Enter", "1 across"),
    ]:
        solver.keys(keys)
        solver.clue.to_contain_text(clue)
    solver.keys("h x Backspace Backspace y")
    solver.has("Y")
    solver.keys("Control+z Control+z")
    solver.has("H")
    page.get_by_text("Plead").click()
    solver.keys("Tab")
    assert page.evaluate("document.activeElement.tagName") == "BUTTON"


def test_a_linked_clue_is_shown_lit_and_typed_as_one(visit, root):
    solver = Solver(page := visit("posts/linked/", root))
    for square in ((1, 2), (2, 3), (3, 2)):
        solver.click(*square)
        solver.clue.to_have_text("3 across, 2 down, 1 across Long (3,3,3)")
        expect(page.locator("li[aria-current] > b")).to_have_text("3, 2 down, 1 across")
        assert page.locator(".crossword-entry").get_attribute("d").count("M") == 7
    solver.keys("Home p i g b e g c Backspace Backspace")
    solver.has("B E P I")
    solver.keys("g c a b")
    solver.clue.to_have_text("1 down Trophy")
    solver.keys("u")
    solver.message.to_contain_text("Solved!")
    solver.keys("Enter Enter")
    solver.clue.to_have_text("1 down Trophy")


def test_a_part_of_two_answers_stays_with_the_one_being_typed(visit, root):
    solver = Solver(page := visit("posts/shared/", root))
    page.get_by_text("Other").click()
    solver.keys("c u p b e")
    solver.clue.to_have_text("1 down, 2 down Other")
    solver.has("C B U E P")


def test_check_and_reveal(visit, root):
    solver = Solver(page := visit("posts/small/", root))

    def press(group, name):
        page.get_by_role("group", name=group).get_by_role("button", name=name).click()

    solver.click(1, 1)
    solver.keys("c o d x")
    press("Check", "Letter")
    solver.message.to_have_text("There is nothing to check yet.")
    press("Check", "Word")
    solver.message.to_have_text("One square is wrong.")
    press("Check", "Grid")
    expect(page.locator(".crossword-wrong")).to_have_count(3)
    press("Reveal", "Letter")
    solver.has("C O D X IN")
    press("Reveal", "Word")
    solver.has("C O D P IN G")
    expect(page.locator(".crossword-wrong")).to_have_count(2)
    press("Reveal", "Grid")
    solver.message.to_contain_text("Solved!")


def test_a_phones_keyboard_may_compose_whole_words_and_a_second_tab_keeps_up(visit, root):
    solver = Solver(page := visit("posts/small/", root, has_touch=True, is_mobile=True))
    other = Solver(page.context.new_page())
    other.page.goto(page.url)
    page.bring_to_front()
    page.locator(".pencil-board").tap(position=solver.at(1, 1))
    assert page.evaluate("document.activeElement.tagName") == "INPUT"
    keyboard = page.context.new_cdp_session(page)
    for text in ("c", "cx", "c", "c´", "cá"):
        keyboard.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 9, "selectionEnd": 9}
        )
    keyboard.send("Input.insertText", {"text": "cá"})
    keyboard.send("Input.insertText", {"text": "b"})
    solver.has("C Á B")
    other.has("C Á B")
    page.locator(".pencil-board").tap(position=solver.at(3, 1))
    solver.clue.to_contain_text("1 down")


@pytest.mark.parametrize("side", [15, 21])
@pytest.mark.slow
def test_the_grid_and_its_clues_print_on_one_page(visit, root, side):
    page = visit(f"posts/side{side}/", root)
    margin = dict.fromkeys(("top", "left", "right", "bottom"), "10mm")
    (sheet,) = pypdf.PdfReader(io.BytesIO(page.pdf(format="Letter", margin=margin))).pages
    count = page.locator(".crossword-clues li").count()
    assert (
        count > side * 4.5 and "".join(sheet.extract_text().split()).count("usuallength") == count
    )
