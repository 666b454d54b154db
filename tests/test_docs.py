"""The manual says what the product does."""

import re
import shlex
import tomllib

import pytest

from generator.programs import COMMANDS

from support import ROOT, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def manual(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_exhibit_reference_is_current(site):
    assert manual("exhibits.md").endswith(site.run("exhibits").out), "run `make docs`"


def test_each_field_in_the_reference_exists(site):
    entries = re.findall(
        r"Fields: (.*?)\n\n.*?```exhibit (\w+)\n(.*?)```", manual("exhibits.md"), re.S
    )
    assert len(entries) == manual("exhibits.md").count("\n## ")
    site.render("".join(f"```exhibit {name}\n{body}```\n" for _, name, body in entries))
    for fields, name, _ in entries:
        data = (site.output / f"posts/a/downloads/{name}.json").read_text("utf-8")
        assert all(f'\n  "{field}": ' in data for field in re.findall("`(.+?)`", fields)), name


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example_and_its_flags_in_the_manual(command):
    status, help_text, _ = cli(command, "--help")
    assert status == 0 and "example:" in help_text
    assert re.search(rf"`(puzzlesite )?{command}\b", manual("commands.md"))
    for spellings in re.findall(r"(?m)^  (-\S.*?)(?:  |$)", help_text):
        flags = re.findall(r"-[-\w]+", spellings)
        assert any(flag in manual("commands.md") for flag in flags), spellings


def test_the_command_examples_print_what_they_show():
    examples = re.findall(r"```console\n\$ puzzlesite (.*)\n((?s:.*?))```", manual("commands.md"))
    assert len(examples) > 5
    for command, output in examples:
        assert cli(*shlex.split(command)).out == output


def test_the_examples_of_writing_build(site):
    text = (
        manual("writing.md")
        + manual("maths.md")
        + manual("code.md")
        + "".join(manual(f"{name}.md") for name in ("grids", "variants", "importing", "unproved"))
        + manual("crosswords.md")
        + PAGES[0].read_text("utf-8")
    )
    inline = re.findall(r"\| `` (`exhibit: .*?`) `` \| (.*) \|", text)
    blocks = re.findall(r"````markdown\n(.*?)````", text, re.S)
    assert len(inline) > 5 and len(blocks) > 3
    prose = site.render("\n\n".join([source for source, _ in inline] + blocks))
    assert [p.text for p in prose.select("p")][: len(inline)] == [shown for _, shown in inline]


def test_the_examples_of_a_site_build(site):
    settings = re.search(r"```toml\n(.*?)```", manual("site.md"), re.S)[1]
    site.write("site.toml", settings + '[extra]\nmotto = "Roll on"')
    site.write("content/pages/about.md", "# About")
    site.write("templates/base.html", re.search(r"```jinja\n(.*?)```", manual("theme.md"), re.S)[1])
    site.build()
    assert site.page("about").footer.text == "Roll on"
    assert tomllib.loads(settings)["title"] in site.page("about").title.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    text = re.sub(r"(?s)(`+).*?\1", "x", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", text):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", (page.parent / target).read_text("utf-8"))
            assert anchor in [h.lower().replace(",", "").replace(" ", "-") for h in headings]


def test_the_recipe_for_comments(site):
    site.write(
        "templates/post.html", re.findall(r"```jinja\n(.*?)```", manual("theme.md"), re.S)[1]
    )
    site.post(tags="x")
    site.post(name="b", extra="{comments: false}")
    site.post("::: solution\n:::", name="c", reveal="2099-01-01")
    site.build()
    assert [len(site.page(f"posts/{name}").select("[data-thread]")) for name in "abc"] == [1, 0, 0]
    assert site.page().select_one("[rel=tag]").text == "x"


def test_help_is_as_wide_as_the_terminal_is_said_to_be(monkeypatch):
    lengths = []
    for columns in ("50", "200"):
        monkeypatch.setenv("COLUMNS", columns)
        lengths.append(len(cli("build", "--help").out.splitlines()))
    assert lengths[0] > lengths[1]
