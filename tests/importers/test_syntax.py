"""Each generator's syntax becomes ours."""

import re

import pytest

MATHJAX = "<script>MathJax = {tex: {inlineMath: [['$', '$']]}}</script>"
FRONT = "---\ntitle: A\ndate: 2021-03-04\n---\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def jekyll(body, head=MATHJAX):
    return {
        "_config.yml": "title: T\nurl: https://example.org\nbaseurl: /blog\npermalink: /:title/",
        "_includes/head.html": head,
        "_includes/sign.html": "<b>{{ include.who | upcase }}</b>",
        "_posts/2021-03-04-a.md": FRONT + body,
        "about.md": "---\ntitle: About\n---\nMe.",
        "a.svg": SVG,
    }


def hugo(body, config=""):
    return {
        "hugo.toml": f'title = "T"\nbaseURL = "https://example.org/"\n{config}',
        "content/posts/a/index.md": FRONT + body,
        "content/posts/a/a.svg": SVG,
        "content/about.md": "---\ntitle: About\n---\n# Me",
    }


def pelican(body):
    return {
        "pelicanconf.py": 'SITEURL = "http://a.org"\nPLUGINS = ["render_math", "liquid_tags"]',
        "content/a.md": f"Title: A\nDate: 2021-03-04\nTags: Big dice\n\n{body}",
        "content/pages/about.md": "Title: About\n\nMe.",
        "content/a.svg": SVG,
    }


SAME = None
CASES = [
    (jekyll, "{:caption}\na\n\n$$ b = \\\\$5 $$", "a\n\n$$ b = \\$5 $$"),
    (jekyll, "A slip $$3$ and $a$.\n\n$$ b^2 $$", "A slip \\$$`3`$ and $a$.\n\n$$ b^2 $$"),
    (
        jekyll,
        'a <i>b</i> <span class="hint">c</span>',
        '::: hint\na <i>b</i> <span class="hint">c</span>\n:::',
    ),
    (
        hugo,
        "> [!info] A\n> b\n\n> [!TIP]- C\n> d",
        "> [!NOTE]\n> **A**\n>\n> b\n\n::: hint C\nd\n:::",
    ),
    (jekyll, "<br>\n*a*\n\n<center>b</center>\n## C", "<br> *a*\n\n<center>b</center>\n\n## C"),
    (jekyll, "a---b -- c, `d--e` and --flag", "a—b – c, `d--e` and --flag"),
    (jekyll, "a | b\n--|--|--\nc | d", "a | b\n--|--\nc | d"),
    (jekyll, r"$\\$5$ and $\|x\|$", r"$\$5$ and $|x|$"),
    (
        jekyll,
        "```html\n{% include sign.html %}\n```",
        "```html\n<b>{{ include.who | upcase }}</b>\n```",
    ),
    (jekyll, "{% highlight ruby linenos %}\nputs 1\n{% endhighlight %}", "```ruby\nputs 1\n```"),
    (jekyll, "- a\n  {% highlight c %}\n  b\n  {% endhighlight %}", "- a\n\n  ```c\n  b\n  ```"),
    (jekyll, "```\n{% raw %}{{ a }} {% b %}{% endraw %}\n```", "```\n{{ a }} {% b %}\n```"),
    (jekyll, "```\n$ a $ {: .b}\n\n\n\n{{ c }} [d](/blog/)\n```\n\n`$ a $` and `{: .b}`", SAME),
    (jekyll, "[a]({{ site.baseurl }}{% post_url 2021-03-04-a %})", "[a](/a/)"),
    (
        jekyll,
        "[a]({% link about.md %}) [b](about.md) [c](/blog/about)",
        "[a](/about/) [b](/about/) [c](/about/)",
    ),
    (
        jekyll,
        "![a]({{ '/a.svg' | absolute_url }}) [b](/shop/)",
        "![a](/a.svg) [b](https://example.org/shop/)",
    ),
    (
        jekyll,
        '![a](/a.svg){:width="45 px" class="b"}\n\n{:.caption}\nc',
        "![a](/a.svg){width=45}\n\nc",
    ),
    (
        jekyll,
        '* x\n{:toc}\n\n## A {#b}\n\n[c](#b){:target="_blank"}',
        '<a id="b"></a>\n\n## A\n\n[c](#b)',
    ),
    (
        jekyll,
        "{% assign n = page.title | downcase %}{{ n }} {% include sign.html who=n %}",
        "a <b>A</b>",
    ),
    (jekyll, '{% include figure.html src="/a.svg" caption="B" %}', '![](/a.svg){caption="B"}'),
    (jekyll, "{% spoiler Look %}\n42\n{% endspoiler %}", "::: solution Look\n42\n:::"),
    (jekyll, "{% include hint-start.html %}\n42\n{% include hint-end.html %}", "::: hint\n42\n:::"),
    (jekyll, "42\n{: .spoiler}", "::: solution\n42\n:::"),
    (jekyll, '<div class="answer">42</div>', "::: solution\n42\n:::"),
    (jekyll, '<div markdown="1">\n    *a*\n</div>', "<div>\n\n*a*\n\n</div>"),
    (jekyll, "| a | b |\n| c | d |", "| | |\n|---|---|\n| a | b |\n| c | d |"),
    (jekyll, "If $$ a $$ and\n\n$$ b $$", "If $a$ and\n\n$$ b $$"),
    (
        jekyll,
        r"$ a\_1 $, \\( \\{b\\} \\), 2$c$ and $\frac{{d}}{2}$",
        r"$a_1$, $\{b\}$, 2$`c`$ and $\frac{{d}}{2}$",
    ),
    (jekyll, r"From $5 to $10, or $ x $. \[1\]", r"From $5 to $10, or $x$. \[1\]"),
    (hugo, "Set $PATH:$HOME, or $a$", r"Set \$PATH:\$HOME, or \$a\$"),
    (
        hugo,
        '{{< figure src="a.svg" alt="A" caption="B" width="30" >}}',
        '![A](a.svg){width=30 caption="B"}',
    ),
    (
        hugo,
        '[a]({{< ref "about.md#me" >}}) [b]({{< relref "/posts/a" >}})',
        "[a](/about/#me) [b](/posts/a/)",
    ),
    (hugo, '{{< highlight go "linenos=table" >}}\na\n{{< /highlight >}}', "```go\na\n```"),
    (hugo, '```go {linenos=true}\n{{</* a "b" */>}}\n```', '```go\n{{< a "b" >}}\n```'),
    (
        hugo,
        '{{< details summary="The answer" >}}\n    42\n{{< /details >}}',
        "::: solution The answer\n42\n:::",
    ),
    (hugo, "{{% notice tip %}}\na\n{{% /notice %}}", "> [!TIP]\n> a"),
    (
        hugo,
        "a {{< own x=1 >}}b{{< /own >}} {{< youtube c >}}",
        "a b <https://www.youtube.com/watch?v=c>",
    ),
    (
        pelican,
        "[a]({filename}pages/about.md) ![b]({static}/a.svg) [c]({tag}Big dice)",
        "[a](/pages/about.html) ![b](/a.svg) [c](/tags/big-dice/)",
    ),
    (pelican, "`[a]({filename}b.md)` and `{% img a.svg %}`", SAME),
    (
        pelican,
        "a\n\n    :::python\n    if a:\n        b\n\nc",
        "a\n\n```python\nif a:\n    b\n```\n\nc",
    ),
    (
        pelican,
        '!!! warning "Mind"\n    a\n\n    b\n\nc',
        "> [!WARNING]\n> **Mind**\n>\n> a\n>\n> b\n\nc",
    ),
    (
        pelican,
        "??? note\n    a\n\n!!! solution\n    b",
        "::: hint Details\na\n:::\n\n::: solution\nb\n:::",
    ),
    (jekyll, '1. a\n1. b\n{:start="3"}', "3. a\n4. b"),
    (
        jekyll,
        '1. a\n\n{:start="9"}\n1. b\n\n2. c\n   1. d\n\ne',
        "1. a\n\n<!-- -->\n9. b\n\n10. c\n    1. d\n\ne",
    ),
    (jekyll, '1. a\n   1. b\n{: start="5"}', "5. a\n   1. b"),
    (jekyll, '1. a\n   1. b\n   {: start="5"}', "1. a\n   5. b"),
    (jekyll, "## a\n> b\nc\n{: .prompt-warning }\nd", "## a\n\n> [!WARNING]\n> b\n> c\n\nd"),
    (jekyll, "{: .notice--danger}\na", "> [!CAUTION]\n> a"),
    (jekyll, '```python\na\n```\n{: file="a.py" }\n\nb', '```python title="a.py"\na\n```\n\nb'),
    (jekyll, "* x\n{:toc .wide}\n\na", "a"),
    (
        jekyll,
        "[a](</blog/about> 'b') [c]\n\n[c]:\n  /blog/about",
        "[a](</about/> 'b') [c]\n\n[c]:\n  /about/",
    ),
    (jekyll, "`` ` `` {: x\n\n[a](/blog/about) `", "`` ` `` {: x\n\n[a](/about/) `"),
    (jekyll, '```html\n<pre class="mermaid">a</pre>\n```\n\n`<div class="mermaid">b</div>`', SAME),
    (pelican, r"$\color{red}{1} + 2$", r"$\textcolor{red}{1} + 2$"),
    (pelican, "[TOC]\n\n##A\n\n$ a\\_b$", "## A\n\n$a\\_b$"),
]


@pytest.mark.parametrize("blog", [jekyll, hugo, pelican])
def test_their_syntax_becomes_ours(moved, blog):
    """Each case is a post of one blog."""
    files, cases = blog("A."), {}
    for number, (_, old_text, new_text) in enumerate(case for case in CASES if case[0] is blog):
        cases[name := f"case{number}"] = old_text, new_text or old_text
        for path, text in blog(old_text).items():
            own = re.sub(r"\ba(?=\.md|/)", name, path)
            files[own] = text.replace("Title: A\n", f"Title: {name}\n")
    site = moved(files)
    assert {old: site.source(name) for name, (old, _) in cases.items()} == dict(cases.values())
    assert site.warnings == ""


LISTED = [
    (jekyll, "![a](/a.svg){: .light}\n![b](/a.svg){: .dark}", "![a](/a.svg)", "for dark pages"),
    (jekyll, "1. a\n{: reversed='reversed'}", "1. a", 'reversed="reversed" was dropped'),
    (jekyll, "- a\n{: start='3'}", "- a", 'start="3" was dropped'),
    (jekyll, "a\n{: .big}\n\n# b {: .big}", "a\n\n# b", ".big was dropped"),
    (hugo, "```goat\n+--+\n```", "```text\n+--+\n```", "goat is shown as its source"),
    (hugo, "{{< goat >}}\n+--+\n{{< /goat >}}", "```text\n+--+\n```", "goat is shown as"),
    (jekyll, "{% graphviz %}\ngraph {}\n{% endgraphviz %}", "```dot\ngraph {}\n```", "dot draw"),
]


@pytest.mark.parametrize(("blog", "old_text", "new_text", "said"), LISTED)
@pytest.mark.slow
def test_what_will_look_different_is_listed(moved, blog, old_text, new_text, said):
    site = moved(blog(old_text))
    assert site.source() == new_text
    (note,) = site.notes.splitlines()
    assert said in note


def test_mermaid_in_any_form_becomes_a_fence_and_its_need_is_listed_once(moved, monkeypatch):
    monkeypatch.setenv("PATH", "")  # to draw them takes a browser, and seconds
    forms = [
        "```mermaid {theme=dark}\ngraph LR; a-->b\n```",
        "{{< mermaid >}}\n  graph LR; a-->b\n{{< /mermaid >}}",
        '<pre class="mermaid">\n  graph LR; a--&gt;b\n</pre>',
    ]
    site = moved(hugo("\n\n".join(forms)))
    assert site.source() == "\n\n".join(["```mermaid\ngraph LR; a-->b\n```"] * 3)
    assert site.notes.count("drawn only where its command mmdc is installed") == 1


@pytest.mark.parametrize(
    "blog",
    [
        lambda body: hugo(body, "markup.goldmark.renderer.hardWraps = true"),
        lambda body: jekyll(body) | {"_config.yml": "kramdown: {hard_wrap: true}"},
        lambda body: pelican(body) | {"pelicanconf.py": "MARKDOWN = {'extensions': ['nl2br']}"},
    ],
)
def test_a_blog_that_broke_every_line_still_does(moved, blog):
    body = "a~\n`b`~\nc  \nd\n```\ne\nf\n```\n\n> g~\n> h\n\n- i~\n  j\n- k\n\n"
    body += "$$\nl^2\n$$\n\nm|n\n-|-\no|p"
    assert moved(blog(body.replace("~", ""))).source() == body.replace("~", "\\")


@pytest.mark.parametrize(
    ("head", "command", "is_listed"),
    [
        ('<script src="MathJax.js?config=TeX-AMS_HTML">', "textcolor", False),
        ('<script src="MathJax.js">TeX: {extensions: ["color.js"]}', "color", False),
        ('<script src="mathjax@3/es5/tex-chtml.js">', "color", False),
        ("", "color", True),
    ],
)
def test_a_colour_reaches_as_far_as_it_did(moved, head, command, is_listed):
    site = moved(jekyll(r"$$\color{red}{1} + 2$$", head))
    assert site.source() == rf"$$\{command}{{red}}{{1}} + 2$$"
    assert ("as in MathJax 2" in site.notes) == is_listed


@pytest.mark.parametrize("ending", ["```", "> ```python"])
def test_a_post_may_end_with_a_fence_that_is_never_closed(moved, ending):
    site = moved(jekyll(f"a\n\n{ending}"))
    assert site.source() == f"a\n\n{ending}" and "this fence is never closed" in site.notes


def test_single_dollars_stay_text_if_mathjax_did_not_read_them(moved):
    site = moved(jekyll("$a$ and $$b$$.", '<script src="mathjax.js"></script>'))
    assert site.source() == r"\$a\$ and $b$."


def test_tex_that_hugo_passed_through_is_not_unescaped(moved):
    config = """[markup.goldmark.extensions.passthrough]
        enable = true
        delimiters = {inline = [['\\(', '\\)']], block = [['\\[', '\\]']]}"""
    assert moved(hugo(r"\(a\_b\) \[c \\ d\]", config)).source() == r"$a\_b$ $$c \\ d$$"


def test_macros_are_carried_over(moved):
    head = r"""<script>MathJax = {tex: {inlineMath: [['$', '$']],
        macros: {RR: "{\\bf R}", /* */ half: ['\\frac{#1}{2}', 1]}}}</script>"""
    site = moved(jekyll(r"$\half{\RR}$", head))
    assert site.prose("a").select_one("mfrac") and site.warnings == ""


def test_a_post_in_html_keeps_its_listings(moved):
    body = "<p>a\n\n    b</p>\n{% highlight c %}\nc\n\n  d\n{% endhighlight %}"
    site = moved({"_config.yml": "title: T", "_posts/2021-03-04-a.html": FRONT + body})
    assert site.source() == "<p>a\nb</p>\n\n```c\nc\n\n  d\n```"
