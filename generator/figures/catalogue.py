"""The exhibits that a site has, its own and the built-in ones, and how each is loaded."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from importlib import import_module
from pathlib import PurePath
from types import ModuleType

from generator.cache.memo import Cache
from generator.errors import InputError, Problem, unknown, within
from generator.paths import PACKAGE
from generator.schema import parameters
from generator.text import decode
from generator.usercode.reads import is_installed, watching

FOLDER = "content/exhibits/"
BUILT_IN = {path.stem for path in (PACKAGE / "exhibits").glob("[!_]*.py")}


def own_files(cache: Cache) -> dict[str, str]:
    """The file of each of the site's own exhibits, by name."""
    paths = map(PurePath, cache.files.walk(FOLDER))
    return {
        path.stem: path.as_posix()
        for path in paths
        if path.suffix == ".py" and path.parent.name == "exhibits" and path.name[0] != "_"
    }


def names(cache: Cache) -> list[str]:
    return sorted({*BUILT_IN, *own_files(cache)})


class Exhibit:
    """A loaded exhibit. Its code is to be called only inside `running`."""

    def __init__(self, name: str, cache: Cache) -> None:
        cache.depend(f"{FOLDER}{name}.py")  # even if absent: adding it replaces a built-in one
        self.name = name
        self.file = own_files(cache).get(name)
        self.loaded_from: dict[str, str] = {}
        self._cache = cache
        if self.file:
            self.module = self._load(self.file)
        elif name in BUILT_IN:
            self.module = import_module(f"generator.exhibits.{name}")
        else:
            raise InputError(unknown("exhibit", name, names(cache)))
        with self.running():
            declared = parameters(self.module.exhibit)
        self.parameters = [parameter for parameter in declared if parameter.name != "_source"]
        self.takes_source = len(declared) > len(self.parameters)
        self.spoilers: tuple[str, ...] = tuple(getattr(self.module, "SPOILERS", ()))

    def _load(self, file: str) -> ModuleType:
        """Compile it afresh each time: a .pyc, or state left by an earlier call, could be stale."""
        module = ModuleType(f"site_exhibit_{self.name}")
        module.__file__ = self._cache.files.path(file)
        sys.modules[module.__name__] = module  # dataclasses and type hints look it up
        with within(file):
            source = decode(self._cache.read(file), [])
            with self.running() as opened:
                exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
            self.loaded_from = {n: self._cache.files.fingerprint(n) for n in (file, *opened)}
            if not callable(getattr(module, "exhibit", None)):
                raise InputError('an exhibit needs a function named "exhibit"')
        return module

    @contextmanager
    def running(self) -> Iterator[list[str]]:
        """Report an exception at its line, and note the files that the site's own code opens."""
        opened: list[str] = []
        try:
            if self.file:
                with self._as_own_code(opened):
                    yield opened
            else:
                yield opened
        except (InputError, BrokenPipeError):
            raise
        except (Exception, SystemExit) as error:
            raise InputError(self._explain(error)) from error

    @contextmanager
    def _as_own_code(self, opened: list[str]) -> Iterator[None]:
        files = self._cache.files
        modules, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
        sys.dont_write_bytecode = True
        sys.path.append(folder := os.path.normpath(files.path(FOLDER)))  # for its _helpers
        try:
            with (
                chdir(files.root),
                redirect_stdout(sys.stderr),
                watching(lambda path: opened.append(files.name(path))),
            ):
                yield
        finally:
            sys.dont_write_bytecode = wrote_bytecode
            sys.path.remove(folder)
            sys.path_importer_cache.pop(folder, None)
            self._cache.depend(*opened)
            # Forget the site's helper modules, so that each exhibit is seen to read them.
            for name in set(sys.modules) - modules:
                path = getattr(sys.modules[name], "__file__", None)
                if path and files.name(path) in opened and not is_installed(path):
                    del sys.modules[name]

    def _explain(self, error: BaseException) -> Problem:
        message = f"{type(error).__name__}: {error}"
        if not self.file:
            refusal = isinstance(error, ValueError)
            return Problem(str(error) if refusal else f"{self.name} failed with {message}")
        path = self._cache.files.path(self.file)
        if isinstance(error, SyntaxError) and error.filename == path:
            return Problem(f"SyntaxError: {error.msg}", self.file, error.lineno or 1)
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        return Problem(message, self.file, (lines[-1] if lines else None) or 1)
