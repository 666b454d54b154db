"""Install Python for the browser, which the Run button needs, in your cache folder.

A build does this by itself if it can run npm. Otherwise, run "npm pack {package}" on
any machine, and name the file that it gives. With no file, this command tries npm now.

Example:
  puzzlesite runtime {archive}
"""

from pathlib import Path

from generator.commands._common import Parser
from generator.playground import runtime


def main(argv: list[str]) -> None:
    doc = (__doc__ or "").format(package=runtime.PACKAGE, archive=runtime.ARCHIVE)
    parser = Parser("runtime", doc)
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help="a copy fetched by hand")
    if file := parser.parse_args(argv).file:
        runtime.install(file)
    else:
        runtime.fetch()
    print(f"Installed Pyodide {runtime.VERSION} as {runtime.location()}")
