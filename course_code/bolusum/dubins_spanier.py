"""Hareketli bıçak (Dubins ve Spanier): yaklaşık n²/2 sorguyla orantılı bölüşüm."""

from collections.abc import Sequence
from fractions import Fraction

from bolusum.hakem import Hakem, Sonuc
from bolusum.pasta import BUTUN, Zevkler


def dubins_spanier(zevkler: Zevkler, sira: Sequence[str] | None = None) -> Sonuc:
    """Bıçak sağa kayar; solda kalan parçayı 1/n bulan ilk kişi "dur" der ve onu alır.

    Kayan bıçağın yerine herkese nerede duracağını sorarız. Eşitlikte sırası önce olan alır.

    >>> from bolum11.veri import UC_KISILIK_PASTA
    >>> print(*dubins_spanier(UC_KISILIK_PASTA).kesimler)
    5/24 13/24
    """
    hakem = Hakem(zevkler, sira)
    kalanlar = list(hakem.kisiler)
    hak = Fraction(1, len(kalanlar))
    sol, son = BUTUN
    while len(kalanlar) > 1:
        isaretler = {kisi: hakem.kesim_sor(kisi, sol, hak) for kisi in kalanlar}
        alan = min(kalanlar, key=isaretler.__getitem__)
        hakem.kes(alan, isaretler[alan])
        hakem.ver(alan, (sol, isaretler[alan]))
        kalanlar.remove(alan)
        sol = isaretler[alan]
    hakem.ver(kalanlar[0], (sol, son))
    return hakem.sonuc()
