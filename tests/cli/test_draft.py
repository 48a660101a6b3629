"""`kodizi draft` turns a folder of programs into a page."""

import re
from html import unescape
from pathlib import Path

import pytest
from click.testing import CliRunner

from kodizi.cli.main import main
from support.folder import Folder

CASES = Path(__file__).parents[1] / "cases"
GOOD = "print(1)\n# Beklenen çıktı:\n# 1\n"


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = Folder(tmp_path / "Güz dersi")
    monkeypatch.chdir(course.root)
    return course


def draft(*arguments):
    return CliRunner().invoke(main, ["draft", "--no-parity", *map(str, arguments)])


def files_of(course, page):
    return re.findall(r'file="(.*)"', (course.root / page).read_text("utf-8"))


def test_an_outside_folder_becomes_a_page_that_builds(course):
    drafted = draft(CASES)
    assert drafted.exit_code == 0, drafted.output
    assert course.html("cases/index.html").count("<kodizi-trace") == len([*CASES.rglob("*.py")])


def test_programs_come_in_natural_order_and_modules_get_no_trace(course):
    names = ["hafta2/a.py", "hafta10/a.py", "Ornek.py", "ornek2.py", "ornek10.py"]
    course.write({f"course_code/ö/{name}": GOOD for name in names})
    drafted = draft(course.write({"course_code/ö/araclar.py": "X = 1\n"}).root / "course_code/ö")
    assert drafted.exit_code == 0
    assert "Copied" not in drafted.output
    assert files_of(course, "docs/ö.md") == [f"ö/{name}" for name in names]


def test_titles_come_from_the_program_and_stay_text(course):
    odd = "a<b & *x* __init__ $5 ve $6 `#!value 1` [a](b) {: .c } #"
    openings = {
        "1": ('"""Belge dizgisi.\n\nDevamı."""\n', "Belge dizgisi"),
        "2": ("#!/usr/bin/python\n# -*- coding: utf-8 -*-\n\n# İlk yorum\n", "İlk yorum"),
        "3_ikili-arama": ("#: Bu bir not.\n", "İkili arama"),
        "4_uzun": (f"# {'çok ' * 30}\n", "Uzun"),
        "5": (f"\ufeff'''{odd}1'''\r\n", f"{odd}1"),
    }
    course.write({f"course_code/k/{name}.py": text + GOOD for name, (text, _) in openings.items()})
    assert draft("course_code/k").exit_code == 0
    headings = re.findall(r"<h2[^>]*>([^<]*)", course.html("k/index.html"))
    assert [*map(unescape, headings)] == [title for _, title in openings.values()]


def test_it_says_which_programs_fail_or_lack_an_expected_output(course):
    programs = {
        "iyi": GOOD,
        "hata": "print(1 / 0)\n",
        "eksik": "print(1)\n",
        "yanlis": GOOD.replace("(1)", "(2)"),
        "ansi": "print('ış')\n".encode("cp1254"),
    }
    course.write({f"course_code/k/{name}.py": text for name, text in programs.items()})
    drafted = draft("course_code/k")
    assert drafted.exit_code == 1
    assert "k/hata.py:1: ZeroDivisionError" in drafted.output
    assert "k/eksik.py:1: this program has no expected output" in drafted.output
    assert "k/yanlis.py:3: the output is not the expected one" in drafted.output
    assert "k/ansi.py:1: the file is not UTF-8" in drafted.output
    assert "1 passed, 4 failed" in drafted.output
    assert len(files_of(course, "docs/k.md")) == 5


def test_only_code_and_the_data_that_it_names_are_copied(course):
    course.write(
        {
            "../k/a.py": GOOD.replace("print(1)", "import b\nprint(open('veri/x.txt').read())"),
            "../k/b.py": "",
            "../k/veri/x.txt": "1",
            "../k/notlar.xlsx": "",
            "../k/venv/pyvenv.cfg": "",
            "../k/venv/lib/c.py": GOOD,
        }
    )
    drafted = draft("../k")
    assert drafted.exit_code == 0, drafted.output
    assert "no program names them: notlar.xlsx" in drafted.output
    copied = {path.name for path in (course.root / "course_code/k").rglob("*.*")}
    assert copied == {"a.py", "b.py", "x.txt"}


@pytest.mark.parametrize("mine", ["docs/k.md", "course_code/k/b.py"])
def test_nothing_is_overwritten_or_half_done(course, mine):
    course.write({"../k/a.py": GOOD, "../k/b.py": GOOD, mine: "# mine"})
    before = set(course.root.rglob("*"))
    refused = draft("../k")
    assert refused.exit_code == 1
    assert f"{mine} already exists" in refused.output
    assert (course.root / mine).read_text() == "# mine"
    assert set(course.root.rglob("*")) == before


def test_the_page_can_be_named_and_a_folder_drafted_twice(course):
    course.write({"../k/a.py": GOOD})
    assert draft("../k").exit_code == 0
    assert draft("../k", "-o", "docs/bolum2/index.md").exit_code == 0
    assert files_of(course, "docs/bolum2/index.md") == ["k/a.py"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["docs"], "there is no Python program"),
        ([".."], "holds the course itself"),
        (["course_code", "-o", "page.md"], "Name a .md file under docs/"),
        (["course_code"], "Rename it"),
    ],
)
def test_a_bad_request_says_why(course, arguments, message):
    course.write({"course_code/a`b.py": GOOD})
    refused = draft(*arguments)
    assert refused.exit_code != 0
    assert message in refused.output


def test_outside_a_course_it_points_to_new(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "kodizi new" in draft(".").output


def test_headings_are_whole_sentences_and_no_bylines(course, tmp_path):
    openings = {
        '"""En büyük sayıyı ve\nyerini bulur."""': "En büyük sayıyı ve yerini bulur",
        "# Küçükten\n# büyüğe sıralar. Sonra yazar.": "Küçükten büyüğe sıralar",
        "# Yazar: Ad Soyad\n# İkili arama": "İkili arama",
        "# Diziler ve C#": r"Diziler ve C\#",
        "#!/usr/bin/env python\n# ======\n# Yığın #\n# Tarih: 2026\n# ======": "Yığın",
        '# Author: A\n"""\nQueues.\n\nMore."""': "Queues",
    }
    (programs := tmp_path / "bolum02").mkdir()
    for number, opening in enumerate(openings):
        (programs / f"p{number}.py").write_text(f"{opening}\n{GOOD}", "utf-8")
    (programs / "selam.py").write_text("print(input())\n# Çıktı değişken", "utf-8")
    (programs / "selam.girdi").write_text("Ali")
    (programs / ".gitignore").write_text("cozum.py")
    (programs / "cozum.py").write_text(GOOD, "utf-8")
    assert draft(programs).exit_code == 0
    headings = re.findall(r"(?m)^#+ (.*)", course.read("docs/bolum02.md"))
    assert headings == ["Bölüm 2", *openings.values(), "Selam"]
