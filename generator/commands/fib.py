"""A Fibonacci number, and the calls that plain recursion makes with and without a cache.

fib(0) is 0, fib(1) is 1, and each later one is the sum of the two before.
The calls are worked out, not made.

Example:
  puzzlesite fib 20
"""

from generator.commands._common import Parser, whole
from generator.puzzles.ahead import LARGEST_FIB, fib


def main(argv: list[str]) -> None:
    parser = Parser("fib", __doc__)
    parser.add_argument("n", metavar="N", type=whole(0, LARGEST_FIB), help=f"0 to {LARGEST_FIB}")
    n = parser.parse_args(argv).n
    print(fib(n).report(f"fib({n})"))
