"""Without the built site: the old lists, feeds, subtitles and covers that can be worked out."""

import tomllib

HUGO = {"hugo.toml": 'title = "T"\nbaseURL = "https://example.org/"\n'}
SVG = "<svg xmlns='http://www.w3.org/2000/svg'/>"


def post(title, *front, body="Text."):
    return "\n".join(["---", f"title: {title}", *front, "---", body, ""])


def redirects(site):
    return tomllib.loads((site.root / "site.toml").read_text("utf-8"))["redirects"]


def test_pelicans_feeds_and_lists_keep_their_addresses(moved):
    config = (
        "SITEURL = 'https://example.org'\nFEED_ALL_ATOM = 'atom.xml'\nFEED_ALL_RSS = 'feed.xml'"
    )
    site = moved(
        {
            "pelicanconf.py": f"{config}\nTAG_SAVE_AS = 't/{{slug}}/index.html'\nTAGS_SAVE_AS = ''",
            "content/a.md": "Title: A\nDate: 2021-03-04\nTags: Two dice\nCategory: Odds\n\nText.",
            "content/b.md": "Title: B\nDate: 2021-03-04\nTags: secret\nStatus: draft\n\nText.",
        }
    )
    assert site.ids("feed.xml") == site.ids("atom.xml") == {"tag:example.org,2021-03-04:/a.html"}
    assert site.ids("feeds/odds.atom.xml") == site.ids("atom.xml")
    assert site.page("t/two-dice").a["href"] == "../../tags/two-dice/"
    assert site.page("category/odds.html").a["href"] == "../tags/odds/"
    assert "tags.html" not in site.files and "secret" not in site.everything
    assert "addresses are worked out, not checked" in site.err and "worked" not in site.out


def test_jekylls_archives_and_list_pages_lead_to_ours(moved):
    config = "url: https://example.org\njekyll-archives: {enabled: [categories, year]}"
    site = moved(
        {
            "_config.yml": f"{config}\nfeed: {{categories: [odds]}}",
            "_posts/2021-03-04-a.md": post("A", "tags: dice", "categories: odds"),
            "d.md": post("Dice", "layout: tag", "tag: dice", body=""),
            "all.md": post("All", "layout: posts", body="My posts."),
        }
    )
    assert redirects(site) == {
        "/2021/": "/archive/",
        "/category/odds/": "/tags/odds/",
        "/d.html": "/tags/dice/",
        "/feed/odds.xml": "/tags/odds/feed.xml",
    }
    assert site.prose("all.html").a["href"] == "archive/"


def test_hugos_sections_lead_to_their_posts(moved):
    site = moved(
        HUGO
        | {
            "content/puzzles/a.md": post("A", "date: 2021-03-04"),
            "content/notes/_index.md": post("Notes", body="My notes."),
            "content/notes/b.md": post("B [2]", "date: 2021-03-05"),
            "content/notes/c.md": post("SECRET", "date: 2021-03-05", "draft: true"),
            "content/quotes/d.md": post("D"),
            "content/page/all.md": post("All", "layout: archives", "slug: all", body=""),
        }
    )
    assert site.page("puzzles").select_one("main a[href$='/puzzles/a/']")
    assert site.prose("notes").select_one("a[href='b/']").text == "B [2]"
    assert site.page("page/all").a["href"] == "../../archive/"
    assert "d.md:1: warning: /quotes/ listed this page" in site.notes
    assert "4 of 4 addresses kept" in site.out and "SECRET" not in site.everything


def test_a_subtitle_and_a_cover_are_shown_or_listed(moved):
    site = moved(
        HUGO
        | {
            "content/a.md": post("A", "subtitle: 2 * 3 dice", "cover: {image: a.svg, alt: Pips}"),
            "content/b.md": post("B", "cover: {image: a.svg, hidden: true}", "banner: no.png"),
            "content/c.md": post("C", "image: a.svg"),
            "content/d.md": post("D", "cover: a.svg"),
            "static/a.svg": SVG,
        }
    )
    assert site.prose("a").em.text == "2 * 3 dice" and site.prose("a").img["alt"] == "Pips"
    assert site.page("d").select_one("meta[name=description]")["content"] == "Text."
    assert not site.prose("b").img and not site.prose("c").img
    assert 'b.md:4: warning: the cover picture "no.png" is not among' in site.notes
    assert "now only for shared links, as is that of 1 more" in site.notes
