"""Puts what markdown-exec's `pyodide` fence loads from CDNs into the peer's own site."""

import json
import os
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

from environment import ROOT

from benchmarks.course import command

CACHE = ROOT / ".cache" / "benchmark"
PYODIDE = ROOT / "web" / "node_modules" / "pyodide"
# The versions that the fence asks for. Pyodide is the one that kodizi uses.
NPM = {"ace-builds": "1.16.0", "@highlightjs/cdn-assets": "11.7.0", "highlightjs-themes": "1.0.0"}
FOLDERS = {
    "/ace/1.16.0/": CACHE / "node_modules/ace-builds/src-min-noconflict",
    "/highlight.js/11.7.0/": CACHE / "node_modules/@highlightjs/cdn-assets",
    "/highlightjs-themes@1.0.0/": CACHE / "node_modules/highlightjs-themes",
    "/full/": PYODIDE,
}


def localise(site: Path) -> None:
    """Rewrites the addresses in the site's front page."""
    CACHE.mkdir(parents=True, exist_ok=True)
    (CACHE / "package.json").write_text(json.dumps({"dependencies": NPM}))
    variables = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", **os.environ}
    subprocess.run(command("deno", "install", "--quiet"), cwd=CACHE, env=variables, check=True)
    page = site / "index.html"
    html = page.read_text("utf-8")
    for ending, folder in FOLDERS.items():
        shutil.copytree(folder, site / "cdn" / folder.name)
        html, count = re.subn(rf'https://[^"]*{re.escape(ending)}', f"cdn/{folder.name}/", html)
        if not count:
            raise RuntimeError(f"The peer no longer loads {ending}. Update {Path(__file__).name}.")
    page.write_text(html, "utf-8")
    for sheet in (site / "cdn/highlightjs-themes").glob("tomorrow*.css"):
        sheet.rename(sheet.with_suffix(".min.css"))  # the CDN makes these names up on request
    _add_micropip(site / "cdn/pyodide")


def _add_micropip(pyodide: Path) -> None:
    """The fence loads it before any run, and Pyodide's npm package does not hold it."""
    lock_file = pyodide / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text("utf-8"))
    entry = lock["packages"]["micropip"]
    wheel = CACHE / entry["file_name"]
    if not wheel.exists():
        download = ["download", "--quiet", "--no-deps", "--ignore-requires-python", "--dest"]
        wanted = f"micropip=={entry['version']}"
        subprocess.run([sys.executable, "-m", "pip", *download, CACHE, wanted], check=True)
    shutil.copy(wheel, pyodide)
    entry["sha256"] = sha256(wheel.read_bytes()).hexdigest()
    lock_file.write_text(json.dumps(lock), "utf-8")
