"""Each genre's example is solved by touch, by keyboard and by its hints."""

import pytest
from pencil_hand import ARROWS, Hand, ends_of, fence, solution_of, strokes
from playwright.sync_api import expect

from generator.pencil.registry import GENRES

from support import Site, slow_except

TOUCH = {"has_touch": True, "is_mobile": True}
EACH = slow_except(GENRES, "slitherlink", "starbattle", "kakuro")
pytestmark = pytest.mark.parametrize("where", ["file"])


@pytest.fixture(scope="module")
def early(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("early"))
    for genre in GENRES:
        site.post(fence(genre), genre, reveal="2999-01-01")
    return site.root


@pytest.fixture(scope="module")
def revealed(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("revealed"))
    for genre in GENRES:
        site.post(fence(genre), genre)
    return site.root


@pytest.mark.parametrize("genre", EACH)
def test_by_touch_before_the_reveal(visit, audit, early, genre):
    hand = Hand(visit(f"posts/{genre}/", early, **TOUCH))
    marks = solution_of(genre)
    expect(hand.page.locator("[data-hints], .pencil-solved, [data-hint]")).to_have_count(0)
    audit(hand.page)
    for stroke in strokes(hand.play, marks):
        hand.drag(*stroke)
        if hand.play["kind"] == "digits":
            hand.button(str(marks[stroke[0]])).tap()
    hand.message.to_contain_text("Solved")
    hand.message.to_be_in_viewport(ratio=1)
    hand.has_drawn(marks)
    audit(hand.page)


@pytest.mark.parametrize("genre", EACH)
def test_by_keyboard_in_the_dark(visit, audit, early, genre):
    hand = Hand(visit(f"posts/{genre}/", early, color_scheme="dark"))
    hand.page.locator('.pencil-spots [tabindex="0"]').focus()
    for at, value in solution_of(genre).items():
        hand.message.not_to_contain_text("Solved")
        if ends := ends_of(hand.play):
            start, end = ends[at]
            hand.go_to(start)
            hand.keys(*["Shift+" + ARROWS[int(end[0] > start[0]), int(end[1] > start[1])]] * value)
        else:
            hand.go_to(at)
            hand.keys(str(value) if hand.play["kind"] == "digits" else "Space")
    hand.message.to_contain_text("Solved")
    hand.page.get_by_text("How to play").click()
    audit(hand.page)


FOLLOW = """() => {
    const ask = document.querySelector(".controls [data-hint]"), said = [];
    while (!ask.disabled && said.length < 500) {
        ask.click();
        said.push(document.querySelector(".grid-verdict").textContent);
        ask.click();
    }
    return said;
}"""


@pytest.mark.parametrize("genre", EACH)
def test_hints_finish_it(visit, audit, revealed, genre):
    hand = Hand(visit(f"posts/{genre}/", revealed))
    hand.button("Hint").click()
    audit(hand.page)
    hand.keys("Escape")
    said = hand.page.evaluate(FOLLOW)
    hand.message.to_contain_text("Solved")
    assert all(text.endswith(".") and "not right" not in text for text in said)


def test_the_figure_is_complete_without_scripts_and_on_paper(visit, early):
    for scripts in (False, True):
        page = visit("posts/slitherlink/", early, java_script_enabled=scripts)
        page.emulate_media(media="print" if scripts else "screen")
        expect(page.locator("button:visible")).to_have_count(0)
        expect(page.locator(".pencil-sheet [data-at]").first).to_be_visible()
        expect(page.get_by_text("Join neighbouring dots")).to_be_visible()
