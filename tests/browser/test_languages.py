"""Every kind of page in a made-up language, in German, and right to left."""

import json
import re
import tomllib

import feedparser
import pytest
from bs4 import BeautifulSoup

from support import Site, cli

FIGURES = {
    "area": ["", 'shape = "circle"', 'shape = "triangle"', 'shape = "equilateral"'],
    "board": ['rules = "ж"\nsize = 2\nentry = ["digits", "lines"]\nsolution = ["1 2", "2 1"]'],
    "crossword": ['grid = "жя"\nacross = "1 ж"\nauthor = "ж"'],
    "cistercian": ["numbers = [1993]"],
    "coins": ["row = [100, 50, 1, 10, 5, 20, 200, 2]", f"row = {[1, 2] * 7}\nlimit = 3"],
    "dice": [
        "max = 8",
        "max = 5",
        "max = 50",
        "max = 17\nsides = 2",
        "max = 23\nsides = 20",
        'like = "3d4"\nsides = 10',
        'table = "ж\\n1-4 ж\\n5-6 я"',
        'outcomes = {"ж" = 90, "?" = 10, "я" = 1}',
    ],
    "dyck": ["n = 3", "n = 0", 'n = 3\nshow = "one"', "n = 3\nstart = 9"],
    "fib": ["n = 1", "n = 12"],
    "lattice": ["rows = 3\ndiagonal = true", "rows = 1", "rows = 22\ncross = true\nlimit = 2"],
    "logic": [
        'unique = false\nlimit = 1\n[places]\n"ж" = ["а", "б", "в"]\n'
        '[[clues]]\ntext = "ж"\nrule = "а < б"\n[[clues]]\ntext = "ж"\nrule = "а < 3"'
    ],
    "nondecreasing": ["first = 20", "first = 100000000\nlimit = 2", "low = 5\nhigh = 9"],
    "nonogram": ['picture = "###/#../#.#"'],
    "sudoku": [
        'seed = 1\nlevel = "hard"\nsize = 6',
        'grid = "12343412214343.."\ncages = [{sum = 3, cells = "r1c1 r4c3"}]',
        'grid = "12343412214343.."\nconstraints = [{kind = "thermo", cells = "r1c1 r1c2"}]',
    ],
    "odds": ['roll = ["d6!", "2d4"]\ntarget = 3', 'roll = "9d100"'],
    "routes": ["right = 3\nup = 2\nlimit = 2"],
    "stepping": ["low = 10\nhigh = 99", 'low = 10\nhigh = 99\nshow = "table"'],
    "subtitles": ['shift = -1.5\nsrt = "1\\n00:00:08,000 --> 00:00:09,000\\n"'],
}
PROSE = """
## ж
## жж
## жжж

> [!WARNING]
> ж[^1] $x^2 + 1$

[^1]: ж

- [ ] ж
- [x] ж

```python
1 + 2  # [1]
```

[1] ж

```answer
accept = ["16796", "0.5"]
```

::: hint
ж
:::

::: solution
ж
:::
"""
# File formats, functions, a path's moves, a formula's lengths and dice are in no language.
NOT_WORDS = re.compile(r"JSON|CSV|SVG|fib|routes|[RDB]+|ab|bh|dF|[dk][hl]|ro|cs")
LABELS = ("aria-label", "title", "alt", "placeholder", "data-label", "data-without")


def made_up(word):
    """Cyrillic for each letter outside the placeholders, and some marks that HTML would mind."""
    if isinstance(word, dict):
        return "{ " + ", ".join(f"{form} = {made_up(text)}" for form, text in word.items()) + " }"
    text = re.sub(r"\{\w+\}|([a-zA-Z])", lambda m: chr(ord(m[1]) + 975) if m[1] else m[0], word)
    return json.dumps(text if len(text) < 2 else f'{text}"<i>&lt;', ensure_ascii=False)


def make_site(root, language, words=""):
    site = Site(root)
    head = f'title = "ж"\nlanguage = "{language}"\nposts_per_page = 5\n'
    site.write("site.toml", f"{head}[words]\n{words}")
    for name, figures in FIGURES.items():
        site.post("\n".join(f"```exhibit {name}\n{f}\n```\n" for f in figures), name, title="ж")
    site.post(PROSE, "prose", title="ж", tags="ж", difficulty=2, aliases="[old]", series="ж")
    site.post(PROSE, "withheld", title="ж", reveal="2999-01-01", difficulty=9)
    site.write("content/pages/about.md", "# ж\n\nж")
    gallery = "title: ж\nexhibit: dice\neach: {sides: [4, 6], max: [3, 5]}\nitem_title: ж"
    grids = "title: ж\nexhibit: sudoku\neach: {seed: 1}\nwith: {size: 4}\nitem_title: ж"
    site.write("content/galleries/sudoku.md", f"---\n{grids}\n---\nж")
    site.write("content/galleries/dice.md", f"---\n{gallery}\n---\nж")
    return site.root


@pytest.fixture(scope="module")
def foreign(tmp_path_factory):
    words = tomllib.loads(cli("words").out)["words"]
    table = "".join(f"{key} = {made_up(word)}\n" for key, word in words.items())
    return make_site(tmp_path_factory.mktemp("foreign"), "qaa", table)


@pytest.fixture
def where():
    return "file"


def english_in(html):
    """Also fails if a word has become markup."""
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("i")
    for element in page.select("script, style, [translate=no]"):
        element.decompose()
    texts = [*page.find_all(string=lambda s: type(s).__name__.endswith("String"))]
    texts += (element.get(name, "") for element in page.find_all() for name in LABELS)
    text = " ".join(texts).replace("<i>&lt;", "").replace("<I>&LT;", "")
    return {word for word in re.findall(r"[a-zA-Z]{2,}", text) if not NOT_WORDS.fullmatch(word)}


@pytest.mark.slow
def test_no_english_is_left_in_any_file(foreign, publish):
    output, _ = publish(foreign, "server")
    texts = {f: f.read_text("utf-8") for f in output.rglob("*") if f.suffix in (".html", ".svg")}
    entries = feedparser.parse(output / "feed.xml", sanitize_html=False).entries
    texts |= {entry.link: entry.content[0].value for entry in entries}
    assert len(texts) > 50
    assert {name: found for name, text in texts.items() if (found := english_in(text))} == {}


@pytest.mark.parametrize("name", [*FIGURES, "prose"])
@pytest.mark.slow
def test_scripts_write_no_english(visit, foreign, name):
    page = visit(f"posts/{name}/", foreign)
    # Work every control, and keep the page as it stands after each.
    states = page.evaluate("""async () => {
        const states = [];
        const keep = async () => {
            await new Promise((done) => setTimeout(done, 10));
            const after = all("li").map((item) => getComputedStyle(item, "::after"));
            const drawn = after.map((style) => style.content).filter((text) => text !== "none");
            states.push(document.body.innerHTML + Words.escaped(drawn.join(" ")));
        };
        const figure = document.querySelector(".exhibit") ?? document.querySelector(".prose");
        const all = (css) => [...figure.querySelectorAll(css)];
        if (typeof Words === "undefined") return [];
        for (const control of all("button:not(.tile, [name=save]), [type=checkbox]")) {
            control.click();
            await keep();
        }
        for (const value of ["0", "-1", "2", "23", "1000"])
            for (const input of all("input:not([type=checkbox], [type=file])")) {
                input.value = value;
                input.dispatchEvent(new Event("input", { bubbles: true }));
                await keep();
                input.form?.requestSubmit();
                await keep();
            }
        for (let turn = 0; turn < 4; turn++) figure.querySelector("[data-take]")?.click();
        await keep();
        return [...new Set(states)];
    }""")
    assert states or name in ("area", "fib", "routes")
    assert set().union(*map(english_in, states)) == set()


def test_search_and_a_readers_file_get_no_english(visit, foreign):
    for query in ("ж", "я"):
        page = visit(f"search/?q={query}", foreign)
        assert page.inner_text(".status") and not english_in(page.content())
    page = visit("posts/subtitles/", foreign)
    srt = b"1\n00:00:01,000 --> 00:00:02,000\n\n2\n00:00:03 -> x\n"
    page.set_input_files("[type=file]", {"name": "a.srt", "mimeType": "text/plain", "buffer": srt})
    page.wait_for_selector(".subtitles-tool button:enabled")
    assert page.inner_text(".status").count("\n") == 2 and not english_in(page.content())


@pytest.mark.slow
def test_a_german_reader_reads_and_types_german_numbers(visit, tmp_path):
    root = make_site(tmp_path, "de")
    page = visit("posts/dyck/", root)
    page.locator("[name=n]").first.fill("10")
    page.locator("[name=position]").first.fill("1.000")
    assert page.inner_text(".status") == "Wort 1.000 von 16.796"
    assert visit("search/?q=about", root).inner_text(".status") == "Keine Seite gefunden."
    page = visit("posts/prose/", root)
    for typed in ("16.796", "0,5"):
        page.fill(".answer input", typed)
        page.click(".answer button")
        page.get_by_text("Das ist richtig").wait_for()


@pytest.mark.parametrize("width", [360, 1300])
@pytest.mark.slow
def test_right_to_left(visit, tmp_path_factory, width):
    root = make_site(tmp_path_factory.getbasetemp() / "arabic", "ar")
    kept = {
        "prose": "pre, math",
        "dice": ".scroll table",
        "coins": ".coins-row, svg text",
        "lattice": "table, .ascii",
        "logic": ".logic-grid",
        "routes": "table",
    }
    for name, selector in kept.items():
        page = visit(f"posts/{name}/", root, viewport={"width": width, "height": 800})
        directions = "all => all.map((e) => getComputedStyle(e).direction)"
        assert set(page.eval_on_selector_all("h1, .prose", directions)) == {"rtl"}
        assert set(page.eval_on_selector_all(selector, directions)) == {"ltr"}
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for box in (e.bounding_box() for e in page.locator(".snippet, .toc, .exhibit").all()):
            assert 0 <= box["x"] <= width - box["width"]
