"""Stratejik sınıflandırma laboratuvarı: eşik ve bütçeler değişince kim geçiyor?"""

from fractions import Fraction

from adalet.sayilar import Kesin
from adalet.stratejik import sonuclar, tepkiler
from bolum11.sekiller.etik_sekilleri import puan_dogrulari
from bolum11.veri import BUTCELER, NITELIK_SINIRI, STRATEJIK_ESIKLER, STRATEJIK_PUANLAR
from kodizi.kit import format_value
from kodizi.kit.app import Slider, with_sliders
from kodizi.kit.controls import columns, status
from kodizi.kit.html import tag
from kodizi.kit.table import table

ADIM = Fraction("0.01")
EN_COK_BUTCE = Fraction("0.3")


def ciz(esik: Kesin, A: Kesin, B: Kesin) -> object:
    butceler = {"A": A, "B": B}
    adaylar = tepkiler(STRATEJIK_PUANLAR, butceler, esik, NITELIK_SINIRI)
    matrisler = sonuclar(adaylar)
    oynayanlar = [sum(aday.oynadi for aday in adaylar if aday.grup == grup) for grup in matrisler]
    satirlar: list[list[object]] = [
        ["Geçen nitelikli", *(m.TP for m in matrisler.values())],
        ["Geçen niteliksiz", *(m.FP for m in matrisler.values())],
        ["Elenen nitelikli", *(m.FN for m in matrisler.values())],
        ["Puanını yükselten", *oynayanlar],
    ]
    gerekenler = [
        f"{grup} grubunda {format_value(max(esik - butce, 0), '.2f')}"
        for grup, butce in butceler.items()
    ]
    yanlis = sum(m.FP + m.FN for m in matrisler.values())
    yorum = status(
        tag.b(f"Yanlış karar: {yanlis} / {len(adaylar)}. "),
        f"Geçmeye yeten gerçek puan {', '.join(gerekenler)}.",
        " Puanlar iki grupta aynı; farkı yalnız bütçe yaratıyor." if A != B else "",
        class_="lab-not",
    )
    sayimlar = tag.div(table(satirlar, columns=["", *matrisler]), data_part="counts")
    return columns(
        puan_dogrulari(adaylar, esik, butceler), tag.div(sayimlar, yorum, class_="lab-yigin")
    )


app = with_sliders(
    ciz,
    styles=["laboratuvar.css"],
    esik=Slider("Eşik", Fraction("0.4"), 1, STRATEJIK_ESIKLER[0], ADIM, ".2f"),
    A=Slider("A'nın bütçesi", 0, EN_COK_BUTCE, BUTCELER["A"], ADIM, ".2f"),
    B=Slider("B'nin bütçesi", 0, EN_COK_BUTCE, BUTCELER["B"], ADIM, ".2f"),
)
