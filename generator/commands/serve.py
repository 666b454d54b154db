"""Preview the site on this machine. A save shows in the browser by itself, and so does an error.

The preview has drafts, future posts and unrevealed solutions, and never touches build/.

Example:
  puzzlesite serve --port 8080
"""

import signal
import tempfile
import threading
from pathlib import Path

from generator.commands._common import Parser, whole
from generator.commands._site import site_root, time
from generator.errors import InputError, report
from generator.options import Options
from generator.preview.server import Server
from generator.preview.watch import builds

PORTS = range(8000, 8020)


def main(argv: list[str]) -> None:
    parser = Parser("serve", __doc__)
    parser.add_argument("--port", metavar="N", type=whole(0, 65535), help="default: from 8000 up")
    parser.add_argument("--now", metavar="TIME", type=time, help="withhold what is due after this")
    args = parser.parse_args(argv)
    root = site_root(args)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the folder is removed
    with (
        tempfile.TemporaryDirectory(prefix="puzzlesite-preview-") as folder,
        _listen(args.port, Path(folder)) as server,
    ):
        options = Options(
            root, server.folder, server.url, drafts=True, now=args.now, early=not args.now
        )
        for count, (problems, changed) in enumerate(builds(options)):
            report(problems)
            errors = [problem for problem in dict.fromkeys(problems) if problem.severity == "error"]
            if changed or errors != server.errors:
                server.show(errors)
            if not count:
                threading.Thread(target=server.serve_forever, daemon=True).start()
                print(f"Previewing at {server.url} (Ctrl-C stops it)", flush=True)
            elif not errors:
                print("Rebuilt." if changed else "No page changed.", flush=True)


def _listen(port: int | None, folder: Path) -> Server:
    for candidate in PORTS if port is None else [port]:
        try:
            return Server(candidate, folder)
        except OSError as error:
            cause = f"cannot listen on port {candidate}: {error.strerror}"
    raise InputError(f"{cause}; choose another with --port")
