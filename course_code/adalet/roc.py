"""Eşikleri rastgele karıştırarak ulaşılabilen (FPR, TPR) noktaları."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from adalet.puanlar import Dilim, Kural, esik_kurali, uygula
from adalet.sayilar import Sayi, birim_aralikta

EKSENLER = ("FPR", "TPR", "secim_orani")


class Nokta(NamedTuple):
    """ROC düzleminde bir nokta ve oraya götüren kural."""

    FPR: Fraction
    TPR: Fraction
    secim_orani: Fraction
    kural: Kural


def roc_noktalari(dilimler: Sequence[Dilim]) -> list[Nokta]:
    """Kimseyi seçmeyen eşikten herkesi seçene kadar her eşiğin noktası.

    >>> [f"{n.FPR} {n.TPR}" for n in roc_noktalari([Dilim(8, 4, 1), Dilim(2, 1, 4)])]
    ['0 0', '1/5 4/5', '1 1']
    """
    if not any(d.pozitif for d in dilimler) or not any(d.negatif for d in dilimler):
        raise ValueError("ROC eğrisi için grupta hem pozitif hem negatif kişiler olmalı.")
    puanlar = sorted({dilim.puan for dilim in dilimler if dilim.n}, reverse=True)
    noktalar = []
    for esik in [puanlar[0] + 1, *puanlar]:
        kural = esik_kurali(dilimler, esik)
        m = uygula(dilimler, kural)
        FPR, TPR = Fraction(m.FP, m.FP + m.TN), Fraction(m.TP, m.TP + m.FN)
        noktalar.append(Nokta(FPR, TPR, Fraction(m.secilen, m.n), kural))
    return noktalar


def _zarf(noktalar: Sequence[Nokta]) -> list[Nokta]:
    """Sıralı noktalardan, hep sağa dönerek ilerleyen yolu bırakır."""
    yol: list[Nokta] = []
    for c in noktalar:
        while len(yol) >= 2:
            a, b = yol[-2:]
            if (b.FPR - a.FPR) * (c.TPR - a.TPR) < (b.TPR - a.TPR) * (c.FPR - a.FPR):
                break
            yol.pop()
        yol.append(c)
    return yol


def ulasilabilir_bolge(dilimler: Sequence[Dilim]) -> list[Nokta]:
    """ROC noktalarının dışbükey zarfı: (0, 0)'dan başlayarak saat yönünde köşeler.

    >>> egri = [Dilim(3, 2, 0), Dilim(2, 0, 1), Dilim(1, 2, 1)]
    >>> [f"{n.FPR} {n.TPR}" for n in ulasilabilir_bolge(egri)]
    ['0 0', '0 1/2', '1 1']
    """
    noktalar = roc_noktalari(dilimler)
    return _zarf(noktalar)[:-1] + _zarf(noktalar[::-1])[:-1]


def _karistir(a: Nokta, b: Nokta, eksen: str, hedef: Fraction) -> Nokta:
    """a ile b'nin kuralları arasında, eksendeki değeri hedefe getiren kurayı çeker."""
    bas, son = getattr(a, eksen), getattr(b, eksen)
    if bas == son:
        return a
    t: Fraction = (hedef - bas) / (son - bas)
    return Nokta(
        a.FPR + t * (b.FPR - a.FPR),
        a.TPR + t * (b.TPR - a.TPR),
        a.secim_orani + t * (b.secim_orani - a.secim_orani),
        {puan: sans + t * (b.kural[puan] - sans) for puan, sans in a.kural.items()},
    )


def kesit(bolge: Sequence[Nokta], eksen: str, deger: Sayi) -> tuple[Nokta, Nokta]:
    """Bölgede bir oran sabit tutulunca ulaşılabilen en kötü ve en iyi nokta.

    >>> bolge = ulasilabilir_bolge([Dilim(8, 16, 4), Dilim(2, 16, 64)])
    >>> print(*[nokta.TPR for nokta in kesit(bolge, "FPR", "1/5")])
    1/5 23/40
    """
    if eksen not in EKSENLER:
        raise ValueError(f"Sabit tutulacak oran şunlardan biri olmalı: {', '.join(EKSENLER)}.")
    hedef = birim_aralikta(deger, eksen)
    kesisimler = []
    for a, b in zip(bolge, [*bolge[1:], bolge[0]], strict=True):
        alt, ust = sorted([getattr(a, eksen), getattr(b, eksen)])
        if alt <= hedef <= ust:
            kesisimler.append(_karistir(a, b, eksen, hedef))
    kesisimler.sort(key=lambda nokta: nokta.TPR - nokta.FPR)
    return kesisimler[0], kesisimler[-1]


def ulastiran_kural(bolge: Sequence[Nokta], FPR: Sayi, TPR: Sayi) -> Kural | None:
    """Bu noktayı veren bir kural; nokta bölgenin dışındaysa None.

    >>> bolge = ulasilabilir_bolge([Dilim(8, 16, 4), Dilim(2, 16, 64)])
    >>> ulastiran_kural(bolge, FPR="53/85", TPR="4/5")
    {8: Fraction(1, 1), 2: Fraction(3, 5)}
    >>> print(ulastiran_kural(bolge, FPR="1/5", TPR="4/5"))
    None
    """
    alt, ust = kesit(bolge, "FPR", FPR)
    hedef = birim_aralikta(TPR, "TPR")
    if not alt.TPR <= hedef <= ust.TPR:
        return None
    return _karistir(alt, ust, "TPR", hedef).kural
