"""Run the product as its users do."""

import contextlib
import io
import json
import os
import re
import subprocess
import sys
import textwrap
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest
from bs4 import BeautifulSoup

from generator.commands import main

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "generator"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def cli(*args, stdin=""):
    """Run `puzzlesite ARGS` in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="") for _ in range(2))
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")),
    ):
        status = main([str(arg) for arg in args])
    out.seek(0)
    err.seek(0)
    return Result(status, out.read(), err.read())


def spawn(*args, **options):
    """Run `puzzlesite ARGS` as a process of its own. Its output is bytes."""
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, timeout=120, **options)


def data(name, *settings):
    """An exhibit's data: `data("dyck", "n=3")`."""
    result = cli("run", name, *settings, "--format", "json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def need(found, what, how):
    """Skip for want of a tool, except in CI, where that is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {what}: {how}")
    return found


def slow_except(cases, *quick):
    """Parameters for a test, of which `make test` runs only these."""
    assert set(quick) <= set(cases)
    return [pytest.param(case, marks=() if case in quick else pytest.mark.slow) for case in cases]


def tree(folder):
    """Every file below a folder, by relative path."""
    files = {}
    for top, _, names in os.walk(folder):  # pathlib would take a third as long as a small build
        above = os.path.relpath(top, folder).replace(os.sep, "/")
        for name in names:
            if os.path.isfile(path := f"{top}/{name}"):
                with open(path, "rb", buffering=0) as file:
                    files[f"{above}/{name}".removeprefix("./")] = file.readall()
    return dict(sorted(files.items()))


class Toucher:
    """A tool for a worker process, which can't import a test's own module."""

    def __init__(self, cache, first=None):
        self.first = first

    def touch(self, path):
        if self.first:
            self.first()
        path.touch()

    def touch_slowly(self, path):
        self.touch(path)
        time.sleep(0.3)


class Site:
    """A small site in a temporary folder."""

    def __init__(self, root):
        self.root = Path(root)
        self.output = self.root / "build"
        self.write("site.toml", 'title = "Test"\n')

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
        return path

    def post(self, body="Text.", name="a", **front):
        """Write a post. With no more front matter than title and date, its body is on line 5."""
        front = {"title": name.capitalize(), "date": "2024-07-16", **front}
        head = "".join(f"{key}: {value}\n" for key, value in front.items())
        text = f"---\n{head}---\n{textwrap.dedent(body).lstrip(chr(10))}\n"
        return self.write(f"content/posts/{name}.md", text.encode())

    def run(self, *args):
        return cli("--site", self.root, *args)

    def build(self, *flags):
        result = self.run("build", *flags)
        assert result.status == 0, result.err
        return result

    def errors(self, *flags):
        """What a build that must fail prints."""
        result = self.run("build", *flags)
        assert result.status == 1, result
        assert "Traceback" not in result.err and "unexpected " not in result.err, result.err
        return result.err

    def page(self, path="posts/a"):
        file = self.output / path
        text = (file / "index.html" if file.is_dir() else file).read_text("utf-8")
        return BeautifulSoup(text, "html.parser")

    def render(self, body, **front):
        """Build one post, and return the element that holds its body."""
        self.post(body, **front)
        self.build()
        return self.page().select_one(".prose")


@contextlib.contextmanager
def previewing(site):
    """Run `puzzlesite serve`. Gives its port and process, and checks that it stops quietly."""
    process = subprocess.Popen(
        [*COMMAND, "serve", "--port", "0"],
        cwd=site.root,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    try:
        yield int(re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())[1]), process
    finally:
        process.terminate()
        assert "Traceback" not in process.communicate(timeout=20)[1]
