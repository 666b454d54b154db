"""The manual's own genre, and its examples of the built-in ones."""

import json
import re

import pytest

from generator.pencil import kit, registry

from support import ROOT

GENRES, PENCIL = ((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("genres", "pencil"))
MODULE = re.search(r"(?s)```python\n(.*?)```", GENRES)[1]
POST = "\n".join(re.findall(r"(?s)````markdown\n(.*?)````", GENRES + PENCIL))


def test_the_manuals_genre_is_proved_graded_hinted_and_drawn(site):
    site.write("content/exhibits/norinori.py", MODULE)
    prose = site.render(POST)
    data = json.loads((site.output / "posts/a/downloads/norinori.json").read_text("utf-8"))
    assert data["solution"] == [*["# . # . #"] * 2, ". . . . .", *["# . # . #"] * 2]
    assert data["level"] == "medium"
    assert any("This region needs every cell" in step["text"] for step in data["steps"])
    assert data["example"] and "Shade two cells in each region." in prose.text
    assert prose.select(".norinori svg") and prose.select(".slitherlink svg")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"rules":', '"rule":', 'needs WORDS = {"rules": "..."}'),
        ("have two shaded", "have {two} shaded", 'WORDS["region_rule"] has no value for {two}'),
        ('"region_full"', '"region_ful"', 'unknown case "ful"; did you mean "full"?'),
        ('"region", cells', '"region", [(0, 1)]', 'norinori.py:24: error: ValueError: (0, 1) in'),
        ("Shading(board.cells", "Shading(board.cells, 'circle'", 'unknown look "circle"'),
        ("Shading(board.cells", "Shading(board.cells, given={(1, 1): '1'}", "with 0 to 1"),
        ("draw.grid(board", "draw.grid(board, 'dotted'", 'unknown style "dotted"'),
        ("return Puzzle", "Puzzle", "puzzle() must return a Puzzle, not NoneType"),
        ('"A B B C"]', '"A A B C"]', "EXAMPLE must have exactly one solution"),
        ("rules = [", "from generator.pencil.kit import Distinct; rules = [Distinct('', [])] + [",
         "Distinct is no rule for Shading"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_genre_is_explained(site, old, new, message):
    site.write("content/exhibits/norinori.py", MODULE.replace(old, new))
    site.post(POST)
    assert message in site.errors()


def test_given_shading_is_drawn_in_the_blank_grid(site):
    given = "Shading(board.cells, given={(1, 1): 1, (1, 3): 0}"
    module = re.sub("EXAMPLE = .*", "", MODULE).replace("Shading(board.cells", given)
    site.write("content/exhibits/norinori.py", module)
    blank = site.render(POST).select_one(".norinori svg")
    assert [(dot["cx"], dot["cy"]) for dot in blank.select("circle")] == [("60", "20")]
    assert blank.select('path[d="M0 0h40v40h-40z"]')


def test_the_manual_names_each_genre_and_all_that_is_public():
    assert [name for name in registry.GENRES if f"| `{name}` |" not in PENCIL] == []
    code = set(re.findall(r"\w+", " ".join(re.findall("`+(.+?)`+", GENRES, re.S))))
    assert set(kit.__all__) - code == set()
