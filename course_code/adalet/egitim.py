"""Eğitim sırasında adalet: kısıtı sağlayan modeller içinden en az hata yapanı seçmek."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from adalet.grup import esit_mi, fark
from adalet.matris import Matris
from adalet.ornekler import Ornek, dogrula
from adalet.sayilar import Kesin, Sayi, miktar

EN_COK_KATSAYI_DIZISI = 1000


class Model(NamedTuple):
    """Özelliklerin ağırlıklı toplamı eşiğe ulaşanı seçer. Kişinin grubunu görmez.

    >>> Model(katsayilar=(2, 1), esik=5).karar((2, 1))
    1
    """

    katsayilar: tuple[int, ...]
    esik: Kesin

    def puan(self, ozellikler: Sequence[Kesin]) -> Kesin:
        """Özelliklerin ağırlıklı toplamı."""
        return sum(k * x for k, x in zip(self.katsayilar, ozellikler, strict=True))

    def karar(self, ozellikler: Sequence[Kesin]) -> int:
        """Seçilen için 1, elenen için 0."""
        return int(self.puan(ozellikler) >= self.esik)


def degerlendir(model: Model, ornekler: Sequence[Ornek]) -> dict[str, Matris]:
    """Modelin her gruptaki karışıklık matrisi.

    >>> degerlendir(Model((1,), 2), [Ornek("A", (3,), 1, 5), Ornek("A", (1,), 1)])
    {'A': Matris(TP=5, FP=0, FN=1, TN=0)}
    """
    sayimlar: dict[str, dict[tuple[int, int], Kesin]] = {}
    for ornek in ornekler:
        sayim = sayimlar.setdefault(ornek.grup, {(1, 1): 0, (0, 1): 0, (1, 0): 0, (0, 0): 0})
        sayim[ornek.gercek, model.karar(ornek.ozellikler)] += ornek.agirlik
    return {grup: Matris(*sayim.values()) for grup, sayim in sayimlar.items()}


def adaylar(ornekler: Sequence[Ornek], katsayilar: Sequence[int]) -> Iterator[Model]:
    """Her katsayı dizisini, veride farklı bir karara yol açan her eşikle dener.

    >>> [model.esik for model in adaylar([Ornek("A", (1,), 0), Ornek("A", (3,), 1)], [1])]
    [1, 3, 4]
    """
    dogrula(ornekler)
    boyut = len(ornekler[0].ozellikler)
    if len(katsayilar) ** boyut > EN_COK_KATSAYI_DIZISI:
        raise ValueError(
            f"En çok {EN_COK_KATSAYI_DIZISI} katsayı dizisi denenebilir. "
            "Özellik ya da katsayı sayısını azaltın."
        )
    for dizi in product(katsayilar, repeat=boyut):
        puanlar = sorted({Model(dizi, 0).puan(ornek.ozellikler) for ornek in ornekler})
        for esik in [*puanlar, puanlar[-1] + 1]:
            yield Model(dizi, esik)


def egit(
    ornekler: Sequence[Ornek],
    esitlenecek: Sequence[str] = (),
    tolerans: Sayi = 0,
    katsayilar: Sequence[int] = (0, 1, 2, 3),
) -> Model:
    """`esitlenecek` oranlardaki farkı tolerans içinde tutan en az hatalı model.

    Eşit hatada önce denenen, yani katsayıları ve eşiği küçük olan model kazanır.

    >>> veri = [Ornek("A", (2,), 1, 3), Ornek("B", (1,), 0, 2), Ornek("B", (2,), 1)]
    >>> egit(veri)
    Model(katsayilar=(1,), esik=2)
    >>> egit(veri, ["secim_orani"])  # eşitliğin tek yolu herkese aynı kararı vermek
    Model(katsayilar=(0,), esik=0)
    """
    sinir = miktar(tolerans, "Tolerans")
    hatalar: dict[Model, Kesin] = {}
    for model in adaylar(ornekler, katsayilar):
        matrisler = degerlendir(model, ornekler)
        if esit_mi([fark(matrisler, ad) for ad in esitlenecek], sinir):
            hatalar[model] = sum(matris.FP + matris.FN for matris in matrisler.values())
    if not hatalar:
        raise ValueError(
            "Kısıtı sağlayan model yok: ya tolerans çok dar ya da oran bir grupta tanımsız."
        )
    return min(hatalar, key=lambda model: hatalar[model])
