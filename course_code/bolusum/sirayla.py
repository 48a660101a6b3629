"""Sırayla seçim: herkes sırası gelince kalanların en sevdiğini alır. Sonuç hep EF1'dir."""

from collections.abc import Sequence
from typing import NamedTuple

from bolusum.mallar import Degerler, mal_listesi


class Secim(NamedTuple):
    """Bir seçim ve hemen ardından herkesin elindekiler."""

    kisi: str
    mal: str
    paylasim: dict[str, tuple[str, ...]]


def secimler(
    degerler: Degerler, sira: Sequence[str] | None = None, oncelik: Sequence[str] | None = None
) -> list[Secim]:
    """Seçimleri tek tek döndürür.

    Eşit değerli mallardan `oncelik` listesinde (verilmezse mal listesinde) önce gelen alınır.

    >>> from bolum11.veri import MALLAR
    >>> [secim.mal for secim in secimler(MALLAR, sira=["Ayşe", "Ali"])]
    ['m1', 'm2', 'm3', 'm4']
    """
    mallar = mal_listesi(degerler)
    kisiler = list(degerler if sira is None else sira)
    kalan = list(mallar if oncelik is None else oncelik)
    if sorted(kisiler) != sorted(degerler):
        raise ValueError(f"Sırada herkes tam bir kez yer almalı: {', '.join(degerler)}.")
    if sorted(kalan) != sorted(mallar):
        raise ValueError(f"Öncelik listesinde her mal tam bir kez yer almalı: {', '.join(mallar)}.")

    paylasim: dict[str, tuple[str, ...]] = dict.fromkeys(degerler, ())
    adimlar = []
    for tur in range(len(mallar)):
        kisi = kisiler[tur % len(kisiler)]
        mal = max(kalan, key=degerler[kisi].__getitem__)
        kalan.remove(mal)
        paylasim = {**paylasim, kisi: (*paylasim[kisi], mal)}
        adimlar.append(Secim(kisi, mal, paylasim))
    return adimlar


def sirayla_secim(
    degerler: Degerler, sira: Sequence[str] | None = None, oncelik: Sequence[str] | None = None
) -> dict[str, tuple[str, ...]]:
    """Bütün seçimler bittiğindeki paylaşım.

    >>> from bolum11.veri import MALLAR
    >>> sirayla_secim(MALLAR)
    {'Ali': ('m1', 'm3'), 'Ayşe': ('m2', 'm4')}
    """
    adimlar = secimler(degerler, sira, oncelik)
    return adimlar[-1].paylasim if adimlar else dict.fromkeys(degerler, ())
