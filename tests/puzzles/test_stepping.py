import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import stepping

from support import cli

THREE_DIGITS = """101 121 123 210 212 232 234 321 323 343 345 432 434 454 456 543
    545 565 567 654 656 676 678 765 767 787 789 876 878 898 987 989"""
NO_ZERO = "Stepping numbers start at 1, so 0 is left out."
BRUTE_FORCE = [number for number in range(100_001) if stepping.is_stepping(number)]
BOUNDS = st.integers(0, 100_000) | st.builds(
    int.__add__, st.sampled_from(BRUTE_FORCE), st.integers(-1, 1)
)


@given(BOUNDS, BOUNDS)
def test_any_range_agrees_with_brute_force(a, b):
    low, high = sorted([a, b])
    expected = [number for number in BRUTE_FORCE if low <= number <= high]
    assert list(stepping.numbers(low, high)) == expected
    assert stepping.count(low, high) == len(expected)
    skip = len(expected) // 2
    assert list(stepping.numbers_from(low, high, skip)) == expected[skip:]


def test_positions_agree_with_brute_force():
    assert [stepping.nth(index) for index in range(len(BRUTE_FORCE))] == BRUTE_FORCE
    for bound in range(2500):
        assert stepping.count_below(bound) == sum(number < bound for number in BRUTE_FORCE)


def test_counts_by_length():
    counts = [stepping.count(10**n, 10 ** (n + 1) - 1) for n in range(10)]
    assert counts == [9, 17, 32, 61, 116, 222, 424, 813, 1556, 2986]


@given(st.integers(0, 10**30))
def test_far_numbers_follow_one_another(index):
    number, following = stepping.nth(index), stepping.nth(index + 1)
    assert stepping.is_stepping(number)
    assert stepping.count_below(number) == index
    assert list(stepping.numbers(number, following)) == [number, following]


@pytest.mark.parametrize(
    "call",
    [
        lambda: stepping.count(5, 4),
        lambda: next(stepping.numbers(-1, 4)),
        lambda: stepping.nth(-1),
        lambda: stepping.numbers_from(1, 9, 9),
    ],
)
def test_errors_on_a_broken_precondition(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("100 999", "\n".join(THREE_DIGITS.split()) + "\n"),
        ("100 999 --inline", ", ".join(THREE_DIGITS.split()) + "\n"),
        ("100 --count 999", "32\n"),
        ("100 999 --nth 32", "989\n"),
        ("0 2", "1\n2\n"),
        ("0 0 --count", "0\n"),
        ("121 121", "121\n"),
        ("13 20", ""),
        ("13 20 --inline", ""),
        ("10 12 --verbose", ": 1_\n: 10\n10\n: 12\n12\n"),
        ("10 12 --verbose --inline", ": 1_\n: 10\n: 12\n10, 12\n"),
    ],
)
def test_command(args, expected):
    note = f"{NO_ZERO}\n" if args.startswith("0 ") else ""
    assert cli("stepping", *args.split()) == (0, expected, note)


def test_command_takes_bounds_of_any_length():
    stem = "12" * 2500
    assert cli("stepping", stem + "0", stem + "9").out == f"{stem}1\n{stem}3\n"
    assert cli("stepping", stem + "0", stem + "9", "--count").out == "2\n"
    assert cli("stepping", stem + "0", stem + "9", "--nth", 2).out == f"{stem}3\n"


def test_a_huge_power_gets_an_answer_or_the_limit():
    assert cli("stepping", "1", "10^10000", "--nth", "27").out == "101\n"
    status, _, err = cli("stepping", "1", "10^1000000000")
    assert status == 2 and "past the limit of 40,000 digits" in err


@pytest.mark.parametrize("low", [0, 1])
def test_a_range_from_0_says_that_0_is_left_out(site, low):
    blocks = (f'low = {low}\nhigh = 2\nshow = "{show}"' for show in ("all", "list", "table"))
    site.post("".join(f"```exhibit stepping\n{block}\n```\n\n" for block in blocks))
    assert cli("build", "--site", site.root)[0] == 0
    page = (site.root / "build/posts/a/index.html").read_text("utf-8")
    assert page.partition("<main")[2].partition("</main>")[0].count(NO_ZERO) == (0 if low else 3)
