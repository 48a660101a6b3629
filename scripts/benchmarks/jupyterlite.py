"""A JupyterLite site that has all its files itself, on the Pyodide that kodizi uses."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.peer_files import CACHE, PYODIDE, add_wheels, pip_download

PACKAGES = ["jupyterlite-core==0.9.0", "jupyterlite-pyodide-kernel==0.9.0", "jupyter-server"]
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def build_jupyterlite(contents: Path, folder: Path) -> Path:
    """Returns the site, which has the notebooks in `contents`."""
    home = CACHE / "jupyterlite"
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (home / "comm").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
        pip_download(["comm==0.2.3"], home / "comm")  # the kernel would ask PyPI for it
    settings = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {
            KERNEL: {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
        },
    }
    shutil.copytree(home / "comm", folder / "pypi")
    (folder / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    build = ["build", "--no-sourcemaps", "--contents", str(contents), "--output-dir", "site"]
    command = [str(python), "-m", "jupyterlite_core", *build]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    shutil.copytree(PYODIDE, folder / "site/pyodide")
    add_wheels(folder / "site/pyodide", ["micropip", "ipython", "jedi"])
    return folder / "site"
