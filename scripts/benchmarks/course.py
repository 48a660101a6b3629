"""A course in a scratch folder, and the timing of commands in it."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from uuid import uuid4

import psutil

LONGEST_SECONDS = 900
BUILD = ("mkdocs", "build", "--strict")
OURS = """
site_name: Ders
site_url: http://127.0.0.1:8000/
theme: {name: kodizi, language: tr}
markdown_extensions: [kodizi]
plugins: [search, kodizi]
"""
PEER = """
site_name: Ders
site_url: http://127.0.0.1:8000/
theme: {name: material, language: tr, font: false}
markdown_extensions: [admonition, attr_list, tables, pymdownx.highlight, pymdownx.superfences]
plugins: [search, markdown-exec]
"""


def command(program: str, *arguments: str) -> list[str]:
    path = shutil.which(program, path=Path(sys.executable).parent)
    return [path or program, *arguments]


class Course:
    def __init__(self, parent: Path, files: Mapping[str, str]) -> None:
        self.root = Path(mkdtemp(dir=parent))
        self.site = self.root / "site"
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, "utf-8")

    def time(self, *arguments: str) -> float:
        start = time.perf_counter()
        done = subprocess.run(
            command(*arguments), cwd=self.root, capture_output=True, timeout=LONGEST_SECONDS
        )
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise RuntimeError(f"`{' '.join(arguments)}` failed:\n{said[-3000:]}")
        return time.perf_counter() - start

    def clear(self) -> None:
        for folder in (self.root / ".cache", self.site):
            if folder.exists():
                shutil.rmtree(folder)

    def build(self) -> float:
        return self.time(*BUILD)

    def build_cold(self) -> float:
        self.clear()
        return self.build()

    def processor_seconds_cold(self) -> float:
        """Of all the build's processes, each of which is waited for by the one that started it."""
        self.clear()
        before = os.times()
        self.build()
        after = os.times()
        return sum(after[2:4]) - sum(before[2:4])

    def megabytes(self, folder: str) -> float:
        files = (path for path in (self.root / folder).rglob("*") if path.is_file())
        return sum(path.stat().st_size for path in files) / 1e6

    def edit_prose(self, page: str = "index.md") -> str:
        """Adds a new word to the page, and returns it."""
        word = f"ek{uuid4().hex}"
        with (self.root / "docs" / page).open("a", encoding="utf-8") as file:
            file.write(f"\n{word}\n")
        return word

    def rebuild(self, page: str = "index.md") -> float:
        self.edit_prose(page)
        return self.build()

    def peak_megabytes(self, *arguments: str) -> float:
        """Of a cold run's processes together. A page that they share counts once for each."""
        self.clear()
        peak, deadline = 0, time.monotonic() + LONGEST_SECONDS
        arguments = arguments or (*BUILD, "--quiet")
        with psutil.Popen(command(*arguments), cwd=self.root, stdout=subprocess.DEVNULL) as build:
            while build.poll() is None and time.monotonic() < deadline:
                with suppress(psutil.NoSuchProcess):
                    family = [build, *build.children(recursive=True)]
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                time.sleep(0.05)
            if build.poll() is None:
                build.kill()
        if build.returncode:
            raise RuntimeError("The run whose memory was measured failed.")
        return peak / 1e6
