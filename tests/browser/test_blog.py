"""The finished blog: every kind of page, as readers meet it."""

import gzip
import io
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from support import ROOT, need, slow_except

POSTS = sorted(f"posts/{path.stem}/" for path in (ROOT / "content/posts").glob("[!.]*"))
GALLERIES = sorted(f"galleries/{path.stem}/" for path in (ROOT / "content/galleries").glob("[!.]*"))
OTHERS = ["", "page/2/", "archive/", "tags/", "tags/counting/", "galleries/", "puzzles/", "about/"]
OTHERS += ["search/?q=dice", "404.html"]
RULES = {
    "any-die": "each way that the rolls can fall",
    "best-square": "moves forward by the roll",
    "cistercian-numerals": "tens at the top left",
    "house-rules": "hold a larger digit",
    "lucky-winner": "the coin at the left end",
    "one-set-of-rules": "one closed loop",
    "stepping-numbers": "one more or one less",
    "thinking-ahead": "return routes(right - 1, up)",
    "thinking-logically": "The pigeons raid",
}
DESKTOP = {"width": 1280, "height": 800}


def soup(file):
    return BeautifulSoup(file.read_text("utf-8"), "html.parser")


def test_it_builds_without_a_warning(blog):
    _, printed = blog
    assert "warning" not in printed


@pytest.mark.parametrize("post", POSTS)
def test_each_post_has_figures_annotated_code_and_a_puzzle(publish, post):
    page = soup(publish(ROOT, "file")[0] / post / "index.html")
    for part in (".exhibit", "pre .callout", ".hint", ".answer", ".solution"):
        assert page.select(part), part


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", OTHERS + GALLERIES + POSTS)
@pytest.mark.slow
def test_each_kind_of_page_is_accessible_and_fits_a_phone(visit, audit, where, path, scheme):
    page = visit(path, color_scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    # Every page loads in all four ways. axe is slow, so it sees each scheme in one of them.
    if (where == "file") != (scheme == "light"):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    else:
        audit(page)
        if path in GALLERIES:
            page.locator(".cards > li > a, .grid td > a").last.click()
            page.wait_for_selector("main > .exhibit")
            page.wait_for_load_state()
            audit(page)


@pytest.mark.slow
def test_a_dice_table_is_two_taps_from_home_without_scripts(visit):
    page = visit("", java_script_enabled=False)
    page.get_by_role("link", name="Dice tables").click()
    page.get_by_role("link", name="1 to 8 with a d6", exact=True).click()
    page.wait_for_selector(".exhibit-dice")
    cells = page.locator(".exhibit table").first.locator("tbody td").all_inner_texts()
    assert "".join(cells) == "11112222333344445555666677778888????"


@pytest.mark.slow
def test_a_post_is_usable_without_scripts(visit):
    page = visit("posts/any-die/", java_script_enabled=False)
    assert page.locator("button:visible, input:visible").count() == 0
    assert page.locator(".exhibit table").first.is_visible()
    marker = page.locator("pre .callout").first
    marker.click()
    assert page.locator(".note :target").inner_text() == marker.inner_text()
    page.locator(".note :target").press("Enter")
    assert page.locator("pre :target").inner_text() == marker.inner_text()
    hint = page.locator(".hint").first
    assert not hint.locator("p").first.is_visible()
    hint.locator("summary").press("Enter")
    assert hint.locator("p").first.is_visible()


def test_search_by_keyboard_and_mouse(visit):
    page = visit("", viewport=DESKTOP)
    page.get_by_role("link", name="Search").press("Enter")
    page.wait_for_selector("input:focus")
    page.keyboard.type("d6 8")
    assert page.locator(".posts a").first.inner_text() == "1 to 8 with a d6"
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/galleries/dice/d6-to-8/**")
    page.go_back()
    page.locator("input").fill("<b>zzz")
    assert page.get_by_role("status").inner_text() == "No pages found."
    page.locator("input").fill("KLOECK")
    page.get_by_role("link", name="Any die from any die").click()
    page.wait_for_url("**/posts/any-die/**")


def test_a_printed_post_is_a_puzzle_sheet(visit, tmp_path):
    page = visit("posts/dyck-words/")
    page.locator(".solution > summary").click()
    solution = page.locator(".solution p").first.inner_text()
    page.pdf(path=tmp_path / "post.pdf", format="A4")
    printed = "".join(
        "".join(sheet.extract_text().split()) for sheet in PdfReader(tmp_path / "post.pdf").pages
    )
    assert "Answer:" in printed and "Apuzzle" in printed
    assert "".join(solution.split())[:20] not in printed and "Solution" not in printed


def printed(button, paper="A4"):
    """The text of each page that a button prints, without its spaces."""
    button.page.evaluate("window.print = () => {}; 0")
    button.click()
    pages = PdfReader(io.BytesIO(button.page.pdf(format=paper))).pages
    return ["".join(page.extract_text().split()) for page in pages]


@pytest.mark.parametrize("post", POSTS)
def test_every_puzzle_of_a_post_is_in_a_block_of_its_own(publish, post):
    page = soup(publish(ROOT, "file")[0] / post / "index.html")
    assert not page.select(":is(.answer, .hint, .solution):not(section.puzzle *)")


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.parametrize("post", slow_except(RULES, "house-rules"))
def test_a_sheet_has_its_rules_and_fits_one_page(visit, post):
    button = visit(f"posts/{post}/").get_by_role("button", name="Print this puzzle").last
    (sheet,) = printed(button, "Letter")
    assert RULES[post].replace(" ", "") in sheet and "Answer:" in sheet


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.slow
def test_a_sheet_that_is_too_long_for_a_page_starts_on_the_first(visit):
    page = visit("posts/thinking-logically/")
    first, *rest = printed(page.get_by_role("button", name="Print this puzzle").last, "A5")
    assert rest and "Lenagrowsgarlic" in first


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.slow
def test_a_worksheet_keeps_each_question_with_its_figure(visit):
    page = visit("posts/thinking-logically/")
    pages = printed(page.get_by_role("button", name="Print as a worksheet"))
    for question, clue in [("Inwhatorder", "third"), ("Whichoneis", "SEND"), ("Whobrings", "Kofi")]:
        assert any(question in text and clue in text for text in pages), question


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.slow
def test_the_key_to_a_row_of_coins_shows_perfect_play(visit):
    page = visit("posts/lucky-winner/")
    *_, key = printed(page.get_by_role("button", name="Print with its key"))
    assert "Perfectplay" in key


@pytest.mark.parametrize("where", ["file"])
@pytest.mark.slow
def test_the_sheet_of_a_grid_has_no_level_but_its_own(visit):
    page = visit("posts/one-set-of-rules/")
    (sheet,) = printed(page.get_by_role("button", name="Print this puzzle").first)
    assert "Slitherlink,medium" in sheet and "2026Asmallslitherlink" in sheet


def test_posts_give_levels_and_units_that_are_true(publish):
    def text(post, selector):
        page = soup(publish(ROOT, "file")[0] / "posts" / post / "index.html")
        return " ".join(page.select_one(selector).get_text().lower().split())

    level = re.match(r"sudoku, (\w+)", text("sudoku", ".pencil-rules"))[1]
    assert f"{level} puzzle" in text("sudoku", "article > header")
    assert "loses 23,100 games to a trapper" in text("lucky-winner", ".prose")
    assert "out by 1 percentage point," in text("best-square", ".prose")


@pytest.mark.slow
def test_the_heaviest_dice_page_is_light(browser, publish):
    pages = (publish(ROOT, "file")[0] / "galleries/dice").glob("*/index.html")
    heaviest = max(pages, key=lambda file: len(gzip.compress(file.read_bytes())))
    loaded = {heaviest.parents[3] / "favicon.svg"}
    with browser.new_page() as page:
        page.on("request", lambda r: loaded.add(Path(url2pathname(urlsplit(r.url).path))))
        page.goto(heaviest.as_uri(), wait_until="networkidle")
    assert {".html", ".css", ".js", ".woff2"} < {file.suffix for file in loaded}
    assert sum(len(gzip.compress(file.read_bytes())) for file in loaded) < 60_000


@pytest.mark.slow
def test_the_nu_checker_finds_no_error(publish, node_file):
    java = need(shutil.which("java"), "java on PATH", "install a Java runtime")
    command = [java, "-jar", node_file("vnu-jar/build/dist/vnu.jar"), "--errors-only"]
    command += ["--skip-non-html", "--also-check-svg", publish(ROOT, "server")[0]]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
