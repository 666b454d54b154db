"""A site written for commit 6fe8ba8 still builds, with the same addresses and puzzles.

Neither version-2/ nor version-2.json is ever edited. The JSON is what that release made of the
site, before and after its reveal, less the playground's runtime. browser/test_released.py opens
what its readers saved.
"""

import json

import pytest

from frozen import assert_addresses_stay, build_released

SEEDED = {
    "easy-1": "...97.526....2..9..5.6......98.1.45....2.4....41.8.37......3.8..8..6....763.59...",
    "medium-2": "..3.7..46..89...3.2..3....7..12......89...42......91..8....7..9.5...83..91..2.6..",
}


@pytest.fixture(scope="module", params=["2025-06-01", "2030-01-01"])
def built(request, tmp_path_factory):
    return build_released(2, request.param, tmp_path_factory.mktemp("released")), request.param


def test_urls_anchors_and_feed_ids_stay(built):
    assert_addresses_stay(built[0], 2, built[1])


def test_its_code_runs_and_its_solutions_wait(built):
    site, now = built
    page = site.page("2025/02/sums")
    outputs = [output.text.strip() for output in page.select(".prose .output")]
    assert outputs == ["3.08", "kept for later from the whole site"]
    assert page.select_one(".prose .value").text == "33.3%"
    assert len(page.select(".prose .answer")) == 2
    is_revealed = now == "2030-01-01"
    assert ("21 * dice" in page.text) == ("Two throws in three" in page.text) == is_revealed
    assert "one minute" in site.page("").text and "Back numbers" in site.page("archive").h1.text


def test_its_dice_and_seeds_mean_the_same(built):
    page = built[0].page("old/dice.html")
    assert [value.text for value in page.select(".prose > p .value")] == [
        "15869/1296",
        "12493/12500",
    ]
    dice = json.loads((built[0].output / "old/dice/downloads/dice.json").read_bytes())
    assert [outcome["chance"] for outcome in dice["outcomes"]] == ["1/4", "1/12", "2/3"]
    for slug, grid in SEEDED.items():
        data = built[0].output / f"galleries/sudoku/{slug}/downloads/sudoku.json"
        assert json.loads(data.read_bytes())["grid"] == grid
