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
# For each text, the figure's objection and all that it then says. The box is emptied before each,
# so that no message is left over, and gets its own value back at the end.
TRY = """(box, texts) => {
    const [figure, built] = [box.closest(".exhibit"), box.value];
    return [...texts, built].map((text) => {
        for (box.value of ["", text]) box.dispatchEvent(new Event("input", { bubbles: true }));
        return [figure.querySelector(".status.faulty")?.textContent ?? "", figure.textContent];
    }).slice(0, -1);
}"""


@pytest.fixture(scope="module", params=WHY)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def root(tmp_path_factory, language):
    site = Site(tmp_path_factory.mktemp("boxes"))
    site.write("site.toml", f'title = "Boxes"\nlanguage = "{language}"')
    site.post("".join(f"```exhibit {name}\n{body}\n```\n" for name, (body, _) in FIGURES.items()))
    cue = r'"1\n00:00:08,000 --> 00:00:09,000\n"'
    site.post(f"```exhibit subtitles\nshift = 2\nsrt = {cue}\n```", name="subtitles")
    return site.root


def test_a_mark_sets_off_thousands_or_is_refused_with_the_reason(visit, root, language):
    page = visit("posts/a/", root)
    thousand, fraction = ("1,000", "1.000") if language == "en" else ("1.000", "1,000")
    expect(page.locator("input[type=number]")).to_have_count(0)  # which would drop a typed comma
    for name, (_, fields) in FIGURES.items():
        figure = page.locator(f".exhibit-{name}")
        first = figure.locator(f"input[name={fields[0]}]")
        built = first.input_value()
        first.clear()
        first.press_sequentially("1,5")
        expect(figure.locator(".status.faulty")).to_contain_text(WHY[language])
        first.fill("1000")
        shown = figure.inner_text()
        first.clear()
        first.press_sequentially(thousand)
        assert figure.inner_text() == shown, name
        first.fill(built)
        for field in fields:
            box = figure.locator(f"input[name={field}]")
            for said, _ in box.evaluate(TRY, ["1,5", "1.5", "1 5", fraction]):
                assert WHY[language] in said, (name, field)
            if field not in SMALL:
                plain, marked = box.evaluate(TRY, ["1000", thousand])
                assert plain[0] == "" and marked == plain, (name, field)


def test_arrow_keys_step_within_the_limits(visit, root):
    page = visit("posts/a/?lattice.rows=19", root)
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
