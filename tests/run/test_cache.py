"""The cache saves a run, and never serves a stale one."""

import sys

import pytest

from kodizi.run import fingerprints

PAGE = '```python exec="on" trace="on" file="bolum/ana.py"\n```\n'
# The stopwatch tells a run from a cached result.
PROGRAM = """\
import os, time
import kardes, ortak
print(time.perf_counter_ns())
print(kardes.A, ortak.B, open("veri.txt").read(), os.path.exists("ek.txt"), os.listdir("klasor"))
print(input())
# Girdi:
# yanıt
"""


@pytest.fixture
def course(folder):
    return folder.write(
        {
            "docs/index.md": PAGE,
            "course_code/bolum/ana.py": PROGRAM,
            "course_code/bolum/kardes.py": "A = 'a'",
            "course_code/ortak.py": "B = 'b'",
            "course_code/bolum/veri.txt": "veri",
            "course_code/bolum/klasor/bir.txt": "",
            "course_code/bolum/ilgisiz.py": "",
        }
    )


def test_prose_and_unrelated_code_do_not_run_an_example_again(course):
    first = course.outputs()
    course.write(
        {"docs/index.md": "Yeni bir paragraf.\n\n" + PAGE, "course_code/bolum/ilgisiz.py": "x = 1"}
    )
    assert course.outputs() == first


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bolum/ana.py", PROGRAM.replace("print(input())", "print(input(), 'YENİ')")),
        ("bolum/ana.py", PROGRAM.replace("yanıt", "YENİ")),
        ("bolum/kardes.py", "A = 'YENİ'"),
        ("ortak.py", "B = 'YENİ'"),
        ("bolum/ortak.py", "B = 'YENİ'"),
        ("bolum/veri.txt", "YENİ"),
        ("bolum/klasor/YENİ.txt", ""),
    ],
    ids=["code", "input", "sibling", "module", "nearer module", "data", "listing"],
)
def test_a_change_in_anything_that_it_read_is_noticed(course, name, content):
    course.outputs()
    assert "YENİ" in course.write({f"course_code/{name}": content}).outputs()[0]


def test_a_file_that_it_looked_for_is_noticed(folder):
    folder.page('```python exec="on"\nimport pathlib\nprint(pathlib.Path("a/b.txt").exists())\n```')
    assert folder.outputs() == ["False\n"]
    assert folder.write({"a/b.txt": ""}).outputs() == ["True\n"]


def test_a_module_that_takes_a_standard_name_is_noticed(folder):
    folder.page('```python exec="on"\nimport fractions\nprint(hasattr(fractions, "BENIM"))\n```')
    assert folder.outputs() == ["False\n"]
    assert folder.write({"course_code/fractions.py": "BENIM = 1"}).outputs() == ["True\n"]


def test_another_interpreter_or_generator_runs_it_again(course, monkeypatch, tmp_path):
    outputs = course.outputs()
    monkeypatch.setattr(sys, "version", "3.99")
    outputs += course.outputs()
    monkeypatch.setattr(fingerprints, "PACKAGE", tmp_path)
    outputs += course.outputs()
    assert len(set(outputs)) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: data.replace(b"veri ", b"yeri "),
    ],
)
def test_a_damaged_entry_is_rebuilt(course, damage):
    first = course.outputs()
    for entry in (course.root / ".cache/kodizi/runs").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    second = course.outputs()
    assert "a b veri False" in second[0]
    assert first != second == course.outputs()


def test_a_session_is_cached_whole_and_runs_again_from_its_start(folder):
    def pages(value):
        start = f'```python exec="on" session="s"\nimport time\nx = {value}\n```\n'
        end = '```python exec="on" session="s"\nprint(x, time.perf_counter_ns())\n```\n'
        return {"docs/index.md": start, "docs/sonra.md": end}

    first = folder.write(pages(1)).outputs()
    assert first[1].startswith("1 ")
    assert folder.outputs() == first
    assert folder.write(pages(2)).outputs()[1].startswith("2 ")


def test_a_failure_in_a_session_is_told_once(folder):
    folder.page("""
        ```python exec="on" session="s"
        x = 1 / 0
        ```
        `#!value x` ve `#!value x + 1`
    """)
    (problem,) = folder.problems()
    assert problem.startswith("docs/index.md:2: ZeroDivisionError")


@pytest.mark.parametrize("question", ["os.access('a', os.F_OK)", "os.path.lexists('a')"])
def test_other_ways_of_looking_for_a_file_are_noticed(folder, question):
    folder.page(f'```python exec="on"\nimport os\nprint({question})\n```')
    assert folder.outputs() == ["False\n"]
    assert folder.write({"a": ""}).outputs() == ["True\n"]


def test_a_new_example_does_not_run_the_others_again(folder):
    first = folder.page(
        '```python exec="on"\nimport time\nprint(time.perf_counter_ns())\n```'
    ).outputs()
    assert folder.write({"course_code/yeni.py": ""}).outputs() == first
