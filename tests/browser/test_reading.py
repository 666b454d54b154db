"""Wide things on a phone, and a puzzle on paper."""

import io

import pytest
from PIL import Image
from pypdf import PdfReader

from support import Site

WIDE = "| " + "heading | " * 9 + "\n" + "|---" * 9 + "|\n\n| a | b |\n|---|---|\n\n"
CODE = f"```python\n{'x = 1; ' * 20}  # [1] [22b]\n```\n\n[1] And [22b].\n\n"
PUZZLE = "## Yours\n\nQuestion N?\n\n::: hint\nNo.\n:::\n\n```answer\naccept = 1\n```\n\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("reading"))
    site.post(WIDE + CODE)
    site.write("content/galleries/g.md", "---\nexhibit: wide\neach:\n  n: [1, 30]\n---\n# G")
    site.write("content/exhibits/wide.py", "def exhibit(n: int):\n    return {'n': n}")
    cells = '{% for _ in range(n) %}<td style="background: #aaa">cell</td>{% endfor %}'
    site.write("templates/exhibits/wide.html", f'<div class="scroll"><table>{cells}</table></div>')
    # At one of these lengths or another, a page ends in the middle of the puzzle.
    site.post(
        "".join("Filler.\n\n" * n + PUZZLE.replace(" N", f" {n}") for n in range(12, 32)), "b"
    )
    return site.root


def has_shadow(element):
    shot = Image.open(io.BytesIO(element.screenshot())).convert("L")
    edge, inside = (shot.getpixel((shot.width - inset, 6)) for inset in (2, 20))
    return abs(edge - inside) > 30


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_what_scrolls_shows_it_and_markers_stay_in_sight(visit, root, scheme):
    page = visit("posts/a/", root=root, color_scheme=scheme)
    wide, narrow = page.locator("table").all()
    assert has_shadow(wide) and has_shadow(page.locator("pre")) and not has_shadow(narrow)
    first, second = (marker.bounding_box() for marker in page.locator("pre .callout").all())
    code = page.locator("pre code span").first.bounding_box()
    assert 0 < first["x"] <= second["x"] - first["width"]
    assert second["x"] + second["width"] <= page.locator("pre code").bounding_box()["x"]
    assert abs(first["y"] - code["y"]) < 4


@pytest.mark.slow
def test_a_figures_table_shows_that_it_scrolls_whatever_its_colours(visit, root):
    def shadow(item):
        frame = visit(f"galleries/g/{item}/", root=root).locator(".scroll")
        frame.screenshot()  # which waits for a frame to be drawn
        return frame.evaluate("frame => getComputedStyle(frame).boxShadow")

    assert shadow(1) == "none" != shadow(30)


def printed(page):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]


@pytest.mark.slow
def test_a_question_is_printed_with_its_answer_line_or_alone(visit, root):
    page = visit("posts/b/", root=root)
    sheets = printed(page)
    assert len(sheets) > 10 and all(s.count("Question") == s.count("Answer:") for s in sheets)
    page.evaluate("() => { window.print = () => {}; }")
    page.get_by_role("button", name="Print this puzzle").nth(1).click()
    (sheet,) = printed(page)
    assert "Question 13?" in sheet and sheet.count("Question") == 1 and "Filler" not in sheet
    assert page.locator(".unprinted").count() == 0
