"""Geri besleme döngüsü: yalnız bakılan yerde kayıt tutulur, kaydı çok olan yere bakılır."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from adalet.sayilar import Kesin, Sayi, miktar, oran

EN_COK_GUN = 10_000


class Gun(NamedTuple):
    """Bir günün sonu: devriyenin gittiği bölge ve birikmiş kayıtlar."""

    gun: int
    bolge: int
    kayitlar: tuple[Kesin, ...]

    @property
    def paylar(self) -> tuple[Fraction | None, ...]:
        """Her bölgenin kayıtlardaki payı."""
        return kayit_paylari(self.kayitlar)


def kayit_paylari(kayitlar: Sequence[Kesin]) -> tuple[Fraction | None, ...]:
    """Her bölgenin bütün kayıtlar içindeki payı.

    >>> print(*kayit_paylari([6, 5]))
    6/11 5/11
    """
    toplam = sum(kayitlar)
    return tuple(oran(kayit, toplam) for kayit in kayitlar)


def geri_besleme(kayitlar: Sequence[Sayi], gercek: Sequence[Sayi], gun_sayisi: int) -> list[Gun]:
    """Devriye her gün kaydı en çok olan bölgeye, eşitlikte numarası küçük olana gider.

    >>> geri_besleme([6, 5], gercek=[3, 3], gun_sayisi=2)[-1]
    Gun(gun=2, bolge=0, kayitlar=(12, 5))
    """
    if not kayitlar or len(kayitlar) != len(gercek):
        raise ValueError("Her bölge için bir kayıt sayısı ve bir gerçek olay sayısı gerekir.")
    if not 0 <= gun_sayisi <= EN_COK_GUN:
        raise ValueError(f"Gün sayısı 0 ile {EN_COK_GUN} arasında olmalı.")
    biriken = [miktar(kayit, "Kayıt sayısı") for kayit in kayitlar]
    olaylar = [miktar(olay, "Olay sayısı") for olay in gercek]
    gunler = []
    for gun in range(1, gun_sayisi + 1):
        bolge = biriken.index(max(biriken))
        biriken[bolge] += olaylar[bolge]
        gunler.append(Gun(gun, bolge, tuple(biriken)))
    return gunler
