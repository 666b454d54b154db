"""The odds of generated rolls, against icepool and brute force; and the script's, against ours."""

import json
import operator
import random
import shutil
import subprocess
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from generator.puzzles import odds

from support import ROOT, need

ENGINE = ROOT / "static/js/odds-engine.js"
TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq}
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "!=": operator.ne, **TESTS}
DICE = {"1": [1], "2": [1, 2], "4": [1, 2, 3, 4], "6": [1, 2, 3, 4, 5, 6], "F": [-1, 0, 1]}
DICE |= {"{1,1,2,5}": [1, 1, 2, 5], "{-3,-1}": [-3, -1], "{0,40,-7}": [0, 40, -7]}


def pool(rng):
    """Some dice as notation, and as icepool has them."""
    count, name = rng.randint(1, 5), rng.choice(list(DICE))
    faces = DICE[name]
    text, die = f"{count}d{name}", icepool.Die(faces)
    sign, number = rng.choice(list(TESTS)), rng.choice(faces)
    again = [face for face in set(faces) if TESTS[sign](face, number)]
    chance = rng.random() if len(again) < len(set(faces)) else 1  # icepool can't reroll every face
    if chance < 0.2:
        text, die = f"{text}ro{sign}{number}", die.reroll(again, depth=1)
    elif chance < 0.4:
        text, die = f"{text}r{sign}{number}", die.reroll(again, depth="inf")
    if count < 4 and rng.random() < 0.2:
        text, die = f"{text}!", die.explode([max(faces)], depth=9, end=0)
    dice = die.pool(count)
    if rng.random() < 0.5:
        word, n = rng.choice(["kh", "kl", "dh", "dl"]), rng.randint(0, count)
        kept = n if word[0] == "k" else count - n
        text += f"{word}{n}"
        dice = dice.highest(kept) if word in ("kh", "dl") else dice.lowest(kept)
    if rng.random() < 0.25:
        sign, number = rng.choice(list(TESTS)), rng.choice(faces)
        counted = dice.keep_outcomes(lambda face: TESTS[sign](face, number)).size()
        return f"{text}cs{sign}{number}", counted
    return text, dice.sum()


def roll(rng, depth=2):
    if not depth or rng.random() < 0.5:
        number = rng.randint(-3, 9)
        return pool(rng) if rng.random() < 0.85 else (str(number), icepool.Die([number]))
    sign, (left, a), (right, b) = rng.choice(list(SIGNS)), roll(rng, depth - 1), roll(rng, 0)
    return f"({left}) {sign} {right}", icepool.map(lambda x, y: int(SIGNS[sign](x, y)), a, b)


@pytest.fixture(scope="module")
def rolls():
    return [roll(random.Random(seed)) for seed in range(300)]


def test_generated_rolls_agree_with_icepool(rolls):
    for text, die in rolls:
        expected = {n: Fraction(ways, die.denominator()) for n, ways in die.items() if ways}
        assert list(odds.chances(text).items()) == list(expected.items()), text


@pytest.mark.parametrize("seed", range(40))
def test_generated_rolls_agree_with_listing_every_throw(seed):
    rng = random.Random(seed)
    name, count = rng.choice(list(DICE)), rng.randint(1, 3)
    faces, kept, low = DICE[name], rng.randint(1, count), rng.choice(DICE[name])
    word, sign = rng.choice(["kh", "kl"]), rng.choice(list(SIGNS))
    die = [second if first <= low else first for first, second in product(faces, faces)]
    sums = (sum(sorted(t, reverse=word == "kh")[:kept]) for t in product(die, repeat=count))
    seen = Counter(int(SIGNS[sign](total, d2)) for total in sums for d2 in (1, 2))
    expected = {result: Fraction(ways, seen.total()) for result, ways in seen.items()}
    assert odds.chances(f"({count}d{name}ro<={low}{word}{kept}) {sign} d2") == expected


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (" 4 D 6 KH 3 ", "4d6dl1"),
        ("2d20k", "2d20kh1"),
        ("d%", "d100"),
        ("2*d6", "d{2,4,6,8,10,12}"),
        ("d6r1", "d5+1"),
        ("1+2*3-4-1", "2"),
        ("-d4*2", "0-(2*d4)"),
        ("d6+1>d4*2", "(d6+1)>(d4*2)"),
        ("2×d6−1≥3", "2*d6-1>=3"),
        ("4d6kh3!r1", "4d6r1!kh3"),
        ("d6!==7", "(d6!)=7"),
        ("0d6", "0"),
    ],
)
def test_two_ways_to_write_a_roll(text, same):
    assert odds.chances(text) == odds.chances(same)


SLIPS = {
    "unfinished": ["", "2d", "2d6+", "(d6", "d{1,2", "d6r", "d6cs>="],
    "unreadable": [
        "x",
        "2d6 3",
        "d{1 2}",
        "d{}",
        "d6)",
        "1<2<3",
        "d6!!",
        "4d6kh3kl1",
        "d6/2",
        "d٦",
    ],
    "unclear": ["d6 != 3"],
    "no_sides": ["d0"],
    "too_few": ["2d6kh3", "2d6dl3"],
    "endless": ["d6r<=6", "d1r1", "d{2,2}r2"],
    "too_large": [
        *["1000d1000", "d1000000000", "999999999999d1", "9999999d6kh1", "500d100kh250"],
        *["d9999*d9999", "500d20!", "9" * 5000, "99999999*99999999", "(" * 5000, "1+" * 5000 + "1"],
        "40d{1,10,100,1000,10000,100000,1000000}",
    ],
}
MESSAGES = {
    "unreadable": "cannot read",
    "no_sides": "one side",
    "too_few": "more dice than",
    "endless": "never end",
    "too_large": "too large",
}


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_is_refused_in_plain_words(kind):
    for text in SLIPS[kind]:
        with pytest.raises(ValueError, match=MESSAGES.get(kind, kind)):
            odds.chances(text)


def in_script(call, texts):
    """What the script's function gives for each text, or the key of its message."""
    program = f"""const Words = {{say: (key) => key}}; {ENGINE.read_text("utf-8")}
    console.log(JSON.stringify({json.dumps(texts)}.map((text) => {{
      try {{ return {call}; }} catch (error) {{ return error.message; }}
    }})));"""
    node = need(shutil.which("node"), "Node.js", "install it")
    done = subprocess.run([node], input=program.encode(), capture_output=True, check=True)
    return json.loads(done.stdout)


def test_the_script_agrees(rolls):
    texts = [text for text, _ in rolls] + ["30d10kh12", "2×D% − 1 ≥ 3", "d6!==7", "2d20k", "-d4*0"]
    found = in_script("[...Odds.weights(text)].map(([n, ways]) => [n, `${ways}`])", texts)
    for text, pairs in zip(texts, found, strict=True):
        assert pairs == [[n, str(ways)] for n, ways in odds.weights(text).items()], text


def test_the_script_refuses_the_same_slips():
    expected = {text: f"odds_{kind}" for kind, texts in SLIPS.items() for text in texts}
    assert in_script("Odds.weights(text)", list(expected)) == list(expected.values())
