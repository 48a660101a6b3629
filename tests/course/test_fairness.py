from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adalet import grup, kalibrasyon, roc, son_isleme
from adalet.denetim import denetle, rapor_metni
from adalet.dongu import geri_besleme
from adalet.egitim import Model, degerlendir, egit
from adalet.matris import ORANLAR, Matris, birlestir, kayitlardan
from adalet.on_isleme import yeniden_agirliklandir
from adalet.ornekler import Ornek, dilimlerden
from adalet.puanlar import Dilim, esikle, uygula
from adalet.sayilar import kesir
from adalet.stratejik import tepkiler
from adalet.uyumsuzluk import chouldechova
from bolum11 import veri
from course.seeded import seeded

counts = st.integers(0, 9)
bins = st.lists(st.builds(Dilim, st.integers(0, 5), counts, counts), min_size=1, max_size=4).filter(
    lambda found: any(d.pozitif for d in found) and any(d.negatif for d in found)
)
groups = st.dictionaries(st.sampled_from("ABC"), bins, min_size=2)
shares = st.fractions(0, 1, max_denominator=12)


@seeded
@given(st.builds(Matris, counts, counts, counts, counts))
def test_identity_gives_the_false_positive_rate_wherever_it_is_defined(m):
    defined = m.TP > 0 and m.FP + m.TN > 0
    assert (m.FPR if defined else None) == chouldechova(m.taban_orani, m.PPV, m.TPR).FPR


def test_undefined_rates_stay_undefined():
    assert [Matris(0, 0, 0, 0).olc(name) for name in ORANLAR] == [None] * len(ORANLAR)
    report = denetle(veri.IKI_GRUP, esik=1)
    assert report.olcutler["tahmin_esitligi"] is None
    assert report.beste_dort is None
    assert "Tahmin eşitliği: tanımsız" in rapor_metni(report)
    assert kalibrasyon.kalibrasyon({"A": [Dilim(1, 1, 1)], "B": [Dilim(2, 1, 1)]}) is None


def test_tolerance_is_inclusive():
    matrices = esikle(veri.IKI_GRUP, veri.ESIK)
    assert grup.firsat_esitligi(matrices, 0.3) is True
    assert grup.firsat_esitligi(matrices, "0,299") is False


def test_calibrated_scores_with_unequal_base_rates_are_unbalanced():
    assert all(map(kalibrasyon.iyi_kalibre_mi, veri.IKI_GRUP.values()))
    assert kalibrasyon.sinif_dengesi(veri.IKI_GRUP) is False
    assert kalibrasyon.sinif_dengesi({"A": veri.IKI_GRUP["A"], "B": veri.IKI_GRUP["A"] * 2})
    assert kalibrasyon.kalibrasyon(veri.COMPAS) is False


def test_each_group_can_have_its_own_threshold():
    matrices = esikle(veri.COMPAS, {"Siyah": 8, "Beyaz": 5})
    assert [round(float(m.FPR), 3) for m in matrices.values()] == [0.158, 0.235]


@seeded
@given(groups)
def test_reweighing_equalises_base_rates_and_keeps_group_sizes(data):
    examples = dilimlerden(data)
    before = degerlendir(Model((0,), 0), examples)
    after = degerlendir(Model((0,), 0), yeniden_agirliklandir(examples))
    assert {m.taban_orani for m in after.values()} == {birlestir(before.values()).taban_orani}
    assert [m.n for m in after.values()] == [m.n for m in before.values()]


def test_reweighing_narrows_the_gap_of_the_trained_model():
    data = veri.KREDI_ORNEKLERI
    plain, reweighed = egit(data), egit(yeniden_agirliklandir(data))
    assert grup.fark(degerlendir(plain, data), "secim_orani") == Fraction(1, 2)
    assert grup.fark(degerlendir(reweighed, data), "secim_orani") == 0


@seeded
@given(groups, st.sampled_from(["TPR", "FPR", "secim_orani"]), shares)
def test_constrained_training_finds_the_best_allowed_threshold(data, rate, tolerance):
    trained = degerlendir(egit(dilimlerden(data), [rate], tolerance), dilimlerden(data))
    allowed = [m for t in range(7) if grup.fark(m := esikle(data, t), rate) <= tolerance]
    assert grup.fark(trained, rate) <= tolerance
    assert birlestir(trained.values()).dogruluk == max(
        birlestir(m.values()).dogruluk for m in allowed
    )


@seeded
@given(bins, shares, st.data())
def test_any_mixture_of_thresholds_is_in_the_region(found, weight, data):
    a, b = (data.draw(st.sampled_from(roc.roc_noktalari(found))) for _ in range(2))
    point = (weight * a.FPR + (1 - weight) * b.FPR, weight * a.TPR + (1 - weight) * b.TPR)
    rule = roc.ulastiran_kural(roc.ulasilabilir_bolge(found), *point)
    matrix = uygula(found, rule)
    assert point == (matrix.FPR, matrix.TPR)
    chances = [rule[score] for score in sorted(rule)]
    assert chances == sorted(chances)


@seeded
@given(groups, st.sampled_from(["TPR", "FPR", "secim_orani"]), shares)
def test_the_best_common_rate_is_equal_and_beats_any_other(data, rate, target):
    best, other = son_isleme.orani_esitle(data, rate), son_isleme.orani_esitle(data, rate, target)
    assert grup.fark(best.matrisler, rate) == 0
    assert {m.olc(rate) for m in other.matrisler.values()} == {target}
    assert best.dogruluk >= other.dogruluk


@seeded
@given(groups)
def test_equalized_odds_solution_beats_every_common_point_of_a_grid(data):
    best = son_isleme.olasiliklari_esitle(data)
    assert grup.esitlenmis_olasiliklar(best.matrisler) is True
    regions = {name: roc.ulasilabilir_bolge(found) for name, found in data.items()}
    for point in product([Fraction(k, 6) for k in range(7)], repeat=2):
        rules = {name: roc.ulastiran_kural(region, *point) for name, region in regions.items()}
        if None not in rules.values():
            assert birlestir(uygula(data[g], rules[g]) for g in data).dogruluk <= best.dogruluk


def test_a_budget_that_just_reaches_the_threshold_passes_even_as_floats():
    [person] = tepkiler({"A": [0.6]}, {"A": 0.15}, 0.75, 0.6)
    assert (person.gecti, person.gosterilen) == (True, Fraction(3, 4))


def test_tied_records_send_the_patrol_to_the_first_region():
    assert [day.bolge for day in geri_besleme([1, 5, 5], [3, 3, 3], 2)] == [1, 1]


@pytest.mark.parametrize("typed", ["0,5", "0.5", "1/2", " 1 / 2 ", ",5", 0.5])
def test_ways_to_write_a_half(typed):
    assert kesir(typed) == Fraction(1, 2)


@pytest.mark.parametrize("typed", ["", "üç", "1/0", "1.000,5", "1e999999", "9" * 99, None, 1e999])
def test_unreadable_numbers_are_refused(typed):
    with pytest.raises(ValueError, match=r"[Ss]ayı"):
        kesir(typed)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Matris(1, -1, 0, 0), "FP negatif"),
        (lambda: Matris(1, 1, 1, 1).olc("tpr"), "Seçenekler"),
        (lambda: kayitlardan([("A", 1, 1), ("A", 2, 1)]), "2. kayıtta"),
        (lambda: grup.fark({}, "TPR"), "en az bir grup"),
        (lambda: esikle(veri.IKI_GRUP, {"A": 1}), "B grubunun eşiği"),
        (lambda: roc.roc_noktalari([Dilim(1, 3, 0)]), "hem pozitif hem negatif"),
        (lambda: son_isleme.orani_esitle(veri.IKI_GRUP, "PPV"), "şunlardan biri"),
        (lambda: son_isleme.orani_esitle(veri.IKI_GRUP, "kural"), "şunlardan biri"),
        (lambda: yeniden_agirliklandir([Ornek("A", (), 1)]), "sonucu 0 olan örnek yok"),
        (lambda: egit([Ornek("A", (1,) * 9, 1)]), "En çok"),
        (lambda: egit([Ornek("A", (1,), 0)], ["TPR"]), "model yok"),
        (lambda: geri_besleme([1, 2], [1], 3), "Her bölge"),
        (lambda: geri_besleme([1], [1], 10**9), "Gün sayısı"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
