"""Addresses and feed ids. Those expected are what Jekyll 4.3, Hugo 0.162 and Pelican 4.12 made."""

import pytest


def page(title, *lines):
    return "\n".join(["---", f"title: {title}", *lines, "---", "Text.\n"])


def article(title, *lines):
    return "\n".join([f"Title: {title}", *lines, "", "Text.\n"])


JEKYLL = {
    "_posts/2021-03-04-Two Dice.md": page("A", "categories: Odds ends"),
    "maths/_posts/2021-3-5-nim_sum.markdown": page("B", "category: Big Games"),
    "_posts/old/2021-03-06-late.md": page("C", "date: 2021-03-06 23:30:00 -0800"),
    "_posts/2021-03-07-early.md": page("D", "date: 2021-03-08 01:30:00", "slug: Café au_lait!"),
    "_posts/2021-03-09-own.md": page("E", "permalink: /own/place"),
    "_posts/2021-03-10-markup.html": page("F", "date: 2021-03-11 01:30"),
    "about.md": page("G"),
    "notes/index.md": page("H"),
    "_riddles/one.md": page("I"),
}
JEKYLL_CONFIG = """
title: T
url: https://example.org
timezone: America/New_York
plugins: [jekyll-feed]
collections: {riddles: {output: true}}
"""
HUGO = {
    "content/posts/Two Dice.md": page("A", "date: 2021-03-04"),
    "content/posts/nim/index.md": page("B & b - c's?", "date: 2021-03-05T23:30:00-08:00"),
    "content/posts/old/late.md": page("C", "date: 2021-03-06", "slug: Café"),
    "content/posts/own.md": page("D", "date: 2021-03-07", "url: /own/Place.html"),
    "content/posts/2021-03-08-named.md": '+++\ntitle = "E"\ndate = 2021-03-09\n+++\nText.',
    "content/notes/one.md": '{"title": "F", "publishDate": "2021-03-10"}\nText.',
    "content/about.md": page("G"),
}
HUGO_CONFIG = 'title = "T"\nbaseURL = "https://example.org/blog/"\n'
PELICAN = {
    "content/dice.md": article("Zoë's Straße: 2 + 2 – Кости", "Date: 2021-03-04 23:30"),
    "content/Big Games/2021-03-05-nim.md": article("B"),
    "content/late.md": article("C", "Date: 2021-03-06T23:30-08:00", "Slug: Late", "Category: X y"),
    "content/late-de.md": article("D", "Date: 2021-03-07", "Slug: Late", "Lang: de"),
    "content/own.md": article("E", "Date: 2021-03-08", "URL: own/", "Save_as: own/index.html"),
    "content/pages/about.md": article("F f"),
}
PELICAN_CONFIG = """
SITENAME = "T"
SITEURL = "https://example.org/blog"
PATH = "content"
TIMEZONE = "Europe/Paris"
"""
BLOGS = {
    "jekyll": JEKYLL | {"_config.yml": JEKYLL_CONFIG},
    "jekyll pretty": JEKYLL
    | {"_config.yml": JEKYLL_CONFIG + "permalink: pretty\nbaseurl: /blog\nfeed: {path: atom.xml}"},
    "jekyll defaults": JEKYLL
    | {
        "_config.yml": JEKYLL_CONFIG
        + "permalink: /:short_year/:i_month/:slug\n"
        + "defaults: [{scope: {path: maths}, values: {permalink: '/m/:y_day-:title/'}}]"
    },
    "hugo": HUGO | {"hugo.toml": HUGO_CONFIG},
    "hugo ugly": HUGO | {"config.toml": HUGO_CONFIG + "uglyURLs = true"},
    "hugo patterns": HUGO
    | {
        "config/_default/hugo.toml": HUGO_CONFIG
        + '[frontmatter]\ndate = [":filename", ":default"]',
        "config/_default/permalinks.yaml": "posts: /:year/:month/:day/:slug/",
        "config/production/permalinks.toml": 'notes = "/:section/:06/:contentbasename"',
    },
    "hugo languages": HUGO
    | {
        "hugo.toml": HUGO_CONFIG
        + "defaultContentLanguageInSubdir = true\n"
        + "[languages]\nen = {weight = 1}\nde = {weight = 2}",
        "content/about.de.md": page("H"),
    },
    "pelican": PELICAN | {"pelicanconf.py": PELICAN_CONFIG},
    "pelican patterns": PELICAN
    | {
        "pelicanconf.py": PELICAN_CONFIG
        + 'ARTICLE_URL = "{category}/{date:%Y}/{date:%d}/{slug}/"\n'
        + 'ARTICLE_SAVE_AS = ARTICLE_URL + "index.html"\n'
        + 'PAGE_URL, PAGE_SAVE_AS = "{slug}", "{slug}.html"\n',
        "publishconf.py": "import sys\nsys.path.append('.')\nfrom pelicanconf import *\n"
        + 'FEED_ALL_ATOM = "atom.xml"\nSITEURL = f"{SITEURL}s"',
    },
}
# For each blog: its feed, the file of each post and page, and the feed's ids.
EXPECTED = {
    "jekyll": (
        "feed.xml",
        {
            "odds/ends/2021/03/04/Two-Dice.html": "A",
            "maths/big games/2021/03/05/nim_sum.html": "B",
            "2021/03/07/late.html": "C",
            "2021/03/07/Café-au_lait!.html": "D",
            "own/place.html": "E",
            "2021/03/11/markup.html": "F",
            "about.html": "G",
            "notes/index.html": "H",
            "riddles/one.html": "I",
        },
        {
            "https://example.org/2021/03/07/Caf%C3%A9%20au_lait!",
            "https://example.org/2021/03/07/late",
            "https://example.org/2021/03/11/markup",
            "https://example.org/maths/big%20games/2021/03/05/nim_sum",
            "https://example.org/odds/ends/2021/03/04/Two%20Dice",
            "https://example.org/own/own",
        },
    ),
    "jekyll pretty": (
        "atom.xml",
        {
            "odds/ends/2021/03/04/Two-Dice/index.html": "A",
            "maths/big games/2021/03/05/nim_sum/index.html": "B",
            "2021/03/07/late/index.html": "C",
            "2021/03/07/Café-au_lait!/index.html": "D",
            "own/place.html": "E",
            "2021/03/11/markup/index.html": "F",
            "about/index.html": "G",
            "notes/index.html": "H",
            "riddles/one/index.html": "I",
        },
        {
            "https://example.org/blog/2021/03/07/Caf%C3%A9%20au_lait!",
            "https://example.org/blog/2021/03/07/late",
            "https://example.org/blog/2021/03/11/markup",
            "https://example.org/blog/maths/big%20games/2021/03/05/nim_sum",
            "https://example.org/blog/odds/ends/2021/03/04/Two%20Dice",
            "https://example.org/blog/own/own",
        },
    ),
    "jekyll defaults": (
        "feed.xml",
        {
            "21/3/two-dice.html": "A",
            "m/064-nim_sum/index.html": "B",
            "21/3/late.html": "C",
            "21/3/café-au-lait.html": "D",
            "own/place.html": "E",
            "21/3/markup.html": "F",
            "about.html": "G",
            "notes/index.html": "H",
            "riddles/one.html": "I",
        },
        {
            "https://example.org/21/3/Caf%C3%A9%20au_lait!",
            "https://example.org/21/3/Two%20Dice",
            "https://example.org/21/3/late",
            "https://example.org/21/3/markup",
            "https://example.org/m/nim_sum",
            "https://example.org/own/own",
        },
    ),
    "hugo": (
        "index.xml",
        {
            "posts/two-dice/index.html": "A",
            "posts/nim/index.html": "B",
            "posts/old/café/index.html": "C",
            "own/Place.html": "D",
            "posts/2021-03-08-named/index.html": "E",
            "notes/one/index.html": "F",
            "about/index.html": "G",
        },
        {
            "https://example.org/blog/notes/one/",
            "https://example.org/blog/own/Place.html",
            "https://example.org/blog/posts/2021-03-08-named/",
            "https://example.org/blog/posts/nim/",
            "https://example.org/blog/posts/old/caf%C3%A9/",
            "https://example.org/blog/posts/two-dice/",
        },
    ),
    "hugo ugly": (
        "index.xml",
        {
            "posts/two-dice.html": "A",
            "posts/nim.html": "B",
            "posts/old/café.html": "C",
            "own/Place.html": "D",
            "posts/2021-03-08-named.html": "E",
            "notes/one.html": "F",
            "about.html": "G",
        },
        {
            "https://example.org/blog/notes/one.html",
            "https://example.org/blog/own/Place.html",
            "https://example.org/blog/posts/2021-03-08-named.html",
            "https://example.org/blog/posts/nim.html",
            "https://example.org/blog/posts/old/caf%C3%A9.html",
            "https://example.org/blog/posts/two-dice.html",
        },
    ),
    "hugo patterns": (
        "index.xml",
        {
            "2021/03/04/a/index.html": "A",
            "2021/03/05/b-b-cs/index.html": "B",
            "2021/03/06/café/index.html": "C",
            "own/Place.html": "D",
            "2021/03/08/named/index.html": "E",
            "notes/21/one/index.html": "F",
            "about/index.html": "G",
        },
        {
            "https://example.org/blog/2021/03/04/a/",
            "https://example.org/blog/2021/03/05/b-b-cs/",
            "https://example.org/blog/2021/03/06/caf%C3%A9/",
            "https://example.org/blog/2021/03/08/named/",
            "https://example.org/blog/notes/21/one/",
            "https://example.org/blog/own/Place.html",
        },
    ),
    "hugo languages": (
        "en/index.xml",
        {
            "en/posts/two-dice/index.html": "A",
            "en/posts/nim/index.html": "B",
            "en/posts/old/café/index.html": "C",
            "own/Place.html": "D",
            "en/posts/2021-03-08-named/index.html": "E",
            "en/notes/one/index.html": "F",
            "en/about/index.html": "G",
            "de/about/index.html": "H",
        },
        {
            "https://example.org/blog/en/notes/one/",
            "https://example.org/blog/en/posts/2021-03-08-named/",
            "https://example.org/blog/en/posts/nim/",
            "https://example.org/blog/en/posts/old/caf%C3%A9/",
            "https://example.org/blog/en/posts/two-dice/",
            "https://example.org/blog/own/Place.html",
        },
    ),
    "pelican": (
        "feeds/all.atom.xml",
        {
            "b.html": "B",
            "Late.html": "C",
            "Late-de.html": "D",
            "own/index.html": "E",
            "pages/f-f.html": "F",
            "zoes-strasse-2-2-kosti.html": "Z",
        },
        {
            "tag:example.org,2021-03-04:/blog/zoes-strasse-2-2-kosti.html",
            "tag:example.org,2021-03-05:/blog/b.html",
            "tag:example.org,2021-03-06:/blog/Late.html",
            "tag:example.org,2021-03-07:/blog/Late-de.html",
            "tag:example.org,2021-03-08:/blog/own/",
        },
    ),
    "pelican patterns": (
        "atom.xml",
        {
            "big-games/2021/05/b/index.html": "B",
            "x-y/2021/06/Late/index.html": "C",
            "Late-de.html": "D",
            "own/index.html": "E",
            "f-f.html": "F",
            "misc/2021/04/zoes-strasse-2-2-kosti/index.html": "Z",
        },
        {
            "tag:example.org,2021-03-04:/blogs/misc/2021/04/zoes-strasse-2-2-kosti/",
            "tag:example.org,2021-03-05:/blogs/big-games/2021/05/b/",
            "tag:example.org,2021-03-06:/blogs/x-y/2021/06/Late/",
            "tag:example.org,2021-03-07:/blogs/Late-de.html",
            "tag:example.org,2021-03-08:/blogs/own/",
        },
    ),
}


@pytest.mark.parametrize("name", BLOGS)
@pytest.mark.slow
def test_posts_and_pages_keep_their_addresses_and_feed_ids(moved, name):
    feed, files, ids = EXPECTED[name]
    site = moved(BLOGS[name])
    assert {file: title[0] for file, title in site.titles().items()} == files
    assert site.ids(feed) == ids
    assert f"{len(files)} of {len(files)} addresses kept" in site.out


def jekyll(name, *lines, config=""):
    settings = f"url: https://example.org\npermalink: /:categories/:year/:title/\n{config}"
    return {"_config.yml": settings, f"_posts/{name}.md": page("A", *lines)}


def hugo(title, name="a", config='permalinks.posts = "/:slug/"'):
    post = page(f'"{title}"', "date: 2021-03-04")
    return {"hugo.toml": HUGO_CONFIG + config, f"content/posts/{name}.md": post}


def pelican(title, config="", category="C++"):
    post = article(title, "Date: 2021-03-04", f"Category: {category}")
    return {"pelicanconf.py": PELICAN_CONFIG + config, "content/a.md": post}


BY_CATEGORY = 'ARTICLE_URL = ARTICLE_SAVE_AS = "{category}/{slug}.html"\n'
DEFAULT_CATEGORY = "defaults: [{scope: {path: ''}, values: {categories: [Blog]}}]"
FROM_NAMES = 'frontmatter.date = [":filename"]'
EXACT = {
    "blog/odds/2021/f/": jekyll("2021-03-04-f", "categories: odds", config=DEFAULT_CATEGORY),
    "b/c/a/2021/f/": jekyll("2021-03-04-f", "category: a", "categories: b c"),
    "2024/f/": jekyll("24-01-07-f"),
    "2021/f/": jekyll("old/_deep/2021-03-04-f"),
    "combien/": hugo("Combien ?"),
    "dice/": hugo("Dice 🎲"),
    "1--2/": hugo("1 + 2"),
    "posts/1+2/": hugo("A", "1+2", config=""),
    "the-ps100-puzzle.html": pelican("The £100 puzzle"),
    "a-90deg-turn.html": pelican("A 90° turn 🎲"),
    "cpp/a.html": pelican("A", BY_CATEGORY + 'CATEGORY_REGEX_SUBSTITUTIONS = [("[+]", "p")]'),
}
DOUBTFUL = {
    'spelt "Ace ♠" in ASCII': pelican("Ace ♠"),
    'spelt "数独" in ASCII': pelican("A", BY_CATEGORY, "数独"),
    "SLUG_SUBSTITUTIONS was not applied": pelican("C++", 'SLUG_SUBSTITUTIONS = [("+", "p")]'),
    "CATEGORY_REGEX_SUBSTITUTIONS is computed": pelican("A", "CATEGORY_REGEX_SUBSTITUTIONS = f()"),
    "LOCALE was not": pelican("A", 'LOCALE = "fr_FR"\nARTICLE_SAVE_AS = "{date:%b}/{slug}.html"'),
    "cannot be an address here": hugo("Cafe\u0301"),
}


@pytest.mark.parametrize("url", EXACT)
@pytest.mark.slow
def test_an_awkward_name_gets_the_old_tools_address(moved, url):
    site = moved(EXACT[url])
    assert list(site.titles()) == [url + "index.html" * url.endswith("/")]
    assert site.notes == ""


@pytest.mark.parametrize("said", DOUBTFUL)
@pytest.mark.slow
def test_an_address_in_doubt_is_listed_and_not_counted_as_kept(moved, said):
    site = moved(DOUBTFUL[said])
    assert said in site.notes and "0 of 1 address kept" in site.out


@pytest.mark.parametrize(
    ("name", "now", "older"),
    [("2021-03-04-10-30-00-f", "f", "10-30-00-f"), ("a - b", "a---b", "a-b")],
)
def test_where_hugos_versions_differ_the_older_address_redirects(moved, name, now, older):
    site = moved(hugo("A", name, FROM_NAMES))
    assert list(site.titles()) == [f"posts/{now}/index.html"]
    assert f"../{now}/" in site.files[f"posts/{older}/index.html"].decode()
    assert f"an older Hugo had it at /posts/{older}/" in site.notes
