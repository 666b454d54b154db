"""Do what the manual's examples say, as a reader would.

`follow` takes fenced blocks, and fails on any that it doesn't know what to do with:

- A block whose lead-in ends in `PATH`: is saved there, or added there if it says "add this to".
- Any other Markdown is a post, or a gallery if it has `exhibit:` or `from:`. So is a bare exhibit.
- Any other TOML is settings.
- Each line of a shell is run, but for NOT_RUN. In a `console`, its output is compared too.
- `text` is the error that comes of "change `A` to `B`" in the file that was saved last.
"""

import contextlib
import json
import re
import shlex
import textwrap
import tomllib
from pathlib import Path
from typing import NamedTuple

from support import ROOT, Site, cli

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
FENCE = re.compile(r"(?ms)^( *)(`{3,}|~{3,})([^`\n]*)\n(.*?)^\1\2$")

NOT_RUN = {
    "installing": r"(python3|py) -m venv |\. \S+/activate|\S*pip install |npm pack |\S+ runtime ",
    "this repository's own build and tests": r"make (site|serve) |\.venv\\Scripts\\",
    "uploading": r"git |rsync |mkdir dist|cp \S+\.whl dist/",
    "a step of a GitHub workflow": r"- name: ",
}


class Block(NamedTuple):
    page: str
    line: int
    before: str
    """The text since the last block."""
    language: str
    body: str

    def __repr__(self):
        return f"{self.page}.md:{self.line}"

    @property
    def file(self):
        found = re.search(r"`((?:content|static|templates)/[^`]+)`:\s*\Z", self.before)
        return found and found[1]


def blocks_of(path):
    text, end = path.read_text("utf-8"), 0
    page = path.relative_to(ROOT).with_suffix("").as_posix().removeprefix("docs/")
    for found in FENCE.finditer(text):
        line = text.count("\n", 0, found.start()) + 1
        yield Block(page, line, text[end : found.start()], found[3], textwrap.dedent(found[4]))
        end = found.end()
    assert not re.search(r"(?m)^[ >]*(```|~~~)", FENCE.sub("", text)), f"a stray fence in {path}"


BLOCKS = [block for path in PAGES for block in blocks_of(path)]


def is_not_run(text):
    return any(re.match(start, text) for start in NOT_RUN.values())


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {as_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class Reader(Site):
    """Someone at a terminal. `root` is their current folder."""

    def __init__(self, root):
        self.root, self.saved = Path(root), None

    @property
    def output(self):
        return self.root / "build"

    def follow(self, blocks):
        for block in blocks:
            if line := re.search(r"delete the line `(.*?)`", block.before):
                self.saved.write_bytes(self.saved.read_bytes().replace(line[1].encode(), b""))
            if block.file:
                self.save(block)
            elif block.language == "markdown" or block.language.startswith("exhibit "):
                self.publish(block)
            elif block.language == "toml":
                self.configure(tomllib.loads(block.body))
            elif block.language in ("sh", "powershell"):
                for line in block.body.splitlines():
                    self.type(line)
            elif block.language == "console":
                for line, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", block.body):
                    assert self.type(line) == shown, block
            elif block.language == "text" and "change `" in block.before:
                self.slip(block)
            else:
                assert is_not_run(block.body), f"no test covers the example at {block}"

    def save(self, block):
        old = (self.root / block.file).read_bytes() if "add this to" in block.before else b""
        self.saved = self.write(block.file, old + block.body.encode())

    def publish(self, block):
        name, text = f"{block.page}-{block.line}", block.body
        if block.language != "markdown":
            text = f"```{block.language}\n{text}```\n"
        if re.match(r"(?s)---\n.*^(exhibit|from):", text, re.M):
            self.write(f"content/galleries/{name}.md", text)
        else:
            self.post(text, name)

    def configure(self, more):
        settings = tomllib.loads((self.root / "site.toml").read_text("utf-8"))
        for key, value in more.items():
            settings[key] = settings.get(key, {}) | value if isinstance(value, dict) else value
        self.write("site.toml", "".join(f"{k} = {as_toml(v)}\n" for k, v in settings.items()))

    def type(self, line):
        """Run a line that must succeed with no warning, and give its output."""
        if is_not_run(line):
            return None
        program, *args = shlex.split(line, comments=True)
        if program == "cd":
            self.root /= args[0]
            return ""
        assert program == "puzzlesite", f"no test covers `{line}`"
        args, target = (args[:-2], args[-1]) if ">" in args else (args, None)
        if args[0] == "serve":  # it never ends, so check the site that it would show
            args = ["check", "--drafts", *args[1:]]
        with contextlib.chdir(self.root):
            result = cli(*args, stdin="L\n" * 4)
        assert result.status == 0 and "warning" not in result.err, (line, result.err)
        if target:
            self.write(target, result.out)
        return result.out.replace("content\\posts\\", "content/posts/")

    def slip(self, block):
        right, wrong = re.search(r"change `(.*?)` to `(.*?)`", block.before).groups()
        text = self.saved.read_bytes()
        self.saved.write_bytes(text.replace(right.encode(), wrong.encode()))
        file = self.saved.relative_to(self.root).as_posix()
        with contextlib.chdir(self.root):
            result = cli("prove", file) if "prove" in block.before else cli("check", "--drafts")
        assert (result.status, result.err) == (1, block.body)
        self.saved.write_bytes(text)
