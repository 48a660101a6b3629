"""Son azalan (Banach ve Knaster): n kişi için orantılı bölüşüm."""

from collections.abc import Sequence
from fractions import Fraction

from bolusum.hakem import Hakem, Sonuc
from bolusum.kes_ve_sec import ikiye_bol
from bolusum.pasta import BUTUN, Zevkler


def son_azalan(zevkler: Zevkler, sira: Sequence[str] | None = None) -> Sonuc:
    """İlk kişi 1/n'lik bir parça işaretler; onu büyük bulan küçültür, son küçülten alır.

    Parçayı tam 1/n bulan dokunmaz. Son iki kişi kes-ve-seç oynar; sırası önce olan keser.

    >>> from bolum11.veri import UC_KISILIK_PASTA
    >>> print(*son_azalan(UC_KISILIK_PASTA).kesimler)
    5/24 29/48
    """
    hakem = Hakem(zevkler, sira)
    kalanlar = list(hakem.kisiler)
    hak = Fraction(1, len(kalanlar))
    sol, son = BUTUN
    while len(kalanlar) > 2:
        alan = kalanlar[0]
        sag = hakem.kesim_sor(alan, sol, hak)
        for kisi in kalanlar[1:]:
            if hakem.deger_sor(kisi, (sol, sag)) > hak:
                sag = hakem.kesim_sor(kisi, sol, hak)
                alan = kisi
        hakem.kes(alan, sag)
        hakem.ver(alan, (sol, sag))
        kalanlar.remove(alan)
        sol = sag
    if len(kalanlar) == 2:
        ikiye_bol(hakem, kalanlar[0], kalanlar[1], (sol, son))
    else:
        hakem.ver(kalanlar[0], BUTUN)
    return hakem.sonuc()
