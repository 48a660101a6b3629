"""`kodizi check`, pytest and a strict build give one verdict."""

from contextlib import closing

import nbformat
import pytest

from kodizi.check.checker import Checker
from support.folder import CONFIG, Folder, block, exercise

FAILS = block("print(1 / 0)")
SOUND = "print(1)\n# Beklenen çıktı:\n# 1\n"


def notebook(source):
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]))


def reports(folder):
    checked = folder.check()
    tested = folder.command("pytest", "--no-parity")
    built = folder.command("mkdocs", "build", "--strict")
    statuses = [checked.exit_code, tested.returncode, built.returncode]
    return statuses, [checked.output, tested.stdout, built.stdout]


def test_what_the_build_refuses_the_checks_refuse(folder, tmp_path):
    faults = {
        "docs/a.md": ("## Zar\n\n" + exercise("zar"), "4: a heading has the anchor 'zar'"),
        "docs/b.md": (block("x = 1") + "$\\fracc{1}{2}$", "5: bad formula"),
        "docs/c.md": ("Giriş\n\n/// steps\nMetin\n///", "3: a steps block ends with"),
        "docs/d.ipynb": (notebook("1 / 0"), "4: cell 1"),
        "docs/build/e.md": (FAILS, "2: ZeroDivisionError"),
        "docs/bolum1/f.md": (FAILS, "2: ZeroDivisionError"),
    }
    (tmp_path / "ortak").mkdir()
    (folder.root / "docs/bolum1").symlink_to(tmp_path / "ortak")
    statuses, outputs = reports(folder.write({name: text for name, (text, _) in faults.items()}))
    assert statuses == [1, 1, 1]
    for name, (_, message) in faults.items():
        assert [f"{name}:{message}" in output for output in outputs] == [True] * 3, name


def test_two_courses_can_be_checked_in_one_process(folder, tmp_path):
    with closing(Checker(folder.root / "mkdocs.yml", parity=False)) as checker:
        assert Folder(tmp_path / "öteki").problems() == []
        (case,) = checker.cases(folder.root / "docs/index.md")
        assert checker.check(case) == []


def test_a_dead_link_fails_them_all(folder):
    statuses, outputs = reports(folder.page("# Ders\n\nBkz. [öteki](yok.md)."))
    assert statuses == [1, 1, 1]
    assert "docs/index.md:3: " in outputs[0] and "yok.md" in outputs[0]


def test_docs_that_are_a_link_are_checked(folder, tmp_path):
    folder.write({"docs/index.md": FAILS, "course_code/a.py": SOUND})
    (folder.root / "docs").rename(tmp_path / "belgeler")
    (folder.root / "docs").symlink_to(tmp_path / "belgeler")
    statuses, outputs = reports(folder)
    assert statuses == [1, 1, 1]
    assert all("docs/index.md:2: ZeroDivisionError" in output for output in outputs)


@pytest.mark.parametrize("files", [{}, {"docs/a.ipynb": notebook("1")}], ids=["prose", "notebook"])
def test_a_course_with_no_example_passes(folder, files):
    assert reports(folder.write(files))[0] == [0, 0, 0]


def test_a_draft_holds_nothing_up_until_it_is_named(folder):
    draft = FAILS + block("", 'trace="on" file="yarim.py"')
    folder.configure("draft_docs: taslak.md").write(
        {
            "docs/taslak.md": draft,
            "course_code/yarim.py": "print(",
            "course_code/venv/pyvenv.cfg": "",
        }
    )
    assert reports(folder.write({"course_code/venv/x.py": "1 / 0"}))[0] == [0, 0, 0]
    assert "docs/taslak.md:2: ZeroDivisionError" in folder.check("docs/taslak.md").output
    assert folder.command("pytest", "--no-parity", "docs/taslak.md").returncode == 1


def test_a_file_named_like_a_test_is_an_example_only_if_it_says_what_it_prints(folder):
    test = "def test_a():\n    assert True\n\nif __name__ == '__main__':\n    test_a()\n"
    assert reports(folder.write({"course_code/test_a.py": test}))[0] == [0, 0, 0]
    assert reports(folder.write({"course_code/hiz_test.py": SOUND + "# 2"}))[0][:2] == [1, 1]


def test_what_a_plugin_makes_of_a_page_is_what_is_checked(folder):
    hook = "def on_page_markdown(text, **_):\n    return text.replace('{{ payda }}', '%s')"
    folder.configure("hooks: [hook.py]").page("# Ders\n\n" + block("print(1 / {{ payda }})"))
    assert reports(folder.write({"hook.py": hook % 2}))[0] == [0, 0, 0]
    tested = folder.write({"hook.py": hook % "0.0"}).command("pytest", "--no-parity")
    assert "docs/index.md:4: ZeroDivisionError" in tested.stdout


def test_a_player_speaks_the_courses_language(folder):
    app = """
from kodizi.kit.app import App
from kodizi.kit.controls import button, field, form
from kodizi.kit.html import tag
app = App(0.5, lambda s, a: a.number("x"),
          lambda s: (tag.p(s), form(field("Oran", "x", ""), button("Tamam", "ok"))))
"""
    test = """
from kodizi.kit.app_testing import Player
from oran import app

def test_it():
    p = Player(app); p.set("Oran", "abc"); p.press("Tamam")
    assert "0.5" in p.text and "not a number" in p.message
"""
    settings = CONFIG.replace("language: tr", "language: en")
    folder.write(
        {"mkdocs.yml": settings, "course_code/oran.py": app, "course_code/test_oran.py": test}
    )
    tested = folder.command("pytest", "--no-parity")
    assert tested.returncode == 0 and "3 passed" in tested.stdout, tested.stdout
