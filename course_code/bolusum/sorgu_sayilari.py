"""Kişi sayısı büyüdükçe bir protokolün kaç soru sorduğunu ölçer."""

from collections.abc import Callable, Iterable

from bolusum.hakem import Sonuc
from bolusum.pasta import Zevk, Zevkler


def zorlu_zevkler(n: int) -> dict[str, Zevk]:
    """Her biri pastanın solunu öncekinden çok seven n kişi; son azalanda bolca kırpma olur.

    >>> zorlu_zevkler(2)
    {'K1': Zevk(['1/2', '1/2']), 'K2': Zevk(['2/3', '1/3'])}
    """
    return {f"K{sira}": Zevk([sira, 1]) for sira in range(1, n + 1)}


def sorgu_sayilari(
    protokol: Callable[[Zevkler], Sonuc], kisi_sayilari: Iterable[int]
) -> dict[int, int]:
    """Protokolü her kişi sayısı için zorlu zevklerle çalıştırır ve sorguları sayar.

    >>> from bolusum.dubins_spanier import dubins_spanier
    >>> sorgu_sayilari(dubins_spanier, [2, 4, 8])
    {2: 2, 4: 9, 8: 35}
    """
    return {n: protokol(zorlu_zevkler(n)).sorgu_sayisi for n in kisi_sayilari}
