"""The exhibit interface: blocks, inline values, galleries, `run` and a site's own."""

import json
import re
import shlex
from xml.etree import ElementTree

import pytest

from support import ROOT, cli, data, spawn

GALLERY = "content/galleries/g.md"


def own(site, code, template="{{ data }}"):
    site.write("content/exhibits/mine.py", code)
    site.write("templates/exhibits/mine.html", template)


@pytest.mark.slow
def test_every_exhibits_example_builds_with_its_downloads(site):
    examples = re.findall(r"```exhibit (\w+)\n(.*?)```", cli("exhibits").out, re.DOTALL)
    assert len(examples) == 29
    site.post("".join(f"```exhibit {name}\n{body}```\n" for name, body in examples * 2))
    assert site.build().err == ""
    ids = [element["id"] for element in site.page().select("[id]")]
    assert len(ids) == len(set(ids))
    for name, _ in examples:
        assert json.loads((site.output / f"posts/a/downloads/{name}.json").read_text())
    pictures = list(site.output.glob("posts/a/downloads/*.svg"))
    assert pictures and all(ElementTree.parse(p).getroot().tag.endswith("}svg") for p in pictures)


def test_a_block_its_download_and_run_agree(site):
    figure = site.render("```exhibit dice\nsides = 6\nmax = 8\n```").figure
    download = site.output / "posts/a" / figure.select_one(".downloads a")["href"]
    assert json.loads(download.read_text()) == data("dice", "max=8")
    assert (
        figure.table.text.split()
        == re.sub(
            "<[^>]*>",
            "",
            re.search("(?s)<table.*?</table>", cli("run", "dice", "max=8", "--format", "html").out)[
                0
            ],
        ).split()
    )


@pytest.mark.parametrize(
    ("request_", "shown"),
    [
        ("dyck.count n=10", "16796"),
        ("dyck.count n = 10 | number", "16,796"),
        ("dyck.words n=2", "0011, 0101"),
        ("dyck.words.-1 n=3", "010101"),
        ("dyck.count n=40", "2622127042276492108820"),
        ("dice.expected max=8", "9/4"),
        ("dice.expected max=8 | decimal", "2.25"),
        ("dice.rolls max=1,000,000", "8"),
        ('coins.first row=["£2", "1p", 5]', "201"),
        ("coins.first row=£2,1p,5", "201"),
    ],
)
def test_inline_values(site, request_, shown):
    assert site.render(f"It is `exhibit: {request_}`.").p.text == f"It is {shown}."


def test_an_inline_value_computes_no_other_field(site):
    own(site, 'def exhibit(): return {"cheap": "<i>", "dear": lambda: 1 / 0}')
    assert site.render("`exhibit: mine.cheap`").p.text == "<i>"


def test_data_is_exact_in_json_and_text_in_csv(site):
    own(
        site,
        """
        from fractions import Fraction
        def exhibit(word: str):
            return {"n": [2**53, 2**53 + 1], "f": Fraction(9, 4), "s": {"b", "a"}, "word": word}
        def csv(data):
            return [[data["word"], -1, "@x"]]
        """,
    )
    result = json.loads(site.run("run", "mine", "word=007", "--format", "json").out)
    assert result == {"n": [2**53, str(2**53 + 1)], "f": "9/4", "s": ["a", "b"], "word": "007"}
    assert site.run("run", "mine", "word==1+1", "--format", "csv").out == "'=1+1,-1,'@x\r\n"
    assert "no svg form" in site.run("run", "mine", "word=x", "--format", "svg").err


@pytest.mark.parametrize(
    ("code", "template", "said"),
    [
        ("def exhibit():\n    return {'x': 1 / 0}", "", "mine.py:2: error: ZeroDivisionError"),
        ("def exhibit():\n    return {'x': lambda: nope}", "", "mine.py:2: error: NameError"),
        ("x = 1\ndef exhibit(:", "", "mine.py:2: error: SyntaxError"),
        ("x = 1\nimport nope", "", "mine.py:2: error: ModuleNotFoundError"),
        ("def exhibit():\n    raise SystemExit(0)", "", "mine.py:2: error: SystemExit"),
        ("def other(): pass", "", 'mine.py:1: error: an exhibit needs a function named "exhibit"'),
        ("def exhibit(): return 4", "", "must return a dict"),
        ("def exhibit(): return {'x': object()}", "", "holds a object"),
        (
            "def exhibit(): return {'count': 1}",
            "a\n{{ cuont }}",
            "mine.html:2: error: 'cuont' is undefined; did",
        ),
    ],
)
@pytest.mark.slow
def test_a_fault_in_an_own_exhibit_is_reported_at_its_line(site, code, template, said):
    own(site, code, template)
    site.post("```exhibit mine\n```")
    assert said in site.errors()


@pytest.mark.slow
def test_the_manuals_walk_through(site):
    manual = (ROOT / "docs/extending.md").read_text("utf-8")
    files = re.findall(r"Save this as `(.+?)`:\n\n(`{3,})\w+\n(.*?)\n\2\n", manual, re.DOTALL)
    assert len(files) >= 4
    for name, _, content in files:
        site.write(name, content)
    commands = re.search(r"Then try it:\n\n```sh\n(.*?)```", manual, re.DOTALL)[1].splitlines()
    listed, ran, built = (spawn(*shlex.split(line)[1:], cwd=site.root) for line in commands)
    assert b"```exhibit hailstone\nn = 6" in listed.stdout
    assert json.loads(ran.stdout)["numbers"] == [6, 3, 10, 5, 16, 8, 4, 2, 1]
    assert (built.returncode, built.stderr) == (0, b"")
    assert "it takes 111 steps" in site.page("posts/hailstones").text
    assert "27 reaches 1 in 111 steps" in site.page("galleries/hailstones/from-27").text
    assert len(site.page("galleries/hailstones").select(".cards .thumb .caption")) == 10


def test_a_gallery_sweeps_every_combination_into_a_grid(site):
    site.write(
        GALLERY,
        """
        ---
        title: Dice tables
        exhibit: dice
        each:
          sides: [2, 6]
          max: [2..3, 100]
        item_slug: d{sides}-to-{max}
        item_title: 1 to {max} with a d{sides}
        ---
        """,
    )
    site.build()
    rows = site.page("galleries/g").select(".grid tbody tr")
    assert [[link["href"] for link in row.select("a")] for row in rows] == [
        [f"d{sides}-to-{top}/index.html" for sides in (2, 6)] for top in (2, 3, 100)
    ]
    assert all(cell.svg for row in rows for cell in row.select("td"))
    assert site.page("galleries/g/d6-to-100").h1.text == "1 to 100 with a d6"
    assert site.page("").select_one(".cards a")["href"] == "galleries/g/index.html"


@pytest.mark.parametrize(
    ("front", "line", "said"),
    [
        ("exhibit: dyk\neach: {n: [1..3]}", 3, 'did you mean "dyck"?'),
        ("exhibit: dice\neach:\n  max: [2..4]\n  sids: [6]", 6, 'did you mean "sides"?'),
        ("exhibit: dyck\neach: {n: [3..1]}", 4, "is empty"),
        ("exhibit: dyck\neach: {n: [1, 2]}\nitem_slug: same", 5, "two items have the slug"),
        ("exhibit: dyck\neach: {n: [1]}\nitem_slug: ../{n}", 5, "outside the output folder"),
        ("exhibit: dyck\neach: {n: [1]}\nitem_title: a {m}", 5, 'unknown swept key "m"'),
        ("exhibit: dice\neach: {max: [99999999]}", 4, "in 99999999: "),
        ("exhibit: dyck", 1, "no items"),
        ("each: {n: [1]}", 1, '"exhibit" is missing'),
    ],
)
def test_errors_in_a_gallery(site, front, line, said):
    site.write(GALLERY, f"---\ntitle: G\n{front}\n---\n")
    errors = site.errors()
    assert errors.startswith(f"{GALLERY}:{line}: error: ") and said in errors
    assert errors.count("\n") == 1


def test_a_csv_download_is_safe_in_a_spreadsheet(site):
    cells = ["£2", "00001111", 10**19, "1/6", 'a,007,"1"', 0, 123, "0.5"]
    site.write(
        "content/exhibits/cells.py", f"def exhibit(): return {{}}\ndef csv(_): return [{cells}]"
    )
    site.write("templates/exhibits/cells.html", "<p>Cells</p>")
    site.render("```exhibit cells\n```")
    rest = '"a,007,""1""",0,123,0.5\r\n'
    saved = (site.output / "posts/a/downloads/cells.csv").read_bytes().decode()
    assert saved == f'\ufeff£2,"=""00001111""","=""{10**19}""","=""1/6""",{rest}'
    assert site.run("run", "cells", "--format", "csv").out == f"£2,00001111,{10**19},1/6,{rest}"


@pytest.mark.parametrize("name", ["odds", "sudoku", "nonogram"])
@pytest.mark.slow
def test_an_own_exhibit_with_a_later_built_in_ones_name_has_none_of_its_templates(site, name):
    site.write(f"content/exhibits/{name}.py", "def exhibit(n: int): return {'n': n}")
    site.write("content/galleries/g.md", f"---\ntitle: G\nexhibit: {name}\neach: {{n: 7}}\n---")
    assert f"needs templates/exhibits/{name}.html" in site.errors()
    site.write(f"templates/exhibits/{name}.html", "Mine: {{ n }}")
    site.build()
    assert site.page("galleries/g").select_one(".thumb").text == "Mine: 7"
