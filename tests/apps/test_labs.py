from itertools import product
from pathlib import Path

import pytest

from kodizi.kit.app import App
from kodizi.kit.app_testing import Player
from kodizi.runtime.apps import saving
from laboratuvar import esikler, geri_besleme, pasta, strateji

SAMPLES = Path(__file__).parents[1] / "browser/work/samples"
PER_DAY = "Devriye günü başına kayda göre sırala"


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
    player = play(esikler, {"B: alt kura": "0.6"})
    assert "Fırsat eşitliği 0,0 puan" in player.part("criteria")
    assert "Tahmin eşitliği 42,4 puan" in player.part("criteria")
    assert "Doğruluk: %65,6" in player.text


@pytest.mark.parametrize(
    ("settings", "criterion", "accuracy"),
    [
        ({"A: üst kura": "0.625"}, "Fırsat eşitliği 0,0", "%74,4"),
        ({"A: üst kura": "0.675", "B: alt kura": "0.08"}, "Eşitlenmiş olasılıklar 0,1", "%73,2"),
    ],
)
def test_the_two_solutions_of_the_text_can_be_reached(settings, criterion, accuracy):
    player = play(esikler, settings)
    assert criterion in player.part("criteria")
    assert f"Doğruluk: {accuracy}" in player.text
    player.press("Sıfırla")
    assert player.html == Player(esikler.app).html


@pytest.mark.parametrize(("data", "group"), [("İki grup örneği", "A"), ("COMPAS", "Siyah")])
def test_a_rule_that_prefers_low_scores_is_drawn_too(data, group):
    player = Player(esikler.app)
    player.press(data)
    player.set(f"{group}: üst kura", 0)
    assert "kimse seçilmiyor" in player.part("why")
    player.set(f"{group}: alt kura", 1)
    assert "Neden beşi birden olmuyor?" in player.part("why")


@pytest.mark.parametrize(
    ("lab", "sample", "part", "text"),
    [
        (esikler, "threshold", "matrix-Siyah", "FPR %15,8"),
        (geri_besleme, "feedback", "counts", "Kayıt sayısı 6 19"),
    ],
)
def test_a_state_saved_with_fewer_controls_opens(lab, sample, part, text):
    saved = (SAMPLES / f"{sample}-lab-state-1.json").read_text("utf-8")
    state = saving.restore(saved, lab.app.start, lab.__name__)
    assert text in Player(App(state, lab.app.update, lab.app.view)).part(part)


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
        player = play(esikler, {"A: eşik": first, "B: eşik": second, "B: alt kura": chance})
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


def test_envy_is_not_judged_while_the_cake_is_whole():
    envy = play(pasta, {"Protokol": "Son azalan"}).part("envy")
    assert "Henüz kimsenin payı yok." in envy
    assert "kıskanmıyor" not in envy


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
        ({"İlk kayıt: bölge 1": 7, "Olay/gün: bölge 0": 10}, "6 19"),
        ({"İlk kayıt: bölge 0": 0, "İlk kayıt: bölge 1": 0, "Gün sayısı": 100}, "300 0"),
    ],
)
def test_the_feedback_loop(settings, records):
    assert f"Kayıt sayısı {records}" in play(geri_besleme, settings).part("counts")


@pytest.mark.parametrize(
    ("events", "exploring", "per_day", "patrols", "verdict"),
    [
        (10, "0", False, "100 0", "Bölge 0 bütün devriyeleri aldı"),
        (10, "0", True, "100 0", "Gün başına saymak tek başına yetmedi"),
        (10, "0.2", False, "80 20", "Keşif tek başına yetmez"),
        (10, "0.2", True, "23 77", "Döngü kırıldı"),
        (3, "0.2", False, "80 20", "bölge 0'ın payı %79, gerçekte %50"),
        (3, "0.2", True, "80 20", "bölge 0'ın payı %50, gerçekte %50"),
    ],
)
def test_only_both_remedies_break_the_loop(events, exploring, per_day, patrols, verdict):
    settings = {"Olay/gün: bölge 1": events, "Keşif günleri": exploring, PER_DAY: per_day}
    player = play(geri_besleme, settings | {"Gün sayısı": 100})
    assert f"Bölge 0 Bölge 1 Devriye günü {patrols}" in player.part("counts")
    assert verdict in player.part("why")


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ({"Keşif günleri": "0.2"}, "İlk keşif 5. gün"),
        ({"Keşif günleri": "0.3", PER_DAY: True, "İlk kayıt: bölge 0": 20}, "henüz silinmedi"),
        ({PER_DAY: True, "İlk kayıt: bölge 0": 9, "İlk kayıt: bölge 1": 8}, "yer değiştirdi"),
    ],
)
def test_the_loop_is_not_called_broken_too_soon(settings, verdict):
    assert verdict in play(geri_besleme, settings).part("why")
