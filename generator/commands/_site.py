"""What the commands that work on a site share."""

import argparse
import atexit
import gc
import os
import sys
from pathlib import Path

from generator.commands._common import Parser
from generator.errors import InputError, report
from generator.options import Options, Report
from generator.paths import find_site


def site_root(args: argparse.Namespace) -> Path:
    if sys.getfilesystemencoding() != "utf-8" and os.environ.get("PYTHONUTF8") != "1":
        # File names become URLs, which must not depend on the locale. Start again without it.
        utf8 = {"PYTHONUTF8": "1", "PYTHONIOENCODING": sys.stdout.encoding}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | utf8)
    if root := find_site(args.site):
        return root
    raise InputError('there is no site.toml here or above; "puzzlesite new DIR" starts a site')


def time(text: str) -> str:
    from datetime import UTC

    from generator.content.dates import parse_time

    try:
        parse_time(text, UTC)
    except InputError as error:
        raise argparse.ArgumentTypeError(error.problems[0].message) from error
    return text


def build_parser(name: str, doc: str | None) -> Parser:
    parser = Parser(name, doc)
    parser.add_argument("--base-url", metavar="URL", help="where the site will be served")
    parser.add_argument("--offline", action="store_true", help="make links that work from disk")
    parser.add_argument("--drafts", action="store_true", help="include drafts")
    parser.add_argument("--now", metavar="TIME", type=time, help="build as of this date or time")
    parser.add_argument("--clean", action="store_true", help="ignore the cache")
    return parser


def run_build(args: argparse.Namespace, root: Path, output: Path | None) -> Report:
    from generator.build import build

    flags = (args.base_url, args.offline, args.drafts, args.now, args.clean)
    result = build(Options(root, output, *flags))
    atexit.register(gc.freeze)  # or Python would search every object once more as it exits
    report(result.problems)
    for note in result.notes:
        print(note)
    return result
