"""The cache notices every change, survives damage, and lets a build do no more than it must."""

import gc
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import termios
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pygments
import pytest

from generator.markup.state.scope import Scope

from support import COMMAND, ROOT, spawn, tree


def times(site):
    return {path: (site.output / path).stat().st_mtime_ns for path in tree(site.output)}


def test_an_edit_rewrites_only_what_it_changes(site):
    site.post("First.\n\nSecond.")
    site.post(name="b")
    site.build()
    before = times(site)
    assert site.build().out.startswith("0 pages written, 9 unchanged, 0 removed in")
    assert site.build("--clean").out.startswith("0 pages written")
    site.post("First.\n\nThird.")
    assert site.build().out.startswith("1 page written, 8 unchanged, 0 removed (and 1 other file)")
    changed = {path for path, time in times(site).items() if time != before[path]}
    assert changed == {"posts/a/index.html", "search/index.js"}


def test_code_runs_again_only_when_it_or_its_files_change(site, tmp_path):
    log = tmp_path / "log"
    count = f"open({str(log)!r}, 'a').write('%s')"
    site.write("content/exhibits/mine.py", f"def exhibit(n: int):\n  {count % 'E'}\n  return {{}}")
    site.write("templates/exhibits/mine.html", "One")
    site.write("content/posts/input.txt", "1")

    def runs(text="Text", n=1, *flags):
        code = f"{count % 'R'}; print(open('input.txt').read())"
        site.post(f"{text}\n```exhibit mine\nn = {n}\n```\n```python run\n{code}\n```")
        log.write_text("")
        site.build(*flags)
        return log.read_text()

    assert runs() == "ER"
    site.write("templates/exhibits/mine.html", "Two")
    site.write("content/pages/other.txt", "x")
    assert runs("Edited") == ""
    assert runs("Edited", 2) == "E"
    site.write("content/posts/input.txt", "2")
    assert runs("Edited", 2) == "R"
    assert site.page().select_one(".output").text == "2\n"
    assert runs("Edited", 2, "--clean") == "ER"


@pytest.mark.parametrize("template", ["post.html", "markup/listing.html", "exhibits/dice.html"])
def test_every_page_follows_a_template_that_is_added_edited_and_removed(site, template):
    for name in "ab":
        site.post("```c\nx\n```\n```exhibit dice\nmax = 8\n```", name=name)
    site.build()
    original = tree(site.output)
    for word in ("First", "Again"):
        path = site.write(f"templates/{template}", word)
        site.build()
        assert all(word in site.page(f"posts/{name}").text for name in "ab")
    path.unlink()
    site.build()
    assert tree(site.output) == original


def test_a_gallery_follows_its_exhibit(site):
    for exhibit in ("dyck", "fib"):
        site.write("content/galleries/g.md", f"---\nexhibit: {exhibit}\neach:\n  n: 3\n---\n# G")
        site.build()
        assert site.page("galleries/g/3").select(f".exhibit-{exhibit}")


def test_code_follows_files_that_it_only_asks_about_and_helpers_that_it_imports(site):
    for name in ("one", "two"):
        site.write(
            f"content/exhibits/{name}.py", "from _k import K\ndef exhibit(): return {'k': K}"
        )
    site.post("`exhibit: one.k`\n```python run\nimport os; print(os.path.exists('d'))\n```")
    site.post("`exhibit: two.k`", name="b")
    for k, exists in (("1", "False"), ("2", "True")):
        site.write("content/exhibits/_k.py", f"K = {k}")
        site.build()
        assert [site.page(f"posts/{n}").select_one(".value").text for n in "ab"] == [k, k]
        assert site.page().select_one(".output").text.strip() == exists
        site.write("content/posts/d", "")


def test_a_large_file_that_keeps_its_size_and_time_is_noticed(site):
    site.post()
    path = site.write("static/big.bin", b"a" * 1_000_000)
    site.build()
    before = path.stat()
    path.write_bytes(b"b" * 1_000_000)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    site.build()
    assert (site.output / "big.bin").read_bytes() == b"b" * 1_000_000


def saving(monkeypatch, path, mode, text):
    """Code that has another program save a source, as the author's editor might at that moment."""
    monkeypatch.setenv("SAVE", f"open({str(path)!r}, {mode!r}).write({text!r})")
    return "import os, subprocess, sys; subprocess.run([sys.executable, '-c', os.environ['SAVE']])"


def test_a_file_saved_during_the_build_is_not_remembered_wrongly(site, monkeypatch):
    path = site.write("content/posts/x.txt", "old")
    site.post(f"```python run\n{saving(monkeypatch, path, 'w', 'new')}\n```")
    site.post("```source x.txt\n```", name="b")
    site.build()
    assert site.page("posts/b").pre.text == "new\n"
    site.post()
    site.write("content/posts/x.txt", "old")
    site.build()
    assert site.page("posts/b").pre.text == "old\n"


def test_prose_saved_while_code_runs_does_not_run_it_again(site, tmp_path, monkeypatch):
    post, log = site.root / "content/posts/a.md", tmp_path / "log"
    code = f"open({str(log)!r}, 'a').write('R'); {saving(monkeypatch, post, 'a', 'Typed.')}"
    site.post(f"```python run\n{code}\n```\n")
    site.build()
    site.build()
    assert "Typed." in site.page().select_one(".prose > p").text
    assert log.read_text() == "R"


def test_the_real_clock_passes_a_reveal(site):
    due = (datetime.now(UTC) + timedelta(seconds=4)).replace(microsecond=0)
    site.post("::: solution\nIt is four.\n:::", reveal=due.isoformat())
    site.build()
    assert "It is four" not in site.page().text or datetime.now(UTC) >= due
    time.sleep(max((due - datetime.now(UTC)).total_seconds(), 0))
    site.build()
    assert "It is four" in site.page().text


def test_a_new_generator_or_pygments_renders_again(site, tmp_path):
    code = tmp_path / "code"
    for folder in ("generator", "templates", "static"):
        shutil.copytree(ROOT / folder, code / folder)
    shutil.copytree(Path(pygments.__file__).parent, code / "pygments")
    site.post("```python\nif x: 1\n```")

    def classes():
        assert spawn("build", "--site", site.root, cwd=code).returncode == 0
        return [span["class"][0] for span in site.page().select("pre span")]

    assert classes() == ["k", "mi"]
    with (code / "pygments/__init__.py").open("a") as file:
        file.write("from pygments import token\ntoken.STANDARD_TYPES[token.Keyword] = 'kw'\n")
    assert classes() == ["kw", "mi"]
    with (code / "generator/markup/code/highlight.py").open("a") as file:
        file.write("STANDARD_TYPES.update(dict.fromkeys(STANDARD_TYPES, 'z'))\n")
    assert classes() == ["z", "z"]


def flip_bytes(path):
    content, chance = bytearray(path.read_bytes()), random.Random(1)
    for _ in range(300):
        content[chance.randrange(100, len(content))] ^= 1
    path.write_bytes(content)


def swap_a_word(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE cache SET value = CAST(replace(value, 'Honest', 'Forged') AS BLOB)")


def block_the_folder(path):
    shutil.rmtree(path.parent)
    path.parent.write_text("not a folder")


@pytest.mark.parametrize(
    "damage",
    [
        flip_bytes,
        swap_a_word,
        block_the_folder,
        lambda path: path.write_bytes(b"rubbish" * 999),
        lambda path: os.truncate(path, 20_000),
    ],
)
def test_a_damaged_cache_costs_only_time(site, damage):
    site.post("Honest text.")
    site.build()
    expected = tree(site.output)
    damage(site.root / ".cache/cache.sqlite")
    shutil.rmtree(site.output)
    for _ in range(2):
        assert site.build().err == ""
        assert tree(site.output) == expected


def test_a_read_only_cache_costs_only_time(site):
    site.post("Old.")
    site.build()
    cache = site.root / ".cache"
    before = tree(cache)
    for path in (*cache.iterdir(), cache):
        path.chmod(0o555)
    site.post("New.")
    # Root may write anywhere, until it gives up that right.
    drop = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    subprocess.run([*drop, sys.executable, "-m", "generator", "build"], cwd=site.root, check=True)
    cache.chmod(0o755)
    assert site.page().select_one(".prose p").text == "New."
    assert tree(cache) == before


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_zones_and_locales_change_no_byte(site, tmp_path, method):
    site.write("site.toml", 'title = "£"\nbase_url = "https://example.org/"')
    for number in range(90):
        site.post(f"Å {number} `exhibit: dyck.count n={number}`", name=f"p{number}", tags="b, a, é")
    one_core = "import os; os.sched_getaffinity = lambda _: {0}"
    two_cores = one_core.replace("{0}", "{0, 1}")
    two_cores += f"; import multiprocessing; multiprocessing.set_start_method({method!r})"
    machines = {
        one_core: {
            "TZ": "Pacific/Kiritimati",
            "LC_ALL": "C",
            "PYTHONUTF8": "0",
            "PYTHONHASHSEED": "1",
        },
        two_cores: {"TZ": "America/Adak", "LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "2"},
    }
    results = []
    for setup, env in machines.items():
        start = f"{setup}\nimport sys, generator.site.layout as it\nit.PAGES_A_WORKER = 10\n"
        start += "from generator.commands import main\nassert not main()\n"
        start += "print('concurrent.futures.process' in sys.modules)"
        command = [
            sys.executable,
            "-c",
            start,
            "build",
            "--clean",
            "--output",
            tmp_path / env["TZ"],
        ]
        done = subprocess.run(command, cwd=site.root, env=os.environ | env, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")
        assert done.stdout.endswith(b"False\n" if setup == one_core else b"True\n")
        results.append(tree(tmp_path / env["TZ"]))
    assert results[0] == results[1]


def test_a_long_build_shows_progress_only_on_a_terminal(site):
    for name in "abc":
        site.post(f"```python run\nimport time; time.sleep(0.4)  # {name}\n```", name=name)
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([*COMMAND, "build"], cwd=site.root, stdout=terminal, stderr=terminal, check=True)
    assert re.search(rb"Rendering: .*\d/3.*pages written", os.read(screen, 9999), re.DOTALL)
    assert spawn("build", "--clean", cwd=site.root).stderr == b""


def test_workers_do_not_outlive_a_killed_build(site, tmp_path):
    for number in range(100):
        site.post("```exhibit slow\n```", name=f"p{number}")
    slow = f"import time; open({str(tmp_path / 'started')!r}, 'w'); time.sleep(200)"
    site.write("content/exhibits/slow.py", slow)
    start = "import os; os.sched_getaffinity = lambda _: {0, 1}\n"
    start += "from generator.commands import main; main()"
    build = psutil.Popen([sys.executable, "-c", start, "build"], cwd=site.root)
    while build.poll() is None and not (tmp_path / "started").exists():
        time.sleep(0.05)
    workers = build.children(recursive=True)
    assert workers
    build.kill()
    alive = psutil.wait_procs(workers, timeout=20)[1]
    assert [worker for worker in alive if worker.status() != psutil.STATUS_ZOMBIE] == []
    shutil.rmtree(site.root / "content")
    site.post()
    assert spawn("build", cwd=site.root).returncode == 0  # a worker would still hold the lock


@pytest.mark.skipif(not os.path.isdir("/dev/shm"), reason="only Linux has /dev/shm")
def test_a_file_that_code_reads_from_shared_memory_is_followed(site):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        data = Path(folder, "data.txt")
        site.post(f"```python run\nprint(open({str(data)!r}).read())\n```")
        for word in ("First", "Second"):
            data.write_text(word)
            site.build()
            assert word in site.page().text


def test_a_rendered_post_does_not_stay_in_memory(site):
    """What is held as a post ends survives the quick collection, so each post would add to it."""
    site.post("A [link](https://example.org/), *emphasis*, $x^2$ and\n```python\n1\n```", "held")
    site.build()
    gc.collect()
    assert "content/posts/held.md" not in {
        each.document.source for each in gc.get_objects() if type(each) is Scope
    }
