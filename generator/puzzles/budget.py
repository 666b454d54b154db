"""A limit on Z3's work. It is in steps and not in time, so a busy machine gives the same result."""

from typing import Any

# Z3's steps leave out what it learns at a dead end, which is most of the work in a small, hard
# puzzle. So dead ends have a limit too: one for this many steps.
DEAD_END = 200
QUESTION = 2_000  # the steps that stand for the work in Python around each check


class Budget:
    """The steps that one solver may take. Past them, each method raises TimeoutError."""

    def __init__(self, solver: Any, steps: int) -> None:
        self.solver, self.steps = solver, steps
        self._outside = 0
        self.spend(0)  # there may be none to begin with
        # Each check may have them all, since changing this takes longer than most checks do.
        # Z3 holds a limit in 32 bits, and takes 0 for none.
        rlimit, dead_ends = steps if steps < 2**32 else 0, min(steps // DEAD_END + 1, 2**32 - 1)
        solver.set(rlimit=rlimit, max_conflicts=dead_ends)

    def spend(self, steps: int) -> None:
        """Count work that is done outside the solver."""
        self._outside += steps
        counts = self.solver.statistics()
        known = counts.keys()
        inside, dead_ends = (
            counts[known.index(key)][1] if key in known else 0
            for key in ("rlimit count", "sat conflicts")
        )
        if max(self._outside + inside, dead_ends * DEAD_END) >= self.steps:
            raise TimeoutError(f"solving this is past the limit of {self.steps:,} steps")

    def is_satisfiable(self, *assumptions: Any) -> bool:
        verdict = str(self.solver.check(*assumptions))
        self.spend(QUESTION)
        if verdict != "unknown":
            return verdict == "sat"
        if "memory" in self.solver.reason_unknown():
            raise MemoryError
        raise KeyboardInterrupt  # Z3 catches Ctrl-C while it works
