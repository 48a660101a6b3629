"""`mkdocs serve` shows a failure, stays up, and never keeps a stale page."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

import pytest


@contextmanager
def serving(folder, *options):
    """Gives a function that waits until an address holds a text."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = f"127.0.0.1:{spare.getsockname()[1]}"

    def wait_for(text, path=""):
        deadline, page = time.monotonic() + 90, ""
        while text not in page:
            assert time.monotonic() < deadline, page
            assert server.poll() is None
            time.sleep(0.1)
            with suppress(OSError):
                reply = build_opener(ProxyHandler({})).open(f"http://{address}/{path}")
                page = reply.read().decode(errors="replace")
        return page

    command = [sys.executable, "-m", "mkdocs", "serve", "-q", "-a", address, *options]
    with subprocess.Popen(command, cwd=folder.root) as server:
        try:
            yield wait_for
        finally:
            server.terminate()


@pytest.mark.parametrize("options", [[], ["--dirty"]], ids=["plain", "dirty"])
def test_serve_shows_an_error_and_rebuilds_when_the_code_is_fixed(folder, options):
    folder.write({"course_code/a.py": "import b\nprint(b.X)", "course_code/b.py": "X = 1 / 0"})
    folder.page('```python exec="on" trace="on" file="a.py"\n```')
    with serving(folder, *options) as wait_for:
        assert "docs/index.md:1: course_code/a.py:1" in wait_for("ZeroDivisionError")
        folder.write({"course_code/b.py": "X = 6 * 7007"})
        assert "ZeroDivisionError" not in wait_for("42042")
        folder.write({"course_code/b.py": "X = yok"})
        wait_for("NameError")


def test_an_untouched_page_stays_whole_and_follows_what_it_depends_on(folder):
    first = '# Giriş\n\n```python exec="on" session="s"\nx = {}\n```\n{}'
    glossary = "---\nglossary: true\n---\n\n# Sözlük\n\n{}\n:   Tanım.\n"
    folder.write(
        {
            "docs/index.md": first.format(1111, "ilk"),
            "docs/sozluk.md": glossary.format("Eşik"),
            "docs/son.md": '# Son sayfa\n\n## Alt\n\nPasta.\n\n```python exec="on" session="s"\n'
            'print("değer", x)\n```\n\n```python exec="on" trace="on"\nprint(1)\n```\n',
        }
    )

    def without_epoch(page):
        return re.sub(r"livereload\(\d+, \d+\)", "", page)

    with serving(folder) as wait_for:
        before = wait_for("değer 1111", "son/")
        folder.write({"docs/index.md": first.format(1111, "düzeltildi")})
        wait_for("düzeltildi")
        assert without_epoch(wait_for("değer 1111", "son/")) == without_epoch(before)
        wait_for("course_code/", "assets/kodizi-course/" + re.search(r"\w+\.zip", before)[0])

        folder.write({"docs/index.md": first.format(2222, "düzeltildi")})
        assert "kz-term" not in wait_for("değer 2222", "son/")
        folder.write({"docs/sozluk.md": glossary.format("Pasta")})
        wait_for("kz-term", "son/")
