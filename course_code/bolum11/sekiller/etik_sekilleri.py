"""Stratejik sınıflandırmanın çizimi ve denetim raporunun tablosu."""

from collections.abc import Mapping, Sequence

from adalet.denetim import ADLAR, Rapor
from adalet.sayilar import Kesin
from adalet.stratejik import Aday, sonuclar
from kodizi.kit import format_value
from kodizi.kit.figure import Axis, Figure
from kodizi.kit.html import Html
from kodizi.kit.table import Cell, table

SATIRLAR = {"A": 1.5, "B": 0.5}


def puan_dogrulari(
    adaylar: Sequence[Aday], esik: Kesin, butceler: Mapping[str, Kesin], *, elenenler: bool = True
) -> Figure:
    """Boyalı şerit, bütçeyle eşiğe yetişilebilen puanlardır."""
    ozet = [
        f"{grup} grubunda {m.TP} nitelikli ve {m.FP} niteliksiz kişi geçiyor."
        for grup, m in sonuclar(adaylar).items()
    ]
    cizim = Figure(
        f"İki grubun puanları; eşik {format_value(esik, 'g')}. {' '.join(ozet)}",
        x=Axis(0.1, 1, "Gerçek puan", grid=False),
        y=Axis(0, 2.4, ticks={y: grup for grup, y in SATIRLAR.items()}),
        height=170,
    )
    for sira, (grup, y) in enumerate(SATIRLAR.items()):
        cizim.bar((esik - butceler[grup], esik), (y - 0.35, y + 0.35), style=sira, hatched=False)
    cizim.line([(esik, 0), (esik, 2.1)], style="ink")
    cizim.text(esik, 2.3, "eşik")
    for aday in adaylar:
        yer = (aday.puan, SATIRLAR[aday.grup])
        if elenenler and aday.nitelikli and not aday.gecti:
            cizim.point(*yer, style="bad", legend="Nitelikli ama elendi")
        else:
            ad = "Nitelikli" if aday.nitelikli else "Niteliksiz"
            cizim.point(*yer, style="ink", hollow=not aday.nitelikli, legend=ad)
        if aday.oynadi:
            cizim.point(*yer, style="mark", shape="ring", legend="Puanını yükseltti")
    return cizim


def rapor_tablosu(rapor: Rapor) -> Html:
    """Her oran için grupların değerleri ve aralarındaki fark."""

    def fark(ad: str) -> Cell:
        return Cell(rapor.farklar[ad], mark="focus" if rapor.farklar[ad] else None)

    satirlar: list[list[object]] = [
        [ADLAR[ad], *(matris.olc(ad) for matris in rapor.matrisler.values()), fark(ad)]
        for ad in ("taban_orani", "secim_orani", "TPR", "FPR", "PPV")
    ]
    for puan in next(iter(rapor.gerceklesme.values())):
        oranlar = [gerceklesen[puan] for gerceklesen in rapor.gerceklesme.values()]
        baslik = f"{format_value(puan, 'g')} puanda ödeme"
        satirlar.append([baslik, *oranlar, max(oranlar) - min(oranlar)])
    return table(satirlar, columns=["", *rapor.matrisler, "Fark"], spec=".2f")
