"""Editing and running Python, with the real runtime."""

import pytest
from playwright.sync_api import expect

from support import Site, need

LISTINGS = """
    ```python run
    print(sum(range(5)))  # [1]
    ```

    [1] A sum.

    ```python
    import helper
    from generator.puzzles.ahead import fib
    print(helper.WORD, open("data/é.txt").read(), fib(10).value)
    ```

    ```source generator.puzzles.ahead:mean
    ```
"""
CELLS = """
    ```python cell
    from fractions import Fraction
    p = Fraction(1, 6)
    print("first")
    ```

    ```python cell
    p * 2
    ```
"""
GRIDS = """
    ```python
    from generator.puzzles import nonogram, sudoku, sudoku_maker
    assert nonogram.deduce("???", (2,)) == "?#?"
    print(len(sudoku.solutions(sudoku.Board(9), sudoku_maker.make(9, "hard", 1))), "solution")
    ```
"""
TASK = """
    ```python task
    def double(n):
        return 0
    # --- tests
    assert double(0) == 0
    # One more.
    assert double(2) == 4, "twice two"
    # --- solution
    def double(n):
        return 2 * n
    ```
"""


@pytest.fixture(scope="session")
def lesson(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("lesson"))
    site.write("site.toml", 'title = "T"\nplayground = true')
    site.post(LISTINGS, "listings/index", title="Listings")
    site.write("content/posts/listings/helper.py", "WORD = 'help'")
    site.write("content/posts/listings/data/é.txt", "naïve")
    site.post(CELLS, "cells")
    site.post(TASK, "task")
    site.post(GRIDS, "grids")
    need("no Run" not in site.run("check").err, "Pyodide", "install npm")
    return site.root


class Box:
    """One listing's controls."""

    def __init__(self, page, index=0):
        page.set_default_timeout(90_000)
        self.root = page.locator(".playground").nth(index)
        self.editor = self.root.get_by_role("textbox")
        self.status = self.root.get_by_role("status")
        self.output = self.root.locator(".printed")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def run(self, code=None):
        """What it prints."""
        if code is not None:
            self.editor.fill(code)
        self.press("Run")
        self.root.locator(".stop:disabled").wait_for()
        return self.output.text_content()


@pytest.mark.slow
def test_grid_puzzles_run_without_z3(visit, lesson):
    assert Box(visit("posts/grids/", lesson)).run() == "1 solution\n"


def test_edit_run_stop_and_reset(visit, lesson, audit):
    page = visit("posts/listings/", lesson)
    box, built = Box(page), page.locator(".output")
    assert page.locator("script[src*=pyodide], script[src*=library]").count() == 0
    box.press("Run")
    expect(box.root.get_by_role("progressbar")).to_be_visible()
    expect(box.status).to_have_text("Finished.", timeout=90_000)
    assert box.output.text_content() == "10\n" and built.is_hidden()

    box.press("Edit")
    assert box.run("kept = 1\nprint('<b>é', end='')") == "<b>é"
    error = box.run("\nprint(kept)")
    assert "line 2" in error and "NameError" in error and "harness" not in error
    audit(page)
    assert "SyntaxError" in box.run("def") and "ast.py" not in box.output.text_content()
    assert "EOFError" in box.run("input()")
    assert "RecursionError" in box.run("def f(): f()\nf()")
    deep = "import functools\n@functools.cache\ndef f(n): return n and 1 + f(n - 1)\nprint(f(900))"
    assert box.run(deep) == "900\n"

    box.editor.fill("print('going')\nwhile True: pass")
    box.press("Run")
    expect(box.output).to_have_text("going")
    box.press("Stop")
    expect(box.status).to_have_text("Stopped.")
    box.press("Reset")
    assert built.is_visible() and box.editor.is_hidden() and box.output.is_hidden()
    assert page.locator("pre .callout").is_visible()
    assert box.run() == "10\n"

    assert Box(page, 1).run() == "help naïve 55\n"
    excerpt = Box(page, 2)
    excerpt.press("Edit")
    assert excerpt.run(excerpt.editor.input_value() + "\nmean([1, 2])") == "Fraction(3, 2)\n"

    assert excerpt.run("while True: print(1)").count("1") <= 2001  # last, since it ends Python
    assert "too much" in excerpt.status.text_content()


@pytest.mark.slow
def test_a_cell_first_runs_those_before_it_as_they_now_stand(visit, lesson):
    page = visit("posts/cells/", lesson)
    first, second = Box(page), Box(page, 1)
    assert second.run() == "Fraction(1, 3)\n"
    first.press("Edit")
    first.editor.fill("p = 21")
    assert second.run() == "42\n"
    first.editor.fill("1 / 0")
    assert "cell_1.py" in second.run()


@pytest.mark.slow
def test_fail_a_task_and_then_pass_it(visit, lesson, audit):
    page = visit("posts/task/", lesson, color_scheme="dark")
    box = Box(page)
    box.run()
    assert box.status.text_content() == "Tests passed: 1 of 2."
    passed, failed = (" ".join(t.split()) for t in box.root.locator("li").all_inner_texts())
    assert passed == "Passed assert double(0) == 0"
    assert failed.startswith("Failed # One more.") and failed.endswith("It gave 0. twice two")
    audit(page)
    assert "SyntaxError" in box.run("def double(") and "0 of 2" in box.status.text_content()

    box.editor.fill("def double(n):\n    return n + n")
    page.reload()
    assert "n + n" in box.editor.input_value()
    box.editor.press("Control+Enter")
    expect(box.status).to_have_text("Tests passed: 2 of 2.", timeout=90_000)
    audit(page)
    box.press("Reset")
    page.reload()
    assert "return 0" in box.editor.input_value()


def test_a_pass_goes_once_the_code_changes(visit, lesson):
    box = Box(visit("posts/task/", lesson))
    right = "def double(n):\n    return n + n"
    box.run(right)
    assert box.status.text_content() == "Tests passed: 2 of 2."
    box.editor.press("x")
    assert box.status.text_content() == "" and box.root.locator(".passed").count() == 0
    # Nor does it come for code that was changed while it ran.
    box.editor.fill(right)
    box.root.evaluate("""(root) => {
        root.querySelector(".run").click();
        root.querySelector("textarea").value += "x";
    }""")
    box.root.locator(".stop:disabled").wait_for()
    assert box.status.text_content() == "" and box.root.locator(".passed").count() == 0


def test_an_edit_is_kept_and_its_call_outs_follow_it(visit, lesson, audit):
    page = visit("posts/listings/", lesson)
    other = page.context.new_page()
    other.goto(page.url)
    box, edited = Box(page), "n = 6\n\nprint(sum(range(5)))  # [1]\nprint(n)"
    box.press("Edit")
    box.editor.fill(edited)
    expect(Box(other).editor).to_have_value(edited)
    page.reload()
    assert box.editor.input_value() == edited and "changed" in box.status.text_content()
    assert page.locator(".output").is_hidden() and page.locator(".editor").count() == 1

    page.locator(".note .callout").click()
    marker, line = page.locator(":target"), page.locator(".editor .highlight > div").nth(2)
    at, row = marker.bounding_box(), line.bounding_box()
    assert abs(at["y"] - row["y"]) < 3 and at["x"] + at["width"] <= row["x"]
    marker.click()
    expect(page.locator(".note :target")).to_be_visible()
    audit(page)

    box.press("Reset")
    page.locator(".note .callout").click()
    expect(page.locator("pre :target")).to_be_visible()
    page.reload()
    assert box.editor.count() == 0 and page.locator(".output").is_visible()


def test_two_tabs_of_a_task_keep_in_step(visit, lesson):
    page = visit("posts/task/", lesson)
    older = page.context.new_page()
    older.goto(page.url)
    Box(page).editor.fill("def double(n):\n    return n + n")
    expect(Box(older).editor).to_have_value("def double(n):\n    return n + n")
    expect(older.locator(".editor .highlight")).to_contain_text("n + n")
    Box(older).press("Reset")
    expect(Box(page).editor).to_have_value("def double(n):\n    return 0")


def test_the_editor_indents_undoes_and_lets_the_keyboard_go(visit, lesson):
    page = visit("posts/task/", lesson)
    box, keys = Box(page), page.keyboard
    start = box.editor.input_value()
    box.editor.focus()
    keys.press("Tab")  # passing through
    expect(box.editor).not_to_be_focused()

    box.editor.fill("")
    keys.type("def f():\nif x:\nreturn 1\ny\n")
    keys.press("Backspace")
    keys.type("z")
    typed = "def f():\n    if x:\n        return 1\n    y\nz"
    assert box.editor.input_value() == typed
    keys.press("Control+a")
    keys.press("Tab")
    assert box.editor.input_value() == "    " + typed.replace("\n", "\n    ")
    keys.press("Shift+Tab")
    assert box.editor.input_value() == typed
    keys.press("Control+End")
    box.press("Indent")
    assert box.editor.input_value().endswith("\n    z")
    keys.press("Control+z")
    assert box.editor.input_value() == typed
    keys.press("Escape")
    keys.press("Tab")
    expect(box.root.get_by_role("button", name="Run")).to_be_focused()

    box.press("Reset")
    assert box.editor.input_value() == start
    box.press("Undo")
    assert box.editor.input_value() == typed


def test_a_long_line_scrolls_with_the_cursor(visit, lesson, audit):
    page = visit("posts/task/", lesson)
    box = Box(page)
    box.editor.fill("")
    page.keyboard.type("x" * 90)
    frame = page.locator(".editor")
    assert "gradient" in frame.evaluate("e => getComputedStyle(e).backgroundImage")  # its shadow
    assert frame.evaluate("e => e.scrollWidth - e.scrollLeft - e.clientWidth") < 40
    page.keyboard.press("Enter")
    assert frame.evaluate("e => e.scrollLeft") < 50
    audit(page)


def test_copy_gives_what_the_reader_wrote(visit, lesson):
    page = visit("posts/task/", lesson, permissions=["clipboard-read", "clipboard-write"])
    Box(page).editor.fill("mine")
    page.locator(".copy").first.click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "mine\n"


def test_blocked_storage_stops_nothing(visit, lesson):
    page = visit("posts/task/", lesson)
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    page.reload()
    Box(page).editor.fill("lost")
    assert page.evaluate("[new Saved('a').save(1), new Saved('a').load()]") == [False, None]


@pytest.mark.slow
def test_nothing_of_the_runtime_loads_before_run_and_a_failed_load_can_be_retried(
    browser, publish, lesson
):
    with browser.new_context() as context:
        page, asked = context.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(publish(lesson, "server")[1] + "posts/cells/")
        box = Box(page)
        box.press("Edit")
        assert [url.rpartition("/")[2] for url in asked if "/python/" in url] == ["index.js"]
        page.route("**/pyodide-*-3.js", lambda route: route.abort(), times=1)
        box.run()
        assert "could not be loaded" in box.status.text_content()
        assert box.run() == "first\n"


def test_without_scripts_there_is_only_the_listing(visit, lesson):
    page = visit("posts/task/", lesson, java_script_enabled=False)
    assert page.get_by_role("button").count() == 0
    assert page.locator("pre:visible").count() == 2


@pytest.mark.parametrize("post", ["thinking-ahead", "thinking-logically"])
@pytest.mark.slow
def test_the_lessons_run_as_they_were_built(visit, lesson, post):
    page = visit(f"posts/{post}/")
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    listings, tasks = (page.locator(s).count() for s in ("code.language-python", ".coding-task"))
    assert tasks and page.locator(".playground").count() == listings - tasks  # all but their tests
    for index in range(page.locator(".playground").count()):
        box = Box(page, index)
        built = box.root.locator("xpath=..").locator(".output").all_text_contents()
        printed = box.run()
        assert not built or printed.strip() == built[0].strip()
        assert box.status.text_content().startswith(("Finished", "Tests passed"))
