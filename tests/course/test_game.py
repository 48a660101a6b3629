from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bolusum import mallar, refah
from course.brute_force import best_value, equilibrium
from course.seeded import seeded
from oyun.cozumleme import cozumle, engel
from oyun.dagitim import ornek_oyun, rastgele_oyun
from oyun.en_iyi_yanit import en_iyi_yanit, ipucu
from oyun.kurallar import OyunHatasi, oyun_kur
from oyun.meydan_okuma import meydan_okuma
from oyun.rakipler import hamle, oynat, rastgele, stratejik
from oyun.turler import TURLER


@st.composite
def games(draw, items=5):
    n, m = draw(st.integers(2, 4)), draw(st.integers(1, items))
    value = st.integers(0, 6) | st.sampled_from(["1/2", "2/3"])
    rows = draw(st.lists(st.lists(value, min_size=m, max_size=m), min_size=n, max_size=n))
    return oyun_kur("ABCD"[:n], "uvwxyz"[:m], rows)


@seeded
@given(games())
def test_strategic_play_matches_brute_force(game):
    assert oynat(game, "stratejik") == equilibrium(game)


@pytest.mark.parametrize("kind", [*TURLER, "mixed"])
@seeded
@given(games(), st.data())
def test_best_response_matches_brute_force(kind, game, data):
    player = data.draw(st.sampled_from(game.oyuncular))
    choices = st.sampled_from(list(TURLER) if kind == "mixed" else [kind])
    kinds = {name: data.draw(choices) for name in game.oyuncular if name != player}
    played = oynat(game, kinds)
    while not played.bitti:
        assert ipucu(played, kinds).secenekler == {
            good: best_value(played.sec(good), player, kinds) for good in played.kalan
        }
        played = oynat(played.sec(data.draw(st.sampled_from(played.kalan))), kinds)

    response = en_iyi_yanit(played, player, kinds)
    assert response.en_iyi == best_value(game, player, kinds)
    if "rastgele" in kinds.values():
        assert response.plan is None
    else:
        assert response.plan.tablo[player][player] == response.en_iyi
        assert sum(loss.miktar for loss in response.kayiplar) == response.en_iyi - response.alinan


@seeded
@given(games(), st.integers(0, 99))
def test_analysis_matches_the_library(game, seed):
    game = oynat(game, "rastgele", seed)
    values, found = game.degerler, cozumle(game)
    for name in ("faydaci", "esitlikci", "nash"):
        ours, theirs = getattr(found, name), getattr(refah, name)(values)
        assert (ours.deger, ours.adet) == (theirs.deger, len(theirs.paylasimlar))
        assert ours.paylasim in theirs.paylasimlar
        assert ours.faydalar == mallar.faydalar(values, ours.paylasim)
    envy_free = refah.kiskancsiz_paylasimlar(values)
    assert found.kiskancsiz_sayisi == len(envy_free)
    assert found.kiskancsiz.paylasim in envy_free if envy_free else found.kiskancsiz is None
    assert found.bedel == refah.adaletin_bedeli(values)
    assert found.pareto_verimli == refah.pareto_verimli_mi(values, game.paylasim)
    if len(game.oyuncular) == 2:
        everything = refah.butun_paylasimlar(values)
        assert set(found.noktalar) == {mallar.faydalar(values, a) for a in everything}
        assert set(found.kiskancsiz_noktalar) == {mallar.faydalar(values, a) for a in envy_free}
        assert found.pareto == refah.pareto_siniri(values)


@pytest.mark.parametrize(("players", "items"), [(2, 12), (3, 10), (4, 8)])
def test_the_largest_games_are_analysed(players, items):
    game = oynat(rastgele_oyun(5, items, players), "stratejik")
    found = cozumle(game)
    assert found.paylasim_sayisi == players**items
    assert found.faydaci.deger == sum(map(max, *game.satirlar))
    assert mallar.ef1_mi(game.degerler, found.nash.paylasim)


@pytest.mark.parametrize(("players", "items", "limit"), [(3, 11, 10), (4, 9, 8), (4, 12, 8)])
def test_larger_games_are_played_but_not_analysed(players, items, limit):
    game = oynat(rastgele_oyun(5, items, players), "stratejik")
    assert en_iyi_yanit(game, "O1", "stratejik").kayiplar == []
    assert f"en çok {limit} mal" in engel(game)
    with pytest.raises(OyunHatasi, match=f"en çok {limit} mal"):
        cozumle(game)


@pytest.mark.parametrize(("players", "items"), [(2, 3), (2, 4), (2, 6), (3, 4), (4, 5)])
@pytest.mark.parametrize("kind", ["acgozlu", "stratejik"])
def test_greedy_picking_loses_every_challenge(players, items, kind):
    for seed in range(4):
        game = meydan_okuma(seed, items, players)
        kinds = dict.fromkeys(game.oyuncular[1:], kind)
        greedy = oynat(game, {"O1": "acgozlu", **kinds})
        assert greedy.faydalar[0] < best_value(game, "O1", kinds)


def test_shared_seeds_keep_their_deals():
    assert rastgele_oyun(2027, 6).satirlar == ((1, 5, 2, 4, 7, 9), (2, 3, 7, 4, 8, 1))
    assert meydan_okuma(2027).satirlar == ((6, 8, 2, 1), (8, 5, 7, 4))
    assert oynat(ornek_oyun(), "rastgele", 2027).secimler == ("Kitap", "Top", "Pasta", "Kulaklık")


def test_the_random_opponent_picks_evenly():
    picks = Counter(rastgele(ornek_oyun(), seed) for seed in range(800))
    assert all(160 < picks[good] < 240 for good in ornek_oyun().mallar)


def test_undo_returns_to_before_a_players_last_pick():
    start = ornek_oyun()
    game = start.sec("Top").sec("Kitap")
    assert game.geri_al() == game.geri_al("O2") == start.sec("Top")
    assert game.geri_al("O1") == start == ornek_oyun()


@pytest.mark.parametrize("typed", ["-1", "", "beş", "1/0", "0,0001", "1000001", None])
def test_a_bad_value_names_its_field(typed):
    with pytest.raises(OyunHatasi) as error:
        oyun_kur(["A", "B"], ["x", "y"], [[1, 2], [typed, 4]])
    assert error.value.alan == ("deger", 1, 0)


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: oyun_kur(["A"], ["x"], [[1]]), ("oyuncular",)),
        (lambda: oyun_kur(["A", " A "], ["x"], [[1], [1]]), ("oyuncu", 1)),
        (lambda: oyun_kur(["A", "B"], [" "], [[1], [1]]), ("mal", 0)),
        (lambda: oyun_kur(["A", "B"], ["x"], [[1], []]), ("mallar",)),
        (lambda: oyun_kur(["A", "B"], ["x"], [[1], [1]], ["x", "x"]), ("secimler",)),
        (lambda: rastgele_oyun(1, 13), ("mallar",)),
        (lambda: rastgele_oyun(-1), ("tohum",)),
        (lambda: meydan_okuma(1, 4, 4), ("mallar",)),
        (lambda: hamle(ornek_oyun(), "usta"), ("rakip",)),
        (lambda: ornek_oyun().geri_al(), ("secimler",)),
        (lambda: stratejik(oynat(ornek_oyun(), "acgozlu")), ("secimler",)),
    ],
)
def test_other_bad_input_names_its_field(call, field):
    with pytest.raises(OyunHatasi) as error:
        call()
    assert error.value.alan == field
