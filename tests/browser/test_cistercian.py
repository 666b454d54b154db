import json
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from support import Site, data

on_disk = pytest.mark.parametrize("where", ["file"])


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("cistercian"))
    site.post("```exhibit cistercian\nnumbers = [7, 1993]\nvertical = true\n```")
    return site.root


def glyph(number, vertical=True):
    return data("cistercian", f"numbers={number}", f"vertical={vertical}")["glyphs"][0]


def art(page):
    return page.locator(".cistercian-slate span").text_content()


def status(page):
    return page.locator(".cistercian .status")


def test_type_a_number_and_see_it(visit, root):
    page = visit("posts/a/", root)
    field = page.get_by_label("Number", exact=True)
    field.fill("0507")
    expect(status(page)).to_have_text("500 + 7 = 507")
    assert art(page) == glyph(507)["ascii"]
    page.get_by_label("Upright").click()
    assert art(page) == glyph(507, False)["ascii"]
    for bad in ["10000", "-1", "<b>", ""]:
        field.fill(bad)
        expect(status(page)).to_have_text("Type a whole number from 0 to 9999.")


@on_disk
@pytest.mark.parametrize("vertical", [True, False])
@pytest.mark.parametrize("stride", [37, pytest.param(1, marks=pytest.mark.slow)])
def test_the_script_draws_what_python_draws(visit, root, vertical, stride):
    numbers = list(range(0, 10_000, stride))
    page = visit("posts/a/", root)
    page.get_by_label("Upright").set_checked(vertical)
    page.evaluate("() => { history.replaceState = () => {} }")  # which is most of the time
    drawn = page.get_by_label("Number", exact=True).evaluate(
        """(field, numbers) => JSON.stringify(numbers.map(number => {
            field.value = number;
            field.dispatchEvent(new Event("input"));
            const [svg, art] = document.querySelector(".cistercian-slate").children;
            const paths = [...svg.querySelectorAll("[class]")].map(path => path.getAttribute("d"));
            return [art.textContent, ...paths];
        }))""",
        numbers,
    )
    glyphs = data("cistercian", f"numbers={numbers}", f"vertical={vertical}")["glyphs"]
    assert json.loads(drawn) == [[g["ascii"], *(c["path"] for c in g["corners"])] for g in glyphs]


def test_read_a_glyph_by_keyboard(visit, root):
    page = visit("posts/a/", root)
    page.evaluate("Math.random = () => 0.5")
    page.get_by_role("button", name="Test me").press("Enter")
    assert art(page) == glyph(5000)["ascii"]
    assert "5000" not in page.locator(".cistercian details").aria_snapshot()
    page.keyboard.type("4010\n")
    expect(status(page)).to_have_text("Not yet: look again at the tens and thousands.")
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("5000\n")
    expect(status(page)).to_have_text("Right: 5000.")
    expect(page.get_by_role("button", name="Test me")).to_be_focused()


@on_disk
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_give_up_by_mouse(visit, root, audit, scheme):
    page = visit("posts/a/", root, color_scheme=scheme)
    page.get_by_role("button", name="Test me").click()
    page.get_by_role("button", name="Check").click()
    expect(status(page)).to_contain_text("Type a whole number")
    audit(page)
    page.get_by_role("button", name="Show me").click()
    assert art(page) == glyph(page.get_by_label("Number", exact=True).input_value())["ascii"]


def test_copy_the_ascii_and_save_the_svg(visit, root):
    page = visit("posts/a/", root, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy ASCII").click()
    expect(status(page)).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == glyph(1993)["ascii"] + "\n"
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save SVG").press("Enter")
    assert saved.value.suggested_filename == "cistercian-1993.svg"
    paths = ET.parse(saved.value.path()).findall("{http://www.w3.org/2000/svg}path")
    assert [path.get("d") for path in paths[:4]] == [c["path"] for c in glyph(1993)["corners"]]


@on_disk
def test_usable_without_scripts(visit, root):
    page = visit("posts/a/", root, java_script_enabled=False)
    expect(page.get_by_role("img", name="The numeral for 1993")).to_be_visible()
    expect(page.get_by_text("Write one")).to_be_hidden()


def test_a_question_outlasts_turning_and_a_reload(visit, root):
    page = visit("posts/a/", root)
    page.evaluate("Math.random = () => 0.5")
    page.get_by_role("button", name="Test me").click()
    page.get_by_label("Upright").click()
    page.reload()
    expect(status(page)).to_have_text("What number is this?")
    assert art(page) == glyph(5000, False)["ascii"]
    assert "5000" not in page.url


def test_downloads_follow_the_number_and_a_bad_one_cannot_be_saved(visit, download, root):
    page = visit("posts/a/?cistercian.number=507", root)
    files = dict(download(link) for link in page.locator(".downloads a:visible").all())
    assert files["cistercian-507.txt"] == glyph(507)["ascii"] + "\n"
    assert "The numeral for 507" in files["cistercian-507.svg"]
    page.get_by_label("Number", exact=True).fill("12345")
    expect(page.locator(".exhibit :is(button, a, .cistercian-slate):visible")).to_have_count(0)


@on_disk
@pytest.mark.parametrize("query", ["", "?cistercian.number=507"])
def test_downloads_in_a_quiz_hold_the_question_but_not_its_answer(visit, download, root, query):
    page = visit(f"posts/a/{query}", root)
    page.evaluate("Math.random = () => 0.5")
    page.get_by_role("button", name="Test me").click()
    for _ in range(2):
        files = dict(download(link) for link in page.locator(".downloads a:visible").all())
        assert files.keys() == {"cistercian.svg", "cistercian.txt"}
        assert files["cistercian.txt"] == glyph(5000)["ascii"] + "\n"
        paths = [p.get("d") for p in ET.fromstring(files["cistercian.svg"]) if p.get("class")]
        assert paths == [corner["path"] for corner in glyph(5000)["corners"]]
        assert "5000" not in files["cistercian.svg"]
        page.reload()
    page.get_by_role("button", name="Show me").click()
    files = dict(download(link) for link in page.locator(".downloads a:visible").all())
    assert "The numeral for 5000" in files["cistercian-5000.svg"]
