"""Judge a roll's size before any work on it. static/js/odds-engine.js uses the same figures."""

from math import log2
from typing import NamedTuple

from generator.puzzles.odds_notation import COMPARISONS, EXTRA_ROLLS, LARGEST, TOO_LARGE, Pool, Roll

MOST_STEPS = 20_000_000  # a step multiplies and adds small numbers; this many take a few seconds
MOST_BITS = 13_000  # by default, Python prints no number much longer


class Cost(NamedTuple):
    low: int
    high: int
    results: int  # at most
    bits: float  # in the total weight
    steps: float


def check(*rolls: Roll) -> None:
    """Refuse rolls that would take more than a few seconds in all, to work out and to print."""
    costs = map(_cost, rolls)
    if sum(c.steps + c.results * (100 + c.bits**2 / 10_000) for c in costs) > MOST_STEPS:
        raise ValueError(TOO_LARGE)


def _cost(roll: Roll) -> Cost:
    if isinstance(roll, int):
        return Cost(roll, roll, 1, 0, 0)
    if isinstance(roll, Pool):
        cost = _pool(roll)
    else:
        cost = _operation(roll.sign, _cost(roll.left), _cost(roll.right))
    if max(-cost.low, cost.high) > LARGEST or cost.bits > MOST_BITS or cost.steps > MOST_STEPS:
        raise ValueError(TOO_LARGE)
    return cost


def _step(bits: float, other: float) -> float:
    """The steps that it takes to multiply two long numbers."""
    return 1 + (bits + other) / 2_000 + bits * other / 100_000


def _operation(sign: str, a: Cost, b: Cost) -> Cost:
    if sign in COMPARISONS:
        ends, pairs = [0, 1], 5 * (a.results + b.results)
    else:
        corners = [(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        ends = [x * y if sign == "*" else x + y if sign == "+" else x - y for x, y in corners]
        pairs = a.results * b.results
    low, high = min(ends), max(ends)
    steps = a.steps + b.steps + pairs * _step(a.bits, b.bits)
    return Cost(low, high, min(pairs, high - low + 1), a.bits + b.bits, steps)


def _pool(pool: Pool) -> Cost:
    kept, rolls = pool.kept, EXTRA_ROLLS + 1 if pool.explodes else 1
    low, high = min(pool.faces), max(pool.faces)
    low, high = min(low, low + (rolls - 1) * high), max(high, rolls * high)
    faces = len(set(pool.faces)) * rolls
    die_bits = log2(len(pool.faces)) * rolls * (2 if pool.once else 1)
    bits = pool.dice * die_bits
    values = faces
    if pool.success:
        low, high, values = 0, 1, 2
    # Sums are few if they lie close together, or the dice are few, or their faces are.
    few = min(kept, values - 1)
    results = min(kept * (high - low) + 1, (kept + values - few) ** min(few, 40))
    slides = isinstance(pool.faces, range)
    passes = min(values, rolls * (4 if pool.reroll else 2)) if slides else values
    step = _step(bits, die_bits)
    steps = max(kept - 1, 0) * (results / 2 * (passes + 1) * step + 5 * values)
    if kept < pool.dice:
        steps = faces * (steps / 2 + (kept + 1) * 20 * _step(bits, bits / 4))
    elif slides and kept > 1:
        steps = kept * (high - low) * (2 * passes + 4) * step
    return Cost(kept * low, kept * high, results, bits, steps + 10 * faces + 50 * kept)
