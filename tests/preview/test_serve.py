"""The preview server, as an HTTP client sees it."""

import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import quote

import psutil
import pytest

from support import posix_only, previewing, spawn, tree

HANGS = "import time\ndef exhibit():\n  open({mark!r}, 'w'); time.sleep(600)"
ADDED = re.compile(rb"\s*<script>\n\{\n  // Reload when.*?</script>", re.DOTALL)


def request(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    connection.request("GET", path, headers=headers)
    return connection.getresponse()


def get(port, path, **headers):
    reply = request(port, path, **headers)
    return reply.status, reply.read().decode(errors="replace")


def until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("waited in vain")


def wait_for(port, path, text, present=True):
    until(lambda: (text in get(port, path)[1]) == present)


def test_it_shows_drafts_and_errors_and_recovers_without_touching_build(site):
    site.post("`exhibit: dyk.count n=1`", draft="true")
    with previewing(site) as (port, process):
        assert "content/posts/a.md:6: error: unknown exhibit" in get(port, "/posts/a/")[1]
        site.post("::: solution\nMended.\n:::", draft="true", reveal="2099-01-01")
        wait_for(port, "/posts/a/", "Mended.")
        wait_for(port, "/posts/a/", "error:", present=False)
        site.write("content/exhibits/crash.py", "import os; os._exit(9)")
        site.post("```exhibit crash\n```")
        wait_for(port, "/", "status 9")
        site.post("Back.")
        wait_for(port, "/posts/a/", "Back.")
        site.write("templates/404.html", "A new template")
        wait_for(port, "/nowhere/deep/", "A new template")
        assert process.poll() is None
    assert not site.output.exists()


@pytest.mark.slow
def test_it_polls_if_watchfiles_does_not_load_and_names_any_other_library(site, break_library):
    break_library("watchfiles", "math_core")
    site.post("First.")
    with previewing(site) as (port, _):
        site.post("Second.")
        wait_for(port, "/posts/a/", "Second.")
        site.post("$x$")
        wait_for(port, "/posts/a/", "did not load (DLL load failed for math_core)")


def test_it_serves_the_site_alone_and_only_on_loopback(site):
    site.post()
    with previewing(site) as (port, process):
        listening = [c for c in psutil.Process(process.pid).net_connections() if not c.raddr]
        assert [c.laddr.ip for c in listening] == ["127.0.0.1"]
        up = "/.." * 8 + str(site.root / "site.toml")
        for path in (
            up,
            up.replace("..", "%2e%2e"),
            "/site.toml",
            "/.puzzlesite-files.json",
            "/%00",
        ):
            assert get(port, path)[0] == 404, path
        assert get(port, "/posts/a")[0] == 302
        assert get(port, "/", Host="example.org")[0] == 403
        busy = spawn("serve", "--port", port, cwd=site.root)
        assert busy.returncode == 1 and b"choose another with --port" in busy.stderr


def test_it_looks_up_no_name(site, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "LOOK_UPS = ('socket.gethostby', 'socket.getaddrinfo', 'socket.getnameinfo')\n"
        "sys.addaudithook(lambda event, _: event.startswith(LOOK_UPS) and os._exit(9))\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    site.post("Served.")
    with previewing(site) as (port, _):
        assert "Served." in get(port, "/posts/a/")[1]


@pytest.mark.slow
def test_it_rests_when_only_its_own_output_or_an_editors_changes(site):
    site.post("```python run\nimport time; open('out.txt', 'w').write(str(time.time()))\n```")
    with previewing(site) as (port, process):
        version, builders = get(port, "/.preview-version"), psutil.Process(process.pid).children()
        site.write("content/posts/.a.md.swp", "x")
        site.write("build/index.html", "x")
        time.sleep(2)
        assert get(port, "/.preview-version") == version
        assert psutil.Process(process.pid).children() == builders
        assert not (site.root / "content/posts/out.txt").exists()


@pytest.mark.slow
def test_a_save_shows_while_another_post_hangs_and_nothing_outlives_the_preview(site):
    site.write("content/exhibits/hangs.py", HANGS.format(mark=str(site.root.parent / "hanging")))
    site.write("templates/exhibits/hangs.html", "")
    site.post("One.")
    site.post("Sound.", name="b")
    with previewing(site) as (port, process):
        site.post("```exhibit hangs\n```", name="b")
        until((site.root.parent / "hanging").exists)
        for word in ("Two.", "Three."):
            site.post(f"{word} $x^2$ `exhibit: dyck.count n=3`")
            wait_for(port, "/posts/a/", word)
        assert "One." in get(port, "/")[1]  # its summary waits for the build
        site.post("Mended.", name="b")
        wait_for(port, "/posts/b/", "Mended.")
        family = psutil.Process(process.pid).children(recursive=True)
    alive = psutil.wait_procs(family, timeout=20)[1]
    assert [member for member in alive if member.status() != psutil.STATUS_ZOMBIE] == []


NEVER_ENDS = "```python cell{}\nimport time; time.sleep(600)\n```\n\nIt is `cell: 1 + 1`."


@pytest.mark.slow
def test_prose_shows_while_the_posts_own_code_runs(site):
    site.post("One.")
    with previewing(site) as (port, _):
        for name, word in (("a", "Two."), ("a", "Three."), ("new", "Four.")):
            site.post(f"{word}\n\n```python run\nprint(6 * 7)\n```\n{NEVER_ENDS.format('')}", name)
            wait_for(port, f"/posts/{name}/", word)
            page = get(port, f"/posts/{name}/")[1]
            assert "code is running" in page and "sleep" in page and "error" not in page
        assert "code is running" not in get(port, "/")[1]
        site.post("Mended.")
        wait_for(port, "/posts/a/", "Mended.")
        assert "code is running" not in get(port, "/posts/a/")[1]


@pytest.mark.slow
def test_prose_shows_though_the_code_has_never_ended_since_the_preview_began(site):
    cell = NEVER_ENDS.format(" timeout=0.2")
    site.post(f"One.\n\n{cell}")
    with previewing(site) as (port, _):
        site.post(f"Two.\n\n{cell}")
        wait_for(port, "/posts/a/", "Two.")
        assert get(port, "/css/site.css")[0] == 200
        wait_for(port, "/posts/a/", "code is running", present=False)
        page = get(port, "/posts/a/")[1]
        assert "Two." in page and "a.md:7: error" in page
        site.post("```python cell\n6 * 7\n```")
        wait_for(port, "/posts/a/", "<samp>42")
        assert "error" not in get(port, "/posts/a/")[1]


def test_once_it_settles_it_equals_a_clean_build(site, tmp_path):
    for name in "abc":
        site.post(f"Post {name}.", name=name, tags="x", series="S")
    site.write("content/galleries/g.md", "---\nexhibit: dyck\neach:\n  n: 1..2\n---\n# G")
    saves = [
        lambda: site.post("## New\n\n[On](b.md#new)", title="Renamed", tags="y"),
        lambda: site.post("## New\n\n```python\nx = 1\n```", name="b", series="S"),
        lambda: site.post("[Dead](nowhere.md)", name="c"),
        lambda: site.write("content/galleries/g.md", "---\nexhibit: fib\neach:\n  n: 3\n---\n# H"),
        lambda: site.post("Moved.", name="c", slug="d"),
        lambda: site.write("templates/tag.html", "{{ posts | length }}"),
        lambda: site.post("Brief.", name="e"),
        lambda: site.post("Briefer.", name="e"),
        lambda: (site.root / "content/posts/e.md").unlink(),
        lambda: site.post("The last word.", title="Again"),
    ]
    with previewing(site) as (port, _):
        for number, save in enumerate(saves):
            save()
            time.sleep((0, 0.1, 0.5)[number % 3])
        clean = tmp_path / "clean"
        site.build("--clean", "--output", clean, "--base-url", f"http://127.0.0.1:{port}/")
        expected = {path: text for path, text in tree(clean).items() if path[0] != "."}

        def served(path):
            return ADDED.sub(b" ", request(port, quote(f"/{path}")).read()).split()

        until(lambda: all(served(path) == text.split() for path, text in expected.items()))
        for gone in ("/posts/c/", "/posts/e/", "/galleries/g/1/"):
            assert get(port, gone)[0] == 404


def test_code_runs_once_for_each_change_to_it(site, tmp_path):
    log = tmp_path / "log"

    def save(word, number):
        site.post(f"{word}\n```python run\nopen({str(log)!r}, 'a').write('{number}')\n```")

    save("First", 1)
    with previewing(site) as (port, _):
        for word, number in (("Second", 1), ("Third", 2), ("Fourth", 2)):
            save(word, number)
            wait_for(port, "/", word)
    assert log.read_text() == "12"


@pytest.mark.slow
def test_an_open_page_is_told_once_of_a_change_and_only_of_its_own(site):
    site.post("Kept.\n\nOld.")
    site.post(name="b")
    with previewing(site) as (port, _), ThreadPoolExecutor() as pool:

        def version(url, seen=""):
            return get(port, f"/.preview-version?url={url}&seen={seen}")[1]

        a, b = version("/posts/a/"), version("/posts/b/")
        assert a in get(port, "/posts/a/")[1]
        waiting = pool.submit(version, "/posts/a/", a)
        site.post("Kept.\n\nNew.")
        wait_for(port, "/posts/a/", "New.")
        sketched = version("/posts/a/")
        wait_for(port, "/search/index.js", "New.")
        assert waiting.result() == version("/posts/a/", sketched) == sketched != a
        assert version("/posts/b/") == b
        site.write("static/css/custom.css", "p { color: red }")
        until(lambda: version("/posts/b/") != b)


def test_it_follows_data_outside_the_content_folder(site, tmp_path):
    data = tmp_path / "data.txt"
    site.post(f"```python run\nprint(open({str(data)!r}).read())\n```")
    with previewing(site) as (port, _):
        assert "FileNotFoundError" in get(port, "/posts/a/")[1]
        for word in ("First", "Second"):
            data.write_text(word)
            wait_for(port, "/posts/a/", word)


@posix_only
@pytest.mark.slow
def test_it_follows_a_linked_file_and_a_post_that_is_saved_by_renaming(site, tmp_path):
    real = site.post("Old.").rename(tmp_path / "real.md")
    (site.root / "content/posts/a.md").symlink_to(real)
    site.post(name="b")
    with previewing(site) as (port, _):
        real.write_text(real.read_text().replace("Old.", "Linked."))
        wait_for(port, "/posts/a/", "Linked.")
        for word in ("Once.", "Twice."):
            temporary = site.write("content/posts/b.md.tmp", real.read_text() + word)
            temporary.replace(site.root / "content/posts/b.md")
            wait_for(port, "/posts/b/", word)


@posix_only
@pytest.mark.slow
def test_a_looping_link_and_a_warning_are_shown_on_the_page(site):
    site.post()
    site.post(name="b")
    loop = site.root / "content/posts/loop"
    with previewing(site) as (port, _):
        loop.symlink_to("loop")
        wait_for(port, "/", "content/posts/loop:1: error: this cannot be read")
        loop.unlink()
        wait_for(port, "/", "error:", present=False)
        site.post("```pyton\n<b>\n```")
        wait_for(port, "/posts/a/", "content/posts/a.md:5: warning: unknown language")
        assert '"preview-warnings" open' in get(port, "/posts/a/")[1]
        assert '"preview-warnings" style' in get(port, "/posts/b/")[1]


@pytest.mark.slow
def test_a_large_video_is_served_in_parts_and_in_little_memory(site):
    site.post()
    size = 300_000_000
    os.truncate(site.write("static/film.mp4", b"0123456789"), size)
    with previewing(site) as (port, process):
        reply = request(port, "/film.mp4", Range="bytes=2-4")
        assert (reply.status, reply.read()) == (206, b"234")
        assert reply.headers["Content-Range"] == f"bytes 2-4/{size}"
        assert get(port, "/film.mp4", Range="bytes=-2") == (206, "\0\0")
        assert get(port, "/film.mp4", Range=f"bytes={size}-") == (416, "")
        whole = request(port, "/film.mp4")
        assert (whole.status, whole.length, whole.read(3)) == (200, size, b"012")
        assert psutil.Process(process.pid).memory_info().rss < size / 2
