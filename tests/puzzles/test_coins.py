import os
import random
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles.coins import (
    COINS,
    Move,
    Perfect,
    against_greed,
    greedy,
    label,
    play,
    totals,
    value,
)

from support import cli, data, spawn

TRAP = [100, 50, 1, 10, 5, 20, 200, 2]
GAME = ("lucky", "--coins", "10p,1p,5p,£1,50p,2p,£2,20p", "--first", "computer")
PROMPT = "Do you want the Left (L) or the Right (R): "


def most(row):
    """The most that the player to move can be sure of, by trying every game."""
    return sum(row) - min(most(row[1:]), most(row[:-1])) if row else 0


@given(st.lists(st.integers(0, 30), min_size=1, max_size=9))
def test_perfect_play_and_the_cost_of_a_move_match_brute_force(row):
    perfect = Perfect(row)
    assert totals(row, play(row, perfect, perfect)) == (most(row), sum(row) - most(row))
    for end, rest in (("left", row[1:]), ("right", row[:-1])):
        assert perfect.cost(Move(range(len(row)), end)) == most(row) - (sum(row) - most(rest))


def most_against_greed(row):
    rest = row[1:] if row and row[0] > row[-1] else row[:-1]
    if not rest:
        return 0
    return max(rest[0] + most_against_greed(rest[1:]), rest[-1] + most_against_greed(rest[:-1]))


@given(st.lists(st.integers(0, 9), min_size=1, max_size=11))
def test_the_best_reply_to_greed_matches_brute_force(row):
    assert totals(row, play(row, greedy(row), against_greed(row)))[1] == most_against_greed(row)


def test_greed_loses_a_row_that_perfect_play_wins():
    assert totals(TRAP, play(TRAP, Perfect(TRAP), Perfect(TRAP))) == (306, 82)
    assert totals(TRAP, play(TRAP, greedy(TRAP), against_greed(TRAP))) == (132, 256)


def test_greedy_takes_the_right_coin_on_a_tie():
    assert greedy([5, 1, 5])(range(3)) == "right"


@pytest.mark.slow
def test_every_row_of_the_eight_coins():
    best, lost_to_greedy, lost_to_best = [], 0, 0
    for row in permutations(COINS):
        perfect, grabber = Perfect(row), greedy(row)
        best.append((388 + perfect.lead[8][0]) // 2)
        lost_to_greedy += totals(row, play(row, grabber, grabber))[0] < 194
        lost_to_best += totals(row, play(row, grabber, against_greed(row)))[0] < 194
    assert (len(best), min(best), max(best)) == (40_320, 208, 370)
    assert Fraction(sum(best), len(best)) == Fraction(41417, 140)
    assert (lost_to_greedy, lost_to_best) == (15_120, 23_100)


def test_a_thousand_coins_give_the_opener_at_least_the_odd_or_even_ones():
    row = random.Random(1).choices(COINS, k=1_000)
    perfect = Perfect(row)
    first, second = totals(row, play(row, perfect, perfect))
    assert first + second == sum(row)
    assert first >= max(sum(row[::2]), sum(row[1::2]))


@given(st.integers(0, 10**11))
def test_a_label_reads_back(pence):
    assert value(label(pence)) == pence


def test_a_whole_game():
    status, out, err = cli(*GAME, stdin="R\nR\nR\n")
    assert (status, err) == (0, "")
    assert out.split("\n\n")[1] == (
        f"Available Coins: 10p, 1p, 5p, £1, 50p, 2p, £2.\n{PROMPT}R\n"
        "You choose £2\nPlayer: 200 p\nComputer: 20 p"
    )
    assert out.startswith("Available Coins: 10p, 1p, 5p, £1, 50p, 2p, £2, 20p.\nThe Computer ch")
    assert out.endswith("Player: 303 p\nComputer: 85 p\n\nPlayer won\n")
    assert out.count(PROMPT) == 3


def test_asks_again_after_any_other_answer():
    out = cli("lucky", "--coins", "5,1,2,3", "--first", "player", stdin="x\n\n Left \r\nl").out
    assert out.count(PROMPT) == 4
    assert "You choose 5p" in out and "You choose 1p" in out


@pytest.mark.parametrize(
    ("coins", "computer", "ending"),
    [
        ("2,200,1,1", "perfect", "Computer won"),
        ("2 200 1 1", "greedy", "Player won"),
        ("£1, 100p", "greedy", "Nobody won"),
    ],
)
def test_endings(coins, computer, ending):
    flags = ("--coins", coins, "--computer", computer, "--first", "computer")
    assert cli("lucky", *flags, stdin="L\n").out.endswith(f"\n\n{ending}\n")


def test_a_seed_or_the_global_generator_decides_the_row_and_the_opener():
    def game(*flags):
        return cli("lucky", "--verbose", *flags, stdin="L\n" * 4).out

    games = [game("--seed", seed) for seed in range(8)]
    assert len(set(games)) == 8
    assert {g.splitlines()[0] for g in games} == {": The player starts", ": The computer starts"}
    random.seed(3)
    assert game() == games[3]


def test_the_end_of_input_is_one_line():
    status, _, err = cli(*GAME, stdin="R\n")
    assert (status, err.count("\n")) == (1, 1)
    assert "input ended" in err


@pytest.mark.parametrize("coins", ["", "1,,2", "1,-2", "$1", "1.5", "9" * 20, "1," * 3_001])
def test_refuses_a_bad_row(coins):
    status, out, err = cli("lucky", "--computer", "perfect", "--coins", coins)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "from 0p to" in err or "limit of 3,000" in err


def test_an_ascii_terminal_gets_pence():
    result = spawn(*GAME, input=b"\xff\nR\nR\nR\n", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert b"You choose 200p" in result.stdout
    assert result.returncode == 0


def test_the_exhibit_shows_where_greed_goes_wrong():
    result = data("coins", "row=£1,50p,1,10p,5p,20p,£2,2p")
    scores = [result[field] for field in ("first", "second", "greedy_first", "greedy_second")]
    assert scores == [306, 82, 132, 256]
    assert [result["mistake"][field] for field in ("turn", "coin", "cost")] == [3, "2p", 174]
    assert [move["total"] for move in result["moves"][-2:]] == [306, 82]


def test_the_exhibit_windows_a_long_game():
    result = data("coins", f"row={[1, 2] * 500}", "start=999")
    assert (result["first"], result["second"]) == (1_000, 500)
    assert [move["turn"] for move in result["moves"]] == [999, 1_000]


@pytest.mark.parametrize(("row", "message"), [("[]", "at least one"), ("1,x", "not 'x'")])
def test_the_exhibit_refuses_a_bad_row(row, message):
    status, _, err = cli("run", "coins", f"row={row}")
    assert status == 1 and message in err
