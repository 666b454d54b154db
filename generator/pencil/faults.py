"""Tell a setter why a puzzle has no solution, or where it has several."""

from contextlib import suppress
from copy import copy

from generator.pencil.board import Place, name
from generator.pencil.chains import Link, contradiction
from generator.pencil.choices import bits
from generator.pencil.formats.notation import Slip
from generator.pencil.marks import Solution
from generator.pencil.prove import NAMED, Proof, prove
from generator.pencil.puzzle import Puzzle
from generator.pencil.solver import PastBudget
from generator.pencil.telling import Telling, english

SEARCHED = 40_000
"""A mistyped clue is looked for if the suspects, times the places, are no more than this."""


def fault(telling: Telling, proof: Proof) -> str:
    puzzle = telling.puzzle
    if proof.solutions:
        places = ", ".join(map(name, proof.differs))
        more = ", and perhaps more" if len(proof.differs) == NAMED else ""
        return f"the puzzle has several solutions, which differ in these places: {places}{more}"
    chain = contradiction(puzzle, puzzle.choices.start)
    rules = [link.part.rule for link in chain] or puzzle.rules
    clues = {at for layer in puzzle.layers if layer.is_clue for at in layer.spoken}
    culprits = _culprits(puzzle, sorted(clues.intersection(at for r in rules for at in r.at)))
    message = "the puzzle has no solution"
    if culprits:
        named = " or ".join(name(at, puzzle.board) for at in culprits[:NAMED])
        message += f", but has one if the clue at {named} is ignored"
    if chain:
        return f"{message}; this rule can't be kept: {_broken(telling, chain[-1])}"
    return message if culprits else f"{message}; check each clue"


def check_solution(telling: Telling, solution: Solution) -> None:
    """Refuse a setter's solution that breaks a rule."""
    if chain := contradiction(telling.puzzle, telling.choices.assuming(solution)):
        raise Slip(f'"solution" breaks this rule: {_broken(telling, chain[-1])}', "solution")


def _broken(telling: Telling, link: Link) -> str:
    rule = english(telling.reason(link))
    return telling.located(rule, link.part.rule.at, [*bits(link.finding.look)])


def _culprits(puzzle: Puzzle, suspects: list[Place]) -> list[Place]:
    """If one clue was mistyped, it is among those without which there is a solution."""
    culprits = []
    shared = {each for rule in puzzle.rules for each in rule.includes}  # such as a loop's bends
    with suppress(PastBudget):
        for at in suspects if len(suspects) * puzzle.choices.size <= SEARCHED else ():
            without = copy(puzzle)
            without.parts = [p for p in puzzle.parts if p.rule.at != [at] or p.rule in shared]
            if prove(without, locate=False).solutions:
                culprits.append(at)
    return culprits
