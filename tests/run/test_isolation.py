"""Nothing passes from one run to the next, or from the machine to the page."""

import os
import re
import shutil
import sys
from html import unescape
from pathlib import Path

import pytest

from kodizi.document.example import read_example
from kodizi.run.verdict import comparable

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.py"))


@pytest.mark.parametrize("order", [1, -1])
def test_every_sample_program_gives_its_output_in_one_site(folder, order):
    cases = CASES[::order]
    folder.write({f"course_code/{path.name}": path.read_bytes() for path in cases})
    folder.page("".join(f'```python exec="on" trace="on" file="{p.name}"\n```\n' for p in cases))
    outputs = re.findall(r'data-part="output".*?</pre>', folder.html(), re.DOTALL)
    assert len(outputs) == len(cases) > 20
    for path, html in zip(cases, outputs, strict=True):
        shown = unescape("".join(re.findall(r'data-stream="out">(.*?)</span>', html, re.DOTALL)))
        parts = read_example(path, path.name).expects.output
        expected = [line for part in parts for line in part.values()]
        assert comparable(shown) == comparable("\n".join(expected)), path.name


@pytest.mark.parametrize("options", ['trace="on"', ""])
def test_files_that_a_program_writes_are_its_own(folder, options):
    program = (
        "import os, sqlite3\nprint({}, os.path.exists('not.txt'), os.path.exists('a.db'))\n"
        "open('not.txt', 'w').write('x')\nsqlite3.connect('a.db').execute('create table t(x)')\n"
        "print(open('not.txt').read())"
    )
    folder.page(
        "".join(f'```python exec="on" {options}\n{program.format(n)}\n```\n' for n in range(3))
    )
    assert folder.outputs() == [f"{n} False False\nx\n" for n in range(3)]
    assert not [*folder.root.rglob("not.txt"), *folder.root.rglob("a.db")]


def test_a_program_cannot_damage_the_courses_data(folder):
    folder.write({"course_code/veri.txt": "asıl", "course_code/sil.txt": ""})
    folder.page("""
        ```python exec="on" trace="on"
        import os
        os.remove("sil.txt")
        print("+", file=open("veri.txt", "a"), flush=True)
        print(open("veri.txt").read())
        ```
    """)
    assert folder.outputs() == ["asıl+\n\n"]
    assert (folder.root / "course_code/veri.txt").read_text("utf-8") == "asıl"
    assert (folder.root / "course_code/sil.txt").exists()


def test_the_same_sources_give_the_same_bytes_with_no_machine_path(folder):
    folder.write({"course_code/kendi.py": "def f():\n    return 1 / 0\n"})
    folder.page("""
        ```python exec="on" trace="on"
        import json, os, random, secrets, sys, tempfile, uuid, kendi
        print(set("kıskançsızlık"), random.random(), random.Random().random(), uuid.uuid4())
        yer = __file__
        print(object(), secrets.token_hex(), yer, os.getcwd(), json, kendi, tempfile.mkdtemp())
        kendi.f()
        # Beklenen hata: ZeroDivisionError
        ```
    """)

    def site():
        folder.html()
        files = (path for path in (folder.root / "site").rglob("*") if path.is_file())
        return {path.relative_to(folder.root): path.read_bytes() for path in files}

    first = site()
    folder.root = Path(shutil.copytree(folder.root, folder.root.with_name("başka")))
    shutil.rmtree(folder.root / ".cache")
    second = site()
    assert [name for name in first | second if first.get(name) != second.get(name)] == []
    page = second[Path("site/index.html")].decode()
    assert "/course_code/main.py /course_code" in page
    for path in (folder.root.parent, sys.base_prefix + os.sep, "kodizi-" + "[a-z0-9_]{8}/scratch"):
        assert not re.search(path if "[" in str(path) else re.escape(str(path)), page)


def test_a_private_copy_holds_all_of_the_code_folder(folder):
    folder.write({"course_code/site/veri.txt": "var"})
    folder.page(
        '```python exec="on" trace="on"\nopen("a", "w")\nprint(open("site/veri.txt").read())\n```'
    )
    assert folder.outputs() == ["var\n"]


def test_an_example_can_share_its_work_among_processes(folder):
    folder.page("""
        ```python exec="on"
        from multiprocessing import Pool
        def kare(n):
            return n * n
        with Pool(2) as havuz:
            print(havuz.map(kare, [2, 3]))
        ```
    """)
    assert folder.outputs() == ["[4, 9]\n"]


def test_a_program_that_an_example_starts_has_no_input_to_wait_for(folder):
    folder.page("""
        ```python exec="on"
        import subprocess, sys
        subprocess.run([sys.executable, "-c", "import sys; print(len(sys.stdin.read()))"])
        ```
    """)
    assert folder.outputs() == ["0\n"]


def test_no_scratch_folder_outlives_a_build(folder, tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setenv("TMPDIR", str(temporary))
    for number in range(8):  # the build's end and its helpers' own can come in either order
        blocks = "".join(f'```python exec="on"\nprint({number}, {n})\n```\n' for n in range(2))
        assert len(folder.page(blocks).outputs()) == 2
        assert list(temporary.iterdir()) == []
