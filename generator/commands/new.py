"""Start a small site that builds as it is, with a workflow that publishes it on GitHub Pages.

Example:
  puzzlesite new blog && cd blog && puzzlesite build
"""

from pathlib import Path

from generator.commands._common import Parser, in_folder
from generator.errors import InputError
from generator.paths import PACKAGE

STARTER = PACKAGE / "starter"


def main(argv: list[str]) -> None:
    parser = Parser("new", __doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    folder: Path = parser.parse_args(argv).folder
    if folder.exists() and (folder.is_file() or any(p.name[0] != "." for p in folder.iterdir())):
        raise InputError(f"{folder} exists and is not an empty folder; choose another")
    for source in sorted(path for path in STARTER.rglob("*") if path.is_file()):
        # Stored without their dots, or they would act on the generator's own repository.
        target = folder / source.relative_to(STARTER).as_posix().replace("dot-", ".")
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
    print(f"Made a site in {folder}. Next: {in_folder(folder, 'puzzlesite serve')}")
