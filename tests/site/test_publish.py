"""The output folder survives neglect, kills, a full disk and two builds at once."""

import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys

import pytest

from support import COMMAND, spawn, tree

# Dies without warning just before its Nth change to the file system.
DIE_AT = """
import os, signal, sys
from generator.commands import main
left = int(sys.argv[1])
def count(event, args):
    global left
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) and "build" in str(args[0])
    if writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "sqlite3.connect"):
        left -= 1
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
main(["build"])
"""


def everything(folder):
    """Files and folders, so that an empty folder left behind shows."""
    return tree(folder), sorted(path.relative_to(folder) for path in folder.rglob("*"))


def test_stale_pages_go_and_other_files_stay(site):
    gone = site.post(name="gone", tags="old")
    site.post(name="kept")
    site.write("build/CNAME", "example.org")
    site.write("build/.git/HEAD", "ref")
    site.build()
    site.write("build/posts/gone/mine.txt", "mine")
    gone.unlink()
    shutil.rmtree(site.root / ".cache")
    assert " 2 removed" in site.build().out
    assert not (site.output / "tags/old").exists()
    assert list(tree(site.output / "posts/gone")) == ["mine.txt"]
    assert {"CNAME", ".git/HEAD"} < tree(site.output).keys()


def test_a_deleted_or_altered_file_is_restored(site):
    site.post()
    site.build()
    expected = tree(site.output)
    for name in ("index.html", "css/site.css", "search/index.js", ".puzzlesite-files.json"):
        path = site.output / name
        before = path.stat()
        path.write_bytes(expected[name][::-1])
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        site.build()
        assert tree(site.output) == expected
        path.unlink()
        site.build()
        assert tree(site.output) == expected


def test_a_tampered_manifest_deletes_nothing_outside(site):
    post = site.post()
    site.build()
    (site.output / "link").symlink_to(post.parent)
    listed = ["../content/posts/a.md", str(post), "link/a.md", 7]
    site.write("build/.puzzlesite-files.json", json.dumps(listed))
    site.build()
    assert post.exists()


def test_a_foreign_file_in_the_way_is_an_error(site):
    site.post()
    site.write("build/posts", "mine")
    assert "build/posts is in the way" in site.errors()
    assert tree(site.output) == {"posts": b"mine"}


def test_a_foreign_file_in_another_output_folder_is_not_replaced(site):
    site.post()
    mine = site.write("www/index.html", "mine")
    assert "www/index.html is in the way" in site.errors("--output", mine.parent)
    assert tree(mine.parent) == {"index.html": b"mine"}


def test_a_file_can_become_a_folder_and_back(site):
    site.post()
    for name in ("static/x", "static/x/y", "static/x"):
        shutil.rmtree(site.root / "static", ignore_errors=True)
        site.write(name, name)
        site.build()
        assert (site.output / name.removeprefix("static/")).read_text() == name


@pytest.mark.parametrize("output", [".", "..", "content", "content/out", "static/x", "link/out"])
def test_an_output_folder_among_the_sources_is_refused(site, output):
    site.post()
    (site.root / "link").symlink_to("content")
    before = everything(site.root)
    assert "choose another" in site.errors("--output", site.root / output)
    assert everything(site.root) == before


@pytest.mark.slow
def test_killed_at_any_moment_it_leaves_whole_pages_and_is_repaired(site, tmp_path):
    def write(version):
        shutil.rmtree(site.root / "content", ignore_errors=True)
        for name in ("same", version):
            site.post(version * 2000, name=name, tags=version)

    whole = {}
    for version in "xyz":
        write(version)
        site.build("--clean", "--output", tmp_path / version)
        whole[version] = everything(tmp_path / version)
    killed = 0
    for moment in random.Random(0).sample(range(48), 12):
        write("x")
        site.build()
        write("y")
        sources = tree(site.root / "content")
        done = subprocess.run([sys.executable, "-c", DIE_AT, str(moment)], cwd=site.root)
        killed += done.returncode == -signal.SIGKILL
        assert tree(site.root / "content") == sources
        for path, content in tree(site.output).items():
            if not path.startswith(".puzzlesite"):
                assert content in (whole["x"][0].get(path), whole["y"][0].get(path))
        after = "xyz"[moment % 3]
        write(after)
        site.build()
        assert everything(site.output) == whole[after]
    assert killed >= 8


def test_a_full_disk_leaves_the_site_as_it_was(site):
    site.post()
    site.build()
    before = everything(site.output)
    site.post("word " * 20_000)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = spawn("build", cwd=site.root, preexec_fn=fill_disk)
    assert done.returncode == 1 and done.stderr.startswith(b"puzzlesite: error: cannot write")
    assert everything(site.output) == before
    site.build()
    assert len(site.page().text) > 100_000


def test_builds_at_once_take_turns(site, tmp_path):
    for number in range(30):
        site.post(name=f"p{number}", draft=number % 2)
    flags = [["--drafts"], ["--base-url", "https://example.org/"]] * 2
    builds = [subprocess.Popen([*COMMAND, "build", *f], cwd=site.root) for f in flags]
    assert [build.wait() for build in builds] == [0] * 4
    for number in (0, 1):
        site.build("--output", tmp_path / str(number), *flags[number])
    assert everything(site.output) in (everything(tmp_path / "0"), everything(tmp_path / "1"))


def test_a_read_only_folder_is_named_and_no_page_changes(site):
    for name in "abc":
        site.post("Old.", name=name)
    site.build()
    before = everything(site.output)
    for name in "abc":
        site.post("New.", name=name)
    (site.output / "posts/b").chmod(0o555)
    # Root may write anywhere, until it gives up that right.
    drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run([*drop, *COMMAND, "build"], cwd=site.root, capture_output=True)
    assert done.returncode == 1 and b"build/posts/b is read-only" in done.stderr
    assert everything(site.output) == before


@pytest.mark.parametrize("loss", ["list", "list, and --clean", "list and cache"])
def test_a_solution_does_not_stay_behind_when_the_list_of_files_is_lost(site, loss):
    site.post("::: solution\n[Proof](proof.txt)\n:::", reveal="2099-01-01")
    site.write("content/posts/proof.txt", "Secret")
    site.build("--now", "2100-01-01")
    site.write("build/CNAME", "example.org")
    assert (site.output / "posts/proof.txt").exists()
    (site.output / ".puzzlesite-files.json").unlink()
    if "cache" in loss:
        shutil.rmtree(site.root / ".cache")
        assert "posts/proof.txt may hold what is now withheld; delete the folder" in site.errors()
    else:
        site.build(*["--clean"] * ("--clean" in loss))
        assert not (site.output / "posts/proof.txt").exists()
        assert (site.output / "CNAME").exists()


def test_a_drive_that_numbers_every_file_0_builds_as_any_other(site, monkeypatch):
    for name in "ab":
        site.post(f"Post {name}.", name=name)
    (site.root / "content/posts/up").symlink_to("..")
    site.build()
    expected = tree(site.output)
    real = os.stat

    def stat(*args, **options):
        """As on such a drive, where files may also share their times."""
        times = dict.fromkeys(("st_mtime_ns", "st_ctime_ns"), 0)
        status = real(*args, **options)
        return os.stat_result((status[0], 0, *status[2:]), times)

    monkeypatch.setattr(os, "stat", stat)
    for _ in range(2):
        site.build()
        assert tree(site.output) == expected
    site.post("Post c.", name="b")
    site.build()
    assert "Post c." in site.page("posts/b").text
