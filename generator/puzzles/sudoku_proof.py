"""A sudoku's one solution, or else a ValueError that shows the setter where the fault is."""

from contextlib import suppress
from itertools import combinations

from generator.puzzles.cover import TooManyGuessesError
from generator.puzzles.sudoku import Board, Grid, Unit, guessed, solutions, ways_to_make

SHOWN = 12
QUICK_GUESSES = 200


def the_solution(board: Board, grid: Grid) -> Grid:
    if clashes := [
        clash for unit in board.houses + board.cages for clash in _clashes(board, grid, unit)
    ]:
        raise ValueError(f"the puzzle has no solution: {'; '.join(clashes[:SHOWN])}")
    found = solutions(board, grid)
    if not found:
        raise ValueError(f"the puzzle has no solution: {_culprits(board, grid)}")
    if found[1:]:
        cells = [cell for cell in board.cells if found[0][cell] != found[1][cell]]
        one, other = (
            ", ".join(f"{board.name(cell)} = {each[cell]}" for cell in cells[:SHOWN])
            for each in found
        )
        more = f", and they differ in {len(cells) - SHOWN} more" if cells[SHOWN:] else ""
        both = f"one has {one} and another has {other}{more}"
        raise ValueError(f"the puzzle has several solutions: {both}; give one of those cells")
    return found[0]


def _clashes(board: Board, grid: Grid, unit: Unit) -> list[str]:
    given = [cell for cell in unit.cells if grid[cell]]
    names = {"cage": f"the cage of {unit.number}", "region": "one region", "diagonal": "a diagonal"}
    where = names.get(unit.kind, f"{unit.kind} {unit.number}")
    clashes = [
        f"{board.name(a)} and {board.name(b)} clash, as both are {grid[a]} in {where}"
        for a, b in combinations(given, 2)
        if grid[a] == grid[b]
    ]
    if unit.kind == "cage":
        ways = ways_to_make(unit.number, len(unit.cells), board.size)
        if not any(all(grid[cell] in way for cell in given) for way in ways):
            clashes.append(f"{where} cannot hold {_givens(board, grid, given, ' and ')}")
    return clashes


def _culprits(board: Board, grid: Grid) -> str:
    """If one given was mistyped, it is among those without which there is a solution."""
    culprits = []
    for cell in (cell for cell in board.cells if grid[cell]):
        with suppress(TooManyGuessesError):
            if any(guessed(board, [*grid[:cell], 0, *grid[cell + 1 :]], QUICK_GUESSES)):
                culprits.append(cell)
    if culprits:
        either = _givens(board, grid, culprits, " or ")
        return f"the givens clash, and it would have one without {either}"
    parts = ["givens"] * any(grid) + ["cages"] * bool(board.cages)
    parts += ["regions"] * (board.houses[0].kind == "region")
    return f"no one given is to blame, so check the {' and the '.join(parts)}"


def _givens(board: Board, grid: Grid, cells: list[int], joint: str) -> str:
    return joint.join(f"{board.name(cell)} = {grid[cell]}" for cell in cells)
