"""Bireysel adalet: iki kişinin sonuçları arasındaki fark, uzaklıklarının L katını aşmamalı."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, TypeVar

from adalet.sayilar import Kesin, Sayi, birim_aralikta, kesir, miktar

Ozellik = TypeVar("Ozellik")


class Ihlal(NamedTuple):
    """Benzerliklerine göre fazla farklı sonuç alan iki kişi."""

    birinci: str
    ikinci: str
    fark: Fraction
    sinir: Kesin


def lipschitz_siniri(L: Sayi, uzaklik: Sayi) -> Kesin:
    """İki sonuç arasında izin verilen en büyük fark.

    >>> lipschitz_siniri(2, "0,05")
    Fraction(1, 10)
    """
    return miktar(L, "L") * miktar(uzaklik, "Uzaklık")


def izinli_aralik(sonuc: Sayi, L: Sayi, uzaklik: Sayi) -> tuple[Fraction, Fraction]:
    """Birinin seçilme olasılığı `sonuc` ise bu uzaklıktaki kişininki hangi aralıkta olmalı?

    >>> print(*izinli_aralik("0,9", L=2, uzaklik="0,1"))
    7/10 1
    """
    orta = birim_aralikta(sonuc, "Sonuç")
    sinir = lipschitz_siniri(L, uzaklik)
    return max(Fraction(0), orta - sinir), min(Fraction(1), orta + sinir)


def mutlak_fark(x: Sayi, y: Sayi) -> Fraction:
    """Tek bir sayıyla betimlenen iki kişinin uzaklığı.

    >>> mutlak_fark("0,475", "0,525")
    Fraction(1, 20)
    """
    return abs(kesir(x) - kesir(y))


def lipschitz_ihlalleri(
    kisiler: Mapping[str, Ozellik],
    model: Callable[[Ozellik], Sayi],
    L: Sayi,
    uzaklik: Callable[[Ozellik, Ozellik], Sayi],
) -> list[Ihlal]:
    """Koşulu bozan bütün çiftler. Uzaklığın seçimi bir değer yargısıdır; onu siz verirsiniz.

    >>> lipschitz_ihlalleri({"Ece": 0.475, "Nur": 0.525}, round, 2, mutlak_fark)
    [Ihlal(birinci='Ece', ikinci='Nur', fark=Fraction(1, 1), sinir=Fraction(1, 10))]
    """
    sonuclar = {kisi: model(ozellik) for kisi, ozellik in kisiler.items()}
    ihlaller = []
    for birinci, ikinci in combinations(kisiler, 2):
        fark = mutlak_fark(sonuclar[birinci], sonuclar[ikinci])
        sinir = lipschitz_siniri(L, uzaklik(kisiler[birinci], kisiler[ikinci]))
        if fark > sinir:
            ihlaller.append(Ihlal(birinci, ikinci, fark, sinir))
    return ihlaller
