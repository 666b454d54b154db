"""The preview's web server: a built folder, with a reload script and any problems on each page."""

import mimetypes
import os
import re
import socketserver
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

import jinja2

from generator.cache.files import digest, digest_of
from generator.cache.manifest import MANIFEST, STAGING
from generator.content.urls import file_of
from generator.errors import Problem
from generator.paths import PACKAGE

HOST = "127.0.0.1"
VERSION_URL = "/.preview-version"
# In seconds. A browser has few connections for each host, so no question keeps one for long.
LONGEST_WAIT = 2
BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title></html>'
OVERLAY = jinja2.Template((PACKAGE / "preview/overlay.html").read_text("utf-8"), autoescape=True)
# Windows' registry may have other ideas of these, and a browser would then refuse the files.
KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


class View(NamedTuple):
    """What the server shows besides the folder."""

    problems: list[Problem]
    urls: dict[str, str]
    """The URL of each document that has a warning."""
    assets: str
    """What changes whenever a stylesheet, a script or a picture does."""
    sketches: dict[str, bytes]
    """Pages to serve in place of the folder's, by URL."""
    running: set[str]
    """The URLs of those whose code is being run."""


class Server(socketserver.ThreadingTCPServer):
    """Python's own HTTP servers look up their host's name, which can take 30 s on macOS."""

    daemon_threads = True
    # On Windows this would let a second preview take the same port.
    allow_reuse_address = os.name == "posix"
    request_queue_size = 64

    def __init__(self, port: int, folder: Path) -> None:
        super().__init__((HOST, port), Handler)
        self.folder = folder.resolve()
        self.url = f"http://{HOST}:{self.server_address[1]}/"
        self.view = View([], {}, "", {}, set())
        self._changed = threading.Condition()

    def show(self, view: View) -> None:
        """Each open page reloads, if this makes a difference to it."""
        with self._changed:
            self.view = view
            self._changed.notify_all()

    def locate(self, url: str) -> Path | None:
        """The file or folder for a URL, if there is one that may be served."""
        try:
            file = (self.folder / url.lstrip("/")).resolve()
            inside = file.exists() and file.is_relative_to(self.folder)
        except (OSError, ValueError):
            return None
        return file if inside and {MANIFEST, STAGING}.isdisjoint(file.parts) else None

    def page(self, url: str, view: View) -> tuple[HTTPStatus, bytes, str]:
        """The page for a URL, or else the one for what is missing, and the version of that."""
        file = self.locate(file_of(url))
        status = HTTPStatus.OK if file and file.is_file() else HTTPStatus.NOT_FOUND
        try:
            found = file if file and status == HTTPStatus.OK else self.folder / "404.html"
            content = view.sketches.get(url) or found.read_bytes()
        except OSError:
            content = BLANK
        shown = (digest(content), view.problems, view.assets, url in view.running)
        return status, content, digest_of(*shown)

    def version(self, url: str, seen: str) -> str:
        """A page's version. If the browser has `seen` that, wait a while for another."""
        with self._changed:
            self._changed.wait_for(lambda: self.page(url, self.view)[2] != seen, LONGEST_WAIT)
            return self.page(url, self.view)[2]

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser that leaves in mid-request is no news."""


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        # Another site could point its own name at this address, and read the drafts.
        if urlsplit(f"//{self.headers.get('Host', HOST)}").hostname not in (HOST, "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN)
        path, mark, query = self.path.partition("?")
        if path == VERSION_URL:
            asked = {name: values[0] for name, values in parse_qs(query).items()}
            version = self.server.version(asked.get("url", "/"), asked.get("seen", ""))
            return self.reply(HTTPStatus.OK, "text/plain", version.encode())
        url = unquote(path)
        file = self.server.locate(url)
        if file and file.is_dir() and not url.endswith("/"):
            return self.start(
                HTTPStatus.FOUND, 0, {"Location": f"/{path.strip('/')}/{mark}{query}"}
            )
        if file and file.is_file() and _kind_of(file) != "text/html":
            return self.send_file(file)
        return self.send_page(re.sub(r"/index\.html$", "/", url))

    do_HEAD = do_GET

    def send_page(self, url: str) -> None:
        view = self.server.view
        status, content, version = self.server.page(url, view)
        warnings = [problem for problem in view.problems if problem.severity == "warning"]
        own = [problem for problem in warnings if view.urls.get(problem.file) == url]
        overlay = OVERLAY.render(
            errors=[problem for problem in view.problems if problem.severity == "error"],
            warnings=[*dict.fromkeys(own + warnings)],
            own=own,
            is_running=url in view.running,
            url=url,
            version=version,
            version_url=VERSION_URL,
        ).encode(errors="replace")
        before, end, after = content.rpartition(b"</body>")
        self.reply(
            status, "text/html", before + overlay + end + after if end else content + overlay
        )

    def send_file(self, path: Path) -> None:
        """The file, or the part that is asked for, as a browser does to play a video."""
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            part, status = _part(self.headers.get("Range", ""), size), HTTPStatus.PARTIAL_CONTENT
            headers = {"Content-Type": _with_charset(_kind_of(path)), "Accept-Ranges": "bytes"}
            if part is None:
                part, status = range(size), HTTPStatus.OK
            elif part:
                headers["Content-Range"] = f"bytes {part[0]}-{part[-1]}/{size}"
            else:
                headers["Content-Range"] = f"bytes */{size}"
                status = HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
            self.start(status, len(part), headers)
            if part and self.command != "HEAD":
                self.connection.sendfile(file, part.start, len(part))

    def reply(self, status: HTTPStatus, kind: str, content: bytes) -> None:
        self.start(status, len(content), {"Content-Type": _with_charset(kind)})
        if self.command != "HEAD":
            self.wfile.write(content)

    def start(self, status: HTTPStatus, length: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(length))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _kind_of(file: Path) -> str:
    return KINDS.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"


def _with_charset(kind: str) -> str:
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def _part(header: str, size: int) -> range | None:
    """The bytes that a Range header asks for, or None if it is to be ignored.

    >>> _part("bytes=2-4", 10), _part("bytes=8-", 10), _part("bytes=-3", 10), _part("", 10)
    (range(2, 5), range(8, 10), range(7, 10), None)
    """
    asked = re.fullmatch(r"bytes=(?:(\d{1,20})-(\d{0,20})|-(\d{1,20}))", header.strip())
    if not asked:
        return None
    if asked[3]:
        return range(max(size - int(asked[3]), 0), size)
    return range(int(asked[1]), min(int(asked[2] or size) + 1, size))
