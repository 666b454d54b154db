"""The installed command, where Windows differs. Elsewhere, .ci/windows runs these under Wine."""

import io
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest
from PIL import Image

from support import tree

SCRIPTS = Path(sys.executable).parent
PUZZLESITE = str(SCRIPTS / "puzzlesite.exe")
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
# Ctrl-C reaches every process in a console, so this is given a console of its own.
PRESS_CTRL_C = """
import ctypes, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
child.stdout.readline()
time.sleep(2)
os.kill(0, signal.CTRL_C_EVENT)
print(child.stdout.read(), child.wait())
"""


def typed(line, folder, status=0):
    """What cmd prints for a line, in an activated environment."""
    env = os.environ | {"PATH": f"{SCRIPTS};{os.environ['PATH']}"}
    done = subprocess.run(line, shell=True, cwd=folder, env=env, timeout=120, **PIPES)
    said = done.stdout.decode(errors="replace")
    assert done.returncode == status, said
    return said


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)


@contextmanager
def leaving_no_process():
    """Gives the command line of each process that is started meanwhile."""
    seen, done = {}, threading.Event()

    def watch():
        while not done.wait(0.2):
            for child in psutil.Process().children(recursive=True):
                with suppress(psutil.Error, OSError):
                    seen[child] = seen.get(child) or child.cmdline()

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield seen.values()
    finally:
        done.set()
        watcher.join()
    # Wine starts its desktop as a child of the first process that needs it.
    ours = {child: words for child, words in seen.items() if "/desktop" not in words}
    assert ours
    for _ in range(100):
        if left := [words for child, words in ours.items() if child.is_running()]:
            time.sleep(0.1)
    assert not left


@contextmanager
def serving(site, *flags):
    with subprocess.Popen([PUZZLESITE, "serve", *flags], cwd=site.root, **PIPES) as process:
        try:
            yield int(re.search(rb"127\.0\.0\.1:(\d+)", process.stdout.readline())[1])
        finally:
            process.terminate()


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=20)
    connection.request("GET", path)
    return connection.getresponse().read().decode()


def test_a_new_site_by_its_hint(tmp_path):
    hint = typed('puzzlesite new "my blog"', tmp_path).partition("Next: ")[2]
    enter, command = hint.strip().split(", and then ")
    assert command == "puzzlesite serve"
    typed(f'{enter} && puzzlesite post "Café: how many?" && puzzlesite build --drafts', tmp_path)
    page = tmp_path / "my blog/build/posts/café-how-many/index.html"
    assert "Café: how many?" in page.read_text("utf-8")
    assert "0 pages written" in typed("puzzlesite build --drafts", tmp_path / "my blog")


def test_an_imported_blog_builds(tmp_path):
    (tmp_path / "old/_posts").mkdir(parents=True)
    (tmp_path / "old/_config.yml").write_text("title: Old\n")
    (tmp_path / "old/_posts/2021-03-04-a.md").write_text("---\ntitle: A\n---\nπ is 3.\n", "utf-8")
    typed(r"puzzlesite import .\old new\ && cd new && puzzlesite build", tmp_path)
    assert "π is 3." in (tmp_path / "new/build/2021/03/04/a.html").read_text("utf-8")


def test_code_an_own_exhibit_maths_and_a_photo(site):
    photo = io.BytesIO()
    Image.effect_noise((2400, 1600), 40).save(photo, "JPEG")
    site.write("static/photo.jpg", photo.getvalue())
    site.write("content/posts/data.txt", "beside")
    site.write("content/exhibits/twice.py", "def exhibit(n: int): return {'value': 2 * n}")
    post = site.post("""
        ```python run
        print("π", open("data.txt").read())
        ```

        ```python cell
        n = 6 * 7
        ```

        It is `cell: n`, not `exhibit: twice.value n=13` or $x^2$.

        ![Noise](/photo.jpg)
    """)
    post.write_bytes(post.read_bytes().replace(b"\n", b"\r\n"))
    with leaving_no_process():
        typed("puzzlesite build", site.root)
    page = site.page()
    assert "π beside" in page.text and "It is 42, not 26" in page.text
    assert page.select("math msup") and page.select("img[srcset], source[srcset]")
    assert b"\r" not in (site.output / "posts/a/index.html").read_bytes()


def test_code_runs_again_once_a_file_that_it_asked_about_is_there(site):
    site.post("```python run\nimport os; print(os.path.exists('../../far.txt'))\n```")
    site.build()
    site.write("far.txt", "")
    site.build()
    assert site.page().select_one(".output").text == "True\n"


def test_endless_code_is_stopped(site):
    site.write("content/exhibits/spin.py", "def exhibit():\n  while True: pass")
    site.post("```python run timeout=5\nwhile True: pass\n```\n\n```exhibit spin timeout=5\n```")
    with leaving_no_process():
        said = typed("puzzlesite build", site.root, status=1)
    assert said.count("ran past the limit of 5 seconds") == 2


def test_workers_change_no_byte(site, tmp_path):
    for number in range(120):
        site.post(f"Å `exhibit: dyck.count n={number}`", name=f"p{number}")
    with leaving_no_process() as commands:
        typed("puzzlesite build", site.root)
    assert any("--multiprocessing-fork" in words for words in commands) or os.cpu_count() == 1
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("generator.cache.workers.cores", lambda: 1)
        site.build("--clean", "--output", tmp_path / "alone")
    assert tree(site.output) == tree(tmp_path / "alone")


def test_the_preview_follows_saves_and_keeps_its_port(site):
    site.post("First.")
    with leaving_no_process(), serving(site) as port:
        assert "First." in get(port, "/posts/a/")
        site.post("Second.")
        until(lambda: "Second." in get(port, "/posts/a/"))
        site.post("[x](gone.md)")
        until(lambda: "dead link" in get(port, "/posts/a/"))
        site.post("Third.")
        until(lambda: "dead link" not in get(port, "/posts/a/"))
        assert "Third." in get(port, "/posts/a/")
        assert "cannot listen" in typed(f"puzzlesite serve --port {port}", site.root, status=1)
        with serving(site) as other:
            assert other > port


def test_ctrl_c_stops_the_preview_quietly(site):
    site.post()
    command = [sys.executable, "-c", PRESS_CTRL_C, PUZZLESITE, "serve", "--port", "0"]
    with leaving_no_process():
        done = subprocess.run(
            command, cwd=site.root, creationflags=subprocess.CREATE_NO_WINDOW, timeout=120, **PIPES
        )
    assert done.stdout == b"b'' 130\r\n"


def test_a_build_waits_for_a_page_that_is_being_read(site):
    site.render("First.")
    site.post("Second.")
    with (site.output / "posts/a/index.html").open("rb") as reader:
        threading.Timer(1, reader.close).start()
        site.build()
    assert "Second." in site.page().text


def test_names_that_windows_cannot_have_and_paths_outside_the_site(site, tmp_path):
    (outside := tmp_path / "outside.py").write_text("x = 1")
    paths = [outside, outside.as_posix(), "../../../outside.py", r"..\..\..\outside.py"]
    site.post("\n\n".join(f"```source {path}\n```" for path in paths))
    site.post(name="b", slug="aux")
    said = typed("puzzlesite build", site.root, status=1)
    assert said.count("is outside the site") == len(paths)
    assert 'b.md:4: error: Windows allows no file or folder named "aux"' in said


def test_redirected_output(tmp_path):
    typed("puzzlesite run dice max=3 --format csv > x.csv", tmp_path)
    assert (tmp_path / "x.csv").read_bytes().startswith(b"A,Result\r\n1,1\r\n2,1\r\n")
    assert typed("puzzlesite dyck 3 > NUL", tmp_path) == ""
    assert typed("puzzlesite dyck 2", tmp_path) == "0011\r\n0101\r\n"


def test_a_closed_pipe_ends_quietly():
    pipes = PIPES | {"stderr": subprocess.PIPE}
    with subprocess.Popen([PUZZLESITE, "dyck", "30"], **pipes) as process:
        assert process.stdout.readline().startswith(b"000")
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")
