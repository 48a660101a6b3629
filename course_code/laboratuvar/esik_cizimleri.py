"""Eşik laboratuvarının çizimleri."""

from fractions import Fraction

from adalet.matris import Matris
from adalet.puanlar import Dilim, Gruplar, Kural
from adalet.roc import roc_noktalari
from adalet.sayilar import Kesin
from kodizi.kit import format_value
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import Html, tag


def yuzde(oran: Fraction | None) -> str:
    return "tanımsız" if oran is None else format_value(oran, ".1%")


def puan_dagilimi(
    gruplar: Gruplar, grup: str, esik: Kesin, kural: Kural, aralik: tuple[Kesin, Kesin]
) -> Html:
    """Eşik sürgüsüyle hizalı çubuklar; seçilme şansı düşük olanlar soluktur."""
    en_az, en_cok = aralik
    en_kalabalik = max(dilim.n for dilimler in gruplar.values() for dilim in dilimler)

    def yer(puan: Kesin) -> str:
        return f"left:{100 * (puan - en_az) // (en_cok - en_az)}%"

    def cubuk(dilim: Dilim) -> Html:
        boy, pozitif = 100 * dilim.n // en_kalabalik, 100 * dilim.pozitif // dilim.n
        sans = float(kural[dilim.puan])
        return tag.i(style=f"{yer(dilim.puan)};height:{boy}%;--pozitif:{pozitif}%;--sans:{sans}")

    sayilar = [f"{format_value(d.puan, 'g')} puan alan {d.n} kişi" for d in gruplar[grup]]
    return tag.div(
        map(cubuk, gruplar[grup]),
        tag.b(style=yer(esik)),
        class_="lab-dagilim",
        role="img",
        aria_label=f"{grup} grubunda {'; '.join(sayilar)} var.",
    )


def roc_cizimi(gruplar: Gruplar, matrisler: dict[str, Matris]) -> Figure:
    yerler = [f"{g}: FPR {yuzde(m.FPR)}, TPR {yuzde(m.TPR)}" for g, m in matrisler.items()]
    grafik = Figure(
        f"Grupların ROC eğrileri ve seçilen noktalar. {'; '.join(yerler)}.",
        x=Axis(label="FPR"),
        y=Axis(label="TPR"),
        height=240,
    )
    grafik.line([(0, 0), (1, 1)], style="muted")
    for sira, dilimler in enumerate(gruplar.values()):
        grafik.line([(nokta.FPR, nokta.TPR) for nokta in roc_noktalari(dilimler)], style=sira)
    for sira, (grup, m) in enumerate(matrisler.items()):
        FPR, TPR = Fraction(m.FP, m.FP + m.TN), Fraction(m.TP, m.TP + m.FN)
        grafik.point(FPR, TPR, style=sira, shape="ring")
        grafik.point(FPR, TPR, style=sira, legend=grup)
    return grafik
