"""Marker words are planted in each kind of spoiler, and all of build/ is searched for them."""

import json
import re
from hashlib import sha256

import feedparser
import pytest

from support import tree

BODY = """
::: hint zqhinttitle
zqhint

## zqhintheading
:::

Open text.

```answer
accept = ["zqanswer"]
[nudges]
zqguess = "zqnudge"
```

::: solution zqtitle
zqsolution[^1] ![zqalt](zqpicture.svg) [data](/zqstatic.txt) ![shared](shared.svg)

## zqheading

```source zqsource.py
```

```python run
print("zq" + "output", open("zqdata.txt").read())
```

```exhibit cistercian
numbers = [7351]
```

> ::: hint
> zqnested
> :::
:::

## One
## Two
## Three

![shared](shared.svg)

[^1]: zqfootnote
"""
IN_HINT = ["zqhint", "zqhintheading", "zqhinttitle", "zqnudge"]
IN_SOLUTION = ["zqtitle", "zqsolution", "zqalt", "zqheading", "zqsource", "zqoutput", "zqdata"]
IN_SOLUTION += ["zqnested", "zqfootnote"]
PAGE = "posts/a/index.html"
RACE = """
```exhibit logic
[choices]
x = [7350, 7351]
[[clues]]
text = "It is odd."
rule = "x % 2 == 1"
```
"""


@pytest.fixture
def puzzle(site):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    front = "---\ntitle: A\ndate: 2024-01-01\nreveal: 2027-01-08\n---"
    site.write("content/posts/a/index.md", front + BODY)
    for name in ("zqpicture.svg", "shared.svg", "zqsource.py", "zqdata.txt"):
        site.write(f"content/posts/a/{name}", f"# {name}")
    site.write("static/zqstatic.txt", "zqstatic")
    return site


def holders(site, word):
    return {p for p, content in tree(site.output).items() if word.encode() in content + p.encode()}


def test_before_the_reveal_no_file_holds_the_solution(puzzle):
    puzzle.build("--now", "2027-01-08")
    puzzle.build("--now", "2027-01-07 23:59")
    for word in [*IN_SOLUTION, "zqpicture", "zqstatic", "7351", "zqanswer", "zqguess"]:
        assert holders(puzzle, word) == set(), word
    for word in IN_HINT:
        assert holders(puzzle, word) == {PAGE}, word
    assert (puzzle.output / "posts/a/shared.svg").exists()
    assert puzzle.page().select_one(".withheld").text == "The solution appears on 8 January 2027."


def test_after_the_reveal_only_the_folded_page_holds_it(puzzle):
    puzzle.build("--now", "2027-01-08")
    for word in IN_HINT + IN_SOLUTION:
        assert {p for p in holders(puzzle, word) if "/zq" not in p and p[0] != "."} == {PAGE}, word
    assert holders(puzzle, "zqanswer") == set()
    page = puzzle.page()
    assert page.select_one("[name=description]")["content"] == "Open text."
    assert not page.select("details[open]")
    for folded in page.select("details, .answer"):
        folded.extract()
    assert "zq" not in str(page)


def test_a_reveal_moves_the_feeds_updated_time(puzzle):
    updated = []
    for now in ("2027-01-01", "2027-02-01"):
        puzzle.build("--now", now)
        updated.append(feedparser.parse(tree(puzzle.output)["feed.xml"]).entries[0].updated)
    assert updated == ["2024-01-01T00:00:00+00:00", "2027-01-08T00:00:00+00:00"]


def test_a_replaced_template_cannot_let_a_solution_out(puzzle):
    puzzle.write(
        "templates/markup/spoiler.html",
        "{% macro spoiler(kind, title) %}{{ caller() }}{% endmacro %}",
    )
    puzzle.build("--now", "2027-01-01")
    assert holders(puzzle, "zqsolution") == set()


def test_a_logic_puzzles_solution_is_a_spoiler(site):
    site.post(RACE, reveal="2027-01-08")
    download = site.output / "posts/a/downloads/logic.json"
    site.build("--now", "2027-01-08")
    assert json.loads(download.read_text())["solutions"] == [{"x": 7351}]
    assert "7351" in site.page().select_one("details.solution").text
    site.build("--now", "2027-01-01")
    assert json.loads(download.read_text())["solutions"] is None
    assert site.page().select_one("details.solution") is None


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("`exhibit: logic.solutions file=p.toml`", "a.md:6: error: this gives the solution away"),
        ("::: solution\n[x](gone.md)\n:::", "a.md:7: error: dead link"),
        ("::: solution\n[x](#nope)\n:::", 'a.md:7: error: dead link "#nope"'),
        (
            "<details>\n<summary>Solution</summary>\n4</details>",
            'a.md:7: error: "reveal" would not',
        ),
        ("!!! solution\n    4", 'a.md:6: error: "reveal" would not'),
        ("Try. ::: solution 4 :::", 'a.md:6: error: "reveal" would not'),
        ("::: solution\n$\\nope$\n:::", "a.md:7: error: in the maths"),
        ("[x](#why)\n::: solution\n## Why\n:::", 'a.md:6: error: dead link "#why"'),
        ("See[^1]\n::: solution\n[^1]: It is 4.\n:::", "a.md:6: error: the text of [^1] is inside"),
    ],
)
def test_a_withheld_solution_is_still_checked(site, body, said):
    site.write("content/posts/p.toml", RACE.replace("```exhibit logic", "").replace("```", ""))
    site.post(body, reveal="2099-01-01")
    assert said in site.errors()


def test_a_withheld_solution_may_link_what_will_exist_by_then(site):
    site.post("::: solution\n## Why\n[x](a.md#why) [y](#why) [z](b.md)\n:::", reveal="2099-01-01")
    site.post(name="b", date="2098-01-01")
    assert site.build().err == site.build("--now", "2099-01-01").err == ""


@pytest.mark.parametrize("front", [{"draft": "true"}, {"date": "2098-01-01"}])
def test_an_unpublished_posts_solution_keeps_its_static_files(site, front):
    site.write("static/zq.txt", "zqstatic")
    site.post("::: solution\n[x](/zq.txt)\n:::", reveal="2099-01-01", **front)
    site.build()
    assert holders(site, "zqstatic") == set()


def test_a_footnote_may_serve_several_spoilers(site):
    body = (
        "A[^1]\n::: solution\nB[^2][^3]\n:::\n::: hint\nC[^2]\n:::\n[^1]: D[^3]\n[^2]: E\n[^3]: F"
    )
    prose = site.render(body, reveal="2099-01-01")
    assert [note.p.text for note in prose.select(".footnotes li")] == ["E", "D2", "F"]
    assert prose.select_one(".hint .footnotes p").text == "E"


def test_the_answer_box_ships_salted_hashes(site):
    box = site.render('```answer\nexhibit = "dyck.count n=10"\naccept = "Forty Two"\n```').div
    expected = {sha256(f"a:{answer}".encode()).hexdigest() for answer in ("16796", "fortytwo")}
    assert set(json.loads(box["data-check"])["accept"]) == expected


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('label = "x"\nvalue = "2 +"', 'a.md:7: error: cannot work out "2 +"'),
        ('value = "1/0"', "divides by zero"),
        ('value = "9^9^9"', "too large"),
        ('value = "sqrt(-1)"', "negative number"),
        ('cell = "p"', 'no "python cell" block'),
        ("accept = 1\ndigits = 99", "from 1 to 15"),
        ('accept = 1\n[nudges]\nunits = ["p"]', 'move "units" above'),
    ],
)
def test_a_wrong_answer_box(site, keys, said):
    site.post(f"```answer\n{keys}\n```")
    assert said in site.errors()


def test_a_box_tells_nothing_but_hashes_of_what_a_solution_computed(site):
    pages = set()
    for answer in ("4", "1 / 3", "'Lena'"):
        solution = f"::: solution\n```python cell\np = {answer}\n```\n:::"
        prose = site.render(f'```answer\ncell = "p"\n```\n{solution}', reveal="2099-01-01")
        pages.add(re.sub("[0-9a-f]{64}", "#", str(prose)))
    assert len(pages) == 1


def test_a_nudge_may_be_computed(site):
    nudges = '[nudges]\n"exhibit: dyck.count n=4" = "A"\n"cell: n + 1" = "B"'
    prose = site.render(f"```answer\naccept = 1\n{nudges}\n```\n```python cell\nn = 2\n```")
    expected = {sha256(f"a:{n}".encode()).hexdigest(): said for n, said in [(14, "A"), (3, "B")]}
    assert json.loads(prose.select_one(".answer")["data-check"])["nudges"] == expected
