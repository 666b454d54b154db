import json

import pytest

from support import tree

STARTER, TESTS, SOLUTION = "def f(n): ...", "assert f(1) == 2", "def f(n): return n + 1  # xyzzy"


def task(starter=STARTER, tests=TESTS, solution=SOLUTION, words=""):
    """With one line in each part, they are on lines 6, 8 and 10 of a post."""
    return (
        f"```python task {words}\n{starter}\n# --- tests\n{tests}\n# --- solution\n{solution}\n```"
    )


def test_a_task_is_two_listings_and_a_folded_solution(site):
    prose = site.render(task())
    assert [code.text.strip() for code in prose.select("pre code")] == [STARTER, TESTS, SOLUTION]
    assert prose.select_one("details.solution code").text.strip() == SOLUTION
    assert "A" in site.page("puzzles").main.text and not prose.select(".playground")


@pytest.mark.parametrize("reveal", ["2024-08-01", "2099-01-01"])
def test_its_solution_is_only_ever_in_its_own_fold(site, reveal):
    site.write("site.toml", 'title = "T"\nplayground = true\nbase_url = "https://example.org/"')
    site.post(task(), reveal=reveal)
    site.build()
    holders = [name for name, content in tree(site.output).items() if b"xyzzy" in content]
    assert holders == ["posts/a/index.html"] * (reveal < "2099")
    program = json.loads(site.page().select_one(".playground")["data-playground"])
    assert (program["code"], program["tests"]) == (STARTER, TESTS)
    assert "data-playground" not in (site.output / "feed.xml").read_text("utf-8")


def test_a_later_block_sees_no_file_that_the_solution_wrote(site):
    writer = task(solution=SOLUTION + "\nopen('x.txt', 'w').close()")
    prose = site.render(
        writer + "\n\n```python run\nimport os\nprint(os.path.exists('x.txt'))\n```"
    )
    assert prose.select_one(".output").text.strip() == "False"


@pytest.mark.parametrize(
    "tests",
    [
        "def test_it():\n    assert f(1) == 2",
        "def check(n):\n    assert f(n) == n + 1\ncheck(1)",
        "for n in range(3):\n    assert f(n) == n + 1",
        "import math\nprint('noise', end='')\nif f(1) != math.sqrt(4):\n    raise ValueError",
    ],
)
def test_the_forms_of_a_test(site, tests):
    site.render(task(tests=tests))


@pytest.mark.parametrize("starter", ["", "def f(n) return", "raise SystemExit", "f = ____"])
@pytest.mark.slow
def test_a_starter_may_be_broken(site, starter):
    site.write("site.toml", 'title = "T"\nplayground = true')
    assert site.render(task(starter)).select(".coding-task .playground")


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (task(solution="def f(n): return n"), 8, "the solution fails this test: it gives 1"),
        (task(solution="f = None"), 8, "the solution fails this test: TypeError"),
        (task(solution=""), 8, "NameError"),
        (task(solution="\nx = 1\n1 / 0"), 12, "the task failed with ZeroDivisionError"),
        (task(solution="def f(:"), 10, "not valid Python"),
        (task(tests="assert f(1) == 2\nassert ("), 9, "not valid Python"),
        (task(tests="import nothing_such\n" + TESTS), 8, "ModuleNotFoundError"),
        (task(tests="f(1) == 2"), 7, "this task has no tests"),
        (task(tests=TESTS + "\nclass T(unittest.TestCase): ..."), 9, "would not be run"),
        (task(starter=SOLUTION), 5, "the starter passes every test"),
        (task(starter="while True: pass", words="timeout=0.5"), 6, "in testing the starter"),
        (task(words="hide"), 5, "the reader must see it"),
        (task().replace("--- tests", "--- test"), 7, 'exactly as "# --- tests"'),
        (task().replace("--- solution", "--- soluton"), 9, 'exactly as "# --- solution"'),
        (task().replace("--- solution", "-- Solution"), 9, 'exactly as "# --- solution"'),
        (task().replace("--- solution", "solution"), 5, 'no line "# --- solution"'),
        (task(tests=TESTS + "\n# --- tests"), 9, "already has"),
        (task(solution="# --- solution"), 10, "already has"),
        (task(starter="# --- solution"), 6, "does not belong here"),
        (task(starter="# --- hint"), 6, "does not belong here"),
        (task().replace("python task", "ruby task"), 5, "only Python"),
    ],
)
@pytest.mark.slow
def test_a_faulty_task_is_an_error_at_its_line(site, source, line, message):
    site.post(source)
    errors = site.errors()
    assert errors.startswith(f"content/posts/a.md:{line}: error:") and message in errors


def test_a_task_that_lacks_its_word_does_not_show_its_solution_early(site):
    site.post(task().replace("python task", "python") + "\n::: solution\n:::", reveal="2099-01-01")
    assert 'a.md:6: error: this would show its solution early; write "python task"' in site.errors()
