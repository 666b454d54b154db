"""The same blog for each generator: its posts, and the settings that make it do the same work."""

import random
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

from PIL import Image

WORDS = """a the of to and in that each every fair roll die table path grid word number count digit
coin clue rule first last next small large proof method answer puzzle corner step row column pair
takes gives shows leaves finds counts needs keeps because although until where exactly never"""
TAGS = [f"topic{number}" for number in range(30)]
LISTING = '''\
def {name}(values: list[int], limit: int = {a}) -> dict[int, int]:
    """Count the {word} of each value up to {b}."""
    seen = {{}}
    for index, value in enumerate(values):
        if value % {c} == 0 and index < limit:
            seen[value] = seen.get(value, 0) + {a}
        elif value > {b}:
            raise ValueError(f"too large: {{value}}")
        else:
            seen[value] = index * {c}  # the {word} case
    return seen


class {title}:
    def __init__(self, size={b}):
        self.rows = [[0] * size for _ in range({a})]

    def total(self):
        return sum(max(row) for row in self.rows) // {c}
print({name}([{a}, {b}, {c}]), "{word}")'''

# The same blog with what our users add to a post. No peer can build it.
RICH = "puzzlesite, rich"
POSTS_A_PHOTO = 20
ADDITIONS = r"""
With $n = {n}$ and $k \le {k}$, a roll of $d_{{{k}}}$ has the chance $p = \frac{{{k}}}{{{n}}}$, so

\begin{{equation}}
\sum_{{i=0}}^{{{n}}} \binom{{{n}}}{{i}} p^i (1-p)^{{{n}-i}} = 1 \label{{sum}}
\end{{equation}}

by $\eqref{{sum}}$. There are `exhibit: dyck.count n={k}` mountains.

```exhibit odds
roll = "{k}d6+{n}"
```

```answer
exhibit = "stepping.count low=1 high={n}"
```

::: solution
Put $x = \sqrt{{{n}}}$, and then $x^2 = {n}$.
:::
"""


def body(number: int) -> str:
    """About 600 words, a list, a table and two 20-line listings, different in every post."""
    chance = random.Random(number)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS.split(), k=count))

    def paragraph() -> str:
        chosen = words(80).split()
        for place, mark in zip(chance.sample(range(80), 3), ("*", "**", "`"), strict=True):
            chosen[place] = f"{mark}{chosen[place]}{mark}"
        return " ".join(" ".join(chosen[n : n + 10]).capitalize() + "." for n in range(0, 80, 10))

    def listing(name: str) -> str:
        a, b, c = chance.sample(range(2, 999), 3)
        code = LISTING.format(name=name, title=name.title(), word=words(1), a=a, b=b, c=c)
        return f"```python\n{code}\n```"

    items = "\n".join(f"- {words(5)}" for _ in range(4))
    rows = (f"| {words(1)} | {chance.randrange(1000)} | {words(2)} |" for _ in range(5))
    table = "\n".join(["| Rule | Paths | Remark |", "|---|---|---|", *rows])
    blocks = [paragraph(), f"## The table of {words(2)}", paragraph(), items, paragraph(), table]
    blocks += [f"## The code for {words(2)}", paragraph(), listing(f"tally{number}"), paragraph()]
    blocks += [listing(f"sweep{number}"), f"## The end of {words(2)}", paragraph(), paragraph()]
    return "\n\n".join(blocks) + f" More is in [{words(2)}](https://example.net/{number}).\n"


def additions(number: int, root: Path) -> str:
    """Maths, exhibits and a puzzle, and sometimes a six-megapixel photo, which is written too."""
    text = ADDITIONS.format(n=number + 10, k=number % 4 + 1)
    if number % POSTS_A_PHOTO:
        return text
    grain = Image.frombytes("RGB", (300, 200), random.Random(number).randbytes(180_000))
    (root / "content/posts").mkdir(parents=True, exist_ok=True)
    grain.resize((3000, 2000)).save(root / f"content/posts/photo-{number}.jpg")
    return f"{text}\n![Grain](photo-{number}.jpg)\n"


def yaml_front(title: str, day: date, tags: list[str]) -> str:
    return f"---\ntitle: {title}\ndate: {day}\ntags: [{', '.join(tags)}]\n---\n"


def pelican_front(title: str, day: date, tags: list[str]) -> str:
    return f"Title: {title}\nDate: {day}\nTags: {', '.join(tags)}\n"


def hugo_page(main: str) -> str:
    """As bare as a page can be, which is the hardest test of us."""
    return "<!doctype html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>" + main


HUGO_LINK = '<p><a href="{{ .Permalink }}">{{ .Title }}</a></p>'
SETTINGS = {"site.toml": 'title = "Bench"\nbase_url = "https://example.org/"'}
SETUP = {
    "puzzlesite": SETTINGS,
    RICH: SETTINGS,
    "Hugo": {
        "hugo.toml": """title = "Bench"
baseURL = "https://example.org/"
publishDir = "build"
disableKinds = ["section", "sitemap", "404"]
taxonomies.tag = "tags"
services.rss.limit = 20
markup.highlight.noClasses = false
outputs = {home = ["html", "rss"], taxonomy = ["html"], term = ["html"]}""",
        "layouts/_default/single.html": hugo_page(
            '<time>{{ .Date.Format "2 Jan 2006" }}</time>{{ .Content }}'
            '{{ range .Params.tags }}<a href="/tags/{{ . }}/">{{ . }}</a>{{ end }}'
        ),
        "layouts/index.html": hugo_page(
            "{{ range (.Paginate site.RegularPages).Pages }}" + HUGO_LINK + "{{ end }}"
        ),
        "layouts/_default/list.html": hugo_page("{{ range .Pages }}" + HUGO_LINK + "{{ end }}"),
    },
    "Pelican": {
        "pelicanconf.py": """SITENAME, SITEURL, TIMEZONE = "Bench", "https://example.org", "UTC"
PATH, OUTPUT_PATH, THEME = "content", "build", "simple"
SLUGIFY_SOURCE = "basename"
ARTICLE_URL, ARTICLE_SAVE_AS = "posts/{slug}/", "posts/{slug}/index.html"
DEFAULT_PAGINATION, PAGINATED_TEMPLATES = 10, {"index": None, "tag": 10**6}
FEED_ALL_ATOM, FEED_MAX_ITEMS = "feed.xml", 20
CATEGORY_FEED_ATOM = AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = TRANSLATION_FEED_ATOM = None
CATEGORY_SAVE_AS = AUTHOR_SAVE_AS = ""
CACHE_CONTENT = LOAD_CONTENT_CACHE = True
CACHE_PATH = ".cache"
"""
    },
}


def write(generator: str, root: Path, posts: int) -> None:
    front: Callable[..., str] = pelican_front if generator == "Pelican" else yaml_front
    files = dict(SETUP[generator])
    for number in range(posts):
        day = date(2024, 12, 31) - timedelta(days=number)
        head = front(f"Post {number}", day, random.Random(number).sample(TAGS, 3))
        more = additions(number, root) if generator == RICH else ""
        files[f"content/posts/post-{number}.md"] = f"{head}\n{body(number)}{more}"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def verify(generator: str, root: Path, posts: int, edit: str) -> None:
    """Fail unless the blog was really built, with the latest edit to its first post."""
    build = root / "build"
    pages = [(build / f"posts/post-{n}/index.html").read_text("utf-8") for n in range(posts)]
    others = {
        "Hugo": ("index.xml", "page/2/index.html", "tags/topic0/index.html"),
        "Pelican": ("feed.xml", "index2.html", "tag/topic0.html"),
    }.get(generator, ("feed.xml", "page/2/index.html", "tags/topic0/index.html"))
    checks = {
        "tables": all("<table" in page for page in pages),
        "highlighting": all(page.count('<span class="k">def</span>') >= 6 for page in pages),
        "feed, paging and tags": all("post-" in (build / n).read_text() for n in others),
        "the edit": edit in pages[0],
    }
    if generator == RICH:
        checks["maths and exhibits"] = all("<math" in p and "exhibit-odds" in p for p in pages)
        checks["photos"] = all("srcset" in page for page in pages[::POSTS_A_PHOTO])
    if missing := [name for name, passed in checks.items() if not passed]:
        raise SystemExit(f"{generator}'s build lacks {', '.join(missing)}")
