"""Bilgisayar oyuncuları. Eşitlikte hepsi listede önce gelen malı alır."""

from oyun.arama import denge_hamlesi
from oyun.kurallar import Oyun
from oyun.turler import Rakipler, turu
from oyun.zar import Zar


def acgozlu(oyun: Oyun) -> str:
    """Kalanlar içinde en değerli bulduğu malı alır.

    >>> from oyun.dagitim import ornek_oyun
    >>> acgozlu(ornek_oyun())
    'Pasta'
    """
    return max(oyun.kalan, key=oyun.degerler[oyun.siradaki].__getitem__)


def rastgele(oyun: Oyun, tohum: int) -> str:
    """Kura çeker. Aynı tohum aynı durumda aynı malı verir; geri almak kurayı değiştirmez.

    >>> from oyun.dagitim import ornek_oyun
    >>> rastgele(ornek_oyun(), 1) == rastgele(ornek_oyun().sec("Top").geri_al(), 1)
    True
    """
    oyun.suruyor_olmali()
    durum = sum(1 << oyun.mallar.index(mal) for mal in oyun.kalan)
    return Zar(tohum, akis=durum).cek(oyun.kalan, 1)[0]


def stratejik(oyun: Oyun) -> str:
    """Herkesin sonuna kadar en iyi oynayacağını varsayar: alt oyun mükemmel dengeyi oynar.

    >>> from oyun.dagitim import ornek_oyun
    >>> stratejik(ornek_oyun())
    'Kitap'
    """
    return denge_hamlesi(oyun)


def hamle(oyun: Oyun, rakipler: Rakipler, tohum: int = 0) -> str:
    """Sıradaki oyuncunun, türüne göre alacağı mal.

    >>> from oyun.dagitim import ornek_oyun
    >>> hamle(ornek_oyun().sec("Kitap"), "acgozlu")
    'Kulaklık'
    """
    tur = turu(rakipler, oyun.siradaki)
    if tur == "rastgele":
        return rastgele(oyun, tohum)
    return acgozlu(oyun) if tur == "acgozlu" else stratejik(oyun)


def oynat(oyun: Oyun, rakipler: Rakipler, tohum: int = 0) -> Oyun:
    """Oyun bitene ya da sıra `rakipler` sözlüğünde olmayan birine gelene kadar oynar.

    >>> from oyun.dagitim import ornek_oyun
    >>> oynat(ornek_oyun(), "acgozlu").faydalar
    (8, 10)
    >>> oynat(ornek_oyun().sec("Kitap"), {"O2": "acgozlu"}).secimler
    ('Kitap', 'Kulaklık')
    """
    while not oyun.bitti and (isinstance(rakipler, str) or oyun.siradaki in rakipler):
        oyun = oyun.sec(hamle(oyun, rakipler, tohum))
    return oyun
