from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest

from kodizi.kit.table import Cell, table


def texts(made, path):
    return ["".join(cell.itertext()) for cell in fromstring(made).iterfind(path)]


def test_caption_and_both_kinds_of_header():
    made = table([["<A>", 1]], columns=["", "n"], caption="Sayılar")
    assert texts(made, ".//caption") == ["Sayılar"]
    assert texts(made, ".//th[@scope='col']") == ["n"]
    assert texts(made, ".//th[@scope='row']") == ["<A>"]


def test_values_are_formatted_and_an_undefined_one_says_so():
    made = table([[2026, Fraction(1, 3), Cell(0.5, ".0%"), None, False, "metin"]], spec=".2f")
    assert texts(made, ".//tr/*") == ["2026", "0,33", "%50", "tanımsız", "hayır", "metin"]


def test_marks_and_unfilled_cells_are_spoken():
    made = table([[Cell(1, mark="focus"), Cell(2, mark="good", filled=False)]], row_headers=False)
    assert texts(made, ".//td[@data-mark]") == ["1 (vurgulu)"]
    assert texts(made, ".//*[@class='kz-unfilled']") == ["2"]
    assert "henüz boş" in made


def test_a_short_row_and_an_unknown_mark_are_refused():
    with pytest.raises(ValueError, match="row 2 has 1 cells, but the table has 2"):
        table([["a", 1], ["b"]])
    with pytest.raises(ValueError, match="unknown mark 'red'"):
        table([[Cell(1, mark="red")]])
