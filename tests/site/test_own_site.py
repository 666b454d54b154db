"""What lets a blog keep its addresses and look like its owner's."""

import os
import shlex
import subprocess

import feedparser
import pytest
import yaml

from support import COMMAND, cli, tree

BASE = "https://example.org/blog/"
SETTINGS = f'title = "T"\nbase_url = "{BASE}"\n'


def feed(site, path="feed.xml"):
    return feedparser.parse((site.output / path).read_bytes())


def test_patterns_give_addresses_and_links_follow_them(site):
    patterns = '[permalinks]\npost = "/{year}/{month}/{day}/{slug}.html"\npage = "p/{slug}"'
    site.write("site.toml", SETTINGS + 'timezone = "Asia/Tokyo"\n' + patterns)
    site.write("content/posts/2024-01-02-quiz.md", "# Old")
    site.write("content/posts/2025-01-02-quiz.md", "# New")
    site.write("content/pages/about.md", "# About")
    site.write("content/posts/b/p.svg", "<svg/>")
    body = "![p](p.svg) [q](../2024-01-02-quiz.md) [a](about.md)\n```exhibit fib\nn = 2\n```"
    site.post(body, name="b/index", date="2024-07-16 23:00Z")
    site.build()
    page = site.page("2024/07/17/b.html")
    links = [element.get("href") or element["src"] for element in page.select(".prose :is(a, img)")]
    assert links[:4] == [
        "b/p.svg",
        "../../01/02/quiz.html",
        "../../../p/about/",
        "b/downloads/fib.json",
    ]
    assert site.page("2025/01/02/quiz.html").h1.text == "New"
    assert page.select_one(".masthead nav").select("a")[-1]["href"] == "../../../p/about/"
    assert feed(site).entries[1].id == f"{BASE}2024/07/17/b.html"


def test_a_pages_own_address_and_id_count_only_with_the_table(site):
    site.write("site.toml", SETTINGS)
    site.post(permalink="/old/place", id='"tag:example.org,2020:<a>"')
    assert site.build().err.count("until site.toml has a [permalinks] table") == 2
    assert feed(site).entries[0].id == f"{BASE}posts/a/"
    site.write("site.toml", SETTINGS + 'feed = "/feeds/all.atom.xml"\n[permalinks]')
    assert site.build().err == ""
    entry = feed(site, "feeds/all.atom.xml").entries[0]
    assert (entry.id, entry.link) == ("tag:example.org,2020:<a>", f"{BASE}old/place/")
    assert site.page("old/place").select_one("[rel=alternate]")["href"].endswith("all.atom.xml")
    assert "feed.xml" not in tree(site.output)


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ('permalinks.post = "/{yaer}/{slug}/"', 'did you mean "year"?'),
        ('permalinks.post = "/:year/:title/"', "needs {slug}"),
        ('permalinks.page = "/../{slug}/"', "leads outside"),
        ('permalinks.posts = "/{slug}/"', 'did you mean "post"?'),
        ('feed = "feed/"', "must name a file"),
        ('logo = "gone.png"', 'dead link "/gone.png"'),
    ],
)
def test_a_wrong_setting(site, setting, said):
    site.post()
    site.write("site.toml", f'title = "T"\n{setting}')
    errors = site.errors()
    assert errors.startswith("site.toml:2: error: ") and said in errors


@pytest.mark.parametrize(
    "front",
    [
        {"permalink": "../../out"},
        {"images": "a.png"},
        {"image": "gone.png"},
        {"image": "{path: a.png}"},
        {"series": "[a, b]"},
        {"language": "English, mostly"},
        {"lenient": "perhaps"},
        {"published": "2020-01-01"},
        {"status": "finished"},
    ],
    ids=str,
)
def test_a_wrong_value_under_a_new_key_is_only_a_warning(site, front):
    site.write("site.toml", 'title = "T"\n[permalinks]')
    site.post(**front)
    assert site.build().err.startswith("content/posts/a.md:4: warning: ")
    assert site.page().h1.text == "A"


@pytest.mark.parametrize("front", [{"published": "false"}, {"Status": "Draft"}, {"draft": "yes"}])
def test_other_generators_drafts_stay_drafts_and_the_build_says_so(site, front):
    site.post(**front)
    site.post(name="b", published="true", status="published")
    result = site.build()
    assert "content/posts/a.md is a draft, and left out" in result.out and result.err == ""
    assert [path for path in tree(site.output) if "posts/" in path] == ["posts/b/index.html"]


def test_a_key_that_many_posts_share_is_one_warning(site):
    for number in range(5):
        site.post(name=f"p{number}", layout="post")
    (warning,) = site.build().err.splitlines()
    assert 'unknown key "layout"' in warning and "and in 4 other files" in warning


def test_what_is_not_markdown_is_named_unless_a_post_uses_it(site):
    for name in ("old.rst", "old.html", "old.ipynb", "linked.ipynb", "b/beside.html"):
        site.write(f"content/posts/{name}", "text")
    site.post("[x](../linked.ipynb)", name="b/index")
    named = [line.partition(":")[0] for line in site.build().err.splitlines()]
    assert named == [f"content/posts/old.{suffix}" for suffix in ("html", "ipynb", "rst")]


def test_pelicans_headers_point_to_import(site):
    site.write("content/posts/a.md", "Title: A\nDate: 2024-01-01\n\nText.")
    (error,) = site.errors().splitlines()
    assert "a.md:1: error: " in error and "puzzlesite import" in error


def test_a_site_with_no_content_folder_is_not_emptied(site):
    site.render("Text.")
    (site.root / "content").rename(site.root / "contents")
    assert "there is no content folder" in site.errors()
    assert site.page().h1.text == "A"


def test_an_alias_has_the_anchors_of_its_page(site):
    site.post("## Part", name="b", aliases="[/old/]")
    site.render("[x](/old/#part)")
    site.post("[x](/old/#nope)")
    assert 'has no anchor "#nope"' in site.errors()


def test_an_alias_that_a_host_may_serve_for_its_page_does_not_redirect(site):
    site.write("site.toml", SETTINGS)
    site.write("content/pages/about.md", "---\naliases: [about.html]\n---\n# About")
    site.build()
    twin = site.page("about.html")
    assert twin.h1.text == "About" and not twin.select("[http-equiv]")
    assert twin.select_one("[rel=canonical]")["href"] == f"{BASE}about/"
    assert twin.select_one("[rel=stylesheet]")["href"].startswith(BASE)


def test_a_series_is_listed_in_order_on_each_of_its_posts(site):
    for name, day, series in [("a", 3, "Dice"), ("b", 1, "dice"), ("c", 2, "Coins")]:
        site.post(name=name, date=f"2024-01-0{day}", series=series)
    site.post(name="d", series="Dice", draft="true")
    site.post(name="e")
    site.build()
    for name in "ab":
        listed = site.page(f"posts/{name}").select_one(".in-series")
        assert [link.text for link in listed.select("a")] == ["B", "A"]
        assert listed.select_one("[aria-current]").text == name.upper()
    assert not site.page("posts/e").select(".in-series")


def test_each_tag_has_a_feed_even_of_posts_too_old_for_the_main_one(site):
    site.write("site.toml", SETTINGS)
    site.post("Open.\n::: solution\nzq\n:::", tags="C++", date="2020-01-01")
    for number in range(20):
        site.post(name=f"p{number}")
    site.build()
    tagged = feed(site, "tags/c-plus-plus/feed.xml")
    (entry,) = tagged.entries
    assert "Open." in entry.content[0].value and "zq" not in entry.content[0].value
    assert tagged.feed.id == f"{BASE}tags/c-plus-plus/" and len(feed(site).entries) == 20
    assert (
        site.page("tags/c-plus-plus").select("[rel=alternate]")[-1]["href"]
        == tagged.feed.id + "feed.xml"
    )


def test_a_logo_and_a_picture_for_shared_links(site):
    site.write("site.toml", SETTINGS + 'logo = "img/logo.svg"')
    site.write("static/img/logo.svg", '<svg viewBox="0 0 4 3"/>')
    site.write("content/posts/card one.svg", '<svg viewBox="0 0 4 3"/>')
    site.post(image="card one.svg")
    site.post(name="b", image="img/logo.svg")
    site.post(name="c", image="https://example.com/c.png")
    assert site.build().err == ""
    shared = [site.page(f"posts/{n}").select_one("[property='og:image']")["content"] for n in "abc"]
    assert shared == [
        f"{BASE}posts/card%20one.svg.link.jpg",
        f"{BASE}img/logo.svg.link.jpg",
        "https://example.com/c.png",
    ]
    assert "posts/card one.svg" in tree(site.output)
    assert site.page().select_one(".brand img")["src"] == "../../img/logo.svg"


def test_more_ends_the_summary(site):
    site.render(
        "One $2^n$.\n\n## Head\n\n::: hint\nzq\n<!--more-->\n:::\nTwo. <!-- more --> Three."
    )
    assert site.page("").select_one(".posts p").text == "One 2^n. Two."


def test_a_lenient_post_shows_its_slips_as_text(site):
    site.write("site.toml", SETTINGS)
    body = "[a](gone.md) ![b](gone.png) $\\nope<$ [c](#nope) [d](#top)\n\n$$\\nope$$"
    site.post(body, lenient="true")
    for flags in ([], ["--drafts"]):  # the second time from the cache
        warnings = site.build(*flags).err.splitlines()
        assert len(warnings) == 5 and all(": warning: " in line for line in warnings)
    prose = site.page().select_one(".prose")
    assert prose.text.split() == ["a", "b", "$\\nope<$", "c", "d", "$$\\nope$$"]
    assert [link.text for link in prose.select("a, img")] == ["d"]
    assert "gone" not in (site.output / "feed.xml").read_text()
    site.post(name="gone")
    site.build()
    assert site.page().select_one(".prose a").text == "a"


@pytest.mark.parametrize("slip", ["## Solution\nzq", "$\\ref{a}$", "`exhibit: nope.x`"])
def test_lenient_relaxes_nothing_else(site, slip):
    site.post(
        f"{slip}\n::: solution\n$$x\\tag1\\label{{a}}$$\n:::", lenient="true", reveal="2099-01-01"
    )
    assert "a.md:7: error: " in site.errors()


@pytest.mark.parametrize("own", [True, False])
@pytest.mark.slow
def test_the_pages_workflow_prefers_the_sites_own_base_url(tmp_path, own):
    cli("new", tmp_path)
    settings = tmp_path / "site.toml"
    settings.write_text(
        settings.read_text().replace("# base_url", "base_url" if own else "# base_url")
    )
    workflow = yaml.safe_load((tmp_path / ".github/workflows/pages.yml").read_text())
    (script,) = (s["run"] for s in workflow["jobs"]["publish"]["steps"] if s.get("name") == "Build")
    command = f'puzzlesite() {{ {shlex.join(COMMAND)} "$@"; }}\n{script}'
    env = os.environ | {"BASE_URL": "https://example.com/pages"}
    subprocess.run(["bash", "-ec", command], cwd=tmp_path, env=env, check=True)
    found = feedparser.parse(tmp_path / "build/feed.xml").feed.id
    assert found == (BASE if own else "https://example.com/pages/")


@pytest.mark.parametrize("id", ["42", "/2024/a", "my post: one", "tag:a b"])
def test_an_id_that_is_not_a_uri_is_kept_with_a_warning(site, id):
    site.write("site.toml", SETTINGS + "[permalinks]")
    site.post(id=f'"{id}"')
    assert 'a.md:4: warning: "id" is not a URI' in site.build().err
    assert f"<id>{id}</id>" in (site.output / "feed.xml").read_text("utf-8")


def test_two_posts_with_one_feed_id(site):
    site.write("site.toml", 'title = "T"\n[permalinks]')
    for name in "ab":
        site.post(name=name, id="tag:example.org,2024:1")
    assert "b.md:4: warning: content/posts/a.md has the same id" in site.build().err


def test_a_sites_own_feed_for_a_tag_is_kept(site):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    site.write("static/tags/dice/feed.xml", "<feed/>")
    site.render("Text.", tags="[dice]")
    assert (site.output / "tags/dice/feed.xml").read_text() == "<feed/>"
