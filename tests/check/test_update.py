"""`kodizi check --update` changes an expected output's own lines, whole or not at all."""

import os
import random
import subprocess
import sys
import time

import pytest

from support.folder import block

UPDATE = [sys.executable, "-m", "kodizi.cli", "check", "--no-parity", "--update"]
WRONG = block("print(2)\n# Beklenen çıktı:\n# 1")
LICENCE = "\n# Licence: CC BY 4.0\n#\n# All of it.\n"


def test_a_closing_comment_is_no_output_and_stays(folder):
    program = "print(2)\n# Expected output:\n# {}\n" + LICENCE
    assert folder.write({"course_code/a.py": program.format(2)}).check().exit_code == 0
    assert folder.write({"course_code/a.py": program.format(1)}).check("--update").exit_code == 0
    assert folder.read("course_code/a.py") == program.format(2)


@pytest.mark.parametrize(
    ("program", "old", "new", "comment"),
    [
        ("print(2)", "", "# 2\n", LICENCE),
        (
            "print('--', 3, '--', sep='\\n')",
            "# --\n# 2\n# --\n",
            "# --\n# 3\n# --\n",
            "\n# --\n# Try!\n",
        ),
        ("print(3)", "# 2\n", "# 3\n", "\n# Try n = 3, which gives:\n# 3\n"),
    ],
)
def test_a_comment_that_looks_like_output_stays(folder, program, old, new, comment):
    folder.write({"course_code/a.py": f"{program}\n# Expected output:\n{old}{comment}"})
    assert folder.check("--update").exit_code == 0
    assert folder.read("course_code/a.py") == f"{program}\n# Expected output:\n{new}{comment}"


def test_an_output_that_an_empty_line_divides_is_still_one(folder):
    program = "print(*'abcd', sep='\\n')\n# Expected output:\n# a\n# {}\n\n# c\n# d\n" + LICENCE
    assert folder.write({"course_code/a.py": program.format("b")}).check().exit_code == 0
    folder.write({"course_code/a.py": program.format("x")}).check("--update")
    assert folder.read("course_code/a.py") == program.format("b").replace("b\n\n", "b\n")


def test_a_closing_comment_is_no_input(folder):
    program = "print(input())\n# Output varies\n# Input:\n# Ali\n" + LICENCE
    assert folder.write({"course_code/a.py": program}).check().exit_code == 0


def test_a_failed_write_leaves_the_page_as_it_was(folder):
    import resource

    text = WRONG + "Bir satır düzyazı.\n" * 1000
    folder.write({"docs/index.md": text})
    done = subprocess.run(
        UPDATE,
        cwd=folder.root,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192)),
    )
    assert "Left docs/index.md as it was: it cannot be written (File too large)" in done.stdout
    assert "Traceback" not in done.stderr
    assert folder.read("docs/index.md") == text
    assert [path.name for path in (folder.root / "docs").iterdir()] == ["index.md"]


def test_a_page_that_is_saved_meanwhile_is_left_alone(folder, tmp_path):
    started, saved = tmp_path / "started", tmp_path / "saved"
    waits = (
        f"open({str(started)!r}, 'w')\nwhile not os.path.exists({str(saved)!r}): time.sleep(.01)"
    )
    text = block(f"import os, time\n{waits}\nprint(2)\n# Beklenen çıktı:\n# 1")
    folder.configure("extra: {kodizi: {limits: {seconds: 60}}}").write({"docs/index.md": text})
    with subprocess.Popen(UPDATE, cwd=folder.root, stdout=subprocess.PIPE) as update:
        while not started.exists() and update.poll() is None:
            time.sleep(0.01)
        folder.write({"docs/index.md": (text := "# Ders\n\nBu paragraf kalmalı.\n\n" + text)})
        saved.touch()
        assert b"it was saved while its examples ran" in update.communicate()[0]
    assert folder.read("docs/index.md") == text


def test_an_output_that_comes_from_a_snippet_is_left_with_a_message(folder):
    page = block('print(9)\n# Beklenen çıktı:\n--8<-- "cikti.txt"') + "Bu paragraf kalmalı.\n"
    files = {"docs/index.md": page, "cikti.txt": "# 1\n# 2\n# 3\n# 4\n"}
    assert "comes from cikti.txt:1" in folder.write(files).check("--update").output
    assert {name: folder.read(name) for name in files} == files


def test_an_example_in_a_snippet_is_updated_where_it_stands(folder):
    page = '!!! note\n\n    --8<-- "parca.txt:iki"\n\nBu paragraf kalmalı.\n'
    snippet = "Önce\n--8<-- [start:iki]\n{}--8<-- [end:iki]\nSonra\n"
    folder.write({"docs/index.md": page, "parca.txt": snippet.format(WRONG)})
    assert folder.check("--update").exit_code == 0
    assert folder.read("parca.txt") == snippet.format(WRONG.replace("# 1", "# 2"))
    assert folder.read("docs/index.md") == page


def test_a_letter_outside_the_files_encoding_is_refused(folder):
    program = '# -*- coding: cp1254 -*-\nprint("\\u03c0")\n'
    assert "U+03C0" in folder.write({"course_code/a.py": program}).check("--update").output
    assert folder.read("course_code/a.py") == program


def test_a_link_stays_a_link_and_a_script_stays_executable(folder):
    folder.write({"ortak/a.py": "print(1)\n"})
    (folder.root / "ortak/a.py").chmod(0o755)
    (link := folder.root / "course_code/a.py").symlink_to("../ortak/a.py")
    assert folder.check("--update").exit_code == 0
    assert link.is_symlink() and link.stat().st_mode & 0o777 == 0o755
    assert folder.read("ortak/a.py").endswith("# 1\n")


@pytest.mark.parametrize(
    ("program", "kept"),
    [
        ('print("Merhaba", input())\nprint({})\n# Girdi:\n# Ali\n', "# Merhaba Ali\n"),
        ('import sys; print("uyarı", file=sys.stderr)\nprint({})\n', "# uyarı\n"),
    ],
)
def test_the_way_that_an_output_was_recorded_is_kept(folder, program, kept):
    def text(expected):
        return program.format(2) + f"# Beklenen çıktı:\n{kept}# {expected}\n"

    folder.write({"course_code/a.py": text(1)}).check("--update")
    assert folder.read("course_code/a.py") == text(2)


def test_killing_it_at_any_moment_leaves_every_file_whole(folder):
    """The kill comes at a random one of the moments at which the command touches a source."""
    old = {
        f"course_code/p{n}.py": "print(2)\n# Expected output:\n# 1\n" + LICENCE for n in range(3)
    }
    killing = """
import os, sys
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    changes = writes or event in ("os.rename", "os.chmod", "os.remove")
    if changes and "course_code" in str(arguments[0]):
        if (left := left - 1) < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(count)
from kodizi.cli.main import main; main()
"""
    for moment in random.Random(0).sample(range(15), 5):
        command = [sys.executable, "-c", killing, str(moment), *UPDATE[3:]]
        assert subprocess.run(command, cwd=folder.write(old).root).returncode == -9
        for name, text in old.items():
            assert folder.read(name) in (text, text.replace("# 1", "# 2"))
    assert folder.check("--update").output.endswith("3 passed, 0 failed\n")
