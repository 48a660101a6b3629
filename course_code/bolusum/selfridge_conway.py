"""Selfridge–Conway: üç kişi için, en çok beş kesimle kıskançsız bölüşüm."""

from collections.abc import Sequence
from typing import Literal

from bolusum.hakem import Hakem, Sonuc
from bolusum.pasta import BUTUN, Aralik, Zevkler


def _uce_bol(hakem: Hakem, kisi: str, aralik: Aralik) -> list[Aralik]:
    sol, sag = aralik
    ucte_bir = hakem.deger_sor(kisi, aralik) / 3
    birinci = hakem.kesim_sor(kisi, sol, ucte_bir)
    ikinci = hakem.kesim_sor(kisi, birinci, ucte_bir)
    hakem.kes(kisi, birinci)
    hakem.kes(kisi, ikinci)
    return [(sol, birinci), (birinci, ikinci), (ikinci, sag)]


def _sirayla_sectir(hakem: Hakem, kisiler: Sequence[str], parcalar: list[Aralik]) -> None:
    for kisi in kisiler:
        parcalar.remove(hakem.sectir(kisi, parcalar))


def selfridge_conway(
    zevkler: Zevkler, sira: Sequence[str] | None = None, uc: Literal["sol", "sag"] = "sag"
) -> Sonuc:
    """Sıradaki üç kişi bölen, kırpan ve seçendir. Kararsız kalan en soldaki parçayı alır.

    `uc`, kırpıntının parçanın hangi ucundan alınacağını söyler.

    >>> from bolum11.veri import UC_KISILIK_PASTA
    >>> print(*selfridge_conway(UC_KISILIK_PASTA).kesimler)
    1/3 2/3 43/48 67/72 139/144
    """
    if len(zevkler) != 3:
        raise ValueError(f"Selfridge–Conway üç kişiliktir; {len(zevkler)} kişi verildi.")
    if uc not in ("sol", "sag"):
        raise ValueError('Kırpılacak uç "sol" ya da "sag" olmalı.')
    hakem = Hakem(zevkler, sira)
    bolen, kirpan, secen = hakem.kisiler

    parcalar = _uce_bol(hakem, bolen, BUTUN)
    degerler = [hakem.deger_sor(kirpan, parca) for parca in parcalar]
    _, ikinci, en_buyuk = sorted(degerler)
    if en_buyuk == ikinci:
        _sirayla_sectir(hakem, [secen, kirpan, bolen], parcalar)
        return hakem.sonuc()

    # Kırpan, en büyük parçayı ikinciye eşitler; böylece iki gözdesi olur.
    sol, sag = parcalar.pop(degerler.index(en_buyuk))
    nokta = hakem.kesim_sor(kirpan, sol, ikinci if uc == "sag" else en_buyuk - ikinci)
    hakem.kes(kirpan, nokta)
    kirpilmis, kirpinti = (sol, nokta), (nokta, sag)
    if uc == "sol":
        kirpilmis, kirpinti = kirpinti, kirpilmis

    secilen = hakem.sectir(secen, [kirpilmis, *parcalar])
    if secilen == kirpilmis:
        kirpilmisi_alan, oteki = secen, kirpan
        _sirayla_sectir(hakem, [kirpan, bolen], parcalar)
    else:
        kirpilmisi_alan, oteki = kirpan, secen
        parcalar.remove(secilen)
        hakem.ver(kirpan, kirpilmis)
        hakem.ver(bolen, parcalar[0])

    # Bölen, kırpılmış parçayı alanı kırpıntının tamamını alsa bile kıskanmaz.
    _sirayla_sectir(hakem, [kirpilmisi_alan, bolen, oteki], _uce_bol(hakem, oteki, kirpinti))
    return hakem.sonuc()
