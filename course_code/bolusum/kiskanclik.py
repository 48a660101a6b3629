"""Kıskançlık. `tablo[i][j]`, j'nin payının i'nin gözündeki değeridir."""

from collections.abc import Mapping

from adalet.sayilar import Kesin

Tablo = Mapping[str, Mapping[str, Kesin]]


def kiskananlar(tablo: Tablo) -> list[tuple[str, str]]:
    """(kıskanan, kıskanılan) çiftleri. Eşit değer kıskançlık sayılmaz.

    >>> kiskananlar({"Ali": {"Ali": 10, "Ayşe": 6}, "Ayşe": {"Ali": 9, "Ayşe": 7}})
    [('Ayşe', 'Ali')]
    """
    return [
        (kisi, oteki)
        for kisi, gozunde in tablo.items()
        for oteki in gozunde
        if gozunde[oteki] > gozunde[kisi]
    ]


def kiskancsiz_mi(tablo: Tablo) -> bool:
    """Herkes kendi payını en az başkalarınınki kadar değerli buluyor mu?

    >>> kiskancsiz_mi({"Ali": {"Ali": 8, "Ayşe": 8}, "Ayşe": {"Ali": 7, "Ayşe": 9}})
    True
    """
    return not kiskananlar(tablo)
