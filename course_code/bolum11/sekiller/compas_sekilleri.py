"""COMPAS sayımlarının şekilleri."""

from adalet.grup import Matrisler
from adalet.kalibrasyon import gerceklesme_oranlari
from adalet.puanlar import Gruplar
from kodizi.kit import format_value
from kodizi.kit.bars import bar_chart
from kodizi.kit.figure import Axis, Figure


def hata_oranlari(matrisler: Matrisler) -> Figure:
    """İki hata türü, grup grup."""
    anlatim = " ".join(
        f"{ad} sanıklarda FPR {format_value(m.FPR, '.2%')}, FNR {format_value(m.FNR, '.2%')}."
        for ad, m in matrisler.items()
    )
    return bar_chart(
        anlatim,
        ["FPR: yanlış alarm", "FNR: gözden kaçan"],
        {ad: [m.FPR, m.FNR] for ad, m in matrisler.items()},
        y=Axis(0, 0.6, spec=".0%"),
        spec=".2%",
        caption="Veri: Angwin, Larson, Mattu ve Kirchner, ProPublica, 2016.",
    )


def dilim_oranlari(gruplar: Gruplar) -> Figure:
    """Her risk diliminde yeniden suç kaydı oluşanların oranı."""
    sekil = Figure(
        "Yeniden suç kaydı oranı iki grupta da risk dilimiyle birlikte yükselir. "
        "İki eğri birbirine yakındır ama çakışmaz.",
        x=Axis(0.5, 10.5, "Risk dilimi", ticks=range(1, 11), grid=False),
        y=Axis(0, 1, "Yeniden suç kaydı oranı", spec=".0%"),
    )
    for sira, (ad, dilimler) in enumerate(gruplar.items()):
        oranlar = gerceklesme_oranlari(dilimler)
        sekil.line(oranlar.items(), style=sira)
        for puan, oran in oranlar.items():
            sekil.point(puan, oran, style=sira, legend=ad)
    return sekil
