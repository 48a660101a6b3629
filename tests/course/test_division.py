from fractions import Fraction
from itertools import pairwise
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bolum11 import veri
from bolusum import mallar, pasta, refah
from bolusum.dubins_spanier import dubins_spanier
from bolusum.even_paz import even_paz
from bolusum.kes_ve_sec import kes_ve_sec
from bolusum.kiskanclik import kiskancsiz_mi
from bolusum.selfridge_conway import selfridge_conway
from bolusum.sirayla import sirayla_secim
from bolusum.son_azalan import son_azalan
from bolusum.sorgu_sayilari import sorgu_sayilari
from course.seeded import seeded

# Small values with many zeros bring out ties and worthless stretches.
tastes = st.lists(st.integers(0, 4), min_size=1, max_size=5).filter(any).map(pasta.Zevk)


def cakes(least, most):
    people = st.lists(tastes, min_size=least, max_size=most)
    return people.map(lambda found: {f"K{i}": taste for i, taste in enumerate(found)})


@st.composite
def goods(draw, people=3, items=5):
    names = [f"m{j}" for j in range(draw(st.integers(0, items)))]
    row = st.lists(st.integers(0, 5), min_size=len(names), max_size=len(names))
    rows = draw(st.lists(row, min_size=1, max_size=people))
    return mallar.degerleri_kur(names, {f"K{i}": values for i, values in enumerate(rows)})


def assert_sound(people, result):
    """The pieces tile the cake along recorded cuts, and recorded answers are true."""
    pieces = sorted(piece for share in result.paylar.values() for piece in share)
    assert (pieces[0][0], pieces[-1][1]) == (0, 1)
    assert all(left[1] == right[0] for left, right in pairwise(pieces))
    assert {piece[1] for piece in pieces[:-1]} == set(result.kesimler) - {0, 1}
    for step in result.adimlar:
        assert step.kisi in step.aciklama
        if step.tur in ("deger", "kesim"):
            assert people[step.kisi].deger(*step.aralik) == step.deger
    assert pasta.orantili_mi(people, result.paylar)


@seeded
@given(tastes, st.fractions(0, 1), st.fractions(0, 1))
def test_a_cut_is_the_leftmost_point_with_the_asked_value(taste, start, share):
    wanted = share * taste.deger(start, 1)
    cut = taste.kes(start, wanted)
    assert taste.deger(start, cut) == wanted
    assert cut == start or taste.deger(start, cut - (cut - start) / 1000) < wanted


@pytest.mark.parametrize("protocol", [son_azalan, dubins_spanier, even_paz])
@seeded
@given(cakes(1, 7))
def test_proportional_protocols(protocol, people):
    result = protocol(people)
    assert_sound(people, result)
    assert len(result.kesimler) == len(people) - 1


@seeded
@given(cakes(2, 2))
def test_cut_and_choose_is_envy_free(people):
    result = kes_ve_sec(people)
    assert_sound(people, result)
    assert kiskancsiz_mi(pasta.deger_tablosu(people, result.paylar))


@pytest.mark.parametrize("end", ["sol", "sag"])
@seeded
@given(cakes(3, 3), st.permutations(["K0", "K1", "K2"]))
def test_selfridge_conway_is_envy_free_with_five_cuts(end, people, roles):
    result = selfridge_conway(people, roles, end)
    assert_sound(people, result)
    assert kiskancsiz_mi(pasta.deger_tablosu(people, result.paylar))
    assert len(result.kesimler) <= 5


def test_query_counts_grow_as_n_squared_and_n_log_n():
    sizes = [8, 16, 32]
    assert sorgu_sayilari(dubins_spanier, sizes) == {n: n * (n + 1) // 2 - 1 for n in sizes}
    assert sorgu_sayilari(even_paz, sizes) == {n: 2 * n * log2(n) - n for n in sizes}
    assert all(n * n / 2 < asked <= n * n for n, asked in sorgu_sayilari(son_azalan, sizes).items())


def test_replay_shows_the_state_after_each_step():
    result = son_azalan(veri.UC_KISILIK_PASTA)
    assert [step.tur for step in result.adimlar[:6]] == [
        *("kesim", "deger", "deger", "kesim", "bicak", "pay")
    ]
    assert result.ilk(5).paylar == {"Ali": [], "Ayşe": [], "Cem": []}
    assert result.ilk(6).paylar["Cem"] == [(0, Fraction(5, 24))]
    assert result.ilk(6).sorgu_sayisi == 4


def test_giving_nobody_anything_is_envy_free_but_not_proportional():
    people, nothing = veri.IKI_KISILIK_PASTA, {"Ali": [], "Ayşe": []}
    assert kiskancsiz_mi(pasta.deger_tablosu(people, nothing))
    assert not pasta.orantili_mi(people, nothing)


@seeded
@given(goods(people=5, items=12))
def test_round_robin_hands_out_everything_and_is_ef1(values):
    allocation = sirayla_secim(values)
    assert sum(map(len, allocation.values())) == len(mallar.mal_listesi(values))
    assert mallar.ef1_mi(values, allocation)


@seeded
@given(goods(items=4))
def test_every_nash_optimum_is_ef1_and_pareto_optimal(values):
    front = refah.pareto_siniri(values)
    for allocation in refah.nash(values).paylasimlar:
        assert mallar.ef1_mi(values, allocation)
        assert mallar.faydalar(values, allocation) in front


def test_nash_with_a_zero_product_still_wastes_nothing():
    values = mallar.degerleri_kur(["a", "b"], {"Ali": [1, 1], "Ayşe": [0, 0]})
    assert refah.nash(values) == (0, [{"Ali": ("a", "b"), "Ayşe": ()}])


@seeded
@given(goods())
def test_the_front_is_exactly_the_undominated_points(values):
    points = {mallar.faydalar(values, a) for a in refah.butun_paylasimlar(values)}
    undominated = [p for p in points if not any(refah.baskin_mi(q, p) for q in points)]
    assert refah.pareto_siniri(values) == sorted(undominated)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pasta.Zevk([0, 0]), "En az bir dilim"),
        (lambda: pasta.Zevk([1, -1]), "negatif"),
        (lambda: pasta.Zevk([1]).kes("1/2", "3/4"), "kalmıyor"),
        (lambda: pasta.Zevk([1]).deger(1, 0), "büyük olamaz"),
        (lambda: kes_ve_sec(veri.UC_KISILIK_PASTA), "iki kişiliktir"),
        (lambda: selfridge_conway(veri.IKI_KISILIK_PASTA), "üç kişiliktir"),
        (lambda: even_paz({}), "en az bir kişi"),
        (lambda: son_azalan(veri.UC_KISILIK_PASTA, ["Ali", "Ali", "Cem"]), "tam bir kez"),
        (lambda: sirayla_secim({"Ali": {"a": 0.5}}), "degerleri_kur"),
        (lambda: sirayla_secim({"Ali": {"a": 1}, "Ayşe": {"b": 1}}), "Ayşe tam olarak"),
        (lambda: mallar.faydalar(veri.MALLAR, {"Ali": ["m1"], "Ayşe": ["m1"]}), "iki kez"),
        (lambda: refah.nash({k: dict.fromkeys("abcdefghijklm", 1) for k in "AB"}), "sınırını"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
