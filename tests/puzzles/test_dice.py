import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from generator.puzzles import dice

from support import COMMAND, cli, data

D6_TO_8 = """\
A\\B| 1 2 3 4 5 6
---+------------
 1 | 1 1 1 1 2 2
 2 | 2 2 3 3 3 3
 3 | 4 4 4 4 5 5
 4 | 5 5 6 6 6 6
 5 | 7 7 7 7 8 8
 6 | 8 8 ? ? ? ?
"""
any_die = given(st.integers(2, 12), st.integers(1, 130))


def figure(*settings):
    return BeautifulSoup(cli("run", "dice", *settings, "--format", "html").out, "html.parser")


def cells(element):
    return [None if cell.text == "?" else int(cell.text) for cell in element.select("td")]


def play(throw, sides, top):
    """The thrifty method's result, or None if it needs more rolls than these."""
    try:
        return dice.thrifty(iter(throw), sides, top)
    except StopIteration:
        return None


@pytest.mark.parametrize("sides", [2, 3, 4, 6, 8, 10, 12, 20])
def test_every_table_is_fair_and_as_short_as_can_be(sides):
    for top in [*range(1, 31), 100]:
        rolls = dice.fewest_rolls(sides, top)
        assert sides**rolls >= top and (rolls == 1 or sides ** (rolls - 1) < top)
        counts = Counter(dice.results(sides, top, rolls))
        repeats = counts.pop(None, 0)
        assert sorted(counts) == list(range(1, top + 1)) and len(set(counts.values())) == 1
        assert repeats < top
        assert dice.repeat_chance(sides, top, rolls) == Fraction(repeats, sides**rolls)


@pytest.mark.parametrize(
    ("sides", "top", "expected", "optimal"),
    [
        (6, 8, "9/4", "19/9"),
        (6, 20, "18/5", "38/15"),
        (6, 100, "81/25", "14738/4665"),
        (2, 6, "4", "11/3"),
        (6, 7, "72/35", "72/35"),
        (20, 100, "2", "2"),
        (6, 1, "1", "0"),
    ],
)
def test_known_expected_rolls(sides, top, expected, optimal):
    found = data("dice", f"sides={sides}", f"max={top}")
    assert (found["expected"], found["optimal"]) == (expected, optimal)


@any_die
def test_optimal_is_the_sum_of_its_series(sides, top):
    series = sum(Fraction(sides**j % top, sides**j) for j in range(80))
    assert 0 <= dice.optimal_rolls(sides, top) - series < Fraction(1, 10**20)


@any_die
def test_no_question_mark_just_when_the_primes_divide_the_sides(sides, top):
    primes = [p for p in range(2, top + 1) if top % p == 0 and all(p % d for d in range(2, p))]
    assert (dice.repeat_chance(sides, top, 8) == 0) == all(sides % p == 0 for p in primes)


@pytest.mark.parametrize(("sides", "top"), [(6, 8), (6, 20), (2, 6), (3, 11), (4, 1), (6, 100)])
def test_thrifty_is_fair_and_leaves_the_fewest_throws_undecided(sides, top):
    for rolls in range(6):
        counts = Counter(play(t, sides, top) for t in product(range(1, sides + 1), repeat=rolls))
        assert counts[None] == sides**rolls % top
        assert all(counts[result] == sides**rolls // top for result in range(1, top + 1))


@pytest.mark.parametrize(("sides", "top"), [(6, 8), (6, 20), (2, 6), (4, 7), (6, 100), (4, 19)])
def test_following_the_drawn_steps_is_the_thrifty_method(sides, top):
    page = figure(f"sides={sides}", f"max={top}")
    first = page.select(".dice-tables td")
    rolls = dice.fewest_rolls(sides, top)
    lookups = [(t.caption.text, t.select("td")) for t in page.select("details .scroll table")]
    sums = [[td.text for td in row.select("td")] for row in page.select(".dice-steps tbody tr")]

    def follow(throw):
        cell, step = first[dice.in_base(sides, [roll - 1 for roll in throw[:rolls]])], "1"
        if cell.text != "?":
            return int(cell.text)
        held = int(cell["data-n"])
        for roll in throw[rolls:]:
            total = sides * (held - 1) + roll
            if lookups:
                caption, table = lookups[int(step) - 1]
                if table[total - 1].text != "?":
                    return int(table[total - 1].text)
                held, step = int(table[total - 1]["data-n"]), caption.split()[-1]
            else:
                *rule, step = sums[int(step) - 1]
                limit, divisor = (0, 0) if rule == ["No result yet: hold the total"] else rule
                if total <= int(limit):
                    return -(-total // int(divisor))
                held = total - int(limit)
            if "again" in step:
                break
        return None

    for throw in product(range(1, sides + 1), repeat=rolls + 2):
        assert follow(throw) == play(throw, sides, top)


@pytest.mark.parametrize(
    ("top", "example"),
    [
        (8, "you hold 2. At step 1 you roll 1, and its table gives 3."),
        (100, "hold 6 × (2 − 1) + 1 = 7. At step 2 you roll 1, making 6 × (7 − 1) + 1 = 37."),
        (100, f"round up: the result is {play([6, 4, 4, 1, 1], 6, 100)}."),
    ],
)
def test_the_thrifty_steps_have_a_worked_example(top, example):
    assert example in " ".join(figure(f"max={top}").details.text.split())


def test_a_long_chain_of_steps_ends_by_starting_afresh():
    steps = data("dice", "sides=2", "max=101")["steps"]
    assert [step["then"] for step in steps] == [*range(2, 25), None]


def test_optimal_refuses_a_huge_cycle_but_not_a_huge_range():
    with pytest.raises(ValueError, match="20,000"):
        dice.optimal_rolls(6, 10**30 + 57)
    assert dice.optimal_rolls(10, 10**500) == 500


@pytest.mark.parametrize("args", ["8", "-d6 8", "-d 6 8", "8 -d6", "-r 2 8"])
def test_command_prints_the_known_table(args):
    assert cli("anydice", *args.split()) == (0, D6_TO_8, "")


def test_one_roll_is_a_single_row():
    assert cli("anydice", 4).out == " A | 1 2 3 4 5 6\n---+------------\n   | 1 2 3 4 ? ?\n"
    assert cli("anydice", 1).out.endswith("| 1 1 1 1 1 1\n")


@pytest.mark.slow
@any_die
def test_text_and_html_list_the_results_in_roll_order(sides, top):
    rolls = dice.fewest_rolls(sides, top)
    results = list(dice.results(sides, top, rolls))
    blocks = cli("anydice", "-d", sides, top).out.split("\n\n")
    rows = [row for block in blocks for row in block.split("-\n")[1].splitlines()]
    printed = [word for row in rows for word in row.split("|")[1].split()]
    assert printed == [str(result or "?") for result in results]
    assert len({len(row) for row in rows}) == 1
    page = BeautifulSoup(cli("anydice", "-w", "-d", sides, top).out, "html.parser")
    assert cells(page) == results
    assert len(page.select("table > caption")) == len(blocks) == sides ** max(rolls - 2, 0)
    assert ("roll all again" in page.text) == (None in results)


def test_earlier_rolls_name_each_table():
    out = cli("anydice", "-d2", 16).out
    assert re.findall("A = (.), B = (.)\nC.D", out) == list(product("12", repeat=2))


def test_a_chosen_number_of_rolls():
    assert "?" not in cli("anydice", "--rolls", 3, 8).out
    found = data("dice", "max=8", "rolls=3")
    assert (found["rolls"], found["expected"], found["optimal"]) == (3, "3", "19/9")
    assert found["results"] == [i // 27 + 1 for i in range(216)]


def test_stats_and_steps():
    assert re.findall(r": (\S+)", cli("anydice", "--stats", 8).out) == ["2", "1/9", "9/4", "19/9"]
    assert "limit of 20,000" in cli("anydice", "--stats", 1_000_003).out
    assert cli("anydice", "--thrifty", 20).out.splitlines()[-1] == (
        "1. Up to 80, the result is total / 4, rounded up."
        " Otherwise hold total - 80 and go to step 1."
    )
    assert "roll all again" in cli("anydice", "--thrifty", 7).out


def test_help_says_to_repeat_every_roll():
    assert "roll all again" in cli("anydice", "--help").out


@pytest.mark.parametrize(
    ("args", "allowed"),
    [("0", "from 1 up"), ("x", "from 1 up"), ("-d1 8", "from 2 to"), ("-r1 8", "from 2 up")],
)
def test_a_bad_argument_gets_one_line_with_the_range(args, allowed):
    status, out, err = cli("anydice", *args.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert allowed in err


@pytest.mark.parametrize("flags", [[], ["-w"], ["--thrifty"]])
def test_an_endless_listing_streams_and_stops_with_its_reader(flags):
    command = [*COMMAND, "anydice", *flags, str(10**40 + 1)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert len(process.stdout.read(5000)) == 5000
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_plain_text_loads_no_templates():
    code = "from generator.commands import main; main(['anydice', '8']); import sys"
    code += "; assert not {'jinja2', 'markdown', 'msgspec'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_exhibit_forms_agree():
    results = data("dice", "max=8")["results"]
    assert results == [i // 4 + 1 for i in range(32)] + [None] * 4
    assert cli("run", "dice", "max=8").out == D6_TO_8
    rows = cli("run", "dice", "max=8", "--format", "csv").out.split()
    assert (rows[0], rows[5], rows[-1], len(rows)) == ("A,B,Result", "1,5,2", "6,6,?", 37)
    table = figure("max=8").table
    assert cells(table) == results and table.caption.text == "1 to 8 with a d6"
    assert [len(table.select(f"th[scope={scope}]")) for scope in ("col", "row")] == [7, 6]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("max=1000000", "limit of 20,000"),
        ("max=8 rolls=10000", "limit of 20,000"),
        ("max=10^900", "limit of 20,000"),
        ("max=8 rolls=1", "at least 2"),
        ("max=8 sides=1", "from 2 to"),
    ],
)
def test_exhibit_refuses(settings, said):
    status, _, err = cli("run", "dice", *settings.split())
    assert status == 1 and said in err


def test_single_values_need_no_table(site):
    body = site.render("It takes `exhibit: dice.expected sides=10 max=10^100` rolls.")
    assert "takes 100 rolls" in body.text


@pytest.mark.parametrize(("sides", "top"), [(1, 5), (6, 0)])
def test_preconditions(sides, top):
    for function in (dice.fewest_rolls, dice.optimal_rolls):
        with pytest.raises(ValueError, match="at least"):
            function(sides, top)
    with pytest.raises(ValueError, match="at least"):
        dice.thrifty(iter([]), sides, top)
