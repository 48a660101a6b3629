"""pytest and `kodizi check` run the same check."""

from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner

from kodizi.cli.main import main

REPOSITORY = Path(__file__).parents[2]
RIGHT = "print(1)\n\n# Beklenen çıktı:\n# 1\n"
FILES = {
    "course_code/dogru.py": RIGHT,
    "course_code/yanlis.py": RIGHT.replace("# 1", "# 2"),
    "course_code/beklentisiz.py": "print(1)\n",
    "course_code/degisken.py": "import time\nprint(time.time())\n# Çıktı değişken\n",
    "course_code/paket/modul.py": 'def f():\n    """\n    >>> f()\n    1\n    """\n    return 1\n',
    "course_code/paket/bozuk.py": 'def f():\n    """\n    >>> f()\n    2\n    """\n    return 1\n',
    "docs/index.md": f'```python exec="on"\n{RIGHT}```\n\n```python exec="on"\n1 / 0\n```\n',
}
FAILURES = [
    "course_code/yanlis.py:4: the output is not the expected one",
    "course_code/beklentisiz.py:1: this program has no expected output",
    "course_code/paket/bozuk.py:2: a doctest fails",
    "docs/index.md:9: ZeroDivisionError",
]


def check(where, *arguments):
    with chdir(where):
        return CliRunner().invoke(
            main, ["check", "--no-parity", *arguments], catch_exceptions=False
        )


def test_pytest_makes_a_test_of_each_example(folder):
    done = folder.write(FILES).command("pytest", "--no-parity", "-v")
    assert "4 failed, 5 passed" in done.stdout
    assert "docs/index.md::page PASSED" in done.stdout
    assert "docs/index.md::line-1 PASSED" in done.stdout
    assert "-2\n    +1" in done.stdout
    for failure in FAILURES:
        assert failure in done.stdout


def test_pytest_does_not_import_a_program_that_is_named(folder):
    folder.write({"course_code/a.py": "import sys\nsys.exit(0)\n# Beklenen çıktı:\n"})
    assert "1 passed" in folder.command("pytest", "--no-parity", "course_code/a.py").stdout


def test_pytest_leaves_other_projects_alone(folder):
    folder.write(FILES | {"mkdocs.yml": "site_name: A", "test_a.py": "def test(): assert 1"})
    assert " 1 passed in" in folder.command("pytest").stdout


def test_check_reports_the_same_failures_and_changes_nothing(folder):
    done = check(folder.write(FILES).root)
    assert done.exit_code == 1
    assert "4 passed, 4 failed" in done.output
    for failure in FAILURES:
        assert failure in done.output
    assert all((folder.root / name).read_text("utf-8") == text for name, text in FILES.items())


def test_check_takes_files_and_folders_inside_or_outside_a_course(folder, tmp_path):
    assert check(folder.write(FILES).root, "course_code/dogru.py").exit_code == 0
    assert "1 passed, 1 failed" in check(tmp_path, str(folder.root / "course_code/paket")).output
    (tmp_path / "tek.py").write_text(RIGHT, "utf-8")
    assert "1 passed, 0 failed" in check(tmp_path, "tek.py").output


@pytest.mark.parametrize("arguments", [[], ["bos"], ["yok.py"], ["a.txt"]])
def test_checking_nothing_is_not_a_success(tmp_path, arguments):
    (tmp_path / "bos").mkdir()
    (tmp_path / "a.txt").touch()
    assert check(tmp_path, *arguments).exit_code != 0


def test_update_rewrites_expected_outputs_and_nothing_else(folder):
    def page(*lines):
        block = ['```python exec="on"', "print('ç', '', 'ğ', sep='\\n')", "# Expected output (a):"]
        return "!!! note\n" + "".join(f"    {line}\n" for line in [*block, *lines, "```"])

    windows = "\ufeffprint(1)\r\n# BEKLENEN ÇIKTI:\r\n# {}\r\n"
    failing = "1 / 0\n# Beklenen çıktı:\n# 7\n"
    folder.write(
        {
            "docs/index.md": page("# eski") * 2,
            "course_code/a.py": windows.format("2\r\n# 3"),
            "course_code/b.py": "print(1)",
            "course_code/c.py": failing,
        }
    )
    assert "4 passed, 1 failed" in check(folder.root, "--update").output
    assert {
        name: (folder.root / name).read_bytes().decode()
        for name in ("docs/index.md", "course_code/a.py", "course_code/b.py", "course_code/c.py")
    } == {
        "docs/index.md": page("# ç", "#", "# ğ") * 2,
        "course_code/a.py": windows.format(1),
        "course_code/b.py": RIGHT,
        "course_code/c.py": failing,
    }


def test_one_wrong_digit_fails_pytest_and_the_build(folder):
    program = (REPOSITORY / "course_code/bolum11/kes_noktasi.py").read_text("utf-8")
    folder.page('```python exec="on" trace="on" file="kes.py"\n```')
    for text, status in ((program, 0), (program.replace("# 0.666", "# 0.667"), 1)):
        folder.write({"course_code/kes.py": text})
        assert folder.command("pytest", "--no-parity").returncode == status
        assert folder.command("mkdocs", "build").returncode == status


def test_update_settles_an_output_that_rewrites_its_line(folder):
    folder.write({"course_code/a.py": "print('%50', '%100', sep='\\r')"})
    assert "1 passed, 0 failed" in check(folder.root, "--update").output


def test_a_module_may_have_its_packages_name(folder):
    folder.write(
        {"course_code/oyun/oyun.py": "from oyun.zar import X", "course_code/oyun/zar.py": "X = 1"}
    )
    assert "2 passed, 0 failed" in check(folder.root).output
