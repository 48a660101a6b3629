import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.runtime.formatting import SiteLocale
from kodizi.runtime.numbers import NumberError, read_number

CASES = json.loads(Path(__file__).with_name("number_cases.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["decimal"] + case["text"])
def test_typed_number(case):
    with SiteLocale(decimal=case["decimal"]):
        if "value" in case:
            assert read_number(case["text"]) == Fraction(case["value"])
        else:
            with pytest.raises(NumberError) as refusal:
                read_number(case["text"])
            assert refusal.value.reason == case["error"]


@pytest.mark.parametrize("case", [c for c in CASES if "readings" in c], ids=lambda c: c["text"])
def test_ambiguous_number_says_what_each_reading_means(case):
    whole, decimal = case["readings"]
    with SiteLocale(decimal=case["decimal"]), pytest.raises(NumberError) as refusal:
        read_number(case["text"])
    assert f"binlikleri ayırıyorsa {whole}, ondalığı ayırıyorsa {decimal} yazın" in str(
        refusal.value
    )


@settings(derandomize=True, deadline=None)
@given(st.fractions(-(10**9), 10**9, max_denominator=10**9))
def test_every_fraction_reads_back(number):
    assert read_number(str(number)) == number
