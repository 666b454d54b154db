"""Make chance the same in every build: `random`, NumPy, and whatever asks the system for bytes."""

import os
import random
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

_system = random.Random(1)


def fix() -> None:
    """Call this once, before any of an author's code."""
    seed = random.Random.seed

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _system.getrandbits(64) if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = _system.randbytes
    random.Random.seed = seeded  # type: ignore[method-assign]
    vars(random)["seed"] = seeded.__get__(vars(random)["_inst"])
    after_import("numpy.random", lambda module: module.seed(0))
    # Each fork gets chances of its own, as it would in a script, but the same ones every time.
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_parent=_system.random, after_in_child=_seed_fork)
    reset()


def reset() -> None:
    """Start again, so that a result doesn't depend on what this process ran before it."""
    _system.seed(1)
    random.seed(0)
    if numpy := sys.modules.get("numpy.random"):
        numpy.seed(0)


def saved() -> Callable[[], None]:
    """A function that puts all chance back as it is now."""
    system, shared, numpy = _system.getstate(), random.getstate(), sys.modules.get("numpy.random")
    own = numpy and numpy.get_state()

    def restore() -> None:
        _system.setstate(system)
        random.setstate(shared)
        if numpy:
            numpy.set_state(own)

    return restore


def _seed_fork() -> None:
    _system.seed(_system.random())
    random.seed()


def after_import(name: str, hook: Callable[[Any], object]) -> None:
    """Call `hook` with a module, if the author's code ever imports it."""

    class Finder:
        @staticmethod
        def find_spec(
            wanted: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            spec = PathFinder.find_spec(wanted, path) if wanted == name else None
            if spec and spec.loader:
                load = spec.loader.exec_module

                def exec_module(module: ModuleType) -> None:
                    state = _system.getstate()  # only the first import draws on it
                    load(module)
                    hook(module)
                    _system.setstate(state)

                vars(spec.loader)["exec_module"] = exec_module
            return spec

    sys.meta_path.insert(0, Finder())
