"""What a trace records."""

import json

import pytest

from support.replay import output, replay


def events(result):
    return [(state.step["event"], state.step["line"]) for state in replay(result)]


def last(result):
    return list(replay(result))[-1]


def test_a_step_shows_the_state_after_its_line(run):
    states = list(replay(run("def f(n):\n    return n + 1\nx = f(1)\nprint(x)")))
    assert [(state.step["event"], state.step["line"]) for state in states] == [
        *[("start", 0), ("line", 1), ("call", 1), ("return", 2), ("line", 3), ("line", 4)]
    ]
    assert states[3].frames[-1][0] == "f"
    assert (states[3].values(), states[3].value(states[3].step["value"])) == ({"n": 1}, 2)
    assert states[4].values() == {"f": "f(n)", "x": 2}
    assert states[5].step["output"] == [["out", "2\n"]]


def test_steps_hold_only_what_changed(run):
    steps = run("buyuk = list(range(40))\nx = 1\nx = 1")["trace"]["steps"]
    assert steps[2:] == [
        {"event": "line", "line": 2, "variables": [[0, "x", ["number", "1"]]]},
        {"event": "line", "line": 3},
    ]


def test_shared_objects_have_one_number_and_dead_ones_are_not_reused(run):
    states = list(replay(run("a = [1]\nb = a\nc = [1]\ndel c\nd = [1]\na.append(a)")))
    numbers = states[-1].variables
    assert numbers["a"] == numbers["b"] != numbers["d"] != states[3].variables["c"]
    assert states[-1].heap[numbers["a"]]["items"][1] == numbers["a"]


def test_a_change_through_another_frame_is_seen(run):
    states = replay(
        run("""
        def dis():
            liste, sayac = [], 0
            def ic():
                nonlocal sayac
                sayac += 1
            def ekle(hedef):
                hedef.append(1)
            ic()
            ekle(liste)
        dis()
        """)
    )
    seen = {s.frames[-1][0]: s.values(1) for s in states if s.step["event"] == "return"}
    assert (seen["ic"]["sayac"], seen["ekle"]["liste"]) == (1, [1])


def test_closures_keep_their_own_cells(run):
    state = last(
        run("""
        def sayac():
            n = 0
            def artir():
                nonlocal n
                n += 1
            return artir
        a, b = sayac(), sayac()
        b()
        """)
    )
    assert (state.values()["a"], state.values()["b"]) == ({"n": 0}, {"n": 1})


def test_generators_yield_and_resume(run):
    assert events(run("def g():\n    yield 1\nx = list(g())"))[2:] == [
        *[("call", 1), ("yield", 2), ("resume", 2), ("return", 2), ("line", 3)]
    ]


def test_a_comprehension_is_one_step_on_every_python(run):
    result = run("x = [n for n in range(9) if n % 2]\ny = sum(n for n in x)")
    assert events(result) == [("start", 0), ("line", 1), ("line", 2)]
    assert last(result).values() == {"x": [1, 3, 5, 7], "y": 16}


def test_an_exception_is_a_step_in_each_frame_that_it_passes(run):
    result = run(
        "def f():\n    raise ValueError('kötü')\ntry:\n    f()\nexcept ValueError:\n    x = 1"
    )
    raised = [(len(s.frames), s.step["raised"]) for s in replay(result) if "raised" in s.step]
    assert raised == [(2, "ValueError: kötü"), (1, "ValueError: kötü")]
    assert events(result)[-1] == ("line", 6)


@pytest.mark.parametrize(
    ("loop", "rounds"),
    [
        ("for _ in range(3):\n    n += 1", [1, 2, 3]),
        ("for _ in range(3): n += 1", [1, 2, 3]),
        ("while n < 3:\n    n += 1", [1, 2, 3]),
        ("while True:\n    n += 1\n    if n == 3:\n        break", [1, 2, 3]),
        ("for _ in range(3):\n    n += 1\n    if n:\n        continue\n    n = 9", [1, 2, 3]),
    ],
)
def test_a_loop_lists_the_state_at_the_end_of_each_round(run, loop, rounds):
    result = run(f"n = 0\n{loop}\nn = 0")
    states, (recorded,) = list(replay(result)), result["trace"]["loops"]
    assert [states[index].values()["n"] for index in recorded["rounds"]] == rounds
    assert recorded["names"] == ["n"]


def test_values_are_readable(run):
    state = last(
        run("""
        import collections, dataclasses, datetime, enum, fractions
        @dataclasses.dataclass(slots=True)
        class Kisi:
            ad: str
        Renk = enum.Enum("Renk", "AL")
        kisi, renk, pay = Kisi("Ayşe"), Renk.AL, fractions.Fraction(2, 6)
        nokta = collections.namedtuple("Nokta", "x y")(1, 2)
        sira, sayim = collections.deque([1]), collections.Counter("aa")
        kume, aralik, akis = {1}, range(10**12), iter([1])
        """)
    )
    assert (
        state.values().items()
        >= {
            "kisi": {"ad": "Ayşe"},
            "renk": "Renk.AL",
            "pay": "1/3",
            "nokta": {"x": 1, "y": 2},
            "sira": [1],
            "sayim": {"a": 2},
            "kume": {1},
            "aralik": "range(0, 1000000000000)",
            "akis": "list_iterator",
        }.items()
    )


def test_looking_never_runs_the_programs_code(run):
    result = run("""
        import collections, fractions
        def tell(*_):
            print("looked")
            raise RuntimeError
        HOOKS = "__repr__ __str__ __eq__ __len__ __iter__ __getattribute__ __bool__ __getitem__"
        hooks = {**dict.fromkeys(HOOKS.split(), tell), "__dict__": property(tell)}
        Meta = type("Meta", (type,), {**hooks, "__hash__": tell})
        things = [type.__call__(Meta("A", (), hooks))]
        for base in (list, dict, set, tuple, str, int, float, Exception, collections.deque):
            things.append(type("B", (base,), hooks)())
        print(len(things))
    """)
    assert (output(result), result["error"], result["trace"]["truncated"]) == ("10\n", None, False)


def test_big_values_are_cut_and_say_so(run):
    result = run("liste = list(range(10**6))\nmetin = 'a' * 10**6\nsayi = 7 ** 10**5")
    state = last(result)
    assert state.heap[state.variables["liste"]]["more"] == 10**6 - 50
    assert state.variables["metin"][1].endswith("…")
    assert state.variables["sayi"][1] == "≈6.36798e+84509"
    assert len(json.dumps(result)) < 5000


def test_a_long_program_keeps_its_first_steps_and_its_whole_output(run):
    result = run("for n in range(30_000):\n    print(n)")
    trace = result["trace"]
    assert trace["truncated"]
    assert len(trace["steps"]) == 10_000 + 1
    assert output(result) == "".join(f"{n}\n" for n in range(30_000))
    assert "".join(t for step in trace["steps"] for _, t in step.get("output", [])) == output(
        result
    )


def test_deep_recursion_is_traced_to_the_bottom_and_back(run):
    result = run("def f(n):\n    return n and 1 + f(n - 1)\nx = f(900)")
    assert not result["trace"]["truncated"]
    assert last(result).values()["x"] == 900


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("toplam = 1\nprint(topalm)", "name_similar"),
        ("x = 1\nprint(x / 0)", "zero_division"),
        ("x = 1\nif x\n    pass", "syntax_colon"),
        ("x = 1\nprint(“a”)", "syntax_character"),
        ("x = 1\n  y = 2", "indentation"),
        ("x = 1\nfloat('0,5')", "value_comma"),
        ("x = 1\n'a' + x", "type_operands"),
        ("x = [].sort()\nx.pop()", "attribute_none"),
        ("import fractions\nfractions.Fraction(1, 0)", "zero_division"),
        ("def f():\n    f()\nf()", "recursion"),
    ],
)
def test_an_error_names_its_line_and_has_an_explanation(run, source, key):
    error = run(source)["error"]
    assert (error["line"], error["hint"]["key"]) == (2, key)
    assert error["traceback"].split('File "')[1].startswith("course_code/main.py")
    assert "kodizi" not in error["traceback"]


def test_type_hints_are_definitions_and_their_instances_are_values(run):
    values = last(
        run("""
        from typing import Generic, List, NamedTuple, Optional, TypeVar
        T, Pair, Maybe = TypeVar("T"), tuple[int, int], int | None
        class Box(Generic[T]): pass
        class Point(NamedTuple): x: int
        box, point = Box[int](), Point(1)
        """)
    ).values()
    hints = {name for name, value in values.items() if value == "type hint"}
    assert hints == {"List", "Optional", "T", "Pair", "Maybe"}
