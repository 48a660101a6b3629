"""Rakiplerin nasıl oynadığı belliyken en iyi oyun: ipucu ve oyun sonu karşılaştırması.

Bunlar rakibin değerlerini kullanır; değerler gizliyken oyun bitmeden gösterilmemelidir.
Rakiplerden biri rastgele oynuyorsa faydalar beklenen değerdir.
"""

from typing import NamedTuple

from adalet.sayilar import Kesin
from oyun.arama import Arama
from oyun.kurallar import Oyun
from oyun.rakipler import acgozlu, hamle
from oyun.turler import Rakipler, turu


class Ipucu(NamedTuple):
    """En iyi seçim ve nedenini anlatmaya yetecek bilgi."""

    mal: str
    favori: str
    secenekler: dict[str, Kesin]  # şimdi alınan mal → oyun sonunda ulaşılabilecek fayda
    plan: Oyun | None  # öneriye uyulursa oyunun sonu; rakip rastgeleyse None
    favoriyle: Oyun | None  # şimdi favori alınıp sonra en iyi oynanırsa oyunun sonu


class Kayip(NamedTuple):
    """Ulaşılabilecek faydayı düşüren bir seçim."""

    sira: int  # oyun.secimler içindeki yeri
    alinan: str
    onerilen: str
    miktar: Kesin


class Yanit(NamedTuple):
    """Oyuncunun aldığı fayda, baştan en iyi oynasa alacağı fayda ve aradaki kayıplar."""

    alinan: Kesin
    en_iyi: Kesin
    plan: Oyun | None  # ilk kayıptan başlayarak en iyi oynansaydı; rakip rastgeleyse None
    kayiplar: list[Kayip]


def _oneri(oyun: Oyun, secenekler: dict[str, Kesin]) -> str:
    """Eşitlikte oyuncunun daha çok sevdiği, o da eşitse listede önce gelen mal önerilir."""
    satir = oyun.degerler[oyun.siradaki]
    return max(secenekler, key=lambda mal: (secenekler[mal], satir[mal]))


def _plan(oyun: Oyun, oyuncu: str, rakipler: Rakipler, arama: Arama) -> Oyun | None:
    if any(turu(rakipler, ad) == "rastgele" for ad in oyun.oyuncular if ad != oyuncu):
        return None
    while not oyun.bitti:
        if oyun.siradaki == oyuncu:
            mal = _oneri(oyun, arama.secenekler(oyun))
        else:
            mal = hamle(oyun, rakipler)
        oyun = oyun.sec(mal)
    return oyun


def ipucu(oyun: Oyun, rakipler: Rakipler) -> Ipucu:
    """Sıradaki oyuncunun en iyi seçimi.

    >>> from oyun.dagitim import ornek_oyun
    >>> oneri = ipucu(ornek_oyun(), "acgozlu")
    >>> oneri.mal, oneri.favori, oneri.plan.faydalar, oneri.favoriyle.faydalar
    ('Kitap', 'Pasta', (9, 9), (8, 10))
    """
    oyuncu = oyun.siradaki
    arama = Arama(oyun, oyuncu, rakipler)
    secenekler = arama.secenekler(oyun)
    mal, favori = _oneri(oyun, secenekler), acgozlu(oyun)
    plan = _plan(oyun.sec(mal), oyuncu, rakipler, arama)
    favoriyle = _plan(oyun.sec(favori), oyuncu, rakipler, arama)
    return Ipucu(mal, favori, secenekler, plan, favoriyle)


def en_iyi_yanit(oyun: Oyun, oyuncu: str, rakipler: Rakipler) -> Yanit:
    """Oyuncunun her seçimini, o anda yapabileceği en iyi seçimle karşılaştırır.

    Rakipler gerçekten belirtildiği gibi ve kurasız oynadıysa, biten bir oyunda kayıpların
    toplamı en iyi faydayla alınan fayda arasındaki farka eşittir.

    >>> from oyun.dagitim import ornek_oyun
    >>> from oyun.rakipler import oynat
    >>> en_iyi_yanit(oynat(ornek_oyun(), "acgozlu"), "O1", "acgozlu").kayiplar
    [Kayip(sira=0, alinan='Pasta', onerilen='Kitap', miktar=1)]
    """
    arama = Arama(oyun, oyuncu, rakipler)
    kayiplar = []
    for alinan in oyun.paylasim[oyuncu]:
        sira = oyun.secimler.index(alinan)
        secenekler = arama.secenekler(oyun.ilk(sira))
        onerilen = _oneri(oyun.ilk(sira), secenekler)
        if kayip := secenekler[onerilen] - secenekler[alinan]:
            kayiplar.append(Kayip(sira, alinan, onerilen, kayip))
    # Baştan kurulan bir plan, eşit seçeneklerde oynanan oyundan ayrılır ve kayıplarla çelişirdi.
    plan = _plan(oyun.ilk(kayiplar[0].sira) if kayiplar else oyun, oyuncu, rakipler, arama)
    return Yanit(oyun.tablo[oyuncu][oyuncu], arama.ulasilabilir(oyun.ilk(0)), plan, kayiplar)
