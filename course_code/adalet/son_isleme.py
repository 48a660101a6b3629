"""Son işleme: gruba özgü, rastgeleleştirilmiş eşikler (Hardt, Price ve Srebro, 2016)."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from adalet.matris import Matris, birlestir
from adalet.puanlar import Gruplar, Kural, uygula
from adalet.roc import EKSENLER, Nokta, kesit, ulasilabilir_bolge, ulastiran_kural
from adalet.sayilar import Sayi


class Cozum(NamedTuple):
    """Her grubun kuralı, beklenen matrisi ve bütün gruplar üzerindeki doğruluk."""

    kurallar: dict[str, Kural]
    matrisler: dict[str, Matris]
    dogruluk: Fraction


def _bolgeler(gruplar: Gruplar) -> dict[str, list[Nokta]]:
    if not gruplar:
        raise ValueError("En az bir grup gerekir.")
    return {grup: ulasilabilir_bolge(dilimler) for grup, dilimler in gruplar.items()}


def _cozum(gruplar: Gruplar, kurallar: dict[str, Kural]) -> Cozum:
    matrisler = {grup: uygula(gruplar[grup], kural) for grup, kural in kurallar.items()}
    toplam = birlestir(matrisler.values())
    return Cozum(kurallar, matrisler, Fraction(toplam.TP + toplam.TN, toplam.n))


def orani_esitle(gruplar: Gruplar, ad: str, hedef: Sayi | None = None) -> Cozum:
    """Bir oranı eşitler: fırsat eşitliği için "TPR", demografik eşitlik için "secim_orani".

    Hedef verilmezse doğruluğu en yüksek ortak değer seçilir; eşitlikte küçük olan kazanır.

    >>> from bolum11.veri import IKI_GRUP
    >>> print(orani_esitle(IKI_GRUP, "TPR", "4/5").dogruluk, orani_esitle(IKI_GRUP, "TPR").dogruluk)
    82/125 119/160
    """
    if ad not in EKSENLER:
        raise ValueError(f"Eşitlenecek oran şunlardan biri olmalı: {', '.join(EKSENLER)}.")
    bolgeler = _bolgeler(gruplar)

    def hedefte(deger: Sayi) -> Cozum:
        kurallar = {grup: kesit(bolge, ad, deger)[1].kural for grup, bolge in bolgeler.items()}
        return _cozum(gruplar, kurallar)

    if hedef is not None:
        return hedefte(hedef)
    # Doğruluk iki köşe arasında doğrusal değişir; en iyi değer bir köşededir.
    koseler = {getattr(kose, ad) for bolge in bolgeler.values() for kose in bolge}
    return max(map(hedefte, sorted(koseler)), key=lambda cozum: cozum.dogruluk)


def _ortak_ust_sinir(bolgeler: Sequence[Sequence[Nokta]]) -> list[tuple[Fraction, Fraction]]:
    """Bütün grupların ulaşabildiği en yüksek TPR'nin kırılabileceği (FPR, TPR) noktaları."""

    def tavanlar(FPR: Fraction) -> list[Fraction]:
        return [kesit(bolge, "FPR", FPR)[1].TPR for bolge in bolgeler]

    koseler = sorted({kose.FPR for bolge in bolgeler for kose in bolge})
    kirilmalar = set(koseler)
    for sol, sag in pairwise(koseler):
        for a, b in combinations(zip(tavanlar(sol), tavanlar(sag), strict=True), 2):
            soldaki_fark, sagdaki_fark = a[0] - b[0], a[1] - b[1]
            if soldaki_fark * sagdaki_fark < 0:  # iki grubun sınırı arada kesişiyor
                kirilmalar.add(sol + (sag - sol) * soldaki_fark / (soldaki_fark - sagdaki_fark))
    return [(FPR, min(tavanlar(FPR))) for FPR in sorted(kirilmalar)]


def ortak_sinir(gruplar: Gruplar) -> list[tuple[Fraction, Fraction]]:
    """Grupların ortak bölgesinin üst sınırı: soldan sağa (FPR, TPR) noktaları.

    >>> from bolum11.veri import IKI_GRUP
    >>> print(*ortak_sinir(IKI_GRUP)[2])
    5/37 20/37
    """
    return _ortak_ust_sinir(list(_bolgeler(gruplar).values()))


def olasiliklari_esitle(gruplar: Gruplar) -> Cozum:
    """TPR'yi ve FPR'yi birlikte eşitleyen en doğru kurallar; eşitlikte küçük FPR kazanır.

    >>> from bolum11.veri import IKI_GRUP
    >>> print(olasiliklari_esitle(IKI_GRUP).dogruluk)
    677/925
    """
    bolgeler = _bolgeler(gruplar)
    cozumler = []
    for FPR, TPR in _ortak_ust_sinir(list(bolgeler.values())):
        kurallar = {}
        for grup, bolge in bolgeler.items():
            kural = ulastiran_kural(bolge, FPR, TPR)
            assert kural is not None  # köşegenle ortak sınırın arası her bölgenin içindedir
            kurallar[grup] = kural
        cozumler.append(_cozum(gruplar, kurallar))
    return max(cozumler, key=lambda cozum: cozum.dogruluk)
