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
    add_wheels(site / "cdn/pyodide", ["micropip"])  # the fence loads it before any run


def add_wheels(pyodide: Path, names: list[str]) -> None:
    """Pure packages of Pyodide's, and all that they need. Its npm package holds none."""
    lock_file = pyodide / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text("utf-8"))
    names = names.copy()
    for name in names:  # grows with what they need
        entry = lock["packages"][name]
        names += sorted({each.replace("_", "-") for each in entry["depends"]} - set(names))
        wheel = CACHE / entry["file_name"]
        if not wheel.exists():
            pip_download([f"{name}=={entry['version']}"], CACHE)
        shutil.copy(wheel, pyodide)
        entry["sha256"] = sha256(wheel.read_bytes()).hexdigest()
    lock_file.write_text(json.dumps(lock), "utf-8")


def pip_download(wanted: list[str], folder: Path) -> None:
    download = ["download", "--quiet", "--no-deps", "--ignore-requires-python", "--dest"]
    subprocess.run([sys.executable, "-m", "pip", *download, folder, *wanted], check=True)
