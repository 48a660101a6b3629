"""Pasta kesme protokollerinin grafikleri."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bolusum.kes_ve_sec import kesenin_garantisi
from bolusum.pasta import BUTUN, Zevk, Zevkler
from kodizi.kit.figure import Axis, Figure

YARIM = Fraction(1, 2)


def garanti_egrileri(zevkler: Zevkler) -> Figure:
    """Kesenin, kestiği yere göre en kötü durumda alacağı değer."""
    tepeler = {kisi: zevk.kes(0, YARIM) for kisi, zevk in zevkler.items()}
    cizim = Figure(
        "Kesim noktasına göre kesenin garantisi. Tepe noktaları: "
        + ", ".join(f"{kisi} için {nokta}" for kisi, nokta in tepeler.items()),
        x=Axis(0, 1, "Kesim noktası", ticks=sorted({*BUTUN, *tepeler.values()})),
        y=Axis(0, 0.6, "Garanti", ticks=[0, YARIM / 2, YARIM]),
        height=200,
    )
    for sira, (kisi, zevk) in enumerate(zevkler.items()):
        kirilmalar = {Fraction(i, len(zevk.dilimler)) for i in range(len(zevk.dilimler) + 1)}
        noktalar = sorted({*kirilmalar, tepeler[kisi]})
        cizim.line([(x, kesenin_garantisi(zevk, x)) for x in noktalar], style=sira)
        cizim.point(tepeler[kisi], kesenin_garantisi(zevk, tepeler[kisi]), kisi, style=sira)
    return cizim


def daralan_aralik(zevk: Zevk, soru_sayisi: int) -> Figure:
    """İkiye bölme aramasında her sorudan sonra kalan aralık."""
    gercek = zevk.kes(0, YARIM)
    cizim = Figure(
        f"Her soruda yarıya inen aralık, gerçek kesim noktası olan {gercek} çevresinde daralıyor.",
        x=Axis(0, 1, ticks=[0, YARIM, gercek, 1], grid=False),
        y=Axis(
            -soru_sayisi - 0.6,
            0.6,
            "Soru",
            {-i: str(i) for i in range(soru_sayisi + 1)},
            grid=False,
        ),
        height=210,
    )
    for soru in range(soru_sayisi + 1):
        genislik = Fraction(1, 2**soru)
        sol = gercek // genislik * genislik
        cizim.bar((sol, sol + genislik), (-soru - 0.3, -soru + 0.3), hatched=False)
    cizim.vline(gercek, style="ink", dashed=True)
    return cizim


def sorgu_grafigi(
    olcumler: Mapping[str, Mapping[int, int]], kisi_sayilari: Sequence[int]
) -> Figure:
    """Ölçülen sorgu sayıları."""
    n = max(kisi_sayilari)
    cizim = Figure(
        f"Kişi sayısına göre sorgu sayısı. {n} kişide "
        + ", ".join(f"{ad} {sayilar[n]}" for ad, sayilar in olcumler.items()),
        x=Axis(0, n, "Kişi sayısı n", ticks=range(0, n + 1, n // 4)),
        y=Axis(0, 1.1 * max(sayilar[n] for sayilar in olcumler.values()), "Sorgu"),
    )
    for sira, (ad, sayilar) in enumerate(olcumler.items()):
        cizim.line(sayilar.items(), style=sira, legend=ad)
        cizim.point(n, sayilar[n], style=sira)
        cizim.text(n, sayilar[n], sayilar[n], side="left", style=sira, shift=(0, -7))
    return cizim
