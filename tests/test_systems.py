"""What goes wrong on other people's machines, as far as any machine can show it."""

import os
import time
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from generator.cache import workers
from generator.cache.files import Files
from generator.cache.memo import Cache
from generator.commands._common import in_folder
from generator.site.publish import Output, publish

from support import Toucher, cli, spawn

USES = {
    "math_core": "$x$",
    "PIL": "![A dot](/dot.png)",
    "psutil": "```python run\nimport time; time.sleep(1)\n```",
    "z3": "```exhibit logic\nfile = 'a.toml'\n```",
}


@pytest.mark.parametrize("library", USES)
@pytest.mark.slow
def test_a_library_that_does_not_load_is_named(site, break_library, library):
    break_library(library)
    site.write("static/dot.png", b"\x89PNG")
    site.write("content/posts/a.toml", "[choices]\nx = [1, 2]\n[[clues]]\nrule = 'x == 1'")
    site.post(USES[library])
    done = spawn("build", cwd=site.root)
    assert done.returncode == 1
    assert f"did not load (DLL load failed for {library}); install" in done.stderr.decode()


def test_after_a_failure_workers_drop_what_they_were_given(tmp_path, monkeypatch):
    def fail():
        while not any(tmp_path.iterdir()):
            time.sleep(0.01)
        raise ImportError

    monkeypatch.setattr(workers, "cores", lambda: 2)
    with closing(workers.Workers(Cache(Files(tmp_path)))) as pool, pytest.raises(ImportError):
        assert pool.is_worthwhile(1000, 1)
        paths = [tmp_path / str(n) for n in range(1000)]
        list(pool.share(Toucher.touch_slowly, paths, Toucher(pool.cache, fail)))
    assert 0 < len(os.listdir(tmp_path)) < workers.LARGEST_BATCH


def test_workers_go_on_while_the_build_is_busy_with_one_item(tmp_path, monkeypatch):
    def wait_for_the_rest():
        deadline = time.monotonic() + 30
        while len(os.listdir(tmp_path)) < 99:
            assert time.monotonic() < deadline, "the worker was left with nothing to do"
            time.sleep(0.01)

    monkeypatch.setattr(workers, "cores", lambda: 2)
    with closing(workers.Workers(Cache(Files(tmp_path)))) as pool:
        assert pool.is_worthwhile(100, 1)
        paths = [tmp_path / str(n) for n in range(100)]
        list(pool.share(Toucher.touch, paths, Toucher(pool.cache, wait_for_the_rest)))
    assert len(os.listdir(tmp_path)) == 100


def test_output_may_go_to_a_device_that_only_claims_to_be_a_terminal(monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda _: True)  # as Windows says of NUL
    assert cli("dyck", "1") == (0, "01\n", "")


@pytest.mark.parametrize(
    ("folder", "hint"),
    [("my blog", 'cd "my blog"'), (r"c:\b", r'cd "c:\b"'), (r"D:\b", r'pushd "D:\b"')],
)
def test_the_hint_on_windows_can_change_drive(monkeypatch, folder, hint):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr(os, "getcwd", lambda: r"C:\here")
        assert in_folder(PureWindowsPath(folder), "go") == f"{hint}, and then go"


def test_on_windows_a_file_in_use_is_tried_again(tmp_path, monkeypatch):
    replace, refused = os.replace, set()

    def refuse_once(source, target):
        if target not in refused:
            refused.add(target)
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        patch.setattr(os, "replace", refuse_once)
        publish({"a.html": Output.of("", b"new")}, Files(tmp_path), set(), is_ours=True)
    assert refused and (tmp_path / "a.html").read_bytes() == b"new"
