"""One rule for the marks in every box that takes a whole number."""

import pytest
from playwright.sync_api import expect

from support import Site

pytestmark = pytest.mark.parametrize("where", ["file"])

FIGURES = {
    "cistercian": ("numbers = [7]", ["number"]),
    "dice": ("max = 8", ["max", "sides"]),
    "dyck": ("n = 9\nlimit = 2", ["position", "n"]),
    "lattice": ("rows = 10\nlimit = 2", ["position", "rows", "columns"]),
    "nondecreasing": ("low = 1\nhigh = 99999\nlimit = 2", ["position", "low", "high"]),
    "odds": ('roll = "d6"', ["target"]),
    "stepping": ("low = 1\nhigh = 999999999999\nlimit = 2", ["position", "low", "high"]),
}
SMALL = ("n", "rows", "columns")
WHY = {"en": "only set off thousands, as in 1,500.", "de": "Tausender trennen, wie in 1.500."}
# What the figure objects to each text. The box is emptied first, so that no message is left over.
FAULTS = """(box, texts) => texts.map((text) => {
    for (box.value of ["", text]) box.dispatchEvent(new Event("input", { bubbles: true }));
    return document.querySelector(".status.faulty")?.textContent ?? "";
})"""


@pytest.fixture(scope="module", params=WHY)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def root(tmp_path_factory, language):
    site = Site(tmp_path_factory.mktemp("boxes"))
    site.write("site.toml", f'title = "Boxes"\nlanguage = "{language}"')
    for name, (body, _) in FIGURES.items():
        site.post(f"```exhibit {name}\n{body}\n```", name=name)
    cue = r'"1\n00:00:08,000 --> 00:00:09,000\n"'
    site.post(f"```exhibit subtitles\nshift = 2\nsrt = {cue}\n```", name="subtitles")
    return site.root


def retype(box, text):
    """Key by key, since that is when a browser drops a comma."""
    box.clear()
    box.press_sequentially(text)


@pytest.mark.parametrize("name", FIGURES)
def test_a_mark_sets_off_thousands_or_is_refused_with_the_reason(visit, root, language, name):
    page = visit(f"posts/{name}/", root)
    figure, fault = page.locator(".exhibit"), expect(page.locator(".status.faulty"))
    thousand, fraction = ("1,000", "1.000") if language == "en" else ("1.000", "1,000")
    for field in FIGURES[name][1]:
        box = page.locator(f"input[name={field}]")
        built = box.input_value()
        retype(box, "1,5")
        fault.to_contain_text(WHY[language])
        texts = ["1.5", "1 5", fraction]
        for text, said in zip(texts, box.evaluate(FAULTS, texts), strict=True):
            assert WHY[language] in said, (field, text)
        if field not in SMALL:
            box.fill("1000")
            fault.to_have_count(0)
            plain = figure.inner_text()
            retype(box, thousand)
            assert figure.inner_text() == plain, field
        box.fill(built)


def test_arrow_keys_step_within_the_limits(visit, root):
    page = visit("posts/lattice/?lattice.rows=19", root)
    box = page.locator("[name=rows]")
    for key, value in [("ArrowUp", "20"), ("ArrowUp", "20"), ("ArrowDown", "19")]:
        box.press(key)
        expect(box).to_have_value(value)
        assert f"rows={value}" in page.url


def test_the_box_for_seconds_says_that_either_mark_is_decimal(visit, root, language):
    page = visit("posts/subtitles/", root)
    stated = {"en": "1,500 means 1.5", "de": "1.500 heißt 1,5"}[language]
    page.get_by_label(stated).fill(stated.split()[0])
    cue = b"1\n00:00:08,000 --> 00:00:09,000\n"
    page.set_input_files("[type=file]", {"name": "a.srt", "mimeType": "text/plain", "buffer": cue})
    expect(page.locator(".status")).to_contain_text("00:00:09,500")
