"""Proofs, hints and the player's rules, against brute force on small grids of every genre."""

from functools import cache
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from generator.pencil import registry
from generator.pencil.board import name
from generator.pencil.deduce import deduce
from generator.pencil.exhibit import report
from generator.pencil.puzzle import Puzzle
from generator.pencil.telling import Telling, english

from pencil_oracles import in_the_player, sample, values_of
from support import data, slow_except

every_genre = pytest.mark.parametrize("genre", registry.GENRES)
some_genres = pytest.mark.parametrize(
    "genre", slow_except(registry.GENRES, "masyu", "kakuro", "akari")
)
few_or_many = pytest.mark.parametrize("count", [25, pytest.param(200, marks=pytest.mark.slow)])


class Case(NamedTuple):
    given: dict
    puzzle: Puzzle
    telling: Telling
    rows: list
    solutions: list
    """The same ones as `rows`, each as a value for each place."""


@cache
def cases(genre, count):
    random, module, found = Random(genre), registry.load(genre), []
    for _ in range(count):
        given, rows = sample(genre, random)
        puzzle, rows = module.puzzle(**given), sorted(map(list, rows))
        solutions = [values_of(each, genre, puzzle.marks.places) for each in rows]
        found.append(Case(given, puzzle, Telling(module, genre, puzzle), rows, solutions))
    return found


def solved(case):
    """The steps to its first solution. Where it has others, some steps must be guesses."""
    return deduce(case.puzzle, dict(zip(case.puzzle.marks.places, case.solutions[0], strict=True)))


@some_genres
@few_or_many
def test_a_proof_agrees_with_brute_force(genre, count):
    for given, puzzle, _, rows, solutions in cases(genre, count):
        found = report(registry.load(genre), genre, given, "", steps=False)
        assert found["solutions"] == min(len(rows), 2), given
        if len(rows) == 1:
            assert found["solution"] == rows[0], given
        elif rows:
            one, other = found["others"]
            assert one != other and one in rows and other in rows, given
            columns = zip(puzzle.marks.places, *solutions, strict=True)
            differs = [name(at) for at, *values in columns if len(set(values)) > 1]
            assert f"places: {', '.join(differs[:12])}" in found["message"], given
    seen = {min(len(case.rows), 2) for case in cases(genre, count)}
    assert seen >= {1, 2} and (0 in seen or count < 100)


@some_genres
@few_or_many
def test_each_hint_holds_in_every_solution_that_the_hints_it_needs_allow(genre, count):
    def allows(step, values):
        return all(values[place] in left for place, left in step["left"])

    checked = 0
    for case in [case for case in cases(genre, count) if 0 < len(case.solutions) < 500][:60]:
        hints, allowed = case.telling.hints(solved(case)), []
        assert all(english(said) for said in hints["says"])
        for step in hints["steps"]:
            before = set(range(len(case.solutions))).intersection(
                *(allowed[earlier] for earlier in step["needs"])
            )
            allowed.append({n for n in before if allows(step, case.solutions[n])})
            assert 0 in allowed[-1], case.given
            assert allowed[-1] == before or "guess" in step, (case.given, step)
            checked += "guess" not in step and len(case.solutions) > 1
        ends = dict(case.telling.play()["given"])
        ends |= {p: left[0] for step in hints["steps"] for p, left in step["left"] if not left[1:]}
        assert [ends.get(p, 0) for p in range(len(case.solutions[0]))] == case.solutions[0]
    assert checked > 10


@every_genre
@few_or_many
def test_whatever_is_supposed_each_finding_follows_from_the_marks_that_it_names(genre, count):
    """These are the links of a supposition's chain, which start from marks that are wrong."""
    random, checked = Random(1), 0
    for case in (case for case in cases(genre, count) if case.solutions):
        choices, places = case.puzzle.choices, case.puzzle.marks.places
        wholes = [dict(zip(places, values, strict=True)) for values in case.solutions]
        masks = [choices.assuming(whole) for whole in wholes]
        for share in (0.1, 0.3, 0.5, 0.7, 0.9):
            marks = {at: v for at, v in random.choice(wholes).items() if random.random() < share}
            marks[random.choice(places)] = random.choice(choices.values)
            alive = choices.assuming(marks)
            for part in case.puzzle.parts:
                if found := part.deduce(alive, choices.sure(alive)):
                    fitting = [mask for mask in masks if not mask & found.basis & ~alive]
                    assert not any(mask & (found.struck & alive or -1) for mask in fitting)
                    checked += 1
    assert checked > 30


@every_genre
@few_or_many
def test_the_player_accepts_just_the_solutions_and_sees_no_clash_on_the_way(genre, count):
    random, jobs, expected = Random(2), [], []
    for case in cases(genre, count):
        play = case.telling.play()
        given, least = dict(play["given"]), int(play["kind"] == "digits")
        size, some = len(play["places"]), case.solutions[:5]
        # Solutions of other puzzles keep most rules, and so test the rest.
        others = [s for c in cases(genre, count) for s in c.solutions[:1] if len(s) == size][:15]
        for values in some * 4:
            changed = {random.randrange(size): random.randint(least, play["most"])}
            others.append([changed.get(place, value) for place, value in enumerate(values)])
        full = [[given.get(p, value) for p, value in enumerate(each)] for each in some + others]
        no_crosses = [[value or None for value in values] for values in full]
        partial = [[v if random.random() < 0.7 else None for v in values] for values in some * 3]
        jobs.append({"play": play, "grids": full + no_crosses + partial})
        expected.append([values in case.solutions for values in full])
    for job, answers, rights in zip(jobs, in_the_player(jobs), expected, strict=True):
        assert [answer["solved"] for answer in answers[: 2 * len(rights)]] == rights * 2, job
        assert not any(answer["clashes"] for answer in answers[2 * len(rights) :]), job
        if genre != "hashi":  # where a single bridge may yet be doubled
            assert [not answer["clashes"] for answer in answers[: len(rights)]] == rights, job
    assert {right for rights in expected for right in rights} == {True, False}


def test_the_player_names_a_clash_at_once_and_knows_which_clues_are_done():
    play = data("slitherlink", "grid=. 2 .\n1 0 3\n. . .")["play"]

    def lines(*edges):
        return [1 if tuple(at) in edges else None for at in play["places"]]

    small_loop = [(0, 1), (1, 0), (1, 2), (2, 1)]
    grids = [lines((2, 3)), lines(*small_loop, (6, 5)), lines((3, 0))]
    zero, early, fine = in_the_player([{"play": play, "grids": grids}])[0]
    said = [[english(play["says"][c["say"]]) for c in each["clashes"]] for each in (zero, early)]
    assert said == [
        ["This 0 must have exactly that many lines round it."],
        ["All the lines must join into one loop."],
    ]
    assert zero["clashes"][0]["at"] == [[3, 3]]
    assert not fine["clashes"] and [3, 1] in fine["done"] and [3, 5] not in fine["done"]


@pytest.mark.parametrize("genre", sorted({*registry.GENRES} - {"starbattle"}))
@pytest.mark.slow
def test_each_rule_in_the_kit_has_general_words_for_a_genre_that_gives_none(genre):
    bare, said = SimpleNamespace(WORDS={"rules": "Its rules."}), []
    for case in (case for case in cases(genre, 25) if case.solutions):
        telling = Telling(bare, "own", case.puzzle)
        said += telling.play()["says"] + telling.hints(solved(case))["says"]
    assert said and all(english(each) and genre not in each["key"] for each in said)
