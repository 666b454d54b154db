"""One table of answers and guesses. Python hashes each answer, and the script judges each guess."""

import json
import random
import re
import shutil
import subprocess
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import pytest

from generator.errors import InputError
from generator.markup.fences.answer_text import letters, spellings
from generator.markup.fences.arithmetic import evaluate
from generator.site.scripts import CLASSES
from generator.words import Words

from support import ROOT, Site, need

CASES = ROOT / "tests/markup/answer_cases"


def table():
    """Each row is a block, its decimal mark, a guess and the verdict."""
    block = point = ""
    for line in (CASES / "cases.txt").read_text("utf-8").splitlines():
        if line.startswith("  "):
            verdict, guesses = line.strip().split(" ⇒ ")
            yield from ((block, point, g.replace("␣", " "), verdict) for g in guesses.split(" | "))
        elif line and not line.startswith("# "):
            block = line.removeprefix("de: ").replace("⏎", "\n")
            point = "," if line.startswith("de: ") else "."


ROWS = list(table())


def in_script(guesses=(), texts=()):
    words = Words()
    job = {
        "scripts": [f"{ROOT}/static{name}" for name in ("/js/words.js", *CLASSES["AnswerCheck"])],
        "words": words.for_scripts(set(words.table)),
        "guesses": guesses,
        "texts": texts,
    }
    command = [need(shutil.which("node"), "Node.js", "install it"), CASES / "run.js"]
    done = subprocess.run(command, input=json.dumps(job).encode(), capture_output=True, timeout=600)
    assert not done.returncode, done.stderr.decode()
    return json.loads(done.stdout)


def misjudged(site, rows):
    blocks = list(dict.fromkeys(block for block, *_ in rows))
    boxes = site.render("".join(f"```answer\n{block}\n```\n" for block in blocks)).select(".answer")
    hashes = {k: json.loads(box["data-check"]) for k, box in zip(blocks, boxes, strict=True)}
    found = in_script([(hashes[block], point, guess) for block, point, guess, _ in rows])
    pairs = zip(rows, found["verdicts"], strict=True)
    return [(block, guess[:80], got) for (block, _, guess, wanted), got in pairs if got != wanted]


def test_each_guess_gets_its_verdict(site):
    assert len(ROWS) > 250 and misjudged(site, ROWS) == []


def test_a_whole_number_may_have_any_length(site):
    huge = "1" + "0" * 100_000
    guesses = {huge + "1": "right", huge + "2": "wrong", huge + "+1": "unreadable"}
    guesses |= {"(" * 100_000: "unreadable", "1,000" * 20_000: "unreadable"}
    assert misjudged(site, [(f'accept = "{huge}1"', ".", *pair) for pair in guesses.items()]) == []


def test_a_decimal_is_right_if_it_is_the_answer_rounded(site):
    answers = "3/7 1/2 -5/8 42 0 46656 1/2^18 (1+√5)/2 pi/4 e 2^70 99999/100000 1234.5678 52!"

    def rounded(value, figures):
        with localcontext(prec=figures, rounding=ROUND_HALF_UP):
            return Decimal(value.numerator) / value.denominator

    def guesses(value):
        for figures in (1, 2, 3, 4, 5, 8, 12, 22 if value.denominator == 1 else 15):
            near = rounded(value, figures)
            yield from (f"{near:f}", f"{near + Decimal(1).scaleb(near.as_tuple().exponent):f}")
            yield from [f"{near * 100:f}%"] * (figures < 8)

    def verdict(value, guess):
        guessed, figures = evaluate(guess).value, len(re.sub(r"\D", "", guess).lstrip("0"))
        if guessed == value:
            return "right"
        if value.denominator == 1 or (figures < 4 and not re.search("[.%]", guess)):
            return "wrong"
        if figures < 4:
            return "too_short"
        return "right" if guessed == Fraction(rounded(value, figures)) else "wrong"

    values = {f'value = "{answer}"': evaluate(answer).value for answer in answers.split()}
    rows = [(k, ".", g, verdict(value, g)) for k, value in values.items() for g in guesses(value)]
    assert len({row[3] for row in rows}) == 3 and misjudged(site, rows) == []


def test_both_read_each_text_alike_even_if_mangled():
    texts, chance = [guess for _, _, guess, _ in ROWS], random.Random(0)
    for text in chance.choices(texts, k=3000):
        place = chance.randint(0, len(text))
        texts.append(text[:place] + chance.choice("01 ,.:'²½₂!%()+-/e√") + text[place:])
    for text, theirs in zip(texts, in_script(texts=texts)["texts"], strict=True):
        assert (theirs["spellings"], theirs["letters"]) == (spellings(text), letters(text)), text
        try:
            ours = evaluate(text)
        except InputError as error:
            assert theirs["sum"] is None or "too large" in str(error), text
            continue
        if theirs["sum"] is None:  # the script's limits are tighter
            assert "!!" in text or ours.value > 10**10_000, text
            continue
        top, bottom, is_exact = theirs["sum"]
        gap = abs(Fraction(int(top), int(bottom)) - ours.value)
        assert gap <= (0 if is_exact and ours.is_exact else abs(ours.value) / 10**30), text


def test_the_count_of_hashes_says_nothing_of_a_cell(tmp_path):
    site, pages = Site(tmp_path), set()
    for answer in ("4", "-5 / 8", "2**99", "'01:39:53,345'", "'+1,000.0 m²'"):
        box = '```answer\naccept = 4\ncell = "p"\ndigits = 1\n```'
        solution = f"::: solution\n```python cell\np = {answer}\n```\n:::"
        prose = site.render(f"{box}\n{solution}", reveal="2099-01-01")
        pages.add(re.sub("[0-9a-f]{64}", "#", str(prose)))
    assert len(pages) == 1


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('accept = "?!"\nletters = true', "a.md:7: error: with letters = true, each answer needs"),
        ('value = "0.5^200000"', "too large"),
        ('value = "15!/6!9!"', '"9" is out of place'),
    ],
)
def test_an_answer_that_could_not_be_checked_is_an_error(site, keys, said):
    site.post(f"```answer\n{keys}\n```")
    assert said in site.errors()


def test_a_nudge_that_differs_from_the_answer_only_in_punctuation_is_a_warning(site):
    site.post('```answer\naccept = "Lena"\n[nudges]\n"Lena." = "No."\n```')
    assert 'a.md:8: warning: "Lena." has a nudge, but it is a right answer' in site.build().err
