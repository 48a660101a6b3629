"""When notes are shown, what they say, and how they follow a student's edit."""

from decimal import Decimal
from fractions import Fraction

import pytest

from kodizi.runtime.formatting import SiteLocale, format_value
from kodizi.runtime.templates import Template
from support.replay import notes, output, replay

LOOP = """
toplam = 0
for pay in [0.25, 0.5]:
    toplam += pay  #: {pay} eklendi; toplam {toplam:.2f} oldu.
print(toplam)
"""


def test_a_note_is_computed_each_time_its_line_has_run(run):
    assert notes(run(LOOP)) == ["0,25 eklendi; toplam 0,25 oldu.", "0,5 eklendi; toplam 0,75 oldu."]


@pytest.mark.parametrize(
    ("value", "spec", "turkish", "english"),
    [
        (Fraction(1, 3), "", "1/3", "1/3"),
        (Fraction(161, 359), ".2%", "%44,85", "44.85%"),
        (Fraction(17, 32), ".4f", "0,5312", "0.5312"),
        (Fraction(4), "d", "4", "4"),
        (-0.25, ".0%", "-%25", "-25%"),
        (0.1 + 0.2, "", "0,3", "0.3"),
        (1234567.5, ",.1f", "1.234.567,5", "1,234,567.5"),
        (Decimal("2.50"), "", "2,50", "2.50"),
        ((0.5, 2), "", "(0,5; 2)", "(0.5, 2)"),
        ({"a": [1, 2]}, "", "{a: [1, 2]}", "{a: [1, 2]}"),
        ("1.5", "", "1.5", "1.5"),
    ],
)
def test_values_are_written_in_the_sites_language(value, spec, turkish, english):
    assert format_value(value, spec) == turkish
    with SiteLocale("en", ".", "#%"):
        assert format_value(value, spec) == english


def test_fields_are_those_of_an_f_string():
    template = Template("""{{{d["a}"]!r}}} {x=} {x:.{n}f} {s[1:]} {x != 2} {"a" if x else 'b'}""")
    namespace = {"d": {"a}": "q"}, "x": 0.5, "n": 2, "s": "abc"}
    assert template.fill(namespace) == "{'q'} x=0,5 0,50 bc True a"


def test_a_note_waits_for_its_lines_calls_and_for_the_whole_statement(run):
    result = run("""
        def kare(n):  #: {n} geldi
            return n * n  #: {n * n} dönüyor
        sonuc = [  #: sonuç {sonuc}
            kare(n)
            for n in (2, 3)
        ]
    """)
    assert notes(result) == ["2 geldi", "4 dönüyor", "3 geldi", "9 dönüyor", "sonuç [4, 9]"]


def test_conditions_and_visits(run):
    result = run("""
        for n in range(4):
            pass
            #: @if n % 2: tek
            #: @visit 1: ilk
            #: @else: öteki {n}
    """)
    assert notes(result) == ["ilk", "tek", "öteki 2", "tek"]


def test_a_loop_header_speaks_once_a_round_and_a_with_line_once(run):
    result = run("""
        import contextlib
        for n in []:  #: boş {n}
            pass
        for n in "ab":  #: tur {n}
            with contextlib.nullcontext():  #: içeri
                pass
        for n in "cd": pass  #: kısa {n}
    """)
    assert notes(result) == ["tur a", "içeri", "tur b", "içeri", "kısa c", "kısa d"]


def test_a_note_sees_the_locals_from_a_comprehension(run):
    assert notes(run("def f(k):\n    return k  #: {[k * n for n in (1, 2)]}\nf(2)")) == ["[2, 4]"]


def test_a_line_that_raises_speaks_only_if_that_is_its_point(run):
    result = run("""
        try:
            x = int("a")  #: okundu
        except ValueError:  #: yakalandı
            try:
                raise KeyError  #: fırlatıldı
            except KeyError:
                pass
        print(1 / 0)  #: burada biter
    """)
    assert notes(result) == ["yakalandı", "fırlatıldı", "burada biter"]


def test_a_generators_notes_come_once_each(run):
    result = run("""
        def uret():
            yield 1  #: verildi
            gelen = yield 2  #: {gelen} alındı
        u = uret()
        next(u), next(u)
        next(u, None)
    """)
    assert notes(result) == ["verildi", "None alındı"]


def test_a_note_that_raises_is_reported_and_the_program_goes_on(run):
    result = run("x = 1\nprint(x)  #: {y}")
    assert result["note_error"] == [0, "NameError: name 'y' is not defined"]
    assert output(result) == "1\n"


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda code: code.replace("0.25, 0.5", "3"), ["3 eklendi; toplam 3,00 oldu."]),
        (
            lambda code: "# a\n\nx = 1\n" + code.replace(", 0.5", ""),
            ["0,25 eklendi; toplam 0,25 oldu."],
        ),
        (
            lambda code: code.replace("+= pay", "+= 4 * pay").replace(", 0.5", ""),
            ["0,25 eklendi; toplam 1,00 oldu."],
        ),
        (lambda code: code.replace("toplam += pay", "pass"), []),
        (lambda code: code.replace("toplam += pay", "# toplam += pay\n    pass"), []),
        (lambda code: code.replace("pay", "p"), []),
    ],
    ids=["numbers", "lines above", "the line itself", "deleted", "commented out", "renamed"],
)
def test_notes_follow_a_students_edit_or_are_dropped(run, edit, expected):
    result = run(LOOP, edited=edit)
    assert notes(result) == expected
    assert result["error"] is None
    assert "note_error" not in result


def test_a_note_moves_with_its_line(run):
    result = run("a = 1  #: a\nb = 2  #: b\nc = 3  #: c", edited=lambda _: "c = 3\na = 1\nb = 2")
    told = [(state.step["line"], state.step.get("note")) for state in replay(result)]
    assert told[1:] == [(1, "c"), (2, "a"), (3, "b")]


def test_a_note_adds_nothing_to_the_output(run):
    result = run("def f():\n    print('f')\n    return 1\nx = f()  #: {f()}")
    assert (output(result), notes(result)) == ("f\n", ["1"])
