"""Makes `.venv` from the pinned requirements. Needs nothing but Python."""

import os
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)


class Environment:
    def __init__(self, name: str = ".venv") -> None:
        self.folder = ROOT / name
        self.programs = self.folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.programs / ("python.exe" if os.name == "nt" else "python")

    def prepare(self, requirements: str) -> None:
        """Installs only what has changed since the last time."""
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(f"kodizi needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
        if not self.python.exists():
            venv.create(self.folder, with_pip=True, clear=True, symlinks=os.name != "nt")
        pins = ROOT / "requirements" / f"{requirements}.txt"
        wanted = sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
        stamp = self.folder / f"kodizi-{requirements}.stamp"
        if stamp.exists() and stamp.read_text() == wanted:
            self.run("scripts/assets.py")
            return
        print(f"Installing into {self.folder.name}. This can take a few minutes.", flush=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
        self.run(*install, "--no-compile", "--requirement", str(pins))
        # On every core, unlike pip. Some packages hold files that are not meant to compile.
        self.status("-W", "ignore", "-m", "compileall", "-qq", "-j", "0", str(self.folder))
        self.run(*install, "--editable", ".")
        stamp.write_text(wanted)

    def status(self, *arguments: str) -> int:
        """Runs the environment's Python."""
        path = f"{self.programs}{os.pathsep}{os.environ.get('PATH', '')}"
        variables = {**os.environ, "PATH": path, "NO_MKDOCS_2_WARNING": "1"}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process compiles kodizi anew
        try:
            return subprocess.call([self.python, *arguments], cwd=ROOT, env=variables)
        except KeyboardInterrupt:
            sys.exit(130)

    def run(self, *arguments: str) -> None:
        if status := self.status(*arguments):
            sys.exit(status)
