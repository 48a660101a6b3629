"""Answer-key topics on classifiers, computed from the chapter's data."""

from dataclasses import asdict
from fractions import Fraction

from adalet import bireysel, dongu, grup, kalibrasyon, roc, son_isleme, stratejik
from adalet.denetim import denetle
from adalet.matris import Matris, birlestir, oranlardan
from adalet.puanlar import esikle
from adalet.uyumsuzluk import chouldechova
from bolum11 import veri

MATRICES = esikle(veri.IKI_GRUP, veri.ESIK)
RATE_NAMES = {"selection": "secim_orani", "base_rate": "taban_orani", "accuracy": "dogruluk"}
CRITERIA = {
    "demographic_parity": grup.demografik_esitlik,
    "equal_opportunity": grup.firsat_esitligi,
    "equalized_odds": grup.esitlenmis_olasiliklar,
    "predictive_parity": grup.tahmin_esitligi,
}
RACES = {"black": "Siyah", "white": "Beyaz"}


def measure(matrix, names):
    return {name: getattr(matrix, RATE_NAMES.get(name, name)) for name in names.split()}


def topic_two_groups(inputs):
    return {name: asdict(m) for name, m in esikle(veri.IKI_GRUP, inputs["threshold"]).items()}


def topic_rates(inputs):
    names = "selection TPR FPR FNR PPV NPV base_rate accuracy"
    return {name: measure(matrix, names) for name, matrix in MATRICES.items()}


def topic_demographic_parity(inputs):
    return {
        "difference": grup.fark(MATRICES, "secim_orani"),
        "ratio": grup.etki_orani(MATRICES),
        "passes_ratio_rule": grup.beste_dort_kurali(MATRICES, inputs["min_ratio"]),
    }


def topic_equalized_odds(inputs):
    gaps = {f"{name}_gap": grup.fark(MATRICES, name) for name in ("TPR", "FPR")}
    return {**gaps, "max_gap": max(gaps.values())}


def topic_predictive_parity(inputs):
    return {f"{name}_gap": grup.fark(MATRICES, name) for name in ("PPV", "NPV")}


def topic_calibration(inputs):
    return denetle(veri.IKI_GRUP, veri.ESIK).gerceklesme


def topic_criteria(inputs):
    verdicts = denetle(veri.IKI_GRUP, veri.ESIK).olcutler
    found = {name: verdicts[criterion.__name__] for name, criterion in CRITERIA.items()}
    return {**found, "calibration": verdicts["kalibrasyon"]}


def topic_individual_fairness(inputs):
    people, bound = veri.BENZER_KISILER, veri.LIPSCHITZ_SABITI

    def judge(model):
        outputs = [model(x) for x in people.values()]
        violations = bireysel.lipschitz_ihlalleri(people, model, bound, bireysel.mutlak_fark)
        gap = bireysel.mutlak_fark(*outputs)
        return {"outputs": outputs, "gap": gap, "lipschitz": not violations}

    return {
        "bound": bireysel.lipschitz_siniri(bound, inputs["distance"]),
        "step": judge(lambda x: veri.BASAMAK_CIKTILARI[x >= veri.ESIK]),
        "line": judge(lambda x: x),
    }


def topic_chouldechova(inputs):
    found = {}
    for name, m in MATRICES.items():
        identity = chouldechova(m.taban_orani, m.PPV, m.TPR)
        found[name] = {
            "odds": identity.taban_carpani,
            "PPV_factor": identity.PPV_carpani,
            "FPR": identity.FPR,
        }
    exception = veri.YANLIS_POZITIFSIZ
    assert {name: asdict(m) for name, m in exception.items()} == inputs["constructed_exception"]
    found["exception"] = {
        "equalized_odds": grup.esitlenmis_olasiliklar(exception),
        "predictive_parity": grup.tahmin_esitligi(exception),
        "base_rates": [m.taban_orani for m in exception.values()],
        **measure(exception["B"], "TPR FPR"),
    }
    return found


def topic_forced_equalized_odds(inputs):
    forced = oranlardan(MATRICES[inputs["group"]], inputs["TPR"], inputs["FPR"])
    region = roc.ulasilabilir_bolge(veri.IKI_GRUP[inputs["group"]])
    best = son_isleme.olasiliklari_esitle(veri.IKI_GRUP)
    return {
        "matrix": asdict(forced),
        "approved": forced.secilen,
        **measure(forced, "selection PPV"),
        "reachable": roc.ulastiran_kural(region, inputs["FPR"], inputs["TPR"]) is not None,
        "max_TPR_at_FPR": roc.kesit(region, "FPR", inputs["FPR"])[1].TPR,
        "best_common_point": {
            **measure(best.matrisler["B"], "FPR TPR"),
            "overall_accuracy": best.dogruluk,
        },
    }


def topic_kleinberg(inputs):
    means = {name: kalibrasyon.ortalama_puan(bins) for name, bins in veri.IKI_GRUP.items()}
    return {
        name: {"mean_score_positive": mean.pozitif, "mean_score_negative": mean.negatif}
        for name, mean in means.items()
    }


def topic_compas(inputs):
    matrices = esikle(veri.COMPAS, veri.COMPAS_ESIGI)
    for race, name in RACES.items():
        counts = inputs["by_decile"][race]
        assert [(d.puan, d.pozitif, d.negatif) for d in veri.COMPAS[name]] == list(
            zip(inputs["deciles"], counts["reoffended"], counts["not_reoffended"], strict=True)
        )
        assert asdict(matrices[name]) == inputs["published"][race]
    assert all(author in veri.COMPAS_KAYNAGI for author in inputs["credit"]["authors"])
    rates = {race: measure(matrices[name], "FPR FNR PPV base_rate") for race, name in RACES.items()}
    return {
        "rates": rates,
        "percent_2dp": {
            race: {name: f"{float(100 * rate):.2f}" for name, rate in found.items()}
            for race, found in rates.items()
        },
        "FPR_percent_1dp": {race: f"{float(100 * r['FPR']):.1f}" for race, r in rates.items()},
    }


def topic_randomised_equal_opportunity(inputs):
    raised = son_isleme.orani_esitle(veri.IKI_GRUP, "TPR", MATRICES["A"].TPR)
    best = son_isleme.orani_esitle(veri.IKI_GRUP, "TPR")
    return {
        "q": raised.kurallar["B"][Fraction(1, 5)],
        "extra_FP": birlestir(raised.matrisler.values()).FP - birlestir(MATRICES.values()).FP,
        "FPR_ratio_B_to_A": raised.matrisler["B"].FPR / raised.matrisler["A"].FPR,
        "overall_accuracy": raised.dogruluk,
        "best_common_TPR": {
            "TPR": best.matrisler["A"].TPR,
            "A_high_score_approval": best.kurallar["A"][Fraction(4, 5)],
            "overall_accuracy": best.dogruluk,
        },
    }


def topic_strategic_classification(inputs):
    for name, scores in inputs["constructed"]["scores"].items():
        assert veri.STRATEJIK_PUANLAR[name] == list(map(Fraction, scores))
    found = {}
    for label, threshold in zip(inputs["thresholds"], veri.STRATEJIK_ESIKLER, strict=True):
        matrices = stratejik.sonuclar(
            stratejik.tepkiler(
                veri.STRATEJIK_PUANLAR, veri.BUTCELER, threshold, veri.NITELIK_SINIRI
            )
        )
        found["qualified"] = {name: m.TP + m.FN for name, m in matrices.items()}
        found[label] = {
            "qualified_pass": {name: m.TP for name, m in matrices.items()},
            "unqualified_pass": {name: m.FP for name, m in matrices.items()},
        }
    return found


def topic_problem_1(inputs):
    return measure(Matris(**inputs), "n selection TPR FPR PPV")


def topic_problem_2(inputs):
    matrices = {"C": veri.C_GRUBU, "A": MATRICES["A"]}
    return {name: criterion(matrices) for name, criterion in CRITERIA.items()}


def topic_problem_3(inputs):
    return {"FPR": chouldechova(**inputs).FPR}


def topic_exercise_1(inputs):
    solution = son_isleme.orani_esitle(veri.IKI_GRUP, "TPR", inputs["target_TPR"])
    return {
        "q": solution.kurallar["B"][Fraction(1, 5)],
        "accuracy": solution.matrisler["B"].dogruluk,
    }


def topic_exercise_4(inputs):
    return {"interval": bireysel.izinli_aralik(inputs["fx"], inputs["L"], inputs["distance"])}


def topic_exercise_5(inputs):
    days = dongu.geri_besleme(inputs["records"], inputs["true_daily"], inputs["days"])
    return {
        "regions": [day.bolge for day in days],
        "records": days[-1].kayitlar,
        "share": days[-1].paylar[0],
    }
