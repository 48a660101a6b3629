"""The last step tells the truth, however a program ends."""

import pytest

from support.replay import notes, output, replay


def last(result):
    *_, state = replay(result)
    return state


def test_past_the_step_limit_the_last_step_has_the_final_state(run):
    result = run("""
        eski, toplam, liste = 1, 0, []
        for i in range(10000):
            toplam += i
        del eski
        liste.append(i)
        print(toplam)
    """)
    assert last(result).values() == {"toplam": 49995000, "i": 9999, "liste": [9999]}
    assert len(result["trace"]["steps"]) == 10_000 + 1


@pytest.mark.parametrize(
    "program",
    [
        "for i in range({n}):\n    x = (\n        i\n    )",
        "def f(x):\n    y = x\n    return y\nfor i in range({n} // 2):\n    f(i)",
        "for i in range(2 * {n}): pass",
    ],
)
def test_the_steps_that_are_left_out_are_counted(run, program):
    few, more = (len(run(program.format(n=n))["trace"]["steps"]) for n in (100, 200))
    whole = few + (more - few) * 79
    counted, precision = run(program.format(n=8000))["trace"]["left_out"]
    assert precision == "about"
    assert abs(10_000 + counted - whole) <= 2


def test_counting_ends_too(run):
    counted, precision = run("for i in range(10**6):\n    pass")["trace"]["left_out"]
    assert (precision, counted > 20_000) == ("at_least", True)


def test_a_late_error_has_the_state_at_the_error(run):
    state = last(
        run("""
        def bol(pay, payda):
            return pay / payda
        for i in range(10000):
            x = bol(1, 9000 - i)
        """)
    )
    assert (state.values(0)["i"], state.values()) == (9000, {"pay": 1, "payda": 0})
    assert (state.step["line"], state.step["raised"]) == (2, "ZeroDivisionError: division by zero")
    assert state.step["push"][0][1:] == ["bol", 4]


def test_endless_recursion_ends_at_its_deepest_call(run):
    state = last(run("def f(n):\n    f(n + 1)\nf(1)"))
    assert state.values() == {"n": len(state.frames) - 1}
    assert len(state.frames) > 990


def test_counting_leaves_the_recursion_limit_alone(run):
    source = """
        def derin(n):
            try:
                return derin(n + 1)
            except RecursionError:
                return n
        for _ in range(6000):
            pass
        print(derin(0))
    """
    assert output(run(source)) == output(run(source, trace=False))


@pytest.mark.parametrize(
    "call",
    [
        "ortalama([])",
        "try:\n    ortalama([])\nfinally:\n    x = 1",
        "try:\n    ortalama([])\nexcept Exception as hata:\n    raise hata",
        "try:\n    ortalama(None)\nexcept TypeError:\n    pass\nlist(ortalama(s) for s in [[]])",
    ],
)
def test_a_trace_names_the_step_that_raised(run, call):
    result = run(f"def ortalama(s):\n    adet = len(s)\n    return sum(s) / adet\n{call}")
    state = list(replay(result))[result["trace"]["raised_at"]]
    assert (state.step["line"], state.values()) == (3, {"s": [], "adet": 0})


@pytest.mark.parametrize(
    "leave", ["exit()", "sys.exit(0)", "raise SystemExit", "(lambda: quit())()"]
)
def test_exit_is_an_ordinary_end(run, leave):
    result = run(f"import sys\nprint('bitti')\n{leave}  #: Çıkıyor.\nprint('olmaz')")
    steps = result["trace"]["steps"]
    assert [step for step in steps if step["event"] == "exception" or "raised" in step] == []
    assert (steps[-1]["line"], result["error"], result["trace"]["truncated"]) == (3, None, False)


@pytest.mark.parametrize(
    ("edited", "expected"),
    [
        ("pay = 2\nkalan = 1 - pay\nprint(kalan)", ["Başlıyor.", "Yazıldı."]),
        ("print('merhaba')", []),
        ("print(kanal := 1)", []),
        ("kalan = 'x'\nimport os\nprint(kalan)\nprint(1)", ["Başlıyor.", "Yazıldı."]),
    ],
)
def test_notes_do_not_outlive_their_program(run, edited, expected):
    source = "#: Başlıyor.\n\npay = 1\nkalan = 1 - pay\nprint(kalan)  #: Yazıldı."
    assert notes(run(source, edited=lambda _: edited)) == expected


def test_a_flood_of_output_names_its_loop(run):
    result = run("n = 0\nwhile n < 5:\n    print('x' * 1000)")
    loop = {"line": 2, "last": 3, "variables": [["n", "0"]]}
    assert (result["stop"], result["position"]) == ("output", {"line": 3, "loop": loop})
