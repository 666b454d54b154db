"""Nothing that the old blog kept back is published, and none of its code is run."""

import pytest

from support import posix_only

JEKYLL = {"_config.yml": "title: T\nurl: https://example.org\nshow: false\n"}
HUGO = {"hugo.toml": 'title = "T"\nbaseURL = "https://example.org/"\n'}
PELICAN = {"pelicanconf.py": 'SITENAME = "T"\nSITEURL = "https://example.org"\nPATH = "content"\n'}
POST, HUGO_POST, ARTICLE = "_posts/2021-03-04-a.md", "content/posts/a.md", "content/a.md"


def post(*lines, body="SECRET"):
    return "\n".join(["---", "title: A", "date: 2021-03-04", *lines, "---", body, ""])


def setting(blog, line):
    return {name: f"{text}{line}\n" for name, text in blog.items()}


DRAFTS = {
    "unpublished": JEKYLL | {POST: post("published: false")},
    "hidden": JEKYLL | {POST: post("hidden: true")},
    "_drafts": JEKYLL | {"_drafts/a.md": post()},
    **{
        folder: JEKYLL | {f"_posts/{folder}/2021-03-04-a.md": post()}
        for folder in ("_hold", ".trash", "old/.trash", "#old")
    },
    "no date in its name": JEKYLL | {"_posts/a.md": post()},
    "excluded": setting(JEKYLL, "exclude: [_posts/later]")
    | {"_posts/later/2021-03-04-a.md": post()},
    "by default": setting(JEKYLL, "defaults: [{scope: {type: posts}, values: {published: no}}]")
    | {POST: post()},
    "collection": setting(JEKYLL, "collections: [keys]") | {"_keys/a.md": post()},
    "draft": HUGO | {HUGO_POST: post("Draft: true")},
    "draft bundle": HUGO
    | {"content/posts/a/index.md": post("draft: true"), "content/posts/a/key.txt": "SECRET"},
    "expired": HUGO | {HUGO_POST: post("expiryDate: 2022-01-01")},
    "not rendered": HUGO | {HUGO_POST: post("build: {render: never}")},
    "not listed": HUGO | {HUGO_POST: post("_build: {list: false}")},
    "headless": HUGO | {"content/posts/a/index.md": post("headless: true")},
    "cascade": HUGO
    | {HUGO_POST: post(), "content/posts/_index.md": post("cascade: {draft: true}", body="")},
    "cascade in settings": setting(
        HUGO, "[[cascade]]\ndraft = true\ntarget = {path = '/{posts,x}/**'}"
    )
    | {HUGO_POST: post()},
    "draft section": HUGO | {HUGO_POST: post(), "content/posts/_index.md": post("draft: true")},
    "ignoreFiles": setting(HUGO, "ignoreFiles = ['a\\.md$']") | {HUGO_POST: post()},
    "disabled language": setting(HUGO, "languages.de.disabled = true")
    | {"content/posts/a.de.md": post()},
    "status": PELICAN | {ARTICLE: post("Status: Draft")},
    "hidden status": PELICAN | {ARTICLE: post("Status: hidden")},
    "status below a comment": PELICAN | {ARTICLE: post("# later", "status: draft")},
    "skip": PELICAN | {ARTICLE: post("Status: skip")},
    "DEFAULT_METADATA": setting(PELICAN, "DEFAULT_METADATA = {'status': 'draft'}")
    | {ARTICLE: post()},
    "computed": setting(PELICAN, "DEFAULT_METADATA = load()") | {ARTICLE: post()},
    "conditional": setting(PELICAN, "if x:\n  ARTICLE_EXCLUDES.append('b')") | {ARTICLE: post()},
    "by path": setting(PELICAN, "EXTRA_PATH_METADATA = {'x': {'status': 'draft'}}")
    | {"content/x/a.md": post()},
    "outside the paths": setting(PELICAN, "ARTICLE_PATHS = ['blog']") | {ARTICLE: post()},
    "IGNORE_FILES": setting(PELICAN, "IGNORE_FILES = ['a.*']") | {ARTICLE: post()},
    "a draft's file": PELICAN
    | {ARTICLE: post("Status: draft", body="[x]({static}key.txt)"), "content/key.txt": "SECRET"},
    "default password": setting(JEKYLL, "defaults: [{values: {password: x}}]") | {POST: post()},
    "password in settings": setting(PELICAN, "DEFAULT_METADATA = {'password': 'x'}")
    | {ARTICLE: post()},
    "imported setting": setting(PELICAN, "from more import DEFAULT_METADATA") | {ARTICLE: post()},
    "imported settings": setting(PELICAN, "from more import *")
    | {ARTICLE: post(), "more.py": "DEFAULT_METADATA = {'status': 'draft'}"},
}
LEFT_OUT = {
    "comment": JEKYLL | {POST: post(body="{%- comment -%}SECRET{% endcomment %}")},
    "kramdown comment": JEKYLL | {POST: post(body="{::comment}\nSECRET\n{:/comment}")},
    "false": JEKYLL
    | {POST: post(body="{% if site.show %}{% if true %}a{% endif %}SECRET{% endif %}")},
    "else": JEKYLL | {POST: post(body="{% unless page.solved %}a{% else %}SECRET{% endunless %}")},
    "unknown": JEKYLL
    | {POST: post(body="{% if site.time > page.date %}a{% else %}SECRET{% endif %}")},
    "development": JEKYLL
    | {POST: post(body="{% if jekyll.environment != 'production' %}SECRET{% endif %}")},
    "capture": JEKYLL | {POST: post(body="{% capture x %}SECRET{% endcapture %}{{ y }}")},
    "never closed": JEKYLL | {POST: post(body="{% comment %}SECRET")},
    "unreadable": JEKYLL | {POST: post("published: false", "a: [")},
    "html comment": HUGO | {HUGO_POST: post(body="<!-- SECRET -->")},
    "comment shortcode": HUGO | {HUGO_POST: post(body="{{< comment >}}SECRET{{< /comment >}}")},
    "silent shortcode": HUGO
    | {
        HUGO_POST: post(body="{{% note %}}SECRET{{% /note %}}"),
        "layouts/shortcodes/note.html": "{{ if .Inner }}{{ end }}",
    },
    "preview shortcode": HUGO
    | {
        HUGO_POST: post(body="{{% x %}}SECRET{{% /x %}}"),
        "layouts/_shortcodes/x.html": "{{ if hugo.IsServer }}{{ .Inner }}{{ end }}",
    },
    "part of a bundle": HUGO
    | {"content/posts/a/index.md": post(body="a"), "content/posts/a/b.html": "SECRET"},
    "whole page with a password": JEKYLL | {"a.html": post("password: x", body="<html>SECRET")},
    "set in an unknown branch": JEKYLL
    | {
        POST: post(
            body="{% assign x = true %}{% if site.time %}{% assign x = false %}{% endif %}"
            "{% if x %}SECRET{% endif %}"
        )
    },
    "file of a disabled language": setting(
        HUGO, "languages.fr = {contentDir = 'fr', disabled = true}"
    )
    | {HUGO_POST: post(body="a"), "fr/key.txt": "SECRET"},
}


def holds_secret(folder):
    return any(b"SECRET" in path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("name", DRAFTS)
def test_what_was_kept_back_is_a_draft(moved, name):
    site = moved(DRAFTS[name])
    assert "SECRET" not in site.everything
    site.build("--drafts")
    assert holds_secret(site.output)


@pytest.mark.parametrize("name", LEFT_OUT)
def test_what_was_never_shown_is_kept_aside_and_listed(moved, name):
    site = moved(LEFT_OUT[name])
    assert "SECRET" not in site.everything
    assert holds_secret(site.root / "originals") and "warning" in site.notes


def test_a_post_waits_for_its_publish_date(moved):
    assert "SECRET" not in moved(HUGO | {HUGO_POST: post("publishDate: 2999-01-01")}).everything


@pytest.mark.parametrize(("name", "line"), [("b", "date: 2999-01-01"), ("archive", "draft: true")])
def test_a_page_that_is_not_out_is_not_on_the_menu(moved, name, line):
    page = f"---\ntitle: SECRET\nmenu: main\n{line}\n---\na"
    site = moved(HUGO | {HUGO_POST: post(body="a"), f"content/{name}.md": page})
    assert "SECRET" not in site.everything


def test_excluded_and_private_files_are_not_copied(moved):
    names = ("notes/key.txt", "_private/key.txt", ".env", "_site/key.txt", "a.psd")
    site = moved(
        setting(JEKYLL, "exclude: [notes/, '*.psd']")
        | dict.fromkeys(names, "SECRET")
        | {POST: post(body="a")}
    )
    assert not holds_secret(site.root)


@posix_only
def test_a_link_out_of_the_blog_is_not_followed(old, moved, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/key.md").write_text("SECRET")
    folder = old(JEKYLL | {POST: post(body="{% include_relative ../../private/key.md %}")})
    (folder / "files").symlink_to(tmp_path / "private")
    (folder / "_posts/2021-03-05-b.md").symlink_to(tmp_path / "private/key.md")
    (folder / "loop").symlink_to(folder)
    site = moved({})
    assert not holds_secret(site.root)
    assert "old/files:1: warning: this link leads out of the blog" in site.notes


def test_no_code_is_run(moved, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    body = f"```python run\n{code}\n```\n\n> ~~~ python cell\n> {code}\n> ~~~\n\n`exhibit: a.b`"
    site = moved(setting(PELICAN, code) | {ARTICLE: post(body=body)})
    assert not (tmp_path / "ran").exists()
    assert "exhibit: a.b" in site.prose("a.html").text
