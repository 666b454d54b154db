"""Follow docs/tutorial.md, with the post and the commands that it shows."""

import json
import re
import shlex
from hashlib import sha256

import pytest

from generator import __version__

from support import ROOT, Site, cli, tree

TUTORIAL = (ROOT / "docs/tutorial.md").read_text("utf-8")
POST = re.search(r"````markdown\n(.*?)````", TUTORIAL, re.S)[1]
TODAY = re.search(r"(?m)^date: (.*)", POST)[1]
FILE, PAGE = "content/posts/across-town.md", "posts/across-town"
SOLUTION = "Choose which four of your ten moves go up"


def follow(start, *flags):
    """Run the tutorial's first command that has this start. Gives what it printed, and the line
    that follows it in the tutorial."""
    found = re.search(rf"(?m)^(?:\$ )?puzzlesite ({start}.*)\n(.*)", TUTORIAL)
    result = cli(*shlex.split(found[1]), *flags)
    assert (result.status, result.err) == (0, "")
    return result.out.strip().replace("\\", "/"), found[2]


@pytest.fixture
def blog(tmp_path, monkeypatch):
    """The site at the end of step 2."""
    monkeypatch.chdir(tmp_path)
    follow("new")
    monkeypatch.chdir("blog")
    printed, shown = follow("post")
    assert printed == shown == FILE
    settings = (tmp_path / "blog/site.toml").read_bytes()
    site = Site(tmp_path / "blog")
    site.write("site.toml", settings)
    site.write(FILE, POST)
    return site


def test_the_mistake_has_the_message_that_is_shown(blog):
    right, wrong = re.search(r"change `(.*?)` to `(.*?)`", TUTORIAL).groups()
    blog.write(FILE, POST.replace(right, wrong))
    shown = re.search(r"```text\n(.*?)```", TUTORIAL, re.S)[1]
    assert blog.errors("--drafts", "--now", TODAY) == shown


def test_the_puzzle_is_built_and_its_solution_waits(blog):
    blog.write(FILE, POST.replace(re.search(r"delete the line `(.*?)`", TUTORIAL)[1] + "\n", ""))
    printed, shown = follow("build", "--now", TODAY)
    assert printed.partition(",")[0] == shown.partition(",")[0]

    prose = blog.page(PAGE).select_one(".prose")
    text = " ".join(prose.text.split())
    assert "There are 10 routes" in text and prose.select("figure table")
    assert re.search(r'it says "(.*?)"', TUTORIAL)[1] in text
    assert "from the left or from below" in prose.select_one("details:not([open])").text
    assert not any(SOLUTION.encode() in content for content in tree(blog.output).values())

    check = json.loads(prose.select_one(".answer")["data-check"])
    right, wrong = (sha256(f"{check['salt']}:{n}".encode()).hexdigest() for n in (210, 24))
    assert check["accept"] == [right] and list(check["nudges"]) == [wrong]

    follow("build --now")
    solution = blog.page(f"../../later/{PAGE}").select_one("details.solution").text
    assert SOLUTION in solution and "210" in solution


def test_the_column_has_three_puzzles_on_its_third_day(blog):
    command, file = re.search(r"puzzlesite (make .*) > (.*)", TUTORIAL).groups()
    blog.write(file, cli(*command.split()).out)
    blog.write(*re.search(r"Write `(.*?)`.*?```yaml\n(.*?)```", TUTORIAL, re.S).groups())
    said = blog.build("--now", re.search(r"serve --now (.*)", TUTORIAL)[1])
    assert "28 items still to come" in said.out + said.err
    assert len(blog.page("galleries/daily").select(".calendar a")) == 3
    assert blog.page("galleries/daily/today").a.text == "No. 3"
    third = blog.page("galleries/daily/3")
    assert "No. 2" in third.select_one(".earlier-solution summary").text
    assert "Solution due 4 January 2035" in third.text and not third.select(".pencil-solved")


def test_the_workflow_installs_the_wheel_that_is_named(blog):
    workflow = re.search(r"`(\.github/.*?)`", TUTORIAL)[1]
    variable = re.search(r"a variable named `(.*?)`", TUTORIAL)[1]
    assert f"vars.{variable}" in (blog.root / workflow).read_text("utf-8")
    assert "dist" not in (blog.root / ".gitignore").read_text("utf-8")
    assert f"`dist/puzzlesite-{__version__}-py3-none-any.whl`" in TUTORIAL
