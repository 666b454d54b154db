"""Time cold builds of this repository's blog, beside a release: python -m benchmarks.own_blog

`make bench` installs that release, with the blog that it had, under .venv/.
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.commands import Result, report
from benchmarks.timing import PUZZLESITE, Run, interleaved, run

ROOT = Path(__file__).parent.parent
RELEASE = ROOT / ".venv/release/source"
PROGRAMS = {ROOT: PUZZLESITE, RELEASE: str(RELEASE.parent / "bin/puzzlesite")}
THEN = "The release, on its blog"
# Whose code, whose blog, and the most that it may take as a share of the release's time.
BUILDS = {
    THEN: (RELEASE, RELEASE, None),
    "Today's code, on that blog": (ROOT, RELEASE, 0.8),
    "Today's code, on today's blog": (ROOT, ROOT, 1.25),
}


def cold(program: str, root: Path) -> Run:
    for name in ("build", ".cache"):
        shutil.rmtree(root / name, ignore_errors=True)
    return run([program, "build"], root)


def copy(code: Path, blog: Path, root: Path) -> None:
    """The site as `make site` finds it in a checkout, where the theme is the site's own."""
    for folder in (blog / "content", code / "templates", code / "static"):
        shutil.copytree(folder, root / folder.name)
    shutil.copy(blog / "site.toml", root)


def builds(rounds: int) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder:
        roots = {name: Path(folder, str(number)) for number, name in enumerate(BUILDS)}
        trials = {}
        for name, (code, blog, _) in BUILDS.items():
            copy(code, blog, roots[name])
            trials[name] = partial(cold, PROGRAMS[code], roots[name])
        runs = interleaved(trials, rounds)
        for name, (*_, most) in BUILDS.items():
            pages = len(list(roots[name].glob("build/**/*.html")))
            measured = f"{runs[name].seconds:.2f} s for {pages} pages"
            if most:
                share = runs[name].seconds / runs[THEN].seconds
                measured += f", {share:.2f} of the release's"
                yield Result(name, measured, f"at most {most}", share <= most)
            else:
                yield Result(name, measured)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    if not Path(PROGRAMS[RELEASE]).exists():
        print("Skipping the blog: run `make .venv/release/bin/puzzlesite` in a full clone.")
        return 0
    return report(partial(builds, rounds))


if __name__ == "__main__":
    raise SystemExit(main())
