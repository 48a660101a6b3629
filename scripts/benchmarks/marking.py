"""Marks the same hand-ins of five exercises with kodizi, nbgrader and otter-grader."""

import csv
import json
import os
import random
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench
from benchmarks.course import OURS, Course
from benchmarks.peer_files import CACHE
from benchmarks.table import Row

PEERS = ["nbgrader==0.9.6", "otter-grader==7.0.0", "ipykernel"]
PEER_HOME = CACHE / "graders"
GRADE = ("kodizi", "grade", "docs/index.md", "in", "-o", "out")


class Task(NamedTuple):
    signature: str
    right: str
    wrong: str  # fails both secret tests, so that the peers' all-or-nothing cells agree
    tests: list[str]  # the first two are open

    @property
    def name(self) -> str:
        return self.signature.partition("(")[0]

    def code(self, body: str) -> str:
        return f"def {self.signature}:\n    return {body}"

    def checks(self, is_secret: bool) -> str:
        tests = self.tests[2:] if is_secret else self.tests[:2]
        return "\n".join(f"assert {self.name}{test}" for test in tests)


TASKS = [
    Task(
        "clamp(x)",
        "max(0, min(x, 1))",
        "min(x, 1)",
        ["(2) == 1", "(0.5) == 0.5", "(-3) == 0", "(-0.5) == 0"],
    ),
    Task(
        "mean(xs)",
        "sum(xs) / len(xs)",
        "sum(xs) // len(xs)",
        ["([2, 4]) == 3", "([5]) == 5", "([1, 2]) == 1.5", "([0, 1, 1, 1]) == 0.75"],
    ),
    Task(
        "unique(xs)",
        "list(dict.fromkeys(xs))",
        "sorted(set(xs))",
        ["([1, 1]) == [1]", "([]) == []", "([2, 1, 2]) == [2, 1]", "('ba') == ['b', 'a']"],
    ),
    Task(
        "words(text)",
        "len(text.split())",
        "len(text.split(' '))",
        ["('a b') == 2", "('a') == 1", "('') == 0", "('a  b') == 2"],
    ),
    Task(
        "leap(y)",
        "y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)",
        "y % 4 == 0",
        ["(2024) == True", "(2023) == False", "(1900) == False", "(2100) == False"],
    ),
]


class Student(NamedTuple):
    number: str
    programs: list[str]
    total: int


def measure(bench: Bench) -> Iterator[Row]:
    students = _students(10 if bench.is_quick else 100)
    _install_peers()
    course = _course(bench.folder, students)
    ours = course.time(*GRADE)
    _require_marks("kodizi", course.root / "out/grades.csv", "total", students)
    name = f"Marking {len(students)} hand-ins of five exercises"
    for peer, seconds in (("nbgrader", _nbgrader), ("otter-grader", _otter)):
        yield Row(f"{name}, beside {peer}", [ours], [seconds(bench, students)], ratio_at_most=0.5)
    yield Row("Marking them again", [course.time(*GRADE)])
    many = _students(100 if bench.is_quick else 1000)
    megabytes = _course(bench.folder, many).peak_megabytes(*GRADE)
    yield Row(f"Memory, marking {len(many):,} hand-ins", [megabytes], unit="MB", at_most=1000)


def _students(count: int) -> list[Student]:
    """No two programs are the same, or kodizi would run them once."""
    draw, students = random.Random(0), []
    for number in range(1000, 1000 + count):
        are_right = [draw.random() < 0.7 for _ in TASKS]
        programs = [
            task.code(f"{task.right if is_right else task.wrong}  # {number}")
            for task, is_right in zip(TASKS, are_right, strict=True)
        ]
        students.append(Student(str(number), programs, len(TASKS) + sum(are_right)))
    return students


def _course(parent: Path, students: list[Student]) -> Course:
    page = "---\nhomework: true\n---\n\n# Ödev\n"
    for task in TASKS:
        parts = {"starter": task.code("None"), "answer": task.code(task.right)}
        parts |= {"tests": task.checks(False), "secret": task.checks(True)}
        fences = "".join(f"@{word}\n```python\n{code}\n```\n" for word, code in parts.items())
        page += f"\n/// exercise | Soru\n    id: {task.name}\n    points: 2\n\nYazın.\n\n"
        page += f"{fences}@solution: Böyle.\n///\n"
    course = Course(parent, {"mkdocs.yml": OURS, "docs/index.md": page})
    course.build()
    html = (course.site / "index.html").read_text("utf-8")
    site = json.loads(unescape(re.findall(r'data-kodizi-site="([^"]*)"', html)[0]))
    versions = re.findall(r'data-version="(\w+)"', html)
    for number, programs, _ in students:
        answers = {
            task.name: {"version": version, "values": {}, "answer": code, "text": code}
            for task, version, code in zip(TASKS, versions, programs, strict=True)
        }
        hand_in = {"kodizi": "hand-in", "format": 1, "course": site["course"], "answers": answers}
        hand_in |= {"homework": site["page"], "name": "Ad", "number": number, "saved": "2027-01-01"}
        _write(course.root / "in" / number, json.dumps(hand_in))
    return course


def _nbgrader(bench: Bench, students: list[Student]) -> float:
    def cell(code: str, name: str, is_test: bool) -> dict[str, object]:
        marks = {"grade": is_test, "solution": not is_test, "locked": is_test, "task": False}
        settings = {"grade_id": name, "schema_version": 3, **marks} | (
            {"points": 1} if is_test else {}
        )
        return _cell(code, name, {"nbgrader": settings})

    def notebook(programs: list[str]) -> str:
        cells = []
        for task, code in zip(TASKS, programs, strict=True):
            cells.append(cell(code, task.name, is_test=False))
            cells += [cell(task.checks(s), f"{task.name}-{s}", is_test=True) for s in (False, True)]
        return _notebook(cells)

    home = bench.folder / "nbgrader"
    _write(home / "source/a/a.ipynb", notebook([task.code(task.right) for task in TASKS]))
    _peer(home, "nbgrader", "generate_assignment", "a")
    for number, programs, _ in students:
        _write(home / "submitted" / number / "a/a.ipynb", notebook(programs))
    seconds = _peer(home, "nbgrader", "autograde", "a") + _peer(home, "nbgrader", "export")
    _require_marks("nbgrader", home / "grades.csv", "score", students)
    return seconds


def _otter(bench: Bench, students: list[Student]) -> float:
    """`otter run`, its way without Docker, as many at once as there are cores."""
    home = bench.folder / "otter"
    home.mkdir()
    with zipfile.ZipFile(home / "autograder.zip", "w") as archive:
        archive.writestr("otter_config.json", "{}")
        for task in TASKS:
            cases = [
                {"code": ">>> " + task.checks(s).replace("\n", "\n>>> "), "hidden": s, "points": 1}
                for s in (False, True)
            ]
            test = {"name": task.name, "suites": [{"cases": cases, "type": "doctest"}]}
            archive.writestr(f"tests/{task.name}.py", f"OK_FORMAT = True\ntest = {test!r}\n")
    for number, programs, _ in students:
        cells = [_cell(code, f"c{n}", {}) for n, code in enumerate(programs)]
        _write(home / number / "a.ipynb", _notebook(cells))

    def mark(student: Student) -> None:
        folder = home / student.number
        _peer(folder, "otter", "run", "-a", str(home / "autograder.zip"), "a.ipynb")
        tests = json.loads((folder / "results.json").read_bytes())["tests"]
        if sum(test.get("score", 0) for test in tests) != student.total:
            raise RuntimeError(f"otter-grader gave {student.number} another mark.")

    start = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(mark, students))
    return time.perf_counter() - start


def _cell(code: str, name: str, metadata: dict[str, object]) -> dict[str, object]:
    cell = {"cell_type": "code", "id": name, "source": code, "metadata": metadata}
    return cell | {"outputs": [], "execution_count": None}


def _notebook(cells: list[dict[str, object]]) -> str:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5})


def _require_marks(tool: str, table: Path, column: str, students: list[Student]) -> None:
    lines = table.read_text("utf-8-sig").replace(";", ",").splitlines()
    if [float(row[column]) for row in csv.DictReader(lines)] != [each.total for each in students]:
        raise RuntimeError(f"{tool} gave other marks than the hand-ins deserve.")


def _install_peers() -> None:
    """In an environment of their own, since they are no dependencies of the project."""
    stamp = PEER_HOME / "installed"
    with suppress(OSError):
        if stamp.read_text() == " ".join(PEERS):
            return
    subprocess.run([sys.executable, "-m", "venv", "--clear", PEER_HOME], check=True)
    subprocess.run([_peer_program("python"), "-m", "pip", "install", "-q", *PEERS], check=True)
    stamp.write_text(" ".join(PEERS))


def _peer_program(name: str) -> Path:
    return PEER_HOME / ("Scripts" if sys.platform == "win32" else "bin") / name


def _peer(folder: Path, program: str, *arguments: str) -> float:
    path = _peer_program(program)
    variables = os.environ | {"PATH": f"{path.parent}{os.pathsep}{os.environ['PATH']}"}
    start = time.perf_counter()
    done = subprocess.run([path, *arguments], cwd=folder, env=variables, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{program} failed:\n{done.stderr.decode(errors='replace')[-3000:]}")
    return time.perf_counter() - start


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
