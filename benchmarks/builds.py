"""Time builds and previews by puzzlesite, Hugo and Pelican: python -m benchmarks.builds

It takes the Hugo that the variable HUGO names, or else the one on the PATH.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import psutil

from benchmarks import blog
from benchmarks.preview import serving
from benchmarks.timing import ENVIRONMENT, PUZZLESITE, Run, interleaved, run

HUGO = os.environ.get("HUGO", "hugo")
PELICAN = Path(sys.prefix, "pelican/bin/pelican")
COMMANDS = {
    "puzzlesite": [PUZZLESITE, "build"],
    blog.RICH: [PUZZLESITE, "build"],
    "Hugo": [HUGO, "--quiet"],
    "Pelican": [str(PELICAN) if PELICAN.exists() else "pelican", "--quiet"],
}
PREVIEWS = {
    "puzzlesite": [PUZZLESITE, "serve"],
    blog.RICH: [PUZZLESITE, "serve"],
    "Hugo": [HUGO, "server"],
}
OTHERS = {"rich": blog.RICH, "hugo": "Hugo", "pelican": "Pelican"}
CASES = ("Cold", "No change", "One post edited")
# The most that our time may be, as a share of a peer's.
REQUIRED = {
    ("Cold", "Hugo"): 1,
    ("No change", "Hugo"): 1 / 50,
    ("One post edited", "Hugo"): 1 / 15,
    ("Peak memory", "Hugo"): 1,
    ("Save to page", "Hugo"): 0.2,
}


class Blog:
    def __init__(self, generator: str, root: Path, posts: int) -> None:
        self.generator, self.root, self.posts = generator, root, posts
        self.edit = ""
        blog.write(generator, root, posts)

    def clear(self) -> None:
        for name in ("build", ".cache", "resources"):
            shutil.rmtree(self.root / name, ignore_errors=True)

    def trial(self, case: str) -> Run:
        if case == "Cold":
            self.clear()
        elif case == "One post edited":
            self.edit = f"Edit{time.time_ns()}"
            with (self.root / "content/posts/post-0.md").open("a") as post:
                post.write(f"\n{self.edit}\n")
        result = run(COMMANDS[self.generator], self.root)
        blog.verify(self.generator, self.root, self.posts, self.edit)
        return result

    def peak_megabytes(self) -> float:
        """Of a cold build, summed over its processes. Sampling costs time, so this is not timed."""
        self.clear()
        command, quiet = COMMANDS[self.generator], subprocess.DEVNULL
        process = psutil.Popen(command, cwd=self.root, env=ENVIRONMENT, stdout=quiet)
        peak = 0
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.01)
        return peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--beside",
        nargs="*",
        choices=OTHERS,
        default=list(OTHERS),
        help="what to time beside our plain blog: all of these, unless you name some or none",
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        blogs = {}
        for name in ("puzzlesite", *map(OTHERS.__getitem__, args.beside)):
            if shutil.which(program := COMMANDS[name][0]):
                blogs[name] = Blog(name, Path(folder, name), args.posts)
            else:
                print(f"Skipping {name}: there is no {program} on PATH.")
        if "Hugo" in blogs:
            print(subprocess.check_output([HUGO, "version"], text=True).strip())
        print(f"{args.posts:,} posts; the median of {args.rounds} rounds.")
        for case in CASES:
            trials = {name: partial(site.trial, case) for name, site in blogs.items()}
            seconds = {name: r.seconds for name, r in interleaved(trials, args.rounds).items()}
            _print(case, seconds, "s")
        _print("Peak memory", {name: site.peak_megabytes() for name, site in blogs.items()}, "MB")
        with ExitStack() as servers:
            saves = {
                name: servers.enter_context(serving(PREVIEWS[name], site.root)).trial
                for name, site in blogs.items()
                if name in PREVIEWS
            }
            runs = interleaved(saves, 2 * args.rounds + 1)
            _print("Save to page", {name: r.seconds for name, r in runs.items()}, "s")


def _print(case: str, figures: dict[str, float], unit: str) -> None:
    print(f"\n{case}")
    for name, figure in figures.items():
        line, ratio = f"  {name:<19}{figure:8.3f} {unit}", figures["puzzlesite"] / figure
        if name == blog.RICH:
            line += f"   {1 / ratio:.2f} times the plain blog's"
        elif name != "puzzlesite":
            line += f"   ours is {ratio:.3f} of it" + (
                f" (1/{1 / ratio:.0f})" if ratio < 0.3 else ""
            )
        if most := REQUIRED.get((case, name)):
            line += f"; at most {most:.3f} is required: {'met' if ratio <= most else 'MISSED'}"
        print(line, flush=True)


if __name__ == "__main__":
    main()
