"""A cell with a slider runs once for each value, and the page holds or links every frame."""

import json
import os
import re

import pytest
from bs4 import BeautifulSoup

from support import tree


def cell(code, options=""):
    return f"```python cell {options}\n{code}\n```\n"


def frames(slider):
    """The text of each frame."""
    parts = slider.select(".slider-frames > *")
    return [BeautifulSoup(part.decode_contents(), "html.parser").text.strip() for part in parts]


def test_each_frame_starts_from_the_cells_above_and_leaves_no_trace(site):
    prose = site.render(
        cell("import random\nrandom.seed(5)\nn, seen = 0, []\ndef twice(): return 2 * n")
        + cell("seen.append(n)\nmine = 1\nprint(seen)\ntwice()", 'slider="n=1..3"')
        + cell("print(p, random.random())", 'slider="p=0..1 step 0.5" hide')
        + cell(
            "import sys\nif word == 'b': sys.exit()\nprint(word)",
            """slider="word='<a>','b',1/4" """,
        )
        + cell("print(n, seen, 'mine' in globals(), random.random())")
        + "So `cell: n`."
    )
    first, second, third = prose.select(".slider")
    *_, chance = (last := prose.select(".output")[-1].text).split()
    if hasattr(os, "fork"):
        assert frames(first) == ["[1]\n2", "[2]\n4", "[3]\n6"] and last.startswith("0 [] False")
    assert frames(second) == [f"{p} {chance}" for p in (0.0, 0.5, 1.0)]
    assert frames(third) == ["<a>", "", "0.25"] and prose.select("p")[-1].text == "So 0."
    assert json.loads(third["data-values"]) == ["<a>", "b", "1/4"]
    assert third.select_one(".slider-value").text == "word = <a>"


def test_frames_read_an_open_file_alike_and_use_up_no_chance(site):
    site.write("content/posts/data.txt", "one\ntwo\n")
    shown = cell("print(file.readline().strip(), random.Random().random())", "SLIDER")
    body = cell("import random\nfile = open('data.txt')") + shown + shown.replace("SLIDER", "")
    prose = site.render(body.replace("SLIDER", 'slider="n=1..2"'))
    outputs = [*frames(prose.select_one(".slider")), prose.select(".output")[-1].text.strip()]
    assert len(outputs) == 3 and len(set(outputs)) == 1 and outputs[0].startswith("one 0.")


def test_large_frames_are_files_and_a_withheld_slider_has_none(site):
    big = "print(*(f'WORD{n}-{i}' for i in range(300)))"
    picture = "class P:\n def _repr_svg_(self): return f'<svg><text>WORD{n}</text></svg>'\nP()"
    sliders = cell(big, 'slider="n=1..20"') + cell(picture, 'slider="n=1..3"')
    body = f"{sliders.replace('WORD', 'open')}::: solution\n{sliders.replace('WORD', 'later')}:::"
    site.render(body, reveal="2099-01-01")
    files = tree(site.output / "posts/a")
    assert b"open1-299" in files["index.html"] and b"open2-299" not in files["index.html"]
    kinds = [path.split("/")[0] for path in files]
    assert (kinds.count("frames"), kinds.count("plots")) == (19, 3)
    assert not any(re.search(rb"later\d", content) for content in tree(site.output).values())
    site.build("--now", "2099-01-02")
    assert len(tree(site.output / "posts/a/frames")) == 38


@pytest.mark.slow
def test_mistakes_name_the_line_and_the_value(site):
    site.post(cell("x = 1\nx / (n - 2)", 'slider="n=0..3"'))
    site.post(cell("n", 'slider="n=1..1000000000"'), name="b")
    site.post(
        cell("1", 'slider="n=1,000, 2,000"')
        + cell("1", 'slider="n=1..2"')
        + '```python run slider="n=1..2"\n1\n```',
        name="c",
    )
    errors = site.errors()
    assert "a.md:7: error: with n = 2, the code failed with ZeroDivisionError" in errors
    assert "b.md:5: error: this slider has 1,000,000,000 values, past the limit of 200" in errors
    assert 'c.md:5: warning: slider="n=1,000, 2,000" is ignored; write slider="n=1..20"' in errors
    assert (
        'c.md:8: warning: every frame of this slider is the same; does the cell use "n"?' in errors
    )
    assert 'c.md:11: warning: the slider is ignored, since only a "python cell"' in errors
