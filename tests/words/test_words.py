"""The theme's words, dates and numbers, in the site's language."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
from babel import Locale, localedata

from generator.words import FOLDER, catalogue, direction
from generator.words.check import checked, placeholders

from support import ROOT, cli, tree

FROM_BABEL = ("date", "month_", "thousands_mark", "decimal_mark", "percent")
TRANSLATED = sorted(file.stem for file in FOLDER.glob("*.toml") if file.stem != "en")


def speak(site, language, words=""):
    head = f'title = "T"\nbase_url = "https://example.org/"\nlanguage = "{language}"\n'
    site.write("site.toml", f"{head}[words]\n{words}\n")


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_complete_with_the_same_placeholders(language):
    english = {
        k: placeholders(w) for k, w in catalogue("en").items() if not k.startswith(FROM_BABEL)
    }
    assert {k: placeholders(checked(k, w)) for k, w in catalogue(language).items()} == english
    assert "Model-written" in cli("words", language).out


@pytest.mark.parametrize(
    ("language", "archive", "date", "numbers"),
    [
        ("en", "Archive", "16 July 2024", "16,796 2.25 12.5%"),
        ("en-US", "Archive", "16 July 2024", "16,796 2.25 12.5%"),
        ("de", "Archiv", "16. Juli 2024", "16.796 2,25 12,5\xa0%"),
        ("fr", "Archives", "16 juillet 2024", "16\u202f796 2,25 12,5\xa0%"),
        ("es-MX", "Archivo", "16 de julio de 2024", "16,796 2.25 12.5%"),
        ("it-x-own", "Archive", "16 luglio 2024", "16.796 2,25 12,5%"),
        ("qaa", "Archive", "16 July 2024", "16,796 2.25 12.5%"),
    ],
)
def test_words_dates_and_numbers(site, language, archive, date, numbers):
    speak(site, language)
    line = '<p id="n">{{ 16796 | number }} {{ "9/4" | decimal }} {{ "1/8" | percent }}</p>'
    block = '{% extends "theme/post.html" %}{% block after %}' + line + "{% endblock %}"
    site.write("templates/post.html", block)
    site.render("Text.")
    page = site.page()
    assert page.select_one(".masthead nav a").text == archive
    assert page.select_one(".masthead nav a")["href"] == "../../archive/"
    assert (page.time.text, page.select_one("#n").text) == (date, numbers)


def test_an_english_site_does_not_load_babel(site):
    speak(site, "en-GB", 'archive = "Attic"')
    site.post("```python\n1\n```")
    code = "import sys, generator.commands as c; sys.exit(c.main() or 'babel' in sys.modules)"
    command = [sys.executable, "-c", code, "--site", site.root, "build"]
    assert subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def test_own_words_are_text_and_a_change_reaches_cached_bodies(site):
    body = "::: hint\nA\n:::\n\n> [!NOTE]\n> B\n\n```python\n1\n```"
    site.render(body)
    keys = ("fold_hint", "alert_note", "copy", "on_site_hint")
    text = "</script><b>&amp; $x"
    speak(site, "en", "".join(f'{key} = "{text}"\n' for key in keys) + 'date = "{month} {day}"')
    prose = site.render(body)
    assert prose.summary.text == prose.select_one(".alert-title").text == text
    assert json.loads(site.page().select_one("#words_").string)["words"]["copy"] == text
    assert site.page().time.text == "July 16"
    assert not site.page().b
    assert "&lt;b&gt;" not in (site.output / "feed.xml").read_text("utf-8")


def test_a_page_carries_only_the_words_of_its_scripts(site):
    site.render("Text.")
    assert not site.page().script
    site.render("```python\n1\n```")
    words = json.loads(site.page().select_one("#words_").string)["words"]
    assert set(words) == {"copy", "copied", "copy_refused", "thousands_mark", "decimal_mark"}


def test_plurals_follow_the_language_of_the_word(site):
    speak(site, "ru", 'minutes = { 0 = "none", one = "{count} a", few = "{count} b", other = "c" }')
    counts = '{% for n in (0, 1, 3, 5, 21) %}{{ say("minutes", count=n) }}/{% endfor %}'
    site.write("templates/404.html", counts + '{{ say("search_found", count=21) }}')
    site.render("Text.")
    assert site.page("404.html").text == "none/1 a/3 b/c/21 a/21 pages found."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('archiv = "A"', 'unknown word "archiv"; did you mean "archive"?'),
        ('moved = "{url}"', '"{url}" is not a placeholder of the word "moved"; it may hold {link}'),
        ('feed = "{"', "it takes none"),
        ("feed = 1", "must be text"),
        ('feed = { other = "A" }', "not plurals"),
        ('minutes = { one = "A" }', 'needs the form "other"'),
        ('minutes = { othre = "A" }', 'did you mean "other"?'),
    ],
)
def test_a_faulty_word_is_reported_at_its_line(site, line, message):
    site.write("site.toml", f'title = "T"\nfeed = "a.xml"\n[words]\ntags = "A"\n{line}\n')
    errors = site.errors()
    assert "site.toml:5: error" in errors and message in errors


def test_the_listed_words_can_be_pasted_into_the_settings(site):
    listed = cli("words").out
    assert tomllib.loads(listed)["words"] == catalogue("en")
    site.write("site.toml", f'title = "T"\n{listed}')
    site.render("Text.")


def test_a_posts_own_language_marks_its_text_everywhere(site):
    speak(site, "en")
    site.render("שלום", language="he")
    marked = '[lang="he"][dir="rtl"]'
    assert site.page().select(f"h1{marked}") and site.page().select(f".prose{marked}")
    assert site.page().html["dir"] == "ltr"
    assert len(site.page("").select(f".posts {marked}")) == 2
    assert site.page("archive").select(f"a{marked}")
    feed = (site.output / "feed.xml").read_text("utf-8")
    assert '<entry xml:lang="he">' in feed and "dir=&#34;rtl&#34;" in feed


@pytest.mark.slow
def test_each_language_has_the_direction_that_babel_gives(site):
    speak(site, "ary")
    site.render("Text.")
    assert site.page().html["dir"] == "rtl"
    # Besides Babel's own locales: old codes, three-letter ones, and scripts that go by country.
    for code in [*localedata.locale_identifiers(), "iw", "ji", "ara", "pa_PK", "uz_AF", "sd_IN"]:
        is_rtl = Locale.parse(code).text_direction == "rtl"
        assert direction(code.replace("_", "-")) == ("rtl" if is_rtl else "ltr"), code
    assert {direction(code) for code in ("arz", "prs", "aeb", "AR", "en-arab")} == {"rtl"}


def test_every_word_is_used():
    patterns = ("generator/**/*.py", "templates/**/*.*", "static/js/*.js")
    code = "".join(file.read_text("utf-8") for glob in patterns for file in ROOT.glob(glob))
    whole = set(re.findall(r"""(?<=["'`])\w+(?=["'`])""", code))
    # A key may be put together, as in "level_" ~ n, f"month_{n}" and `place_${name}`.
    starts = tuple(re.findall(r"""["'`](\w+_)(?:["'] ~|\$?\{)""", code))
    assert [key for key in catalogue("en") if key not in whole and not key.startswith(starts)] == []


def test_inline_values_follow_the_language_but_anchors_and_data_do_not(site):
    body = """
        ## All `exhibit: dyck.count n=10 | number` at `exhibit: dice.repeat max=8 | percent`

        `exhibit: dyck.count n=10`

        ```python cell
        p = 1 / 8
        ```

        ### `cell: p | percent`

        ```exhibit area
        ```
        """
    seen = []
    for language in ("en", "fr"):
        speak(site, language)
        prose = site.render(body)
        files = tree(site.output)
        data = {name: files[name] for name in files if name.endswith((".json", ".csv", ".txt"))}
        seen.append((prose.h2["id"], prose.h3["id"], prose.p.text, list(files), data))
    assert prose.h2.text == "All 16\u202f796 at 11,1\xa0%"
    assert prose.h3.text == "12,5\xa0%"
    assert seen[0] == seen[1]


def test_a_templates_own_number_follows_a_change_of_language(site):
    site.post()
    site.write("templates/404.html", "{{ 1234 | number }}")
    for language, words, shown in (
        ("en", "", "1,234"),
        ("de", "", "1.234"),
        ("de", "thousands_mark = '_'", "1_234"),
    ):
        speak(site, language, words)
        site.build()
        assert site.page("404.html").text == shown
