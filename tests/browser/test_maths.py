"""Valid MathML can still draw nothing, so these look at what Chromium paints."""

import io

import pytest
from PIL import Image, ImageOps

from support import Site

MARKS = [r"\boxed{42}", r"\cancel{42}", r"\overline{42}", r"\underline{42}", r"\widetilde{42}"]
ARROWS = [r"\overrightarrow", r"\overleftarrow", r"\overleftrightarrow", r"\xrightarrow"]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("maths"))
    long = "+".join(f"a_{{{n}}}" for n in range(30))
    site.post("\n\n".join([*(f"$0.{mark}x$" for mark in MARKS), f"So ${long}$.", "$$a\\\\b$$"]))
    site.post("\n\n".join(f"$${arrow}{{ABCDEFGH}}$$" for arrow in ARROWS), name="arrows")
    return site.root


@pytest.mark.parametrize("index", range(len(MARKS)), ids=MARKS)
@pytest.mark.slow
def test_a_mark_is_drawn_over_its_own_digits(visit, root, index):
    formula = visit("posts/a/", root=root).locator("math").nth(index)
    digits = formula.get_by_text("42").bounding_box()
    marked = formula.locator("menclose, mover, munder")
    assert marked.bounding_box()["width"] < digits["width"] + 14
    formula.evaluate("math => math.querySelectorAll('mn').forEach(n => n.style.opacity = 0)")
    painted = marked.screenshot()
    marked.evaluate("mark => mark.style.opacity = 0")
    assert marked.screenshot() != painted


@pytest.mark.slow
def test_lines_break_and_long_maths_does_not_widen_the_page(visit, audit, root):
    page = visit("posts/a/", root=root)
    first, second = (letter.bounding_box() for letter in page.locator(".maths mi").all())
    assert second["y"] >= first["y"] + first["height"]
    audit(page)


@pytest.mark.slow
def test_arrows_stretch_over_their_letters(visit, root):
    page = visit("posts/arrows/", root=root)
    page.evaluate("document.fonts.ready")
    page.add_style_tag(content="mi { opacity: 0 } * { background: white !important }")
    for arrow, formula in zip(ARROWS, page.locator("math").all(), strict=True):
        first, *_, last = (letter.bounding_box() for letter in formula.locator("mi").all())
        painted = Image.open(io.BytesIO(formula.screenshot())).convert("L")
        left, _, right, _ = ImageOps.invert(painted).getbbox()
        assert right - left > 0.9 * (last["x"] + last["width"] - first["x"]), arrow
