import json
import os
import signal
import subprocess
import sys
import time
from itertools import product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from generator.puzzles.logic import Puzzle, brute_force
from generator.puzzles.rules import holds, parse
from generator.puzzles.solver import solve

from support import ROOT, cli, posix_only

PUZZLES = ROOT / "content/posts/thinking-logically"
RACE = '[places]\nrobots = ["Ada", "Bolt", "Cog", "Dot"]\n'
PLACES = {"p": ["a", "b", "c"]}
CHOICES = {
    "x": [-7, 0, 2, 5],
    "t": [True, False],
    "w": ["red", "", "blue"],
    "m": ["blue", 1, 0],
}
DOMAINS = Puzzle(PLACES, CHOICES).domains


def puzzle(places, choices, *rules):
    bare = Puzzle(places, choices)
    return bare._replace(rules=[parse(rule, bare.domains) for rule in rules])


def solved(source):
    status, out, err = cli("solve", "-", "--json", stdin=source)
    assert (status, err) == (0, "")
    return json.loads(out)


def refusal(source):
    status, out, err = cli("solve", "-", stdin=source)
    assert (status, out) == (1, "")
    return err


def test_the_race():
    result = solved((PUZZLES / "race.toml").read_text())
    assert result["solutions"] == [{"Cog": 1, "Ada": 2, "Dot": 3, "Bolt": 4}]
    assert (result["count"], result["without"], result["capped"]) == (1, [4, 3, 3, 2], False)
    out = cli("solve", PUZZLES / "race.toml").out
    assert out.startswith("1 solution among 24 arrangements.\n\nrobots: Cog, Ada, Dot, Bolt\n")


def test_the_robots():
    assert solved((PUZZLES / "robots.toml").read_text())["solutions"] == [{"culprit": "Cog"}]
    choices = {"culprit": ["Ada", "Bolt", "Cog"]}
    two = 'count(culprit == "Bolt", culprit != "Bolt", culprit != "Cog") == 2'
    assert [s["culprit"] for s in solve(puzzle({}, choices, two), 30).solutions] == ["Ada", "Bolt"]


@pytest.mark.slow
def test_an_alphametic():
    result = solved((PUZZLES / "money.toml").read_text())
    assert result["solutions"] == [dict(zip("SENDMORY", [9, 5, 6, 7, 1, 0, 8, 2], strict=True))]
    assert result["without"] == [1000, 155, 25]


def test_a_five_by_five_grid_has_one_solution_and_no_idle_clue():
    result = solved((PUZZLES / "allotments.toml").read_text())
    assert (result["count"], len(result["solutions"][0])) == (1, 25)
    assert min(result["without"]) > 1


def grow(numbers):
    anything = numbers | st.sampled_from(["w", "m", '"red"', '"blue"', "(w or m)", "(x and w)"])
    order = st.sampled_from(["<", "<=", ">", ">=", "==", "!="])
    listed = st.lists(anything, max_size=3).map(", ".join)
    return st.one_of(
        st.builds("({} {} {})".format, numbers, st.sampled_from(["+", "-", "*"]), numbers),
        st.builds("({} {} {})".format, numbers, st.sampled_from(["//", "%"]), numbers),
        st.builds("({} {} {})".format, numbers, st.sampled_from(["and", "or"]), numbers),
        st.builds("({} {} {})".format, numbers, order, numbers),
        st.builds("({} {} {} {} {})".format, numbers, order, numbers, order, numbers),
        st.builds("({} {} {})".format, anything, st.sampled_from(["==", "!="]), anything),
        st.builds('(w {} "{}")'.format, order, st.sampled_from(["red", "blue", ""])),
        st.builds("({} {} [{}])".format, anything, st.sampled_from(["in", "not in"]), listed),
        st.builds("{}({})".format, st.sampled_from(["abs", "-", "+"]), numbers),
        st.builds("{}({})".format, st.sampled_from(["count", "distinct"]), listed),
        anything.map("(not {})".format),
    )


leaves = st.sampled_from(["a", "b", "c", "x", "x", "t", "True", "0", "1", "3", "-2", "-8"])
rules = grow(st.recursive(leaves, grow, max_leaves=5))


@settings(max_examples=150)
@given(rules)
def test_a_rule_means_what_it_would_in_python(text):
    functions = {
        "count": lambda *values: len([value for value in values if value]),
        "distinct": lambda *values: all(values.count(value) == 1 for value in values),
    }
    rule, code = parse(text, DOMAINS), compile(text, "rule", "eval")
    for picks in product(*CHOICES.values()):
        values = {"a": 2, "b": 3, "c": 1, **dict(zip(CHOICES, picks, strict=True))}
        try:
            expected = bool(eval(code, functions, values))
        except ZeroDivisionError:
            expected = False
        assert holds(rule, values) == expected


@pytest.mark.slow
@given(st.lists(rules, min_size=1, max_size=3))
@example(["x // -2 == 3", "x % -3 == -1"])
@example(["x == 0 or 10 // x > 2", "not 1 % x", "a < 1 < 1 // 0 or t"])
@example(["(x or 3) + (t and 4) == 7", "m == t", 'w < "c"'])
def test_the_solver_matches_brute_force(texts):
    words = "".join(texts).replace("True", "").replace("not", "").replace("count", "")
    used = {name: values for name, values in CHOICES.items() if name in words}
    used["spare"] = ["red", "blue"]
    riddle = puzzle(PLACES, used, *texts)
    assert solve(riddle, 30) == brute_force(riddle)


def test_division_matches_python_for_every_sign():
    span = range(-8, 9)
    for op, function in (("//", int.__floordiv__), ("%", int.__mod__)):
        found = solve(puzzle({}, dict.fromkeys("xyz", span), f"x {op} y == z"), 30, cap=300)
        expected = [(x, y, function(x, y)) for x in span for y in span if y]
        assert [tuple(solution.values()) for solution in found.solutions] == expected


@pytest.mark.slow
def test_counting_stops_at_the_cap_with_the_first_solutions_in_order():
    riddle = puzzle({"p": list("abcdefg")}, {}, "a != 1")
    assert solve(riddle, 30) == brute_force(riddle)
    assert solve(riddle, 30).idle == []
    out = cli("solve", "-", stdin=f"[places]\np = {list('abcdefg')}").out
    assert out.startswith("1,000 or more solutions among 5,040 arrangements.")


def test_reports_idle_clues_and_contradictions():
    clues = '[[clues]]\nrule = "Ada < Bolt < Cog < Dot"\n[[clues]]\nrule = "Ada {} 1"\n'
    assert "1  Ada == 1 (not needed)\n" in cli("solve", "-", stdin=RACE + clues.format("==")).out
    result = solved(RACE + clues.format("!="))
    assert (result["count"], result["without"]) == (0, [18, 1])


def test_names_need_not_be_identifiers():
    names = (
        '[places]\np = ["ginger beer", "1984", "class", "Zoë"]\n[choices]\nwet = [true, false]\n'
    )
    rule = '[[clues]]\nrule = """ginger_beer < _1984  # first\n < class_ < Zoë and wet == true"""'
    expected = {"ginger beer": 1, "1984": 2, "class": 3, "Zoë": 4, "wet": True}
    assert solved(names + rule)["solutions"] == [expected]


def test_large_numbers_are_exact_and_are_strings_in_json():
    source = f'[choices]\nn = [1, {2**62}]\n[[clues]]\nrule = "n * n == {2**124}"'
    assert solved(source)["solutions"] == [{"n": str(2**62)}]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("Adda < Dot", 'unknown name "Adda"; did you mean "Ada"?'),
        ('pet == "cta"', 'unknown word "cta"; did you mean "cat"?'),
        ("pet == cat", 'put it in quotes: "cat"'),
        ('"Ada" == 1', "remove its quotes"),
        ("cuont(Ada) == 1", 'did you mean "count"?'),
        ("Ada = 1", "write == to compare"),
        ("Ada ≠ 1", "write its signs as"),
        ("Ada < 2 && Dot < 3", "write and, or, not"),
        ("Ada / 2 == 1", "write // to divide"),
        ("9 ** 9 ** 9 ** 9", "multiply instead"),
        ("Ada == 1.5", "`1.5` is not allowed"),
        ("pet + 1", "arithmetic needs numbers"),
        ("pet < 1", "a word and a number in order"),
        ("abs(Ada, Dot)", "takes one number"),
        ("Ada) + (Dot", "brackets don't match"),
        (" ", "the rule is empty"),
        ('__import__("os").getcwd()', "is not allowed"),
        ("Ada.__class__", "is not allowed"),
        pytest.param("(" * 101 + "Ada" + ")" * 101, "limit of 100 deep", id="brackets"),
        pytest.param("-" * 5_000 + "Ada", "limit of 100 deep", id="signs"),
        pytest.param("Ada" + "+1" * 4_000, "limit of 100 deep", id="sum"),
        pytest.param("Ada " * 3_000, "limit of 10,000 characters", id="length"),
        pytest.param(f"Ada * {10**100}", "limit of 100 digits", id="digits"),
    ],
)
def test_a_faulty_rule_is_named_with_its_line(rule, message):
    first = '[[clues]]\ntext = """A\nrule = {x}"""\nrule = "Ada > 0"  # [[clues]]\n'
    source = f"{RACE}[choices]\npet = ['cat', 'dog']\n{first}[[clues]]\nrule = '{rule}'\n"
    err = refusal(source)
    assert err.startswith("<stdin>:10: error: ")
    assert message in err and err.count("\n") == 1


def test_nesting_up_to_the_limit_is_solved():
    assert solved(f"{RACE}[[clues]]\nrule = '{'-' * 98}Ada == 1'")["count"] == 6


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("", 1, "has no names"),
        (RACE + "[[clue]]", 3, 'did you mean "clues"?'),
        (RACE + "[clues]\nrule = 'Ada'", 3, "double brackets"),
        (RACE + "[[clues]]\ntext = 'Hi'", 3, "has no rule"),
        (RACE + "[[clues]]\nrlue = 'Ada'", 3, 'did you mean "rule"?'),
        (RACE + "[[clues]]\nrule = 1", 4, "in quotes"),
        (RACE + "[[clues]]\nrule = 'Ada'\nunique = false", 4, "move unique to the top"),
        (RACE + "pets = ['Ada']", 3, "Ada is used twice"),
        (RACE + "pets = []", 3, "one or more names"),
        (RACE + "[choices]\nx = [1.5]", 4, "whole numbers"),
        (RACE + "[choices]\nx = [1, 1]", 4, "a value twice"),
        (RACE + "pets = [cat]", 3, "not valid TOML"),
        ("places = ['Ada']", 1, "[places] on a line of its own"),
        ("clues = [\n{rule = 'Ada'},\n{rule = 'Eve'}]\n" + RACE, 3, 'unknown name "Eve"'),
        pytest.param(f"[places]\np = {[f'n{i}' for i in range(200)]}", 2, "20,000", id="size"),
    ],
)
def test_a_faulty_file_is_named_with_its_line(source, line, message):
    err = refusal(source)
    assert err.startswith(f"<stdin>:{line}: error: ")
    assert message in err


def test_reports_every_faulty_clue_in_one_run():
    assert refusal(RACE + "[[clues]]\nrule = 'Eve'\n" * 3).count("unknown name") == 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_a_file_as_windows_saves_it(encoding, tmp_path):
    file = tmp_path / "race.toml"
    file.write_text((PUZZLES / "race.toml").read_text(), encoding, newline="\r\n")
    assert cli("solve", file) == cli("solve", PUZZLES / "race.toml")


def test_gives_up_at_the_limit(monkeypatch):
    monkeypatch.setattr("generator.limits.PROOF_STEPS", 500_000)
    choices = "".join(f"n{i} = {list(range(19))}\n" for i in range(20))
    rule = f"distinct({', '.join(f'n{i}' for i in range(20))})"
    assert "limit of 500,000 steps" in refusal(f"[choices]\n{choices}[[clues]]\nrule = '{rule}'")


def test_many_easy_questions_count_towards_the_limit():
    loose = puzzle({}, {name: range(10) for name in "abc"})
    with pytest.raises(TimeoutError):
        solve(loose, 0.05)
    assert len(solve(loose, 1e6, cap=5).solutions) == 5


@posix_only
def test_time_in_which_the_solver_does_not_run_is_not_counted():
    """It has a fifth of a second, and is stopped for longer, as other programs might keep it."""
    code = """if True:
        import os, signal
        from generator.puzzles import logic, rules, solver
        race = logic.Puzzle({"robots": ["Ada", "Bolt", "Cog"]}, {})
        race = race._replace(rules=[rules.parse("Cog < Ada < Bolt", race.domains)])
        stop = lambda _: os.kill(os.getpid(), signal.SIGSTOP)
        print(solver.solve(race, 0.2, solved=stop).without)
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        os.waitpid(child.pid, os.WUNTRACED)
        time.sleep(0.3)
        child.send_signal(signal.SIGCONT)
        assert child.stdout.read() == "[6]\n"


def test_a_solution_is_given_although_the_counts_would_take_too_long(monkeypatch, site):
    monkeypatch.setattr("generator.limits.PROOF_STEPS", 1_000_000)
    names = [f"n{i}" for i in range(20)]
    choices = "".join(f"{name} = {list(range(19))}\n" for name in names)
    # To count without the second clue is to prove that twenty values can't all differ.
    pinned = " and ".join(f"{name} == 0" for name in names)
    rules = (f"distinct({', '.join(names)}) or ({pinned})", pinned)
    source = f"[choices]\n{choices}" + "".join(f"[[clues]]\nrule = '{r}'\n" for r in rules)
    status, out, err = cli("solve", "-", stdin=source)
    assert status == 0 and out.startswith("1 solution among") and "without" not in out
    assert "warning: the counts of solutions without each clue are left out" in err
    site.post(f"```exhibit logic\n{source}```")
    assert "content/posts/a.md:5: warning: the counts" in site.build().err
    assert len(site.page().select(".logic-clues li")) == 2
    assert not site.page().select(".logic-needed, [data-without]")


tokens = st.sampled_from(
    [*"axw()[]{},.:'\"\\#\n-+*/%<=1 ", "abs(", "count(", " in ", " and ", "not ", "lambda", "'red'"]
)


@pytest.mark.slow
@settings(max_examples=500)
@given(st.text() | st.lists(tokens, max_size=12).map("".join))
def test_arbitrary_text_is_a_rule_or_a_clear_error(text):
    try:
        rule = parse(text, DOMAINS)
    except ValueError as error:
        assert str(error)
    else:
        assert holds(rule, {name: values[0] for name, values in DOMAINS.items()}) in (True, False)


def test_the_solver_is_imported_only_to_solve():
    code = "import sys, generator.commands.solve; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
