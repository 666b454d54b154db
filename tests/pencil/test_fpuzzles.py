"""Links from f-puzzles and SudokuPad."""

import json
from urllib.parse import quote

import pytest

from generator.pencil.formats import links, lzstring

from puzzle_forms import GRID, ROWS, SOLVED, fpuzzle, proved

LINE = [{"lines": [["R1C1", "R1C2"]]}]
PACKED = {
    "a": "IZA=",
    "aaaaaaaaaaaa": "IY1lA===",
    "to be or not to be, to be": "C4ewBARgpmIE5gHYmGUkoBo3mkA=",
    "½ ≠ 🧩": "L0AkBkQofBuJe7Q=",
}


def test_packing_is_as_lz_string_does_it():
    """These were packed by the JavaScript library."""
    for text, packed in PACKED.items():
        assert (lzstring.pack(text), lzstring.unpack(packed)) == (packed, text)


def test_each_spelling_of_a_link_is_read(tmp_path):
    packed = fpuzzle(start="", title="Tiny", author="Ann")
    assert "+" in packed and "/" in packed
    spelt = [
        f"https://f-puzzles.com/?load={packed}",
        f"www.f-puzzles.com/?load={packed.replace('+', ' ')}",
        f"  <https://sudokupad.app/fpuzzles{quote(packed, safe='')}>  # a comment",
        f"https://sudokupad.app/fpuz{packed}?setting-nogrid=1",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{packed.rstrip('=')}",
    ]
    answers, said = proved(tmp_path, "# Five links\n\n" + "\r\n".join(spelt))
    assert not said and [each["line"] for each in answers] == [3, 4, 5, 6, 7]
    assert {(a["title"], a["author"], *a["solution"]) for a in answers} == {("Tiny", "Ann", *ROWS)}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"thermometer": LINE}, [{"kind": "thermo", "cells": "r1c1 r1c2"}]),
        ({"diagonal+": True, "diagonal-": False}, [{"kind": "diagonal", "cells": "r1c4"}]),
        ({"nonconsecutive": True, "ratio": []}, [{"kind": "nonconsecutive"}]),
        (
            {"nonconsecutive": True, "ratio": [{"cells": ["R1C1", "R1C2"]}]},
            [
                {"kind": "all_given", "of": ["white_dot"]},
                {"kind": "black_dot", "cells": "r1c1 r1c2"},
            ],
        ),
        ({"negative": ["xv"]}, [{"kind": "all_given", "of": ["x", "v"]}]),
        (
            {"sandwichsum": [{"cell": "R2C5", "value": "0"}]},
            [{"kind": "sandwich", "row": 2, "sum": 0}],
        ),
        (
            {"littlekillersum": [{"cell": "R5C2", "direction": "UR", "value": "3"}]},
            [{"kind": "little_killer", "cells": "r4c3 r3c4", "sum": 3}],
        ),
        (
            {"arrow": [{"cells": ["R1C1", "R2C1"], "lines": [["R2C1", "R2C2"], ["R1C1", "R1C2"]]}]},
            [{"kind": "arrow", "cells": f"r{n}c1 r{n}c2", "pill": "r1c1 r2c1"} for n in (2, 1)],
        ),
        (
            {"renban": LINE, "line": [{**LINE[0], "fromConstraint": "Renban"}]},
            [{"kind": "renban", "cells": "r1c1 r1c2"}],
        ),
        ({"cells": {1: {"parity": "Even"}}}, [{"kind": "even", "cells": "r1c2"}]),
    ],
)
def test_a_constraint_becomes_ours(keys, expected):
    record = links.read(fpuzzle(**keys))
    assert record.given == {"grid": GRID, "constraints": expected}
    assert not (record.unknown or record.drawn)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"regionsumline": LINE}, 'has "regionsumline", which we have no rule for'),
        ({"antiqueen": True}, 'has "antiqueen", which'),
        ({"fogofwar": ["R1C1"]}, 'has "fogofwar", which'),
        ({"negative": ["maze"]}, 'a negative "maze"'),
        ({"thermometer": [{**LINE[0], "slow": True}]}, '"slow" in "thermometer"'),
        ({"thermometer": [{**LINE[0], "value": "2"}]}, '"thermometer" with "2"'),
        ({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}, '"killercage" with "<5"'),
        ({"xv": [{"cells": ["R1C1", "R1C2"], "value": "XV"}]}, '"xv" with "XV"'),
        ({"quadruple": [{"cells": ["R1C1"]}]}, '"quadruple" left unfinished'),
        ({"line": [{**LINE[0], "fromConstraint": "Nabner"}]}, 'has "Nabner", which'),
        ({"cage": [{"value": "antiknight: true"}]}, 'has "antiknight", which'),
        ({"cells": {1: {"givenPencilMarks": [1, 2]}}}, '"givenPencilMarks"'),
        ({"cells": {1: {"doubler": True}}}, '"doubler" in a cell'),
        ({"cells": {1: {"region": None}}}, "r1c2 is in no region"),
        ({"cells": {1: {"value": 7}}}, 'r1c2 is "7", which is not 1 to 4'),
        ({"size": 9}, "is not a square of 4 to 16 a side"),
        ({"odd": [{"cell": "A1"}]}, 'has "A1" where a cell such as R1C2 belongs'),
        ({"odd": [{"cell": 3}]}, 'not as f-puzzles writes one: in "odd"'),
        ({"solution": [*map(int, SOLVED[:-2] + "12")]}, "is not what the puzzle gives"),
        ({"cage": [{"value": f"solution: {SOLVED[:-1]}3"}]}, '"solution" breaks this rule'),
    ],
)
def test_what_is_unknown_or_wrong_is_named_though_the_givens_alone_are_enough(
    tmp_path, keys, message
):
    (plain, other), said = proved(tmp_path, f"{fpuzzle()}\n{fpuzzle(**keys)}")
    assert plain["solution"] == ROWS and other["solutions"] is None
    assert said.startswith("2: error: ") and message in other["error"]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("https://f-puzzles.com/?id=y4abcdef", "holds no puzzle, and nothing is fetched"),
        ("https://sudokupad.app/abc123", '"Open With Link"'),
        ("https://tinyurl.com/2p8abcde", "copy the long link"),
        ("https://sudokupad.app/scl" + "N4Ig" * 20, "SudokuPad's own format"),
        (f"{fpuzzle()} {fpuzzle()}", "there are two links here"),
        ("https://example.org/?bd=" + "120" * 27, f'give grid = "{"120" * 27}"'),
        (fpuzzle()[:-12], "cut short or damaged"),
    ],
)
def test_a_link_without_a_puzzle_says_what_to_copy(tmp_path, link, message):
    assert message in proved(tmp_path, link)[0][0]["error"]


def test_a_link_that_unpacks_too_far_is_refused(tmp_path):
    link = fpuzzle(title="a" * 600_000)
    assert len(link) < 4000
    assert "unpacks past the limit of 500,000 characters" in proved(tmp_path, link)[1]


def test_every_part_of_the_rules_is_kept_and_the_success_message_is_not():
    cages = [{"value": "rules: Two."}, {"value": "rules: Three."}, {"value": "rules: One."}]
    record = links.read(fpuzzle(ruleset="One.", cage=cages, successMessage="It was 4"))
    assert record.given["note"].split() == ["One.", "Two.", "Three."] and not record.unknown


def test_a_solution_with_gaps_is_said_to_be_left_out(tmp_path):
    (answer,), said = proved(tmp_path, fpuzzle(solution=SOLVED[:-1]))
    assert answer["solution"] == ROWS and "does not fill the grid, and is left out" in said


def test_how_a_link_was_read_is_said(tmp_path):
    text = [{"cells": ["R1C1", "R1C2"], "value": "<"}]
    link = fpuzzle(text=text, cells={1: {"value": 3}, 2: {"centerPencilMarks": [1]}})
    (answer,), said = proved(tmp_path, link)
    assert answer["solution"] == ROWS and said.count("1: warning") == 3
    for remark in ("not marked as given are left out", "pencil marks", 'each "text" is drawn'):
        assert remark in said
    assert not proved(tmp_path, f'[[puzzles]]\nlink = "{fpuzzle(text=text)}"\nextra_rules = ""')[1]


def test_with_extra_rules_what_is_unknown_is_drawn(site):
    link = fpuzzle(
        "." * 16, zipperline=LINE, xsum=[{"cell": "R0C2", "value": "6"}], solution=SOLVED
    )
    site.post(f'```exhibit pencil\n\nlink = "{link}"\n```')
    assert site.errors().startswith('content/posts/a.md:7: error: this sudoku has "zipperline" and')
    prose = site.render(f'```exhibit pencil\nlink = "{link}"\nextra_rules = "Zip *it*."\n```')
    sheet = prose.select_one(".pencil-sheet svg")
    assert sheet.select('path[d^="M20 20 60 20"]') and [t.text for t in sheet("text")] == ["6"]
    assert prose.select_one(".pencil-extra em").text == "it" and "Proved" not in prose.text


def test_a_strangers_words_stay_words(site):
    words = "<script>x</script> $y$ `exhibit: dyck.count n=3` *z* {{ 1 }}"
    shape = {"cells": ["R1C1"], "value": "<b>&"}
    link = fpuzzle(title=words, author=words, ruleset=words, circle=[shape])
    site.write("content/galleries/g.txt", f"{link}\n{link}")
    site.write("content/galleries/g.md", "---\ntitle: G\nfrom: g.txt\n---")
    prose = site.render(f'```exhibit pencil\nlink = "{link}"\n```')
    assert prose.select_one(".pencil-credit").text == f"{words} By {words}"
    assert prose.select_one(".pencil-note").text == words and "<b>&" in prose.svg.text
    first, second = sorted((site.output / "galleries/g").glob("*/index.html"), key=str)
    assert site.page(first).h1.text == site.page(second).h1.text == words
    assert not any(b"<script>x" in page.read_bytes() for page in site.output.rglob("*.html"))
    site.post(f'```exhibit pencil\nlink = "{fpuzzle(cells={0: {"c": json.dumps("x")}})}"\n```')
    assert "unknown colour" in site.errors()
