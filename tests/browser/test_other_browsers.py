"""A short visit in Firefox, and in WebKit, which is the engine of every browser on an iPhone."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from pencil_hand import ON_SCREEN, fence, solution_of, strokes
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from support import Site, need

pytestmark = pytest.mark.slow
TOOLS = ("kakuro", "starbattle", "slitherlink", "hashi", "shikaku")
POSTS = {
    "dice": "```exhibit dice\nmax = 8\n```",
    "long": "```exhibit dice\nsides = 100\nmax = 9000\n```",
    "odds": '```exhibit odds\nroll = "2d6"\n```',
    "grids": '```exhibit sudoku\ngrid = ".234341221434321"\n```\n'
    '```exhibit nonogram\npicture = "###"\n```',
    **{genre: fence(genre) for genre in TOOLS},
    "crossword": '```exhibit crossword\ngrid = "CAB"\nacross = "1 Taxi"\n```',
    "answer": '```answer\naccept = "3/7"\n```',
    "code": "```python\nprint(6 * 7)\n```",
    "maths": r"$$\frac{a}{b} = \boxed{42} + \overline{3} \\ c$$",
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("engines"))
    site.write("site.toml", 'title = "T"\nplayground = true')
    for name, body in POSTS.items():
        site.post(body, name)
    return site.root


def firefox(stack):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox", "install it")
    driver = need(shutil.which("geckodriver"), "geckodriver", "install it, as from conda-forge")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(stack):
    driver = need(shutil.which("WebKitWebDriver"), "WebKitWebDriver", "install webkit2gtk-driver")
    screen = subprocess.Popen(
        [need(shutil.which("Xvfb"), "Xvfb", "install xvfb"), "-displayfd", "1", "-nolisten", "tcp"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    stack.enter_context(screen)
    stack.callback(screen.terminate)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr").glob("lib*/**/webkit2gtk*/MiniBrowser")))
    options.add_argument("--automation")
    env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env))


class Visit:
    def __init__(self, driver, base):
        self.driver, self.base = driver, base

    def open(self, name):
        self.driver.get(f"{self.base}posts/{name}/")

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def press(self, name):
        self.driver.find_element(By.XPATH, f"//button[normalize-space()='{name}']").click()

    def shows(self, selector, text):
        def has_text(_):
            return text in self.find(selector).get_attribute("textContent")

        return WebDriverWait(self.driver, 300).until(has_text, f"{selector} lacks {text}")


@pytest.fixture(scope="module", params=[firefox, webkit])
def reader(request, publish, root):
    with ExitStack() as stack:
        driver = request.param(stack)
        stack.callback(driver.quit)
        driver.set_window_size(500, 800)
        yield Visit(driver, publish(root, "server")[1])


def test_roll_on_a_table(reader):
    reader.open("dice")
    reader.press(3)
    reader.press(6)
    assert reader.shows(".dice-pad .status", "5")


def test_the_headers_of_a_long_table_stay_in_view(reader):
    reader.open("long")
    header, side = (
        reader.find(".dice-tables thead th:last-child"),
        reader.find(".dice-tables tbody th"),
    )
    seen = reader.driver.execute_script(
        """const [box, header, side] = arguments, at = (element) => element.getBoundingClientRect();
        box.scrollTo(400, 400);
        const offsets = [at(header).top - at(box).top, at(side).left - at(box).left];
        return [box.scrollLeft, box.scrollTop, ...offsets]""",
        reader.find(".dice-tables"),
        header,
        side,
    )
    assert seen[:2] == [400, 400] and all(-2 < offset < 60 for offset in seen[2:])


def test_type_an_expression(reader):
    reader.open("odds")
    field = reader.find(".exhibit-odds :is(input, textarea)")
    field.send_keys(Keys.CONTROL, "a")
    field.send_keys("4d6kh3")
    assert reader.shows(".exhibit-odds", "25/108")


def test_answer_a_puzzle(reader):
    reader.open("answer")
    reader.find(".answer input").send_keys("6/14")
    reader.press("Check")
    assert reader.shows(".answer .status", "right")


def test_solve_a_crossword(reader):
    reader.open("crossword")
    reader.find(".crossword-clues li").click()
    reader.driver.switch_to.active_element.send_keys("cx", Keys.BACKSPACE, "ab")
    assert reader.shows(".grid-verdict", "Solved")


def test_run_a_listing(reader):
    reader.open("code")
    reader.press("Run")
    assert reader.shows(".playground", "42")


def test_see_a_formula(reader):
    reader.open("maths")
    top, bottom, below = (e.rect for e in reader.driver.find_elements(By.CSS_SELECTOR, "math mi"))
    assert top["y"] + 5 < bottom["y"] < below["y"] - 5
    assert reader.find("menclose").rect["width"] > reader.find("menclose mn").rect["width"] + 2
    assert reader.find("mover").value_of_css_property("border-top-style") == "solid"


@pytest.mark.parametrize("genre", TOOLS)
def test_solve_with_each_pencil_tool(reader, genre):
    reader.open(genre)
    play = json.loads(reader.find(".pencil").get_attribute("data-play"))
    svg, marks = reader.find(".pencil-board > svg"), solution_of(genre)
    for stroke in strokes(play, marks):
        reader.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", svg)
        points = reader.driver.execute_script(f"return ({ON_SCREEN})(...arguments)", svg, stroke)
        chain = webdriver.ActionChains(reader.driver, duration=0)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(**points[0]).pointer_down()
        for point in points[1:]:
            mouse.move_to_location(**point)
        mouse.pointer_up()
        chain.perform()
        if play["kind"] == "digits":
            webdriver.ActionChains(reader.driver).send_keys(str(marks[stroke[0]])).perform()
    assert reader.shows(".pencil .grid-verdict", "Solved")


def test_finish_a_sudoku_and_a_nonogram(reader):
    reader.open("grids")
    cell, board = reader.find(".sudoku [data-spot]"), reader.find(".sudoku .pencil-board").rect
    assert all(abs(cell.rect[side] - board["width"] / 4.2) < 2 for side in ("width", "height"))
    cell.click()
    reader.press(1)
    assert reader.shows(".sudoku .grid-verdict", "Solved")
    first, _, last = reader.driver.find_elements(By.CSS_SELECTOR, ".nonogram [data-spot]")
    reader.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", first)
    webdriver.ActionChains(reader.driver).drag_and_drop(first, last).perform()
    assert reader.shows(".nonogram .grid-verdict", "Solved")
