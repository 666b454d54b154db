from fractions import Fraction

import pytest

from generator.puzzles.ahead import fib, fib_calls, mean, remembered_fib, routes, routes_grid

from support import cli, data


class Counted:
    """The plain recursions, really run, with each call logged."""

    def __init__(self, cached):
        self.cached, self.known, self.log = cached, {}, []

    def fib(self, n, depth=0):
        self.log.append((n, depth, n in self.known))
        if not (self.cached and n in self.known):
            self.known[n] = n if n < 2 else self.fib(n - 1, depth + 1) + self.fib(n - 2, depth + 1)
        return self.known[n]

    def routes(self, r, u):
        self.log.append((r, u))
        if not (self.cached and (r, u) in self.known):
            self.known[r, u] = self.routes(r - 1, u) + self.routes(r, u - 1) if r and u else 1
        return self.known[r, u]


@pytest.mark.parametrize("n", range(12))
def test_fib_matches_the_recursion(n):
    cached, plain = Counted(True), Counted(False)
    assert cached.fib(n) == plain.fib(n) == remembered_fib(n, {})
    assert fib(n) == (cached.known[n], len(cached.log), len(plain.log))
    for run in (cached, plain):
        for depth in range(n + 1):
            shown = [call for call in run.log if call[1] <= depth]
            assert list(fib_calls(n, depth, run.cached)) == shown


def test_routes_match_the_recursion():
    for right in range(7):
        for up in range(7):
            cached, plain = Counted(True), Counted(False)
            plain.routes(right, up)
            assert routes(right, up) == (cached.routes(right, up), len(cached.log), len(plain.log))


def test_a_warm_cache_saves_calls():
    run = Counted(True)
    run.routes(3, 2)
    run.log.clear()
    assert (run.routes(16, 16), len(run.log)) == (routes(16, 16).value, 501)


def test_any_part_of_the_grid():
    expected = [[Counted(True).routes(r, u) for r in range(3, 9)] for u in range(5, 8)]
    assert list(routes_grid(range(3, 9), range(5, 8))) == expected


@pytest.mark.parametrize(
    ("args", "call", "value", "calls", "uncached"),
    [
        ("fib 20", "fib(20)", 6_765, 39, 21_891),
        ("routes 3 2", "routes(3, 2)", 10, 13, 19),
        ("routes 12 12", "routes(12, 12)", 2_704_156, 289, 5_408_311),
        ("routes 16 16", "routes(16, 16)", 601_080_390, 513, 1_202_160_779),
    ],
)
def test_commands(args, call, value, calls, uncached):
    out = f"{call} = {value}\nCalls with a cache: {calls}\nCalls without a cache: {uncached}\n"
    assert cli(*args.split()) == (0, out, "")


def test_has_no_recursion_or_digit_limit():
    a, b = 0, 1
    for _ in range(30_000):
        a, b = b, a + b
    assert cli("fib", 30_000).out.startswith(f"fib(30000) = {a}\n")
    assert cli("routes", 100_000, 1).out.startswith("routes(100000, 1) = 100001\n")


@pytest.mark.parametrize("args", ["routes -1 4", "routes 4 x", "fib -1", "fib 99999999999"])
def test_refuses_a_bad_argument_in_one_line(args):
    status, out, err = cli(*args.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "from 0 to 100000" in err


def test_preconditions():
    assert mean([1, 2]) == Fraction(3, 2)
    for call in (lambda: mean([]), lambda: routes(-1, 4), lambda: fib(-1)):
        with pytest.raises(ValueError, match=r"undefined|negative"):
            call()


@pytest.mark.parametrize("n", [0, 1, 2, 6, 8])
def test_a_small_tree_is_drawn_whole_with_no_two_calls_in_one_place(n):
    result = data("fib", f"n={n}")
    for field, total in (("tree", "calls"), ("uncached_tree", "uncached_calls")):
        calls = result[field]["calls"]
        assert len({(call["x"], call["depth"]) for call in calls}) == result[total]
        assert not any(call["cut"] for call in calls)


def test_a_large_tree_is_cut_short_and_its_values_stay_exact():
    result = data("fib", "n=1000", "limit=20", "start=11")
    assert (result["value"], result["calls"]) == (str(fib(1000).value), 1999)
    calls = result["uncached_tree"]["calls"]
    assert (calls[0]["n"], len(calls), sum(call["cut"] for call in calls)) == (990, 15, 8)


def test_the_grid_is_windowed_and_its_values_stay_exact():
    result = data("routes", "right=1000", "up=2", "start=2", "limit=3")
    assert (result["value"], result["grid"]) == (501_501, [[2, 3, 4], [3, 6, 10]])
    assert "limit of 20,000" in cli("run", "routes", "right=200", "up=200", "limit=500").err
