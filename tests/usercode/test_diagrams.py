"""Fences that are drawn. The slow tests use the real Graphviz, LaTeX and mermaid."""

import os
import re
import shutil
import sys

import pytest

from support import ROOT, need, tree

SVG = "<svg viewBox='0 0 9 9' width='9' height='9'><text id='t'>WORD</text></svg>"
ECHO = [sys.executable, "-c", "import sys; print(open(sys.argv[1]).read())"]


def fence(info, code):
    return f"```{info}\n{code}\n```\n"


def pictures(site, page="posts/a"):
    images = site.page(page).select(".prose img")
    return [(site.output / page / image["src"]).read_text("utf-8") for image in images]


def said(messages):
    return {int(line): text for line, text in re.findall(r"(?m)^\S+:(\d+): (.*)", messages)}


@pytest.fixture
def own(site):
    site.write("site.toml", f"title = 'T'\n[runners]\npic = {ECHO!r}".replace("\\\\", "/"))
    return site


@pytest.fixture
def programs():
    for program in ("dot", "latex", "dvisvgm", "mmdc"):
        need(shutil.which(program), program, "docs/diagrams.md says how to install it")


def test_a_runner_that_prints_svg_draws_and_a_solution_withholds_its_diagram(own):
    wide = SVG.replace("width='9'", "width='900'")
    long = wide.replace("WORD", "long").replace("<text", "<g/>\n" * 3000 + "<text")
    own.write("content/posts/in a file.pic", SVG.replace("WORD", "filed"))
    prose = own.render(
        fence('pic draw caption="One $x$" alt="A chain"', SVG.replace("WORD", "open"))
        + fence("pic draw", long)
        + fence("python draw title=Made", f'print("{SVG}".replace("WORD", str(6 * 7)))')
        + fence("source in a file.pic pic draw", "")
        + f"::: solution\n{fence('pic draw', SVG.replace('WORD', 'secret'))}:::",
        reveal="2099-01-01",
    )
    words = [re.search(r">(\w+)</text>", svg)[1] for svg in pictures(own)]
    assert words == ["open", "long", "42", "filed"] and not prose.select("pre")
    assert [(i["alt"], i["width"]) for i in prose.select("img")[:2]] == [
        ("A chain", "9"),
        ("A diagram", "900"),
    ]
    assert [frame["style"] for frame in prose.select(".plot.scroll")] == ["--least: 540px"]
    assert prose.figcaption.math and prose.select("figcaption")[1].text == "Made"
    assert not any(b">secret<" in content for content in tree(own.output).values())
    own.build("--now", "2099-01-02")
    assert ">secret<" in pictures(own)[4]


@pytest.mark.slow
def test_what_is_no_picture_is_refused_and_what_a_picture_loses_is_named(own):
    own.post(
        fence("pic draw", "hello")
        + fence("pic draw", "<p>hello</p>")
        + fence("pic draw", "")
        + fence("pic draw", "<svg><image href='a.png'/></svg>")
        + fence("lua draw", "x = 1")
    )
    found = said(own.errors())
    assert 'one SVG picture and no more: syntax error, in "hello"' in found[5]
    assert "it printed <p>" in found[8] and "nothing here to draw" in found[11]
    assert re.match('warning: .* can\'t link to or show "a.png"', found[14])
    assert found[17].startswith('warning: there is no way to draw "lua"')


@pytest.mark.skipif(os.name != "posix", reason="its mmdc is a shell script")
def test_a_missing_program_says_what_to_install_and_is_found_once_it_is(site, monkeypatch):
    monkeypatch.setenv("PATH", "")
    site.post("".join(fence(f"{name} draw", "x") for name in ("dot", "tikz", "mermaid")))
    found = said(site.errors())
    for line, package in ((5, "graphviz"), (8, "texlive-pictures"), (11, "mermaid-cli")):
        assert found[line].startswith("error") and package in found[line]
    site.post(fence("mermaid", "graph TD") + fence("dot", "graph {}") + fence("tikz", "\\draw;"))
    [warning] = said(site.build().err).values()
    assert warning.startswith("warning") and "mermaid-cli" in warning
    assert len(site.page().select(".prose pre")) == 3

    mmdc = site.write("bin/mmdc", f'#!/bin/sh\nfor out; do :; done; echo "{SVG}" > "$out"')
    mmdc.chmod(0o755)
    monkeypatch.setenv("PATH", str(mmdc.parent))
    assert site.build().err == "" and len(pictures(site)) == 1


@pytest.mark.slow
def test_the_real_programs_draw_the_same_bytes_every_time(site, programs):
    manual = re.search(r"(?s)````markdown\n(.*?)````", (ROOT / "docs/diagrams.md").read_text())[1]
    plot = "\\begin{tikzpicture}\\begin{axis}\\addplot {rnd};\\end{axis}\\end{tikzpicture}"
    whole = (
        f"\\documentclass[tikz]{{standalone}}\n\\usepackage{{pgfplots}}\n\\begin{{document}}{plot}"
    )
    site.post(
        manual
        + fence("tikz draw", whole + "\n\\end{document}")
        + fence("tikz draw", "\\usepackage{tikz-cd} % a\n\\begin{tikzcd}A\\ar[r]&B\\end{tikzcd}")
        + fence("mermaid", "gitGraph\n  accTitle: Two commits\n  commit\n  commit")
        + fence("mermaid", "gantt\n  dateFormat YYYY\n  A long job :2000, 2200")
    )
    assert site.build().err == ""
    first, drawn = tree(site.output / "posts"), pictures(site)
    assert ">HH<" in drawn[0] and "<use " in drawn[1] and "A six?" in drawn[2]
    images = site.page().select(".prose img")
    assert len(images) == 7 and all(30 < int(image["width"]) < 900 for image in images)
    assert images[5]["alt"] == "Two commits" and 'class="today"' not in drawn[6]
    site.build("--clean")
    assert tree(site.output / "posts") == first


@pytest.mark.slow
def test_tikz_as_people_write_it(site, programs):
    site.write("tex/macros.tex", "\\def\\side{1}")
    whole = "\\documentclass[dvipsnames]{standalone}\\usepackage{tikz}\\begin{document}\\tikz"
    codes = [
        "\\node {£};",
        "\\usepackage[svgnames]{xcolor}\n\\fill[Teal] (0,0) circle (1);",
        whole + "\\fill[ForestGreen] (0,0) circle (1);\\end{document}",
        "\\newcommand{\\die}[1]{\\tikz\\node[draw]{#1};}\n\\draw (0,0) node {\\die 6};",
        "\\fill (0,0) circle (1);\n\\usetikzlibrary{calc}\n\\draw (0,0) -- ($(1,1)+(1,0)$);",
        "\\input{../../tex/macros}\\fill (0,0) circle (\\side);",
    ]
    dark = fence("mermaid", "%%{init: {'theme': 'dark'}}%%\ngraph LR\nA --> B")
    site.post("".join(fence("tikz draw", code) for code in codes) + dark)
    assert site.build().err == ""
    before = pictures(site)
    assert "<path id='g" in before[0] and "#008080" in before[1] and "rgb(31, 32, 32)" in before[6]
    site.write("tex/macros.tex", "\\def\\side{2}")
    site.build()
    assert pictures(site)[5] != before[5]


MISTAKES = [
    ("dot draw", "digraph {\n a -> b\n c -> ; // HERE\n}", "error: .*syntax error"),
    ("dot draw", "digraph {\n a -> b\n c [label=<<b>x</i>>] // HERE\n}", "error: .*tag"),
    ("dot draw", "digraph {\n a -> b\n c [color=blu] // HERE\n}", "warning: blu is not"),
    ("dot draw HERE", "graph {a}\ngraph {b}", "error: .*one graph"),
    ("tikz draw", "\\fill (0,0);\n\\drow (0,0); % HERE\n\\fill;", r'error: .*at "\\drow"'),
    ("tikz draw", "% a\n\\usepackage{nosuch} % HERE\n\\fill;", "error: .*nosuch.sty.*install"),
    ("tikz draw", "\\fill (0,0);\n\\draw (0,0) -- (1,1) % HERE", "error: .*is a ; or a } missing"),
    (
        "tikz draw",
        "\\usetikzlibrary{fadings}\n\\fill[path fading=east] (0,0) circle (1); % HERE\n\\fill;",
        "warning: .*fadings",
    ),
    ("tikz draw HERE", "\\fill (0,0) circle (1); stray", 'warning: "stray" is left out'),
    (
        "mermaid draw",
        "---\ntitle: x\n---\n\n%% a\nflowchart LR\n\n  %% b\n  A --> B\n\n  B -> -> HERE\n  C",
        "error: .*Parse error",
    ),
    ("mermaid", '%% a\npie\n "a": 1\n HERE: 2\n "c": 3', "warning: .*Parsing failed.*listed"),
]


@pytest.mark.slow
def test_a_mistake_points_at_its_line_in_the_post(site, programs):
    body = "".join(fence(info.replace("HERE", "title=HERE"), code) for info, code, _ in MISTAKES)
    lines = site.post(body).read_text().split("\n")
    found = said(site.run("build").err)
    assert list(found) == [number for number, line in enumerate(lines, 1) if "HERE" in line]
    for message, (_, _, pattern) in zip(found.values(), MISTAKES, strict=True):
        assert re.match(pattern, message), message
