"""Puandan karara: eşikler ve rastgele seçim kuralları."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from adalet.matris import Matris
from adalet.sayilar import Kesin, Sayi, birim_aralikta, kesir, miktar


@dataclass(frozen=True)
class Dilim:
    """Bir grupta aynı puanı alanlar: kaçı gerçekte pozitif, kaçı negatif?

    >>> Dilim(Fraction(4, 5), pozitif=16, negatif=4).n
    20
    """

    puan: Kesin
    pozitif: Kesin
    negatif: Kesin

    def __post_init__(self) -> None:
        object.__setattr__(self, "puan", miktar(self.puan, "Puan"))
        object.__setattr__(self, "pozitif", miktar(self.pozitif, "Kişi sayısı"))
        object.__setattr__(self, "negatif", miktar(self.negatif, "Kişi sayısı"))

    @property
    def n(self) -> Kesin:
        """Dilimdeki kişi sayısı."""
        return self.pozitif + self.negatif


Gruplar = Mapping[str, Sequence[Dilim]]
# Bir kural, her puana o puanı alanların seçilme olasılığını eşler.
Kural = dict[Kesin, Fraction]


def esik_kurali(dilimler: Sequence[Dilim], esik: Sayi, q: Sayi = 0, p: Sayi = 1) -> Kural:
    """Eşiğe ulaşanlar p, altında kalanlar q olasılıkla seçilir.

    >>> esik_kurali([Dilim(8, 16, 4), Dilim(2, 16, 64)], esik=5, q="0,6")
    {8: Fraction(1, 1), 2: Fraction(3, 5)}
    >>> esik_kurali([Dilim(8, 40, 10), Dilim(2, 10, 40)], esik=5, p="5/8")
    {8: Fraction(5, 8), 2: Fraction(0, 1)}
    """
    sinir = kesir(esik)
    ustte, altta = birim_aralikta(p, "Olasılık"), birim_aralikta(q, "Olasılık")
    return {dilim.puan: ustte if dilim.puan >= sinir else altta for dilim in dilimler}


def uygula(dilimler: Sequence[Dilim], kural: Kural) -> Matris:
    """Kuralın beklenen karışıklık matrisi.

    >>> uygula([Dilim(8, 16, 4)], {8: Fraction(1, 2)})
    Matris(TP=8, FP=2, FN=8, TN=2)
    """
    TP = FP = FN = TN = Fraction(0)
    for dilim in dilimler:
        if dilim.puan not in kural:
            raise ValueError(f"Kural, {dilim.puan} puanı için bir olasılık vermiyor.")
        sans = birim_aralikta(kural[dilim.puan], "Olasılık")
        TP += sans * dilim.pozitif
        FP += sans * dilim.negatif
        FN += (1 - sans) * dilim.pozitif
        TN += (1 - sans) * dilim.negatif
    return Matris(TP, FP, FN, TN)


def esikle(gruplar: Gruplar, esik: Sayi | Mapping[str, Sayi]) -> dict[str, Matris]:
    """Puanı eşiğe eşit ya da eşikten büyük olanları seçer. Eşik her grup için ayrı olabilir.

    >>> esikle({"B": [Dilim(8, 16, 4), Dilim(2, 16, 64)]}, esik=5)
    {'B': Matris(TP=16, FP=4, FN=16, TN=64)}
    """
    esikler = esik if isinstance(esik, Mapping) else dict.fromkeys(gruplar, esik)
    matrisler = {}
    for grup, dilimler in gruplar.items():
        if grup not in esikler:
            raise ValueError(f"{grup} grubunun eşiği verilmemiş.")
        matrisler[grup] = uygula(dilimler, esik_kurali(dilimler, esikler[grup]))
    return matrisler
