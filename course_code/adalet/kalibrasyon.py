"""Kararlara değil puanlara bakan ölçütler: kalibrasyon ve sınıf dengesi."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from adalet.grup import aciklik, esit_mi
from adalet.puanlar import Dilim, Gruplar
from adalet.sayilar import Kesin, Sayi, birim_aralikta, oran


class OrtalamaPuan(NamedTuple):
    """Gerçekte pozitif ve gerçekte negatif olanların ortalama puanları."""

    pozitif: Fraction | None
    negatif: Fraction | None


def gerceklesme_oranlari(dilimler: Sequence[Dilim]) -> dict[Kesin, Fraction]:
    """Her puanı alanların ne kadarı gerçekte pozitif? Kimsenin almadığı puanlar atlanır.

    >>> gerceklesme_oranlari([Dilim(8, 16, 4), Dilim(2, 16, 64)])
    {8: Fraction(4, 5), 2: Fraction(1, 5)}
    """
    pozitif: dict[Kesin, Kesin] = {}
    toplam: dict[Kesin, Kesin] = {}
    for dilim in dilimler:
        pozitif[dilim.puan] = pozitif.get(dilim.puan, 0) + dilim.pozitif
        toplam[dilim.puan] = toplam.get(dilim.puan, 0) + dilim.n
    return {puan: Fraction(pozitif[puan], n) for puan, n in toplam.items() if n}


def kalibrasyon_farki(gruplar: Gruplar) -> Fraction | None:
    """Aynı puanın gerçekleşme oranında gruplar arasındaki en büyük fark.

    Yalnız birden çok grupta görülen puanlar karşılaştırılır; böyle puan yoksa None döner.

    >>> kalibrasyon_farki({"A": [Dilim(8, 4, 1)], "B": [Dilim(8, 3, 2)]})
    Fraction(1, 5)
    """
    oranlar: dict[Kesin, list[Fraction]] = {}
    for dilimler in gruplar.values():
        for puan, gerceklesen in gerceklesme_oranlari(dilimler).items():
            oranlar.setdefault(puan, []).append(gerceklesen)
    farklar = [max(liste) - min(liste) for liste in oranlar.values() if len(liste) > 1]
    return max(farklar, default=None)


def kalibrasyon(gruplar: Gruplar, tolerans: Sayi = 0) -> bool | None:
    """Aynı puan her grupta aynı anlama mı geliyor? Puanın olasılık olması gerekmez.

    >>> kalibrasyon({"A": [Dilim(8, 40, 10)], "B": [Dilim(8, 16, 4)]})
    True
    """
    return esit_mi([kalibrasyon_farki(gruplar)], tolerans)


def iyi_kalibre_mi(dilimler: Sequence[Dilim], tolerans: Sayi = 0) -> bool | None:
    """Daha güçlü koşul: s puanını alanların tam s kadarı mı pozitif?

    >>> iyi_kalibre_mi([Dilim(Fraction(4, 5), 16, 4)])
    True
    """
    sapmalar = [
        abs(gerceklesen - birim_aralikta(puan, "Olasılık olarak okunan puan"))
        for puan, gerceklesen in gerceklesme_oranlari(dilimler).items()
    ]
    return esit_mi([max(sapmalar, default=None)], tolerans)


def ortalama_puan(dilimler: Sequence[Dilim]) -> OrtalamaPuan:
    """İki sınıfın ortalama puanı.

    >>> print(*ortalama_puan([Dilim(8, 1, 0), Dilim(2, 1, 3)]))
    5 2
    """
    return OrtalamaPuan(
        oran(sum(d.puan * d.pozitif for d in dilimler), sum(d.pozitif for d in dilimler)),
        oran(sum(d.puan * d.negatif for d in dilimler), sum(d.negatif for d in dilimler)),
    )


def sinif_dengesi(gruplar: Gruplar, tolerans: Sayi = 0) -> bool | None:
    """Pozitiflerin de negatiflerin de ortalama puanı her grupta aynı mı?

    >>> sinif_dengesi({"A": [Dilim(8, 1, 0), Dilim(2, 1, 3)], "B": [Dilim(8, 1, 1)]})
    False
    """
    ortalamalar = [ortalama_puan(dilimler) for dilimler in gruplar.values()]
    pozitif_farki = aciklik(ortalama.pozitif for ortalama in ortalamalar)
    negatif_farki = aciklik(ortalama.negatif for ortalama in ortalamalar)
    return esit_mi([pozitif_farki, negatif_farki], tolerans)
