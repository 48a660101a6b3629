"""Oyun sonu: sırayla seçimle ulaşılamayanlar dahil bütün paylaşımlar içinde en iyileri.

bolusum.refah ile aynı sonuçları verir. Daha büyük oyunlara yetişmek için payları bit kümesi,
değerleri tam sayı olarak tutar.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from itertools import permutations
from operator import add, mul
from typing import NamedTuple

from adalet.sayilar import Kesin, miktar
from bolusum.refah import Bedel, Faydalar, baskilanmayanlar, nash_olcutu
from oyun.kurallar import Oyun, OyunHatasi, tam_sayilarla

# 2 oyuncuyla 12, 3 oyuncuyla 10, 4 oyuncuyla 8 mala yeter.
EN_COK_PAYLASIM = 4**8


class EnIyi(NamedTuple):
    """Bir ölçütün en iyi değeri, ona ulaşan paylaşımlardan biri ve kaç tane oldukları."""

    deger: Kesin
    paylasim: dict[str, tuple[str, ...]]
    faydalar: Faydalar
    adet: int


class Cozumleme(NamedTuple):
    """Bir dağıtımın bütün paylaşımları üzerine bulgular."""

    paylasim_sayisi: int
    kiskancsiz_sayisi: int
    kiskancsiz: EnIyi | None  # toplamı en büyük kıskançsız paylaşım; hiç yoksa None
    faydaci: EnIyi
    esitlikci: EnIyi
    nash: EnIyi
    bedel: Bedel
    pareto_verimli: bool | None  # oynanan paylaşım; oyun bitmediyse None
    noktalar: list[Faydalar]  # bu ve sonraki iki liste yalnız iki oyuncuda doludur
    kiskancsiz_noktalar: list[Faydalar]
    pareto: list[Faydalar]


def engel(oyun: Oyun) -> str | None:
    """Çözümleme bu oyun için çok büyükse nedeni, değilse None. Hiçbir şey taramaz.

    >>> from oyun.dagitim import rastgele_oyun
    >>> engel(rastgele_oyun(1, 12, 2)) is None, engel(rastgele_oyun(1, 12, 3)) is None
    (True, False)
    """
    n, m = len(oyun.oyuncular), len(oyun.mallar)
    if n**m <= EN_COK_PAYLASIM:
        return None
    sayi = f"{n**m:,}".replace(",", ".")
    en_cok = max(k for k in range(m) if n**k <= EN_COK_PAYLASIM)
    return (
        f"{n} oyuncu ve {m} malla {sayi} paylaşım var; hepsini taramak çok uzun sürer. "
        f"Tam çözümleme {n} oyuncuyla en çok {en_cok} mal için yapılır."
    )


def _kume_degerleri(satir: list[int]) -> list[int]:
    """Her mal kümesinin değeri; kümenin bitleri listedeki yeridir."""
    degerler = [0]
    for deger in satir:
        degerler += [onceki + deger for onceki in degerler]
    return degerler


def _paylar(kisi: int, n: int, m: int) -> list[int]:
    """m malı n kişiye dağıtmanın her yolunda bu kişiye düşen küme. Yolların sırası hep aynıdır."""
    paylar = [0]
    for j in range(m):
        alinca = [pay | 1 << j for pay in paylar]
        paylar = paylar * kisi + alinca + paylar * (n - 1 - kisi)
    return paylar


def _kiskancsizlar(kumeler: list[list[int]], paylar: list[list[int]]) -> list[int]:
    """Her çift, kalan paylaşımların yaklaşık yarısını eler."""
    kalanlar = list(range(len(paylar[0])))
    for i, j in permutations(range(len(paylar)), 2):
        gozunde, kendi, oteki = kumeler[i], paylar[i], paylar[j]
        kalanlar = [k for k in kalanlar if gozunde[kendi[k]] >= gozunde[oteki[k]]]
    return kalanlar


def _birlestir(islem: Callable[[int, int], int], sutunlar: list[list[int]]) -> list[int]:
    return reduce(lambda sol, sag: list(map(islem, sol, sag)), sutunlar)


def cozumle(oyun: Oyun) -> Cozumleme:
    """Bütün paylaşımları tarar; oyun çok büyükse hemen hata verir (bkz. `engel`).

    Eşit paylaşımlardan, faydaları toplamı en büyük olanların ilk taranmışı gösterilir.

    >>> from oyun.dagitim import ornek_oyun
    >>> sonuc = cozumle(ornek_oyun())
    >>> sonuc.faydaci.deger, sonuc.esitlikci.deger, sonuc.nash.faydalar, sonuc.kiskancsiz.faydalar
    (23, 9, (6, 17), (8, 10))
    """
    if neden := engel(oyun):
        raise OyunHatasi(neden, "mallar")
    satirlar, payda = tam_sayilarla(oyun)
    kumeler = [_kume_degerleri(satir) for satir in satirlar]
    n, m = len(oyun.oyuncular), len(oyun.mallar)
    # paylar[i][k] ve faydalar[i][k]: k. paylaşımda i. oyuncunun payı ve faydası.
    paylar = [_paylar(kisi, n, m) for kisi in range(n)]
    faydalar = [[kumeler[i][pay] for pay in paylar[i]] for i in range(n)]
    toplamlar = _birlestir(add, faydalar)
    adiller = _kiskancsizlar(kumeler, paylar)

    def fayda_satiri(k: int) -> Faydalar:
        return tuple(sutun[k] for sutun in faydalar)

    def geri_olcekle(sayi: Kesin, bolen: int = payda) -> Kesin:
        return sayi if bolen == 1 else miktar(Fraction(sayi, bolen), "Fayda")

    def nokta(fayda: Faydalar) -> Faydalar:
        return tuple(map(geri_olcekle, fayda))

    def ozet(puanlar: list[int], deger: Kesin | None = None) -> EnIyi:
        en_iyi = max(puanlar)
        esitler = [k for k, puan in enumerate(puanlar) if puan == en_iyi]
        k = max(esitler, key=toplamlar.__getitem__)
        paylasim = {
            oyuncu: tuple(mal for j, mal in enumerate(oyun.mallar) if pay[k] >> j & 1)
            for oyuncu, pay in zip(oyun.oyuncular, paylar, strict=True)
        }
        deger = geri_olcekle(en_iyi) if deger is None else deger
        return EnIyi(deger, paylasim, nokta(fayda_satiri(k)), len(esitler))

    carpimlar = _birlestir(mul, faydalar)
    nash_degeri = geri_olcekle(max(carpimlar), payda ** len(satirlar))
    if nash_degeri == 0:
        olcutler = list(map(nash_olcutu, zip(*faydalar, strict=True)))
        en_buyuk = max(olcutler)
        carpimlar = [int(olcut == en_buyuk) for olcut in olcutler]

    adil_toplamlar = [-1] * n**m
    for k in adiller:
        adil_toplamlar[k] = toplamlar[k]
    kiskancsiz = ozet(adil_toplamlar) if adiller else None
    faydaci = ozet(toplamlar)

    verimli = None
    if oyun.bitti:
        oynanan = [int(fayda * payda) for fayda in oyun.faydalar]
        toplam = sum(oynanan)
        ustunler = [k for k, oteki in enumerate(toplamlar) if oteki > toplam]
        for sutun, fayda in zip(faydalar, oynanan, strict=True):
            ustunler = [k for k in ustunler if sutun[k] >= fayda]
        verimli = not ustunler

    iki_kisi = len(satirlar) == 2
    bulut = sorted(set(zip(*faydalar, strict=True))) if iki_kisi else []
    adil_bulut = sorted(set(map(fayda_satiri, adiller))) if iki_kisi else []
    return Cozumleme(
        paylasim_sayisi=n**m,
        kiskancsiz_sayisi=len(adiller),
        kiskancsiz=kiskancsiz,
        faydaci=faydaci,
        esitlikci=ozet(list(map(min, *faydalar))),
        nash=ozet(carpimlar, nash_degeri),
        bedel=Bedel(faydaci.deger, kiskancsiz.deger if kiskancsiz else None),
        pareto_verimli=verimli,
        noktalar=list(map(nokta, bulut)),
        kiskancsiz_noktalar=list(map(nokta, adil_bulut)),
        pareto=list(map(nokta, baskilanmayanlar(bulut))),
    )
