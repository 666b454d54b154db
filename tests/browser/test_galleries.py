"""Groups of galleries, thumbnails, and galleries on paper."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support import ROOT, Site

pytestmark = pytest.mark.parametrize("where", ["file"])
GROUPS = ["Dice"] * 3 + ["Pencil <puzzles>"] * 14 + ["pencil <Puzzles>"] + ["Numbers"] * 6


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("galleries"))
    site.post()
    for n, group in enumerate(GROUPS):
        front = f"title: Gallery {n}\ngroup: {group}\norder: {n}\nexhibit: fib\neach: {{n: 2}}"
        site.write(f"content/galleries/g{n}.md", f"---\n{front}\n---\n")

    manual = (ROOT / "docs/extending.md").read_text("utf-8")
    for name, text in re.findall(r"(?s)as `(\S*latin\S*)`:\n\n```\w+\n(.*?)```", manual):
        site.write(name, text)
    items = 'items: [{title: One, with: {rows: ["1..", "..1", "21."]}}]'
    site.write("content/galleries/latin.md", f"---\ntitle: Latin\nexhibit: latin\n{items}\n---\n")

    race = ROOT / "content/posts/thinking-logically/race.toml"
    site.write("content/galleries/race.toml", race.read_bytes())
    items = "items: [{title: The race, with: {file: race.toml}}]"
    front = f"title: Logic\nexhibit: logic\norder: 0\n{items}"
    site.write("content/galleries/logic.md", f"---\n{front}\n---\nSharpen a pencil.")
    return site.root


@pytest.mark.slow
def test_two_dozen_galleries_leave_the_posts_within_reach_on_a_phone(visit, audit, root):
    page = visit("", root)
    headings = ["Dice", "Pencil <puzzles>", "Numbers", "Other galleries", "Posts"]
    assert page.locator(".rubric").all_text_contents() == headings
    expect(page.get_by_role("link", name="Gallery 2", exact=True)).to_be_in_viewport(ratio=1)
    assert page.locator(".posts").bounding_box()["y"] < 1.5 * page.viewport_size["height"]
    audit(page)
    page.get_by_role("link", name="Gallery 17").click()
    expect(page.locator("h1")).to_have_text("Gallery 17")

    page = visit("galleries/", root)
    page.get_by_role("link", name="Numbers").click()
    expect(page.get_by_role("link", name="Gallery 18")).to_be_in_viewport()
    audit(page)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_the_manuals_latin_square_is_a_thumbnail(visit, root, has_scripts):
    page = visit("galleries/latin/", root, java_script_enabled=has_scripts)
    expect(page.locator(".thumb td > button")).to_have_count(9 * has_scripts)
    expect(page.locator(".thumb .controls button:visible")).to_have_count(0)
    thumb = page.locator(".thumb").bounding_box()
    cells = [cell.bounding_box() for cell in page.locator(".thumb td").all()]
    assert len({(cell["x"], cell["y"]) for cell in cells}) == 9
    for cell in cells:
        assert cell["width"] == pytest.approx(thumb["height"] / 3, abs=2)
        assert cell["height"] == pytest.approx(thumb["height"] / 3, abs=2)
    for button in page.locator(".thumb td > button").all():
        assert button.bounding_box()["width"] <= cells[0]["width"]


@pytest.mark.slow
def test_logic_puzzles_print_as_a_booklet_with_the_gallerys_text(visit, root, tmp_path):
    page = visit("galleries/logic/", root)
    expect(page.locator(".booklet table:visible")).to_have_count(0)
    page.pdf(path=tmp_path / "booklet.pdf")
    sheets = PdfReader(tmp_path / "booklet.pdf").pages
    front, back = ("".join(sheet.extract_text().split()) for sheet in sheets)
    for text in ("Sharpenapencil.", "Therace", "Boltdidnot", "robots1234AdaBoltCogDot"):
        assert text in front
    assert "1Cog2Ada3Dot4Bolt" in back and "Solutions" not in front
