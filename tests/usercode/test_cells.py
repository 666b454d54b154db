"""Cells share their names, and show text, tables, formulas and plots, with the real libraries."""

import pytest

from support import tree

LATER = {"reveal": "2099-01-01"}
PLOT = "import matplotlib.pyplot as plt\nplt.title('Rolls')\nplt.plot([1, 3, 2])"


def cell(code, options=""):
    return f"```python cell {options}\n{code}\n```\n\n"


def test_cells_share_names_and_values_are_taken_at_their_place(site):
    prose = site.render(
        cell("from fractions import Fraction\np = Fraction(25, 108)\nprint('first')\np * 1296")
        + "So `cell: p`, `cell: p | percent`, `cell: 1 | 2` and $p = \\cell{p}$.\n\n"
        + cell("p += 1\np;", "hide")
        + "| `cell: {1} \\| {2}` | $\\cell{p | decimal}$ |\n|---|---|\n\n"
        + "```python run\nprint('p' in globals())\n```",
        title="'Over `cell: p`'",
    )
    assert [out.text for out in prose.select(".output")] == ["first\nFraction(300, 1)\n", "False\n"]
    assert prose.p.text == "So 25/108, 23.1%, 3 and p=25108." and prose.mfrac
    assert [heading.text for heading in prose.select("th")] == ["1, 2", "1.23"]
    assert site.page().h1.text == "Over 133/108"
    assert not any(
        b"+=" in content for path, content in tree(site.output).items() if "posts/" in path
    )


def test_a_value_in_a_post_with_no_cell_is_text(site):
    assert site.render("A `cell: p` in prose.").code.text == "cell: p"


@pytest.mark.slow
def test_tables_formulas_and_numpy(site):
    site.post(
        cell("import pandas\npandas.DataFrame({'cost': ['<$5', '$6']})")
        + cell("import sympy\nx = sympy.sqrt(2) / 2\nx")
        + cell("class M:\n    def _repr_markdown_(self): return '*Hi* $x^2$'\ndisplay(M())\nM()")
        + cell("import numpy as np\nobject()")
        + "So `cell: np.arange(3)`, `cell: np.float64(0.5) | percent`, `cell: x` and $\\cell{x}$."
    )
    assert site.build().err == ""
    prose = site.page().select_one(".prose")
    assert [td.text for td in prose.select(".dataframe tbody td")] == ["<$5", "$6"]
    assert not prose.style and len(prose.select("msqrt")) == 2
    assert [em.text for em in prose.select(".result em")] == ["Hi", "Hi"]
    assert prose.select(".output")[-1].text == "<object object>\n"
    assert prose.select("p")[-1].text.startswith("So 0, 1, 2, 50%, sqrt(2)/2 and")


@pytest.mark.slow
def test_plots_are_pictures_with_the_same_bytes_every_time(site):
    scatter = (
        "import numpy as np\nplt.scatter(*np.random.rand(2, 5000))\nplt.show()\nprint('after')"
    )
    site.post(
        cell(PLOT)
        + cell(scatter, 'hide alt="Dots" caption="Five *thousand*"')
        + f"```python run\n{PLOT}\n```"
    )
    assert site.build().err == ""
    first, prose = tree(site.output), site.page().select_one(".prose")
    images = prose.select("img")
    assert [(i["alt"], i["src"][-3:]) for i in images] == [
        ("Rolls", "svg"),
        ("Dots", "png"),
        ("Rolls", "svg"),
    ]
    assert all(int(image["width"]) > int(image["height"]) > 100 for image in images)
    assert [out.text for out in prose.select(".output")] == ["after\n"]
    assert prose.select_one(".picture figcaption em") and "scatter" not in prose.text
    site.build("--clean")
    assert tree(site.output) == first


def test_a_solutions_plot_and_values_are_withheld(site):
    site.render(
        cell("xs = [1, 2, 3]")
        + "::: solution\nIt is `cell: xs.pop()`.\n:::\n\nStill `cell: len(xs)`.\n\n"
        + f"::: solution\n{cell(PLOT)}:::",
        **LATER,
    )
    assert site.page().select_one(".value").text == "3"
    assert not [path for path in tree(site.output) if "plots/" in path]


@pytest.mark.parametrize("after", [cell("1"), "`cell: x`", "$\\cell{x}$"])
def test_nothing_visible_may_follow_a_withheld_cell(site, after):
    site.post(f"::: solution\n{cell('x = 4')}:::\n{after}", **LATER)
    assert "a.md:12: error: this could give away the cell on line 7" in site.errors()
    site.build("--now", "2099-01-01")


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        (cell("def f():\n    1 / 0") + cell("f()"), 7, "ZeroDivisionError"),
        (cell("x = 1") + cell("y = 2\nx +"), 11, "SyntaxError"),
        (cell("x = 1") + "Text\n`cell: y`", 10, "NameError"),
        ("`cell: x`\n" + cell("x = 1"), 5, "NameError"),
        (cell("import nonesuch"), 6, "-m pip install nonesuch"),
        (cell("1") + cell("while True: pass", "timeout=1"), 9, "limit of 1 second"),
        (cell("exit()") + cell("1"), 5, "stops Python"),
        ("$\\cell{x}$", 5, 'no "python cell" block'),
    ],
)
@pytest.mark.slow
def test_an_error_points_at_its_line(site, body, line, said):
    site.post(body)
    (error,) = site.errors().splitlines()
    assert error.startswith(f"content/posts/a.md:{line}: error: ") and said in error


def test_editing_prose_runs_no_code(site, tmp_path):
    log = tmp_path / "log"
    count = f"open({str(log)!r}, 'a').write('x');"
    code = cell(count) + f"```python run\n{count}\n```\n```bash run\nprintf x >>{log}\n```\n"
    site.render(f"{code}`cell: 1`")
    site.post(name="b")
    site.render(f"More.\n\n{code}Then `cell: 1`, and `cell: 1` again.")
    assert log.read_text() == "xxx"


def test_a_value_that_calls_something_is_worked_out_each_time(site):
    prose = site.render(
        cell("xs = [1, 2, 3]") + "`cell: xs` `cell: xs.pop()` `cell: xs.pop()` `cell: xs`"
    )
    assert prose.select("p")[-1].text == "1, 2, 3 3 2 1"


def test_a_small_chance_is_not_shown_as_none(site):
    asked = ("p | percent", "1 - p | percent", "p | decimal", ".1 * 3 / .3 | decimal")
    values = " ".join(f"`cell: {each}`" for each in asked)
    prose = site.render(cell("p = 1 / 6**6") + values)
    assert prose.select("p")[-1].text == "0.0021% 99.9979% 0.000021 1"


@pytest.mark.parametrize(
    ("value", "said"),
    [("print(p)", '"print(p)" is None'), ("p | precent", 'did you mean "| percent"?')],
)
def test_a_slip_in_a_value(site, value, said):
    site.post(cell("p = 1") + f"So `cell: {value}`.")
    assert said in site.errors()


def test_the_last_value_and_await_work_as_in_a_notebook(site):
    prose = site.render(
        cell("import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 21))\nawait task")
        + cell("x = 0")
        + cell("_ + await task")
        + cell("for _ in 'a': pass\n1")
        + cell("_")
    )
    assert [out.text.strip() for out in prose.select(".output")] == ["21", "42", "1", "'a'"]


@pytest.mark.slow
def test_an_animation_that_would_stand_still_points_to_the_slider(site):
    moving = "from matplotlib.animation import FuncAnimation\nFuncAnimation(plt.gcf(), id, 2)"
    site.post(cell(f"{PLOT}\n{moving}"))
    assert "a.md:5: warning: this animation is shown as a still picture" in site.build().err


def test_the_streams_of_a_block_are_files(site):
    code = "import sys\nsys.stdin.seek(0)\nprint('é')\nprint(sys.stdout.tell())"
    assert site.render(cell(code)).select_one(".output").text.split()[0] == "é"
