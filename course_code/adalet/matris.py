"""Karışıklık matrisi ve ondan türeyen oranlar. Paydası sıfır olan oran None olur."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from adalet.sayilar import Kesin, Sayi, birim_aralikta, miktar, oran

HUCRELER = ("TP", "FP", "FN", "TN")
ORANLAR = ("taban_orani", "secim_orani", "TPR", "FPR", "FNR", "PPV", "NPV", "dogruluk")


@dataclass(frozen=True)
class Matris:
    """Bir grubun dört sayısı. Rastgele kararlarda bunlar beklenen değerdir, kesirli olabilir.

    >>> b = Matris(TP=16, FP=4, FN=16, TN=64)
    >>> print(b.secim_orani, b.TPR, b.FPR, b.PPV)
    1/5 1/2 1/17 4/5
    >>> print(Matris(TP=0, FP=0, FN=3, TN=7).PPV)
    None
    """

    TP: Kesin
    FP: Kesin
    FN: Kesin
    TN: Kesin

    def __post_init__(self) -> None:
        for hucre in HUCRELER:
            object.__setattr__(self, hucre, miktar(getattr(self, hucre), hucre))

    @property
    def n(self) -> Kesin:
        """Gruptaki kişi sayısı."""
        return self.TP + self.FP + self.FN + self.TN

    @property
    def secilen(self) -> Kesin:
        """Hakkında pozitif karar verilenlerin sayısı."""
        return self.TP + self.FP

    @property
    def taban_orani(self) -> Fraction | None:
        """Grubun ne kadarı gerçekte pozitif?"""
        return oran(self.TP + self.FN, self.n)

    @property
    def secim_orani(self) -> Fraction | None:
        """Grubun ne kadarı seçildi?"""
        return oran(self.secilen, self.n)

    @property
    def TPR(self) -> Fraction | None:
        """Gerçekte pozitif olanların ne kadarı seçildi?"""
        return oran(self.TP, self.TP + self.FN)

    @property
    def FPR(self) -> Fraction | None:
        """Gerçekte negatif olanların ne kadarı seçildi?"""
        return oran(self.FP, self.FP + self.TN)

    @property
    def FNR(self) -> Fraction | None:
        """Gerçekte pozitif olanların ne kadarı elendi?"""
        return oran(self.FN, self.TP + self.FN)

    @property
    def PPV(self) -> Fraction | None:
        """Seçilenlerin ne kadarı gerçekte pozitif?"""
        return oran(self.TP, self.TP + self.FP)

    @property
    def NPV(self) -> Fraction | None:
        """Elenenlerin ne kadarı gerçekte negatif?"""
        return oran(self.TN, self.TN + self.FN)

    @property
    def dogruluk(self) -> Fraction | None:
        """Kararların ne kadarı doğru?"""
        return oran(self.TP + self.TN, self.n)

    def olc(self, ad: str) -> Fraction | None:
        """Adı verilen oran.

        >>> Matris(40, 10, 10, 40).olc("TPR")
        Fraction(4, 5)
        """
        if ad not in ORANLAR:
            raise ValueError(f"“{ad}” diye bir oran yok. Seçenekler: {', '.join(ORANLAR)}.")
        deger: Fraction | None = getattr(self, ad)
        return deger


def kayitlardan(kayitlar: Iterable[tuple[str, int, int]]) -> dict[str, Matris]:
    """(grup, gerçek, karar) kayıtlarını sayar. Gruplar ilk görüldükleri sırayla gelir.

    >>> kayitlardan([("A", 1, 1), ("A", 0, 1), ("A", 1, 1)])
    {'A': Matris(TP=2, FP=1, FN=0, TN=0)}
    """
    sayimlar: dict[str, Counter[tuple[int, int]]] = {}
    for sira, (grup, gercek, karar) in enumerate(kayitlar, start=1):
        if gercek not in (0, 1) or karar not in (0, 1):
            raise ValueError(f"{sira}. kayıtta gerçek sonuç ve karar 0 ya da 1 olmalı.")
        sayimlar.setdefault(grup, Counter())[gercek, karar] += 1
    return {
        grup: Matris(TP=sayim[1, 1], FP=sayim[0, 1], FN=sayim[1, 0], TN=sayim[0, 0])
        for grup, sayim in sayimlar.items()
    }


def oranlardan(matris: Matris, TPR: Sayi, FPR: Sayi) -> Matris:
    """Aynı kişilere bu TPR ve FPR ile karar verilseydi oluşacak matris.

    >>> oranlardan(Matris(40, 10, 10, 40), TPR="1/2", FPR="0,1")
    Matris(TP=25, FP=5, FN=25, TN=45)
    """
    pozitif = matris.TP + matris.FN
    negatif = matris.FP + matris.TN
    TP = pozitif * birim_aralikta(TPR, "TPR")
    FP = negatif * birim_aralikta(FPR, "FPR")
    return Matris(TP, FP, pozitif - TP, negatif - FP)


def birlestir(matrisler: Iterable[Matris]) -> Matris:
    """Grupları tek bir matriste toplar.

    >>> birlestir([Matris(1, 2, 3, 4), Matris(1, 1, 1, 1)])
    Matris(TP=2, FP=3, FN=4, TN=5)
    """
    hepsi = list(matrisler)
    return Matris(*(sum(getattr(matris, hucre) for matris in hepsi) for hucre in HUCRELER))
