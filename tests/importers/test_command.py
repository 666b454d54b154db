"""The site that `import` makes, what it reports, and what it refuses."""

import os
import sys
import tomllib

import pytest

from support import cli

CONFIG = {"_config.yml": "title: T\nurl: https://example.org\npermalink: /:year/:title/\n"}
POST = "_posts/2021-03-04-a.md"


def post(body="Text.", front=""):
    return f"---\ntitle: A\n{front}\n---\n{body}\n"


def test_a_blog_with_nothing_to_look_at(moved):
    front = "tags: dice coins\ndescription: A *short* one\nmood: calm\nredirect_from: /was/"
    site = moved(CONFIG | {POST: post(front=front), "files/a.txt": "a"})
    assert site.notes == site.warnings == ""
    assert site.out.splitlines()[1:] == [
        "1 post moved, with 0 pages and 0 drafts; 0 marked lenient.",
        "1 of 1 address kept.",
        "0 things to look at.",
    ]
    assert (
        tomllib.loads((site.root / "site.toml").read_text())["permalinks"]["post"]
        == "/{year}/{slug}/"
    )
    source = (site.root / "content/posts/2021-03-04-a.md").read_text()
    assert "summary: A short one\n" in source and "extra:\n  mood: calm\n" in source
    assert "permalink" not in source
    assert {"files/a.txt", "was/index.html", "tags/coins/index.html"} <= site.files.keys()
    assert (site.root / ".gitignore").exists() and (
        site.root / ".github/workflows/pages.yml"
    ).exists()


def test_only_a_post_with_slips_is_lenient(moved):
    site = moved(CONFIG | {POST: post(), "_posts/2021-03-05-b.md": post("[a](/no/) $$\\nope$$.")})
    sources = sorted((site.root / "content/posts").iterdir())
    assert ["lenient: true" in path.read_text() for path in sources] == [False, True]
    assert "new/content/posts/2021-03-05-b.md:8: warning: dead link" in site.notes


def test_what_is_not_converted_is_kept_and_listed(moved):
    site = moved(
        CONFIG | {POST: post("a\n\n{% own 1 %}b{% endown %}"), "_posts/2021-03-05-b.rst": "B"}
    )
    assert f"old/{POST}:7: warning: {{% own 1 %}} was taken off the page" in site.notes
    assert "old/_posts/2021-03-05-b.rst:1: warning: this is not Markdown" in site.notes
    assert (site.root / "IMPORT.txt").read_text() == site.notes
    assert (site.root / "originals/_posts/2021-03-05-b.rst").read_text() == "B"
    assert site.prose("2021/a").text.split() == ["a", "b"]


def test_our_own_pages_and_styles_win(moved):
    files = {
        "archive.md": post("FORMER"),
        "css/site.css": "FORMER",
        "index.html": "FORMER",
        POST: post(),
    }
    site = moved(CONFIG | files)
    assert "FORMER" not in site.everything
    assert site.notes.count("only kept in originals/") == 3


def test_two_posts_at_one_address_are_both_published(moved):
    site = moved(CONFIG | {POST: post("One"), "_posts/2021-05-06-a.md": post("Two")})
    assert len(site.titles()) == 2 and "1 of 2 addresses kept" in site.out
    assert "/2021/a/ is taken" in site.notes


def test_an_address_cannot_lead_out_of_the_site(moved, tmp_path):
    article = "Title: A\nDate: 2021-03-04\nSave_as: ../../../out.html\n\nText."
    config = "EXTRA_PATH_METADATA = {'images/a.txt': {'path': '../../../out.txt'}}"
    moved({"pelicanconf.py": config, "content/a.md": article, "content/images/a.txt": ""})
    assert not [*tmp_path.parent.glob("out.*"), *tmp_path.glob("out.*")]


def test_a_feed_template_gives_the_path_and_the_ids(moved):
    feed = "---\n---\n{% for p in site.posts %}<item><guid>{{ site.url }}{{ p.url }}</guid></item>"
    assert moved(CONFIG | {POST: post(), "rss.xml": feed}).ids("rss.xml") == {
        "https://example.org/2021/a/"
    }


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.md": ""}, "is not the source of a Jekyll, Hugo or Pelican blog"),
        ({"_config.yml": "title: T\nurl: [\n"}, "old/_config.yml:3: error: not valid YAML"),
        ({"_config.yml": "- a"}, "old/_config.yml:1: error: this should hold keys and values"),
        ({"hugo.toml": "a = 1\nb = c"}, "old/hugo.toml:2: error: not valid TOML"),
        ({"pelicanconf.py": "A = 1\nB = ("}, "old/pelicanconf.py:2: error: not valid Python"),
        ({"hugo.toml": ""}, "this Hugo blog has no posts or pages"),
    ],
)
def test_a_failure_leaves_nothing(old, tmp_path, files, message):
    status, _, err = cli("import", old(files), tmp_path / "new")
    assert status == 1 and message in err
    assert [path.name for path in tmp_path.iterdir()] == ["old"]


def test_the_new_folder_must_be_empty_and_outside_the_old(old, tmp_path):
    folder, new = old(CONFIG | {POST: post()}), tmp_path / "new"
    assert "which must not change" in cli("import", folder, folder / "new").err
    new.mkdir()
    assert cli("import", folder, new).status == 0
    assert "is not an empty folder" in cli("import", folder, new).err


def test_a_menu_key_that_names_no_menu_is_passed_over(moved):
    page = "---\ntitle: A\nmenu: true\n---\na"
    site = moved({"hugo.toml": 'title = "T"', "content/a.md": page})
    assert site.titles() == {"a/index.html": "A"}


def test_what_a_killed_import_or_a_file_manager_left_is_no_obstacle(old, tmp_path):
    folder = old(
        CONFIG | {POST: post(), "../new/.DS_Store": "", "../new/.import-new/site.toml": ""}
    )
    assert cli("import", folder, tmp_path / "new").status == 0
    assert not list((tmp_path / "new").glob(".import-*"))
    old({"../.import-other/static/stale.txt": ""})
    assert cli("import", folder, tmp_path / "other").status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["new", "old", "other"]
    assert not (tmp_path / "other/static").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf_8_is_named(moved):
    site = moved(CONFIG | {POST: post(), os.fsdecode(b"_posts/2021-03-05-caf\xe9.md"): post()})
    assert "_posts/2021-03-05-caf\\xe9.md:1: warning: this name is not UTF-8" in site.notes
    assert len(site.titles()) == 1
