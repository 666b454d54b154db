"""The manual says what the product does. test_examples.py runs its examples."""

import re

import pytest

from generator.programs import COMMANDS

from manual import DOCS, PAGES
from support import ROOT, cli


def manual(name):
    return (DOCS / name).read_text("utf-8")


def test_the_exhibit_reference_is_current(site):
    assert manual("exhibits.md").endswith(site.run("exhibits").out), "run `make docs`"


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example_and_its_flags_in_the_manual(command):
    status, help_text, _ = cli(command, "--help")
    assert status == 0 and "example:" in help_text
    assert re.search(rf"`(puzzlesite )?{command}\b", manual("commands.md"))
    for spellings in re.findall(r"(?m)^  (-\S.*?)(?:  |$)", help_text):
        flags = re.findall(r"-[-\w]+", spellings)
        assert any(flag in manual("commands.md") for flag in flags), spellings


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_in_the_manual_lead_somewhere(page):
    text = re.sub(r"(?s)(`+).*?\1", "x", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", file.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\((docs/.*?\.md)", PAGES[0].read_text("utf-8"))
    assert {ROOT / name for name in linked} == set(PAGES[1:])


def test_help_is_as_wide_as_the_terminal_is_said_to_be(monkeypatch):
    lengths = []
    for columns in ("50", "200"):
        monkeypatch.setenv("COLUMNS", columns)
        lengths.append(len(cli("build", "--help").out.splitlines()))
    assert lengths[0] > lengths[1]
