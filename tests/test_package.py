"""The wheel holds the generator, its theme and its starter, and works away from the checkout."""

import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder

from support import ROOT, spawn, tree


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
