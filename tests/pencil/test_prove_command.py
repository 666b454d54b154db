"""`puzzlesite prove`."""

import json
import re

import pytest

from generator import limits
from generator.pencil import exhibit, registry

from support import ROOT, cli


def loop(*rows, more=""):
    return f'[[puzzles]]\ngenre = "slitherlink"\ngrid = {json.dumps(rows)}\n{more}'


ONE, SEVERAL, NONE = loop("3 3", ". ."), loop("3 .", ". ."), loop("3 0")
UNREADABLE = [
    loop("3 x"),
    loop("3 3", more="size = 2\n"),
    loop("3 3", more='level = "fiendish"\n'),
    loop("." * (limits.PENCIL_SIDE + 1)),
    loop("3 3", more="oops\n"),
    loop("3 3").replace("slitherlink", "slitherlinks"),
]


def answers(*args, stdin=""):
    status, out, err = cli("prove", *args, "--json", stdin=stdin)
    return status, [json.loads(line) for line in out.splitlines()], err


def test_the_manuals_file():
    text = re.search(
        r"(?s)```toml\n(\[\[puzzles.*?)```", (ROOT / "docs/commands.md").read_text("utf-8")
    )[1]
    out = "<stdin>:1: A corner (kakuro) has one solution\n# # #\n# 1 2\n# 3 1\n\n"
    assert cli("prove", "-", stdin=text) == (0, out, "")
    assert re.search(
        r"\n  1\. .*\nLevel: \w+\n# # #", cli("prove", "-", "--steps", stdin=text).out, re.S
    )


def test_every_puzzle_gets_an_answer_in_order(tmp_path):
    (file := tmp_path / "p.toml").write_text("".join([SEVERAL, NONE, *UNREADABLE, ONE]))
    status, found, err = answers(file, "--steps", tmp_path / "missing", "-", stdin=ONE)
    assert status == 1
    assert [each["solutions"] for each in found] == [2, 0, *[None] * 6, 1, None, 1]
    assert ["error" in each for each in found] == [each["solutions"] is None for each in found]
    assert [each["solution"] for each in found if each["solution"]] == [["# #", ". ."]] * 2
    assert [each["guesses"] for each in found] == [*[None] * 8, 0, None, 0]
    first, second = found[0]["others"]
    assert first != second and "differ in these places" in found[0]["message"]
    lines = re.findall(r"p\.toml:(\d+): error", err)
    assert list(map(int, lines)) == [1, 4, 9, 13, 17, 20, 24, 26]
    assert 'did you mean "slitherlink"?' in found[7]["error"]


@pytest.mark.parametrize(
    ("text", "status"), [(ONE + ONE, 0), (NONE + ONE, 1), (SEVERAL, 1), ("", 1)]
)
def test_the_status_is_0_only_if_each_has_one_solution(text, status):
    assert cli("prove", "-", stdin=text).status == status


def test_a_failure_of_ours_spoils_only_one_puzzle(monkeypatch):
    report = exhibit.report
    monkeypatch.setattr(exhibit, "report", lambda *a: report(*a) if a[2]["grid"][1:] else 1 / 0)
    _, (bad, good), _ = answers("-", stdin=NONE + ONE)
    assert "ZeroDivisionError" in bad["error"] and good["solutions"] == 1


def test_each_genre():
    tables = (f'[[puzzles]]\ngenre = "{g}"\n{registry.load(g).EXAMPLE}\n' for g in registry.GENRES)
    status, found, _ = answers("-", stdin="".join(tables))
    assert (status, [each["genre"] for each in found]) == (0, [*registry.GENRES])


def test_a_sites_own_genre(site):
    genre = """
        from generator.pencil.kit import Count, Puzzle, Shading, draw, number, read_grid
        WORDS = {"rules": "Shade so many.", "row_rule": "This row has so many."}
        def puzzle(grid: str) -> Puzzle:
            board, clues = read_grid(grid, number(0, 2), "0 to 2")
            rules = [Count("row", row, clues[row[0]], at=row[0]) for row in board.rows]
            return Puzzle(board, Shading(board.cells), rules, [draw.numbers(clues)])
    """
    site.write("content/exhibits/rows.py", genre)
    site.write("content/exhibits/plain.py", "def exhibit(grid: str): return {}")
    cases = [("rows", "2."), ("rows", "1."), ("rows", "7."), ("plain", "2.")]
    text = "".join(f'[[puzzles]]\ngenre = "{name}"\ngrid = "{grid}"\n' for name, grid in cases)
    _, found, err = answers("-", "--steps", "--site", site.root, stdin=text)
    assert [each["solutions"] for each in found] == [1, 2, None, None]
    assert (found[0]["solution"], found[0]["level"]) == (["# #"], "gentle")
    assert "<stdin>:9: error: row 1, cell 1" in err and "not a genre" in err


def test_a_transcript_may_not_prove_a_puzzle_before_its_reveal(site):
    site.write("content/posts/p.toml", SEVERAL + ONE)
    transcript = "```transcript\n$ puzzlesite prove p.toml  # fails\n```"
    site.post(transcript, reveal="2999-01-01")
    assert "gives the solution away early" in site.errors()

    site.post(transcript)
    site.post('```exhibit slitherlink\ngrid = "33\\n.."\n```', "b", reveal="2999-01-01")
    assert "b.md:6: error: this puzzle is also at content/posts/a.md:6" in site.errors()
