"""Time from a save until a preview server gives the new page."""

import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil

from benchmarks.timing import ENVIRONMENT, Run

PAGE, SOURCE = "/posts/post-0/", "content/posts/post-0.md"
LONGEST_SECONDS = 600


class Preview:
    def __init__(self, root: Path, process: psutil.Popen, port: int) -> None:
        self.root, self.process, self.port = root, process, port

    def trial(self) -> Run:
        word = f"Saved{time.time_ns()}"
        began = time.perf_counter()
        with (self.root / SOURCE).open("a") as post:
            post.write(f"\n{word}\n")
        self.wait_for(word, pause=0.002)
        seconds = time.perf_counter() - began
        self.settle()
        return Run(seconds, 0)

    def wait_for(self, text: str, pause: float) -> None:
        deadline = time.monotonic() + LONGEST_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionError):
                connection = HTTPConnection("127.0.0.1", self.port)
                connection.request("GET", PAGE)
                if text.encode() in connection.getresponse().read():
                    return
            time.sleep(pause)
        raise SystemExit(f"the preview of {self.root.name} never showed {text}")

    def settle(self) -> None:
        """Wait until it has finished all that it does after a save, or its peer would pay."""
        before = self._work()
        while True:
            time.sleep(0.5)
            if abs((now := self._work()) - before) < 0.2:
                return
            before = now

    def _work(self) -> float:
        seconds = 0.0
        for member in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:2])
        return seconds


@contextmanager
def serving(command: Sequence[str], root: Path) -> Iterator[Preview]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command, quiet = [*command, "--port", str(port)], subprocess.DEVNULL
    with psutil.Popen(command, cwd=root, env=ENVIRONMENT, stdout=quiet) as process:
        try:
            preview = Preview(root, process, port)
            preview.wait_for("<table", pause=0.2)
            preview.settle()
            yield preview
        finally:
            process.terminate()
