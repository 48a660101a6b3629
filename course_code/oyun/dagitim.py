"""Oyunun başlangıçları: dersteki örnek ve tohumdan üretilen dağıtımlar."""

from collections.abc import Iterator

from bolum11.veri import OYUN_MALLARI
from oyun.kurallar import Oyun, boyutu_denetle, oyun_kur
from oyun.zar import Zar

MAL_ADLARI = (
    *("Pasta", "Kitap", "Kulaklık", "Top", "Bisiklet", "Gitar"),
    *("Saat", "Kamera", "Çanta", "Şemsiye", "Kupa", "Uçurtma"),
)


def ornek_oyun() -> Oyun:
    """Bölümün açılışındaki dört mallı oyun.

    >>> ornek_oyun().mallar
    ('Pasta', 'Kitap', 'Kulaklık', 'Top')
    """
    satirlar = [list(satir.values()) for satir in OYUN_MALLARI.values()]
    return oyun_kur(list(OYUN_MALLARI), list(OYUN_MALLARI["O1"]), satirlar)


def dagitimlar(tohum: int, mal_sayisi: int = 4, oyuncu_sayisi: int = 2) -> Iterator[Oyun]:
    """Tohumun belirlediği sonsuz dağıtım dizisi.

    Bir oyuncunun değerleri birbirinden farklıdır ve öbür oyuncularınkinden bağımsızdır;
    1 ile 9 (altıdan çok mal varsa mal sayısının üç fazlası) arasından çekilir.

    >>> next(dagitimlar(7)) == rastgele_oyun(7)
    True
    """
    boyutu_denetle(oyuncu_sayisi, mal_sayisi)
    zar = Zar(tohum)
    oyuncular = [f"O{sira + 1}" for sira in range(oyuncu_sayisi)]
    torba = range(1, max(9, mal_sayisi + 3) + 1)
    while True:
        satirlar = [zar.cek(torba, mal_sayisi) for _ in oyuncular]
        yield oyun_kur(oyuncular, MAL_ADLARI[:mal_sayisi], satirlar)


def rastgele_oyun(tohum: int, mal_sayisi: int = 4, oyuncu_sayisi: int = 2) -> Oyun:
    """Aynı tohum her bilgisayarda aynı oyunu verir.

    >>> rastgele_oyun(1).satirlar[0]
    (2, 8, 7, 3)
    """
    return next(dagitimlar(tohum, mal_sayisi, oyuncu_sayisi))
