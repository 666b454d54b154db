"""Playing with lattice paths, Dyck words, stepping numbers and digits in order."""

import json
import re
from itertools import product
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from generator.formats import for_spreadsheet

from support import Site, cli, data

BLOCKS = {
    "dyck": "n = 4\nlimit = 5",
    "lattice": "rows = 4\nlimit = 5",
    "stepping": "low = 100\nhigh = 999\nlimit = 5",
    "nondecreasing": "first = 300\nlimit = 5",
}
RULES = [{"cross": c, "diagonal": d} for c, d in product([False, True], repeat=2)]
STRIDES = [3, pytest.param(1, marks=pytest.mark.slow)]  # make test tries every third case
DOWNLOADS = [
    ("dyck", {"n": 5, "start": 21}, "dyck-n5-position21"),
    ("lattice", {"rows": 2, "columns": 3, "cross": True}, "lattice-rows2-columns3-cross"),
    ("stepping", {"high": 10**21, "low": 10**19}, "stepping-low10^19-high10^21"),
    ("stepping", {"high": 100, "low": 100}, "stepping-low100-high100"),
    ("nondecreasing", {"low": 95, "high": 130}, "nondecreasing-low95-high130"),
]
CASES = {
    "dyck": [
        {"n": n, "start": start}
        for n, start in [
            (0, 1),
            (1, 1),
            (5, 21),
            (12, 100_001),
            (31, 10**15 + 1),
            (100, 10**56 + 1),
        ]
    ],
    "lattice": [
        *({"rows": 4, "columns": 6, **rules, "start": 21} for rules in RULES),
        *({"rows": 20, "columns": 20, **rules, "start": 10**9 + 1} for rules in RULES),
        {"rows": 5, "columns": 2, **RULES[3], "start": 6},
        {"rows": 1, "columns": 1, **RULES[0], "start": 1},
    ],
    "stepping": [
        {"low": low, "high": high, "start": start}
        for low, high, start in [
            (0, 12, 11),
            (121, 121, 1),
            (2102, 56_789, 101),
            (12_345_678_987_654_321, 10**100, 10**28 + 1),
        ]
    ],
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("listings"))
    fences = {name: f"```exhibit {name}\n{body}\n```\n\n" for name, body in BLOCKS.items()}
    for name, fence in fences.items():
        site.post(fence, name=name)
    site.post("".join(fences.values()) + fences["dyck"], name="together")
    site.post('```exhibit nondecreasing\nfirst = "10^100"\nshow = "one"\n```', name="far")
    return site.root


def play(visit, root, name):
    page = visit(f"posts/{name}/", root=root)
    return page, page.locator(".series .status")


def drawn(html):
    """A figure's markup as characters and numbers, so that rounding may differ."""
    figure = BeautifulSoup(html.replace(' style=""', ""), "html.parser").select_one(".series")
    for tile in figure.select(".tile"):
        tile.unwrap()
    parts = "".join(str(part) for part in figure.select("[data-part], .status"))
    tokens = re.findall(r"(-?\d*\.\d+|-?\d{1,15}(?!\d))|(\d+|\S)", parts)
    return [float(number) if number else other for number, other in tokens]


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("stride", STRIDES)
def test_the_script_draws_what_python_draws(visit, root, name, stride):
    page, _ = play(visit, root, name)
    for case in CASES[name][::stride]:
        settings = choose(page, case)
        expected = cli("run", name, *settings, "limit=5", "--format", "html").out
        shown = page.locator(".series").evaluate("figure => figure.outerHTML")
        for ours, theirs in zip(drawn(shown), drawn(expected), strict=True):
            assert ours == theirs or ours == pytest.approx(theirs, abs=0.006), case
        for art in BeautifulSoup(expected, "html.parser").select(".ascii"):
            assert page.locator(".ascii").text_content() == art.text


def choose(page, case):
    for key, value in case.items():
        field = page.locator(f".series [name={key.replace('start', 'position')}]")
        field.set_checked(value) if isinstance(value, bool) else field.fill(str(value))
    return [f"{key}={value}" for key, value in case.items()]


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize("stride", STRIDES)
def test_the_script_draws_digits_in_order_as_python_does(visit, root, stride):
    def check(page, *settings):
        shown = page.locator(".series").evaluate("figure => figure.outerHTML")
        shown = shown.replace(' aria-current="true"', "").replace(' aria-current="false"', "")
        expected = cli("run", "nondecreasing", *settings, "limit=5", "--format", "html").out
        assert drawn(shown) == pytest.approx(drawn(expected), abs=0.011), settings

    page, _ = play(visit, root, "nondecreasing")
    ranges = [(0, 0), (0, 12), (95, 130), (2102, 56_789), (10**6, 10**14), (7, 10**101)]
    for low, high in ranges[::stride]:
        settings = choose(page, {"low": low, "high": high})
        count = int(data("nondecreasing", *settings, "limit=1")["count"])
        choose(page, {"start": count})
        check(page, *settings, f"start={count - (count - 1) % 5}")
    page = visit("posts/far/", root=root)
    page.locator("[name=previous]").click()
    assert (
        page.locator(".tally").text_content()
        == BeautifulSoup(
            cli("run", "nondecreasing", f"first={10**100 - 1}", "show=one", "--format", "html").out,
            "html.parser",
        )
        .select_one(".tally")
        .text
    )


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize(
    ("name", "case", "stem"),
    [DOWNLOADS[0], *(pytest.param(*each, marks=pytest.mark.slow) for each in DOWNLOADS[1:])],
)
def test_downloads_hold_what_is_shown(visit, download, root, name, case, stem):
    page, _ = play(visit, root, name)
    settings = [*choose(page, case), "limit=5"]
    files = dict(download(link) for link in page.locator(".downloads a").all())
    assert files.keys() == {f"{stem}.{kind}" for kind in ("json", "csv", "txt", "svg")}
    assert files[f"{stem}.txt"] == cli("run", name, *settings).out
    assert files[f"{stem}.csv"] == for_spreadsheet(cli("run", name, *settings, "--format=csv").out)
    assert json.loads(files[f"{stem}.json"]).items() <= data(name, *settings).items()
    drawings = ElementTree.fromstring(files[f"{stem}.svg"]).findall("{*}svg")
    assert len(drawings) == (page.locator(".tile").count() or name == "nondecreasing")


@pytest.mark.parametrize(("name", "count"), [("dyck", 14), ("lattice", 5), ("stepping", 32)])
@pytest.mark.slow
def test_can_step_by_mouse_and_by_keyboard(visit, root, name, count):
    page, status = play(visit, root, name)

    def check(position):
        expect(status).to_contain_text(f" {position} of {count}")
        expect(page.get_by_label("Position")).to_have_value(str(position))
        item = page.locator(".spelling").text_content()
        expect(page.locator(".tile[aria-current=true]")).to_have_text(item)

    for act in (lambda control: control.click(), lambda control: control.press("Enter")):
        act(page.locator(".tile").nth(0))
        check(1)
        act(page.locator("[name=previous]"))
        check(count)
        act(page.locator("[name=next]"))
        check(1)
        act(page.locator("[name=random]"))
        check(page.get_by_label("Position").input_value())
        page.get_by_label("Position").fill("3")
        check(3)
    for key, position in [("ArrowRight", 4), ("ArrowRight", 5), ("ArrowLeft", 4)]:
        page.locator(".tile[aria-current=true]").press(key)
        check(position)
        expect(page.locator(".tile[aria-current=true]")).to_be_focused()


def test_can_change_the_settings_by_keyboard(visit, root):
    page, statuses = play(visit, root, "together")
    page.get_by_label("Pairs").first.press("ArrowUp")
    page.get_by_label("Cross the diagonal").press("Space")
    page.get_by_label("Move diagonally").press("Space")
    page.get_by_label("Rows").press("ArrowDown")
    page.locator(".stepping [name=high]").fill("")
    page.locator(".stepping [name=high]").press_sequentially("10^4")
    expect(statuses).to_have_text(
        ["Word 1 of 42", "Path 1 of 25", "Number 1 of 93", "Number 300 of 300", "Word 1 of 14"]
    )


@pytest.mark.parametrize("where", ["file"])
def test_says_what_is_wrong_and_recovers(visit, root):
    page, _ = play(visit, root, "together")
    for figure, name, typed, message in [
        ("dyck", "n", "101", "Pairs must be a whole number from 0 to 100."),
        ("dyck", "position", "15", "The position must be a whole number from 1 to 14."),
        ("lattice", "rows", "", "Rows must be a whole number from 1 to 20."),
        ("lattice", "rows", "5", "No paths"),
        ("stepping", "low", "<b>1</b>", "From must be a whole number"),
        ("stepping", "high", "99", "To must be a whole number from 100 up"),
        ("stepping", "high", "100", "No numbers"),
    ]:
        field = page.locator(f".{figure} [name={name}]").first
        status = page.locator(f".{figure} .status").first
        value, said = field.input_value(), status.text_content()
        field.fill(typed)
        expect(status).to_contain_text(message)
        field.fill(value)
        expect(status).to_have_text(said)
        expect(page.locator("[aria-invalid]")).to_have_count(0)


@pytest.mark.parametrize("where", ["file"])
def test_pointing_at_a_pair_lights_it_in_every_drawing(visit, root):
    page, _ = play(visit, root, "dyck")
    page.locator("[data-part=tree] [data-pair='2']").hover()
    expect(page.locator(".lit")).to_have_count(6)
    expect(page.locator(".lit[data-pair='2']")).to_have_count(6)
    page.mouse.move(0, 0)
    expect(page.locator(".lit")).to_have_count(0)


@pytest.mark.parametrize(("where", "scheme"), [("file", "light"), ("server", "dark")])
@pytest.mark.slow
def test_is_accessible_after_play(visit, audit, root, scheme):
    page = visit("posts/together/", root=root, color_scheme=scheme)
    page.get_by_label("Pairs").first.fill("100")
    page.get_by_label("Columns").fill("20")
    for field in page.locator("[name=high]").all():
        field.fill("10^200")
    for button in page.locator("[name=previous]").all():
        button.click()
    page.locator(".stepping [name=low]").fill("x")
    audit(page)


@pytest.mark.parametrize("where", ["file"])
def test_is_complete_without_scripts(visit, root):
    page = visit("posts/together/", root=root, java_script_enabled=False)
    expect(page.locator(".series :is(input, button):visible")).to_have_count(0)
    expect(page.locator(".tile:visible")).to_have_count(20)
    expect(page.locator(".current svg:visible")).to_have_count(11)
    expect(page.locator(".lattice td.on:visible")).to_have_count(7)


def test_a_range_of_stepping_numbers_from_0_says_that_0_is_left_out(visit, root):
    page, _ = play(visit, root, "stepping")
    note = expect(page.get_by_text("0 is left out"))
    page.get_by_label("From").fill("0")
    note.to_be_visible()
    page.get_by_label("From").fill("1")
    note.to_have_count(0)
