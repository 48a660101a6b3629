"""Chouldechova özdeşliği: FPR = p / (1 − p) · (1 − PPV) / PPV · TPR."""

from fractions import Fraction
from typing import NamedTuple

from adalet.sayilar import Sayi, birim_aralikta, oran


class Ozdeslik(NamedTuple):
    """Özdeşliğin üç çarpanı ve çarpımları."""

    taban_carpani: Fraction | None
    PPV_carpani: Fraction | None
    TPR: Fraction | None
    FPR: Fraction | None


def chouldechova(p: Sayi | None, PPV: Sayi | None, TPR: Sayi | None) -> Ozdeslik:
    """Taban oranı p, PPV ve TPR belliyse FPR artık serbest değildir.

    p = 1, PPV = 0 ya da girdilerden biri tanımsızsa özdeşlik FPR'yi belirlemez. FPR'nin 1'i
    aşması, bu üç değerin hiçbir matriste bir araya gelemeyeceğini gösterir.

    >>> print(*chouldechova(p="0,32", PPV="0,8", TPR="0,5"))
    8/17 1/4 1/2 1/17
    """
    taban_carpani = PPV_carpani = yakalanan = FPR = None
    if p is not None:
        taban = birim_aralikta(p, "Taban oranı")
        taban_carpani = oran(taban, 1 - taban)
    if PPV is not None:
        isabet = birim_aralikta(PPV, "PPV")
        PPV_carpani = oran(1 - isabet, isabet)
    if TPR is not None:
        yakalanan = birim_aralikta(TPR, "TPR")
    if taban_carpani is not None and PPV_carpani is not None and yakalanan is not None:
        FPR = taban_carpani * PPV_carpani * yakalanan
    return Ozdeslik(taban_carpani, PPV_carpani, yakalanan, FPR)
