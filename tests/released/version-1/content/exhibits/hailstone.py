"""The hailstone sequence from a number down to 1."""

from fractions import Fraction
from typing import Annotated

from _steps import after

from generator.exhibits import Data, InputError, Limit, Problem, Start, about, check_size

EXAMPLE = "n = 6"
SPOILERS = ("peak",)


def exhibit(
    n: Annotated[int, about("The number to start from", 1, 10**9)],
    start: Start = 1,
    limit: Limit = 200,
) -> Data:
    if n == 13:
        raise InputError("13 is unlucky")
    numbers = [n]
    while numbers[-1] != 1:
        numbers.append(after(numbers[-1]))
    check_size(len(numbers))
    return {
        "n": n,
        "steps": len(numbers) - 1,
        "first": lambda: numbers[start - 1 :][: min(limit, 2)],
        "odd": Fraction(sum(number % 2 for number in numbers), len(numbers)),
        "peak": max(numbers),
    }


def text(data):
    return f"{data['n']} takes {data['steps']} steps"


def csv(data):
    return [["n", "steps"], [data["n"], data["steps"]]]


def review(data):
    if data["steps"] > 1000:
        yield Problem("that is a long way", severity="warning")
