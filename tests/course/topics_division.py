"""Answer-key topics on cakes, goods and the game, computed from the chapter's data."""

from fractions import Fraction
from itertools import permutations, product
from math import prod

from bolum11 import veri
from bolusum import mallar, pasta, refah
from bolusum.dubins_spanier import dubins_spanier
from bolusum.even_paz import even_paz
from bolusum.kes_ve_sec import kes_ve_sec, kesenin_garantisi
from bolusum.kiskanclik import kiskananlar, kiskancsiz_mi
from bolusum.selfridge_conway import selfridge_conway
from bolusum.sirayla import secimler, sirayla_secim
from bolusum.son_azalan import son_azalan
from course.key import rows
from oyun.cozumleme import cozumle
from oyun.dagitim import ornek_oyun
from oyun.en_iyi_yanit import ipucu
from oyun.rakipler import oynat

TWO, THREE, GOODS = veri.IKI_KISILIK_PASTA, veri.UC_KISILIK_PASTA, veri.MALLAR
GRID = [Fraction(step, 48) for step in range(49)]


def cake(tastes, result):
    table = pasta.deger_tablosu(tastes, result.paylar)
    return {
        "pieces": result.paylar,
        "matrix": rows(table),
        "proportional": pasta.orantili_mi(tastes, result.paylar),
        "envy": kiskananlar(table),
    }


def marks(result):
    rounds = [{}]
    for step in result.adimlar:
        if step.tur == "kesim":
            rounds[-1][step.kisi] = step.aralik[1]
        elif step.tur == "bicak":
            rounds.append({})
    return rounds[:-1]


def first_round(tastes):
    steps = son_azalan(tastes).adimlar
    return {
        "first_cut": steps[0].aralik[1],
        "values_of_first_cut": [taste.deger(*steps[0].aralik) for taste in tastes.values()],
        "first_taker": next(step.kisi for step in steps if step.tur == "pay"),
    }


def outcome(values, allocation):
    table = mallar.deger_tablosu(values, allocation)
    order = mallar.mal_listesi(values)
    return {
        "bundles": [sorted(allocation[person], key=order.index) for person in values],
        "matrix": rows(table),
        "envy_free": kiskancsiz_mi(table),
        "EF1": mallar.ef1_mi(values, allocation),
    }


def topic_cut_and_choose(inputs):
    return {f"{order[0]}_cuts": cake(TWO, kes_ve_sec(TWO, order)) for order in permutations(TWO)}


def topic_maximin_cut(inputs):
    found = {}
    for name, taste in TWO.items():
        guarantee, cut = max((kesenin_garantisi(taste, x), x) for x in GRID)
        found[name] = {"cut": cut, "guarantee": guarantee}
    return found


def topic_three_person_table(inputs):
    values, allocation = veri.UC_PARCA, veri.UC_PARCA_PAYLASIMI
    assert values == mallar.degerleri_kur(inputs["pieces"], inputs["values"])
    return {
        "own": mallar.faydalar(values, allocation),
        "proportional": mallar.orantili_mi(values, allocation),
        "envy": kiskananlar(mallar.deger_tablosu(values, allocation)),
        "envy_free_assignments": len(refah.kiskancsiz_paylasimlar(values)),
    }


def topic_last_diminisher(inputs):
    return first_round(THREE) | cake(THREE, son_azalan(THREE))


def topic_dubins_spanier(inputs):
    result = dubins_spanier(THREE)
    return {"marks": marks(result), **cake(THREE, result)}


def topic_even_paz(inputs):
    result = even_paz(THREE)
    return {"marks": marks(result), **cake(THREE, result)}


def topic_selfridge_conway(inputs):
    result = selfridge_conway(THREE, [inputs["divider"], inputs["trimmer"], inputs["chooser"]])
    variants = [selfridge_conway(THREE, *v) for v in product(permutations(THREE), ["sol", "sag"])]
    last_division = [step for step in result.adimlar if step.tur == "pay"][-3:]
    ends = [end for step in last_division for end in step.aralik]
    return {
        "trimmings": [min(ends), max(ends)],
        **cake(THREE, result),
        "any_roles_or_trim_end": {
            "envy_free": not any(cake(THREE, variant)["envy"] for variant in variants),
            "max_cuts": max(len(variant.kesimler) for variant in variants),
        },
    }


def topic_round_robin(inputs):
    picks = secimler(GOODS)
    return {
        "picks": [pick.mal for pick in picks],
        "matrix_after_pick": [rows(mallar.deger_tablosu(GOODS, pick.paylasim)) for pick in picks],
        "outcome": outcome(GOODS, sirayla_secim(GOODS)),
    }


def plays(game, opponent):
    """Every finished game in which O1 plays best and O2 plays its way, over all tie-breaks."""
    if game.bitti:
        return [game]
    if game.siradaki == "O2" and opponent == "acgozlu":
        worth = {good: game.degerler["O2"][good] for good in game.kalan}
    else:
        worth = ipucu(game, opponent).secenekler
    best = [good for good in worth if worth[good] == max(worth.values())]
    return [end for good in best for end in plays(game.sec(good), opponent)]


def topic_game(inputs):
    game = ornek_oyun()
    values, analysis = game.degerler, cozumle(game)

    def plan(end):
        return {"picks": end.secimler, **outcome(values, end.paylasim)}

    def best_play(opponent):
        ends, hint = plays(game, opponent), ipucu(game, opponent)
        return {
            "orders": [end.secimler for end in ends],
            "utilities": hint.plan.faydalar,
            "ties_matter": len({end.faydalar for end in ends}) > 1,
            "O1_by_first_pick": {good: [worth] for good, worth in hint.secenekler.items()},
        }

    def optimum(fast, exhaustive):
        utilities = sorted(mallar.faydalar(values, a) for a in exhaustive(values).paylasimlar)
        return {"value": fast.deger, "utilities": utilities}

    return {
        "both_greedy": plan(oynat(game, "acgozlu")),
        "second_plan": plan(oynat(game.sec(inputs["second_plan_first_pick"]), "acgozlu")),
        "best_response_to_greedy": best_play("acgozlu"),
        "subgame_perfect": best_play("stratejik"),
        "envy_free_exists": analysis.kiskancsiz is not None,
        "envy_free": [outcome(values, a) for a in refah.kiskancsiz_paylasimlar(values)],
        "max_sum": optimum(analysis.faydaci, refah.faydaci),
        "max_min": optimum(analysis.esitlikci, refah.esitlikci),
        "max_product": optimum(analysis.nash, refah.nash),
    }


def topic_welfare(inputs):
    utilities = mallar.faydalar(GOODS, sirayla_secim(GOODS))
    found = {
        "round_robin": {"sum": sum(utilities), "min": min(utilities), "product": prod(utilities)}
    }
    rules = {"utilitarian": refah.faydaci, "egalitarian": refah.esitlikci, "nash": refah.nash}
    for name, rule in rules.items():
        value, optima = rule(GOODS)
        found[name] = {"value": value, "optima": [outcome(GOODS, a) for a in optima]}
    return found


def topic_price_of_fairness(inputs):
    outcomes = [outcome(GOODS, a) for a in refah.butun_paylasimlar(GOODS)]
    matrices = [o["matrix"] for o in outcomes]
    front, price = refah.pareto_siniri(GOODS), refah.adaletin_bedeli(GOODS)
    return {
        "allocations": len(outcomes),
        "pareto_count": sum(
            refah.pareto_verimli_mi(GOODS, a) for a in refah.butun_paylasimlar(GOODS)
        ),
        "envy_free_count": sum(o["envy_free"] for o in outcomes),
        "strictly_envy_free_count": sum(a > b and d > c for (a, b), (c, d) in matrices),
        "EF1_count": sum(o["EF1"] for o in outcomes),
        "pareto_utilities": front,
        "round_robin_is_pareto": refah.pareto_verimli_mi(GOODS, sirayla_secim(GOODS)),
        "max_sum": price.en_iyi,
        "max_envy_free_sum": price.kiskancsiz_en_iyi,
        "price": price.oran,
        "loss": price.kayip,
    }


def topic_problem_4(inputs):
    cut = TWO["Ayşe"].kes(0, "1/2")
    # The indifferent chooser takes the left piece, which is the cutter's bad case.
    tied = pasta.deger_tablosu(TWO, kes_ve_sec(TWO, nokta=cut).paylar)
    return {
        "cut": cut,
        "chooser_values": rows(tied)[1],
        "cutter_if_right_chosen": tied["Ali"]["Ayşe"],
        "cutter_if_left_chosen": tied["Ali"]["Ali"],
    }


def topic_problem_5(inputs):
    verdicts = set()
    for x, (left, right) in product(GRID, permutations(TWO)):
        shares = {left: [(0, x)], right: [(x, 1)]}
        envy_free = kiskancsiz_mi(pasta.deger_tablosu(TWO, shares))
        verdicts.add((pasta.orantili_mi(TWO, shares), envy_free))
    return {"proportional_iff_envy_free": verdicts == {(True, True), (False, False)}}


def topic_problem_6(inputs):
    order = ["Ayşe", "Ali"]
    return {
        "tie_to_m3": outcome(GOODS, sirayla_secim(GOODS, order)),
        "tie_to_m4": outcome(GOODS, sirayla_secim(GOODS, order, ["m4", "m3", "m2", "m1"])),
    }


def topic_exercise_3(inputs):
    return first_round({name: pasta.Zevk(values) for name, values in inputs["values"].items()})
