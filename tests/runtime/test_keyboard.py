"""The standard input, in every way of reading it."""

import pytest

from support.replay import output

READERS = [
    "sys.stdin.read().split()",
    "(sys.stdin.read(1) + sys.stdin.read()).split()",
    "[sys.stdin.readline().strip(), input(), *sys.stdin]",
    "[line.strip() for line in iter(sys.stdin.readline, '')]",
    "[line.strip() for line in sys.stdin.readlines()]",
    "[line.strip() for line in sys.stdin]",
    "sys.stdin.buffer.read().decode().split()",
    "[line.decode().strip() for line in sys.__stdin__.buffer]",
    "io.TextIOWrapper(sys.stdin.buffer, encoding='utf-8').read().split()",
    "sys.stdin.reconfigure(encoding='utf-8') or sys.stdin.read().split()",
    "[line.strip() for line in fileinput.input()]",
    "open(0).read().split()",
    "open('/dev/stdin', 'rb').read().decode().split()",
    "os.fdopen(sys.stdin.fileno()).read().split()",
    "b''.join(iter(lambda: os.read(0, 2), b'')).decode().split()",
    "[row[0] for row in csv.reader(sys.stdin)]",
]
IMPORTS = "import csv, fileinput, io, os, sys\n"


@pytest.mark.parametrize("reader", READERS)
def test_a_build_reads_the_declared_answers_to_their_end(run, reader):
    result = run(f"{IMPORTS}print({reader})\n# Girdi:\n# üç\n# 4")
    assert (output(result), result["stop"]) == ("üç\n4\n['üç', '4']\n", None)


@pytest.mark.parametrize("reader", READERS)
def test_a_student_is_asked_until_they_end_the_input(attempt, reader):
    results = attempt(f"{IMPORTS}print({reader})", ["üç", "4", None])
    assert [result["stop"] for result in results] == ["input", "input", "input", None]
    assert output(results[-1]) == "üç\n4\n['üç', '4']\n"


def test_input_raises_at_the_end_and_asks_again_after_it(attempt):
    code = "try:\n    input('a')\nexcept EOFError:\n    print(input('b'))"
    assert output(attempt(code, [None, "x"])[-1]) == "abx\nx\n"


def test_an_example_may_await_the_end_of_its_input(run):
    code = "try:\n    while True:\n        input()\nexcept EOFError:\n    print('son')"
    assert output(run(code + "\n# Girdi:\n# 1")) == "1\nson\n"


@pytest.mark.parametrize("trace", [True, False])
def test_a_missing_answer_stops_a_build_on_its_line(run, trace):
    code = "ad = input()\ntry:\n    yas = input()\nexcept Exception:\n    pass\n# Girdi:\n# Ali"
    result = run(code, trace)
    assert (result["stop"], result["position"]) == ("input", {"line": 3})


def test_a_password_is_asked_for_and_not_echoed(run, attempt):
    code = "from getpass import getpass\nprint(len(getpass('Parola: ')))"
    asked, answered = attempt(code, ["gizli"])
    assert asked["question"]["is_secret"]
    assert output(answered) == output(run(code + "\n# Girdi:\n# gizli")) == "Parola: \n5\n"
