"""Back, a reload, a shared link and a bad entry, on every built-in figure that has controls."""

import re

import pytest
from playwright.sync_api import expect

from support import Site, cli

EXAMPLES = {m[1]: m[0] for m in re.finditer(r"(?s)```exhibit (\w+)\n.*?```", cli("exhibits").out)}
FIELDS = ":is(input:not([type=file]), select, textarea):visible:enabled"
# All that a reader can see of each figure.
LOOK = """() => [...document.querySelectorAll(".exhibit")].map(figure => {
    const shows = (element) => element.checkVisibility({visibilityProperty: true});
    const all = (css) => [...figure.querySelectorAll(css)].filter(shows);
    return {
        text: figure.innerText,
        shapes: all("path").map((path) => path.getAttribute("d")),
        fields: all("input, select, textarea").map((field) => [field.value, field.checked]),
        files: all(".downloads a").map((link) => link.download),
    };
})"""
# The same, less its controls and messages.
DRAWING = """figure => {
    const copy = figure.cloneNode(true);
    for (const part of copy.querySelectorAll("form, label, .status, .downloads")) part.remove();
    return copy.textContent;
}"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("state"))
    for name, block in EXAMPLES.items():
        site.post(f"{block}\n\n" + "Words.\n\n" * 30 + block, name)
    return site.root


def change(field):
    """Give a field another value that it accepts, if it is clear how."""
    if field.get_attribute("type") in ("checkbox", "radio"):
        field.click()
    elif field.evaluate("field => field.tagName") == "SELECT":
        field.select_option(index=field.evaluate("f => (f.selectedIndex + 1) % f.length"))
    elif match := re.fullmatch(r"(?s)(.*?)(\d+)(\D*)", old := field.input_value()):
        for value in (*(f"{match[1]}{int(match[2]) + by}{match[3]}" for by in (1, -1)), old):
            field.fill(value)
            if not field.get_attribute("aria-invalid"):
                break


def unfold(page):
    page.eval_on_selector_all("details:has(input, select, textarea)", "a => a.map(d => d.open = 1)")


def look(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)  # while a figure loads its scripts
    unfold(page)
    return page.evaluate(LOOK)


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_a_figure_keeps_its_state(visit, root, name):
    page = visit(f"posts/{name}/", root)
    built, figure = look(page), page.locator(".exhibit").last
    if not figure.locator(":is(input, select, textarea, button)").count():
        assert not figure.locator("[data-script]").count()
        return

    def check_it_lasts():
        seen = look(page)
        assert seen[0] == built[0] and seen[1] != built[1]
        page.goto("about:blank")
        page.go_back()
        assert look(page) == seen
        page.reload()
        assert look(page) == seen
        shared = visit(f"posts/{name}/?{page.url.partition('?')[2]}", root)
        expect(shared.locator(".exhibit").last).to_be_in_viewport()
        assert look(shared) == seen
        shared.close()

    if (marks := figure.locator(".pencil-board .pencil-marks")).count():
        blank = marks.inner_html()
        if name == "crossword":
            figure.locator(".pencil-board").click(position={"x": 30, "y": 30})
            page.keyboard.type("a")
        elif name == "board":
            figure.locator('.pencil-spots [tabindex="0"]').press("Space")
        else:
            for _ in ("show it", "carry it out"):
                figure.locator("button[data-hint]").click()
        assert (marked := marks.inner_html()) != blank
        page.goto("about:blank")
        page.go_back()
        page.reload()
        assert marks.inner_html() == marked
        assert page.locator(".pencil-board .pencil-marks").first.inner_html() == blank
        figure.get_by_role("button", name="Undo").click()
        assert marks.inner_html() == blank
        return

    drawing, fields = figure.evaluate(DRAWING), figure.locator(FIELDS)
    for i in range(fields.count()):
        if i < fields.count():
            change(fields.nth(i))
    check_it_lasts()
    if figure.evaluate(DRAWING) != drawing:
        assert all(file.startswith(f"{name}-") for file in look(page)[1]["files"])

    typed = figure.locator(f"{FIELDS}:not(select, [type=checkbox], [type=radio])")
    for i, field in enumerate(typed.all()):
        good, seen = field.input_value(), look(page)
        field.fill("-1" if field.get_attribute("type") == "number" else "?!")
        is_free_text = field.evaluate("f => f.tagName == 'TEXTAREA' && !f.ariaInvalid")
        if not is_free_text:
            error = figure.locator(".status.faulty").inner_text()
            figure.locator("button:visible").evaluate_all("all => all.map((b) => b.click())")
            assert error and figure.locator(".status.faulty").inner_text() == error
            expect(field).to_have_attribute("aria-invalid", "true")
            expect(figure.locator("a[download]:visible")).to_have_count(0)
            if i == 0:
                check_it_lasts()
        field.fill(good)
        expect(figure.locator(".faulty, [aria-invalid]")).to_have_count(0)
        assert look(page)[1]["files"] or not seen[1]["files"]
