from bisect import bisect_left
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import nondecreasing

from support import cli

FIRST_100 = """0 1 2 3 4 5 6 7 8 9 11 12 13 14 15 16 17 18 19 22 23 24 25 26 27 28 29 33 34 35 36 37
    38 39 44 45 46 47 48 49 55 56 57 58 59 66 67 68 69 77 78 79 88 89 99 111 112 113 114 115 116
    117 118 119 122 123 124 125 126 127 128 129 133 134 135 136 137 138 139 144 145 146 147 148
    149 155 156 157 158 159 166 167 168 169 177 178 179 188 189 199"""
BRUTE_FORCE = [digits for digits in map(str, range(100_000)) if list(digits) == sorted(digits)]


def test_every_method_agrees_with_brute_force():
    positions = range(len(BRUTE_FORCE))
    assert list(islice(nondecreasing.numbers(), len(positions))) == BRUTE_FORCE
    assert [nondecreasing.nth(index) for index in positions] == BRUTE_FORCE
    assert [nondecreasing.position(digits) for digits in BRUTE_FORCE] == list(positions)
    for length in range(1, 6):
        expected = sum(len(digits) == length for digits in BRUTE_FORCE[1:])
        assert nondecreasing.count_of_length(length) == expected
    for bound in [*range(1300), *range(1300, 100_000, 97)]:
        assert nondecreasing.count_below(bound) == bisect_left(BRUTE_FORCE, bound, key=int)


def test_known_values():
    assert (nondecreasing.nth(99), nondecreasing.nth(999)) == ("199", "12999")
    assert (nondecreasing.successor("22499"), nondecreasing.successor("999")) == ("22555", "1111")


@given(st.integers(0, 10**20))
def test_far_numbers_follow_one_another(index):
    digits = nondecreasing.nth(index)
    assert nondecreasing.position(digits) == index
    assert nondecreasing.successor(digits) == nondecreasing.nth(index + 1)


def test_can_tally_a_number_too_long_to_write():
    ones = 10**12
    assert nondecreasing.tally(nondecreasing.shorter_than(ones, 1)) == [ones] + [0] * 8


@pytest.mark.parametrize(
    "call",
    [
        lambda: nondecreasing.nth(-1),
        lambda: nondecreasing.position("21"),
        lambda: nondecreasing.count_of_length(0),
        lambda: nondecreasing.count_below(-1),
    ],
)
def test_errors_on_a_broken_precondition(call):
    with pytest.raises(ValueError):
        call()


@pytest.mark.parametrize(
    ("args", "expected"),
    [("100", "\n".join(FIRST_100.split()) + "\n"), ("0", ""), ("--nth 1,000", "12999\n")],
)
def test_command(args, expected):
    assert cli("nondecreasing", *args.split()) == (0, expected, "")
