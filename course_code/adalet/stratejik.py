"""Stratejik sınıflandırma: eşiği bilenler, bütçeleri yetiyorsa puanlarını eşiğe taşır."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from adalet.matris import Matris, kayitlardan
from adalet.sayilar import Sayi, kesir, miktar


class Aday(NamedTuple):
    """Bir kişinin gerçek puanı, gösterdiği puan ve sonucu."""

    grup: str
    puan: Fraction
    gosterilen: Fraction
    nitelikli: bool
    gecti: bool

    @property
    def oynadi(self) -> bool:
        """Puanını olduğundan yüksek gösterdi mi?"""
        return self.gosterilen > self.puan


def tepkiler(
    puanlar: Mapping[str, Sequence[Sayi]],
    butceler: Mapping[str, Sayi],
    esik: Sayi,
    nitelik_siniri: Sayi,
) -> list[Aday]:
    """Herkesin eşiğe en iyi tepkisi. Bütçesi tam yeten geçer; yetmeyen hiç harcamaz.

    >>> adaylar = tepkiler({"A": ["0,5", "0,6"]}, {"A": "0,15"}, "0,75", nitelik_siniri="0,6")
    >>> [(aday.oynadi, aday.gecti) for aday in adaylar]
    [(False, False), (True, True)]
    """
    cita, sinir = kesir(esik), kesir(nitelik_siniri)
    adaylar = []
    for grup, grubun_puanlari in puanlar.items():
        if grup not in butceler:
            raise ValueError(f"{grup} grubunun bütçesi verilmemiş.")
        butce = miktar(butceler[grup], "Bütçe")
        for puan in map(kesir, grubun_puanlari):
            gecti = puan + butce >= cita
            gosterilen = max(puan, cita) if gecti else puan
            adaylar.append(Aday(grup, puan, gosterilen, puan >= sinir, gecti))
    return adaylar


def sonuclar(adaylar: Iterable[Aday]) -> dict[str, Matris]:
    """Her grubun matrisi: TP geçen nitelikliler, FP geçen niteliksizlerdir.

    >>> sonuclar(tepkiler({"A": ["0,5", "0,6"]}, {"A": "0,15"}, "0,6", nitelik_siniri="0,6"))
    {'A': Matris(TP=1, FP=1, FN=0, TN=0)}
    """
    return kayitlardan((aday.grup, aday.nitelikli, aday.gecti) for aday in adaylar)
