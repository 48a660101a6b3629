"""Geriye doğru tümevarım.

Oyunun geri kalanı yalnız hangi malların kaldığına bağlıdır. Bu yüzden 12 mal için 12! seçim
sırası yerine 2^12 durum incelemek yeter; oyuncu sayısı bunu değiştirmez. Kalan mallar bir tam
sayının bitlerinde tutulur: j. bit 1 ise j. mal ortadadır.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import factorial

from adalet.sayilar import Kesin, miktar
from oyun.kurallar import Oyun, OyunHatasi, tam_sayilarla

TURLER = {"acgozlu": "Açgözlü", "rastgele": "Rastgele", "stratejik": "Stratejik"}

# Ya herkes için tek bir tür ya da oyuncu adından türe bir sözlük.
Rakipler = str | Mapping[str, str]
# Kalan mallardan, dengede alınan mala ve herkesin kazancına. Kimin için arandığına bağlı değildir.
Dengeler = dict[int, tuple[int, list[int]]]


def turu(rakipler: Rakipler, oyuncu: str) -> str:
    """Bu oyuncunun nasıl oynadığı.

    >>> turu("acgozlu", "O2"), turu({"O2": "rastgele"}, "O2")
    ('acgozlu', 'rastgele')
    """
    tur = rakipler if isinstance(rakipler, str) else rakipler.get(oyuncu)
    if tur is None or tur not in TURLER:
        raise OyunHatasi(f"{oyuncu} için şu türlerden biri gerekir: {', '.join(TURLER)}.", "rakip")
    return tur


class Arama:
    """Bir dağıtımın incelenmiş durumlarını saklar. Eşitlikte hep listede önce gelen mal alınır.

    >>> from oyun.dagitim import ornek_oyun
    >>> Arama(ornek_oyun(), "O1", "acgozlu").secenekler(ornek_oyun())
    {'Pasta': 8, 'Kitap': 9, 'Kulaklık': 8, 'Top': 6}
    """

    def __init__(
        self, oyun: Oyun, oyuncu: str, rakipler: Rakipler, dengeler: Dengeler | None = None
    ) -> None:
        """Aynı dağıtımın aramaları `dengeler` sözlüğünü paylaşabilir."""
        if oyuncu not in oyun.oyuncular:
            raise OyunHatasi(f"“{oyuncu}” bu oyunda yok.", "oyuncular")
        self._mallar = oyun.mallar
        self._ben = oyun.oyuncular.index(oyuncu)
        self._turler = ["" if ad == oyuncu else turu(rakipler, ad) for ad in oyun.oyuncular]
        self._herkes_stratejik = set(self._turler) == {"", "stratejik"}
        # m! ile çarpınca rastgele rakibin getirdiği ortalamalar da tam sayı kalır.
        satirlar, payda = tam_sayilarla(oyun)
        carpan = factorial(len(oyun.mallar))
        self._degerler = [[deger * carpan for deger in satir] for satir in satirlar]
        self._olcek = payda * carpan
        self._dengeler = {} if dengeler is None else dengeler
        self._dengeler[0] = -1, [0] * len(satirlar)
        self._kazanclar = {0: 0}

    def _durum(self, kalan: int) -> tuple[int, list[int]]:
        """Sıradaki oyuncu ve alabileceği mallar."""
        m = len(self._mallar)
        mallar = [j for j in range(m) if kalan >> j & 1]
        return (m - len(mallar)) % len(self._degerler), mallar

    def _denge(self, kalan: int) -> tuple[int, list[int]]:
        """Alt oyun mükemmel dengede alınan mal ve herkesin bundan sonraki kazancı."""
        bilinen = self._dengeler
        if kalan not in bilinen:
            sira, mallar = self._durum(kalan)
            satir, en_cok = self._degerler[sira], -1
            for j in mallar:
                sonra = kalan ^ 1 << j
                gelecek = (bilinen.get(sonra) or self._denge(sonra))[1]
                if satir[j] + gelecek[sira] > en_cok:
                    en_cok, mal, kazanclar = satir[j] + gelecek[sira], j, gelecek
            kazanclar = kazanclar.copy()
            kazanclar[sira] = en_cok
            bilinen[kalan] = mal, kazanclar
        return bilinen[kalan]

    def _kazanc(self, kalan: int) -> int:
        """Oyuncunun, en iyi oynarsa kalan mallardan beklediği kazanç."""
        if self._herkes_stratejik:  # dengede kimse tek başına saparak kazanamaz
            return self._denge(kalan)[1][self._ben]
        if kalan not in self._kazanclar:
            sira, mallar = self._durum(kalan)
            satir = self._degerler[sira]
            if sira == self._ben:
                kazanc = max(satir[j] + self._kazanc(kalan ^ 1 << j) for j in mallar)
            elif self._turler[sira] == "rastgele":
                kazanc = sum(self._kazanc(kalan ^ 1 << j) for j in mallar) // len(mallar)
            elif self._turler[sira] == "acgozlu":
                kazanc = self._kazanc(kalan ^ 1 << max(mallar, key=satir.__getitem__))
            else:
                kazanc = self._kazanc(kalan ^ 1 << self._denge(kalan)[0])
            self._kazanclar[kalan] = kazanc
        return self._kazanclar[kalan]

    def _bitler(self, oyun: Oyun) -> int:
        return sum(1 << self._mallar.index(mal) for mal in oyun.kalan)

    def denge_hamlesi(self, oyun: Oyun) -> str:
        """Herkes stratejik oynarsa sıradaki oyuncunun alacağı mal."""
        oyun.suruyor_olmali()
        return self._mallar[self._denge(self._bitler(oyun))[0]]

    def ulasilabilir(self, oyun: Oyun) -> Kesin:
        """Oyuncu bundan sonra en iyi oynarsa oyunu bitireceği (beklenen) fayda."""
        gelecek = Fraction(self._kazanc(self._bitler(oyun)), self._olcek)
        return miktar(oyun.faydalar[self._ben] + gelecek, "Fayda")

    def secenekler(self, oyun: Oyun) -> dict[str, Kesin]:
        """Şimdi alınabilecek her mal için, oyuncunun ardından ulaşabileceği fayda."""
        return {mal: self.ulasilabilir(oyun.sec(mal)) for mal in oyun.kalan}
