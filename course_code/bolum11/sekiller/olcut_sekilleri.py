"""Grup ölçütlerinin ve bireysel adaletin şekilleri."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from adalet.grup import Matrisler
from adalet.kalibrasyon import ortalama_puan
from adalet.puanlar import Gruplar
from bolum11.veri import BASAMAK_CIKTILARI, BENZER_KISILER, ESIK, LIPSCHITZ_SABITI
from kodizi.kit import format_value
from kodizi.kit.figure import Axis, Figure

SIRADAKI_KISI = 10
ORAN_ADLARI = {"secim_orani": "Seçim oranı"}


def basvuranlar(matrisler: Matrisler) -> Figure:
    """Her başvuran bir nokta; onay alanlar üstteki çerçevede."""
    anlatim = " ".join(
        f"{ad} grubunda {m.n} kişiden {m.TP + m.FN} kişi öder, {m.secilen} kişi onay alır."
        for ad, m in matrisler.items()
    )
    sekil = Figure(
        anlatim,
        x=Axis(0, 11 * len(matrisler) - 1, ticks=()),
        y=Axis(10, -1.2, ticks=()),
        height=170,
    )
    for sira, (ad, m) in enumerate(matrisler.items()):
        sol = 11 * sira
        sekil.text(sol + 5, -1, f"{ad} grubu")
        onayli = (0, m.secilen / SIRADAKI_KISI)
        sekil.bar((sol, sol + 10), onayli, style="mark", hatched=False, legend="onay alanlar")
        kisiler = [(m.TP, True), (m.FP, False), (m.FN, True), (m.TN, False)]
        for yer, oder in enumerate(oder for sayi, oder in kisiler for _ in range(int(sayi))):
            satir, sutun = divmod(yer, SIRADAKI_KISI)
            x, y = sol + sutun + 0.5, satir + 0.5
            sekil.point(x, y, style="ink", hollow=not oder, legend="öder" if oder else "ödemez")
    return sekil


def oran_cubuklari(matrisler: Matrisler, adlar: list[str], gorunen: Collection[str]) -> Figure:
    """Her oran ve grup için yatay bir çubuk; `gorunen` dışındakilerin yeri boş kalır."""
    satirlar = [(ad, sira, grup) for ad in adlar for sira, grup in enumerate(matrisler)]
    etiketler = [grup if len(adlar) == 1 else f"{ad} {grup}" for ad, _, grup in satirlar]
    anlatim = [
        f"{ORAN_ADLARI.get(ad, ad)}, {grup}: {format_value(matrisler[grup].olc(ad), '.3f')}"
        for ad, _, grup in satirlar
        if ad in gorunen
    ]
    sekil = Figure(
        "; ".join(anlatim) or "Oranların çizileceği boş eksen.",
        x=Axis(0, 1, ORAN_ADLARI.get(adlar[0], "")),
        y=Axis(len(satirlar) - 0.4, -0.6, ticks=dict(enumerate(etiketler)), grid=False),
        height=52 + 20 * len(satirlar),
    )
    for yer, (ad, sira, grup) in enumerate(satirlar):
        oran = matrisler[grup].olc(ad)
        if ad in gorunen and oran is not None:
            sekil.bar((0, oran), (yer - 0.36, yer + 0.36), style=sira)
            sekil.text(oran, yer, format_value(round(oran, 3), "g"), side="right", style=sira)
    return sekil


def ortalama_puanlar(gruplar: Gruplar) -> Figure:
    """Ödeyenlerin ve ödemeyenlerin ortalama puanları, grup grup."""
    ortalamalar = {ad: ortalama_puan(dilimler) for ad, dilimler in gruplar.items()}
    anlatim = " ".join(
        f"{ad} grubunda ortalama puan ödeyenlerde {format_value(o.pozitif, '.3f')}, "
        f"ödemeyenlerde {format_value(o.negatif, '.3f')}."
        for ad, o in ortalamalar.items()
    )
    sekil = Figure(
        anlatim,
        x=Axis(0, 1, "Ortalama puan"),
        y=Axis(1.6, -0.6, ticks={0: "Öder", 1: "Ödemez"}),
        height=160,
    )
    for sira, (ad, ortalama) in enumerate(ortalamalar.items()):
        for satir, puan in enumerate(ortalama):
            if puan is not None:
                etiket = f"{ad}: {format_value(round(puan, 3), 'g')}"
                sekil.point(puan, satir, etiket, side="below" if sira else "above", style=sira)
    return sekil


def basamak_modeli(x: Fraction) -> Fraction:
    """Eşikte bir değerden ötekine sıçrar.

    >>> print(basamak_modeli(Fraction("0.49")), basamak_modeli(Fraction("0.5")))
    1/5 4/5
    """
    alt, ust = BASAMAK_CIKTILARI
    return ust if x >= ESIK else alt


def egimli_model(x: Fraction) -> Fraction:
    """Aynı iki değer arasında, izin verilen en dik eğimle yükselir.

    >>> print(egimli_model(Fraction("0.55")), egimli_model(Fraction(1)))
    3/5 4/5
    """
    alt, ust = BASAMAK_CIKTILARI
    return min(ust, max(alt, (alt + ust) / 2 + LIPSCHITZ_SABITI * (x - ESIK)))


def lipschitz_sekli(kisiler: Mapping[str, Fraction] = BENZER_KISILER) -> Figure:
    """İki model ve eşiğin iki yanındaki iki kişi."""
    sol, sag = ESIK - Fraction(1, 4), ESIK + Fraction(1, 4)
    alt, ust = BASAMAK_CIKTILARI
    sekil = Figure(
        "Basamak modeli eşikte sıçradığı için eşiğin iki yanındaki kişilere çok farklı onay "
        "olasılıkları verir. Eğimli modelde bu iki olasılık birbirine yakındır.",
        x=Axis(sol, sag, "Başvuranın özelliği x"),
        y=Axis(0, 1, "Onay olasılığı f(x)"),
    )
    sekil.line([(sol, alt), (ESIK, alt), (ESIK, ust), (sag, ust)], style="bad", legend="basamak")
    xler = [sol + Fraction(adim, 100) for adim in range(51)]
    sekil.line([(x, egimli_model(x)) for x in xler], style="good", legend="eğimli")
    for ad, x in kisiler.items():
        sekil.line([(x, basamak_modeli(x)), (x, egimli_model(x))], style="muted")
        sekil.point(x, egimli_model(x), style="good")
        sekil.point(x, basamak_modeli(x), style="bad")
        sekil.text(x, basamak_modeli(x), ad, side="above" if x >= ESIK else "below")
    return sekil
