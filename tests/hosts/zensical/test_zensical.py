"""The same course under Zensical: the same pages, the same failures and nothing stale."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import contextmanager, suppress
from html import unescape
from urllib.request import urlopen

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import kodizi
from kodizi.run.runner import usable_cores
from support.folder import Folder

TRACE = '```python exec="on" trace="on"\nprint("iz")\n```\n'
READS_CODE = """\
```python exec="on"
import os, ayar
texts = [name for name in os.listdir("course_code") if name.endswith(".txt")]
print("değer", ayar.DEGER, *texts, "son")
```
"""
FAILS = '# Hata\n\n```python exec="on"\n1 / 0\n```\n'


def sets(value):
    return f'# A\n\n```python exec="on" session="s"\nx = {value}\n```\n'


@pytest.fixture
def course(tmp_path):
    return Folder(tmp_path / "Güz dönemi ışık").write(
        {
            "course_code/ayar.py": "DEGER = 1\n",
            "docs/index.md": f"# Ders\n\n{READS_CODE}\n{TRACE}",
            "docs/a.md": sets(10),
            "docs/b.md": '# B\n\n```python exec="on" session="s"\nprint("x", x, "oldu")\n```\n',
        }
    )


def build(course, *options, page="index.html"):
    built = course.command("zensical", "build", "--strict", *options)
    assert built.returncode == 0, built.stdout
    return (course.root / "site" / page).read_text("utf-8")


def site_data(html):
    return json.loads(unescape(re.search(r'data-kodizi-site="([^"]*)"', html)[1]))


def shipped_code(course, html):
    archive = course.root / "site/assets/kodizi-course" / site_data(html)["files"]
    with zipfile.ZipFile(archive) as files:
        return {name.removeprefix("course_code/") for name in files.namelist()} - {""}


def test_a_failure_gives_the_plain_report_every_time_and_no_page(course):
    build(course)
    course.write({"docs/c.md": FAILS, "docs/d.md": "# D\n\n$\\frac{1}$\n"})
    for _ in range(2):
        built = course.command("zensical", "build")
        assert built.returncode == 1
        assert "kodizi found 2 problems" in built.stdout
        assert "docs/c.md:4: ZeroDivisionError" in built.stdout
        assert "docs/d.md:3: " in built.stdout
        assert "site-packages" not in built.stdout
        assert not (course.root / "site/c/index.html").exists()


def test_a_failure_counts_when_a_page_never_reaches_markdown(course):
    course.write({"docs/c.md": FAILS, "docs/empty.md": ""})
    built = course.command("zensical", "build")
    assert built.returncode == 1
    assert "docs/c.md:4: ZeroDivisionError" in built.stdout


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"docs/c.md": "# Işık\n".encode("cp1254")}, "docs/c.md:1: the file is not UTF-8"),
        ({"course_code/ayar.py": "DEGER = 1 / 0\n"}, "ZeroDivisionError"),
    ],
)
def test_a_spoilt_file_fails_a_course_that_built_before(course, files, message):
    build(course)
    built = course.write(files).command("zensical", "build")
    assert built.returncode == 1
    assert message in built.stdout
    assert "site-packages" not in built.stdout


def test_a_bad_setting_names_its_line(course):
    built = course.configure("extra: {kodizi: {limit: 1}}").command("zensical", "build")
    assert built.returncode == 1
    assert "mkdocs.yml:5: unknown setting 'limit'" in built.stdout
    assert "Traceback" not in built.stdout


def test_another_theme_is_refused_because_its_widgets_would_be_dead(course):
    config = "site_name: Ders\ntheme: material\nmarkdown_extensions: [kodizi]\n"
    built = course.write({"mkdocs.yml": config}).command("zensical", "build")
    assert built.returncode == 1
    assert "mkdocs.yml:2: under Zensical, widgets need kodizi's theme" in built.stdout


def test_a_notebook_is_run_and_becomes_a_download_that_stands_alone(course):
    def write(source):
        cells = [new_markdown_cell("[a](../a.md#x) [ev](../index.md)"), new_code_cell(source)]
        course.write({"docs/lab/n.ipynb": nbformat.writes(new_notebook(cells=cells))})

    course.configure("site_url: https://example.org/d\nextra: {kodizi: {limits: {seconds: 60}}}")
    write("import ayar\nprint(ayar.DEGER + 41)")
    assert 'lab/n.ipynb"' in build(course.page("# Ders\n\n[Defter](lab/n.ipynb)\n"))
    setup, text, code = nbformat.read(course.root / "site/lab/n.ipynb", 4).cells
    assert text.source == "[a](https://example.org/d/a/#x) [ev](https://example.org/d/)"
    alone = [sys.executable, "-c", f"{setup.source}\n{code.source}"]
    assert subprocess.check_output(alone, cwd=course.root.parent, text=True) == "42\n"
    write("1 / 0")
    built = course.command("zensical", "build")
    assert built.returncode == 1
    assert "cell 2 (`1 / 0`) raised ZeroDivisionError" in built.stdout


def test_changed_added_and_deleted_code_reaches_the_page_and_the_browser(course):
    assert "değer 1 son" in build(course)
    course.write({"course_code/ayar.py": "DEGER = 2\n", "course_code/yeni.txt": ""})
    html = build(course)
    assert "değer 2 yeni.txt son" in html
    assert shipped_code(course, html) == {"ayar.py", "yeni.txt"}
    (course.root / "course_code/yeni.txt").unlink()
    html = build(course)
    assert "değer 2 son" in html
    assert shipped_code(course, html) == {"ayar.py"}


def test_a_change_in_an_earlier_page_of_a_session_reaches_the_later_one(course):
    assert "x 10 oldu" in build(course, page="b/index.html")
    assert "x 20 oldu" in build(course.write({"docs/a.md": sets(20)}), page="b/index.html")


def test_a_change_in_the_glossary_reaches_other_pages(course):
    glossary = "---\nglossary: true\n---\n\n# Sözlük\n\n{}\n:   Bir tanım.\n"
    course.page("# Ders\n\nHer döngü bir koşul sınar.\n")
    assert "#dongu" in build(course.write({"docs/sozluk.md": glossary.format("Döngü")}))
    html = build(course.write({"docs/sozluk.md": glossary.format("Koşul")}))
    assert "#kosul" in html
    assert "#dongu" not in html


def test_a_change_in_kodizi_reaches_unchanged_pages(course, tmp_path, monkeypatch):
    copy = shutil.copytree(kodizi.__path__[0], tmp_path / "installed/kodizi")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    assert "Ders</h1>" in build(course)
    stage = copy / "markdown/conversion.py"
    renamed = stage.read_text("utf-8").replace("return html", "return html.replace('Ders', 'Yeni')")
    stage.write_text(renamed.replace('f"{html}', """f"{html.replace('Ders', 'Yeni')}"""), "utf-8")
    assert "Yeni</h1>" in build(course)


def test_published_files_are_there_after_every_kind_of_build(course):
    assert shipped_code(course, build(course)) == {"ayar.py"}
    assert shipped_code(course, build(course)) == {"ayar.py"}
    shutil.rmtree(course.root / "site")
    assert shipped_code(course, build(course)) == {"ayar.py"}
    assert shipped_code(course, build(course, "--clean")) == {"ayar.py"}


def test_the_themes_python_package_is_not_published(course):
    build(course)
    assert not [*(course.root / "site").glob("__*")]


def test_pages_are_not_mixed_up_by_threads(course):
    # Waiting for a run lets any other thread in.
    slow = '```python exec="on"\nimport time\ntime.sleep(0.02)\nprint("**sayfa {}**")\n```\n'
    course.write({f"docs/p{n}.md": f"# P\n\n{slow.format(n)}\n{TRACE}" for n in range(24)})
    build(course)
    for n in range(24):
        html = (course.root / f"site/p{n}/index.html").read_text("utf-8")
        assert f"<strong>sayfa {n}</strong>" in html
        assert site_data(html)["page"] == f"docs/p{n}.md"


def test_a_listing_keeps_its_tabs(course):
    assert "a\tb" in build(course.page("```text\na\tb\n```\n"))


def processes_in(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd().startswith(str(folder)):
                found.append(process)
    return found


@pytest.mark.parametrize("page", ["# Sağlam\n", FAILS])
def test_no_process_outlives_a_build(course, page):
    built = course.write({"docs/c.md": page}).command("zensical", "build")
    assert built.returncode == (page == FAILS)
    assert processes_in(course.root) == []


def wait_for(condition):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(OSError):  # the server is restarting
            if condition():
                return
        time.sleep(0.1)
    pytest.fail("it never happened")


@contextmanager
def preview(course, log):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def shows(path, text):
        def is_shown():
            assert server.poll() is None, log.read_text()
            with urlopen(f"http://{address}/{path}", timeout=10) as response:
                return text in response.read().decode()

        wait_for(is_shown)

    with log.open("w") as output:
        command = [sys.executable, "-m", "zensical", "serve", "-a", address]
        server = subprocess.Popen(command, cwd=course.root, stdout=output, stderr=output)
    try:
        yield shows
    finally:
        server.terminate()
        server.wait()


def test_the_preview_follows_every_change_and_survives_failures(course, tmp_path):
    log, saved = tmp_path / "log", (course.root / "docs/b.md").stat().st_mtime_ns
    with preview(course, log) as shows:
        shows("", "değer 1 son")
        course.write({"course_code/ayar.py": "DEGER = 2\n"})
        shows("", "değer 2 son")
        course.write({"course_code/yeni.txt": ""})
        shows("", "değer 2 yeni.txt son")
        (course.root / "course_code/yeni.txt").unlink()
        shows("", "değer 2 son")
        course.write({"docs/a.md": sets("1 / 0")})
        shows("a/", "ZeroDivisionError")
        wait_for(lambda: "docs/a.md:4: ZeroDivisionError" in log.read_text())
        course.write({"docs/a.md": sets(20)})
        shows("b/", "x 20 oldu")
        assert len(processes_in(course.root)) <= 1 + usable_cores()  # none of an earlier build
    wait_for(lambda: not processes_in(course.root))
    assert (course.root / "docs/b.md").stat().st_mtime_ns == saved
