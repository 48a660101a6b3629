"""What fails a build, and how it is told."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest


def block(body, options='trace="on"'):
    return f'```python exec="on" {options}\n{body}\n```\n\n'


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        (block("x = 1\nprint(x / 0)"), 3, "ZeroDivisionError"),
        (block("x = 1\nprint(x / 0)", ""), 3, "ZeroDivisionError"),
        (block("x = (\n1 +"), 2, "SyntaxError"),
        (block("print(1)\nprint(2)\n# Beklenen çıktı:\n# 1\n# 3"), 6, "-3\n    +2"),
        (block("print(1)\n# Beklenen hata: KeyError"), 2, "KeyError was not raised"),
        (block("1 / 0\n# Beklenen hata: KeyError"), 2, "The example expects KeyError"),
        (block("x = 1\ny = 2  #: {z}"), 3, "the note raised NameError"),
        (block("app = 1\n# Beklenen çıktı:\n# 1", 'app="on"'), 3, "nothing would check this"),
        (block("input()"), 2, "# Girdi:"),
        (block("print(1)\n# Girdi:\n# Ali"), 3, "never asked for 'Ali'"),
        (block("raise SystemExit(3)"), 2, "status 3"),
        (block("", 'trace="on" file="ornek/pay.py"'), 1, "Did you mean 'ornek/Pay.py'"),
        (block("", 'trace="on" file="../mkdocs.yml"'), 1, "outside course_code/"),
        (block("", 'trace="on" file="/etc/hostname"'), 1, "outside course_code/"),
        (block("x", 'trace="on" file="ornek/Pay.py"'), 1, "both `file` and a body"),
        (block("", 'trace="on" file="ornek/Pay.py"'), 1, "course_code/ornek/Pay.py:2: NameError"),
        (block("x = 1", 'trce="on"'), 1, "Did you mean 'trace'"),
        (block("x = 1", 'trace="onn"'), 1, "neither on nor off"),
        (block("x = 1", "trace=“on”"), 1, "straight quotes"),
        (block("x = 1", 'trace="on" workdir="a"'), 1, "no option 'workdir'"),
        (block("x = 1", 'source="abve"'), 1, "Did you mean 'above'"),
        (block("x = 1", 'trace="on" id="a"') * 2, 5, "already used at docs/index.md:1"),
        ('```python exce="on"\nx = 1\n```', 1, "Did you mean 'exec'"),
        ('```python trace="on"\nx = 1\n```', 1, 'Add exec="on"'),
        ('```pyhton exec="on"\nx = 1\n```', 1, "Write 'python'"),
        ('```python exec="on"\nx = 1\n', 1, "never ends"),
        ("---\ntitle: a\n---\n\n\nA `#!value yok` b", 6, "NameError"),
        ("a\n\n`#!valeu 1`", 3, "Did you mean '#!value'"),
        ('a\n\n--8<-- "yok.md"', 3, "cannot include a snippet"),
        ("a\n\nışık".encode("cp1254"), 3, "UTF-8'i seçip kaydedin"),
        (block("", 'trace="on" file="eski.py"'), 1, "course_code/eski.py:2: the file is not UTF-8"),
    ],
)
def test_a_fault_is_told_with_its_place_cause_and_remedy(folder, text, line, told):
    folder.write(
        {
            "docs/index.md": text,
            "course_code/ornek/Pay.py": "x = 1\nprint(y)\n",
            "course_code/eski.py": "x = 1\nprint('ışık')\n".encode("cp1254"),
        }
    )
    (problem,) = folder.problems()
    assert problem.startswith(f"docs/index.md:{line}: ")
    assert told in problem


def test_declared_input_errors_and_exits_pass(folder):
    folder.page(
        block(
            'print("Selam", input("Ad? "))\n'
            "# Girdi:\n# Ali\n# Beklenen çıktı:\n# Ad? Ali\n# Selam Ali"
        )
        + block("print(1)\n{}[0]\n# Beklenen hata: LookupError\n# Beklenen çıktı:\n# 1")
        + block("if x\n# Beklenen hata: SyntaxError")
        + block("raise SystemExit('bitti')\n# Expected error: SystemExit")
        + block("import sys\nprint(sum(map(int, sys.stdin)))\n# Input:\n# 1\n# 2\n# Output varies")
        + "<!--\n"
        + block("1 / 0")
        + "-->\n\n````markdown\n"
        + block("1 / 0")
        + "````\n\n`` `#!value yok` ``"
    )
    assert folder.problems() == []
    assert len(folder.results()) == 5


@pytest.mark.parametrize(
    ("limit", "program", "told"),
    [
        ("seconds: 0.5", "while True: pass", "over 0.5 seconds"),
        ("seconds: 0.5", "import time; time.sleep(999)", "over 0.5 seconds"),
        (
            "output: 1000",
            "while True:\n    try: print(1)\n    except: pass",
            "over 1,000 characters",
        ),
        ("output: 1000", "import os\nwhile True: os.write(1, b'a')", "over 1,000 characters"),
        ("memory_mb: 100", "x = []\nwhile True: x.append(b'a' * 10**6)", "over 100 MB"),
        ("seconds: 0.5", "import os\nos.closerange(3, 99)\nwhile True: pass", "over 0.5 seconds"),
        ("items: 50", "import os; os._exit(0)", "os._exit(0)"),
        ("items: 50", "import ctypes; ctypes.string_at(0)", "crashed"),
    ],
)
def test_a_runaway_example_fails_and_the_next_one_runs(folder, limit, program, told):
    folder.configure(f"extra: {{kodizi: {{limits: {{{limit}}}}}}}")
    folder.page(block(program) + block("print(1)\n# Beklenen çıktı:\n# 1"))
    (problem,) = folder.problems()
    assert problem.startswith(f"docs/index.md:{3 if 'print' in program else 2}: ")
    assert told in problem


def test_the_limits_on_steps_and_values_can_be_set(folder):
    folder.configure("extra: {kodizi: {limits: {steps: 5, items: 2, text: 3}}}")
    trace = folder.page(block("x = ['abcdef', 2, 3]\nfor n in range(9): pass")).results()[0][
        "trace"
    ]
    assert (trace["truncated"], len(trace["steps"])) == (True, 6)
    assert trace["steps"][1]["heap"][0][1]["items"] == [["string", "'abc'…"], ["number", "2"]]


@pytest.mark.parametrize(
    ("setting", "told"),
    [("limits: {secnds: 1}", "Did you mean 'seconds'"), ("limits: {seconds: '0,5'}", "like 10")],
)
def test_a_wrong_setting_names_its_line(folder, setting, told):
    built = folder.configure(f"extra:\n  kodizi:\n    {setting}").command("mkdocs", "build")
    assert built.returncode != 0
    assert "mkdocs.yml:7: " in built.stdout
    assert told in built.stdout


def test_one_build_reports_every_failure_without_strict(folder):
    folder.page(block("1 / 0") + block("import sys; sys.exit(0)") + block("import os; os._exit(0)"))
    folder.write({"docs/b.md": block("x", 'stpes="on"'), "docs/c.md": "ş".encode("cp1254")})
    built = folder.command("mkdocs", "build")
    assert built.returncode != 0
    assert "found 4 problems" in built.stdout
    for place in ("docs/index.md:2:", "docs/index.md:10:", "docs/b.md:1:", "docs/c.md:1:"):
        assert place in built.stdout
    assert not (folder.root / "site/index.html").exists()


def spinning_program(pid_file):
    return (
        "import os, pathlib, subprocess, sys\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'])\n"
        f"pathlib.Path({str(pid_file)!r}).write_text(f'{{os.getpid()}} {{child.pid}}.')\n"
        "while True: pass"
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def have_ended(pid_file):
    pids = map(int, pid_file.read_text().rstrip(".").split())
    alive = {p.pid for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie"}
    return alive.isdisjoint(pids)


def test_a_stopped_example_leaves_no_process_behind(folder, tmp_path):
    pid_file = tmp_path / "pids"
    folder.configure("extra: {kodizi: {limits: {seconds: 3}}}")
    assert len(folder.page(block(spinning_program(pid_file))).problems()) == 1
    wait_for(lambda: have_ended(pid_file))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_no_process_and_a_sound_cache(folder, tmp_path, how):
    pid_file = tmp_path / "pids"
    folder.configure("extra: {kodizi: {limits: {seconds: 600}}}")
    folder.page(block("print(1)") + block(spinning_program(pid_file)))
    with subprocess.Popen(
        [sys.executable, "-m", "mkdocs", "build", "-q"],
        cwd=folder.root,
        preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),  # a background job ignores Ctrl-C
    ) as build:
        try:
            wait_for(lambda: pid_file.exists() and pid_file.read_text().endswith("."))
            os.kill(build.pid, how)
            wait_for(lambda: have_ended(pid_file))
        finally:
            build.kill()
    assert folder.page(block("print(1)")).outputs() == ["1\n"]
