"""Preview the site on this machine. A save shows in the browser by itself, and so does an error.

The preview has drafts, future posts and unrevealed solutions, and never touches build/.

Example:
  puzzlesite serve --port 8080
"""

import signal
import tempfile
import threading
from contextlib import ExitStack, closing
from pathlib import Path

from generator.commands._common import Parser, whole
from generator.commands._site import site_root, time
from generator.errors import InputError, has_errors, report
from generator.options import Options
from generator.preview.follow import Follower
from generator.preview.server import Server

PORTS = range(8000, 8020)


def main(argv: list[str]) -> None:
    parser = Parser("serve", __doc__)
    parser.add_argument("--port", metavar="N", type=whole(0, 65535), help="default: from 8000 up")
    parser.add_argument("--now", metavar="TIME", type=time, help="withhold what is due after this")
    args = parser.parse_args(argv)
    root = site_root(args)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is removed
    with (
        tempfile.TemporaryDirectory(
            prefix="puzzlesite-preview-", ignore_cleanup_errors=True
        ) as folder,
        _listen(args.port, Path(folder)) as server,
    ):
        options = Options(
            root, server.folder, server.url, drafts=True, now=args.now, early=not args.now
        )
        with closing(Follower(options, server).builds()) as builds, ExitStack() as stack:
            last = next(builds)
            report(last.problems)
            threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
            stack.callback(server.shutdown)  # On Windows, closing its socket would crash it.
            print(f"Previewing at {server.url} (Ctrl-C stops it)", flush=True)
            for built in builds:
                report(built.problems)
                if not has_errors(built.problems):
                    is_news = built.changed or has_errors(last.problems)
                    print("Rebuilt." if is_news else "No page changed.", flush=True)
                last = built


def _listen(port: int | None, folder: Path) -> Server:
    for candidate in PORTS if port is None else [port]:
        try:
            return Server(candidate, folder)
        except OSError as error:
            cause = f"cannot listen on port {candidate}: {error.strerror}"
    raise InputError(f"{cause}; choose another with --port")
