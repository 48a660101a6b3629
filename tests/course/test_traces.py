"""The traced programs agree with the library, and narrate and draw whatever a student enters."""

import io
import re
from contextlib import redirect_stdout
from itertools import cycle
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from adalet.on_isleme import agirliklar
from adalet.ornekler import Ornek
from adalet.puanlar import Dilim, esikle
from bolum11 import veri
from bolusum import mallar, refah
from bolusum.dubins_spanier import dubins_spanier
from bolusum.even_paz import even_paz
from bolusum.kes_ve_sec import kes_ve_sec
from bolusum.pasta import Zevk, orantili_mi
from bolusum.selfridge_conway import selfridge_conway
from bolusum.sirayla import sirayla_secim
from bolusum.son_azalan import son_azalan
from course.seeded import seeded
from course.test_division import cakes, goods
from kodizi.course.problems import Place
from kodizi.course.settings import course_from
from kodizi.document.example import parse_example
from kodizi.run.jobs import make_program
from kodizi.run.runner import Runner
from support.packed import unpacked

PROGRAMS = Path(veri.__file__).parent
counts = st.tuples(st.integers(1, 60), st.integers(1, 60))


def source(name, **inputs):
    """A program, with other values in the assignments that a student would edit."""
    code = (PROGRAMS / f"{name}.py").read_text("utf-8")
    for variable, value in inputs.items():
        written = value if isinstance(value, str) else repr(value)
        assignment = rf"^{variable} = (\{{\n.*?^\}}|\w+)"
        code, found = re.subn(assignment, f"{variable} = {written}", code, flags=re.M | re.S)
        assert found == 1
    return code


def run(name, **inputs):
    names = {}
    with redirect_stdout(io.StringIO()):
        exec(source(name, **inputs), names)
    return names


def shares(name, people):
    names = run(name, zevk=people)
    rounds = [names["pay"], names.get("ek", {})]
    pieces = {who: [given[who] for given in rounds if who in given] for who in people}
    return {who: sorted(p for p in found if p[0] < p[1]) for who, found in pieces.items()}


@pytest.mark.parametrize(
    ("name", "protocol", "people"),
    [
        ("kes_ve_sec", kes_ve_sec, cakes(2, 2)),
        ("son_azalan", son_azalan, cakes(2, 6)),
        ("hareketli_bicak", dubins_spanier, cakes(1, 6)),
        ("even_paz", even_paz, cakes(1, 7)),
        ("selfridge_conway", selfridge_conway, cakes(3, 3)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
@seeded
@given(data=st.data())
def test_a_traced_protocol_gives_the_librarys_shares(name, protocol, people, data):
    people = data.draw(people)  # in alphabetical order, by which the traced Even–Paz breaks ties
    found = shares(name, people)
    assert found == protocol(people).paylar
    assert orantili_mi(people, found)


def test_whoever_lacks_the_trimmed_piece_cuts_the_trimmings():
    people = veri.UC_KISILIK_PASTA | {"Cem": Zevk([1, 1, 1, 9])}
    names = run("selfridge_conway", zevk=people)
    assert (names["oteki"], list(names["ek"])) == ("Ayşe", ["Cem", "Ali", "Ayşe"])
    assert shares("selfridge_conway", people) == selfridge_conway(people).paylar


@seeded
@given(goods())
def test_traced_round_robin_is_the_librarys(values):
    picked = run("sirayla_secim", deger=values)["pay"]
    assert {who: tuple(bundle) for who, bundle in picked.items()} == sirayla_secim(values)


@seeded
@given(goods(), st.data())
def test_the_traced_ef1_check_finds_the_librarys_envy(values, data):
    bundles = data.draw(st.sampled_from(refah.butun_paylasimlar(values)))
    witnesses = mallar.ef1_taniklari(values, bundles)
    found = run("ef1", deger=values, pay=bundles)["biter"]
    assert found == {pair: good is not None for pair, good in witnesses.items()}


@seeded
@given(goods(items=4))
@example(veri.MALLAR)
def test_the_traced_search_finds_each_optimum(values):
    for measure, best in [("sum", refah.faydaci), ("min", refah.esitlikci), ("prod", refah.nash)]:
        assert run("en_iyi_refah", deger=values, olcut=measure)["rekor"] == best(values).deger


@seeded
@given(st.dictionaries(st.integers(1, 10), counts, min_size=1))
def test_the_traced_sweep_visits_the_librarys_rates(people):
    group = {"G": [Dilim(score, *count) for score, count in people.items()]}
    matrices = [esikle(group, threshold)["G"] for threshold in sorted(people, reverse=True)]
    expected = [(float(matrix.FPR), float(matrix.TPR)) for matrix in matrices]
    assert list(run("esik_taramasi", kisiler=people)["egri"].values()) == expected


def weights(examples):
    found = agirliklar(examples).items()
    return {(group, "öder" if pays else "ödemez"): float(w) for (group, pays), w in found}


@seeded
@given(st.dictionaries(st.sampled_from("ABC"), counts, min_size=1))
def test_the_traced_weights_are_the_librarys(groups):
    table = {group: {"öder": yes, "ödemez": no} for group, (yes, no) in groups.items()}
    examples = [Ornek(g, (), pays, groups[g][1 - pays]) for g in groups for pays in (1, 0)]
    assert run("agirliklar", sayi=table)["agirlik"] == pytest.approx(weights(examples))


def test_the_traces_start_from_the_data_of_the_pages_figures():
    assert run("agirliklar")["agirlik"] == pytest.approx(weights(veri.KREDI_ORNEKLERI))
    assert run("sirayla_secim")["deger"] == run("en_iyi_refah")["deger"] == veri.MALLAR
    assert repr(run("kes_ve_sec")["zevk"]) == repr(veri.IKI_KISILIK_PASTA)
    for name in ("hareketli_bicak", "selfridge_conway"):
        assert repr(run(name)["zevk"]) == repr(veri.UC_KISILIK_PASTA)


@pytest.fixture(scope="module")
def trace():
    course = course_from({"theme": "kodizi"}, PROGRAMS.parents[1])
    runner = Runner(course)

    def trace(code):
        lines = code.split("\n")
        places = [Place("example.py", number + 1) for number in range(len(lines))]
        program = make_program(course, parse_example(lines, places), None, True)
        return unpacked(runner.submit([program]).result()[0])

    yield trace
    runner.close()


def tastes(count):
    kinds = cycle([[0, 5, 1], [1], [2, 0, 0, 0, 7], [1]])
    return {f"Öğrenci{number}": Zevk(next(kinds)) for number in range(count)}


OWN_GOODS = {"Öğrenci0": {"x": 2, "y": 0}, "Can": {"x": 1, "y": 0}, "Su": {"x": 3, "y": 3}}
EDITS = [
    ("kes_ve_sec", {"zevk": tastes(2)}),
    ("son_azalan", {"zevk": tastes(7)}),
    ("hareketli_bicak", {"zevk": tastes(7)}),
    ("even_paz", {"zevk": tastes(7)}),
    ("selfridge_conway", {"zevk": tastes(3)}),
    ("selfridge_conway", {"zevk": dict.fromkeys(tastes(3), Zevk([1]))}),
    ("sirayla_secim", {"deger": OWN_GOODS}),
    ("ef1", {"deger": OWN_GOODS, "pay": {"Öğrenci0": ["x", "y"], "Can": [], "Su": []}}),
    ("en_iyi_refah", {"deger": OWN_GOODS}),
    ("agirliklar", {"sayi": {"Öğrenci0": {"öder": 1, "ödemez": 2}}}),
]


@pytest.mark.parametrize(("name", "inputs"), EDITS, ids=[name for name, _ in EDITS])
def test_notes_and_drawings_follow_a_students_own_values(trace, name, inputs):
    result = trace(source(name, **inputs))
    assert (result["error"], result.get("note_error")) == (None, None)
    drawings = [step["drawing"] for step in result["trace"]["steps"] if "drawing" in step]
    assert len(drawings) > 1
    assert all("Öğrenci0" in drawing for drawing in drawings)
