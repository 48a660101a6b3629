"""Gets wheels for the browser with pip, from pip's own index and from Pyodide's distribution."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from functools import cached_property
from html import escape
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import quote

from packaging.requirements import Requirement

from kodizi.run.packages.connection import fetch_as_pip_would
from kodizi.run.packages.target import PLATFORM, PYODIDE, PYTHON
from kodizi.run.packages.wheel import Wheel, follow

DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"


class DownloadError(Exception):
    """Holds what pip said."""


class Downloader:
    """Its wheels stay in `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._distribution = os.environ.get("KODIZI_PYODIDE_URL", DISTRIBUTION).rstrip("/")
        self._unreachable = ""

    def resolve(self, wanted: list[Requirement]) -> list[Wheel]:
        asked = list(wanted)
        while True:
            wheels = self._download(map(str, asked))
            # pip judges conditions by this machine, so it can miss a need or add one.
            needed, unmet = follow(wanted, {wheel.name: wheel for wheel in wheels})
            if not unmet:
                return needed
            if set(unmet) <= set(asked):
                raise DownloadError(f"pip gave nothing for {', '.join(map(str, unmet))}")
            asked += unmet

    def fetch(self, pins: Iterable[dict[str, str]]) -> list[Wheel]:
        lines = (f"{pin['name']}=={pin['version']} --hash=sha256:{pin['sha256']}" for pin in pins)
        return self._download(lines, "--no-deps", "--require-hashes")

    def _download(self, requirements: Iterable[str], *options: str) -> list[Wheel]:
        folder = Path(mkdtemp(dir=self._scratch))
        (folder / "wanted.txt").write_text("\n".join(requirements), "utf-8")
        command = [
            *(sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-input"),
            *("--disable-pip-version-check", "--only-binary=:all:"),  # nothing is built or run
            *("--python-version", PYTHON, "--implementation", "cp", "--platform", PLATFORM),
            *("--find-links", self._distribution_page.as_uri(), "--dest", str(folder)),
            *("--requirement", str(folder / "wanted.txt"), *options),
        ]
        pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if pip.returncode:
            raise DownloadError(pip.stderr + self._unreachable)
        return [Wheel(path) for path in folder.glob("*.whl")]

    @cached_property
    def _distribution_page(self) -> Path:
        """Pyodide's lock file as a page of links, whose hashes pip checks."""
        try:
            lock = fetch_as_pip_would(f"{self._distribution}/pyodide-lock.json")
            packages = json.loads(lock)["packages"].values()
        except (OSError, ValueError) as error:
            self._unreachable = f"Pyodide's distribution, {self._distribution}, failed: {error}"
            packages = []
        links = [
            f"{self._distribution}/{quote(package['file_name'])}#sha256={package['sha256']}"
            for package in packages
        ]
        page = self._scratch / "pyodide.html"
        anchors = "\n".join(f'<a href="{escape(link)}"></a>' for link in links)
        page.write_text(f"<!DOCTYPE html>\n{anchors}", "utf-8")
        return page
