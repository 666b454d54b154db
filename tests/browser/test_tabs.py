"""Listings in tabs: choosing one, and finding it chosen elsewhere."""

import pytest
from playwright.sync_api import expect

from support import Site


def tabs(*fences, last=""):
    listings = "".join(f"```{words}\n1  # [1]\n```\n\n[1] A note.\n\n" for words in fences)
    return f"::: tabs\n{listings}{last}\n:::\n\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("tabs"))
    filler = "Filler.\n\n" * 40
    first = tabs("python", "perl", "ruby", last=f"{filler}## Größe\n\n{filler}")
    site.post(f"[Size](#größe)\n\n{first}{tabs('py', 'ruby')}{filler}")
    styles = tabs('python title="Slow"', 'python title="Fast"')
    site.write("content/pages/b.md", f"# B\n\n{tabs('lua', 'ruby', 'perl')}::: hint\n{styles}:::")
    return site.root


def chosen(page):
    return page.locator("[role=tab][aria-selected=true]")


def pick(page, name, nth=0):
    page.get_by_role("tab", name=name).nth(nth).click()


def test_a_language_holds_across_the_site_its_windows_and_a_reload(visit, root):
    page = visit("posts/a/", root)
    other = page.context.new_page()
    other.goto(page.url.replace("posts/a/", "b/"))
    expect(chosen(page)).to_have_text(["Python", "Python"])
    pick(page, "Ruby")
    pick(page, "Perl")
    expect(chosen(page)).to_have_text(["Perl", "Ruby"])  # the second group has no Perl
    expect(chosen(other)).to_have_text(["Perl", "Slow"])
    other.locator("summary").click()
    pick(other, "Fast")
    for each, names in ((page, ["Perl", "Ruby"]), (other, ["Perl", "Fast"])):
        each.reload()
        expect(chosen(each)).to_have_text(names)
    expect(page.locator("pre:visible")).to_have_count(2)


def test_the_keyboard_moves_among_the_tabs_and_into_one(visit, audit, root):
    page = visit("posts/a/", root)
    chosen(page).first.focus()
    keys = {"ArrowLeft": "Ruby", "Home": "Python", "ArrowRight": "Perl", "End": "Ruby"}
    for key, name in keys.items():
        page.keyboard.press(key)
        expect(chosen(page).first).to_have_text(name)
        expect(chosen(page).first).to_be_focused()
    page.keyboard.press("Home")
    page.keyboard.press("Tab")
    expect(page.get_by_role("tabpanel", name="Python").first).to_be_focused()
    audit(page)


def test_a_tab_stays_under_the_finger_as_those_above_it_change(visit, root):
    page = visit("posts/a/", root)
    tab = page.get_by_role("tab", name="Ruby").last
    tab.scroll_into_view_if_needed()
    before = tab.bounding_box()["y"]
    tab.click()
    assert tab.bounding_box()["y"] == pytest.approx(before, abs=1)


def test_a_link_opens_the_tab_that_it_leads_into(visit, root):
    page = visit("posts/a/", root)
    address = page.url
    for _ in range(2):
        page.get_by_role("link", name="Size").click()
        expect(page.locator("h2")).to_be_in_viewport()
        pick(page, "Perl")
        assert page.url == address
    for anchor, name in (("gr%C3%B6%C3%9Fe", "Ruby"), ("listing_line-1", "Python")):
        fresh = page.context.new_page()
        fresh.goto(f"{address}#{anchor}")
        expect(fresh.locator(":target")).to_be_in_viewport()
        expect(chosen(fresh).first).to_have_text(name)
    page.reload()
    expect(chosen(page).first).to_have_text("Perl")


def test_all_are_shown_on_paper_and_without_scripts(visit, root):
    printed = visit("posts/a/", root)
    printed.emulate_media(media="print")
    for page in (printed, visit("posts/a/", root, java_script_enabled=False)):
        names = ["Python", "Perl", "Ruby", "Python", "Ruby"]
        expect(page.locator(".tab-name:visible")).to_have_text(names)
        expect(page.locator("pre:visible")).to_have_count(5)
        expect(page.get_by_role("tab")).to_have_count(0)


def test_they_work_where_storage_is_blocked(visit, root):
    page = visit("posts/a/", root)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    pick(page, "Ruby")
    expect(chosen(page)).to_have_text(["Ruby", "Ruby"])
