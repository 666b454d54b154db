"""The answer box, the copy button and the preview."""

import json

import pytest
from playwright.sync_api import expect

from support import Site, previewing

RIGHT = ["16796", "Forty Two", "−7", "1,2,3", "Ærø İ", "2.5"]
TYPED = ["16,796", " 16 796 ", "16’796", "1,6796", "１６７９６", "FORTY  two", "-7", "7", "1, 2, 3"]
TYPED += ["123", "æRØ İ", "16\u202f796", "16.796", "+16796.0", "016796", "2.50"]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("posts"))
    site.post(
        f"```answer\naccept = {json.dumps(RIGHT)}\n[nudges]\n14 = '<b>Close</b>'\n```\n"
        "```python\nif a < b:  # [1]\n    pass\n```\n[1] Note.\n"
        "```transcript\n$ puzzlesite dyck 1\n```\n"
        "- [x] Task[^1]\n\n> [!WARNING]\n> Care.\n\n| a |\n|---|\n| 1 |\n\n[^1]: Note."
    )
    return site.root


def test_the_answer_box_replies_to_each_guess(visit, audit, root):
    page = visit("posts/a/", root=root)
    box, status = page.get_by_label("Your answer"), page.get_by_role("status")
    verdicts = []
    for typed in TYPED:
        box.fill(typed)
        box.press("Enter")
        expect(status).not_to_be_empty()
        verdicts.append("right" in status.inner_text())
    wrong = [typed for typed, is_right in zip(TYPED, verdicts, strict=True) if not is_right]
    assert wrong == ["1,6796", "7", "123", "16.796", "016796"]
    box.fill("14")
    page.get_by_role("button", name="Check").click()
    expect(status).to_have_text("<b>Close</b>")
    audit(page)


def test_copying_leaves_out_markers_and_output(visit, root):
    page = visit("posts/a/", root=root, permissions=["clipboard-read", "clipboard-write"])
    code, transcript = page.locator(".copy").all()
    code.click()
    expect(code).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "if a < b:\n    pass\n"
    transcript.press("Enter")
    expect(transcript).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "puzzlesite dyck 1\n"
    page.evaluate("getSelection().selectAllChildren(document.querySelector('pre'))")
    assert "1" not in page.evaluate("String(getSelection())")


def test_a_save_shows_at_the_same_place_and_an_error_comes_and_goes(browser, site):
    text = "Filler.\n\n" * 40 + "::: hint\n" + "More.\n\n" * 40 + ":::\n\n"
    site.post(text + "One")
    with previewing(site) as (port, _), browser.new_page() as page:
        page.goto(f"http://127.0.0.1:{port}/posts/a/")
        page.locator("summary").click()
        page.evaluate("scrollTo(0, 2500)")
        site.post(text + "[x](gone.md)")
        expect(page.get_by_role("alert")).to_contain_text("content/posts/a.md:168", timeout=30_000)
        page.wait_for_function("scrollY === 2500")
        site.post(text + "Two")
        expect(page.locator(".prose > p").last).to_have_text("Two", timeout=30_000)
        expect(page.get_by_role("alert")).to_have_count(0, timeout=30_000)
        page.wait_for_function("scrollY === 2500")
