"""What the game tells its players, read from the view and compared with brute force."""

import random
import re
from fractions import Fraction
from itertools import permutations, product

import pytest

from course.brute_force import best_value, equilibrium, worth
from kodizi.kit.app import App
from kodizi.kit.app_testing import Player
from oyun.baglanti import baglanti_yaz
from oyun.kurallar import oyun_kur
from oyun.masa import ADLAR, Ayarlar, Masa, masa_kur
from oyun.turler import TURLER
from oyun.uygulama import Durum, app

NUMBER = r"(≈ [\d,]+|\d+(?:[,/]\d+)?)"
MODES = [
    *(Ayarlar(kip="tek", rakip=kind) for kind in TURLER),
    *(Ayarlar(kip="izle", rakip=a, ilk_bilgisayar=b) for a, b in product(TURLER, TURLER)),
    Ayarlar(kip="birlikte"),
]


def play(settings, *presses):
    player = Player(app)
    player.open_link(baglanti_yaz(masa_kur(settings)))
    for label in presses:
        player.press(label)
        player.wait()
    return player


def show(table):
    return Player(App(Durum(table), app.update, app.view))


def number(text):
    """A rounded number must say that it is rounded."""
    value = Fraction(text.removeprefix("≈ ").replace(",", "."))
    return pytest.approx(value, abs=0.0051) if "≈" in text else value


def found(pattern, text):
    return number(re.search(pattern.replace("#", NUMBER), text)[1])


def kinds_of(settings, game):
    first, *others = game.oyuncular
    if settings.kip == "birlikte":
        return dict.fromkeys(game.oyuncular, "stratejik")
    return {first: settings.ilk_bilgisayar} | dict.fromkeys(others, settings.rakip)


def options(game, kinds):
    return {good: best_value(game.sec(good), game.siradaki, kinds) for good in game.kalan}


def by_chance(name, kinds):
    return any(kind == "rastgele" for other, kind in kinds.items() if other != name)


def is_ef1_for(game, name):
    values = game.degerler[name]
    bundles = [sorted(values[good] for good in bundle) for bundle in game.paylasim.values()]
    return all(sum(bundle[:-1]) <= worth(game, name) for bundle in bundles)


def check_hint(table, kinds):
    game, player = table.oyun, show(table._replace(ipucu_acik=True))
    hint, values = player.part("hint"), options(game, kinds)
    own, chance = game.degerler[game.siradaki], by_chance(game.siradaki, kinds)
    advised = hint.split()[0]
    assert values[advised] == max(values.values()) == found("# puan(?:la|a) ", hint)
    labels = re.findall(f"{'Ort.' if chance else 'Sonunda'} {NUMBER}", player.text)
    assert list(values.values()) == list(map(number, labels))
    assert ("ortalama" in hint) == chance
    favourite = max(game.kalan, key=own.get)
    assert ("En sevdiğiniz mal" in hint) == (values[favourite] == values[advised])
    if "yerine" in hint:
        assert values[favourite] == found("Böylece # yerine", hint)
    if "daha değerli" in hint:
        assert own[favourite] > own[advised]


def check_hidden_hint(table):
    game, name = table.oyun, table.oyun.siradaki
    hint = show(table._replace(ipucu_acik=True, perde_acik=True)).part("hint")
    own = game.degerler[name]
    assert max(game.kalan, key=own.get) in hint

    def takes_favourites(end):
        turns = range(game.oyuncular.index(name), len(end.secimler), len(game.oyuncular))
        return all(own[end.secimler[i]] == max(map(own.get, end.ilk(i).kalan)) for i in turns)

    assert ("güvenli" in hint) == takes_favourites(game) == ("güvencesi yok" not in hint)
    if "güvenli" in hint:
        ends = [game._replace(secimler=game.secimler + rest) for rest in permutations(game.kalan)]
        assert all(is_ef1_for(end, name) for end in ends if takes_favourites(end))


def check_player(game, name, kinds, text, together):
    """Returns whether this player made a mistake."""
    n, seat = len(game.oyuncular), game.oyuncular.index(name)
    named = {
        int(turn): (better, taken, number(loss))
        for turn, better, taken, loss in re.findall(
            rf"(\d+)\. turda (\w+) yerine (\w+) almak (?:ortalamada )?{NUMBER} puan", text
        )
    }
    for turn, taken in enumerate(game.paylasim[name], 1):
        values = options(game.ilk((turn - 1) * n + seat), kinds)
        best = max(values.values())
        assert (turn in named) == (values[taken] < best)
        if turn in named:
            better, blamed, loss = named[turn]
            assert (values[better], blamed, best - values[taken]) == (best, taken, loss)
    if together:
        assert "En iyi yanıt" not in text
        return bool(named)
    best, chance = best_value(game.ilk(0), name, kinds), by_chance(name, kinds)
    assert best == found("En iyi yanıtın ortalaması #" if chance else "En iyi yanıt #", text)
    plan = re.search(r"(\d+)\. turdan başlayarak sırasıyla şunları alır: (.*) \(", text)
    assert bool(plan) == (bool(named) and not chance)
    if plan:
        turn, goods = int(plan[1]), plan[2].split(", ")
        assert (turn, goods[0]) == (min(named), named[turn][0])
        bundle = [*game.paylasim[name][: turn - 1], *goods]
        assert sum(map(game.degerler[name].get, bundle)) == best
    return bool(named)


def check_result(table, kinds):
    game, mode, player = table.oyun, table.ayarlar.kip, show(table)
    judged = game.oyuncular[:1] if mode == "tek" else game.oyuncular
    mistakes = []
    for seat, name in enumerate(judged):
        part = f"player-{seat}"
        text = player.part(part) if part in player.html else ""
        mistakes.append(check_player(game, name, kinds, text, mode == "birlikte"))
    chance = any(by_chance(name, kinds) for name in judged)
    values = game.degerler
    envy = any(
        sum(map(values[name].get, bundle)) > worth(game, name)
        for name, bundle in product(game.oyuncular, game.paylasim.values())
    )
    best = ["En iyi oyun", "En iyi değil", "Ortalamada en iyi", "Ortalamada en iyi değil"]
    assert player.part("verdict") == " ".join(
        [
            best[2 * chance + any(mistakes)],
            "Kıskançlık var" if envy else "Kıskançsız",
            "EF1" if all(is_ef1_for(game, name) for name in game.oyuncular) else "EF1 değil",
        ]
    )
    if mode == "tek":
        assert ("vardı." in player.part("turn")) == any(mistakes)
        assert ("Ortalamada" in player.part("turn")) == chance
    if mode == "birlikte":
        scores = map(number, re.findall(NUMBER, player.part("equilibrium")))
        assert list(equilibrium(game.ilk(0)).faydalar) == list(scores)


@pytest.mark.parametrize("level", ["kendi", "gizli"])
@pytest.mark.parametrize("settings", MODES, ids=lambda each: "-".join(each[1:4]))
def test_every_hint_and_verdict_matches_brute_force(settings, level):
    dice = random.Random(str((settings, level)))
    for _ in range(3 if settings.kip == "izle" else 15):
        n, m = 2 if level == "gizli" else dice.choice([2, 2, 3, 4]), dice.choice([2, 4, 4, 5])
        rows = [dice.choices([0, 1, 2, 3, 5, 5, 8, "1/2", "2/3"], k=m) for _ in range(n)]
        game = oyun_kur(ADLAR[settings.kip][:n], ["Çay", "Simit", "Nar", "Muz", "Bal"][:m], rows)
        table = Masa(settings._replace(duzey=level, tohum=dice.randrange(99)), game)
        kinds = kinds_of(settings, game)
        while not table.oyun.bitti:
            if table.sira_bilgisayarda:
                table = table.bilgisayar_oynasin()
                continue
            if level == "gizli":
                check_hidden_hint(table)
            else:
                check_hint(table, kinds)
            table = table.gec(table.oyun.sec(dice.choice(table.oyun.kalan)))
        check_result(table, kinds)


@pytest.mark.parametrize(
    ("goods", "seat", "text"),
    [
        ("Pasta Kitap Top Kulaklık", 1, "Ayşe: 17 puan. Her turda en iyi seçimi yaptı."),
        ("Kitap Pasta Kulaklık Top", 0, "Ali: 7 puan. Her turda en iyi seçimi yaptı. Puanı başka"),
        ("Pasta Kulaklık Top Kitap", 1, "1. turda Kitap yerine Kulaklık almak 1 puan"),
    ],
)
def test_people_are_shown_the_equilibrium_and_no_bar_or_plan(goods, seat, text):
    player = play(Ayarlar(kip="birlikte"), *goods.split())
    assert player.part("equilibrium") == "İkisi de en iyi oynasaydı oyun 9–9 biterdi."
    assert text in player.part(f"player-{seat}")
    assert "En iyi yanıt" not in player.part("result")


def test_two_flawless_players_may_end_away_from_the_equilibrium_by_a_tie():
    game = oyun_kur(["Ali", "Ayşe"], ["Çay", "Simit"], [[1, 1], [5, 2]], ["Simit", "Çay"])
    text = show(Masa(Ayarlar("kendi", "birlikte"), game)).part("equilibrium")
    assert text.startswith("İkisi de en iyi oynadı. Eşit seçeneklerden")


@pytest.mark.parametrize(
    ("goods", "verdict"),
    [
        (["Kitap", "Pasta"], "9–9 bitti. Ortalamada daha iyi bir seçim vardı."),
        (["Pasta", "Kulaklık"], "8–10 bitti. Ortalamada en iyi seçimleri yaptınız."),
    ],
)
def test_against_chance_the_choice_is_judged_and_not_the_luck(goods, verdict):
    player = play(Ayarlar(rakip="rastgele", tohum=3), *goods)
    assert verdict in player.part("turn")
    assert "En iyi yanıtın ortalaması ≈ 8,67" in player.part("result")


def test_the_hidden_hint_promises_ef1_only_while_it_can():
    assert "(EF1)" in play(Ayarlar("gizli", tohum=2), "İpucu").part("hint")
    assert play(Ayarlar("gizli", tohum=2), "Kulaklık", "Top", "İpucu").part("hint") == (
        "Kalanlar içinde en sevdiğiniz Kitap. "
        "Daha önce gözdenizi almadığınız için EF1 güvencesi yok."
    )


def test_the_hint_does_not_call_an_equal_good_more_valuable():
    game = oyun_kur(["Siz", "Rakip"], ["Çay", "Simit", "Nar"], [[5, 5, 1], [1, 5, 3]])
    hint = show(Masa(Ayarlar("kendi"), game, ipucu_acik=True)).part("hint")
    assert hint.startswith("Simit alın. Çay sizin için aynı değerde, ama onu sonra da")
