"""Only the building machine's real addresses and paths are changed in an output."""

import pathlib

import pytest

from support.runs import build, program, run, shown

KEPT = [
    "f'word at {0x10010000 + 4:#x}'",
    "f'word at {0x10010000 + 8:#x}, then'",
    "f'frame at {0x7FFC12345670 + 8:#x}'",
    "f'<Node at {0xDEAD0000 + 16:#x}>'",
    "f'<Node object at {0x123400000000 + 16:#x}>'",
    "str(pathlib.PurePath(*HOME, 'yok', 'notlar.txt'))",
]


def test_numbers_and_paths_that_a_program_makes_up_stay(folder, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    names = {"pathlib": pathlib, "HOME": tmp_path.parts}
    jobs = [program(f"import pathlib; HOME = {tmp_path.parts}; print({text})") for text in KEPT]
    assert [shown(result) for result, _ in build(folder, *jobs)] == [eval(t, names) for t in KEPT]
    assert run(folder, "import os; print(os.path.expanduser('~/yok'))") == "/home/yok"


def test_real_addresses_are_numbered_wherever_they_appear(folder):
    code = "a, b = object(), lambda: 0\nprint(a, b, a, hex(id(a)), repr(b.__code__).split(',')[0])"
    assert run(folder, code) == (
        "<object object at 0x7f0000001000> <function <lambda> at 0x7f0000001030> "
        "<object object at 0x7f0000001000> 0x7f0000001000 <code object <lambda> at 0x7f0000001060"
    )


def test_so_are_a_childs(folder):
    code = "import subprocess, sys; subprocess.run([sys.executable, '-c', 'print(object())'])"
    assert run(folder, code) == "<object object at 0x7f0000001000>"


@pytest.mark.parametrize("first_line", ["", "open('a', 'w')"], ids=["in place", "in a copy"])
def test_paths_are_those_of_the_browser_on_every_system(folder, first_line):
    folder.write({"course_code/alt/kendi.py": "import json\ndef f():\n    json.loads('')"})
    code = f"""
        import os, pathlib, click, alt.kendi
        {first_line}
        print(os.getcwd(), [os.path.abspath("a b/c.txt")], r"a\\b", click.__file__)
        alt.kendi.f()
    """
    text = run(folder, code)
    assert text.startswith("/ ['/a b/c.txt'] a\\b /lib/python/site-packages/click/__init__.py\n")
    assert 'File "/course_code/alt/kendi.py", line 3' in text
    assert 'File "/lib/python/json/decoder.py"' in text


def test_a_path_that_only_begins_like_the_courses_stays(folder):
    text = run(folder, "import os; print(os.getcwd() + '.zip')")
    assert text.endswith(f"{folder.root.name}.zip")
