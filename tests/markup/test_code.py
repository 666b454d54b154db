"""Code in posts: call-outs, source listings, transcripts and `python run`."""

import ast
import importlib
import inspect
import re
import sys
import types
from unittest import mock

import pytest

from generator.puzzles import dyck

from support import ROOT, cli


def links(prose):
    """Each call-out's label, and where its target is: in the code or in a note."""
    found = []
    for link in prose.select(".callout"):
        target = prose.find(id=link["href"][1:])
        assert target.text == link.text
        found.append((link.text, "code" if target.find_parent("pre") else "note"))
    return found


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("python", "x = 1  # [3a]"),
        ("c", "x = 1; // [3a]"),
        ("css", "a {} /* [3a] */"),
        ("html", "<p> <!-- [3a] -->"),
        ("sql", "SELECT 1 -- [3a]"),
        ("scheme", "(f x) ; [3a]"),
        ("tex", "x % [3a]"),
        ("ocaml", "let x = 1 (* [3a] *)"),
        ("fortran", "x = 1 ! [3a]"),
        ("", "anything # [3a]"),
    ],
)
def test_callouts_link_both_ways_in_any_comment_style(site, language, line):
    prose = site.render(f"```{language}\n{line}\n```\n\n[3a] A note.")
    assert links(prose) == [("3a", "note"), ("3a", "code")]
    prose.pre.a.extract()
    assert line.startswith(prose.pre.text.rstrip()) and "3a" not in prose.pre.text


def test_markers_repeat_and_are_mentioned(site):
    prose = site.render(
        "```python\na  # [1]\nb  # [2]\nc  # [1]\nd = '%s' % [7]\n```\n\nAside [1].\n\n"
        "[1] See [2], not [9], `[2]` or a[2].\n\n## Next\n\n[5] No note."
    )
    in_code, in_note = [("1", "note"), ("2", "note"), ("1", "note")], [("1", "code"), ("2", "code")]
    assert links(prose) == in_code + in_note
    assert all(text in prose.text for text in ("Aside [1]", "not [9]", "a[2]", "[5] No", "% [7]"))


def test_a_listing_without_notes_is_left_alone(site):
    assert site.render("```python\nx  # [1]\n```\n\nSee [1].").pre.text == "x  # [1]\n"


def test_unmatched_markers_and_notes_are_errors(site):
    site.post("```python\na  # [1]\nb  # [2]\n```\n\n[1] Yes.\n\n[3] No.")
    first, second = site.errors().splitlines()
    assert "a.md:7: error: the marker [2] has no note" in first
    assert "a.md:12: error: the note [3] has no marker" in second


def test_code_is_highlighted_and_stays_text(site):
    prose = site.render('```python\nif a < b: "</pre>&amp;"\n```')
    assert prose.select_one(".k").text == "if"
    assert prose.pre.text == 'if a < b: "</pre>&amp;"\n'


def test_source_lists_the_real_definition_with_pins(site):
    prose = site.render(
        '```source generator.puzzles.dyck:words\n1 = "while stack"\n```\n\n[1] Loop.'
    )
    assert prose.figcaption.text == "generator/puzzles/dyck.py"
    assert "while stack:1\n" in prose.pre.text
    prose.pre.a.extract()
    assert prose.pre.text == inspect.getsource(dyck.words)


def test_source_lists_a_file_or_a_method(site):
    site.write(
        "content/posts/x.py", b"class A:\r\n    @cache\r\n    def f(self):\r\n        pass\r\n"
    )
    whole, method = site.render("```source x.py\n```\n```source x.py:A.f\n```").select("figure")
    assert whole.figcaption.text == "x.py" and whole.pre.text.startswith("class A:\n")
    assert method.pre.text == "@cache\ndef f(self):\n    pass\n"


def test_transcript_shows_real_output(site):
    game = "lucky --coins 1p,5p,2p --first player"
    prose = site.render(
        f"```transcript\n$ puzzlesite dyck 2\n$ puzzlesite {game}\n< R\n"
        "$ puzzlesite routes -1 4  # fails\n```"
    )
    assert prose.pre.text == (
        f"$ puzzlesite dyck 2\n0011\n0101\n$ puzzlesite {game}\n"
        + cli(*game.split(), stdin="R\n").out
        + f"$ puzzlesite routes -1 4\n{cli('routes', -1, 4).err}"
    )


def test_python_run_shows_output_from_the_posts_folder(site):
    site.write("content/posts/helper.py", "WORD = '<b>'")
    prose = site.render("```python run\nimport helper\nprint(helper.WORD, len(str(10**5000)))\n```")
    assert prose.select_one(".output").text == "<b> 5001\n"
    assert not (site.root / "content/posts/__pycache__").exists()


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("```source generator.puzzles.dyck:wrods\n```", 5, 'did you mean "words"?'),
        ("```source generator.puzzles.dyk\n```", 5, 'did you mean "generator.puzzles.dyck"?'),
        ('```source generator.puzzles.dyck:words\n1 = "goto"\n```', 6, 'holds "goto"'),
        ("```source gone.py\n```", 5, 'no file "gone.py"'),
        ("```python run\nx = 1\nx / 0\n```", 7, "ZeroDivisionError"),
        ("```python run\nx = 1\nx +\n```", 7, "SyntaxError"),
        ("```python run\nimport os; os._exit(3)\n```", 6, "exit status 3"),
        ("```python rnu\n```", 5, 'did you mean "run"?'),
        ("```transcript\n$ ls\n```", 6, "only puzzlesite"),
        ("```transcript\n$ puzzlesite build\n```", 6, '"build"'),
        ("```transcript\n$ puzzlesite dyck 3 | head\n```", 6, "no shell"),
        ("```transcript\n$ puzzlesite dyck 1\n01\n```", 7, "the build adds the output"),
        ("```transcript\n$ puzzlesite dyck x\n```", 6, "the command failed"),
        ("```transcript\n$ puzzlesite dyck 1 # fails\n```", 6, "it succeeded"),
    ],
)
@pytest.mark.slow
def test_code_that_has_drifted_fails_the_build(site, body, line, said):
    site.post(body)
    errors = site.errors()
    assert f"a.md:{line}: error: " in errors and said in errors


def test_lines_may_be_numbered_and_highlighted(site):
    prose = site.render('```python hl_lines="2 4-5" linenos\na\nb\nc\nd\ne\n```')
    assert [line.text for line in prose.select("mark")] == ["b", "d", "e"]
    assert [span["data-line"] for span in prose.select(".lineno")] == list("12345")
    assert prose.pre.text == "a\nb\nc\nd\ne\n"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("python run hdie", 'did you mean "hide"?'),
        ("python run timeout=9999", "up to the limit of 3,600"),
        ('python hl_lines="7"', "outside the listing"),
        ("python hl_lines=two", 'write hl_lines="2 4-6"'),
        ("perl cell", "only a Python block can be a cell"),
        ('python run caption="Plot"', "shows no plot"),
    ],
)
def test_an_option_that_does_nothing_is_a_warning(site, words, said):
    site.post(f"```{words}\n1\n```")
    warning = site.build().err
    assert warning.startswith("content/posts/a.md:5: warning: ") and said in warning


def test_what_copy_gives_of_each_of_the_blogs_excerpts_runs(site):
    posts = "".join(path.read_text("utf-8") for path in (ROOT / "content").rglob("*.md"))
    fences = re.findall(r"```source generator\S+", posts)
    listings = site.render("".join(f"{fence}\n```\n" for fence in fences)).select(".snippet")
    assert len(listings) > 15
    for fence, listing in zip(fences, listings, strict=True):
        module = types.ModuleType("copied")
        with mock.patch.dict(sys.modules, copied=module):
            code = (listing.template or listing.pre).get_text(types=None)
            exec(code, vars(module))
        used = {n.id for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Name)}
        whole = vars(importlib.import_module(fence.split()[1].partition(":")[0]))
        assert used & whole.keys() - {"__name__"} <= vars(module).keys() | local_names(code), fence
        assert (site.output / "posts/a" / listing.figcaption.a["href"]).is_file()


def local_names(code):
    nodes = list(ast.walk(ast.parse(code)))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {n.arg for n in nodes if isinstance(n, ast.arg)}


@pytest.mark.parametrize("front", [{}, {"reveal": "2099-01-01"}])
def test_the_rest_of_an_authors_file_is_offered_only_once_it_is_public(site, front):
    site.write("content/posts/a/x.py", "ANSWER = 4\nOTHER = 5\n\ndef f():\n    return ANSWER")
    prose = site.render(
        "```source x.py:f\n```\n::: solution\n:::", name="a/index", title="A", **front
    )
    assert bool(prose.figcaption.a) == ("ANSWER = 4" in str(prose)) == (not front)
    assert "OTHER" not in str(prose)


DRAWS = """class Dot:
    def _repr_svg_(self): return '<svg width="4" height="4"></svg>'
display(Dot())"""


@pytest.mark.parametrize("words", ["python cell", "python run", "source run.py run"])
@pytest.mark.slow
def test_a_caption_may_hold_a_cells_value(site, words):
    site.write("content/posts/run.py", DRAWS)
    code = "" if words.startswith("source") else DRAWS
    fence = f'~~~{words} caption="Is `cell: n` $\\cell{{n + 1}}$"\n{code}\n~~~'
    prose = site.render(f"```python cell\nn = 41\n```\n\n{fence}")
    assert prose.select_one("figure.picture figcaption").text == "Is 41 42"


def test_output_that_asks_for_a_cells_value_is_an_error(site):
    code = "class Note:\n    def _repr_markdown_(self): return 'Is `cell: n`'\nn = 41\nNote()"
    site.post(f"```python cell\n{code}\n```")
    assert "a.md:5: error: a block's output is made too late" in site.errors()
