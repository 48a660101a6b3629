"""Output keeps its order and its limit when a flood of it is gathered."""

from support.replay import replay

FLOOD = "for n in range(300):\n    print(n)\n"
PRINTED = "".join(f"{n}\n" for n in range(300))


def test_errors_and_answers_keep_their_place_in_a_flood(run):
    source = f"import sys\n{FLOOD}print('a', end='')\nprint('b', file=sys.stderr)\ninput('c')"
    for trace in (False, True):
        assert run(source, trace=trace, answers=["d"])["output"] == [
            *[["out", PRINTED + "a"], ["err", "b\n"], ["out", "c"], ["in", "d\n"]]
        ]


def test_each_step_of_a_flood_has_its_own_output_and_none_of_a_notes(run):
    result = run("for n in range(300):\n    print(n)  #: {print('not')}")
    outputs = [state.step.get("output") for state in replay(result) if state.step["line"] == 2]
    assert outputs == [[["out", f"{n}\n"]] for n in range(300)]


def test_a_flood_halts_at_the_write_that_passes_the_limit(run):
    result = run("n = 0\nwhile True:\n    print('123456789')\n    n += 1", trace=False)
    assert (result["stop"], len(result["output"][0][1])) == ("output", 1_000_000)
    assert result["position"]["loop"]["variables"] == [["n", "100000"]]
