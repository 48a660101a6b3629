"""Hep en sevdiğini almanın en iyi oyun olmadığı dağıtımlar."""

from oyun.arama import Arama, denge_hamlesi
from oyun.dagitim import dagitimlar
from oyun.kurallar import Oyun, OyunHatasi, boyutu_denetle
from oyun.rakipler import acgozlu


def acgozluluk_kaybettirir_mi(oyun: Oyun, oyuncu: str, rakip: str) -> bool:
    """Hep en sevdiğini alan oyuncu, bu rakibe karşı ulaşabileceğinden azını mı alır?

    Rastgele oynayan rakibe karşı yanıt hep hayırdır: onun neyi alacağı kestirilemez.

    >>> from oyun.dagitim import ornek_oyun
    >>> acgozluluk_kaybettirir_mi(ornek_oyun(), "O1", "acgozlu")
    True
    """
    arama = Arama(oyun, oyuncu, rakip)
    if rakip == "rastgele":
        return False
    en_iyi = arama.ulasilabilir(oyun)
    while not oyun.bitti:
        dengede = rakip == "stratejik" and oyun.siradaki != oyuncu
        oyun = oyun.sec(denge_hamlesi(oyun) if dengede else acgozlu(oyun))
    return oyun.tablo[oyuncu][oyuncu] < en_iyi


def meydan_okuma(tohum: int, mal_sayisi: int = 4, oyuncu_sayisi: int = 2) -> Oyun:
    """İlk oyuncunun, açgözlü rakibe de stratejik rakibe de karşı plan yapması gereken bir oyun.

    >>> acgozluluk_kaybettirir_mi(meydan_okuma(1), "O1", "stratejik")
    True
    """
    boyutu_denetle(oyuncu_sayisi, mal_sayisi)
    if mal_sayisi <= oyuncu_sayisi:
        raise OyunHatasi("Meydan okuma için mal sayısı oyuncu sayısından çok olmalı.", "mallar")
    return next(
        oyun
        for oyun in dagitimlar(tohum, mal_sayisi, oyuncu_sayisi)
        if acgozluluk_kaybettirir_mi(oyun, oyun.oyuncular[0], "acgozlu")
        and acgozluluk_kaybettirir_mi(oyun, oyun.oyuncular[0], "stratejik")
    )
