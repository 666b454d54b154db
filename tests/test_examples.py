"""Every fenced example in the manual is built or run. `manual.py` says how, and what is not.

Each path has a site of its own. The reference shares two: one for the pages that change how a whole
site is built, and one for all the others, so a new page is covered as soon as it is written.
"""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
from PIL import Image

from generator import __version__

from manual import BLOCKS, DOCS, Reader
from support import ROOT, need, tree

PATHS = ["columnist", "setter", "game-master", "moving-in", "install", "publish"]
WHOLE_SITE = ["site", "look", "theme", "languages", "publishing"]
RUN_IN_A_BROWSER = ["square.js", "latin.js"]  # by test_own_figure.py and test_grid_puzzles.py
SAVED = next(block for block in BLOCKS if "new Saved(" in block.body)


def text_of(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def take_path(folder, *names):
    assert set(names) <= set(PATHS)
    reader = Reader(folder)
    for name in names:
        reader.follow(block for block in BLOCKS if block.page == f"paths/{name}")
    return reader


@pytest.mark.slow
def test_the_columnists_path(tmp_path):
    blog = take_path(tmp_path, "install", "columnist")
    page, solution = "posts/across-town", "Choose which four of your ten moves go up"
    prose = blog.page(page).select_one(".prose")
    text = " ".join(prose.text.split())
    assert "There are 10 routes" in text and prose.select("figure table")
    assert re.search(r'it says "(.*?)"', text_of("paths/columnist"))[1] in text
    assert "from the left or from below" in prose.select_one("details:not([open])").text
    assert not any(solution.encode() in content for content in tree(blog.output).values())

    check = json.loads(prose.select_one(".answer")["data-check"])
    right, wrong = (sha256(f"{check['salt']}:{n}".encode()).hexdigest() for n in (210, 24))
    assert check["accept"] == [right] and list(check["nudges"]) == [wrong]
    later = blog.page(f"../../later/{page}").select_one("details.solution").text
    assert solution in later and "210" in later

    said = blog.build("--now", "2035-01-03")
    assert "4 items still to come" in said.out + said.err
    assert len(blog.page("galleries/daily").select(".calendar a")) == 3
    assert blog.page("galleries/daily/today").a.text == "No. 3"
    third = blog.page("galleries/daily/3")
    assert "No. 2" in third.select_one(".earlier-solution summary").text
    assert "Solution due 4 January 2035" in third.text and not third.select(".pencil-solved")


def test_the_setters_path(tmp_path):
    blog = take_path(tmp_path, "setter")
    assert blog.page("galleries/mine/first-loop").select(".slitherlink svg")
    assert blog.page("galleries/mine/from-a-link").select(".nurikabe svg")
    assert "8 January 2035" in blog.page("posts/warming-up").text


def test_the_game_masters_path(tmp_path):
    blog = take_path(tmp_path, "game-master")
    share = re.search(r"here (\S+%)", text_of("paths/game-master"))[1]
    assert f"comes up {share} of the time" in " ".join(blog.page("posts/house-rules").text.split())


def test_the_path_for_moving_in_and_publishing(tmp_path):
    write_old_blog(Reader(tmp_path))
    blog = take_path(tmp_path, "moving-in", "publish")
    assert "Roll two dice" in blog.page("2020/01/02/dice.html").text

    steps = text_of("paths/publish")
    workflow = (blog.root / re.search(r"`(\.github/.*?)`", steps)[1]).read_text("utf-8")
    assert "vars." + re.search(r"a variable named `(.*?)`", steps)[1] in workflow
    assert "dist" not in (blog.root / ".gitignore").read_text("utf-8")
    wheels = re.findall(r"puzzlesite-\S*?\.whl", steps + text_of("paths/install"))
    assert set(wheels) == {f"puzzlesite-{__version__}-py3-none-any.whl"}


def write_old_blog(folder):
    words = "Roll two dice, and add up the spots that they show."
    folder.write("old-blog/_config.yml", "title: Old\nurl: https://example.org\n")
    folder.write("old-blog/_posts/2020-01-02-dice.md", f"---\ntitle: Dice\n---\n{words}\n")
    page = f"<title>Dice</title><article><h1>Dice</h1><p>{words}</p></article>"
    folder.write("old-blog/_site/2020/01/02/dice.html", page)
    folder.write("old-blog/_site/index.html", '<a href="/2020/01/02/dice.html">Dice</a>')


def follow_reference(site, blocks):
    """All the files first and then the commands, so that the site is built only once."""
    reader = Reader(site.root)
    is_command = {"sh", "console"}.__contains__
    reader.follow(sorted(blocks, key=lambda b: is_command(b.language) and " > " not in b.body))
    return reader


@pytest.mark.slow
def test_the_examples_that_change_a_whole_site(site):
    site.write("site.toml", 'title = "Test"\n[extra]\nmotto = "Roll on"')
    site.write("content/pages/about.md", "---\ntitle: About\npermalink: /about/\n---\n")
    site.post(tags="dice")
    site.post(name="b", extra="{comments: false}")
    site.post("::: solution\n:::", name="c", reveal="2099-01-01")
    follow_reference(site, [block for block in BLOCKS if block.page in WHOLE_SITE])

    about = site.page("about")
    assert about.footer.text == "Roll on" and about.html["data-scheme"] == "dark"
    assert about.select("link[href*='custom.css']") and "Archiwum" in site.page("archive").text
    posts = [site.page(f"2024/07/16/{name}") for name in "abc"]
    assert [len(post.select("[data-thread]")) for post in posts] == [1, 0, 0]
    assert (site.output / "rss.xml").exists() and (site.output / "category/dice.html").exists()
    assert len(list(site.output.glob("galleries/site-*/d*-to-*"))) == 12


@pytest.mark.slow
def test_all_the_other_examples(site):
    taken = {*WHOLE_SITE, *(f"paths/{name}" for name in PATHS)}
    blocks = [block for block in BLOCKS if block.page not in taken and block != SAVED]
    # These need no installing. usercode/test_diagrams.py has the real programs draw the example.
    svg = [sys.executable, "-c", "print('<svg xmlns=\"http://www.w3.org/2000/svg\"/>')"]
    Reader(site.root).configure({"runners": dict.fromkeys(["dot", "tikz", "mermaid"], svg)})
    site.write("film.srt", "1\n00:01:00,000 --> 00:01:02,000\nHello\n")
    site.write("content/posts/palindromes.txt", "print(101, 111, 121)")
    Image.new("RGB", (300, 200)).save(site.root / "content/posts/dice.jpg")
    inline = re.findall(r"\| `` (`exhibit: .*?`) `` \| (.*) \|", text_of("writing"))
    site.post("\n\n".join(source for source, _ in inline))
    follow_reference(site, blocks)

    assert len(inline) > 5
    assert [p.text for p in site.page().select(".prose p")] == [shown for _, shown in inline]
    for block in (block for block in blocks if block.file and block.language != "markdown"):
        file = Path(block.file)  # if nothing used it, it would not have been tested
        if file.parent.name == "exhibits":
            assert list(site.output.glob(f"posts/*/downloads/{file.stem}.json")), block
        elif file.suffix == ".js":
            assert file.name in RUN_IN_A_BROWSER, f"no test runs the script at {block}"
        else:
            assert any(file.name in other.body for other in blocks), f"nothing uses {block}"

    entries = [block for block in blocks if block.page == "exhibits"]
    assert len(entries) == text_of("exhibits").count("\n## ")
    for block in entries:
        name = block.language.split()[1]
        data = (site.output / f"posts/exhibits-{block.line}/downloads/{name}.json").read_bytes()
        for field in re.findall("`(.+?)`", re.search(r"(?s)Fields: (.*?)\n\n", block.before)[1]):
            assert f'\n  "{field}": '.encode() in data, block


def test_the_example_of_saving_a_readers_work():
    node = need(shutil.which("node"), "node", "install Node.js")
    page = """
    const location = {pathname: "/"}, addEventListener = () => {};
    const localStorage = {getItem() {}, setItem: console.log, removeItem: console.log};
    """
    script = page + (ROOT / "static/js/storage.js").read_text("utf-8") + SAVED.body
    said = subprocess.run([node], input=script, capture_output=True, text=True, check=True).stdout
    assert said == 'puzzlesite:/#my-grid {"moves":[1,2]}\npuzzlesite:/#my-grid\n'
