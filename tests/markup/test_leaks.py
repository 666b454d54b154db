"""Each way in which a solution might get out. Whatever must stay hidden starts with "zq"."""

import json
import re

import pytest

from support import tree

LATER = {"reveal": "2099-01-01"}
PUZZLE = '[choices]\nx = ["zqa", "b"]\n[[clues]]\ntext = "Not b."\nrule = \'x != "b"\'\n'
LOGIC = '```exhibit logic\nfile = "p.toml"\n```\n'
SOLVED = "::: solution\nFour.\n:::\n"
FOLD = '{% from "markup/spoiler.html" import spoiler %}{% call spoiler("solution", "S") %}'


@pytest.fixture(autouse=True)
def with_a_feed(site):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    site.write("content/posts/p.toml", PUZZLE)


def leaks(site):
    files = tree(site.output).items()
    return {path for path, data in files if b"zq" in data + path.encode() and "fonts/" not in path}


def own_exhibit(site, inside, declared=()):
    code = f"SPOILERS = {declared}\ndef exhibit(): return {{'answer': 'zqa', 'why': 'zqb'}}"
    site.write("content/exhibits/own.py", code)
    site.write("templates/exhibits/own.html", f"Guess.{FOLD}{inside}{{% endcall %}}")


@pytest.mark.parametrize("front", [LATER, {}])
def test_a_definition_in_a_spoiler_serves_only_that_spoiler(site, front):
    for name in ("puzzle", "solved", "hinted"):
        site.write(f"content/posts/{name}.svg", "<svg/>")
    body = "![a][1]\n\n[1]: puzzle.svg\n::: hint\n![c][1]\n\n[1]: hinted.svg\n:::\n"
    prose = site.render(body + "::: solution\n![b][1]\n\n[1]: solved.svg\n:::", **front)
    expected = ["../puzzle.svg", "../hinted.svg"] + ["../solved.svg"] * (not front)
    assert [image["src"] for image in prose.select("img")] == expected


def test_a_link_that_only_a_solution_defines_is_text_with_a_warning(site):
    site.post("See [this].\n::: solution\n[this]: https://example.org/zq\n:::", **LATER)
    assert "a.md:6: warning: [this] is text here" in site.build().err
    assert leaks(site) == set()


@pytest.mark.parametrize("declared", [(), ("answer",)])
def test_an_exhibit_that_does_not_declare_all_its_solution(site, declared):
    own_exhibit(site, "{{ answer }} because {{ why }}", declared)
    site.write("templates/exhibits/own.svg", "<svg>{{ why }}</svg>")
    site.render("```exhibit own\n```", **LATER)
    assert leaks(site) == set()
    site.build("--now", "2099-01-01")
    assert [link.text for link in site.page().select("details .downloads a")] == ["JSON", "SVG"]


def test_what_an_exhibit_will_show_after_the_reveal_is_withheld_and_checked(site):
    own_exhibit(site, '{% if answer %}<img src="/zq.png">{% endif %}', ("answer", "why"))
    site.post("```exhibit own\n```", **LATER)
    assert 'own.html:1: error: dead link "/zq.png"' in site.errors()
    site.write("static/zq.png", "")
    site.build()
    assert leaks(site) == set()
    assert json.loads((site.output / "posts/a/downloads/own.json").read_text())["answer"] is None


@pytest.mark.parametrize("front", [LATER, {}])
def test_no_restyling_or_typed_mark_opens_a_fold(site, front):
    bare = "{% macro spoiler(kind, title) %}<div>{{ caller() }}</div>{% endmacro %}"
    site.write("templates/markup/spoiler.html", bare)
    own_exhibit(site, "<!--/spoiler--></div>{{ answer }}")
    body = "```exhibit own\n```\n::: solution\n<!--/spoiler--></details></div>\n\nzqafter\n:::"
    site.render(body, **front)
    assert leaks(site) == (set() if front else {"posts/a/index.html", "posts/a/downloads/own.json"})


def test_a_page_template_may_fold_a_solution_too(site):
    site.write("templates/post.html", f"{FOLD}{{{{ page.extra.answer }}}}{{% endcall %}}")
    site.post(SOLVED, extra="{answer: zq}", **LATER)
    site.build()
    assert leaks(site) == set()


SLIPS = [
    "## Solution\n\nzq",
    "### The solutions:\n\n#### First\n\n$$zq$$",
    "**Solution**\n\nzq",
    "### Solution to part two\n\nzq",
    "### Answers for parts II and III\n\nzq",
    "**Answer:** 42",
    "Solution: zq",
    "<h2>Solution</h2>\nzq",
    "<details><summary>Solution</summary>zq</details>",
    "<details><summary>Show the answer</summary>\n\nzq\n\n</details>",
    "!!! solution\n    zq",
    "> [!SOLUTION]\n> zq",
    "<details><summary>Spoiler</summary>zq</details>",
    "Solution: see below. It is zq.",
    "## Solution\n\nIt will be 42.",
]


@pytest.mark.parametrize("beside", [LOGIC, SOLVED])
def test_a_solution_that_the_reveal_would_not_hide(site, beside):
    for number, slip in enumerate(SLIPS):
        site.post(f"{slip}\n\n{beside}", f"p{number}", **LATER)
    said = site.errors()
    for number, slip in enumerate(SLIPS):
        assert f'p{number}.md:6: error: "reveal" would not hide this' in said, slip
    site.build("--now", "2099-01-01")


@pytest.mark.parametrize(
    "body",
    [
        f"Ask[^1].\n\n## Solution\n\n{SOLVED}\n[^1]: Note.",
        f"## Solution\n\n{LOGIC}\n## Notes\n\nText.",
        f"## Solutions by post\n\n{SOLVED}",
        f"## Answer\n\nType it here:\n\n```answer\naccept = '4'\n```\n{SOLVED}",
        f"## Solution\n\nIt will appear here on Friday.\n\n{SOLVED}",
        f"Answer: give it to 3 decimal places.\n\nSolution: see below.\n\n{SOLVED}",
        f"Solutions are due on Friday. Write `::: solution`.\n\n{SOLVED}",
    ],
)
def test_what_only_looks_like_an_open_solution_builds(site, body):
    site.post(body, **LATER)
    assert site.build().err == ""


@pytest.mark.parametrize("heading", ["## Solution to last week's", "# 2. Solutions, at last"])
def test_any_other_heading_that_starts_so_is_a_warning(site, heading):
    site.post(f"Text.\n\n{heading}\n\nSix.\n\n{SOLVED}", **LATER)
    assert "a.md:8: warning: this section is published before the reveal" in site.build().err
    assert site.build("--now", "2099-01-01").err == ""


def test_long_lines_that_look_like_titles_do_not_stall_the_check(site):
    lines = [f"Answer {'3 1 4 ' * 20_000}is pi", f"Solution {'- ' * 10**5}no!", f"{'. ' * 10**5}x"]
    site.post("\n\n".join([*lines, SOLVED]), **LATER)
    assert site.build().err == ""


@pytest.mark.parametrize(
    "fold",
    [
        "::: hint A title {reveal: 2030-01-01}\nzq\n:::",
        "::: solution reveal=2030-01-01\nzq\n:::",
        '```python reveal="2030-01-01"\nzq\n```',
    ],
)
def test_a_date_that_would_withhold_nothing_is_refused(site, fold):
    site.post(fold)
    assert re.search("a.md:5: error: .*(takes one date|a date of its own)", site.errors())
    site.render("::: solution The big reveal: part 2\nFour.\n:::")


@pytest.mark.parametrize("slip", ["reveal: 2099-01-01", "draft: true"])
@pytest.mark.parametrize("style", [">", "|-"])
def test_a_key_that_has_slipped_into_another_keys_text(site, slip, style):
    site.post(SOLVED, summary=f"{style}\n  A puzzle.\n  {slip}")
    assert 'a.md:6: error: this line is part of the text of "summary"' in site.errors()


@pytest.mark.parametrize("command", ["solve p.toml", "run logic file=p.toml", "run own"])
def test_a_visible_transcript_may_not_solve(site, command):
    own_exhibit(site, "{{ answer }}")
    transcript = f"```transcript\n$ puzzlesite dyck 1\n$ puzzlesite {command}\n```\n"
    site.post(transcript + SOLVED, **LATER)
    assert "a.md:8: error: this gives the solution away" in site.errors()
    site.render(f"::: solution\n{transcript}:::", **LATER)
    assert leaks(site) == set()


@pytest.mark.parametrize(
    ("body", "front"),
    [
        ("$\\exhibit{logic.solutions file=p.toml}$", {}),
        ("Text.", {"summary": '"`exhibit: logic.solutions file=p.toml`"'}),
    ],
)
def test_a_solution_may_not_be_a_visible_value(site, body, front):
    site.post(f"{body}\n{SOLVED}", **LATER, **front)
    assert "error: this gives the solution away" in site.errors()


@pytest.mark.parametrize("front", ["---\nreveal: 2099-01-01\n---", "+++\ndraft = true\n+++"])
def test_front_matter_below_the_heading(site, front):
    site.write("content/posts/2024-01-01-a.md", f"# A\n\n{front}\n\n{SOLVED}")
    assert "a.md:4: error: this does nothing here; front matter goes first" in site.errors()


def test_files_that_only_a_solution_loads_or_lists(site):
    for name in ("zq.js", "zq.css", "zq.py", "open.py", "open.js"):
        site.write(f"static/{name}", "# text")
    both = "<p data-script='open.js'></p>\n\n```source ../../static/open.py\n```\n"
    secret = (
        "<p data-script='zq.js' data-style='zq.css'></p>\n\n```source ../../static/zq.py\n```\n"
    )
    site.render(f"{both}::: solution\n{both}{secret}:::", **LATER)
    assert leaks(site) == set()
    assert {"open.py", "open.js"} < tree(site.output).keys()


def test_a_solutions_download_cannot_be_linked_early(site):
    site.post("[x](downloads/fib.json)\n::: solution\n```exhibit fib\nn = 3\n```\n:::", **LATER)
    assert 'a.md:6: error: dead link "downloads/fib.json"' in site.errors()


@pytest.mark.parametrize(
    "folded",
    [
        "<details><summary>Answer</summary>\n\n## zqa\n\nzqb\n\n</details>",
        "<details>\n<summary>Answer</summary>\n\nzqb</details>",
        "<details><summary>Answer</summary>zqb</details>",
    ],
)
def test_an_authors_own_fold_stays_out_of_summaries_search_and_the_feed(site, folded):
    site.render(f"{folded}\n\nOpen text.\n\n## A\n## B\n## C")
    assert leaks(site) == {"posts/a/index.html"}
    assert site.page().select_one("[name=description]")["content"] == "Open text."
    assert "zq" not in site.page().select_one(".toc").text


@pytest.mark.parametrize(
    ("inside", "said"),
    [
        ("[x](a.md#nope)", 'a.md:7: error: dead link "a.md#nope"'),
        ("[x](b.md#nope)", 'a.md:7: error: dead link "b.md#nope"'),
        ("[x](c.md#why)", 'a.md:7: error: dead link "c.md#why"'),
        ("[x](d.md#nope)", 'a.md:7: error: dead link "d.md#nope"'),
        ("<p data-script='js/gone.js'></p>", 'a.md:7: error: dead link "/js/gone.js"'),
        ("[x](b.md#why) [y](d.md#why)", None),
    ],
)
def test_a_solutions_links_are_checked_as_of_its_reveal(site, inside, said):
    why = "::: solution\n## Why\n:::"
    site.post(why, name="b", reveal="2098-01-01")
    site.post(why, name="c", reveal="2100-01-01")
    site.post("## Why", name="d", date="2098-01-01")
    site.post(f"::: solution\n{inside}\n:::", **LATER)
    if said:
        assert said in site.errors()
    else:
        assert site.build().err == site.build("--now", "2099-01-01").err == ""


def test_a_logic_figures_downloads_are_inside_its_fold(site):
    prose = site.render(LOGIC)
    assert (
        len(prose.select("a[download]")) == len(prose.select("details.solution a[download]")) == 3
    )
    assert "logic.json" not in (site.output / "feed.xml").read_text()


def test_a_solution_is_numbered_after_all_that_is_visible(site):
    part = "## Why\n\nSee[^N].\n\n\\begin{equation}x\\end{equation}\n\n[^N]: N\n"
    solution, hint, rest = (part.replace("N", name) for name in ("s", "h", "r"))
    prose = site.render(f"::: solution\n{solution}:::\n::: hint\n{hint}:::\n{rest}")
    assert [heading["id"] for heading in prose.select("h2")] == ["why-2", "why", "why-1"]
    assert [link.text for link in prose.select("sup a")] == ["3", "2", "1"]
    assert [tag.text for tag in prose.select("mtext")] == ["(3)", "(1)", "(2)"]


def test_a_heading_in_the_sites_language_counts_too(site):
    site.write("site.toml", 'title = "T"\nlanguage = "de"')
    site.post(f"## Lösung\n\nzq\n\n{SOLVED}", **LATER)
    assert 'a.md:6: error: "reveal" would not hide this' in site.errors()


def test_a_hint_that_is_titled_as_the_solution_is_a_warning(site):
    site.post(f"::: hint Solution\nFour.\n:::\n{SOLVED}", **LATER)
    assert "a.md:6: warning: a hint is published" in site.build().err


def test_a_static_page_that_only_a_solution_links(site):
    site.write("static/zq/index.html", "Four.")
    site.render("::: solution\n[Why](/zq/)\n:::", **LATER)
    assert leaks(site) == set()
    site.render("[Why](/zq/)\n::: solution\n[Why](/zq/)\n:::", **LATER)
    assert "zq/index.html" in leaks(site)


@pytest.mark.parametrize("name", ["a", "b"])
def test_a_withheld_posts_source_cannot_be_listed(site, name):
    site.post(SOLVED, name="b", **LATER)
    site.post(f"```source {name}.md\n```\n{SOLVED}", **LATER)
    assert f"a.md:6: error: this would show content/posts/{name}.md" in site.errors()
    site.build("--now", "2099-01-01")


def test_hiding_a_file_that_is_published_is_a_warning(site):
    site.write("content/posts/b/s.py", "print(4)")
    site.post("```source s.py run hide\n```", name="b/index")
    assert 'index.md:5: warning: "hide" does not stop s.py' in site.build().err
