"""Oyuncular sırayla birer mal alır; mallar bitince oyun da biter."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from adalet.sayilar import Kesin, Sayi, miktar
from bolusum.mallar import deger_tablosu, pay_degeri

EN_AZ_OYUNCU = 2
EN_COK_OYUNCU = 4
EN_COK_MAL = 12
EN_UZUN_AD = 24
EN_BUYUK_DEGER = 1_000_000
EN_BUYUK_PAYDA = 1000


class OyunHatasi(ValueError):
    """Oyuncuya gösterilecek bir hata.

    `alan` hatanın yerini söyler: ("oyuncular",), ("mallar",), ("oyuncu", i), ("mal", j),
    ("deger", i, j), ("secimler",), ("rakip",) ya da ("tohum",). Sıra numaraları 0'dan başlar.
    """

    def __init__(self, ileti: str, *alan: str | int) -> None:
        super().__init__(ileti)
        self.alan = alan


class Oyun(NamedTuple):
    """Oyunun bir anı. Değişmez: her hamle yeni bir Oyun verir. `oyun_kur` ile kurulur.

    >>> oyun = oyun_kur(["Ali", "Ayşe"], ["Çay", "Simit"], [[3, 1], [2, 2]]).sec("Çay")
    >>> oyun.siradaki, oyun.kalan, oyun.faydalar, oyun.geri_al().kalan
    ('Ayşe', ('Simit',), (3, 0), ('Çay', 'Simit'))
    """

    oyuncular: tuple[str, ...]
    mallar: tuple[str, ...]
    satirlar: tuple[tuple[Kesin, ...], ...]
    secimler: tuple[str, ...] = ()

    @property
    def degerler(self) -> dict[str, dict[str, Kesin]]:
        """Değerler, bolusum paketinin beklediği biçimde: degerler[oyuncu][mal]."""
        return {
            oyuncu: dict(zip(self.mallar, satir, strict=True))
            for oyuncu, satir in zip(self.oyuncular, self.satirlar, strict=True)
        }

    @property
    def kalan(self) -> tuple[str, ...]:
        """Henüz alınmamış mallar."""
        return tuple(mal for mal in self.mallar if mal not in self.secimler)

    @property
    def bitti(self) -> bool:
        """Bütün mallar alındı mı?"""
        return len(self.secimler) == len(self.mallar)

    @property
    def siradaki(self) -> str:
        """Sırası gelen oyuncu. Oyun bittiyse hata verir."""
        self.suruyor_olmali()
        return self.oyuncular[len(self.secimler) % len(self.oyuncular)]

    @property
    def paylasim(self) -> dict[str, tuple[str, ...]]:
        """Herkesin elindekiler, alınış sırasıyla."""
        n = len(self.oyuncular)
        return {oyuncu: self.secimler[i::n] for i, oyuncu in enumerate(self.oyuncular)}

    @property
    def faydalar(self) -> tuple[Kesin, ...]:
        """Herkesin kendi payına verdiği değer."""
        degerler = self.degerler
        return tuple(pay_degeri(degerler[oyuncu], pay) for oyuncu, pay in self.paylasim.items())

    @property
    def tablo(self) -> dict[str, dict[str, Kesin]]:
        """Kim, kimin payına ne değer veriyor?"""
        return deger_tablosu(self.degerler, self.paylasim)

    def suruyor_olmali(self) -> None:
        """Oyun bittiyse hata verir."""
        if self.bitti:
            raise OyunHatasi("Oyun bitti; alınacak mal kalmadı.", "secimler")

    def sec(self, mal: str) -> "Oyun":
        """Sıradaki oyuncu bu malı alır."""
        if mal not in self.kalan:
            sorun = "zaten alındı" if mal in self.mallar else "bu oyunda yok"
            raise OyunHatasi(f"“{mal}” {sorun}.", "secimler")
        return self._replace(secimler=(*self.secimler, mal))

    def ilk(self, secim_sayisi: int) -> "Oyun":
        """Oyunun ilk birkaç seçimden sonraki hâli; ilk(0) başlangıçtır."""
        return self._replace(secimler=self.secimler[:secim_sayisi])

    def geri_al(self, oyuncu: str | None = None) -> "Oyun":
        """Son seçimi geri alır. Oyuncu verilirse onun son seçiminden öncesine döner."""
        secimler = self.secimler if oyuncu is None else self.paylasim.get(oyuncu)
        if not secimler:
            raise OyunHatasi("Geri alınacak seçim yok.", "secimler")
        return self.ilk(self.secimler.index(secimler[-1]))


def boyutu_denetle(oyuncu_sayisi: int, mal_sayisi: int) -> None:
    """Oyuncu ya da mal sayısı sınırların dışındaysa hata verir.

    >>> boyutu_denetle(2, 13)
    Traceback (most recent call last):
    oyun.kurallar.OyunHatasi: Mal sayısı 1 ile 12 arasında olmalı.
    """
    if not EN_AZ_OYUNCU <= oyuncu_sayisi <= EN_COK_OYUNCU:
        raise OyunHatasi(
            f"Oyuncu sayısı {EN_AZ_OYUNCU} ile {EN_COK_OYUNCU} arasında olmalı.", "oyuncular"
        )
    if not 1 <= mal_sayisi <= EN_COK_MAL:
        raise OyunHatasi(f"Mal sayısı 1 ile {EN_COK_MAL} arasında olmalı.", "mallar")


def _adlar(yazilanlar: Sequence[str], alan: str) -> tuple[str, ...]:
    adlar: list[str] = []
    for sira, yazilan in enumerate(yazilanlar):
        ad = " ".join(yazilan.split()) if isinstance(yazilan, str) else ""
        if not ad:
            raise OyunHatasi("Bir ad yazın.", alan, sira)
        if len(ad) > EN_UZUN_AD:
            raise OyunHatasi(f"Bir ad en çok {EN_UZUN_AD} karakter olabilir.", alan, sira)
        if ad in adlar:
            raise OyunHatasi(f"“{ad}” zaten var; başka bir ad yazın.", alan, sira)
        adlar.append(ad)
    return tuple(adlar)


def _deger(yazilan: Sayi, oyuncu: int, mal: int) -> Kesin:
    alan = ("deger", oyuncu, mal)
    try:
        deger = miktar(yazilan, "Değer")
    except ValueError as hata:
        raise OyunHatasi(str(hata), *alan) from None
    if deger > EN_BUYUK_DEGER:
        raise OyunHatasi(f"Değer en çok {EN_BUYUK_DEGER} olabilir.", *alan)
    if deger.denominator > EN_BUYUK_PAYDA:
        raise OyunHatasi(
            f"Virgülden sonra en çok üç basamak, paydada en çok {EN_BUYUK_PAYDA} yazın.", *alan
        )
    return deger


def oyun_kur(
    oyuncular: Sequence[str],
    mallar: Sequence[str],
    satirlar: Sequence[Sequence[Sayi]],
    secimler: Sequence[str] = (),
) -> Oyun:
    """Girdileri denetler ve oyunu kurar. Her satır bir oyuncunun değerleridir.

    >>> oyun_kur(["Ali", "Ayşe"], ["Çay"], [["0,5"], ["1/2"]]).satirlar
    ((Fraction(1, 2),), (Fraction(1, 2),))
    """
    boyutu_denetle(len(oyuncular), len(mallar))
    if len(satirlar) != len(oyuncular) or any(len(satir) != len(mallar) for satir in satirlar):
        raise OyunHatasi("Her oyuncu her mala bir değer vermeli.", "mallar")
    oyun = Oyun(
        _adlar(oyuncular, "oyuncu"),
        _adlar(mallar, "mal"),
        tuple(
            tuple(_deger(yazilan, i, j) for j, yazilan in enumerate(satir))
            for i, satir in enumerate(satirlar)
        ),
    )
    for mal in secimler:
        oyun = oyun.sec(mal)
    return oyun


def tam_sayilarla(oyun: Oyun, carpan: int = 1) -> tuple[list[list[int]], int]:
    """Ortak paydanın bir katıyla çarpılmış değerler ve o kat. Tam sayılar çok daha hızlıdır.

    >>> tam_sayilarla(oyun_kur(["Ali", "Ayşe"], ["Çay"], [["1/2"], ["1/3"]]))
    ([[3], [2]], 6)
    """
    payda = carpan * lcm(*(deger.denominator for satir in oyun.satirlar for deger in satir))
    return [[int(deger * payda) for deger in satir] for satir in oyun.satirlar], payda
