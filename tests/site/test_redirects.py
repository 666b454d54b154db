"""[redirects] in site.toml."""

import pytest

from support import cli

POST = "---\ntitle: A\ndate: 2024-01-01\ntags: dice\n---\nText."
START = 'title = "T"\nbase_url = "https://example.org/"\n[redirects]\n'


def test_old_addresses_lead_to_pages_and_serve_feeds(site):
    site.write("content/posts/a.md", POST)
    site.write("static/own.html", "Mine")
    lines = (
        '"/tag/dice" = "/tags/dice"',
        '"/rss.xml" = "/feed.xml"',
        '"/archive.html" = "/archive/"',
        '"/posts/a/" = "/"',
        '"/own.html" = "/"',
    )
    site.write("site.toml", START + "\n".join(lines))
    site.build()
    assert site.page("tag/dice").a["href"] == "../../tags/dice/"
    assert "<id>https://example.org/posts/a/</id>" in (site.output / "rss.xml").read_text()
    assert site.page("archive.html").h1.text == "Archive"
    assert site.page("posts/a").h1.text == "A"
    assert (site.output / "own.html").read_text() == "Mine"
    assert "tag/dice" not in (site.output / "sitemap.xml").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('"/a/" = "/tags/no/"', 'leads "/a/" to "/tags/no/", which is no page or feed here'),
        ('"/a/" = "https://example.com/"', "write a path from the site's root"),
        ('"/../a.xml" = "/feed.xml"', "leads outside the output folder"),
    ],
)
def test_a_faulty_redirect_is_an_error_on_its_line(site, line, message):
    site.write("content/posts/a.md", POST)
    site.write("site.toml", f'{START}"/fine/" = "/"\n{line}')
    status, _, err = cli("--site", site.root, "build")
    assert status == 1 and "site.toml:5: error:" in err and message in err
