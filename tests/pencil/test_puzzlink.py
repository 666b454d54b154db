"""puzz.link links. Each literal pair of link and puzzle is as pzprjs itself decodes it."""

import inspect
import json
import random
import tomllib

import pytest
import yaml

from generator.errors import InputError
from generator.pencil import registry
from generator.pencil.formats.puzzlink import is_link, read, write
from generator.puzzles.nonogram_proof import read_picture

from support import ROOT, cli

SITE = "https://puzz.link/p?"
LOOP = "slither/3/3/g710dg"
SIDES = {"top": "3 . .", "bottom": ". . .", "left": ". 2 .", "right": ". . 3"}
RUNS = {"rows": [[2, 1], [3], [1], [3]], "columns": [[1, 1], [2, 1], [3], [2]]}


def grid(*rows):
    return {"grid": "\n".join(rows)}


PUZZLES = {
    "akari/4/4/gag.g.ch.7": ("akari", grid(". 0 . .", ". # . #", "2 . . .", ". # 2 .")),
    "akari/2/2/b./": ("akari", grid("1 .", ". #")),
    "hashi/5/3/3g4g2k1g1g1": ("hashi", grid("3 . 4 . 2", ". . . . .", "1 . 1 . 1")),
    "hitori/3/2/1az-10-2r1": ("hitori", grid("1 10 35", "36 99 1")),
    "kakuro/3/3/l4-m-4l4738": (
        "kakuro",
        grid(r"# 4\ 7\ #", "\\3 . . 4\\", r"\8 . . .", r"# \4 . ."),
    ),
    "kakuro/3/2/.kAZl.j5": ("kakuro", grid(r"# # 19\ #", r"# # . 20\45", r"\5 . . #")),
    "masyu/4/4/30i000": ("masyu", grid(". w . .", ". . b .", ". . . .", ". . . .")),
    "nonogram/4/4/11123g2g123g1g3g": ("nonogram", RUNS),
    "nonogram/3/2/1g111h": ("nonogram", {"rows": [[1, 1], []], "columns": [[1], [], [1]]}),
    "nurikabe/3/2/.g-10h+100": ("nurikabe", grid("? . 16", ". . 256")),
    "shikaku/12/2/-18zi": ("shikaku", grid("24" + " ." * 11, "." + " ." * 11)),
    "skyscrapers/3/3/3l2i3": ("skyscrapers", SIDES),
    "skyscrapers/3/3/3l2i3k1i": ("skyscrapers", SIDES | grid(". . .", ". . 1", ". . .")),
    LOOP: ("slitherlink", grid(". 2 .", "1 0 3", ". . .")),
    "starbattle/4/4/1/aiod0g": (
        "starbattle",
        {"regions": "1 1 2 2\n1 3 3 2\n3 3 3 2\n3 3 4 2", "stars": 1},
    ),
    "sudoku/4/4/3g1h2j2h1g3": ("sudoku", grid("3 . 1 .", ". 2 . .", ". . 2 .", ". 1 . 3")),
}


@pytest.mark.parametrize("link", PUZZLES)
def test_each_genre_is_read_and_written(link):
    genre, given = PUZZLES[link]
    record = read(SITE + link)
    assert (record.genre, record.given, record.unknown) == (genre, given, ())
    assert write(genre, given) == (None if genre == "sudoku" else SITE + link)


@pytest.mark.parametrize(
    "link",
    [
        f"http://pzv.jp/p.html?{LOOP}",
        f"  puzz.link/p?{LOOP}/\n",
        f"HTTPS://www.Puzz.link/p?{LOOP}#top",
        f"https://pzplus.tck.mn/p.html?{LOOP}",
        f"https://pzprxs.vercel.app/p?{LOOP}",
        f"https://example.org/pzpr/p.html?{LOOP}",
        f"{SITE}type=editor&{LOOP}",
        f"{SITE}slither%2F3%2F3%2Fg710dg=&fbclid=a-b_c",
        f"{SITE}slither_edit/3/3/g710dg",
        f"{SITE}slitherlink_play/3/3/g710dg",
    ],
)
def test_every_spelling_of_a_link(link):
    assert is_link(link)
    assert read(link) == read(SITE + LOOP)


@pytest.mark.parametrize(
    ("alias", "usual"),
    [("lightup", "akari"), ("mashu", "masyu"), ("hashikake", "hashi"), ("building", "skyscrapers")],
)
def test_aliases(alias, usual):
    link = SITE + next(link for link in PUZZLES if link.startswith(usual))
    assert read(link.replace(usual, alias)) == read(link)


@pytest.mark.parametrize(
    "text",
    ["", LOOP, "https://sudokupad.app/abc", "https://example.org/p?id=3", f"# {SITE}{LOOP}"],
)
def test_other_text_is_no_link(text):
    assert not is_link(text)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("yajilin/3/3/i", '"yajilin", a genre that we lack'),
        ("", "no puzzle"),
        ("slither", "no puzzle"),
        ("slither_edit/5/5/", "no puzzle"),
        ("slither/5/5/zk", "no puzzle"),
        ("starbattle/4/4/1/000000", "no puzzle"),
        ("kakuro/2/2/n----", "no puzzle"),
        ("type=editor&pzprv3.1/slither/3/3/", "saved board"),
        ("v:/pzprv3/slither/3/3/", "saved board"),
        ("slither/0/3/g", "no width and height"),
        ("slither/3/g710dg", "no width and height"),
        ("slither/51/3/g", "limit of 50"),
        ("kakuro/50/3/k", "limit of 50"),
        ("nonogram/3/61/g", "limit of 60"),
        ("sudoku/25/25/g", "limit of 16"),
        pytest.param(f"slither/{'9' * 5000}/3/g", "limit of 50", id="a huge width"),
        ("skyscrapers/3/4/1s", "must be square"),
        ("slither/3/3/g7f0dg", "doesn't allow, at 'f0dg'"),
        ("masyu/4/4/30r000", "doesn't allow"),
        ("nurikabe/2/2/-1xi", "doesn't allow"),
        ("starbattle/4/4/aiod0g", "doesn't allow"),
        ("starbattle/4/4/0/aiod0g", "doesn't allow"),
        (f"{LOOP}1", "runs past"),
        (f"{LOOP} by me", "runs past"),
        ("slither/3/3/g710dh", "runs past"),
        ("masyu/4/4/30i001", "runs past"),
        ("starbattle/4/4/1/aiod0g/1", "runs past"),
        (f"{LOOP}&more", "other text"),
        ("slither/3/3/g710d", "cut short"),
        ("nurikabe/2/2/i-1", "cut short"),
        ("kakuro/3/3/l4-m-4l473", "cut short"),
        ("skyscrapers/3/3/3l2i3k1", "cut short"),
        ("starbattle/4/4/1/aiod0", "cut short"),
    ],
)
def test_refusals(link, cause):
    with pytest.raises(InputError, match=cause):
        read(SITE + link)


@pytest.mark.parametrize(
    ("link", "unknown"),
    [
        ("slither/v:/3/3/g710dg", 'the variant flag "v:"'),
        ("slither/v:liar/3/3/g710dg", 'the variant flag "v:liar"'),
        ("slither/f/3/3/g710dg", 'the rule flag "f" (a loop through every dot)'),
        ("masyu/f/4/4/30i000", 'the rule flag "f" (a loop through every cell)'),
        ("akari/x/2/2/6g.", 'the rule flag "x"'),
        ("hitori/2/2/12.1", "a cell with no number at r2c1"),
        ("skyscrapers/3/3/3l.i3", 'a "?" clue at place 2 of "left"'),
        ("nonogram/3/2/1g.11h", 'a "?" clue in column 3'),
        ("starbattle/4/4/1/aiodgg", "a wall within a region (below r2c2)"),
        ("sudoku/8/8/1zzzi", "puzz.link's irregular boxes for a side of 8"),
    ],
)
def test_what_we_cannot_state_is_named(link, unknown):
    record = read(SITE + link)
    assert record.unknown == (unknown,)
    assert "drawing" not in record.given


@pytest.mark.parametrize(
    ("link", "text"),
    [
        ("slither/2/2/6.g", "?"),
        ("hashi/2/2/1g.g", "?"),
        ("hashi/2/2/1g9g", "9"),
        ("shikaku/2/2/2g.g", "?"),
        ("shikaku/1/2/g-10", "16"),
        ("hitori/2/2/12@1", "?"),
        ("hitori/2/2/1201", "0"),
        ("sudoku/4/4/j0q", "0"),
        ("skyscrapers/2/2/1mh.g", "?"),
    ],
)
def test_an_unknown_clue_in_a_cell_is_drawn(link, text):
    record = read(SITE + link)
    assert record.unknown == (f'a "{text}" clue at r2c1',)
    assert record.given["drawing"] == [{"kind": "text", "cells": "r2c1", "text": text}]
    assert record.given["grid"].split("\n")[1][0] == "."


@pytest.mark.parametrize(
    ("genre", "given", "link"),
    [
        ("slitherlink", {"grid": ["-2-", "103", "---"], "level": None}, LOOP),
        ("masyu", grid(".W..", "..●.", "....", "...."), "masyu/4/4/30i000"),
        ("starbattle", {"regions": "AABB\nACCB\nCCCB\nCCDB"}, "starbattle/4/4/1/aiod0g"),
        (
            "skyscrapers",
            {"top": [3, "", 0], "bottom": None, "left": "\n2\n\n", "right": "003", "grid": None},
            "skyscrapers/3/3/3l2i3",
        ),
        ("nonogram", {"rows": [(1, 1), [0]], "columns": [[1], [], [1]]}, "nonogram/3/2/1g111h"),
        # With white cells in its top row or left column, it gains a border.
        ("kakuro", grid("0/3 . .", "/4 . ."), "kakuro/2/2/n--34"),
        ("kakuro", grid("3/ 4/", ". .", ". ."), "kakuro/2/2/n34--/"),
    ],
)
def test_a_link_is_written_from_any_spelling(genre, given, link):
    assert write(genre, given) == SITE + link


@pytest.mark.parametrize(
    ("genre", "given"),
    [
        ("calcudoku", {"regions": "A", "grid": "1"}),
        ("hitori", grid("0 0", "1 2")),
        ("kakuro", grid("# 46/", "# .")),
        ("slitherlink", grid("3 3") | {"extra_rules": "One clue lies."}),
        ("slitherlink", grid("3 .") | {"drawing": [{"kind": "text", "cells": "r1c2"}]}),
    ],
)
def test_no_link_is_written_to_another_puzzle(genre, given):
    assert write(genre, given) is None


def drawn(genre, given):
    state = registry.load(genre).puzzle
    puzzle = state(**{k: given[k] for k in inspect.signature(state).parameters if k in given})
    return puzzle.board, puzzle.layers, puzzle.marks.given, puzzle.facts


@pytest.mark.parametrize("genre", sorted(set(registry.GENRES) - {"calcudoku"}))
def test_the_blogs_puzzles_come_back(genre):
    text = (ROOT / f"content/galleries/{genre}.toml").read_text("utf-8")
    for given in tomllib.loads(text)["puzzles"]:
        assert drawn(genre, read(write(genre, given)).given) == drawn(genre, given)


def test_the_blogs_nonograms_come_back():
    text = (ROOT / "content/galleries/nonograms.md").read_text("utf-8")
    for item in yaml.safe_load(text.split("---")[1])["items"]:
        clues, _ = read_picture(item["with"]["picture"])
        given = {"rows": [*map(list, clues.rows)], "columns": [*map(list, clues.columns)]}
        assert read(write("nonogram", given)).given == given


def mutated(luck, link):
    for _ in range(luck.randint(1, 3)):
        at = luck.randrange(link.index("/"), len(link) + 1)
        new = luck.choice(["", *"0123456789abcdefghijkzAZ.-+=@%*$/:&# é٣\n"])
        link = link[:at] + new + link[at + luck.randint(0, 1) :] + "/" * ("/" not in link[:at])
    return SITE + link


def test_a_damaged_link_is_refused_or_is_a_puzzle_that_comes_back():
    luck, count = random.Random(1), 0
    for link in [*PUZZLES] * 300:
        try:
            record = read(mutated(luck, link))
        except InputError:
            continue
        if not record.unknown and record.genre != "sudoku":
            assert read(write(record.genre, record.given)) == record
            count += 1
    assert count > 100


def test_prove_reads_a_file_of_links(tmp_path):
    file = tmp_path / "links.txt"
    file.write_text(f"{SITE}{LOOP}\n{SITE}slither/f/3/3/g710dg\n")
    proved, refused = map(json.loads, cli("prove", file, "--json").out.splitlines())
    assert proved["solutions"] == 1
    assert refused["solutions"] is None and "a loop through every dot" in refused["error"]
