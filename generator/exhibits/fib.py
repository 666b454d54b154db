"""The calls that recursion makes to find a Fibonacci number, with and without a cache.

Fields: `value`, `calls` with a cold cache, and `uncached_calls`.
"""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Any

from generator.exhibits import Data, Limit, Start, about
from generator.puzzles.ahead import LARGEST_FIB, Call, Cost, fib, fib_calls

EXAMPLE = "n = 6"


def exhibit(
    n: Annotated[int, about("Which Fibonacci number", 0, LARGEST_FIB)],
    start: Start = 1,
    limit: Limit = 70,
) -> Data:
    root = max(n - start + 1, min(n, 1))  # the first n calls go straight down, from n to 1

    def tree(cached: bool) -> Data:
        """As many whole levels as fit the limit without a cache."""
        depth = 0
        while depth < root and not any(islice(fib_calls(root, depth + 1, False), limit, None)):
            depth += 1
        return _laid_out(fib_calls(root, depth, cached), cached)

    return {
        "n": n,
        **fib(n)._asdict(),
        "root": root,
        "uncached_tree": lambda: tree(cached=False),
        "tree": lambda: tree(cached=True),
    }


def _laid_out(calls: Iterable[Call], cached: bool) -> Data:
    """Each leaf has a column of its own, and any other call stands midway between its two."""
    nodes: list[dict[str, Any]] = [call._asdict() for call in calls]
    waiting: list[dict[str, Any]] = []
    leaves = 0
    for node in reversed(nodes):
        if waiting and waiting[-1]["depth"] > node["depth"]:
            node["children"] = [waiting.pop()["x"], waiting.pop()["x"]]
            node["x"] = sum(node["children"]) / 2
        else:
            node["children"], node["x"] = [], leaves
            leaves += 1
        node["cut"] = node["n"] > 1 and not node["children"] and not (cached and node["repeat"])
        waiting.append(node)
    for node in nodes:  # columns were handed out from the right
        node["x"], *node["children"] = (leaves - 1 - x for x in (node["x"], *node["children"]))
    return {"columns": leaves, "levels": max(node["depth"] for node in nodes) + 1, "calls": nodes}


def text(data: Data) -> str:
    lines = [Cost(*(data[field] for field in Cost._fields)).report(f"fib({data['n']})")]
    for title, field in (("Without a cache:", "uncached_tree"), ("With a cache:", "tree")):
        lines += ["", title]
        for call in data[field]["calls"]:
            notes = (" again" if call["repeat"] else "") + (" ..." if call["cut"] else "")
            lines.append(f"{'  ' * call['depth']}fib({call['n']}){notes}")
    return "\n".join(lines)
