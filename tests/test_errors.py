"""Bad input names its file, line and cause, and leaves build/ alone."""

import pytest

from support import posix_only, tree

POST = "content/posts/a.md"


@pytest.mark.parametrize(
    ("body", "line", "said"),
    [
        ("```exhibit dcie\nmax = 8\n```", 5, 'unknown exhibit "dcie"; did you mean "dice"?'),
        ("```exhibit dice\nmax = 8\nsids = 6\n```", 7, 'did you mean "sides"?'),
        ("```exhibit dice\nsides = 6\n```", 5, '"max" is missing'),
        ('```exhibit dice\nmax = "many"\n```', 6, '"max" must be a whole number'),
        ("```exhibit dice\nmax = 0\n```", 6, "from 1"),
        ("```exhibit dice\nmax = 8\nsides: 6\n```", 7, "not valid TOML"),
        ("- item\n\n  > ```exhibit dice\n  > mx = 8\n  > ```", 8, 'did you mean "max"?'),
        ("One\ntwo `exhibit: dyck.cuont n=3`", 6, 'did you mean "count"?'),
        ('`exhibit: dyck.count n=3\n"`', 5, "No closing quotation"),
        ("`exhibit: dyck n=3`", 5, "NAME.FIELD"),
        ("`exhibit: dyck.count n=3 | nubmer`", 5, 'did you mean "number"?'),
        ("`exhibit: dyck.words.9 n=2`", 5, 'no item "9"'),
        ("```exhibit logic\nfile = '../../../x.toml'\n```", 6, "outside the site"),
        ("```source C:/far/x.py\n```", 5, '"C:/far/x.py"'),
        ("```\n[x](/posts/b/)\n```\n\n[x](/posts/b/)", 9, 'dead link "/posts/b/"'),
        ("[x](aa.md)", 5, 'did you mean "/posts/a/"?'),
        ("## Part\n\n[x](#prat)", 7, 'did you mean "#part"?'),
        ("[x](/archive/#nope)", 5, 'no anchor "#nope"'),
        ("\n![x](gone.png)", 5, 'dead link "gone.png"'),
        ('Text\n\n<img src="gone.png" alt="">', 7, 'dead link "gone.png"'),
        ("[x][r]\n\n[r]: gone.md", 7, 'dead link "gone.md"'),
        ("[x](../../site.toml)", 5, "dead link"),
        ("Text\n$\\frak{1}{2}\\fracc$", 6, "fracc"),
        ("Text\n\n$$\n\\frac{1\n$$", 7, "in the maths"),
        ("::: soluton\nx\n:::", 5, 'did you mean "solution"?'),
        ("Text\n::: hint\nx", 6, "never closed"),
        ("Text\n:::", 6, "closes nothing"),
        (":: solution\nx\n:::", 5, "three colons"),
        ("Text\n\n    ::: solution\n    x\n    :::", 7, "published unfolded"),
        ("<!--\n::: solution\nx\n:::\n-->", 6, "published unfolded"),
        ("```python\nx\n\n::: solution\nx\n:::", 8, "published unfolded"),
        ("```anwser\naccept = ['4']\n```", 5, 'did you mean "answer"?'),
        ("```c\nx\n\n::: solution\nx\n:::\n\n```c\ny\n```", 8, "fence that opens on line 5"),
        ("```\nx\n\n```answer\naccept = [4]\n```", 8, "fence that opens on line 5"),
        ("Text\n\n$$\nx^2\n\nText", 7, "never closed"),
        ("![x](C:/Users/me/x.png)", 5, "dead link"),
        ("[x](www.example.org)", 5, "https://"),
        ("[x](/feed.xml)", 5, "only with a base URL"),
        ("$\\nope$\n[x](#no)", 6, 'no anchor "#no"'),
        ("```answer\naccept = [4]\n[nudges]\n3.5 = 'No'\n```", 8, "quote a guess"),
        ("```answer\n[nudges]\naccept = [4]\n```", 7, "above [nudges]"),
        ("```solution\nx\n```", 5, '"::: solution"'),
        ("```answer\nacept = ['4']\n```", 6, 'did you mean "accept"?'),
        ("```answer\n```", 5, "give the answer"),
        ("```answer\naccept = [4]\n[nudges]\n4 = 'No'\n```", 8, "is a right answer"),
    ],
)
def test_errors_in_a_body(site, body, line, said):
    site.post(body)
    errors = site.errors()
    assert any(e.startswith(f"{POST}:{line}: error: ") and said in e for e in errors.split("\n")), (
        errors
    )


@pytest.mark.parametrize(
    ("front", "line", "said"),
    [
        ({"revael": "2030-01-01"}, 4, 'did you mean "reveal"?'),
        ({"reveal_date": "2030-01-01"}, 4, 'did you mean "reveal"?'),
        ({"reveal": ""}, 4, "not a date"),
        ({"draf": "true"}, 4, 'did you mean "draft"?'),
        ({"draft": "maybe"}, 4, "true or false"),
        ({"date": "03/04/2024"}, 3, "ambiguous"),
        ({"date": "2024-02-30"}, 3, "not a date"),
        ({"date": ""}, 1, "has no date"),
        ({"title": ""}, 1, "no title"),
        ({"Title": "Again"}, 4, "set twice"),
        ({"difficulty": "so-so"}, 4, "whole number"),
        ({"slug": "../../x"}, 4, "outside the output folder"),
        ({"aliases": "[/a/../../x]"}, 4, "outside the output folder"),
        ({"aliases": "[.git/config]"}, 4, "cannot be a URL"),
        ({"extra": "{reveal: 2030-01-01}"}, 4, "move it above"),
        ({"extra": "\n  updated: x", "updated": "soon"}, 6, "not a date"),
        ({"aliases": "[/posts/a/]"}, 4, "its own alias"),
        ({"aliases": "[/archive/]"}, 4, "would share the URL /archive/"),
        ({"aliases": "[/favicon.svg/x]"}, 4, "would share the URL /favicon.svg"),
    ],
)
def test_errors_in_front_matter(site, front, line, said):
    site.post(**front)
    errors = site.errors()
    assert errors.count("\n") == 1 and said in errors
    assert f"{POST}:{line}: error: " in errors


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('base_ulr = "x"', 'did you mean "base_url"?'),
        ('base_url = "example.org"', "must look like"),
        ('timezone = "Europe/Lndon"', 'did you mean "Europe/London"?'),
        ("posts_per_page = 0", "from 1"),
        ("author = “Me”", "straight quotes"),
        ('menu = [{name = "X", url = "/gone/"}]', 'dead link "/gone/"'),
    ],
)
def test_errors_in_settings(site, setting, said):
    site.write("site.toml", f'title = "T"\n{setting}')
    errors = site.errors()
    assert errors.startswith("site.toml:2: error: ") and said in errors


@pytest.mark.parametrize(
    ("name", "template", "said"),
    [
        ("post.html", "{{ page.titel }}", 'did you mean "title"?'),
        ("post.html", "{% if %}", "Expected an expression"),
        ("post.html", "{{ 1 | nope }}", "nope"),
        ("post.html", '{% include "macors.html" %}', 'did you mean "macros.html"?'),
        ("post.html", '{% extends "post.html" %}', "theme/post.html"),
        ("post.html", '<a href="/gone/">x</a>', 'dead link "/gone/"'),
        ("base.html", '{% extends "base.html" %}', "theme/base.html"),
        ("post.html", "{{ site.extra.motto }}", 'set it under "extra"'),
        ("unused.html", "{% endfor %}", "endfor"),
    ],
)
def test_errors_in_templates(site, name, template, said):
    site.post()
    site.post(name="b")
    site.write(f"templates/{name}", f"First line\n{template}")
    errors = site.errors()
    assert errors.startswith(f"templates/{name}:2: error: ") and said in errors
    assert errors.count("\n") == 1


def test_warnings_let_the_build_through_and_are_repeated_from_the_cache(site):
    site.post("```pyhton\nx\n```", layout="wide")
    for _ in range(2):
        assert site.build().err.splitlines() == [
            f'{POST}:4: warning: unknown key "layout"; put your own under "extra"',
            f'{POST}:6: warning: unknown language "pyhton"; did you mean "python"?',
        ]


@pytest.mark.parametrize("other", ["A.md", "a/index.md", "2020-01-01-a.md"])
def test_two_sources_for_one_url_are_both_named(site, other):
    post = site.post()
    if site.write(f"content/posts/{other}", post.read_bytes()).samefile(post):
        pytest.skip("this disk ignores case")
    errors = site.errors()
    assert POST in errors and f"content/posts/{other}" in errors


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        (
            "site.toml",
            'title = "T"\n[extra]\ntimezone = "UTC"',
            'site.toml:3: warning: "timezone" is',
        ),
        (POST, "---\ndate: 2024-01-01\nreveal: 2099-01-01\n---\n# A", "a.md:3: warning: "),
        (POST, "---\ndate: 2024-01-01\nreveal: 2023-01-01\n---\n# A", "before the post's date"),
        ("content/posts/b/2024-01-01-c.md", "# C", "c.md:1: warning: this is not published"),
        ("content/post/c.md", "# C", "move it into content/posts"),
    ],
)
def test_what_has_no_effect_is_a_warning(site, name, text, said):
    site.post(name="b/index")
    site.write(name, text)
    assert said in site.build().err


@posix_only
def test_a_file_that_cannot_be_published_is_named(site):
    (site.write("static/ok", "").parent / "gone").symlink_to("nowhere")
    assert "static/gone:1: error: this file cannot be read" in site.errors()
    site.write("content/posts/caf\udce9.md", "# A")
    assert "content/posts/caf?.md:1: error: this file's name is not UTF-8" in site.errors()


def test_a_link_to_a_draft_says_so(site):
    site.post("[x](b.md)")
    site.post(name="b", draft="true")
    assert "content/posts/b.md is a draft" in site.errors()


def test_every_problem_comes_in_one_run_and_the_output_is_kept(site):
    site.post()
    site.build()
    before = tree(site.output)
    site.write("site.toml", 'title = "T"\nauthr = "x"')
    site.post("[x](gone.md)\n\n`exhibit: dyk.count n=1`\n\n$\\nope$", revael="2030-01-01")
    site.post("```exhibit dice\nmax = 10000000\n```", name="b")
    site.write("templates/tags.html", "{{ nope }}")
    places = [line.split(": ")[0] for line in site.errors().splitlines()]
    in_post = [f"{POST}:{line}" for line in (4, 6, 8, 10)]
    assert places == [*in_post, "content/posts/b.md:5", "site.toml:2", "templates/tags.html:1"]
    assert tree(site.output) == before


def test_a_traceback_needs_debug(site):
    site.post("[x](gone.md)")
    with pytest.raises(Exception, match="dead link"):
        site.run("build", "--debug")
