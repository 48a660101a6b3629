"""Grup adaleti ölçütleri.

Her ölçüt True, False ya da None döndürür. None, gereken oran bir grupta tanımsız olduğu için
karar verilemediğini söyler. `tolerans`, eşit sayılacak en büyük farktır.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from adalet.matris import Matris
from adalet.sayilar import Sayi, birim_aralikta, miktar, oran

Matrisler = Mapping[str, Matris]


def aciklik(oranlar: Iterable[Fraction | None]) -> Fraction | None:
    """En büyük oranla en küçüğü arasındaki fark; oranlardan biri tanımsızsa None.

    >>> aciklik([Fraction(1, 2), Fraction(1, 5), Fraction(1, 4)])
    Fraction(3, 10)
    """
    hepsi = list(oranlar)
    if not hepsi:
        raise ValueError("Karşılaştırma için en az bir grup gerekir.")
    tanimlilar = [deger for deger in hepsi if deger is not None]
    if len(tanimlilar) < len(hepsi):
        return None
    return max(tanimlilar) - min(tanimlilar)


def fark(matrisler: Matrisler, ad: str) -> Fraction | None:
    """Adı verilen oranda gruplar arasındaki en büyük fark.

    >>> fark({"A": Matris(40, 10, 10, 40), "B": Matris(16, 4, 16, 64)}, "FPR")
    Fraction(12, 85)
    """
    return aciklik(matris.olc(ad) for matris in matrisler.values())


def esit_mi(farklar: Iterable[Fraction | None], tolerans: Sayi = 0) -> bool | None:
    """Bütün farklar tolerans içinde mi? Tek bir ihlal, öbür farklar tanımsız olsa da yeter.

    >>> esit_mi([Fraction(0)]), esit_mi([Fraction(0), None]), esit_mi([Fraction(1, 2), None])
    (True, None, False)
    """
    sinir = miktar(tolerans, "Tolerans")
    hepsi = list(farklar)
    if any(deger is not None and deger > sinir for deger in hepsi):
        return False
    return None if None in hepsi else True


def etki_orani(matrisler: Matrisler) -> Fraction | None:
    """En düşük seçim oranının en yükseğine bölümü.

    >>> etki_orani({"A": Matris(40, 10, 10, 40), "B": Matris(16, 4, 16, 64)})
    Fraction(2, 5)
    """
    if fark(matrisler, "secim_orani") is None:
        return None
    oranlar = [Fraction(matris.secilen, matris.n) for matris in matrisler.values()]
    return oran(min(oranlar), max(oranlar))


def beste_dort_kurali(matrisler: Matrisler, alt_sinir: Sayi = "4/5") -> bool | None:
    """Her grubun seçim oranı, en çok seçilen grubunkinin en az beşte dördü mü?

    >>> beste_dort_kurali({"A": Matris(5, 0, 0, 5), "B": Matris(4, 0, 0, 6)})
    True
    """
    sinir = birim_aralikta(alt_sinir, "Alt sınır")
    bolum = etki_orani(matrisler)
    return None if bolum is None else bolum >= sinir


def demografik_esitlik(matrisler: Matrisler, tolerans: Sayi = 0) -> bool | None:
    """Gruplar aynı oranda mı seçiliyor?

    >>> demografik_esitlik({"A": Matris(40, 10, 10, 40), "C": Matris(30, 20, 10, 40)})
    True
    """
    return esit_mi([fark(matrisler, "secim_orani")], tolerans)


def firsat_esitligi(matrisler: Matrisler, tolerans: Sayi = 0) -> bool | None:
    """Gerçekte pozitif olanların seçilme şansı (TPR) her grupta aynı mı?

    >>> firsat_esitligi({"A": Matris(40, 10, 10, 40), "B": Matris(16, 4, 16, 64)})
    False
    """
    return esit_mi([fark(matrisler, "TPR")], tolerans)


def esitlenmis_olasiliklar(matrisler: Matrisler, tolerans: Sayi = 0) -> bool | None:
    """Hem TPR hem FPR her grupta aynı mı?

    >>> esitlenmis_olasiliklar({"A": Matris(25, 0, 25, 50), "B": Matris(16, 0, 16, 68)})
    True
    """
    return esit_mi([fark(matrisler, "TPR"), fark(matrisler, "FPR")], tolerans)


def tahmin_esitligi(matrisler: Matrisler, tolerans: Sayi = 0) -> bool | None:
    """Pozitif bir karar her grupta aynı ölçüde mi isabetli (PPV)?

    >>> tahmin_esitligi({"A": Matris(40, 10, 10, 40), "B": Matris(16, 4, 16, 64)})
    True
    """
    return esit_mi([fark(matrisler, "PPV")], tolerans)
