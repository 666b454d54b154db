"""Playing a variant sudoku, a twist and a board."""

import pytest
from pencil_hand import Hand, fence
from playwright.sync_api import expect

from support import Site

pytestmark = pytest.mark.parametrize("where", ["file"])
PUZZLES = {
    "variant": (
        "sudoku",
        'grid = "1....4.2.14....."\nconstraints = [{kind = "thermo", cells = "r4c4 r4c3 r4c2"}]',
    ),
    "classic": ("sudoku", 'grid = "1....4.2.14...2."'),
    "twist": (
        "slitherlink",
        'grid = ["3 .", ". ."]\nextra_rules = "Wide."\nsolution = ["##", ".."]',
    ),
    "board": (
        "board",
        'rules = "R."\nsize = "3x2"\nentry = ["letters", "shading", "lines"]\n'
        'solution = ["He #w .", "P . ."]',
    ),
    "binary": ("board", 'rules = "R."\ngrid = "1 . ."\nsymbols = "0 1"\nsolution = "1 0 1"'),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("unproved"))
    for name, puzzle in PUZZLES.items():
        site.post(fence(*puzzle), name, **({"reveal": "2099-01-01"} if name == "board" else {}))
    twice = (fence(*PUZZLES[name]) for name in ("variant", "classic"))
    site.post("\n\n".join(twice), "both")
    return site.root


@pytest.fixture
def play(visit, root):
    return lambda name, **options: Hand(visit(f"posts/{name}/", root, **options))


def test_corner_and_centre_marks_and_colours(play, audit):
    hand = play("variant")
    hand.mouse((7, 1))
    hand.keys("Shift+Digit2", "Shift+Digit3", "Control+Digit4", "v", "1", "3", "z")
    said = "Row 4, column 1: pencil marks 4; corner marks 2, 3; colours 1, 3"
    expect(hand.spot(7, 1)).to_have_attribute("aria-label", said)
    audit(hand.page)
    hand.page.reload()
    expect(hand.page.locator(".pencil-corner-marks text")).to_have_text(["2", "3"])
    expect(hand.page.locator(".pencil-tints rect")).to_have_count(2)
    hand.mouse((7, 1))
    hand.keys("4")
    for left in ("pencil marks 4; corner marks 2, 3", "corner marks 2, 3", "blank"):
        hand.keys("Backspace")
        expect(hand.spot(7, 1)).to_have_attribute(
            "aria-label", f"Row 4, column 1: {left}; colours 1, 3"
        )


def test_a_classic_has_them_on_buttons_and_a_given_takes_a_colour(play):
    hand = play("classic", has_touch=True, is_mobile=True)
    for spot, mode in (((1, 3), "Corner"), ((1, 1), "Colour")):
        hand.drag(spot)
        hand.button(mode).tap()
        hand.button("2").tap()
    expect(hand.button("Corner")).to_have_attribute("aria-pressed", "false")
    expect(hand.spot(1, 3)).to_have_attribute("aria-label", "Row 1, column 2: corner marks 2")
    expect(hand.spot(1, 1)).to_have_attribute("aria-label", "Row 1, column 1: 1, given; colours 2")


def test_a_variant_states_a_broken_rule_and_its_hints_solve_it(play):
    hand = play("variant")
    hand.mouse((7, 7))
    hand.keys("3", "ArrowLeft", "2")
    hand.message.to_have_text("Digits rise along a thermometer, from its bulb.")
    for _ in range(60):
        if hand.page.locator("[data-hint]").is_enabled():
            hand.keys("h")
    hand.message.to_have_text("Solved! Every rule holds.")


def test_a_variant_and_a_classic_share_a_page(visit, root):
    figures = visit("posts/both/", root).locator(".pencil")
    for index in (0, 1):
        expect(figures.nth(index).locator(".pencil-spots")).to_have_count(1)


def test_a_twist_takes_only_the_setters_solution(play):
    hand = play("twist")
    hand.mouse((0, 0), (0, 2), (4, 2), (4, 0), (0, 0))
    hand.message.to_have_text("That is not the setter’s solution yet.")
    hand.button("Hint").click()
    hand.message.to_contain_text("this mark is not right")
    hand.button("Clear").click()
    hand.mouse((0, 0), (0, 4), (2, 4), (2, 0), (0, 0))
    hand.message.to_have_text("Solved! That is the setter’s solution.")


def test_a_board_has_a_tool_for_each_kind_of_mark(play, audit):
    hand = play("board", has_touch=True, is_mobile=True)
    hand.drag((1, 1))
    hand.keys("h", "ArrowDown")
    hand.button("P").tap()
    hand.button("Shade").tap()
    expect(hand.button("P")).to_be_hidden()
    hand.drag((1, 3))
    hand.button("Draw").tap()
    hand.message.to_have_text("")
    hand.drag((1, 1), (1, 3))
    hand.message.to_contain_text("Solved!")
    audit(hand.page)
    hand.page.reload()
    hand.message.to_contain_text("Solved!")
    expect(hand.page.locator(".pencil-firm")).to_have_count(4)


def test_a_zero_may_be_a_symbol(play):
    hand = play("binary")
    hand.mouse((1, 3))
    hand.keys("0", "ArrowRight", "0")
    hand.message.to_have_text("That is not the setter’s solution yet.")
    hand.keys("1")
    hand.message.to_contain_text("Solved!")
