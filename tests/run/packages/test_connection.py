"""Pyodide's lock file is fetched with pip's own settings."""

import os
import ssl
import subprocess
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from kodizi.run.packages.connection import fetch_as_pip_would


class Echo(BaseHTTPRequestHandler):
    """A proxy is asked for a whole address, and a server for a path."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", len(self.path))
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def pip_conf(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("PIP_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(path := tmp_path / "pip.conf"))
    return path


def test_its_proxy_is_used(pip_conf):
    with serving() as server, serving() as proxy:
        url = f"http://{server}/pyodide-lock.json"
        assert fetch_as_pip_would(url) == b"/pyodide-lock.json"
        pip_conf.write_text(f"[global]\nproxy = http://{proxy}")
        assert fetch_as_pip_would(url) == url.encode()


def test_its_certificate_and_trusted_hosts_are_used(pip_conf, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=a -addext".split()  # noqa: SIM905
    command += ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(tls) as server:
        with pytest.raises(OSError, match="CERTIFICATE_VERIFY_FAILED"):
            fetch_as_pip_would(f"https://{server}/a")
        for name, value in [("PIP_CERT", certificate), ("PIP_TRUSTED_HOST", server)]:
            with monkeypatch.context() as patch:
                patch.setenv(name, str(value))
                assert fetch_as_pip_would(f"https://{server}/a") == b"/a"
