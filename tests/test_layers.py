"""Imports go one way, by the layers in pyproject.toml."""

import subprocess
import sys

from support import ROOT


def test_imports_go_one_way():
    lint = "from importlinter.cli import lint_imports_command as lint; lint()"
    command = [sys.executable, "-c", lint, "--no-cache"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and "1 kept" in done.stdout, done.stdout + done.stderr
