"""`mkdocs serve` shows a failure, stays up, and never keeps a stale page."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.request import ProxyHandler, build_opener

import pytest

from support.folder import block, exercise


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
            "course_code/veri.csv": "1,2\n" * 20_000,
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
        (pack,) = (folder.root / ".cache").rglob("data/*.zip")
        wait_for("veri.csv", f"assets/kodizi-course/{pack.name}")

        folder.write({"docs/index.md": first.format(2222, "düzeltildi")})
        assert "kz-term" not in wait_for("değer 2222", "son/")
        folder.write({"docs/sozluk.md": glossary.format("Pasta")})
        wait_for("kz-term", "son/")


def test_serve_follows_files_outside_its_folders_and_a_restored_code_folder(folder, tmp_path):
    folder.write({"veri/a.txt": "bir", "parca.txt": "ilk parça", "course_code/sabit.py": "N = 2"})
    program = 'import sabit\nprint(open("veri/a.txt").read(), "sabit", sabit.N)'
    folder.page(block(program) + '--8<-- "parca.txt"')
    with serving(folder) as wait_for:
        wait_for("bir sabit 2")
        folder.write({"veri/a.txt": "iki"})
        wait_for("iki sabit 2")
        (folder.root / "parca.txt").unlink()
        wait_for("cannot include")
        folder.write({"parca.txt": "yeni parça"})
        wait_for("yeni parça")
        (folder.root / "course_code").rename(tmp_path / "yedek")
        wait_for("ModuleNotFoundError")
        shutil.copytree(tmp_path / "yedek", folder.root / "course_code")
        wait_for("iki sabit 2")
        folder.write({"course_code/sabit.py": "N = 3"})
        wait_for("iki sabit 3")


def test_the_preview_shows_a_draft_but_keeps_it_out_of_other_pages(folder):
    folder.configure("draft_docs: a.md").write(
        {
            "docs/index.md": "# Ders\n\n/// progress\n///\n\n" + block("x = 7", 'session="s"'),
            "docs/a.md": block("yanit = 6 * x\nprint('yanıt', yanit)", 'session="s"')
            + exercise("final", "Gizli soru"),
            "docs/b.md": block("print('gördüğü', globals().get('yanit'))", 'session="s"'),
        }
    )
    with serving(folder) as wait_for:
        wait_for("yanıt 42", "a/")
        wait_for("gördüğü None", "b/")
        assert "Gizli soru" not in wait_for("kodizi-progress")


@pytest.mark.parametrize("options", [[], ["--dirty"]], ids=["plain", "dirty"])
def test_only_a_changed_page_is_converted_and_a_deleted_file_goes(folder, options):
    """Also fails if MkDocs stops calling a page's `render`, which the preview replaces."""
    hook = """
from markdown import Markdown

def on_startup(**_):
    convert = Markdown.convert

    def noted(md, text):
        with open("converted.txt", "a") as log:
            print(text[:3], file=log)
        return convert(md, text)

    Markdown.convert = noted
"""
    folder.configure("hooks: [hook.py]").write({"hook.py": hook, "docs/b.md": "# B"})
    folder.write({"docs/notlar.csv": "Ali,90", "course_code/notlar.csv": "Ali,90"})
    page = "# A\n\n{}\n\n" + block("print(1)", 'trace="on"')
    with serving(folder.page(page.format("ilk hâli")), *options) as wait_for:
        wait_for("ilk hâli")
        assert "notlar.csv" in wait_for("files", "kodizi-offline.json")
        folder.page(page.format("sonraki hâli"))
        archive = re.search(r"\w+\.zip\w*", wait_for("sonraki hâli"))[0]
        assert folder.read("converted.txt").split().count("B") == 1
        for name in ("docs/notlar.csv", "course_code/notlar.csv"):
            (folder.root / name).unlink()
        folder.page(page.format("son hâli"))
        wait_for("son hâli")
        listed = wait_for("files", "kodizi-offline.json")
        assert "notlar.csv" not in listed and archive not in listed
