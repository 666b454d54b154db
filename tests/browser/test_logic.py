import pytest

from support import ROOT, Site


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("logic"))
    for name in ("race", "robots"):
        source = ROOT / f"content/posts/thinking-logically/{name}.toml"
        site.write(f"content/posts/{name}.toml", source.read_bytes())
    site.post("".join(f'```exhibit logic\nfile = "{n}.toml"\n```\n' for n in ("race", "robots")))
    return site.root


def test_marks_the_grid_by_mouse_and_keyboard(visit, audit, root):
    page = visit("posts/a/", root=root)
    race = page.locator(".logic").first

    def mark(square):
        return race.get_by_role("button", name=square).get_attribute("data-mark")

    race.get_by_role("button", name="Ada, 1").click()
    for key in ("ArrowDown", "ArrowRight", "Enter", "Space"):
        page.keyboard.press(key)
    marks = [mark(square) for square in ("Ada, 1", "Bolt, 2", "Bolt, 4", "Cog, 2", "Cog, 3")]
    assert marks == ["no", "yes", "ruled out", "ruled out", "blank"]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        audit(page)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert mark("Bolt, 2") == "blank"
    page.keyboard.press("Enter")
    assert mark("Bolt, 2") == "yes"
    race.get_by_role("button", name="Undo").click()
    assert mark("Bolt, 2") == "no"


def test_switches_off_one_clue_at_a_time(visit, root):
    page = visit("posts/a/", root=root)
    race = page.locator(".logic").first
    boxes, status = race.get_by_role("checkbox"), race.get_by_role("status")
    boxes.last.click()
    assert status.inner_text() == "Without clue 4: 2 solutions."
    boxes.first.press("Space")
    assert status.inner_text() == "Without clue 1: 4 solutions."
    assert boxes.last.is_checked()
    boxes.first.press("Space")
    assert status.inner_text() == "1 solution among 24 arrangements."


def test_is_complete_without_scripts(visit, root):
    race = visit("posts/a/", root=root, java_script_enabled=False).locator(".logic").first
    assert race.locator("button:visible").count() == 0
    for summary in race.locator("summary").all():
        summary.click()
    assert "4 solutions" in race.inner_text()
    assert race.locator(".solution td").all_inner_texts() == ["Cog", "Ada", "Dot", "Bolt"]
