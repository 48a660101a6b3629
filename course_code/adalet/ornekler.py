"""Bir modelin öğrendiği veri."""

from collections.abc import Sequence
from typing import NamedTuple

from adalet.puanlar import Gruplar
from adalet.sayilar import Kesin, miktar


class Ornek(NamedTuple):
    """Eğitim verisinin bir satırı. Ağırlık, satırın kaç kişi yerine sayıldığını söyler."""

    grup: str
    ozellikler: tuple[Kesin, ...]
    gercek: int
    agirlik: Kesin = 1


def dogrula(ornekler: Sequence[Ornek]) -> None:
    """Veri eğitime uygun değilse nedenini söyleyen bir hata verir.

    >>> dogrula([Ornek("A", (3,), gercek=2)])
    Traceback (most recent call last):
    ValueError: 1. örnekte gerçek sonuç 0 ya da 1 olmalı.
    """
    for sira, ornek in enumerate(ornekler, start=1):
        if ornek.gercek not in (0, 1):
            raise ValueError(f"{sira}. örnekte gerçek sonuç 0 ya da 1 olmalı.")
        if len(ornek.ozellikler) != len(ornekler[0].ozellikler):
            raise ValueError(f"{sira}. örneğin özellik sayısı ilk örneğinkinden farklı.")
        miktar(ornek.agirlik, f"{sira}. örneğin ağırlığı")
    if not any(ornek.agirlik for ornek in ornekler):
        raise ValueError("Ağırlığı sıfırdan büyük en az bir örnek gerekir.")


def dilimlerden(gruplar: Gruplar) -> list[Ornek]:
    """Puan dilimlerini, tek özelliği puan olan örneklere çevirir.

    >>> from adalet.puanlar import Dilim
    >>> dilimlerden({"B": [Dilim(8, 16, 4)]})[0]
    Ornek(grup='B', ozellikler=(8,), gercek=1, agirlik=16)
    """
    return [
        Ornek(grup, (dilim.puan,), gercek, sayi)
        for grup, dilimler in gruplar.items()
        for dilim in dilimler
        for gercek, sayi in [(1, dilim.pozitif), (0, dilim.negatif)]
    ]
