"""Pasta [0, 1] aralığıdır. Herkes bütününe 1 değer verir, ama farklı yerlerini sever."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from adalet.sayilar import Kesin, Sayi, birim_aralikta, miktar

Aralik = tuple[Fraction, Fraction]
Paylar = Mapping[str, Sequence[Aralik]]

BUTUN: Aralik = (Fraction(0), Fraction(1))


class Zevk:
    """Eşit genişlikteki dilimlere verilen değerler; toplamları 1 olacak biçimde ölçeklenir.

    >>> ayse = Zevk([1, 3])
    >>> print(ayse.deger(0, "1/2"), ayse.kes(0, "1/2"))
    1/4 2/3
    """

    def __init__(self, dilimler: Sequence[Sayi]) -> None:
        degerler = [miktar(dilim, "Bir dilimin değeri") for dilim in dilimler]
        toplam = sum(degerler)
        if toplam == 0:
            raise ValueError("En az bir dilimin değeri sıfırdan büyük olmalı.")
        self.dilimler = tuple(Fraction(deger, toplam) for deger in degerler)
        self._biriken = (Fraction(0), *accumulate(self.dilimler))

    def __repr__(self) -> str:
        return f"Zevk({[str(dilim) for dilim in self.dilimler]})"

    def _solundaki(self, nokta: Fraction) -> Fraction:
        konum = nokta * len(self.dilimler)
        sira = min(int(konum), len(self.dilimler) - 1)
        return self._biriken[sira] + (konum - sira) * self.dilimler[sira]

    def deger(self, sol: Sayi, sag: Sayi) -> Fraction:
        """Değer sorgusu: [sol, sağ] parçası ne kadar eder?"""
        bas, son = birim_aralikta(sol, "Sol uç"), birim_aralikta(sag, "Sağ uç")
        if bas > son:
            raise ValueError(f"Sol uç ({sol}) sağ uçtan ({sag}) büyük olamaz.")
        return self._solundaki(son) - self._solundaki(bas)

    def kes(self, sol: Sayi, deger: Sayi) -> Fraction:
        """Kesim sorgusu: [sol, x] parçasını bu değere ulaştıran en soldaki x nerede?"""
        bas = birim_aralikta(sol, "Sol uç")
        istenen = miktar(deger, "İstenen değer")
        if istenen == 0:
            return bas
        hedef = self._solundaki(bas) + istenen
        for sira, dilim in enumerate(self.dilimler):
            if self._biriken[sira + 1] >= hedef:
                return (sira + (hedef - self._biriken[sira]) / dilim) / len(self.dilimler)
        raise ValueError(f"{sol} noktasının sağında {deger} değerinde pasta kalmıyor.")

    def bol(self, parca: Aralik, n: int) -> list[Aralik]:
        """Parçayı, bu kişinin gözünde eşit n parçaya ayırır.

        >>> print(*Zevk([1, 3]).bol(BUTUN, 2)[1])
        2/3 1
        """
        sol, sag = parca
        kesimler = [self.kes(sol, self.deger(sol, sag) * i / n) for i in range(n)]
        return list(pairwise([*kesimler, sag]))

    def sirala(self, parcalar: Sequence[Aralik]) -> list[Aralik]:
        """Parçalar, en değerlisinden başlayarak; eşitlikte soldaki önce gelir.

        >>> print(*Zevk([1, 3]).sirala(Zevk([1]).bol(BUTUN, 2))[0])
        1/2 1
        """
        return sorted(parcalar, key=lambda parca: (-self.deger(*parca), parca))


Zevkler = Mapping[str, Zevk]


def deger_tablosu(zevkler: Zevkler, paylar: Paylar) -> dict[str, dict[str, Kesin]]:
    """Kim, kimin payına ne değer veriyor?

    >>> deger_tablosu({"Ayşe": Zevk([1, 3])}, {"Ayşe": [(Fraction(1, 2), Fraction(1))]})
    {'Ayşe': {'Ayşe': Fraction(3, 4)}}
    """
    if set(paylar) != set(zevkler):
        raise ValueError("Payı olanlarla zevki bilinenler aynı kişiler olmalı.")
    return {
        kisi: {sahip: sum(zevk.deger(*parca) for parca in paylar[sahip]) for sahip in zevkler}
        for kisi, zevk in zevkler.items()
    }


def orantili_mi(zevkler: Zevkler, paylar: Paylar) -> bool:
    """n kişinin her biri kendi payına en az 1/n değer veriyor mu?

    >>> orantili_mi({"Ali": Zevk([1]), "Ayşe": Zevk([1, 3])}, {"Ali": [BUTUN], "Ayşe": []})
    False
    """
    tablo = deger_tablosu(zevkler, paylar)
    return all(tablo[kisi][kisi] >= Fraction(1, len(zevkler)) for kisi in zevkler)
