from itertools import product

import pytest

from kodizi.kit.app_testing import Player
from laboratuvar import esikler, geri_besleme, pasta, strateji


def play(lab, settings):
    player = Player(lab.app)
    for label, value in settings.items():
        player.set(label, value)
    return player


def test_thresholds_open_on_the_worked_example():
    player = Player(esikler.app)
    assert "Öder 16 TP 16 FN Ödemez 4 FP 64 TN" in player.part("matrix-B")
    assert "Sağlanan ölçüt: 2 / 5" in player.text
    assert "FPR'si %9,4 olmak zorunda" in player.part("why")


def test_a_lottery_buys_equal_opportunity_with_predictive_parity():
    player = play(esikler, {"B: kura": "0.6"})
    assert "Fırsat eşitliği 0,0 puan" in player.part("criteria")
    assert "Tahmin eşitliği 42,4 puan" in player.part("criteria")
    assert "Doğruluk: %65,6" in player.text


def test_compas_at_its_usual_threshold_and_at_eight():
    player = Player(esikler.app)
    player.press("COMPAS")
    assert "805 FP 990 TN" in player.part("matrix-Siyah")
    assert "349 FP 1139 TN" in player.part("matrix-Beyaz")
    player.set("Siyah: eşik", 8)
    player.set("Beyaz: eşik", 8)
    assert "FPR %15,8" in player.part("matrix-Siyah")
    assert "FPR %5,4" in player.part("matrix-Beyaz")


def test_no_setting_of_the_example_meets_all_five():
    for first, second, chance in product(["0", "0.5", "1"], ["0", "0.5", "1"], ["0", "0.6", "1"]):
        player = play(esikler, {"A: eşik": first, "B: eşik": second, "B: kura": chance})
        assert "5 / 5" not in player.text


def test_choosing_nobody_is_explained():
    assert "kimse seçilmiyor" in play(esikler, {"A: eşik": 1}).part("why")


def test_last_diminisher_step_by_step():
    player = Player(pasta.app)
    player.press("İleri")
    assert "1 sorgu · 0 kesim Ali, 1/3 noktasını işaretliyor" in player.part("step")
    player.press("Sona")
    assert "Ali 19/48" in player.part("envy")
    player.press("Geri")
    assert "Adım 12 / 13" in player.part("step")


def test_cut_and_choose_with_either_cutter():
    player = play(pasta, {"Protokol": "Kes-ve-seç"})
    player.press("Sona")
    assert "Ali 1/2 1/2 Ayşe 1/4 3/4" in player.part("envy")
    player.set("Başlayan", "Ayşe")
    assert "Ali 2/3 1/3 Ayşe 1/2 1/2" in player.part("envy")


def test_the_moving_knife_leaves_two_people_envious():
    player = play(pasta, {"Protokol": "Hareketli bıçak"})
    player.press("Sona")
    assert "Kıskanan: Ali, Cem." in player.part("envy")


@pytest.mark.parametrize(
    ("name", "people"), [(p.ad, n) for p in pasta.PROTOKOLLER.values() for n in p.kisi_sayilari]
)
def test_every_protocol_keeps_its_promise_for_a_changed_taste(name, people):
    settings = {"Protokol": name, "Kişi": str(people), "Vanilya": 0, "Çilek": 10, "Çikolata": 0}
    player = play(pasta, settings)
    while "İleri" in player.buttons:
        player.press("İleri")
    assert "Bölüşüm orantılı." in player.part("envy")
    if name in ("Kes-ve-seç", "Selfridge–Conway"):
        assert "Kimse kimseyi kıskanmıyor" in player.part("envy")


def test_a_taste_for_nothing_is_refused():
    player = play(pasta, dict.fromkeys(["Vanilya", "Çilek", "Fıstık", "Çikolata"], 0))
    assert player.refused_field.startswith("Çikolata")
    assert "Çikolata 5" in player.text


@pytest.mark.parametrize(
    ("settings", "counts"),
    [
        ({}, "Geçen nitelikli 5 5 Geçen niteliksiz 3 1"),
        ({"Eşik": "0.75"}, "Geçen nitelikli 5 3 Geçen niteliksiz 0 0"),
        ({"Eşik": "0.75", "B'nin bütçesi": "0.15"}, "Geçen nitelikli 5 5 Geçen niteliksiz 0 0"),
    ],
)
def test_strategic_classification(settings, counts):
    assert counts in play(strateji, settings).part("counts")


@pytest.mark.parametrize(
    ("settings", "records"),
    [
        ({}, "18 5"),
        ({"İlk kayıt: 2. bölge": 7, "Olay/gün: 1. bölge": 10}, "6 19"),
        ({"İlk kayıt: 1. bölge": 0, "İlk kayıt: 2. bölge": 0, "Gün sayısı": 100}, "300 0"),
    ],
)
def test_the_feedback_loop(settings, records):
    assert f"Kayıt sayısı {records}" in play(geri_besleme, settings).part("counts")
