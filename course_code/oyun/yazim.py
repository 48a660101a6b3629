"""Oyundaki sayıların ve cümlelerin yazımı."""

from collections.abc import Iterable

from adalet.sayilar import Kesin
from kodizi.kit import format_value
from oyun.masa import SIZ


def tam_yaz(sayi: Kesin) -> str:
    """Yuvarlamadan yazar: üç basamağa sığıyorsa ondalık, sığmıyorsa kesir olarak.

    >>> from fractions import Fraction
    >>> tam_yaz(10), tam_yaz(Fraction(1, 2)), tam_yaz(Fraction(1, 3))
    ('10', '0,5', '1/3')
    """
    if sayi.denominator == 1 or 1000 % sayi.denominator:
        return str(sayi)
    return format_value(sayi, ".3f").rstrip("0")


def yaz(sayi: Kesin) -> str:
    """Okunmayacak kadar uzun kesirleri yuvarlar.

    >>> from fractions import Fraction
    >>> yaz(Fraction(1000, 77)).split()
    ['≈', '12,99']
    """
    yazi = tam_yaz(sayi)
    return ondalik_yaz(sayi) if len(yazi) > 5 else yazi


def ondalik_yaz(sayi: Kesin) -> str:
    """Kesir kullanmaz: 26/3'ün 9'dan küçük olduğu ilk bakışta görülmez.

    >>> from fractions import Fraction
    >>> [ondalik_yaz(Fraction(26, payda)).split() for payda in (3, 4, 9000)]
    [['≈', '8,67'], ['6,5'], ['≈', '0,0029']]
    """
    yazi = tam_yaz(sayi)
    if "/" not in yazi:
        return yazi
    basamak = 2
    while sayi * 10**basamak < 10:  # küçük bir kayıp sıfır gibi görünmesin
        basamak += 1
    return f"≈\N{NO-BREAK SPACE}{format_value(sayi, f'.{basamak}f')}"


def skor(faydalar: Iterable[Kesin]) -> str:
    """
    >>> skor([8, 10])
    '8–10'
    """
    return "–".join(map(yaz, faydalar))


def cekimle(oyuncu: str, o: str, siz: str) -> str:
    """Cümleyi öznesine uydurur.

    >>> cekimle("Siz", "aldı", "aldınız"), cekimle("Ali", "aldı", "aldınız")
    ('aldınız', 'aldı')
    """
    return siz if oyuncu == SIZ else o
