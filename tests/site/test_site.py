"""What a site's sources become."""

import struct
import zlib
from urllib.parse import unquote, urljoin
from xml.etree import ElementTree

import feedparser
import pytest

from support import cli, tree

BASE = "https://example.org/blog/"


def png(width, height):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(bytes(width + 1) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def hrefs(element):
    return [link["href"] for link in element.select("a")]


def test_one_post_makes_a_whole_site(site):
    site.post()
    result = site.build()
    pages = {path for path in tree(site.output) if path.endswith(".html")}
    folders = ["", "posts/a/", "archive/", "tags/", "galleries/", "puzzles/", "search/"]
    assert pages == {"404.html", *(f"{folder}index.html" for folder in folders)}
    assert not (site.output / "feed.xml").exists()
    assert result.out.startswith("8 pages written, 0 unchanged, 0 removed")
    assert result.out.endswith("index.html\n")
    assert result.err == ""


def test_finds_the_site_from_a_folder_inside_it(site, monkeypatch):
    monkeypatch.chdir(site.post().parent)
    assert cli("build").status == 0
    assert site.page().h1.text == "A"


def test_check_writes_no_page(site):
    site.post()
    assert site.run("check").status == 0
    site.post("[x](/nowhere/)")
    assert site.run("check").status == 1
    assert not site.output.exists()


def test_home_page_is_paged_and_posts_link_in_turn(site):
    site.write("site.toml", 'title = "T"\nposts_per_page = 2')
    for day, name in enumerate("abcde", 1):
        site.post(name=name, date=f"2024-01-0{day}")
    site.build()
    listed = [[h.text for h in site.page(p).select(".posts a")] for p in ("", "page/2", "page/3")]
    assert listed == [["E", "D"], ["C", "B"], ["A"]]
    assert hrefs(site.page("page/2").select_one(".neighbours")) == [
        "../../index.html",
        "../3/index.html",
    ]
    assert hrefs(site.page("posts/c").select_one(".neighbours")) == [
        "../b/index.html",
        "../d/index.html",
    ]


@pytest.mark.parametrize(
    "link",
    [
        "b.md#part",
        "./b.md#part",
        "/posts/b/#part",
        "/posts/b#part",
        "../b/#part",
        "2024-01-01-b.md#part",
    ],
)
@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "../b/index.html#part"),
        (["--base-url", BASE], "../b/#part"),
        (["--base-url", BASE, "--offline"], "../b/index.html#part"),
    ],
)
def test_links_are_relative(site, link, flags, expected):
    site.write("content/posts/2024-01-01-b.md", "# B\n\n## Part")
    site.post(f"[x]({link})")
    site.build(*flags)
    assert hrefs(site.page().select_one(".prose")) == [expected]


def test_base_url_gives_feed_sitemap_and_tags_with_or_without_its_slash(site):
    site.post(name="b")
    site.write(
        "content/posts/a/index.md",
        "---\ntitle: A\ndate: 2024-07-17\n---\n![p](p.png) [b](../b.md) [up](#top)",
    )
    site.write("content/posts/a/p.png", png(3, 2))
    site.build("--base-url", BASE)
    with_slash = tree(site.output)
    site.build("--base-url", BASE.rstrip("/"), "--clean")
    assert tree(site.output) == with_slash

    feed = feedparser.parse(with_slash["feed.xml"])
    assert not feed.bozo and feed.version == "atom10"
    assert [entry.link for entry in feed.entries] == [f"{BASE}posts/a/", f"{BASE}posts/b/"]
    for address in ("posts/a/p.png", "posts/b/", "posts/a/#top"):
        assert f'"{BASE}{address}"' in feed.entries[0].content[0].value
    listed = [
        e.text for e in ElementTree.fromstring(with_slash["sitemap.xml"]).findall(".//{*}loc")
    ]
    assert f"{BASE}posts/a/" in listed and f"{BASE}404.html" not in listed
    assert site.page().select_one("[rel=canonical]")["href"] == f"{BASE}posts/a/"
    image = site.page().select_one("[property='og:image']")["content"]
    assert with_slash[image.removeprefix(BASE)].startswith(b"\x89PNG")
    assert all(link.startswith((BASE, "#")) for link in hrefs(site.page("404.html")))


def test_a_link_may_name_a_posts_folder(site):
    site.post(name="b/index")
    assert hrefs(site.render("[x](b/) [x](b) [x](b/index.md) [x](b.md)")) == ["../b/index.html"] * 4


def test_aliases_redirect(site):
    site.post(aliases="[/old/name/, older.html]")
    site.build()
    for alias, target in (
        ("old/name", "../../posts/a/index.html"),
        ("older.html", "posts/a/index.html"),
    ):
        assert site.page(alias).select_one("[http-equiv]")["content"] == f"0; url={target}"


def test_drafts_and_future_posts_are_withheld(site):
    site.post(name="later", date="2030-01-02")
    site.write("content/posts/draft/index.md", "---\ntitle: D\ndraft: true\n---\nText")
    site.write("content/posts/draft/notes.txt", "private")
    assert "content/posts/later.md is withheld until 2 January 2030" in site.build().out
    assert not (site.output / "posts").exists()
    site.build("--drafts", "--now", "2030-01-02")
    assert {"posts/later/index.html", "posts/draft/notes.txt"} < tree(site.output).keys()


def test_headings_have_anchors_and_a_long_post_has_contents(site):
    assert site.render("## One").h2["id"] == "one"
    assert not site.page().select(".toc")
    site.render("## What's *new*?\n## Again\n### Again")
    assert hrefs(site.page().select_one(".toc")) == ["#whats-new", "#again", "#again-1"]


@pytest.mark.parametrize("link", ["my photo.png", "<my photo.png>", "my%20photo.png"])
def test_images_get_their_size_and_lazy_loading(site, link):
    site.write("content/posts/my photo.png", png(30, 20))
    image = site.render(f"![A photo]({link})").img
    assert (image["width"], image["height"], image["loading"]) == ("30", "20", "lazy")
    assert (site.output / "posts/a" / unquote(image["src"])).read_bytes() == png(30, 20)


def test_an_image_on_another_host_becomes_a_link(site):
    site.post("![Cat](https://example.com/cat.png)")
    assert "a.md:5: warning: an image on another host" in site.build().err
    prose = site.page().select_one(".prose")
    assert (prose.img, hrefs(prose)) == (None, ["https://example.com/cat.png"])


def test_raw_html_passes_through(site):
    raw = '<div class="mine" onclick="go()">*as is*</div>'
    assert raw in str(site.render(raw))


def test_static_files_are_copied_to_the_root(site):
    site.write("static/CNAME", "example.org")
    site.write("static/img/a.png", png(1, 1))
    prose = site.render("[c](/CNAME) ![a](/img/a.png) ![a](/static/img/a.png)")
    links = [urljoin("/posts/a/", e.get("src") or e["href"]) for e in prose.select("a, img")]
    assert links == ["/CNAME", "/img/a.png", "/img/a.png"]


def test_menu_and_extra_reach_the_templates(site):
    site.write(
        "site.toml", 'title = "T"\n[[menu]]\nname = "Me"\nurl = "/me"\n[extra]\nmotto = "Go"'
    )
    site.write("content/pages/me.md", "---\ntitle: Me\nextra: {mood: calm}\n---\nText")
    site.write(
        "templates/page.html",
        '{% extends "theme/page.html" %}{% block byline %}'
        "<b>{{ site.extra.motto }} {{ page.extra.mood }}</b>{% endblock %}",
    )
    site.build()
    assert site.page("me").b.text == "Go calm"
    assert hrefs(site.page("").select_one(".masthead nav")) == ["me/index.html"]


def test_a_stylesheet_can_be_replaced_or_added_to(site):
    site.write("static/css/custom.css", "p { color: red }")
    site.write("static/css/prose.css", "/* mine */")
    site.render("```exhibit dice\nmax = 8\n```")
    styles = [link["href"] for link in site.page().select("[rel=stylesheet]")]
    assert styles[-2:] == ["../../css/dice.css", "../../css/custom.css"]
    assert (site.output / "css/prose.css").read_text() == "/* mine */"


def test_puzzles_are_listed_by_difficulty_with_their_reveal(site):
    puzzle = "::: solution\nYes.\n:::"
    site.post(puzzle, name="hard", difficulty="hard", reveal="2099-01-08")
    site.post(puzzle, name="unrated")
    site.post(puzzle, name="easy", difficulty=1)
    site.post(name="plain")
    site.build()
    page = site.page("puzzles")
    assert [link.text for link in page.select(".posts a")] == ["Easy", "Hard", "Unrated"]
    assert "Solution due 8 January 2099" in page.text


def test_new_makes_a_site_that_builds_and_post_adds_a_draft(tmp_path):
    root = tmp_path / "blog"
    assert cli("new", root).status == 0
    assert {".gitignore", ".github/workflows/pages.yml"} < tree(root).keys()
    assert cli("new", root).status == 1
    assert cli("post", 'Dice: a "guide" #1', "--site", root).status == 0
    assert cli("post", "dice a guide 1", "--site", root).status == 1
    assert cli("build", "--site", root)[::2] == (0, "")
    assert not (root / "build/posts/dice-a-guide-1").exists()
    assert cli("build", "--drafts", "--site", root).status == 0
    assert (
        '<h1>Dice: a "guide" #1</h1>'
        in (root / "build/posts/dice-a-guide-1/index.html").read_text()
    )


@pytest.mark.parametrize(
    "args", [[], ["biuld"], ["build", "--nope"], ["build", "--now", "soon"], ["run", "dice", "8"]]
)
def test_wrong_usage_exits_with_2(args):
    result = cli(*args)
    assert (result.status, result.out) == (2, "") and result.err
