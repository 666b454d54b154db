from itertools import accumulate, combinations, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import dyck

from support import cli

FOUR_PAIRS = """00001111 00010111 00011011 00011101 00100111 00101011 00101101
    00110011 00110101 01000111 01001011 01001101 01010011 01010101"""


def balanced(word):
    heights = list(accumulate((1 if letter == "0" else -1 for letter in word), initial=0))
    return min(heights) == heights[-1] == 0


def brute_force(n):
    return [word for word in map("".join, product("01", repeat=2 * n)) if balanced(word)]


@pytest.mark.parametrize("n", range(8))
def test_every_method_agrees_with_brute_force(n):
    expected = brute_force(n)
    assert list(dyck.words(n)) == expected
    assert list(dyck.words_from(n, 0)) == expected
    assert "\n".join(dyck.pages(n)).split("\n") == expected
    assert [dyck.nth(n, index) for index in range(dyck.count(n))] == expected


@pytest.mark.parametrize("n", [8, 9, 11, 500, 501])
def test_pages_hold_the_words_in_order(n):
    lines = (line for page in dyck.pages(n) for line in page.split("\n"))
    most = 60_000 if n < 100 else 300
    assert list(islice(lines, most)) == list(islice(dyck.words(n), most))


@given(st.integers(0, dyck.count(100) - 2))
def test_far_words_follow_one_another(index):
    word = dyck.nth(100, index)
    assert balanced(word) and len(word) == 200
    assert dyck.successor(word) == dyck.nth(100, index + 1)


@pytest.mark.parametrize("n", range(1, 8))
def test_each_word_has_a_triangulation_of_its_own(n):
    seen = set()
    for word in dyck.words(n):
        triangles = frozenset(pair.triangle for pair in dyck.pairs(word))
        edges = {edge for triangle in triangles for edge in combinations(triangle, 2)}
        assert len(triangles) == n and len(edges) == 2 * n + 1
        assert {(k, k + 1) for k in range(n + 1)} | {(0, n + 1)} <= edges
        assert not any(a < c < b < d for a, b in edges for c, d in edges)
        seen.add(triangles)
    assert len(seen) == dyck.count(n)


@pytest.mark.parametrize("word", brute_force(5))
def test_the_tree_spells_its_word(word):
    pairs = list(dyck.pairs(word))

    def spell(parent, on_left, depth):
        for index, pair in enumerate(pairs):
            if pair.parent == parent and (
                parent is None or (pair.triangle[1] < pairs[parent].triangle[1]) == on_left
            ):
                assert pair.depth == depth
                return f"0{spell(index, True, depth + 1)}1{spell(index, False, depth + 1)}"
        return ""

    assert spell(None, True, 0) == word


def test_a_deep_word_needs_no_recursion():
    assert list(dyck.pairs(next(dyck.words(5000))))[-1].depth == 4999


@pytest.mark.parametrize(
    "call",
    [
        lambda: dyck.count(-1),
        lambda: next(dyck.words(-1)),
        lambda: dyck.nth(3, 5),
        lambda: dyck.nth(3, -1),
        lambda: dyck.partners("10"),
        lambda: dyck.partners("001"),
        lambda: dyck.partners("0x"),
    ],
)
def test_errors_on_a_broken_precondition(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("4", "\n".join(FOUR_PAIRS.split()) + "\n"),
        ("0", "\n"),
        ("--parens 2", "(())\n()()\n"),
        ("14 --count", "2674440\n"),
        ("0 --count", "1\n"),
        ("3 --nth 5 --parens", "()()()\n"),
    ],
)
def test_command(args, expected):
    assert cli("dyck", *args.split()) == (0, expected, "")


def test_command_counts_past_the_limit_on_printing_integers():
    assert len(cli("dyck", 10_000, "--count").out.strip()) == 6015
