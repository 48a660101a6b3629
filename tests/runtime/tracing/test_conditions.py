"""A step on a condition shows its values, and finding them runs nothing."""

import random

import pytest

from support.replay import output


def explained(result):
    assert result["error"] is None
    return [tuple(step["test"]) for step in result["trace"]["steps"] if "test" in step]


@pytest.mark.parametrize(
    ("setup", "test", "text", "outcome"),
    [
        ("a, i, x = [8, 31], 1, 57", "a[i] >= x", "31 >= 57", "skipped"),
        ("a, i = [1], 1", "i < len(a) and a[i] > 0", "1 < 1 and a[i] > 0", "skipped"),
        ("n = 7", "n > 5 or n % 2", "7 > 5 or n % 2", "taken"),
        ("n = -3", "n ** 2 == 9", "(-3) ** 2 == 9", "taken"),
        ("ş, çay = 'ğ', {'ğ'}", "ş in çay", "'ğ' in {'ğ'}", "taken"),
        ("xs = list(range(99))", "5 in xs", "5 in xs", "taken"),
        ("f, n = abs, -2", "f(n) < n", "f(-2) < -2", "skipped"),
        ("s = [1, 2]", "s.pop() > s[-1]", "[1, 2].pop() > s[-1]", "taken"),
        ("n = 1", "(n := n + 1) > n", "(n := 1 + 1) > n", "skipped"),
        ("d = {'a': {'b': 2}}", "d['a']['b'] == 2", "2 == 2", "taken"),
        ("a = b = 1", "(a  # first\n    and b)", "1 and 1", "taken"),
        ("import numpy as np; m = np.eye(2)", "m[0, 0] > m[0][1]", "1.0 > 0.0", "taken"),
    ],
)
def test_a_test_is_shown_with_its_values(run, setup, test, text, outcome):
    assert explained(run(f"{setup}\nif {test}:\n    pass\n")) == [(text, outcome)]


def test_elif_while_and_one_line_bodies(run):
    result = run("""
        def sign(n):
            if n < 0: return -1
            elif n: return 1
        n = 1
        while n >= 0:
            sign(n)
            n -= 1
    """)
    assert explained(result) == [
        *[("1 >= 0", "repeated"), ("1 < 0", "skipped"), ("1", "taken")],
        *[("0 >= 0", "repeated"), ("0 < 0", "skipped"), ("0", "skipped")],
        ("-1 >= 0", "ended"),
    ]


def test_explaining_runs_none_of_the_programs_code(run):
    code = """
        from collections import defaultdict
        class Loud:
            def __init__(self): self.plain = 1
            def __getattr__(self, name): print("getattr"); return 1
            def __getitem__(self, key): print("item"); return 1
            def __eq__(self, other): print("eq"); return True
            def __lt__(self, other): print("lt"); return True
            def __add__(self, other): print("add"); return 1
            def __hash__(self): print("hash"); return hash("k")
            def __len__(self): print("len"); return 1
            def __repr__(self): print("repr"); return ""
            def __index__(self): print("index"); return 0
            @property
            def size(self): print("property"); return 1
        class Sly(list):
            def __getitem__(self, key): print("sly"); return 1
        x, made = Loud(), defaultdict(lambda: print("made") or 1)
        keyed, xs, sly, stream = {x: 1}, [x], Sly([1]), iter([1, 2])
        if x and x.size and x.other and x[0] and x == 1 and x < 1 and x + 1 and len(x): pass
        if x.plain and "k" in keyed and keyed["k"]: pass
        if 1 in xs and xs == [1] and xs[x]: pass
        if made["new"] and sly[0]: pass
        if 1 in stream: print(list(stream))
        y = xs[x], sly[0], keyed["k"], keyed.get("k"), made["other"], x.size
    """
    result = run(code)
    assert not result["trace"]["truncated"]
    assert output(result) == output(run(code, trace=False))


def test_the_shown_test_has_the_shown_outcome(run):
    chance = random.Random(0)

    def expression(depth):
        if not depth:
            return chance.choice(["a", "b", "xs[a]", "xs[-1]", "d['k']", "len(xs)", "2"])
        sign = chance.choice(["+", "-", "*", "<", ">=", "==", "and", "or", "< b <"])
        return f"{chance.choice(['', '-'])}({expression(depth - 1)} {sign} {expression(depth - 1)})"

    names = {"a": 1, "b": -2, "xs": [0, 3, -1], "d": {"k": 0}}
    tests = [expression(chance.randint(1, 3)) for _ in range(150)]
    setup = "".join(f"{name} = {value}\n" for name, value in names.items())
    shown = explained(run(setup + "".join(f"if {test}: pass\n" for test in tests)))
    for test, (text, outcome) in zip(tests, shown, strict=True):
        assert eval(text, names) == eval(test, names)
        assert (outcome == "taken") == bool(eval(test, names))
