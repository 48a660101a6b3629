"""Answer-key topics that rest on the traced programs whose numbers the lecture gives."""

import inspect
import io
import runpy
from contextlib import redirect_stdout
from fractions import Fraction
from itertools import count
from pathlib import Path

import pytest

from adalet.dongu import geri_besleme, kayit_paylari
from adalet.puanlar import esik_kurali, uygula
from bolum11 import veri


def run(program, inputs):
    with redirect_stdout(io.StringIO()) as stdout:
        names = runpy.run_path(Path(veri.__file__).with_name(program), run_name="__main__")
    if inputs.get("function"):
        parameters = inspect.signature(names[inputs["function"]]).parameters
        assert list(parameters) == inputs["parameters"]
    return names, stdout.getvalue()


def bisect(names, target, steps):
    """The program's answer, the points that it asked about, and the interval left."""
    asked = []

    def valuation(x):
        asked.append(Fraction(x))
        return names["v_ayse"](x)

    answer = Fraction(names["kes_noktasi"](valuation, float(target), steps))
    half_width = abs(answer - asked[-1])
    return answer, asked, [answer - half_width, answer + half_width]


def topic_listing_metrics(inputs):
    names, stdout = run("olcutler.py", inputs)
    returns = [names["olcutler"](*map(Fraction, call)) for call in inputs["calls"]]
    return {"returns": returns, "stdout": stdout}


def topic_listing_randomised(inputs):
    names, stdout = run("b_grubu.py", inputs)
    rows = []
    for (q,) in inputs["calls"]:
        m = uygula(veri.IKI_GRUP["B"], esik_kurali(veri.IKI_GRUP["B"], veri.ESIK, q))
        assert names["b_grubu"](float(q)) == pytest.approx((m.TPR, m.FPR, m.dogruluk))
        rates = {"TPR": m.TPR, "FPR": m.FPR, "accuracy": m.dogruluk}
        rows.append({"q": Fraction(q), "TP": m.TP, "FP": m.FP, **rates})
    return {"rows": rows, "stdout": stdout}


def topic_listing_bisection(inputs):
    names, stdout = run("kes_noktasi.py", inputs)
    assert list(inspect.signature(names["v_ayse"]).parameters) == inputs["valuation"]["parameters"]
    [(_, target, steps)] = inputs["calls"]
    answer, asked, interval = bisect(names, Fraction(target), steps)
    true_cut = veri.IKI_KISILIK_PASTA["Ayşe"].kes(0, target)
    return {
        "midpoints": asked,
        "values": [Fraction(names["v_ayse"](float(x))) for x in asked],
        "interval": interval,
        "returns": answer,
        "true_cut": true_cut,
        "error": abs(answer - true_cut),
        "error_bound": interval[1] - answer,
        "stdout": stdout,
    }


def topic_listing_feedback(inputs):
    names, stdout = run("geri_besleme.py", inputs)
    days = geri_besleme(veri.ILK_KAYITLAR, veri.GUNLUK_OLAYLAR, veri.GUN_SAYISI)
    assert names["kayit"] == list(days[-1].kayitlar)
    assert names["gercek"] == inputs["true_daily"]
    return {
        "initial_share": kayit_paylari(veri.ILK_KAYITLAR)[0],
        "shares": [day.paylar[0] for day in days],
        "stdout": stdout,
    }


def topic_exercise_2(inputs):
    names, _ = run("kes_noktasi.py", inputs)
    target, tolerance = Fraction(inputs["target"]), Fraction(inputs["tolerance"])
    true_cut = veri.IKI_KISILIK_PASTA["Ayşe"].kes(0, target)
    answer, _, interval = bisect(names, target, inputs["steps"])

    def steps_until(error):
        return next(k for k in count(1) if k > 50 or error(*bisect(names, target, k)) < tolerance)

    return {
        "interval": interval,
        "returns": answer,
        "steps_guaranteed": steps_until(lambda x, _, interval: interval[1] - x),
        "steps_actual": steps_until(lambda x, *_: abs(x - true_cut)),
    }
