"""The preview's web server: a built folder, with a reload script and any errors added to pages."""

import mimetypes
import time
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import jinja2

from generator.cache.manifest import MANIFEST, STAGING
from generator.errors import Problem
from generator.paths import PACKAGE

HOST = "127.0.0.1"
VERSION_URL = "/.preview-version"
BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>Preview</title></html>'
OVERLAY = jinja2.Template((PACKAGE / "preview/overlay.html").read_text("utf-8"), autoescape=True)


class Server(ThreadingHTTPServer):
    def __init__(self, port: int, folder: Path) -> None:
        super().__init__((HOST, port), Handler)
        self.folder = folder.resolve()
        self.url = f"http://{HOST}:{self.server_port}/"
        self.show([])

    def show(self, errors: list[Problem]) -> None:
        """Have open pages reload, with these errors over them."""
        version = str(time.time_ns())
        overlay = OVERLAY.render(errors=errors, version=version, version_url=VERSION_URL)
        self.overlay, self.version, self.errors = overlay.encode(), version, errors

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
            return self.reply(HTTPStatus.OK, "text/plain", self.server.version.encode())
        overlay = self.server.overlay  # before the page is read, so that no build is missed
        file, status = self.locate(unquote(path)), HTTPStatus.OK
        if file and file.is_dir():
            if not path.endswith("/"):
                return self.reply(HTTPStatus.FOUND, "", b"", f"/{path.strip('/')}/{mark}{query}")
            file /= "index.html"
        if not (file and file.is_file()):
            file, status = self.server.folder / "404.html", HTTPStatus.NOT_FOUND
        content = file.read_bytes() if file.exists() else BLANK
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        if kind == "text/html":
            before, end, after = content.rpartition(b"</body>")
            content = before + overlay + end + after if end else content + overlay
        return self.reply(status, kind, content)

    do_HEAD = do_GET

    def locate(self, path: str) -> Path | None:
        try:
            file = (self.server.folder / path.lstrip("/")).resolve()
            inside = file.exists() and file.is_relative_to(self.server.folder)
        except (OSError, ValueError):
            return None
        return file if inside and {MANIFEST, STAGING}.isdisjoint(file.parts) else None

    def reply(self, status: HTTPStatus, kind: str, content: bytes, location: str = "") -> None:
        self.send_response(status)
        if location:
            self.send_header("Location", location)
        else:
            self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass
