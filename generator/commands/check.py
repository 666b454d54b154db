"""Verify everything that `build` does, and write no page.

Example:
  puzzlesite check --drafts
"""

from generator.commands._site import build_parser, run_build, site_root


def main(argv: list[str]) -> None:
    args = build_parser("check", __doc__).parse_args(argv)
    result = run_build(args, site_root(args), None)
    print(f"{result.pages:,} pages checked, and nothing stops a build.")
