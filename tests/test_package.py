"""The wheel holds the generator, its theme and its starter, and works away from the checkout."""

import os
import subprocess
import sys
import tomllib
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from support import ROOT, spawn, tree


@pytest.mark.parametrize(
    ("system", "is_old"),
    [
        ("Darwin Kernel Version 20.6.0: Thu Jul  6 22:12:47 PDT 2023", True),
        ("Darwin Kernel Version 21.6.0: Mon Jun 24 00:56:10 PDT 2024", True),
        ("Darwin Kernel Version 22.1.0: Sun Oct  9 20:15:09 PDT 2022", False),
        ("#1 SMP PREEMPT_DYNAMIC Debian 6.1.76-1 (2024-02-01)", False),
    ],
)
def test_macos_before_13_gets_the_last_z3_with_a_wheel_for_it(system, is_old):
    def z3(lines):
        needs = [Requirement(line) for line in lines if line.startswith("z3-solver")]
        here = {"platform_version": system}
        return [need.specifier for need in needs if not need.marker or need.marker.evaluate(here)]

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = z3(project["dependencies"])
    (locked,) = z3((ROOT / "requirements.lock").read_text("utf-8").splitlines())
    version = str(locked).removeprefix("==")
    assert all(version in each for each in allowed) and (version == "4.13.0.0") == is_old
    assert all("4.13.1.0" in each for each in allowed) != is_old


@pytest.mark.slow
def test_the_wheel(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    zipfile.ZipFile(wheel).extractall(installed)
    expected = {
        f"generator/{name}" for name in tree(ROOT / "generator") if "__pycache__" not in name
    }
    for folder in ("templates", "static"):
        expected |= {f"generator/theme/{folder}/{name}" for name in tree(ROOT / folder)}
    assert {name for name in tree(installed) if ".dist-info/" not in name} == expected

    env = os.environ | {"PYTHONPATH": str(installed)}
    where = [sys.executable, "-c", "import generator; print(generator.__file__)"]
    assert str(installed) in subprocess.check_output(where, cwd=tmp_path, env=env, text=True)
    assert spawn("new", "blog", cwd=tmp_path, env=env).returncode == 0
    built = spawn("build", cwd=tmp_path / "blog", env=env)
    assert (built.returncode, built.stderr) == (0, b"")
    assert {"css/site.css", "galleries/dice/d6-to-8/index.html"} < tree(
        tmp_path / "blog/build"
    ).keys()
