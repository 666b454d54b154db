"""Which listings get a Run button, and which files go with them."""

import base64
import json

import pytest

from generator.playground import runtime

from support import cli, need, tree

LATER = {"reveal": "2099-01-01"}
SOLUTION = "\n\n::: solution\n[It](secret.py)\n:::"


@pytest.fixture
def site(site):
    site.write("site.toml", 'title = "T"\nplayground = true')
    return site


def programs(site, body, name="a/index", **front):
    site.post(body, name, **front)
    site.build()
    return [json.loads(e["data-playground"]) for e in site.page().select("[data-playground]")]


def fenced(*codes, words="python"):
    return "\n\n".join(f"```{words}\n{code}\n```" for code in codes)


def sent(site):
    """The files that go to the browser with the post."""
    need(runtime.location().exists() or cli("runtime").status == 0, "Pyodide", "install npm")
    (script,) = site.output.glob("js/python/files-*.js")
    files = json.loads(script.read_text().removeprefix("Python.receive(").removesuffix(");\n"))
    return {name: base64.b64decode(content).decode() for name, content in files.items()}


def test_only_what_can_run_gets_a_button(site):
    site.write("content/posts/a/good.py", "from pack import part")
    site.write("content/posts/a/pack/__init__.py", "from . import part")
    site.write("content/posts/a/pack/part.py", "import math")
    site.write("content/posts/a/heavy.py", "def f():\n    import numpy")
    site.write("content/posts/a/data.txt", "1")
    site.write("content/posts/a/film.mp4", "1")
    site.write("content/posts/outside.txt", "1")
    able = [
        "import itertools, os.path\nfrom urllib.parse import quote",
        "from generator.puzzles import dice, logic\nimport generator.puzzles.dyck",
        "import generator.puzzles.sudoku_maker\nfrom generator.puzzles import nonogram",
        "import good",
        "print(open('data.txt').read(), 'a.b', '...', '1/2')",
        "open('new.txt', 'w').write('')\nopen('new.txt')",
        "from math import *\nprint(pi)",
        "def f():\n    global n\n    n = [k for k in range(3)]\nprint(n, __name__)",
        "class A:\n    x: int\n    def f(self): return super().f()",
    ]
    unable = [
        "import numpy",
        "import tkinter",
        "from multiprocessing import Pool",
        "from urllib import request",
        "import generator.build",
        "from generator.puzzles import solver",
        "from generator.puzzles.sat import two_models",
        "import heavy",
        "open('../outside.txt')",
        "open('film.mp4', 'rb')",
        "open('absent.txt')",
        "words = '/usr/share/dict/words'",
        "input()",
        "import sys\nsys.stdin.read()",
        "print(total)",
        "return 1",
        ">>> 1 + 1",
        "",
    ]
    body = fenced(*able, *unable) + "\n\n" + fenced("print(1)", words="ruby")
    assert [program["code"] for program in programs(site, body)] == able


def test_no_cell_runs_after_one_that_cannot(site):
    cells = fenced("a = 1", "a + 1", words="python cell")
    for stop in (
        fenced("xyzzy = 2", words="python cell hide"),
        fenced("import z3", words="py cell"),
    ):
        found = programs(site, f"{cells}\n\n{stop}\n\n{cells}")
        assert [program["cell"] for program in found] == [1, 2]
        assert not any(b"xyzzy" in content for content in tree(site.output).values())


def test_a_cell_with_a_slider_has_no_button_and_stops_none(site):
    slider = fenced("a = n", words='python cell slider="n=1..2"')
    body = "\n\n".join([fenced("a = 1", words="python cell"), slider, fenced("a", words="py cell")])
    assert [(each["cell"], each["code"]) for each in programs(site, body)] == [
        (1, "a = 1"),
        (2, "a"),
    ]


def test_before_a_reveal_only_linked_files_are_sent(site):
    site.write("content/posts/a/open.py", "N = 1")
    site.write("content/posts/a/secret.py", "N = 'xyzzy'\ndef f(): return N")
    body = "[Open](open.py)\n\n" + fenced("import open", "import secret", "print('secret.py')")
    body += "\n\n```source secret.py:f\n```\n\n```source secret.py:f run\n```" + SOLUTION
    assert [program["code"] for program in programs(site, body, **LATER)] == ["import open"]
    assert sent(site) == {"open.py": "N = 1"}
    assert not any(b"xyzzy" in content for content in tree(site.output).values())
    assert len(programs(site, body)) == 5 and sent(site).keys() == {"open.py", "secret.py"}


def test_a_post_with_no_folder_sends_only_what_it_links(site):
    site.write("content/posts/one.py", "1")
    site.write("content/posts/two.py", "2")
    found = programs(site, "[One](one.py)\n\n" + fenced("import one", "import two"), "a")
    assert len(found) == 1 and sent(site) == {"one.py": "1"}


def test_a_file_that_another_post_withholds_is_not_sent(site):
    site.write("content/posts/a/secret.py", "1")
    site.post(SOLUTION.replace("secret.py", "a/secret.py"), "b", **LATER)
    programs(site, fenced("1"))
    assert sent(site) == {}


def test_a_change_to_a_file_beside_the_post_is_seen(site):
    assert not programs(site, fenced("import helper"))
    for code, count in [("A = 1", 1), ("import numpy", 0), ("A = 2", 1)]:
        site.write("content/posts/a/helper.py", code)
        assert len(programs(site, fenced("import helper"))) == count
    assert sent(site) == {"helper.py": "A = 2"}


@pytest.mark.parametrize("template", ["<pre>{{ code | safe }}</pre>", "<p>{{ code | safe }}</p>"])
def test_the_controls_follow_the_code_in_a_replaced_template(site, template):
    site.write("templates/markup/listing.html", template)
    programs(site, fenced("print(1)"))
    assert site.page().select_one(".playground").find_previous_sibling().text == "print(1)"


def test_a_script_keeps_its_arguments_and_the_last_value_gets_no_button(site):
    script = fenced("import sys\nprint(sys.argv[1:])", words="python run args=\"1 'a b'\"")
    cells = fenced("7", "_ + 1", words="python cell")
    run, cell = programs(site, f"{script}\n\n{cells}")
    assert "argv[1:] = ['1', 'a b']" in run["prelude"] and cell["cell"] == 1
    loops = fenced("for _ in 'ab': print(_)", "[0 for _ in 'ab'], _", words="python cell")
    assert len(programs(site, loops)) == 2
