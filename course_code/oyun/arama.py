"""Geriye doğru tümevarım: önce oyunun sonunu çöz, sonra adım adım başa dön.

Oyunun geri kalanı yalnız hangi malların kaldığına bağlıdır. Bu yüzden 12 mal için 12! seçim
sırası yerine 2^12 durum incelemek yeter. Eşitlikte hep listede önce gelen mal alınır.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from math import factorial

from adalet.sayilar import Kesin, miktar
from oyun.kurallar import Oyun, OyunHatasi, tam_sayilarla
from oyun.turler import Rakipler, turu

Kalan = tuple[str, ...]  # ortadaki mallar
Kazanclar = list[int]  # her oyuncunun, kalan mallardan toplayacağı puan


def hamleler(kalan: Kalan) -> Iterator[tuple[str, Kalan]]:
    """Alınabilecek her mal ve o alınınca geriye kalanlar.

    >>> list(hamleler(("Çay", "Simit")))
    [('Çay', ('Simit',)), ('Simit', ('Çay',))]
    """
    bir_eksikler = list(combinations(kalan, len(kalan) - 1))  # önce son mal eksilir
    return zip(kalan, reversed(bir_eksikler), strict=True)


@lru_cache(maxsize=1)  # aynı dağıtım her hamlede yeniden çözülmesin
def dengeyi_coz(baslangic: Oyun) -> dict[Kalan, str]:
    """Herkes en iyi oynarsa, her durumda sırası gelenin alacağı mal."""
    satirlar, _ = tam_sayilarla(baslangic)
    degerler = [dict(zip(baslangic.mallar, satir, strict=True)) for satir in satirlar]
    n, m = len(baslangic.oyuncular), len(baslangic.mallar)

    secim: dict[Kalan, str] = {}
    kazanclar: dict[Kalan, Kazanclar] = {(): [0] * n}  # mal kalmadıysa kazanç da yok
    for mal_sayisi in range(1, m + 1):  # bir mal kalan durumlar, sonra iki mal kalanlar...
        sira = (m - mal_sayisi) % n
        deger = degerler[sira]
        for kalan in combinations(baslangic.mallar, mal_sayisi):
            # Her malı dene: kendi değeri + bir önceki turda çözdüğümüz devamın getirisi.
            en_cok = -1
            for mal, gerisi in hamleler(kalan):
                toplam = deger[mal] + kazanclar[gerisi][sira]
                if toplam > en_cok:
                    en_cok, en_iyi_mal, devam = toplam, mal, gerisi
            secim[kalan] = en_iyi_mal
            kazanclar[kalan] = kazanclar[devam].copy()
            kazanclar[kalan][sira] = en_cok
    return secim


def denge_hamlesi(oyun: Oyun) -> str:
    """Alt oyun mükemmel dengede sıradaki oyuncunun alacağı mal."""
    oyun.suruyor_olmali()
    return dengeyi_coz(oyun.ilk(0))[oyun.kalan]


class Arama:
    """Rakiplerin nasıl oynadığını bilen bir oyuncu en çok kaç puan toplar?

    >>> from oyun.dagitim import ornek_oyun
    >>> Arama(ornek_oyun(), "O1", "acgozlu").secenekler(ornek_oyun())
    {'Pasta': 8, 'Kitap': 9, 'Kulaklık': 8, 'Top': 6}
    """

    def __init__(self, oyun: Oyun, oyuncu: str, rakipler: Rakipler) -> None:
        if oyuncu not in oyun.oyuncular:
            raise OyunHatasi(f"“{oyuncu}” bu oyunda yok.", "oyuncular")
        self.mallar = oyun.mallar
        self.ben = oyun.oyuncular.index(oyuncu)
        self.turler = ["ben" if ad == oyuncu else turu(rakipler, ad) for ad in oyun.oyuncular]
        self.denge = dengeyi_coz(oyun.ilk(0)) if "stratejik" in self.turler else {}
        # Kesirler yavaştır. Değerleri m! ile çarpınca ortalamalar bile tam sayı çıkar.
        satirlar, self.olcek = tam_sayilarla(oyun, carpan=factorial(len(oyun.mallar)))
        self.degerler = [dict(zip(oyun.mallar, satir, strict=True)) for satir in satirlar]
        self.kazanc = cache(self._kazanc)  # her durum bir kez hesaplanır

    def _kazanc(self, kalan: Kalan) -> int:
        """En iyi oynarsam kalan mallardan toplamayı beklediğim puan."""
        if not kalan:
            return 0
        sira = (len(self.mallar) - len(kalan)) % len(self.turler)
        tur, deger = self.turler[sira], self.degerler[sira]
        if tur == "ben":  # seçeneklerin en iyisi
            return max([deger[mal] + self.kazanc(gerisi) for mal, gerisi in hamleler(kalan)])
        if tur == "rastgele":  # seçeneklerin ortalaması
            return sum([self.kazanc(gerisi) for _, gerisi in hamleler(kalan)]) // len(kalan)
        # Öteki rakiplerin ne alacağı bellidir.
        alinan = max(kalan, key=deger.__getitem__) if tur == "acgozlu" else self.denge[kalan]
        yeri = kalan.index(alinan)
        return self.kazanc(kalan[:yeri] + kalan[yeri + 1 :])

    def ulasilabilir(self, oyun: Oyun) -> Kesin:
        """Şimdiye kadar topladığım puan + bundan sonra toplayabileceğim."""
        gelecek = Fraction(self.kazanc(oyun.kalan), self.olcek)
        return miktar(oyun.faydalar[self.ben] + gelecek, "Fayda")

    def secenekler(self, oyun: Oyun) -> dict[str, Kesin]:
        """Şimdi hangi malı alırsam oyunu en çok kaç puanla bitiririm?"""
        return {mal: self.ulasilabilir(oyun.sec(mal)) for mal in oyun.kalan}
