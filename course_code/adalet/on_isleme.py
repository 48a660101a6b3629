"""Ön işleme: yeniden ağırlıklandırma (Kamiran ve Calders, 2012)."""

from collections.abc import Sequence
from fractions import Fraction

from adalet.ornekler import Ornek, dogrula
from adalet.sayilar import kesir


def agirliklar(ornekler: Sequence[Ornek]) -> dict[tuple[str, int], Fraction]:
    """Her (grup, gerçek) çifti için, grubu sonuçtan bağımsız kılan çarpan.

    Çarpan, bağımsızlık durumunda beklenen kişi sayısının gözlenen sayıya bölümüdür.

    >>> veri = [Ornek("A", (), 1, 3), Ornek("A", (), 0), Ornek("B", (), 1), Ornek("B", (), 0, 3)]
    >>> print(*agirliklar(veri).values())
    2/3 2 2 2/3
    """
    dogrula(ornekler)
    gozlenen = {(ornek.grup, gercek): Fraction(0) for ornek in ornekler for gercek in (1, 0)}
    sinif = {1: Fraction(0), 0: Fraction(0)}
    for ornek in ornekler:
        gozlenen[ornek.grup, ornek.gercek] += kesir(ornek.agirlik)
        sinif[ornek.gercek] += kesir(ornek.agirlik)

    carpanlar = {}
    for (grup, gercek), sayi in gozlenen.items():
        if sayi == 0:
            raise ValueError(
                f"{grup} grubunda sonucu {gercek} olan örnek yok. "
                "Ağırlık vermek eksik verinin yerini tutmaz."
            )
        grup_boyu = gozlenen[grup, 1] + gozlenen[grup, 0]
        beklenen = grup_boyu * sinif[gercek] / (sinif[1] + sinif[0])
        carpanlar[grup, gercek] = beklenen / sayi
    return carpanlar


def yeniden_agirliklandir(ornekler: Sequence[Ornek]) -> list[Ornek]:
    """Aynı örnekler, bütün grupların taban oranını eşitleyen ağırlıklarla.

    >>> veri = [Ornek("A", (), 1, 3), Ornek("A", (), 0), Ornek("B", (), 1), Ornek("B", (), 0, 3)]
    >>> print(*[ornek.agirlik for ornek in yeniden_agirliklandir(veri)])
    2 2 2 2
    """
    carpanlar = agirliklar(ornekler)
    return [
        ornek._replace(agirlik=kesir(ornek.agirlik) * carpanlar[ornek.grup, ornek.gercek])
        for ornek in ornekler
    ]
