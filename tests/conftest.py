import compileall
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from generator.cache.workers import cores

from support import ROOT, Site

# These use resource limits, signals and terminals.
POSIX_ONLY = ["test_limits.py", "site/test_publish.py", "cache/test_cache.py"]
collect_ignore = ["windows"] if os.name == "posix" else POSIX_ONLY

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Compile the generator for the many child processes that can't save its bytecode."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "generator", quiet=2)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend their time waiting for another process."""
    return cores() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call():
    """If this varied, each test would restart the Python that stands by to run a post's code."""
    os.environ["PYTEST_CURRENT_TEST"] = "any"


@pytest.fixture
def tmp_path(request, tmp_path_factory):
    """As pytest's, but it leaves nothing behind unless the test fails.

    A post's code runs in a mirror with a link to each neighbour of its site's folder, and thousands
    of those would take longer than the build.
    """
    folder = Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))
    failed = request.session.testsfailed
    yield folder
    if request.session.testsfailed == failed:
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path / "site")


@pytest.fixture
def break_library(tmp_path, monkeypatch):
    """Make libraries fail to load, in any process that is started afterwards."""
    (folder := tmp_path / "broken").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    def break_(*names):
        for name in names:
            (folder / f"{name}.py").write_text(f"raise ImportError('DLL load failed for {name}')")

    return break_
