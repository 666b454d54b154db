"""The preview server, as an HTTP client sees it."""

import time
from http.client import HTTPConnection

import psutil

from support import previewing, spawn


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read().decode(errors="replace")


def wait_for(port, path, text, present=True):
    for _ in range(400):
        if (text in get(port, path)[1]) == present:
            return
        time.sleep(0.05)
    raise AssertionError(f"waited in vain at {path} for {text}")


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


def test_it_rests_when_only_its_own_output_or_an_editors_changes(site):
    site.post("```python run\nimport time; open('out.txt', 'w').write(str(time.time()))\n```")
    with previewing(site) as (port, _):
        version = get(port, "/.preview-version")
        site.write("content/posts/.a.md.swp", "x")
        site.write("build/index.html", "x")
        time.sleep(3)
        assert get(port, "/.preview-version") == version
        assert not (site.root / "content/posts/out.txt").exists()
