"""Markdown comes out as GitHub shows it, with markdown-it-py as the judge."""

import re

import feedparser
import pytest
from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from support import Site

JUDGE = MarkdownIt("gfm-like")
SAME = [
    "- a\n  - b\n    - c\n- d",
    "- a\n   - b\n      - c\n- d",
    "- a\n    - b\n        - c\n- d",
    "- a\n\t- b\n\t\t- c",
    "1. a\n   - b\n   - c\n2. d",
    "1. a\n    1. b\n2. c",
    "- a\n\n- b\n\n  more\n- c",
    "- a\n  - b\n\n  - c\n- d",
    "- a\nlazy\n- b",
    "- a\n\nafter",
    "- a\n  - b\n  after",
    "- a\n  ```\n  x\n  ```\n  after\n- b",
    "-   wide\n\n    item",
    "-\n  late\n-\n- c",
    "- a\n+ b\n* c",
    "- # Heading\n- > quote",
    "Text\n- a\n- b",
    "Text\n1. a\n2. b",
    "In the year\n2024. it was",
    "Text\n| a | b |\n|---|--:|\n| 1 | 2 |\n\nAfter",
    "a | b\n--- | ---\n`x` | y \\| z\n- list",
    "- item\n\n  | a |\n  |---|\n  | 1 |",
    "Text\n```python\nx = 1\n```\nAfter",
    "1. Step\n\n   ```python\n   if x:\n\n       y\n   ```\n\n2. Next",
    "> Quote\n> ```\n> code\n>\n> more\n> ```",
    "~~~\n```\ninner\n```\n~~~",
    "````markdown\n```exhibit dice\nmax = 8\n```\n::: hint\n````",
    "  ```\n  a\n\tb\n  ```",
    "`` `exhibit: dyck.count n=3` `` and ``exhibit: dyck.count n=3``",
    "1) a\n2) b",
    "3. a\n4. b",
    "1. a\n2. b\n- c\n- d",
    "> a\nlazy\n\n> b\n> > c\n>\n> - d",
    "~~gone~~ and in~~side~~ but ~5 and ~6",
    "See https://example.org/a_b_c, or <https://example.org/x>.",
    "#52 was fun",
    "## Closed ##\ntext\n### C#",
    "Text\n\nUnder\nlined\n---\nText",
    "a\n***\n- - -\n___",
    "Text\n\n    code\n\n      more\n\nText",
    "Text\n    not code",
    "$5 and $10, $5-$10, `$1` and `$2`, US$5 or US$6, $HOME/$USER, \\$x\\$",
    "{{ x }} and `{% if %}` {# y #}\n\n```jinja\n{{ x }}\n```",
    "snake_case_name, *a **b** c*, 2*3*4, a * b * c",
    "**3*4** and **a*b** and **x *y* z**",
    "If a<b, then b>a, and f[x](y, z).",
    "| a | b |\n|---|---|\n| `x \\| y` | z |",
    "hard  \nbreak\\\nagain",
    "\\* \\< \\& \\~ \\a AT&T &copy; 1 < 2 > 0",
    '[a][r] and [r] and [no] and [t](https://example.org/a_(b) "T")\n\n[r]: https://example.org/',
    "<details>\n<summary>More</summary>\n\n*Inside*\n\n</details>",
    "<pre>\n*a*\n\n*b*\n</pre>\n\n<!-- note\n\n*c* -->",
    "Press <kbd>*Ctrl*</kbd>.",
    "a*(b+c)*d and 2*(3+4)*5",
    "(x+1)*a + (y+1)*b, but *this*(too) and *(that)*",
    "[1] [2]\n\n[1]: https://example.org/1\n[2]: https://example.org/2",
    "[a `b`] [c  d][]\n\n[a `b`]: https://example.org/1\n[c d]: <https://example.org/2> 'T'",
    "[![a](data:image/png;base64,AA)](https://example.org/a\\_b?c&amp;d (T))",
    "<irc://example.org/x> <a@example.org>",
    "\\&amp; &amp; &nope; ```a`` <!-- `a` $b$ -->",
    "- a\n\n\t\tcode\n\n>\t\tmore",
    "1. Make:\n\n   ```make\n   all:\n   \tcc\n   ```",
    "> a\nb\n===",
    "See https://example.org/a<br>and https://example.org/b  \n*`c`* _`d`_",
]
# Each is listed in docs/writing.md.
DIFFERENT = {
    "1. a\n  - b": [("ol", ("li", "a", ("ul", ("li", "b"))))],
    "Text\n[r]: https://example.org/": [("p", "Text")],
    "[a] [r]\n\n[r]: https://example.org/": [("p", ("a https://example.org/", "a"))],
    "[r]\n\n[r]: https://a.org/\n[r]: https://b.org/": [("p", ("a https://b.org/", "r"))],
    "| a |\n|---|": [("table", ("thead", ("tr", ("th", "a"))), ("tbody", ("tr", ("td",))))],
    "***a***": [("p", ("strong", ("em", "a")))],
    "See example.org": [("p", "See example.org")],
}


def shape(element):
    """The structure and text, without what the theme adds."""
    parts = []
    for child in element.children:
        if not isinstance(child, Tag):
            parts += filter(None, [" ".join(child.split())])
        elif child.name == "pre":
            parts.append(("pre", child.get_text().rstrip("\n")))
        elif child.name == "figure":
            parts += shape(child)
        elif "anchor" not in child.get("class", []):
            name = {"s": "del"}.get(child.name, child.name)
            align = re.sub(r"[ ;]", "", child.get("style", ""))
            label = " ".join(filter(None, [name, child.get("href"), child.get("start"), align]))
            parts.append((label, *shape(child)))
    return parts


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("markdown"))
    texts = [*SAME, *DIFFERENT]
    for number, text in enumerate(texts):
        site.write(f"content/pages/p{number}.md", f"---\ntitle: T\n---\n{text}".encode())
    assert site.build().err == ""
    return {text: shape(site.page(f"p{n}").select_one(".prose")) for n, text in enumerate(texts)}


def judged(text):
    return shape(BeautifulSoup(JUDGE.render(text), "html.parser"))


@pytest.mark.parametrize("text", SAME)
def test_agrees_with_the_judge(rendered, text):
    assert rendered[text] == judged(text)


@pytest.mark.parametrize("text", DIFFERENT)
def test_known_differences(rendered, text):
    assert rendered[text] == DIFFERENT[text] != judged(text)


def test_task_lists_and_alerts(site):
    prose = site.render("- [x] done\n- [ ] not\n\n> [!NOTE]\n> Mind *this*.")
    assert [box.has_attr("checked") for box in prose.select("input")] == [True, False]
    assert prose.select_one(".alert.note").get_text(" ", strip=True) == "Note Mind this ."


def test_footnotes_link_both_ways_and_never_clash(site):
    text = "One[^b] two[^1] again[^b].\n\n[^1]: First *note*.\n[^b]: Other\n\n    More."
    site.post(text, name="b")
    prose = site.render(text)
    assert [link.text for link in prose.select("sup a")] == ["1", "2", "1"]
    assert [note.p.text for note in prose.select(".footnotes li")] == ["Other", "First note."]
    ids = [{e["id"] for e in site.page(f"posts/{n}").select(".prose [id]")} for n in "ab"]
    assert len(ids[0]) == 4 and ids[0].isdisjoint(ids[1])
    assert site.page("").select_one(".posts p").text == "One two again."


def test_a_footnote_that_is_left_out_gets_a_warning(site):
    notes = "[^a]: Kept[^b]\n[^b]: Kept too\n[^no]: Lost\n[^own]: Lost[^own]\n[^a]: Lost"
    site.post(f"One[^a].\n\n{notes}\n\n::: solution\nTwo[^c].\n\n[^c]: Kept\n:::")
    result = site.run("build")
    said = re.findall(r"a\.md:(\d+): warning: this footnote is left out, as no (\S+)", result.err)
    lines = (site.root / "content/posts/a.md").read_text().splitlines()
    assert [label for _, label in said] == ["[^no]", "[^own]", "[^a]"]
    assert all(": Lost" in lines[int(line) - 1] for line, _ in said)
    assert site.page().text.count("Kept") >= 3 and "Lost" not in site.page().text


def test_maths_is_mathml(site):
    prose = site.render(
        "So $a_1 * b_2 * c$ and the $n$th, $\\sin x$:\n$$\n- x^2\n$$\n\n```math\ny\n```"
    )
    assert [math.get("display") for math in prose.select("math")] == [None] * 3 + ["block"] * 2
    assert len(prose.select("msub")) == 2 and prose.em is None
    assert "&ApplyFunction;" not in (site.output / "posts/a/index.html").read_text()


def test_maths_keeps_its_meaning_in_summaries_and_contents(site):
    site.render("Is $2^{10}$ or x<sup>2</sup> over $`\\frac12`$?\n## $2^n$\n## B\n## C")
    assert site.page("").select_one(".posts p").text == "Is 2^10 or x^2 over 1/2?"
    assert site.page().select_one(".toc a").text == "2^n"


def test_code_keeps_its_spaces(site):
    prose = site.render("` a`, ` `, `  b  `\n\n```\n```")
    assert [code.text for code in prose.select("code")] == [" a", " ", " b ", ""]


def test_a_description_is_plain_text(site):
    site.write("content/posts/p.svg", "<svg/>")
    prose = site.render('![*A* "$2^n$" `<b>` `exhibit: dyck.count n=3`](p.svg)')
    assert prose.img["alt"] == 'A "2^n" <b> 5'


def test_the_feed_drops_only_what_is_hidden(site):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    site.write("content/posts/p.svg", "<svg/>")
    site.render(
        '[x](#top "A hidden gem") ![The hidden card](p.svg) <b hidden>no</b> end\n\n'
        "```exhibit coins\nrow = [1, 5]\n```"
    )
    entry = feedparser.parse(site.output / "feed.xml", sanitize_html=False).entries[0]
    html = BeautifulSoup(entry.content[0].value, "html.parser")
    assert html.a["href"] == "https://example.org/posts/a/#top"
    assert html.img["src"] == "https://example.org/posts/p.svg"
    assert html.p.text.split() == ["x", "end"] and not html.button
    assert html.circle and all(float(circle["opacity"]) < 0.5 for circle in html.select("circle"))


def test_only_an_id_or_a_links_name_is_an_anchor(site):
    site.post('<a name="here"></a>[x](#here)\n[y](#viewport)')
    assert site.errors().startswith('content/posts/a.md:6: error: dead link "#viewport"')


def test_tags_stay_in_the_order_typed(site):
    site.render("Text.", tags="[coins, games, Coins]")
    assert [tag.text for tag in site.page().select("[rel=tag]")] == ["coins", "games"]


def test_hidden_words_still_count_in_a_headings_anchor(site):
    assert site.render("## Why <span hidden>so</span>").h2["id"] == "why-so"


def test_an_unknown_block_is_one_error(site):
    site.post("::: note\nText.\n:::")
    assert site.errors().count("a.md:") == 1
