"""Serves a site on loopback as GitHub Pages does: under a sub-path, gzipped, cached ten minutes."""

import gzip
import mimetypes
import re
import time
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import unquote, urlsplit

SUB_PATH = "/hoca/ders/"
TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
COMPRESSED = re.compile("text/|javascript|json|xml|wasm|octet-stream")
PIECE = 16 * 1024


@lru_cache(maxsize=512)
def _gzip(data):
    return gzip.compress(data, 6)


class Link:
    """A line of limited speed that all connections share, a worker's too."""

    def __init__(self, bits_per_second):
        self._rate, self._free_at, self._lock = bits_per_second / 8, 0, Lock()

    def send(self, data, write):
        for start in range(0, len(data), PIECE):
            piece = data[start : start + PIECE]
            with self._lock:
                # Within a response, time lost by waking late is made up, so the rate holds.
                begin = self._free_at if start else max(self._free_at, time.monotonic())
                arrival = self._free_at = begin + len(piece) / self._rate
            time.sleep(max(0, arrival - time.monotonic()))
            write(piece)


class SiteServer(ThreadingHTTPServer):
    """`requests` lists each path that was asked for, with the bytes that were sent."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, site, port=0, bits_per_second=None):
        super().__init__(("127.0.0.1", port), Handler)
        self.site, self.requests, self.is_stopped = Path(site), [], False
        self.link = bits_per_second and Link(bits_per_second)
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def compress_ahead(self):
        """As a host has done long before a visit. Only large files take any time."""
        for path in self.site.rglob("*"):
            if path.is_file() and path.stat().st_size > 200_000:
                _gzip(path.read_bytes())

    def stop(self):
        self.is_stopped = True
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A page that closes drops its connections."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.server.is_stopped:  # a connection that was kept alive
            self.close_connection = True
            return None
        address = unquote(urlsplit(self.path).path)
        name = address.removeprefix(SUB_PATH)
        path = self.server.site / name
        if not address.startswith(SUB_PATH) or ".." in Path(name).parts or name.startswith("/"):
            return self._send(404)
        if path.is_dir() and not address.endswith("/"):
            return self._send(301, Location=urlsplit(self.path).path + "/")
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            return self._send(404)
        data = path.read_bytes()
        if path.name == "sitemap.xml":
            data = self._at_this_address(data)
        kind = TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers = {"Cache-Control": "max-age=600", "ETag": f'"{sha256(data).hexdigest()[:16]}"'}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send(304, **headers)
        if COMPRESSED.search(kind) and "gzip" in self.headers.get("Accept-Encoding", ""):
            data, headers["Content-Encoding"] = _gzip(data), "gzip"
        return self._send(200, data, **headers, **{"Content-Type": kind})

    def _at_this_address(self, sitemap):
        """Instant navigation follows only addresses in the sitemap, and the port varies."""
        addresses = re.findall(rb"<loc>(.*?)</loc>", sitemap)
        root = min(addresses, key=len, default=b"<none>")
        return sitemap.replace(root, self.server.url.encode())

    def _send(self, status, data=b"", **headers):
        self.server.requests.append((self.path.removeprefix(SUB_PATH), len(data)))
        self.send_response(status)
        for name, value in {**headers, "Content-Length": len(data)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(OSError):
            if self.server.link:
                self.server.link.send(data, self.wfile.write)
            else:
                self.wfile.write(data)

    def log_message(self, *_):
        pass
