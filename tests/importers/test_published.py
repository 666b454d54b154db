"""`import --published`: the old blog's built site is the judge."""

import re
import shutil
import subprocess
import tomllib

import pytest

from support import cli, tree

JEKYLL = {"_config.yml": "title: Pips\nurl: https://example.org\npermalink: /:title/\n"}
DICE = "Roll two fair dice and add the faces. Which total comes up most often, and why?"
COINS = "Toss a coin until it shows heads twice running. How long should you expect to wait?"
NIM = "Take any number of stones from one heap. Whoever takes the last stone has won."
WORDS = [first + last for first in "bcdfgh" for last in "aeiouylmnr"]


def post(title, body, *front):
    return "\n".join(["---", f"title: {title}", *front, "---", body, ""])


def page(title, body, above="", below=""):
    """As a theme with no helpful tags or classes would lay it out."""
    return (
        f"<!doctype html><title>{title} | Pips</title><div><a href='/'>Pips</a> Weekly teasers"
        f"</div><h1>{title}</h1><p>Posted on March 4th, 2021, 3 min read</p>{above}"
        f"<div>{body}</div>{below}<div>Powered by Widgets<img src='/badge.png'></div>"
    )


def listing(title, *urls):
    return page(title, "".join(f"<h2><a href='{url}'>A post</a></h2>" for url in urls))


def redirect(url):
    return f"<meta http-equiv=refresh content='0; URL={url}'>"


def feed(*urls):
    item = "<item><link>https://example.org{0}</link><guid>urn:old:{0}</guid></item>"
    return f"<rss><channel>{''.join(map(item.format, urls))}</channel></rss>"


def test_each_post_takes_its_real_address_or_becomes_a_draft(judged):
    blog = JEKYLL | {
        "_posts/2021-03-01-dice.md": post("Dice", f"{DICE} [Next]({{% post_url 2021-03-02-b %}})"),
        "_posts/2021-03-02-b.md": post("Weekly", COINS),
        "_posts/2021-03-03-c.md": post("Weekly", NIM),
        "_posts/2021-03-04-d.md": post("Weekly", "SECRET words that were never put on the site."),
        "_posts/2021-03-05-e.md": post("Held", "SECRET too", "published: false"),
    }
    whole = f"<h2><a href='/p/1.html'>Dice</a></h2><p>{DICE}</p>"
    built = {
        "index.html": page("Home", whole),
        "a-list/index.html": page("Dice", whole).replace("<h1>Dice</h1>", ""),
        "p/1.html": page("Dice", f"<p>{DICE} <a href='/c/'>Next</a></p>"),
        "c/index.html": page("Weekly", COINS),
        "b/index.html": page("Weekly", NIM),
        "e/index.html": page("Held", "SECRET too"),
        "feed.xml": feed("/c/"),
    }
    site = judged(blog, built)
    assert site.titles().keys() == {"p/1.html", "b/index.html", "c/index.html"}
    assert COINS in site.prose("c").text and NIM in site.prose("b").text
    assert site.prose("p/1.html").a["href"] == "../c/"
    assert site.ids("feed.xml") == {
        "urn:old:/c/",
        "https://example.org/p/1",
        "https://example.org/b",
    }
    assert "SECRET" not in site.everything
    assert "04-d.md:1: warning: the published site has no page for this" in site.notes
    assert "05-e.md:1: warning: this is a draft, but the published site has it at /e/" in site.notes
    assert "3 of 3 addresses kept" in site.out and "worked out" not in site.err


def test_every_other_address_is_served_redirected_or_listed(judged):
    blog = JEKYLL | {
        "_posts/2021-03-01-dice.md": post("Dice", DICE, "tags: [Café, C++]"),
        "_posts/2021-03-02-nim.md": post("Nim", NIM, "tags: [C]"),
        "shop.md": post("Shop", "", "slug: shop", "redirect_to: https://shop.example/"),
    }
    essay = " ".join(WORDS)
    built = {
        "dice/index.html": page("Dice", DICE),
        "nim/index.html": page("Nim", NIM),
        "topics/cafe.html": listing("Café", "/dice/"),
        "topics/cafe2.html": listing("Café", "https://example.org/dice/"),
        "topics/c/index.html": listing("C++", "../../dice/"),
        "topics/index.html": listing("Topics"),
        "tags.html": listing("Tags"),
        "2021/03/index.html": listing("March", "/dice/", "/nim/"),
        "page2/index.html": listing("Home", "/dice/"),
        "was/index.html": redirect("https://example.org/nim/"),
        "shop/index.html": redirect("https://shop.example/") + "Redirecting",
        "away.html": redirect("https://elsewhere.example/"),
        "cafe.html": page("An essay", f"<p>{essay}</p><a href='/dice/'>Next</a>"),
        "rss": feed("/dice/", "/nim/"),
        "feeds/cafe.rss.xml": feed("/dice/"),
        "paper.pdf": "",
        **{f"css/{number}.css": "" for number in range(9)},
    }
    site = judged(blog, built)
    assert tomllib.loads((site.root / "site.toml").read_text("utf-8"))["redirects"] == {
        "/2021/03/": "/archive/",
        "/feeds/cafe.rss.xml": "/tags/café/feed.xml",
        "/page2/": "/archive/",
        "/rss": "/feed.xml",
        "/tags.html": "/tags/",
        "/topics/": "/tags/",
        "/topics/c/": "/tags/c-plus-plus/",
        "/topics/cafe.html": "/tags/café/",
        "/topics/cafe2.html": "/tags/café/",
    }
    assert site.ids("rss") == {"urn:old:/dice/", "urn:old:/nim/"}
    assert site.page("was").a["href"] == "../nim/"
    report = (site.root / "IMPORT.txt").read_text("utf-8")
    left = built.keys() - site.files.keys()
    assert {"away.html", "cafe.html", "paper.pdf"} < left
    assert all(f"/{name}" in report for name in left)
    assert len(site.notes.splitlines()) == 4 and "3 of 3 addresses kept" in site.out


def test_a_list_is_known_though_its_summaries_join_footnote_marks_to_words(judged):
    blog = JEKYLL | {"_posts/2021-03-01-dice.md": post("Dice", " ".join(WORDS))}
    summary = " ".join(f"{word}{n}" if n % 3 else word for n, word in enumerate(WORDS))
    built = {
        "dice/index.html": page("Dice", " ".join(WORDS)),
        "page2/index.html": page("Home", f"<h2><a href='/dice/'>Dice</a></h2><p>{summary}</p>"),
    }
    assert judged(blog, built).page("page2").a["href"] == "../archive/"


def test_only_what_a_post_lost_is_listed(judged):
    code = "```python\nprint(6 * 7)\n```"
    blog = JEKYLL | {
        "_posts/2021-03-01-dice.md": post("Dice", f"{DICE}\n\n{{% plug %}}\n\n{NIM}"),
        "_posts/2021-03-02-coins.md": post(
            "Coins", f'{COINS}[^1] It\'s "$$x^2$$" long.\n\n$$\na = b\n$$\n\n{code}\n\n[^1]: Six.'
        ),
        "_posts/2021-03-03-nim.md": post("Nim", NIM, "tags: games"),
    }
    typeset = (
        f"<p>{COINS}<sup><a href='#fn1'>1</a></sup> It&rsquo;s “\\(x^2\\)” long.</p>"
        "\\[a = \\beta\\]<table><td class=gutter><pre>1</pre>"
        "<td><pre><span class=k>print</span>(6 * 7)</pre></table>"
        "<ol><li>Six. <a class=reversefootnote href='#r'>↩</a></li></ol>"
    )
    built = {
        "dice/index.html": page(
            "Dice",
            f"<p>{DICE}<p>The answer is seven.<p><img src=/plot.png><img src=/gone.png><p>{NIM}",
        ),
        "coins/index.html": page(
            "Coins", typeset, below="<aside>Only here: an advert</aside>" + NIM
        ),
        "nim/index.html": page(
            "Nim",
            NIM,
            "<p>Filed under games</p>",
            "<p>Thanks to Ada Byron</p><a href=/dice/>Dice</a>",
        ),
        "plot.png": "",
        "badge.png": "",
    }
    lost = re.findall(r"(\w+)\.md:\d+: warning: the new page lacks (.*)", judged(blog, built).notes)
    assert lost == [
        ("dice", '"The answer is seven", the picture /plot.png'),
        ("nim", '"Thanks to Ada Byron"'),
    ]


def test_many_losses_are_said_briefly_and_listed_in_full(judged):
    blog, built = dict(JEKYLL), {}
    for name in "abcde":
        blog[f"_posts/2021-03-01-{name}.md"] = post(name * 3, f"{DICE}\n\n{NIM}")
        built[f"{name}/index.html"] = page(name * 3, f"<p>{DICE}<p>Send in your answer<p>{NIM}")
    own = "".join(f"<p>Lost line {letter * 4}" for letter in "uvwxyz")
    built["e/index.html"] = built["e/index.html"].replace("<p>Send", f"{own}<p>Send")
    site = judged(blog, built)
    assert site.notes.count('"Send in your answer" (as do 4 other pages)') == 1
    assert "and 2 more" in site.notes and "zzzz" not in site.notes
    assert '"Lost line zzzz"' in (site.root / "IMPORT.txt").read_text("utf-8")


def test_a_subtitle_and_a_cover_are_shown_if_the_old_page_had_them(judged):
    front = ("description: Seven, of course", "image: /a.svg")
    blog = JEKYLL | {
        "_posts/2021-03-01-dice.md": post("Dice", DICE, *front),
        "_posts/2021-03-02-nim.md": post("Nim", NIM, *front, "subtitle: Unused"),
        "a.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
    }
    above = "<div style='background: url(/a.svg)'><p>Seven, of course</p></div>"
    built = {"dice/index.html": page("Dice", DICE, above), "nim/index.html": page("Nim", NIM)}
    site = judged(blog, built)
    assert site.prose("dice").em.text == "Seven, of course"
    assert site.prose("dice").img["src"] == "../a.svg"
    assert site.prose("nim").text.strip() == NIM and not site.prose("nim").img
    assert site.notes == ""


@pytest.mark.parametrize(
    ("built", "message"),
    [
        ({}, "built is not a folder"),
        ({"a.md": ""}, "has no HTML pages"),
        ({"index.html": "", "_posts/a.md": ""}, "is the source of a blog"),
        ({"docs/index.html": "", "docs/dice/index.html": page("Dice", DICE)}, "built/docs?"),
    ],
)
def test_a_folder_that_is_not_the_built_site_is_refused(old, tmp_path, built, message):
    files = {f"../built/{name}": text for name, text in built.items()}
    blog = old(JEKYLL | {"_posts/2021-03-01-dice.md": post("Dice", DICE)} | files)
    status, _, err = cli("import", blog, tmp_path / "new", "--published", tmp_path / "built")
    assert status == 1 and message in err.replace("\\", "/")
    assert not (tmp_path / "new").exists()


@pytest.mark.skipif(not shutil.which("hugo"), reason="needs hugo")
def test_all_that_the_real_hugo_made_is_served(old, tmp_path):
    links = "{{ range .Pages }}<h2><a href='{{ .Permalink }}'>{{ .Title }}</a></h2>{{ end }}"
    blog = old(
        {
            "config.toml": 'title = "T"\nbaseURL = "https://example.org/blog/"',
            "layouts/_default/single.html": page("{{ .Title }}", "{{ .Content }}").replace(
                "img", "hr"
            ),
            "layouts/_default/list.html": page("{{ .Title }}", links),
            "content/puzzles/a.md": post("Dice", DICE, "date: 2021-03-04", "tags: [Two Dice, C++]"),
            "content/posts/b.md": post("Nim", NIM, "date: 2021-03-05", "categories: [Zoë's]"),
        }
    )
    subprocess.run(["hugo", "--quiet"], cwd=blog, check=True)
    for name, flags in (("judged", ["--published", blog / "public"]), ("alone", [])):
        assert "0 things to look at" in cli("import", blog, tmp_path / name, *flags).out
        assert cli("--site", tmp_path / name, "build").status == 0
        missing = tree(blog / "public").keys() - tree(tmp_path / name / "build").keys()
        assert missing <= (set() if flags else {"tags/index.xml", "categories/index.xml"})


def test_what_a_tag_kept_off_the_old_page_stays_off_the_new(judged):
    tags = (
        "{% hint %}Count the $x$ pairs first.{% endhint %}\n\n"
        "{% solution %}The total that comes up is SECRET seven, by a mile.{% endsolution %}\n\n"
        "{% teaser %}SECRET{% endteaser %}\n\n{% mermaid %}\ngraph TD\n{% endmermaid %}\n\nThe end."
    )
    blog = JEKYLL | {
        "_posts/2021-03-01-dice.md": post("Dice", f"{DICE}\n\n{tags}", "tags: [C++, C]")
    }
    old = f"<p>{DICE}<p>Count the <math/> pairs first.<div class=mermaid>graph TD</div><p>The end."
    built = {"dice/index.html": page("Dice", old), "topics/c/index.html": listing("C", "/dice/")}
    site = judged(blog, built)
    assert "pairs first" in site.prose("dice").text and "SECRET" not in site.everything
    assert site.notes.count("was left out, with the text inside it") == 2
    assert "graph TD" not in site.notes
    assert '"/topics/c/" = "/tags/c/"' in (site.root / "site.toml").read_text("utf-8")
