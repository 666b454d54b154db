"""Listings in `::: tabs`, as the build writes them."""

from support import tree


def fence(words, code="1"):
    return f"```{words}\n{code}\n```\n\n"


def tabs(*parts):
    return f"::: tabs\n{''.join(parts)}:::\n\n"


def names(prose):
    return [
        [name.text for name in group.select(".tab-name")] for group in prose.select(".code-tabs")
    ]


def test_a_tab_is_named_by_its_title_or_its_language(site):
    for file in ("a.py", "b.py", "c.rb"):
        site.write(f"content/posts/{file}", "1")
    task = "x = 0\n# --- tests\nassert x\n# --- solution\nx = 1"
    prose = site.render(
        tabs(*map(fence, ["py", "raku", "cpp", "python", 'js title="<b> & $x$"', "text"]))
        + tabs(*(fence(f"source {file}", "") for file in ("a.py", "b.py", "c.rb")))
        + tabs(fence("python task", task), fence("perl"))
    )
    assert names(prose) == [
        ["Python", "Raku", "C++", "Python (2)", "<b> & $x$", "Text"],
        ["a.py", "b.py", "Ruby"],
        ["Python", "Perl"],
    ]
    assert site.build().err == ""


def test_what_follows_a_listing_is_in_its_tab_and_in_the_feed_and_search(site):
    site.write("site.toml", 'title = "T"\nbase_url = "https://example.org/"')
    first = fence("python run", "print(6 * 7)  # [1]") + "[1] Alpha [r].\n\n"
    first += fence("python run hide", "print(7 * 8)") + f"::: hint\n{fence('lua')}:::\n\n"
    second = fence('ruby title="Zebra"', "x  # [1]") + "[1] Beta.\n\n[r]: https://example.com/\n"
    prose = site.render(tabs(first, second) + "Gamma [r].")
    one, two = prose.select(".tab-panel")
    assert all(word in one.text for word in ("42", "56", "Alpha")) and one.details.pre
    assert "Beta" in two.text and "Gamma" not in two.text and not two.figcaption
    assert len(prose("a", href="https://example.com/")) == 2
    for panel in (one, two):
        links = panel.select(".callout")
        assert len(links) == 2 and all(panel.find(id=link["href"][1:]) for link in links)
    feed = (site.output / "feed.xml").read_text("utf-8")
    assert all(word in feed for word in ("Python", "Alpha", "Zebra", "Beta"))
    searched = b"".join(tree(site.output / "search").values())
    assert b"Beta" in searched and b"zebra" not in searched.lower()


def test_tabs_are_withheld_with_their_fold_and_so_is_a_solution_in_a_tab(site):
    def built(secret):
        hint = f'::: hint {{reveal="2098-01-01"}}\n{secret}:::\n\n'
        inner = tabs(fence("perl"), f"::: solution\n{secret}:::\n\n", fence("ruby"))
        site.render(f"{hint}{inner}::: solution\n{secret}:::", reveal="2099-01-01")
        return tree(site.output)

    assert built("Nothing.\n") == built(tabs(fence("lua", "xyzzy"), fence("python cell")))
    site.build("--now", "2099-01-02")
    assert len(names(site.page())) == 4


def test_what_has_no_tab_is_a_warning_and_is_still_shown(site):
    marked = fence("perl", "1  # [1]")
    cases = [
        (tabs("Kept.\n"), 0, "has no listing"),
        (tabs("In Perl:\n", fence("perl")), 1, "this is in no tab"),
        (tabs(fence("perl"), fence("")), 5, 'so its tab is "Text"'),
        (tabs(marked, marked) + "[1] Both.\n\n", 11, "only for the last tab"),
        (tabs(fence("perl")).replace("tabs", "tabs Sums"), 0, "takes no title"),
    ]
    site.post("".join(body for body, _, _ in cases))
    warnings, line = site.build().err.splitlines(), 5
    for warning, (body, offset, said) in zip(warnings, cases, strict=True):
        assert (
            warning.startswith(f"content/posts/a.md:{line + offset}: warning") and said in warning
        )
        line += body.count("\n")
    assert "Kept." in site.page().text and "In Perl:" in site.page().text


def test_tabs_that_are_never_closed_are_an_error(site):
    site.post(f"::: tabs\n{fence('perl')}")
    assert 'a.md:5: error: "::: tabs" is never closed' in site.errors()


def test_a_tab_that_is_named_as_the_solution_gets_a_warning_before_the_reveal(site):
    tabs = "::: tabs\n```python title=Start\n0\n```\n```python title=Solution\n1\n```\n:::"
    site.post(f"{tabs}\n\n::: solution\n{tabs}\n:::", reveal="2099-01-01")
    [warning] = [line for line in site.build().err.splitlines() if "warning" in line]
    assert "a.md:10: warning: this is published before the reveal" in warning
