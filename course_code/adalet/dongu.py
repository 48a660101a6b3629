"""Geri besleme döngüsü: yalnız bakılan yerde kayıt tutulur, kaydı çok olan yere bakılır."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from adalet.sayilar import Kesin, Sayi, birim_aralikta, miktar, oran

EN_COK_GUN = 10_000
ESKI_DEVRIYE = 2  # ilk kayıtlar, her bölgede bu kadar günlük devriyeden kalmadır


class Gun(NamedTuple):
    """Bir günün sonu: devriyenin gittiği bölge, birikmiş kayıtlar ve devriye günleri."""

    gun: int
    bolge: int
    kayitlar: tuple[Kesin, ...]
    devriyeler: tuple[int, ...]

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


def gun_basina_kayit(kayitlar: Sequence[Kesin], devriyeler: Sequence[int]) -> list[Fraction]:
    """Her bölgede, orada geçen bir devriye gününe düşen kayıt sayısı.

    >>> print(*gun_basina_kayit([18, 5], devriyeler=[4, 0]))
    3 5/2
    """
    return [
        Fraction(kayit, ESKI_DEVRIYE + gun) for kayit, gun in zip(kayitlar, devriyeler, strict=True)
    ]


def geri_besleme(
    kayitlar: Sequence[Sayi],
    gercek: Sequence[Sayi],
    gun_sayisi: int,
    kesif: Sayi = 0,
    gun_basina: bool = False,
) -> list[Gun]:
    """Devriye her gün kaydı en çok olan bölgeye, eşitlikte numarası küçük olana gider.

    Döngüyü kırmak için iki önlem birlikte gerekir. `kesif`, önde olmayan bir bölgede geçirilen
    günlerin payıdır: 1/5 ise her beşinci gün. `gun_basina`, bölgeleri toplam kayda göre değil,
    devriye günü başına kayda göre sıralar.

    >>> geri_besleme([6, 5], gercek=[3, 3], gun_sayisi=2)[-1]
    Gun(gun=2, bolge=0, kayitlar=(12, 5), devriyeler=(2, 0))
    >>> geri_besleme([6, 5], [3, 10], 100, kesif="1/5", gun_basina=True)[-1].devriyeler
    (23, 77)
    """
    if not kayitlar or len(kayitlar) != len(gercek):
        raise ValueError("Her bölge için bir kayıt sayısı ve bir gerçek olay sayısı gerekir.")
    if not 0 <= gun_sayisi <= EN_COK_GUN:
        raise ValueError(f"Gün sayısı 0 ile {EN_COK_GUN} arasında olmalı.")
    kesif_payi = birim_aralikta(kesif, "Keşif payı")
    biriken = [miktar(kayit, "Kayıt sayısı") for kayit in kayitlar]
    olaylar = [miktar(olay, "Olay sayısı") for olay in gercek]
    devriyeler = [0] * len(biriken)
    kesif_gunleri = 0
    gunler = []
    for gun in range(1, gun_sayisi + 1):
        olculer = gun_basina_kayit(biriken, devriyeler) if gun_basina else biriken
        bolge = max(range(len(olculer)), key=olculer.__getitem__)
        if kesif_gunleri + 1 <= gun * kesif_payi:
            kesif_gunleri += 1
            otekiler = [oteki for oteki in range(len(biriken)) if oteki != bolge]
            bolge = min(otekiler, key=devriyeler.__getitem__, default=bolge)
        devriyeler[bolge] += 1
        biriken[bolge] += olaylar[bolge]
        gunler.append(Gun(gun, bolge, tuple(biriken), tuple(devriyeler)))
    return gunler
