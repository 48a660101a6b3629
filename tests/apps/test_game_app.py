import json
import random
import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kodizi.kit.app import App
from kodizi.kit.app_testing import Player
from oyun.baglanti import baglanti_oku, baglanti_yaz, paketle
from oyun.dagitim import MAL_ADLARI
from oyun.en_iyi_yanit import en_iyi_yanit
from oyun.masa import DUZEYLER, KIPLER, Ayarlar, masa_kur
from oyun.rakipler import acgozlu, oynat
from oyun.turler import TURLER
from oyun.uygulama import Durum, app


@pytest.fixture(autouse=True)
def seeded():
    random.seed(11)


def scores(player):
    return [int(number) for number in re.findall(r"\d+", player.part("score"))]


def take(player, *goods):
    for good in goods:
        player.press(good)
        player.wait()
    return player


def start(*choices):
    return take(Player(app), "Yeni oyun", *choices)


def take_favourites(player):
    """Plays the people's turns greedily, following the game in the library beside it."""
    table = baglanti_oku(player.link)
    game = oynat(table.oyun, table.bilgisayarlar, table.ayarlar.tohum)
    player.wait()
    while not game.bitti:
        if "Değerlerimi göster" in player.buttons:
            player.press("Değerlerimi göster")
        take(player, acgozlu(game))
        game = oynat(game.sec(acgozlu(game)), table.bilgisayarlar, table.ayarlar.tohum)
    return game


def test_taking_favourites_ends_8_to_10_without_envy():
    player = take(Player(app), "Pasta", "Kulaklık")
    assert scores(player) == [8, 10]
    assert player.part("verdict") == "En iyi değil Kıskançsız EF1"
    assert "Siz 8 5 Rakip 9 10" in player.part("envy")
    assert "1. turda Kitap yerine Pasta almak 1 puan kaybettirdi" in player.part("result")


def test_the_book_first_ends_9_to_9_with_envy_up_to_one_good():
    player = take(Player(app), "Kitap", "Pasta")
    assert scores(player) == [9, 9]
    assert player.part("verdict") == "En iyi oyun Kıskançlık var EF1"
    assert "kendi payı 9, öteki pay 10 ediyor. O paydan Kitap çıkarılınca 1" in player.part("envy")


def test_the_analysis_of_the_example():
    analysis = take(Player(app), "Pasta", "Kulaklık").part("analysis")
    for fact in ["16 paylaşımın 1 tanesi", "bedeli 1,28", "18 23 6–17", "8 9 9–9", "80 102 6–17"]:
        assert fact in analysis


def test_the_hint_explains_the_best_pick():
    hint = take(Player(app), "İpucu").part("hint")
    assert hint.startswith("Kitap alın.")
    assert "Önce Pasta alırsanız Kitap başkasına gider. Böylece 8 yerine 9" in hint


def test_undo_takes_back_the_opponents_answer_too():
    assert take(Player(app), "Pasta", "Geri al").html == Player(app).html


def test_no_good_can_be_taken_in_the_opponents_turn():
    player = Player(app)
    player.press("Pasta")
    assert not set(player.buttons) & set(MAL_ADLARI)


@pytest.mark.parametrize(("level", "mode", "kind"), list(product(DUZEYLER, KIPLER, TURLER)))
def test_every_level_mode_and_opponent_is_played_to_its_result(level, mode, kind):
    player = start(DUZEYLER[level], TURLER[kind], KIPLER[mode], "Başlat")
    assert baglanti_oku(player.link).ayarlar[:3] == (level, mode, kind)
    game = take_favourites(player)
    assert len(game.mallar) == (6 if level in ("alti", "gizli") else 4)
    assert scores(player) == list(game.faydalar)
    assert " bitti." in player.part("turn")
    assert "Faydacı" in player.part("analysis")


def test_computers_can_be_paused_and_stepped():
    player = start("Bilgisayarlar oynasın")
    player.press("Başlat")
    assert scores(take(player, "Duraklat")) == [0, 0]
    assert scores(take(player, "Tek hamle")) == [4, 0]
    assert scores(take(player, "Sürdür")) == [9, 9]


def test_a_challenge_is_lost_by_greed_and_won_by_the_best_response():
    player = start("Rastgele 6 mal")
    player.set("Meydan okuma: hep en sevdiğini almak yetmesin", True)
    player.press("Başlat")
    for _ in range(5):
        target = int(re.search(r"(\d+) puana", player.part("turn"))[1])
        game = take_favourites(player)
        assert scores(player)[0] < target
        take(player, "Yeniden oyna", *en_iyi_yanit(game, "Siz", "acgozlu").plan.paylasim["Siz"])
        assert scores(player)[0] == target
        player.press("Yeni dağıtım")


@pytest.mark.parametrize("mode", KIPLER)
@pytest.mark.parametrize("picks", range(6))
def test_the_hidden_side_changes_nothing_in_the_view(mode, picks):
    table = masa_kur(Ayarlar("gizli", mode, tohum=picks))
    game = table.oyun._replace(secimler=table.oyun.mallar[:picks])
    hidden = 1 - picks % 2 if mode == "birlikte" else 1
    views = set()
    for values in [game.satirlar[hidden], (900, 0, 7, 1, 80, 3), (0,) * 6]:
        rows = tuple(values if i == hidden else row for i, row in enumerate(game.satirlar))
        shown = table._replace(oyun=game._replace(satirlar=rows), perde_acik=True)
        shown = shown._replace(ipucu_acik=shown.secilebilir)
        views.add(Player(App(Durum(shown), app.update, app.view)).html)
    assert len(views) == 1


def test_a_shared_device_shows_no_values_between_hidden_turns():
    player = take(start("Gizli değerler", "Aynı cihazda", "Başlat"), "Değerlerimi göster", "Top")
    assert "Cihazı Ayşe alsın" in player.text
    assert not re.search(r"\d", player.text)


def test_one_half_is_the_same_however_it_is_typed():
    player = start("Kendi mallarım")
    for good, text in zip(MAL_ADLARI, ["0,5", "0.5", "1/2", "%50"], strict=False):
        player.set(f"{good}, Siz", text)
    player.press("Başlat")
    assert baglanti_oku(player.link).oyun.satirlar[0] == (0.5,) * 4


@pytest.mark.parametrize(
    ("label", "text", "field", "message"),
    [
        ("Kitap, Siz", "-3", "deger-0-1", "negatif olamaz"),
        ("Kitap, Rakip", "", "deger-1-1", "Bir sayı yazın"),
        ("Top, Siz", "beş", "deger-0-3", "3 ya da 0,5 ya da 1/2"),
        ("Pasta, Siz", "15.000", "deger-0-0", "15000, ondalığı ayırıyorsa 15 yazın"),
        ("Pasta, Siz", "9" * 30, "deger-0-0", "en çok"),
        ("3. mal", "Pasta", "mal-2", "zaten var"),
        ("2. oyuncu", " ", "oyuncu-1", "Bir ad yazın"),
    ],
)
def test_a_bad_value_is_refused_at_its_field_and_the_game_stays(label, text, field, message):
    player = take(Player(app), "Pasta", "Yeni oyun", "Kendi mallarım")
    player.set(label, text)
    player.press("Başlat")
    assert player.refused_field == field
    assert message in player.message
    assert scores(take(player, "Oyuna dön", "Kulaklık")) == [8, 10]


def test_the_largest_game_is_played_and_says_why_it_is_not_analysed():
    player = start("Kendi mallarım", "4", *["Mal ekle"] * 9)
    assert "En çok 12 mal" in player.message
    player.press("Başlat")
    game = take_favourites(player)
    assert (len(game.oyuncular), len(game.mallar)) == (4, 12)
    assert scores(player) == list(game.faydalar)
    assert "en çok 8 mal" in player.part("analysis")


@pytest.mark.parametrize("value", ["0", "1/997", "1000000"])
def test_a_single_good_of_any_value(value):
    player = start("Kendi mallarım", "Sil: Pasta", "Sil: Kitap", "Sil: Kulaklık")
    player.set("Top, Siz", value)
    player.set("Top, Rakip", value)
    take(player, "Başlat", "Top")
    assert ("hiçbiri kıskançsız değil" in player.part("analysis")) == (value != "0")


def test_value_fields_carry_the_typed_names_or_else_numbers():
    player = start("Kendi mallarım")
    player.set("Kitap, Siz", 7)
    player.set("1. mal", "Çay")
    player.set("2. oyuncu", " ")
    player.set("Çay, 2. oyuncu", 6)
    player.set("2. oyuncu", "Deniz")
    player.set("4. mal", "")
    player.set("4. mal, Deniz", 2)
    player.set("4. mal", "Simit")
    player.press("Başlat")
    assert baglanti_oku(player.link).oyun.satirlar == ((5, 7, 3, 1), (6, 9, 8, 2))


def test_names_stay_text():
    player = start("Kendi mallarım")
    player.set("1. mal", '<b a="">&amp;')
    take(player, "Başlat", '<b a="">&amp;')
    assert '<b a="">' not in player.html


@pytest.mark.parametrize("level", DUZEYLER.values())
def test_a_link_reproduces_the_deal(level):
    sender, receiver = start(level, "Stratejik", "Başlat"), Player(app)
    receiver.open_link(sender.link)
    assert receiver.html == sender.html


def test_a_link_cut_or_changed_anywhere_is_refused():
    link = baglanti_yaz(masa_kur(Ayarlar("alti", tohum=123456)))
    player = take(Player(app), "Pasta")
    for place in range(len(link)):
        for damaged in (link[:place], f"{link[:place]}ş{link[place + 1 :]}", link[place + 1 :]):
            player.open_link(damaged)
            assert "Bağlantı bozuk" in player.message
    assert scores(player) == [5, 9]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 8), JSON)
def test_a_link_with_a_wrong_part_opens_a_game_or_is_refused(place, part):
    content = ["kendi", "tek", "acgozlu", "acgozlu", False, 1, ["A", "B"], ["Çay"], [["1"], ["2"]]]
    content[place] = part
    player = Player(app)
    player.open_link(paketle(json.dumps(content)))
    assert "Bağlantı bozuk" in player.message or "Kendi mallarım" in player.part("turn")
