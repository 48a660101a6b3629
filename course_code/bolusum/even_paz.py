"""Even–Paz: böl ve yönet ile, n log n mertebesinde sorguyla orantılı bölüşüm."""

from collections.abc import Sequence
from fractions import Fraction

from bolusum.hakem import Hakem, Sonuc
from bolusum.pasta import BUTUN, Aralik, Zevkler


def _paylastir(hakem: Hakem, kisiler: list[str], aralik: Aralik) -> None:
    if len(kisiler) == 1:
        hakem.ver(kisiler[0], aralik)
        return
    sol, sag = aralik
    k = len(kisiler) // 2
    isaretler = {}
    for kisi in kisiler:
        hedef = hakem.deger_sor(kisi, aralik) * Fraction(k, len(kisiler))
        isaretler[kisi] = hakem.kesim_sor(kisi, sol, hedef)
    soldakiler = sorted(kisiler, key=isaretler.__getitem__)[:k]
    nokta = isaretler[soldakiler[-1]]
    hakem.kes(soldakiler[-1], nokta)
    _paylastir(hakem, [kisi for kisi in kisiler if kisi in soldakiler], (sol, nokta))
    _paylastir(hakem, [kisi for kisi in kisiler if kisi not in soldakiler], (nokta, sag))


def even_paz(zevkler: Zevkler, sira: Sequence[str] | None = None) -> Sonuc:
    """k = n // 2 olsun. Herkes parçanın k/n'sini işaretler; pasta k'ninci işaretten kesilir.

    İşareti en solda olan k kişi sol parçayı, ötekiler sağ parçayı aynı yolla paylaşır.
    Eşit işaretlerde sırası önce olan solda sayılır.

    >>> from bolum11.veri import UC_KISILIK_PASTA
    >>> print(*even_paz(UC_KISILIK_PASTA).kesimler)
    5/24 29/48
    """
    hakem = Hakem(zevkler, sira)
    _paylastir(hakem, hakem.kisiler, BUTUN)
    return hakem.sonuc()
