"""Fetches a file that is no package, through the proxy and with the certificates that pip uses."""

import ast
import os
import ssl
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import certifi

WAIT_SECONDS = 20
SECTIONS = ("global", "download", ":env:")  # each overrides those before it


def fetch_as_pip_would(url: str) -> bytes:
    settings = _pips_settings()
    proxy = settings.get("proxy")
    opener = build_opener(
        ProxyHandler({"http": proxy, "https": proxy} if proxy else None),
        HTTPSHandler(context=_tls_context(url, settings)),
    )
    with opener.open(url, timeout=float(settings.get("timeout", WAIT_SECONDS))) as response:
        return bytes(response.read())


def _pips_settings() -> dict[str, str]:
    """From its files and its environment variables."""
    command = [sys.executable, "-X", "utf8", "-P", "-m", "pip", "config", "list"]
    listed = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace").stdout
    lines = [line.partition("=") for line in listed.splitlines()]
    return {
        name.removeprefix(f"{section}."): ast.literal_eval(value)
        for section in SECTIONS
        for name, _, value in lines
        if name.startswith(f"{section}.")
    }


def _tls_context(url: str, settings: dict[str, str]) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # pip takes the certificates of older proxies
    bundle = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    for name in filter(None, (certifi.where(), settings.get("cert"), bundle)):
        path = Path(name).expanduser()
        context.load_verify_locations(*((None, path) if path.is_dir() else (path, None)))
    if own := settings.get("client-cert"):
        context.load_cert_chain(Path(own).expanduser())
    address = urlsplit(url)
    if {address.hostname, address.netloc} & set(settings.get("trusted-host", "").split()):
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
