"""Bölünemez mallar. Değerler toplanır: bir payın değeri, içindeki malların toplamıdır."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from adalet.sayilar import Kesin, Sayi, miktar
from bolusum.kiskanclik import kiskananlar

# degerler[kişi][mal]; malların sırası ilk kişinin sözlüğündeki sıradır.
Degerler = Mapping[str, Mapping[str, Kesin]]
Paylasim = Mapping[str, Sequence[str]]


def degerleri_kur(
    mallar: Sequence[str], satirlar: Mapping[str, Sequence[Sayi]]
) -> dict[str, dict[str, Kesin]]:
    """Mal adlarından ve kişi başına bir satır sayıdan değer sözlüğünü kurar.

    >>> degerleri_kur(["Çay", "Simit"], {"Ali": [3, "0,5"]})
    {'Ali': {'Çay': 3, 'Simit': Fraction(1, 2)}}
    """
    if len(set(mallar)) != len(mallar):
        raise ValueError("Her malın adı farklı olmalı.")
    degerler = {}
    for kisi, satir in satirlar.items():
        if len(satir) != len(mallar):
            raise ValueError(f"{kisi} için {len(mallar)} değer gerekir; {len(satir)} verildi.")
        degerler[kisi] = {mal: miktar(satir[i], "Değer") for i, mal in enumerate(mallar)}
    return degerler


def mal_listesi(degerler: Degerler) -> list[str]:
    """Değerleri denetler ve malları sırasıyla döndürür.

    >>> mal_listesi({"Ali": {"Çay": 3, "Simit": 1}})
    ['Çay', 'Simit']
    """
    if not degerler:
        raise ValueError("Malları paylaşacak en az bir kişi gerekir.")
    mallar = list(next(iter(degerler.values())))
    for kisi, satir in degerler.items():
        if set(satir) != set(mallar):
            raise ValueError(f"{kisi} tam olarak şu mallara değer vermeli: {', '.join(mallar)}.")
        for mal, deger in satir.items():
            if not isinstance(deger, int | Fraction) or deger < 0:
                raise ValueError(
                    f"{kisi} için {mal} değeri negatif olmayan bir tam sayı ya da Fraction olmalı; "
                    f"{deger!r} verildi. Ondalık sayılar için degerleri_kur kullanın."
                )
    return mallar


def pay_degeri(satir: Mapping[str, Kesin], pay: Iterable[str]) -> Kesin:
    """Bir payın, bu değerlere sahip kişinin gözündeki değeri.

    >>> pay_degeri({"Çay": 3, "Simit": 1}, ["Çay", "Simit"])
    4
    """
    return sum(satir[mal] for mal in pay)


def deger_tablosu(degerler: Degerler, paylasim: Paylasim) -> dict[str, dict[str, Kesin]]:
    """Kim, kimin payına ne değer veriyor? Bazı mallar henüz dağıtılmamış olabilir.

    >>> deger_tablosu({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}}, {"Ali": ["Çay"], "Ayşe": []})
    {'Ali': {'Ali': 3, 'Ayşe': 0}, 'Ayşe': {'Ali': 5, 'Ayşe': 0}}
    """
    kalan = set(mal_listesi(degerler))
    if set(paylasim) != set(degerler):
        raise ValueError(f"Paylaşımda tam olarak şu kişiler olmalı: {', '.join(degerler)}.")
    for pay in paylasim.values():
        for mal in pay:
            if mal not in kalan:
                raise ValueError(f"{mal} ya mallar arasında yok ya da iki kez dağıtılmış.")
            kalan.remove(mal)
    return {
        kisi: {sahip: pay_degeri(satir, paylasim[sahip]) for sahip in degerler}
        for kisi, satir in degerler.items()
    }


def faydalar(degerler: Degerler, paylasim: Paylasim) -> tuple[Kesin, ...]:
    """Herkesin kendi payına verdiği değer, kişilerin sırasıyla.

    >>> faydalar({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}}, {"Ali": ["Çay"], "Ayşe": []})
    (3, 0)
    """
    tablo = deger_tablosu(degerler, paylasim)
    return tuple(tablo[kisi][kisi] for kisi in degerler)


def orantili_mi(degerler: Degerler, paylasim: Paylasim) -> bool:
    """n kişinin her biri, bütün mallara verdiği değerin en az 1/n'sini alıyor mu?

    >>> orantili_mi({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}}, {"Ali": ["Çay"], "Ayşe": []})
    False
    """
    tablo = deger_tablosu(degerler, paylasim)
    n = len(degerler)
    return all(n * tablo[kisi][kisi] >= sum(degerler[kisi].values()) for kisi in degerler)


def ef1_taniklari(degerler: Degerler, paylasim: Paylasim) -> dict[tuple[str, str], str | None]:
    """Her (kıskanan, kıskanılan) çifti için, çıkarılınca kıskançlığı bitiren mal; yoksa None.

    Kıskananın o payda en değerli bulduğu mal denenir; eşitlikte payda önce gelen.

    >>> ef1_taniklari({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}}, {"Ali": ["Çay"], "Ayşe": []})
    {('Ayşe', 'Ali'): 'Çay'}
    """
    tablo = deger_tablosu(degerler, paylasim)
    taniklar = {}
    for kisi, oteki in kiskananlar(tablo):
        mal = max(paylasim[oteki], key=degerler[kisi].__getitem__)
        yeterli = tablo[kisi][oteki] - degerler[kisi][mal] <= tablo[kisi][kisi]
        taniklar[kisi, oteki] = mal if yeterli else None
    return taniklar


def ef1_mi(degerler: Degerler, paylasim: Paylasim) -> bool:
    """Her kıskançlık, kıskanılan paydan tek bir mal çıkarılınca bitiyor mu?

    >>> ef1_mi({"Ali": {"Çay": 3}, "Ayşe": {"Çay": 5}}, {"Ali": ["Çay"], "Ayşe": []})
    True
    """
    return None not in ef1_taniklari(degerler, paylasim).values()
