"""Input past each stated limit is refused by name, under caps on memory and processor time."""

import resource

import pytest

from generator import limits

from support import spawn

BOMB = "".join(f"\n  k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]" for n in range(12))
HEAD = "---\ntitle: A\ndate: 2024-01-01\n"
POSTS = {
    "big source": (HEAD + "---\n" + "x" * 10_000_001, "10 MB"),
    "yaml aliases": (f"{HEAD}extra:\n  k0: &k0 [x]{BOMB}\n---", "200,000 values"),
    "deep yaml": (f"{HEAD}extra: {'[' * 100_000}\n---", "100 deep"),
    "deep toml": (f"+++\nextra = {'[' * 100_000}\n+++", "100 deep"),
}
BODIES = {
    "deep quote": ("> " * 50_000 + "x", "100 deep"),
    "deep list": ("".join(f"{'  ' * n}- x\n" for n in range(150)), "100 deep"),
    "deep hints": ("::: hint\n" * 5_000, "100 deep"),
    "deep brackets": ("[" * 50_000, "100 deep"),
    "deep maths": ("$" + "{" * 50_000 + "x$", "100 deep"),
    "deep roots": ("$" + "\\sqrt " * 50_000 + "x$", "100 deep"),
    "growing macro": ("$\\def\\a#1{\\a{#1#1}}\\a x$", "100,000 symbols"),
    "deep parameter": (f"```exhibit coins\nrow = {'[' * 200}{']' * 200}\n```", "100 deep"),
    "big table": ("```exhibit dice\nmax = 8\nrolls = 30\n```", "20,000"),
    "big window": ("```exhibit dyck\nn = 30\nlimit = 20001\n```", "20,000"),
    "endless exhibit": ("```exhibit endless\n```", "20,000"),
    "endless lines": ("```python run\nwhile True: print(1)\n```", "2,000 lines"),
    "endless line": ("```python run\nwhile True: print(end='x' * 999)\n```", "10 MB"),
    "endless transcript": ("```transcript\n$ puzzlesite nondecreasing\n```", "2,000 lines"),
    "long transcript": ("```transcript\n" + "$ puzzlesite dyck 8\n" * 2 + "```", "2,000 lines"),
}
POSTS |= {name: (f"{HEAD}---\n{body}", limit) for name, (body, limit) in BODIES.items()}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def refusal(site):
    done = spawn("build", cwd=site.root, preexec_fn=cap)
    assert done.returncode == 1 and not site.output.exists()
    return done.stderr.decode()


@pytest.mark.parametrize("name", POSTS)
@pytest.mark.slow
def test_a_post_past_a_limit(site, name):
    text, limit = POSTS[name]
    site.write("content/posts/a.md", text.encode())
    endless = "import itertools\ndef exhibit(): return {'all': itertools.count()}"
    site.write("content/exhibits/endless.py", endless)
    said = refusal(site)
    assert said.startswith("content/posts/a.md:") and limit in said.split("\n")[0]


@pytest.mark.parametrize(
    "each", ["{max: [1..5001]}", "{max: [1..999], sides: [2..999]}", f"{{max: [1..{10**30}]}}"]
)
@pytest.mark.slow
def test_a_gallery_past_the_limit(site, each):
    site.write("content/galleries/g.md", f"---\ntitle: G\nexhibit: dice\neach: {each}\n---")
    assert "g.md:4: error: the gallery is past the limit of 5,000 pages" in refusal(site)


@pytest.mark.parametrize(
    "body", ["```python run\nwhile True: pass\n```", "```transcript\n$ puzzlesite run slow\n```"]
)
@pytest.mark.slow
def test_code_past_the_time_limit(site, monkeypatch, body):
    monkeypatch.setattr(limits, "SECONDS", 1)
    site.write("content/exhibits/slow.py", "while True: pass")
    site.post(body)
    assert "past the limit of 1 second" in site.errors()


def test_input_just_inside_the_limits_builds(site):
    prose = site.render("> " * 100 + "x\n\n```python run\nprint('x\\n' * 2000, end='')\n```")
    assert len(prose.select("blockquote")) == 100
    assert prose.select_one(".output").text.count("\n") == 2000


@pytest.mark.parametrize(
    ("piece", "status"),
    [
        ("[a](https://example.org/N) ", 0),
        ("[a](gone-N)\n", 1),
        ("[a](#N)\n\n", 1),
        ("[a](x ", 0),
        ("<div>", 0),
        ("$N^2$ \\( <!-- \\begin{align} *(", 0),
    ],
)
@pytest.mark.slow
def test_a_post_with_thousands_of_something_stays_within_the_caps(site, piece, status):
    site.post("Many " + "".join(piece.replace("N", str(number)) for number in range(5000)))
    done = spawn("build", cwd=site.root, preexec_fn=cap)
    assert done.returncode == status
    assert done.stderr.count(b"error: dead link") == 5000 * status
