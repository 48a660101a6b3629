import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.runtime.exercises.answers import judge
from kodizi.runtime.exercises.prepare import deal

TABLE = json.loads(Path(__file__).with_name("answer_cases.json").read_text("utf-8"))
CASES = [(row["targets"], *case) for row in TABLE for case in row["typed"].items()]


@pytest.mark.parametrize(("targets", "typed", "verdict"), CASES, ids=[case[1] for case in CASES])
def test_typed_answer(targets, typed, verdict):
    assert list(judge({"targets": targets}, typed)) == verdict


def dealt(argument, tolerance=""):
    parts = [
        ("", "", ""),
        ("setup", "", "from fractions import Fraction"),
        ("number", argument, ""),
    ]
    items = [{"word": w, "argument": a, "code": c, "line": 1, "lines": []} for w, a, c in parts]
    spec = {"kind": "number", "items": items, "values": {}, "tolerance": tolerance, "dealt": True}
    return deal(spec, 0)


@pytest.mark.parametrize(
    ("argument", "tolerance", "shown", "stated", "right", "wrong"),
    [
        ("9", "", "9", "", "9,0", "9,001"),
        ("Fraction(1, 3)", "", "1/3 ≈ 0,333", "±0,005", "0,33", "0,3"),
        ("Fraction(5, 8)", "", "5/8 = 0,625", "±0,005", "0,63", "0,64"),
        ("0.625", "", "0,625", "±0,005", "0,62", "0,61"),
        ("0.1 + 0.2", "0", "0,3", "", "0,3", "0,3001"),
        ("1 / 3", "0", "0,333333333333333", "", "1/3", "0,333"),
        ("0.002", "", "0,002", "±0,00005", "%0,2", "0"),
        ("-2 / 3 ± 0.01", "0.5", "-0,667", "±0,01", "-0,66", "-0,6"),
        ("120 +/- 10", "", "120", "±10", "110", "109"),
        ("10**15", "", "1000000000000000", "", "1000000000000000", "1000000000000001"),
    ],
)
def test_tolerance_is_stated_and_kept(argument, tolerance, shown, stated, right, wrong):
    result = dealt(argument, tolerance)
    assert (result["values"]["@answer 0"], result["values"]["@tolerance 0"]) == (shown, stated)
    assert judge(result["fields"][0], right).outcome == "right"
    assert judge(result["fields"][0], wrong).outcome != "right"


@settings(derandomize=True, deadline=None)
@given(st.fractions(-1000, 1000, max_denominator=10**6))
def test_every_answer_is_accepted_exactly_and_its_opposite_is_not(number):
    [field] = dealt(repr(number))["fields"]
    assert judge(field, str(number)).outcome == "right"
    assert judge(field, str(-number or Fraction(1))).outcome != "right"
