import json
import random

import pytest
from bs4 import BeautifulSoup

from generator.formats import for_spreadsheet
from generator.puzzles.coins import Perfect, greedy, play

from support import Site, cli, data

TRAP = [100, 50, 1, 10, 5, 20, 200, 2]
ROWS = [TRAP, *(random.Random(n).choices([1, 2, 5, 20], k=n) for n in range(1, 14))]
# Play the left end throughout, against each opponent from each seat, and note who got each coin.
GAMES = """figure => ["greedy", "perfect"].flatMap(computer => ["you", "computer"].map(first => {
    figure.querySelector("[name=computer]").value = computer;
    figure.querySelector("[name=first]").value = first;
    figure.querySelector("[data-restart]").click();
    while (figure.querySelector("[data-end]")) figure.querySelector("[data-take=left]").click();
    return [...figure.querySelectorAll("li")].map(coin => coin.dataset.owner);
}))"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("coins"))
    blocks = [f"```exhibit coins\nrow = {row}\n```\n" for row in ROWS]
    site.post(blocks[0])
    site.post("".join(blocks), name="many")
    site.post(f"```exhibit coins\nrow = {ROWS[-1]}\nstart = 3\nlimit = 4\n```", name="window")
    return site.root


def test_the_script_plays_as_python_does(visit, root):
    figures = visit("posts/many/", root=root).locator(".coins").all()
    for row, figure in zip(ROWS, figures, strict=True):
        expected = []
        for computer in (greedy(row), Perfect(row)):
            players = {"you": lambda _: "left", "computer": computer}
            for sides in (("you", "computer"), ("computer", "you")):
                moves = play(row, *(players[side] for side in sides))
                owners = {move.position: sides[turn % 2] for turn, move in enumerate(moves)}
                expected.append([owners[i] for i in range(len(row))])
        assert figure.evaluate(GAMES) == expected


def test_following_the_hints_beats_the_perfect_computer(visit, audit, root):
    page = visit("posts/a/", root=root)
    status = page.locator(".coins .status")
    page.get_by_label("Opponent").press("ArrowDown")
    for turn in range(4):
        page.get_by_role("button", name="Hint").press("Enter")
        assert status.inner_text().endswith("you win by 224p.")
        end = page.locator("[data-hinted]").get_attribute("data-end")
        if turn % 2:
            page.locator("[data-hinted]").click()
        else:
            page.get_by_role("button", name=f"Take {end}").press("Space")
    assert status.inner_text().endswith("You win, 306p to 82p.")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        audit(page)


def test_starts_again_and_shuffles(visit, root):
    page = visit("posts/a/", root=root)
    coins = page.locator(".coins-row li")
    before = coins.all_inner_texts()
    page.get_by_role("button", name="Take right").click()
    assert page.locator(".coins dd").all_inner_texts() == ["2p", "200p"]
    page.get_by_role("button", name="Start again").press("Enter")
    assert page.locator(".coins dd").all_inner_texts() == ["0p", "0p"]
    page.get_by_label("Who starts").select_option("computer")
    assert page.locator(".coins .status").inner_text() == "The computer took £1. Your turn."
    page.evaluate("Math.random = () => 0")
    page.get_by_role("button", name="Shuffle").click()
    assert coins.all_inner_texts() == before[1:] + before[:1]


def test_is_complete_without_scripts(visit, root):
    figure = visit("posts/a/", root=root, java_script_enabled=False).locator(".coins")
    assert figure.locator("button:visible").count() == 0
    assert "wins, 306p to 82p" not in figure.inner_text()
    figure.get_by_text("Show perfect play").click()
    assert "wins, 306p to 82p" in figure.inner_text()


def tables(html):
    parts = BeautifulSoup(html, "html.parser").select("table, .coins-games + .caption")
    return ["".join(str(part).split()) for part in parts]


@pytest.mark.parametrize(("post", "window"), [("a", []), ("window", ["start=3", "limit=4"])])
def test_the_tables_and_downloads_follow_a_shuffle(visit, download, root, post, window):
    page = visit(f"posts/{post}/", root=root)
    for chance in (0.1, 0.35, 0.8):
        page.evaluate(f"Math.random = () => {chance}")
        page.get_by_role("button", name="Shuffle").click()
        row = page.eval_on_selector_all("[data-pence]", "all => all.map(e => e.dataset.pence)")
        run = ["run", "coins", f"row={','.join(row)}", *window]
        assert tables(page.content()) == tables(cli(*run, "--format=html").out)
    files = dict(download(link) for link in page.locator(".downloads a").all())
    stem = "-".join(["coins", *row[:12]])
    assert files[f"{stem}.txt"] == cli(*run).out
    assert files[f"{stem}.csv"] == for_spreadsheet(cli(*run, "--format=csv").out)
    assert json.loads(files[f"{stem}.json"]) == data(*run[1:])


def test_a_game_outlasts_a_reload_and_a_link_gives_only_its_row(visit, root):
    page = visit("posts/a/", root=root)
    page.get_by_role("button", name="Shuffle").click()
    fresh = page.inner_text(".coins")
    page.get_by_role("button", name="Take right").click()
    played = page.inner_text(".coins")
    page.reload()
    assert page.inner_text(".coins") == played != fresh
    assert visit("posts/a/?" + page.url.partition("?")[2], root).inner_text(".coins") == fresh


def test_a_damaged_link_says_so(visit, root):
    page = visit("posts/a/?coins.computer=play&coins.shuffle=x", root=root)
    assert page.inner_text(".coins .status") == "This link names no game. Start again."
    page.get_by_role("button", name="Start again").click()
    assert page.inner_text(".coins .status") == "Your turn."
