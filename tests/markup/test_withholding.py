"""The promise of a reveal: what is inside a withheld fold changes no byte of the output.

The exception is a file from elsewhere that only the solution uses, which is left out.
"""

import shutil
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from generator.cache.manifest import MANIFEST

from support import Site, tree

# Each piece builds by itself, and shares names (labels, macros, headings, files) with the others.
# WORD differs between the visible text and each solution.
PIECES = [
    "WORD, with *emphasis* and `code`.",
    "![picture][1] and [a link][WORD]\n\n[1]: WORD.svg\n[WORD]: https://example.org/WORD",
    "Perhaps ![picture][1], [one] or [two].",
    "A note[^n] and another[^WORD].\n\n[^n]: On WORD.\n[^WORD]: More, with $\\M$.",
    "A shared note[^open].",
    "$\\renewcommand{\\M}{\\text{WORD}}$",
    "$\\M + \\exhibit{dyck.count n=4}$",
    "\\begin{equation} \\text{WORD} \\label{WORD} \\end{equation}\n\nBy \\eqref{WORD}.",
    "$$\\begin{align} a &= \\boxed{1} \\\\ b &= 2 \\end{align}$$",
    "## Why\n\n### WORD\n\n[Back](#why)",
    "```python\nWORD = 1  # [1]\n```\n\n[1] It is WORD.",
    "```source WORD.py\n```",
    "```python run\nprint(open('note', 'a+').write('WORD'), open('note').read())\n```",
    "```python\nimport WORD\n```",
    "```python\nimport one, two\n```\n\n```python\nprint('WORD', open('open.py').read())\n```",
    "[Code](WORD.py)\n\n```source WORD.py:f\n```",
    "```python task\nx = 0\n# --- tests\nassert x\n# --- solution\nx = 'WORD'\n```",
    "::: tabs\n```python\nWORD = 1\n```\n```perl\nWORD\n```\n:::",
    "```python\nfrom generator.puzzles import dyck as WORD\n```",
    "```python draw\nprint('<svg><text>WORD</text></svg>')\n```",
    "```exhibit dyck\nn = 2\n```",
    "```exhibit fib\nn = 3\n```",
    "```exhibit riddle\nword = 'WORD'\n```",
    "```exhibit declared\nword = 'WORD'\n```",
    "```answer\naccept = ['WORD']\n```",
    "::: hint On WORD\nA hint[^h].\n\n## Why\n\n[^h]: WORD\n:::",
    "<div id='WORD' data-script='js/copy.js'>$\\M$ <img src='WORD.svg' alt=''></div>",
    "<details><summary>More</summary>\n\nWORD\n\n</details>",
    "<!--/spoiler--></details></div>\n\nWORD <!-- WORD -->",
    "<div hidden>\n\nWORD",
    "| WORD | $x$ |\n|---|---|\n| [file](WORD.py) | ~~no~~ www.example.org/WORD |",
    "::: puzzle Same\nWORD\n:::",
    "> - WORD\n>   1. [The other post](../b.md)",
]
# These use a file in static/, or one beside another post.
READS = [
    "```python run\nprint(open('../../../static/far-WORD.py').read())\n```",
    "```python run\nimport runpy; runpy.run_path('../c/far-WORD.py')\n```",
    "```exhibit reader\nfile = '../c/far-WORD.py'\n```",
    "`exhibit: reader.text file=../../../static/far-WORD.py`",
    "<p style='background: url(/far-WORD.py)'></p>",
]
PIECES += READS
# Puzzles that another post may have too, each in two spellings, with a sign of its solution.
TWINS = {
    b"1234341221434321": ("sudoku\ngrid = '1....4.2.14...2.'", "sudoku\ngrid = '1000040201400020'"),
    b'"#.#"': ("nonogram\npicture = '#.#/###'", "nonogram\nrows = ['1 1', 3]\ncolumns = [2,1,2]"),
    b'"2 1"': ("skyscrapers\ntop = '1 2'\nleft = '. 2'", "skyscrapers\ntop = '12'\nleft = '-,2'"),
}
# These refer to what only a solution may have, so most builds with one are refused.
RISKY = ["See \\eqref{one} and $\\ref{two}$.", "A note[^one].", "[Data](downloads/fib.json)"]
OVERRIDES = {
    "markup/spoiler.html": "{% macro spoiler(kind, title) %}<i>{{ caller() }}</i>{% endmacro %}",
    "markup/fold.html": "<aside>{{ title }}{{ content }}</aside>",
    "markup/withheld.html": "Later.",
    "markup/footnotes.html": (
        "{% for note in notes %}<p id='note_{{ note.id }}'>{{ note.html | safe }}{% endfor %}"
    ),
    "post.html": "{{ page }} {{ toc }} {{ previous }} {{ content | safe }}",
    "home.html": "{{ posts }}",
}
EXHIBIT = (
    "def exhibit(word: str):\n    return {'word': word, 'answer': open('answer.txt').read()}\n"
)
READER = """from generator.exhibits import File
def exhibit(file: File):
    return {'text': file.content.decode()}"""
DRAWING = """{% from "markup/spoiler.html" import spoiler %}<p id="{{ id }}">{{ word }}</p>
{% call spoiler("solution", "Answer") %}{{ answer }}{% endcall %}"""

FOLDS = ["solution", 'solution {reveal="2098-01-01"}', 'hint {reveal="2098-01-01"}']
# Folds whose dates have passed. They come later in the post, but must be numbered first.
OPENED = "".join(
    f'::: {kind} {{reveal="2024-02-01"}}\n## Why\n\n\\begin{{equation}} \\M \\end{{equation}}\n\n'
    "A note[^p].\n\n[^p]: Past.\n\n```exhibit dyck\nn = 1\n```\n:::\n\n"
    for kind in ("hint", "solution")
)

pieces = st.lists(st.sampled_from(PIECES), max_size=4)
overrides = st.sets(st.sampled_from(sorted(OVERRIDES)))
openings = st.lists(st.sampled_from(PIECES * 3 + RISKY), min_size=1, max_size=4)


def text(chosen, word):
    return "\n\n".join(chosen).replace("WORD", word) + "\n\n"


def output(site, before, solution, after, word, fold):
    """Every file of the built site, or None if the build is refused."""
    site.write("answer.txt", f"secret {word}")
    site.write(
        "content/posts/a/index.md",
        "---\ntitle: A\ndate: 2024-01-01\nreveal: 2099-01-01\n---\n"
        + f"{text(before, 'open')}::: {fold} {word}\n{text(solution, word)}:::\n\n"
        + OPENED
        + f"{text(after, 'open')}[^open]: In the open, but perhaps not mentioned there.\n",
    )
    if site.run("build").status:
        return None
    return {path: data for path, data in tree(site.output).items() if path != MANIFEST}


def test_changing_a_withheld_solution_changes_nothing(tmp_path):
    site, outcomes = Site(tmp_path), Counter()
    site.write(
        "site.toml",
        'title = "T"\nbase_url = "https://example.org/"\nmaths.macros.M = "m"\nplayground = true',
    )
    site.post(name="b")
    site.post(name="c/index", title="C")
    site.write("content/exhibits/reader.py", READER)
    site.write("content/exhibits/riddle.py", EXHIBIT)
    site.write("content/exhibits/declared.py", EXHIBIT + "SPOILERS = ['answer']")
    for word in ("open", "one", "two"):
        site.write(f"content/posts/a/{word}.svg", "<svg/>")
        site.write(f"content/posts/a/{word}.py", f"N = '{word}'\ndef f(): return N")
        for folder in ("static", "content/posts/c"):
            site.write(f"{folder}/far-{word}.py", f"N = '{word}'")

    @settings(max_examples=80)
    @given(openings, pieces, pieces, pieces, overrides, st.sampled_from(FOLDS))
    def check(before, one, two, after, overridden, fold):
        shutil.rmtree(site.root / "templates", ignore_errors=True)
        for name in overridden:
            site.write(f"templates/{name}", OVERRIDES[name])
        for name in ("riddle", "declared"):
            site.write(f"templates/exhibits/{name}.html", DRAWING)
        site.write("templates/exhibits/reader.html", "{{ text }}")
        first = output(site, before, one, after, "one", fold)
        second = output(site, before, two, after, "two", fold)
        outcomes[bool(first and second)] += 1
        for files, solution, word in ((first, one, "one"), (second, two, "two")):
            for path in ("far-WORD.py", "posts/c/far-WORD.py") if files else ():
                is_used = any(("../c/" in p) == ("/" in path) for p in solution if p in READS)
                outcomes["read"] += is_used
                assert (files.pop(path.replace("WORD", word), None) is None) == is_used
                assert files.pop(path.replace("WORD", "two" if word == "one" else "one"))
        assert not (first and second) or first == second

    check()
    assert outcomes[True] > 3 * outcomes[False] and outcomes["read"] > 10, outcomes


def test_a_puzzle_in_two_places_is_refused_or_stays_withheld(site):
    outcomes = Counter()
    place = st.tuples(
        st.sampled_from(sorted(TWINS)),
        st.sampled_from([0, 1]),
        st.sampled_from(["BLOCK", "::: hint\nBLOCK\n:::", "::: solution\nBLOCK\n:::"]),
        st.sampled_from(["2024-07-16", "2098-01-01", "2099-01-01"]),
    )

    @settings(max_examples=25)
    @given(st.lists(place, min_size=2, max_size=3))
    def check(places):
        shutil.rmtree(site.root / "content", ignore_errors=True)
        for number, (sign, spelling, around, reveal) in enumerate(places):
            block = f"```exhibit {TWINS[sign][spelling]}\n```"
            site.post(around.replace("BLOCK", block), name=f"p{number}", reveal=reveal)
        reveals = {sign: {p[3] for p in places if p[0] == sign} for sign in TWINS}
        result = site.run("build")
        outcomes[result.status] += 1
        assert result.status == any(len(dates) > 1 for dates in reveals.values()), result.err
        for sign, dates in reveals.items() if not result.status else ():
            is_out = any(sign in content for content in tree(site.output).values())
            assert is_out == ("2024-07-16" in dates)

    check()
    assert min(outcomes[0], outcomes[1]) >= 5, outcomes
