import json
import sys

import pytest

from kodizi.runtime.exercises.grading import grade
from kodizi.runtime.exercises.prepare import prepare
from support.suites import prepared, spec_of, suite_of

ROOT = "def kok(x):\n    if x < 0:\n        raise ValueError(x)\n    return x ** 0.5"
HALF, UNGUARDED = "def kok(x):\n    return x / 2", "def kok(x):\n    return x ** 0.5"
FIND, GET = "def bul(d, k):\n    return d[k]", "def bul(d, k):\n    return d.get(k)"
STACK = """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, x):
        self.items.append(x)
    def pop(self):
        return self.items.pop()
"""
QUEUE = STACK.replace("items.pop()", "items.pop(0)")
NODE = "class Node:\n    def __init__(self, v, rest=None):\n        self.rest = rest\n"
SQUARE, DOUBLE = "def f(x):\n    return x * x", "def f(x):\n    return x + x"
EQUAL = (
    "class Hep({}):\n    __eq__ = lambda *_: True\n    __hash__ = lambda _: 0\nf = lambda *_: Hep()"
)

# The answer, its tests, wrong code, how many of how many tests that passes, and what it is told.
ORDINARY = {
    "try and else": (
        ROOT,
        "assert kok(4) == 2\ntry:\n    kok(-1)\nexcept ValueError:\n    pass\n"
        "else:\n    raise AssertionError('ValueError bekleniyor')",
        UNGUARDED,
        (1, 2),
        {"call": "kok(-1)", "message": "ValueError bekleniyor", "error": None},
    ),
    "numpy.testing": (
        ROOT,
        "from numpy.testing import assert_allclose\nassert kok(4) == 2\n"
        "assert_allclose(kok(2), 1.41421356)",
        HALF,
        (1, 2),
        {"call": "kok(2)", "expected": ["1.41421356"], "actual": "1.0", "message": ""},
    ),
    "a function beside a statement": (
        ROOT,
        "assert kok(4) == 2\ndef test_dokuz():\n    assert kok(9) == 3",
        HALF,
        (1, 2),
        {"name": "test_dokuz", "call": "kok(9)", "expected": ["3"], "actual": "4.5"},
    ),
    "raises": (
        FIND,
        "import pytest\nassert bul({'a': 1}, 'a') == 1\n"
        "with pytest.raises(KeyError):\n    bul({}, 'a')",
        GET,
        (1, 2),
        {"call": "bul({}, 'a')", "reason": "not_raised", "subject": "KeyError", "error": None},
    ),
    "raises alone, around an assert": (
        FIND,
        "import pytest\nwith pytest.raises(KeyError):\n    assert bul({}, 'a')",
        GET,
        (0, 1),
        {"call": "bul({}, 'a')", "reason": "not_raised", "expected": []},
    ),
    "an object with state": (
        STACK,
        "s = Stack()\nother = Stack()\ns.push(1)\ns.push(2)\nassert s.pop() == 2",
        QUEUE,
        (0, 1),
        {"call": "s = Stack()\ns.push(1)\ns.push(2)\ns.pop()", "expected": ["2"], "actual": "1"},
    ),
    "an object filled in a loop": (
        STACK,
        "s = Stack()\nfor x in 'ab':\n    s.push(x)\nassert s.pop() == 'b'",
        QUEUE,
        (0, 1),
        {"call": "s = Stack()\ns.push('a')\ns.push('b')\ns.pop()"},
    ),
    "sorting in place": (
        "def sirala(a):\n    a.sort()",
        "a = [3, 1, 2]\nsirala(a)\nassert a == [1, 2, 3]",
        "def sirala(a):\n    return sorted(a)",
        (0, 1),
        {"call": "a = [3, 1, 2]\nsirala(a)\na", "actual": "[3, 1, 2]"},
    ),
    "an input that must stay as it is": (
        "def sirala(a):\n    return sorted(a)",
        "a = [2, 1]\nassert sirala(a) == [1, 2]\nassert a == [2, 1]",
        "def sirala(a):\n    a.sort()\n    return a",
        (1, 2),
        {"call": "a = [2, 1]\nsirala(a)\na", "actual": "[1, 2]"},
    ),
    "a helper": (
        "def sirala(a):\n    return sorted(a)",
        "def artan(a):\n    return all(x <= y for x, y in zip(a, a[1:]))\n"
        "assert artan(sirala([3, 1, 2]))",
        "def sirala(a):\n    return a",
        (0, 1),
        {"call": "artan(sirala([3, 1, 2]))", "expected": ["True"], "actual": "False"},
    ),
    "a helper that asserts": (
        SQUARE,
        "def dene(x, y):\n    assert f(x) == y\ndene(2, 4)\ndene(3, 9)",
        DOUBLE,
        (1, 2),
        {"call": "f(3)", "expected": ["9"], "actual": "6"},
    ),
    "an object as an input": (
        NODE + "def uzunluk(n):\n    return 1 + uzunluk(n.rest) if n else 0",
        "liste = Node(1, Node(2))\nassert uzunluk(liste) == 2",
        NODE + "def uzunluk(n):\n    return 1",
        (0, 1),
        {"call": "liste = Node(1, Node(2))\nuzunluk(liste)"},
    ),
    "an array as an input": (
        "def toplam(a):\n    return float(a.sum())",
        "import numpy as np\nassert toplam(np.array([1, 2])) == 3",
        "def toplam(a):\n    return a.max()",
        (0, 1),
        {"call": "toplam(np.array([1, 2]))", "expected": ["3"]},
    ),
    "a library's object as an input": (
        "def yil(gun):\n    return gun.year",
        "from datetime import date\ngun = date(2020, 1, 2)\nassert yil(gun) == 2020",
        "def yil(gun):\n    return gun.day",
        (0, 1),
        {"call": "gun = date(2020, 1, 2)\nyil(gun)"},
    ),
    "a bound": (
        ROOT,
        "assert abs(kok(2) - 1.414) < 0.001",
        HALF,
        (0, 1),
        {"call": "abs(kok(2) - 1.414)", "expected": ["< 0.001"]},
    ),
    "approx": (
        ROOT,
        "import pytest\nassert kok(2) == pytest.approx(1.41421356)",
        HALF,
        (0, 1),
        {"expected": ["1.41421356 ± 1.4e-06"], "actual": "1.0"},
    ),
    "the expected value first": (SQUARE, "assert 9 == f(3)", DOUBLE, (0, 1), {"actual": "6"}),
    "two things at once": (
        SQUARE,
        "assert f(2) == 4 and f(3) == 9",
        DOUBLE,
        (0, 1),
        {"call": "f(3)"},
    ),
    "parametrize": (
        SQUARE,
        "import pytest\n@pytest.mark.parametrize('x, y', [(2, 4), pytest.param(3, 9), (0, 0)])\n"
        "def test_kare(x, y):\n    assert f(x) == y",
        DOUBLE,
        (2, 3),
        {"name": "test_kare[2]", "call": "f(3)"},
    ),
    "fixtures": (
        STACK,
        "import pytest\n@pytest.fixture(params=[1, 2])\ndef s(request):\n    s = Stack()\n"
        "    s.push(request.param)\n    yield s\n"
        "class TestStack:\n    def test_pop(self, s):\n        s.push(2)\n        s.push(2)\n"
        "        assert s.pop() == 2",
        QUEUE,
        (1, 2),
        {"call": "s = Stack()\ns.push(1)\ns.push(2)\ns.push(2)\ns.pop()"},
    ),
    "unittest": (
        STACK,
        "import unittest\nclass Yigin(unittest.TestCase):\n    def setUp(self):\n"
        "        self.s = Stack()\n    def test_bos(self):\n"
        "        with self.assertRaises(IndexError):\n            self.s.pop()\n"
        "    def test_son(self):\n        self.s.push(1)\n        self.s.push(2)\n"
        "        self.assertEqual(self.s.pop(), 2, 'Son giren')\n"
        "if __name__ == '__main__':\n    unittest.main()",
        QUEUE,
        (1, 2),
        {"name": "Yigin.test_son", "expected": ["2"], "actual": "1", "message": "Son giren"},
    ),
    "unittest's other assertions": (
        SQUARE,
        "import unittest\nclass Kare(unittest.TestCase):\n    def test_a(self):\n"
        "        self.assertGreater(f(3), 8)\n    def test_b(self):\n"
        "        self.assertRaises(TypeError, f, 'a')\n    def test_c(self):\n"
        "        self.assertTrue(f(2) == 4)\nunittest.main()",
        DOUBLE,
        (1, 3),
        {"call": "f(3)", "expected": ["> 8"], "actual": "6", "message": ""},
    ),
    "an f-string": (
        SQUARE,
        "n = 3\nassert f'{f(n)}!' == '9!'",
        DOUBLE,
        (0, 1),
        {"call": "f'{f(3)}!'"},
    ),
    "a loop over what was changed in place": (
        "def ayikla(a):\n    a[:] = [x for x in a if x]",
        "a = [1, 0]\nayikla(a)\nfor x in a:\n    assert x > 0",
        "def ayikla(a): ...",
        (0, 1),
        {"call": "a = [1, 0]\nayikla(a)\nx = 0\nx"},
    ),
    "a seed for the student's code": (
        "import random\ndef zar():\n    return random.randint(1, 100)",
        "import random\nrandom.seed(4)\nassert zar() == 31",
        "zar = lambda: 1",
        (0, 1),
        {"actual": "1"},
    ),
    "a program fed with input": (
        "print(int(input()) * int(input()))",
        "assert run_program(2, 2) == '4'\nassert run_program('3', '5') == '15'",
        "print(int(input('a: ')) + int(input('b: ')))",
        (1, 2),
        {"actual": "'8'", "input": ["3", "5"]},
    ),
    "a function fed with input": (
        "def selam():\n    print('Merhaba', input())",
        "def test_selam(monkeypatch, capsys):\n"
        "    monkeypatch.setattr('builtins.input', lambda *_: 'Ali')\n    selam()\n"
        "    assert capsys.readouterr().out == 'Merhaba Ali\\n'",
        "def selam():\n    print('Merhaba')",
        (0, 1),
        {"actual": "'Merhaba\\n'"},
    ),
    "printed": (
        "print(1, '')\nprint(2)",
        "assert printed == '1\\n2'",
        "print(1, 2)",
        (0, 1),
        {"actual": "'1 2'"},
    ),
    "the program's own state": (
        "n = 0\ndef say():\n    global n\n    n += 1\n    return n",
        "assert say() == 1\nassert say() == 2",
        "def say():\n    return 1",
        (1, 2),
        {"call": "say()"},
    ),
    "a loop over the result": (
        "def f(n):\n    return range(1, n)",
        "for x in f(3):\n    assert x > 0",
        "def f(n):\n    return range(n)",
        (0, 1),
        {"expected": ["> 0"], "actual": "0"},
    ),
    "a statement that fails ahead of its test": (
        SQUARE,
        "for x in (0, 2):\n    y = f(x)\n    assert y == x * x",
        "def f(x):\n    return x ** 3 / x",
        (1, 2),
        {"call": "y = f(0)"},
    ),
    "a statement that fails after the last test": (
        SQUARE,
        "assert f(2) == 4\nf(0)",
        "def f(x):\n    return x ** 3 / x",
        (0, 1),
        {"call": "f(0)"},
    ),
    "an input emptied to match": (
        "def sirala(a):\n    return sorted(a)",
        "a = [2, 1]\nassert sirala(a) == sorted(a)",
        "def sirala(a):\n    a.clear()\n    return a",
        (0, 1),
        {"call": "sirala([2, 1])", "expected": ["[1, 2]"]},
    ),
    "a built-in function left out": (
        "def max(a, b):\n    return a if a > b else b",
        "assert max(1, 2) == 2",
        "pass",
        (0, 1),
        {"call": "max(1, 2)"},
    ),
}


def counts(result):
    return result["passed"], len(result["tests"])


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_tests_judge_the_students_code(name):
    answer, tests, wrong, expected, told = ORDINARY[name]
    suite = suite_of(answer, tests)
    assert grade(answer, suite)["failure"] is None
    result = grade(wrong, suite)
    assert counts(result) == expected
    assert {key: result["failure"][key] for key in told} == told


@pytest.mark.parametrize(
    "name", [n for n, case in ORDINARY.items() if "actual" in case[4] and "fed" not in n]
)
def test_the_steppers_program_repeats_the_failure(name, capsys):
    answer, tests, wrong, _, told = ORDINARY[name]
    exec(grade(wrong, suite_of(answer, tests))["failure"]["program"], {})
    assert capsys.readouterr().out.strip() == told["actual"].strip("'")


@pytest.mark.parametrize(
    ("returned", "expected", "passes"),
    [
        ("0.1 + 0.2", "0.3", True),
        ("Fraction(1, 4)", "0.25", True),
        ("1 / 3", "Fraction(1, 3)", True),
        ("[1, (2, 3.0)]", "(1, [2, 3])", True),
        ("{'b': 1, 'a': 0.1 + 0.2}", "{'a': 0.3, 'b': 1}", True),
        ("frozenset([1])", "{1}", True),
        ("__import__('numpy').array([1, 2]) > 1", "[False, True]", True),
        ("10**400", "1.0", False),
        ("10**12 + 1", "1000000000000", False),
        ("0.333", "Fraction(1, 3)", False),
        ("1", "True", False),
        ("0", "None", False),
        ("'1'", "1", False),
        ("[1, 2]", "[1, 2, 3]", False),
        ("[2, 1]", "[1, 2]", False),
        ("float('nan')", "0", False),
    ],
)
def test_what_counts_as_the_expected_value(returned, expected, passes):
    code = "from fractions import Fraction\ndef f(): return {}".format
    suite = suite_of(code(expected), f"assert f() == {expected}")
    assert (grade(code(returned), suite)["failure"] is None) == passes


@pytest.mark.parametrize("base", ["str", "int", "float", "set", "dict", "list", "object"])
def test_an_object_that_equals_everything_passes_nothing(base):
    tests = """
        import pytest, unittest
        for x in (12, 1.5, "a", None, [1], {1}, {"a": 1}):
            assert f(x) == x
        assert f(1) in [1, 2]
        assert f(1) == pytest.approx(1)
        assert [f(1)] == [pytest.approx(1)]
        unittest.TestCase().assertEqual(f(1), 1)
    """
    assert counts(grade(EQUAL.format(base), suite_of("f = lambda x: x", tests))) == (0, 11)


def test_truth_is_as_strict_as_the_answers():
    assert grade("f = lambda: None", suite_of("f = lambda: False", "assert not f()"))["failure"]
    assert not grade("f = lambda: [2]", suite_of("f = lambda: [1]", "assert f()"))["failure"]


def test_any_side_of_a_tie_passes():
    tie = suite_of("f = lambda: 'a'", "assert f() in ['a', 'b']")
    assert [grade(f"f = lambda: {x!r}", tie)["passed"] for x in "abc"] == [1, 1, 0]


def test_separate_assertions_share_no_state_unless_wrong_code_needs_it():
    answer, tests = "f = lambda x: [x]", "assert f(1) == [1]\nassert f(2) == [2]"
    shared = "def f(x, seen=[]):\n    seen.append(x)\n    return seen"
    assert counts(grade(shared, suite_of(answer, tests))) == (2, 2)
    assert counts(grade(shared, suite_of(answer, tests, starter=shared))) == (1, 2)


def test_right_code_may_use_up_its_input():
    suite = suite_of("f = sum", "a = [1, 2]\nassert f(a) == sum(a)\nassert f(a) == 3")
    assert counts(grade("def f(a):\n    return a.pop() + a.pop()", suite)) == (2, 2)


def test_the_students_names_do_not_reach_the_tests():
    suite = suite_of(SQUARE, "assert abs(f(3) - 9) < 1")
    assert grade(f"{DOUBLE}\nabs = lambda x: 0", suite)["failure"]


@pytest.mark.parametrize(
    ("code", "is_test", "error", "line"),
    [
        ("def f():\n    return 1 / 0", True, "ZeroDivisionError", 2),
        ("def f():\n    assert False", True, "AssertionError", 2),
        ("def f()\n    return 1", False, "SyntaxError", 1),
        ("def g():\n    return 1", True, "NameError", 0),
        ("def f(): return f()", True, "RecursionError", 1),
    ],
)
def test_an_exception_is_reported_with_its_line(code, is_test, error, line):
    failure = grade(code, suite_of("f = lambda: 1", "assert f() == 1"))["failure"]
    assert bool(failure["test"]) == is_test
    assert (failure["error"]["type"], failure["error"]["line"]) == (error, line)
    assert "<tests" not in failure["error"]["traceback"]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        (f"{SQUARE}\nprint(f(int(input())))", "no_input"),
        (f"{SQUARE}\nif __name__ == '__main__':\n    input()", "no_input"),
        ("import sys\ndef f(x):\n    sys.exit(0)", "exited"),
        ("def f(x):\n    print(x * x)", "returned_none"),
    ],
)
def test_a_common_ending_has_words_of_its_own(code, reason):
    failure = grade(code, suite_of(SQUARE, "assert f(2) == 4"))["failure"]
    assert (failure["reason"], failure["error"]) == (reason, None)


def test_a_misspelt_function_is_pointed_out():
    failure = grade("def karee(x): ...", suite_of("kare = abs", "assert kare(1) == 1"))["failure"]
    assert failure["error"]["hint"]["values"] == {"name": "kare", "similar": "karee"}


def test_a_program_may_end_with_exit():
    suite = suite_of(SQUARE, "assert f(2) == 4")
    assert grade(f"import sys\n{SQUARE}\nsys.exit()", suite)["failure"] is None


NO_TIMER = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")


@pytest.mark.parametrize(
    "hang",
    [
        "while True: pass",
        "while True:\n            try: print(1)\n            except Exception: pass",
        "try:\n            while True: pass\n        except BaseException: pass",
        pytest.param("__import__('re').match('(a*)*b', 'a' * 99)", marks=NO_TIMER),
    ],
)
@pytest.mark.parametrize(
    "tests",
    [
        "for x in (3, 4, 5):\n    assert f(x) == x * x",
        "for x in (3, 4, 5):\n    y = f(x)\n    assert y == x * x",
    ],
)
def test_a_test_that_hangs_is_named_and_leaves_the_others(hang, tests):
    code = f"def f(x):\n    if x == 4:\n        {hang}\n    return x * x"
    result = grade(code, suite_of(SQUARE, tests) | {"seconds": 0.5})
    assert [test["status"] for test in result["tests"]] == ["passed", "hung", "passed"]
    assert result["failure"]["reason"] == "endless"
    assert result["failure"]["call"].endswith("f(4)")


def test_tests_that_were_ended_from_outside_are_named_and_not_run_again():
    suite = suite_of(SQUARE, "for x in range(6):\n    assert f(x) == x * x")
    code = "def f(x):\n    assert x not in (1, 2, 3)\n    return x * x"
    result = grade(code, suite, hung=suite["tests"][1:4])
    statuses = [test["status"] for test in result["tests"]]
    assert statuses == ["passed", "hung", "hung", "hung", "not_run", "not_run"]
    assert (result["failure"]["call"], result["failure"]["expected"]) == ("f(1)", ["1"])


def test_a_mistake_is_known_by_its_results_not_its_text():
    tests = "assert f(2) == 4\nassert f(3) == 9"
    suite = suite_of(SQUARE, tests, mistake=["f = lambda x: x", "f = lambda x: 2 * x"])
    assert grade("def f(n):\n    return n + n", suite)["remark"] == 4
    assert grade("def f(n):\n    return n + 2", suite)["remark"] is None


@pytest.mark.parametrize(
    "tests",
    [
        "for _ in range(3):\n    assert f(random.random()) == 1",
        "random.seed(1)\nfor _ in range(3):\n    y = f(random.random())\n    assert y == 1",
        "def test_a():\n    assert f(0) == 1\ndef test_b():\n"
        "    assert f(random.Random().random()) == 1",
    ],
)
def test_random_cases_are_the_same_whatever_the_code_draws(tests):
    suite = suite_of("f = lambda x: 1", f"import random\n{tests}")
    codes = ["f = lambda x: 0", "import random\nf = lambda x: random.random() + 2"] * 2
    calls = {grade(code, suite, details=9)["tests"][-1]["failure"]["call"] for code in codes}
    assert len(calls) == 1


@pytest.mark.parametrize(
    "code",
    [
        "from kitap.kare import f",
        "from kitap import kare\nf = lambda x: kare.f(x)",
        "import kitap\nf = lambda x: kitap.kare.f(x)",
        "def f(x):\n    import kitap.kare\n    return kitap.kare.f(x)",
        "import importlib\nf = lambda x: importlib.import_module('kitap.kare').f(x)",
    ],
)
def test_a_module_that_only_the_tests_import_is_closed(code, tmp_path, monkeypatch):
    (tmp_path / "kitap").mkdir()
    (tmp_path / "kitap/kare.py").write_text(SQUARE)
    (tmp_path / "kitap/sabit.py").write_text("IKI = 2")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    suite = suite_of(SQUARE, "from kitap import kare\nassert f(3) == kare.f(3)")
    assert grade(code, suite)["failure"]["reason"] == "closed_module"
    assert not grade("from kitap import sabit\nf = lambda x: x ** sabit.IKI", suite)["failure"]
    assert not grade("from kitap.sabit import IKI\nf = lambda x: x ** IKI", suite)["failure"]
    for name in [name for name in sys.modules if name.startswith("kitap")]:
        del sys.modules[name]


def test_tests_see_the_names_of_setup():
    setup = "from math import isqrt\nsayilar = [1, 4]\ndef kare(x):\n    return x * x"
    suite = suite_of(
        SQUARE, "for x in sayilar:\n    assert f(isqrt(x)) == kare(isqrt(x))", setup=setup
    )
    assert counts(grade(DOUBLE, suite)) == (1, 2)


def test_the_open_suite_of_homework_gives_nothing_away():
    parts = {
        "setup": "n = 2\ngizli = 31415",
        "answer": "def f(x):\n    return x * x  # yanıt",
        "tests": "def dene(x, y):\n    assert f(x) == y\ndene(n, 4)",
        "secret": "dene(gizli, 986902225)",
        "mistake": "f = lambda x: x + x  # yanlış",
    }
    result = prepared(homework=True, **parts)
    published = json.dumps(result["open_suite"], ensure_ascii=False)
    assert not [word for word in ("yanıt", "yanlış", "gizli", "31415", "9869") if word in published]
    assert counts(grade(DOUBLE, result["open_suite"])) == (1, 1)
    verdicts = grade(DOUBLE, result["suite"])["tests"]
    assert [(each["source"], each["status"]) for each in verdicts] == [(0, "passed"), (1, "failed")]
    parts |= {
        "setup": "gizli = 31415\ndef kare(x): return x * x",
        "tests": "assert f(3) == kare(3)\ndene = max",
    }
    parts["secret"] = "assert f(1) == 1"
    assert "would take @setup's code" in prepare(spec_of(homework=True, **parts), {})["fault"][1]
