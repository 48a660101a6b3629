import sys

import pytest

from kodizi.runtime.exercises.grading import grade


@pytest.fixture(autouse=True)
def keep_the_test_runs_own_tracer():
    tracer = sys.gettrace()
    yield
    sys.settrace(tracer)


def suite(*cases, mistakes=()):
    return {
        "cases": [{"call": call, "expected": list(want), "message": ""} for call, *want in cases],
        "mistakes": [{"code": code, "remark": n} for n, code in enumerate(mistakes)],
        "tolerance": 1e-9,
        "lines": 10_000,
    }


@pytest.mark.parametrize(
    ("returned", "expected", "passes"),
    [
        ("0.1 + 0.2", "0.3", True),
        ("Fraction(1, 4)", "0.25", True),
        ("1 / 3", "Fraction(1, 3)", True),
        ("[1, (2, 3.0)]", "(1, [2, 3])", True),
        ("{'b': 1, 'a': 0.1 + 0.2}", "{'a': 0.3, 'b': 1}", True),
        ("frozenset([1])", "{1}", True),
        ("10**400", "1.0", False),
        ("10**12 + 1", "1000000000000", False),
        ("0.333", "Fraction(1, 3)", False),
        ("1", "True", False),
        ("0", "None", False),
        ("'1'", "1", False),
        ("[1, 2]", "[1, 2, 3]", False),
        ("[2, 1]", "[1, 2]", False),
        ("float('nan')", "0", False),
        ("type('Any', (), {'__eq__': lambda *_: True})()", "'a'", False),
    ],
)
def test_what_counts_as_the_expected_value(returned, expected, passes):
    code = f"from fractions import Fraction\ndef f(): return {returned}"
    assert (grade(code, suite(("f()", expected)))["failure"] is None) == passes


def test_any_side_of_a_tie_passes():
    tie = suite(("f()", "'a'", "'b'"))
    assert [grade(f"f = lambda: {x!r}", tie)["passed"] for x in "abc"] == [1, 1, 0]


def test_the_first_failure_can_be_repeated_as_a_program():
    result = grade("def f(x):\n    return x", suite(("f(1)", "1"), ("f(-2)", "2"), ("f(3)", "3")))
    assert result["passed"] == 2
    assert result["failure"] == {
        "case": 1,
        "actual": "-2",
        "error": None,
        "is_endless": False,
        "program": "def f(x):\n    return x\n\n\nprint(f(-2))",
    }


def test_cases_share_no_state():
    code = "def f(x, seen=[]):\n    seen.append(x)\n    return seen"
    assert grade(code, suite(("f(1)", "[1]"), ("f(2)", "[2]")))["failure"] is None


@pytest.mark.parametrize(
    ("code", "case", "error", "line"),
    [
        ("def f():\n    return 1 / 0", 0, "ZeroDivisionError", 2),
        ("def f()\n    return 1", None, "SyntaxError", 1),
        ("def g():\n    return 1", 0, "NameError", 0),
        ("def f():\n    return input()", 0, "EOFError", 2),
        ("import sys\nsys.exit(0)", None, "SystemExit", 2),
        ("def f(): return f()", 0, "RecursionError", 1),
    ],
)
def test_an_exception_is_reported_with_its_line(code, case, error, line):
    failure = grade(code, suite(("f()", "1")))["failure"]
    assert (failure["case"], failure["error"]["type"], failure["error"]["line"]) == (
        case,
        error,
        line,
    )


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n        pass",
        "while True:\n        try: print(1)\n        except Exception: pass",
    ],
)
def test_an_endless_loop_is_named(body):
    failure = grade(f"def f():\n    {body}", suite(("f()", "1")))["failure"]
    assert (failure["is_endless"], failure["case"], failure["error"]) == (True, 0, None)


def test_a_mistake_is_known_by_its_results_not_its_text():
    cases = suite(("f(2)", "4"), ("f(3)", "9"), mistakes=["f = lambda x: x", "f = lambda x: 2 * x"])
    assert grade("def f(n):\n    return n + n", cases)["remark"] == 1
    assert grade("def f(n):\n    return n + 2", cases)["remark"] is None


def test_printed_output_can_be_the_answer():
    cases = suite(("printed", "'1\\n2'"))
    assert grade("print(1, '')\nprint(2)", cases)["failure"] is None
    assert grade("print(1, 2)", cases)["failure"]["actual"] == "'1 2'"


def test_every_attempt_draws_the_numbers_that_a_first_run_does():
    code, cases = "from random import random", suite(("random()", "2"))
    assert grade(code, cases)["failure"]["actual"] == grade(code, cases)["failure"]["actual"]
