"""The answer box on a page. markup/test_answer_cases.py has the table of guesses."""

import pytest
from playwright.sync_api import expect

from support import ROOT, Site

RIGHT, WRONG, MORE, UNREAD = (
    "✓ That’s right.",
    "Not that one. Try again.",
    "Give at least 4 significant figures.",
    "I can’t read that. Try a number, or a sum such as 3/7 or 2^10.",
)
BOXES = {
    'accept = "3/7"': {
        ".4286": RIGHT,
        "0.428571": RIGHT,
        "42.86%": RIGHT,
        "0.42859": WRONG,
        "0.43": MORE,
    },
    'accept = "3/7"\ndigits = 2\nnudges = {"6/14" = "Cancel."}': {"0.43": RIGHT, "6/14": "Cancel."},
    'accept = "3/7"\nexact = true': {"3 / 7": RIGHT, "6/14": WRONG, "0.43": WRONG},
    'accept = ["0011", "3-1"]': {"0011": RIGHT, "11": WRONG, "2": WRONG},
    "accept = 1.5": {"1½": RIGHT, "1 1/2": RIGHT, "1,5": UNREAD, "150%": RIGHT, "15e-1": RIGHT},
    'accept = 36000\nunits = ["£", "m²"]': {
        "£36,000.00": RIGHT,
        "6²×1,000 m^2": RIGHT,
        "36000 cm": UNREAD,
    },
    'cell = "p"': {"50/216": RIGHT, "0.2315": RIGHT, "0.23148148148148148": RIGHT, "0.2314": WRONG},
    'accept = "01:39:53,345"': {"01:39:53.345": RIGHT},
    'value = "2^64 - 1"': {"18,446,744,073,709,551,615": RIGHT, "4^32-1": RIGHT},
    'cell = "0.1 + 0.2"': {"0.3": RIGHT, "3/10": RIGHT},
    'cell = "sympy.sqrt(2) / 2"': {"1/√2": RIGHT, "0.7071": RIGHT},
}
ASK = """async ([index, guesses]) => {
  const box = document.querySelectorAll(".answer")[index], replies = [];
  const status = box.querySelector(".status");
  for (const guess of guesses) {
    box.querySelector("input").value = guess;
    const said = new Promise((ok) => new MutationObserver(ok).observe(status, {childList: true}));
    box.querySelector("form").requestSubmit();
    await said;
    replies.push(status.textContent);
  }
  return replies;
}"""


def make_site(folder):
    site = Site(folder)
    site.post('```answer\naccept = "3/7"\n```\n```answer\naccept = "Lena"\n```')
    cell = "```python cell\nimport fractions, sympy\np = fractions.Fraction(25, 108)\n```"
    boxes = "".join(f"```answer\n{box}\n```\n" for box in BOXES)
    site.post(f"{boxes}::: solution\n{cell}\n:::", name="b", reveal="2099-01-01")
    site.post('```answer\naccept = "1234.5"\n```', name="c", language="de")
    box = '<section class="puzzle" id="own">\n\n```answer\naccept = 1\n```\n\n</section>'
    site.post(f"{box}\n\n```answer\naccept = 2\n```", name="d")
    return site


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_site(tmp_path_factory.mktemp("answers")).root


def guess(page, index, typed, reply):
    box = page.locator(".answer").nth(index)
    box.locator("input").fill(typed)
    box.locator("input").press("Enter")
    expect(box.get_by_role("status")).to_have_text(reply)


def stands(page, standing):
    """Wait until a link to this page would be marked so."""
    page.wait_for_function("standing => ReaderProgress.of(location) === standing", arg=standing)


def test_a_right_guess_outlasts_a_reload_and_a_wrong_guess(visit, audit, root):
    page = visit("posts/a/", root=root)
    guess(page, 0, " ", "Type an answer first.")
    stands(page, "")
    guess(page, 0, "1/2", WRONG)
    stands(page, "started")
    guess(page, 0, "6/14", RIGHT)
    guess(page, 1, "Lena.", RIGHT)
    guess(page, 0, "soon", UNREAD)
    page.reload()
    expect(page.locator(".answer .status")).to_have_text([RIGHT, RIGHT])
    expect(page.get_by_label("Your answer").first).to_have_value("6/14")
    stands(page, "solved")
    audit(page)


@pytest.mark.parametrize("where", ["server"])
def test_a_second_tab_follows(visit, root):
    page = visit("posts/a/", root=root)
    other = page.context.new_page()
    other.goto(page.url)
    guess(page, 1, "lena", RIGHT)
    expect(other.locator(".answer .status")).to_have_text(["", RIGHT])


def test_a_kept_guess_is_checked_against_a_new_answer(browser, site):
    site.render("```answer\naccept = 1\n```")
    site.build("--offline")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((site.output / "posts/a/index.html").as_uri())
        guess(page, 0, "1", RIGHT)
        stands(page, "solved")
        site.post("```answer\naccept = 2\n```")
        site.build("--offline")
        page.reload()
        stands(page, "started")
        expect(page.locator(".answer .status")).to_be_empty()


def test_a_box_in_a_puzzle_adds_no_button_to_print(visit, root):
    boxes = visit("posts/d/", root=root).locator(".answer").all()
    assert [box.get_by_role("button", name="Print this puzzle").count() for box in boxes] == [0, 1]


def test_a_sites_own_copy_of_the_released_script_takes_right_answers(visit, tmp_path):
    site = make_site(tmp_path)
    script = ROOT / "tests/browser/released-answer.js"
    site.write("static/js/answer.js", script.read_bytes())
    page = visit("posts/b/", root=site.root)
    for index, (box, replies) in enumerate(BOXES.items()):
        expected = [WRONG if reply == UNREAD else reply for reply in replies.values()]
        assert page.evaluate(ASK, [index, list(replies)]) == expected, box


def test_each_key(visit, root):
    page = visit("posts/b/", root=root)
    for index, (box, replies) in enumerate(BOXES.items()):
        assert page.evaluate(ASK, [index, list(replies)]) == list(replies.values()), box


def test_a_huge_number_does_not_stall_the_page(visit, root):
    page, huge = visit("posts/a/", root=root), "1" + "0" * 300_002 + "1"
    assert page.evaluate(ASK, [0, [huge]]) == [WRONG]
    grouped = page.evaluate("(digits) => Words.number(digits)", huge)
    assert grouped == "1" + ",000" * 100_000 + ",001"


def test_a_decimal_comma_where_the_language_has_one(visit, root):
    typed = ["1234,5", "1.234,50", "2469,0/2", "1234.5", "1234,6"]
    assert visit("posts/c/", root=root).evaluate(ASK, [0, typed]) == [RIGHT] * 4 + [WRONG]


@pytest.mark.parametrize(
    ("post", "guess"),
    [
        ("lucky-winner", "75p"),
        ("units-of-area", "150 m²"),
        ("any-die", "6^6"),
        ("shifting-subtitles", "01:39:53.345"),
    ],
)
@pytest.mark.slow
def test_the_blogs_own_boxes(visit, post, guess):
    assert visit(f"posts/{post}/", root=ROOT).evaluate(ASK, [0, [guess]]) == [RIGHT]
