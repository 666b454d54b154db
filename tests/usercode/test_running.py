"""However an author's code is run, it is the same every time, within limits, and leaves nothing."""

import os
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from generator import limits
from generator.cache.lock import locked

from support import COMMAND, need, posix_only, slow_except, tree

# A program, and in its language: print a random number; fail on the second line.
LANGUAGES = {
    "perl": ("perl", "print rand();", '1;\ndie "oops";'),
    "raku": ("raku", "use v6;\nsay rand;", '1;\ndie "oops";'),
    "javascript": ("node", "import 'fs';\nconsole.log(Math.random())", '1;\nthrow Error("oops")'),
    "ruby": ("ruby", "puts rand if __FILE__ == $0", '1\nraise "oops"'),
    "bash": ("bash", "echo 0.$RANDOM", "true\noops"),
}
CHANCES = """import random, secrets, time, uuid, numpy
def exhibit():
    made = [random.random(), random.Random().random(), numpy.random.rand(), uuid.uuid4().hex]
    made += [numpy.random.default_rng().random(), secrets.randbits(40), "".join(set("puzzle"))]
    return {"made": made, "zone": time.tzname[0], "array": numpy.eye(2), "n": numpy.int64(3)}
"""


def block(code, words="python run"):
    return f"```{words}\n{code}\n```\n\n"


def own_exhibit(site, code, name="own"):
    site.write(f"content/exhibits/{name}.py", code)
    site.write(f"templates/exhibits/{name}.html", "{{ data }}")


def outputs(site):
    return [out.text for out in site.page().select(".output")]


@pytest.mark.parametrize("language", slow_except(LANGUAGES, "perl"))
def test_other_languages(site, language):
    program, chance, failure = LANGUAGES[language]
    need(shutil.which(program), program, "install it")
    first = site.render(block(chance, f"{language} run")).select_one(".output").text
    site.build("--clean")
    assert outputs(site) == [first] and 0 < float(first) < 1
    site.post(block(failure, f"{language} run"))
    errors = site.errors()
    assert errors.startswith("content/posts/a.md:7: error: ") and "oops" in errors


@posix_only
def test_runners_and_files(site):
    site.write("site.toml", 'title = "T"\n[runners]\nshout = ["sh", "-c", "tr a-z A-Z <{file}"]')
    site.write(
        "content/posts/my sum.py",
        "import math\nN = 4\n\ndef f():\n    return 1 / 0\n\nX = print(math.isqrt(N))",
    )
    site.post(
        block("hey", "shout run")
        + block("", "source my sum.py run")
        + block("", "source my sum.py:X run hide")
    )
    assert site.build().err == ""
    assert outputs(site) == ["HEY\n", "2\n", "2\n"] and len(site.page().select(".snippet")) == 2
    site.write("content/posts/my sum.py", "\nN = 0\n\n\nX = 1 / N")
    assert site.errors().startswith("content/posts/my sum.py:4: error: ")


def test_a_missing_interpreter_says_what_to_do(site, monkeypatch):
    site.post(block("1", "lua run") + block("1", "perl run"))
    monkeypatch.setenv("PATH", "")
    lua, perl = site.errors().splitlines()
    assert 'under [runners] in site.toml, as in lua = ["lua"]' in lua
    assert "a.md:9: error: " in perl and "install it (the package perl" in perl


def test_chance_and_the_zone_are_the_same_in_every_build(site, monkeypatch):
    own_exhibit(site, CHANCES)
    own_exhibit(site, CHANCES, "other")
    body = (
        block("", "exhibit other") + block("", "exhibit own") + block(CHANCES + "print(exhibit())")
    )
    first = site.render(body)
    assert first.select(".exhibit")[0].text == first.select(".exhibit")[1].text
    assert "'zone': 'UTC', 'array': [[1.0, 0.0], [0.0, 1.0]], 'n': 3" in first.text
    before = tree(site.output)
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    site.build("--clean")
    assert tree(site.output) == before


def test_what_code_writes_stays_out_of_the_sources(site):
    site.write("content/posts/b/data/old.txt", "old")
    site.write("content/posts/up.txt", "up")
    writes = "for name in 'a.png', 'data/old.txt': open(name, 'w').write('new')"
    reads = "print(*(open(name).read() for name in ('a.png', 'data/old.txt', '../up.txt')))"
    site.post(block(writes) + block(reads) + "![x](a.png)", name="b/index")
    before = tree(site.root / "content")
    assert (
        site.errors() == site.errors()
        and "a plot that the code leaves open is shown" in site.errors()
    )
    site.post(block(writes) + block(reads), name="b/index")
    site.build()
    assert site.page("posts/b").select_one(".output").text == "new new up\n"
    assert tree(site.root / "content").keys() == before.keys()
    assert (site.output / "posts/b/data/old.txt").read_text() == "old"


@posix_only
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.slow
def test_forks_and_pools_work_as_in_a_script(site, method):
    pool = f"""import multiprocessing, os
def square(n): return n * n
if __name__ == "__main__":
    with multiprocessing.get_context("{method}").Pool(2) as pool:
        print(pool.map(square, range(4)))
    print("parent" if (pid := os.fork()) and os.waitpid(pid, 0) else "child")"""
    site.render(block(pool))
    assert outputs(site) == ["[0, 1, 4, 9]\nchild\nparent\n"]


def test_colours_and_progress_bars_come_out_as_plain_text(site):
    site.render(block(r"print('\x1b[1;31mred\x1b[0m\n10%\r100%')"))
    assert outputs(site) == ["red\n100%\n"]


def daemon(pid_file):
    """Code that starts a process in a session of its own, which then loses its parent."""
    script = f"sleep 300 & echo $! >{pid_file}.new; mv {pid_file}.new {pid_file}"
    return f"import subprocess\nsubprocess.run(['sh', '-c', '{script}'], start_new_session=True)\n"


def ends(pid):
    for _ in range(200):
        if not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands orphans to the supervisor")
@pytest.mark.parametrize("how", ["finishes", "hangs", "is killed", "is an exhibit"])
@pytest.mark.slow
def test_no_process_is_left(site, tmp_path, how):
    pid_file = tmp_path / "pid"
    code = daemon(pid_file) + "while True: pass" * (how != "finishes")
    own_exhibit(site, code)
    limit = " timeout=0.5" * (how != "is killed")
    site.post(
        block("", f"exhibit own{limit}") if "exhibit" in how else block(code, f"python run{limit}")
    )
    build = subprocess.Popen([*COMMAND, "build"], cwd=site.root, stderr=subprocess.PIPE, text=True)
    while how == "is killed" and build.poll() is None and not pid_file.exists():
        time.sleep(0.05)
    if how == "is killed":
        build.kill()
    said = build.communicate()[1]
    assert ("a.md:5: error: this ran past the limit of 0.5" in said) == (
        how in ("hangs", "is an exhibit")
    )
    assert ends(int(pid_file.read_text()))


@posix_only
@pytest.mark.parametrize(
    "body",
    [
        block("x = bytes([1]) * 10**10"),
        block("import os, time\nos.fork(), os.fork()\nx = bytes([1]) * 10**8\ntime.sleep(20)"),
        block("", "exhibit own"),
    ],
    ids=["at once", "between processes", "an exhibit"],
)
@pytest.mark.slow
def test_the_memory_limit(site, monkeypatch, body):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 300 * 2**20)
    own_exhibit(site, "x = bytes([1]) * 10**10")
    site.post(body)
    assert "a.md:5: error: this needs more memory than the limit" in site.errors()


@pytest.mark.parametrize("words", ["python run", "exhibit own"])
@pytest.mark.slow
def test_waiting_is_stopped_only_at_ten_times_the_limit(site, words):
    for seconds in (1, 600):
        own_exhibit(site, code := f"import time\ntime.sleep({seconds})\nexhibit = lambda: {{}}")
        site.post(block(code * ("run" in words), f"{words} timeout=0.3"))
        said = site.run("build").err
        assert ("a.md:5: error: this waited for 10 times the limit" in said) == (seconds > 1), said


@posix_only
@pytest.mark.slow
def test_a_loop_that_only_looks_and_sleeps_counts_as_waiting(site):
    site.post(block("until [ -f never ]; do sleep 0.1; done", "bash run timeout=0.3"))
    assert "this waited for 10 times the limit" in site.errors()


@posix_only
@pytest.mark.slow
def test_time_that_other_programs_take_does_not_count(site):
    """The code does half a second's work, but is held still for three quarters of the time."""
    code = """import os, signal, time
if (worker := os.fork()) == 0:
    while time.process_time() < 0.5: pass
    os._exit(0)
while not os.waitpid(worker, os.WNOHANG)[0]:
    os.kill(worker, signal.SIGSTOP), time.sleep(0.06)
    os.kill(worker, signal.SIGCONT), time.sleep(0.02)
print("done")"""
    assert site.render(block(code, "python run timeout=1")).select_one(".output").text == "done\n"


@posix_only
def test_perls_error_is_not_lost_where_the_locale_is_missing(site):
    need(shutil.which("perl"), "perl", "install it")
    site.write("site.toml", 'title = "T"\nrunners.perl = ["env", "LC_ALL=xx_XX.UTF-8", "perl"]')
    site.post(block('die "oops";', "perl run"))
    assert "exit status" in (said := site.errors()) and "oops" in said


def test_an_exhibit_that_crashes_or_prints(site):
    own_exhibit(site, "import os\nprint('debug')\nos._exit(3)")
    site.post(block("", "exhibit own"))
    assert site.errors().startswith(
        "debug\ncontent/posts/a.md:5: error: the exhibit stopped Python"
    )


def test_a_build_that_waits_says_so_and_takes_the_sources_as_they_then_are(site):
    site.post("Before.")
    with locked(site.root.resolve()):
        command = [*COMMAND, "build"]
        build = subprocess.Popen(command, cwd=site.root, stderr=subprocess.PIPE, text=True)
        assert build.stderr.readline().startswith("Waiting for another build")
        site.post("After.")
    assert build.wait() == 0 and "After." in site.page().text
    assert site.build().out.startswith("0 pages written")


# Code whose output changes when the file that follows it is written.
STALE = {
    "isdir": ("import os; print(os.path.isdir('../../far'))", "far/x"),
    "access": ("import os; print(os.access('../../far.txt', os.R_OK))", "far.txt"),
    "glob": ("import glob; print(glob.glob('data/*'))", "content/posts/data/x"),
    "import": (
        "try: import extra\nexcept ImportError: print('no')\nprint()",
        "content/posts/extra.py",
    ),
    "far import": (
        "import sys; sys.path.append('../../lib')\n"
        "try: import extra\nexcept ImportError: print('no')\nprint()",
        "lib/extra.py",
    ),
    "subprocess": ("import os; os.system('sh run.sh; echo')", "content/posts/run.sh"),
    "scandir": (
        "import os; print([e.stat().st_size for e in os.scandir('../../lib')])",
        "lib/other.py",
    ),
    "append": ("open('n.orig', 'a'); print(open('n.orig').read())", "content/posts/n.orig"),
    "a new far file, in bash": ("cat ../extra.txt; echo", "content/extra.txt"),
    "a backup, in bash": ("cat *.orig; echo", "content/posts/grid.orig"),
    "a dotfile, in bash": ("cat .g*; echo", "content/posts/.grid"),
    "a far file, in bash": ("cat ../../lib/other.py; echo", "lib/other.py"),
}


@pytest.mark.parametrize("name", STALE)
def test_a_result_is_stale_when_what_it_rests_on_changes(site, name):
    code, file = STALE[name]
    if name == "subprocess" or "bash" in name:
        need(shutil.which("bash"), "bash", "install Git for Windows")
    site.write("lib/other.py", "")
    before = site.render(block(code, "bash run" if "bash" in name else "python run")).text
    site.write(file, "echo = 1" if file.endswith(".py") else "echo 1")
    site.build()
    cached = site.page().select_one(".prose").text
    site.build("--clean")
    assert before != cached == site.page().select_one(".prose").text


@posix_only
def test_a_repointed_link_and_a_reinstalled_package(site, tmp_path):
    packages = tmp_path / "site-packages"
    for name in "ab":
        site.write(f"data/{name}", name)
    site.post(block("import lib; print(open('link').read(), lib.N)"))
    (packages / "lib-1.dist-info").mkdir(parents=True)
    for name, number in [("a", 1), ("b", 1), ("b", 2)]:
        (site.root / "content/posts/link").unlink(missing_ok=True)
        (site.root / "content/posts/link").symlink_to(f"../../data/{name}")
        if name + str(number) != "b1":
            (packages / "lib.py").write_text(f"N = {number}")
            (packages / "lib-1.dist-info/RECORD").write_text(str(number))
        env = os.environ | {
            "PYTHONPATH": f"{packages}{os.pathsep}{os.environ.get('PYTHONPATH', '')}"
        }
        subprocess.run([*COMMAND, "build"], cwd=site.root, env=env, check=True)
        assert outputs(site) == [f"{name} {number}\n"]


def test_an_exhibits_helpers_and_questions_count_in_a_figure_and_a_transcript(site):
    code = "import os\nfrom _lib import rules\n"
    code += "def exhibit(): return {'n': [rules.N, os.path.exists('flag')]}"
    own_exhibit(site, code)
    own_exhibit(site, code, "other")
    site.post("`exhibit: other.n` `exhibit: own.n`\n" + block("$ puzzlesite run own", "transcript"))
    for number, flag in [(1, False), (2, False), (2, True)]:
        site.write("content/exhibits/_lib/rules.py", f"N = {number}")
        if flag:
            site.write("flag", "")
        site.build()
        assert site.page().select_one(".prose").text.count(f"{number}, {str(flag).lower()}") == 3
