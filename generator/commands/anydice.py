"""Print a table for getting a fair result from 1 to MAX with any die.

The rolls are named A, B, C and so on. The last picks the column, the one before it the row, and
any earlier ones the table. After a ?, roll all again: repeating only the last roll is not fair.

Example:
  puzzlesite anydice -d6 8
"""

import sys
from collections.abc import Iterator

from generator.commands._common import Parser, print_lines, whole
from generator.puzzles import dice


def main(argv: list[str]) -> None:
    parser = Parser("anydice", __doc__)
    parser.add_argument("max", metavar="MAX", type=whole(1), help="the highest result")
    parser.add_argument(
        "-d",
        "--sides",
        metavar="N",
        type=whole(2, dice.MOST_SIDES),
        default=6,
        help="the sides of your die (default: 6)",
    )
    parser.add_argument(
        "-r",
        "--rolls",
        metavar="K",
        type=whole(1, dice.MOST_ROLLS),
        help="the rolls in a throw (default: the fewest that will do)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("-w", "--web", action="store_true", help="print the tables as HTML")
    form.add_argument(
        "--stats", action="store_true", help="print the chance of a ? and the expected rolls"
    )
    form.add_argument(
        "--thrifty", action="store_true", help="print the steps that save rolls after a ?"
    )
    args = parser.parse_args(argv)
    sides, top = args.sides, args.max
    fewest = dice.fewest_rolls(sides, top)
    rolls = args.rolls or fewest
    if rolls < fewest:
        parser.error(f"argument -r/--rolls: must be from {fewest} up for this die and MAX")
    if args.web:
        sys.stdout.writelines(_page(sides, top, rolls))
    else:
        lines = _stats if args.stats else _thrifty if args.thrifty else dice.lines
        print_lines(lines(sides, top, rolls))


def _page(sides: int, top: int, rolls: int) -> Iterator[str]:
    import jinja2

    from generator.paths import THEME
    from generator.templating import JINJA_OPTIONS
    from generator.words import Words

    loader = jinja2.FileSystemLoader(THEME / "templates")
    environment = jinja2.Environment(loader=loader, **JINJA_OPTIONS)
    return environment.get_template("exhibits/dice/page.html").generate(
        say=Words().say,
        sides=sides,
        max=top,
        rolls=rolls,
        names=[dice.roll_name(index) for index in range(rolls)],
        left=dice.deal(sides, top, rolls)[1],
        tables=dice.tables(sides, top, rolls),
    )


def _stats(sides: int, top: int, rolls: int) -> Iterator[str]:
    yield f"Rolls in a throw: {rolls}"
    yield f"Chance of a ?: {dice.repeat_chance(sides, top, rolls)}"
    yield f"Expected rolls, table: {dice.expected_rolls(sides, top, rolls)}"
    try:
        yield f"Expected rolls, thrifty: {dice.optimal_rolls(sides, top)}"
    except ValueError as error:
        yield f"Expected rolls, thrifty: not given, as {error}"


def _thrifty(sides: int, top: int, rolls: int) -> Iterator[str]:
    _, left = dice.deal(sides, top, rolls)
    if left < 2:
        yield "A lone ? tells you nothing, so roll all again." if left else "The table has no ?."
        return
    yield f"Number the table's ?s from 1 to {left}. On a ?, hold its number and go to step 1."
    yield f"At each step roll once, and take total = {sides} * (held - 1) + roll."
    for number, step in enumerate(dice.thrifty_steps(sides, top, rolls), 1):
        limit = step.share * top
        rule = f"Up to {limit}, the result is total / {step.share}, rounded up."
        if not step.share:
            rule = f"Hold the total and go to step {step.then}."
        elif step.then:
            rule += f" Otherwise hold total - {limit} and go to step {step.then}."
        elif step.left:
            rule += " Otherwise roll all again."
        yield f"{number}. {rule}"
