"""Bütün paylaşımları tarayarak refah ölçütleri, Pareto sınırı ve adaletin bedeli."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from adalet.sayilar import Kesin, oran
from bolusum.kiskanclik import kiskancsiz_mi
from bolusum.mallar import Degerler, Paylasim, deger_tablosu, faydalar, mal_listesi

EN_COK_PAYLASIM = 4096

Faydalar = tuple[Kesin, ...]


class Optimum(NamedTuple):
    """Bir ölçütün en iyi değeri ve ona ulaşan bütün paylaşımlar."""

    deger: Kesin
    paylasimlar: list[Paylasim]


class Bedel(NamedTuple):
    """En büyük toplam fayda ile kıskançsız paylaşımların en büyük toplamı.

    Kıskançsız paylaşım yoksa ikinci sayı, oran ve kayıp None olur.
    """

    en_iyi: Kesin
    kiskancsiz_en_iyi: Kesin | None

    @property
    def oran(self) -> Fraction | None:
        """Adaletin bedeli: iki toplamın birbirine oranı."""
        return oran(self.en_iyi, self.kiskancsiz_en_iyi or 0)

    @property
    def kayip(self) -> Fraction | None:
        """Kıskançsızlık uğruna toplam faydanın ne kadarından vazgeçiliyor?"""
        if self.kiskancsiz_en_iyi is None:
            return None
        return oran(self.en_iyi - self.kiskancsiz_en_iyi, self.en_iyi)


def butun_paylasimlar(degerler: Degerler) -> list[Paylasim]:
    """Her malın birine verildiği bütün paylaşımlar: n kişi ve m mal için n^m tane.

    >>> butun_paylasimlar({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}})
    [{'Ali': ('Çay',), 'Ayşe': ()}, {'Ali': (), 'Ayşe': ('Çay',)}]
    """
    mallar = mal_listesi(degerler)
    if len(degerler) ** len(mallar) > EN_COK_PAYLASIM:
        raise ValueError(
            f"{len(degerler)} kişi ve {len(mallar)} mal için taranacak paylaşım sayısı "
            f"{EN_COK_PAYLASIM} sınırını aşıyor. Kişi ya da mal sayısını azaltın."
        )
    return [
        {
            kisi: tuple(mal for mal, sahip in zip(mallar, sahipler, strict=True) if sahip == kisi)
            for kisi in degerler
        }
        for sahipler in product(degerler, repeat=len(mallar))
    ]


def kiskancsiz_paylasimlar(degerler: Degerler) -> list[Paylasim]:
    """Bütün malları dağıtan kıskançsız paylaşımlar; hiç olmayabilir.

    >>> kiskancsiz_paylasimlar({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}})
    []
    """
    return [p for p in butun_paylasimlar(degerler) if kiskancsiz_mi(deger_tablosu(degerler, p))]


def _en_iyiler(degerler: Degerler, olcut: Callable[[Faydalar], Faydalar]) -> list[Paylasim]:
    puanlar = [(olcut(faydalar(degerler, p)), p) for p in butun_paylasimlar(degerler)]
    en_iyi = max(puan for puan, _ in puanlar)
    return [paylasim for puan, paylasim in puanlar if puan == en_iyi]


def faydaci(degerler: Degerler) -> Optimum:
    """Faydaların toplamını en büyük yapan paylaşımlar.

    >>> from bolum11.veri import MALLAR
    >>> faydaci(MALLAR).deger
    18
    """
    paylasimlar = _en_iyiler(degerler, lambda fayda: (sum(fayda),))
    return Optimum(sum(faydalar(degerler, paylasimlar[0])), paylasimlar)


def esitlikci(degerler: Degerler) -> Optimum:
    """En az alanın faydasını en büyük yapan paylaşımlar.

    >>> from bolum11.veri import MALLAR
    >>> esitlikci(MALLAR).deger
    8
    """
    paylasimlar = _en_iyiler(degerler, lambda fayda: (min(fayda),))
    return Optimum(min(faydalar(degerler, paylasimlar[0])), paylasimlar)


def nash_olcutu(fayda: Sequence[Kesin]) -> tuple[int, Kesin]:
    """Önce faydası pozitif olanların sayısı, sonra onların faydalarının çarpımı.

    Yalnız çarpıma bakmak yetmez: her çarpım 0 ise en kötü paylaşım da en iyi görünürdü.

    >>> nash_olcutu([4, 0, 3])
    (2, 12)
    """
    pozitifler = [deger for deger in fayda if deger]
    return len(pozitifler), prod(pozitifler)


def nash(degerler: Degerler) -> Optimum:
    """Faydaların çarpımını en büyük yapan paylaşımlar; hepsi EF1 ve Pareto verimlidir.

    >>> from bolum11.veri import MALLAR
    >>> nash(MALLAR).deger
    72
    """
    paylasimlar = _en_iyiler(degerler, nash_olcutu)
    return Optimum(prod(faydalar(degerler, paylasimlar[0])), paylasimlar)


def baskin_mi(bu: Faydalar, oteki: Faydalar) -> bool:
    """Kimse kaybetmeden en az bir kişi kazanıyor mu?

    >>> baskin_mi((9, 8), (9, 7)), baskin_mi((9, 8), (10, 7))
    (True, False)
    """
    return bu != oteki and all(a >= b for a, b in zip(bu, oteki, strict=True))


def baskilanmayanlar(noktalar: Iterable[Faydalar]) -> list[Faydalar]:
    """Başka hiçbir noktanın baskın olmadığı noktalar, küçükten büyüğe.

    >>> baskilanmayanlar([(9, 8), (9, 7), (10, 7)])
    [(9, 8), (10, 7)]
    """
    sinir: list[Faydalar] = []
    # Büyükten küçüğe gidince bir noktaya ancak ondan öncekiler baskın olabilir.
    for nokta in sorted(set(noktalar), reverse=True):
        # İki kişide sınırın son noktasına bakmak yeter: ikinci faydası en büyük olan odur.
        rakipler = sinir[-1:] if len(nokta) == 2 else sinir
        if not any(baskin_mi(rakip, nokta) for rakip in rakipler):
            sinir.append(nokta)
    return sinir[::-1]


def pareto_siniri(degerler: Degerler) -> list[Faydalar]:
    """Pareto verimli paylaşımların faydaları.

    >>> pareto_siniri({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}})
    [(0, 5), (3, 0)]
    """
    return baskilanmayanlar(faydalar(degerler, p) for p in butun_paylasimlar(degerler))


def pareto_verimli_mi(degerler: Degerler, paylasim: Paylasim) -> bool:
    """Kimseye zarar vermeden birinin faydasını artırmak olanaksız mı?

    >>> pareto_verimli_mi({"Ali": {"Çay": 0}, "Ayşe": {"Çay": 5}}, {"Ali": ["Çay"], "Ayşe": []})
    False
    """
    bu = faydalar(degerler, paylasim)
    return not any(baskin_mi(faydalar(degerler, p), bu) for p in butun_paylasimlar(degerler))


def adaletin_bedeli(degerler: Degerler) -> Bedel:
    """Kıskançsızlık istemek toplam faydayı ne kadar düşürür?

    >>> from bolum11.veri import MALLAR
    >>> print(adaletin_bedeli(MALLAR).oran)
    18/17
    """
    toplamlar = [sum(faydalar(degerler, p)) for p in kiskancsiz_paylasimlar(degerler)]
    return Bedel(faydaci(degerler).deger, max(toplamlar, default=None))
