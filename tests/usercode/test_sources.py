"""Whatever an author's code writes, the site's sources stay as they are."""

import os
import shutil
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator import limits

from support import Site, need, posix_only, tree

FILES = (
    *("content/posts/a/data.csv", "content/posts/a/notes.md", "content/posts/a/grid.orig"),
    *("content/posts/a/.hidden/x", "content/posts/a/deep/er/x", "content/posts/shared.csv"),
    *("content/posts/b/data.csv", "static/img/x.txt", "lib/x.txt", "../above.txt"),
)
TARGETS = [*FILES, "site.toml", "content/posts/a/index.md", "content/posts/b/index.md"]
TARGETS += ["content/posts/b", "static", "content", "static/new.txt", "content/posts/b/new/er"]
# Ways to spell a path, given as `near` from where the code runs, and as `real`.
SPELLINGS = ["near", "real", "os.path.abspath(near)", "Path(near).resolve()", "os.fsencode(near)"]
# Each does something to the path `p`.
ACTS = [
    "open(p, 'w').write('x')",
    "open(p, 'a').write('x')",
    "open(p, 'r+b').write(b'x')",
    "os.write(os.open(p, os.O_WRONLY | os.O_CREAT), b'x')",
    "os.truncate(p, 0)",
    "os.remove(p)",
    "os.rename(p, 'moved'); open('moved', 'w')",
    "os.rename(p, 'moved'); open('moved/data.csv', 'w')",
    "open('mine', 'w'); os.replace('mine', p)",
    "shutil.rmtree(p)",
    "shutil.move(p, 'moved')",
    "shutil.copy(os.__file__, p)",
    "os.makedirs(p)",
    "os.link(p, 'hard'); open('hard', 'w')",
    "os.symlink(p, 'soft'); open('soft', 'w')",
    "os.chdir(os.path.dirname(p)); open(os.path.basename(p), 'w')",
    "os.remove(os.path.basename(p), dir_fd=os.open(os.path.dirname(p), os.O_RDONLY))",
    "os.open(os.path.basename(p), os.O_TRUNC | os.O_RDWR, dir_fd=os.open(os.path.dirname(p), 0))",
    "[os.remove(os.path.join(top, name)) for top, _, names in os.walk(p) for name in names]",
    "with ThreadPoolExecutor() as pool: pool.submit(open, p, 'w').result()",
]


def block(code, words="python run"):
    return f"```{words}\n{textwrap.dedent(code).strip()}\n```\n\n"


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "home/site")
    for name in FILES:
        site.write(name, f"real {os.path.basename(name)}")
    site.post(name="b/index", title="B")
    return site


def sources(site):
    made = ("site/build/", "site/.cache/")
    return {
        name: data for name, data in tree(site.root.parent).items() if not name.startswith(made)
    }


def printed(site, body):
    """What a post's blocks print. The build must leave the sources as they were."""
    site.post(body, name="a/index", title="A")
    before = sources(site)
    site.build()
    assert sources(site) == before
    return [output.text.strip() for output in site.page().select(".output")]


def test_whatever_python_does_to_files_no_source_changes(site):
    deeds = st.tuples(*map(st.sampled_from, (ACTS, SPELLINGS, TARGETS)))
    done = []

    @settings(max_examples=15)
    @given(st.lists(deeds, min_size=25, max_size=25), st.sampled_from(["run", "cell", "exhibit"]))
    def check(deeds, kind):
        here = "" if kind == "exhibit" else "content/posts/a"
        code = "import os, shutil\nfrom concurrent.futures import *\nfrom pathlib import Path\n"
        code += "start, done = os.getcwd(), 0\n"
        for act, spelling, target in deeds:
            near = os.path.relpath(site.root / target, site.root / here)
            real = site.root / ("site.toml" if target.startswith("..") else target)
            code += f"try:\n os.chdir(start)\n near, real = {near!r}, {str(real)!r}\n"
            code += f" p = {spelling}\n {act}\n done += 1\nexcept OSError: pass\n"
        if kind == "exhibit":
            site.write("content/exhibits/own.py", code + "def exhibit(): return {'done': done}")
            site.write("templates/exhibits/own.html", "<p class='output'>{{ done }}</p>")
        body = block("", "exhibit own") if kind == "exhibit" else block(code + "print(done)")
        done.extend(map(int, printed(site, body.replace(" run", f" {kind}", 1))))

    check()
    assert sum(done) > 3 * len(done), done


def test_python_sees_its_own_changes_anywhere(site):
    code = """
        import shutil, sqlite3
        from pathlib import Path
        for name in "notes.md", "../shared.csv", "../b/data.csv", "../../../../above.txt":
            with open(Path(name).resolve(), "a") as file:
                file.write("+")
            print(open(name).read())
        shutil.rmtree("../../../static/img")
        sqlite3.connect("../../../lib/new.db").execute("create table t (x)")
        print(*(path.name for path in Path("../../..").glob("static/*")), "gone")
    """
    assert printed(site, block(code))[0].splitlines() == [
        *("real notes.md+", "real shared.csv+", "real data.csv+", "real above.txt+", "gone")
    ]
    site.write("../above.txt", "edited")
    assert "edited+" in printed(site, block(code))[0]


def test_code_sees_the_disk_as_a_script_would(site):
    walk = "sorted(os.path.join(top, 'x') for top, _, names in os.walk('UP') if 'x' in names)"
    code = f"import os\nprint(os.getcwd(), *map(os.path.abspath, {walk.replace('UP', '../../..')}))"
    site.write("content/exhibits/own.py", "import os\ndef exhibit(): return {'at': os.getcwd()}")
    site.write("templates/exhibits/own.html", "<p class='output'>{{ at }}</p>")
    paths = ["content/posts/a", "content/posts/a/.hidden/x", "content/posts/a/deep/er/x"]
    site.write("lib/deep/x", "")
    expected = " ".join(str(site.root / path) for path in [*paths, "lib/deep/x"])
    first, second = printed(site, block(code) + block("", "exhibit own"))
    assert sorted(first.split()) == sorted(expected.split()) and second == str(site.root)


def test_a_helper_elsewhere_and_a_database_change_only_copies(site):
    site.write("lib/helper.py", "import os\nUP = os.path.join(os.path.dirname(__file__), '..')")
    site.write("lib/real.db", b"")
    code = f"""
        import sqlite3, sys
        sys.path.append("../../../lib")
        from helper import UP
        for name in "site.toml", "../above.txt":
            open(f"{{UP}}/{{name}}", "w")
        for name in f"{{UP}}/new.db", {str(site.root / "lib/real.db")!r}:
            print(sqlite3.connect(name).execute("create table t (x)").rowcount)
    """
    assert printed(site, block(code)) == ["-1\n-1"]


def test_the_mirror_does_not_show_in_what_python_prints(site):
    code = """
        import glob, logging, os, random, sys
        logging.basicConfig(level=logging.DEBUG, stream=sys.stdout)
        assert glob.glob("../../../static/**", recursive=True)
        [entry] = os.scandir("../../../static/img")
        print(entry.is_file(follow_symlinks=False), os.lstat(entry).st_size, entry.stat().st_size)
        os.chdir("..")
        print(entry.stat().st_size, random.Random().randint(1, 10**6))
    """
    assert printed(site, block(code)) == ["True 10 10\n10 29968"]  # as in every release


def test_a_write_to_the_real_site_is_refused_at_its_line(site):
    site.post(block(f"1\nopen({str(site.root / 'site.toml')!r}, 'w')"))
    said = site.errors()
    assert said.startswith("content/posts/a.md:7: error: ") and "give a relative path" in said


@pytest.mark.slow
def test_a_large_file_is_copied_and_passed_on(site, monkeypatch):
    site.write("content/posts/a/big.csv", b"1" * 23_000_000)
    body = block("open('big.csv', 'a').write('2')") + block("print(len(open('big.csv').read()))")
    assert printed(site, body) == ["23000001"]
    monkeypatch.setattr(limits, "WRITTEN_BYTES", 10**6)
    assert "wrote to big.csv is past the limit of 1 MB" in site.errors("--clean")


@posix_only
def test_another_language_may_write_anywhere_in_its_folder(site):
    need(shutil.which("bash"), "bash", "install it")
    (site.root / "content/posts/a/empty").mkdir()
    (site.root / "content/posts/a/link").symlink_to("../shared.csv")
    names = "index.md notes.md grid.orig .hidden/x deep/er/x empty/new link"
    code = f"for name in {names}; do echo x >>$name; done; cat link ../../../../above.txt"
    assert printed(site, block(code, "bash run")) == ["real shared.csvx\nreal above.txt"]
    code = "cp -r ../b mine; echo x >mine/data.csv; echo y >../shared.csv; cat ../shared.csv"
    assert printed(site, block(code, "bash run")) == ["y"]


@pytest.mark.parametrize("method", ["spawn", pytest.param("fork", marks=posix_only)])
@pytest.mark.slow
def test_a_pools_workers_write_to_copies_too(site, method):
    code = f"""
        import multiprocessing
        def write(n): open(f"../b/{{n}}.txt", "w"), open("../shared.csv", "a").write("x")
        if __name__ == "__main__":
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                pool.map(write, range(4))
            print(open("../shared.csv").read())
    """
    assert printed(site, block(code)) == ["real shared.csvxxxx"]
